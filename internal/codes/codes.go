// Package codes describes the question of a distance: which vectors are the words of a code, and what each costs. The
// checker and the solver share it, as they share package puzzle. Package code offers it to other programs.
package codes

import (
	"cmp"
	"fmt"
	"slices"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/costtext"
	"relight/internal/scope"
	"relight/puzzle"
)

// Options say which vectors are the words, given a matrix H. With none of the first four, they are all x with Hx = 0
// but zero. At most one of those may be set.
type Options struct {
	// CSS holds the Z checks of a quantum code, whose X checks are H. A word satisfies the checks of one kind, and is no sum
	// of those of the other.
	CSS *Matrix
	// Logicals is a matrix L. A word has Hx = 0 and Lx ≠ 0.
	Logicals *Matrix
	// Generator says that the words are the sums of the rows of H.
	Generator bool
	// Stabilizer says that the rows of H generate a stabilizer code, as (X|Z). The weight then counts qubits.
	Stabilizer bool

	// Gauge says that the rows generate the gauge group of a subsystem code. Without CSS, it implies Stabilizer.
	Gauge bool
	// Side, if set, keeps a CSS code to the words of type [SideX] or [SideZ].
	Side string
	// Costs, if set, weighs each column, or each qubit.
	Costs []int32
}

// isPauli reports whether H is (X|Z).
func (o Options) isPauli() bool { return o.Stabilizer || o.Gauge && o.CSS == nil }

// IsPlain reports whether the words are all x with Hx = 0 but zero.
func (o Options) IsPlain() bool {
	return o.Second() == nil && !o.Generator && !o.isPauli() && o.Side == ""
}

func (o Options) check() error {
	var given []error
	for setting, isGiven := range map[fault.Setting]bool{
		fault.CSS: o.CSS != nil, fault.Logicals: o.Logicals != nil, fault.Generator: o.Generator,
		fault.Stabilizer: o.Stabilizer, fault.Gauge: o.isPauli() && !o.Stabilizer,
	} {
		if isGiven {
			given = append(given, setting)
		}
	}
	slices.SortFunc(given, func(a, b error) int { return cmp.Compare(a.(fault.Setting), b.(fault.Setting)) })
	switch {
	case len(given) > 1:
		return fault.InvalidSetting("give only one of %w and %w", given[0], given[1])
	case o.Side != "" && o.Side != SideX && o.Side != SideZ:
		return fault.InvalidSetting("%w is x or z, not %.20q", fault.Side, o.Side)
	case o.Side != "" && o.CSS == nil:
		return fault.InvalidSetting("only a code with %w has two sides, so %w does not apply", fault.CSS, fault.Side)
	case o.Second() != nil:
		return o.Second().check()
	}
	return nil
}

// Second returns the matrix that CSS or Logicals holds, or nil.
func (o Options) Second() *Matrix { return cmp.Or(o.CSS, o.Logicals) }

// Code is the question of a distance. It never changes, so any number of goroutines may share it. It shares the matrices
// that it is given, so leave those unchanged.
type Code struct {
	// Question names the columns, as the presses of a result.
	answer.Question
	h       Matrix
	options Options
	sides   []Side
	source  *puzzle.Puzzle
	isModel bool
}

