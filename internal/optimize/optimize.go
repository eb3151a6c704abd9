// Package optimize finds the cheapest member of a coset. It splits the coset into
// independent parts, guesses a good member of each, and has an engine prove or
// beat the guess.
package optimize

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"relight/gf2"
	"relight/internal/optimize/search"
	"relight/internal/reduce"
)

// Problem is a coset with a cost.
type Problem struct {
	Coset *reduce.Coset
	// Cost, if set, takes the place of the weight; see [search.State] for its terms.
	// It is called from several goroutines.
	Cost func(gf2.Vector) int
	// Floor is a lower bound that is already known.
	Floor int
	// Limit, if set, ends the search once it is settled whether a member costs
	// that much or less.
	Limit *int
}

// Options say how to search.
type Options struct {
	Engine  Engine
	Threads int
	// Quick leaves out any search that is expected to take over a second.
	Quick bool
	// Progress, if set, is called ten times a second, from one goroutine.
	Progress func(Progress)
}

// Progress is the state of a running search.
type Progress struct {
	Cost, Floor int
	Done        float64 // from 0 to 1; 0 where the engine cannot tell
}

// Outcome is the best member found, and how far below it a better one may lie.
type Outcome struct {
	Best        gf2.Vector
	Cost, Floor int
	// Engine names the engines that ran.
	Engine Engine
}

// Minimize searches until it has a proof or ctx ends. The latter is no error:
// there is always a best member.
func Minimize(ctx context.Context, problem Problem, options Options) (Outcome, error) {
	w, err := divide(ctx, problem, options)
	if err != nil {
		return Outcome{}, err
	}
	defer w.report(options.Progress)()
	for _, p := range w.pieces {
		p.guess(ctx)
		p.engine, p.seconds = choose(p.State, options.Engine)
	}
	// Easy pieces go first, so that a time limit falls on the hard ones.
	queue := slices.Clone(w.pieces)
	slices.SortStableFunc(queue, func(a, b *piece) int { return cmp.Compare(a.seconds, b.seconds) })
	total := w.totals()
	var engines []string
	for i, p := range queue {
		others := total.without(p)
		p.RaiseFloor(problem.Floor - others.Cost)
		if problem.Limit != nil && (p.seconds > instantSeconds || len(queue) > manyPieces) {
			p.Limit, p.Enough = min(*problem.Limit-others.Floor, search.NoLimit), *problem.Limit-others.Cost
		}
		// gophersat, when it is asked for, runs even where nothing is left to choose.
		needed := !p.Settled() || options.Engine == PB && p.engine == PB
		if affordable := !options.Quick || p.seconds <= 1; needed && affordable && ctx.Err() == nil {
			if err := p.prove(ctx, len(queue)-i); err != nil {
				return Outcome{}, err
			}
			if name := string(p.engine); !slices.Contains(engines, name) {
				engines = append(engines, name)
			}
		}
		total = others.with(p)
	}
	slices.Sort(engines)
	return Outcome{
		Best:   w.best(),
		Cost:   total.Cost,
		Floor:  max(total.Floor, problem.Floor),
		Engine: cmp.Or(Engine(strings.Join(engines, "+")), Algebra),
	}, nil
}

// divide makes a piece of each independent part. The coset stays whole if its cost
// is no sum over parts, or if the engine has a use for its structure.
func divide(ctx context.Context, problem Problem, options Options) (*work, error) {
	coset := problem.Coset
	w := &work{base: coset.Base, floor: problem.Floor}
	whole := &search.State{Base: coset.Base, Lines: coset.Lines, Cost: problem.Cost, Threads: options.Threads}
	if options.Engine == Branch && !whole.FullBoard() {
		return nil, ErrUnsuited
	}
	if whole.FullBoard() && options.Engine != Sweep || coset.Kernel.Dim == 0 && options.Engine != PB {
		w.addWhole(whole, coset.Kernel.Dim)
		return w, nil
	}
	parts, err := coset.Kernel.Parts(ctx, options.Threads)
	if err == nil && (problem.Cost != nil || options.Engine == PB && coset.Base.Len() <= mostForWholePB) {
		var span reduce.Part
		if span, err = reduce.Join(parts, coset.Base.Len()); err == nil {
			whole.Span = &span
		}
	}
	switch {
	case err != nil && ctx.Err() == nil && !errors.Is(err, reduce.ErrTooLarge):
		return nil, err
	case err != nil || whole.Span != nil:
		w.addWhole(whole, coset.Kernel.Dim)
	default:
		w.addParts(parts, options.Threads)
	}
	return w, nil
}
