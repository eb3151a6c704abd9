package minimize

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/search/engine/sweep"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
)

// inParts returns a problem with several independent parts, and some presses that belong to none.
func inParts(t testing.TB, rng *rand.Rand, parts, nullity int) *problem.Binary {
	const equations, fixed = 7, 3
	size := equations + nullity
	a := gf2.NewMatrix(parts*equations+fixed, parts*size+fixed)
	base := gf2.NewVector(a.Cols())
	for j := range a.Cols() {
		base.Set(j, rng.IntN(2) == 1)
		if j >= parts*size {
			a.Row(parts*equations + j - parts*size).Flip(j)
			continue
		}
		for i := range equations {
			a.Row(j/size*equations+i).Set(j, rng.IntN(2) == 1)
		}
	}
	system := oracle.Must(gf2.Eliminate(context.Background(), a, 1))(t)
	return &problem.Binary{Base: base, Kernel: coset.KernelOf(system, a.Cols()), Shape: new(problem.Shape), Stride: 1}
}

// scripted is an engine that has the same plan for every part.
type scripted engine.Plan

func (s scripted) Plan(_ context.Context, p *problem.Binary, _ engine.Request) (*engine.Plan, error) {
	if p.Part == nil {
		return nil, nil
	}
	return (*engine.Plan)(&s), nil
}

func sweeping(ctx context.Context, s *engine.Search) error {
	plan, err := sweep.Engine{}.Plan(ctx, s.Problem, engine.Request{})
	if err != nil {
		return err
	}
	return plan.Run(ctx, s)
}

func givingUp(context.Context, *engine.Search) error { return engine.GaveUp("no room") }

func waiting(ctx context.Context, _ *engine.Search) error {
	<-ctx.Done()
	return ctx.Err()
}

type (
	binaryQuestion = Question[gf2.Vector, *coset.Part]
	binaryOutcome  = Outcome[gf2.Vector]
)

// runWith drives a table of engines that has no guesser, so that they have all the work to do.
func runWith(ctx context.Context, q binaryQuestion, options Options, rows ...row) (binaryOutcome, error) {
	options.engines = append([]row{}, rows...)
	return Minimize(ctx, options, q)
}

var sweepAlone = rowOf("sweep", sweep.Engine{})

// slowSweep looks slow enough for a limit to end it early.
var slowSweep = rowOf("slow", scripted{Seconds: 0.5, Run: sweeping, Shardable: true})

func checkBounds(t *testing.T, p *problem.Binary, o binaryOutcome, minimum int) {
	t.Helper()
	proven := o.Ending == Exhausted || o.Ending == OnlySolution
	if o.LowerBound > minimum || o.Cost < minimum || o.Cost != p.Cost(o.Best) || proven != (o.LowerBound == o.Cost) {
		t.Fatalf("%+v, but the minimum is %d", o, minimum)
	}
}

func TestEveryStopHasHonestBounds(t *testing.T) {
	for seed := range 40 {
		rng := oracle.Rand(seed)
		p := inParts(t, rng, 1+seed%3, 4)
		minimum := enginetest.Minimum(t, p)
		q := Ask(p, minimum-rng.IntN(4))
		for _, table := range [][]row{table, {sweepAlone}} {
			oracle.StopEverywhere(40, func(ctx context.Context) {
				o := oracle.Must(runWith(ctx, q, Options{Threads: 1}, table...))(t)
				checkBounds(t, p, o, minimum)
				if o.LowerBound < q.LowerBound || o.Ending != Exhausted && o.Ending != Stopped {
					t.Fatalf("seed %d: %+v, given a lower bound of %d", seed, o, q.LowerBound)
				}
			})
		}
	}
}

