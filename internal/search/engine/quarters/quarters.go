// Package quarters is the engine that searches 2^k solutions of Lights Out in about 2^(k/2) steps, by meeting
// in the middle.
//
// Over GF(2) the square of a stencil is the same stencil at twice the distance, which keeps apart the
// four classes of cells with the same parities of row and column. So the solutions show only about
// 2^(k/2) patterns on each class, and the patterns on any two classes all but fix the other two.
//
// The engine weighs every pattern of each class and lists the best (list.go). A solution of low weight
// has two classes whose patterns are among those (ranking.go), so it is found by going through pairs of
// listed patterns (join.go). The weight that is looked for rises in rounds (rounds.go).
//
// None of this rests on the stencil. It is exact for any split of any coset into four classes, and
// only its speed depends on their ranks, which are measured (split.go).
package quarters

import (
	"context"

	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// Engine is the engine "quarters".
type Engine struct{}

// Grain implements [engine.Coarse]. Each weight is a level of a list, so there should not be too many.
func (Engine) Grain(p *problem.Binary) (typical, most int) {
	return 64, min(beyond/4/p.Base.Len(), 1<<12)
}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	if !p.Objective.IsWeight() {
		return nil, engine.Unsuited("only minimises the number of presses, in any order")
	}
	if p.Logicals != nil {
		return nil, engine.Unsuited("cannot tell logical operators from stabilisers")
	}
	if p.Part == nil || p.Nullity() > classes*maxRank {
		return nil, nil
	}
	planning := secondsPerBit * float64(p.Nullity()) * float64(p.Base.Len())
	promising := p.Shape.Width > 0 && p.Nullity() <= 2*maxRank && r.Rival > planningShare*planning+setupSeconds
	if !promising && !r.Asked {
		return nil, nil
	}
	s, err := problem.Remember(p, func() (*split, error) { return newSplit(ctx, p) })
	if err != nil || s == nil {
		return nil, nil // the only error is the context's
	}
	quarters := s.quarters(p)
	rounds := func(ctx context.Context, search *engine.Search) error { return newRun(search, s, quarters).rounds(ctx) }
	run := func(ctx context.Context, search *engine.Search) error {
		if search.WantsAll() {
			return engine.CollectOrbits(ctx, search, s.groupOf(p), rounds)
		}
		return rounds(ctx, search)
	}
	return &engine.Plan{Seconds: planning + estimate(quarters, p.Nullity()), Run: run, Progressive: true}, nil
}
