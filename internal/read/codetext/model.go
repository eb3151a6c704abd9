package codetext

// A detector error model, as Stim's doc/file_format_dem_detector_error_model.md specifies it. Each line is an instruction: a
// name, perhaps a tag in brackets, perhaps numbers in parentheses, and then targets. A detector counts from an offset, which
// shift_detectors raises, and repeat runs a block several times.

import (
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/lists"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
)

// Model is a flattened detector error model.
type Model struct {
	Detectors, Observables int
	Errors                 []Error
}

// Error is one mechanism. Its targets count from 0, in rising order. One of probability 0 keeps its place, but has no targets.
type Error struct {
	Probability            float64
	Detectors, Observables []int32
}

var modelOpening = lazy.Compile(`(?im)^\W*(error|detector|logical_observable|shift_detectors)(\[|\(|[ \t]+[DL]?\d)`)

// IsModel reports whether a text is meant as a model, or is the circuit that one is made from.
func IsModel(source scan.Span) bool {
	const headBytes = 1 << 12
	return modelOpening().MatchString(source.String()[:min(source.Len(), headBytes)]) || isCircuit(source)
}

// isCircuit looks for a measurement record, without which a circuit has no detector and no observable.
func isCircuit(source scan.Span) bool {
	for line := range dataLines(source) {
		if strings.Contains(line.String(), " rec[-") {
			return true
		}
	}
	return false
}

// ReadModel refuses a repeat that would pass the limits of a wiring, before it makes any copy.
func ReadModel(source scan.Span) (Model, error) {
	var r modelReader
	for line := range source.Lines() {
		if err := r.readLine(line); err != nil && isCircuit(source) {
			return Model{}, fault.Invalid(`this is a circuit; "stim analyze_errors < CIRCUIT > MODEL" makes its detector error model`)
		} else if err != nil {
			return Model{}, err
		}
	}
	switch {
	case len(r.blocks) > 0:
		return Model{}, r.blocks[len(r.blocks)-1].line.Errorf("this block is never closed by a }")
	case len(r.Errors) == 0:
		return Model{}, fault.Invalid("the model has no errors; a circuit needs noise to have any")
	}
	return r.Model, nil
}

type modelReader struct {
	Model
	offset, entries int
	blocks          []block
	// room holds the targets, as a list of its own for each error would take longer to make than to read.
	room                   []int32
	detectors, observables []int32
}

// block is an open repeat, with the state of the reader before it.
type block struct {
	line                                      scan.Span
	count, errors, detectors, offset, entries int
}

const blanks = " \t"

func (r *modelReader) readLine(line scan.Span) error {
	line = line.Trim(`,;"`)
	name := line.Slice(0, line.Len()-line.TrimLeft("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_").Len())
	rest, closed := line.From(name.Len()), true
	if rest.HasPrefix("[") { // a tag may hold a #
		_, rest, closed = rest.Cut("]")
	}
	rest, _, _ = rest.Cut("#")
	numbers := rest.Slice(0, 0)
	if rest.HasPrefix("(") && closed {
		numbers, rest, closed = rest.From(1).Cut(")")
	}
	if !closed {
		return line.From(name.Len()).Errorf("this bracket is not closed")
	}
	switch rest = rest.TrimSpace(); strings.ToLower(name.String()) {
	case "error":
		return r.readError(numbers.TrimSpace(), rest)
	case "detector":
		return r.readTargets(rest, "D")
	case "logical_observable":
		return r.readTargets(rest, "L")
	case "shift_detectors":
		shift, err := rest.Size("the shift", 0, wiringtext.MaxNumbered)
		r.offset = min(r.offset+shift, wiringtext.MaxNumbered)
		return err
	case "repeat":
		return r.open(line, rest)
	case "":
		if rest.Empty() && !line.HasPrefix("(", "[") {
			return nil
		} else if rest.String() == "}" {
			return r.close(line)
		}
	}
	return line.Errorf("expected error, detector, logical_observable, shift_detectors or repeat, not %s", line.Quote())
}

