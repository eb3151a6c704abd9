package order_test

import (
	"context"
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"testing"

	"relight/answer"
	"relight/gf2"
	"relight/internal/check/verify"
	"relight/internal/testing/oracle"
	"relight/order"
	"relight/puzzle"
)

var (
	ponder  = puzzle.Settings{}
	litOnly = puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}
)

// scramble returns the puzzle like the given one that the press set x solves.
func scramble(t testing.TB, like *puzzle.Puzzle, x gf2.Vector) *puzzle.Puzzle {
	game := verify.NewPlayer(oracle.WithWrong(like, 0).Unrestricted())
	if err := verify.Play(game, order.Free(like, x), answer.XY(like)); err != nil {
		panic(err)
	}
	start := like.Start()
	start.Cells = slices.Clone(start.Cells)
	for i := range start.Cells {
		start.Cells[i] = game.Cell(like.PointAt(i))
	}
	return oracle.Must(like.WithStart(start))(t)
}

func randomCase(t testing.TB, seed, longestSide int, s puzzle.Settings) (*puzzle.Puzzle, gf2.Vector) {
	rng := oracle.Rand(seed)
	board := oracle.RandomBoard(rng, 1+rng.IntN(longestSide), 1+rng.IntN(longestSide), 0, 0.2*float64(seed%2))
	x := gf2.NewVector(len(board.Cells))
	density := rng.Float64()
	for i, cell := range board.Cells {
		x.Set(i, cell != puzzle.Missing && rng.Float64() < density)
	}
	return scramble(t, oracle.Must(puzzle.New(board, s))(t), x), x
}

func mustSolve(t *testing.T, p *puzzle.Puzzle, presses []puzzle.Point) {
	t.Helper()
	if _, err := verify.Check(p, &answer.Result{Presses: presses}, answer.XY(p)); err != nil {
		t.Fatalf("%+v %s: %v", p.Settings(), p.Start(), err)
	}
}

// stepsOfEverySet returns, for each press set, the fewest legal steps that press just its bulbs an odd
// number of times. It searches breadth first over the sets, back from the empty one.
func stepsOfEverySet(toggles []uint32) map[uint32]int {
	steps := map[uint32]int{0: 0}
	for queue := []uint32{0}; len(queue) > 0; queue = queue[1:] {
		for press := range toggles {
			before := queue[0] ^ 1<<press
			if _, seen := steps[before]; !seen && toggledBy(toggles, before)>>press&1 == 1 {
				steps[before] = steps[queue[0]] + 1
				queue = append(queue, before)
			}
		}
	}
	return steps
}

func toggledBy(toggles []uint32, set uint32) (bulbs uint32) {
	for ; set != 0; set &= set - 1 {
		bulbs ^= toggles[bits.TrailingZeros32(set)]
	}
	return bulbs
}

func TestEveryPressSetOfSmallBoards(t *testing.T) {
	for _, c := range []struct {
		board    string
		settings puzzle.Settings
	}{
		{"0000/0000/0000", ponder}, {"000/000/000", ponder}, {"0_00/0000/00_0", ponder}, {"00000/00000", ponder},
		{"0000/0000/0000", litOnly}, {"000/0_0/000", litOnly}, {"00000", litOnly},
	} {
		like := oracle.Parse(c.board, c.settings)
		toggles := oracle.Toggles(like.Start(), like.Settings())
		distances := oracle.Search(toggles, true)
		leastBound := map[uint32]int{}
		steps := stepsOfEverySet(toggles)
		for set := range uint32(1) << len(toggles) {
			x := gf2.NewVector(len(toggles))
			for press := range toggles {
				x.Set(press, set>>press&1 == 1 && toggles[press] != 0)
			}
			if x.Weight() != bits.OnesCount32(set) {
				continue // it presses a missing bulb
			}
			wrong := toggledBy(toggles, set)
			p := oracle.WithWrong(like, wrong)
			bound, _ := order.Bound(p, x)
			presses := order.Sequence(t.Context(), p, x)
			mustSolve(t, p, presses)
			most := 3 * x.Weight()
			if reflect.DeepEqual(c.settings, ponder) {
				most = bound
			}
			exact, reachable := steps[set]
			if len(presses) > most || reachable && (bound > exact || (exact-bound)%4 != 0) {
				t.Fatalf("%s, set %b: bound %d, sequence %d, minimum %d", p.Start(), set, bound, len(presses), exact)
			}
			if least, seen := leastBound[wrong]; !seen || bound < least {
				leastBound[wrong] = bound
			}
		}
		for wrong, least := range leastBound {
			if least > distances[wrong] || reflect.DeepEqual(c.settings, ponder) && least != distances[wrong] {
				t.Fatalf("%s, wrong %b: the least bound is %d, the minimum %d", c.board, wrong, least, distances[wrong])
			}
		}
	}
}

