package solver

import (
	"context"

	"relight/answer"
	"relight/internal/base/overtime"
	"relight/internal/base/phrase"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

// Draft is an answer that the checker has not seen yet. Its fields do not record the question.
type Draft struct {
	answer.Result
	// Share is set for a shard.
	Share minimize.Share
}

// Reasons that several searches give.
const (
	LimitSettled  = "the search ended once the limit was settled"
	alreadySolved = "the board is solved already"
)

// found returns the draft of a sequence and a proven bound. It is optimal if they meet.
func found(q answer.Question, presses []puzzle.Point, lowerBound int, engine string) (d Draft) {
	d.Engine = engine
	d.SetPresses(q, presses)
	d.SetLowerBound(lowerBound)
	return d
}

// nearest returns the draft of presses that leave some bulbs wrong, and of a proven bound on those.
func nearest(presses []puzzle.Point, wrong, lowerBound int, engine string) Draft {
	d := Draft{Result: answer.Result{Presses: presses, Closest: &answer.Closeness{Wrong: wrong}, Engine: engine}}
	d.SetLowerBound(lowerBound)
	return d
}

func unsolvable(witness answer.Proof, reason string) Draft {
	return Draft{Result: answer.Result{Status: answer.Unsolvable, Engine: minimize.Algebra, Proof: witness, Reason: reason}}
}

// ProvenBy returns the draft as optimal, with a kind of proof that needs no details.
func (d Draft) ProvenBy(kind answer.ProofKind, reason string) Draft {
	d.Status, d.Proof, d.Reason = answer.Optimal, answer.Proof{Kind: kind}, reason
	return d
}

// Unproven returns the draft as merely feasible.
func (d Draft) Unproven(reason string) Draft {
	d.Status, d.Proof, d.Reason = answer.Feasible, answer.Proof{}, reason
	return d
}

// stoppedOr explains a search that ended without a proof.
func stoppedOr(ctx context.Context, reason string) string {
	if ctx.Err() != nil {
		return overtime.Reason(ctx)
	}
	return reason
}

// NoneDoesBetter is the reason for a minimum that was searched for, given the orders of the kernel.
func NoneDoesBetter(orders []int) string { return "none of the " + pressSets(orders) + " does better" }

func pressSets(orders []int) string { return phrase.Product(orders, 20) + " solutions" }
