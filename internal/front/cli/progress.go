package cli

import (
	"fmt"
	"io"
	"time"

	"relight/solve"
)

// Progress is shown after firstReport. A log then gets a line each time that the search has lasted twice as long,
// but at least one in every longestLogGap.
const (
	firstReport   = time.Second
	longestLogGap = 5 * time.Minute
)

// progressLine is one line on a terminal, written over and over, or else a line now and then in a log.
type progressLine struct {
	out      io.Writer
	started  time.Time
	limit    time.Duration // 0 for none
	width    int
	logged   bool
	nextLine time.Duration

	// The first share of work done that the engine reported, and when. The time left is
	// estimated from there, because the heuristics that run earlier say nothing of its pace.
	firstDone float64
	firstAt   time.Time
}

func (l *progressLine) show(p solve.Progress, now time.Time) {
	if p.Done < l.firstDone || l.firstDone == 0 {
		l.firstDone = p.Done
		l.firstAt = now
	}
	l.put(now, func(elapsed time.Duration) string { return l.describe(p, now, elapsed) })
}

func (l *progressLine) describe(p solve.Progress, now time.Time, elapsed time.Duration) string {
	line := fmt.Sprintf("best %d, lower bound %d", p.Best, p.LowerBound)
	left := (l.limit - elapsed).Seconds()
	finishes := false // the search should end before the time limit
	if p.Done > l.firstDone {
		line += fmt.Sprintf(", %.1f%% done", 100*p.Done)
		needed := now.Sub(l.firstAt).Seconds() * (1 - p.Done) / (p.Done - l.firstDone)
		if l.limit == 0 || needed < left {
			left = needed
			finishes = true
		}
	}
	switch {
	case finishes:
		line += ", about " + roughly(left) + " left"
	case l.limit > 0:
		line += ", " + roughly(left) + " left until the time limit"
	default:
		line += ", running for " + roughly(elapsed.Seconds())
	}
	return line
}

// put writes a line, if one is due. A nil progressLine shows nothing.
func (l *progressLine) put(now time.Time, describe func(elapsed time.Duration) string) {
	if l == nil || now.Sub(l.started) < max(firstReport, l.nextLine) {
		return
	}
	elapsed := now.Sub(l.started)
	line := describe(elapsed)
	if l.logged {
		fmt.Fprintln(l.out, line)
		l.nextLine = elapsed + min(elapsed, longestLogGap)
		return
	}
	l.nextLine = elapsed + time.Second/20
	l.width = min(max(l.width, len(line)), columnsOf(l.out)-1) // a line that wraps cannot be written over
	fmt.Fprintf(l.out, "\r%-*.*s", l.width, l.width, line)
}

func roughly(seconds float64) string {
	const day = 24 * 60 * 60
	if seconds > 2*day {
		return fmt.Sprintf("%.3g days", seconds/day)
	}
	return (time.Duration(max(seconds, 0)+0.5) * time.Second).String()
}

func (l *progressLine) clear() {
	if l != nil && l.width > 0 {
		fmt.Fprintf(l.out, "\r%*s\r", l.width, "")
	}
}
