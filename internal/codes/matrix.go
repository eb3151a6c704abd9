package codes

import (
	"relight/internal/base/fault"
	"relight/internal/read/wiringtext"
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