func TestALimitIsSettledAcrossParts(t *testing.T) {
	early := 0
	for seed := range 150 {
		p := inParts(t, oracle.Rand(seed), 1+seed%3, 4)
		minimum := enginetest.Minimum(t, p)
		for limit := max(minimum-3, 0); limit <= minimum+3; limit++ {
			o := oracle.Must(runWith(t.Context(), Ask(p, 0), Options{MaxCost: &limit}, slowSweep))(t)
			checkBounds(t, p, o, minimum)
			if o.Cost > limit && o.LowerBound <= limit || o.Ending != Exhausted && o.Ending != LimitSettled {
				t.Fatalf("seed %d: a limit of %d is not settled by %+v", seed, limit, o)
			}
			if o.Ending == LimitSettled {
				early++
			}
		}
	}
	if early == 0 {
		t.Error("no search ended early")
	}
}

func TestACostThatIsNoWeightKeepsTheProblemWhole(t *testing.T) {
	for seed := range 60 {
		p := inParts(t, oracle.Rand(seed), 2, 4)
		p.Objective = problem.OtherSteps
		p.Steps = func(x gf2.Vector) int { return x.Weight() + 2*int(x.Words()[0]%3) }
		o := oracle.Must(Minimize(t.Context(), Options{}, Ask(p, 0)))(t)
		checkBounds(t, p, o, enginetest.Minimum(t, p))
		if o.Ending != Exhausted {
			t.Fatalf("seed %d: %+v", seed, o)
		}
	}
}

func TestAnEngineThatGivesUpMakesWayForTheNext(t *testing.T) {
	p := inParts(t, oracle.Rand(1), 2, 5)
	minimum := enginetest.Minimum(t, p)
	for _, seconds := range []float64{0.01, foreverSeconds} {
		failing := rowOf("failing", scripted{Seconds: seconds, Run: givingUp})
		next := rowOf("next", scripted{Seconds: 2 * seconds, Run: sweeping})
		o := oracle.Must(runWith(t.Context(), Ask(p, 0), Options{}, failing, next))(t)
		checkBounds(t, p, o, minimum)
		if o.Ending != Exhausted || o.Engine != "next" {
			t.Errorf("%g s, with another engine: %+v", seconds, o)
		}
		o = oracle.Must(runWith(t.Context(), Ask(p, 0), Options{}, failing))(t)
		checkBounds(t, p, o, minimum)
		if o.Ending != OutOfReach || !errors.Is(o.GaveUp, engine.ErrGaveUp) {
			t.Errorf("%g s, alone: %+v", seconds, o)
		}
	}
}

func TestAnEnginesFaultIsAnError(t *testing.T) {
	fault := errors.New("fault")
	for _, seconds := range []float64{0.01, foreverSeconds} {
		faulty := scripted{Seconds: seconds, Run: func(context.Context, *engine.Search) error { return fault }}
		q := Ask(inParts(t, oracle.Rand(1), 1, 5), 0)
		_, err := runWith(t.Context(), q, Options{}, rowOf("faulty", faulty))
		if !errors.Is(err, fault) {
			t.Errorf("%g s: got %v", seconds, err)
		}
	}
}

func TestAnEarlyFinishEndsAHopelessRace(t *testing.T) {
	p := inParts(t, oracle.Rand(2), 1, 8)
	o := oracle.Must(runWith(t.Context(), Ask(p, 0), Options{},
		rowOf("steady", scripted{Seconds: foreverSeconds, Run: waiting, Progressive: true}),
		rowOf("early", scripted{Seconds: 1e9, Run: sweeping, Progressive: true})))(t)
	checkBounds(t, p, o, enginetest.Minimum(t, p))
	if o.Ending != Exhausted || o.Engine != "early" {
		t.Errorf("%+v", o)
	}
}

