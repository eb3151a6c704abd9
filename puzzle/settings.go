package puzzle

import (
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
)

// Settings are the question, apart from the board. The zero value is the game
// [Ponder], and any other field left empty takes the game's own choice.
//
// A field's key in JSON is also the name of its flag. Results, puzzles in JSON and the page all go by these keys.
type Settings struct {
	Game  Game        `json:"game"`
	Press Restriction `json:"press,omitzero"`
	// Goal is [GoalOn], [GoalOff], [GoalCheckerboard], [GoalSame], or rows as in "01/1?", where ? is
	// a bulb that may end in any state.
	Goal string `json:"goal,omitzero"`
	// Wrap joins opposite edges, for [Classic] and [Lamps].
	Wrap bool `json:"wrap"`
	// Pattern is another stencil for [Classic], as in "111/101/111". A digit says how far a press turns that bulb.
	// Along an even side, the press is at the cell above or to the left of the middle.
	Pattern string `json:"pattern,omitzero"`
	// Inside allows only the presses whose whole pattern lies on the board.
	Inside bool `json:"inside,omitzero"`
	// States is the number of states of a bulb, up to [MaxStates]; 0 means 2. More than
	// two need free presses, and a game other than [Flip].
	States int `json:"states,omitzero"`
	// Start is for the games without a grid, whose lights otherwise start off. It is
	// "on", "off", or a digit for each light. Where lights have names, it and Goal may also list those that are lit.
	Start string `json:"start,omitzero"`
	// Costs holds a whole number from 0 to [MaxCost] for each press, in reading order. Their total is then minimised. The
	// presses that do not exist may all be left out.
	Costs []int32 `json:"costs,omitzero"`
	// Locked lists presses that may not be made. It takes a []Point, as a result lists them.
	Locked Presses `json:"locked,omitzero"`
}

// Restriction says which bulbs may be pressed.
type Restriction string

// The restrictions. PressOff needs the goal all on, and PressOn all off, so
// both mean that only wrong bulbs may be pressed.
const (
	PressAny Restriction = "any"
	PressOff Restriction = "off"
	PressOn  Restriction = "on"
)

// Check reports what is wrong with the settings, whatever the board. The error
// matches [ErrInvalidSetting].
func (s Settings) Check() error {
	game, err := define(s.Game)
	if err != nil {
		return err
	}

	restrictions := []Restriction{PressAny, PressOff, PressOn}
	switch {
	case s.Press != "" && !slices.Contains(restrictions, s.Press):
		return fault.InvalidSetting("%w", phrase.Unknown("press rule", s.Press, restrictions))
	case s.Inside && s.Wrap:
		return fault.InvalidSetting(
			"%w joins the edges, so every pattern is on the board, and %w has no meaning",
			fault.Wrap,
			fault.Inside,
		)
	case s.Start == GoalSame:
		return fault.InvalidSetting("%w must give each light a state, which %q does not", fault.Start, GoalSame)
	}

	for key := range s.Unusual() {
		// Whether a finite puzzle can have restricted presses depends on its wiring, which is checked later.
		if !slices.Contains(s.Game.Takes(), string(key)) && (key != fault.Press || game.rule == Unbounded{}) {
			return notTaken(key, game.name)
		}
	}
	return s.checkStates(game)
}

func notTaken(key Setting, game Game) error {
	others := slices.DeleteFunc(Games(), func(g Game) bool { return !slices.Contains(g.Takes(), string(key)) })
	return fault.InvalidSetting("%w does not apply to the game %s; it is for %s", key, game, phrase.Choices(others))
}

func (p *Puzzle) checkRestriction() error {
	press := p.settings.Press
	switch {
	case press != PressAny && (p.Costs() != nil || !p.Plain()):
		return fault.InvalidSetting("where only bulbs that are %s may be pressed, no method is known for costs, "+
			"for presses that are ruled out, or for bulbs that do not matter; use %w", press, fault.PressAny)
	case press != PressAny && p.settings.Goal == GoalSame:
		return fault.InvalidSetting("pressing only bulbs that are %s fixes the colour of the goal; "+
			"use %w for the goal %s", press, fault.PressAny, GoalSame)
	case press == PressOff && p.goal.Count(Off) > 0:
		return fault.InvalidSetting("pressing only bulbs that are off needs the goal all on; use %w for another goal",
			fault.PressAny)
	case press == PressOn && p.goal.Count(On) > 0:
		return fault.InvalidSetting("pressing only bulbs that are on needs the goal all off; use %w for another goal",
			fault.PressAny)
	case press != PressAny && !p.rule.mutual(len(p.start.Cells)):
		return fault.InvalidSetting("%w %s needs a symmetric rule in which a press toggles its own bulb, "+
			"and this one is not", fault.Press, press)
	}
	return nil
}
