package clusters

// A light solution or word is often found and proven in less time than the other engines take to prepare, as they write the
// kernel out. So the search gets a moment before anything else is tried. The moment is counted in work, and not by the clock.

import (
	"context"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

const (
	// Up to these nullities, weighing the whole kernel is about as quick as the moment.
	sweptForSolution = 18
	sweptForWord     = 32
	// wordSeconds is the moment of a distance.
	wordSeconds = 0.02
	// The moment of a syndrome is leastSeconds and secondsPerCheck for each check, which is about what reading the equations takes.
	// Up to plannedChecks it is five times that, as the others take that long to plan for a small system.
	leastSeconds    = 1e-4
	secondsPerCheck = 4e-7
	plannedChecks   = 500
	// A syndrome is light if it is not known to need more than maxGuessedColumns, or one for every so many checks.
	maxGuessedColumns = 16
	checksPerColumn   = 32
	// greedySeconds goes to a good solution, before a search that may be stopped.
	greedySeconds = 0.02
)

// Guess implements [engine.Guesser]. It leaves room for another guess.
func (Engine) Guess(ctx context.Context, search *engine.Search, _ func() float64) bool {
	p := search.Problem
	if !p.IsWhole() || p.Base.Len() > maxColumns || search.OnlyOffers {
		return false
	}
	var guess func(*system, context.Context, *engine.Search)
	switch {
	case p.Objective == problem.NonzeroWeight && p.Nullity() > sweptForWord:
		guess = (*system).guessWord
	case p.Objective == problem.Weight && p.Nullity() > sweptForSolution && !search.WantsAll() && isLight(search):
		guess = func(s *system, ctx context.Context, search *engine.Search) {
			checks := len(s.ColumnsOf)
			s.solve(ctx, search, leastSeconds+secondsPerCheck*float64(checks+4*min(checks, plannedChecks)))
		}
	default:
		return false
	}
	if s := systemOf(ctx, p, maxMeanWeight); s != nil {
		search.Shard = engine.Shard{} // every shard does all of it
		guess(s, ctx, search)
	}
	return false
}

// isLight goes by the bound that the rule has counted from the syndrome, so that few heavy ones have their equations read.
func isLight(search *engine.Search) bool {
	cheapest := 1
	if search.Costs != nil {
		cheapest = int(slices.Min(search.Costs))
	}
	if search.Shape.Equations == nil {
		return false
	}
	bound, most := search.LowerBound(), search.Shape.Equations.Bulbs()/checksPerColumn
	return bound <= maxGuessedColumns*cheapest || bound <= most*cheapest && typicalColumns(search.Problem) <= float64(most)
}

// typicalColumns is how many of the mean weight the syndrome would take. One column in very many checks makes the rule's bound far lower.
func typicalColumns(p *problem.Binary) float64 {
	equations := p.Shape.Equations
	syndrome, scratch, entries := gf2.NewVector(equations.Bulbs()), equations.NewScratch(), 0
	for column := range p.Base.Ones() {
		for _, bulb := range equations.BulbsOf(int32(p.Press(column)), scratch) {
			syndrome.Flip(int(bulb))
			entries++
		}
	}
	return float64(syndrome.Weight()) * float64(p.Base.Weight()) / float64(entries)
}

func (s *system) guessWord(ctx context.Context, search *engine.Search) {
	if s.isGraph() {
		return
	}
	_ = s.run(ctx, search, search.Wanted(engine.AnyTask), wordSeconds) // a guess that is cut short is still one
}

// solve gives the syndrome to regions, for at most so many seconds of work. It reports false if they have given up.
func (s *system) solve(ctx context.Context, search *engine.Search, most float64) bool {
	r := s.regions.Get().(*Regions)
	if r == nil {
		return false
	}
	defer s.regions.Put(r)
	var syndrome []int32
	for check := range s.Syndrome.Ones() {
		syndrome = append(syndrome, int32(check))
	}
	goOn := func() bool { return search.Poll(ctx) == nil && !search.Settled() }
	if most > greedySeconds*10 {
		if good := r.Guess(syndrome, greedySeconds, goOn); good != nil {
			search.Offer(s.vectorOf(good), engine.Guess)
		}
	}
	best, bound := r.Solve(syndrome, func(seconds float64, bound int) bool {
		search.RaiseLowerBound(bound)
		return seconds < most && goOn()
	})
	if best != nil {
		search.Offer(s.vectorOf(best), engine.Guess)
	}
	search.RaiseLowerBound(bound)
	return !goOn()
}

func (s *system) vectorOf(columns []int32) gf2.Vector {
	x := gf2.NewVector(len(s.ChecksOf))
	for _, column := range columns {
		x.Flip(int(column))
	}
	return x
}