// The leader's estimate is far too low. It polls as an engine does, and must be held during each turn.
func TestTurnsMakeUpForAWrongEstimateOnOneCore(t *testing.T) {
	t.Parallel()
	p := inParts(t, oracle.Rand(2), 1, 8)
	var looks atomic.Int64
	spinning := func(ctx context.Context, s *engine.Search) error {
		for s.Poll(ctx) == nil {
			looks.Add(1)
			runtime.Gosched()
		}
		return ctx.Err()
	}
	turns := 0
	thirdTime := func(ctx context.Context, s *engine.Search) error {
		before := looks.Load()
		if turns++; turns == 3 {
			return sweeping(context.WithoutCancel(ctx), s)
		}
		for ctx.Err() == nil {
			if seen := looks.Load(); seen > before+1 && ctx.Err() == nil || s.Threads != 1 {
				t.Errorf("the leader went on for %d looks, and the turn has %d threads", seen-before, s.Threads)
				break
			}
			runtime.Gosched()
		}
		return waiting(ctx, s)
	}
	o := oracle.Must(runWith(t.Context(), Ask(p, 0), Options{Threads: 1},
		rowOf("wrong", scripted{Seconds: 0.001, Run: spinning}),
		rowOf("early", scripted{Seconds: 0.01, Run: thirdTime})))(t)
	if checkBounds(t, p, o, enginetest.Minimum(t, p)); o.Ending != Exhausted || o.Engine != "early" {
		t.Errorf("%+v", o)
	}
}

func TestTheTimeLimitChoosesNoEngine(t *testing.T) {
	p := inParts(t, oracle.Rand(2), 1, 8)
	for _, limit := range []time.Duration{time.Minute, 1000 * time.Hour} {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		o := oracle.Must(runWith(ctx, Ask(p, 0), Options{},
			rowOf("quickest", scripted{Seconds: foreverSeconds / 2, Run: sweeping}),
			rowOf("steady", scripted{Seconds: 1e9, Run: waiting, Progressive: true})))(t)
		if cancel(); o.Ending != Exhausted || o.Engine != "quickest" {
			t.Errorf("within %v: %+v", limit, o)
		}
	}
}

func TestAStoppedSearchTakesTheBoundOfAnotherEngine(t *testing.T) {
	p := inParts(t, oracle.Rand(2), 1, 8)
	minimum := enginetest.Minimum(t, p)
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	stopping := func(ctx context.Context, s *engine.Search) error {
		cancel()
		return ctx.Err()
	}
	bounding := func(ctx context.Context, s *engine.Search) error {
		s.FinishRound(minimum - p.Base.Weight() + s.Base.Weight())
		return waiting(ctx, s)
	}
	o := oracle.Must(runWith(ctx, Ask(p, 0), Options{},
		rowOf("quick", scripted{Seconds: 1, Run: stopping}),
		rowOf("steady", scripted{Seconds: 100, Run: bounding, Progressive: true})))(t)
	if o.LowerBound != minimum || o.Ending != Stopped || o.Engine != "steady" {
		t.Errorf("%+v, and the minimum is %d", o, minimum)
	}
}

func TestOptionsLeaveEnginesOut(t *testing.T) {
	p := inParts(t, oracle.Rand(1), 1, 5)
	table := []row{
		rowOf("new", scripted{Seconds: 2, Run: sweeping}),
		rowOf("old", scripted{Seconds: 3, Run: sweeping}),
	}
	for want, options := range map[string]Options{"new": {}, "old": {Engine: "old"}, Algebra: {Quick: true}} {
		if o := oracle.Must(runWith(t.Context(), Ask(p, 0), options, table...))(t); o.Engine != want {
			t.Errorf("%+v: the engine is %s", options, o.Engine)
		}
	}
}

func TestShardsTogetherHoldTheMinimum(t *testing.T) {
	// Sweep has several tasks from a nullity of 23 on, and one part's best may then be in another shard than the other's.
	const shards = 3
	apart := 0
	for seed := range 4 {
		p := inParts(t, oracle.Rand(seed), 2, 24)
		p.Base.Invert()
		want := oracle.Must(runWith(t.Context(), Ask(p, 0), Options{}, sweepAlone))(t).Cost
		var solutions []gf2.Vector
		var plans []string
		for index := range shards {
			options := Options{Shard: engine.Shard{Index: index, Count: shards}}
			o := oracle.Must(runWith(t.Context(), Ask(p, 0), options, sweepAlone))(t)
			checkBounds(t, p, o, want)
			if !o.Share.Done {
				t.Fatalf("seed %d: shard %d is not done", seed, index)
			}
			solutions = append(solutions, o.Best)
			plans = append(plans, fmt.Sprint(o.Share.Plan))
		}
		if got := oracle.Must(Combine(t.Context(), p, solutions))(t).Weight(); got != want || len(slices.Compact(plans)) != 1 {
			t.Errorf("seed %d: the shards combine to %d, want %d; their plans are %v", seed, got, want, plans)
		}
		if cheapest(p, solutions).Weight() > want {
			apart++
		}
	}
	if apart == 0 {
		t.Error("some shard always held the whole minimum")
	}
}

