package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/puzzle"
	"relight/solve"
)

// batch solves a pack, and writes a line for each of its puzzles.
type batch struct {
	*searchJob
	console *console

	statuses map[answer.Status]int
	shapes   shapes
	code     int
	// gameAssumed says that some board is unsolvable under the rules of ponder, which nothing had named.
	gameAssumed bool
	// waiting holds lines that are read but not yet solved. Brief says that the latest lines took next to no time.
	waiting []load.Entry
	brief   bool
}

// badLine is printed in place of a status for a line that gave an error.
const badLine answer.Status = "error"

// maxStackFaults ends a hopeless pack early, because the line of each fault in a stack is counted from the top.
const maxStackFaults = 1000

func runBatch(ctx context.Context, c *console, j *searchJob, arguments []string) error {
	f := j.puzzle
	if f.board != nil {
		return errors.New("--batch reads a file or standard input, not --board")
	}
	if len(arguments) == 0 && !isTerminal(c.stdin) {
		arguments = []string{"-"} // also with --size
	} else if len(arguments) == 0 {
		return errors.New("no pack: give a file, or pipe one in")
	}
	path, err := f.boardPath(c, arguments)
	if err != nil {
		return err
	}
	request, err := f.requestFor(ctx, c, nil)
	if err != nil {
		return err
	}
	pack, err := load.NewPack(request, vocabulary.Word)
	if err != nil {
		return err
	}
	b := &batch{searchJob: j, console: c, statuses: map[answer.Status]int{}}
	j.search.options.Cache = new(solve.Cache)
	err = c.read(ctx, path, func(r io.Reader) error {
		return c.write(func(w io.Writer) error { return b.solveAll(ctx, pack, r, w) })
	})
	if err != nil {
		return err
	}
	c.say(b.summary(ctx))
	if b.gameAssumed {
		c.say(assumedGame)
	}
	return exit{code: b.code}
}

func (b *batch) solveAll(ctx context.Context, pack *load.Pack, r io.Reader, w io.Writer) (err error) {
	out := bufio.NewWriter(w)
	solveWaiting := func() {
		if err == nil {
			err = b.solveWaiting(ctx, out)
		}
	}
	// A program at the other end of a pipe may wait for the answers before it writes more.
	readErr := pack.Read(beforeReading{r, solveWaiting}, func(entry load.Entry) bool {
		b.waiting = append(b.waiting, entry)
		if !b.mayWait(entry) {
			solveWaiting()
		}
		return err == nil && ctx.Err() == nil
	})
	solveWaiting()
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil: // the results so far are kept
		b.code = max(b.code, exitStopped)
	case readErr != nil:
		return readErr
	case len(b.statuses) == 0 && b.puzzle.hasSize():
		return errors.New("the pack has no line that is all cells")
	case len(b.statuses) == 0:
		return errors.New("the pack is empty: expected a puzzle on each line")
	}
	return nil
}

// solveWaiting writes the lines in their order. Those that were not settled side by side get all cores and their own time limit.
func (b *batch) solveWaiting(ctx context.Context, out *bufio.Writer) error {
	entries := b.waiting
	b.waiting = b.waiting[:0]
	defer clear(entries)
	for i, r := range b.sideBySide(ctx, entries) {
		entry := entries[i]
		err := entry.Err
		if r == nil && err == nil {
			// The lines before it are shown while it is searched.
			if err := out.Flush(); err != nil || ctx.Err() != nil {
				return err
			}
			started := time.Now()
			r, err = b.result(ctx, b.console, entry.Puzzle)
			b.brief = time.Since(started) < briefLine
			if err != nil {
				err = fmt.Errorf("line %d: %w", entry.Line(), err)
			}
		}
		b.record(out, entry, r, err)
		if b.statuses[badLine] == maxStackFaults && b.puzzle.hasSize() {
			return cmp.Or(out.Flush(), fmt.Errorf("gave up after %d faults", maxStackFaults))
		}
	}
	return out.Flush()
}

// record counts a line's result or its fault, and writes it.
func (b *batch) record(out *bufio.Writer, entry load.Entry, r *answer.Result, err error) {
	p := entry.Puzzle
	if err != nil {
		b.statuses[badLine]++
		b.code = max(b.code, codeOf(err))
		b.writeFault(out, entry.Label, err)
		return
	}
	r.Label = entry.Label
	b.shapes.add(p)
	if r.Status == answer.Unsolvable && p.Settings().Game == puzzle.Ponder {
		b.gameAssumed = entry.GameAssumed
	}
	b.statuses[r.Status]++
	b.code = max(b.code, codeOfResult(r))
	b.writeResult(out, entry.Loaded, r)
}

// The writers leave errors to the Flush that follows them.

func writeColumns(out *bufio.Writer, label string, status answer.Status, steps any) {
	if label != "" {
		out.WriteString(strings.ReplaceAll(printable(label), "\t", " ") + "\t")
	}
	fmt.Fprintf(out, "%s\t%v\t", status, steps)
}

func (b *batch) writeResult(out *bufio.Writer, l load.Loaded, r *answer.Result) {
	p, n := l.Puzzle, l.Notation
	switch {
	case *b.format == asJSON:
		r.WriteJSON(out)
	case !r.HasPresses():
		writeColumns(out, r.Label, r.Status, "-")
		fmt.Fprintln(out, r.Verdict(n))
	case !hasSequence(r):
		writeColumns(out, r.Label, r.Status, r.Cost())
		fmt.Fprintln(out, r.Verdict(n))
	case *b.format == asGrid:
		writeColumns(out, r.Label, r.Status, r.Cost())
		fmt.Fprintln(out, load.Grid(p, r.Presses))
	default:
		writeColumns(out, r.Label, r.Status, r.Cost())
		writeListLine(out, r.Presses, n)
	}
}

func (b *batch) writeFault(out *bufio.Writer, label string, err error) {
	if *b.format != asJSON {
		writeColumns(out, label, badLine, "-")
		fmt.Fprintln(out, printable(vocabulary.Word(err)))
		return
	}
	json.NewEncoder(out).Encode(struct {
		Format int           `json:"format"`
		Label  string        `json:"label,omitempty"`
		Status answer.Status `json:"status"`
		Error  string        `json:"error"`
	}{answer.Format, label, badLine, vocabulary.Word(err)})
}

func (b *batch) summary(ctx context.Context) string {
	var parts []string
	total := 0
	statuses := []answer.Status{answer.Optimal, answer.Feasible, answer.Unsolvable, answer.Unknown, badLine}
	for _, status := range statuses {
		count := b.statuses[status]
		total += count
		switch {
		case count > 0 && status == badLine:
			parts = append(parts, phrase.Count(count, "bad line"))
		case count > 0:
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	summary := phrase.Count(total, "puzzle")
	if total > 0 {
		summary += ": " + strings.Join(parts, ", ")
	}
	if ctx.Err() != nil {
		summary = "Interrupted after " + summary
	}
	if len(b.shapes.first) > 0 {
		return summary + ". " + b.shapes.readAs()
	}
	return summary + "."
}
