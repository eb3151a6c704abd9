package cli

import (
	"github.com/spf13/pflag"

	"relight/answer"
	"relight/code"
	"relight/puzzle"
)

// puzzleFlags are the same on every command.
type puzzleFlags struct {
	flags         *pflag.FlagSet
	settings      puzzle.Settings
	size          size
	start         string
	board         string
	on            string
	layout        puzzle.Layout
	transpose     bool
	coords        string
	after, locked pressesFlag
	costs         string
	css, logicals string
	generator     bool

	blank     bool // there is no BOARD, so --size makes one
	isLevel   bool // there is no BOARD, so the answer's own stands for it
	onlyShape bool // the command asks about the rule and the shape, so a goal is not missed
	// code is what --distance has made of the puzzle that was read.
	code *code.Code
}

func declarePuzzleFlags(flags *pflag.FlagSet) *puzzleFlags {
	f := &puzzleFlags{flags: flags, coords: "xy", settings: puzzle.Settings{Game: puzzle.Ponder}}
	f.after.name, f.locked.name = "--after", "--locked"
	declareChoice(flags, &f.settings.Game, "game", "the rules", puzzle.Games()...)
	flags.StringVar(&f.board, "board", "", "the `ROWS` themselves in place of BOARD, as in 0011/1101/0110/0001")
	flags.Var(&f.size, "size", "W columns by H rows: the shape of BOARD or, without one, a blank board")
	flags.StringVar(&f.start, "start", "",
		"the `START` of --size, or of a game without a grid: off (default), on, a file, or rows")
	flags.StringVar(&f.after.argument, "after", "", "start where these `MOVES` lead: a list, or a file")
	flags.StringVar(&f.settings.Goal, "goal", "", "another `GOAL`: on, off, checkerboard, same, a file, or rows with ? for any")
	flags.Var(decimal[int]{&f.settings.States}, "states", "a bulb has `M` states, up to 10, and a press adds 1 (default 2)")
	declareChoice(flags, &f.settings.Press, "press", "which bulbs may be pressed",
		puzzle.PressAny, puzzle.PressOff, puzzle.PressOn)
	flags.BoolVar(&f.settings.Wrap, "wrap", false, "join opposite edges (classic and lamps)")
	flags.StringVar(&f.settings.Pattern, "pattern", "", "another stencil for classic, as `ROWS` such as 111/101/111")
	flags.BoolVar(&f.settings.Inside, "inside", false, "allow only presses whose whole pattern lies on the board")
	flags.StringVar(&f.costs, "costs", "", "minimise the total of these `COSTS`, one for each press: numbers, or a file")
	flags.StringVar(&f.locked.argument, "locked", "", "`PRESSES` that may not be made: a list, or a file")
	flags.StringVar(&f.layout.Alphabet, "alphabet", "", "the `CHARS` of the states from 0 upwards, as in 123 or NESW")
	flags.StringVar(&f.on, "on", "", "the `CHARS` that mean on, for a board in another alphabet")
	declareChoice(
		flags,
		&f.layout.Header,
		"header",
		"whether a first line of numbers is counts or sizes, and no data",
		"yes",
		"no",
	)
	flags.BoolVar(&f.transpose, "transpose", false, "a matrix has a row for each press")
	flags.BoolVar(&f.layout.Directed, "directed", false, "in a graph, pressing U toggles V, and not the reverse")
	declareChoice(flags, &f.coords, "coords",
		"(column,row) from the bottom left, or (row,column) from the top left", "xy", "rc")
	return f
}

// inline reports whether a flag can stand in place of BOARD.
func (f *puzzleFlags) inline() bool { return f.flags.Changed("size") || f.flags.Changed("board") }

func (f *puzzleFlags) notation(p *puzzle.Puzzle) answer.Notation {
	if f.coords == "rc" {
		return answer.RC(p)
	}
	return answer.XY(p)
}

// given returns the settings of the flags, with the files that they name still unread.
func (f *puzzleFlags) given() puzzle.Settings {
	settings := f.settings
	if !f.flags.Changed("game") {
		settings.Game = ""
	}
	return settings
}

// readOptions says how the text of a board is read.
func (f *puzzleFlags) readOptions(note func(string)) puzzle.ReadOptions {
	options := puzzle.ReadOptions{On: f.on, Note: note, Width: f.size.Width, Height: f.size.Height, Layout: f.layout}
	if f.flags.Changed("transpose") {
		options.Transpose = &f.transpose
	}
	return options
}
