package modbranch

// Annealing over the rows, with each column at its cheapest shift. The congruences are left to the end, where a leaf
// of the tree settles them.

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

const (
	// A guess takes guessShare of its proof's time, and at most maxGuessSeconds.
	guessShare      = 0.05
	maxGuessSeconds = 0.3
	// passes is the length of one run, in visits to each row.
	passes = 200
)

// Guess implements [engine.Guesser].
func (Engine) Guess(ctx context.Context, s *engine.ModularSearch, _ func() float64) bool {
	if s.Part == nil || s.Part.Size() < 1e7 { // few enough to weigh them all
		return false
	}
	b := boardsOf(s.Problem)
	if b == nil {
		return false
	}
	anneal := b.annealer(ctx, s, 0)
	each := 2 * passes * float64(len(b)*b[0].height) * b[0].secondsPerNode
	for spent, budget, best := 0.0, each, -1; spent < budget && poll.Err(ctx) == nil && !s.Settled(); spent += each {
		anneal()
		if s.UpperBound() != best {
			best = s.UpperBound()
			budget = min(guessShare*b.seconds(s.Wanted(engine.AnyTask)), maxGuessSeconds)
		}
	}
	return true
}

// Improver implements [engine.Improver].
func (Engine) Improver(p *problem.Modular) func(context.Context, *engine.ModularSearch, uint64) {
	b := boardsOf(p)
	if b == nil {
		return nil
	}
	return func(ctx context.Context, s *engine.ModularSearch, seed uint64) {
		for anneal := b.annealer(ctx, s, 1+seed); poll.Err(ctx) == nil && !s.Settled(); {
			anneal()
		}
	}
}

// annealer returns a function that makes one run on each board.
func (all boards) annealer(ctx context.Context, s *engine.ModularSearch, seed uint64) func() {
	rng := rand.New(rand.NewPCG(seed, 0))
	var walkers []*walker
	for _, b := range all {
		walkers = append(walkers, b.newWalker(ctx, s, math.MaxInt32))
	}
	return func() {
		for _, w := range walkers {
			w.anneal(rng)
		}
	}
}

// anneal makes one run from random shifts, and offers the best that it has seen.
func (w *walker) anneal(rng *rand.Rand) {
	m := int(w.m)
	shifts, total := make(zmod.Vector, w.height), slices.Clone(w.empty)
	for row := range shifts {
		shifts[row] = uint8(rng.IntN(m)) / w.rowStep * w.rowStep
		add(total, total, w.rows[row][shifts[row]:], m)
	}
	best, least := shifts.Clone(), int32(math.MaxInt32)
	for pass := 0; pass < passes && poll.Err(w.ctx) == nil; pass++ {
		for row, old := range shifts {
			add(total, total, w.negated[row][old:], m)
			var bounds [zmod.MaxModulus]int32
			findBounds(&bounds, total, w.rows[row], m)

			// The noise is in whole numbers, so that every machine makes the same moves.
			noise := 1 + int32(w.spread[row]*float64(m)*0.5*float64(passes-pass)/passes)
			lowest := int32(math.MaxInt32)
			for shift, bound := range bounds[:m] {
				if noisy := bound + rng.Int32N(noise); noisy < lowest && shift%int(w.rowStep) == 0 {
					lowest, shifts[row] = noisy, uint8(shift)
				}
			}
			add(total, total, w.rows[row][shifts[row]:], m)
			if bounds[shifts[row]] < least {
				least = bounds[shifts[row]]
				copy(best, shifts)
			}
		}
	}

	w.start(engine.Guess, 0)
	for row := 1; row < w.height; row++ {
		w.choose(row, w.m.Sub(best[row], best[0])) // where that is not allowed, the row keeps a shift that is
		add(w.sums[row+1], w.sums[row], w.rows[row][w.shifts[row]:], m)
	}
	w.settleColumns()
}
