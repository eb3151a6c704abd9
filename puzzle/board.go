// Package puzzle describes what is asked: boards, rules, goals and coordinates,
// and reads them from text. It does not solve anything.
//
// [Read] makes a puzzle from text, [New] from a board, and [NewWired] from a list of
// the bulbs that each press toggles.
//
// A [Puzzle] never changes once it is made. It shares the boards that it is
// given and those that it returns, so leave them unchanged.
package puzzle

import (
	"bytes"
	"slices"
	"strings"
	"unsafe"

	"relight/internal/base/fault"
	"relight/internal/read/boardtext"
)

// MaxBulbs is the size of the largest board.
const MaxBulbs = boardtext.MaxCells

// Cell is the state of one position on a board: a number from 0 to 9, or [Missing].
type Cell uint8

// The cells that have a name.
const (
	Off     = Cell(boardtext.Off)
	On      = Cell(boardtext.On)
	Missing = Cell(boardtext.Missing) // no bulb: never pressed, never toggled
	Any     = Cell(boardtext.Any)     // in a goal: a bulb that may end in any state
)

// Board is a rectangle of cells in reading order: top row first, left to right.
type Board struct {
	Width, Height int
	Cells         []Cell
}

// NewBoard returns a board whose cells are all in one state.
func NewBoard(width, height int, state Cell) (Board, error) {
	if err := checkSize(width, height); err != nil {
		return Board{}, err
	}
	return Board{width, height, slices.Repeat([]Cell{state}, width*height)}, nil
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return fault.Invalid("a board of %dx%d has no bulbs", width, height)
	}
	if width > MaxBulbs/height {
		return fault.TooLarge("a board of %dx%d is larger than the limit of %d bulbs", width, height, MaxBulbs)
	}
	return nil
}

func (b Board) check() error {
	if err := checkSize(b.Width, b.Height); err != nil {
		return err
	}
	if len(b.Cells) != b.Width*b.Height {
		return fault.Invalid("a board of %dx%d cannot have %d cells", b.Width, b.Height, len(b.Cells))
	}
	if slices.Max(b.Cells) > Missing {
		return fault.Invalid("a cell has the unknown state %d", slices.Max(b.Cells))
	}
	return nil
}

// Full reports whether no bulb is missing.
func (b Board) Full() bool { return b.Count(Missing) == 0 }

// Count returns how many cells have a value.
func (b Board) Count(value Cell) int {
	// A cell is a byte, and the library counts bytes many at a time.
	return bytes.Count(unsafe.Slice((*byte)(unsafe.SliceData(b.Cells)), len(b.Cells)), []byte{byte(value)})
}

// String returns the rows on one line, as in "0011/1101/0110/0001".
func (b Board) String() string {
	const spellings = "0123456789_?"
	var s strings.Builder
	s.Grow(len(b.Cells) + b.Height)
	for row := range slices.Chunk(b.Cells, max(b.Width, 1)) {
		if s.Len() > 0 {
			s.WriteByte('/')
		}
		for _, cell := range row {
			s.WriteByte(spellings[min(int(cell), len(spellings)-1)])
		}
	}
	return s.String()
}
