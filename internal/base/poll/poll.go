// Package poll is how a long loop asks whether it should stop.
//
// WebAssembly has one thread, and nothing preempts a goroutine there. While a loop runs, no timer fires and no message
// arrives, so its context would never end. The loop therefore pauses now and then, at the places where it asks.
package poll

import (
	"context"
	"runtime"
	"time"
)

// betweenPauses is short enough for a page to feel prompt. A pause takes a browser up to 4 ms.
const betweenPauses = 50 * time.Millisecond

// lastPause needs no lock, as there is one thread.
var lastPause time.Time

// Err returns that of the context, once whatever might end it has had a chance to run.
func Err(ctx context.Context) error {
	if runtime.GOOS == "js" && time.Since(lastPause) > betweenPauses {
		time.Sleep(time.Millisecond)
		lastPause = time.Now()
	}
	return ctx.Err()
}
