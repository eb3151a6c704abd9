package solve_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"relight/internal/rule/finite"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

// randomPriced returns a solvable board whose costs are drawn from some choices, or that has none.
func randomPriced(t testing.TB, rng *rand.Rand, width, height int, s puzzle.Settings, choices []int) *puzzle.Puzzle {
	start := oracle.Must(level.Generate(oracle.Blank(width, height, puzzle.Off, s), rng))(t).Start()
	if choices != nil {
		costs := make([]int, width*height)
		for i := range costs {
			costs[i] = choices[rng.IntN(len(choices))]
		}
		for _, cost := range costs {
			s.Costs = append(s.Costs, int32(cost))
		}
	}
	return oracle.Must(puzzle.New(start, s))(t)
}

var digitCosts = []int{1, 2, 3, 4, 5, 6, 7, 8, 9}

// These are past brute force, and large enough for the engines' bounds to prune. The sweep has no bound to get wrong.
func TestPruningEnginesAgreeWithTheSweep(t *testing.T) {
	t.Parallel()
	const block = "111/111/111"
	for number, c := range []struct {
		width, height int
		settings      puzzle.Settings
		engines       []solve.Engine
	}{
		{9, 11, cross, []solve.Engine{solve.Branch, solve.Infosets}},
		{7, 7, puzzle.Settings{Game: puzzle.Cross, States: 3}, []solve.Engine{solve.Branch}},
		{5, 5, puzzle.Settings{Game: puzzle.Cross, States: 4}, []solve.Engine{solve.Branch, solve.Infosets}},
		{5, 7, puzzle.Settings{Game: puzzle.Cross, States: 6}, []solve.Engine{solve.Branch}},
		{19, 3, puzzle.Settings{Game: puzzle.Cross, Locked: []puzzle.Point{{X: 2, Y: 2}}}, []solve.Engine{solve.Branch}},
		{14, 14, puzzle.Settings{Game: puzzle.Classic, Pattern: block}, []solve.Engine{solve.Branch, solve.Infosets}},
		{8, 8, puzzle.Settings{Game: puzzle.Classic, Pattern: block, States: 3}, []solve.Engine{solve.Branch}},
		{15, 15, puzzle.Settings{Game: puzzle.Lamps}, []solve.Engine{solve.Dolls}},
		{11, 11, puzzle.Settings{Game: puzzle.Lamps, States: 3}, []solve.Engine{solve.Dolls}},
		{9, 9, puzzle.Settings{Game: puzzle.Lamps, States: 6}, []solve.Engine{solve.Dolls}},
		{12, 12, puzzle.Settings{Game: puzzle.Lamps, Wrap: true}, []solve.Engine{solve.Branch}},
		{7, 7, puzzle.Settings{Game: puzzle.Lamps, Wrap: true, States: 4}, []solve.Engine{solve.Branch}},
		{6, 6, puzzle.Settings{Game: puzzle.Classic, Pattern: block, Wrap: true}, []solve.Engine{solve.Dolls}},
		{19, 19, classic, []solve.Engine{solve.Quarters, solve.Infosets, solve.Treewidth}},
	} {
		kinds := [][]int{nil, digitCosts, {0, 1, 1, 2, 3}, {1, 2, 3, 4, 1e6}, {1e6, 999_999, 876_543, 123_457}}
		for seed := range oracle.Scaled(2 * len(kinds)) {
			p := randomPriced(t, oracle.Rand(100*number+seed), c.width, c.height, c.settings, kinds[seed%len(kinds)])
			want := oracle.Must(solve.CountShortest(t.Context(), p, solve.Options{Engine: solve.Sweep}))(t)
			for _, engine := range c.engines {
				if engine != solve.Treewidth || seed == 1 {
					checkAgainst(t, fmt.Sprint("case ", number, ", seed ", seed, ", ", engine), p, engine, want, seed < 2)
				}
			}
		}
	}
}

func checkAgainst(t *testing.T, name string, p *puzzle.Puzzle, engine solve.Engine, want solve.Optima, withStops bool) {
	least, options := want.Result.Cost(), solve.Options{Engine: engine}
	got := oracle.Must(solve.CountShortest(t.Context(), p, options))(t)
	if !got.Proven() || got.Result.Cost() != least || got.Count.Cmp(want.Count) != 0 {
		t.Fatalf(
			"%s: got %v at a cost of %d (%s), want %v at %d",
			name,
			got.Count,
			got.Result.Cost(),
			got.Reason,
			want.Count,
			least,
		)
	}
	for _, limit := range []int{least - 1, least} {
		r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{Engine: engine, MaxSteps: new(max(limit, 0))}))(t)
		if within, settled := r.Within(); !settled || within != (max(limit, 0) == least) || r.LowerBound > least {
			t.Fatalf("%s: the limit %d gives the bounds %d and %d", name, limit, r.LowerBound, r.Cost())
		}
	}
	if withStops {
		options.Threads = 1
		oracle.StopEverywhere(4, func(ctx context.Context) {
			if r := oracle.Must(solve.Solve(ctx, p, options))(t); r.LowerBound > least {
				t.Fatalf("%s: a stop gives the bound %d, above %d", name, r.LowerBound, least)
			}
		})
	}
}

