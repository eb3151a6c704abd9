package solve_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

var (
	cross   = puzzle.Settings{Game: puzzle.Cross}
	classic = puzzle.Settings{Game: puzzle.Classic}
	lamps   = puzzle.Settings{Game: puzzle.Lamps}
)

func ibmBoard(t testing.TB, name string) *puzzle.Puzzle {
	return oracle.Parse(string(oracle.Must(os.ReadFile("../testdata/ponder-"+name+".txt"))(t)), puzzle.Settings{})
}

func TestIBMBoards(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]int{"4": 4, "24": 280, "30": 429} {
		for _, engine := range solve.Engines() {
			p := ibmBoard(t, name)
			if !takes(t, engine, ibmBoard(t, "4")) {
				continue
			}
			r := mustSolve(t, p, solve.Options{Engine: engine})
			if proved, err := solve.Verify(p, r, answer.XY(p)); len(r.Presses) != want || !proved {
				t.Errorf("%s, %s: %d steps, proved %v (%v); want %d", name, engine, len(r.Presses), proved, err, want)
			}
			if engine == solve.PB && r.Engine != "pb" {
				t.Errorf("%s: gophersat was asked for, but the engine was %s", name, r.Engine)
			}
		}
	}
}

// From a Stack Exchange question and its answer.
func TestCrossFromAllOff(t *testing.T) {
	t.Parallel()
	sizes := [][2]int{{1001, 2001}, {1001, 1001}}
	for i := range 144 {
		sizes = append(sizes, [2]int{1 + i%12, 1 + i/12})
	}
	for _, size := range sizes {
		w, h := size[0], size[1]
		want := w * h
		for _, side := range size {
			if side%2 == 1 {
				want = min(want, side)
			}
		}
		if got := minimum(t, oracle.Blank(w, h, puzzle.Off, cross), solve.Options{}); got != want {
			t.Errorf("%d×%d all on: %d, want %d", w, h, got, want)
		}
		checkered := oracle.Blank(w, h, puzzle.Off, puzzle.Settings{Game: puzzle.Cross, Goal: puzzle.GoalCheckerboard})
		r := mustSolve(t, checkered, solve.Options{})
		if even := w%2 == 0 && h%2 == 0; even && (r.Status != answer.Optimal || len(r.Presses) != w*h/2) ||
			!even && w*h > 1 && r.Status != answer.Unsolvable {
			t.Errorf("%d×%d checkerboard: %s", w, h, r.Verdict(answer.XY(checkered)))
		}
	}
}

// OEIS A075464.
func TestLightsOutMinima(t *testing.T) {
	t.Parallel()
	want := map[int]int{30: 376, 39: 561}
	for i, presses := range []int{1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224} {
		want[i+1] = presses
	}
	for n, presses := range want {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			if n == 39 {
				oracle.Long(t)
			}
			if got := minimum(t, oracle.Blank(n, n, puzzle.On, classic), solve.Options{}); got != presses {
				t.Errorf("%d presses, want %d", got, presses)
			}
		})
	}
}

// OEIS A159257, and A165738 for the torus.
func TestLightsOutNullities(t *testing.T) {
	t.Parallel()
	check := func(n, want int, wrap bool) {
		p := oracle.Blank(n, n, puzzle.On, puzzle.Settings{Game: puzzle.Classic, Wrap: wrap})
		if a, err := solve.Analyze(t.Context(), p, solve.Options{}); err != nil || a.Nullity != want || !a.Solvable {
			t.Errorf("%d×%d, wrap %v: %+v (%v), want nullity %d", n, n, wrap, a, err, want)
		}
	}
	for i, nullity := range []int{0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0} {
		check(i+1, nullity, false)
	}
	for n, nullity := range map[int]int{39: 32, 61: 40, 79: 64} {
		check(n, nullity, false)
	}
	for i, nullity := range []int{4, 0, 8, 8, 0, 0, 4, 16, 0, 16, 0, 0, 12, 0, 16, 8, 0, 32} {
		check(i+3, nullity, true)
	}
}

// Project Euler 331.
func TestCrossFlipsOnAQuarterCircle(t *testing.T) {
	for n, want := range map[int]int{5: 3, 10: 29} {
		board := oracle.Must(puzzle.NewBoard(n, n, puzzle.Off))(t)
		for i := range board.Cells {
			if x, y := i%n, n-1-i/n; x*x+y*y >= (n-1)*(n-1) && x*x+y*y < n*n {
				board.Cells[i] = puzzle.On
			}
		}
		p := oracle.Must(puzzle.New(board, puzzle.Settings{Game: puzzle.Cross, Goal: puzzle.GoalOff}))(t)
		if got := minimum(t, p, solve.Options{}); got != want {
			t.Errorf("N = %d: %d, want %d", n, got, want)
		}
	}
}

// The olympiad's answer for 2017 is published; the others were computed elsewhere.
func TestLampsProblem(t *testing.T) {
	t.Parallel()
	for n, want := range map[int]int{3: 1, 5: 1, 7: 1, 17: 1, 77: 1, 4: 0, 2016: 0, 2017: 1} {
		if n > oracle.Scaled(2017) { // -short leaves out the two largest
			continue
		}
		p := oracle.Blank(n, n, puzzle.Off, lamps)
		r := oracle.Must(solve.Closest(t.Context(), p, solve.Options{}))(t)
		// With nothing wrong, what is left to prove is the steps, and counting does not show those.
		if proved, err := solve.Verify(p, r, answer.XY(p)); err != nil || r.Closest.Wrong != want || proved != (want > 0) {
			t.Errorf("%d×%d: %d wrong, proved %v (%v); want %d", n, n, r.Closest.Wrong, proved, err, want)
		}
	}
}

func TestRingOfLamps(t *testing.T) {
	t.Parallel()
	settings := puzzle.Settings{Game: puzzle.Classic, Wrap: true, Pattern: strings.Repeat("1", 217)}
	ring := oracle.Blank(2107, 1, puzzle.Off, settings)
	p := randomSolvable(t, ring, oracle.Rand(1))
	if a := oracle.Must(solve.Analyze(t.Context(), p, solve.Options{}))(t); a.Nullity != 6 || a.Solutions != "64" {
		t.Errorf("got %+v, want nullity 6", a)
	}
	if steps := minimum(t, p, solve.Options{}); steps > 2107/2 {
		t.Errorf("%d presses, but the 64 solutions average half of the ring", steps)
	}
}
