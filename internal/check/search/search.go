// Package search proves a lower bound again, by looking for an answer below it in
// every place where one could be. Like package verify it is meant to be trusted by
// reading. It shares no code with the solver, and each file opens with the lemma that
// lets its search skip anything.
//
// The bulbs that a sequence presses an odd number of times are its press set. That
// set solves the puzzle with free presses, and is no larger than the sequence is long.
// So most searches look for a solution: a press set that toggles just the wrong bulbs.
//
// clock.go and estimate.go decide which search runs, and when it gives up. A mistake
// there can lose a proof, but cannot make one.
package search

import (
	"context"

	"relight/answer"
	"relight/internal/check/verify"
	"relight/puzzle"
)

// Counterexample is an answer below a bound.
type Counterexample struct {
	Presses []puzzle.Point
	// Unordered says that Presses is a press set, which still needs a legal order.
	Unordered bool
}

// Shorter looks for a way to solve a puzzle in fewer steps than bound, or at a lower cost if it has costs. If it returns
// neither one nor an error, there is none. The error is that of ctx, an [ErrTooLarge],
// or a [*TooLong] as soon as the search sees that it would miss the deadline of ctx.
func Shorter(ctx context.Context, p *puzzle.Puzzle, bound int) (*Counterexample, error) {
	c := newClock(ctx)
	return c.conclude(forAnyGoal(c, p, bound, shorter))
}

// forAnyGoal runs a search for each board that counts as the goal, until one finds something.
func forAnyGoal(
	c *clock, p *puzzle.Puzzle, bound int, search func(*clock, *puzzle.Puzzle, int) *Counterexample,
) *Counterexample {
	for _, fixed := range p.FixedGoals() {
		if found := search(c, fixed, bound); found != nil {
			return found
		}
	}
	return nil
}

func solved(p *puzzle.Puzzle) bool {
	for range verify.NewPlayer(p).Wrong() {
		return false
	}
	return true
}

// maxDense is the most presses for which the row-and-column rule is written out as lists.
const maxDense = 1 << 12

func shorter(c *clock, p *puzzle.Puzzle, bound int) *Counterexample {
	switch {
	case bound <= 0:
		return nil
	case solved(p):
		return &Counterexample{}
	case bound == 1 && p.Costs() == nil: // a bulb is wrong, so it takes a step
		return nil
	case p.States() > 2, p.Rule() == puzzle.RowColumn{} && !p.Plain() && p.Presses() > maxDense:
		return searchCounts(c, p, bound)
	case p.Rule() == puzzle.Unbounded{}:
		return searchInfinite(c, p, bound)
	case p.Rule() == puzzle.RowColumn{} && p.Plain() && p.Costs() == nil:
		return pressSet(p, searchRowColumn(c, p, bound), p.Restricted())
	}
	s := newSystem(c, p)
	if s == nil {
		return nil
	}
	if p.Restricted() {
		return s.searchRestricted(p, bound)
	}
	return pressSet(p, s.searchFree(bound), false)
}

// searchFree returns a solution of fewer presses than bound, or nil.
func (s *system) searchFree(bound int) vector {
	e := s.eliminate()
	if e == nil {
		return nil
	}
	solutions := s.planSolutions(e, bound, func(vector) bool { return true })
	moves := s.distinctPresses()
	if s.costs != nil || solutions.work <= s.statesWork(e, len(moves), bound) {
		return solutions.run()
	}
	presses, found := s.searchStates(e, moves, bound, false)
	if !found {
		return nil
	}
	x := newVector(len(s.toggles))
	for _, press := range presses {
		x.flip(press)
	}
	return x
}

// searchRestricted is for a symmetric rule in which only wrong bulbs may be pressed.
//
// Let x be the press set of the steps still to come, and join two of its bulbs by an
// edge if they toggle each other. A bulb of x is wrong if it has an even number of
// neighbours in x, and any other bulb if it has an odd number. So a legal press either
// removes a bulb and an even number of edges, or adds a bulb and an odd number. Both
// lower |x| + 2·edges by 1, modulo 4, and it ends at 0. With an odd number of edges, a
// sequence therefore takes at least |x| + 2 steps. If that does not rule out every
// solution, the states are searched.
func (s *system) searchRestricted(p *puzzle.Puzzle, bound int) *Counterexample {
	e := s.eliminate()
	if e == nil {
		return nil
	}
	mayBeShorter := func(x vector) bool { return x.weight()+2*(s.edgesInside(x)%2) < bound }
	if s.planSolutions(e, bound, mayBeShorter).run() == nil {
		return nil
	}
	presses, found := s.searchStates(e, s.usefulPresses(), bound, true)
	if !found {
		return nil
	}
	return &Counterexample{Presses: points(p, presses)}
}

func (s *system) edgesInside(x vector) int {
	ends := 0
	for _, press := range x.ones() {
		for _, bulb := range s.toggles[press] {
			if int(bulb) != press && x.has(int(bulb)) {
				ends++
			}
		}
	}
	return ends / 2
}

func pressSet(p *puzzle.Puzzle, x vector, unordered bool) *Counterexample {
	if x == nil {
		return nil
	}
	return &Counterexample{points(p, x.ones()), unordered}
}

func points(p answer.Question, presses []int) (list []puzzle.Point) {
	for _, press := range presses {
		list = append(list, p.PressAt(press))
	}
	return list
}
