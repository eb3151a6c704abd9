package solver

// Many syndromes of one matrix. Regions need no elimination and no kernel, and settle most shots in microseconds, so they come
// first. A shot that takes them longer than another engine is likely to need goes to the driver, like any other puzzle.

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/lists"
	"relight/internal/base/overtime"
	"relight/internal/base/poll"
	"relight/internal/codes"
	"relight/internal/rule"
	"relight/internal/rule/sparse"
	"relight/internal/search/engine/clusters"
	"relight/internal/search/minimize"
)

const (
	// To eliminate the matrix and plan for it takes about secondsPerEntry for each, and to solve by that elimination under a tenth
	// of this. The general engines take about secondsPerPair of columns to prepare.
	secondsPerEntry = 1e-5
	secondsPerPair  = 1e-8
	// A shot that is not settled gets half as long again for a good solution, within these limits. Without one it has
	// only that of the elimination, which is far heavier, and says little about the observables.
	leastGuessingSeconds, mostGuessingSeconds = 0.05, 0.5
)

// Decoder is safe for concurrent use.
type Decoder struct {
	// It takes each error of negative weight to have occurred, so that to choose its column is to take it back, at a positive cost.
	// Assumed lists those errors, flipped what they flip, and offset what they weigh.
	assumed, flipped []int32
	offset           int
	// matrix has the columns that can be chosen, and origin their errors.
	matrix  problem.Incidence
	origin  []int32
	entries int

	regions sync.Pool
	system  func() (rule.System, error)
	// patience is how long regions may take before the driver is asked.
	patience  func() float64
	isPlanned atomic.Bool
}

// Decoded is a draft of the errors for one shot.
type Decoded struct {
	// Errors rise.
	Errors     []int32
	LowerBound int
	// Witness is set if none explain the shot. It lists detectors of which every error that may be chosen flips an even number,
	// and of which an odd number are left to explain.
	Witness []int32
}

// NewDecoder leaves all that takes long until a shot needs it.
func NewDecoder(c *codes.Channel) *Decoder {
	d, h := new(Decoder), codes.Matrix{Height: max(c.Detectors.Height, 1)}
	for e, cost := range c.Costs {
		checks := c.Detectors.Columns[e]
		if cost < 0 {
			d.assumed, d.flipped = append(d.assumed, int32(e)), append(d.flipped, checks...)
		}
		if cost != codes.Never && cost != codes.Always {
			d.offset += min(int(cost), 0)
			h.Columns, d.origin, d.matrix.Costs = append(h.Columns, checks), append(d.origin, int32(e)), append(d.matrix.Costs, max(cost, -cost))
			d.entries += len(checks)
		}
	}
	if !slices.ContainsFunc(d.matrix.Costs, func(cost int32) bool { return cost != 1 }) {
		d.matrix.Costs = nil
	}
	d.flipped, d.matrix.ChecksOf, d.matrix.ColumnsOf = lists.Odd(d.flipped), h.Columns, h.Rows()
	d.regions.New = func() any { return clusters.NewRegions(&d.matrix) }
	// These serve all shots, so the end of one does not stop them.
	d.system = sync.OnceValues(func() (rule.System, error) {
		return sparse.EliminateMatrix(context.Background(), h.Columns, h.Height, 1)
	})
	d.patience = sync.OnceValue(func() float64 {
		defer d.isPlanned.Store(true)
		system, err := d.system()
		if err != nil {
			return math.Inf(1)
		}
		all := gf2.NewVector(len(d.origin)) // a heavy base, as the shots that are handed on have
		all.Invert()
		return minimize.Rival(context.Background(), d.problemOf(system, all), d.preparingSeconds(), "clusters")
	})
	return d
}

func (d *Decoder) preparingSeconds() float64 {
	return secondsPerPair * float64(len(d.origin)) * float64(len(d.origin))
}

func (d *Decoder) problemOf(system rule.System, base gf2.Vector) *problem.Binary {
	return system.Problem(nil, base).WithCosts(d.matrix.Costs)
}

