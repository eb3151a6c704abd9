package solve

import (
	"context"
	"errors"
	"fmt"

	"relight/answer"
	"relight/internal/optimize"
	"relight/internal/reduce"
	"relight/order"
)

// states is what a result names as its engine after a search of all boards.
const states optimize.Engine = "states"

// solveWithoutFormula is for restricted presses where a press set does not tell its
// steps. The bound and the sequence then come apart, and only a search of all
// states is sure to join them.
func (j *job) solveWithoutFormula(ctx context.Context, problem optimize.Problem) error {
	problem.Limit = nil // a light press set does not settle it
	best, err := j.minimize(ctx, problem)
	if err != nil {
		return err
	}
	j.conclude(order.Sequence(ctx, j.puzzle, best.Best), best.Floor, best.Engine)
	if j.stepBound(best.Best) > best.Cost && best.Floor == best.Cost {
		// The lightest set needs a detour. The bound rises if all near it do too.
		from := &reduce.Coset{Base: best.Best, Kernel: problem.Coset.Kernel}
		j.search.Quick, j.search.Progress = true, nil
		other, err := j.minimize(ctx, optimize.Problem{Coset: from, Cost: j.stepBound, Floor: best.Floor})
		if err != nil {
			return err
		}
		presses := j.result.Presses
		if other.Cost < len(presses) && !other.Best.Equal(best.Best) {
			if shorter := order.Sequence(ctx, j.puzzle, other.Best); len(shorter) < len(presses) {
				presses = shorter
			}
		}
		j.conclude(presses, other.Floor, best.Engine)
	}
	if _, settled := j.result.Within(); j.result.Status != answer.Optimal && !settled {
		switch presses, err := order.Shortest(ctx, j.puzzle); {
		case err == nil:
			j.conclude(presses, len(presses), states)
		case !errors.Is(err, order.ErrTooManyBulbs) && ctx.Err() == nil:
			return fmt.Errorf("%w: %w", ErrInternal, err)
		}
	}
	j.explain(ctx, problem.Coset, best.Best)
	return nil
}
