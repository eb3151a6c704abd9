package parallel

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestABorrowerAndTheTasksKeepToTheCores(t *testing.T) {
	for _, cores := range []int{1, Threads(2)} {
		pool := NewPool(cores)
		var working atomic.Int32
		work := func() {
			if now := working.Add(1); int(now) > cores {
				t.Errorf("%d work on %d cores", now, cores)
			}
			runtime.Gosched()
			working.Add(-1)
		}
		ctx, stop := context.WithCancel(t.Context())
		go func() {
			defer stop()
			for turn := 0; turn < 200 && pool.Borrow(ctx); turn++ {
				work()
				pool.Release()
			}
		}()
		// The tasks end only once the borrower has had all its turns.
		_ = pool.For(ctx, cores, 1<<30, func() func(int) { return func(int) { work() } })
	}
}
