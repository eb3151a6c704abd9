package engine

import (
	"context"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
)

// InBytes lets an engine for any number of states take the parts of a problem for two. It is for what the engines
// that work in bits cannot do, such as costs.
type InBytes struct {
	Modular interface {
		Engine[zmod.Vector, *zmod.Part]
		Coarse[zmod.Vector, *zmod.Part]
	}
	// Takes says whether the engine is needed for a part.
	Takes func(*problem.Binary) bool
}

// maxInBytes bounds a basis that is written out with a byte for each bit.
const maxInBytes = 1 << 24

// restatingSeconds is the rival below which that does not pay.
const restatingSeconds = 1e-4

// restate returns nil for a problem that is not taken.
func (e InBytes) restate(p *problem.Binary) *problem.Modular {
	if p.Part == nil || !p.Objective.IsWeight() || p.Nullity() > maxInBytes/p.Base.Len() || !e.Takes(p) {
		return nil
	}
	part, _ := problem.Remember(p, func() (*zmod.Part, error) { return partInBytes(p.Part), nil })
	return &problem.Modular{
		Base:      toBytes(p.Base),
		Part:      part,
		Shape:     p.Shape,
		Costs:     p.Costs,
		Objective: p.Objective,
		Stride:    p.Stride,
	}
}

func partInBytes(bits *coset.Part) *zmod.Part {
	part := &zmod.Part{Modulus: 2, Coordinates: bits.Coordinates}
	for row := range bits.Dim() {
		g := zmod.Generator{Order: 2}
		for coordinate := range bits.Basis.Row(row).Ones() {
			g.Indices, g.Values = append(g.Indices, int32(coordinate)), append(g.Values, 1)
		}
		part.Generators = append(part.Generators, g)
	}
	return part
}

// viewInBytes shares the bounds and the best solution of a search.
func viewInBytes(s *Search, p *problem.Modular) *ModularSearch {
	incumbent := &Incumbent[zmod.Vector]{
		record: s.record,
		cost:   func(x zmod.Vector) int { return s.cost(toBits(x)) },
		keep:   func(x zmod.Vector) any { return toBits(x) },
		recall: func(kept any) zmod.Vector { return toBytes(s.recall(kept)) },
	}
	view := &ModularSearch{
		Problem: p, Incumbent: incumbent, Limits: s.Limits,
		Engine: s.Engine, OnlyOffers: s.OnlyOffers, Split: s.Split, Aside: s.Aside, unit: s.unit,
	}
	if s.WantsAll() {
		view.Collect = func(family FamilyOf[zmod.Vector]) {
			s.Collect(Family{family.Size, func(yield func(gf2.Vector) bool) {
				family.Members(func(x zmod.Vector) bool { return yield(toBits(x)) })
			}})
		}
	}
	return view
}

// Grain implements [Coarse].
func (e InBytes) Grain(p *problem.Binary) (typical, most int) {
	if restated := e.restate(p); restated != nil {
		return e.Modular.Grain(restated)
	}
	return 1, 1
}

// Plan implements [Engine].
func (e InBytes) Plan(ctx context.Context, p *problem.Binary, r Request) (*Plan, error) {
	if !p.Objective.IsWeight() && e.Takes(p) {
		return nil, Unsuited("minimises only the number of presses in a set")
	}
	if r.Rival < restatingSeconds {
		return nil, nil
	}
	restated := e.restate(p)
	if restated == nil {
		return nil, nil
	}
	plan, err := e.Modular.Plan(ctx, restated, r)
	if plan == nil {
		return nil, err
	}
	run := func(ctx context.Context, s *Search) error { return plan.Run(ctx, viewInBytes(s, restated)) }
	return &Plan{Seconds: plan.Seconds, Run: run, Progressive: plan.Progressive, Shardable: plan.Shardable}, nil
}

// Guess implements [Guesser].
func (e InBytes) Guess(ctx context.Context, s *Search, expected func() float64) bool {
	guesser, ok := e.Modular.(Guesser[zmod.Vector, *zmod.Part])
	if !ok {
		return false
	}
	restated := e.restate(s.Problem)
	return restated != nil && guesser.Guess(ctx, viewInBytes(s, restated), expected)
}

// Improver implements [Improver].
func (e InBytes) Improver(p *problem.Binary) func(context.Context, *Search, uint64) {
	improver, ok := e.Modular.(Improver[zmod.Vector, *zmod.Part])
	restated := e.restate(p)
	if !ok || restated == nil || improver.Improver(restated) == nil {
		return nil
	}
	return func(ctx context.Context, s *Search, seed uint64) {
		improver.Improver(restated)(ctx, viewInBytes(s, restated), seed)
	}
}

func toBytes(bits gf2.Vector) zmod.Vector {
	x := make(zmod.Vector, bits.Len())
	for i := range bits.Ones() {
		x[i] = 1
	}
	return x
}

func toBits(x zmod.Vector) gf2.Vector {
	bits := gf2.NewVector(len(x))
	for i, bit := range x {
		bits.Words()[i/64] |= uint64(bit) << (i % 64)
	}
	return bits
}
