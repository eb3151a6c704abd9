package codes

import (
	"io"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/read/codetext"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
	"relight/puzzle"
)

// ReadMatrix takes any form that the game matrix has.
func ReadMatrix(r io.Reader, options puzzle.ReadOptions) (Matrix, error) {
	p, err := puzzle.Read(r, puzzle.Settings{Game: puzzle.Matrix, States: 2, Goal: puzzle.GoalOff}, options)
	if err != nil {
		return Matrix{}, err
	}
	return MatrixOf(p), nil
}

// IsStabilizers reports whether a text can only be a stabilizer code. A complex matrix with no imaginary part is a plain one.
func IsStabilizers(source scan.Span) bool {
	if !wiringtext.IsComplex(source) {
		return codetext.IsPauli(source, false)
	}
	h, err := ParseStabilizers(source, puzzle.ReadOptions{})
	return err != nil || slices.ContainsFunc(h.Columns[len(h.Columns)/2:], func(rows []int32) bool { return len(rows) > 0 })
}

// ParseStabilizers returns the matrix (X|Z), from Pauli strings, from a complex Matrix Market file, or from any other matrix.
func ParseStabilizers(source scan.Span, options puzzle.ReadOptions) (h Matrix, err error) {
	isComplex := wiringtext.IsComplex(source)
	switch {
	case !isComplex && !codetext.IsPauli(source, true):
		return ReadMatrix(strings.NewReader(source.String()), options)
	case options.Transpose != nil && *options.Transpose:
		return h, fault.InvalidSetting("each row of this form is a generator, so %w does not apply", fault.Transpose)
	case isComplex:
		file, err := wiringtext.SparseMatrix(source, wiringtext.Options{Symplectic: true})
		return Matrix{file.Width, file.Toggles}, err
	}
	h.Height, h.Columns, err = codetext.ReadPauli(source)
	return h, err
}
