package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/front/shell"
	"relight/level"
	"relight/solve"
)

// The exit codes. A pack exits with the highest code of any of its lines.
const (
	exitYes = iota
	exitNo
	exitUsage
	exitStopped
	exitInternal
)

// exit ends a command with a code. If it has no cause, nothing more is printed.
type exit struct {
	code  int
	cause error
}

func (e exit) Error() string { return fmt.Sprint(e.cause) }
func (e exit) Unwrap() error { return e.cause }

// codeOf returns the exit code for an error. Whatever is not marked otherwise is bad
// usage or input.
func codeOf(err error) int {
	if e, ok := errors.AsType[exit](err); ok {
		return e.code
	}
	switch {
	case err == nil:
		return exitYes
	case errors.Is(err, solve.ErrInternal):
		return exitInternal
	case errors.Is(err, solve.ErrInvalidModel), errors.Is(err, solve.ErrInvalidShard):
		return exitNo
	case errors.Is(err, level.ErrNoBoard), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return exitStopped
	}
	return exitUsage
}

func codeOfResult(r *answer.Result) int {
	within, settled := r.Within()
	switch {
	case r.Shard != nil && r.Shard.Done:
		return exitYes
	case r.Shard != nil:
		return exitStopped
	case within:
		return exitYes
	case settled, r.Status == answer.Unsolvable:
		return exitNo
	case r.Status == answer.Optimal:
		return exitYes
	}
	return exitStopped
}

// vocabulary puts the library's advice in terms of flags.
var vocabulary = fault.Vocabulary{Setting: shell.Flag, Advice: map[fault.Advice]string{
	fault.PressAny:   "--press any",
	fault.Decode:     "name the file's encoding with --encoding",
	fault.NameFormat: "name their format with --in-format",
	fault.OneAtATime: "use solve --batch, with a puzzle on each line or with --size",
	fault.GiveWiring: "give it a file",
}}

// report prints an error as one line, and returns its exit code.
func (c *console) report(err error) int {
	e, marked := errors.AsType[exit](err)
	switch {
	case err == nil, marked && e.cause == nil, isClosedPipe(err):
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(c.stderr, "relight: interrupted")
	case errors.Is(err, context.DeadlineExceeded):
		fmt.Fprintln(c.stderr, "relight: the time ran out")
	default:
		words := vocabulary
		if c.takesPacks != "" {
			words.Advice = maps.Clone(words.Advice)
			words.Advice[fault.OneAtATime] = strings.Replace(words.Advice[fault.OneAtATime], "solve", c.takesPacks, 1)
		}
		fmt.Fprintln(c.stderr, "relight:", printable(words.Word(err)))
	}
	code := codeOf(err)
	if code != exitUsage && code != exitInternal {
		c.noteOldFile()
	}
	return code
}
