package page

// An answer that is brought to a saved page has been replayed, but that does not show that it is the best. A bare
// list claims nothing, and a result's status may rest on a search that left no proof, or may have been edited. So
// the page calls proven only what counting shows, or a short search of its own.

import (
	"context"
	"fmt"
	"time"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
	"relight/solve"
)

// reviewTime is how long saving a page may search.
const reviewTime = 3 * time.Second

func review(ctx context.Context, p *puzzle.Puzzle, given *answer.Result) Answer {
	// A closest state with nothing wrong is shown as a solution.
	solvesByChance := given.Closest != nil && given.Closest.Wrong == 0
	if proved, _ := solve.Verify(p, given, answer.XY(p)); proved && !solvesByChance || !given.HasPresses() {
		return Explain(p, given)
	}
	r := &answer.Result{Status: answer.Feasible}
	r.SetPresses(p, given.Presses)
	search, cost, bound := solve.Solve, r.Cost(), &r.LowerBound
	if given.Closest != nil && !solvesByChance {
		r.Closest = &answer.Closeness{Wrong: given.Closest.Wrong}
		search, cost, bound = solve.Closest, r.Closest.Wrong, &r.Closest.LowerBound
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	found, err := search(ctx, p, solve.Options{})
	if err != nil { // the puzzle is past the solver's limits, so nothing is proven
		found = &answer.Result{Status: answer.Unknown}
	}
	foundCost, inWords := found.Cost(), found.InWords(found.Cost())
	*bound = found.LowerBound
	if found.Closest != nil {
		foundCost, inWords = found.Closest.Wrong, phrase.Count(found.Closest.Wrong, "wrong bulb")
		*bound = found.Closest.LowerBound
	}
	switch {
	case *bound == cost:
		r.Status = answer.Optimal
		if found.Status == answer.Optimal {
			r.Reason = found.Reason
		}
	case found.HasPresses() && foundCost < cost:
		a := Explain(p, r)
		a.Standing, a.Better = "not the best", &foundCost
		a.Reason = fmt.Sprintf("It can be done with %s. %s", inWords, a.Reason)
		return a
	case given.Status == answer.Optimal && !solvesByChance:
		r.Reason = `the result claims that nothing does better, but a short search did not prove it again; ` +
			`"relight verify" can search for longer`
	}
	return Explain(p, r)
}
