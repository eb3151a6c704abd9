package solve

import (
	"cmp"
	"context"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/scope"
)

// Verify replays a result and checks its claims, with code that shares nothing with
// the solver. For a bare list, give a result with Presses alone. One of [Closest] is checked as that
// found it, with free presses.
//
// The error says why the result is invalid, naming presses in the given notation.
// Proved is true if the result carries a proof of its status, and counting confirms it.
// For a puzzle that takes time linear in the board and the answer; [Audit] also searches.
func Verify(q Question, r *answer.Result, n answer.Notation) (proved bool, err error) {
	asked, err := accept(q, scope.Solve, Options{})
	if err != nil {
		return false, err
	}
	return verifyResult(context.Background(), asked, r, n)
}

func verifyResult(ctx context.Context, q question, r *answer.Result, n answer.Notation) (proved bool, err error) {
	if r == nil {
		return false, fault.Invalid("there is no result")
	}
	if p, isPuzzle := q.(ofPuzzle); isPuzzle {
		q = p.answeredBy(r)
	}
	if err := cmp.Or(q.matches(r), r.CheckNames(q)); err != nil {
		return false, err
	}
	return q.replay(ctx, r, n)
}

// Matches returns an error if a result is for another question. It looks at no press. Unlike [Verify], it takes a closest
// state only for a puzzle with free presses.
func Matches(q Question, r *answer.Result) error {
	asked, err := accept(q, scope.Solve, Options{})
	if err != nil {
		return err
	}
	return cmp.Or(asked.matches(r), r.CheckNames(asked))
}
