package codes

import (
	"relight/internal/base/fault"
	"relight/internal/read/codetext"
	"relight/internal/read/scan"
)

// Model is a detector error model. Both matrices have a column for each error, in the order of the flattened model. That of an
// error of probability 0 is empty.
type Model struct {
	Detectors, Observables Matrix
	Probabilities          []float64
}

// ParseModel reads Stim's format.
func ParseModel(source scan.Span) (Model, error) {
	read, err := codetext.ReadModel(source)
	n := len(read.Errors)
	m := Model{Matrix{read.Detectors, make([][]int32, n)}, Matrix{read.Observables, make([][]int32, n)}, make([]float64, n)}
	for i, e := range read.Errors {
		m.Detectors.Columns[i], m.Observables.Columns[i], m.Probabilities[i] = e.Detectors, e.Observables, e.Probability
	}
	return m, err
}

// Code returns the question of the model's distance: the fewest errors that flip an observable and no detector. Costs may be nil.
func (m Model) Code(costs []int32) (*Code, error) {
	if m.Observables.Height == 0 {
		return nil, fault.Invalid("the model has no observable, and so no distance")
	}
	m.Detectors.Height = max(m.Detectors.Height, 1)
	c, err := New(m.Detectors, Options{Logicals: &m.Observables, Costs: costs})
	if err == nil {
		c.isModel = true
	}
	return c, err
}
