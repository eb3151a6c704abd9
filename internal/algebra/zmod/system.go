package zmod

// The columns of A go into a Howell form, last first. The period of an unknown is the least k > 0 for which
// the later columns span k times its own. So whatever the earlier unknowns are, the solutions give it
// values that differ by its period, and just one solution keeps every unknown below its period.
//
// An unknown of period 1 is free: it is 0 in that solution. The others are basic, and there are few of
// them however wide A is. Only they are recorded beside the rows.

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"relight/internal/base/poll"
)

// System is Ax = b, eliminated once for any number of right-hand sides. It is safe for concurrent use.
type System struct {
	m                   Modulus
	equations, unknowns int
	// image is the span of the columns. Each row goes on with the values of the basic unknowns that make it.
	image  *Howell
	basics []basic
	kernel []relation
}

type basic struct {
	unknown int32
	period  uint8
	// cycle is a vector of the kernel, over the basic unknowns up to this one, with the period at this one.
	// It is nil if the period is the modulus.
	cycle Vector
}

// relation is a generator of the kernel.
type relation struct {
	free   int32 // an unknown that is 1, or noUnknown
	basics Vector
	order  uint8
}

const noUnknown = -1

// SystemBytes bounds the memory that [Eliminate] takes, with its columns.
func SystemBytes(m Modulus, equations, unknowns int) int64 {
	// Each basic unknown multiplies the size of the image by a prime, at least.
	primes := bits.Len8(uint8(m)) - 1
	rows := int64(min(equations, primes*unknowns))
	basics := int64(min(unknowns, primes*equations))
	return int64(equations)*int64(unknowns) + rows*(int64(equations)+basics) + int64(unknowns-int(basics)/2)*basics
}

// Eliminate reduces the system that has these columns, each with an entry for every equation. It fails only if
// ctx ends.
func Eliminate(ctx context.Context, m Modulus, equations int, columns []Vector) (*System, error) {
	s := &System{m: m, equations: equations, unknowns: len(columns), image: NewHowell(m, equations)}
	var v Vector
	for unknown, column := range slices.Backward(columns) {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		v = append(append(v[:0], column...), make(Vector, len(s.basics)+1)...)
		if s.image.clear(v, 0) == equations {
			basics := slices.Clone(v[equations : len(v)-1])
			s.makeCanonical(basics)
			s.kernel = append(s.kernel, relation{int32(unknown), basics, uint8(m)})
			continue
		}
		v[len(v)-1] = 1
		period, cycle := s.image.leastMultiple(v)
		if cycle != nil {
			cycle = slices.Clone(cycle[equations:])
			s.makeCanonical(cycle[:len(s.basics)])
		}
		s.basics = append(s.basics, basic{int32(unknown), period, cycle})
		s.image.Insert(v)
	}
	slices.Reverse(s.kernel)
	if err := s.addCycles(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// makeCanonical brings the values of the first basic unknowns below their periods.
func (s *System) makeCanonical(values Vector) {
	for i, b := range slices.Backward(s.basics[:len(values)]) {
		s.m.AddMul(values, b.cycle, s.m.Neg(values[i]/b.period))
	}
}

// Solve returns the canonical solution, which is the first in lexicographic order, or false if there is
// none. A vector that is nowhere greater than a canonical solution is the canonical one of its own b.
func (s *System) Solve(b Vector) (Vector, bool) {
	v := s.extend(b)
	if s.image.clear(v, 0) < s.equations {
		return nil, false
	}
	values := s.m.Times(v[s.equations:], s.m.Neg(1))
	s.makeCanonical(values)
	x := make(Vector, s.unknowns)
	for i, value := range values {
		x[s.basics[i].unknown] = value
	}
	return x, true
}

// Witnesses yields vectors y with yA = 0 and y·b ≠ 0. There is at least one unless the system is solvable.
func (s *System) Witnesses(b Vector) iter.Seq[Vector] {
	return func(yield func(Vector) bool) {
		v := s.extend(b)
		s.image.Reduce(v)
		for equation, left := range v[:s.equations] {
			if left == 0 {
				continue
			}
			if y := s.image.annihilator(equation); s.m.Dot(y, b) != 0 && !yield(y) {
				return
			}
		}
	}
}

// Invariants yields generators of the vectors y with yA = 0. The system is solvable just if y·b = 0 for all of them.
func (s *System) Invariants() iter.Seq[Vector] {
	return func(yield func(Vector) bool) {
		for equation := range s.equations {
			if s.image.pivot(equation) > 1 && !yield(s.image.annihilator(equation)) {
				return
			}
		}
	}
}

// extend returns a copy of b with room for the basic unknowns.
func (s *System) extend(b Vector) Vector {
	v := make(Vector, s.equations+len(s.basics))
	copy(v, b)
	return v
}
