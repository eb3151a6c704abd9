package puzzle

import (
	"cmp"
	"slices"
	"strings"

	"relight/internal/base/fault"
)

// Puzzle is a board with a rule and a goal. Make one with [New], [NewWired] or [Read].
type Puzzle struct {
	game        definition
	settings    Settings
	rule        Rule
	start, goal Board
	after       []Point  // the moves that led to start
	numbers     []int32  // a graph's own for its vertices, in rising order; nil if they count from 1
	names       *Names   // nil unless the file gives them
	locked      []bool   // by press; nil if none is
	reach       []Offset // of the whole pattern, also where it is larger than the board
	wild        bool     // some bulb of the goal is [Any]
}

// New sets a game on a board. [Flip] gets the wiring that it calls crosses.
// [Graph], [Matrix] and [Buttons] have no grid: make them with [NewWired] or [Read].
func New(start Board, settings Settings) (*Puzzle, error) {
	if err := cmp.Or(settings.Check(), start.check()); err != nil {
		return nil, err
	}
	game, _ := define(settings.Game)
	longest := max(start.Width, start.Height)
	p := &Puzzle{game: game, settings: settings, start: start, rule: game.rule}
	var err error
	switch {
	case game.numbered:
		err = fault.InvalidSetting("the game %s has no grid; %w", game.name, fault.GiveWiring)
	case game.read != nil:
		p.rule, err = flipCrosses(start)
	case settings.Pattern != "":
		err = p.readPattern(settings.Pattern)
	case game.pattern != nil:
		err = p.setPattern(*game.pattern)
	case game.name == Lines:
		p.rule, err = wireLines(start)
	case p.rule == RowColumn{} && longest > maxLineLength:
		err = fault.TooLarge("a side of %d is longer than the limit of %d for the game %s",
			longest, maxLineLength, game.name)
	case p.rule == Unbounded{} && !start.Full():
		err = fault.Invalid("the infinite grid has no missing bulbs, but the board holds _")
	}
	if err != nil {
		return nil, err
	}
	return p.complete()
}

// complete fills in the game's own choices, and checks that the parts fit together.
func (p *Puzzle) complete() (*Puzzle, error) {
	game, settings := p.game, p.settings
	p.settings.Game = game.name
	p.settings.Press = cmp.Or(settings.Press, game.press)
	var err error
	if settings.Start != "" {
		p.start, p.settings.Start, err = p.draw(settings.Start)
		if err == nil && p.start.Count(Any) > 0 {
			err = fault.Invalid("? may stand only in a goal")
		}
		if err != nil {
			return nil, fault.InvalidSetting("the start: %w", err)
		}
	}
	p.goal, p.settings.Goal, err = p.draw(cmp.Or(settings.Goal, game.goal))
	if err != nil {
		return nil, fault.InvalidSetting("the goal: %w", err)
	}
	p.wild = strings.Contains(p.settings.Goal, "?") && p.goal.Count(Any) > 0
	if settings.Costs != nil {
		err = p.price(settings.Costs)
	}
	if err := cmp.Or(err, p.lock(settings.Locked)); err != nil {
		return nil, err
	}
	if err := cmp.Or(p.start.checkStates(p.States()), p.checkRestriction()); err != nil {
		return nil, err
	}
	return p, nil
}

// WithStart returns the same puzzle from another start, which must have its
// bulbs in the same places.
func (p *Puzzle) WithStart(start Board) (*Puzzle, error) {
	other, err := p.WithMoves(nil, start)
	if err != nil {
		return nil, err
	}
	other.after = nil
	if p.Numbered() {
		other.settings.Start = start.String()
	}
	return other, nil
}

// WithMoves returns the puzzle that starts at the position which some moves have reached, and
// records them for [Puzzle.After]. It does not play them: [relight/solve.Apply] does that.
func (p *Puzzle) WithMoves(moves []Point, reached Board) (*Puzzle, error) {
	if err := reached.check(); err != nil {
		return nil, err
	}
	alike := func(a, b Cell) bool { return (a == Missing) == (b == Missing) }
	if reached.Width != p.start.Width || !slices.EqualFunc(reached.Cells, p.start.Cells, alike) {
		return nil, fault.Invalid("the new start has another shape")
	}
	if err := reached.checkStates(p.States()); err != nil {
		return nil, err
	}
	other := *p
	other.start = reached
	other.after = slices.Concat(p.after, moves)
	return &other, nil
}

// After returns the moves that were made before the start. On the infinite grid, a light
// outside the frame is wrong at the start if they switched it an odd number of times.
func (p *Puzzle) After() []Point { return p.after }

// Unrestricted returns the same puzzle with [PressAny].
func (p *Puzzle) Unrestricted() *Puzzle {
	other := *p
	other.settings.Press = PressAny
	return &other
}

// Settings returns the settings, with the game's own choices filled in.
func (p *Puzzle) Settings() Settings { return p.settings }

// Rule says which bulbs a press toggles.
func (p *Puzzle) Rule() Rule { return p.rule }

// Start returns the board before any press. Without a grid it is one row.
func (p *Puzzle) Start() Board { return p.start }

// Restricted reports whether only wrong bulbs may be pressed.
func (p *Puzzle) Restricted() bool { return p.settings.Press != PressAny }

// Numbered reports whether bulbs and presses go by number, as there is no grid.
func (p *Puzzle) Numbered() bool { return p.game.numbered }

// NumbersPresses reports whether the presses go by number, as they do without a grid and in [Lines].
func (p *Puzzle) NumbersPresses() bool { return p.game.numbered || p.game.name == Lines }

// Line returns the start of a puzzle on a grid as one line that [Read] takes.
func (p *Puzzle) Line() string {
	if p.game.write != nil {
		return p.game.write(p.start, p.rule.(Wiring))
	}
	return p.start.String()
}
