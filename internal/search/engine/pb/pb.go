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

	"relight/encode"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/formulate"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// Limits on a model, at which gophersat takes about a gigabyte.
const (
	maxCounterClauses = 1 << 22
	maxXORLength      = 1 << 20
	maxPresses        = 1 << 16
	// alwaysFits is a number of presses whose model is within those limits, whatever it costs.
	alwaysFits = 2048
)

// Engine is the engine "pb" for two states.
type Engine struct{}

// WantsWhole gives gophersat the model that an export would hold, if the user asks for it.
func (Engine) WantsWhole(p *problem.Binary) bool {
	return p.Model != nil || p.Costs.Total(p.Base.Len()) <= alwaysFits
}

// Grain implements [engine.Coarse].
func (Engine) Grain(*problem.Binary) (typical, most int) { return typicalCost, mostCost }

// Plan implements [engine.Engine].
func (Engine) Plan(_ context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	switch total := p.Costs.Total(p.Base.Len()); {
	case p.Base.Len() > maxPresses || total*min(int64(r.Best), total) > maxCounterClauses:
		return nil, nil
	case p.Model != nil:
	case p.Part == nil || formulate.SpanLength([]*coset.Part{p.Part}) > maxXORLength:
		return nil, nil
	}
	seconds := estimate(p, 2, r.Best)
	return &engine.Plan{Seconds: seconds, Run: run, RunIfSettled: r.Asked}, nil
}

// estimate supposes that gophersat tries each choice of the free presses that might cost less than the best solution.
func estimate[V problem.Vector[V], P problem.Part[V]](p *problem.Problem[V, P], states, best int) (seconds float64) {
	free := p.Nullity()
	if p.Costs != nil {
		best = free // some presses may cost nothing
	}
	choices, total := 1.0, 1.0
	for k := 1; k < min(best, free) && total < 1e200; k++ {
		choices *= float64(states-1) * float64(free-k+1) / float64(k)
		total += choices
	}
	return 0.01 + 1e-5*total
}

func run(ctx context.Context, s *engine.Search) error {
	m, err := model(ctx, s.Problem)
	if err != nil {
		return err
	}
	return tighten(ctx, s, m, s.Base.Len(), func(assignment encode.Assignment) {
		solution := s.Base.Zero()
		for press := range solution.Len() {
			solution.Set(press, assignment[press])
		}
		s.Offer(solution, 0)
	})
}

func model(ctx context.Context, p *problem.Binary) (*encode.Model, error) {
	if p.Model != nil {
		return p.Model(ctx)
	}
	// The model's presses are the part's own coordinates.
	part := *p.Part
	part.Coordinates = coset.Range(p.Base.Len())
	f, err := formulate.Span(p.Base, []*coset.Part{&part})
	if err != nil {
		return nil, err
	}
	return &f.Model, nil
}
