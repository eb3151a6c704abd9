package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/front/load"
	"relight/puzzle"
)

// resultFormat is a way to print a result.
type resultFormat string

const (
	asList resultFormat = "list"
	asGrid resultFormat = "grid"
	asJSON resultFormat = "json"
	asText resultFormat = "text" // for the commands whose answer has no presses
)

func declareResultFormat(flags *pflag.FlagSet) *resultFormat {
	format := new(asList)
	declareChoice(flags, format, "format", "the presses in order, the press set as a board, or the whole result",
		asList, asGrid, asJSON)
	return format
}

func declareReportFormat(flags *pflag.FlagSet) *resultFormat {
	format := new(asText)
	declareChoice(flags, format, "format", "how to print", asText, asJSON)
	return format
}

// check refuses a format that could not show the answer, before any time is spent on it.
func (format resultFormat) check(p *puzzle.Puzzle) error {
	if format == asGrid && p.Rule() == (puzzle.Unbounded{}) {
		return fmt.Errorf("--format grid cannot show the game %s, whose switches may leave the frame; use list or json",
			p.Settings().Game)
	}
	return nil
}

// hasSequence reports whether a result has presses that answer the question.
func hasSequence(r *answer.Result) bool {
	within, settled := r.Within()
	return r.HasPresses() && (within || !settled)
}

// printResult sends the answer to the output, and the verdict to the user.
func (c *console) printResult(l load.Loaded, r *answer.Result, format resultFormat) error {
	c.result = r
	var err error
	switch {
	case format == asJSON:
		err = c.write(r.WriteJSON)
	case !hasSequence(r):
		err = c.writeNothing()
	case format == asGrid:
		err = c.print(asRows(load.Grid(l.Puzzle, r.Presses)))
	default:
		err = c.write(func(w io.Writer) error { return writeListLine(w, r.Presses, l.Notation) })
	}
	if err == nil {
		c.sayVerdict(l, r, r.Verdict(l.Notation))
	}
	return err
}

// sayVerdict adds to a verdict the puzzle that it speaks of.
func (c *console) sayVerdict(l load.Loaded, r *answer.Result, verdict string) {
	if r.Kind() == answer.Closest {
		l.Puzzle = l.Puzzle.Unrestricted() // closest may press any bulb
	}
	c.say(verdict + " Read as " + describe(l) + "." + aboutBlank(l))
	if r.Status == answer.Unsolvable && l.GameAssumed {
		c.say(assumedGame)
	}
}

func writeListLine(w io.Writer, presses []puzzle.Point, n answer.Notation) error {
	if err := n.WriteList(w, presses); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// asRows puts joined rows on lines of their own.
func asRows(joined string) string { return strings.ReplaceAll(joined, "/", "\n") + "\n" }
