// Package clusters is the engine for short solutions and short words of a sparse system. Some press of each wrong bulb must
// be in a solution, and there are few to try, so it grows a cluster of presses by mending one bulb at a time (Dumer, Kovalev and
// Pryadko, "Distance verification for classical and quantum LDPC codes", 2017).
//
// A word starts from no wrong bulb, and so from each press in turn. A cluster that closes ends there even if it does not count
// as a word, since whatever held it would be a shorter word without it.
//
// The tree is in walker.go, its bounds in bounds.go, and symmetry in orbits.go. Where no press toggles more than two bulbs,
// a word is a cycle in a graph, and cycles.go finds that at once.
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
	// maxMeanToggles is the number of bulbs for each press beyond which a system is not sparse.
	maxMeanToggles = 16
	maxPresses     = 1 << 20
	// planningShare of the rival's time is the most that reading the equations may take, and as much goes to an estimate.
	planningShare   = 0.05
	secondsPerPress = 500e-9
	// An estimate follows up to so many random ways down, for at most so long.
	probes         = 1000
	probingSeconds = 2e-3
	forever        = 1e15
	// If even a few ways down take longestProbing, the whole tree is out of reach.
	longestProbing = 0.1
	// A walker looks up from its work after so many nodes and wrong bulbs.
	workPerRefresh = 1 << 13
	// A node takes some time by itself, and some for each press of each wrong bulb.
	secondsPerNode   = 120e-9
	secondsPerToggle = 7e-9
	secondsPerShare  = 9e-9
	// guessSeconds goes to the first stages of a distance before anything else is tried, as they often settle it.
	guessSeconds     = 0.02
	squeezingSeconds = 10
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
	// least is the cheapest press of each bulb. Apart has, for each press, bulbs that share no other.
	least []int32
	apart [][]int32
	// findOrbits must be called before the two fields are read.
	findOrbits func()
	orbits
}

// systemOf returns nil unless the equations are sparse. The driver asks about one problem many times, so the last is kept.
func systemOf(ctx context.Context, p *problem.Binary, meanToggles int) *system {
	type kept struct {
		sync.Mutex
		*system
	}
	last, _ := problem.Remember(p, func() (*kept, error) { return new(kept), nil })
	last.Lock()
	defer last.Unlock()
	if last.system != nil && last.Binary == p {
		return last.system
	}
	incidence := problem.IncidenceOf(p, meanToggles)
	if incidence == nil {
		return nil
	}
	s := &system{Binary: p, Incidence: incidence, costs: p.Costs, isDistance: p.Objective == problem.NonzeroWeight, parity: -1}
	if p.Costs == nil && !slices.ContainsFunc(s.BulbsOf, func(bulbs []int32) bool { return len(bulbs)%2 == 0 }) {
		s.parity = s.Wrong.Weight() % 2
	}
	s.prepareBounds()
	s.orbits = s.orbitsUnder(nil)
	s.findOrbits = sync.OnceFunc(func() { s.useSymmetry(context.WithoutCancel(ctx)) })
	last.system = s
	return s
}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	meanToggles := maxMeanToggles
	switch {
	case p.Shape.Equations == nil:
		return nil, engine.Unsuited("needs sparse equations, which the row-and-column rule and a closest state lack")
	case !p.Objective.IsWeight():
		return nil, engine.Unsuited("minimises only the number of presses in a set")
	case r.All && p.Costs != nil && slices.Min(p.Costs) == 0:
		return nil, engine.Unsuited("cannot count where a press costs nothing")
	case p.Base.Len() > maxPresses || p.Part == nil && p.Objective == problem.Weight,
		secondsPerPress*float64(p.Base.Len()) > planningShare*r.Rival:
		return nil, nil
	case r.Asked:
		meanToggles = 1 << 25 / p.Base.Len()
	}
	s := systemOf(ctx, p, meanToggles)
	if s == nil || poll.Err(ctx) != nil {
		return nil, nil
	}
	if s.isGraph() {
		g := s.newGraph(func(bulbs []int32) ([]int32, bool) { return bulbs, true })
		return &engine.Plan{Seconds: g.seconds(), Run: g.run, Specialised: true}, nil
	}
	budget := min(planningShare*r.Rival, probingSeconds)
	var seconds float64
	if s.isDistance {
		seconds = s.seconds(r.Wanted, budget)
	} else {
		// For a solution the engine is either very quick or far behind, so a few ways will do. Those mostly give too little.
		const roughness = 8
		seconds = roughness * s.seconds(r.Wanted, budget/roughness)
	}
	if s.isDistance && p.Part != nil && min(seconds, r.Rival) > worthSymmetry {
		s.findOrbits()
		seconds = s.seconds(r.Wanted, budget)
	}
	run := func(ctx context.Context, search *engine.Search) error {
		return s.run(ctx, search, r.Wanted, math.Inf(1))
	}
	return &engine.Plan{Seconds: seconds, Run: run, Progressive: true, Shardable: true}, nil
}

// Guess implements [engine.Guesser]. It leaves room for another guess.
func (Engine) Guess(ctx context.Context, search *engine.Search, _ func() float64) bool {
	if p := search.Problem; p.Objective == problem.NonzeroWeight && p.IsWhole() && p.Base.Len() <= maxPresses &&
		p.Nullity() > 32 && !search.OnlyOffers {
		if s := systemOf(ctx, p, maxMeanToggles); s != nil && !s.isGraph() {
			if search.Shard = (engine.Shard{}); s.Logicals != nil && s.hasLabels() {
				s.squeeze(ctx, search)
			}
			_ = s.run(ctx, search, search.Wanted(engine.AnyTask), guessSeconds) // a guess that is cut short is still one
		}
	}
	return false
}

// run goes in stages, each with a higher limit, so that it finds a short solution early and has a bound when it is stopped. A
// shard has only the last. It ends before a stage that would take more than some seconds.
func (s *system) run(ctx context.Context, search *engine.Search, planned int, most float64) error {
	tasks := 0
	if search.Shard.IsPartial() || search.WantsAll() {
		return s.stage(ctx, search, planned, s.seconds(planned, probingSeconds), &tasks)
	}
	search.RaiseLowerBound(s.newWalker(0).lowerBound())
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
		if limit++; s.parity >= 0 && limit%2 != s.parity {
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
	// Each task of a first press walks the top of the tree, and goes on below its share of the nodes at some depth.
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
	w.rng = rand.New(rand.NewPCG(1, 1))
	roots, ways := max(len(s.firsts), 1), 0
	// The first presses come in order, as the walker can only bar more of them.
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
