package solve

import (
	"context"
	"errors"
	"fmt"

	"relight/answer"
	"relight/internal/closest"
	"relight/internal/optimize"
	"relight/internal/reduce"
	"relight/order"
	"relight/puzzle"
)

// Closest finds presses that leave the fewest bulbs wrong; they need not be few.
// On a finite board any bulb may be pressed, and the result records that.
func Closest(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	j, err := newJob(p, options)
	if err != nil {
		return nil, err
	}
	j.puzzle = p.Unrestricted()
	j.result.Settings, j.result.Closest = j.puzzle.Settings(), new(answer.Closeness)
	return j.finish(ctx, j.closest(ctx))
}

func (j *job) closest(ctx context.Context) error {
	if j.unbounded() {
		return j.closestUnbounded(ctx)
	}
	system, coset, err := j.reduce(ctx)
	if err != nil {
		return err
	}
	if coset != nil {
		j.concludeClosest(order.Free(j.puzzle, coset.Base), 0, 0, optimize.Algebra)
		return nil
	}
	j.result.Closest.LowerBound = 1
	wrong := reduce.Wrong(j.puzzle)
	found, err := closest.Find(ctx, j.puzzle, system, wrong, j.search)
	if err != nil {
		return err
	}
	wrong.Add(found.Stay)
	if coset, _, err = system.Solve(context.WithoutCancel(ctx), wrong); coset == nil {
		return errors.Join(fmt.Errorf("%w: the closest state is not reachable", ErrInternal), err)
	}
	r := j.result
	j.concludeClosest(order.Free(j.puzzle, coset.Base), found.Stay.Weight(), max(found.Floor, 1), found.Engine)
	switch {
	case r.Status != answer.Optimal && ctx.Err() != nil:
		r.Proof, r.Reason = answer.Proof{}, stopped(ctx)
	case r.Status != answer.Optimal:
		r.Proof, r.Reason = answer.Proof{}, "the board is too large to search in full"
	case r.Closest.Wrong > 1: // the witness shows only that one must stay
		r.Proof, r.Reason = answer.Proof{Kind: answer.Search}, "no smaller set of wrong bulbs can be reached"
	}
	return nil
}

func (j *job) concludeClosest(presses []puzzle.Point, wrong, floor int, engine optimize.Engine) {
	r := j.result
	r.Presses, r.Closest, r.Engine = presses, &answer.Closeness{Wrong: wrong, LowerBound: floor}, string(engine)
	if r.Status = answer.Feasible; wrong == floor {
		r.Status = answer.Optimal
	}
	if wrong == 0 {
		r.Proof.Kind, r.Reason = answer.Count, "the board can be solved"
	}
}
