// Package modinfosets is the engine "infosets" for any number of states, with a local search beside it.
//
// The method is Brouwer and Zimmermann's. Take information sets that share no coordinate. Once all solutions below
// some height in each have been weighed, any other reaches those heights in all of them, and so weighs at least
// their sum. Each round visits one more height of one set, and raises that bound by 1.
package modinfosets

import (
	"cmp"
	"context"
	"math"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Tuning. All seconds are estimates for one core.
const (
	// trivialSeconds is work for which neither a guess nor a second thread pays.
	trivialSeconds = 1e-3
	// planningShare of the rival's time is the most that making the sets may take; with no rival, planningSeconds.
	planningShare   = 0.1
	planningSeconds = 0.1
	// boundSeconds is the rival above which a plan is offered for the sake of its bounds.
	boundSeconds = 0.1
	// foreverSeconds is where the estimates stop counting, and maxHeight is past any height that takes less.
	foreverSeconds = 1e9
	maxHeight      = 500
)

// Engine is the engine "infosets".
type Engine struct{}

// Grain implements [engine.Coarse]. There is a round for each height, and a cost has to fit a byte.
func (Engine) Grain(*problem.Modular) (typical, most int) { return 8, math.MaxUint8 }

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Modular, r engine.Request) (*engine.ModularPlan, error) {
	if p.Part == nil || infosetsThatFit(p.Part) == 0 || infosetSeconds(p.Part) > planningShare*r.Rival {
		return nil, nil
	}
	rounds := newSchedule(p)
	making, seconds := rounds.evenSeconds(r.Wanted)
	if making > planningShare*r.Rival && r.Rival < foreverSeconds {
		seconds = max(seconds, 2*r.Rival) // the real sets may be far worse, and it does not pay to find out
	}
	if budget := min(r.Rival, foreverSeconds); seconds < budget && (making < planningSeconds || budget == r.Rival) {
		seconds = rounds.rehearse(ctx, r.Wanted, budget)
	}
	if poll.Err(ctx) != nil || seconds > r.Rival && r.Rival < boundSeconds {
		return nil, nil
	}
	return &engine.ModularPlan{Seconds: seconds, Run: run, Progressive: true, Shardable: true}, nil
}

// evenSeconds estimates the rounds that rule out all weights up to wanted, if the coordinates fall evenly into
// disjoint sets. Real sets can only do worse. Making is the part of that time which goes into the sets.
func (s *schedule) evenSeconds(wanted int) (making, seconds float64) {
	rounds := max(wanted+1-s.bound, 1)
	sets := min((len(s.Base)+s.Nullity()-1)/s.Nullity(), infosetsThatFit(s.Part), rounds)
	even := &infoset{m: s.Part.Modulus, own: s.Nullity(), lowest: s.Base}
	for i, g := range s.Part.Generators {
		pivot, cost := uint8(even.m)/g.Order, s.Costs.At(int(int64(i)*int64(len(s.Base))/int64(s.Nullity()))%len(s.Base))
		even.rows = append(even.rows, pivotRow{pivot: pivot, rise: int(pivot) * max(cost, 1)})
	}
	making = float64(sets) * infosetSeconds(s.Part)
	height := min((rounds-1)/sets, even.tallest(), maxHeight)
	return making, min(making+even.seconds(height), math.MaxFloat32)
}

// rehearse chooses the real sets and rounds without visiting them, and returns their estimate. If they would pass
// a budget, it returns twice that.
func (s *schedule) rehearse(ctx context.Context, wanted int, budget float64) (seconds float64) {
	for s.bound <= wanted {
		if set, _, _ := s.advance(ctx, budget); set == nil {
			return 2 * budget
		}
	}
	return s.spent
}

func run(ctx context.Context, s *engine.ModularSearch) error {
	rounds := newSchedule(s.Problem)
	for tasks := 0; rounds.bound <= s.Wanted(engine.AnyTask); {
		set, height, err := rounds.advance(ctx, math.Inf(1))
		if set == nil {
			return cmp.Or(err, engine.GaveUp("the rounds of the engine infosets are too long to count"))
		}
		var isNew func(zmod.Vector) bool
		if s.WantsAll() {
			isNew = func(x zmod.Vector) bool { return !rounds.visitedBefore(set, x) }
		}
		if err := set.visit(ctx, *s, height, tasks, isNew); err != nil {
			return err
		}
		tasks += len(set.rows)
		s.FinishRound(rounds.bound)
	}
	return nil
}
