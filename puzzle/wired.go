package puzzle

import (
	"cmp"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/wiringtext"
)

// NewWired makes a puzzle in which press i toggles the bulbs that wiring.Toggles[i]
// lists. The lists may be in any order, and are copied. With more than two states, a list
// may repeat a bulb to turn it further. The game is one of these:
//
//   - [Buttons], the default here, takes any wiring. The start is one row, and
//     presses go by number: press i is Point{i+1, 1}. The settings must give the goal.
//   - [Matrix] is the same, with a list for each column, but its goal is all off by default.
//   - [Graph] is numbered too. Each bulb has a press, which toggles that bulb and
//     its neighbours, so the wiring must be symmetric.
//   - [Flip] has a grid, and a press for each of its cells.
//
// No bulb may be [Missing].
func NewWired(start Board, wiring Wiring, settings Settings) (*Puzzle, error) {
	settings.Game = cmp.Or(settings.Game, Buttons)
	if err := cmp.Or(settings.Check(), start.check()); err != nil {
		return nil, err
	}
	game, _ := define(settings.Game)
	switch {
	case game.read == nil:
		return nil, fault.InvalidSetting("the game %s has a rule of its own, and takes no wiring", game.name)
	case settings.Goal == "" && game.goal == "":
		return nil, fault.InvalidSetting("the game %s has no goal of its own; give one in %w", game.name, fault.Goal)
	}
	if err := checkWiredShape(game, start, len(wiring.Toggles)); err != nil {
		return nil, err
	}
	wiring, err := wiring.sorted(len(start.Cells), settings.states())
	if err != nil {
		return nil, err
	}
	if game.name == Graph && !wiring.mutual(len(start.Cells)) {
		return nil, fault.Invalid("the game %s needs a symmetric wiring in which each bulb's press toggles that bulb; "+
			"the game %s takes any", Graph, Buttons)
	}
	return (&Puzzle{game: game, settings: settings, rule: wiring, start: start}).complete()
}

// checkWiredShape holds a puzzle that is made in code to what the game's file could state.
func checkWiredShape(game definition, start Board, presses int) error {
	bulbs := len(start.Cells)
	switch {
	case presses == 0:
		return fault.Invalid("the wiring has no presses")
	case !game.numbered && presses != bulbs:
		return fault.Invalid("the game %s needs a press for each of its %d cells, but the wiring has %d",
			game.name, bulbs, presses)
	case !game.numbered:
		return checkFlipBoard(start)
	case start.Height != 1:
		return fault.Invalid("the game %s has no grid, so its start is one row, not %d", game.name, start.Height)
	case !start.Full():
		return fault.Invalid("the game %s has no missing bulbs", game.name)
	case max(bulbs, presses) > wiringtext.MaxNumbered:
		return fault.TooLarge("a wiring has at most %d bulbs and as many presses, but this has %d and %d",
			wiringtext.MaxNumbered, bulbs, presses)
	}
	return nil
}

// sorted returns a copy of w with each list in rising order. It refuses a bulb that
// does not exist, or that a press lists as often as there are states.
func (w Wiring) sorted(bulbs, states int) (Wiring, error) {
	toggles := make([][]int32, len(w.Toggles))
	for press, list := range w.Toggles {
		for _, bulb := range list {
			if bulb < 0 || int(bulb) >= bulbs {
				return Wiring{}, fault.Invalid("the wiring's Toggles[%d] lists bulb %d, but the start has %s, from 0",
					press, bulb, phrase.Count(bulbs, "bulb"))
			}
		}
		toggles[press] = slices.Clone(list)
		slices.Sort(toggles[press])
		for i := states - 1; i < len(list); i++ {
			if bulb := toggles[press][i]; bulb == toggles[press][i+1-states] {
				return Wiring{}, fault.Invalid(
					"the wiring's Toggles[%d] lists bulb %d twice, or more often than the states allow",
					press,
					bulb,
				)
			}
		}
	}
	return Wiring{toggles}, nil
}