func TestAStoppedShardIsNotDone(t *testing.T) {
	p := inParts(t, oracle.Rand(1), 2, 5)
	minimum := enginetest.Minimum(t, p)
	for _, shardable := range []bool{true, false} {
		table := rowOf("sweep", scripted{Seconds: 1, Run: sweeping, Shardable: shardable})
		oracle.StopEverywhere(200, func(ctx context.Context) {
			// A coset this small is one task, which goes to the first shard.
			o := oracle.Must(runWith(ctx, Ask(p, 0), Options{Shard: engine.Shard{Count: 2}}, table))(t)
			checkBounds(t, p, o, minimum)
			if o.Share.Done && o.Cost != minimum {
				t.Fatalf("the share is done at %d, but holds the minimum of %d", o.Cost, minimum)
			}
		})
	}
}

func TestALowerBoundAtTheLimitSettlesNothing(t *testing.T) {
	p := inParts(t, oracle.Rand(1), 1, 5)
	minimum := enginetest.Minimum(t, p)
	o := oracle.Must(runWith(t.Context(), Ask(p, minimum), Options{MaxCost: &minimum}))(t)
	if o.LowerBound != minimum || o.Ending != OutOfReach {
		t.Errorf("with no engine: %+v", o)
	}
}

func TestALimitThatMakesAPlanBriefIsKept(t *testing.T) {
	p := enginetest.RandomCoset(t, oracle.Rand(1), 150, 300, 0.5) // its whole proof is out of reach
	for limit := range 4 {
		o := oracle.Must(Minimize(t.Context(), Options{MaxCost: &limit}, Ask(p, 0)))(t)
		if o.Ending != LimitSettled || o.LowerBound <= limit {
			t.Errorf("a limit of %d: %+v", limit, o)
		}
	}
}

