// Package closest finds the fewest bulbs that must stay wrong on a board that
// cannot be solved.
//
// That is syndrome decoding. The signature of a bulb says which invariants hold it, and the
// syndrome of a set of bulbs is the sum of their signatures. Presses can turn one set of wrong
// bulbs into another just when both have the same syndrome. Each block of the invariants is
// decoded by itself: first by meeting in the middle, and by the engines if that gives up.
package closest

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/base/memory"
	"relight/internal/base/overtime"
	"relight/internal/rule"
	"relight/internal/search/minimize"
)

// Outcome is a set of bulbs to give up on.
type Outcome[V any] struct {
	// Stay holds the bulbs that stay wrong. With more than 64 invariants it rests on
	// hashes, so the caller must confirm that the rest can be mended.
	Stay V
	// LowerBound is proven: no fewer will do.
	LowerBound int
	Engine     string
}

// syndromes names the search in meet.go.
const syndromes = "syndromes"

// limits say when each method gives up. All seconds are estimates for one core.
type limits struct {
	// sweptRank is the rank below which the states that can be reached are few enough to try them all.
	sweptRank int
	// briefSeconds is the most that meeting in the middle spends on the sets of one size, if the engines
	// could take the whole block. They need time to start, but do better on larger sets.
	briefSeconds float64
	// longSeconds is the same for a block that is too large for them, where nothing else gives a proof.
	longSeconds float64
	// maxSampled is the number of bulbs that the engines see, beyond one for each invariant.
	maxSampled int
	// maxBits bounds the signatures of all those bulbs, which elimination holds four times over.
	maxBits int64
}

var usualLimits = limits{sweptRank: 32, briefSeconds: 0.05, longSeconds: 10, maxSampled: 4096, maxBits: 8 * memory.Budget / 16}

// closestSearch is one call of [Find].
type closestSearch struct {
	limits
	system  rule.System
	wrong   gf2.Vector
	options minimize.Options
	outcome Outcome[gf2.Vector] // of the blocks that are done
}

// block is one block of the invariants, with what is known of it.
type block struct {
	coset.Block
	bulbs []int32
	// candidates are some of the bulbs, among which there is a smallest set that can stay wrong.
	candidates []int32
	lowerBound int
}

// Find searches until it has a proof or ctx ends. It always has some set.
func Find(ctx context.Context, system rule.System, wrong gf2.Vector, options minimize.Options) (Outcome[gf2.Vector], error) {
	f := &closestSearch{limits: usualLimits, system: system, wrong: wrong, options: options}
	return f.find(ctx)
}

func (f *closestSearch) find(ctx context.Context) (Outcome[gf2.Vector], error) {
	f.outcome = Outcome[gf2.Vector]{Stay: gf2.NewVector(f.wrong.Len()), Engine: syndromes}
	hard := f.meetEach(ctx)
	patient, cancel := overtime.After(ctx)
	defer cancel()
	samples, err := f.writeOut(patient, hard)
	if errors.Is(err, coset.ErrTooLarge) || err != nil && patient.Err() != nil {
		f.giveUp(hard)
		return f.outcome, nil
	}
	for i := 0; err == nil && i < len(samples); i++ {
		err = f.decode(ctx, samples[i])
	}
	return f.outcome, err
}

// meetEach adds to the outcome the blocks that meeting in the middle settles, and
// returns the others. It leaves them half of the time.
func (f *closestSearch) meetEach(ctx context.Context) (hard []*block) {
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	signatures, err := signaturesOf(ctx, f.system.Invariants())
	for _, invariants := range f.system.Invariants().Blocks() {
		if invariants.Dim == 0 {
			continue
		}
		bulbs := invariants.Coordinates()
		b := &block{Block: invariants, bulbs: bulbs, candidates: bulbs}
		rank := b.Size - b.Dim
		if err != nil || rank < min(b.Dim, f.sweptRank) {
			hard = append(hard, b)
			continue
		}
		stay, found := f.meet(ctx, b, signatures)
		if !found {
			hard = append(hard, b)
			continue
		}
		f.outcome.LowerBound += len(stay)
		for _, bulb := range stay {
			f.outcome.Stay.Flip(int(bulb))
		}
	}
	return hard
}

// signatureBits is the number of invariants that fit a signature. More are hashed into one. A set with
// the right syndrome has the right hash too, so the lower bounds hold all the same.
const signatureBits = 64

// signaturesOf returns the signature of each bulb within its block.
func signaturesOf(ctx context.Context, invariants *coset.Space) ([]uint64, error) {
	rng := rand.New(rand.NewPCG(1, 1))
	return invariants.Combine(ctx, func(block, i int) uint64 {
		if invariants.Blocks()[block].Dim <= signatureBits {
			return 1 << i
		}
		return rng.Uint64()
	})
}

// giveUp adds blocks to the outcome with a set that takes no search to find.
func (f *closestSearch) giveUp(blocks []*block) {
	leftover := f.system.Leftover(f.wrong)
	for _, b := range blocks {
		for _, bulb := range b.bulbs {
			f.outcome.Stay.Set(int(bulb), leftover.Get(int(bulb)))
		}
		f.outcome.LowerBound += b.lowerBound
		f.outcome.Engine = minimize.Algebra
	}
}
