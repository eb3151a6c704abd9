package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/puzzle"
	"relight/solve"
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
func (c *console) printResult(q solve.Question, r *answer.Result, format resultFormat, n answer.Notation) error {
	c.result = r
	var err error
	switch {
	case format == asJSON:
		err = c.write(r.WriteJSON)
	case !hasSequence(r):
		err = c.writeNothing()
	case format == asGrid:
		err = c.print(asRows(pressSet(puzzleOf(q), r.Presses)))
	default:
		err = c.write(func(w io.Writer) error { return writeListLine(w, r.Presses, n) })
	}
	if err == nil {
		c.sayVerdict(q, r, r.Verdict(n))
	}
	return err
}

// sayVerdict adds to a verdict the puzzle that it speaks of.
func (c *console) sayVerdict(q solve.Question, r *answer.Result, verdict string) {
	if r.Closest != nil {
		q = puzzleOf(q).Unrestricted() // closest may press any bulb
	}
	c.say(verdict + " " + readAs(q) + c.aboutBlank())
	if r.Status == answer.Unsolvable && c.gameAssumed {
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

// pressSet counts how often each press is made, modulo the number of states, as joined rows.
func pressSet(p *puzzle.Puzzle, presses []puzzle.Point) string {
	set := p.Start()
	set.Cells = slices.Clone(set.Cells)
	if p.NumbersPresses() {
		set = puzzle.Board{Width: p.Presses(), Height: 1, Cells: make([]puzzle.Cell, p.Presses())}
	}
	for i, cell := range set.Cells {
		if cell != puzzle.Missing {
			set.Cells[i] = puzzle.Off
		}
	}
	for _, at := range presses {
		i, _ := p.PressIndex(at)
		set.Cells[i] = puzzle.CellOf((set.Cells[i].State() + 1) % p.States())
	}
	return set.String()
}

// asRows puts joined rows on lines of their own.
func asRows(joined string) string { return strings.ReplaceAll(joined, "/", "\n") + "\n" }
