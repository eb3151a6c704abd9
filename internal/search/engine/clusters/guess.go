package clusters

// A light solution or word is often found and proven in less time than the other engines take to prepare, as they write the
// kernel out. So the search gets a moment before anything else is tried. The moment is counted in work, and not by the clock.

import (
	"context"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

const (
	// Up to these nullities, weighing the whole kernel is about as quick as the moment.
	sweptForSolution = 18
	sweptForWord     = 32
	// wordSeconds is the moment of a distance.
	wordSeconds = 0.02
	// The moment of a syndrome is leastWork and workPerCheck for each check, which is about what reading the equations takes.
	leastWork    = 1 << 11
	workPerCheck = 8
	mostWork     = 1 << 17
	// maxGuessedColumns is the most that a solution may be known to need, for its syndrome to count as light.
	maxGuessedColumns = 16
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
		guess = (*system).guessSolution
	default:
		return false
	}
	if s := systemOf(ctx, p, maxMeanWeight); s != nil {
		search.Shard = engine.Shard{} // every shard does all of it
		guess(s, ctx, search)
	}
	return false
}

// isLight goes by the bound that the rule has counted from the syndrome, so that no equation is read for a heavy one.
func isLight(search *engine.Search) bool {
	cheapest := 1
	if search.Costs != nil {
		cheapest = int(slices.Min(search.Costs))
	}
	return search.LowerBound() <= maxGuessedColumns*cheapest
}

func (s *system) guessWord(ctx context.Context, search *engine.Search) {
	if s.isGraph() {
		return
	}
	_ = s.run(ctx, search, search.Wanted(engine.AnyTask), wordSeconds) // a guess that is cut short is still one
}

// guessSolution is iterative deepening, by about the cost of a column at a time. It is one walker, so unlike a stage it can
// lower its limit as soon as it finds a solution.
func (s *system) guessSolution(ctx context.Context, search *engine.Search) {
	w := s.newWalker(0, nil)
	w.maxWork = min(leastWork+workPerCheck*len(s.ColumnsOf), mostWork)
	w.poll = func() error { return poll.Err(ctx) }
	w.wanted = func() int { return w.limit }
	w.offer = func(x gf2.Vector) {
		search.Offer(x, engine.Guess)
		w.limit = min(w.limit, search.UpperBound()-1)
	}
	step := max(int(s.costs.Total(len(s.ChecksOf))/int64(len(s.ChecksOf))), 1)
	for search.RaiseLowerBound(w.lowerBound()); !search.Settled(); search.RaiseLowerBound(w.limit + 1) {
		w.limit = min(search.LowerBound()+step-1, search.Wanted(engine.AnyTask))
		w.start(0)
		if w.work >= w.maxWork || ctx.Err() != nil {
			return
		}
	}
}
