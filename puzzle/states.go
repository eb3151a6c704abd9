package puzzle

import (
	"cmp"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/read/boardtext"
)

// MaxStates is the most states that a bulb can have, so that each is a digit.
const MaxStates = boardtext.MaxStates

// CellOf returns the cell of a bulb in a state from 0 to 9, which is that number.
func CellOf(state int) Cell { return Cell(state) }

// State is the reverse of [CellOf]. It is 0 for [Missing] and [Any].
func (c Cell) State() int { return int(min(c, Missing) % Missing) }

// States returns how many states a bulb has. A press adds its amount, which is usually 1, to the state of
// each bulb that it reaches, modulo that number.
func (p *Puzzle) States() int { return p.settings.states() }

func (s Settings) states() int { return cmp.Or(s.States, 2) }

func (s Settings) checkStates(game definition) error {
	switch press := cmp.Or(s.Press, game.press); {
	case s.states() < 2 || s.states() > MaxStates:
		return fault.InvalidSetting("%w must be from 2 to %d, not %d", fault.States, MaxStates, s.States)
	case s.states() == 2:
		return nil
	case press != PressAny:
		return fault.InvalidSetting("%w %d needs free presses, but here the game %s presses only bulbs that are %s, "+
			"and no method is known that orders such presses with more than two states; choose another game, or %w",
			fault.States, s.States, game.name, press, fault.PressAny)
	}
	return nil
}

// checkStates refuses a board with a state that its bulbs do not have.
func (b Board) checkStates(states int) error {
	if at := slices.IndexFunc(b.Cells, func(c Cell) bool { return int(c) >= states && c != Missing }); at >= 0 {
		return fault.Invalid("a cell has the state %d, but the bulbs have %d states, from 0; set %w",
			b.Cells[at], states, fault.States)
	}
	return nil
}