func (r *modelReader) readError(probability, targets scan.Span) error {
	p, err := strconv.ParseFloat(probability.String(), 64)
	if err != nil || !(p >= 0 && p <= 1) {
		return probability.Errorf("an error has a probability from 0 to 1, as in error(0.01), not %s", probability.Quote())
	}
	if err := r.readTargets(targets, "DL^"); err != nil {
		return err
	}
	e := Error{Probability: p}
	if p > 0 {
		e.Detectors, e.Observables = r.keep(r.detectors), r.keep(r.observables)
	}
	r.Errors, r.entries = append(r.Errors, e), r.entries+len(e.Detectors)+len(e.Observables)
	return checkSize(targets, float64(len(r.Errors)), float64(r.entries), float64(r.Detectors))
}

// readTargets takes those that begin with one of some characters. A ^ only suggests how a decoder might split an error.
func (r *modelReader) readTargets(targets scan.Span, kinds string) error {
	r.detectors, r.observables = r.detectors[:0], r.observables[:0]
	for target := range targets.Fields(blanks) {
		kind := strings.ToUpper(target.String()[:1])
		if !strings.Contains(kinds, kind) || (kind == "^") != (target.Len() == 1) {
			return target.Errorf("expected a target such as %s0, not %s", kinds[:1], target.Quote())
		}
		if kind == "^" {
			continue
		}
		number, err := target.From(1).Size("the number of a target", 0, wiringtext.MaxNumbered-1)
		switch {
		case err != nil:
			return err
		case kind == "D":
			r.detectors, r.Detectors = append(r.detectors, int32(r.offset+number)), max(r.Detectors, r.offset+number+1)
		default:
			r.observables, r.Observables = append(r.observables, int32(number)), max(r.Observables, number+1)
		}
	}
	return checkSize(targets, 0, 0, float64(r.Detectors))
}

// keep returns the targets that are named an odd number of times.
func (r *modelReader) keep(targets []int32) []int32 {
	const chunk = 1 << 14
	if cap(r.room) < len(targets) {
		r.room = make([]int32, 0, max(chunk, len(targets)))
	}
	kept := lists.Odd(append(r.room, targets...))
	r.room = kept[len(kept):]
	return slices.Clip(kept)
}

func (r *modelReader) open(line, rest scan.Span) error {
	count, after, found := rest.Cut("{")
	if !found || !after.Empty() {
		return line.Errorf("a block opens with a line such as repeat 10 {")
	}
	b := block{line: line, errors: len(r.Errors), detectors: r.Detectors, offset: r.offset, entries: r.entries}
	var err error
	b.count, err = count.TrimSpace().Size("the number of repeats", 0, wiringtext.MaxEntries)
	r.blocks, r.Detectors = append(r.blocks, b), 0
	return err
}

// close copies the block, which has been read once. Each copy lies further on by what the block shifts.
func (r *modelReader) close(line scan.Span) error {
	if len(r.blocks) == 0 {
		return line.Errorf("this } closes no block")
	}
	b := r.blocks[len(r.blocks)-1]
	r.blocks = r.blocks[:len(r.blocks)-1]
	body, shift := r.Errors[b.errors:], r.offset-b.offset
	after := func(before, each int) float64 { return float64(before) + float64(each)*float64(b.count) }
	detectors := 0.0
	if r.Detectors > 0 && b.count > 0 {
		detectors = after(r.Detectors-shift, shift)
	}
	entries := after(b.entries, r.entries-b.entries)
	if err := checkSize(b.line, after(b.errors, len(body)), entries, detectors); err != nil {
		return err
	}
	r.Errors = slices.Grow(r.Errors[:b.errors+min(b.count, 1)*len(body)], max(b.count-1, 0)*len(body))
	for round := 1; round < b.count && len(body) > 0; round++ {
		for _, e := range body {
			e.Detectors = r.keep(e.Detectors)
			for i := range e.Detectors {
				e.Detectors[i] += int32(round * shift)
			}
			r.Errors = append(r.Errors, e)
		}
	}
	r.Detectors, r.entries = max(b.detectors, int(detectors)), int(entries)
	r.offset = int(min(after(b.offset, shift), wiringtext.MaxNumbered))
	return nil
}

// checkSize takes its counts as floats, since the product of two may not fit an int.
func checkSize(place scan.Span, errors, entries, detectors float64) error {
	if max(errors, detectors) > wiringtext.MaxNumbered || entries > wiringtext.MaxEntries {
		return place.Blame(fault.TooLarge("here the model passes the limit of %d errors, as many detectors, and %d targets in all",
			wiringtext.MaxNumbered, wiringtext.MaxEntries))
	}
	return nil
}
