package solver

import (
	"context"
	"errors"
	"math"
	"time"

	"relight/answer"
	"relight/internal/rule/finite"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

func (l *linear[V, P]) Closest(ctx context.Context) (Draft, error) {
	if len(l.reachable) > 0 {
		return l.solveQuickly(ctx)
	}
	d, err := l.approachEach(ctx)
	switch {
	case err != nil:
		return Draft{}, err
	case !d.Proven():
		return d.Unproven(stoppedOr(ctx, "the board is too large to search in full")), nil
	case d.Closest.Wrong == 1:
		d.Proof = l.witness()
		return d, nil
	case l.anyColour():
		return d.ProvenBy(answer.Search, "no presses, however many, leave fewer bulbs wrong for any colour"), nil
	}
	return d.ProvenBy(answer.Search, "no presses, however many, leave fewer bulbs wrong"), nil
}

// quickSearch is how long Closest looks for a shortest solution of a board that can be solved.
const quickSearch = time.Second

func (l *linear[V, P]) solveQuickly(ctx context.Context) (Draft, error) {
	ctx, cancel := context.WithTimeout(ctx, quickSearch)
	defer cancel()
	quick := *l
	quick.options = minimize.Options{Engine: minimize.Auto, Threads: l.options.Threads}
	d, err := quick.Minimum(ctx)
	if err != nil { // the search is past its limits, and any solution will do
		d = found(l.puzzle, l.system.Sequence(ctx, l.puzzle, l.reachable[0].solution), 0, minimize.Algebra)
	}
	return noneWrong(d), nil
}

// noneWrong turns the draft of a solution into that of a closest state.
func noneWrong(solution Draft) Draft {
	d := nearest(solution.Presses, 0, 0, solution.Engine)
	if !solution.Proven() {
		return d.ProvenBy(answer.Count, "the board can be solved, perhaps in fewer steps")
	}
	d.Status, d.Proof, d.Reason = answer.Optimal, solution.Proof, "the board can be solved, and in no fewer steps"
	return d
}

// approachEach comes as near to each goal as it can, and keeps the nearest.
func (l *linear[V, P]) approachEach(ctx context.Context) (Draft, error) {
	options := l.options
	options.MaxCost = nil
	if l.anyColour() {
		options.Progress = nil // a bound for one colour is none for the puzzle
	}

	var presses []puzzle.Point
	var engine string
	fewest, lowerBound := math.MaxInt, math.MaxInt
	for _, fixed := range l.puzzle.FixedGoals() {
		x, found, err := l.system.Closest(ctx, fixed, options)
		if err != nil {
			return Draft{}, err
		}
		lowerBound = min(lowerBound, max(found.lowerBound, 1)) // a witness shows that one bulb must stay wrong

		sequence := l.system.Sequence(ctx, l.puzzle, x)
		if l.anyColour() { // a stopped search may have come nearer to another colour than to its own
			found.wrong = finite.WrongAfter(l.puzzle, sequence)
		}
		if found.wrong < fewest {
			presses, fewest, engine = sequence, found.wrong, found.engine
		}
	}
	return nearest(presses, fewest, lowerBound, engine), nil
}

// closeness says how near some presses come to one goal.
type closeness struct {
	wrong, lowerBound int
	engine            string
}

var errClosestUnreachable = errors.New("the closest state is not reachable")
