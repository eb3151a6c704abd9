package infosets

// Information-set decoding finds good solutions, without a proof. A solution of low weight has few
// ones in a random information set. So it is likely to be only one or two basis vectors away from the
// solution that is zero on the whole set. Each step exchanges a few coordinates of the set, as Canteaut
// and Chabaud proposed.

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
	"relight/internal/search/engine/sweep"
)

const (
	// maxPaired is the number of basis vectors whose pairs a step tries. Beyond that, more steps
	// are worth more than more pairs.
	maxPaired = 64
	// fewVectors is the nullity up to which a proof is as quick as the bound from twins.
	fewVectors = 16
	// Decoding before a proof takes at most one part in proofsPerGuess of its time, in spells that last
	// from firstSpellSeconds to maxGuessSeconds.
	proofsPerGuess    = 50
	firstSpellSeconds = 0.002
	maxGuessSeconds   = 0.1
	// sweptVectors is the dimension of the subspaces that local search sweeps.
	sweptVectors = 26
)

// Guess implements [engine.Guesser].
func (Engine) Guess(ctx context.Context, s *engine.Search, expected func() float64) bool {
	if hasBasis(s.Problem) {
		if s.Nullity() > fewVectors {
			s.RaiseLowerBound(s.Part.TwinBound(s.Base))
		}
		// The first spell is far shorter than any proof. The estimates then have a fair solution to go by.
		brief := min(math.Ldexp(2e-12, s.Nullity()), 1e-6*float64(s.Base.Len()), maxGuessSeconds)
		newDecoder(ctx, s, 0).spend(brief)
	} else if !isHunted(s.Problem) {
		return false
	}
	if s.Nullity() <= fewVectors {
		return true
	}
	seconds := expected()
	if seconds <= maxGuessSeconds {
		return true
	}
	spend := newSpender(ctx, s, 1)
	// A better solution may shrink the estimate by far, so the spells start short.
	spent := 0.0
	for spell := firstSpellSeconds; spent+spell <= min(seconds/proofsPerGuess, maxGuessSeconds); spell *= 2 {
		before := s.UpperBound()
		spend(spell)
		spent += spell
		if s.UpperBound() < before && !s.Settled() {
			seconds = expected()
		}
	}
	return true
}

// Improver implements [engine.Improver].
func (Engine) Improver(p *problem.Binary) func(context.Context, *engine.Search, uint64) {
	if !hasBasis(p) && !isHunted(p) {
		return nil
	}
	return func(ctx context.Context, s *engine.Search, seed uint64) {
		if isHunted(p) {
			newSpender(ctx, s, 2+seed)(math.Inf(1))
		} else {
			newDecoder(ctx, s, 2+seed).wander()
		}
	}
}

// isHunted reports whether the problem is a distance whose subcodes can be searched.
func isHunted(p *problem.Binary) bool {
	return p.Objective == problem.NonzeroWeight && p.Shape.Equations != nil && p.IsUndivided()
}

// newSpender returns a search that goes on for about the seconds that it is given.
func newSpender(ctx context.Context, s *engine.Search, seed uint64) func(seconds float64) {
	if isHunted(s.Problem) {
		if code := structureOf(ctx, s.Problem); code != nil {
			return (&hunter{structure: code, search: s, ctx: ctx, rng: rand.New(rand.NewPCG(seed, 0))}).spend
		}
	}
	if hasBasis(s.Problem) {
		return newDecoder(ctx, s, seed).spend
	}
	return func(float64) {}
}

func hasBasis(p *problem.Binary) bool {
	return p.Part != nil && p.Costs == nil && p.Part.Basis.Rows() > 0
}

type decoder struct {
	*engine.Search
	*form
	vectors []gf2.Vector // the rows of the basis
	ctx     context.Context
	rng     *rand.Rand
}

func newDecoder(ctx context.Context, s *engine.Search, seed uint64) *decoder {
	d := &decoder{Search: s, form: newForm(s.Problem), ctx: ctx, rng: rand.New(rand.NewPCG(seed, 0))}
	for i := range d.basis.Rows() {
		d.vectors = append(d.vectors, d.basis.Row(i))
	}
	return d
}

// spend takes steps for about the given seconds. It counts work and not time, so that its outcome is
// the same everywhere.
func (d *decoder) spend(seconds float64) {
	rows := d.basis.Rows()
	paired := min(rows, maxPaired)
	exchanges := 1 + paired/8
	perStep := 1e-9 * float64((2+exchanges)*rows+paired*paired/2) * float64(3+len(d.solution.Words()))
	sum := gf2.NewVector(d.solution.Len())
	zero := []gf2.Vector{sum.Clone()}
	for ; seconds > 0 && poll.Err(d.ctx) == nil && !d.Settled(); seconds -= perStep {
		d.try(d.solution, zero)
		d.try(d.solution, d.vectors)
		first := d.rng.IntN(rows - paired + 1)
		for i := first; i < first+paired; i++ {
			copy(sum.Words(), d.solution.Words())
			sum.Add(d.basis.Row(i))
			d.try(sum, d.vectors[first:i])
		}
		for range exchanges {
			d.exchangeAny()
		}
	}
}

// try offers the sum of a solution and each of some vectors, if its weight is low enough.
func (d *decoder) try(solution gf2.Vector, vectors []gf2.Vector) {
	for {
		vectors = vectors[countFar(solution.Words(), vectors, d.HighestTaken(engine.Guess)):]
		if len(vectors) == 0 || poll.Err(d.ctx) != nil {
			return
		}
		sum := solution.Clone()
		sum.Add(vectors[0])
		d.Offer(sum, engine.Guess)
		vectors = vectors[1:]
	}
}

// countFar counts the vectors at the start of a list that differ from some words in more than limit bits.
func countFar(words []uint64, vectors []gf2.Vector, limit int) int {
next:
	for i, v := range vectors {
		other := v.Words()[:len(words)]
		distance := 0
		for j := len(words) - 1; j >= 0; j-- {
			distance += bits.OnesCount64(words[j] ^ other[j])
			// Looking only now and then keeps the branch predictable.
			if j%shortWords == 0 && distance > limit {
				continue next
			}
		}
		return i
	}
	return len(vectors)
}

// exchangeAny replaces the coordinate that a random basis vector has in the information set by another
// at which that vector is one.
func (d *decoder) exchangeAny() {
	i := d.rng.IntN(d.basis.Rows())
	row := d.basis.Row(i)
	d.exchange(i, nthOne(row, d.rng.IntN(row.Weight())))
}

// nthOne returns the coordinate of the one in v that has n others before it.
func nthOne(v gf2.Vector, n int) int {
	for coordinate := range v.Ones() {
		if n == 0 {
			return coordinate
		}
		n--
	}
	panic("infosets: the vector has too few ones")
}

// wander improves the best solution until ctx ends. Where even the best solutions have a high weight,
// decoding is no better than sampling, and sweeping a random subspace around the best one samples far
// faster. So it does both in turn.
func (d *decoder) wander() {
	for poll.Err(d.ctx) == nil && !d.Settled() {
		d.spend(0.005)
		picked := d.rng.Perm(d.basis.Rows())[:min(sweptVectors, d.basis.Rows())]
		vectors := gf2.NewMatrix(len(picked), d.basis.Cols())
		for i, row := range picked {
			vectors.Row(i).Add(d.basis.Row(row))
		}
		best, _ := d.Best()
		sweep.Guess(d.ctx, d.Search, best, vectors)
	}
}
