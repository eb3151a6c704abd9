package puzzle

// Which presses may be made.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"relight/internal/base/fault"
)

// Presses is a list of them in JSON: [x,y] pairs, or plain numbers where the presses go by number. Such a number is a
// Point whose Y is 0.
type Presses []Point

// PressesOf returns presses in that form.
func PressesOf(presses []Point, numbered bool) Presses {
	list := slices.Clone(presses)
	for i := 0; numbered && i < len(list); i++ {
		list[i].Y = 0
	}
	return list
}

// MarshalJSON implements [json.Marshaler].
func (l Presses) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for i, at := range l {
		if i > 0 {
			text = append(text, ',')
		}
		if at.Y == 0 {
			text = strconv.AppendInt(text, int64(at.X), 10)
		} else {
			text = fmt.Appendf(text, "[%d,%d]", at.X, at.Y)
		}
	}
	return append(text, ']'), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (l *Presses) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	presses, numbered, err := decodePresses(data)
	*l = PressesOf(presses, numbered)
	return err
}

// CanPress reports whether the press with an index exists and is not locked.
func (p *Puzzle) CanPress(press int) bool {
	return p.HasPress(press) && (p.locked == nil || !p.locked[press])
}

// HasPress reports whether the press with an index exists. It does not where a bulb is missing, or a pattern would not lie inside the board.
func (p *Puzzle) HasPress(press int) bool {
	if p.NumbersPresses() {
		return true
	}
	column, row := press%p.start.Width, press/p.start.Width
	return p.start.Cells[press] != Missing && (!p.settings.Inside || !slices.ContainsFunc(p.reach, func(o Offset) bool {
		x, y := column+o.Right, row+o.Down
		return x < 0 || x >= p.start.Width || y < 0 || y >= p.start.Height || p.start.Cells[y*p.start.Width+x] == Missing
	}))
}

// Matters reports whether the bulb with an index exists, and has a state that it must reach.
func (p *Puzzle) Matters(bulb int) bool { return p.goal.Cells[bulb] < Missing }

// Plain reports whether no press is ruled out and every bulb matters, apart from those that are missing.
func (p *Puzzle) Plain() bool { return p.locked == nil && !p.settings.Inside && !p.wild }

// WithLocked returns the puzzle in which some presses may not be made.
func (p *Puzzle) WithLocked(presses []Point) (*Puzzle, error) {
	return p.with(fault.Locked, func(other *Puzzle) error { return other.lock(presses) })
}

// with returns a copy with one more setting, which must agree with any that the puzzle has.
func (p *Puzzle) with(key Setting, set func(*Puzzle) error) (*Puzzle, error) {
	other := *p
	if !slices.Contains(p.game.takes, string(key)) {
		return nil, notTaken(key, p.game.name)
	}
	if err := cmp.Or(set(&other), other.checkRestriction()); err != nil {
		return nil, err
	}
	if own := p.settings.field(key); !own.IsZero() && !equal(own, other.settings.field(key)) {
		return nil, fault.InvalidSetting("%w conflicts with the puzzle's own, %.40s", key, Spell(own.Interface()))
	}
	return &other, nil
}

// lock records some locks, in reading order.
func (p *Puzzle) lock(presses []Point) error {
	p.locked, p.settings.Locked = nil, nil
	if len(presses) == 0 {
		return nil
	}
	p.locked = make([]bool, p.Presses())
	for i, at := range presses {
		if p.NumbersPresses() && at.Y == 0 {
			at.Y = 1
		}
		press, ok := p.PressIndex(at)
		if !ok {
			return fault.InvalidSetting("%w: its press %d is not on the board", fault.Locked, i+1)
		}
		p.locked[press] = true
	}
	var list []Point
	for press, locked := range p.locked {
		if locked {
			list = append(list, p.PressAt(press))
		}
	}
	p.settings.Locked = PressesOf(list, p.NumbersPresses())
	return nil
}

// decodePresses reads a JSON array of [x,y] pairs, or of numbers.
func decodePresses(text []byte) (presses []Point, numbered bool, err error) {
	errNoList := fault.Invalid("it is no list of presses")
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('[') || !json.Valid(text) {
		return nil, false, errNoList
	}
	if bytes.Count(text, []byte("[")) == 1 {
		numbers := make([]int32, 0, bytes.Count(text, []byte(","))+1)
		if json.Unmarshal(text, &numbers) != nil {
			return nil, false, errNoList
		}
		presses = slices.Grow(presses, len(numbers))
		for _, number := range numbers {
			presses = append(presses, Point{number, 1})
		}
		return presses, true, nil
	}
	// The pairs are taken one by one, since a slice for each would take six times the memory of their text.
	for pair := []int32(nil); decoder.More(); clear(pair) {
		if decoder.Decode(&pair) != nil {
			return nil, false, errNoList
		}
		if len(pair) != 2 {
			return nil, false, fault.Invalid("move %d is no [x,y] pair", len(presses)+1)
		}
		presses = append(presses, Point{pair[0], pair[1]})
	}
	return presses, false, nil
}
