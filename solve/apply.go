package solve

import (
	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/check/verify"
	"relight/internal/scope"
	"relight/puzzle"
)

// Apply returns the puzzle that starts where some presses lead, and whose results record them. They
// must be legal in turn, or the error wraps [ErrIllegalPress]; use [puzzle.Puzzle.Unrestricted] to
// press any bulb.
func Apply(p *puzzle.Puzzle, presses []puzzle.Point) (*puzzle.Puzzle, error) {
	if err := scope.Check(scope.Solve, p); err != nil {
		return nil, err
	}
	game := verify.NewPlayer(p)
	if err := verify.Play(game, presses, answer.XY(p)); err != nil {
		return nil, fault.Invalid("%w: %w", ErrIllegalPress, err)
	}
	reached := p.Start()
	reached.Cells = make([]puzzle.Cell, len(reached.Cells))
	for i := range reached.Cells {
		reached.Cells[i] = game.Cell(p.PointAt(i))
	}
	return p.WithMoves(presses, reached)
}

func countWrong(game verify.Player) (wrong int) {
	for range game.Wrong() {
		wrong++
	}
	return wrong
}
