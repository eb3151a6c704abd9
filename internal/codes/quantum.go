package codes

// Every quantum code comes down to one form. A word satisfies some checks, and is no sum of some trivial words. A CSS code has
// two such sides, in which its matrices trade places.
//
// Any other stabilizer code has one side, with three columns for each qubit: X, Y and Z. A generator checks the two that
// anticommute with its own letter there. The trivial words are the generators, and all three columns of a qubit together. A
// lightest word never has two columns of one qubit, as the third does the same.

import (
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/lists"
	"relight/puzzle"
)

// The types of word that a CSS code has. One of type X commutes with the Z checks.
const (
	SideX = "x"
	SideZ = "z"
)

// Side is one kind of word.
type Side struct {
	// Checks is nil for quiet patterns. With [Options.Gauge], a word must satisfy only those sums of its rows that every
	// trivial word satisfies, which are the centre of the gauge group.
	Checks *Matrix
	// Trivial is set in a quantum code. Its rows span the words that do not count.
	Trivial *Matrix
	// Type is set in a CSS code.
	Type string
}

// paulis is the number of columns that a qubit has.
const paulis = 3

func (c *Code) setCSS() error {
	x, z := &c.h, c.options.CSS
	c.sides = slices.DeleteFunc([]Side{{x, z, SideZ}, {z, x, SideX}}, func(s Side) bool { return c.options.Side != "" && s.Type != c.options.Side })
	if i, j, found := firstOdd(*x, *z); found && !c.options.Gauge {
		return fault.Invalid("the checks do not commute: row %d of the first matrix and row %d of the second share an odd number of "+
			"qubits; if they generate a gauge group, give %w", i+1, j+1, fault.Gauge)
	}
	return nil
}

func (c *Code) setStabilizer() error {
	rows, n := c.h.Height, len(c.h.Columns)/2
	checks, trivial := Matrix{Height: rows}, Matrix{Height: rows + n}
	q := qubits{columns: columns{Matrix{Height: rows}, c.options.Costs}}
	for qubit := range n {
		x, z := c.h.Columns[qubit], c.h.Columns[n+qubit]
		checks.Columns = append(checks.Columns, z, lists.Odd(slices.Concat(x, z)), x)
		own := []int32{int32(rows + qubit)} // a Y in a generator is written as X and Z
		trivial.Columns = append(trivial.Columns, slices.Concat(x, own), own, slices.Concat(z, own))
		if costs := c.options.Costs; costs != nil {
			q.each = append(q.each, costs[qubit], costs[qubit], costs[qubit])
		}
	}
	q.Columns = checks.Columns
	c.Question, c.sides = q, []Side{{Checks: &checks, Trivial: &trivial}}
	if i, j, found := firstOdd(checks, trivial); found && !c.options.Gauge {
		return fault.Invalid("rows %d and %d do not commute; if the rows generate a gauge group, give %w", i+1, j+1, fault.Gauge)
	}
	return checks.check()
}

// firstOdd looks for a row of each matrix, such that the two share an odd number of columns.
func firstOdd(a, b Matrix) (i, j int, found bool) {
	odd := make([]bool, b.Height)
	for i, row := range a.Rows() {
		for _, column := range row {
			for _, other := range b.Columns[column] {
				odd[other] = !odd[other]
			}
		}
		for _, column := range row {
			for _, other := range b.Columns[column] {
				if odd[other] {
					return i, int(other), true
				}
			}
		}
	}
	return 0, 0, false
}

// qubits names the columns of a stabilizer code as a result has them: X is the qubit, and Y the letter.
type qubits struct {
	columns
	each []int32 // the costs by column
}

func (q qubits) Costs() []int32 { return q.each }

func (q qubits) PressAt(index int) puzzle.Point {
	return puzzle.Point{X: int32(index/paulis + 1), Y: int32(index%paulis + 1)}
}

func (q qubits) PressIndex(at puzzle.Point) (index int, ok bool) {
	return paulis*(int(at.X)-1) + int(at.Y) - 1, at.X >= 1 && int(at.X) <= len(q.Columns)/paulis && at.Y >= 1 && at.Y <= paulis
}

// Word names some columns, which rise. Two on one qubit of a stabilizer code become the third, and three become none.
func (c *Code) Word(columns []int32) (word []puzzle.Point) {
	for _, column := range columns {
		at, last := c.PressAt(int(column)), len(word)-1
		if !c.IsPauli() || last < 0 || word[last].X != at.X {
			word = append(word, at)
		} else if word[last].Y ^= at.Y; word[last].Y == 0 { // the letters are 1, 2 and 3, so this is their product
			word = word[:last]
		}
	}
	return word
}
