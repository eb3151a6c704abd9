package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"relight/internal/algebra/problem"
	"relight/internal/base/lists"
	"relight/internal/codes"
	"relight/internal/search/minimize"
	"relight/internal/testing/oracle"
)

// rounds returns a model that repeats a few errors, with one or two of its columns missing or dearer. The even checks are one
// basis and the odd ones the other, and some errors are the sum of one of each. Masks has the checks of each, above its logical.
func rounds(rng *rand.Rand) (c *codes.Code, masks []int) {
	const perRound, count = 4, 3
	var errors [][]int32 // -1 is the logical
	for basis := range int32(2) {
		for range 4 + rng.IntN(3) {
			targets := []int32{-1}[:rng.Int32N(3)/2*(1-basis)]
			for range 1 + rng.IntN(3) {
				targets = append(targets, 2*rng.Int32N(perRound)+basis)
			}
			errors = append(errors, lists.Odd(targets))
		}
	}
	for range 3 {
		errors = append(errors, lists.Odd(slices.Concat(errors[rng.IntN(4)], errors[len(errors)-1-rng.IntN(4)])))
	}
	h, l, costs := codes.Matrix{Height: perRound * (count + 1)}, codes.Matrix{Height: 1}, []int32{}
	for column := range count * len(errors) {
		var checks, logicals []int32
		mask := 0
		for _, target := range errors[column%len(errors)] {
			if target < 0 {
				logicals, mask = []int32{0}, mask|1
			} else {
				target += int32(column / len(errors) * perRound)
				checks, mask = append(checks, target), mask|2<<target
			}
		}
		if rng.IntN(12) > 0 {
			h.Columns, l.Columns, masks = append(h.Columns, checks), append(l.Columns, logicals), append(masks, mask)
			costs = append(costs, 1+3*(rng.Int32N(6)/5))
		}
	}
	if rng.IntN(2) == 0 {
		costs = nil
	}
	return oracle.Valid(codes.New(h, codes.Options{Logicals: &l, Costs: costs})), masks
}

func TestOneBasisAndTheFirstRoundsLoseNoWord(t *testing.T) {
	t.Parallel()
	anchored, foreign := 0, 0
	for seed := range oracle.Scaled(400) {
		c, masks := rounds(oracle.Rand(seed))
		least := slices.Repeat([]int32{1 << 20}, 2<<c.H().Height)
		least[0] = 0
		for column, mask := range masks {
			for sum, cost := 0, int32(problem.Costs(c.Costs()).At(column)); sum < len(least); sum++ {
				least[sum] = min(least[sum], least[sum^mask]+cost) // to take a column twice is never cheaper
			}
		}
		d := oracle.Must(Distance(t.Context(), c, Options{Options: minimize.Options{Engine: "clusters"}}))(t)
		sum, cost := 0, 0
		for _, press := range d.Presses {
			sum, cost = sum^masks[press.X-1], cost+problem.Costs(c.Costs()).At(int(press.X-1))
		}
		if least[1] == 1<<20 && d.Presses == nil {
			continue
		} else if sum != 1 || cost != int(least[1]) || d.LowerBound != cost {
			t.Fatalf("seed %d: got %+v, want %d", seed, d, least[1])
		}
		if anchors := anchorsOf(c.H(), *c.Options().Logicals, c.Costs()); anchors.Weight() < anchors.Len() {
			anchored++
		}
		if slices.Contains(project(c).origin, -1) {
			foreign++
		}
	}
	if anchored < oracle.Scaled(50) || foreign < oracle.Scaled(20) {
		t.Errorf("%d models had anchors, and %d a column that one basis alone has", anchored, foreign)
	}
}
