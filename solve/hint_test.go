package solve_test

import (
	"context"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// followHints plays hints until the goal, and returns how many there were and how many lacked a proof.
// With forget, each position is entered afresh, with no record of the moves.
func followHints(t *testing.T, ctx context.Context, p *puzzle.Puzzle, most int, forget bool) (steps, unproven int) {
	t.Helper()
	first := p
	options := solve.Options{Cache: new(solve.Cache), Threads: 1}
	if ctx.Err() != nil && p.Rule() == (puzzle.RowColumn{}) {
		options.Engine = solve.Sweep // branch would prove these boards even so
	}
	for ; steps <= most; steps++ {
		r, err := solve.Hint(ctx, p, options)
		if err != nil || !r.HasPresses() {
			t.Fatalf("%+v %s after %v: %+v, %v", p.Settings(), first.Start(), p.After(), r, err)
		}
		if len(r.Presses) == 0 {
			return steps, unproven
		}
		if r.Status != answer.Optimal {
			unproven++
		}
		p = oracle.Must(solve.Apply(p, r.Presses[:1]))(t)
		if forget {
			p = oracle.Must(p.WithStart(p.Start()))(t)
		}
	}
	t.Fatalf("%+v %s: hints have not ended after %d steps", p.Settings(), first.Start(), most)
	return 0, 0
}

func TestHintsTakeTheFewestStepsFromAnyPosition(t *testing.T) {
	t.Parallel()
	rng := oracle.Rand(1)
	for range 300 {
		p := randomSolvable(t, oracle.GridPuzzle(rng, 14), rng)
		for range 6 { // a player's own moves, of which some are illegal
			if next, err := solve.Apply(p, []puzzle.Point{p.PointAt(rng.IntN(p.Presses()))}); err == nil {
				p = next
			}
		}
		want := oracle.DistancesOf(p)[oracle.Wrong(p)]
		if steps, unproven := followHints(t, t.Context(), p, want, false); steps != want || unproven > 0 {
			t.Fatalf("%+v %s: %d hints, %d unproven; brute force says %d", p.Settings(), p.Start(), steps, unproven, want)
		}
	}
}

// No vertex of this graph can be substituted away, so its whole kernel comes from the core.
func TestHintsOnThePetersenGraph(t *testing.T) {
	const edges = "1 2\n2 3\n3 4\n4 5\n5 1\n1 6\n2 7\n3 8\n4 9\n5 10\n6 8\n8 10\n10 7\n7 9\n9 6"
	p := oracle.Parse(edges, puzzle.Settings{Game: puzzle.Graph})
	if steps, unproven := followHints(t, t.Context(), p, 3, false); steps != 3 || unproven > 0 {
		t.Errorf("%d hints, %d unproven", steps, unproven)
	}
}

func TestHintsTakeTheFewestStepsWithMoreStates(t *testing.T) {
	t.Parallel()
	rng := oracle.Rand(4)
	for i := range 200 {
		p := oracle.SmallPuzzle(rng, 3+i%8, []string{puzzle.GoalOff, puzzle.GoalOn, puzzle.GoalSame}[i%3])
		if want, solvable := oracle.Fewest(p); solvable {
			if steps, unproven := followHints(t, t.Context(), p, want, i%2 == 0); steps != want || unproven > 0 {
				t.Fatalf("%+v %s: %d hints, %d unproven; brute force says %d", p.Settings(), p.Start(), steps, unproven, want)
			}
		}
	}
}

// With a context that has ended, nearly no search finishes.
func TestUnprovenHintsStillEnd(t *testing.T) {
	t.Parallel()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	rng := oracle.Rand(2)
	for _, c := range []struct {
		settings      puzzle.Settings
		width, height int
		holes         float64
	}{
		{puzzle.Settings{Game: puzzle.Cross}, 13, 13, 0},
		{puzzle.Settings{Game: puzzle.Cross, Goal: puzzle.GoalSame}, 9, 7, 0.05},
		{puzzle.Settings{Game: puzzle.Ponder}, 11, 13, 0},
		{puzzle.Settings{Game: puzzle.Ponder}, 8, 7, 0.05},
		{puzzle.Settings{Game: puzzle.Classic}, 9, 9, 0},
		{puzzle.Settings{Game: puzzle.Classic, Wrap: true}, 10, 10, 0},
		{puzzle.Settings{Game: puzzle.Lamps}, 9, 9, 0},
		{puzzle.Settings{Game: puzzle.Cross, States: 3}, 10, 10, 0},
		{puzzle.Settings{Game: puzzle.Cross, States: 4}, 9, 9, 0},
		{puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}, 9, 9, 0},
		{puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}, 7, 7, 0.1},
	} {
		like := oracle.Must(puzzle.New(oracle.RandomBoard(rng, c.width, c.height, 0, c.holes), c.settings))(t)
		allUnproven := 0
		for i := range oracle.Scaled(4) {
			_, unproven := followHints(t, stopped, randomSolvable(t, like, rng), 3*like.Presses()*like.States(), i%2 == 0)
			allUnproven += unproven
		}
		if allUnproven == 0 {
			t.Errorf("%+v: every hint was proven, so this tests nothing", c.settings)
		}
	}
}

func TestHintsClearTheInfiniteGrid(t *testing.T) {
	t.Parallel()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	rng := oracle.Rand(3)
	allUnproven := 0
	for i := range oracle.Scaled(12) {
		ctx, side := t.Context(), 3
		if i%2 == 0 {
			ctx, side = stopped, 8
		}
		p := oracle.Must(puzzle.New(oracle.RandomBoard(rng, side+1, side, 0.35, 0), puzzle.Settings{Game: puzzle.Infinite}))(t)
		p = oracle.Must(solve.Apply(p, []puzzle.Point{{X: -1, Y: 2}, {X: 3, Y: -2}}))(t)
		r := oracle.Must(solve.Solve(ctx, p, solve.Options{}))(t)
		if !r.HasPresses() {
			continue
		}
		steps, unproven := followHints(t, ctx, p, 2*len(r.Presses), false)
		allUnproven += unproven
		if ctx.Err() == nil && steps != len(r.Presses) {
			t.Errorf("%s: %d hints, but the minimum is %d", p.Start(), steps, len(r.Presses))
		}
	}
	if allUnproven == 0 {
		t.Error("every hint was proven, so this tests nothing")
	}
}
