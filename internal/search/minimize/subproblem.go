package minimize

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/base/parallel"
	"relight/internal/search/engine"
)

// subproblem is one independent search.
type subproblem[V problem.Vector[V], P problem.Part[V]] struct {
	*engine.SearchOf[V, P]
	guessed bool
	// limited says that the search may end once the limit on the cost is settled.
	limited bool
	// lastResort says that only an engine which starts a process is left to ask.
	lastResort bool
	plans      []plan[V, P] // those that have not run yet, the quickest first
	wanted     int          // the highest cost that they were made for
	tried      string       // the first engine that ran
	gaveUp     error
}

// plan is an engine's plan, with the engine's name.
type plan[V problem.Vector[V], P problem.Part[V]] struct {
	*engine.PlanOf[V, P]
	name string
	// view is the search as the engine has seen it.
	view engine.SearchOf[V, P]
	// aside says that another plan leads.
	aside bool
	// cores is set if it leads, and others may have turns.
	cores *parallel.Pool
}

// search returns the view that a plan runs on, with the limits as they are now.
func (p *subproblem[V, P]) search(chosen plan[V, P]) *engine.SearchOf[V, P] {
	s := chosen.view
	s.Engine, s.Limits, s.Split = chosen.name, p.Limits, p.Split
	s.Aside, s.Cores = chosen.aside, chosen.cores
	if s.Aside {
		s.Threads = 1
	}
	return &s
}

func (d *driver[V, P]) newSubproblem(of *problem.Problem[V, P]) *subproblem[V, P] {
	s := engine.NewSearch(of)
	s.MaxCost = d.best - 1
	s.Threads = d.Threads
	s.Shard = d.Shard
	p := &subproblem[V, P]{SearchOf: s}
	if d.all {
		p.wantAll()
	}
	return p
}

func (p *subproblem[V, P]) bounds() Progress {
	return Progress{Cost: p.UpperBound(), LowerBound: p.LowerBound()}
}

// seconds is the estimate of the quickest plan; +Inf if there is none.
func (p *subproblem[V, P]) seconds() float64 { return quickest(p.plans) }

// secondsLeft is 0 for a subproblem that is settled, as that has no plans.
func (p *subproblem[V, P]) secondsLeft() float64 {
	if p.Settled() {
		return 0
	}
	return p.seconds()
}

func (p *subproblem[V, P]) specialised() bool { return len(p.plans) > 0 && p.plans[0].Specialised }

func quickest[V problem.Vector[V], P problem.Part[V]](plans []plan[V, P]) float64 {
	if len(plans) == 0 {
		return math.Inf(1)
	}
	return plans[0].Seconds
}

// prepare guesses a good solution of a subproblem, and collects the engines' plans to prove it.
// Rival is the estimate of some other way to the same end.
func (d *driver[V, P]) prepare(ctx context.Context, p *subproblem[V, P], rival float64) (err error) {
	expected := func() float64 {
		plans, _ := d.askForPlans(ctx, p, rival, d.MaxCost) // any error comes back below
		return min(quickest(plans), rival) / float64(max(d.Shard.Count, 1))
	}
	for _, e := range d.engines {
		if guesser, ok := e.Engine.(engine.Guesser[V, P]); ok && !p.guessed && !p.Settled() && ctx.Err() == nil {
			view := p.Coarsened(e.Engine)
			view.MaxCost = problem.NoLimit // a good solution is worth having even above the limit
			view.Engine, view.OnlyOffers = e.name, d.Engine != Auto && d.Engine != e.name
			p.guessed = guesser.Guess(ctx, &view, expected)
		}
	}
	// An engine that the user chose is always asked, so that it can refuse the puzzle.
	if !p.Settled() || d.Engine != Auto {
		p.plans, err = d.askForPlans(ctx, p, rival, nil)
	}
	// A limit leaves the minimum unproven, so it applies only if the whole proof would not be brief. The engines then
	// plan again, as they may have far less to do.
	if err == nil && d.MaxCost != nil && !p.Settled() && p.seconds() > briefSeconds {
		p.limited = true
		p.plans, err = d.askForPlans(ctx, p, rival, d.MaxCost)
	}
	return err
}

// askForPlans returns the plans of the engines that are allowed, the quickest first.
func (d *driver[V, P]) askForPlans(ctx context.Context, p *subproblem[V, P], rival float64, maxCost *int) ([]plan[V, P], error) {
	request := engine.Request{
		Best:   p.UpperBound(),
		Wanted: min(p.HighestTaken(engine.AnyTask), p.MaxCost),
		Rival:  rival,
		Asked:  d.Engine != Auto,
		All:    d.all,
	}
	if maxCost != nil {
		request.Wanted = min(request.Wanted, *maxCost)
	}
	if request.Asked {
		request.Rival = math.Inf(1)
	}
	p.wanted = request.Wanted
	var plans []plan[V, P]
	for _, e := range d.engines {
		if request.Asked && e.name != d.Engine || !request.Asked && e.startsProcess != p.lastResort {
			continue
		}
		view := p.Coarsened(e.Engine)
		offered, err := e.Plan(ctx, view.Problem, view.InUnits(request))
		if errors.Is(err, engine.ErrUnsuited) && request.Asked {
			return nil, unsuited(e.name, err)
		} else if err != nil && !errors.Is(err, engine.ErrUnsuited) {
			return nil, err
		}
		if offered == nil {
			continue
		}
		plans = append(plans, plan[V, P]{PlanOf: offered, name: e.name, view: view})
		request.Rival = min(request.Rival, offered.Seconds)
		if offered.Seconds <= instantSeconds {
			break
		}
	}
	slices.SortStableFunc(plans, func(a, b plan[V, P]) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return plans, nil
}

// run carries out a plan. Being stopped is no error.
func (p *subproblem[V, P]) run(ctx context.Context, chosen plan[V, P]) error {
	s := p.search(chosen)
	err := chosen.Run(ctx, s)
	if err == nil {
		s.Finish()
	} else if ctx.Err() != nil {
		return nil
	}
	return err
}