// Turns follow each other with no rest while the leader is far from its estimate. If they held its only goroutine, it would
// get one look in each. The deadline only ends a test that fails.
func TestTurnsDoNotStarveALeaderThatUsesOneOfTwoCores(t *testing.T) {
	t.Parallel()
	if runtime.GOMAXPROCS(0) < 2 {
		t.Skip("there is one core")
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var turnsBegan atomic.Bool
	serial := func(ctx context.Context, s *engine.Search) error {
		for looks := 0; looks < 1000 && s.Poll(ctx) == nil; runtime.Gosched() {
			if turnsBegan.Load() {
				looks++
			}
		}
		return sweeping(ctx, s)
	}
	endless := func(ctx context.Context, s *engine.Search) error {
		turnsBegan.Store(true)
		return waiting(ctx, s)
	}
	o := oracle.Must(runWith(ctx, Ask(inParts(t, oracle.Rand(2), 1, 8), 0), Options{Threads: 2},
		rowOf("serial", scripted{Seconds: 1e4, Run: serial}),
		rowOf("endless", scripted{Seconds: 1e9, Run: endless, Progressive: true})))(t)
	if o.Ending != Exhausted || o.Engine != "serial" {
		t.Errorf("%+v", o)
	}
}

func rowOf(name string, method engine.Binary) row {
	return row{name: name, bits: []engine.Binary{method}}
}

func TestAProcessStartsOnlyWhereItIsAllowedAndNeeded(t *testing.T) {
	child := rowOf("child", scripted{Seconds: 0.001, Run: sweeping})
	child.startsProcess = true
	slow := rowOf("slow", scripted{Seconds: 100, Run: sweeping})
	for _, c := range []struct {
		options Options
		rows    []row
		want    string
	}{
		{Options{}, []row{child}, Local},
		{Options{MayStartProcess: true}, []row{child}, "child"},
		{Options{MayStartProcess: true}, []row{child, slow}, "slow"},
		{Options{Engine: "child"}, []row{child, slow}, "child"},
	} {
		o := oracle.Must(runWith(t.Context(), Ask(inParts(t, oracle.Rand(2), 1, 8), 0), c.options, c.rows...))(t)
		if o.Engine != c.want || o.Proven() == (c.want == Local) {
			t.Errorf("%+v: got %+v, want %s", c.options, o.Summary, c.want)
		}
	}
}

// exactGuess proves the minimum while it guesses, as clusters may.
type exactGuess struct{ scripted }

func (exactGuess) Guess(ctx context.Context, s *engine.Search, _ func() float64) bool {
	if s.Part != nil && sweeping(ctx, s) == nil {
		s.Finish()
	}
	return false
}

func TestABoundBelongsToTheEngineThatProvedIt(t *testing.T) {
	rows := []row{rowOf("guess", exactGuess{scripted{Seconds: 1, Run: sweeping}}), rowOf("chosen", scripted{Seconds: 1, Run: sweeping})}
	for chosen, want := range map[string]string{Auto: "guess", "chosen": "chosen"} {
		o := oracle.Must(runWith(t.Context(), Ask(inParts(t, oracle.Rand(2), 1, 8), 0), Options{Engine: chosen}, rows...))(t)
		if !o.Proven() || o.Engine != want {
			t.Errorf("under %s: %+v", chosen, o.Summary)
		}
	}
}

// noisy expects a part to take even longer than the whole, on which it gets nowhere.
type noisy struct{}

func (noisy) Plan(_ context.Context, p *problem.Binary, _ engine.Request) (*engine.Plan, error) {
	if p.Part == nil {
		return &engine.Plan{Seconds: 1e15, Run: givingUp}, nil
	}
	return &engine.Plan{Seconds: 2e15, Run: sweeping}, nil
}

func TestAHopelessDistanceIsSearchedByItsParts(t *testing.T) {
	p := oracle.Must(inParts(t, oracle.Rand(1), 1, 8).Nonzero(t.Context()))(t)
	if o := oracle.Must(runWith(t.Context(), Ask(p, 1), Options{}, rowOf("noisy", noisy{})))(t); !o.Proven() {
		t.Errorf("got %+v", o)
	}
}

// lucky has no hope of a proof, and finds the lightest word only of the second side.
type lucky struct{ second *problem.Shape }

func (lucky) Plan(context.Context, *problem.Binary, engine.Request) (*engine.Plan, error) {
	return &engine.Plan{Seconds: 1e15, Run: givingUp}, nil
}

func (l lucky) Improver(p *problem.Binary) func(context.Context, *engine.Search, uint64) {
	return func(ctx context.Context, s *engine.Search, _ uint64) {
		if p.Shape == l.second {
			plan, _ := sweep.Engine{}.Plan(ctx, p, engine.Request{})
			_ = plan.Run(ctx, s)
		}
	}
}

func TestALimitOnADistanceIsHuntedOnEverySide(t *testing.T) {
	first, second := enginetest.RandomCoset(t, oracle.Rand(1), 40, 50, 0.5), enginetest.RandomCoset(t, oracle.Rand(2), 30, 46, 0.5)
	first, second = oracle.Must(first.Nonzero(t.Context()))(t), oracle.Must(second.Nonzero(t.Context()))(t)
	limit := enginetest.Minimum(t, enginetest.Nonzero(enginetest.WrittenOut(t, second)))
	options := Options{MaxCost: &limit, Threads: 1, engines: []row{rowOf("lucky", lucky{second.Shape})}}
	if o := oracle.Must(Minimize(t.Context(), options, Ask(first, 1), Ask(second, 1)))(t); o.Cost != limit || o.Ending != LimitSettled {
		t.Errorf("got %+v, want %d", o, limit)
	}
}
