package codetext

// Shots, in three of the formats of Stim's doc/result_formats.md. They are read one at a time, as there may be no end to them.

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// The formats of shots.
const (
	Digits = "01"   // a line of 0 and 1 for each
	Bytes  = "b8"   // eight detectors to a byte, the lowest bit first, and each shot in whole bytes
	Fired  = "dets" // a line such as "shot D1 D5" for each
)

// Shots yields the detectors that have fired in each, in rising order, until the end or an error. The list is used again.
func Shots(r io.Reader, format string, detectors int) iter.Seq2[[]int32, error] {
	return func(yield func([]int32, error) bool) {
		if format == Bytes {
			readBytes(r, detectors, yield)
			return
		}
		read := readDigits
		if format == Fired {
			read = readFired
		}
		var fired []int32
		lines := scan.NewLineScanner(r)
		for number := 1; lines.Scan(); number++ {
			line := scan.Verbatim(lines.Text()).TrimRight(scan.Space + "\r")
			if line.Empty() && (detectors > 0 || format == Fired) || line.HasPrefix("#") {
				continue
			}
			var err error
			fired, err = read(fired[:0], line, detectors)
			if place, ok := errors.AsType[*scan.Error](err); ok {
				place.Line = number
			}
			if !yield(fired, err) || err != nil {
				return
			}
		}
		if lines.Err() != nil {
			yield(nil, lines.Err())
		}
	}
}

func readDigits(fired []int32, line scan.Span, detectors int) ([]int32, error) {
	text, count := line.String(), 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '0':
			count++
		case c == '1':
			fired, count = append(fired, int32(count)), count+1
		case strings.IndexByte(blanks+`,;"`, c) < 0:
			return nil, line.From(i).Errorf("expected 0 or 1, not %s; for shots in another format, %w", line.From(i).Quote(), fault.NameFormat)
		}
	}
	if count != detectors {
		advice := ""
		if count > detectors {
			advice = noObservables
		}
		return nil, line.Errorf("this shot has %s, but the model has %s%s", phrase.Count(count, "bit"), phrase.Count(detectors, "detector"), advice)
	}
	return fired, nil
}

const noObservables = "; leave any observables out of the shots"

// isText reports whether some bytes start with a whole shot in one of the other formats.
func isText(start []byte, detectors int) bool {
	line, _, isWhole := strings.Cut(string(start), "\n")
	line = strings.TrimSuffix(line, "\r")
	// Below eight detectors, these bytes could be ordinary shots.
	return isWhole && detectors >= 8 && (len(line) == detectors && strings.Trim(line, "01") == "" || line == "shot" || strings.HasPrefix(line, "shot D"))
}

// readFired passes over observables, which Stim writes into this format unasked.
func readFired(fired []int32, line scan.Span, detectors int) ([]int32, error) {
	targets := line.TrimLeft(blanks)
	if !targets.HasPrefix("shot") {
		return nil, targets.Errorf(`expected a line such as "shot D1 D5", not %s`, targets.Quote())
	}
	for target := range targets.From(len("shot")).Fields(blanks) {
		if target.HasPrefix("L") && target.From(1).IsNumber() {
			continue
		} else if !target.HasPrefix("D") {
			return nil, target.Errorf("expected a detector such as D5, not %s", target.Quote())
		}
		detector, err := target.From(1).Int("the number of a detector", 0, detectors-1)
		if err != nil {
			return nil, err
		}
		fired = append(fired, int32(detector))
	}
	slices.Sort(fired)
	return slices.Compact(fired), nil
}

func readBytes(r io.Reader, detectors int, yield func([]int32, error) bool) {
	if detectors == 0 {
		yield(nil, fault.Invalid("the model has no detector, so its shots have no bytes to be counted by"))
		return
	}
	buffered, shot, fired := bufio.NewReaderSize(r, 1<<16), make([]byte, (detectors+7)/8), []int32(nil)
	_, _ = buffered.Peek(1) // an error comes back below. To wait for more could leave the sender waiting for a reply
	if start, _ := buffered.Peek(buffered.Buffered()); isText(start, detectors) {
		yield(nil, fault.Invalid("these shots are text, and not %s; %w", Bytes, fault.NameFormat))
		return
	}
	for number := 1; ; number++ {
		n, err := io.ReadFull(buffered, shot)
		fired = fired[:0]
		for i, packed := range shot {
			for ; packed != 0; packed &= packed - 1 {
				fired = append(fired, int32(8*i+bits.TrailingZeros8(packed)))
			}
		}
		switch {
		case err == io.EOF:
			return
		case err == io.ErrUnexpectedEOF:
			err = fault.Invalid("it ends after %d of the %s that %d detectors take", n, phrase.Count(len(shot), "byte"), detectors)
		case err == nil && len(fired) > 0 && int(fired[len(fired)-1]) >= detectors:
			err = fault.Invalid("it has a bit beyond the model's %s%s", phrase.Count(detectors, "detector"), noObservables)
		}
		if err != nil {
			err = fmt.Errorf("shot %d: %w", number, err)
		}
		if !yield(fired, err) || err != nil {
			return
		}
	}
}
