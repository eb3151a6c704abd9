package solve_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
	"relight/puzzle"
	"relight/solve"
)

// banded is like a circuit's error model: twelve columns for each check, and each in four checks that lie near one another.
func banded(rng *rand.Rand, columns int) wiringtest.Wiring {
	const band = 100
	w := wiringtest.Wiring{Bulbs: columns/12 + band}
	for column := range columns {
		var checks []int32
		for quarter := range 4 {
			checks = append(checks, int32(column/12+quarter*band/4+rng.IntN(band/4)))
		}
		w.Toggles = append(w.Toggles, checks)
	}
	return w
}

// The kernel is too large to write out. The errors lie so far apart that no column reaches two of them, so each needs its own.
func TestALightSyndromeOfAHugeKernelIsProven(t *testing.T) {
	w, cache := banded(oracle.Rand(1), 36000), new(solve.Cache)
	for _, errors := range [][]int{{12345}, {100, 9000, 20000, 35000}} {
		for _, engine := range []solve.Engine{solve.Auto, "clusters"} {
			r := mustSolve(t, w.After(errors), solve.Options{Cache: cache, Engine: engine})
			if r.Status != answer.Optimal || len(r.Presses) != len(errors) || r.Engine != "clusters" {
				t.Errorf("%v, %s: %s in %d steps, by %s", errors, engine, r.Status, len(r.Presses), r.Engine)
			}
		}
	}
}

// BenchmarkSyndromes solves many syndromes of one shape, after a first that prepares it.
func BenchmarkSyndromes(b *testing.B) {
	run := func(name string, puzzles []*puzzle.Puzzle) {
		b.Run(name, func(b *testing.B) {
			options := solve.Options{Cache: new(solve.Cache)}
			mustSolve(b, puzzles[0], options)
			for i := 0; b.Loop(); i++ {
				if r := mustSolve(b, puzzles[i%len(puzzles)], options); r.Status != answer.Optimal {
					b.Fatal(r.Reason)
				}
			}
		})
	}
	rng := oracle.Rand(1)
	for _, columns := range []int{24000, 240000} {
		w := banded(rng, columns)
		run(fmt.Sprint("one-of-", columns), []*puzzle.Puzzle{w.After([]int{columns / 3}), w.After([]int{columns / 2})})
	}
	colour := wiringtest.ColourCode(9)
	costs := make([]int32, len(colour.Toggles))
	for i := range costs {
		costs[i] = 20000 + rng.Int32N(40000)
	}
	var shots []*puzzle.Puzzle
	for range 1000 {
		shots = append(shots, oracle.Must(colour.Scrambled(rng, 0.05).WithCosts(costs))(b))
	}
	run("weighted-colour-9", shots)
}
