// Package solve is the whole pipeline, as one call for each job: a context and a
// puzzle go in, and a result comes out that an independent checker has replayed.
//
// When the context ends, a search returns the best that it has, with an honest
// status. That is not an error.
//
// The engine [PB], which [Auto] may choose, runs gophersat in a child process, so
// that it can be stopped. The child is the running executable, started again. It
// does its job while packages are being initialised, so the init functions of some
// other packages run in it too, but it never reaches main.
package solve

import (
	"context"
	"errors"
	"fmt"

	"relight/answer"
	"relight/gf2"
	"relight/internal/optimize"
	"relight/order"
	"relight/puzzle"
)

// Solve finds a shortest legal sequence, or proves that there is none.
func Solve(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	j, err := newJob(p, options)
	if err != nil {
		return nil, err
	}
	return j.finish(ctx, j.solve(ctx))
}

func (j *job) solve(ctx context.Context) error {
	j.result.MaxSteps = j.options.MaxSteps
	if j.unbounded() {
		return j.solveUnbounded(ctx)
	}
	_, coset, err := j.reduce(ctx)
	if err != nil || coset == nil {
		return err
	}
	problem := optimize.Problem{Coset: coset, Floor: countingBound(j.puzzle), Limit: j.options.MaxSteps}
	switch {
	case j.puzzle.Restricted() && coset.Lines == nil:
		return j.solveWithoutFormula(ctx, problem)
	case j.puzzle.Restricted():
		problem.Cost = j.stepBound
	}
	best, err := j.minimize(ctx, problem)
	if err != nil {
		return err
	}
	j.conclude(order.Sequence(ctx, j.puzzle, best.Best), best.Floor, best.Engine)
	j.explain(ctx, coset, best.Best)
	return nil
}

func (j *job) stepBound(x gf2.Vector) int {
	steps, _ := order.Bound(j.puzzle, x)
	return steps
}

func (j *job) minimize(ctx context.Context, problem optimize.Problem) (optimize.Outcome, error) {
	best, err := optimize.Minimize(ctx, problem, j.search)
	if err != nil && !errors.Is(err, optimize.ErrUnsuited) {
		err = fmt.Errorf("%w: %w", ErrInternal, err)
	}
	return best, err
}
