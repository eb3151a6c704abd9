package sparse

// The algebra of a planned chase. Each forced press is a sum of seeds, and so is what each check
// sees. Those last sums are a dense system, and its rank and kernels are those of the whole rule.

import (
	"context"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/rule"
)

// chase is a rule that is eliminated by light chasing.
type chase struct {
	*chasePlan
	spaces
}

// eliminate carries a plan out, unless that takes more than maxBits of memory.
func (p *chasePlan) eliminate(ctx context.Context, threads int, maxBits int64) (*chase, error) {
	if err := p.checkSize(maxBits); err != nil {
		return nil, err
	}
	c := &chase{chasePlan: p}
	var kernel, invariants []coset.Block
	slots := make([]int32, p.presses())
	for i := range p.blocks {
		b := &p.blocks[i]
		checks, err := p.expressChecks(ctx, b, slots, maxBits)
		if err != nil {
			return nil, err
		}
		b.system, err = gf2.Eliminate(ctx, checks, threads)
		if err != nil {
			return nil, err
		}
		steps := b.to - b.from
		kernel = append(kernel, coset.Block{
			Dim:         b.system.Nullity(),
			Size:        steps - len(b.checks) + len(b.seeds),
			Coordinates: func() []int32 { return p.pressesIn(b) },
		})
		invariants = append(invariants, coset.Block{
			Dim:         b.system.LeftNullity(),
			Size:        steps,
			Coordinates: func() []int32 { return p.bulbsIn(b) },
			Spanning:    func() []int32 { return slices.Clone(b.checks) },
		})
	}
	p.lastUse = nil // the passes do without it
	c.kernel = coset.NewSpace(c.combineKernel, kernel...)
	c.invariants = coset.NewSpace(c.combineInvariants, invariants...)
	c.rank = len(p.order) - c.invariants.Dim()
	return c, nil
}

// expressChecks chases a block with each press as a sum of seeds, and returns the sums of the checks.
//
// It keeps a sum only until its press is last used. Slots is room to note where: for a forced press it
// holds an index of sums, and for a seed, which is a single bit, the complement of that bit's number.
func (p *chasePlan) expressChecks(
	ctx context.Context, b *chaseBlock, slots []int32, maxBits int64,
) (*gf2.Matrix, error) {
	checks := gf2.NewMatrix(len(b.checks), len(b.seeds))
	if len(b.checks) == 0 || len(b.seeds) == 0 {
		return checks, nil
	}
	for i, seed := range b.seeds {
		slots[seed] = ^int32(i)
	}
	var sums []gf2.Vector
	var spare []int32 // slots that can be used again
	scratch := p.NewScratch()
	checked := 0
	for step := b.from; step < b.to; step++ {
		if stopped(ctx, step) {
			return nil, ctx.Err()
		}
		var sum gf2.Vector
		forced := p.forced[step]
		switch {
		case forced == noPress:
			sum = checks.Row(checked)
			checked++
		case len(spare) > 0:
			slots[forced] = spare[len(spare)-1]
			spare = spare[:len(spare)-1]
			sum = sums[slots[forced]]
			clear(sum.Words())
		case int64(len(sums))*int64(len(b.seeds)) > maxBits:
			return nil, rule.TooManyUnknowns(len(b.checks), len(b.seeds))
		default:
			slots[forced] = int32(len(sums))
			sum = gf2.NewVector(len(b.seeds))
			sums = append(sums, sum)
		}
		for _, press := range p.PressesOf(p.order[step], scratch) {
			slot := slots[press]
			if slot < 0 {
				sum.Flip(int(^slot))
				continue
			}
			if press != forced {
				sum.Add(sums[slot])
			}
			if int(p.lastUse[press]) == step+1 {
				spare = append(spare, slot)
			}
		}
	}
	return checks, nil
}
