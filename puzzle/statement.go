package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// Statement states a puzzle in the way that JSON does. Results, levels and the page's requests embed it.
type Statement struct {
	Settings
	// Width and Height, if set, are those that the start must have.
	Width  int `json:"width,omitzero"`
	Height int `json:"height,omitzero"`
	// Board is the text of the puzzle, in the format of its game. In a result it is empty, unless that is a level.
	Board string `json:"board,omitzero"`
	// On, Size and Layout say how to read it, as [ReadOptions] do.
	On   string `json:"on,omitzero"`
	Size Size   `json:"size,omitzero"`
	Layout
	// After holds moves that have been made; [relight/solve.Apply] plays them. Whoever writes JSON adds the key
	// "after", as its form depends on the game.
	After []Point `json:"-"`
	// Names is set in the statement of a puzzle whose file gives them.
	Names *Names `json:"-"`

	from *origin // set by ReadStatement
}

// Statement records the question of a puzzle, apart from its board.
func (p *Puzzle) Statement() Statement {
	return Statement{Settings: p.settings, Width: p.start.Width, Height: p.start.Height, After: p.after, Names: p.names}
}

// Puzzle makes the puzzle, before the moves of After. The given settings and options add to the statement's own, and
// must not contradict them.
func (s Statement) Puzzle(given Settings, options ReadOptions) (*Puzzle, error) {
	settings := given.Or(s.Settings)
	if err := settings.Check(); err != nil {
		return nil, err
	}
	options.States = settings.States

	var p *Puzzle
	var cause error
	err := s.readBoard(options, func(board scan.Span, options ReadOptions) error {
		p, cause = readPuzzle(board, settings, options)
		return cause
	})
	switch {
	case errors.Is(cause, ErrInvalidSetting): // such as the costs, which are no part of the field that holds the board
		return nil, cause
	case err != nil:
		return nil, err
	case len(s.After) > 0 && s.from != nil && s.from.numberedMoves != p.NumbersPresses():
		return nil, fault.Invalid(`the field "after" must list numbers without a grid, and [x,y] pairs with one`)
	case len(s.Locked) > 0 && s.from != nil && (s.Locked[0].Y == 0) != p.NumbersPresses():
		return nil, fault.InvalidSetting("%w must list [x,y] pairs, or numbers if the presses go by number", fault.Locked)
	case s.IsResult():
		err = s.CheckRecord(p)
	case !s.isEmpty() || s.from == nil || s.from.cells != "":
		err = s.check(p, "the JSON", func(key Setting) bool { return s.from != nil && slices.Contains(s.from.keys, key) })
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// inDigits respells a goal or a start that is written in the statement's alphabet.
func (s Statement) inDigits(rows string) string {
	states := scan.Glyphs(s.Alphabet)
	if states == nil || slices.Contains([]string{GoalOn, GoalOff, GoalSame, GoalCheckerboard}, rows) {
		return rows
	}
	var digits strings.Builder
	for character := range scan.Clean(rows).Characters() {
		if state := slices.Index(states, scan.Glyph(character.String())); state >= 0 {
			digits.WriteString(strconv.Itoa(state))
		} else {
			digits.WriteString(character.String())
		}
	}
	return digits.String()
}

// CheckRecord returns an error if the statement, which is that of a result, is not that of a puzzle. It looks at
// neither the board nor the moves.
func (s Statement) CheckRecord(p *Puzzle) error {
	// A result that names its game says all but these. One that was written by hand may leave out anything.
	optional := []Setting{fault.Press, fault.Goal, fault.Start}
	return s.check(p, "the result", func(key Setting) bool { return s.Game != "" && !slices.Contains(optional, key) })
}

// check compares the statement with a puzzle. A setting that it leaves empty is taken to agree, unless it is stated.
func (s Statement) check(p *Puzzle, name string, isStated func(Setting) bool) error {
	asked, recorded := p.settings, s.Settings
	asked.States, recorded.States = p.States(), s.states()
	if s.States == 0 && !isStated(fault.States) {
		recorded.States = asked.States
	}
	for key, value := range recorded.fields() {
		switch other := asked.field(key); {
		case equal(value, other), value.IsZero() && !isStated(key), p.spells(key, recorded):
		case other.IsZero():
			return fault.InvalidSetting("%w is not given, but %s records %.40q", key, name, Spell(value.Interface()))
		default:
			return fault.InvalidSetting("%w %.40q conflicts with %s, which records %.40q",
				key, Spell(other.Interface()), name, Spell(value.Interface()))
		}
	}
	if p.game.name == Matrix && s.checkSides(p.Presses(), p.start.Width, name) == nil { // those of the matrix itself
		return nil
	}
	return s.checkSides(p.start.Width, p.start.Height, name)
}

// StartsAs reports whether the board of a level is the puzzle's start.
func (p *Puzzle) StartsAs(text string) bool {
	if text == p.Line() {
		return true
	}
	board, err := parseBoard(scan.Clean(text), ReadOptions{States: p.States(), Width: p.start.Width, Height: p.start.Height})
	return err == nil && slices.Equal(board.Cells, p.start.Cells)
}

// spells reports whether one of some settings is another spelling of the puzzle's.
func (p *Puzzle) spells(key Setting, settings Settings) bool {
	other := *p
	var err error
	switch key {
	case fault.Goal, fault.Start:
		var spelling string
		_, spelling, err = p.draw(settings.field(key).String())
		other.settings.field(key).SetString(spelling)
	case "pattern":
		err = other.readPattern(settings.Pattern)
	case fault.Costs:
		err = other.price(settings.Costs)
	case fault.Locked:
		err = other.lock(settings.Locked)
	default:
		return false
	}
	return err == nil && equal(other.settings.field(key), p.settings.field(key))
}

func (s Statement) checkSides(width, height int, name string) error {
	if s.from != nil && !slices.Contains([]int{0, width, height, width * height}, s.from.count) {
		return fault.Invalid("%s gives the size %d, but the board is %dx%d", name, s.from.count, width, height)
	}
	if cmp.Or(s.Width, width) != width || cmp.Or(s.Height, height) != height {
		return fault.Invalid("%s is for a board of %dx%d, but this one is %dx%d",
			name, cmp.Or(s.Width, width), cmp.Or(s.Height, height), width, height)
	}
	return nil
}

// Size is a width and a height. As text it is "5x3".
type Size struct{ Width, Height int }

// MarshalText implements [encoding.TextMarshaler].
func (s Size) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%dx%d", s.Width, s.Height), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Size) UnmarshalText(text []byte) error {
	across, down, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(string(text)), "x")
	width, widthErr := strconv.ParseUint(across, 10, strconv.IntSize-1)
	height, heightErr := strconv.ParseUint(down, 10, strconv.IntSize-1)
	if widthErr != nil || heightErr != nil || width == 0 || height == 0 {
		return fault.Invalid("expected a width and a height of at least 1, as in 5x5")
	}
	*s = Size{int(width), int(height)}
	return nil
}
