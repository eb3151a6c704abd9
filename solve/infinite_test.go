package solve_test

import (
	"context"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

var infinite = puzzle.Settings{Game: puzzle.Infinite}

func wrongLights(b puzzle.Board) (lights, touching int) {
	for i, cell := range b.Cells {
		lights += int(cell)
		if i%b.Width > 0 {
			touching += int(cell & b.Cells[i-1])
		}
		if i >= b.Width {
			touching += int(cell & b.Cells[i-b.Width])
		}
	}
	return lights, touching
}

func TestEveryEvenPatternIsCleared(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(240) {
		rng := oracle.Rand(seed)
		w, h := 9+rng.IntN(20), 8+rng.IntN(20)
		if seed < oracle.Scaled(24) {
			w, h = 100, 100
		}
		density := []float64{0.5, 0.05, 0.2, 0.7, 0.9, 1}[seed%6]
		p := oracle.Must(puzzle.New(oracle.RandomBoard(rng, w, h, density, 0), infinite))(t)
		lights, touching := wrongLights(p.Start())
		ctx, cancel := context.WithCancel(t.Context())
		if w < 100 {
			cancel() // a small pattern would be searched for a second, and this test is not about the fewest steps
		}
		r := oracle.Must(solve.Closest(ctx, p, solve.Options{}))(t)
		cancel()
		proved, err := solve.Verify(p, r, answer.XY(p))
		if err != nil || r.Closest.Wrong != 2*(touching%2) || proved != (touching%2 == 1 || len(r.Presses) == lights) {
			t.Fatalf("seed %d: %d wrong, proved %v, with %d pairs", seed, r.Closest.Wrong, proved, touching)
		}
		if w == 100 && density == 0.5 && 2*len(r.Presses) > 3*lights {
			t.Errorf("seed %d: %d switches for %d lights", seed, len(r.Presses), lights)
		}
		if seed < oracle.Scaled(24) && (mustSolve(t, p, solve.Options{}).Status == answer.Unsolvable) != (touching%2 == 1) {
			t.Errorf("seed %d: wrong verdict with %d pairs", seed, touching)
		}
	}
}

func TestDominoes(t *testing.T) {
	for pattern, want := range map[string]int{"11011": 6, "110011": 10, "1100011": 10, "11/11": 4, "0": 0} {
		if got := minimum(t, oracle.Parse(pattern, infinite), solve.Options{}); got != want {
			t.Errorf("%s: %d switches, want %d", pattern, got, want)
		}
	}
}
