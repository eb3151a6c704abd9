package branch

// Simulated annealing. Given the flips of the columns, each row is best set on its own, and the reverse. A
// sweep does both, by population counts, with some noise added to each choice. A run lowers the noise to
// nothing. Holes are taken for bulbs that are not pressed, which is near enough for a guess.

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

type annealer struct {
	*columnSearch
	rng                   *rand.Rand
	rowState, columnState gf2.Vector
}

func (b *board) newAnnealer(ctx context.Context, rng *rand.Rand) *annealer {
	return &annealer{b.newColumnSearch(ctx, engine.Guess), rng, gf2.NewVector(b.height), gf2.NewVector(b.width)}
}

// spend makes runs for about the given seconds. It counts work and not time, so that its outcome is the same
// everywhere.
func (a *annealer) spend(seconds float64) {
	perSweep := 1e-9 * (4*float64(a.height+a.width) + float64(a.height*a.width)/64)
	sweepsLeft := int64(seconds / perSweep)
	// Large boards gain from slow cooling, and small ones from many starts.
	sweeps := max(min(sweepsLeft/2, int64(2*a.height*a.height/64), maxSweeps), firstSweeps)
	for ; sweepsLeft >= sweeps && poll.Err(a.ctx) == nil && !a.Settled(); sweepsLeft -= sweeps {
		a.run(int(sweeps))
	}
}

func (a *annealer) run(sweeps int) {
	// The sum over a line spreads like the root of its length, and so does the noise at which the board freezes.
	hottest := 1.5 * math.Sqrt(math.Sqrt(float64(a.height*a.width)))
	for i := range a.height {
		a.rowState.Set(i, a.rng.IntN(2) == 1)
	}
	for sweep := range sweeps {
		noise := uint64(hottest * float64(max(sweeps-4-sweep, 0)) / float64(sweeps))
		a.respond(a.columnState, a.columns, a.rowState, noise)
		a.respond(a.rowState, a.rows, a.columnState, noise)
		if poll.Err(a.ctx) != nil {
			break
		}
	}
	// With holes, not every flip of rows is possible. The rows that break the constraints are taken back.
	if a.Shape.Present != nil {
		impossible := a.rowState.Clone()
		a.reduce(impossible, a.columnState)
		a.rowState.Add(impossible)
	}
	// No neighbour of the state has a lower weight, but parity and imbalance may favour one of them.
	if a.visitEitherWay(a.rowState) > a.wanted()+nearlyWanted || a.height > maxNeighbours {
		return
	}
	for i := 0; i < a.height && poll.Err(a.ctx) == nil; i++ {
		a.rowState.Flip(i)
		a.visitEitherWay(a.rowState)
		a.rowState.Flip(i)
	}
}

// respond flips each line if that lowers its weight, give or take the noise.
func (a *annealer) respond(flips gf2.Vector, lines *lines, crossing gf2.Vector, noise uint64) {
	random := a.rng.Uint64() | 1
	clear(flips.Words())
	for i := range lines.Rows() {
		random *= 0xd1342543de82ef95 // a generator that is cheap enough for a draw on every line
		jitter, _ := bits.Mul64(random, 2*noise+1)
		gain := 2*lines.Row(i).Distance(crossing) - lines.Cols() + int(jitter) - int(noise)
		flips.Words()[i>>6] |= uint64(-gain) >> 63 << (i & 63) // 1 if the gain is positive
	}
}
