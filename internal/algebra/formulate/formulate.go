// Package formulate states a least-weight question as a model of package encode. The
// same models go to gophersat and into exported files. Each rule adds its own
// constraints to a [Formula].
//
// Variables 1 to N are the N presses, in reading order. With more than two states, the
// model is [Counts], which has several variables for each.
package formulate

import (
	"fmt"

	"relight/encode"
	"relight/gf2"
	"relight/internal/algebra/coset"
)

// Limits on a model, which takes up to 400 bytes for each press, and 4 for each
// variable of an XOR.
const (
	maxPresses   = 1 << 22
	maxXORLength = 1 << 27
)

// Formula is a model that minimises the number of presses.
type Formula struct {
	encode.Model
	// Presses holds the variable of each press.
	Presses []encode.Var
}

// New returns a formula over a number of presses, with no constraints yet.
func New(presses int) *Formula {
	f := new(Formula)
	f.Presses = f.NewVars(presses)
	f.Objective = encode.Terms(1, f.Presses...)
	return f
}

// CheckPresses refuses a model that would have too many variables for its presses.
func CheckPresses(variables int) error {
	if variables > maxPresses {
		return fmt.Errorf("%w: a model with %d variables for its presses would pass the limit of %d",
			coset.ErrTooLarge, variables, maxPresses)
	}
	return nil
}

// CheckLength refuses XORs that would hold too many variables in all.
func CheckLength(length int64) error {
	if length > maxXORLength {
		return fmt.Errorf("%w: the XORs would hold %d variables, past the limit of %d",
			coset.ErrTooLarge, length, maxXORLength)
	}
	return nil
}

// Unsolvable is what elimination leaves of a system with no solution: 0 = 1.
func Unsolvable(presses int) *Formula {
	f := New(presses)
	f.XOR(true)
	return f
}

// Span states that the presses are base plus a vector of the parts. The presses at their
// pivots are free, and each other press is a sum of those.
func Span(base gf2.Vector, parts []*coset.Part) (*Formula, error) {
	if err := CheckLength(SpanLength(parts)); err != nil {
		return nil, err
	}
	f := New(base.Len())
	stated := gf2.NewVector(base.Len())
	for _, part := range parts {
		for _, pivot := range part.Pivots {
			stated.Flip(int(part.Coordinates[pivot]))
		}
		columns := part.Basis.Transpose()
		for column, press := range part.Coordinates {
			if stated.Get(int(press)) {
				continue
			}
			stated.Flip(int(press))
			vars := []encode.Var{f.Presses[press]}
			odd := base.Get(int(press))
			for row := range columns.Row(column).Ones() {
				pivot := part.Coordinates[part.Pivots[row]]
				vars = append(vars, f.Presses[pivot])
				odd = odd != base.Get(int(pivot))
			}
			f.XOR(odd, vars...)
		}
	}
	// The presses outside every part are the same in all solutions.
	stated.Invert()
	for press := range stated.Ones() {
		f.XOR(base.Get(press), f.Presses[press])
	}
	return f, nil
}

// SpanLength is about the number of variables in the XORs of a [Span].
func SpanLength(parts []*coset.Part) (length int64) {
	for _, part := range parts {
		for row := range part.Basis.Rows() {
			length += int64(part.Basis.Row(row).Weight())
		}
	}
	return length
}

// Priced multiplies the terms of an objective by the costs of their presses. Each press must have as many terms, in
// order. Those that come to nothing are left out.
func Priced(objective []encode.Term, costs []int32) (priced []encode.Term) {
	if costs == nil {
		return objective
	}
	for i, term := range objective {
		term.Weight *= costs[i/(len(objective)/len(costs))]
		if term.Weight != 0 {
			priced = append(priced, term)
		}
	}
	return priced
}
