package sparse

// A system that is eliminated in two stages: sparse pivots first, and then a chase of the core that
// they leave. Pivots that add edges can spoil a chase, as they would on a grid. So they are taken in
// rounds that allow ever more fill, and the core with the cheapest chase is kept.

import (
	"context"

	"relight/gf2"
	"relight/internal/base/memory"
	"relight/internal/rule"
)

const (
	// lastFill is the most edges that a pivot may add, in the last round. That is enough for a width
	// of about 100.
	lastFill = 1 << 14
	// wordsPerEntry is the work of a chase that takes as long as a round takes for an entry of a list.
	wordsPerEntry = 256
	// unfitWork is added to the work of a chase that would be refused. It pays for about a minute of rounds.
	unfitWork = wordsPerEntry << 29
	// maxEntries bounds the lists, which take some 8 bytes for each, to about half the budget. Every edge is
	// in two lists.
	maxEntries = memory.Budget / 16
)

// reduced is a rule that is eliminated by pivots and a chase.
type reduced struct {
	spaces
	bulbs, presses side
	core           *chase
}

// eliminateByPivots fails if the chase of the core would take more than maxBits of memory.
func eliminateByPivots(ctx context.Context, matrix Rule, threads int, maxBits int64) (*reduced, error) {
	r := new(reduced)
	plan, err := r.pivot(ctx, newPivoter(matrix, 2), maxBits)
	if err != nil {
		return nil, err
	}
	return r, r.chaseCore(ctx, plan, threads, maxBits)
}

func (r *reduced) chaseCore(ctx context.Context, plan *chasePlan, threads int, maxBits int64) (err error) {
	r.core, err = plan.eliminate(ctx, threads, maxBits)
	if err != nil {
		return err
	}
	r.rank = len(r.bulbs.pivots) + r.core.rank
	r.kernel = r.presses.extend(r.core.kernel)
	r.invariants = r.bulbs.extend(r.core.invariants)
	return nil
}

// pivot runs rounds until they would take longer than the best chase so far, and returns that chase.
func (r *reduced) pivot(ctx context.Context, p *pivoter, maxBits int64) (best *chasePlan, err error) {
	var bestWork int64
	more := func() bool {
		return p.entries <= maxEntries && (best == nil || wordsPerEntry*(p.entries+p.toggles) < bestWork)
	}
	for fill := 0; fill <= lastFill && (best == nil || more()); fill = max(4*fill, 4) {
		before := len(p.bulbs.pivots)
		if err := p.pivotWhile(ctx, fill, more); err != nil {
			return nil, err
		}
		if best != nil && len(p.bulbs.pivots) == before {
			continue
		}
		core, bulbs, presses := p.remainder()
		plan, err := planChase(ctx, core)
		if err != nil {
			return nil, err
		}
		work := plan.work()
		if plan.checkSize(maxBits) != nil {
			work += unfitWork
		}
		if best == nil || work < bestWork {
			best = plan
			bestWork = work
			r.bulbs = bulbs
			r.presses = presses
		}
	}
	return best, nil
}

// carry adds each pivot's equation to the others as elimination did, and returns the right-hand sides.
func (r *reduced) carry(wrong gf2.Vector) gf2.Vector {
	carried := wrong.Clone()
	for step, bulb := range r.bulbs.pivots {
		if carried.Get(int(bulb)) {
			for _, other := range r.bulbs.termsOf(step) {
				carried.Flip(int(other))
			}
		}
	}
	return carried
}

func (r *reduced) Solve(ctx context.Context, wrong gf2.Vector) (gf2.Vector, *rule.Witness, error) {
	carried := r.carry(wrong)
	for _, bulb := range r.bulbs.free {
		if carried.Get(int(bulb)) { // its equation has become 0 = 1
			chosen := make([]uint8, r.bulbs.size)
			chosen[bulb] = 1
			return gf2.Vector{}, r.witness(chosen), nil
		}
	}
	inCore, clash, err := r.core.Solve(ctx, gather(carried, r.bulbs.core))
	if err != nil {
		return gf2.Vector{}, nil, err
	}
	if clash != nil {
		chosen := make([]uint8, r.bulbs.size)
		scatter(chosen, r.bulbs.core, clash.Bulbs)
		return gf2.Vector{}, r.witness(chosen), nil
	}
	pressed := make([]uint8, r.presses.size)
	scatter(pressed, r.presses.core, inCore)
	scatter(pressed, r.presses.pivots, gather(carried, r.bulbs.pivots))
	substitute(&r.presses.substitutions, pressed)
	return pack(pressed), nil, nil
}

// witness completes an invariant of what the pivots left to one of the whole rule.
func (r *reduced) witness(chosen []uint8) *rule.Witness {
	substitute(&r.bulbs.substitutions, chosen)
	return &rule.Witness{Bulbs: pack(chosen)}
}

func (r *reduced) Leftover(wrong gf2.Vector) gf2.Vector {
	carried := r.carry(wrong)
	left := make([]uint8, r.bulbs.size)
	scatter(left, r.bulbs.free, gather(carried, r.bulbs.free))
	scatter(left, r.bulbs.core, r.core.Leftover(gather(carried, r.bulbs.core)))
	return pack(left)
}
