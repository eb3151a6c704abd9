// Package solve is the whole pipeline, as one call for each job: a context and a
// puzzle go in, and a result comes out that an independent checker has replayed.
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
	"fmt"

	"relight/answer"
	"relight/internal/base/overtime"
	"relight/internal/check/verify"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// Solve finds a shortest legal sequence, or proves that there is none. For a puzzle from [puzzle.Puzzle.ForDistance], that
// is a word; [Shard], [Merge], [Audit], [Export] and [Prove] take such a puzzle too.
func Solve(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	d, err := minimum(ctx, p, options)
	if err != nil {
		return nil, err
	}
	return publish(p, d)
}

func minimum(ctx context.Context, p *puzzle.Puzzle, options Options) (solver.Draft, error) {
	if p != nil && p.Code() != nil {
		if options.MaxSteps != nil {
			return solver.Draft{}, solver.OnlyTheDistance()
		} else if err := solver.CheckEngine(p, string(options.Engine), "find the distance"); err != nil {
			return solver.Draft{}, err
		}
	}
	// An engine that was chosen must still get to refuse the puzzle, and a shard must have its plan.
	if check(p, options) == nil && cmp.Or(options.Engine, Auto) == Auto && options.shard.Count == 0 {
		if d, solved := solver.IfSolved(p); solved {
			d.MaxSteps = options.MaxSteps
			return d, nil
		}
	}
	d, err := ask(ctx, p, options, func(s solver.Solver) (solver.Draft, error) { return s.Minimum(ctx) })
	d.MaxSteps = options.MaxSteps
	return d, err
}

// Closest finds presses that leave the fewest bulbs wrong. They need not be few, but on a board that can be solved
// they are the fewest that a second's search finds.
// On a finite board any bulb may be pressed, and the result records that.
func Closest(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	if err := solver.CheckPuzzle(p); err != nil {
		return nil, err
	}
	if p.Costs() != nil {
		return nil, solver.TakesNoCosts("a closest state is judged by its wrong bulbs alone")
	}
	p = p.Unrestricted()
	d, err := ask(ctx, p, options, func(s solver.Solver) (solver.Draft, error) { return s.Closest(ctx) })
	if err != nil {
		return nil, err
	}
	d.Closest = cmp.Or(d.Closest, new(answer.Closeness))
	return publish(p, d)
}

// Hint returns a solution whose first press is the one to make next. If it is optimal, that press
// begins a shortest solution. If not, following hints still ends at the goal. They are better if
// each position comes from [Apply], which records the moves so far; the infinite grid needs that.
func Hint(ctx context.Context, p *puzzle.Puzzle, options Options) (*answer.Result, error) {
	options.MaxSteps = nil
	d, err := ask(ctx, p, options, func(s solver.Solver) (solver.Draft, error) { return solver.Hint(ctx, p, s) })
	if err != nil {
		return nil, err
	}
	return publish(p, d)
}

// ask puts a question to the solver of a puzzle. Being stopped before there is any answer is an answer too.
func ask(
	ctx context.Context, p *puzzle.Puzzle, options Options, question func(solver.Solver) (solver.Draft, error),
) (d solver.Draft, err error) {
	if err := check(p, options); err != nil {
		return d, err
	}
	if err := solver.CheckEngine(p, string(options.Engine), ""); err != nil {
		return d, err
	}
	s, err := solver.New(ctx, p, options.forSolver())
	if err == nil {
		d, err = question(s)
	}
	if overtime.IsStop(ctx, err) {
		return unknown(overtime.Reason(ctx)), nil
	}
	return d, classify(ctx, err)
}

func check(p *puzzle.Puzzle, options Options) error {
	return cmp.Or(solver.CheckPuzzle(p), options.Check())
}

func unknown(reason string) solver.Draft {
	return solver.Draft{Result: answer.Result{Status: answer.Unknown, Reason: reason}}
}

// eliminate is for the jobs that need a toggle matrix. If there is none, the error goes on with the words given.
func eliminate(ctx context.Context, p *puzzle.Puzzle, options Options, ifInfinite string) (solver.Eliminated, error) {
	if err := check(p, options); err != nil {
		return nil, err
	}
	if solver.IsInfinite(p) {
		return nil, fmt.Errorf("%w%s", ErrInfinite, ifInfinite)
	}
	if p.Code() != nil {
		return nil, solver.OnlyTheDistance()
	}
	e, err := solver.Eliminate(ctx, p, options.forSolver())
	return e, classify(ctx, err)
}

// publish is the one way from a draft to a result. It records the question, and has the checker replay the answer.
func publish(p *puzzle.Puzzle, d solver.Draft) (*answer.Result, error) {
	r := &d.Result
	r.Statement, r.Numbered, r.Distance = p.Statement(), p.NumbersPresses(), p.Code() != nil
	if _, err := verify.Check(p, r, answer.XY(p)); err != nil {
		return nil, fmt.Errorf("%w: the answer failed its check: %w", ErrInternal, err)
	}
	return r, nil
}
