package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"relight/answer"
	"relight/internal/front/load"
	"relight/solve"
)

// errNothingListed keeps the file of -o from being replaced by an empty list.
var errNothingListed = errors.New("no press set is proven shortest")

// runAll is solve --all. Where no minimum is proven, it answers as solve does.
func (j *searchJob) runAll(ctx context.Context, c *console, arguments []string) error {
	l, err := j.puzzle.load(ctx, c, arguments)
	if err != nil {
		return err
	}
	var optima solve.Optima
	err = c.write(func(w io.Writer) (err error) {
		optima, err = j.writeAll(ctx, c, l, w)
		return err
	})
	switch {
	case !optima.Proven() && errors.Is(context.Cause(ctx), errReaderLeft):
		return exit{code: exitStopped}
	case errors.Is(err, errNothingListed):
		return cmp.Or[error](c.printResult(l, optima.Result, *j.format), exit{code: codeOfResult(optima.Result)})
	case err != nil:
		return err
	}
	c.sayVerdict(l, optima.Result, optima.Result.Verdict(l.Notation)+" "+describeList(optima))
	if !optima.Proven() {
		return exit{code: exitStopped}
	}
	return nil
}

func (j *searchJob) writeAll(ctx context.Context, c *console, l load.Loaded, w io.Writer) (solve.Optima, error) {
	ctx, options, end := j.search.begin(ctx, c)
	defer end()
	if !c.toFile() && isTerminal(c.stdout) && c.stderrIsTerminal {
		options.Progress = nil // its line would break into the list
	}
	var writeErr error
	var line bytes.Buffer
	optima, err := solve.AllShortest(ctx, l.Puzzle, options, func(r *answer.Result) bool {
		// The next may be long in coming, so each line is sent at once.
		line.Reset()
		j.writeLine(&line, l, r)
		_, writeErr = w.Write(line.Bytes())
		return writeErr == nil
	})
	switch {
	case err != nil:
		return optima, fmt.Errorf("--all: %w", err)
	case optima.Count.Sign() == 0:
		return optima, errNothingListed
	}
	return optima, writeErr
}

// writeLine cannot fail, as a buffer takes everything.
func (j *searchJob) writeLine(line *bytes.Buffer, l load.Loaded, r *answer.Result) {
	switch *j.format {
	case asJSON:
		_ = r.WriteJSON(line)
	case asGrid:
		line.WriteString(load.Grid(l.Puzzle, r.Presses) + "\n")
	default:
		_ = writeListLine(line, r.Presses, l.Notation)
	}
}

func describeList(optima solve.Optima) string {
	switch {
	case !optima.Proven():
		return fmt.Sprintf("Listed %d of the shortest press sets, and there may be more: %s.", optima.Count, optima.Reason)
	case optima.Count.Int64() == 1:
		return "No other press set is as short."
	}
	return fmt.Sprintf("Listed all %d shortest press sets.", optima.Count)
}
