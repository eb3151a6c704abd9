package sparse

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/rule"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

func byChase(t testing.TB, p *puzzle.Puzzle) *chase {
	ctx := context.Background()
	return oracle.Must(oracle.Must(planChase(ctx, New(p)))(t).eliminate(ctx, 1, rule.MaxSystemBits))(t)
}

func byPivots(t testing.TB, p *puzzle.Puzzle) *reduced {
	return oracle.Must(eliminateByPivots(context.Background(), New(p), 1, rule.MaxSystemBits))(t)
}

func wired(t testing.TB, bulbs int, toggles [][]int32) *puzzle.Puzzle {
	start := oracle.Must(puzzle.NewBoard(bulbs, 1, puzzle.Off))(t)
	return oracle.Must(puzzle.NewWired(start, puzzle.Wiring{Toggles: toggles}, puzzle.Settings{Goal: puzzle.GoalOn}))(t)
}

// randomWiring has presses that each toggle from least to most bulbs.
func randomWiring(t testing.TB, rng *rand.Rand, bulbs, presses, least, most int) *puzzle.Puzzle {
	toggles := make([][]int32, presses)
	for press := range toggles {
		for range least + rng.IntN(most-least+1) {
			if bulb := rng.Int32N(int32(bulbs)); !slices.Contains(toggles[press], bulb) {
				toggles[press] = append(toggles[press], bulb)
			}
		}
	}
	return wired(t, bulbs, toggles)
}

// graph has a press for each vertex, which toggles it and its neighbours. Each vertex but the first
// is joined to some earlier ones.
func graph(t testing.TB, vertices int, earlier func(v int) []int) *puzzle.Puzzle {
	toggles := make([][]int32, vertices)
	toggles[0] = []int32{0}
	for v := 1; v < vertices; v++ {
		toggles[v] = []int32{int32(v)}
		for _, u := range earlier(v) {
			toggles[u] = append(toggles[u], int32(v))
			toggles[v] = append(toggles[v], int32(u))
		}
	}
	return wired(t, vertices, toggles)
}

// narrowGraphs returns families of graphs of small treewidth.
func narrowGraphs(t testing.TB, rng *rand.Rand, n int) map[string]*puzzle.Puzzle {
	cliques := [][]int{{0, 1, 2}}
	return map[string]*puzzle.Puzzle{
		"tree":        graph(t, n, func(v int) []int { return []int{rng.IntN(v)} }),
		"star":        graph(t, n, func(int) []int { return []int{0} }),
		"caterpillar": graph(t, n, func(v int) []int { return []int{(v - 1) / 4 * 4} }),
		"three hubs":  graph(t, n, func(v int) []int { return []int{0, 1, 2}[:min(v, 3)] }),
		"3-tree": graph(t, n, func(v int) []int {
			if v < 3 {
				return cliques[0][:v]
			}
			c := cliques[rng.IntN(len(cliques))]
			cliques = append(cliques, []int{v, c[0], c[1]}, []int{v, c[0], c[2]}, []int{v, c[1], c[2]})
			return c
		}),
	}
}

func TestStencilsMatchDenseElimination(t *testing.T) {
	patterns := []string{"", "010/101/010", "111/111/111", "111", "1/0/1", "100/011/000", "0", "00100/10001/00100"}
	for seed := range 200 {
		rng := oracle.Rand(seed)
		board := oracle.RandomBoard(rng, 1+rng.IntN(12), 1+rng.IntN(12), 0.5, []float64{0, 0.1, 0.4}[seed%3])
		board.Cells[0] = puzzle.On
		settings := puzzle.Settings{Game: puzzle.Classic, Pattern: patterns[seed%len(patterns)], Wrap: seed%5 == 0}
		p := oracle.Must(puzzle.New(board, settings))(t)
		checkSolver(t, p, byChase(t, p), rng)
		checkSolver(t, p, byPivots(t, p), rng)
	}
}

func TestWiringsMatchDenseElimination(t *testing.T) {
	for seed := range 150 {
		rng := oracle.Rand(seed)
		p := randomWiring(t, rng, 1+rng.IntN(150), 1+rng.IntN(150), seed%4, 3+seed%5)
		checkSolver(t, p, byChase(t, p), rng)
		checkSolver(t, p, byPivots(t, p), rng)
	}
	for seed := range 10 {
		rng := oracle.Rand(seed)
		for _, p := range narrowGraphs(t, rng, 4+30*seed) {
			checkSolver(t, p, byPivots(t, p), oracle.Rand(seed))
		}
	}
}

