package solve_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

func TestMoreStatesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	type kind struct {
		states   int
		game     puzzle.Game
		solvable bool
	}
	seen := map[kind]bool{}
	goals := []string{puzzle.GoalOff, puzzle.GoalOn, puzzle.GoalSame, oracle.AnyGoal}
	var cache solve.Cache
	for seed := range 2700 {
		p := oracle.SmallPuzzle(oracle.Rand(seed), 2+seed%9, goals[seed%4])
		options := solve.Options{Cache: &cache}
		if seed%61 < 3 && p.States() > 2 {
			options.Engine = []solve.Engine{solve.PB, solve.Sweep, solve.Infosets}[seed%61]
		}
		r := mustSolve(t, p, options) // that has the checker count any witness
		steps, solvable := oracle.Fewest(p)
		want := answer.Unsolvable
		if solvable {
			want = answer.Optimal
		}
		if r.Status != want || len(r.Presses) != steps {
			t.Fatalf("seed %d: %s in %d steps; brute force says %s in %d", seed, r.Status, len(r.Presses), want, steps)
		}
		seen[kind{p.States(), p.Settings().Game, solvable}] = true
	}
	if want := 9 * 6 * 2; len(seen) != want {
		t.Errorf("only %d of the %d kinds of puzzle were drawn", len(seen), want)
	}
}

func TestPublishedValuesWithMoreStates(t *testing.T) {
	const clocks = "[000000000] (0,1,3,4) (0,1,2) (1,2,4,5) (0,3,6) (1,3,4,5,7) (2,5,8) (3,4,6,7) (6,7,8) (4,5,7,8)"
	for name, c := range map[string]struct {
		text     string
		settings puzzle.Settings
		steps    int
	}{
		"MATLAB Cody 44767":    {"22022/00200/22222/00200/22022", puzzle.Settings{Game: puzzle.Classic, States: 3}, 8},
		"MATLAB Cody 44769":    {"13031/32323/03330/32323/13031", puzzle.Settings{Game: puzzle.Classic, States: 4}, 21},
		"IOI 1994, The Clocks": {clocks, puzzle.Settings{Game: puzzle.Buttons, States: 4, Start: "330222212"}, 4},
		"four dials": {
			"[3102] (0,1) (1,2,3) (0,3) (2)",
			puzzle.Settings{Game: puzzle.Buttons, States: 4, Start: "3102", Goal: "off"}, 5,
		},
	} {
		r := oracle.Must(solve.Solve(t.Context(), oracle.Parse(c.text, c.settings), solve.Options{}))(t)
		if r.Status != answer.Optimal || len(r.Presses) != c.steps {
			t.Errorf("%s: %s in %d steps, want %d", name, r.Status, len(r.Presses), c.steps)
		}
	}
}

func classicWith(states, side int) *puzzle.Puzzle {
	return oracle.Blank(side, side, puzzle.CellOf(states-1), puzzle.Settings{Game: puzzle.Classic, States: states})
}

// J. Scherphuis gives the nullity of the 5×5 board. The others come from a separate program.
func TestNullitiesWithThreeStates(t *testing.T) {
	for i, want := range []int{0, 1, 0, 2, 3, 0, 0, 4, 2, 0, 3, 6} {
		if a := oracle.Must(solve.Analyze(t.Context(), classicWith(3, i+1), solve.Options{}))(t); a.Nullity != want {
			t.Errorf("side %d: nullity %d, want %d", i+1, a.Nullity, want)
		}
	}
}

// The board is wider than one pass of the chase.
func TestALargeBoardGivesBackThePressesThatMadeIt(t *testing.T) {
	t.Parallel()
	for _, states := range []int{7, 8, 10} {
		goal := oracle.Blank(200, 200, puzzle.Off, puzzle.Settings{Game: puzzle.Classic, States: states})
		rng := oracle.Rand(states)
		var made []puzzle.Point
		want := 0
		for press := 0; press < goal.Presses(); press += 1 + rng.IntN(9) {
			count := 1 + rng.IntN(states-1)
			made = append(made, slices.Repeat([]puzzle.Point{goal.PointAt(press)}, count)...)
			want += states - count
		}
		if got := minimum(t, oracle.Must(solve.Apply(goal, made))(t), solve.Options{}); got != want {
			t.Errorf("%d states: %d steps, want %d", states, got, want)
		}
	}
}

