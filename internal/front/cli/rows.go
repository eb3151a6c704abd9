package cli

// The flags whose value may be a board: --goal and --start.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/puzzle"
)

const digits = "0123456789"

// isRows reports whether a goal or a start is spelt out in digits, and not named.
func isRows(value string) bool { return strings.Trim(value, digits+"_/?") == "" }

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

// rowFlags reads those flags under the settings that are in force.
type rowFlags struct {
	*puzzleFlags
	settings puzzle.Settings
	isGoal   bool
}

// resolve is for a flag whose value is one of some names, a file, or rows in any form that a board may have.
// It returns the name, or the rows in digits.
func (f rowFlags) resolve(
	ctx context.Context, c *console, flag, value string, names ...string,
) (rows string, err error) {
	f.isGoal = flag == "goal"
	meant, nearlyNamed := phrase.Closest(value, names)
	if value == "" || value == meant {
		return value, nil
	}
	_, err = os.Stat(value)
	switch {
	case err == nil || value == "-":
		err = c.read(ctx, value, func(r io.Reader) error {
			text, err := scan.ReadAll(r, scan.MaxPuzzleBytes)
			if err == nil {
				rows, err = f.parseRows(text.String(), f.on, c.notesOn(value))
			}
			return err
		})
	case isRows(value):
		if holdsAny(f.on, digits) && f.on != "1" {
			c.say(fmt.Sprintf("--%s: in rows of digits, 1 means on and 0 off, whatever --on says", flag))
		}
		rows, err = f.parseRows(value, "", c.notesOn("--"+flag))
	case errors.Is(err, fs.ErrNotExist) && nearlyNamed && !holdsAny(value, f.on+f.layout.Alphabet):
		err = phrase.Unknown(flag, value, names)
	default:
		missing := withoutPath(err)
		rows, err = f.parseRows(value, f.on, c.notesOn("--"+flag))
		if err != nil {
			err = fmt.Errorf("%.60s: %v; as rows: %w", value, missing, err)
		}
	}
	if err != nil {
		return "", fmt.Errorf("--%s: %w", flag, err)
	}
	return rows, nil
}

// parseRows reads a goal or a start as the board is read, and spells it in digits.
func (f rowFlags) parseRows(text, on string, note func(string)) (string, error) {
	options := f.readOptions(note)
	options.On, options.Layout, options.Goal = on, puzzle.Layout{Alphabet: f.layout.Alphabet}, f.isGoal
	if on != "" && !holdsAny(on, digits) && !holdsAny(text, on) && holdsAny(text, "1") {
		options.On = "1" // these are digits, and 1 must not be taken for the other character, which means off
	}
	options.States = f.settings.States
	unsized := options
	unsized.Width, unsized.Height = 0, 0
	switch {
	case f.settings.Game.Numbered():
		options = unsized // a size is that of a matrix, and not of its lights
	case f.blank:
		// No BOARD shows that the lines break anywhere, so only a flat text takes the size.
		unsized.Note = nil
		if board, err := puzzle.ReadBoard(strings.NewReader(text), unsized); err == nil && board.Height > 1 {
			options.Width, options.Height = 0, 0
		}
	}
	board, err := puzzle.ReadBoard(strings.NewReader(text), options)
	if errors.Is(err, fault.Header) && options.Alphabet == "" {
		return text, nil // the size of the puzzle will settle it
	}
	return board.String(), err
}

func (f *puzzleFlags) blankPuzzle(settings puzzle.Settings) (*puzzle.Puzzle, error) {
	board, err := f.blankBoard(settings.States)
	if err != nil {
		return nil, err
	}
	return puzzle.New(board, settings)
}

// blankBoard returns the board of --size, in the state of --start.
func (f *puzzleFlags) blankBoard(states int) (board puzzle.Board, err error) {
	switch f.start {
	case "", puzzle.GoalOff:
		board, err = puzzle.NewBoard(f.size.Width, f.size.Height, puzzle.Off)
	case puzzle.GoalOn:
		board, err = puzzle.NewBoard(f.size.Width, f.size.Height, puzzle.CellOf(max(states, 2)-1))
	default:
		board, err = puzzle.ReadBoard(strings.NewReader(f.start), puzzle.ReadOptions{States: states})
		if err == nil && (board.Width != f.size.Width || board.Height != f.size.Height) {
			err = fmt.Errorf("it is %dx%d, but --size is %s", board.Width, board.Height, &f.size)
		}
		if err != nil {
			return board, fmt.Errorf("--start: %w", err)
		}
	}
	if err != nil {
		return board, fmt.Errorf("--size: %w", err)
	}
	return board, nil
}
