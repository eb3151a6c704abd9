package engine

// Finding all the optima is a second search, made once the minimum is proven. It differs from the first in one
// way: a solution that ties with the best is still wanted, so the bound never tightens. An engine that would
// meet a solution twice, or skip one as the image of another, has to make up for that.

import (
	"iter"
	"math/big"
)

// FamilyOf is some optima that are found together. There may be far too many to write out.
type FamilyOf[V any] struct {
	// Size must not be changed.
	Size *big.Int
	// Members yields each of them once, as a vector that must not be changed.
	Members iter.Seq[V]
}

var one = big.NewInt(1)

// WantsAll reports whether the search is for all the optima.
func (s *SearchOf[V, P]) WantsAll() bool { return s.Collect != nil }

// HighestTaken is [Incumbent.HighestTaken], except that a search for all the optima takes every tie.
func (s *SearchOf[V, P]) HighestTaken(task int) int { return s.inUnits(s.highestTaken(task)) }

func (s *SearchOf[V, P]) highestTaken(task int) int {
	if s.WantsAll() {
		return s.UpperBound()
	}
	return s.Incumbent.HighestTaken(task)
}

// Offer is [Incumbent.Offer], except that a search for all the optima collects the solution if it is one.
func (s *SearchOf[V, P]) Offer(solution V, task int) {
	switch {
	case !s.WantsAll():
		s.Incumbent.Offer(solution, task)
	case s.cost(solution) == s.UpperBound():
		s.Collect(FamilyOf[V]{one, func(yield func(V) bool) { yield(solution) }})
	}
}
