package minimize

// Listing all the optima. The subproblems turn like the wheels of an odometer, the quickest fastest. A subproblem is not
// searched until its wheel first moves, so the first optima come at once. Its optima are kept for its next turn if
// there is room, and are otherwise searched for again.

import (
	"context"
	"errors"
	"math/big"

	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// ListOptima visits each optimum of a problem once, until visit returns false. The base must be proven to be one, and
// comes first. Visit runs on the caller's goroutine, and must neither keep nor change its vector.
func ListOptima[V problem.Vector[V], P problem.Part[V]](
	ctx context.Context, whole *problem.Problem[V, P], options Options, visit func(V) bool,
) (Optima, error) {
	l := &lister[V, P]{visit: visit, current: whole.Base.Clone(), kept: map[*subproblem[V, P]][]V{}, room: maxKeptBytes}
	err := l.list(ctx, whole, options)
	return optimaOf(ctx, big.NewInt(l.visited), err)
}

type lister[V problem.Vector[V], P problem.Part[V]] struct {
	*driver[V, P]
	visit   func(V) bool
	visited int64
	current V
	// kept has the optima of some subproblems, other than their bases. Room is the bytes that are left for those.
	kept map[*subproblem[V, P]][]V
	room int
}

func (l *lister[V, P]) list(ctx context.Context, whole *problem.Problem[V, P], options Options) (err error) {
	// An engine may still refuse the problem, and nothing must have been shown by then.
	if l.driver, err = divideForAll(ctx, whole, options); err != nil {
		return err
	}
	if err := l.show(); err != nil {
		return err
	}
	defer l.report()()
	return l.turn(ctx, l.sums[0].parts)
}

func (l *lister[V, P]) show() error {
	l.visited++
	if !l.visit(l.current) {
		return errSeenEnough
	}
	return nil
}

// turn shows every other choice of optima for some subproblems, which start and end at their bases.
func (l *lister[V, P]) turn(ctx context.Context, subproblems []*subproblem[V, P]) error {
	for i, p := range subproblems {
		if !p.WantsAll() {
			continue
		}
		err := l.others(ctx, p, func(optimum V) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			l.current = p.Put(l.current, optimum)
			if err := l.show(); err != nil {
				return err
			}
			return l.turn(ctx, subproblems[:i])
		})
		if err != nil {
			return err
		}
		l.current = p.Put(l.current, p.Base)
	}
	return nil
}

// others visits the optima of a subproblem, apart from its base.
func (l *lister[V, P]) others(ctx context.Context, p *subproblem[V, P], visit func(V) error) error {
	if kept, ok := l.kept[p]; ok {
		for _, optimum := range kept {
			if err := visit(optimum); err != nil {
				return err
			}
		}
		return nil
	}
	var found []V
	size := p.Base.Bytes() + bytesPerVector
	parts := l.sums[0].parts
	keeping := p != parts[len(parts)-1] // the last subproblem has only one turn
	err := p.stream(ctx, func(optimum V) error {
		if optimum.Equal(p.Base) {
			return nil
		}
		keeping = keeping && l.room >= size
		if keeping {
			found = append(found, optimum)
			l.room -= size
		}
		return visit(optimum)
	})
	if keeping {
		l.kept[p] = found
	} else {
		l.room += size * len(found)
	}
	return err
}

// stream visits all the optima of a subproblem. If an engine gives up before its first, the next plan is tried.
func (p *subproblem[V, P]) stream(ctx context.Context, visit func(V) error) error {
	err := errNoPlan
	for _, chosen := range p.plans {
		begun := false
		err = p.streamBy(ctx, chosen, func(optimum V) error {
			begun = true
			return visit(optimum)
		})
		if begun || !errors.Is(err, engine.ErrGaveUp) {
			break
		}
	}
	return err
}

// streamBy runs a plan beside the caller, whose pace it has to keep.
func (p *subproblem[V, P]) streamBy(ctx context.Context, chosen plan[V, P], visit func(V) error) (err error) {
	ctx, stop := context.WithCancel(ctx)
	families := make(chan engine.FamilyOf[V], waitingFamilies)
	var runErr error
	go func() {
		defer close(families)
		runErr = p.collect(ctx, chosen, func(family engine.FamilyOf[V]) { families <- family })
	}()
	defer func() {
		stop()
		for range families { // until the engine has stopped
		}
	}()
	for family := range families {
		for optimum := range family.Members {
			if err := visit(optimum); err != nil {
				return err
			}
		}
	}
	return runErr
}
