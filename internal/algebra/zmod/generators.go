package zmod

// The kernel is a direct sum of cyclic groups. Each free unknown gives one, of full order. The rest of the
// kernel is spanned by the cycles of the basic unknowns, which may depend on each other. To make them
// independent, take one prime at a time, and always eliminate with an entry of the highest order that
// is left. That entry has the order of its whole row, so no multiple of the row is spanned by the others.

import (
	"context"
	"slices"

	"relight/internal/base/poll"
)

// Generator is a vector of the kernel, given by the entries that are not zero.
type Generator struct {
	Indices []int32
	Values  Vector
	// Order is the least number of times that the vector adds up to zero.
	Order uint8
}

// AddTo adds factor times the generator to v.
func (g Generator) AddTo(m Modulus, v Vector, factor uint8) {
	for i, index := range g.Indices {
		v[index] = m.Add(v[index], m.Mul(factor, g.Values[i]))
	}
}

// Orders lists the order of each generator of the kernel: the modulus, or a power of a prime.
func (s *System) Orders() []uint8 {
	orders := make([]uint8, len(s.kernel))
	for i, r := range s.kernel {
		orders[i] = r.order
	}
	return orders
}

// Generator returns one of the kernel's generators. Every vector of the kernel is in just one way a sum of
// multiples of them, each below its order.
func (s *System) Generator(i int) Generator {
	r := s.kernel[i]
	g := Generator{Order: r.order}
	if r.free != noUnknown {
		g.Indices = append(g.Indices, r.free)
		g.Values = append(g.Values, 1)
	}
	for i, value := range slices.Backward(r.basics) {
		if value != 0 {
			g.Indices = append(g.Indices, s.basics[i].unknown)
			g.Values = append(g.Values, value)
		}
	}
	return g
}

// Kernel returns the solutions of Ax = 0.
func (s *System) Kernel() *Kernel {
	return NewKernel(s.m, s.unknowns, s.Orders(), func(ctx context.Context) (generators []Generator, _ error) {
		for i := range s.kernel {
			generators = append(generators, s.Generator(i))
		}
		return generators, ctx.Err()
	})
}

// addCycles completes the kernel with independent generators of what the cycles span.
func (s *System) addCycles(ctx context.Context) error {
	m := s.m
	for _, power := range m.PrimePowers() {
		var rows []Vector
		for _, b := range slices.Backward(s.basics) {
			if b.cycle != nil {
				row := make(Vector, len(s.basics))
				m.AddMul(row, b.cycle, uint8(m)/power)
				rows = append(rows, row)
			}
		}
		for order := power; order > 1; order-- {
			if power%order != 0 {
				continue
			}
			for i := range rows {
				if poll.Err(ctx) != nil {
					return ctx.Err()
				}
				s.splitOff(rows, i, order)
			}
		}
	}
	return nil
}

// splitOff makes a row a generator if it has an entry of some order, and clears that entry in the other rows.
func (s *System) splitOff(rows []Vector, i int, order uint8) {
	m, row := s.m, rows[i]
	pivot := len(row) - 1
	for pivot >= 0 && (row[pivot] == 0 || m.Divisor(row[pivot])*order != uint8(m)) {
		pivot--
	}
	if pivot < 0 {
		return
	}
	rows[i] = nil
	for _, other := range rows {
		if other != nil {
			factor, _ := m.Divide(other[pivot], row[pivot]) // no entry has a higher order
			m.AddMul(other, row, m.Neg(factor))
		}
	}
	s.kernel = append(s.kernel, relation{noUnknown, row, order})
}
