package solve

import (
	"cmp"
	"context"
	"math/big"

	"relight/answer"
	"relight/internal/scope"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// All the shortest press sets. The minimum is proven first, as for [Solve]. A second search then looks for every
// press set that meets it, so what a stopped count holds is always shortest.

// Optima counts the shortest press sets of a puzzle. Sequences that differ only in their order are one.
type Optima struct {
	// Result is the answer of [Solve], which has the steps.
	Result *answer.Result
	// Count is the number of press sets that are known to be shortest. It is 0 unless the result is optimal.
	Count *big.Int
	// Reason says why the search ended without a proof. It is empty if there is one.
	Reason string
}

// Proven reports whether there are no others. If not, Count is a lower bound.
func (o Optima) Proven() bool { return o.Result != nil && o.Result.Proven() && o.Reason == "" }

// CountShortest proves the minimum, and counts the press sets that meet it. They need not be listed
// for that, so there may be any number. If ctx ends, the count is a lower bound, which is no error.
//
// Presses must be free, or follow the row-and-column rule, under which a press set tells how many steps its best
// order takes. Every engine but [PB] can count. Options.MaxSteps does not apply.
func CountShortest(ctx context.Context, p *puzzle.Puzzle, options Options) (Optima, error) {
	return findOptima(ctx, p, options, scope.Count, nil)
}

// AllShortest proves the minimum, and calls visit with a result for each shortest press set, until that returns
// false. Each comes once, as soon as it is found and replayed. The first is that of [Solve], and the order of the
// others is fixed only on one thread. The count is that of the calls, of which there are none unless the minimum is proven.
//
// Presses must be free. Every engine but [PB] can list. Options.MaxSteps does not apply.
func AllShortest(
	ctx context.Context, p *puzzle.Puzzle, options Options, visit func(*answer.Result) bool,
) (Optima, error) {
	return findOptima(ctx, p, options, scope.List, visit)
}

func findOptima(
	ctx context.Context, p *puzzle.Puzzle, options Options, job scope.Job, visit func(*answer.Result) bool,
) (Optima, error) {
	options.MaxSteps = nil
	options.Cache = cmp.Or(options.Cache, new(Cache)) // both searches share one elimination
	asked, err := accept(p, job, options)
	if err != nil {
		return Optima{}, err
	}
	r, err := minimum(ctx, asked, options)
	switch {
	case err != nil:
		return Optima{}, err
	case r.Status == answer.Unsolvable:
		return Optima{r, new(big.Int), ""}, nil
	case !r.Proven():
		return Optima{r, new(big.Int), r.Reason}, nil
	}

	var invalid error
	var replay func([]puzzle.Point) bool
	if visit != nil {
		replay = func(presses []puzzle.Point) bool {
			var other *answer.Result
			other, invalid = publish(ctx, asked, equallyShort(r, presses))
			return invalid == nil && visit(other)
		}
	}
	e, err := solver.Eliminate(context.WithoutCancel(ctx), p, options.forSolver())
	if err != nil {
		return Optima{}, classify(ctx, err)
	}
	count, reason, err := e.Optima(ctx, r.Presses, 0, replay)
	if err := cmp.Or(err, invalid); err != nil {
		return Optima{}, classify(ctx, err)
	}
	return Optima{r, count, reason}, nil
}

// equallyShort returns the draft for another sequence with the steps of an optimal result.
func equallyShort(r *answer.Result, presses []puzzle.Point) solver.Draft {
	d := solver.Draft{Result: *r}
	d.Presses = presses
	if r.Settings.Goal == puzzle.GoalSame && len(presses) > 0 { // its own reason names one colour
		d.Reason = solver.NoColourDoesBetter
	}
	return d
}
