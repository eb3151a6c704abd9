package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"relight/internal/base/fault"
	"relight/internal/front/load"
	"relight/internal/front/shell"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// From the flags and the arguments to a request, with the files that they name.

// boardPath returns the one argument that is BOARD, or "" if a flag stands for it. With --size, standard input
// is BOARD only if it is named, since a script may have any.
func (f *puzzleFlags) boardPath(c *console, arguments []string) (string, error) {
	switch {
	case f.board != nil && len(arguments) > 0:
		return "", fmt.Errorf("unexpected argument %q: --board stands in place of BOARD", arguments[0])
	case f.inline() && len(arguments) == 0:
		return "", nil
	case len(arguments) > 1:
		return "", fmt.Errorf("unexpected argument %q: give one BOARD", arguments[1])
	case len(arguments) == 1 && arguments[0] != "":
		return arguments[0], nil
	case isTerminal(c.stdin) || len(arguments) == 1:
		return "", errors.New("no board: give a file, --board ROWS or --size WxH, or pipe one in")
	}
	return "-", nil
}

// load reads the question that the arguments and flags describe.
func (f *puzzleFlags) load(ctx context.Context, c *console, arguments []string) (load.Loaded, error) {
	r, err := f.request(ctx, c, arguments)
	if err != nil {
		return load.Loaded{}, err
	}
	return c.load(ctx, r)
}

// load refuses to pass over a board that is piped in, where --size has made a blank one.
func (c *console) load(ctx context.Context, r load.Request) (load.Loaded, error) {
	l, err := load.Load(r)
	if err == nil && l.Blank && c.hasInput(ctx) {
		err = errors.New("--size alone makes a blank board, but standard input has data; " +
			"give - for BOARD to read it, or </dev/null to leave it")
	}
	return l, err
}

// request reads BOARD, and then the files of the flags.
func (f *puzzleFlags) request(ctx context.Context, c *console, arguments []string) (load.Request, error) {
	var board *load.Text
	path, err := f.boardPath(c, arguments)
	if path != "" {
		board, err = c.readText(ctx, "", path, scan.MaxPuzzleBytes)
	} else if f.board != nil {
		board = &load.Text{Option: "--board", Body: *f.board}
	}
	if err != nil {
		return load.Request{}, err
	}
	return f.requestFor(ctx, c, board)
}

// requestFor is for a board that is at hand already.
func (f *puzzleFlags) requestFor(ctx context.Context, c *console, board *load.Text) (r load.Request, err error) {
	r = load.Request{
		Board: board, Settings: f.settings, Reading: f.reading, RowFirst: f.coords == "rc",
		Distance: f.distance, Code: f.code, Note: c.say,
	}
	r.Reading.Width, r.Reading.Height = f.size.Width, f.size.Height
	if f.states != nil {
		r.Settings.States = *f.states
		if *f.states == 0 {
			return r, fmt.Errorf("--states must be from 2 to %d, not 0", puzzle.MaxStates)
		}
	}
	isOn := func(key puzzle.Setting, value *bool) bool {
		if value != nil && !*value {
			r.Off = append(r.Off, key)
		}
		return value != nil && *value
	}
	r.Settings.Wrap, r.Settings.Inside = isOn(fault.Wrap, f.wrap), isOn(fault.Inside, f.inside)

	// text reads the value of a flag, if it has one. The value may be the text itself, or name a file that holds it.
	text := func(key puzzle.Setting, value *string, namesFile func(string) bool, limit int) (t *load.Text) {
		switch {
		case value == nil || err != nil:
		case namesFile(*value):
			t, err = c.readText(ctx, shell.Flag(key), *value, limit)
		default:
			_, noFile := os.Stat(*value)
			t = &load.Text{Option: shell.Flag(key), Body: *value, NoFile: withoutPath(noFile)}
		}
		return t
	}
	namesPresses := func(value string) bool {
		return strings.TrimSpace(value) != "" && !isLiteral(value) && !f.isNames(value)
	}
	r.Goal = text(fault.Goal, f.goal, namesRows(puzzle.GoalCheckerboard, puzzle.GoalSame), scan.MaxPuzzleBytes)
	r.Start = text(fault.Start, f.start, namesRows(puzzle.GoalCheckerboard), scan.MaxPuzzleBytes)
	r.Costs = text(fault.Costs, f.costs, namesCosts, scan.MaxPuzzleBytes)
	r.Locked = text(fault.Locked, f.locked, namesPresses, scan.MaxAnswerBytes)
	r.After = text(fault.After, f.after, namesPresses, scan.MaxAnswerBytes)
	r.CSS = text(fault.CSS, f.css, namesPresses, scan.MaxPuzzleBytes)
	r.Logicals = text(fault.Logicals, f.logicals, namesPresses, scan.MaxPuzzleBytes)
	return r, err
}

// isNames reports whether a value is presses by name, with no brackets. One with a dot or a slash is more likely a missing file.
func (f *puzzleFlags) isNames(value string) bool {
	game := f.settings.Game
	return (game == puzzle.Graph || game == puzzle.Buttons) && !isFile(value) && !strings.ContainsAny(value, `./\`)
}

func isFile(value string) bool {
	_, err := os.Stat(value)
	return err == nil || value == "-"
}

// namesRows returns the test for a goal or a start. A name, such as on or off, comes before a file that is called so.
func namesRows(names ...string) func(string) bool {
	return func(value string) bool {
		return value != puzzle.GoalOn && value != puzzle.GoalOff && !slices.Contains(names, value) && isFile(value)
	}
}

// namesCosts takes a value with letters for a file even if there is none, so that the error says so.
func namesCosts(value string) bool {
	return isFile(value) || strings.ContainsFunc(value, unicode.IsLetter) && !strings.Contains(value, ",") && !isLiteral(value)
}

// readText reads a file of up to so many bytes, which an option may have named.
func (c *console) readText(ctx context.Context, option, path string, limit int) (*load.Text, error) {
	text := &load.Text{Option: option, File: nameOf(path)}
	err := c.read(ctx, path, func(r io.Reader) error {
		source, err := scan.ReadAll(io.TeeReader(r, new(headBuffer)), limit)
		text.Body = source.String()
		return err
	})
	if err != nil && option != "" {
		err = fmt.Errorf("%s: %w", option, err)
	}
	return text, err
}
