package solve_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

func mustSolve(t testing.TB, p solve.Question, options solve.Options) *answer.Result {
	t.Helper()
	r, err := solve.Minimum(t.Context(), p, options)
	if err != nil {
		t.Fatalf("%.500s, engine %q: %v", fmt.Sprintf("%+v", p), options.Engine, err)
	}
	return r
}

// minimum solves a puzzle that must come out proven.
func minimum(t testing.TB, p *puzzle.Puzzle, options solve.Options) int {
	t.Helper()
	r := mustSolve(t, p, options)
	if r.Status != answer.Optimal {
		t.Fatalf("%+v %.200s, engine %q: %s", p.Settings(), p.Start(), options.Engine, r.Verdict(answer.XY(p)))
	}
	return len(r.Presses)
}

func randomSolvable(t testing.TB, like *puzzle.Puzzle, rng *rand.Rand) *puzzle.Puzzle {
	return oracle.Must(level.Generate(like, rng))(t)
}

func agree(t *testing.T, p *puzzle.Puzzle, d oracle.Distances, options solve.Options) {
	t.Helper()
	want, solvable := d[oracle.Wrong(p)]
	r := mustSolve(t, p, options)
	if solvable && (r.Status != answer.Optimal || len(r.Presses) != want) || !solvable && r.Status != answer.Unsolvable {
		t.Fatalf("%+v %s, engine %q: %s; brute force says %d (solvable %v)",
			p.Settings(), p.Start(), options.Engine, r.Verdict(answer.XY(p)), want, solvable)
	}
}

func TestPonderMatchesSearchOnEveryBoard(t *testing.T) {
	sizes := [][2]int{{2, 7}, {3, 5}}
	for i := range 16 {
		sizes = append(sizes, [2]int{1 + i%4, 1 + i/4})
	}
	for _, size := range sizes {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			like := oracle.Blank(size[0], size[1], puzzle.Off, puzzle.Settings{})
			d := oracle.DistancesOf(like)
			for wrong := range uint32(oracle.Scaled(1 << like.Presses())) {
				agree(t, oracle.WithWrong(like, wrong), d, solve.Options{})
			}
		})
	}
}

func TestPonderMatchesSearchOnSamples(t *testing.T) {
	t.Parallel()
	rng := oracle.Rand(1)
	for _, size := range [][2]int{{4, 5}, {5, 4}, {5, 5}, {3, 7}} {
		like := oracle.Blank(size[0], size[1], puzzle.Off, puzzle.Settings{})
		d := oracle.DistancesOf(like)
		agree(t, like, d, solve.Options{})
		for i := range oracle.Scaled(2000) {
			agree(t, randomSolvable(t, like, rng), d, solve.Options{})
			agree(t, oracle.WithWrong(like, rng.Uint32()), d, solve.Options{})
			if i < oracle.Scaled(20) {
				agree(t, randomSolvable(t, like, rng), d, solve.Options{Engine: solve.PB})
				agree(t, randomSolvable(t, like, rng), d, solve.Options{Engine: solve.Sweep})
			}
		}
	}
}

// The counts of boards by the extra steps that a press rule costs come from an
// exhaustive search by another program.
func TestExtraStepsOfRestrictedRules(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		settings      puzzle.Settings
		width, height int
		want          map[int]int
	}{
		{puzzle.Settings{}, 3, 3, map[int]int{0: 22, 2: 10}},
		{puzzle.Settings{}, 3, 4, map[int]int{0: 199, 2: 277, 4: 36}},
		{puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}, 3, 3, map[int]int{0: 260, 2: 224, 4: 28}},
		{puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}, 4, 4, map[int]int{0: 2714, 2: 1373, 4: 9}},
	} {
		like := oracle.Blank(c.width, c.height, puzzle.Off, c.settings)
		got := map[int]int{}
		for wrong, free := range oracle.Search(oracle.Toggles(like.Start(), like.Settings()), false) {
			got[minimum(t, oracle.WithWrong(like, wrong), solve.Options{})-free]++
		}
		if !maps.Equal(got, c.want) {
			t.Errorf("%+v %d×%d: got %v, want %v", c.settings, c.width, c.height, got, c.want)
		}
	}
}

