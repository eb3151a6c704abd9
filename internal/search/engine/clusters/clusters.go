// Package clusters is the engine for light solutions and light words of a sparse system, by connected-cluster enumeration
// (Dumer, Kovalev and Pryadko, "Distance verification for classical and quantum LDPC codes", 2017). Some column of each
// unsatisfied check must be in a solution, and there are few to try, so it grows a cluster of columns one check at a time.
//
// A word starts from no unsatisfied check, and so from each column in turn. A cluster that satisfies all checks ends there even
// if it does not count as a word, since whatever held it would be a lighter word without it.
//
// The tree of words is in walker.go, with its bounds in bounds.go. What it may leave out is in orbits.go and trivial.go. Where no
// column is in more than two checks, a word is a cycle in a graph, and cycles.go finds that at once. The cheapest solution of a
// syndrome is found by regions.go. The first moments of a search are in guess.go.
package clusters

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Tuning. All seconds are estimates for one core.
const (
	// maxMeanWeight is the number of checks for each column beyond which a system is not sparse.
	maxMeanWeight = 16
	maxColumns    = 1 << 20
	// maxStudied keeps the study of a code, which cannot be stopped, to a fraction of a second.
	maxStudied = 1 << 15
	// planningFraction of the rival's time is the most that reading the equations may take, and as much goes to an estimate.
	planningFraction = 0.05
	secondsPerColumn = 500e-9
	// An estimate follows up to so many random ways down, for at most so long.
	probes         = 1000
	probingSeconds = 2e-3
	forever        = 1e15
	// If even a few ways down take this much more than their budget, the whole tree is out of reach. A solution has
	// other engines to turn to, and is asked about many times.
	overrunForWord     = 0.1
	overrunForSolution = 0.001
	// A walker looks up from its work after so many nodes and unsatisfied checks.
	workPerRefresh = 1 << 13
	// A node takes some time by itself, and some for each column of each unsatisfied check.
	secondsPerNode  = 120e-9
	secondsPerEntry = 7e-9
	// stageGrowth is the least by which a stage is longer than the last.
	stageGrowth = 3
)

// Engine is the engine "clusters".
type Engine struct{}

// system is a problem's equations, with what the bounds need.
type system struct {
	*problem.Binary
	*problem.Incidence
	costs problem.Costs
	// isDistance says that the empty set does not count. Parity is that of all costs, or -1.
	isDistance bool
	parity     int
	// least is the cheapest column of each check.
	least []int32
	// These two depend on the matrix alone. IsOdd says that every column is in an odd number of checks.
	isOdd bool
	apart func() [][]int32
	// regions holds idle ones for this matrix and these costs. It gives nil if they are not for regions.
	regions *sync.Pool

	// These are for a distance. The hash of a set of checks is the XOR of theirs. Hashes has that of each column, and isHash a
	// bit for each of those, and for 0.
	hashes         []uint64
	isHash         gf2.Vector
	cheapestColumn int
	// study finds what the last two hold, which is worth the time only for a long search.
	study func()
	orbits
	trivialWords
}

// systemOf returns nil unless the equations are sparse. The last system of a shape is kept: the driver asks about one
// problem many times, and the next syndrome needs only what depends on it worked out again.
func systemOf(ctx context.Context, p *problem.Binary, meanWeight int) *system {
	type kept struct {
		sync.Mutex
		*system
		denserThan int
	}
	last, _ := problem.Remember(p, func() (*kept, error) { return new(kept), nil })
	last.Lock()
	defer last.Unlock()
	s := &system{Binary: p, costs: p.Costs, isDistance: p.Objective == problem.NonzeroWeight, parity: -1}
	switch {
	case last.system != nil && last.Binary == p:
		return last.system
	case last.system != nil:
		s.Incidence, s.isOdd, s.apart = last.For(p), last.isOdd, last.apart
	case meanWeight <= last.denserThan:
		return nil
	default:
		s.Incidence = problem.IncidenceOf(p, meanWeight)
		if s.Incidence == nil {
			last.denserThan = meanWeight
			return nil
		}
		s.isOdd = !slices.ContainsFunc(s.ChecksOf, func(checks []int32) bool { return len(checks)%2 == 0 })
		s.apart = sync.OnceValue(s.findApart)
	}
	if last.system != nil && slices.Equal(last.costs, s.costs) {
		s.least, s.regions = last.least, last.regions
	} else {
		s.least, s.regions = s.cheapest(), &sync.Pool{New: func() any { return NewRegions(s.Incidence) }}
	}
	if p.Costs == nil && s.isOdd {
		s.parity = s.Syndrome.Weight() % 2
	}
	if s.isDistance {
		s.hashColumns()
	}
	s.orbits = s.orbitsUnder(nil)
	s.study = sync.OnceFunc(func() {
		s.useSymmetry(context.WithoutCancel(ctx))
		s.trivialWords = s.findTrivial()
	})
	last.system = s
	return s
}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	meanWeight := maxMeanWeight
	switch {
	case p.Shape.Equations == nil:
		return nil, engine.Unsuited("needs sparse equations, which the row-and-column rule and a closest state lack")
	case !p.Objective.IsWeight():
		return nil, engine.Unsuited("minimises only the number of presses in a set")
	case r.All && p.Costs != nil && slices.Min(p.Costs) == 0:
		return nil, engine.Unsuited("cannot count where a press costs nothing")
	case p.Base.Len() > maxColumns || secondsPerColumn*float64(p.Base.Len()) > planningFraction*r.Rival:
		return nil, nil
	case p.Objective == problem.Weight && !p.IsUndivided():
		return nil, nil // the kernel can be split into parts, whose trees add up where that of the whole would multiply
	case r.Asked:
		meanWeight = 1 << 25 / p.Base.Len()
	}
	s := systemOf(ctx, p, meanWeight)
	if s == nil || poll.Err(ctx) != nil {
		return nil, nil
	}
	if s.isGraph() {
		g := s.newGraph()
		return &engine.Plan{Seconds: g.seconds(), Run: g.run, Specialised: true}, nil
	}
	budget := min(planningFraction*r.Rival, probingSeconds)
	if !s.isDistance {
		budget /= 8 // for a solution the engine is either very quick or far behind, so a few ways down will do
	}
	seconds := s.seconds(r.Wanted, budget)
	if s.isDistance && p.IsUndivided() && len(s.ChecksOf) <= maxStudied && min(seconds, r.Rival) > worthSymmetry {
		s.study()
		seconds = s.seconds(r.Wanted, budget)
	}
	run := func(ctx context.Context, search *engine.Search) error {
		if !s.isDistance && !search.Shard.IsPartial() && !search.WantsAll() && s.solve(ctx, search, math.Inf(1)) {
			return ctx.Err()
		}
		return s.run(ctx, search, r.Wanted, math.Inf(1))
	}
	return &engine.Plan{Seconds: seconds, Run: run, Progressive: true, Shardable: true}, nil
}

