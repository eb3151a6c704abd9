// Package sweep weighs every member of a coset, a fraction of a cycle each.
//
// Give each place its signature, the column of the basis there, and +1 or -1 as
// the base is 0 or 1. For the member with coefficients z, places - 2·weight is the
// sum of these signs, each negated if signature·z is odd: the Walsh-Hadamard
// transform of a histogram of the signatures. A block transforms 14 bits of z at
// once, in the first-level cache, and a Gray code steps through the rest.
package sweep

import (
	"context"
	"maps"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"relight/gf2"
	"relight/internal/optimize/search"
	"relight/internal/parallel"
)

const (
	// mostBits keeps coefficients, and the numbers of tasks, within a word.
	mostBits = 60
	// blockBits is the most bits that one block transforms.
	blockBits = 14
	// taskBits is the most outer bits that one task steps through.
	taskBits = 8
)

// Engine is the engine "sweep".
type Engine struct{}

// Seconds counts blocks, and in each the transform and the histogram.
func (Engine) Seconds(s *search.State) float64 {
	if s.Span == nil || s.Span.Basis.Rows() > mostBits {
		return math.Inf(1)
	}
	return math.Ldexp(1e-6+0.5e-9*float64(s.Span.Basis.Cols()), s.Span.Basis.Rows()-blockBits)
}

// Run implements [search.Engine].
func (Engine) Run(ctx context.Context, s *search.State) error {
	c := coset{base: s.Base, basis: s.Span.Basis, wanted: s.Wanted, offer: s.Offer, done: s.SetDone}
	return c.sweep(ctx, s.Threads)
}

// Guess sweeps the members that differ from base by some of a few vectors.
func Guess(ctx context.Context, s *search.State, base gf2.Vector, vectors *gf2.Matrix) {
	c := coset{
		base: base, basis: vectors,
		wanted: func(int) int { return s.Improving(search.Guess) },
		offer:  func(member gf2.Vector, _ int) { s.Offer(member, search.Guess) },
		done:   func(float64) {},
	}
	_ = c.sweep(ctx, 1) // a guess that is cut short is still a guess
}

type coset struct {
	base   gf2.Vector
	basis  *gf2.Matrix
	wanted func(task int) int
	offer  func(member gf2.Vector, task int)
	done   func(share float64)
}

func (c *coset) member(coefficients uint64) gf2.Vector {
	x := c.base.Clone()
	for ; coefficients != 0; coefficients &= coefficients - 1 {
		x.Add(c.basis.Row(bits.TrailingZeros64(coefficients)))
	}
	return x
}

func (c *coset) sweep(ctx context.Context, threads int) error {
	if c.basis.Rows() < blockBits {
		return c.stepThrough(ctx)
	}
	// Places with the same signature are one term.
	sums := map[uint64]int{}
	columns := c.basis.Transpose()
	for place := range columns.Rows() {
		if signature := columns.Row(place).Words()[0]; c.base.Get(place) {
			sums[signature]--
		} else {
			sums[signature]++
		}
	}
	h := histogram{constant: sums[0]}
	extent := 0
	for _, signature := range slices.Sorted(maps.Keys(sums)) {
		if sum := sums[signature]; sum != 0 && signature != 0 {
			h.signatures, h.sums = append(h.signatures, signature), append(h.sums, sum)
			extent += max(sum, -sum)
		}
	}
	// No value in a transform exceeds the sum of the sizes of its terms.
	if extent <= math.MaxInt16 {
		return sweepBlocks(ctx, c, newPlan[int16](h, c.basis.Rows()), threads)
	}
	return sweepBlocks(ctx, c, newPlan[int32](h, c.basis.Rows()), threads)
}

// stepThrough is for cosets smaller than a block: a Gray code, and popcounts.
func (c *coset) stepThrough(ctx context.Context) error {
	x := c.base.Clone()
	for step := uint(1); ctx.Err() == nil; step++ {
		if x.Weight() <= c.wanted(0) {
			c.offer(x.Clone(), 0)
		}
		if step>>c.basis.Rows() != 0 {
			return nil
		}
		x.Add(c.basis.Row(bits.TrailingZeros(step)))
	}
	return ctx.Err()
}

func sweepBlocks[L lane](ctx context.Context, c *coset, p *plan[L], threads int) error {
	stepBits := len(p.flips) - 1
	tasks := 1 << (c.basis.Rows() - p.innerBits - stepBits)
	running, settle := context.WithCancel(ctx)
	defer settle()
	var finished atomic.Int64
	_ = parallel.For(running, threads, tasks, func() func(int) {
		b := newBlock(p)
		return func(task int) {
			outer := uint64(task) << stepBits << p.innerBits
			b.start(outer)
			for step := 0; step < 1<<stepBits && ctx.Err() == nil; step++ {
				wanted := c.wanted(task)
				if wanted < 0 {
					settle() // no later task is wanted either, and the earlier ones go on
					return
				}
				bit := bits.TrailingZeros(uint(step | 1<<stepBits))
				if step > 0 {
					outer ^= 1 << (p.innerBits + bit)
				}
				if c.base.Len()-p.constant-b.transform(p.flips[bit]) > 2*wanted {
					continue
				}
				for inner, score := range b.scores() {
					if c.base.Len()-p.constant-score <= 2*wanted && ctx.Err() == nil {
						c.offer(c.member(outer|inner), task)
						wanted = c.wanted(task)
					}
				}
			}
			c.done(float64(finished.Add(1)) / float64(tasks))
		}
	})
	return ctx.Err()
}
