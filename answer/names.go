package answer

// Presses that go by name.

import (
	"slices"
	"strconv"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
	"relight/puzzle"
)

func (n Notation) isNamed(at puzzle.Point) bool {
	return n.names != nil && at.X >= 1 && int(at.X) <= len(n.names.List)
}

// Names returns the name of each press as it is, with no quotes. It is nil if the presses have none.
func (n Notation) Names(presses []puzzle.Point) []string {
	if n.names == nil {
		return nil
	}
	names := make([]string, len(presses))
	for i, at := range presses {
		if n.isNamed(at) {
			names[i] = n.names.List[at.X-1]
		}
	}
	return names
}

// parseNames also takes the numbers that JSON has, unless one could be a name.
func (n Notation) parseNames(source scan.Span, notes *scan.Notes) (presses []puzzle.Point, err error) {
	if source.TrimSpace().Empty() {
		return nil, errEmptyAnswer
	}
	indices, err := n.names.Read(source, "press")
	if err == nil {
		presses = make([]puzzle.Point, len(indices))
		for i, index := range indices {
			presses[i] = puzzle.Point{X: int32(index + 1), Y: 1}
		}
		return presses, nil
	}
	isNumber := func(name string) bool { _, err := strconv.ParseFloat(name, 64); return err == nil }
	if source = source.TrimSpace(); source.HasPrefix("[") && !slices.ContainsFunc(n.names.List, isNumber) {
		if presses, numbersErr := n.parseList(source, notes); numbersErr == nil {
			return presses, nil
		}
	}
	return nil, err
}

// CheckNames returns an error if the result calls its presses otherwise than a question does, as it would once the lines of a file have moved.
func (r *Result) CheckNames(q Question) error {
	if r.PressNames != nil && (len(r.PressNames) != len(r.Presses) || !slices.Equal(r.PressNames, XY(q).Names(r.Presses))) {
		return fault.Invalid(`the result's field "press_names" does not hold the names that its presses have in this puzzle`)
	}
	return nil
}
