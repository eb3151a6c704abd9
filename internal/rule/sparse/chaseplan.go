package sparse

// Light chasing, for any sparse rule. Take the bulbs in turn. Of the presses that a bulb is the first
// to mention, one is forced by the others, and the rest become seeds: unknowns to be found later. A
// bulb that mentions nothing new is a check, which is an equation in the seeds. Only those equations
// need dense elimination.
//
// On a grid there are as many seeds as one line has bulbs, and the checks are the last line. Wrapping
// and missing bulbs add to both by themselves. Whenever no press seen so far is mentioned again, a block
// ends, and blocks are eliminated apart.
//
// The choice and the order of the seeds decide which solution is found first. The boards that a random
// seed generates depend on that solution, so on a grid neither may change.

import (
	"context"
	"slices"

	"relight/gf2"
	"relight/internal/rule"
)

// noPress is what a check forces.
const noPress = -1

// chasePlan is the course of a chase, with no algebra done yet. It has a step for each bulb.
type chasePlan struct {
	Rule
	order  []int32 // the bulb of each step
	forced []int32 // the press that each step forces
	// lastUse holds, for each press, the number of steps up to the last one that mentions it.
	lastUse []int32
	blocks  []chaseBlock
}

// chaseBlock is a run of steps that shares no press with any other.
type chaseBlock struct {
	from, to int     // its steps
	seeds    []int32 // presses
	checks   []int32 // bulbs
	// system has an equation for each check, and an unknown for each seed.
	system *gf2.System
}

// seed is a press that is left unknown, with the step that first mentions it.
type seed struct{ press, step int32 }

func planChase(ctx context.Context, matrix Rule) (*chasePlan, error) {
	p := &chasePlan{
		Rule:    matrix,
		order:   make([]int32, 0, matrix.Bulbs()),
		forced:  make([]int32, 0, matrix.Bulbs()),
		lastUse: make([]int32, matrix.presses()),
	}
	var seeds []seed
	scratch := matrix.NewScratch()
	for bulb := range matrix.chaseOrder() {
		if stopped(ctx, len(p.order)) {
			return nil, ctx.Err()
		}
		seeds = p.addStep(bulb, seeds, scratch)
	}
	p.cutIntoBlocks(seeds)
	for press, lastUse := range p.lastUse {
		if lastUse == 0 && !matrix.IsBarred(press) { // it toggles nothing
			p.blocks = append(p.blocks, chaseBlock{seeds: []int32{int32(press)}})
		}
	}
	return p, nil
}

// addStep lets a bulb force the last of its new presses, and appends the others to the seeds.
func (p *chasePlan) addStep(bulb int32, seeds []seed, scratch []int32) []seed {
	step := int32(len(p.order))
	forced := int32(noPress)
	for _, press := range p.PressesOf(bulb, scratch) {
		if p.lastUse[press] == 0 {
			if forced != noPress {
				seeds = append(seeds, seed{forced, step})
			}
			forced = press
		}
		p.lastUse[press] = step + 1
	}
	p.order = append(p.order, bulb)
	p.forced = append(p.forced, forced)
	return seeds
}

// cutIntoBlocks leaves out any block with no seed and no check, as it has nothing to eliminate.
func (p *chasePlan) cutIntoBlocks(seeds []seed) {
	var b chaseBlock
	for step, forced := range p.forced {
		b.to = max(b.to, step+1)
		if forced == noPress {
			b.checks = append(b.checks, p.order[step])
		} else {
			b.to = max(b.to, int(p.lastUse[forced]))
		}
		for len(seeds) > 0 && int(seeds[0].step) == step {
			b.seeds = append(b.seeds, seeds[0].press)
			b.to = max(b.to, int(p.lastUse[seeds[0].press]))
			seeds = seeds[1:]
		}
		if b.to > step+1 {
			continue
		}
		if len(b.seeds)+len(b.checks) > 0 {
			p.blocks = append(p.blocks, b)
		}
		b = chaseBlock{from: step + 1}
	}
}

// checkSize refuses a plan whose dense systems would take more than maxBits.
func (p *chasePlan) checkSize(maxBits int64) error {
	var bits int64
	for _, b := range p.blocks {
		bits += rule.SystemBits(len(b.checks), len(b.seeds))
		if bits > maxBits {
			return rule.TooManyUnknowns(len(b.checks), len(b.seeds))
		}
	}
	return nil
}

// work estimates the additions of words that it takes to carry the plan out.
func (p *chasePlan) work() (words int64) {
	const (
		sumsPerStep = 4  // the vectors that a step clears or adds
		rowsPerPass = 32 // the rows that dense elimination adds in the time of one sum
	)
	for _, b := range p.blocks {
		checks, seeds := int64(len(b.checks)), int64(len(b.seeds))
		if checks > 0 {
			words += sumsPerStep * int64(b.to-b.from) * (seeds / 64)
			words += rule.SystemBits(len(b.checks), len(b.seeds)) / 64 * (1 + min(checks, seeds)/rowsPerPass)
		}
	}
	return words
}

// pressesIn lists the presses of a block, in rising order.
func (p *chasePlan) pressesIn(b *chaseBlock) []int32 {
	presses := slices.Concat(b.seeds, p.forced[b.from:b.to])
	slices.Sort(presses)
	return presses[len(b.checks):] // each check left noPress, which sorts first
}

// bulbsIn lists the bulbs of a block, in rising order.
func (p *chasePlan) bulbsIn(b *chaseBlock) []int32 {
	bulbs := slices.Clone(p.order[b.from:b.to])
	slices.Sort(bulbs)
	return bulbs
}
