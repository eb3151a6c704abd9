// Package boardtext reads a rectangle of bulbs as people paste, save and print
// it. Where a text could mean two boards, it says so and reads neither.
//
// The titles above it are cut off (titles.go), and then any header (header.go). The rest is cut into rows (lines.go,
// or lists.go and matrix.go for what stands in brackets), each row into cells (cells.go), and each cell is looked up
// in the board's alphabet (alphabet.go). If the shape is declared, the text is only cut into cells and the rest
// (pieces.go), for one board or for a stack of them.
package boardtext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// MaxCells is the size of the largest grid.
const MaxCells = 1 << 27

// Cell is the state of one position in a grid, or Missing.
type Cell uint8

// MaxStates is the most states of a bulb.
const MaxStates = 10

// The cells that have a name.
const (
	Off     Cell = 0
	On      Cell = 1
	Missing Cell = MaxStates
	Any     Cell = Missing + 1
)

// Options adjust how a grid is read.
type Options struct {
	On     string       // the characters that mean on, if not the usual ones
	Note   func(string) // told what was skipped; may be nil
	States int          // if above 2, a cell is a digit below it
	// Width and Height declare the shape, unless both are 0.
	Width, Height int
	Header        scan.Header
	// Alphabet lists the characters of the states, if they are not the digits.
	Alphabet string
	// Wild allows ?, for [Any]. Signed allows a negative digit, which counts down from the number of states.
	Wild, Signed bool
}

// Grid is a board as it was read.
type Grid[C ~uint8] struct {
	Width int
	// Cells are in reading order, as values of the caller's own type.
	Cells []C
	// ColumnsFirst says that a header gave the width and then another height.
	ColumnsFirst bool
}

// Parse reads a grid.
func Parse[C ~uint8](source scan.Span, options Options) (Grid[C], error) {
	g, err := parse[C](source, options)
	if place, ok := errors.AsType[*scan.Error](err); ok && options.States <= 2 && errors.Is(err, fault.States) {
		// That advice is kept only if it would help.
		options.States, options.Note = MaxStates, nil
		if _, err := parse[C](source, options); err != nil && !errors.Is(err, fault.Header) {
			place.Err = fault.Invalid("this digit is not 0 or 1, and the text is no board with more states either; " +
				"write every bulb of each row, as in " + someRow + ", and no list of those that are lit")
		}
	}
	return g, err
}

func parse[C ~uint8](source scan.Span, options Options) (Grid[C], error) {
	letters, err := newAlphabet(options, source)
	if err == nil && options.declared() {
		err = options.checkShape()
	}
	if err != nil {
		return Grid[C]{}, err
	}

	titles, body := letters.cutTitles(source)
	if len(titles) == scan.MaxTitles {
		return Grid[C]{}, body.Errorf("more than %d lines of text stand above the board", scan.MaxTitles)
	}
	if body.Empty() && (len(titles) > 0 || !options.declared()) {
		return Grid[C]{}, letters.explainNoRows(titles)
	}
	for _, line := range titles {
		if err := cmp.Or(line.CheckCell(), checkFields(line)); err != nil {
			return Grid[C]{}, err
		}
	}
	g, err := readBelowTitles[C](body, letters, options)
	if err != nil {
		return Grid[C]{}, err
	}
	if err := cmp.Or(g.letters.checkTitles(slices.Concat(titles, g.skipped), g.Width), g.checkLabels(titles)); err != nil {
		return Grid[C]{}, err
	}

	options.noteSkipped(slices.Concat(titles, g.header, g.skipped))
	g.noteDoubts(options)
	return g.Grid, nil
}

// readRows reads a text that has neither titles nor a header. It leaves the alphabet as it was.
func readRows[C ~uint8](body scan.Span, letters alphabet, o Options) (g *grid[C], err error) {
	g = &grid[C]{letters: &letters}
	first, _, _ := body.Cut("\n")
	switch start := letters.findBracket(first); {
	case o.declared():
		err = g.readDeclared(body, o)
	case start >= 0 && listStart().MatchString(body.From(start).String()):
		err = g.readList(body, start)
	case start >= 0 && isMatrix(body, start):
		err = g.readMatrix(body, start)
	default:
		err = g.readLines(body)
	}
	if err == nil && len(g.Cells) == 0 {
		err = errEmpty
	}
	return g, err
}

