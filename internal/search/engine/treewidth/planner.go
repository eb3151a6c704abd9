package treewidth

import (
	"context"
	"math"

	"relight/internal/base/poll"
)

// planner is the search for a good schedule of one shape. It is safe for concurrent use.
//
// What it returns depends only on the shape and the budget, and never on what earlier calls have worked
// out. So a puzzle has the same answer alone and in a pack.
type planner struct {
	// rounds holds the greedy start, and then the outcome of each round of annealing so far.
	rounds []round
	// network is nil if it is too large to anneal.
	network *network
	// turn is full while a goroutine uses the rounds. A mutex could not be waited for under a context.
	turn chan struct{}
}

type round struct {
	tree *tree
	sums float64   // of that tree
	best *schedule // of this round and the earlier ones
}

// planGreedily returns nil if there is no network, if it is far too wide, or if ctx ends.
func planGreedily(ctx context.Context, n *network) *planner {
	if n == nil {
		return nil
	}
	g := newGraph(n)
	var swept, branching round
	if !g.eliminateUpTo(ctx, thinDegree) && poll.Err(ctx) == nil {
		if order := g.sweep(ctx); order != nil {
			swept = roundOf(ctx, n, treeOf(n, order))
		}
	}
	if g.eliminateUpTo(ctx, maxOpen) {
		branching = roundOf(ctx, n, treeOf(n, g.order))
	}
	start := branching
	if branching.best == nil || swept.best != nil && sweepLead*swept.sums < branching.sums {
		start = swept
	}
	start.best = better(branching.best, swept.best)
	if start.best == nil || start.best.sums > hopelessSums {
		return nil
	}
	if len(n.links) > maxAnnealedLinks || len(n.leaves) < 3 {
		n = nil
		start.tree = nil
	}
	return &planner{rounds: []round{start}, network: n, turn: make(chan struct{}, 1)}
}

func roundOf(ctx context.Context, n *network, t *tree) round {
	r := round{tree: t, sums: math.Inf(1), best: scheduleOf(ctx, n, t)}
	if r.best != nil {
		r.sums = r.best.sums
	}
	return r
}

// better prefers a schedule that fits, and then the quicker. Either may be nil.
func better(a, b *schedule) *schedule {
	switch {
	case b == nil:
		return a
	case a == nil, b.fits() && !a.fits(), b.fits() == a.fits() && b.sums < a.sums:
		return b
	}
	return a
}

// refine anneals for at most the given seconds, as long as that pays, and returns the best schedule. If ctx
// ends, that may be nil.
func (p *planner) refine(ctx context.Context, seconds float64) *schedule {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return nil
	}
	last := p.rounds[0]
	mark := last.sums // of the last tree that was a gain
	spent := 0.0
	for number, failures := 1, 0; p.network != nil && failures < maxFailures; number++ {
		passes := firstPasses << (number - 1)
		spent += float64(passes) * passSeconds(p.network)
		if spent > seconds || last.best.fits() && spent > annealingRatio*secondsPerSum*last.best.sums {
			break
		}
		if number == len(p.rounds) {
			next := roundOf(ctx, p.network, anneal(ctx, p.network, last.tree, passes, uint64(number)))
			if poll.Err(ctx) != nil {
				return nil
			}
			next.best = better(last.best, next.best)
			p.rounds = append(p.rounds, next)
		}
		last = p.rounds[number]
		failures++
		if minGain*last.sums < mark {
			mark = last.sums
			failures = 0
		}
	}
	return last.best
}
