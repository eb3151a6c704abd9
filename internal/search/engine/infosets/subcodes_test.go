package infosets

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

// quasiCyclic returns the distance problem of two rows of four circulants. A seed gives the same polynomials for any size.
func quasiCyclic(t *testing.T, seed, size int) *problem.Binary {
	rng, entries := oracle.Rand(seed), []string{}
	for block := range 8 {
		for range 7 {
			shift := rng.IntN(1 << 20)
			for i := range size {
				entries = append(entries, fmt.Sprint(block/4*size+i+1, block%4*size+(i+shift)%size+1, 1))
			}
		}
	}
	text := fmt.Sprintln("%%MatrixMarket matrix coordinate integer general\n", 2*size, 4*size, len(entries)) + strings.Join(entries, "\n")
	p := oracle.Must(puzzle.Read(strings.NewReader(text), puzzle.Settings{Game: puzzle.Matrix, Goal: "off"}, puzzle.ReadOptions{}))(t)
	return enginetest.Nonzero(enginetest.WrittenOut(t, enginetest.Whole(t, p)))
}

// A word of the code with short circulants, repeated, is a word of the one with long circulants. No random information set
// of the long code would show it in this time.
func TestTheHunterFindsWordsThatASymmetryFixes(t *testing.T) {
	t.Parallel()
	const short, repeats = 10, 15
	for seed := range 3 {
		want, p := repeats*enginetest.Minimum(t, quasiCyclic(t, seed, short)), quasiCyclic(t, seed, short*repeats)
		s := engine.NewSearch(p)
		s.Enough = want
		newSpender(t.Context(), s, 1)(0.5)
		word, cost := s.Best()
		for _, columns := range problem.IncidenceOf(p, 64).ColumnsOf {
			if len(slices.DeleteFunc(columns, func(column int32) bool { return !word.Get(int(column)) }))%2 == 1 {
				t.Fatalf("seed %d: what was found is no word", seed)
			}
		}
		if cost > want || cost == 0 {
			t.Errorf("seed %d: found the weight %d, want at most %d", seed, cost, want)
		}
		t.Log(cost, want)
	}
}
