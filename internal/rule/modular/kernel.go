package modular

import (
	"context"
	"math/bits"
	"slices"

	"relight/internal/algebra/zmod"
	"relight/internal/base/fault"
	"relight/internal/base/poll"
)

// kernel returns the counts of presses that change nothing.
func (c *chase) kernel() *zmod.Kernel {
	var orders []uint8
	for _, b := range c.blocks {
		orders = append(orders, b.system.Orders()...)
	}
	return zmod.NewKernel(c.m, c.presses, orders, c.generators)
}

// generators turns those of the dense systems, which are over the seeds, into ones over the presses.
func (c *chase) generators(ctx context.Context) (generators []zmod.Generator, err error) {
	spread := newSpreader(c)
	entries := 0
	for _, b := range c.blocks {
		for i := range b.system.Orders() {
			if poll.Err(ctx) != nil {
				return nil, ctx.Err()
			}
			g := spread.from(b.seeds, b.system.Generator(i))
			generators = append(generators, g)
			entries += len(g.Indices)
			if entries > maxTerms {
				return nil, fault.TooLarge("the kernel's generators hold over %d presses in all", maxTerms)
			}
		}
	}
	return generators, nil
}

// spreader is a sparse triangular solve: it chases from a few seeds, and visits only the steps that they affect. So the time
// to write out a kernel grows with the nonzero entries of its generators, and not with their number times the board.
type spreader struct {
	*chase
	uses    table       // for each unknown, the steps that force another unknown from it
	sums    zmod.Vector // for each step, what the others have added
	waiting []uint64    // a bit for each step
}

func newSpreader(c *chase) *spreader {
	s := &spreader{chase: c, sums: make(zmod.Vector, len(c.steps)), waiting: make([]uint64, len(c.steps)/64+1)}
	s.uses = transpose(c.unknowns, func(yield func(row int32, t term)) {
		for i, step := range c.steps {
			for _, t := range c.rows.row(step.equation) {
				if step.forced != none && step.forced != t.index {
					yield(int32(i), t)
				}
			}
		}
	})
	return s
}

// transpose turns terms, which are given twice over with their rows, into a table by column.
func transpose(columns int, each func(yield func(row int32, t term))) table {
	ends := make([]int32, columns)
	each(func(_ int32, t term) { ends[t.index]++ })
	var total int32
	for i, length := range ends {
		ends[i] = total // the start, which moves to the end as the column fills
		total += length
	}
	terms := make([]term, total)
	each(func(row int32, t term) {
		terms[ends[t.index]] = term{row, t.coefficient}
		ends[t.index]++
	})
	return table{ends, terms}
}

// from turns a generator over the seeds of a block into one over the presses.
func (s *spreader) from(seeds []int32, onSeeds zmod.Generator) zmod.Generator {
	m := s.m
	g := zmod.Generator{Order: onSeeds.Order}
	set := func(unknown int32, value uint8) {
		if int(unknown) < s.presses {
			g.Indices = append(g.Indices, unknown)
			g.Values = append(g.Values, value)
		}
		for _, use := range s.uses.row(unknown) {
			s.sums[use.index] = m.Add(s.sums[use.index], m.Mul(use.coefficient, value))
			s.waiting[use.index>>6] |= 1 << (use.index & 63)
		}
	}
	for i, seed := range onSeeds.Indices {
		set(seeds[seed], onSeeds.Values[i])
	}
	for word := range s.waiting {
		for s.waiting[word] != 0 {
			i := word<<6 + bits.TrailingZeros64(s.waiting[word])
			s.waiting[word] &= s.waiting[word] - 1
			if sum := s.sums[i]; sum != 0 {
				s.sums[i] = 0
				set(s.steps[i].forced, m.Neg(m.Mul(s.steps[i].inverse, sum)))
			}
		}
	}
	g.Indices = slices.Clip(g.Indices)
	return g
}
