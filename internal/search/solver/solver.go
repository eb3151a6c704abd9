// Package solver puts a puzzle to the searches. It eliminates the puzzle, states it as problems for the driver in
// package minimize, and turns what comes back into presses, a status and a reason.
//
// [New] is the one place that asks which kind of puzzle it has. Nothing here is checked: package solve has the
// checker replay each [Draft] before anyone sees it.
package solver

import (
	"context"
	"math/big"

	"relight/answer"
	"relight/encode"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/rule"
	"relight/internal/rule/finite"
	"relight/internal/rule/modular"
	"relight/internal/scope"
	"relight/internal/search/engine"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

// Solver answers the questions that can be asked of any puzzle. If ctx ends, it returns the best that it has.
type Solver interface {
	// Minimum finds a shortest legal sequence, or proves that there is none.
	Minimum(ctx context.Context) (Draft, error)
	// Closest finds presses that leave the fewest bulbs wrong. On a finite board they must be free.
	Closest(ctx context.Context) (Draft, error)

	// guide prepares a hint. It comes before the search, which may use up the time.
	guide(ctx context.Context) (guide, error)
}

// Eliminated is a finite puzzle whose toggle system has been reduced.
type Eliminated interface {
	Solver
	// Orders lists the orders of the fewest generators of the kernel. Their product is its size.
	Orders() []int
	// Goals counts the boards that meet the goal and can be reached: at most 1, unless any colour will do.
	Goals() int
	// Kernel lists those generators, each as presses in reading order.
	Kernel(ctx context.Context) ([][]puzzle.Point, error)
	// SmallestQuiet finds the fewest presses that change nothing. It has no presses if the kernel is zero.
	SmallestQuiet(ctx context.Context) (Draft, error)
	// Optima goes through the press sets that cost as little as a sequence which is proven shortest. It passes each
	// to visit, that one first, until visit returns false. With no visit it only counts them, and may stop once it
	// has enough, if that is positive. The reason says why there may be more, and is empty if there are none.
	Optima(
		ctx context.Context, shortest []puzzle.Point, enough int64, visit func([]puzzle.Point) bool,
	) (count *big.Int, reason string, err error)
	// Combine returns the best solution that can be pieced together from the independent parts of others.
	Combine(ctx context.Context, solutions [][]puzzle.Point) ([]puzzle.Point, error)
	// Model states what elimination has left, for an outside solver.
	Model(ctx context.Context) (*encode.Model, error)
}

// Options say how to search.
type Options struct {
	minimize.Options
	// Cache may be nil.
	Cache *Cache
}

// Check refuses a job that does not go with the puzzle, or with the engine that was asked for.
func Check(job scope.Job, p *puzzle.Puzzle, name string) error {
	if err := scope.Check(job, p); err != nil || name == "" || name == minimize.Auto {
		return err
	}
	inBytes := ""
	switch {
	case IsInfinite(p):
		return fault.Invalid("%w", engine.Unsuited(fault.ErrInfinite.Error()+", so the engine "+name+" does not apply"))
	case p.States() > 2:
		inBytes = "with more than two states"
	case finite.IsModular(p):
		inBytes = "where the row-and-column rule has locks, or ? in its goal"
	}
	return minimize.CheckEngine(name, Beyond[job], inBytes)
}

// Beyond has words for the jobs that need more of an engine than one minimum.
var Beyond = map[scope.Job]string{
	scope.Count: "count the shortest press sets", scope.List: "list the shortest press sets", scope.Distance: "find the distance",
}

// IsInfinite reports whether a puzzle has no toggle matrix, and so cannot be eliminated.
func IsInfinite(p *puzzle.Puzzle) bool { return finite.Rule(p) == nil }

// New returns the solver of a puzzle.
func New(ctx context.Context, p *puzzle.Puzzle, options Options) (Solver, error) {
	if IsInfinite(p) {
		return infiniteGrid{p}, nil
	}
	return Eliminate(ctx, p, options)
}

// IfSolved returns the minimum of a board that is solved already, which needs no elimination.
func IfSolved(p *puzzle.Puzzle) (d Draft, solved bool) {
	colour := puzzle.Missing
	for bulb, cell := range p.Start().Cells {
		if !p.Matters(bulb) {
			continue
		}
		if p.Settings().Goal != puzzle.GoalSame {
			colour = p.Goal().Cells[bulb]
		} else if colour == puzzle.Missing {
			colour = cell
		}
		if cell != colour {
			return d, false
		}
	}
	return found(p, []puzzle.Point{}, 0, minimize.Algebra).ProvenBy(answer.Count, alreadySolved), true
}

// Eliminate is [New] for a finite puzzle. There is no answer without it, so it goes on a little after ctx has ended.
func Eliminate(ctx context.Context, p *puzzle.Puzzle, options Options) (Eliminated, error) {
	ctx, cancel := overtime.After(ctx)
	defer cancel()

	if finite.IsModular(p) {
		system, err := cached(ctx, options.Cache, p, func() (*modular.System, error) {
			return modular.Eliminate(ctx, p, options.Threads)
		})
		if err != nil {
			return nil, err
		}
		return newLinear(ctx, p, modularSystem{system}, options.Options)
	}

	system, err := BinarySystem(ctx, p, options)
	if err != nil {
		return nil, err
	}
	l, err := newLinear(ctx, p, binarySystem{system}, options.Options)
	if p.Restricted() {
		return restricted{l}, err
	}
	return l, err
}

// BinarySystem returns the eliminated system of a finite puzzle with two states.
func BinarySystem(ctx context.Context, p *puzzle.Puzzle, options Options) (rule.System, error) {
	return cached(ctx, options.Cache, p, func() (rule.System, error) { return finite.Rule(p).Eliminate(ctx, options.Threads) })
}
