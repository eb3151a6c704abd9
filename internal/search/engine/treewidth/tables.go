package treewidth

// Running a schedule. An entry of a table is the least weight that its subtree's presses can have in that
// state. The choices that reach it are kept in a [trace].

import (
	"context"
	"math/bits"

	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// weight is an entry of a table. Only costs that add up to hundreds of millions need the wider one, which has no vector loop.
type weight interface{ uint32 | uint64 }

// forbidden is the weight of a press that cannot be made. Two of it add up without reaching the sign bit.
func forbidden[W weight]() W { return ^W(0)>>3 + 1 }

// runForMinimum offers a solution of minimum weight.
func runForMinimum[W weight](ctx context.Context, s *schedule, search *engine.Search) error {
	t, err := fillTables(ctx, s, search, weightsFrom[W](search.Problem), nil)
	if err != nil {
		return err
	}
	search.Offer(t.solution(search.Base), 0)
	return nil
}

// tablePool keeps tables that are no longer needed, by dimension.
type tablePool[W weight] [32][][]W

func (p *tablePool[W]) get(dimension uint8) []W {
	spare := p[dimension]
	if len(spare) == 0 {
		return make([]W, 1<<dimension, max(1<<dimension, lanes))
	}
	p[dimension] = spare[:len(spare)-1]
	return spare[len(spare)-1]
}

func (p *tablePool[W]) put(table []W) {
	dimension := bits.TrailingZeros(uint(len(table)))
	p[dimension] = append(p[dimension], table)
}

// fillTables records the choices of every join. It shows each to joined, if that is set, while its tables are live.
func fillTables[W weight](
	ctx context.Context, s *schedule, search *engine.Search, weights leafWeights[W], joined func(joining[W]),
) (trace, error) {
	t := s.newTrace(search.WantsAll())
	choices := t.choices
	var pool tablePool[W]
	var own filler[W]
	stack := [][]W{pool.get(0)}
	directions := s.directions
	sums := 0.0
	for i, st := range s.steps {
		if stopped(ctx, i) {
			return t, ctx.Err()
		}
		if st.coordinate != join {
			stack = append(stack, leafTable(pool.get(1), st.coordinate, weights))
			continue
		}
		top := len(stack) - 1
		j := joining[W]{
			left: stack[top-1], right: stack[top], joined: pool.get(st.outer),
			outer: directions[:st.outer], inner: directions[st.outer:][:st.inner],
			choices: choices, allTies: t.allTies,
		}
		sums += st.sums()
		if st.directions() <= taskBits {
			own.fill(ctx, &j, 0, j.blocks())
		} else {
			if err := j.fillInTasks(ctx, &search.Limits); err != nil {
				return t, err
			}
			search.SetDone(sums / s.sums)
		}
		if joined != nil {
			joined(j)
		}
		pool.put(j.left)
		pool.put(j.right)
		stack = append(stack[:top-1], j.joined)
		directions = directions[st.directions():]
		choices = choices[t.wordsOf(st):]
	}
	return t, ctx.Err()
}

// leafWeights weighs a press as the base has it, and changed.
type leafWeights[W weight] func(coordinate int) (kept, changed W)

func weightsFrom[W weight](p *problem.Binary) leafWeights[W] {
	return func(coordinate int) (kept, changed W) {
		cost := W(p.Costs.At(coordinate))
		if p.Base.Get(coordinate) {
			return cost, 0
		}
		return 0, cost
	}
}

func leafTable[W weight](table []W, coordinate int32, weights leafWeights[W]) []W {
	clear(table)
	if coordinate != weightless {
		table[0], table[1] = weights(int(coordinate))
	}
	return table
}
