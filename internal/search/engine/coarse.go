package engine

// A press may cost a million, but engines add in narrow lanes, or go through the weights one by one. So most of them
// search with coarse costs: each is divided by a unit, rounded down, and capped. No solution then weighs more than its
// true cost in units, so every bound still holds, and the incumbent judges each offer by its true cost.

import "relight/internal/algebra/problem"

// Coarse is implemented by an engine that wants small costs. It must offer every solution that may be wanted, as the
// lightest need not be the cheapest.
type Coarse[V problem.Vector[V], P problem.Part[V]] interface {
	// Grain returns about what a press of a good solution should cost, and the most that any may.
	Grain(p *problem.Problem[V, P]) (typical, most int)
}

// Coarsened returns the search as an engine should see it. In that view the problem, [SearchOf.Wanted],
// [SearchOf.HighestTaken] and the bounds that are raised are all in units. The incumbent and the limits keep true costs.
func (s *SearchOf[V, P]) Coarsened(e Engine[V, P]) SearchOf[V, P] {
	view := *s
	coarse, ok := e.(Coarse[V, P])
	if !ok || s.Costs == nil {
		return view
	}
	typical, most := coarse.Grain(s.Problem)
	best, cost := s.Best()
	view.unit = max(cost/max(best.Weight(), 1)/typical, 1)
	costs := make(problem.Costs, len(s.Costs))
	for i, c := range s.Costs {
		costs[i] = int32(min(int(c)/view.unit, most))
	}
	view.Problem = s.WithCosts(costs)
	return view
}

// InUnits restates a request for a view.
func (s *SearchOf[V, P]) InUnits(r Request) Request {
	r.Best, r.Wanted = s.inUnits(r.Best+s.unit-1), s.inUnits(r.Wanted)
	return r
}

// Below returns the most that a solution can weigh if it is cheaper than the best, and within the limit.
func (s *SearchOf[V, P]) Below() int { return s.inUnits(min(s.UpperBound()-s.Stride, s.MaxCost)) }

func (s *SearchOf[V, P]) inUnits(cost int) int {
	if cost < 0 {
		return cost
	}
	return cost / s.unit
}

func (s *SearchOf[V, P]) fromUnits(weight int) int {
	return min(weight, problem.NoLimit/s.unit+1) * s.unit
}
