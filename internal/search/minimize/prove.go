package minimize

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"relight/internal/algebra/problem"
	"relight/internal/base/parallel"
	"relight/internal/search/engine"
)

// prove runs the quickest plan of a subproblem, and the next if an engine gives up.
func (d *driver[V, P]) prove(ctx context.Context, p *subproblem[V, P], left int) (err error) {
	// If another sum has done better since the plans were made, far less may be left to rule out.
	if len(d.sums) > 1 && p.MaxCost < p.wanted && p.secondsLeft() > briefSeconds && ctx.Err() == nil {
		if p.plans, err = d.askForPlans(ctx, p, math.Inf(1), nil); err != nil {
			return err
		}
	}
	// The time limit decides nothing but this, so a longer one never loses a proof: a subproblem that cannot finish
	// leaves time for the others.
	if deadline, _ := ctx.Deadline(); left > 1 && !p.Settled() && d.pastTimeLimit(ctx, p) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/time.Duration(left))
		defer cancel()
	}
	if len(p.plans) == 0 && d.worthProving(p) && d.MayStartProcess && d.Engine == Auto {
		p.lastResort = true
		if p.plans, err = d.askForPlans(ctx, p, math.Inf(1), d.MaxCost); err != nil {
			return err
		}
	}
	if len(p.plans) == 0 && d.worthProving(p) && ctx.Err() == nil {
		p.tried = Local
		d.searchLocally(ctx, p, 0)
	}
	for len(p.plans) > 0 && d.worthProving(p) && ctx.Err() == nil {
		if err = d.lead(ctx, p, p.takeLeader()); !errors.Is(err, engine.ErrGaveUp) {
			return err
		}
		p.gaveUp = err
	}
	return nil
}

// takeLeader removes and returns the quickest plan; or, if that would take for ever, one that proves bounds on its way.
func (p *subproblem[V, P]) takeLeader() plan[V, P] {
	i := 0
	if p.seconds() >= foreverSeconds {
		i = max(slices.IndexFunc(p.plans, isProgressive), 0)
	}
	leader := p.plans[i]
	p.plans, p.tried = slices.Delete(p.plans, i, i+1), leader.name
	return leader
}

func isProgressive[V problem.Vector[V], P problem.Part[V]](candidate plan[V, P]) bool {
	return candidate.Progressive
}

// searchLocally goes on until the time limit, and does nothing if there is none.
func (d *driver[V, P]) searchLocally(ctx context.Context, p *subproblem[V, P], round uint64) {
	_, limited := ctx.Deadline()
	if improve := d.improver(p); limited && improve != nil {
		var walks sync.WaitGroup
		for seed := range parallel.Threads(d.Threads) {
			walks.Go(func() { improve(ctx, round<<16+uint64(seed)) })
		}
		walks.Wait()
	}
}

// huntWithinLimit is for a limit on a distance that would take long to rule out. One light word settles it, and that may lie
// on either side of a code, so the sides are searched for one by turns before any proof starts.
func (d *driver[V, P]) huntWithinLimit(ctx context.Context) {
	sides, seconds := d.subproblems(), 0.0
	if d.MaxCost == nil || d.Quick || len(sides) < 2 || sides[0].Objective != problem.NonzeroWeight {
		return
	}
	sides = slices.DeleteFunc(sides, func(p *subproblem[V, P]) bool { return p.secondsLeft() < hopelessSeconds })
	for _, p := range sides {
		seconds, p.Enough = seconds+p.secondsLeft(), *d.MaxCost
	}
	for round, length := uint64(0), firstTurn; length.Seconds() < seconds/hopelessSeconds; round, length = round+1, 2*length {
		for _, p := range sides {
			if d.best <= *d.MaxCost || ctx.Err() != nil {
				return
			}
			turn, end := context.WithTimeout(ctx, length)
			d.searchLocally(turn, p, round)
			end()
			d.best = min(d.best, p.UpperBound())
		}
	}
}

func (d *driver[V, P]) worthProving(p *subproblem[V, P]) bool {
	if d.Quick && p.seconds() > quickSeconds {
		return false
	}
	return !p.Settled() || len(p.plans) > 0 && p.plans[0].RunIfSettled
}

func (d *driver[V, P]) pastTimeLimit(ctx context.Context, p *subproblem[V, P]) bool {
	deadline, limited := ctx.Deadline()
	cores := float64(parallel.Threads(d.Threads))
	return limited && p.seconds() > estimateError*cores*time.Until(deadline).Seconds()
}

func (d *driver[V, P]) improver(p *subproblem[V, P]) func(ctx context.Context, seed uint64) {
	for _, e := range d.engines {
		if improver, ok := e.Engine.(engine.Improver[V, P]); ok {
			view := p.Coarsened(e.Engine)
			if improve := improver.Improver(view.Problem); improve != nil {
				return func(ctx context.Context, seed uint64) { improve(ctx, &view, seed) }
			}
		}
	}
	return nil
}

// proveLastBounds gives a moment to each progressive plan that has not run, so that a search which
// was stopped reports the best lower bound that any method has. These bounds grow with about the
// logarithm of the time, so a moment gets most of the way.
func (d *driver[V, P]) proveLastBounds(ctx context.Context) error {
	if d.Quick || ctx.Err() == nil {
		return nil
	}
	type turn struct {
		*subproblem[V, P]
		plan plan[V, P]
	}
	var turns []turn
	for _, p := range d.subproblems() {
		for _, candidate := range p.plans {
			if candidate.Progressive && !p.Settled() {
				turns = append(turns, turn{p, candidate})
			}
		}
	}
	end := time.Now().Add(lastBoundsTime)
	var fault error
	for i, t := range turns {
		moment, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Until(end)/time.Duration(len(turns)-i))
		if err := t.run(moment, t.plan); !errors.Is(err, engine.ErrGaveUp) {
			fault = cmp.Or(fault, err)
		}
		cancel()
	}
	return fault
}
