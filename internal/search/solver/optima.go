package solver

import (
	"context"
	"math/big"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/rule/finite"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

func (l *linear[V, P]) Optima(
	ctx context.Context, shortest []puzzle.Point, enough int64, visit func([]puzzle.Point) bool,
) (count *big.Int, reason string, err error) {
	count = new(big.Int)
	least := problem.Weigh(l.puzzle.Costs(), l.system.Vector(l.puzzle, shortest))
	if l.puzzle.Restricted() {
		least = len(shortest)
	}
	for i, g := range l.startingWith(shortest) {
		if i > 0 { // another colour counts only if it can be reached as cheaply
			options := l.options
			options.MaxCost, options.Progress = &least, nil
			best, err := minimize.Minimize(ctx, options, l.question(g))
			if err != nil {
				return nil, "", err
			}
			if best.Cost > least {
				if best.LowerBound <= least {
					reason = whyUnproven(ctx, l.options.Engine, best.Summary, "press sets")
				}
				continue
			}
			g.solution = best.Best
		}

		optima, err := l.optimaOf(ctx, g, enough, visit)
		if err != nil {
			return nil, "", err
		}
		count.Add(count, optima.Count)
		switch optima.Ending {
		case minimize.Exhausted:
		case minimize.LimitSettled:
			return count, "no more were wanted", nil
		default:
			reason = whyUnproven(ctx, l.options.Engine, minimize.Summary{Ending: optima.Ending, GaveUp: optima.GaveUp}, "press sets")
		}
	}
	return count, reason, nil
}

// startingWith returns the reachable goals. The first is the one that a sequence reaches, with that as its solution.
func (l *linear[V, P]) startingWith(sequence []puzzle.Point) []goal[V] {
	goals := slices.Clone(l.reachable)
	if len(goals) > 1 {
		reached := slices.IndexFunc(goals, func(g goal[V]) bool { return finite.WrongAfter(g.Puzzle, sequence) == 0 })
		goals[0], goals[reached] = goals[reached], goals[0]
	}
	goals[0].solution = l.system.Vector(l.puzzle, sequence)
	return goals
}

// optimaOf counts or lists the optima of one goal, whose solution is one of them.
func (l *linear[V, P]) optimaOf(
	ctx context.Context, g goal[V], enough int64, visit func([]puzzle.Point) bool,
) (minimize.Optima, error) {
	whole := l.question(g).Problem
	if visit == nil {
		return minimize.CountOptima(ctx, whole, l.options, enough)
	}
	return minimize.ListOptima(ctx, whole, l.options, func(x V) bool { return visit(l.system.Sequence(ctx, l.puzzle, x)) })
}
