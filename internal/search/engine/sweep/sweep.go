// Package sweep is the engine that weighs every solution: an exhaustive search by the fast Walsh–Hadamard transform of
// package walsh.
package sweep

import (
	"context"
	"math/bits"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/walsh"
	"relight/internal/base/parallel"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Engine is the engine "sweep".
type Engine struct{}

// Grain implements [engine.Coarse]. The transform adds in 32 bits.
func (Engine) Grain(p *problem.Binary) (typical, most int) {
	most = 1 << 30 / p.Base.Len()
	return max(most/8, 1), most
}

// Plan implements [engine.Engine].
func (Engine) Plan(_ context.Context, p *problem.Binary, _ engine.Request) (*engine.Plan, error) {
	if p.Part == nil || p.Nullity() > walsh.MaxBits {
		return nil, nil
	}
	run := func(ctx context.Context, s *engine.Search) error { return sweep(ctx, s, s.Base, s.Part.Basis, true) }
	return &engine.Plan{Seconds: walsh.Seconds(p.Nullity(), p.Base.Len()), Run: run, Shardable: true}, nil
}

// A whole puzzle of up to fewVectors and fewPresses is weighed sooner than it could be split and planned for.
const (
	fewVectors = 5
	fewPresses = 1 << 10
)

// Guess implements [engine.Guesser], for such a puzzle. It goes through the solutions in the order of a Gray code.
func (Engine) Guess(ctx context.Context, s *engine.Search, _ func() float64) bool {
	if s.Part != nil || s.Nullity() > fewVectors || s.Base.Len() > fewPresses || s.Objective != problem.Weight ||
		s.OnlyOffers || s.WantsAll() || s.Shard.Count > 0 {
		return false
	}
	kernel, err := problem.Remember(s.Problem, func() (*coset.Part, error) { return s.Kernel.Whole(ctx, 1, s.Base.Len()) })
	if err != nil { // it is that of the context
		return false
	}
	x := s.Base
	for step := uint(1); step < 1<<kernel.Dim(); step++ {
		x = x.Clone() // an offer is kept
		x.Add(kernel.Basis.Row(bits.TrailingZeros(step)))
		s.Offer(x, engine.Guess)
	}
	s.Finish()
	return true
}

// Among sweeps, for another engine, the solutions that differ from base by some of up to
// [walsh.MaxBits] vectors. It returns the context's error if that ends first.
func Among(ctx context.Context, s *engine.Search, base gf2.Vector, vectors *gf2.Matrix) error {
	return sweep(ctx, s, base, vectors, false)
}

func sweep(ctx context.Context, s *engine.Search, base gf2.Vector, vectors *gf2.Matrix, reportDone bool) error {
	t := walsh.New(base, vectors, s.Costs, walsh.MaxStepBits)
	// Once one task has nothing left to find, no later one has. The earlier ones must go on, so
	// this only keeps further tasks from starting.
	starting, settle := context.WithCancel(ctx)
	defer settle()
	s.RecordSplit(t.Tasks())
	_ = s.RunTasks(starting, t.Tasks(), reportDone, func() func(int) {
		run := t.NewWorker()
		return func(task int) {
			if s.Wanted(task) < 0 {
				settle()
				return
			}
			run(ctx, task, &offerer{ctx, s, t, task, s.Wanted})
		}
	})
	return ctx.Err()
}

// Guess sweeps, on one core, the solutions that differ from base by some of a few vectors.
func Guess(ctx context.Context, s *engine.Search, base gf2.Vector, vectors *gf2.Matrix) {
	t := walsh.New(base, vectors, s.Costs, walsh.MaxStepBits)
	// A guess that is cut short is still a guess.
	_ = parallel.For(ctx, 1, t.Tasks(), func() func(int) {
		run := t.NewWorker()
		return func(task int) { run(ctx, task, &offerer{ctx, s, t, engine.Guess, s.HighestTaken}) }
	})
}

// offerer offers what the transform finds, in the name of one task.
type offerer struct {
	ctx       context.Context
	search    *engine.Search
	transform *walsh.Transform
	task      int
	wanted    func(task int) int
}

// Limit is the highest cost that is wanted, as no cost is below the weight.
func (o *offerer) Limit(uint64) int {
	if o.search.Poll(o.ctx) != nil {
		return -1
	}
	return o.wanted(o.task)
}

func (o *offerer) Visit(coefficients uint64, _ int) int {
	// A cost other than the weight may take long to work out.
	if poll.Err(o.ctx) != nil {
		return -1
	}
	o.search.Offer(o.transform.Vector(coefficients), o.task)
	return o.wanted(o.task)
}
