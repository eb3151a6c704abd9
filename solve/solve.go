// Package solve is the whole pipeline, as one call for each job: a context and a
// puzzle go in, and a result comes out that an independent checker has replayed.
//
// Every error for bad input matches [puzzle.ErrInvalid]. Puzzles and codes never change and a [Cache] has a lock, so any
// number of goroutines may share those, and call these functions at once. A result belongs to its caller.
//
// When the context ends, a search returns the best that it has, with an honest
// status. That is not an error.
//
// Nothing here starts a process, unless the options choose the engine [PB] or allow it, or [Audit] is given a solver.
// gophersat runs in a child process, so that it can be stopped. The child is the running executable, started again. It
// does its job while packages are being initialised, so the init functions of some other packages run in it too, but it
// never reaches main. Where no child can be started, as in a shared library, the result says so and stays unproven.
package solve

import (
	"cmp"
	"context"

	"relight/answer"
	"relight/internal/base/overtime"
	"relight/internal/scope"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// Solve finds a shortest legal sequence, or proves that there is none.
func Solve(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	return Minimum(ctx, p, options)
}

// Minimum is [Solve] for either kind of question. Of a code it finds a lightest word.
func Minimum(ctx context.Context, q Question, options Options) (*answer.Result, error) {
	asked, err := accept(q, scope.Solve, options)
	if err != nil {
		return nil, err
	}
	return minimum(ctx, asked, options)
}

func minimum(ctx context.Context, q question, options Options) (*answer.Result, error) {
	d, err := q.minimum(ctx, options)
	if err != nil {
		return nil, err
	}
	return publish(ctx, q, d)
}

// Closest finds presses that leave the fewest bulbs wrong. They need not be few, but on a board that can be solved
// they are the fewest that a second's search finds.
// On a finite board any bulb may be pressed, and the result records that.
func Closest(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	if _, err := accept(p, scope.Closest, options); err != nil {
		return nil, err
	}
	free := ofPuzzle{p.Unrestricted()}
	d, err := free.ask(ctx, options, func(s solver.Solver) (solver.Draft, error) { return s.Closest(ctx) })
	if err != nil {
		return nil, err
	}
	d.Closest = cmp.Or(d.Closest, new(answer.Closeness))
	return publish(ctx, free, d)
}

// Hint returns a solution whose first press is the one to make next. If it is optimal, that press
// begins a shortest solution. If not, following hints still ends at the goal. They are better if
// each position comes from [Apply], which records the moves so far; the infinite grid needs that.
func Hint(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	options.MaxSteps = nil
	if _, err := accept(p, scope.Hint, options); err != nil {
		return nil, err
	}
	d, err := ofPuzzle{p}.ask(ctx, options, func(s solver.Solver) (solver.Draft, error) { return solver.Hint(ctx, p, s) })
	if err != nil {
		return nil, err
	}
	return publish(ctx, ofPuzzle{p}, d)
}

// orUnknown takes what the solver returned. Being stopped before there is any answer is an answer too.
func orUnknown(ctx context.Context, d solver.Draft, err error) (solver.Draft, error) {
	if overtime.IsStop(ctx, err) {
		return unknown(overtime.Reason(ctx)), nil
	}
	return d, classify(ctx, err)
}

func unknown(reason string) solver.Draft {
	return solver.Draft{Result: answer.Result{Status: answer.Unknown, Reason: reason}}
}

// eliminate is for the jobs that need the toggle matrix, and no search.
func eliminate(ctx context.Context, p *puzzle.Puzzle, job scope.Job, options Options) (solver.Eliminated, error) {
	if err := cmp.Or(scope.Check(job, p), options.Check()); err != nil {
		return nil, err
	}
	e, err := solver.Eliminate(ctx, p, options.forSolver())
	return e, classify(ctx, err)
}
