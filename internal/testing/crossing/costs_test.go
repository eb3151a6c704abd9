package crossing

import (
	"context"
	"testing"

	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// Small puzzles cannot have costs that add up past 32 bits. A long band can, and its minimum is known: a path through its lights.
func TestLargeCostsLoseNoProof(t *testing.T) {
	t.Parallel()
	const lights = 3000
	for _, states := range []int{2, 3} {
		rng := oracle.Rand(states)
		// Each press turns one light up and a later one down. The goal needs a chain of them from the first light to the last.
		var wiring puzzle.Wiring
		var costs []int32
		cheapest := make([]int, lights)
		for to := 1; to < lights; to++ {
			for from := max(to-3, 0); from < to; from++ {
				wiring.Toggles = append(wiring.Toggles, append(make([]int32, 0, states), int32(from), int32(to), int32(to))[:states])
				// No chain gains by stepping back, as a press costs more than two thirds of any other.
				costs = append(costs, puzzle.MaxCost-rng.Int32N(puzzle.MaxCost/10))
				if total := cheapest[from] + int(costs[len(costs)-1]); cheapest[to] == 0 || total < cheapest[to] {
					cheapest[to] = total
				}
			}
		}
		start := oracle.Valid(puzzle.NewBoard(lights, 1, puzzle.Off))
		start.Cells[0], start.Cells[lights-1] = puzzle.CellOf(states-1), puzzle.On
		p, err := puzzle.NewWired(start, wiring, puzzle.Settings{Game: puzzle.Matrix, States: states, Costs: costs})
		if err != nil {
			t.Skip(err) // an int of 32 bits cannot hold the total
		}
		// With no deadline, a search that has no plan returns at once.
		r := oracle.Must(solve.Solve(context.WithoutCancel(t.Context()), p, solve.Options{Engine: solve.Treewidth}))(t)
		if !r.Proven() || r.Cost() > cheapest[lights-1] || states == 2 && r.Cost() != cheapest[lights-1] {
			t.Errorf("%d states: got %s of %d to %d, want %d", states, r.Status, r.LowerBound, r.Cost(), cheapest[lights-1])
		}
	}
}
