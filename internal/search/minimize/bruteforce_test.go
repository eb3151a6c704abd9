package minimize

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/search/engine"
	"relight/internal/search/engine/modinfosets"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
)

// Each job of the driver, with each engine that takes any problem, for bits and for counts.

// sample is a problem with all its solutions, the lightest first.
type sample[V problem.Vector[V], P problem.Part[V]] struct {
	*problem.Problem[V, P]
	solutions []V
	// differences is the kernel.
	differences []V
}

func byWeight[V problem.Vector[V]](vectors []V) []V {
	slices.SortStableFunc(vectors, func(a, b V) int { return a.Weight() - b.Weight() })
	return vectors
}

func binarySample(t testing.TB, seed int) sample[gf2.Vector, *coset.Part] {
	p := inParts(t, oracle.Rand(seed), 1+seed%3, 1+seed%4)
	zero := *p
	zero.Base = p.Base.Zero()
	return sample[gf2.Vector, *coset.Part]{p, byWeight(enginetest.Solutions(t, p)), byWeight(enginetest.Solutions(t, &zero))}
}

func modularSample(t testing.TB, seed int) sample[zmod.Vector, *zmod.Part] {
	const maxSolutions = 3000
	for rng := oracle.Rand(seed); ; {
		equations := 1 + rng.IntN(14)
		p := enginetest.RandomModular(t, rng, zmod.Modulus(2+seed%9), equations, equations+rng.IntN(6), 0.1+0.4*rng.Float64())
		zero := *p
		zero.Base = p.Base.Zero()
		if solutions := enginetest.ModularSolutions(t, p, maxSolutions); len(solutions) > 1 {
			return sample[zmod.Vector, *zmod.Part]{
				p,
				byWeight(solutions),
				byWeight(enginetest.ModularSolutions(t, &zero, maxSolutions)),
			}
		}
	}
}

// jobs is a sample of either kind.
type jobs interface {
	minimum(t *testing.T, ctx context.Context, options Options)
	limits(t *testing.T, ctx context.Context, options Options)
	distance(t *testing.T, ctx context.Context, options Options)
	optima(t *testing.T, ctx context.Context, options Options)
	bestOfSeveral(t *testing.T, ctx context.Context, options Options)
	shards(t *testing.T, ctx context.Context, options Options)
}

func TestEachJobAgreesWithBruteForce(t *testing.T) {
	for name, job := range map[string]func(jobs, *testing.T, context.Context, Options){
		"minimum": jobs.minimum, "limits": jobs.limits, "distance": jobs.distance,
		"optima": jobs.optima, "several": jobs.bestOfSeveral, "shards": jobs.shards,
	} {
		for _, engine := range []string{Auto, "sweep", "infosets"} {
			t.Run(name+"/"+engine, func(t *testing.T) {
				t.Parallel()
				for seed := range oracle.Scaled(108) {
					for _, s := range []jobs{binarySample(t, seed), modularSample(t, seed)} {
						job(s, t, t.Context(), Options{Engine: engine})
						if seed < oracle.Scaled(18) && name != "shards" {
							oracle.StopEverywhere(
								8,
								func(ctx context.Context) { job(s, t, ctx, Options{Engine: engine, Threads: 1}) },
							)
						}
					}
				}
			})
		}
	}
}

// check holds an outcome against some solutions, the lightest first. Only a stop or a limit may leave it unproven.
func check[V problem.Vector[V]](t *testing.T, ctx context.Context, o Outcome[V], solutions []V) {
	t.Helper()
	least := solutions[0].Weight()
	switch {
	case !slices.ContainsFunc(solutions, o.Best.Equal):
		t.Fatalf("%v is no solution", o.Best)
	case o.LowerBound > least, o.Cost != o.Best.Weight(), !o.Proven() && ctx.Err() == nil && o.Ending != LimitSettled:
		t.Fatalf("%+v, but the least weight is %d", o.Summary, least)
	}
}

