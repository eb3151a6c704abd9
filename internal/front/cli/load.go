package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/front/guess"
	"relight/internal/front/shell"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
	"relight/puzzle"
)

// From the flags and the arguments to a puzzle.

// boardPath returns the one argument that is BOARD, or "" if a flag stands for it. With --size, standard input
// is BOARD only if it is named, since a script may have any.
func (f *puzzleFlags) boardPath(c *console, arguments []string) (string, error) {
	switch {
	case f.flags.Changed("board") && len(arguments) > 0:
		return "", fmt.Errorf("unexpected argument %q: --board stands in place of BOARD", arguments[0])
	case f.inline() && len(arguments) == 0:
		f.blank = !f.flags.Changed("board")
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

// load reads the puzzle that the arguments and flags describe.
func (f *puzzleFlags) load(ctx context.Context, c *console, arguments []string) (*puzzle.Puzzle, error) {
	path, err := f.boardPath(c, arguments)
	if err != nil {
		return nil, err
	}
	return f.read(ctx, c, path, new(answer.Result))
}

// resolve reads the files that flags name, and returns the settings of the flags. The game and the states decide how
// rows are read, so it is told of any that are stated elsewhere.
func (f *puzzleFlags) resolve(ctx context.Context, c *console, elsewhere puzzle.Settings) (settings puzzle.Settings, err error) {
	settings = f.given()
	if f.flags.Changed("states") && settings.States == 0 {
		return settings, fmt.Errorf("--states must be from 2 to %d, not 0", puzzle.MaxStates)
	}

	rows := rowFlags{puzzleFlags: f, settings: settings.Or(elsewhere)}
	settings.Goal, err = rows.resolve(ctx, c, "goal", settings.Goal,
		puzzle.GoalOn, puzzle.GoalOff, puzzle.GoalCheckerboard, puzzle.GoalSame)
	if err != nil {
		return settings, err
	}
	f.start, err = rows.resolve(ctx, c, "start", f.start, puzzle.GoalOff, puzzle.GoalOn)
	if err != nil {
		return settings, err
	}
	if !f.blank {
		settings.Start = f.start
	}
	if f.flags.Changed("costs") {
		if settings.Costs, err = f.readCosts(ctx, c); err != nil {
			return settings, fmt.Errorf("--costs: %w", err)
		}
	}
	if err := f.locked.read(ctx, c); err != nil {
		return settings, err
	}
	return settings, f.after.read(ctx, c)
}

// readCosts returns the text of --costs. Only the puzzle can tell whether there is one for each press.
func (f *puzzleFlags) readCosts(ctx context.Context, c *console) (text puzzle.List, err error) {
	check := func(r io.Reader) error {
		source, err := scan.ReadAll(r, scan.MaxPuzzleBytes)
		if err != nil {
			return err
		}
		text = puzzle.List(source.String())
		return costtext.Check(source, c.notesOn(cmp.Or(f.costsPath(), "--costs")))
	}
	if path := f.costsPath(); path != "" {
		err = c.read(ctx, path, check)
	} else {
		err = check(strings.NewReader(f.costs))
	}
	return text, err
}

// costsPath returns the file that --costs names, or "" if it holds the numbers themselves.
func (f *puzzleFlags) costsPath() string {
	_, err := os.Stat(f.costs)
	if err == nil || f.costs == "-" ||
		strings.ContainsFunc(f.costs, unicode.IsLetter) && !strings.Contains(f.costs, ",") && !isLiteral(f.costs) {
		return f.costs
	}
	return ""
}

// blameCosts returns an error that names --costs and its file, if they are why a puzzle could not be made. Otherwise it
// returns nil.
func (f *puzzleFlags) blameCosts(err error) error {
	cause, found := errors.AsType[costtext.Error](err)
	switch {
	case !found || !f.flags.Changed("costs"):
		return nil
	case f.costsPath() == "":
		return fmt.Errorf("--costs: %w", cause)
	}
	return fmt.Errorf("--costs: %s: %w", nameOf(f.costsPath()), cause)
}

// read makes the puzzle of a file or, if path is "", of --size or --board. A result, which may be empty, may give
// some of what they leave open.
func (f *puzzleFlags) read(ctx context.Context, c *console, path string, r *answer.Result) (*puzzle.Puzzle, error) {
	stated, err := f.readStatement(ctx, c, path)
	if err != nil {
		return nil, err
	}
	lent := f.lentBy(r, f.given().Or(stated.Settings))
	settings, err := f.resolve(ctx, c, stated.Or(lent.Settings))
	if err != nil {
		return nil, err
	}
	settings = settings.Or(stated.Settings).Or(lent.Settings)
	c.gameAssumed = settings.Game == ""
	if settings.Start != "" && !settings.Game.Numbered() {
		return nil, errors.New("--start goes with --size and no BOARD, or with a game that has no grid")
	}
	if err := settings.Check(); err != nil {
		return nil, err
	}

	var p *puzzle.Puzzle
	if f.blank {
		p, err = f.blankPuzzle(settings)
		err = cmp.Or(err, f.checkNoInput(ctx, c))
	} else {
		p, err = f.readPuzzle(c, path, stated, settings)
	}
	if err != nil {
		return nil, cmp.Or(f.blameCosts(err), err)
	}
	if !f.flags.Changed("after") && len(stated.After) == 0 {
		stated.After = lent.After
	}
	if p, err = f.makeMoves(p, stated); err != nil {
		return nil, err
	}
	return p, f.readCode(ctx, c, p, stated.Layout)
}

// checkNoInput is for --size with no BOARD. It refuses to pass over a board that is piped in.
func (f *puzzleFlags) checkNoInput(ctx context.Context, c *console) error {
	c.blankBoard = !f.flags.Changed("start")
	if c.blankBoard && c.hasInput(ctx) {
		return errors.New("--size alone makes a blank board, but standard input has data; " +
			"give - for BOARD to read it, or </dev/null to leave it")
	}
	return nil
}

// readStatement reads the text of BOARD, if there is one.
func (f *puzzleFlags) readStatement(ctx context.Context, c *console, path string) (s puzzle.Statement, err error) {
	parse := func(r io.Reader) error {
		s, err = puzzle.ReadStatement(io.TeeReader(r, new(headBuffer)))
		return err
	}
	switch {
	case path != "":
		err = c.read(ctx, path, parse)
	case !f.blank && parse(strings.NewReader(f.board)) != nil:
		err = fmt.Errorf("--board: %w", err)
	}
	return s, err
}

// readPuzzle makes the puzzle of BOARD, before any moves.
func (f *puzzleFlags) readPuzzle(
	c *console,
	path string,
	stated puzzle.Statement,
	settings puzzle.Settings,
) (*puzzle.Puzzle, error) {
	name := cmp.Or(path, "--board")
	note := func(text string) {
		if !f.onlyShape && !f.asksDistance() || text != wiringtext.NoGoal {
			c.notesOn(name)(text)
		}
	}
	p, err := stated.Puzzle(settings, f.readOptions(note))
	if err != nil {
		// An alist opens as a list of edges does.
		isAlist := settings.Game == puzzle.Matrix && wiringtext.IsAlist(scan.Clean(stated.Board))
		if game := guess.Game(stated.Board); game != "" && game != settings.Game && !isAlist {
			err = fault.Errorf("%w; this looks like a puzzle for --game %s", err, game)
		}
		return nil, fmt.Errorf("%s: %w", nameOf(name), err)
	}
	if f.declaresShape(stated) {
		return p, nil
	}
	if err := checkFlatBoard(p, note); err != nil {
		if path == "-" {
			err = fmt.Errorf("%w, with - for BOARD", err)
		}
		return nil, fmt.Errorf("%s: %w", nameOf(name), err)
	}
	return p, nil
}

// declaresShape reports whether more than the layout of its rows gives a board its shape.
func (f *puzzleFlags) declaresShape(stated puzzle.Statement) bool {
	return f.flags.Changed("size") || stated.Size.Width+stated.Width+stated.Height > 0
}

// makeMoves sets the locks, and then makes the moves: those that a puzzle's JSON holds, and then those of --after. It is the
// last step for every puzzle, so it also checks what no merging of settings can show: that a flag
// which was set to false has stayed so.
func (f *puzzleFlags) makeMoves(p *puzzle.Puzzle, stated puzzle.Statement) (*puzzle.Puzzle, error) {
	for key, value := range stated.Unusual() {
		if flag := f.flags.Lookup(shell.Flag(key)[2:]); value == true && flag.Changed && flag.Value.String() == "false" {
			return nil, fault.Errorf("%w=false conflicts with the JSON", key)
		}
	}
	n := f.notation(p)
	p, err := f.locked.apply(p, n, p.WithLocked)
	if err == nil {
		p, err = applyMoves(p, stated.After, n, `the field "after"`)
	}
	if err != nil {
		return nil, err
	}
	return f.after.apply(p, n, func(moves []puzzle.Point) (*puzzle.Puzzle, error) { return applyMoves(p, moves, n, "--after") })
}
