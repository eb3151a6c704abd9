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

const (
	// mostSampled is the number of bulbs that take part beyond those that must.
	mostSampled = 4096
	// mostBits bounds the samples' invariants, which elimination holds four times over.
	mostBits = 1 << 29
)

type hardBlock struct {
	reduce.Block
	floor  int
	bulbs  []int32
	sample []int32
	// invariants has a row for each bulb of the sample, and the syndrome as its last.
	invariants *gf2.Matrix
}

func (h *hardBlock) drawSample(rng *rand.Rand) {
	if h.sample = h.bulbs; len(h.bulbs) > h.Dim+mostSampled {
		h.sample = h.Spanning()
		for range mostSampled {
			h.sample = append(h.sample, h.bulbs[rng.IntN(len(h.bulbs))])
		}
		slices.Sort(h.sample)
		h.sample = slices.Compact(h.sample)
	}
}

// giveUp takes the block's share of bulbs that were found without any search.
func (h *hardBlock) giveUp(leftover gf2.Vector, outcome *Outcome) {
	for _, bulb := range h.bulbs {
		outcome.Stay.Set(int(bulb), leftover.Get(int(bulb)))
	}
	outcome.Floor, outcome.Engine = outcome.Floor+h.floor, optimize.Algebra
}

// decode searches the block's coset, and adds what it finds to the outcome.
func (h *hardBlock) decode(ctx context.Context, coset *reduce.Coset, options optimize.Options, outcome *Outcome) error {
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

func writeOut(ctx context.Context, space *reduce.Space, wrong gf2.Vector, blocks []*hardBlock, threads int) ([]*reduce.Coset, error) {
	widest, bits, rng := 0, 0, rand.New(rand.NewPCG(2, 2))
	for _, h := range blocks {
		h.drawSample(rng)
		if widest, bits = max(widest, h.Dim), bits+len(h.sample)*h.Dim; bits > mostBits {
			return nil, reduce.ErrTooLarge
		}
		h.invariants = gf2.NewMatrix(len(h.sample)+1, h.Dim)
	}
	for word := 0; word*64 < widest; word++ {
		words, err := space.Slice(ctx, word)
		if err != nil {
			return nil, err
		}
		for _, h := range blocks {
			if word*64 < h.Dim {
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

func (h *hardBlock) record(word int, words []uint64, wrong gf2.Vector) {
	for i, bulb := range h.sample {
		h.invariants.Row(i).Words()[word] = words[bulb]
	}
	for _, bulb := range h.bulbs {
		if wrong.Get(int(bulb)) {
			h.invariants.Row(len(h.sample)).Words()[word] ^= words[bulb]
		}
	}
}

func (h *hardBlock) coset(ctx context.Context, threads int) (*reduce.Coset, error) {
	rows := gf2.NewMatrix(len(h.sample), h.Dim)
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
