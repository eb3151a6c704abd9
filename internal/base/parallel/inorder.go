package parallel

import (
	"context"
	"time"
)

// InOrder works on a stream of items, on up to threads goroutines, and hands them on in their order. Read gives each to send, which
// reports false once no more are wanted. It may be so many items ahead of a slow one, which bounds the memory.
//
// Take runs on the caller's goroutine, and so does idle, which is called before any wait and ten times a second during one. An
// error of either ends the stream. Once ctx ends no more items are taken, and that is no error here.
func InOrder[T any](
	ctx context.Context, threads, ahead int,
	read func(send func(T) bool), work func(context.Context, T), take func(T) error, idle func() error,
) error {
	type job struct {
		item T
		done chan struct{}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	waiting, order := make(chan job, ahead), make(chan job, ahead)
	go func() {
		defer close(order)
		defer close(waiting)
		read(func(item T) bool {
			next := job{item, make(chan struct{})}
			for _, queue := range []chan job{order, waiting} {
				select {
				case queue <- next:
				case <-ctx.Done():
					return false
				}
			}
			return true
		})
	}()
	for range Threads(threads) {
		go func() {
			for next := range waiting {
				if ctx.Err() == nil {
					work(ctx, next.item)
					close(next.done)
				}
			}
		}()
	}

	ticks := time.NewTicker(time.Second / 10)
	defer ticks.Stop()
	for {
		next, isOpen, err := await(ctx, order, ticks.C, idle)
		if isOpen {
			_, _, err = await(ctx, next.done, ticks.C, idle)
		}
		if err != nil || !isOpen || ctx.Err() != nil {
			return err
		}
		if err := take(next.item); err != nil {
			return err
		}
	}
}

// await receives from a channel, unless ctx ends or idle fails.
func await[T any](ctx context.Context, from chan T, ticks <-chan time.Time, idle func() error) (value T, isOpen bool, err error) {
	select {
	case value, isOpen = <-from:
		return value, isOpen, nil
	default:
	}
	for err = idle(); err == nil && ctx.Err() == nil; err = idle() {
		select {
		case value, isOpen = <-from:
			return value, isOpen, nil
		case <-ticks:
		case <-ctx.Done():
		}
	}
	return value, false, err
}
