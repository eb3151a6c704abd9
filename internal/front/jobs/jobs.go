// Package jobs does what the page asks for: it reads puzzles and searches. Requests and replies are JSON, which
// package serve carries over HTTP, and package site to a worker. No request names a file, and the package opens none.
package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"relight/internal/base/fault"
	"relight/internal/front/page"
	"relight/puzzle"
	"relight/solve"
)

// The limits, which docs/page.md states too.
const (
	MaxRequestBytes = 2 << 20
	// maxBoardBytes leaves room in a request for the escapes of JSON, a start, a goal and moves.
	maxBoardBytes = MaxRequestBytes / 2
	maxBulbs      = 1 << 16
	// maxPatternCells keeps a replay short, which is the one job that cannot be stopped.
	maxPatternCells = 15 * 15

	// SearchTime is the longest that any job may search.
	SearchTime = time.Minute
	hintTime   = 5 * time.Second
)

// Job is one thing that the page may ask for.
type Job struct {
	// Limit is how long it searches. It is 0 for a job that does not.
	Limit time.Duration
	run   func(ctx context.Context, r request, tell func(Report)) (Report, error)
}

// All returns the jobs by name.
func All() map[string]Job {
	return map[string]Job{
		"read": {0, read}, "random": {0, random},
		"solve": {SearchTime, search(solve.Solve)}, "hint": {hintTime, search(solve.Hint)}, "closest": {SearchTime, closest},
	}
}

// Report is one message to the page. A job sends any number with its progress, and then one with a reading, an answer or an error.
type Report struct {
	Progress *progress    `json:"progress,omitzero"`
	Reading  *reading     `json:"reading,omitzero"`
	Answer   *page.Answer `json:"answer,omitzero"`
	Error    string       `json:"error,omitzero"`
	// Line and Column are the place of an error in the board, if it has one.
	Line   int `json:"line,omitzero"`
	Column int `json:"column,omitzero"`
}

type request struct {
	question
	// Moves have been made before a search.
	Moves []page.Point `json:"moves"`
	// Known is what an earlier search gave for the same request.
	Known *page.Answer `json:"known"`
}

// Run does the job, and sends its reports, one at a time. If ctx ends, a search gives the best that it has.
func (j Job) Run(ctx context.Context, body []byte, send func(Report)) {
	last, err := j.try(ctx, body, send)
	if err != nil {
		last = Refusal(err)
	}
	send(last)
}

// try turns a panic into an error, as the command line does. Else the page would only learn that its solver has gone.
func (j Job) try(ctx context.Context, body []byte, send func(Report)) (last Report, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.Errorf("%w: %v", solve.ErrInternal, cause)
		}
	}()
	if len(body) > MaxRequestBytes {
		return last, fault.TooLarge("the request is larger than the limit of %d MiB; use the command line", MaxRequestBytes>>20)
	}
	var r request
	if err := json.Unmarshal(body, &r); err != nil {
		return last, fmt.Errorf("the request cannot be read: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(j.Limit, SearchTime))
	defer cancel()
	return j.run(ctx, r, send)
}

// Refusal words an error for the page.
func Refusal(err error) Report {
	report := Report{Error: page.Sentence(vocabulary.Word(err))}
	// A goal and a pattern are texts too, but their places are not the board's.
	if place, ok := errors.AsType[*puzzle.ParseError](err); ok && !errors.Is(err, puzzle.ErrInvalidSetting) {
		report.Line, report.Column = place.Line, place.Column
	}
	return report
}

// controls holds the page's names for the settings.
var controls = map[puzzle.Setting]string{
	fault.On: `"Characters for on"`, fault.Goal: `"Goal"`, fault.Press: `"May be pressed"`, "wrap": `"Wrap"`,
	fault.Header: `the key "header" of a puzzle in JSON`, fault.Transpose: `the key "transpose" of a puzzle in JSON`,
	"pattern": `"Pattern"`, fault.States: `"States"`, fault.Size: "the declared size", fault.Start: "the board",
	"inside": `"Only presses whose pattern fits"`,
}

var vocabulary = fault.Vocabulary{
	Setting: func(key puzzle.Setting) string { return cmp.Or(controls[key], "the "+string(key)) },
	Advice:  map[fault.Advice]string{fault.PressAny: `"Any bulb"`, fault.OneAtATime: "paste one at a time"},
}