func (s sample[V, P]) minimum(t *testing.T, ctx context.Context, options Options) {
	check(t, ctx, oracle.Must(Minimize(ctx, options, Ask(s.Problem, 0)))(t), s.solutions)
}

func (s sample[V, P]) limits(t *testing.T, ctx context.Context, options Options) {
	least := s.solutions[0].Weight()
	for _, limit := range []int{0, max(least-1, 0), least, least + 2} {
		options.MaxCost = &limit
		o := oracle.Must(Minimize(ctx, options, Ask(s.Problem, 0)))(t)
		check(t, ctx, o, s.solutions)
		if o.Cost > limit && o.LowerBound <= limit && ctx.Err() == nil {
			t.Fatalf("%+v does not settle the limit %d", o.Summary, limit)
		}
	}
}

func (s sample[V, P]) distance(t *testing.T, ctx context.Context, options Options) {
	nonzero := oracle.Must(s.Nonzero(t.Context()))(t)
	check(t, ctx, oracle.Must(Minimize(ctx, options, Ask(nonzero, 1)))(t), s.differences[1:])
}

func (s sample[V, P]) optima(t *testing.T, ctx context.Context, options Options) {
	solved := *s.Problem
	solved.Base = s.solutions[0]
	missing := slices.DeleteFunc(slices.Clone(s.solutions), func(x V) bool { return x.Weight() > solved.Base.Weight() })
	want := int64(len(missing))
	checkCount := func(o Optima) {
		if got := o.Count.Int64(); got < 1 || got > want || o.Ending == Exhausted && got < want ||
			o.Ending != Exhausted && ctx.Err() == nil {
			t.Fatalf("%+v, but there are %d optima", o, want)
		}
	}

	checkCount(oracle.Must(CountOptima(ctx, &solved, options, 0))(t))
	listed := oracle.Must(ListOptima(ctx, &solved, options, func(x V) bool {
		at := slices.IndexFunc(missing, x.Equal)
		if at < 0 {
			t.Fatalf("%v is no optimum, or came twice", x)
		}
		missing = slices.Delete(missing, at, at+1)
		return true
	}))(t)
	checkCount(listed)
	if listed.Count.Int64() != want-int64(len(missing)) {
		t.Fatalf("%+v, but %d of %d were not visited", listed, len(missing), want)
	}

	if two := oracle.Must(CountOptima(t.Context(), &solved, options, 2))(t); min(two.Count.Int64(), 2) != min(want, 2) {
		t.Fatalf("%+v when 2 are enough, but there are %d optima", two, want)
	}
	if first := oracle.Must(ListOptima(t.Context(), &solved, options, func(V) bool { return false }))(t); first.Ending != LimitSettled {
		t.Fatalf("%+v when the first is enough", first)
	}
}

// bestOfSeveral sets the problem beside the kernel itself, where a weight of 0 is the best, and beside itself.
func (s sample[V, P]) bestOfSeveral(t *testing.T, ctx context.Context, options Options) {
	other := *s.Problem
	other.Base = s.solutions[len(s.solutions)-1]
	check(t, ctx, oracle.Must(Minimize(ctx, options, Ask(&other, 0), Ask(s.Problem, 0)))(t), s.solutions)

	other.Base = s.differences[len(s.differences)-1]
	o := oracle.Must(Minimize(ctx, options, Ask(s.Problem, 0), Ask(&other, 0), Ask(s.Problem, 0)))(t)
	check(t, ctx, o, byWeight(slices.Concat(s.solutions, s.differences)))
	if !slices.ContainsFunc([][]V{s.solutions, s.differences}[o.Question%2], o.Best.Equal) {
		t.Fatalf("%v is no solution of question %d", o.Best, o.Question)
	}
}

