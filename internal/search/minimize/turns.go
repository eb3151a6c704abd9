package minimize

// Estimates are sometimes wrong. So while the leading plan runs, one of its cores is borrowed now and then, for turns
// that grow ever longer. They go to the plans that may finish within the turn, and in a long search also to local
// search and to a plan that proves bounds. A turn starts afresh, but for the bounds that all of them share.

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"relight/internal/algebra/problem"
	"relight/internal/base/parallel"
	"relight/internal/search/engine"
)

// lead runs a plan, with turns for the others.
func (d *driver[V, P]) lead(ctx context.Context, p *subproblem[V, P], leader plan[V, P]) error {
	if len(p.plans) == 0 && leader.Seconds <= instantSeconds {
		return p.run(ctx, leader)
	}
	leader.cores = parallel.NewPool(parallel.Threads(d.Threads))
	ctx, cancel := context.WithCancel(ctx)
	fault := make(chan error, 1)
	timer := time.AfterFunc(leadAlone, func() {
		err := d.giveTurns(ctx, p, leader)
		cancel()
		fault <- err
	})
	err := p.run(ctx, leader)
	cancel()
	if !timer.Stop() {
		err = cmp.Or(<-fault, err)
	}
	return err
}

// giveTurns goes on until the search is settled or ctx ends.
func (d *driver[V, P]) giveTurns(ctx context.Context, p *subproblem[V, P], leader plan[V, P]) error {
	cores := parallel.Threads(d.Threads)
	start, expected, improve := time.Now().Add(-leadAlone), leader.Seconds/float64(cores), d.improver(p)
	elapsed := func() float64 { return time.Since(start).Seconds() }
	rest := func(period time.Duration) {
		select {
		case <-ctx.Done():
		case <-time.After(period):
		}
	}
	for round, length := uint64(0), firstTurn; ctx.Err() == nil; round, length = round+1, 2*length {
		var turns []func(context.Context) error
		long := max(expected, elapsed()) > longSeconds
		bounding := slices.IndexFunc(p.plans, isProgressive)
		for i, other := range p.plans {
			if other.Seconds <= length.Seconds() || long && i == bounding {
				other.aside = true
				turns = append(turns, func(ctx context.Context) error { return p.runAside(ctx, other) })
			}
		}
		if long && improve != nil {
			turns = append(turns, func(ctx context.Context) error { improve(ctx, round); return nil })
		}
		if turns == nil {
			rest(length)
		}

		for i, run := range turns {
			if !leader.cores.Borrow(ctx) {
				return nil
			}
			// Of a code that will stay open, people want the lightest word. Its bound grows only with the logarithm of the time.
			allowed := length
			if long && improve != nil && i == len(turns)-1 && p.Objective == problem.NonzeroWeight && leader.Seconds > hopelessSeconds {
				allowed *= huntingRatio
			}
			turn, end := context.WithTimeout(ctx, allowed)
			err := run(turn)
			leader.cores.Release()
			end()
			if err != nil || p.Settled() {
				return err
			}
			switch {
			case elapsed() > expected*headStart && elapsed() < expected*estimateError:
				rest(restRatio * length)
			case cores == 1:
				rest(length)
			}
		}
	}
	return nil
}

// runAside runs a plan on one core, and drops it if it gives up.
func (p *subproblem[V, P]) runAside(ctx context.Context, other plan[V, P]) error {
	err := p.run(ctx, other)
	if errors.Is(err, engine.ErrGaveUp) {
		p.plans = slices.DeleteFunc(p.plans, func(candidate plan[V, P]) bool { return candidate.PlanOf == other.PlanOf })
		return nil
	}
	return err
}
