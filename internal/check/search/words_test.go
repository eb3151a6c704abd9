package search

import (
	"math/bits"
	"slices"
	"testing"

	"relight/internal/check/verify"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
)

// The codes are quasi-cyclic, and the hints are their true shift and a false one. Each search must be right by itself.
func TestEachSearchOfWordsAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	spared := 0
	for seed := range 600 {
		rng := oracle.Rand(seed)
		l := 4 + rng.IntN(5)
		terms := func() (terms [][2]int) {
			for _, power := range rng.Perm(l)[:2+rng.IntN(3)*(seed%2)] {
				terms = append(terms, [2]int{power, 0})
			}
			return terms
		}
		x, z := wiringtest.Bicycle(l, 1, terms(), terms())
		n, shift, wrong := 2*l, []int32(nil), []int32(nil)
		w := &words{clock: newClock(t.Context()), Side: verify.Side{Checks: x.Toggles}}
		for position, other := range rng.Perm(n) {
			shift, wrong = append(shift, int32(position/l*l+(position+1)%l)), append(wrong, int32(other))
			w.costs = append(w.costs, []int32{1, 1, int32(2 + position/l), rng.Int32N(3)}[seed/2%4])
		}
		w.hints = func([]int32, ...[][]int32) [][]int32 { return [][]int32{wrong, shift, make([]int32, n)} }
		if w.rows = w.Rows(); seed%3 == 0 {
			w.trivial = verify.Transpose(l, z.Toggles)
			w.Trivial = w.spanOf(w.trivial)
		} else if seed%3 == 1 { // few symmetries keep this
			w.Logicals = make([][]int32, n)
			w.Logicals[rng.IntN(n)] = []int32{0}
		}
		masks := make([]uint, len(w.rows))
		for i, row := range w.rows {
			for _, position := range row {
				masks[i] |= 1 << position
			}
		}
		least := 99
		for mask := range uint(1) << n {
			if !slices.ContainsFunc(masks, func(row uint) bool { return bits.OnesCount(row&mask)%2 == 1 }) && w.Counts(positionsOf(vector{uint64(mask)})) {
				least = min(least, vector{uint64(mask)}.cost(w.costs))
			}
		}
		for _, bound := range []int{least, least + 1} {
			orbits := w.orbits()
			set := w.newInfoset(orbits, bound)
			byTree, _ := w.searchClusters(orbits, bound, 1e9)
			for way, word := range [][]int32{byTree, set.list(bound), w.search(bound)} {
				if (word != nil) != (bound > least && least < 99) {
					t.Fatalf("seed %d, way %d: got %v below %d, and the least is %d", seed, way, word, bound, least)
				}
			}
			if set.depth < min(len(set.basis), bound-1) {
				spared++
			}
		}
	}
	if spared < 100 {
		t.Errorf("symmetry shortened only %d lists", spared)
	}
}
