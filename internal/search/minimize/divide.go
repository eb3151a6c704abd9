package minimize

import (
	"context"
	"errors"
	"math"

	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// divide decides which subproblems of a question to search, and prepares them.
//
// The engines first see the whole problem, with its kernel not yet written out. One that works
// from the rule's own structure may finish before that dense work could. Otherwise the kernel is
// written out and split into independent parts, and the quicker of the two ways is taken.
func (d *driver[V, P]) divide(ctx context.Context, q Question[V, P]) ([]*sum[V, P], error) {
	whole := d.newSubproblem(q.Problem)
	whole.RaiseLowerBound(q.LowerBound)
	nullity := q.Nullity()
	if nullity == 0 {
		whole.Shard = engine.Shard{} // every shard has seen the only solution
		whole.Finish()
	}
	// Writing the kernel out takes some eight passes over its words, and bringing it to echelon form one more for
	// each 128 vectors. The general engines then need no longer than it takes to weigh every solution.
	writing := secondsPerWord * float64(coset.BasisBits(q.Kernel.Blocks())) * (1 + float64(nullity)/1024) / 8
	if err := d.prepare(ctx, whole, writing+weighingSeconds(q.Problem)); err != nil {
		return nil, err
	}

	var sums []*sum[V, P]
	var err error
	switch undivided := d.askedForWhole(q.Problem); {
	case undivided && q.Model != nil: // the rule's own model needs no kernel
	case !undivided && (whole.Settled() || whole.seconds() <= writing || whole.specialised()):
	case q.Objective == problem.NonzeroWeight:
		sums, err = d.splitKernel(ctx, whole)
	case undivided || q.Objective != problem.Weight: // only a weight is a sum over the parts
		sums, err = d.writeOut(ctx, whole)
	default:
		sums, err = d.split(ctx, whole)
	}
	if err != nil && !errors.Is(err, coset.ErrTooLarge) && ctx.Err() == nil {
		return nil, err
	}
	if sums == nil {
		sums = []*sum[V, P]{{parts: []*subproblem[V, P]{whole}, base: q.Base}}
	}
	for _, s := range sums {
		s.lowerBound, s.provenBy = whole.LowerBound(), whole.ProvenBy()
	}
	return sums, nil
}

func weighingSeconds[V problem.Vector[V], P problem.Part[V]](p *problem.Problem[V, P]) float64 {
	return math.Ldexp(secondsPerWord*float64(p.Base.Len())/64, p.Nullity())
}

func (d *driver[V, P]) askedForWhole(p *problem.Problem[V, P]) bool {
	for _, e := range d.engines {
		if undivided, ok := e.Engine.(engine.Undivided[V, P]); ok && e.name == d.Engine {
			return undivided.WantsWhole(p)
		}
	}
	return false
}

// writeOut shows the engines the whole problem again, now with its kernel written out.
func (d *driver[V, P]) writeOut(ctx context.Context, whole *subproblem[V, P]) ([]*sum[V, P], error) {
	written, err := whole.WrittenOut(ctx, d.Threads)
	if err != nil {
		return nil, err
	}
	written.Base, _ = whole.Best()
	p := d.newSubproblem(written)
	p.guessed = whole.guessed
	p.Raise(whole.LowerBound(), whole.ProvenBy())
	return []*sum[V, P]{{parts: []*subproblem[V, P]{p}, base: p.Base}}, d.prepare(ctx, p, math.Inf(1))
}

// split makes a subproblem of each part. It returns no sum if the whole problem is quicker to search.
func (d *driver[V, P]) split(ctx context.Context, whole *subproblem[V, P]) ([]*sum[V, P], error) {
	parts, err := d.parts(ctx, whole.Problem)
	if err != nil {
		return nil, err
	}
	guess, _ := whole.Best()
	s := &sum[V, P]{base: whole.Base, fixed: whole.Cost(whole.Base)}
	for _, part := range parts {
		if err := poll.Err(ctx); err != nil {
			return nil, err
		}
		p := d.newSubproblem(whole.Restrict(part))
		p.Offer(part.Take(guess), engine.Guess)
		s.fixed -= p.Cost(p.Base)
		s.parts = append(s.parts, p)
	}
	if quicker, err := d.prepareParts(ctx, s.parts, whole.seconds()); !quicker {
		return nil, err
	}
	return []*sum[V, P]{s}, nil
}

// splitKernel is split for a distance. A vector of least weight lies within one part, so each is a sum by itself.
func (d *driver[V, P]) splitKernel(ctx context.Context, whole *subproblem[V, P]) ([]*sum[V, P], error) {
	parts, err := whole.Kernel.Parts(ctx, d.Threads)
	if err != nil {
		return nil, err
	}
	zero := whole.Base.Zero()
	var sums []*sum[V, P]
	var all []*subproblem[V, P]
	best := d.best
	for _, part := range parts {
		if err := poll.Err(ctx); err != nil {
			return nil, err
		}
		p := d.newSubproblem(whole.Restrict(part))
		if p.UpperBound() == problem.NoLimit { // none of its words counts
			continue
		}
		guess, _ := whole.Best()
		p.Offer(part.Take(guess), engine.Guess)
		p.Raise(whole.LowerBound(), whole.ProvenBy())
		best = min(best, p.UpperBound())
		all = append(all, p)
		sums = append(sums, &sum[V, P]{parts: []*subproblem[V, P]{p}, base: zero})
	}
	for _, p := range all {
		p.MaxCost = best - 1
	}
	// Estimates that large are noise, and only the parts can be searched for light words.
	rival := whole.seconds()
	if rival >= foreverSeconds {
		rival = math.Inf(1)
	}
	if quicker, err := d.prepareParts(ctx, all, rival); !quicker {
		return nil, err
	}
	for _, p := range all {
		d.best = min(d.best, p.UpperBound())
	}
	return sums, nil
}

// prepareParts prepares subproblems, until it sees that together they would not beat a rival's seconds.
func (d *driver[V, P]) prepareParts(ctx context.Context, parts []*subproblem[V, P], rival float64) (bool, error) {
	seconds := 0.0
	for _, p := range parts {
		if err := d.prepare(ctx, p, rival); err != nil {
			return false, err
		}
		seconds += p.secondsLeft()
		if seconds > rival {
			return false, nil
		}
	}
	return true, nil
}

// narrower is a part that can leave out the vectors which would raise the weight of x; see [coset.Part.Narrow].
type narrower[V, P any] interface {
	Narrow(ctx context.Context, x V, threads int) ([]P, error)
}

// parts writes the kernel out. A search for all the optima keeps only what they can differ in.
func (d *driver[V, P]) parts(ctx context.Context, whole *problem.Problem[V, P]) (parts []P, err error) {
	all, err := whole.Kernel.Parts(ctx, d.Threads)
	if err != nil || !d.all {
		return all, err
	}
	for _, part := range all {
		narrowed := []P{part}
		if n, ok := any(part).(narrower[V, P]); ok && part.Dim() >= narrowedNullity && whole.Costs == nil {
			if narrowed, err = n.Narrow(ctx, part.Take(whole.Base), d.Threads); err != nil {
				return nil, err
			}
		}
		parts = append(parts, narrowed...)
	}
	return parts, nil
}
