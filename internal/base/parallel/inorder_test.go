package parallel

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
)

// The first item waits until the reader has run as far ahead as it may, on a stream with no end.
func TestAStreamKeepsItsOrderAndItsDistance(t *testing.T) {
	const ahead, wanted = 5, 100
	type item struct{ number, square int }
	var sent atomic.Int64
	isFull, ended, enough, taken := make(chan struct{}), make(chan struct{}), errors.New("enough"), 0
	read := func(send func(*item) bool) {
		defer close(ended)
		for number := 0; send(&item{number: number}); number++ {
			if sent.Add(1) == ahead {
				close(isFull)
			}
		}
	}
	work := func(_ context.Context, i *item) {
		if i.square = i.number * i.number; i.number == 0 {
			<-isFull
		}
	}
	take := func(i *item) error {
		if i.square != taken*taken || int(sent.Load()) > taken+ahead+1 {
			t.Errorf("item %d is %+v, with %d sent", taken, *i, sent.Load())
		}
		if taken++; taken == wanted {
			return enough
		}
		return nil
	}
	if err := InOrder(t.Context(), 3, ahead, read, work, take, func() error { return nil }); err != enough || taken != wanted {
		t.Errorf("took %d items (%v)", taken, err)
	}
	<-ended
}

func TestAStreamEndsWhileItsReaderWaits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	taken := 0
	err := InOrder(ctx, 1, 1,
		func(send func(int) bool) { send(1); <-t.Context().Done() },
		func(context.Context, int) {},
		func(int) error { taken++; return nil },
		func() error {
			if taken > 0 {
				cancel()
			}
			return nil
		})
	if err != nil || taken != 1 {
		t.Errorf("took %d items (%v)", taken, err)
	}
}
