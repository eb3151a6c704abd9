package load

// Presses as users give them, in ANSWER and in --after: a list, or a grid like that of --format grid.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/puzzle"
)

// roundPair matches what only a list has.
var roundPair = lazy.Compile(`\(\s*-?\d+\s*,\s*-?\d+\s*\)`)

// Presses reads a list or a grid. A text that could be either is a list if each of its presses exists.
func Presses(text string, p *puzzle.Puzzle, n answer.Notation, note func(string)) ([]puzzle.Point, error) {
	var notes []string
	keep := func(text string) { notes = append(notes, text) }
	presses, err := n.ParseList(text, keep)
	// A row such as 0010 reads as the one number 10.
	isPacked := p.NumbersPresses() && n.Names(nil) == nil && p.Presses() > 1 && len(presses) == 1 && !strings.Contains(text, "[")
	if (err != nil || isPacked || hasNumberForEachPress(p, presses)) && !roundPair().MatchString(text) {
		grid, gridNotes, gridErr := parseGrid(text, p)
		switch {
		case gridErr != nil && err != nil && looksLikeGrid(text, p):
			return nil, fmt.Errorf("as a grid of presses: %w", gridErr)
		case gridErr != nil, needsOrder(p) && err == nil:
		case needsOrder(p):
			return nil, errors.New("this is a grid, which has no order, and here the order of the presses matters; " +
				"give a list or a JSON result")
		case err == nil && allExist(p, presses) && !isPacked:
			keep("read as a list of presses; for a grid, leave out what stands between its digits")
		default:
			presses, err = grid, nil
			notes = append(gridNotes, "read as a grid of "+phrase.Count(len(grid), "press"))
		}
	}
	for _, text := range notes {
		note(text)
	}
	return presses, err
}

func needsOrder(p *puzzle.Puzzle) bool { return p.Restricted() || p.Rule() == (puzzle.Unbounded{}) }

// hasNumberForEachPress reports whether a list is written with as many numbers as a grid would have.
func hasNumberForEachPress(p *puzzle.Puzzle, list []puzzle.Point) bool {
	if p.NumbersPresses() {
		return len(list) == p.Presses()
	}
	return 2*len(list) == p.Presses()
}

func allExist(p *puzzle.Puzzle, presses []puzzle.Point) bool {
	return !slices.ContainsFunc(presses, func(at puzzle.Point) bool {
		_, exists := p.PressIndex(at)
		return !exists
	})
}

// looksLikeGrid reports whether a text's fault is best told as that of a grid: it is packed rows of digits, or
// ends in a row that is as wide as the board, and so too wide for a press.
func looksLikeGrid(text string, p *puzzle.Puzzle) bool {
	text = strings.TrimSpace(text)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	cells := strings.FieldsFunc(lastLine, func(r rune) bool { return strings.ContainsRune(",; \t", r) })
	endsInRow := len(cells) > 2 && len(cells) == p.Start().Width && lastLine != text && !p.NumbersPresses()
	return endsInRow && !strings.Contains(text, "[") || len(text) > 1 && strings.Trim(text, digits+"_/\n") == ""
}

// parseGrid reads how often each press is made, and lists them in reading order.
func parseGrid(text string, p *puzzle.Puzzle) (presses []puzzle.Point, notes []string, err error) {
	note := func(text string) { notes = append(notes, text) }
	grid, err := puzzle.ReadBoard(strings.NewReader(text), puzzle.ReadOptions{States: p.States(), Note: note})
	if errors.Is(err, fault.Header) {
		grid, err = puzzle.ReadBoard(
			strings.NewReader(text),
			puzzle.ReadOptions{States: p.States(), Layout: puzzle.Layout{Header: "no"}},
		)
	}
	if err != nil {
		return nil, nil, err
	}
	board := p.Start()
	isFlat := grid.Height == 1 || grid.Width == 1 && p.NumbersPresses()
	switch {
	case p.NumbersPresses() && (!isFlat || len(grid.Cells) != p.Presses()):
		return nil, nil, fmt.Errorf("it is %dx%d, but should be a row with a digit for each of %s",
			grid.Width, grid.Height, phrase.Count(p.Presses(), "press"))
	case len(grid.Cells) != p.Presses() || grid.Width != board.Width && !isFlat:
		return nil, nil, fmt.Errorf("it is %dx%d, but the board is %dx%d",
			grid.Width, grid.Height, board.Width, board.Height)
	}
	presses = []puzzle.Point{}
	for i, cell := range grid.Cells {
		if cell == puzzle.Missing && (p.NumbersPresses() || board.Cells[i] != puzzle.Missing) {
			return nil, nil, fmt.Errorf("it has _ in row %d, column %d, where a press can be made",
				i/grid.Width+1, i%grid.Width+1)
		}
		for range cell.State() {
			presses = append(presses, p.PressAt(i))
		}
	}
	return presses, notes, nil
}

// Grid is the reverse of reading one. It counts how often each press is made, modulo the number of states, as joined rows.
func Grid(p *puzzle.Puzzle, presses []puzzle.Point) string {
	set := p.Start()
	set.Cells = slices.Clone(set.Cells)
	if p.NumbersPresses() {
		set = puzzle.Board{Width: p.Presses(), Height: 1, Cells: make([]puzzle.Cell, p.Presses())}
	}
	for i, cell := range set.Cells {
		if cell != puzzle.Missing {
			set.Cells[i] = puzzle.Off
		}
	}
	for _, at := range presses {
		i, _ := p.PressIndex(at)
		set.Cells[i] = puzzle.CellOf((set.Cells[i].State() + 1) % p.States())
	}
	return set.String()
}
