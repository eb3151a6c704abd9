package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"relight/answer"
	"relight/puzzle"
	"relight/solve"
)

// errNothingListed keeps the file of -o from being replaced by an empty list.
var errNothingListed = errors.New("no press set is proven shortest")

// runAll is solve --all. Where no minimum is proven, it answers as solve does.
func (j *searchJob) runAll(ctx context.Context, c *console, arguments []string) error {
	p, err := j.puzzle.load(ctx, c, arguments)
	if err != nil {
		return err
	}
	var optima solve.Optima
	err = c.write(func(w io.Writer) (err error) {
		optima, err = j.writeAll(ctx, c, p, w)
		return err
	})
	n := j.puzzle.notation(p)
	switch {
	case !optima.Proven() && errors.Is(context.Cause(ctx), errReaderLeft):
		return exit{code: exitStopped}
	case errors.Is(err, errNothingListed):
		return cmp.Or[error](c.printResult(p, optima.Result, *j.format, n), exit{code: codeOfResult(optima.Result)})
	case err != nil:
		return err
	}
	c.sayVerdict(p, optima.Result, optima.Result.Verdict(n)+" "+describeList(optima))
	if !optima.Proven() {
		return exit{code: exitStopped}
	}
	return nil
}

func (j *searchJob) writeAll(ctx context.Context, c *console, p *puzzle.Puzzle, w io.Writer) (solve.Optima, error) {
	ctx, options, end := j.search.begin(ctx, c)
	defer end()
	if !c.toFile() && isTerminal(c.stdout) && isTerminal(c.stderr) {
		options.Progress = nil // its line would break into the list
	}
	var writeErr error
	var line bytes.Buffer
	optima, err := solve.AllShortest(ctx, p, options, func(r *answer.Result) bool {
		// The next may be long in coming, so each line is sent at once.
		line.Reset()
		j.writeLine(&line, p, r)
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
func (j *searchJob) writeLine(line *bytes.Buffer, p *puzzle.Puzzle, r *answer.Result) {
	switch *j.format {
	case asJSON:
		_ = r.WriteJSON(line)
	case asGrid:
		line.WriteString(pressSet(p, r.Presses) + "\n")
	default:
		_ = writeListLine(line, r.Presses, j.puzzle.notation(p))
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
