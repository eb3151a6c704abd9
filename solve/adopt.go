package solve

import (
	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/check/verify"
	"relight/internal/scope"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// Adopt returns the result for presses that were found elsewhere, in the light of what some searches of the same puzzle
// have proven. It is of the same kind as the first of those, has the highest of their lower bounds, and is optimal just if
// the presses meet that. The error says why they do not answer the puzzle.
func Adopt(p *puzzle.Puzzle, presses []puzzle.Point, search *answer.Result, others ...*answer.Result) (*answer.Result, error) {
	if _, err := accept(p, scope.Solve, Options{}); err != nil {
		return nil, err
	}
	p = ofPuzzle{p}.answeredBy(search).Puzzle
	r := adopt(p, presses, search, others...).Result
	r.Statement, r.Numbered = p.Statement(), p.NumbersPresses()
	if _, err := verify.Check(p, &r, answer.XY(p)); err != nil {
		return nil, fault.Invalid("%w", err)
	}
	return &r, nil
}

func adopt(p *puzzle.Puzzle, presses []puzzle.Point, search *answer.Result, others ...*answer.Result) solver.Draft {
	d := solver.Draft{Result: *search}
	d.SetPresses(p, presses)
	if d.Kind() == answer.Closest {
		game := verify.NewPlayer(p)
		_ = verify.Play(game, presses, answer.XY(p)) // the replay reports an illegal press
		d.Closest = &answer.Closeness{Wrong: countWrong(game)}
	}
	bound, reached := search.Bounds()
	for _, other := range others {
		lower, _ := other.Bounds()
		bound = max(bound, lower)
	}
	d.SetLowerBound(bound)
	switch {
	case !d.Proven() && search.Proven():
		return d.Unproven("")
	case !d.Proven():
		return d
	// With a free colour, the search's reason would name one that these presses need not reach.
	case search.Proven() && reached == bound && p.Settings().Goal != puzzle.GoalSame:
		return d
	}
	return d.ProvenBy(answer.Search, "it meets a lower bound that relight has proven")
}
