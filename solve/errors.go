package solve

import (
	"context"
	"errors"
	"fmt"

	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/search/engine"
	"relight/puzzle"
)

// The kinds of error that a caller may want to tell apart, with [errors.Is].
var (
	// ErrInternal marks a fault in relight itself, such as an answer that failed its
	// replay. No result comes with it.
	ErrInternal = fault.ErrInternal
	// ErrTooLarge marks a job that would take more memory than the limits allow.
	ErrTooLarge = puzzle.ErrTooLarge
	// ErrUnsuitedEngine says that the engine that was asked for cannot take this kind of puzzle.
	ErrUnsuitedEngine = engine.ErrUnsuited
	// ErrInfinite says that a job needs a toggle matrix, which the infinite grid lacks.
	ErrInfinite = fault.ErrInfinite
	// ErrIllegalPress says that [Apply] was given a press that the rules forbid.
	ErrIllegalPress = errors.New("illegal press")
	// ErrNotExportable says that no model states the steps of a puzzle.
	ErrNotExportable = fault.ErrNotExportable
	// ErrNeedsMaxSteps says that a format with no objective was given no limit on the steps.
	ErrNeedsMaxSteps = errors.New("needs a limit on the steps")
	// ErrForeignShard says that a result given to [Merge] is no share of the same search as the others.
	ErrForeignShard = errors.New("not a share of this search")
	// ErrInvalidShard says that a result given to [Merge] failed its replay, or contradicts the others.
	ErrInvalidShard = errors.New("invalid shard")
	// ErrInvalidModel marks a solver's model that is cut off, or is no solution.
	ErrInvalidModel = errors.New("invalid model")
)

// classify sorts an error of the solver. Any but a stop, a limit or a refusal is a fault of relight's own.
func classify(ctx context.Context, err error) error {
	switch {
	case overtime.IsStop(ctx, err):
		return ctx.Err() // a step that was given overtime has ended with a context of its own
	case err == nil, errors.Is(err, ErrInternal), errors.Is(err, puzzle.ErrInvalid):
		return err
	case errors.Is(err, ErrUnsuitedEngine), errors.Is(err, ErrTooLarge):
		return fault.Invalid("%w", err)
	}
	return fmt.Errorf("%w: %w", ErrInternal, err)
}
