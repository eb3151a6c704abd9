package parallel

import (
	"context"
	"sync/atomic"
)

// Pool is the cores of one job, which a second job may borrow one of. A goroutine works only while it holds a core, so
// the two together keep to their number. A nil pool sets no limit, and lends nothing.
type Pool struct {
	idle chan struct{}
	// A borrower sets wanted, and waits on handover for a goroutine that yields.
	wanted   atomic.Bool
	handover chan struct{}
}

// NewPool returns one of which the caller holds the first core.
func NewPool(cores int) *Pool {
	p := &Pool{idle: make(chan struct{}, cores), handover: make(chan struct{})}
	for range cores - 1 {
		p.Release()
	}
	return p
}

func (p *Pool) take() {
	if p != nil {
		<-p.idle
	}
}

// Release gives back the caller's core.
func (p *Pool) Release() {
	if p != nil {
		p.idle <- struct{}{}
	}
}

// Yield hands the caller's core to a borrower, if one is waiting, and then waits until some core is idle again.
func (p *Pool) Yield() {
	if p == nil || !p.wanted.Load() {
		return
	}
	select {
	case p.handover <- struct{}{}:
		p.take()
	default:
	}
}

// Borrow waits for a core that is idle or is yielded. It reports false if ctx ends first. There is one borrower at a time.
func (p *Pool) Borrow(ctx context.Context) bool {
	p.wanted.Store(true)
	defer p.wanted.Store(false)
	select {
	case <-p.idle:
	case <-p.handover:
	case <-ctx.Done():
		return false
	}
	return true
}
