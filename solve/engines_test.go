package solve_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"relight/answer"
	"relight/gf2"
	"relight/internal/check/verify"
	"relight/internal/testing/oracle"
	"relight/order"
	"relight/puzzle"
	"relight/solve"
)

// scrambled presses each bulb of a solved puzzle with some chance, and also returns
// those presses.
func scrambled(t testing.TB, like *puzzle.Puzzle, rng *rand.Rand, chance float64) (*puzzle.Puzzle, gf2.Vector) {
	game, x := verify.NewPlayer(oracle.WithWrong(like, 0).Unrestricted()), gf2.NewVector(like.Presses())
	for i := range x.Len() {
		x.Set(i, rng.Float64() < chance && game.Press(like.PointAt(i)) == nil)
	}
	start := like.Start()
	start.Cells = make([]puzzle.Cell, x.Len())
	for i := range start.Cells {
		start.Cells[i] = game.Cell(like.PointAt(i))
	}
	return oracle.Must(like.WithStart(start))(t), x
}

func TestEnginesAgreeOnOddBoards(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(60) {
		rng := oracle.Rand(seed)
		w, h := 1+2*rng.IntN(7), 1+2*rng.IntN(7)
		if seed%3 == 0 {
			w, h = 1+2*rng.IntN(3), 17+rng.IntN(8)
		}
		for _, settings := range []puzzle.Settings{{}, cross} {
			p, _ := scrambled(t, oracle.Blank(w, h, puzzle.Off, settings), rng, []float64{0.5, 0.15}[seed%2])
			want := minimum(t, p, solve.Options{Engine: solve.Sweep})
			engines := []solve.Engine{solve.Branch}
			if w*h <= 81 {
				engines = append(engines, solve.PB)
			}
			for _, engine := range engines {
				if got := minimum(t, p, solve.Options{Engine: engine}); got != want {
					t.Errorf("%s %s: %s gives %d, sweep %d", p.Settings().Game, p.Start(), engine, got, want)
				}
			}
		}
	}
}

// These are past any other engine, but a turned board has a tree of its own.
func TestLargeOddBoardsAgreeWithTheirTurnedCopies(t *testing.T) {
	t.Parallel()
	const n = 53
	for seed, settings := range []puzzle.Settings{{}, cross, {}, cross}[:oracle.Scaled(4)] {
		p := randomSolvable(t, oracle.Blank(n, n, puzzle.Off, settings), oracle.Rand(seed))
		if got, want := minimum(t, mirrored(t, p), solve.Options{}), minimum(t, p, solve.Options{}); got != want {
			t.Errorf("seed %d: %d steps, and %d when turned", seed, want, got)
		}
	}
}

func TestGophersatProves11x11(t *testing.T) {
	t.Parallel()
	for _, settings := range []puzzle.Settings{{}, cross} {
		p := randomSolvable(t, oracle.Blank(11, 11, puzzle.Off, settings), oracle.Rand(1))
		if got, want := minimum(t, p, solve.Options{Engine: solve.PB}), minimum(t, p, solve.Options{}); got != want {
			t.Errorf("%s: gophersat gives %d, auto %d", p.Settings().Game, got, want)
		}
	}
}

// The least weight here is 1, and gophersat's own pseudo-Boolean parser says 0.
func TestGophersatTrap(t *testing.T) {
	p := oracle.Parse("[.#] (0,1) (0,1) (1)", puzzle.Settings{Game: puzzle.Buttons})
	if got := minimum(t, p, solve.Options{Engine: solve.PB}); got != 1 {
		t.Errorf("got %d", got)
	}
}

func TestLargeRowColumnBoardsAreProven(t *testing.T) {
	t.Parallel()
	sizes := [][2]int{{501, 5}, {15, 201}, {3, 51}, {200, 200}, {301, 200}, {4, 5001}, {5001, 4}, {1, 4000}, {25, 61}}
	for seed := range 300 {
		rng := oracle.Rand(seed)
		size := [2]int{2 + 2*rng.IntN(35), 1 + rng.IntN(70)}
		chance := []float64{0.5, 0.02, 0.1, 0.9, 0.005}[seed%5]
		if seed < len(sizes) {
			size, chance = sizes[seed], 0.5
		}
		p, x := scrambled(t, oracle.Blank(size[0], size[1], puzzle.Off, puzzle.Settings{}), rng, chance)
		r := mustSolve(t, p, solve.Options{})
		bound, _ := order.Bound(p, x)
		proved, err := solve.Verify(p, r, answer.XY(p))
		if r.Status != answer.Optimal || len(r.Presses) > bound || err != nil || !proved && size[0]%2+size[1]%2 == 0 {
			t.Errorf("seed %d, %v: %s; the scramble takes %d; proved %v (%v)",
				seed, size, r.Verdict(answer.XY(p)), bound, proved, err)
		}
	}
}

