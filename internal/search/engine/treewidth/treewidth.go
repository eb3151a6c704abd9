// Package treewidth is the engine "treewidth": dynamic programming along a tree decomposition of the sparse
// equations, which is also known as bucket elimination.
//
// Split the presses in two, and the two sides meet only in the bulbs that both toggle. So all that matters
// of one side is, for each state of those bulbs, the fewest presses that bring it about. The engine
// builds such tables for ever larger sets of presses, joining two at a time along a tree. Its cost is
// exponential in the width of that tree, and linear in all else, whatever the nullity.
//
// A [network] states the equations, greedy orders and annealing give a [tree] over it, and that is
// compiled to a [schedule], which serves every puzzle of the same shape.
package treewidth

import (
	"context"
	"math"
	"slices"
	"sort"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Engine is the engine "treewidth".
type Engine struct{}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	if p.Logicals != nil {
		return planForLogicals(ctx, p, r)
	}
	run := runIn[uint32]
	if p.Costs != nil && p.Costs.Total(p.Base.Len()) >= int64(forbidden[uint32]()) {
		run = runIn[uint64]
	}
	return plan(ctx, subject[gf2.Vector, *coset.Part]{p, 2}, r, run)
}

// runIn carries out a schedule with tables of some width.
func runIn[W weight](ctx context.Context, s *schedule, search *engine.Search) error {
	switch {
	case search.WantsAll():
		return collect[W](ctx, s, search)
	case search.Objective == problem.NonzeroWeight:
		return runForDistance[W](ctx, s, search)
	}
	return runForMinimum[W](ctx, s, search)
}

func plan[V problem.Vector[V], P problem.Part[V]](
	ctx context.Context, s subject[V, P], r engine.Request, run func(context.Context, *schedule, *engine.SearchOf[V, P]) error,
) (*engine.PlanOf[V, P], error) {
	switch {
	case s.Shape.Equations == nil:
		return nil, engine.Unsuited("needs sparse equations, which the row-and-column rule and a closest state lack")
	case !s.Objective.IsWeight():
		return nil, engine.Unsuited("minimises only the number of presses in a set")
	case !r.Asked && s.IsWhole() && (s.Nullity() <= fewVectors || coset.BasisBits(s.Kernel.Blocks()) <= fewBits):
		return nil, nil
	}
	budget := rivalShare * r.Rival
	if secondsPerEntry*s.entries() > budget || !r.Asked && s.dense() {
		return nil, nil
	}
	planner, err := problem.Remember(s.Problem, func() (*planner, error) { return s.newPlanner(ctx), ctx.Err() })
	if err != nil || planner == nil {
		return nil, nil // the error is that of the context
	}
	budget = min(budget, planningSeconds)
	if !r.Asked {
		budget = min(budget, math.Ldexp(briefSeconds, min(r.Wanted/2, 100)))
	}
	first := planner.refine(ctx, budget)
	if poll.Err(ctx) != nil || !first.fits() {
		return nil, nil
	}
	refineAndRun := func(ctx context.Context, search *engine.SearchOf[V, P]) error {
		best := planner.refine(ctx, math.Inf(1))
		if poll.Err(ctx) != nil {
			return ctx.Err()
		}
		return run(ctx, best, search)
	}
	// What takes less time to run than it took to plan cannot be beaten by starting again on the parts.
	specialised := r.Asked || first.seconds() <= float64(s.m*s.m)/4*secondsPerEntry*s.entries()
	return &engine.PlanOf[V, P]{Seconds: first.seconds(), Run: refineAndRun, Specialised: specialised}, nil
}

// subject is a problem with its number of states.
type subject[V problem.Vector[V], P problem.Part[V]] struct {
	*problem.Problem[V, P]
	m zmod.Modulus
}

// size counts the coordinates that movable lists.
func (s subject[V, P]) size() (size int) {
	if !s.IsWhole() {
		return s.Base.Len()
	}
	for _, block := range s.Kernel.Blocks() {
		if block.Dim > 0 {
			size += block.Size
		}
	}
	return size
}

// entries estimates the ones in those columns of the matrix, from the median of a few columns.
func (s subject[V, P]) entries() float64 {
	samples := min(s.Base.Len(), 15)
	scratch := s.Shape.Equations.NewScratch()
	var lengths []int
	for i := range samples {
		press := s.Press(s.Base.Len() / samples * i)
		lengths = append(lengths, len(s.Shape.Equations.BulbsOf(int32(press), scratch)))
	}
	slices.Sort(lengths)
	return float64(s.size()) * float64(max(lengths[samples/2], 1))
}

// dense reports whether a typical press toggles many bulbs, and a good share of them all. No order helps then.
func (s subject[V, P]) dense() bool {
	length := s.entries() / float64(max(s.size(), 1))
	return length >= denseLength && length*denseLength >= float64(s.Shape.Equations.Bulbs())
}

// newPlanner returns nil if the problem is far too wide, or if ctx ends.
func (s subject[V, P]) newPlanner(ctx context.Context) *planner {
	// A system is at least as wide as any piece of it, so a wide grid need not be looked at in full.
	middle := int32(s.Press(s.Base.Len() / 2))
	for entries := firstSample; entries <= lastSample && 2*float64(entries) < s.entries(); entries *= sampleGrowth {
		sample := neighbourhood(s.Shape.Equations, middle, entries, s.hasPress)
		if planGreedily(ctx, newNetwork(ctx, s.m, s.Shape.Equations, sample, itself)) == nil {
			return nil
		}
	}
	return planGreedily(ctx, newNetwork(ctx, s.m, s.Shape.Equations, s.movable(), s.Press))
}

func itself(press int) int { return press }

func (s subject[V, P]) hasPress(press int32) bool {
	if s.IsWhole() {
		return true
	}
	_, found := sort.Find(s.Base.Len(), func(coordinate int) int { return int(press) - s.Press(coordinate) })
	return found
}

// movable lists the coordinates at which solutions may differ.
func (s subject[V, P]) movable() (coordinates []int32) {
	if !s.IsWhole() {
		return coset.Range(s.Base.Len())
	}
	for _, block := range s.Kernel.Blocks() {
		if block.Dim > 0 {
			coordinates = append(coordinates, block.Coordinates()...)
		}
	}
	return coordinates
}