// run goes in stages, each with a higher limit, so that it finds a short solution early and has a bound when it is stopped. A
// shard has only the last. It ends before a stage that would take more than some seconds.
func (s *system) run(ctx context.Context, search *engine.Search, planned int, most float64) error {
	tasks := 0
	if search.Shard.IsPartial() || search.WantsAll() {
		return s.stage(ctx, search, planned, s.seconds(planned, probingSeconds), &tasks)
	}
	for step, last := 1, 0.0; !search.Settled(); {
		limit := min(search.LowerBound()+step-1, search.Wanted(engine.AnyTask))
		if s.parity >= 0 && limit%2 != s.parity {
			limit = min(limit+1, search.Wanted(engine.AnyTask))
		}
		seconds := s.seconds(limit, min(last/2+1e-4, probingSeconds))
		if seconds > most {
			return nil
		}
		if err := s.stage(ctx, search, limit, seconds, &tasks); err != nil {
			return err
		}
		limit++
		if s.parity >= 0 && limit%2 != s.parity {
			limit++
		}
		search.FinishRound(limit)
		if seconds < stageGrowth*last && s.costs != nil || seconds < 1.2*last {
			step *= 2
		} else {
			step = max(step/2, 1)
		}
		last, most = seconds, most-seconds
	}
	return nil
}

// stage offers every solution within a limit that holds no smaller one. It numbers its tasks on from those before.
func (s *system) stage(ctx context.Context, search *engine.Search, limit int, seconds float64, tasks *int) error {
	// Each task of a first column walks the top of the tree, and goes on below its share of the nodes at some depth.
	roots := max(len(s.firsts), 1)
	shares := max(int(min(math.Sqrt(seconds/secondsPerNode/2000), 1<<12))/roots, 1)
	depth := 3 + bits.Len(uint(shares))*2/3
	search.RecordSplit(limit, s.firsts, shares)
	before := *tasks
	*tasks += roots * shares
	view := *search
	if seconds < 1e-3 {
		view.Threads = 1
	}
	return cmp.Or(view.RunTasks(ctx, roots*shares, seconds > 0.1, func() func(int) {
		w := s.newWalker(limit)
		w.poll = func() error { return view.Poll(ctx) }
		return func(task int) {
			w.wanted = func() int { return search.Wanted(before + task) }
			w.offer = func(x gf2.Vector) { search.Offer(x, before+task) }
			w.shareDepth, w.shares, w.turn = depth, shares, task%shares
			w.start(task / shares)
		}
	}), ctx.Err())
}

// seconds estimates a stage by random ways down, on which each node stands for all its siblings (Knuth's method).
func (s *system) seconds(limit int, budget float64) float64 {
	w := s.newWalker(limit)
	w.rng, w.maxSpent = rand.New(rand.NewPCG(1, 1)), 5*budget+overrunForSolution
	if s.isDistance {
		w.maxSpent = overrunForWord
	}
	roots, ways := max(len(s.firsts), 1), 0
	// The first columns come in order, as the walker can only bar more of them.
	planned := int(max(min(budget/(secondsPerNode*4*float64(min(limit, 100)+1)), probes), 8))
	for ; ways < planned && w.estimate < forever && (ways < 8 || w.spent < 4*budget); ways++ {
		w.standsFor = float64(roots)
		w.start(int(int64(ways) * int64(roots) / int64(planned)))
	}
	seconds := 1e-5 + w.estimate/float64(ways)
	// Ways that all end far short of the limit have missed the bulk of the tree, which may hold most words of the code.
	if s.isDistance && 4*w.dearest < limit {
		seconds = max(seconds, min(math.Ldexp(secondsPerNode, s.Nullity()), forever))
	}
	return seconds
}
