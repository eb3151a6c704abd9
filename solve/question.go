package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"relight/answer"
	"relight/encode"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/check/search"
	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/internal/scope"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// Question is a *puzzle.Puzzle, which asks for the cheapest solution, or a *code.Code, which asks for the cheapest word.
type Question = answer.Question

// question holds all in which the jobs differ between the two.
type question interface {
	Question
	// takes refuses a job that does not go with the question, or with an engine.
	takes(job scope.Job, engine Engine) error
	minimum(ctx context.Context, options Options) (solver.Draft, error)
	// combine pieces together the best presses of some shards, and gives the reason why none is cheaper if all are done. It
	// returns no reason where the first shard does the whole search.
	combine(ctx context.Context, shards []*answer.Result) (presses []puzzle.Point, reason string, err error)
	// identity spells out the question. Stored shards are compared with its hash, so it must not change.
	identity() []byte

	// record adds to a result what its kind has beside the statement.
	record(r *answer.Result)
	// matches returns an error if a result is for another question.
	matches(r *answer.Result) error
	// replay has the checker replay a result. Proved says that counting confirms its status.
	replay(ctx context.Context, r *answer.Result, n answer.Notation) (proved bool, err error)
	// cheaper is the checker's search for an answer below a bound.
	cheaper(ctx context.Context, bound int) (*search.Counterexample, error)

	// model states the question for an outside solver. So many of its variables come first, and stand for the presses.
	model(ctx context.Context, raw bool) (*encode.Model, error)
	variables() int
	// describe returns the comments of a model, with one on the limit or the objective.
	describe(options ExportOptions) []string
	// decode returns the presses of a model, once it has played them.
	decode(ctx context.Context, model encode.Assignment) ([]puzzle.Point, error)
	// planProof takes a proven result.
	planProof(ctx context.Context, r *answer.Result, options Options) (*Proof, error)
}

// accept is the one place that tells the two apart. It refuses a job before any work.
func accept(q Question, job scope.Job, options Options) (asked question, err error) {
	switch q := q.(type) {
	case *codes.Code:
		if q == nil || q.Question == nil {
			return nil, fault.Invalid("there is no code: make one with code.New")
		}
		asked = ofCode{q}
	case *puzzle.Puzzle:
		asked = ofPuzzle{q}
	default:
		asked = ofPuzzle{}
	}
	return asked, cmp.Or(options.Check(), asked.takes(job, options.Engine))
}

// publish is the one way from a draft to a result. It records the question, and has the checker replay the answer.
func publish(ctx context.Context, q question, d solver.Draft) (*answer.Result, error) {
	r := &d.Result
	r.Statement, r.Numbered = q.Statement(), q.NumbersPresses()
	r.PressNames = nil
	if r.HasPresses() {
		r.PressNames = answer.XY(q).Names(r.Presses)
	}
	q.record(r)
	switch _, err := q.replay(ctx, r, answer.XY(q)); {
	case err == nil:
		return r, nil
	case overtime.IsStop(ctx, err): // what the checker has not seen is not given out
		return publish(ctx, q, unknown(overtime.Reason(ctx)))
	case errors.Is(err, verify.ErrTooLarge):
		return nil, fault.TooLarge("the code is too large for the checker")
	default:
		return nil, fmt.Errorf("%w: the answer failed its check: %w", ErrInternal, err)
	}
}
