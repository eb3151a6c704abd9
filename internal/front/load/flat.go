package load

import (
	"fmt"
	"math"
	"strings"

	"relight/puzzle"
)

// Boards whose rows may have been run together.

// hasOpenShape reports whether only the layout of its text gave a puzzle its shape. A Flip ID states its own.
func hasOpenShape(p *puzzle.Puzzle) bool { return !p.Numbered() && p.Settings().Game != puzzle.Flip }

// isOneRow reports whether a puzzle is a board of one row, which is how a flattened board reads.
func isOneRow(p *puzzle.Puzzle) bool { return hasOpenShape(p) && p.Start().Height == 1 }

// isFlat reports whether a puzzle is one row that may have been meant as more. A pattern of one row shows that it was not.
func isFlat(p *puzzle.Puzzle) bool {
	pattern := p.Settings().Pattern
	return isOneRow(p) && (pattern == "" || strings.Contains(pattern, "/"))
}

// checkFlatBoard is for a board whose shape nothing declares. It refuses one row whose cells would fill a square of 9 or
// more, and notes a smaller one, or a column. It also makes the check of [checkRuns].
func checkFlatBoard(p *puzzle.Puzzle, note func(string)) error {
	if err := checkRuns(p); err != nil {
		return err
	}
	board := p.Start()
	cells := len(board.Cells)
	side := int(math.Sqrt(float64(cells)))
	if side < 2 || side*side != cells || !isFlat(p) && (!hasOpenShape(p) || board.Width > 1) {
		return nil
	}

	advice := fmt.Sprintf("--size %dx%d for a square, or %dx%d to keep it so", side, side, board.Width, board.Height)
	switch {
	case board.Width == 1:
		note(fmt.Sprintf("read as one column of %d; give %s", cells, advice))
	case side == 2:
		note(fmt.Sprintf("read as one row of %d; give %s", cells, advice))
	default:
		return fmt.Errorf("these %d cells are one row; give %s", cells, advice)
	}
	return nil
}

// checkRuns refuses one row that its holes cut into three or more equal runs, since _ may have been meant to join rows.
func checkRuns(p *puzzle.Puzzle) error {
	if !isOneRow(p) {
		return nil
	}
	runs, length := 0, 0
	for run := range strings.FieldsFuncSeq(p.Start().String(), func(cell rune) bool { return cell == '_' }) {
		if runs > 0 && len(run) != length {
			return nil
		}
		runs, length = runs+1, len(run)
	}
	if runs < 3 {
		return nil
	}
	return fmt.Errorf("_ is a missing bulb, and here cuts one row into %d runs of %d; "+
		"put / between them if they are rows, or keep the one row with --size %dx1", runs, length, p.Start().Width)
}
