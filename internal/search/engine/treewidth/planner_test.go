package treewidth

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
	"relight/puzzle"
)

func TestSchedulesAreGoodInAnyNumbering(t *testing.T) {
	for _, c := range []struct {
		name    string
		shape   wiringtest.Wiring
		seconds float64
		maxSums float64
	}{
		{"colour code", wiringtest.ColourCode(21), planningSeconds, 1 << 21},
		{"ladder", wiringtest.Strip(2, 1000, wiringtest.Dominoes...), 0, 3000 << 5},
		{"strip of squares", wiringtest.Strip(10, 200, wiringtest.Dominoes...), 0, 4000 << 11},
		{"strip of triangles", wiringtest.Strip(10, 200, wiringtest.Triangles...), 0, 4000 << 11},
	} {
		for seed := range 4 {
			rng := oracle.Rand(seed)
			n := networkOf(c.shape.Shuffled(rng).Scrambled(rng, 0))
			if best := planGreedily(t.Context(), n).refine(t.Context(), c.seconds); best.sums > c.maxSums {
				t.Errorf("%s, seed %d: %g sums, and %g were expected at most", c.name, seed, best.sums, c.maxSums)
			}
		}
	}
}

func TestAnnealingFindsTheThreeFronts(t *testing.T) {
	for seed := range 3 {
		rng := oracle.Rand(seed)
		n := networkOf(wiringtest.ColourCode(21).Shuffled(rng).Scrambled(rng, 0))
		greedy := planGreedily(t.Context(), n).rounds[0]
		annealed := scheduleOf(t.Context(), n, anneal(t.Context(), n, greedy.tree, 2000, 1))
		if annealed.sums > 1<<19 {
			t.Errorf("seed %d: %g sums became %g", seed, greedy.sums, annealed.sums)
		}
	}
}

// A row of presses fixes all others, so no table needs more states, though twice as many bulbs are open.
func TestTablesAreNoLargerThanTheKernel(t *testing.T) {
	p := oracle.Blank(9, 9, puzzle.On, puzzle.Settings{Game: puzzle.Classic})
	for _, st := range planGreedily(t.Context(), networkOf(p)).refine(t.Context(), 0).steps {
		if st.directions() > 8 {
			t.Fatalf("a join has %d directions, but the nullity is 8", st.directions())
		}
	}
}

func TestPlanningIsDoneOnceAndIsTheSameInAPack(t *testing.T) {
	p := enginetest.Whole(t, wiringtest.ColourCode(21).Scrambled(oracle.Rand(1), 0.1))
	minimum(t, p)
	used, err := problem.Remember(p, func() (*planner, error) { return nil, errors.New("nothing was remembered") })
	if err != nil {
		t.Fatal(err)
	}
	rounds := slices.Clone(used.rounds)
	minimum(t, p)
	if len(rounds) < 2 || !slices.Equal(rounds, used.rounds) {
		t.Fatalf("%d rounds became %d", len(rounds), len(used.rounds))
	}
	fresh := subject[gf2.Vector, *coset.Part]{p, 2}.newPlanner(t.Context())
	for _, seconds := range []float64{0, 0.001, 1} {
		if !reflect.DeepEqual(fresh.refine(t.Context(), seconds), used.refine(t.Context(), seconds)) {
			t.Errorf("the schedule after %g s depends on earlier calls", seconds)
		}
	}
}

// counting counts the lists that are read.
type counting struct {
	problem.Equations
	reads int
}

func (c *counting) BulbsOf(press int32, scratch []int32) []int32 {
	c.reads++
	return c.Equations.BulbsOf(press, scratch)
}

func TestWideSystemsAreRefusedFromASample(t *testing.T) {
	rng := oracle.Rand(1)
	for name, p := range map[string]*puzzle.Puzzle{
		"lamps": oracle.Blank(300, 300, puzzle.On, puzzle.Settings{Game: puzzle.Lamps}),
		"dense": wiringtest.Random(rng, 200, 3000, 200).Scrambled(rng, 0),
	} {
		whole := enginetest.Whole(t, p)
		matrix := &counting{Equations: whole.Shape.Equations}
		whole.Shape = &problem.Shape{Equations: matrix}
		if plan, err := (Engine{}).Plan(t.Context(), whole, asked); plan != nil || err != nil {
			t.Errorf("%s: got a plan, or %v", name, err)
		}
		if matrix.reads > p.Presses()/10 {
			t.Errorf("%s: %d lists were read", name, matrix.reads)
		}
	}
}

