package solver

import (
	"bytes"
	"context"
	"iter"

	"relight/answer"
	"relight/encode"
	"relight/internal/algebra/zmod"
	"relight/internal/base/phrase"
	"relight/internal/rule/finite"
	"relight/internal/rule/modular"
	"relight/internal/search/closest"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

// modularSystem is the [system] of more than two states, where presses are always free.
type modularSystem struct{ reduced *modular.System }

func (s modularSystem) Solve(_ context.Context, p *puzzle.Puzzle) (zmod.Vector, *answer.Proof, error) {
	solution, witness := s.reduced.Solve(modular.Needed(p))
	if witness != nil {
		return nil, new(weightedProof(p, witness)), nil
	}
	return solution, nil, nil
}

func weightedProof(p *puzzle.Puzzle, weights zmod.Vector) answer.Proof {
	proof := answer.Proof{Kind: answer.Weighted}
	for bulb, weight := range weights {
		if weight != 0 {
			proof.Bulbs = append(proof.Bulbs, p.PointAt(bulb))
			proof.Weights = append(proof.Weights, int(weight))
		}
	}
	if p.States() == 2 {
		return answer.Proof{Kind: answer.Parity, Bulbs: proof.Bulbs}
	}
	return proof
}

func (s modularSystem) Question(p *puzzle.Puzzle, solution zmod.Vector) minimize.Question[zmod.Vector, *zmod.Part] {
	return minimize.Ask(s.reduced.Problem(solution), modular.CountingBound(p))
}

// Canonical has nothing to do, as [modular.System.Solve] returns that solution.
func (modularSystem) Canonical(_ context.Context, solution zmod.Vector, _ int) (zmod.Vector, error) {
	return solution, nil
}

func (s modularSystem) Closest(
	ctx context.Context, p *puzzle.Puzzle, options minimize.Options,
) (zmod.Vector, closeness, error) {
	needed := modular.Needed(p)
	found, err := closest.FindModular(ctx, s.reduced, needed, options)
	if err != nil {
		return nil, closeness{}, err
	}
	s.reduced.Modulus().AddMul(needed, found.Stay, s.reduced.Modulus().Neg(1))
	x, witness := s.reduced.Solve(needed)
	if witness != nil {
		err = errClosestUnreachable
	}
	wrong := len(found.Stay) - bytes.Count(found.Stay, []byte{0})
	return x, closeness{wrong, found.LowerBound, found.Engine}, err
}

func (modularSystem) ExplainOnly(_ *puzzle.Puzzle, solution zmod.Vector, d Draft) Draft {
	return d.ProvenBy(answer.Search, "every solution must make the same "+phrase.Count(solution.Weight(), "press"))
}

func (s modularSystem) Orders() []int { return s.reduced.Kernel.Orders() }

func (s modularSystem) Generators(ctx context.Context, p *puzzle.Puzzle, threads int) iter.Seq2[[]puzzle.Point, error] {
	return func(yield func([]puzzle.Point, error) bool) {
		whole, err := s.reduced.Kernel.Whole(ctx, threads, p.Presses())
		if err != nil {
			yield(nil, err)
			return
		}
		for _, g := range whole.Generators {
			if !yield(finite.Repeat(p, whole.Dense(g)), nil) {
				return
			}
		}
	}
}

func (s modularSystem) Model(ctx context.Context, p *puzzle.Puzzle) (*encode.Model, error) {
	return s.reduced.Model(ctx, p)
}

func (modularSystem) Sequence(_ context.Context, p *puzzle.Puzzle, solution zmod.Vector) []puzzle.Point {
	return finite.Repeat(p, solution)
}

func (modularSystem) Vector(p *puzzle.Puzzle, sequence []puzzle.Point) zmod.Vector {
	return finite.Counts(p, sequence)
}
