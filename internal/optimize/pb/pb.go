// Package pb searches with gophersat. The coset is stated as a pseudo-Boolean
// model with XOR constraints and lowered to plain clauses, with a totalizer on the
// cost. Each model that comes back is checked, and the bound is then tightened by
// a unit clause, until there is none.
//
// Only ParseSliceNb, Solve and AppendClause are used. In gophersat 1.4.0,
// ParsePBConstrs, ParseCardConstrs, Assume and CuttingPlanes can give wrong answers.
package pb

import (
	"context"
	"errors"
	"math"

	"relight/encode"
	"relight/gf2"
	"relight/internal/formulate"
	"relight/internal/optimize/search"
	"relight/internal/reduce"
)

// Limits on a model, at which gophersat takes about a gigabyte. Any board of up
// to 2,048 bulbs is within them.
const (
	maxCounterClauses = 1 << 22
	maxXORLength      = 1 << 20
	maxPresses        = 1 << 16
)

// Engine is the engine "pb".
type Engine struct{}

// Seconds supposes that gophersat tries each light choice of the free presses.
func (Engine) Seconds(s *search.State) float64 {
	_, cost := s.Best()
	presses, free := s.Base.Len(), 0
	switch {
	case presses > maxPresses || presses*min(cost, s.Limit, presses) > maxCounterClauses:
		return math.Inf(1)
	case s.Lines != nil:
		free = s.Lines.Wrong.Rows() + s.Lines.Wrong.Cols()
	case s.Span == nil || formulate.SpanLength([]reduce.Part{*s.Span}) > maxXORLength:
		return math.Inf(1)
	default:
		free = s.Span.Basis.Rows()
	}
	choices, total := 1.0, 1.0
	for k := 1; k < min(cost, free) && total < 1e200; k++ {
		choices *= float64(free-k+1) / float64(k)
		total += choices
	}
	return 0.01 + 1e-5*total
}

// Run implements [search.Engine].
func (Engine) Run(ctx context.Context, s *search.State) error {
	f, err := state(ctx, s)
	if err != nil {
		return err
	}
	// gophersat is asked even where a bound has settled the matter already.
	wanted := func() int {
		_, cost := s.Best()
		return min(cost-s.Stride, s.Limit)
	}
	var r round
	var exceeds []encode.Lit
	r.Vars, exceeds = f.Clauses(wanted()+1, func(clause []encode.Lit) { r.add(clause...) })
	child, err := startChild(ctx)
	if err != nil {
		return err
	}
	defer child.stop()
	for {
		if bound := wanted(); bound < 0 {
			r.add()
		} else if bound < len(exceeds) {
			r.add(-exceeds[bound])
		}
		model, err := child.solve(r)
		if err != nil || model == nil {
			return err
		}
		if !f.Satisfied(model) || model.Sum(f.Objective) > wanted() {
			return errors.New("gophersat returned an assignment that is no model")
		}
		member := gf2.NewVector(s.Base.Len())
		others := make([]encode.Lit, member.Len())
		for press := range others {
			if others[press] = encode.Lit(press + 1); model[press] {
				member.Flip(press)
				others[press] = -others[press]
			}
		}
		s.Offer(member, 0)
		if _, cost := s.Best(); cost <= s.Enough {
			return nil
		}
		// The objective may fall short of the true cost. The bound alone would
		// then let this member come back.
		if r = (round{}); model.Sum(f.Objective) <= wanted() {
			r.add(others...)
		}
	}
}

func state(ctx context.Context, s *search.State) (*formulate.Formula, error) {
	if s.Lines == nil {
		whole := *s.Span
		whole.Places = reduce.Range(s.Base.Len())
		return formulate.Span(s.Base, []reduce.Part{whole})
	}
	f, err := formulate.Lines(ctx, s.Lines)
	if err == nil && s.Cost != nil {
		f.CountImbalance()
	}
	return f, err
}
