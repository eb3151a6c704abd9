// Package minimize is the driver that finds the cheapest solution of a problem, for any number of states. It
// splits the problem into independent subproblems, guesses a good solution of each, and has the engine that expects
// to finish first prove or beat the guess.
//
// Subproblems are joined in two ways. The costs of independent parts add up, and those make a sum. Of several sums
// the least is taken: one for each colour that the goal allows or, for a distance, one for each part of the kernel.
package minimize

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// Question is a whole problem, with a lower bound that is already proven.
type Question[V problem.Vector[V], P problem.Part[V]] struct {
	*problem.Problem[V, P]
	LowerBound int
}

// Ask makes a question.
func Ask[V problem.Vector[V], P problem.Part[V]](p *problem.Problem[V, P], lowerBound int) Question[V, P] {
	return Question[V, P]{p, lowerBound}
}

// Options say how to search.
type Options struct {
	// Engine is one of [Engines], or empty for [Auto].
	Engine  string
	Threads int
	// MaxCost, if set, ends the search once it is settled whether a solution costs that much or less.
	MaxCost *int
	// Quick leaves out any search that is expected to take over a second.
	Quick bool
	// MayStartProcess lets [Auto] turn to gophersat where no other engine has a plan.
	MayStartProcess bool
	// Shard, if its Count is not 0, is the share of the search to do. There must be just one question.
	Shard engine.Shard
	// Progress, if set, is called ten times a second, from one goroutine.
	Progress func(Progress)

	// engines stands in for the table in tests.
	engines []row
}

// Outcome is the best solution found, and what is known of it.
type Outcome[V any] struct {
	Best V
	// Question is the index of the question that it answers.
	Question int
	Summary
}

// Summary says how far below the best solution a better one may lie, and why the search ended.
type Summary struct {
	Cost, LowerBound int
	// Engine names what proved the lower bound. Several names are joined by "+".
	Engine string
	Ending Ending
	// GaveUp is the cause, if an engine gave up.
	GaveUp error
	// Share is set for a shard.
	Share Share
}

// Proven reports whether the best solution is known to be a cheapest one.
func (s Summary) Proven() bool { return s.LowerBound == s.Cost }

// Ending is the reason that a search ended.
type Ending int

// The endings. The first two prove that the best solution is a cheapest one.
const (
	OnlySolution Ending = iota // the kernel is zero
	Exhausted                  // all that might be cheaper was ruled out
	LimitSettled               // it is known whether MaxCost can be met
	Stopped                    // the context ended
	OutOfReach                 // no engine that was allowed could finish
)

// driver is one search.
type driver[V problem.Vector[V], P problem.Part[V]] struct {
	Options
	engines []named[V, P]
	// all says that the base is an optimum, and that the search is for all the others.
	all bool

	sums []*sum[V, P]
	// best is the least cost of any sum so far. It is kept up only where there are several.
	best  int
	share Share
}

func newDriver[V problem.Vector[V], P problem.Part[V]](options Options, oneMinimum bool) (*driver[V, P], error) {
	options.Engine = cmp.Or(options.Engine, Auto)
	rows := table
	if options.engines != nil {
		rows = options.engines
	}
	d := &driver[V, P]{Options: options, engines: methodsOf[V, P](rows, oneMinimum), best: problem.NoLimit + 1}
	if d.Engine != Auto && !slices.ContainsFunc(d.engines, func(e named[V, P]) bool { return e.name == d.Engine }) {
		return nil, unsuited(d.Engine, engine.Unsuited("does not take this kind of puzzle"))
	}
	return d, nil
}

// Minimize finds the cheapest solution of any of some questions. It searches until it has a proof or ctx ends. The
// latter is no error, as there is always a best solution. An error is either [engine.ErrUnsuited] or the fault of
// an engine.
//
// For a problem from [problem.Problem.Nonzero], that is the distance of the kernel.
func Minimize[V problem.Vector[V], P problem.Part[V]](
	ctx context.Context, options Options, questions ...Question[V, P],
) (Outcome[V], error) {
	d, err := newDriver[V, P](options, questions[0].Objective != problem.NonzeroWeight)
	if err != nil {
		return Outcome[V]{}, err
	}
	for i := 0; len(questions) > 1 && i < len(questions); i++ {
		d.best = min(d.best, questions[i].Cost(questions[i].Base))
	}
	for i, q := range questions {
		sums, err := d.divide(ctx, q)
		if err != nil {
			return Outcome[V]{}, err
		}
		for _, s := range sums {
			s.question = i
			if len(questions) > 1 {
				d.best = min(d.best, s.totals().Cost)
			}
		}
		d.sums = append(d.sums, sums...)
	}
	defer d.report()()

	prove := d.proveAll
	if d.Shard.Count > 0 {
		prove = d.proveShares
	}
	if err := prove(ctx); err != nil {
		return Outcome[V]{}, err
	}
	o := d.outcome(ctx)
	if len(questions) == 1 && questions[0].Nullity() == 0 {
		o.Ending = OnlySolution
	}
	return o, nil
}

