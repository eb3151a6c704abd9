package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/code"
	"relight/internal/base/parallel"
	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/internal/read/codetext"
)

var decodeCommand = command{
	name: "decode", arguments: "MODEL [SHOTS]",
	summary: "find the most likely errors for each shot of a code or a circuit",
	details: `Finds the lightest errors that explain each shot, proves that none are lighter, and writes
the observables that they flip. MODEL is a detector error model, or a matrix with a column
for each error. SHOTS is a file, or standard input. Each shot keeps its place: the exit code
is 3 if some were stopped by --timeout, which counts for each, and else 1 if no errors
explain some.`,
	examples: []string{
		"printf '10000\\n01100\\n' | relight decode testdata/chain.dem",
		"echo 011 | relight decode testdata/steane.txt --costs 1.5,1,1,1,1,2.25,1 --format json",
	},
	declare: func(flags *pflag.FlagSet) action {
		d := &decoding{puzzle: &puzzleFlags{}, inFormat: codetext.Digits}
		declareChoice(flags, &d.inFormat, "in-format", "Stim's format of the shots", codetext.Digits, codetext.Bytes, codetext.Fired)
		declareChoice(flags, &d.format, "format", "how to write each shot's reply (default 01)", codetext.Digits, codetext.Bytes, string(asJSON))
		flags.Var(optionalText{&d.puzzle.logicals}, "logicals", "for a matrix: the matrix in `FILE` has a row for each observable")
		flags.Var(optionalText{&d.puzzle.costs}, "costs", "for a matrix: the `WEIGHTS` of the errors, as real numbers or a file")
		d.puzzle.declareMatrixLayout(flags)
		d.search = declareSearchFlags(flags)
		return d.run
	},
}

type decoding struct {
	puzzle           *puzzleFlags
	search           *searchFlags
	inFormat, format string

	model load.Decodable
	shots int
	// unsettled lists the first few shots of each status but optimal, and counts has how many there are.
	unsettled map[answer.Status][]string
	counts    map[answer.Status]int
}

// stretch is some shots in a row. A shot of a small model takes less time than handing it to a thread does.
type stretch struct {
	fired    [][]int32
	statuses []answer.Status
	output   []byte
	// err follows the shots, and ends the run.
	err error
}

const (
	// A stretch has about columnsPerStretch over the model's columns, and at most maxStretch shots.
	columnsPerStretch = 1 << 17
	maxStretch        = 256
	// stretchesAhead keeps all cores busy during a hard shot.
	stretchesAhead = 1 << 10
)

func (d *decoding) run(ctx context.Context, c *console, arguments []string) error {
	if len(arguments) == 1 && !isTerminal(c.stdin) {
		arguments = append(arguments, "-")
	}
	if len(arguments) != 2 {
		return errors.New("decode needs MODEL and SHOTS; the shots may be piped in instead")
	}
	if d.format == "" && c.outputExtension() == codetext.Bytes {
		d.format = codetext.Bytes
	}
	request, err := d.puzzle.request(ctx, c, arguments[:1])
	if err == nil {
		d.model, err = load.ForDecoding(request)
	}
	if err != nil {
		return err
	}
	input, err := c.open(ctx, arguments[1])
	if err != nil {
		return fmt.Errorf("%s: %w", nameOf(arguments[1]), withoutPath(err))
	}
	defer input.Close()

	d.unsettled, d.counts = map[answer.Status][]string{}, map[answer.Status]int{}
	var badShot error
	err = c.write(func(w io.Writer) (err error) {
		if badShot, err = d.decodeAll(ctx, c, input, bufio.NewWriterSize(w, 1<<16)); badShot == nil || ctx.Err() != nil {
			return err
		}
		if badShot = fmt.Errorf("%s: %w", nameOf(arguments[1]), withoutPath(badShot)); d.shots == 0 {
			return badShot
		}
		// What is written stays. It replaces no older file, which may be whole.
		c.interrupted = func() bool { return true }
		badShot = fmt.Errorf("%w. The output ends after %s", badShot, phrase.Count(d.shots, "shot"))
		return err
	})
	if err != nil || badShot != nil && ctx.Err() == nil {
		return cmp.Or(err, badShot)
	}
	c.say(d.summary(ctx))
	switch {
	case ctx.Err() != nil, d.counts[answer.Feasible]+d.counts[answer.Unknown] > 0:
		return exit{code: exitStopped}
	case d.counts[answer.Unsolvable] > 0:
		return exit{code: exitNo}
	}
	return nil
}

