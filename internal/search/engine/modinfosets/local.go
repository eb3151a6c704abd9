package modinfosets

// Three kinds of local search, which prove nothing. Adding one generator at a time, under annealing, suits a kernel
// of short generators. Where they are long, any one of them ruins a good solution. If a good solution is mostly 0, it
// is then better to take an information set where it is 0, and to look at the lowest solutions there. If it is not,
// nothing beats weighing as many as possible, and the sweep is the quickest at that.

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
	"relight/internal/search/engine/modsweep"
)

// Tuning of the local search.
const (
	// A guess takes at most guessShare of its proof's time, in spells that double from firstSpellSeconds until they
	// have taken maxGuessSeconds. In a race each spell lasts spellSeconds.
	guessShare        = 0.05
	firstSpellSeconds = 3e-5
	maxGuessSeconds   = 0.1
	spellSeconds      = 0.5
	// secondsPerEntry is the time in which annealing tries one entry of a generator.
	secondsPerEntry = 2e-9
)

// Guess implements [engine.Guesser].
func (Engine) Guess(ctx context.Context, s *engine.ModularSearch, expected func() float64) bool {
	if s.Part == nil {
		return false
	}
	s.RaiseLowerBound(s.Part.Floor(s.Base, s.Costs.At))
	budget := min(guessShare*modsweep.Seconds(s.Part, s.Costs), maxGuessSeconds)
	if budget < guessShare*trivialSeconds {
		return true
	}
	l := newLocal(s, 0)
	spell := max(min(budget, firstSpellSeconds), l.passSeconds()*float64(l.minPasses()))
	// A better solution may shrink the estimate of the proof by far, so the spells start short.
	for spent := 0.0; ; spell *= 2 {
		before := s.UpperBound()
		l.improve(ctx, spell)
		spent += spell
		if spent+2*spell > budget || s.Settled() || poll.Err(ctx) != nil {
			return true
		}
		if s.UpperBound() < before || spent == spell {
			budget = min(budget, guessShare*expected())
		}
	}
}

// Improver implements [engine.Improver].
func (Engine) Improver(p *problem.Modular) func(context.Context, *engine.ModularSearch, uint64) {
	if p.Part == nil {
		return nil
	}
	return func(ctx context.Context, s *engine.ModularSearch, seed uint64) {
		for l := newLocal(s, 1+seed); poll.Err(ctx) == nil && !s.Settled(); {
			l.improve(ctx, spellSeconds)
		}
	}
}

// local is one core's local search.
type local struct {
	*engine.ModularSearch
	*rand.Rand
}

func newLocal(s *engine.ModularSearch, seed uint64) local {
	return local{s, rand.New(rand.NewPCG(seed, 0))}
}

// passSeconds estimates a pass of annealing, and minPasses gives each multiple of a generator a fair chance.
func (l local) passSeconds() float64 {
	return secondsPerEntry * float64(l.Part.Entries()+10*l.Nullity())
}
func (l local) minPasses() int { return 2 * int(l.Part.Modulus) }

// improve offers what it finds in about the given time, which it counts in work.
func (l local) improve(ctx context.Context, seconds float64) {
	each := seconds / 3
	l.anneal(ctx, max(int(each/l.passSeconds()), l.minPasses()))
	if infosetsThatFit(l.Part) > 0 {
		l.resample(ctx, each)
	}
	l.sweepSubgroups(ctx, each)
}

// privateSearch returns a search on one core among base plus a part. Its best may be worse than the true one.
func (l local) privateSearch(base zmod.Vector, part *zmod.Part) *engine.ModularSearch {
	s := engine.NewSearch(&problem.Modular{Base: base, Part: part, Costs: l.Costs, Objective: l.Objective, Stride: 1})
	s.Threads = 1
	return s
}

// anneal tries a multiple of every generator in each pass, and takes ever fewer turns for the worse.
func (l local) anneal(ctx context.Context, passes int) {
	m := l.Part.Modulus
	best, _ := l.Best()
	x := best.Clone()
	hottest := 0.15 * float64(m) * l.Float64() * float64(l.Costs.Total(len(x))) / float64(len(x))
	for pass := range passes {
		temperature := hottest * max(1-1.25*float64(pass)/float64(passes), 0)
		for i, g := range l.Part.Generators {
			if i%256 == 0 && poll.Err(ctx) != nil {
				break
			}
			factor := uint8(1 + l.IntN(int(g.Order)-1))
			change := 0
			for i, coordinate := range g.Indices {
				rise := int(m.Add(x[coordinate], m.Mul(factor, g.Values[i]))) - int(x[coordinate])
				change += rise * l.Costs.At(int(coordinate))
			}
			if change <= 0 || float64(change) < temperature*l.ExpFloat64() {
				g.AddTo(m, x, factor)
			}
		}
		if poll.Err(ctx) != nil {
			break
		}
	}
	l.Offer(x, engine.Guess)
}

// resample walks from solution to solution. Each is the best that lies low in an information set, which
// is drawn mostly from where the last one is small.
func (l local) resample(ctx context.Context, seconds float64) {
	order := coset.Range(len(l.Base))
	keys := make([]float64, len(order))
	current, _ := l.Best()
	each := infosetSeconds(l.Part) + 1e-7*float64(len(order))
	for spent := each; spent <= seconds && !l.Settled(); spent += each {
		noise := float64(l.Part.Modulus) * l.Float64()
		for i, count := range current {
			keys[i] = float64(count) + noise*l.NormFloat64()
		}
		slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
		dear, free := byCost(l.Problem, order)
		set, err := newInfoset(ctx, l.Problem, append(dear, free...), len(dear))
		if err != nil {
			return
		}
		next := l.privateSearch(set.lowest[:set.length], l.Part)
		for height := range set.tallest() + 1 {
			if (height > 0 || set.own != len(set.rows)) && set.seconds(height) >= 2*each {
				break
			}
			spent += set.seconds(height)
			if set.visit(ctx, *next, height, 0, nil) != nil {
				return
			}
		}
		current, _ = next.Best()
		l.Offer(current, engine.Guess)
	}
}

// sweepSubgroups weighs all the solutions that differ from the best one by a few generators, drawn afresh each time.
func (l local) sweepSubgroups(ctx context.Context, seconds float64) {
	const subgroupSize = 1e6
	for l.Part.Size() > subgroupSize && !l.Settled() {
		subgroup := &zmod.Part{Modulus: l.Part.Modulus, Coordinates: l.Part.Coordinates}
		for _, i := range l.Perm(l.Nullity()) {
			if subgroup.Size() >= subgroupSize {
				break
			}
			subgroup.Generators = append(subgroup.Generators, l.Part.Generators[i])
		}
		best, _ := l.Best()
		near := l.privateSearch(best, subgroup)
		seconds -= modsweep.Seconds(subgroup, l.Costs)
		if seconds < 0 || modsweep.Run(ctx, near) != nil {
			return
		}
		best, _ = near.Best()
		l.Offer(best, engine.Guess)
	}
}
