package puzzle

import (
	"slices"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// Rule says which bulbs a press toggles. It is one of [RowColumn], [Stencil],
// [Wiring] and [Unbounded].
type Rule interface {
	// mutual reports whether every press toggles its own bulb, and u toggles v
	// just when v toggles u.
	mutual(bulbs int) bool
}

// RowColumn toggles the pressed bulb and the rest of its row and column.
type RowColumn struct{}

// maxLineLength bounds a side under [RowColumn], where a line costs far more
// memory than a bulb.
const maxLineLength = 1 << 22

// Stencil toggles the bulbs at fixed offsets from the press.
type Stencil struct {
	// Offsets reach distinct bulbs, wrapped or not. But one is repeated as often as a press turns its bulb.
	Offsets []Offset
	// Wrap joins opposite edges. No offset is then longer than half the board.
	Wrap bool

	symmetric bool
}

// Offset is a step of some columns to the right and rows down.
type Offset struct{ Right, Down int }

// Wiring lists the bulbs of each press. [NewWired] makes a puzzle from one.
type Wiring struct {
	// Toggles holds, for each press, its bulbs in rising order. Both count from
	// 0, in reading order. With more states, a bulb is repeated as often as the press turns it.
	Toggles [][]int32
}

// Unbounded switches one light of an infinite grid, and only a light with an
// even number of wrong neighbours. The board marks the wrong lights as on.
type Unbounded struct{}

func (RowColumn) mutual(int) bool { return true }
func (Unbounded) mutual(int) bool { return false }
func (s Stencil) mutual(int) bool { return s.symmetric && slices.Contains(s.Offsets, Offset{}) }

func (w Wiring) mutual(bulbs int) bool {
	if len(w.Toggles) != bulbs {
		return false
	}
	toggles := func(press, bulb int32) bool {
		_, found := slices.BinarySearch(w.Toggles[press], bulb)
		return found
	}
	for press, list := range w.Toggles {
		if !toggles(int32(press), int32(press)) {
			return false
		}
		for _, bulb := range list {
			if !toggles(bulb, int32(press)) {
				return false
			}
		}
	}
	return true
}

// maxPatternCells bounds a stencil, whose size multiplies every cost.
const maxPatternCells = 1 << 16

// readPattern takes the rule from a pattern in any form that a board may have, and records its plain spelling.
func (p *Puzzle) readPattern(text string) error {
	pattern, err := parseBoard(scan.Clean(text), ReadOptions{States: p.States()})
	if err == nil {
		p.settings.Pattern, err = pattern.String(), p.setPattern(pattern)
	}
	if err != nil {
		return fault.InvalidSetting("the pattern: %w", err)
	}
	return nil
}

// setPattern centres a pattern on the press.
func (p *Puzzle) setPattern(pattern Board) error {
	switch {
	case !pattern.Full():
		return fault.Invalid("it holds _, but each of its cells must be a digit")
	case len(pattern.Cells) > maxPatternCells:
		return fault.TooLarge("it is larger than the limit of %d cells", maxPatternCells)
	}
	board, wrap := p.start, p.settings.Wrap
	fold := func(o Offset) Offset {
		if wrap {
			return Offset{nearest(o.Right, board.Width), nearest(o.Down, board.Height)}
		}
		return o
	}

	s := Stencil{Wrap: wrap}
	reached := map[Offset]bool{}
	p.reach = nil
	for i, cell := range pattern.Cells {
		if cell == Off {
			continue
		}
		o := fold(Offset{i%pattern.Width - (pattern.Width-1)/2, i/pattern.Width - (pattern.Height-1)/2})
		p.reach = append(p.reach, o)
		if fits := max(o.Right, -o.Right) < board.Width && max(o.Down, -o.Down) < board.Height; fits && !reached[o] {
			reached[o] = true
			s.Offsets = append(s.Offsets, slices.Repeat([]Offset{o}, cell.State())...)
		}
	}
	lacksOpposite := func(o Offset) bool { return !reached[fold(Offset{-o.Right, -o.Down})] }
	s.symmetric = !slices.ContainsFunc(s.Offsets, lacksOpposite)
	p.rule = s
	return nil
}

// maxLinesCells bounds a board of [Lines], whose wiring takes 8 bytes for each cell.
const maxLinesCells = 1 << 24

// wireLines gives a board a press for each row from the top, and then for each column.
func wireLines(board Board) (Wiring, error) {
	if len(board.Cells) > maxLinesCells {
		return Wiring{}, fault.TooLarge("the game %s has at most %d cells", Lines, maxLinesCells)
	}
	toggles := make([][]int32, board.Height+board.Width)
	for bulb, cell := range board.Cells {
		for _, line := range []int{bulb / board.Width, board.Height + bulb%board.Width} {
			if cell != Missing {
				toggles[line] = append(toggles[line], int32(bulb))
			}
		}
	}
	return Wiring{toggles}, nil
}

// nearest returns the shortest step that equals step on a ring.
func nearest(step, ring int) int {
	step = (step%ring + ring) % ring
	if 2*step > ring {
		step -= ring
	}
	return step
}