var errEmpty = fault.Invalid("the board is empty: expected rows of 0 and 1")

// noteDoubts tells of a reading that is allowed, but may not be the one that was meant.
func (g *grid[C]) noteDoubts(o Options) {
	if o.Note == nil {
		return
	}
	if g.turned {
		o.Note(fmt.Sprintf("its %d rows of %d cells were read as %d rows of %d; a size gives the width first",
			o.Width, o.Height, o.Height, o.Width))
	}
	if !o.declared() && hasEmptyLastColumn(g.first) {
		o.Note("skipped the empty column at the end of the rows")
	}
	if o.On != "" && !slices.Contains(g.Cells, C(On)) {
		o.Note(fmt.Sprintf("no cell is %q, so every bulb is off", o.On))
	}
}

// hasEmptyLastColumn reports whether a row of a spreadsheet ends in a separator.
// After a row in brackets, a comma only leads to the next row.
func hasEmptyLastColumn(row scan.Span) bool {
	return endsInEmptyCell(row) && !strings.ContainsAny(row.String(), openers) && firstOf(bare(row), separators) != ""
}

func (o Options) note(message string) {
	if o.Note != nil {
		o.Note(message)
	}
}

func (o Options) noteSkipped(skipped []scan.Span) {
	notes := scan.Notes{Tell: o.Note}
	for _, line := range skipped {
		notes.Skip(line)
	}
	notes.Close()
}

// grid collects rows, and insists that they are equally long.
type grid[C ~uint8] struct {
	Grid[C]
	letters *alphabet
	first   scan.Span
	// header holds that line, if there is one, and skipped the comments and whatever stands around a list.
	header, skipped []scan.Span
	// turned says that the lines would fit the declared shape if its sides were swapped.
	turned bool
}

func (g *grid[C]) height() int { return len(g.Cells) / max(g.Width, 1) }

// maxSkipped bounds the comments among the rows. They are kept until the width shows whether any could be a mistyped row.
const maxSkipped = 1 << 20

func (g *grid[C]) skip(line scan.Span) error {
	if len(g.skipped) == maxSkipped {
		return line.Blame(fault.TooLarge("there are more comments than the limit of %d", maxSkipped))
	}
	g.skipped = append(g.skipped, line)
	return nil
}

func (g *grid[C]) addRow(row scan.Span) error {
	before := len(g.Cells)
	for cell := range splitCells(row) {
		if len(g.Cells) == MaxCells {
			return cell.Blame(fault.TooLarge("the board is larger than the limit of %d bulbs", MaxCells))
		}
		state, known := g.letters.settled(cell) // read does this too, but is not inlined
		if !known {
			var err error
			state, err = g.letters.learn(cell, len(g.Cells)-before+1)
			if err != nil {
				return cmp.Or(g.explainSizes(row), err)
			}
		}
		g.Cells = append(g.Cells, C(state))
	}
	switch width := len(g.Cells) - before; {
	case width == 0:
		return row.Errorf("the row is empty")
	case before == 0:
		g.first = row
		g.Width = width
	case marginTabs(row) > marginTabs(g.first):
		return emptyCell(row, 1)
	case marginTabs(row) < marginTabs(g.first):
		return emptyCell(g.first, 1)
	case width < g.Width:
		return cmp.Or(emptyLastCell(row, width), g.ragged(row, width))
	case width > g.Width:
		return cmp.Or(emptyLastCell(g.first, g.Width), g.ragged(row, width))
	}
	return nil
}

func (g *grid[C]) ragged(row scan.Span, width int) error {
	return row.Errorf("this row has %s, but the first (line %d) has %d; write _ for a missing bulb",
		phrase.Count(width, "cell"), g.first.Line(), g.Width)
}

// emptyLastCell blames the empty cell at the end of a short row, if it has one.
func emptyLastCell(row scan.Span, width int) error {
	if endsInEmptyCell(row) {
		return emptyCell(row.End(), width+1)
	}
	return nil
}

func emptyCell(place scan.Span, number int) error {
	return place.Errorf("cell %d of the row is empty; write 0 for off, or _ for a missing bulb", number)
}
