package solve_test

import (
	"testing"

	"relight/answer"
	"relight/internal/oracle"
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
	for seed := range 240 {
		rng := oracle.Rand(seed)
		w, h := 9+rng.IntN(20), 8+rng.IntN(20)
		if seed < 24 {
			w, h = 100, 100
		}
		density := []float64{0.5, 0.05, 0.2, 0.7, 0.9, 1}[seed%6]
		p := oracle.Must(puzzle.New(oracle.RandomBoard(rng, w, h, density, 0), infinite))
		lights, touching := wrongLights(p.Start())
		r := oracle.Must(solve.Closest(t.Context(), p, solve.Options{}))
		if proved, _ := solve.Verify(p, r, answer.XY(p)); r.Closest.Wrong != 2*(touching%2) || !proved {
			t.Fatalf("seed %d: %d wrong, proved %v, with %d pairs", seed, r.Closest.Wrong, proved, touching)
		}
		if w == 100 && density == 0.5 && 2*len(r.Presses) > 3*lights {
			t.Errorf("seed %d: %d switches for %d lights", seed, len(r.Presses), lights)
		}
		if seed < 24 && (mustSolve(t, p, solve.Options{}).Status == answer.Unsolvable) != (touching%2 == 1) {
			t.Errorf("seed %d: wrong verdict with %d pairs", seed, touching)
		}
	}
}

// plainSearch is the oracle: any legal switch within a wide margin, depth first.
type plainSearch struct {
	failed map[[16]uint16]int
}

func (s plainSearch) clears(wrong [16]uint16, extra int) bool {
	if wrong == [16]uint16{} {
		return true
	}
	if s.failed[wrong] > extra {
		return false
	}
	for y := 1; y < 15; y++ {
		even := ^(wrong[y-1] ^ wrong[y+1] ^ wrong[y]<<1 ^ wrong[y]>>1)
		for x := 1; x < 15; x++ {
			next, cost := wrong, int(^wrong[y]>>x&1)
			if next[y] ^= 1 << x; even>>x&1 == 1 && cost <= extra && s.clears(next, extra-cost) {
				return true
			}
		}
	}
	s.failed[wrong] = extra + 1
	return false
}

func TestSmallPatternsMatchAPlainSearch(t *testing.T) {
	t.Parallel()
	byExtra := map[int]int{}
	for seed := range 400 {
		rng := oracle.Rand(seed)
		p := oracle.Must(puzzle.New(oracle.RandomBoard(rng, 6, 4, 0.15+0.35*rng.Float64(), 0), infinite))
		lights, touching := wrongLights(p.Start())
		if lights > 12 || touching%2 == 1 {
			continue
		}
		r := mustSolve(t, p, solve.Options{})
		extra := (len(r.Presses) - lights) / 2
		if byExtra[extra]++; r.Status != answer.Optimal && r.LowerBound <= lights+2*4 {
			t.Fatalf("%s: %s", p.Start(), r.Verdict(answer.XY(p)))
		}
		var wrong [16]uint16
		for i, cell := range p.Start().Cells {
			wrong[6+i/6] |= uint16(cell) << (5 + i%6)
		}
		// The oracle is too slow to rule out more than two extra lights.
		if fewer := min((r.LowerBound-lights)/2-1, 2); fewer >= 0 && (plainSearch{map[[16]uint16]int{}}).clears(wrong, fewer) {
			t.Fatalf("%s: %d extra lights are enough, but the bound is %d", p.Start(), fewer, r.LowerBound)
		}
	}
	if byExtra[1] == 0 || byExtra[2] == 0 || byExtra[3] == 0 {
		t.Errorf("the patterns are too easy: %v", byExtra)
	}
}

func TestDominoes(t *testing.T) {
	for pattern, want := range map[string]int{"11011": 6, "110011": 10, "1100011": 10, "11/11": 4, "0": 0} {
		if got := minimum(t, oracle.Parse(pattern, infinite), solve.Options{}); got != want {
			t.Errorf("%s: %d switches, want %d", pattern, got, want)
		}
	}
}
