package verify

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"relight/puzzle"
)

// infinitePlayer is the set of wrong lights. It holds a bit for each light of a tile of 8×8, as a map with an entry for
// each light would take seconds to replay a large pattern.
type infinitePlayer map[puzzle.Point]uint64

func tileOf(at puzzle.Point) (tile puzzle.Point, bit uint64) {
	return puzzle.Point{X: at.X >> 3, Y: at.Y >> 3}, 1 << (at.Y&7<<3 | at.X&7)
}

func (wrong infinitePlayer) has(at puzzle.Point) bool {
	tile, bit := tileOf(at)
	return wrong[tile]&bit != 0
}

// lights yields them in no order.
func (wrong infinitePlayer) lights(yield func(puzzle.Point) bool) {
	for tile, set := range wrong {
		for ; set != 0; set &= set - 1 {
			if bit := int32(bits.TrailingZeros64(set)); !yield(puzzle.Point{X: tile.X<<3 | bit&7, Y: tile.Y<<3 | bit>>3}) {
				return
			}
		}
	}
}

func newInfinitePlayer(p *puzzle.Puzzle) infinitePlayer {
	wrong := infinitePlayer{}
	for i, cell := range p.Start().Cells {
		if cell == puzzle.On {
			wrong.toggle(p.PointAt(i))
		}
	}
	// The start shows only the frame, and earlier moves may have left it.
	for _, at := range p.After() {
		if _, inside := p.Index(at); !inside {
			wrong.toggle(at)
		}
	}
	return wrong
}

func (wrong infinitePlayer) toggle(at puzzle.Point) {
	tile, bit := tileOf(at)
	wrong[tile] ^= bit
}

func (wrong infinitePlayer) neighbours(at puzzle.Point) (count int) {
	for _, step := range [4][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if wrong.has(puzzle.Point{X: at.X + step[0], Y: at.Y + step[1]}) {
			count++
		}
	}
	return count
}

func (wrong infinitePlayer) Press(at puzzle.Point) error {
	if wrong.neighbours(at)%2 == 1 {
		return errOdd
	}
	wrong.toggle(at)
	return nil
}

func (wrong infinitePlayer) Cell(at puzzle.Point) puzzle.Cell {
	if wrong.has(at) {
		return puzzle.On
	}
	return puzzle.Off
}

func (wrong infinitePlayer) Wrong() iter.Seq[puzzle.Point] {
	return slices.Values(slices.SortedFunc(wrong.lights, func(a, b puzzle.Point) int {
		return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(a.X, b.X))
	}))
}