func TestNoPlanPastTheMemoryLimit(t *testing.T) {
	for width, fits := range map[int]bool{16: true, 22: false} {
		p := wiringtest.Strip(width, 300, wiringtest.Dominoes...).Scrambled(oracle.Rand(1), 0)
		if plan, err := (Engine{}).Plan(t.Context(), enginetest.Whole(t, p), asked); err != nil || (plan != nil) != fits {
			t.Errorf("width %d: got %v and %v", width, plan, err)
		}
	}
}

func TestNothingIsReadForARivalThatIsQuick(t *testing.T) {
	whole := enginetest.Whole(t, wiringtest.Strip(3, 1000, wiringtest.Dominoes...).Scrambled(oracle.Rand(1), 0.5))
	matrix := &counting{Equations: whole.Shape.Equations}
	whole.Shape = &problem.Shape{Equations: matrix}
	if plan, _ := (Engine{}).Plan(t.Context(), whole, engine.Request{Rival: 1e-3}); plan != nil || matrix.reads > 20 {
		t.Errorf("got %v after %d reads", plan, matrix.reads)
	}
	if plan, _ := (Engine{}).Plan(t.Context(), whole, engine.Request{Rival: 1}); plan == nil || !plan.Specialised {
		t.Errorf("got %v", plan)
	}
}

func TestStoppedPlanningLeavesNoTrace(t *testing.T) {
	p := wiringtest.ColourCode(21).Scrambled(oracle.Rand(1), 0.1)
	whole := enginetest.Whole(t, p)
	want := oracle.Must(Engine{}.Plan(t.Context(), whole, asked))(t).Seconds
	oracle.StopEverywhere(20, func(ctx context.Context) {
		whole.Shape = &problem.Shape{Equations: whole.Shape.Equations}
		if _, err := (Engine{}).Plan(ctx, whole, asked); err != nil {
			t.Fatal(err)
		}
		if plan, _ := (Engine{}).Plan(t.Context(), whole, asked); plan == nil || plan.Seconds != want {
			t.Fatalf("after a stop the plan is %v, but it should take %g s", plan, want)
		}
	})
}

func TestUnsuitedProblems(t *testing.T) {
	steps := enginetest.Whole(t, wiringtest.ColourCode(3).Scrambled(oracle.Rand(1), 0.5))
	steps.Objective = problem.OtherSteps
	cross := enginetest.Whole(t, oracle.Blank(3, 3, puzzle.Off, puzzle.Settings{Game: puzzle.Cross}))
	for _, p := range []*problem.Binary{steps, cross, enginetest.RandomCoset(t, oracle.Rand(1), 4, 8, 0.5)} {
		if _, err := (Engine{}).Plan(t.Context(), p, asked); !errors.Is(err, engine.ErrUnsuited) {
			t.Errorf("got %v", err)
		}
	}
}

// BenchmarkEstimates runs schedules on one core.
func BenchmarkEstimates(b *testing.B) {
	rng := oracle.Rand(1)
	for name, s := range map[string]wiringtest.Wiring{
		"tree":    wiringtest.Tree(100_000, rng.IntN),
		"strip6":  wiringtest.Strip(6, 5000, wiringtest.Triangles...),
		"strip16": wiringtest.Strip(16, 30, wiringtest.Dominoes...),
		"colour":  wiringtest.ColourCode(31),
		"dense":   wiringtest.Random(rng, 22, 60, 22),
	} {
		b.Run(name, func(b *testing.B) {
			p := s.Scrambled(rng, 0.5)
			whole := enginetest.Whole(b, p)
			best := planGreedily(b.Context(), networkOf(p)).refine(b.Context(), planningSeconds)
			for b.Loop() {
				search := engine.NewSearch(whole)
				search.Threads = 1
				if err := runForMinimum[uint32](b.Context(), best, search); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/best.seconds(), "times-estimate")
		})
	}
}

func BenchmarkRefusingLamps2017(b *testing.B) {
	p := enginetest.Whole(b, oracle.Blank(2017, 2017, puzzle.On, puzzle.Settings{Game: puzzle.Lamps}))
	for b.Loop() {
		p.Shape = &problem.Shape{Equations: p.Shape.Equations} // with nothing remembered
		if plan, _ := (Engine{}).Plan(b.Context(), p, asked); plan != nil {
			b.Fatal("there is a plan")
		}
	}
}