// Rival returns about how long the engines but one would take on a whole problem, with its kernel not written out, or to weigh
// all its solutions. That is the same for every base. It looks no further than so many seconds.
func Rival(ctx context.Context, p *problem.Binary, most float64, except string) float64 {
	d, _ := newDriver[gf2.Vector, *coset.Part](Options{}, true) // only an engine's name can be wrong
	d.engines = slices.DeleteFunc(d.engines, func(e named[gf2.Vector, *coset.Part]) bool { return e.name == except })
	s := d.newSubproblem(p)
	most = min(most, weighingSeconds(p))
	plans, _ := d.askForPlans(ctx, s, most, nil) // an engine that fails is no rival
	return min(most, quickest(plans))
}

func (d *driver[V, P]) proveAll(ctx context.Context) error {
	d.huntWithinLimit(ctx)
	if err := d.eachSubproblem(ctx, d.prove); err != nil {
		return err
	}
	return d.proveLastBounds(ctx)
}

// subproblems lists those of all the sums.
func (d *driver[V, P]) subproblems() (all []*subproblem[V, P]) {
	for _, s := range d.sums {
		all = append(all, s.parts...)
	}
	return all
}

// eachSubproblem gives each subproblem its limits, and has it proven; prove is told how many are left. The quickest
// come first, so that a time limit falls on the hard ones.
func (d *driver[V, P]) eachSubproblem(
	ctx context.Context, prove func(ctx context.Context, p *subproblem[V, P], left int) error,
) error {
	left := len(d.subproblems())
	for _, s := range quickestFirst(d.sums) {
		queue := quickestFirst(s.parts)
		total, ceiling := s.totals(), d.best-1
		for _, p := range queue {
			others := total.minus(p.bounds())
			// What is known of the sum, and wanted of it, says something of this part.
			p.Raise(s.lowerBound-others.Cost, s.provenBy)
			if len(d.sums) > 1 {
				p.MaxCost = ceiling - others.LowerBound
			}
			if p.limited || d.MaxCost != nil && len(queue) > fewParts {
				p.MaxCost = min(p.MaxCost, *d.MaxCost-others.LowerBound)
				p.Enough = *d.MaxCost - others.Cost
				if d.best <= *d.MaxCost { // another sum has met the limit
					p.Enough = problem.NoLimit
				}
			}
			if err := prove(ctx, p, left); err != nil {
				return err
			}
			left--
			// Shards find different solutions, yet must all make the same plans.
			if !d.Shard.IsPartial() {
				total = others.plus(p.bounds())
			}
		}
		d.best = min(d.best, total.Cost)
	}
	return nil
}

func quickestFirst[Search interface{ secondsLeft() float64 }](searches []Search) []Search {
	queue := slices.Clone(searches)
	slices.SortStableFunc(queue, func(a, b Search) int { return cmp.Compare(a.secondsLeft(), b.secondsLeft()) })
	return queue
}

func (d *driver[V, P]) outcome(ctx context.Context) Outcome[V] {
	total := d.progress()
	best := d.sums[slices.IndexFunc(d.sums, func(s *sum[V, P]) bool { return s.totals().Cost == total.Cost })]
	o := Outcome[V]{best.solution(), best.question, Summary{Cost: total.Cost, LowerBound: total.LowerBound}}
	o.Share = d.share
	var names []string
	for _, p := range d.subproblems() {
		if name := cmp.Or(p.ProvenBy(), p.tried); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
		o.GaveUp = cmp.Or(o.GaveUp, p.gaveUp)
	}
	slices.Sort(names)
	o.Engine = cmp.Or(strings.Join(names, "+"), Algebra)

	switch {
	case o.Proven():
		o.Ending = Exhausted
	case d.MaxCost != nil && (o.Cost <= *d.MaxCost || o.LowerBound > *d.MaxCost):
		o.Ending = LimitSettled
	case ctx.Err() != nil:
		o.Ending = Stopped
	default:
		o.Ending = OutOfReach
	}
	return o
}
