package hardest

// The steps of every board, by a breadth-first search backward from the goal.
//
// A board is numbered by the states of a few bulbs that determine the others, as digits. A press adds to
// each digit without a carry, so it maps the high digits and the low digits separately. With the high
// digits as the row of the table, a press takes one row to one other, and both stay in the cache.

import (
	"bytes"
	"context"
	"math/bits"
	"slices"
)

// unreached marks a number that is no solvable board. No board in a table takes nearly so many steps.
const unreached = 255

type table struct {
	states    int
	steps     []uint8 // by board
	rowLength int
	moves     []move
	counts    []int // of the boards, by steps
}

// move is what a press does to the number of a board.
type move struct {
	press     int32
	digits    []uint8
	low, high []uint16
	// wrong holds the digits whose sum says whether the pressed bulb is wrong. It is 0 for free presses.
	wrong uint32
}

// newTable searches the boards that some presses can solve. It returns nil if there are too many.
func (s *Boards) newTable(ctx context.Context, presses []int32, restricted bool) (*table, error) {
	t := &table{states: s.puzzle.States()}
	if len(presses) == 0 {
		t.steps, t.counts, t.rowLength = []uint8{0}, []int{1}, 1
		return t, nil
	}
	columns := s.columns(presses)
	if columns == nil {
		return nil, nil
	}
	span, err := spanOf(ctx, t.states, columns)
	if span == nil {
		return nil, err
	}
	lowDigits := (len(span.pivots) + 1) / 2
	t.rowLength = power(t.states, lowDigits)
	rows := power(t.states, len(span.pivots)-lowDigits)
	if len(presses) > maxMoveEntries/(rows+t.rowLength) {
		return nil, nil
	}
	wrong := make([]uint32, len(presses))
	if restricted {
		wrong = span.wrongMasks(len(presses))
	}
	known := map[string]bool{}
	for i, column := range columns {
		m := move{press: presses[i], wrong: wrong[i]}
		for _, pivot := range span.pivots {
			m.digits = append(m.digits, column[pivot])
		}
		if !known[string(m.digits)] {
			known[string(m.digits)] = true
			m.low = t.sums(m.digits[:lowDigits])
			m.high = t.sums(m.digits[lowDigits:])
			t.moves = append(t.moves, m)
		}
	}
	t.steps = bytes.Repeat([]uint8{unreached}, rows*t.rowLength)
	if err := t.search(ctx, span.size); err != nil {
		return nil, err
	}
	return t, nil
}

func power(base, exponent int) int {
	result := 1
	for range exponent {
		result *= base
	}
	return result
}

// sums adds some digits, lowest first, to every number that has as many.
func (t *table) sums(digits []uint8) []uint16 {
	sums := []uint16{0}
	for _, digit := range digits {
		lower := sums
		sums = make([]uint16, 0, t.states*len(lower))
		for own := range t.states {
			top := uint16((own + int(digit)) % t.states * len(lower))
			for _, sum := range lower {
				sums = append(sums, top+sum)
			}
		}
	}
	return sums
}

func (t *table) row(high int) []uint8 { return t.steps[high*t.rowLength:][:t.rowLength] }

// search goes on until all the solvable boards are reached. Restricted presses reach them all too.
func (t *table) search(ctx context.Context, boards int) error {
	t.steps[0] = 0
	t.counts = []int{1}
	var lows []uint16
	for steps, reached := uint8(0), 1; reached < boards && steps+1 < unreached; steps++ {
		for high := range len(t.steps) / t.rowLength {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			lows = appendPlaces(lows[:0], t.row(high), steps)
			if len(lows) > 0 {
				t.expand(high, lows, steps+1)
			}
		}
		count := bytes.Count(t.steps, []uint8{steps + 1})
		t.counts = append(t.counts, count)
		reached += count
	}
	return nil
}

// appendPlaces appends where some entries hold a number of steps.
func appendPlaces[Place uint16 | uint32](places []Place, entries []uint8, steps uint8) []Place {
	count := bytes.Count(entries, []uint8{steps})
	end := len(places) + count
	next := len(places)
	places = slices.Grow(places, count)[:end]
	for place := 0; next < end; place++ {
		places[next] = Place(place)
		if entries[place] == steps {
			next++
		}
	}
	return places
}

// expand offers the given steps to every board from which one press leads to some boards of a row.
func (t *table) expand(high int, lows []uint16, steps uint8) {
	first := uint32(high * t.rowLength)
	for _, m := range t.moves {
		row := t.row(int(m.high[high]))
		for _, low := range lows {
			// A restricted press leaves its bulb right, so it cannot have led to a board where that is wrong.
			illegal := uint8(bits.OnesCount32(m.wrong&(first|uint32(low))) & 1)
			entry := &row[m.low[low]]
			*entry = uint8(min(uint32(*entry), uint32(steps|illegal*unreached)))
		}
	}
}

// solution lists presses that solve a board. If presses are free, there are as few as can be.
func (t *table) solution(board int) (presses []int32) {
	for board != 0 {
		for _, m := range t.moves {
			if next := t.subtract(board, m.digits); t.steps[next] < t.steps[board] {
				presses = append(presses, m.press)
				board = next
			}
		}
	}
	return presses
}

func (t *table) subtract(board int, digits []uint8) (difference int) {
	place := 1
	for _, digit := range digits {
		difference += (board%t.states + t.states - int(digit)) % t.states * place
		board /= t.states
		place *= t.states
	}
	return difference
}

// hasSeveralShortest is for free presses with two states. Every press of every shortest solution leads to an
// easier board, so if more presses do than the board takes steps, they belong to several solutions.
func (t *table) hasSeveralShortest(board int) bool {
	high, low := board/t.rowLength, board%t.rowLength
	helpful := 0
	for _, m := range t.moves {
		if t.row(int(m.high[high]))[m.low[low]] < t.steps[board] {
			helpful++
		}
	}
	return helpful > int(t.steps[board])
}

// hardest lists the presses of a board that takes the most steps.
func (t *table) hardest() []int32 {
	return t.solution(bytes.IndexByte(t.steps, uint8(len(t.counts)-1)))
}
