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

// packJob is what a command does with the puzzles of a pack.
type packJob struct {
	// search is set if a puzzle is solved first. KeepsLevels spares it those that bring a result of their own.
	search      *searchJob
	keepsLevels bool
	// use returns what the summary counts a line as, and its exit code.
	use func(out *bufio.Writer, line packLine) (outcome string, code int, err error)
	// format is that of a bad line. It is empty if the output has no lines, and the fault then goes to standard error.
	format resultFormat
	// finish, if set, writes what has to wait for the whole pack.
	finish func(out io.Writer) error
}

// packLine is a puzzle of a pack, with its number from 1 and the result of any search.
type packLine struct {
	load.Entry
	number int
	found  *answer.Result
}

// batch takes a pack through a job, in order. A bad line is reported in its place, and the rest go on.
type batch struct {
	packJob
	puzzle  *puzzleFlags
	console *console

	outcomes map[string]int
	read     int // the puzzles and bad lines so far
	shapes   shapes
	code     int
	// gameAssumed says that some board is unsolvable under the rules of ponder, which nothing had named.
	gameAssumed bool
	// waiting holds lines that are read but not yet solved. Brief says that the latest lines took next to no time.
	waiting []load.Entry
	brief   bool
}

// badLine is printed in place of a status for a line that gave an error.
const badLine = "error"

// outcomes holds those of every job, in the order of the summary.
var outcomes = strings.Fields("optimal feasible unsolvable unknown proved confirmed unchecked invalid satisfiable unsatisfiable written " + badLine)

// maxStackFaults ends a hopeless pack early, because the line of each fault in a stack is counted from the top.
const maxStackFaults = 1000

func runBatch(ctx context.Context, c *console, f *puzzleFlags, arguments []string, job packJob) error {
	switch {
	case f.board != nil:
		return errors.New("--batch reads a file or standard input, not --board")
	case f.distance || f.css != nil || f.logicals != nil || f.code.Generator || f.code.Stabilizer || f.code.Gauge || f.code.Side != "":
		return errors.New("--batch takes a pack of puzzles, so it does not go with --distance or the flags of a code")
	case len(arguments) > 1:
		return fmt.Errorf("unexpected argument %q: --batch reads one pack, whose levels hold their own answers", arguments[1])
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
	b := &batch{packJob: job, puzzle: f, console: c, outcomes: map[string]int{}}
	if job.search != nil {
		job.search.search.options.Cache = new(solve.Cache)
	}
	err = c.read(ctx, path, func(r io.Reader) error {
		return c.write(func(w io.Writer) error { return b.takeAll(ctx, pack, r, w) })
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

func (b *batch) takeAll(ctx context.Context, pack *load.Pack, r io.Reader, w io.Writer) (err error) {
	out := bufio.NewWriter(w)
	takeWaiting := func() {
		if err == nil {
			err = b.takeWaiting(ctx, out)
		}
	}
	// A program at the other end of a pipe may wait for the answers before it writes more.
	readErr := pack.Read(beforeReading{r, takeWaiting}, func(entry load.Entry) bool {
		b.waiting = append(b.waiting, entry)
		if !b.mayWait(entry) {
			takeWaiting()
		}
		return err == nil && ctx.Err() == nil
	})
	takeWaiting()
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil: // the results so far are kept
		b.code = max(b.code, exitStopped)
	case readErr != nil:
		return readErr
	case b.read == 0 && b.puzzle.hasSize():
		return errors.New("the pack has no line that is all cells")
	case b.read == 0:
		return errors.New("the pack is empty: expected a puzzle on each line")
	}
	if b.finish != nil {
		return b.finish(w)
	}
	return nil
}

// takeWaiting writes the lines in their order. Those that were not settled side by side get all cores and their own time limit.
func (b *batch) takeWaiting(ctx context.Context, out *bufio.Writer) error {
	entries := b.waiting
	b.waiting = b.waiting[:0]
	defer clear(entries)
	for i, r := range b.sideBySide(ctx, entries) {
		entry := entries[i]
		err := entry.Err
		if r == nil && err == nil && b.searches(entry) {
			// The lines before it are shown while it is searched.
			if err := out.Flush(); err != nil || ctx.Err() != nil {
				return err
			}
			started := time.Now()
			r, err = b.search.result(ctx, b.console, entry.Puzzle)
			b.brief = time.Since(started) < briefLine
		}
		b.record(out, entry, r, err)
		if b.outcomes[badLine] == maxStackFaults && b.puzzle.hasSize() {
			return cmp.Or(out.Flush(), fmt.Errorf("gave up after %d faults", maxStackFaults))
		}
	}
	return out.Flush()
}

func (b *batch) searches(entry load.Entry) bool {
	return b.search != nil && entry.Err == nil && !(b.keepsLevels && entry.Level != "")
}

// record hands a line to the job, and counts its outcome or its fault.
func (b *batch) record(out *bufio.Writer, entry load.Entry, r *answer.Result, err error) {
	b.read++
	var outcome string
	var code int
	if err == nil {
		outcome, code, err = b.use(out, packLine{entry, b.read, r})
	}
	if err != nil {
		if entry.Err == nil {
			err = fmt.Errorf("line %d: %w", entry.Line(), err)
		}
		b.outcomes[badLine]++
		b.code = max(b.code, codeOf(err))
		b.writeFault(out, entry.Label, err)
		return
	}
	b.shapes.add(entry.Puzzle)
	if r != nil && r.Status == answer.Unsolvable && entry.Puzzle.Settings().Game == puzzle.Ponder {
		b.gameAssumed = entry.GameAssumed
	}
	b.outcomes[outcome]++
	b.code = max(b.code, code)
}

// The writers leave errors to the Flush that follows them.

func writeColumns(out *bufio.Writer, label, status string, steps any) {
	if label != "" {
		out.WriteString(strings.ReplaceAll(printable(label), "\t", " ") + "\t")
	}
	fmt.Fprintf(out, "%s\t%v\t", status, steps)
}

func (b *batch) writeFault(out *bufio.Writer, label string, err error) {
	if b.format == "" {
		fmt.Fprintln(b.console.stderr, "relight:", printable(vocabulary.Word(err)))
		return
	}
	if b.format != asJSON {
		writeColumns(out, label, badLine, "-")
		fmt.Fprintln(out, printable(vocabulary.Word(err)))
		return
	}
	json.NewEncoder(out).Encode(struct {
		Format int    `json:"format"`
		Label  string `json:"label,omitempty"`
		Status string `json:"status"`
		Error  string `json:"error"`
	}{answer.Format, label, badLine, vocabulary.Word(err)})
}

func (b *batch) summary(ctx context.Context) string {
	var parts []string
	for _, status := range outcomes {
		count := b.outcomes[status]
		switch {
		case count > 0 && status == badLine:
			parts = append(parts, phrase.Count(count, "bad line"))
		case count > 0:
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	summary := phrase.Count(b.read, "puzzle")
	if b.read > 0 {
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