// Decode takes the detectors that have fired, each once. If ctx ends, it returns the best that it has. After a deadline it
// waits for the elimination if there is nothing else, which takes long only once.
func (d *Decoder) Decode(ctx context.Context, fired []int32) (Decoded, error) {
	if d.flipped != nil {
		fired = lists.Odd(slices.Concat(fired, d.flipped))
	}
	if len(fired) == 0 {
		return d.decoded(nil, 0), nil
	} else if i := slices.IndexFunc(fired, func(check int32) bool { return len(d.matrix.ColumnsOf[check]) == 0 }); i >= 0 {
		return Decoded{Witness: fired[i : i+1]}, nil
	}
	s := shot{Decoder: d, fired: fired}
	if s.askRegions(ctx) {
		return d.decoded(s.best, s.bound), nil
	}
	if !s.eliminate(ctx) {
		return Decoded{Witness: s.witness}, s.err
	}
	if s.best != nil {
		s.problem.Base = s.problem.Base.Zero()
		for _, column := range s.best {
			s.problem.Base.Flip(int(column))
		}
	}
	found, err := minimize.Minimize(ctx, minimize.Options{Threads: 1}, minimize.Ask(s.problem, s.bound))
	return d.decoded(positionsOf(found.Best, 0), found.LowerBound), err
}

// shot is one syndrome, with what is known of it.
type shot struct {
	*Decoder
	fired, best []int32
	bound       int
	// The elimination sets one of these three.
	problem *problem.Binary
	witness []int32
	err     error
}

// askRegions reports whether they have the last word, as they have settled the shot, or have a solution and there is no more time.
func (s *shot) askRegions(ctx context.Context) bool {
	r := s.regions.Get().(*clusters.Regions)
	if r == nil {
		return false
	}
	defer s.regions.Put(r)
	moment := min(secondsPerEntry*float64(s.entries), s.preparingSeconds())
	if s.isPlanned.Load() {
		moment = min(moment, secondsPerEntry*float64(s.entries)/10, s.patience())
	}
	spent := 0.0
	best, bound := r.Solve(s.fired, func(seconds float64, _ int) bool {
		if spent = seconds; poll.Err(ctx) != nil || seconds < moment {
			return ctx.Err() == nil
		}
		s.eliminate(ctx) // they could take for ever to see that there is no solution
		return s.witness == nil && ctx.Err() == nil && seconds < s.patience()
	})
	isSettled := best != nil
	if !isSettled && s.witness == nil {
		seconds := min(max(spent/2, leastGuessingSeconds), mostGuessingSeconds, s.preparingSeconds())
		best = r.Guess(s.fired, seconds, func() bool { return !errors.Is(ctx.Err(), context.Canceled) })
	}
	s.best, s.bound = slices.Clone(best), bound
	return isSettled || best != nil && ctx.Err() != nil
}

// eliminate reports whether the shot is known to have a solution.
func (s *shot) eliminate(ctx context.Context) bool {
	if s.problem != nil || s.witness != nil || s.err != nil {
		return s.problem != nil
	}
	system, err := overtime.Await(ctx, s.system)
	if errors.Is(err, context.DeadlineExceeded) {
		system, err = s.system()
	}
	if s.err = err; err != nil {
		return false
	}
	wrong := gf2.NewVector(len(s.matrix.ColumnsOf))
	for _, check := range s.fired {
		wrong.Flip(int(check))
	}
	base, witness, err := system.Solve(context.WithoutCancel(ctx), wrong)
	if s.err = err; witness != nil {
		s.witness = positionsOf(witness.Bulbs, 0)
	} else if err == nil {
		s.problem = s.problemOf(system, base)
	}
	return s.problem != nil
}

func (d *Decoder) decoded(columns []int32, bound int) Decoded {
	errors := make([]int32, len(columns), len(columns)+len(d.assumed))
	for i, column := range columns {
		errors[i] = d.origin[column]
	}
	return Decoded{Errors: lists.Odd(append(errors, d.assumed...)), LowerBound: d.offset + bound}
}