func TestSparsePressSetsOfLargeOddBoardsAreFound(t *testing.T) {
	t.Parallel()
	for _, n := range []int{101, 301} {
		p, x := scrambled(t, oracle.Blank(n, n, puzzle.Off, cross), oracle.Rand(n), 0.1)
		if got := minimum(t, p, solve.Options{}); got != x.Weight() {
			t.Errorf("%d×%d: %d presses, but the scramble has %d", n, n, got, x.Weight())
		}
	}
	// A row of presses leaves all its columns but one to detours. With a square
	// of bulbs on, no cheap bound applies, and the sums pass 8 bits.
	blank := oracle.Blank(131, 131, puzzle.Off, puzzle.Settings{})
	start := oracle.Must(puzzle.NewBoard(131, 131, puzzle.Off))(t)
	for _, corner := range []int{0, 1, 131, 132} {
		start.Cells[corner] = puzzle.On
	}
	steps := minimum(t, blank, solve.Options{})
	near := minimum(t, oracle.Must(blank.WithStart(start))(t), solve.Options{})
	if steps != 2*131-1 || near < steps-4 || near > steps+4 {
		t.Errorf("131×131 takes %d steps from all off, and %d with a square on", steps, near)
	}
}

func TestBoardsWithHoles(t *testing.T) {
	t.Parallel()
	for seed := range 40 {
		rng := oracle.Rand(seed)
		settings := []puzzle.Settings{classic, {}, cross, lamps}[seed%4]
		p, x := scrambled(t, oracle.Must(puzzle.New(oracle.RandomBoard(rng, 14, 14, 0, 0.15), settings))(t), rng, 0.5)
		if bound, _ := order.Bound(p, x); minimum(t, p, solve.Options{}) > bound {
			t.Errorf("%s %s: longer than the scramble", settings.Game, p.Start())
		}
	}
}

// manyButtons has far more buttons than lights, and a short solution.
func manyButtons(rng *rand.Rand, lights, buttons int) (*puzzle.Puzzle, []uint32) {
	line := "[" + strings.Repeat("#", lights) + "]"
	toggles := make([]uint32, buttons)
	for i := range toggles {
		var list []string
		for _, light := range rng.Perm(lights)[:4] {
			toggles[i], list = toggles[i]|1<<light, append(list, fmt.Sprint(light))
		}
		line += " (" + strings.Join(list, ",") + ")"
	}
	return oracle.Parse(line, puzzle.Settings{Game: puzzle.Buttons}), toggles
}

func TestFarMoreButtonsThanLights(t *testing.T) {
	t.Parallel()
	p, toggles := manyButtons(oracle.Rand(1), 12, 80)
	d := oracle.Search(toggles, false)
	hardest := oracle.Wrong(p)
	for wrong, steps := range d {
		if steps > d[hardest] || steps == d[hardest] && wrong < hardest {
			hardest = wrong
		}
	}
	for _, engine := range []solve.Engine{solve.Auto, solve.PB, solve.Infosets, solve.Treewidth} {
		if got := minimum(t, oracle.WithWrong(p, hardest), solve.Options{Engine: engine}); got != d[hardest] {
			t.Errorf("%s: got %d, want %d", engine, got, d[hardest])
		}
	}
}

func TestThreadsDoNotChangeTheAnswer(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for seed := range 9 {
		like := []*puzzle.Puzzle{
			oracle.Blank(31, 31, puzzle.Off, puzzle.Settings{}),
			oracle.Blank(35, 33, puzzle.Off, cross),
			oracle.Blank(13, 15, puzzle.Off, cross),
		}[seed%3]
		p := randomSolvable(t, like, oracle.Rand(seed))
		options := solve.Options{Threads: 1, Engine: []solve.Engine{solve.Auto, solve.Auto, solve.Sweep}[seed%3]}
		want := mustSolve(t, p, options)
		for _, options.Threads = range []int{2, 8} {
			if got := mustSolve(t, p, options); !slices.Equal(got.Presses, want.Presses) {
				t.Errorf("seed %d: %d threads give another answer", seed, options.Threads)
			}
		}
	}
}

func TestLimitsAreSettledRightly(t *testing.T) {
	t.Parallel()
	for seed, c := range []struct {
		like   *puzzle.Puzzle
		engine solve.Engine
	}{
		{oracle.Blank(43, 41, puzzle.Off, puzzle.Settings{}), solve.Branch},
		{oracle.Blank(45, 45, puzzle.Off, cross), solve.Branch},
		{oracle.Blank(15, 13, puzzle.Off, cross), solve.Sweep},
		{oracle.Blank(7, 7, puzzle.Off, puzzle.Settings{}), solve.PB},
		{oracle.Blank(9, 9, puzzle.Off, classic), solve.PB},
		{oracle.Blank(51, 51, puzzle.Off, lamps), solve.Auto}, // two parts
	} {
		p := randomSolvable(t, c.like, oracle.Rand(seed))
		steps := minimum(t, p, solve.Options{})
		for limit := steps - 3; limit <= steps+2; limit++ {
			r := mustSolve(t, p, solve.Options{Engine: c.engine, MaxSteps: &limit})
			if within, settled := r.Within(); !settled || within != (limit >= steps) || r.LowerBound > steps {
				t.Errorf("case %d, limit %d: %s; the minimum is %d", seed, limit, r.Verdict(answer.XY(p)), steps)
			}
		}
	}
}

