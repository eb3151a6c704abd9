package solver

import (
	"context"
	"iter"
	"slices"
	"strings"

	"relight/answer"
	"relight/encode"
	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/formulate"
	"relight/internal/base/phrase"
	"relight/internal/rule"
	"relight/internal/rule/finite"
	"relight/internal/rule/modular"
	"relight/internal/search/closest"
	"relight/internal/search/minimize"
	"relight/order"
	"relight/puzzle"
)

// binarySystem is the [system] of two states.
type binarySystem struct{ reduced rule.System }

type binaryQuestion = minimize.Question[gf2.Vector, *coset.Part]

func (s binarySystem) Solve(ctx context.Context, p *puzzle.Puzzle) (gf2.Vector, *answer.Proof, error) {
	solution, witness, err := s.reduced.Solve(ctx, rule.Wrong(p))
	if err != nil || witness == nil {
		return solution, nil, err
	}

	// The solver counts lines from 0 at the top left, and a proof from 1 at the bottom left.
	proof := &answer.Proof{Kind: answer.Parity}
	for bulb := range witness.Bulbs.Ones() {
		proof.Bulbs = append(proof.Bulbs, p.PointAt(bulb))
	}
	for _, row := range witness.Rows {
		proof.Rows = append(proof.Rows, p.Start().Height-row)
	}
	for _, column := range witness.Columns {
		proof.Columns = append(proof.Columns, column+1)
	}
	slices.Sort(proof.Rows)
	slices.Sort(proof.Columns)
	return solution, proof, nil
}

func (s binarySystem) Question(p *puzzle.Puzzle, solution gf2.Vector) binaryQuestion {
	return minimize.Ask(s.reduced.Problem(p, solution), finite.Rule(p).CountingBound())
}

// Canonical has work to do only under the row-and-column rule. Chasing and elimination leave their free presses unused.
func (s binarySystem) Canonical(ctx context.Context, solution gf2.Vector, threads int) (gf2.Vector, error) {
	return s.reduced.Kernel().Canonical(ctx, solution, threads)
}

func (s binarySystem) Closest(
	ctx context.Context, p *puzzle.Puzzle, options minimize.Options,
) (gf2.Vector, closeness, error) {
	found, err := s.fewestWrong(ctx, p, options)
	if err != nil {
		return gf2.Vector{}, closeness{}, err
	}
	mendable := rule.Wrong(p)
	mendable.Add(found.Stay)
	x, witness, err := s.reduced.Solve(context.WithoutCancel(ctx), mendable)
	if witness != nil {
		err = errClosestUnreachable
	}
	return x, closeness{found.Stay.Weight(), found.LowerBound, found.Engine}, err
}

func (s binarySystem) fewestWrong(
	ctx context.Context, p *puzzle.Puzzle, options minimize.Options,
) (closest.Outcome[gf2.Vector], error) {
	if forms, ok := finite.Rule(p).(rule.ClosedForms); ok {
		if stay, ok := forms.FewestWrong(); ok {
			return closest.Outcome[gf2.Vector]{Stay: stay, LowerBound: stay.Weight(), Engine: minimize.Algebra}, nil
		}
	}
	if p.Settings().Game == puzzle.Lines && p.Plain() && p.Start().Full() {
		return closest.FindByLines(ctx, p.Start().Width, rule.Wrong(p), options)
	}
	return closest.Find(ctx, s.reduced, rule.Wrong(p), options)
}

func (binarySystem) ExplainOnly(p *puzzle.Puzzle, solution gf2.Vector, d Draft) Draft {
	needed := "press the same " + phrase.Count(solution.Weight(), "bulb")
	if p.NumbersPresses() {
		needed = "make the same " + phrase.Count(solution.Weight(), "press")
	}
	d = d.ProvenBy(answer.Search, "every solution must "+strings.Replace(needed, " 1 ", " ", 1))
	if extra := len(d.Presses) - solution.Weight(); extra > 0 {
		d.Reason += ", and it takes " + phrase.Count(extra, "more step") + " to do that in a legal order"
	} else if p.Restricted() {
		d.Reason += ", and this order needs no other step"
	}

	if forms, ok := finite.Rule(p).(rule.ClosedForms); ok && p.Costs() == nil {
		if proof, ok := forms.CountingProof(solution); ok {
			d.Proof = proof
		}
	}
	return d
}

func (s binarySystem) Orders() []int { return slices.Repeat([]int{2}, s.reduced.Kernel().Dim()) }

func (s binarySystem) Generators(ctx context.Context, p *puzzle.Puzzle, threads int) iter.Seq2[[]puzzle.Point, error] {
	return func(yield func([]puzzle.Point, error) bool) {
		parts, err := s.reduced.Kernel().Parts(ctx, threads)
		if err != nil {
			yield(nil, err)
		}
		for _, part := range parts {
			for i := range part.Dim() {
				presses := make([]puzzle.Point, 0, part.Basis.Row(i).Weight())
				for coordinate := range part.Basis.Row(i).Ones() {
					presses = append(presses, p.PressAt(part.Press(coordinate)))
				}
				if !yield(presses, nil) {
					return
				}
			}
		}
	}
}

func (s binarySystem) Model(ctx context.Context, p *puzzle.Puzzle) (*encode.Model, error) {
	if p.Settings().Goal == puzzle.GoalSame { // the modular model can leave the colour open
		system, err := modular.Eliminate(ctx, p, 0)
		if err != nil {
			return nil, err
		}
		return system.Model(ctx, p)
	}

	switch solution, witness, err := s.reduced.Solve(ctx, rule.Wrong(p)); {
	case err != nil:
		return nil, err
	case witness != nil:
		return &formulate.Unsolvable(p.Presses()).Model, nil
	default:
		return s.reduced.Model(ctx, p, solution)
	}
}

func (binarySystem) Sequence(ctx context.Context, p *puzzle.Puzzle, solution gf2.Vector) []puzzle.Point {
	return order.Sequence(ctx, p, solution)
}

func (binarySystem) Vector(p *puzzle.Puzzle, sequence []puzzle.Point) gf2.Vector {
	return finite.PressSet(p, sequence)
}