// New returns the code of a matrix.
func New(h Matrix, options Options) (*Code, error) {
	if err := cmp.Or(h.check(), options.check()); err != nil {
		return nil, err
	}
	c := &Code{Question: columns{h, options.Costs}, h: h, options: options}
	c.sides = []Side{{Checks: &c.h}}
	var err error
	if options.Costs != nil {
		err = costtext.Check(fault.Advice("code.Options.Costs"), options.Costs, c.Length(), 2)
	}
	switch second := options.Second(); {
	case c.IsPauli() && len(h.Columns)%2 == 1:
		err = fault.Invalid("a row of (X|Z) has two bits for each qubit, but these have %d", len(h.Columns))
	case second != nil && len(second.Columns) != len(h.Columns):
		err = fault.Invalid("the matrices have %d and %d columns, and both need one for each position of the code",
			len(h.Columns), len(second.Columns))
		if h.Height == second.Height {
			err = fault.Errorf("%w; if they have a row for each, give %w", err, fault.Transpose)
		}
	case err != nil:
	case c.IsPauli():
		err = c.setStabilizer()
	case options.CSS != nil:
		err = c.setCSS()
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Of returns the code of a puzzle's wiring, with its costs. With no options its words are the quiet patterns, in any
// finite game. The start and the goal play no part, but results record them. A stabilizer code has no such puzzle.
func Of(p *puzzle.Puzzle, options Options) (*Code, error) {
	if err := scope.Check(scope.Distance, p); err != nil {
		return nil, err
	}
	switch p, options.Costs = p.Unrestricted(), p.Costs(); {
	case options.IsPlain():
		return &Code{Question: p, options: options, sides: make([]Side, 1), source: p}, nil
	case p.Settings().Game != puzzle.Matrix || p.States() != 2 || !p.Plain():
		return nil, fault.InvalidSetting("a code needs the game %s, with two states, no locks and no ? in its goal", puzzle.Matrix)
	}
	c, err := New(MatrixOf(p), options)
	if err != nil {
		return nil, err
	}
	c.Question, c.source = p, p
	return c, nil
}

// H returns the matrix, unless the words are quiet patterns.
func (c *Code) H() Matrix { return c.h }

// Options returns those that the code was made with.
func (c *Code) Options() Options { return c.options }

// Source returns the puzzle that the code was taken from, or nil.
func (c *Code) Source() *puzzle.Puzzle { return c.source }

// IsQuiet reports whether the words are the quiet patterns of the source, whose rule then stands for a matrix.
func (c *Code) IsQuiet() bool { return c.h.Columns == nil }

// Sides returns the kinds of word: two in a CSS code, unless one was chosen, and else one.
func (c *Code) Sides() []Side { return c.sides }

// IsPauli reports whether a word is a Pauli string, with three columns for each qubit.
func (c *Code) IsPauli() bool { return c.options.isPauli() }

// IsModel reports whether the columns are the errors of a detector error model.
func (c *Code) IsModel() bool { return c.isModel }

// Length returns the number of positions, qubits or errors. It is 0 if the words are presses of a game, and no binary code.
func (c *Code) Length() int {
	switch {
	case c.IsPauli():
		return len(c.h.Columns) / 2
	case c.Statement().Game == puzzle.Matrix && c.States() == 2:
		return c.Presses()
	}
	return 0
}

// String names a code that has a length, as in "a quantum code, of length 7".
func (c *Code) String() string {
	kind := "code with these checks"
	switch o := c.options; {
	case c.isModel:
		return fmt.Sprintf("a detector error model with %s, %s and %s",
			phrase.Count(c.Presses(), "error"), phrase.Count(c.h.Height, "detector"), phrase.Count(o.Logicals.Height, "observable"))
	case o.Gauge:
		kind = "subsystem code"
	case o.Stabilizer:
		kind = "stabilizer code"
	case o.CSS != nil:
		kind = "quantum code"
	case o.Logicals != nil:
		kind = "code with these logical operators"
	case o.Generator:
		kind = "code with these generators"
	}
	if c.options.Side != "" {
		kind += " on side " + c.options.Side
	}
	return fmt.Sprintf("a %s, of length %d", kind, c.Length())
}

// columns names those of a matrix as the game matrix does, so that a result reads the same however its code was made.
type columns struct {
	Matrix
	costs []int32
}

func (c columns) Statement() puzzle.Statement {
	s := puzzle.Statement{Settings: puzzle.Matrix.Usual(), Width: c.Height, Height: 1}
	s.States, s.Costs = 0, c.costs
	return s
}

func (c columns) States() int                    { return 2 }
func (c columns) Presses() int                   { return len(c.Columns) }
func (c columns) NumbersPresses() bool           { return true }
func (c columns) Costs() []int32                 { return c.costs }
func (c columns) PressAt(index int) puzzle.Point { return puzzle.Point{X: int32(index + 1), Y: 1} }

func (c columns) PressIndex(at puzzle.Point) (index int, ok bool) {
	return int(at.X) - 1, at.X >= 1 && int(at.X) <= len(c.Columns) && at.Y == 1
}
