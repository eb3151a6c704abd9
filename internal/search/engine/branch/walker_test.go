package branch

import (
	"fmt"
	"maps"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/testing/oracle"
)

// sumsAt returns the column sums of some flips of rows, and their norm. It negates them if the first that is not
// zero is negative, since a leaf stands for its complement too.
func sumsAt(t *tree[int8], flips uint64) (sums []int, norm int) {
	sums = make([]int, t.width)
	direction := 0
	for j := range sums {
		for i := range t.height {
			sums[j] += int(t.row(i)[j]) * (1 - 2*int(flips>>i&1))
		}
		if direction == 0 && sums[j] != 0 {
			direction = sums[j] / abs(sums[j])
		}
		sums[j] *= direction
		norm += abs(sums[j])
	}
	return sums, norm
}

// A solution is often reached in several rotations, so a fault in one would not change the minimum. This compares
// all the leaves with all the flips whose value is high enough.
func TestTheLeavesAreJustTheFlipsOfHighValue(t *testing.T) {
	t.Parallel()
	sortedTrees := 0
	for seed := range oracle.Scaled(84) {
		rng := oracle.Rand(seed)
		height := 9 + 2*rng.IntN(2)
		p := pictured(t, seed, height+2*rng.IntN(3), height, seed%5/3*(1+seed%3))
		maxCost := byEachFlip(t, p) + 2*rng.IntN(3)
		// No solution is ever good enough to lower the bound.
		p.Objective = problem.OtherSteps
		p.Steps = func(x gf2.Vector) int { return x.Weight() + 1000 }
		for _, rotate := range []bool{true, false} {
			_, tree := tight(p, maxCost)
			tied := 0
			for _, size := range tree.tied {
				tied += size
			}
			want, got := map[string]bool{}, map[string]bool{}
			for flips := range uint64(1) << tree.height {
				if sums, norm := sumsAt(tree, flips); norm >= tree.bulbs-2*maxCost+tied {
					want[fmt.Sprint(sums)] = true
				}
			}
			r := round{maxCost: maxCost, rotate: rotate}
			w := tree.newWalker(t.Context(), r)
			for task := range tree.tasks(r) {
				w.walk(task, 0)
			}
			for flips := range w.seen {
				sums, _ := sumsAt(tree, flips)
				got[fmt.Sprint(sums)] = true
			}
			if !maps.Equal(got, want) {
				t.Errorf("seed %d, rotate %v: %d classes of leaves, want %d", seed, rotate, len(got), len(want))
			}
			if tree.sorted {
				sortedTrees++
			}
		}
	}
	if sortedTrees < oracle.Scaled(20) {
		t.Errorf("only %d trees were sorted", sortedTrees)
	}
}
