package solver

// Two things make the distance of a circuit easier than its size suggests. Both are found from the matrices alone.

import (
	"context"
	"math"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/overtime"
	"relight/internal/codes"
	"relight/internal/search/minimize"
)

// projection is a code with the checks of one basis. Of the columns that have become alike, it keeps the cheapest.
type projection struct {
	*codes.Code
	// origin has, for each column, one of the whole code that is in no other check and costs the same, or else -1.
	origin []int32
}

// project returns nil if nothing is left of the code.
func project(c *codes.Code) *projection {
	whole, logicals, costs := c.H(), *c.Options().Logicals, problem.Costs(c.Costs())
	h, l, numbers := codes.Matrix{}, codes.Matrix{Height: logicals.Height}, make([]int32, whole.Height)
	for check, isKept := range codes.OneBasis(whole, logicals) {
		if numbers[check] = -1; isKept {
			numbers[check], h.Height = int32(h.Height), h.Height+1
		}
	}
	var origin, cheapest, kept []int32
	var key []byte
	known := map[string]int{}
	for column, checks := range whole.Columns {
		kept = kept[:0]
		for _, check := range checks {
			if numbers[check] >= 0 {
				kept = append(kept, numbers[check])
			}
		}
		if key = codes.AppendKey(key[:0], kept, logicals.Columns[column], 0); len(key) == 0 {
			continue
		}
		at, isKnown := known[string(key)]
		if !isKnown {
			at, known[string(key)] = len(origin), len(origin)
			h.Columns, l.Columns = append(h.Columns, slices.Clone(kept)), append(l.Columns, logicals.Columns[column])
			origin, cheapest = append(origin, -1), append(cheapest, math.MaxInt32)
		}
		cost := int32(costs.At(column))
		if cost < cheapest[at] {
			origin[at], cheapest[at] = -1, cost
		}
		if cost == cheapest[at] && origin[at] < 0 && len(kept) == len(checks) {
			origin[at] = int32(column)
		}
	}
	if costs == nil {
		cheapest = nil
	}
	h.Height = max(h.Height, 1)
	projected, err := codes.New(h, codes.Options{Logicals: &l, Costs: cheapest})
	if err != nil { // it has no column
		return nil
	}
	return &projection{projected, origin}
}

// distanceOfCircuit searches one basis. The distance there is a lower bound, and the whole code is searched only if the word
// that was found is none of its own. Shards could not agree on that, so they take one basis only if every word there is.
func distanceOfCircuit(ctx context.Context, c *codes.Code, options minimize.Options) (Draft, error) {
	patient, cancel := overtime.After(ctx)
	defer cancel()
	p, err := overtime.Await(patient, func() (*projection, error) { return project(c), nil })
	if err != nil || p == nil {
		return Draft{}, err
	}
	if options.Shard.Count > 0 && slices.Contains(p.origin, -1) {
		return distanceOfSides(ctx, c, options, 0)
	}
	d, err := distanceOfSides(ctx, p.Code, options, 0)
	if err != nil || d.Presses == nil {
		return d, err
	}
	var word []int32
	for _, at := range d.Presses {
		word = append(word, p.origin[at.X-1])
	}
	if slices.Sort(word); word[0] < 0 {
		return distanceOfSides(ctx, c, options, d.LowerBound)
	}
	d.SetPresses(c, c.Word(word))
	return d, nil
}

// maxShifts is how many are tried.
const maxShifts = 8

// anchorsOf uses that the rounds of a circuit repeat. If each column of a word is there again with its checks moved down by the
// same number, and no dearer, the word can be moved. That cannot go on for ever, so some lightest word holds a column that
// cannot be moved: mostly one of the first round. It returns those, for the number that leaves the fewest.
func anchorsOf(h, logicals codes.Matrix, costs problem.Costs) (anchors gf2.Vector) {
	var key []byte
	keyOf := func(column int, shift int32) []byte {
		key = codes.AppendKey(key[:0], h.Columns[column], logicals.Columns[column], shift)
		return key
	}
	// The copies of one column show which numbers to try. A heavy one of an operator has few copies within its round.
	known, sample := make(map[string]int, len(h.Columns)), 0
	rank := func(column int) int { return len(h.Columns[column]) * min(len(logicals.Columns[column]), 1) }
	for column := range h.Columns {
		known[string(keyOf(column, 0))] = column
		if rank(column) > rank(sample) || rank(column) == rank(sample) && column <= len(h.Columns)/2 {
			sample = column
		}
	}
	if rank(sample) == 0 {
		return anchors
	}
	for shift, tried := int32(1), 0; shift <= h.Columns[sample][0] && tried < maxShifts; shift++ {
		if _, isCopy := known[string(keyOf(sample, shift))]; !isCopy {
			continue
		}
		stuck := gf2.NewVector(len(h.Columns))
		for column, checks := range h.Columns {
			moved, isThere := known[string(keyOf(column, shift))]
			stuck.Set(column, !isThere || len(checks) == 0 || costs.At(moved) > costs.At(column))
		}
		if tried++; anchors.Len() == 0 || stuck.Weight() < anchors.Weight() {
			anchors = stuck
		}
	}
	return anchors
}
