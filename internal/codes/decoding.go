package codes

// The question of a decoder: which errors of least weight flip just the detectors that have fired?

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/costtext"
)

const (
	// Weights that are not all whole are held to one part in Precision, and are at most MaxWeight in size. That of the
	// smallest probability is less.
	Precision = 10_000
	MaxWeight = 1000

	// Never is the cost of an error that cannot occur, and Always that of one that must. Neither counts in a total.
	Never  = math.MaxInt32
	Always = math.MinInt32
)

// Channel holds the errors that a decoder chooses from. It never changes, and shares the matrices that it is given.
type Channel struct {
	Detectors Matrix
	// Observables may be nil.
	Observables *Matrix
	// Costs holds the weight of each error, times Scale.
	Costs []int32
	Scale float64
}

// NewChannel takes a weight for each column, or nil for 1 each. A weight may be negative, or infinite either way.
func NewChannel(h Matrix, weights []float64, logicals *Matrix) (*Channel, error) {
	// A model may lack detectors or observables, where a code's matrices have rows.
	padded := func(m Matrix) Matrix { return Matrix{cmp.Or(m.Height, 1), m.Columns} }
	options := Options{}
	if logicals != nil {
		options.Logicals = new(padded(*logicals))
	}
	if _, err := New(padded(h), options); err != nil {
		return nil, err
	}
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(h.Columns))
	} else if len(weights) != len(h.Columns) {
		return nil, fault.Invalid("there are %s, but the matrix has %s", phrase.Count(len(weights), "weight"), phrase.Count(len(h.Columns), "column"))
	}
	c, most, total := &Channel{h, logicals, make([]int32, len(weights)), 1}, float64(costtext.MaxCost), 0.0
	if slices.ContainsFunc(weights, func(w float64) bool { return w != math.Trunc(w) }) {
		c.Scale, most = Precision, MaxWeight
		// If all weights are small, they keep as many digits as others do.
		largest := 0.0
		for _, weight := range weights {
			if !math.IsInf(weight, 0) {
				largest = max(largest, math.Abs(weight))
			}
		}
		for largest*c.Scale < Precision && c.Scale < 1e300 {
			c.Scale *= 10
		}
	}
	for i, weight := range weights {
		switch {
		case math.IsInf(weight, 1):
			c.Costs[i] = Never
		case math.IsInf(weight, -1):
			c.Costs[i] = Always
		case math.Abs(weight) <= most:
			c.Costs[i], total = int32(math.Round(weight*c.Scale)), total+math.Abs(weight)*c.Scale
		default:
			return nil, fault.Invalid("weight %d is %g, but a weight is at most %d in size, or %d if all are whole numbers",
				i+1, weight, MaxWeight, costtext.MaxCost)
		}
	}
	if total > math.MaxInt/4 {
		return nil, fault.TooLarge("the weights add up to more than this machine's 32 bits can hold")
	}
	return c, nil
}

// Weights returns ln((1−p)/p) for each error, so that the lightest set is the most likely. Errors with the same targets cannot
// be told apart. The first stands for an odd number of them, and the others for none.
func (m Model) Weights() []float64 {
	probabilities, firsts := slices.Clone(m.Probabilities), make(map[string]int, len(m.Probabilities))
	var key []byte
	for i, p := range m.Probabilities {
		key = AppendKey(key[:0], m.Detectors.Columns[i], m.Observables.Columns[i], 0)
		if first, isKnown := firsts[string(key)]; isKnown {
			probabilities[first], probabilities[i] = probabilities[first]*(1-p)+p*(1-probabilities[first]), 0
		} else if p > 0 {
			firsts[string(key)] = i
		}
	}
	for i, p := range probabilities {
		probabilities[i] = math.Log1p(-p) - math.Log(p)
	}
	return probabilities
}

// AppendKey spells a column, with its checks moved down by some number, for use in a map.
func AppendKey(key []byte, checks, logicals []int32, shift int32) []byte {
	for _, check := range checks {
		key = binary.AppendVarint(key, 2*int64(check-shift))
	}
	for _, logical := range logicals {
		key = binary.AppendVarint(key, 2*int64(logical)+1)
	}
	return key
}
