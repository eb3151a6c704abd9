package solve_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// hardCases are ordinary puzzles on which some method falls off a cliff. Their minima come from exhaustive search
// or from separate programs, but for the tree, on which two of relight's own engines agree.
var hardCases = []struct {
	name    string
	game    puzzle.Game
	minimum int
}{
	{"ponder-midrow-30x3", puzzle.Ponder, 61},
	{"ponder-top3-off-40x7", puzzle.Ponder, 161},
	{"ponder-top15-off-50x31", puzzle.Ponder, 801},
	{"ponder-onerow-61x3", puzzle.Ponder, 48},
	{"cross-21x21-one-hole", puzzle.Cross, 155},
	{"tree-3ary-1093", puzzle.Graph, 313},
	{"dense-120-60", puzzle.Buttons, 14},
	{"dense-128-64", puzzle.Buttons, 15},
}

func readHard(t testing.TB, name string, game puzzle.Game) *puzzle.Puzzle {
	var options puzzle.ReadOptions
	if game == puzzle.Graph {
		options.Header = "yes"
	}
	text := oracle.Must(os.ReadFile("testdata/hard/" + name + ".txt"))(t)
	return oracle.Must(puzzle.Read(bytes.NewReader(text), puzzle.Settings{Game: game}, options))(t)
}

func TestHardCasesAreProven(t *testing.T) {
	t.Parallel()
	for _, c := range hardCases {
		if got := minimum(t, readHard(t, c.name, c.game), solve.Options{}); got != c.minimum {
			t.Errorf("%s: got %d, want %d", c.name, got, c.minimum)
		}
	}
}

// drawn returns a solvable row-and-column puzzle made from a picture: either the picture is its press set, or its
// board is as near to the picture as a solvable one can be.
func drawn(t testing.TB, rng *rand.Rand, d oracle.Drawing, width, height int, game puzzle.Game) *puzzle.Puzzle {
	noises := []float64{0, 0, 0.001, 0.003, 0.01, 0.02, 0.05}
	picture := d.Board(rng, width, height, noises[rng.IntN(len(noises))])
	settings := puzzle.Settings{Game: game}
	if rng.IntN(2) == 0 {
		return oracle.Pressed(picture, settings)
	}
	p := oracle.Must(puzzle.New(picture, settings))(t)
	nearest := oracle.Must(solve.Closest(t.Context(), p, solve.Options{}))(t)
	solved := oracle.Must(p.WithStart(p.Goal()))(t).Unrestricted()
	return oracle.Must(p.WithStart(oracle.Must(solve.Apply(solved, nearest.Presses))(t).Start()))(t)
}

// mirrored returns the same puzzle with its rows and columns exchanged, and its new rows reversed.
func mirrored(t testing.TB, p *puzzle.Puzzle) *puzzle.Puzzle {
	from := p.Start()
	to := oracle.Must(puzzle.NewBoard(from.Height, from.Width, puzzle.Off))(t)
	for i, cell := range from.Cells {
		to.Cells[i%from.Width*to.Width+to.Width-1-i/from.Width] = cell
	}
	return oracle.Must(puzzle.New(to, p.Settings()))(t)
}

// These are past brute force, but a turned board is searched in another order, with other cuts and balls.
func TestDrawnBoardsAgreeWithTheirTurnedCopies(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(210) {
		rng := oracle.Rand(seed)
		width, height := 20+rng.IntN(18), 21+2*rng.IntN(9)
		game := []puzzle.Game{puzzle.Ponder, puzzle.Cross, puzzle.Ponder}[seed%3]
		p := drawn(t, rng, oracle.Drawings[seed%len(oracle.Drawings)], width, height, game)
		if got, want := minimum(t, mirrored(t, p), solve.Options{}), minimum(t, p, solve.Options{}); got != want {
			t.Errorf("seed %d: %d steps, and %d when turned", seed, want, got)
		}
	}
}

func TestHolesKeepALargeBoardWithinReach(t *testing.T) {
	t.Parallel()
	p := readHard(t, "ponder-40x21-one-hole", puzzle.Ponder)
	if got, want := minimum(t, mirrored(t, p), solve.Options{}), minimum(t, p, solve.Options{}); got != want {
		t.Errorf("%d steps, and %d when turned", want, got)
	}
	for holes := range 6 {
		p := withHoles(oracle.Rand(holes), 35, holes, []puzzle.Game{puzzle.Ponder, puzzle.Cross}[holes%2])
		r := mustSolve(t, p, solve.Options{})
		if want := minimum(t, mirrored(t, p), solve.Options{}); r.Status != answer.Optimal || len(r.Presses) != want {
			t.Errorf("%d holes: %s; turned it takes %d", holes, r.Verdict(answer.XY(p)), want)
		}
	}
}

// withHoles returns a random square row-and-column puzzle.
func withHoles(rng *rand.Rand, side, holes int, game puzzle.Game) *puzzle.Puzzle {
	presses := oracle.RandomBoard(rng, side, side, 0.5, 0)
	for _, cell := range rng.Perm(side * side)[:holes] {
		presses.Cells[cell] = puzzle.Missing
	}
	return oracle.Pressed(presses, puzzle.Settings{Game: game})
}

// With one even side the imbalance between odd rows and odd columns is a bound that needs no search.
func TestTheImbalanceBoundIsReported(t *testing.T) {
	p := readHard(t, "ponder-top15-off-50x31", puzzle.Ponder)
	free := minimum(t, p.Unrestricted(), solve.Options{})
	r := mustSolve(t, p, solve.Options{MaxSteps: new(0)})
	if r.LowerBound < free || r.Engine != "branch" {
		t.Errorf("%s; free presses take %d", r.Verdict(answer.XY(p)), free)
	}
}

// The checker's search shares no code with the engines, and has none of their cuts, balls or constraints.
func TestTheCheckerAgreesOnDrawnBoards(t *testing.T) {
	t.Parallel()
	for seed := range 140 {
		rng := oracle.Rand(seed)
		game := []puzzle.Game{puzzle.Ponder, puzzle.Cross, puzzle.Ponder}[seed%3]
		p := drawn(t, rng, oracle.Drawings[seed%len(oracle.Drawings)], 16+rng.IntN(4), 17, game)
		r := mustSolve(t, p, solve.Options{})
		if f := oracle.Must(solve.Audit(t.Context(), p, r, solve.AuditOptions{}))(t); f.Claim != solve.Proved {
			t.Errorf("seed %d: %s, but the checker finds %+v", seed, r.Verdict(answer.XY(p)), f)
		}
	}
}
