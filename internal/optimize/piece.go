package optimize

import (
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"relight/internal/optimize/branch"
	"relight/internal/optimize/pb"
	"relight/internal/optimize/search"
	"relight/internal/parallel"
)

// piece is one independent search.
type piece struct {
	*search.State
	places  []int32 // nil if it is the whole coset
	engine  Engine
	seconds float64
	beside  atomic.Pointer[search.State]
}

func (p *piece) hasFreeBits() bool { return p.Span != nil && p.Span.Basis.Rows() > 0 }

// guess spends a small share of the time that a proof would take.
func (p *piece) guess(ctx context.Context) {
	switch {
	case p.Settled() || ctx.Err() != nil:
	case p.FullBoard():
		branch.Guess(ctx, p.State)
	case p.hasFreeBits():
		if p.Span.Basis.Rows() > 16 { // else the proof is as quick
			p.RaiseFloor(twinFloor(p.Base, p.Span.Basis))
		}
		newDecoder(ctx, p.State, 0).spend(min(math.Ldexp(2e-12, p.Span.Basis.Rows()), 1e-6*float64(p.Base.Len()), 0.1))
		if _, seconds := choose(p.State, Auto); seconds > 0.1 {
			newDecoder(ctx, p.State, 1).spend(min(seconds/50, 0.1))
		}
	}
}

// prove runs the piece's engine. If that is unlikely to finish, the piece gets only
// its share of the time among the pieces left, and local search runs beside it.
func (p *piece) prove(ctx context.Context, piecesLeft int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	deadline, limited := ctx.Deadline()
	hopeless := p.seconds >= hopelessSeconds
	if limited && p.seconds > 4*float64(parallel.Threads(p.Threads))*time.Until(deadline).Seconds() {
		hopeless = true
		defer time.AfterFunc(time.Until(deadline)/time.Duration(piecesLeft), cancel).Stop()
	}
	// With no engine and no time limit, nothing would end the local search.
	wandering := hopeless && p.hasFreeBits() && (limited || p.engine != Local)
	if wandering {
		defer p.wanderBeside(ctx, cancel)()
	}
	if p.engine == Local {
		if wandering {
			<-ctx.Done()
		}
		return nil
	}
	err := engines[p.engine].Run(ctx, p.State)
	if err == nil {
		p.Finish()
	}
	if ctx.Err() != nil || errors.Is(err, pb.ErrOutOfRoom) {
		return nil
	}
	return err
}

// wanderBeside starts local search, and returns the function that ends it. It works
// on a state of its own, so that the answer of an engine that finishes does not
// depend on timing. If it settles the matter first, it cancels the engine.
func (p *piece) wanderBeside(ctx context.Context, cancel func()) (end func()) {
	best, _ := p.Best()
	beside := &search.State{Base: best, Span: p.Span, Cost: p.Cost, Stride: p.Stride, Limit: search.NoLimit, Enough: p.Enough}
	beside.Start()
	beside.RaiseFloor(p.Floor())
	p.beside.Store(beside)
	threads := parallel.Threads(p.Threads)
	if p.engine != Local {
		threads = max(threads-1, 1)
	}
	var running sync.WaitGroup
	for seed := range threads {
		running.Go(func() {
			defer cancel()
			newDecoder(ctx, beside, uint64(2+seed)).wander()
		})
	}
	return func() {
		cancel()
		running.Wait()
		best, _ := beside.Best()
		p.Offer(best, math.MaxInt)
	}
}

// cost is that of the best member so far, whoever found it.
func (p *piece) cost() int {
	_, cost := p.Best()
	if beside := p.beside.Load(); beside != nil {
		_, other := beside.Best()
		return min(cost, other)
	}
	return cost
}
