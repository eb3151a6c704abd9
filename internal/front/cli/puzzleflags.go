package cli

import (
	"github.com/spf13/pflag"

	"relight/code"
	"relight/internal/codes"
	"relight/puzzle"
)

// puzzleFlags are the same on every command. Nothing changes them once they are parsed, and a pointer is nil unless its
// flag was given.
type puzzleFlags struct {
	settings     puzzle.Settings
	reading      puzzle.ReadOptions
	size         size
	coords       string
	states       *int
	wrap, inside *bool

	board, start, goal, costs, locked, after, css, logicals *string
	distance                                                bool
	code                                                    code.Options
}

func declarePuzzleFlags(flags *pflag.FlagSet) *puzzleFlags {
	f := &puzzleFlags{coords: "xy"}
	declareChoice(flags, &f.settings.Game, "game", "the rules, by default ponder", puzzle.Games()...)
	flags.Var(optionalText{&f.board}, "board", "the `ROWS` themselves in place of BOARD, as in 0011/1101/0110/0001")
	flags.Var(&f.size, "size", "W columns by H rows: the shape of BOARD or, without one, a blank board")
	flags.Var(optionalText{&f.start}, "start",
		"the `START` of --size, or of a game without a grid: off (default), on, checkerboard, a file, rows, or names")
	flags.Var(optionalText{&f.after}, "after", "start where these `MOVES` lead: a list, or a file")
	flags.Var(optionalText{&f.goal}, "goal", "another `GOAL`: on, off, checkerboard, same, a file, or rows with ? for any")
	flags.Var(count{&f.states, 30}, "states", "a bulb has `M` states, up to 10, and a press adds 1 (default 2)")
	declareChoice(flags, &f.settings.Press, "press", "which bulbs may be pressed",
		puzzle.PressAny, puzzle.PressOff, puzzle.PressOn)
	declareSwitch(flags, &f.wrap, "wrap", "join opposite edges (classic and lamps)")
	flags.StringVar(&f.settings.Pattern, "pattern", "", "another stencil for classic, as `ROWS` such as 111/101/111")
	declareSwitch(flags, &f.inside, "inside", "allow only presses whose whole pattern lies on the board")
	flags.Var(optionalText{&f.costs}, "costs", "minimise the total of these `COSTS`, one for each press: numbers, or a file")
	flags.Var(optionalText{&f.locked}, "locked", "`PRESSES` that may not be made: a list, or a file")
	flags.StringVar(&f.reading.Alphabet, "alphabet", "", "the `CHARS` of the states from 0 upwards, as in 123 or NESW")
	flags.StringVar(&f.reading.On, "on", "", "the `CHARS` that mean on, for a board in another alphabet")
	f.declareMatrixLayout(flags)
	flags.BoolVar(&f.reading.Directed, "directed", false, "in a graph, pressing U toggles V, and not the reverse")
	declareChoice(flags, &f.coords, "coords",
		"(column,row) from the bottom left, or (row,column) from the top left", "xy", "rc")
	return f
}

func (f *puzzleFlags) declareMatrixLayout(flags *pflag.FlagSet) {
	declareChoice(flags, &f.reading.Header, "header", "whether a first line of numbers is counts or sizes, and no data", "yes", "no")
	declareSwitch(flags, &f.reading.Transpose, "transpose", "a matrix has a row for each press")
}

// declareCode adds the flags that ask for a distance.
func (f *puzzleFlags) declareCode(flags *pflag.FlagSet, usage string) {
	flags.BoolVar(&f.distance, "distance", false, usage+" the fewest presses, above 0, that change nothing")
	flags.Var(optionalText{&f.css}, "css", "with --distance: BOARD holds the X checks of a quantum code, and `FILE` its Z checks")
	flags.Var(optionalText{&f.logicals}, "logicals", "with --distance: a word must be odd on some row of the matrix in `FILE`")
	flags.BoolVar(&f.code.Generator, "generator", false, "with --distance: the rows of BOARD generate the code")
	flags.BoolVar(&f.code.Stabilizer, "stabilizer", false, "with --distance: the rows of BOARD generate a stabilizer code, as (X|Z)")
	flags.BoolVar(&f.code.Gauge, "gauge", false, "with --distance: the rows, with those of --css, generate a subsystem code's gauge group")
	declareChoice(flags, &f.code.Side, "side", "with --css: only the logical operators of one type", codes.SideX, codes.SideZ)
}

// asksDistance is the usage of --distance in a command that otherwise asks for a solution.
const asksDistance = "take the distance as the question:"

func (f *puzzleFlags) hasSize() bool { return f.size.Width > 0 }

// inline reports whether a flag can stand in place of BOARD.
func (f *puzzleFlags) inline() bool { return f.hasSize() || f.board != nil }
