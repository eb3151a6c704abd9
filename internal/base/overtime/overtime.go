// Package overtime is about what follows a stop. A search can end at once, since it has a best answer already. The
// steps that lead to a first answer get a little more time.
package overtime

import (
	"context"
	"errors"
	"time"
)

// period leaves time to order, check and print within a second of being stopped.
const period = 400 * time.Millisecond

// After returns a context that ends a little after ctx does.
func After(ctx context.Context) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(period, cancel) })
	return longer, func() {
		stop()
		cancel()
	}
}

// IsStop reports whether an error says only that ctx has ended.
func IsStop(ctx context.Context, err error) bool {
	return ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded))
}

// Reason says in words why ctx has ended.
func Reason(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "the time ran out"
	}
	return "the search was interrupted"
}

// Await returns what some work gives, or the error of ctx as soon as that ends. It is for work whose steps may each take a
// second on the largest inputs. The work goes on to its next look at ctx, so it must change nothing that the caller reads.
func Await[T any](ctx context.Context, work func() (T, error)) (value T, err error) {
	type outcome struct {
		value T
		err   error
		panic any
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			o.panic = recover()
			done <- o
		}()
		o.value, o.err = work()
	}()
	select {
	case <-ctx.Done():
		return value, ctx.Err()
	case o := <-done:
		if o.panic != nil { // where the caller can recover from it
			panic(o.panic)
		}
		return o.value, o.err
	}
}
