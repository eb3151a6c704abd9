package puzzle

import (
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
)

// Names holds what the file of a [Graph] or of [Buttons] calls its presses and its lights. Presses.List[i] and Lights.List[i]
// are the names of Point{i+1, 1}. They must not be changed.
type Names = wiringtext.Names

// readLit is for a start or a goal of lights with names. It takes the text for a list of those that are lit, unless that is rows,
// which come with their own error.
func (p *Puzzle) readLit(text string, rows Board, rowsErr error) (Board, error) {
	isPacked := strings.Trim(text, "0123456789?") == ""
	if isPacked && rowsErr == nil { // results record it so, whatever the lights are called
		return rows, nil
	}
	lit, err := p.names.Lights.Read(scan.Clean(text), "light")
	if err != nil && (rowsErr == nil || isPacked && len(text) > 1 && text[0] <= '1') {
		return rows, rowsErr
	}
	board := p.start.filled(func(int) int { return 0 })
	for _, light := range lit {
		board.Cells[light] = CellOf(p.States() - 1)
	}
	if rowsErr == nil && !slices.Equal(board.Cells, rows.Cells) && !strings.Contains(text, `"`) {
		return board, fault.Invalid("%.40q could be the names of the lit lights, or a state for each; "+
			"put the names in double quotes, or write the states as %s", text, rows)
	}
	return board, err
}
