package cli

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/front/load"
	"relight/solve"
)

var hintCommand = command{
	name: "hint", arguments: "BOARD",
	summary: "give the next press of a shortest solution",
	details: `Prints one press that begins a shortest solution, and says how many steps are left. Give
the moves so far with --after. If the board is too hard to prove, it says so, and following
its hints still ends at the goal.`,
	examples: []string{
		"relight hint testdata/ponder-4.txt",
		"relight hint --game classic --size 5x5 --start on --after '[(1,5),(2,5)]' --format json",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		search := declareSearchFlags(flags)
		search.declareEngine(flags)
		format := new(asList)
		declareChoice(flags, format, "format", "how to print", asList, asJSON)
		return func(ctx context.Context, c *console, arguments []string) error {
			l, err := f.load(ctx, c, arguments)
			if err != nil {
				return err
			}
			if err := c.checkOutput(); err != nil {
				return err
			}
			ctx, options, end := search.begin(ctx, c)
			r, err := solve.Hint(ctx, l.Puzzle, options)
			end()
			if err != nil {
				return err
			}
			return c.printHint(l, r, *format)
		}
	},
}

// hint is the answer of the command, in JSON.
type hint struct {
	header
	Status     answer.Status `json:"status"`
	Next       any           `json:"next"`
	PressNames []string      `json:"press_names,omitzero"`
	Steps      *int          `json:"steps,omitzero"`
	Cost       *int          `json:"cost,omitzero"`
	LowerBound *int          `json:"lower_bound,omitzero"`
	Reason     string        `json:"reason"`
}

func (c *console) printHint(l load.Loaded, r *answer.Result, format resultFormat) error {
	p, n := l.Puzzle, l.Notation
	h := hint{header: headerOf(p), Status: r.Status, Reason: r.Verdict(n)}
	next := r.Presses[:min(len(r.Presses), 1)]
	var line strings.Builder
	if r.HasPresses() {
		h.Steps = new(len(r.Presses))
		h.LowerBound = &r.LowerBound
		if r.Costs != nil {
			h.Cost = &r.TotalCost
		}
		writeListLine(&line, next, n) // a Builder cannot fail
	}
	if len(next) > 0 {
		h.Next, h.PressNames = storedPresses(p, next)[0], n.Names(next)
		h.Reason = "Press " + n.Name(next[0]) + ". From here to the goal, counting that press: " + h.Reason
	}
	if r.Status == answer.Feasible {
		h.Reason += " A shorter way may begin elsewhere, but following hints ends at the goal."
	}
	if format == asJSON || line.Len() > 0 {
		if err := c.printReport(format, h, line.String()); err != nil {
			return err
		}
	}
	c.sayVerdict(l, r, h.Reason)
	return exit{code: codeOfResult(r)}
}
