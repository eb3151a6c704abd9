package solve

// Quiet patterns: the press sets that change nothing. They are the kernel of the toggle matrix, and depend on
// neither the start nor the goal.

import (
	"context"
	"errors"
	"fmt"

	"relight/answer"
	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/internal/scope"
	"relight/puzzle"
)

// Kernel returns a basis of the press sets that change nothing when any bulb may be pressed, each as a list in
// reading order that the checker has replayed. With more than two states they are the generators that
// [Analysis.Orders] describes, and a list may repeat a press.
//
// It fails if ctx ends first, and with [ErrTooLarge] if the basis would have over 2^29 cells or 2^25 presses.
func Kernel(ctx context.Context, p *puzzle.Puzzle, options Options) ([][]puzzle.Point, error) {
	e, err := eliminate(ctx, p, scope.Kernel, options)
	if err != nil {
		return nil, err
	}
	basis, err := e.Kernel(ctx)
	if err == nil {
		err = checkQuiet(ctx, p, basis...)
	}
	if err != nil {
		return nil, classify(ctx, err)
	}
	return basis, nil
}

// Quiet is the smallest quiet pattern that a search has found: a press set that is not empty, and changes nothing.
type Quiet struct {
	// Presses is nil if there is no such pattern.
	Presses []puzzle.Point
	// Cost is their number, or their total if the puzzle has costs.
	Cost int
	// LowerBound is a cost below which there is none.
	LowerBound int
	// Engine names the method behind the lower bound.
	Engine string
	// Reason says why the search ended without a proof. It is empty if there is one.
	Reason string
}

// Proven reports whether there is no smaller pattern.
func (q Quiet) Proven() bool { return q.LowerBound == q.Cost }

// Distance finds the fewest presses, above 0, that change nothing when any bulb may be pressed. With two states that
// is the minimum distance of the code whose parity checks are the bulbs. With more, a press counts each time that it
// is made, which is less often than there are states.
//
// If ctx ends during the search, it returns the best that it has, which is no error. Every engine but [PB] can find
// it. Options.MaxSteps does not apply. Package code has other codes.
func Distance(ctx context.Context, p *puzzle.Puzzle, options Options) (Quiet, error) {
	c, err := codes.Of(p, codes.Options{})
	if err != nil {
		return Quiet{}, err
	}
	options.MaxSteps = nil
	r, err := Minimum(ctx, c, options)
	switch {
	case err != nil:
		return Quiet{}, err
	case r.Status == answer.Unknown:
		return Quiet{}, ctx.Err()
	case r.Proven():
		r.Reason = ""
	}
	return Quiet{r.Presses, r.Cost(), r.LowerBound, r.Engine, r.Reason}, nil
}

// checkQuiet has the checker play each of some patterns, which must not be empty, and must bring the start back.
func checkQuiet(ctx context.Context, p *puzzle.Puzzle, patterns ...[]puzzle.Point) error {
	for _, presses := range patterns {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := verify.CheckQuiet(p, presses, answer.XY(p))
		if len(presses) == 0 {
			err = errors.New("it is empty")
		}
		if err != nil {
			return fmt.Errorf("%w: a quiet pattern failed its check: %w", ErrInternal, err)
		}
	}
	return nil
}
