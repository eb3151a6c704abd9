package hardest

import (
	"context"

	"relight/internal/algebra/zmod"
	"relight/internal/rule/finite"
)

// columns writes out what each of some presses adds to the bulbs that any of them reaches. The bulbs of the
// presses themselves come first if presses are restricted. It returns nil if that would be too large, or empty.
func (s *Boards) columns(presses []int32) []zmod.Vector {
	places := map[int32]int{}
	tooLarge := func() bool { return len(places) > maxMatrixEntries/len(presses) }
	for i := 0; s.puzzle.Restricted() && i < len(presses) && !tooLarge(); i++ {
		places[presses[i]] = i
	}
	var lists [][]int32
	for _, press := range presses {
		bulbs := finite.AppendToggles(nil, s.puzzle, int(press))
		for _, bulb := range bulbs {
			if _, known := places[bulb]; !known {
				places[bulb] = len(places)
			}
		}
		if tooLarge() {
			return nil
		}
		lists = append(lists, bulbs)
	}
	var columns []zmod.Vector
	for _, bulbs := range lists {
		column := make(zmod.Vector, len(places))
		for _, bulb := range bulbs {
			column[places[bulb]]++
		}
		columns = append(columns, column)
	}
	if s.colours() > 1 && len(places) == s.bulbs {
		s.relateToFirstBulb(columns)
	}
	return columns
}

// relateToFirstBulb subtracts the first bulb from all, as any colour will do. Where the presses leave some
// bulb alone, the columns are already relative to that one.
func (s *Boards) relateToFirstBulb(columns []zmod.Vector) {
	m := zmod.Modulus(s.puzzle.States())
	for _, column := range columns {
		first := column[0]
		for i := range column {
			column[i] = m.Sub(column[i], first)
		}
	}
}

// span is all that some presses can add to the bulbs. The bulbs at its pivots determine the others.
type span struct {
	*zmod.Howell
	pivots []int
	size   int
}

// spanOf returns nil if a table with a digit for each pivot would be too large.
func spanOf(ctx context.Context, states int, columns []zmod.Vector) (*span, error) {
	m, bulbs := zmod.Modulus(states), len(columns[0])
	s := &span{Howell: zmod.NewHowell(m, bulbs)}
	for _, column := range columns {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		s.Insert(m.Times(column, 1))
		s.pivots = s.pivots[:0]
		s.size = 1
		entries := 1
		for bulb, row := range s.Rows() {
			entries *= states
			if entries > maxTableEntries {
				return nil, nil
			}
			s.pivots = append(s.pivots, bulb)
			s.size *= states / int(row[bulb])
		}
	}
	return s, nil
}

// wrongMasks is for two states. It returns for each bulb the digits of a board whose sum says whether it is wrong.
func (s *span) wrongMasks(bulbs int) []uint32 {
	masks := make([]uint32, bulbs)
	digit := 0
	for _, board := range s.Rows() { // the board in which just one pivot is wrong
		for bulb, wrong := range board {
			masks[bulb] |= uint32(wrong) << digit
		}
		digit++
	}
	return masks
}
