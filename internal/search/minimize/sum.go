package minimize

import "relight/internal/algebra/problem"

// sum is a whole problem as independent subproblems, whose costs add up.
type sum[V problem.Vector[V], P problem.Part[V]] struct {
	question int
	parts    []*subproblem[V, P]
	// base holds the presses that belong to no part, and fixed is their cost.
	base  V
	fixed int
	// lowerBound was proven for the problem before it was divided, and provenBy names the engine if it took one.
	lowerBound int
	provenBy   string
}

// totals adds up the bounds of the parts, and averages the shares of them that are done.
func (s *sum[V, P]) totals() Progress {
	total := Progress{Cost: s.fixed, LowerBound: s.fixed}
	for _, p := range s.parts {
		total = total.plus(p.bounds())
		total.Done += p.Done() / float64(len(s.parts))
	}
	return total
}

func (s *sum[V, P]) secondsLeft() (seconds float64) {
	for _, p := range s.parts {
		seconds += p.secondsLeft()
	}
	return seconds
}

// solution puts together the best solutions of the parts.
func (s *sum[V, P]) solution() V {
	whole := s.base.Clone()
	for _, p := range s.parts {
		best, _ := p.Best()
		whole = p.Put(whole, best)
	}
	return whole
}
