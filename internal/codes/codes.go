// Package codes describes the question of a distance: which vectors are the words of a code, and what each costs. The
// checker and the solver share it, as they share package puzzle. Package code offers it to other programs.
package codes

import (
	"cmp"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/read/costtext"
	"relight/internal/read/wiringtext"
	"relight/internal/scope"
	"relight/puzzle"
)

// Matrix is a sparse matrix over GF(2).
type Matrix struct {
	// Height is the number of rows.
	Height int
	// Columns lists the rows in which each column has a 1, in rising order and from 0.
	Columns [][]int32
}

// MatrixOf returns the wiring of a puzzle of the game matrix, with two states.
func MatrixOf(p *puzzle.Puzzle) Matrix {
	return Matrix{p.Start().Width, p.Rule().(puzzle.Wiring).Toggles}
}

// Rows lists the columns in which each row has a 1.
func (m Matrix) Rows() [][]int32 {
	rows := make([][]int32, m.Height)
	for column, ones := range m.Columns {
		for _, row := range ones {
			rows[row] = append(rows[row], int32(column))
		}
	}
	return rows
}

func (m Matrix) check() error {
	if min(m.Height, len(m.Columns)) < 1 || max(m.Height, len(m.Columns)) > wiringtext.MaxNumbered {
		return fault.Invalid("a matrix has from 1 to %d rows and columns, not %d and %d", wiringtext.MaxNumbered, m.Height, len(m.Columns))
	}
	for column, ones := range m.Columns {
		for i, row := range ones {
			if row < 0 || int(row) >= m.Height || i > 0 && row <= ones[i-1] {
				return fault.Invalid("Columns[%d] must list rows from 0 to %d in rising order, each once", column, m.Height-1)
			}
		}
	}
	return nil
}

// Options say which vectors are the words, given a matrix H. With none of the first three, they are all x with Hx = 0
// but zero. At most one of those may be set.
type Options struct {
	// CSS holds the Z checks of a quantum code, whose X checks are H. A word satisfies the checks of one kind, and is no sum
	// of those of the other.
	CSS *Matrix
	// Logicals is a matrix L. A word has Hx = 0 and Lx ≠ 0.
	Logicals *Matrix
	// Generator says that the words are the sums of the rows of H.
	Generator bool
	// Costs, if set, weighs each column.
	Costs []int32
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
	source  *puzzle.Puzzle
}

// New returns the code of a matrix.
func New(h Matrix, options Options) (*Code, error) {
	if err := h.check(); err != nil {
		return nil, err
	}
	if costs := options.Costs; costs != nil {
		if err := costtext.Check(fault.Advice("code.Options.Costs"), costs, len(h.Columns), 2); err != nil {
			return nil, err
		}
	}
	c := &Code{Question: columns{h, options.Costs}, h: h, options: options}
	switch second := options.Second(); {
	case second == nil:
		return c, nil
	case options.Generator || options.CSS != nil && options.Logicals != nil:
		return nil, fault.InvalidSetting("give only one of %w, %w and %w", fault.CSS, fault.Logicals, fault.Generator)
	case second.check() != nil:
		return nil, second.check()
	case len(second.Columns) != len(h.Columns):
		return nil, fault.Invalid("the matrices have %d and %d columns, and both need one for each position of the code",
			len(h.Columns), len(second.Columns))
	case options.CSS != nil:
		return c, checkCommute(h, *second)
	}
	return c, nil
}

// Of returns the code of a puzzle's wiring, with its costs. With no options its words are the quiet patterns, in any
// finite game. The start and the goal play no part, but results record them.
func Of(p *puzzle.Puzzle, options Options) (*Code, error) {
	if err := scope.Check(scope.Distance, p); err != nil {
		return nil, err
	}
	switch p, options.Costs = p.Unrestricted(), p.Costs(); {
	case options.Second() == nil && !options.Generator:
		return &Code{Question: p, options: options, source: p}, nil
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

// Sides returns the number of kinds of word: two in a quantum code, and else one.
func (c *Code) Sides() int {
	if c.options.CSS != nil {
		return 2
	}
	return 1
}

// HasLength reports whether the words are those of a binary code, and not presses of a game.
func (c *Code) HasLength() bool { return c.Statement().Game == puzzle.Matrix && c.States() == 2 }

func checkCommute(x, z Matrix) error {
	odd := make([]bool, z.Height)
	for i, row := range x.Rows() {
		for _, qubit := range row {
			for _, check := range z.Columns[qubit] {
				odd[check] = !odd[check]
			}
		}
		for _, qubit := range row {
			for _, check := range z.Columns[qubit] {
				if odd[check] {
					return fault.Invalid("the checks do not commute: row %d of the first matrix and row %d of the second "+
						"share an odd number of columns", i+1, check+1)
				}
			}
		}
	}
	return nil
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
