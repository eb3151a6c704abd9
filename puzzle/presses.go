package puzzle

// Which presses may be made.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"relight/internal/base/fault"
)

// List is a setting that JSON writes as an array. It holds the text of that array, so that settings can be compared.
type List string

// ListOf returns the list of some numbers.
func ListOf[Number int | int32](numbers []Number) List {
	text, _ := json.Marshal(append([]Number{}, numbers...)) // numbers cannot fail
	return List(text)
}

// MarshalJSON implements [json.Marshaler].
func (l List) MarshalJSON() ([]byte, error) { return []byte(l), nil }

// UnmarshalJSON implements [json.Unmarshaler].
func (l *List) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var compact bytes.Buffer
	if data[0] != '[' || json.Compact(&compact, data) != nil {
		return errors.New("expected an array")
	}
	*l = List(compact.String())
	return nil
}

// CanPress reports whether the press with an index exists and is not locked.
func (p *Puzzle) CanPress(press int) bool {
	return p.hasPress(press) && (p.locked == nil || !p.locked[press])
}

// Locks returns the number of presses that are locked.
func (p *Puzzle) Locks() (count int) {
	for _, locked := range p.locked {
		if locked {
			count++
		}
	}
	return count
}

// hasPress is false where a bulb is missing, or a pattern would not lie inside the board.
func (p *Puzzle) hasPress(press int) bool {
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
	other := *p
	if !slices.Contains(p.game.takes, string(fault.Locked)) {
		return nil, notTaken(fault.Locked, p.game.name)
	}
	if err := other.lock(presses); err != nil {
		return nil, err
	}
	if p.locked != nil && other.settings.Locked != p.settings.Locked {
		return nil, fault.InvalidSetting("%w conflicts with the puzzle's own, %.40s", fault.Locked, p.settings.Locked)
	}
	return &other, other.checkRestriction()
}

// lock records some locks, with their plain spelling.
func (p *Puzzle) lock(presses []Point) error {
	p.locked, p.settings.Locked = nil, ""
	if len(presses) == 0 {
		return nil
	}
	p.locked = make([]bool, p.Presses())
	for i, at := range presses {
		press, ok := p.PressIndex(at)
		if !ok {
			return fault.InvalidSetting("%w: its press %d is not on the board", fault.Locked, i+1)
		}
		p.locked[press] = true
	}
	var list []any
	for press, locked := range p.locked {
		if at := p.PressAt(press); locked && p.NumbersPresses() {
			list = append(list, at.X)
		} else if locked {
			list = append(list, [2]int32{at.X, at.Y})
		}
	}
	text, err := json.Marshal(list)
	p.settings.Locked = List(text)
	return err
}

func (p *Puzzle) readLocked(list List) error {
	presses, numbered, err := decodePresses([]byte(list))
	if err != nil || len(presses) > 0 && numbered != p.NumbersPresses() {
		return fault.InvalidSetting("%w must list [x,y] pairs, or numbers if the presses go by number", fault.Locked)
	}
	return p.lock(presses)
}

// decodePresses reads a JSON array of [x,y] pairs, or of numbers.
func decodePresses(text []byte) (presses []Point, numbered bool, err error) {
	errNoList := errors.New("it is no list of presses")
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
			return nil, false, fmt.Errorf("move %d is no [x,y] pair", len(presses)+1)
		}
		presses = append(presses, Point{pair[0], pair[1]})
	}
	return presses, false, nil
}
