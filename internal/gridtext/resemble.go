package gridtext

// Telling a row from a title. Skipping a mistyped row would solve another
// puzzle, so whatever is in doubt counts as a row, and is reported.

import (
	"iter"
	"strings"

	"relight/internal/text"
)

// lookalikes are typed for 0 and 1 by mistake, and used for bulbs on purpose.
const lookalikes = "oOlI"

// cellsOfLine yields the cells of all the rows that a line may join.
func cellsOfLine(line text.Span) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		for row := range line.Fields("/|") {
			for cell := range splitCells(row) {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

func countCells(row text.Span) (count int) {
	for range splitCells(row) {
		count++
	}
	return count
}

// couldBeRow reports whether a line holds bulbs and nothing else. Empty cells
// and packed groups are faults of a row, not signs of a title.
func (a *alphabet) couldBeRow(line text.Span) bool {
	bulbs := false
	for cell := range cellsOfLine(line) {
		if _, known := a.lookUp(cell.String()); !known && strings.Trim(cell.String(), a.on+a.off+missing+" ") != "" {
			return false
		}
		bulbs = bulbs || !cell.Empty()
	}
	return bulbs && (a.custom || !line.HasPrefix("# ") || !strings.ContainsAny(line.String(), "01"))
}

// resemblesRow reports whether a line is likely a row of the given width with
// slips in it.
func (a *alphabet) resemblesRow(line text.Span, width int) bool {
	if line.HasPrefix("# ", "//") && a.chosen[On].String() != "#" {
		return false
	}
	// The board's own characters, among all but separators.
	own := a.chosen[Off].String() + a.chosen[On].String() + missing + lookalikes
	if a.custom {
		own += a.on
	} else if a.chosen[On].Empty() || a.chosen[Off].Empty() {
		own += "01"
	}
	cells, bulbs := 0, 0
	kinds := map[string]bool{}
	letters, ownLetters := 0, 0
	for cell := range cellsOfLine(line) {
		s := cell.String()
		cells++
		if _, word := readWord(s); word || s != "" && strings.Contains(own, s) {
			bulbs++
		}
		if len(kinds) <= 2 {
			kinds[s] = true
		}
		for _, letter := range s {
			letters++
			if strings.ContainsRune(own, letter) {
				ownLetters++
			}
		}
	}
	switch {
	case letters == 0:
		return false
	case 4*ownLetters >= 3*letters, 2*ownLetters >= letters && ownLetters >= width:
		return true
	case cells == width && len(kinds) <= 2 && letters == cells:
		return true // a row in an alphabet that is not the usual one
	}
	return 2*bulbs >= cells && cells >= width-1 && cells <= width+1
}

// firstFault returns the error for the first cell of a line that is no bulb.
func (a *alphabet) firstFault(line text.Span) error {
	number := 0
	for cell := range cellsOfLine(line) {
		number++
		if _, err := a.learn(cell, number); err != nil {
			return err
		}
	}
	return nil
}
