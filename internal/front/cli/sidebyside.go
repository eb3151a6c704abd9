package cli

// A small puzzle is solved before a second core could join in. So while the lines of a pack are that quick, each core takes
// lines of its own. This is only a first try, with no progress shown, and what it does not settle in a moment is solved in turn.

import (
	"cmp"
	"context"
	"io"
	"time"

	"relight/answer"
	"relight/internal/base/parallel"
	"relight/internal/front/load"
)

const (
	// After a line that took under briefLine, up to maxWaitingLines are tried together, for sharedMoment.
	briefLine       = time.Millisecond
	maxWaitingLines = 1 << 10
	sharedMoment    = 50 * time.Millisecond
	// maxWaitingSize bounds the bulbs and the presses of such a line, as a few bytes of JSON can ask for millions.
	maxWaitingSize = 1 << 12
)

// mayWait reports whether more lines may be read before this one is solved.
func (b *batch) mayWait(entry load.Entry) bool {
	p := entry.Puzzle
	return b.brief && b.searches(entry) && len(b.waiting) < maxWaitingLines && p != nil && max(p.Presses(), len(p.Start().Cells)) <= maxWaitingSize
}

// sideBySide returns a result for each line, which is nil unless it is settled.
func (b *batch) sideBySide(ctx context.Context, entries []load.Entry) []*answer.Result {
	results := make([]*answer.Result, len(entries))
	if len(entries) < 2 {
		return results
	}
	ctx, cancel := context.WithTimeout(ctx, sharedMoment)
	defer cancel()
	threads := *cmp.Or(b.search.search.threads, new(0))
	// The last line may be one that could not wait. It is solved in turn, which also shows whether lines are still brief.
	_ = parallel.For(ctx, threads, len(entries)-1, func() func(int) { // the error says only that the moment is over
		options := b.search.search.options
		options.Threads, options.Quick = 1, true
		return func(i int) {
			if r, err := b.search.findWithin(ctx, entries[i].Puzzle, options); err == nil && codeOfResult(r) != exitStopped {
				results[i] = r
			}
		}
	})
	return results
}

// beforeReading is a reader that first does some work, as it may then have to wait.
type beforeReading struct {
	io.Reader
	work func()
}

func (r beforeReading) Read(p []byte) (int, error) {
	r.work()
	return r.Reader.Read(p)
}