// The boards have few kinds of row, so that twins take the place of the rotations.
func TestEqualRowsAgreeWithTheSweep(t *testing.T) {
	t.Parallel()
	for seed := range 60 {
		rng, states := oracle.Rand(seed), 3+seed%2
		side := 1 + 2*states - seed%2*4
		p := oracle.Blank(side, side, puzzle.Off, puzzle.Settings{Game: puzzle.Cross, States: states, Goal: puzzle.GoalOff})
		kinds, counts := [2][]int{rng.Perm(side), rng.Perm(side)}, make([]uint8, side*side)
		for i := range counts {
			counts[i] = uint8((kinds[i/side%2][i%side] + i/side*seed) % states)
		}
		p = oracle.Must(solve.Apply(p, finite.Repeat(p, counts)))(t)
		if got, want := minimum(t, p, solve.Options{Engine: solve.Branch}), minimum(t, p, solve.Options{Engine: solve.Sweep}); got != want {
			t.Fatalf("%s: got %d, want %d", p.Start(), got, want)
		}
	}
}

// A tree with more states needs pivots, and tables whose states are lists. Its minimum here is by a recursion over the tree.
func TestTreesWithMoreStatesAgreeWithARecursion(t *testing.T) {
	t.Parallel()
	const vertices, never = 400, 1 << 20
	for seed := range 40 {
		rng, m := oracle.Rand(seed), 3+seed%8
		parentOf := wiringtest.TreeFamilies[seed%len(wiringtest.TreeFamilies)].Parents(rng)
		text, children := "", make([][]int, vertices)
		for v := 1; v < vertices; v++ {
			parent := parentOf(v)
			text, children[parent] = text+fmt.Sprintln(parent+1, v+1), append(children[parent], v)
		}
		like := oracle.Parse(text, puzzle.Settings{Game: puzzle.Graph, States: m, Goal: puzzle.GoalOff})
		p := oracle.Must(level.Generate(like, rng))(t)
		if seed%5 == 4 { // most such starts cannot be solved
			p = oracle.Parse(text, puzzle.Settings{Game: puzzle.Graph, States: m, Goal: puzzle.GoalOff, Start: "on"})
		}

		// least has the fewest presses at and below a vertex, by its own count and its parent's.
		least := make([][10][10]int, vertices)
		for v := vertices - 1; v >= 0; v-- {
			for own := range m {
				bySum := slices.Repeat([]int{never}, m)
				bySum[(own+p.Start().Cells[v].State())%m] = own
				for _, child := range children[v] {
					next := slices.Repeat([]int{never}, m)
					for i := range m * m {
						next[(i/m+i%m)%m] = min(next[(i/m+i%m)%m], bySum[i/m]+least[child][i%m][own])
					}
					bySum = next
				}
				for parent := range m {
					least[v][own][parent] = bySum[(m-parent)%m]
				}
			}
		}
		want := slices.MinFunc(least[0][:m], func(a, b [10]int) int { return a[0] - b[0] })[0]
		r := mustSolve(t, p, solve.Options{Engine: solve.Treewidth})
		if !r.Proven() || r.HasPresses() != (want < never) || r.HasPresses() && r.Cost() != want {
			t.Fatalf("seed %d: got %v in %d steps, want %d", seed, r.Status, r.Cost(), want)
		}
	}
}

func TestTheGaleBerlekampGameAgreesWithTheSweep(t *testing.T) {
	t.Parallel()
	for seed := range 150 {
		rng := oracle.Rand(seed)
		board := oracle.RandomBoard(rng, 1+rng.IntN(13), 1+rng.IntN(13), []float64{0.5, 0.1}[seed%2], 0)
		p := oracle.Must(puzzle.New(board, puzzle.Settings{Game: puzzle.Lines}))(t)
		want := oracle.Must(solve.Closest(t.Context(), p, solve.Options{Engine: solve.Sweep}))(t)
		got := oracle.Must(solve.Closest(t.Context(), p, solve.Options{Engine: solve.Branch}))(t)
		if !got.Proven() || *got.Closest != *want.Closest {
			t.Fatalf("%s: got %+v, want %+v", board, got.Closest, want.Closest)
		}
	}
}

func BenchmarkCosts(b *testing.B) {
	for _, c := range []struct {
		side     int
		settings puzzle.Settings
	}{{39, classic}, {61, classic}, {31, cross}, {51, cross}} {
		for name, choices := range map[string][]int{"plain": nil, "priced": digitCosts} {
			p := randomPriced(b, oracle.Rand(1), c.side, c.side, c.settings, choices)
			b.Run(fmt.Sprint(c.settings.Game, c.side, "/", name), func(b *testing.B) {
				for b.Loop() {
					if !oracle.Must(solve.Solve(b.Context(), p, solve.Options{}))(b).Proven() {
						b.Fatal("no proof")
					}
				}
			})
		}
	}
}
