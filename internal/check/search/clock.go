package search

import (
	"context"
	"errors"
	"math"
	"time"

	"relight/internal/base/phrase"
	"relight/internal/check/verify"
)

// ErrTooLarge says that no search here takes the puzzle, however long it may run.
var ErrTooLarge = verify.ErrTooLarge

// TooLong says that a search was given up, as it would not end in time.
type TooLong struct {
	// Needs is roughly how long the whole search would take. It stops at a century.
	Needs time.Duration
}

func (e *TooLong) Error() string {
	const day = 24 * time.Hour
	unit, name := time.Second, "second"
	switch {
	case e.Needs > 365*day:
		return "the checker's search would need more than a year"
	case e.Needs > 2*day:
		unit, name = day, "day"
	case e.Needs > 2*time.Hour:
		unit, name = time.Hour, "hour"
	case e.Needs > 2*time.Minute:
		unit, name = time.Minute, "minute"
	}
	return "the checker's search would need about " + phrase.Count(max(int(e.Needs.Round(unit)/unit), 1), name)
}

// clock stops a search that would take too long or too much memory. It times the work
// that has been done, and scales that up to the work that is expected.
//
// A search that has been stopped returns as if it had found nothing. The stop is never
// forgotten, and conclude turns it into an error, so it cannot pass for a proof.
type clock struct {
	ctx            context.Context
	err            error
	started, phase time.Time
	done, expected float64 // the work of this phase
	steps          uint
	bytes          int64
}

func newClock(ctx context.Context) *clock { return &clock{ctx: ctx, started: time.Now()} }

func (c *clock) conclude(found *Counterexample) (*Counterexample, error) {
	if c.err != nil {
		return nil, c.err
	}
	return found, nil
}

// begin starts a phase with about so much work. Infinite work stands for too much memory. Such
// a phase still gets its trial period, as an estimate can be far too high.
func (c *clock) begin(work float64) {
	c.phase = time.Now()
	c.done = 0
	c.expected = work
}

// expect adds work to the phase.
func (c *clock) expect(work float64) { c.expected += work }

// step counts a little work, and reports whether the search may go on.
func (c *clock) step(work float64) bool {
	c.done += work
	c.steps++
	if c.steps%stepsPerLook == 0 {
		return c.look(0)
	}
	return c.err == nil
}

// look is step for work that takes long enough to be worth a look at the time.
func (c *clock) look(work float64) bool {
	c.done += work
	if c.err != nil {
		return false
	}
	c.err = c.ctx.Err()
	spent := time.Since(c.phase)
	if c.done == 0 || c.done >= c.expected || c.err == nil && spent < trialPeriod {
		return c.err == nil
	}
	if c.err == nil && math.IsInf(c.expected, 1) {
		return c.allows(false)
	}
	needs := time.Duration(min(float64(spent)*c.expected/c.done, float64(century)))
	deadline, limited := c.ctx.Deadline()
	hopeless := needs == century || limited && needs/tolerance > deadline.Sub(c.phase)
	if c.err == nil && hopeless || errors.Is(c.err, context.DeadlineExceeded) {
		c.err = &TooLong{c.phase.Sub(c.started) + needs}
	}
	return c.err == nil
}

// allows stops the search unless it keeps to a limit on its size, and reports whether it may go on.
func (c *clock) allows(withinLimit bool) bool {
	if c.err == nil && !withinLimit {
		c.err = ErrTooLarge
	}
	return c.err == nil
}

// reserve counts memory, and reports whether the search may go on.
func (c *clock) reserve(bytes int) bool {
	c.bytes += int64(bytes)
	return c.allows(c.bytes <= maxBytes)
}
