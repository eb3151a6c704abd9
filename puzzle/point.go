package puzzle

import "slices"

// Point names a bulb or a press: X is the column and Y the row, from (1,1) at
// the bottom left. Without a grid, X is the number and Y is 1. The numbers count from 1,
// except that the vertices of a graph keep those that they have in their file.
type Point struct{ X, Y int32 }

// Presses returns how many presses there are: one for each cell, missing bulbs
// included, unless a wiring says otherwise.
func (p *Puzzle) Presses() int {
	if wiring, ok := p.rule.(Wiring); ok {
		return len(wiring.Toggles)
	}
	return len(p.start.Cells)
}

// PointAt names the bulb or press with the given index in reading order.
func (p *Puzzle) PointAt(index int) Point {
	if p.numbers != nil {
		return Point{p.numbers[index], 1}
	}
	if p.game.numbered {
		return Point{int32(index + 1), 1}
	}
	i, width := uint32(index), uint32(p.start.Width)
	return Point{int32(i%width) + 1, int32(p.start.Height) - int32(i/width)}
}

// PressAt is [Puzzle.PointAt] for a press. They differ only in [Lines], whose bulbs lie on a grid while its presses go by
// number: the rows from the top, and then the columns.
func (p *Puzzle) PressAt(index int) Point {
	if p.game.name == Lines {
		return Point{int32(index + 1), 1}
	}
	return p.PointAt(index)
}

// PressIndex is the reverse of [Puzzle.PressAt], if the point names a press.
func (p *Puzzle) PressIndex(at Point) (index int, ok bool) {
	index, ok = p.Index(at)
	if p.game.name == Lines {
		index, ok = int(at.X)-1, at.X >= 1 && at.Y == 1
	}
	return index, ok && index < p.Presses()
}

// Index is the reverse of [Puzzle.PointAt], if the point names a bulb or a press. Without
// a grid there may be more of the one than of the other.
func (p *Puzzle) Index(at Point) (index int, ok bool) {
	switch {
	case !p.game.numbered:
		return p.start.Index(at)
	case p.numbers != nil:
		index, ok = slices.BinarySearch(p.numbers, at.X)
	default:
		index = int(at.X) - 1
		ok = at.X >= 1 && index < max(p.Presses(), len(p.start.Cells))
	}
	return index, ok && at.Y == 1
}

// Index returns the index of a point in reading order, if it is on the board.
func (b Board) Index(at Point) (index int, ok bool) {
	x, y := int(at.X), int(at.Y)
	return (b.Height-y)*b.Width + x - 1, x >= 1 && x <= b.Width && y >= 1 && y <= b.Height
}
