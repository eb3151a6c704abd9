package treewidth

// A word that counts is odd on some logical operator. With that operator as one more check, the lightest such word is the
// cheapest solution of a syndrome. One check more widens any tree by at most one, however many columns it has.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// maxLogicals is the most that are worth a search each, unless the engine was chosen. A code with many is not narrow.
const maxLogicals = 8

func planForLogicals(ctx context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	if p.Part == nil || !r.Asked && len(p.Logicals.Rows) > maxLogicals {
		return nil, nil
	}
	problems, _ := problem.Remember(p, func() ([]*problem.Binary, error) { return oddOnEach(p), nil })
	if problems == nil {
		return nil, nil
	}
	r.Rival /= float64(len(problems))
	first, err := Engine{}.Plan(ctx, problems[0], r)
	if first == nil {
		return nil, err
	}
	run := func(ctx context.Context, search *engine.Search) error {
		for task, odd := range problems {
			plan, err := Engine{}.Plan(ctx, odd, engine.Request{Asked: true, Rival: math.Inf(1)})
			if plan == nil {
				return cmp.Or(err, ctx.Err(), engine.GaveUp("a logical operator makes the code too wide for the engine treewidth"))
			}
			own := engine.NewSearch(odd)
			own.Threads, own.Cores = search.Threads, search.Cores
			if err := plan.Run(ctx, own); err != nil {
				return err
			}
			word, _ := own.Best()
			search.Offer(word, task)
		}
		return nil
	}
	return &engine.Plan{Seconds: first.Seconds * float64(len(problems)), Run: run}, nil
}

// oddOnEach returns a problem for each logical operator on which some word is odd.
func oddOnEach(p *problem.Binary) (problems []*problem.Binary) {
	for _, logical := range p.Logicals.Rows {
		for i := range p.Part.Dim() {
			if word := p.Part.Basis.Row(i); word.Dot(logical) {
				equations := withCheck{Equations: p.Shape.Equations}
				for coordinate := range logical.Ones() {
					equations.presses = append(equations.presses, int32(p.Press(coordinate)))
				}
				problems = append(problems, &problem.Binary{
					Base: word, Kernel: p.Kernel, Part: p.Part, Shape: &problem.Shape{Equations: equations}, Costs: p.Costs, Stride: 1,
				})
				break
			}
		}
	}
	return problems
}

// withCheck has one more equation, after the others.
type withCheck struct {
	problem.Equations
	presses []int32 // in rising order
}

func (e withCheck) Bulbs() int { return e.Equations.Bulbs() + 1 }

func (e withCheck) PressesOf(bulb int32, scratch []int32) []int32 {
	if int(bulb) == e.Equations.Bulbs() {
		return e.presses
	}
	return e.Equations.PressesOf(bulb, scratch)
}

func (e withCheck) BulbsOf(press int32, scratch []int32) []int32 {
	bulbs := e.Equations.BulbsOf(press, scratch)
	if _, found := slices.BinarySearch(e.presses, press); found {
		return append(slices.Clip(bulbs), int32(e.Equations.Bulbs()))
	}
	return bulbs
}
