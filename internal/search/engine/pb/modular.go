package pb

import (
	"context"
	"math"

	"relight/encode"
	"relight/internal/algebra/formulate"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// maxModularClauses bounds a model, at which gophersat takes about a gigabyte.
const maxModularClauses = 1 << 23

// Modular is the engine "pb" for any number of states. Each count is a binary number in its model.
type Modular struct{}

// Grain implements [engine.Coarse].
func (Modular) Grain(*problem.Modular) (typical, most int) { return typicalCost, mostCost }

// Plan implements [engine.Engine].
func (Modular) Plan(_ context.Context, p *problem.Modular, r engine.Request) (*engine.ModularPlan, error) {
	if p.Part == nil {
		return nil, nil
	}
	m, digits := p.Part.Modulus, float64(formulate.Digits(p.Part.Modulus))
	counter := float64(p.Costs.Total(len(p.Base))) * (math.Exp2(digits) - 1) * float64(max(r.Wanted+1, 0))
	congruences := 4 * float64(m) * digits * float64(p.Part.Entries()+len(p.Base))
	if counter+congruences > maxModularClauses {
		return nil, nil
	}
	seconds := estimate(p, int(m), r.Best)
	return &engine.ModularPlan{Seconds: seconds, Run: runModular, RunIfSettled: r.Asked}, nil
}

func runModular(ctx context.Context, s *engine.ModularSearch) error {
	m := s.Part.Modulus
	f := formulate.NewCounts(m, len(s.Base))
	f.Span(s.Base, s.Part.Generators)
	return tighten(ctx, s, &f.Model, len(s.Base)*formulate.Digits(m), func(model encode.Assignment) {
		s.Offer(formulate.ReadCounts(m, len(s.Base), model), 0)
	})
}
