package sparse

// Passes along a planned chase: forward from the seeds to all presses, and backward from the checks
// to all bulbs.

import (
	"context"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/rule"
)

// forward fills in the forced presses from the seeds, so that the wrong bulbs are mended. It returns
// the bulbs that the checks find still wrong. Both speak of lane 0; in the others no bulb is wrong.
func forward[L lanes](ctx context.Context, p *chasePlan, pressed []L, wrong gf2.Vector) (gf2.Vector, error) {
	left := gf2.NewVector(p.Bulbs())
	scratch := p.NewScratch()
	wrongWords := wrong.Words()
	for step, bulb := range p.order {
		if stopped(ctx, step) {
			return left, ctx.Err()
		}
		sum := L(wrongWords[bulb>>6] >> (bulb & 63) & 1)
		for _, press := range p.PressesOf(bulb, scratch) {
			sum ^= pressed[press]
		}
		if forced := p.forced[step]; forced != noPress {
			pressed[forced] ^= sum
		} else {
			left.Set(int(bulb), sum&1 != 0)
		}
	}
	return left, nil
}

// backward completes sets of checks to invariants. A bulb joins a set if that makes the press which
// it forces toggle an even number of the set.
func backward[L lanes](ctx context.Context, p *chasePlan, chosen []L) error {
	toggled := make([]L, p.presses())
	scratch := p.NewScratch()
	for step := len(p.order) - 1; step >= 0; step-- {
		if stopped(ctx, step) {
			return ctx.Err()
		}
		bulb := p.order[step]
		if forced := p.forced[step]; forced != noPress {
			chosen[bulb] = toggled[forced]
		}
		if sets := chosen[bulb]; sets != 0 {
			for _, press := range p.PressesOf(bulb, scratch) {
				toggled[press] ^= sets
			}
		}
	}
	return nil
}

// Solve chases once with no seed pressed, finds the seeds that mend what the checks see, and chases
// again with those.
func (c *chase) Solve(ctx context.Context, wrong gf2.Vector) (gf2.Vector, *rule.Witness, error) {
	pressed := make([]uint8, c.presses())
	left, err := forward(ctx, c.chasePlan, pressed, wrong)
	if err != nil {
		return gf2.Vector{}, nil, err
	}
	for _, b := range c.blocks {
		seeds, clash, ok := b.system.Solve(gather(left, b.checks))
		if !ok {
			chosen := make([]uint8, c.Bulbs())
			scatter(chosen, b.checks, clash)
			err := backward(ctx, c.chasePlan, chosen)
			return gf2.Vector{}, &rule.Witness{Bulbs: pack(chosen)}, err
		}
		scatter(pressed, b.seeds, seeds)
	}
	_, err = forward(ctx, c.chasePlan, pressed, wrong)
	return pack(pressed), nil, err
}

func (c *chase) Leftover(wrong gf2.Vector) gf2.Vector {
	pressed := make([]uint8, c.presses())
	left, _ := forward(context.Background(), c.chasePlan, pressed, wrong) // only a context can fail it
	return left
}

func (c *chase) combineKernel(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error) {
	pressed := make([]uint64, c.presses())
	for block, b := range c.blocks {
		pickHere := func(i int) uint64 { return pick(block, i) }
		for i, word := range coset.Mix(len(b.seeds), b.system.Nullity(), b.system.Kernel, pickHere) {
			pressed[b.seeds[i]] = word
		}
	}
	_, err := forward(ctx, c.chasePlan, pressed, gf2.NewVector(c.Bulbs()))
	return pressed, err
}

func (c *chase) combineInvariants(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error) {
	chosen := make([]uint64, c.Bulbs())
	for block, b := range c.blocks {
		pickHere := func(i int) uint64 { return pick(block, i) }
		for i, word := range coset.Mix(len(b.checks), b.system.LeftNullity(), b.system.LeftKernel, pickHere) {
			chosen[b.checks[i]] = word
		}
	}
	return chosen, backward(ctx, c.chasePlan, chosen)
}
