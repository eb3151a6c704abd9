package closest

// Where meeting in the middle gives up, the sets that may stay wrong are written out
// as a coset, for the engines. On a large block only a sample of the bulbs takes
// part, which gives a good set but no better bound.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/optimize"
	"relight/internal/reduce"
)

// mostSampled is the number of bulbs that take part beyond those that must.
const mostSampled = 4096

type hardBlock struct {
	floor  int
	bulbs  []int32
	sample []int32
	// invariants has a row for each bulb of the sample, and the syndrome as its last.
	invariants *gf2.Matrix
}

func newHardBlock(block reduce.Block, bulbs []int32, floor int, rng *rand.Rand) hardBlock {
	h := hardBlock{floor: floor, bulbs: bulbs, sample: bulbs}
	if len(bulbs) > block.Dim+mostSampled {
		h.sample = block.Spanning()
		for range mostSampled {
			h.sample = append(h.sample, bulbs[rng.IntN(len(bulbs))])
		}
		slices.Sort(h.sample)
		h.sample = slices.Compact(h.sample)
	}
	h.invariants = gf2.NewMatrix(len(h.sample)+1, block.Dim)
	return h
}

// decode searches the block's coset, and adds what it finds to the outcome.
func (h hardBlock) decode(ctx context.Context, coset *reduce.Coset, options optimize.Options, outcome *Outcome) error {
	best, err := optimize.Minimize(ctx, optimize.Problem{Coset: coset, Floor: h.floor}, options)
	if err != nil {
		return err
	}
	for k := range best.Best.Ones() {
		outcome.Stay.Flip(int(h.sample[k]))
	}
	if len(h.sample) < len(h.bulbs) {
		best.Floor = h.floor
	}
	outcome.Floor, outcome.Engine = outcome.Floor+best.Floor, best.Engine
	return nil
}

func writeOut(ctx context.Context, space *reduce.Space, wrong gf2.Vector, blocks []hardBlock, threads int) ([]*reduce.Coset, error) {
	widest := 0
	for _, h := range blocks {
		widest = max(widest, h.invariants.Cols())
	}
	for word := 0; word*64 < widest; word++ {
		words, err := space.Slice(ctx, word)
		if err != nil {
			return nil, err
		}
		for _, h := range blocks {
			if word*64 < h.invariants.Cols() {
				h.record(word, words, wrong)
			}
		}
	}
	var cosets []*reduce.Coset
	for _, h := range blocks {
		coset, err := h.coset(ctx, threads)
		if err != nil {
			return nil, err
		}
		cosets = append(cosets, coset)
	}
	return cosets, nil
}

func (h hardBlock) record(word int, words []uint64, wrong gf2.Vector) {
	for i, bulb := range h.sample {
		h.invariants.Row(i).Words()[word] = words[bulb]
	}
	for _, bulb := range h.bulbs {
		if wrong.Get(int(bulb)) {
			h.invariants.Row(len(h.sample)).Words()[word] ^= words[bulb]
		}
	}
}

func (h hardBlock) coset(ctx context.Context, threads int) (*reduce.Coset, error) {
	rows := gf2.NewMatrix(len(h.sample), h.invariants.Cols())
	for i := range h.sample {
		rows.Row(i).Add(h.invariants.Row(i))
	}
	system, err := gf2.Eliminate(ctx, rows.Transpose(), threads)
	if err != nil {
		return nil, err
	}
	base, _, ok := system.Solve(h.invariants.Row(len(h.sample)))
	if !ok {
		return nil, errors.New("the sampled bulbs do not reach the syndrome")
	}
	return &reduce.Coset{Base: base, Kernel: reduce.KernelOf(system, len(h.sample))}, nil
}