// randomWiredPuzzle draws a graph, a buttons line or a Flip ID.
func randomWiredPuzzle(rng *rand.Rand) (*puzzle.Puzzle, []uint32) {
	n, density := 1+rng.IntN(12), rng.Float64()
	toggles := make([]uint32, n)
	var text strings.Builder
	settings := puzzle.Settings{Game: []puzzle.Game{puzzle.Graph, puzzle.Buttons, puzzle.Flip}[rng.IntN(3)]}
	switch settings.Game {
	case puzzle.Graph:
		var edges []string
		for u := range n {
			toggles[u] |= 1 << u
			for v := range u {
				if rng.Float64() < density {
					toggles[u], toggles[v], edges = toggles[u]|1<<v, toggles[v]|1<<u, append(edges, fmt.Sprintln(u+1, v+1))
				}
			}
		}
		fmt.Fprintf(&text, "p edge %d %d\n%s", n, len(edges), strings.Join(edges, ""))
		settings.Press = []puzzle.Restriction{puzzle.PressAny, puzzle.PressOff}[rng.IntN(2)]
	case puzzle.Buttons:
		toggles = make([]uint32, 1+rng.IntN(28))
		fmt.Fprintf(&text, "[%s]", strings.Repeat("#", n))
		for i := range toggles {
			var lights []string
			for light := range n {
				if rng.Float64() < density/2 {
					toggles[i], lights = toggles[i]|1<<light, append(lights, fmt.Sprint(light))
				}
			}
			fmt.Fprintf(&text, " (%s)", strings.Join(lights, ","))
		}
	default:
		digits := make([]int, (n*n+3)/4)
		for bit := range n * n {
			if rng.Float64() < density {
				toggles[bit/n] |= 1 << (bit % n)
				digits[bit/4] |= 8 >> (bit % 4)
			}
		}
		fmt.Fprintf(&text, "%dx1:", n)
		for _, digit := range digits {
			fmt.Fprintf(&text, "%x", digit)
		}
		fmt.Fprintf(&text, ",%s", strings.Repeat("0", (n+3)/4))
	}
	return oracle.Parse(text.String(), settings), toggles
}

// takes reports whether an engine is suited to a kind of puzzle.
func takes(t *testing.T, engine solve.Engine, p *puzzle.Puzzle) bool {
	if engine == solve.PB {
		return true // and asking would start a process
	}
	_, err := solve.Solve(t.Context(), oracle.WithWrong(p, 0), solve.Options{Engine: engine})
	if err == nil && (engine == solve.Branch || engine == solve.Dolls) { // a solved board does not show them its kernel
		// Nor does a distance that a press with no effect settles at once.
		var idle []puzzle.Point
		if wiring, wired := p.Rule().(puzzle.Wiring); wired {
			for press, bulbs := range wiring.Toggles {
				if len(bulbs) == 0 {
					idle = append(idle, p.PressAt(press))
				}
			}
		}
		if idle != nil {
			p = oracle.Must(p.Unrestricted().WithLocked(idle))(t)
		}
		_, err = solve.Distance(t.Context(), p, solve.Options{Engine: engine})
	}
	return !errors.Is(err, solve.ErrUnsuitedEngine)
}

// checkEverything compares each job and each engine with brute force.
func checkEverything(t *testing.T, like *puzzle.Puzzle, toggles []uint32, rng *rand.Rand, cache *solve.Cache) {
	t.Helper()
	d := oracle.Search(toggles, like.Restricted())
	solvable := slices.Sorted(maps.Keys(d))
	for _, engine := range solve.Engines() {
		p := oracle.WithWrong(like, solvable[rng.IntN(len(solvable))])
		if takes(t, engine, p) {
			agree(t, p, d, solve.Options{Engine: engine, Cache: cache})
		}
	}
	for range 3 {
		p := oracle.WithWrong(like, rng.Uint32())
		agree(t, p, d, solve.Options{Cache: cache})
		steps, isSolvable := d[oracle.Wrong(p)]

		limit := max(steps-1+rng.IntN(3), 0)
		within, settled := mustSolve(t, p, solve.Options{MaxSteps: &limit}).Within()
		if !settled || within != (isSolvable && steps <= limit) {
			t.Fatalf("%+v %s: within %d is %v (settled %v), but it takes %d",
				p.Settings(), p.Start(), limit, within, settled, steps)
		}
		r, err := solve.Closest(t.Context(), p, solve.Options{})
		if want := d.FewestWrong(oracle.Wrong(p)); err != nil || r.Status != answer.Optimal || r.Closest.Wrong != want {
			t.Fatalf("%+v %s: closest gives %+v (%v), want %d", p.Settings(), p.Start(), r, err, want)
		}
		presses := p.Presses() - strings.Count(p.Start().String(), "_")
		a, err := solve.Analyze(t.Context(), p, solve.Options{})
		if err != nil || 1<<a.Rank != len(d) || a.Rank+a.Nullity != presses || a.Solvable != isSolvable {
			t.Fatalf("%+v %s: analysis %+v (%v), but %d boards can be solved", p.Settings(), p.Start(), a, err, len(d))
		}
	}
}

func TestEveryGridGameMatchesBruteForce(t *testing.T) {
	t.Parallel()
	cache := new(solve.Cache)
	for seed := range oracle.Scaled(500) {
		rng := oracle.Rand(seed)
		p := oracle.GridPuzzle(rng, 15)
		checkEverything(t, p, oracle.Toggles(p.Start(), p.Settings()), rng, cache)
	}
}

func TestEveryWiredGameMatchesBruteForce(t *testing.T) {
	t.Parallel()
	cache := new(solve.Cache)
	for seed := range oracle.Scaled(300) {
		rng := oracle.Rand(seed)
		p, toggles := randomWiredPuzzle(rng)
		checkEverything(t, p, toggles, rng, cache)
	}
}
