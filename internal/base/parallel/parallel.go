// Package parallel spreads numbered tasks over goroutines.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"relight/internal/base/poll"
)

// Threads resolves a requested thread count: zero or less means every core,
// and more than that would only cost memory.
func Threads(requested int) int {
	cores := runtime.GOMAXPROCS(0)
	if requested <= 0 {
		return cores
	}
	return min(requested, cores)
}

// For runs tasks 0 to count-1, started in that order, on up to threads
// goroutines. Each goroutine calls newWorker once, so that it can own scratch
// space. Once ctx ends no task starts, and For returns the context's error.
func For(ctx context.Context, threads, count int, newWorker func() func(task int)) error {
	return (*Pool)(nil).For(ctx, threads, count, newWorker)
}

// For is the function of that name, for a caller that holds a core of the pool. Each further goroutine takes one too.
func (p *Pool) For(ctx context.Context, threads, count int, newWorker func() func(task int)) error {
	var next atomic.Int64
	work := func() {
		run := newWorker()
		for p.Yield(); poll.Err(ctx) == nil; p.Yield() {
			task := int(next.Add(1)) - 1
			if task >= count {
				return
			}
			run(task)
		}
	}
	if threads == 1 || count <= 1 {
		work()
		return ctx.Err()
	}
	var others sync.WaitGroup
	for range min(Threads(threads), count) - 1 {
		others.Go(func() {
			p.take()
			defer p.Release()
			if int(next.Load()) < count {
				work()
			}
		})
	}
	work()
	p.Release()
	others.Wait()
	p.take()
	return ctx.Err()
}
