package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/solve"
)

var importCommand = command{
	name: "import", arguments: "BOARD --model FILE",
	summary: "turn an outside solver's output into a replayed result",
	details: `Reads what a SAT, pseudo-Boolean or MaxSAT solver, or toulbar2, cbc, glpsol, HiGHS, SCIP
or Gurobi wrote for an export, then checks, orders and replays the press set. Give the
same puzzle flags as to export. The result is optimal only on relight's own proof.`,
	examples: []string{
		"relight export testdata/ponder-4.txt --format cnf --max-steps 4 | cadical -q | " +
			"relight import testdata/ponder-4.txt --model -",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		format := declareResultFormat(flags)
		model := flags.String("model", "", "the solver's output: a `FILE`, or - for standard input")
		return func(ctx context.Context, c *console, arguments []string) error {
			if *model == "" {
				return errors.New("import needs --model FILE, the output of a solver")
			}
			l, err := f.load(ctx, c, arguments)
			if err != nil {
				return err
			}
			var r *answer.Result
			err = c.read(ctx, *model, func(output io.Reader) error {
				r, err = solve.Import(ctx, l.Puzzle, output)
				return err
			})
			if err == nil {
				err = c.printResult(l, r, *format)
			}
			if err == nil && !r.HasPresses() {
				return exit{code: exitStopped}
			}
			return err
		}
	},
}