func (d *decoding) decodeAll(ctx context.Context, c *console, input io.Reader, out *bufio.Writer) (badShot, err error) {
	line := d.search.newProgressLine(c)
	defer line.clear()
	report := func() {
		line.put(time.Now(), func(elapsed time.Duration) string {
			return fmt.Sprintf("%s in %s, %d not proven", phrase.Count(d.shots, "shot"), roughly(elapsed.Seconds()), d.shots-d.counts[answer.Optimal])
		})
	}
	take := func(s *stretch) error {
		for _, status := range s.statuses {
			d.count(status)
		}
		report()
		_, err := out.Write(s.output)
		badShot = s.err
		return cmp.Or(err, s.err)
	}
	// A program at the other end of a pipe may wait for the replies before it writes more.
	idle := func() error {
		report()
		return out.Flush()
	}
	err = parallel.InOrder(ctx, *cmp.Or(d.search.threads, new(0)), stretchesAhead, func(send func(*stretch) bool) { d.read(input, send) }, d.decode, take, idle)
	if err == badShot {
		err = nil
	}
	return badShot, cmp.Or(err, out.Flush())
}

// read sends a stretch when it is full, and whenever more input may have to be waited for.
func (d *decoding) read(input io.Reader, send func(*stretch) bool) {
	next, wanted := new(stretch), true
	flush := func() {
		if len(next.fired) > 0 || next.err != nil {
			wanted, next = send(next), new(stretch)
		}
	}
	defer flush()
	for fired, err := range codetext.Shots(beforeReading{input, flush}, d.inFormat, d.model.Detectors) {
		if next.err = err; err != nil || !wanted {
			return
		}
		if next.fired = append(next.fired, slices.Clone(fired)); len(next.fired) >= min(columnsPerStretch/d.model.Errors, maxStretch) {
			flush()
		}
	}
}

func (d *decoding) decode(ctx context.Context, s *stretch) {
	defer func() {
		if fault := recover(); fault != nil { // Run cannot, on another goroutine
			s.err = exit{exitInternal, fmt.Errorf("internal error: %v", fault)}
		}
	}()
	for _, fired := range s.fired {
		shot, cancel := d.search.limit(ctx)
		found, err := d.model.Decode(shot, fired)
		cancel()
		if err != nil {
			s.err = err
			return
		}
		s.statuses, s.output = append(s.statuses, found.Status), d.appendReply(s.output, found)
	}
}

func (d *decoding) appendReply(out []byte, found code.Decoding) []byte {
	ones, length := found.Observables, d.model.Observables
	if !d.model.HasObservables && d.format != string(asJSON) {
		ones, length = found.Errors, d.model.Errors
	}
	digits := func(out []byte) []byte {
		from := len(out)
		out = append(out, strings.Repeat("0", length)...)
		for _, one := range ones {
			out[from+int(one)] = '1'
		}
		return out
	}
	switch d.format {
	case codetext.Bytes:
		from := len(out)
		out = append(out, make([]byte, (length+7)/8)...)
		for _, one := range ones {
			out[from+int(one/8)] |= 1 << (one % 8)
		}
		return out
	case string(asJSON):
		out = append(append(append(out, `{"format":1,"status":"`...), found.Status...), '"')
		if found.Status == answer.Unsolvable || found.Status == answer.Unknown {
			return append(out, `,"weight":null,"lower_bound":null,"errors":null,"observables":null}`+"\n"...)
		}
		// These are written by hand, as encoding/json would take longer than an easy shot does.
		out = strconv.AppendFloat(append(out, `,"weight":`...), found.Weight, 'f', -1, 64)
		out = append(strconv.AppendFloat(append(out, `,"lower_bound":`...), found.LowerBound, 'f', -1, 64), `,"errors":[`...)
		for _, e := range found.Errors {
			out = append(strconv.AppendInt(out, int64(e+1), 10), ',')
		}
		return append(digits(append(bytes.TrimSuffix(out, []byte(",")), `],"observables":"`...)), "\"}\n"...)
	}
	return append(digits(out), '\n')
}

func (d *decoding) count(status answer.Status) {
	const named = 5
	d.shots++
	if d.counts[status]++; status != answer.Optimal && d.counts[status] <= named {
		d.unsettled[status] = append(d.unsettled[status], fmt.Sprint(d.shots))
	} else if status != answer.Optimal && d.counts[status] == named+1 {
		d.unsettled[status] = append(d.unsettled[status], "...")
	}
}

func (d *decoding) summary(ctx context.Context) string {
	summary := fmt.Sprintf("%s: %d proven", phrase.Count(d.shots, "shot"), d.counts[answer.Optimal])
	for _, kind := range []struct {
		answer.Status
		words string
	}{{answer.Feasible, "stopped with the best errors found"}, {answer.Unsolvable, "that no errors explain"}} {
		if count := d.counts[kind.Status]; count > 0 {
			summary += fmt.Sprintf(", %d %s (shot %s)", count, kind.words, strings.Join(d.unsettled[kind.Status], ", "))
		}
	}
	if ctx.Err() != nil {
		summary = "Interrupted after " + summary
	}
	return fmt.Sprintf("%s. Read as %s, %s and %s.", summary,
		phrase.Count(d.model.Errors, "error"), phrase.Count(d.model.Detectors, "detector"), phrase.Count(d.model.Observables, "observable"))
}
