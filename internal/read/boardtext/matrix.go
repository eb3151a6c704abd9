package boardtext

// Cells in a single pair of square brackets: a matrix of MATLAB, Octave or Julia, or a flat list.

import (
	"cmp"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// isMatrix reports whether all the cells stand in the one pair of square brackets that opens at start. Where each row
// has its own, semicolons stand between cells, and so they do in "[1; 0; 1]".
func isMatrix(source scan.Span, start int) bool {
	inside, after, closed := source.From(start).Cut("]")
	first, _, _ := inside.From(1).TrimSpace().Cut(";\n")
	isRow := start == 0 && !strings.Contains(inside.String(), "\n") &&
		(countCells(first) < 2 || !strings.Contains(inside.String(), ";"))
	return inside.HasPrefix("[") && closed && !isRow && !after.TrimLeft(scan.Space+",").HasPrefix("[")
}

// checkNotWrapped is for a matrix with no semicolons. Its lines are its rows, as in MATLAB and Julia, unless they
// look like one long list that a program has wrapped: they end in commas, differ in length, or fill the screen.
func checkNotWrapped(inside scan.Span) error {
	const fullLine = 70
	lines, cells, width := 0, 0, 0
	wrapped, full := false, false
	for line := range inside.Lines() {
		count := countCells(line)
		lines, cells, width = lines+1, cells+count, cmp.Or(width, count)
		wrapped = wrapped || strings.HasSuffix(line.String(), ",") || count != width
		full = full || line.Len() >= fullLine
	}
	if lines > 1 && (wrapped || full && lines != width) {
		return inside.Errorf("this list of %d cells does not show where its rows end; give its shape with %w", cells, fault.Size)
	}
	return nil
}

// continuation matches the end of a line of MATLAB that goes on below. It would pass for three bulbs that are off.
var continuation = lazy.Compile(`[;\[]\s*\.\.\.$`)

func (g *grid[C]) readMatrix(source scan.Span, start int) error {
	matrix, after, _ := source.From(start).Cut("]")
	if !strings.ContainsAny(matrix.String(), ";%") {
		if err := checkNotWrapped(matrix.From(1)); err != nil {
			return err
		}
	}
	for line := range matrix.Split("\n") {
		code, _, hasComment := line.Cut("%")
		if hasComment {
			if err := g.skip(line.From(code.Len())); err != nil {
				return err
			}
		}
		code = code.TrimSpace()
		if line.End() != matrix.End() && continuation().MatchString(code.String()) {
			code = code.TrimRight(".")
		}
		for row := range code.TrimLeft("[").Split(";") {
			row = row.TrimSpace()
			if row.Empty() {
				continue
			}
			if err := g.addRow(row); err != nil {
				return err
			}
		}
	}
	if after.HasPrefix("'", ".'") {
		return after.Errorf("this ' transposes the matrix, which is not read; give its rows as they are meant")
	}
	return g.skipAround(source.Slice(0, start), after)
}
