package solve

import (
	"context"
	"errors"
	"fmt"
	"io"

	"relight/answer"
	"relight/encode"
	"relight/internal/algebra/problem"
	"relight/internal/base/fault"
	"relight/internal/check/outside"
	"relight/internal/scope"
)

// Solvers lists the outside solvers that [Audit] can run, if they are on PATH.
func Solvers() []string { return outside.Names() }

// askSolver has an outside solver look for an answer that the result does not have: one with a
// step fewer than its sequence, or else below its lower bound, or any at all if it is unsolvable.
func (a *audit) askSolver(ctx context.Context) error {
	r := a.result
	if leavesWrong(r) {
		return fault.Invalid("a closest state %w for a solver: the models state only solutions", ErrNotExportable)
	}
	if a.options.Solver == outside.VeriPB {
		return a.askVeriPB(ctx)
	}
	bound := r.Cost()
	all := int(problem.Costs(a.question.Costs()).Total(a.question.Presses()))
	maxOfOnePress := a.question.States() - 1
	switch r.Status {
	case answer.Unknown:
		// A legal order takes at most three steps for each press, so a higher bound says no more.
		bound = min(r.LowerBound, max(maxOfOnePress, 3)*all+1)
	case answer.Unsolvable:
		// What free presses cannot solve, restricted ones cannot either.
		if a.puzzle != nil {
			a.question = ofPuzzle{a.puzzle.Unrestricted()}
		}
		bound = maxOfOnePress*all + 1
	}
	if err := a.question.takes(scope.Export, ""); err != nil {
		return err
	}
	solver, err := outside.Find(a.options.Solver)
	if err != nil {
		return err
	}
	if bound <= 0 {
		return a.search(ctx) // there is nothing to refute
	}

	options := ExportOptions{Format: solver.Format, Raw: true, MaxSteps: new(bound - 1)}
	outcome, err := solver.Run(ctx, outside.Job{
		Write: func(w io.Writer) error { return export(ctx, w, a.question, options) },
		Vars:  a.question.variables(),
		Keep:  a.options.Keep,
	})
	a.Kept = outcome.Kept
	switch {
	case errors.Is(err, outside.ErrNoVerdict), err != nil && ctx.Err() != nil:
		a.Obstacle = err
	case err != nil:
		return err
	case outcome.Model != nil:
		return a.replayModel(ctx, outcome.Model, bound)
	case r.Status == answer.Unknown:
		a.BoundHolds = true
	default:
		a.BoundHolds = true
		a.accept(Confirmed, solver.Name)
	}
	return nil
}

// askVeriPB writes a proof of the true minimum, and has it checked.
func (a *audit) askVeriPB(ctx context.Context) error {
	checker, err := outside.Find(outside.VeriPB)
	if err != nil {
		return err
	}
	if err := a.question.takes(scope.Export, ""); err != nil {
		return err
	}
	r := a.result
	proof, err := proofOf(ctx, a.question, Options{})
	switch {
	case errors.Is(err, ErrNoProof):
		a.Obstacle = err
		return nil
	case err != nil:
		return err
	case r.Status == answer.Unsolvable && proof.Result.HasPresses():
		return a.beat(proof.Result.Presses, problem.NoLimit)
	case r.HasPresses() && proof.Result.Cost() < r.Cost():
		return a.beat(proof.Result.Presses, r.Cost())
	case proof.Result.HasPresses() && proof.Result.Cost() < r.LowerBound:
		return a.beat(proof.Result.Presses, r.LowerBound)
	}

	outcome, err := checker.Run(ctx, outside.Job{
		Write: proof.WriteModel, Keep: a.options.Keep, Verdict: proof.Verdict(),
		WriteProof: func(w io.Writer) error { return proof.Write(ctx, w) },
	})
	a.Kept = outcome.Kept
	if errors.Is(err, outside.ErrNoVerdict) || errors.Is(err, ErrNoProof) || err != nil && ctx.Err() != nil {
		a.Obstacle = err
		return nil
	}
	a.BoundHolds = err == nil
	if a.BoundHolds && r.Status != answer.Unknown {
		a.accept(Confirmed, outside.VeriPB)
	}
	return err
}

// replayModel takes the solver's word for nothing: a model counts only once it is played.
func (a *audit) replayModel(ctx context.Context, model encode.Assignment, bound int) error {
	presses, err := a.question.decode(ctx, model)
	if err != nil {
		a.Obstacle = fmt.Errorf("%s gave an %w: %w", a.options.Solver, ErrInvalidModel, err)
		return nil
	}
	var found answer.Result
	found.SetPresses(a.question, presses)
	if found.Cost() >= bound {
		a.Obstacle = fmt.Errorf("%s gave an %w: it takes %s, and the limit was %d",
			a.options.Solver, ErrInvalidModel, found.InWords(found.Cost()), bound-1)
		return nil
	}
	return a.beat(presses, bound)
}
