package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/front/load"
	"relight/puzzle"
	"relight/solve"
)

var solveCommand = command{
	name: "solve", arguments: "BOARD",
	summary: "find a shortest legal sequence, with a proof",
	details: `Prints a shortest legal sequence of presses, and says on standard error why it is
shortest. BOARD is a file of rows of 0 (off) and 1 (on), or - for standard input.`,
	examples: []string{
		"relight solve testdata/ponder-30.txt",
		"relight solve testdata/ponder-30.txt --max-steps 429 --format json",
		"relight solve --game classic --size 5x5 --start on --format grid",
		"relight solve --game classic --size 5x5 --start on --all",
		"relight generate --game classic --size 5x5 --count 3 | relight solve --game classic --batch",
	},
	declare: func(flags *pflag.FlagSet) action {
		j := declareSearchJob(flags, solve.Solve)
		j.limit.declare(flags, "ask whether N steps suffice, and stop once that is settled")
		batch := flags.Bool("batch", false, "read a puzzle from each line, and write a result on each line")
		all := flags.Bool("all", false, "list every shortest press set, one on each line")
		var part share
		flags.Var(&part, "shard", "do share I of N of the search, and write a JSON result for merge")
		return func(ctx context.Context, c *console, arguments []string) error {
			switch {
			case *all && (*batch || part.count > 0 || j.limit != limitFlags{}):
				return errors.New("--all lists the press sets that meet the proven minimum of one puzzle, " +
					"so it goes with none of --batch, --shard and --max-steps")
			case *all:
				return j.runAll(ctx, c, arguments)
			case part.count == 0 && *batch:
				return runBatch(ctx, c, j.puzzle, arguments, packJob{search: j, use: j.writeInPack, format: *j.format})
			case part.count == 0:
			case *batch:
				return errors.New("--shard splits one search, so it does not go with --batch; split the pack instead")
			case flags.Changed("format") && *j.format != asJSON:
				return errors.New("--shard writes JSON, which merge needs; give --format to merge")
			default:
				*j.format = asJSON
				j.find = part.solve
			}
			return j.run(ctx, c, arguments)
		}
	},
}

func (j *searchJob) writeInPack(out *bufio.Writer, line packLine) (string, int, error) {
	r, status := line.found, string(line.found.Status)
	r.Label = line.Label
	switch {
	case *j.format == asJSON:
		r.WriteJSON(out)
	case !r.HasPresses():
		writeColumns(out, r.Label, status, "-")
		fmt.Fprintln(out, r.Verdict(line.Notation))
	case !hasSequence(r):
		writeColumns(out, r.Label, status, r.Cost())
		fmt.Fprintln(out, r.Verdict(line.Notation))
	case *j.format == asGrid:
		writeColumns(out, r.Label, status, r.Cost())
		fmt.Fprintln(out, load.Grid(line.Puzzle, r.Presses))
	default:
		writeColumns(out, r.Label, status, r.Cost())
		writeListLine(out, r.Presses, line.Notation)
	}
	return status, codeOfResult(r), nil
}

func (s share) solve(ctx context.Context, p *puzzle.Puzzle, options solve.Options) (*answer.Result, error) {
	return solve.Shard(ctx, p, s.index, s.count, options)
}
