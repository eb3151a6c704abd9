package load

// The options whose value may be a board: the goal and the start.

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/puzzle"
)

const digits = "0123456789"

// IsRows reports whether a goal or a start is spelt out in digits, and not named.
func IsRows(value string) bool { return strings.Trim(value, digits+"_/?") == "" }

// holdsAny is [strings.ContainsAny] for whole characters, so that the emoji of a digit is not that digit.
func holdsAny(text, characters string) bool {
	wanted := scan.Glyphs(characters)
	for character := range scan.Verbatim(text).Characters() {
		if slices.Contains(wanted, scan.Glyph(character.String())) {
			return true
		}
	}
	return false
}

// rowReader reads them under the settings that are in force.
type rowReader struct {
	*Request
	settings puzzle.Settings
	// board is empty for a pack.
	board puzzle.Statement
}

// mayBeNames reports whether a text may list lights by name. Only the puzzle can read those.
func (r rowReader) mayBeNames(text *Text, key puzzle.Setting) bool {
	if game := r.settings.Game; game != puzzle.Graph && game != puzzle.Buttons {
		return false
	}
	if packed := strings.TrimSpace(text.Body); len(packed) > scan.MaxName && IsRows(packed) {
		return false // which spares a large wiring a second reading
	}
	if r.Reading.On+r.Reading.Alphabet != "" {
		if _, err := r.parse(text, key, r.Reading.On); err == nil {
			return false
		}
	}
	wiring := puzzle.Statement{Board: r.board.Board, Layout: r.board.Layout}
	p, err := wiring.Puzzle(puzzle.Settings{Game: r.settings.Game, States: r.settings.States}, r.Reading)
	return err != nil || p.Statement().Names != nil // a fault in the wiring is reported when that is read
}

// read takes one of some names, or rows in any form that a board may have. It returns the name, or the rows in digits.
func (r rowReader) read(text *Text, key puzzle.Setting, names ...string) (rows string, err error) {
	on, value := r.Reading.On, text.Body
	if !slices.Contains(names, value) && r.mayBeNames(text, key) {
		return value, nil
	}
	if text.File != "" {
		rows, err = r.parse(text, key, on)
		return rows, text.blame(err)
	}
	switch meant, nearlyNamed := phrase.Closest(value, names); {
	case value == "" || value == meant:
		return value, nil
	case IsRows(value):
		if holdsAny(on, digits) && on != "1" {
			r.notesOn(text)("in rows of digits, 1 means on and 0 off, whatever --on says")
		}
		rows, err = r.parse(text, key, "")
	case errors.Is(text.NoFile, fs.ErrNotExist) && nearlyNamed && !holdsAny(value, on+r.Reading.Alphabet):
		err = phrase.Unknown(string(key), value, names)
	default:
		if rows, err = r.parse(text, key, on); err != nil {
			err = fmt.Errorf("%.60s: %v; as rows: %w", value, text.NoFile, err)
		}
	}
	return rows, text.blame(err)
}

// parse reads a goal or a start as the board is read, and spells it in digits.
func (r rowReader) parse(t *Text, key puzzle.Setting, on string) (string, error) {
	options, text := r.Reading, t.Body
	options.On, options.Layout, options.Goal = on, puzzle.Layout{Alphabet: r.Reading.Alphabet}, key == fault.Goal
	if on != "" && !holdsAny(on, digits) && !holdsAny(text, on) && holdsAny(text, "1") {
		options.On = "1" // these are digits, and 1 must not be taken for the other character, which means off
	}
	options.States = r.settings.States
	unsized := options
	unsized.Width, unsized.Height = 0, 0
	switch {
	case r.settings.Game.Numbered():
		options = unsized // a size is that of a matrix, and not of its lights
	case r.Board == nil:
		// No BOARD shows that the lines break anywhere, so only a flat text takes the size.
		if board, err := puzzle.ReadBoard(strings.NewReader(text), unsized); err == nil && board.Height > 1 {
			options = unsized
		}
	}
	options.Note = r.notesOn(t)
	board, err := puzzle.ReadBoard(strings.NewReader(text), options)
	if errors.Is(err, fault.Header) && options.Alphabet == "" {
		return text, nil // the size of the puzzle will settle it
	}
	return board.String(), err
}

// blank makes the puzzle of a size, whose bulbs are as the start has them.
func (r *Request) blank(settings puzzle.Settings) (*puzzle.Puzzle, error) {
	start, width, height := "", r.Reading.Width, r.Reading.Height
	if r.Start != nil {
		start, settings.Start = settings.Start, ""
	}
	if err := settings.Check(); err != nil {
		return nil, err
	}
	state := puzzle.Off
	if start == puzzle.GoalOn {
		state = puzzle.CellOf(max(settings.States, 2) - 1)
	}
	board, err := puzzle.NewBoard(width, height, state)
	if err != nil {
		return nil, fault.Errorf("%w: %w", fault.Size, err)
	}
	if start == puzzle.GoalCheckerboard {
		drawn, err := puzzle.New(board, puzzle.Settings{Game: puzzle.Classic, States: settings.States, Goal: start})
		if err != nil {
			return nil, err
		}
		board = drawn.Goal()
	} else if start != "" && start != puzzle.GoalOff && start != puzzle.GoalOn {
		board, err = puzzle.ReadBoard(strings.NewReader(start), puzzle.ReadOptions{States: settings.States})
		if err == nil && (board.Width != width || board.Height != height) {
			err = fault.Errorf("it is %dx%d, but %w is %dx%d", board.Width, board.Height, fault.Size, width, height)
		}
		if err != nil {
			return nil, fault.Errorf("%w: %w", fault.Start, err)
		}
	}
	return puzzle.New(board, settings)
}
