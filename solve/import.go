package solve

import (
	"context"
	"errors"
	"fmt"
	"io"

	"relight/answer"
	"relight/encode"
	"relight/internal/base/fault"
	"relight/internal/scope"
	"relight/puzzle"
)

// Import reads what an outside solver wrote for an [Export] of the puzzle, and
// orders and replays its press set.
//
// It takes the solver's word for nothing. The result is optimal only if a quick
// search of its own proves that, and "unsatisfiable" gives the status unknown.
func Import(ctx context.Context, p *puzzle.Puzzle, output io.Reader) (*answer.Result, error) {
	asked, err := accept(p, scope.Import, Options{})
	if err != nil {
		return nil, err
	}
	verdict, model, err := encode.ReadOutput(output, asked.variables())
	switch {
	case errors.Is(err, encode.ErrIncomplete):
		return nil, fault.Invalid("%w: %w", ErrInvalidModel, err)
	case err != nil:
		return nil, err
	case verdict != encode.Satisfiable:
		return publish(ctx, asked, unknown(fmt.Sprintf("the solver says %q; that is its word, which relight has not checked", verdict)))
	}
	presses, err := asked.decode(ctx, model)
	if err != nil {
		return nil, fault.Invalid("%w: %w; it may be for another board, or other flags", ErrInvalidModel, err)
	}
	own, err := asked.minimum(ctx, Options{Quick: true})
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return nil, err
	}
	d := adopt(p, presses, &own.Result)
	switch {
	case d.Proven():
	case own.Presses != nil && own.Cost() < d.Cost():
		d.Reason = fmt.Sprintf("solve finds a way in %d", own.Cost())
	default:
		d.Reason = "relight has no quick proof, and does not take the solver's word"
	}
	return publish(ctx, asked, d)
}