func TestMoreStatesGiveOneAnswerOnAnyNumberOfThreads(t *testing.T) {
	t.Parallel()
	// All on is symmetric, so there are ties to break.
	for _, p := range []*puzzle.Puzzle{classicWith(3, 17), classicWith(4, 19), classicWith(6, 11)} {
		want := mustSolve(t, p, solve.Options{Threads: 1})
		for _, threads := range []int{2, 7} {
			got := mustSolve(t, p, solve.Options{Threads: threads})
			if got.Status != answer.Optimal || !slices.Equal(got.Presses, want.Presses) {
				t.Errorf("%d states, %d threads: %s, with other presses", p.States(), threads, got.Status)
			}
		}
	}
}

func TestBoundsWithMoreStatesHoldWhereverTheSearchStops(t *testing.T) {
	t.Parallel()
	for engine, like := range map[solve.Engine]*puzzle.Puzzle{
		solve.Auto: classicWith(6, 11), solve.Infosets: classicWith(4, 4), solve.PB: classicWith(3, 5),
	} {
		p := randomSolvable(t, like, oracle.Rand(1))
		want := len(mustSolve(t, p, solve.Options{Engine: solve.Sweep}).Presses)
		unproven := 0
		oracle.StopEverywhere(12, func(ctx context.Context) {
			r := oracle.Must(solve.Solve(ctx, p, solve.Options{Engine: engine, Threads: 1}))(t)
			if r.LowerBound > want || r.HasPresses() && len(r.Presses) < want {
				t.Fatalf("%s: %s; the minimum is %d", engine, r.Verdict(answer.XY(p)), want)
			}
			if r.Status == answer.Feasible {
				unproven++
			}
		})
		if unproven == 0 {
			t.Errorf("%s was never stopped between its bounds", engine)
		}
	}
}

func TestClosestWithMoreStatesAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	goals := []string{puzzle.GoalOff, puzzle.GoalSame, oracle.AnyGoal}
	several := 0
	for seed := range oracle.Scaled(1200) {
		p := oracle.SmallPuzzle(oracle.Rand(seed), 3+seed%8, goals[seed%3])
		want := oracle.Nearest(p)
		r := oracle.Must(solve.Closest(t.Context(), p, solve.Options{}))(t)
		if !r.Proven() || r.Closest.Wrong != want {
			t.Fatalf("seed %d: %s; brute force says %d", seed, r.Verdict(answer.XY(p)), want)
		}
		if want > 1 && several < oracle.Scaled(20) {
			several++
			oracle.StopEverywhere(6, func(ctx context.Context) {
				if r := oracle.Must(solve.Closest(ctx, p, solve.Options{Threads: 1}))(t); r.Closest.LowerBound > want {
					t.Fatalf("seed %d, stopped: %s; brute force says %d", seed, r.Verdict(answer.XY(p)), want)
				}
			})
		}
	}
	if several < oracle.Scaled(20) {
		t.Errorf("only %d puzzles leave several bulbs wrong", several)
	}
}

func TestShardsWithMoreStatesMergeToTheMinimum(t *testing.T) {
	t.Parallel()
	for _, like := range []*puzzle.Puzzle{classicWith(3, 17), classicWith(4, 9), classicWith(6, 5)} {
		p := randomSolvable(t, like, oracle.Rand(1))
		want := minimum(t, p, solve.Options{})
		for _, engine := range []solve.Engine{solve.Auto, solve.Sweep} {
			shards := shardsOf(t, p, 3, solve.Options{Engine: engine})
			if r, missing := merged(t, p, shards); !r.Proven() || r.Cost() != want || missing != nil {
				t.Errorf("%d states, %s: %s; the minimum is %d", p.States(), engine, r.Verdict(answer.XY(p)), want)
			}
			if r, _ := merged(t, p, shards[1:]); r.Proven() {
				t.Errorf("%d states, %s: proven without the first share", p.States(), engine)
			}
		}
	}

	// These two puzzles differ in nothing but the number of states.
	three, four := oracle.Parse("120/011", classicWith(3, 1).Settings()), oracle.Parse("120/011", classicWith(4, 1).Settings())
	if _, _, err := solve.Merge(t.Context(), four, shardsOf(t, three, 2, solve.Options{})); !errors.Is(
		err,
		solve.ErrForeignShard,
	) {
		t.Errorf("got %v", err)
	}
}
