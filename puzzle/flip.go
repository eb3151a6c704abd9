package puzzle

import (
	"relight/internal/base/fault"
	"relight/internal/read/wiringtext"
)

func writeFlipID(start Board, wiring Wiring) string {
	lit := make([]bool, len(start.Cells))
	for i, cell := range start.Cells {
		lit[i] = cell == On
	}
	game := wiringtext.File{Width: start.Width, Height: start.Height, Toggles: wiring.Toggles, Lit: lit}
	return wiringtext.FlipID(game)
}

// checkFlipBoard refuses a board that a Flip ID could not hold.
func checkFlipBoard(board Board) error {
	if len(board.Cells) > wiringtext.MaxFlipCells {
		return fault.TooLarge("a Flip board has at most %d cells, not %d", wiringtext.MaxFlipCells, len(board.Cells))
	}
	if !board.Full() {
		return fault.Invalid("a Flip board has no missing bulbs")
	}
	return nil
}

// flipCrosses wires each cell to itself and its four neighbours.
func flipCrosses(board Board) (Wiring, error) {
	if err := checkFlipBoard(board); err != nil {
		return Wiring{}, err
	}
	return Wiring{wiringtext.FlipCrosses(board.Width, board.Height)}, nil
}