// Only a system of some size is worth the rounds in which pivots add edges.
func TestPivotsWithFillMatchDenseElimination(t *testing.T) {
	for fill := 4; fill <= 256; fill *= 4 {
		rng := oracle.Rand(fill)
		p := randomWiring(t, rng, 300, 290+fill/8, 4, 5)
		pivoter := newPivoter(New(p), 2)
		if err := pivoter.pivotWhile(t.Context(), fill, func() bool { return true }); err != nil {
			t.Fatal(err)
		}
		r := new(reduced)
		var core *wiring
		core, r.bulbs, r.presses = pivoter.remainder()
		plan := oracle.Must(planChase(t.Context(), core))(t)
		if err := r.chaseCore(t.Context(), plan, 1, rule.MaxSystemBits); err != nil {
			t.Fatal(err)
		}
		checkSolver(t, p, r, rng)
	}
}

func TestNarrowGraphsLeaveNoDenseSystem(t *testing.T) {
	for name, p := range narrowGraphs(t, oracle.Rand(1), 20000) {
		s := oracle.Must(eliminate(t.Context(), New(p), p.NumbersPresses(), 1, rule.MaxSystemBits))(t)
		if err := s.(*reduced).core.checkSize(1 << 12); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestGridThatIsTooLargeToChaseIsPivoted(t *testing.T) {
	rng := oracle.Rand(1)
	p := oracle.Must(puzzle.New(oracle.RandomBoard(rng, 30, 30, 0.5, 0.4), puzzle.Settings{Game: puzzle.Classic}))(t)
	const maxBits = 1 << 11
	if oracle.Must(planChase(t.Context(), New(p)))(t).checkSize(maxBits) == nil {
		t.Fatal("the chase fits, so this tests nothing")
	}
	checkSolver(t, p, oracle.Must(eliminate(t.Context(), New(p), p.NumbersPresses(), 1, maxBits))(t), rng)
}

func TestTooLargeASystemIsRefused(t *testing.T) {
	p := randomWiring(t, oracle.Rand(1), 400, 400, 300, 300) // too dense for any pivot
	for maxBits, want := range map[int64]error{1 << 12: coset.ErrTooLarge, 1 << 20: nil} {
		if _, err := eliminate(t.Context(), New(p), p.NumbersPresses(), 1, maxBits); !errors.Is(err, want) {
			t.Errorf("within %d bits: got %v, want %v", maxBits, err, want)
		}
	}
}

// One check may need more sums on the way to it than the dense system has rows.
func TestTooManySumsAreRefused(t *testing.T) {
	p := narrowGraphs(t, oracle.Rand(1), 1000)["three hubs"]
	plan := oracle.Must(planChase(t.Context(), New(p)))(t)
	const maxBits = 1 << 10
	_, err := plan.eliminate(t.Context(), 1, maxBits)
	if plan.checkSize(maxBits) != nil || !errors.Is(err, coset.ErrTooLarge) {
		t.Fatalf("got %v", err)
	}
}

func TestStoppedEliminationSaysSo(t *testing.T) {
	for _, p := range []*puzzle.Puzzle{
		oracle.Blank(70, 40, puzzle.On, puzzle.Settings{Game: puzzle.Classic}),
		oracle.Blank(40, 40, puzzle.On, puzzle.Settings{Game: puzzle.Classic, Wrap: true}),
		randomWiring(t, oracle.Rand(1), 900, 1100, 3, 4),
	} {
		a := dense(p)
		wrong := times(a, randomVector(oracle.Rand(1), a.Cols()))
		oracle.StopEverywhere(30, func(ctx context.Context) {
			var x gf2.Vector
			s, err := For(p).Eliminate(ctx, 1)
			if err == nil {
				x, _, err = s.Solve(ctx, wrong)
			}
			if err == nil && !times(a, x).Equal(wrong) || err != nil && !errors.Is(err, context.Canceled) {
				t.Fatalf("a wrong solution, or the wrong error: %v", err)
			}
		})
	}
}

func BenchmarkEliminateNarrowGraphs(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		for name, p := range narrowGraphs(b, oracle.Rand(1), n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					oracle.Must(For(p).Eliminate(b.Context(), 0))(b)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/vertex")
			})
		}
	}
}