func TestCutsProveTheBound(t *testing.T) {
	for seed := range 300 {
		p, x := randomCase(t, 2*seed, 90, ponder)
		if p.Start().Width%2 == 1 || p.Start().Height%2 == 1 {
			continue // the checker counts a cut only where the press set is unique
		}
		bound, cut := order.Bound(p, x)
		r := answer.Result{Status: answer.Optimal, Presses: order.Sequence(t.Context(), p, x), LowerBound: bound}
		r.Proof = answer.Proof{Kind: answer.Cut, Rows: cut.Rows, Columns: cut.Columns}
		if proved, err := verify.Check(p, &r, answer.XY(p)); !proved || !slices.IsSorted(cut.Rows) {
			t.Fatalf("seed %d: not proved: %v", seed, err)
		}
	}
}

// The maximum flows of these press sets hold a cycle, which is rare.
func TestFlowsWithACycle(t *testing.T) {
	for _, set := range []string{
		"10000010/01100100/00010001/10011011/10110110/11001000/00110000/10010011/01100010",
		"0101000000/0001000000/1000010001/1010100000/1100010010/0000000001/0010010101/0000100000/1000001000",
	} {
		like := oracle.Parse(set, ponder)
		x := gf2.NewVector(like.Presses())
		for press, cell := range like.Start().Cells {
			x.Set(press, cell == puzzle.On)
		}
		p := scramble(t, like, x)
		presses := order.Sequence(t.Context(), p, x)
		mustSolve(t, p, presses)
		if bound, _ := order.Bound(p, x); len(presses) > bound {
			t.Errorf("%s: %d steps, and the bound is %d", set, len(presses), bound)
		}
	}
}

func TestFreePressesNeedNoOrder(t *testing.T) {
	p, x := randomCase(t, 4, 9, puzzle.Settings{Game: puzzle.Cross})
	presses := order.Sequence(t.Context(), p, x)
	mustSolve(t, p, presses)
	if bound, _ := order.Bound(p, x); bound != x.Weight() || len(presses) != bound || bound == 0 {
		t.Errorf("bound %d and %d steps for a set of %d", bound, len(presses), x.Weight())
	}
}

func TestAStoppedSequenceStillSolves(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for seed := range 40 {
		p, x := randomCase(t, seed, 20, litOnly)
		mustSolve(t, p, order.Sequence(stopped, p, x))
	}
}

func TestShortestMatchesBruteForce(t *testing.T) {
	for _, board := range []string{"000/000/000", "00000", "0_00/0000/00_0"} {
		like := oracle.Parse(board, litOnly)
		distances := oracle.Search(oracle.Toggles(like.Start(), like.Settings()), true)
		for wrong := range uint32(1) << like.Presses() {
			p := oracle.WithWrong(like, wrong)
			want, solvable := distances[oracle.Wrong(p)]
			presses, err := order.Shortest(t.Context(), p)
			if (err == nil) != solvable || len(presses) != want {
				t.Fatalf("%s: %d steps (%v), want %d", p.Start(), len(presses), err, want)
			}
			if solvable {
				mustSolve(t, p, presses)
			}
		}
	}
}

func TestShortestRefuses(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := order.Shortest(stopped, oracle.Blank(4, 4, puzzle.On, litOnly)); !errors.Is(err, stopped.Err()) {
		t.Errorf("after a stop: %v", err)
	}
	large := oracle.Blank(13, 2, puzzle.On, litOnly)
	if _, err := order.Shortest(t.Context(), large); !errors.Is(err, order.ErrTooManyBulbs) {
		t.Errorf("26 bulbs: %v", err)
	}
	for _, s := range []puzzle.Settings{ponder, {Game: puzzle.Classic}} {
		if _, err := order.Shortest(t.Context(), oracle.Blank(2, 2, puzzle.On, s)); err == nil {
			t.Errorf("%+v is not refused", s)
		}
	}
}
