// Package walsh weighs every vector of a coset, in a fraction of a cycle each.
//
// Give each coordinate its signature, which is the column of the basis there, and the sign +1
// or -1 as the base is 0 or 1. The vector with coefficients z has a score, the number of
// coordinates less twice its weight. That is the sum of the signs, each negated if signature·z is
// odd, so the scores are the Walsh-Hadamard transform of a histogram of the signatures. With costs,
// a coordinate counts as often as it costs. They must add up to less than 2^30.
//
// The bits of z fall into three groups. A block transforms the lowest at once, in the first-level
// cache. A task steps through the next few by a Gray code, and the highest are the task's number.
package walsh

import (
	"context"
	"math"
	"math/bits"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
)

const (
	// BlockBits is the most bits that one block transforms.
	BlockBits = 14
	// MaxStepBits is the most bits that one task steps through.
	MaxStepBits = 8
	// MaxBits keeps the coefficients within a word, and the number of tasks within an int if
	// each steps through MaxStepBits.
	MaxBits = min(60, bits.UintSize-3+BlockBits+MaxStepBits-1)
)

// Seconds estimates the time on one core for a coset of some dimension. It counts the blocks, and
// in each the butterflies and the terms of the histogram, of which each coordinate gives at most one.
func Seconds(dimension, terms int) float64 {
	return math.Ldexp(1e-6+0.5e-9*float64(terms), dimension-BlockBits)
}

// Transform is a coset that is ready to be weighed. It is safe for concurrent use.
type Transform struct {
	base  gf2.Vector
	basis *gf2.Matrix
	costs problem.Costs
	histogram
	innerBits, stepBits int
}

// Visitor is shown the vectors of low weight.
type Visitor interface {
	// Limit returns the highest weight that is wanted in the block that starts at some
	// coefficients. If it is negative, the block costs nothing.
	Limit(block uint64) int
	// Visit takes a vector that is within the limit, and returns the limit from now on.
	Visit(coefficients uint64, weight int) (limit int)
}

// New prepares the coset of the base and the span of the basis. A task steps through up to stepBits
// bits. Within it, coordinates are one term if they differ only in the basis vectors past those bits,
// so it pays to put first any vectors that repeat themselves, and to stop the steps where those end.
func New(base gf2.Vector, basis *gf2.Matrix, costs problem.Costs, stepBits int) *Transform {
	t := &Transform{base: base, basis: basis, costs: costs, innerBits: basis.Rows()}
	if t.isSmall() {
		return t
	}
	t.histogram = newHistogram(base, basis, costs)
	t.innerBits = BlockBits
	if t.isWide() {
		t.innerBits-- // a vector has half as many lanes
	}
	t.stepBits = min(stepBits, basis.Rows()-t.innerBits)
	t.sortByLowBits(t.innerBits + t.stepBits)
	return t
}

// isSmall reports whether the coset is smaller than a block.
func (t *Transform) isSmall() bool { return t.basis.Rows() < BlockBits }

// isWide reports whether a score may need more than 16 bits.
func (t *Transform) isWide() bool { return t.extent > math.MaxInt16 }

// Tasks returns the number of tasks, which together show each vector once.
func (t *Transform) Tasks() int { return 1 << (t.basis.Rows() - t.innerBits - t.stepBits) }

// Vector returns the vector of the coset that has the given coefficients.
func (t *Transform) Vector(coefficients uint64) gf2.Vector {
	x := t.base.Clone()
	for ; coefficients != 0; coefficients &= coefficients - 1 {
		x.Add(t.basis.Row(bits.TrailingZeros64(coefficients)))
	}
	return x
}

// NewWorker returns a function with which one goroutine can run tasks. A task shows its vectors in
// an order that is the same on every machine. It returns early if ctx ends.
func (t *Transform) NewWorker() func(ctx context.Context, task int, v Visitor) {
	switch {
	case t.isSmall():
		return t.stepThrough
	case t.isWide():
		return (&worker[int32]{Transform: t}).runTask
	}
	return (&worker[int16]{Transform: t}).runTask
}

// stepThrough is the one task of a small coset: a Gray code, and population counts.
func (t *Transform) stepThrough(ctx context.Context, _ int, v Visitor) {
	x := t.base.Clone()
	limit := v.Limit(0)
	for step := uint64(1); limit >= 0 && poll.Err(ctx) == nil; step++ {
		if weight := problem.Weigh(t.costs, x); weight <= limit {
			limit = v.Visit(gray(step-1), weight)
		}
		if step>>t.basis.Rows() != 0 {
			return
		}
		x.Add(t.basis.Row(bits.TrailingZeros64(step)))
	}
}

func gray(step uint64) uint64 { return step ^ step>>1 }
