// Package codetext reads what people who work on quantum codes bring, apart from matrices: Stim's detector error models, and
// Pauli strings.
package codetext

import (
	"iter"

	"relight/internal/read/scan"
)

// dataLines yields the lines that hold more than a comment, without that. It also drops the quotes and the empty cells that a
// spreadsheet or a program's list puts around a line.
func dataLines(source scan.Span) iter.Seq[scan.Span] {
	return func(yield func(scan.Span) bool) {
		for line := range source.Lines() {
			line, _, _ = line.Cut("#")
			if line = line.Trim(scan.Space + `,;"'`); !line.Empty() && !yield(line) {
				return
			}
		}
	}
}