func (s sample[V, P]) shards(t *testing.T, ctx context.Context, options Options) {
	const count = 3
	var solutions []V
	plans := map[string]bool{}
	for index := range count {
		options.Shard = engine.Shard{Index: index, Count: count}
		o := oracle.Must(Minimize(ctx, options, Ask(s.Problem, 0)))(t)
		if !o.Share.Done || o.LowerBound > s.solutions[0].Weight() {
			t.Fatalf("shard %d: %+v", index, o.Summary)
		}
		solutions, plans[string(o.Share.Plan)] = append(solutions, o.Best), true
	}
	best := oracle.Must(Combine(ctx, s.Problem, solutions))(t)
	if best.Weight() != s.solutions[0].Weight() || !slices.ContainsFunc(s.solutions, best.Equal) || len(plans) != 1 {
		t.Fatalf("shards with %d plans combine to %v, but the least weight is %d", len(plans), best, s.solutions[0].Weight())
	}
}

// These are large enough for a sweep to have several tasks, and tables of several levels.
func TestModularEnginesAgreeOnAnyNumberOfThreadsAndShards(t *testing.T) {
	for m := zmod.Modulus(3); m <= 10; m++ {
		nullity := int(5.2 / math.Log10(float64(m)))
		p := enginetest.RandomModular(t, oracle.Rand(int(m)), m, 12, 12+nullity, 0.4)
		solutions := byWeight(enginetest.ModularSolutions(t, p, 1e6))
		for _, name := range []string{"sweep", "infosets"} {
			one := oracle.Must(Minimize(t.Context(), Options{Engine: name, Threads: 1}, Ask(p, 0)))(t)
			many := oracle.Must(Minimize(t.Context(), Options{Engine: name, Threads: 5}, Ask(p, 0)))(t)
			check(t, t.Context(), one, solutions)
			if !one.Best.Equal(many.Best) {
				t.Errorf("modulo %d, %s: %+v on one thread, and %+v on five", m, name, one, many)
			}
			sample[zmod.Vector, *zmod.Part]{p, solutions, nil}.shards(t, t.Context(), Options{Engine: name})
		}
	}
}

// Small problems never get to a race by themselves, so here every plan looks hopeless.
func TestLocalSearchOffersOnlySolutions(t *testing.T) {
	for seed := range 18 {
		s := modularSample(t, seed)
		options := Options{Threads: 2, engines: []row{{name: "infosets", bytes: hopeless{}}}}
		check(t, t.Context(), oracle.Must(Minimize(t.Context(), options, Ask(s.Problem, 0)))(t), s.solutions)
	}
}

type hopeless struct{ modinfosets.Engine }

func (h hopeless) Plan(ctx context.Context, p *problem.Modular, r engine.Request) (*engine.ModularPlan, error) {
	plan, err := h.Engine.Plan(ctx, p, r)
	if plan != nil {
		plan.Seconds = foreverSeconds
	}
	return plan, err
}

func TestProgressIsReportedWhileASearchRuns(t *testing.T) {
	p := inParts(t, oracle.Rand(1), 2, 5)
	ctx, stop := context.WithCancel(t.Context())
	var reported Progress
	report := func(now Progress) {
		reported = now
		stop()
	}
	o := oracle.Must(runWith(ctx, Ask(p, 3), Options{Progress: report}, rowOf("slow", scripted{Seconds: 1, Run: waiting})))(t)
	if reported.Cost != o.Cost || reported.LowerBound != o.LowerBound {
		t.Errorf("reported %+v, and ended with %+v", reported, o.Summary)
	}
}

func TestAnEngineIsRefusedWhereItCannotHelp(t *testing.T) {
	_, err := Minimize(t.Context(), Options{Engine: "quarters"}, Ask(modularSample(t, 1).Problem, 0))
	for _, err := range []error{err, CheckEngine("pb", "count", ""), CheckEngine("treewidth", "count", "in bytes")} {
		if !errors.Is(err, engine.ErrUnsuited) {
			t.Errorf("got %v", err)
		}
	}
}
