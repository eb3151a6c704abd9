package page

// An answer that is brought to a saved page has been replayed, but that does not show that it is the best. A bare
// list claims nothing, and a result's status may rest on a search that left no proof, or may have been edited. So
// the page calls proven only what counting shows, or a short search of its own.

import (
	"context"
	"time"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
	"relight/solve"
)

// reviewTime is how long saving a page may search.
const reviewTime = 3 * time.Second

func review(ctx context.Context, p *puzzle.Puzzle, given *answer.Result) (Answer, error) {
	// A closest state with nothing wrong is shown as a solution.
	solvesByChance := given.Closest != nil && given.Closest.Wrong == 0
	if proved, _ := solve.Verify(p, given, answer.XY(p)); proved && !solvesByChance || !given.HasPresses() {
		return Explain(p, given), nil
	}
	search, found := solve.Solve, &answer.Result{Status: answer.Unknown}
	if given.Kind() == answer.Closest && !solvesByChance {
		search, found.Closest = solve.Closest, new(answer.Closeness)
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	if own, err := search(ctx, p, solve.Options{}); err == nil { // or else the puzzle is past the solver's limits
		found = own
	}
	played := p
	if given.Kind() == answer.Closest {
		played = p.Unrestricted()
	}
	r, err := solve.Adopt(played, given.Presses, found)
	if err != nil {
		return Answer{}, err
	}
	_, best := found.Bounds()
	switch _, reached := r.Bounds(); {
	case r.Proven():
		return Explain(p, r), nil
	case found.HasPresses() && best < reached:
		inWords := found.InWords(best)
		if found.Kind() == answer.Closest {
			inWords = phrase.Count(best, "wrong bulb")
		}
		r.Reason = "it can be done with " + inWords
		a := Explain(p, r)
		a.Standing, a.Better = "not the best", &best
		return a, nil
	case given.Status == answer.Optimal && !solvesByChance:
		r.Reason = `the result claims that nothing does better, but a short search did not prove it again; ` +
			`"relight verify" can search for longer`
	default:
		r.Reason = ""
	}
	return Explain(p, r), nil
}