func TestAStoppedSearchIsHonest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		like   *puzzle.Puzzle
		engine solve.Engine
	}{
		{oracle.Blank(101, 101, puzzle.Off, puzzle.Settings{}), solve.Auto},
		{oracle.Blank(25, 25, puzzle.Off, puzzle.Settings{}), solve.PB},
		{oracle.Blank(25, 25, puzzle.Off, cross), solve.Sweep},
		{oracle.Blank(79, 79, puzzle.Off, classic), solve.Auto},
	} {
		p := randomSolvable(t, c.like, oracle.Rand(1))
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		r, err := solve.Solve(ctx, p, solve.Options{Engine: c.engine, Progress: func(solve.Progress) {
			if reports++; reports == 4 {
				cancel()
			}
		}})
		cancel()
		if err != nil || r.Status != answer.Feasible || r.LowerBound <= 0 || r.LowerBound >= len(r.Presses) ||
			r.Proof.Kind != "" {
			t.Errorf("%+v, %s: %v, %s", p.Settings(), c.engine, err, r.Verdict(answer.XY(p)))
		}
	}
}

func TestRestrictedStencilsAlwaysGetASequence(t *testing.T) {
	t.Parallel()
	for seed := range 40 {
		rng := oracle.Rand(seed)
		settings := puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn, Wrap: seed%2 == 0}
		settings.Pattern = []string{"", "", "111/111/111"}[seed%3]
		board := oracle.RandomBoard(rng, 6+rng.IntN(9), 6+rng.IntN(9), 0, 0.05*float64(seed%2))
		p, x := scrambled(t, oracle.Must(puzzle.New(board, settings))(t), rng, rng.Float64())
		if presses := order.Sequence(t.Context(), p, x); len(presses) > 3*x.Weight() {
			t.Errorf("seed %d: %d steps for %d bulbs", seed, len(presses), x.Weight())
		} else if _, err := solve.Verify(p, &answer.Result{Presses: presses}, answer.XY(p)); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	fiveByFive := oracle.Blank(5, 5, puzzle.Off, puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn})
	for seed := range 6 {
		p := randomSolvable(t, fiveByFive, oracle.Rand(seed))
		if got, want := minimum(t, p, solve.Options{}), len(oracle.Must(order.Shortest(t.Context(), p))(t)); got != want {
			t.Errorf("%s: %d steps, but a search of all states gives %d", p.Start(), got, want)
		}
	}
}

func TestClosestAlwaysHasAnAnswer(t *testing.T) {
	t.Parallel()
	// The first is too large to search, and the others get no time.
	for seed, c := range []struct {
		width, height int
		settings      puzzle.Settings
	}{{60001, 3, cross}, {45, 45, cross}, {79, 79, classic}} {
		board := oracle.RandomBoard(oracle.Rand(seed), c.width, c.height, 0.5, 0)
		if c.settings.Game == puzzle.Cross {
			board.Cells[0] = puzzle.Missing
		}
		p := oracle.Must(puzzle.New(board, c.settings))(t)
		// With the system cached, no machine is too slow to reach the search.
		options := solve.Options{Cache: new(solve.Cache)}
		oracle.Must(solve.Analyze(t.Context(), p, options))(t)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		r, err := solve.Closest(ctx, p, options)
		if err != nil || r.Status != answer.Feasible || r.Closest.LowerBound < 1 || r.Closest.Wrong > c.width+c.height {
			t.Errorf("case %d: %+v (%v)", seed, r, err)
		}
	}
}

func TestClosestOnLargerBoards(t *testing.T) {
	t.Parallel()
	for seed, c := range []struct {
		like   *puzzle.Puzzle
		spoilt int
	}{
		{oracle.Blank(77, 77, puzzle.Off, lamps), 2},
		{oracle.Blank(39, 39, puzzle.Off, classic), 3},
		{oracle.Blank(19, 19, puzzle.Off, classic), 40},
		{oracle.Blank(101, 51, puzzle.Off, cross), 9},
	} {
		rng := oracle.Rand(seed)
		start := randomSolvable(t, c.like, rng).Start()
		for _, i := range rng.Perm(len(start.Cells))[:c.spoilt] {
			start.Cells[i] ^= puzzle.On
		}
		r, err := solve.Closest(t.Context(), oracle.Must(c.like.WithStart(start))(t), solve.Options{})
		if err != nil || r.Status != answer.Optimal || r.Closest.Wrong > c.spoilt || r.Closest.Wrong == 0 {
			t.Errorf("case %d: %+v (%v), with %d bulbs spoilt", seed, r.Closest, err, c.spoilt)
		}
	}
}
