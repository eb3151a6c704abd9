package cli

import (
	"cmp"
	"context"

	"github.com/spf13/pflag"

	"relight/answer"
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
		"relight generate --game classic --size 5x5 --count 3 | relight solve --game classic --batch",
	},
	declare: func(flags *pflag.FlagSet) action {
		j := declareSearchJob(flags, solve.Solve)
		flags.Var(count{&j.search.options.MaxSteps}, "max-steps", "ask whether N steps suffice, and stop once that is settled")
		batch := flags.Bool("batch", false, "read a puzzle from each line, and write a result on each line")
		return func(ctx context.Context, c *console, arguments []string) error {
			if *batch {
				return runBatch(ctx, c, j, arguments)
			}
			return j.run(ctx, c, arguments)
		}
	},
}

var closestCommand = command{
	name: "closest", arguments: "BOARD",
	summary: "find the fewest bulbs that must stay wrong",
	details: `Prints presses that leave the fewest bulbs wrong; they need not be few. Any bulb may
be pressed, except in the game infinite.`,
	examples: []string{
		"relight closest --game lamps --size 17x17 --format grid",
		"relight closest --game classic --board 10000/00000/00000/00000/00000",
	},
	declare: func(flags *pflag.FlagSet) action { return declareSearchJob(flags, solve.Closest).run },
}

// searchJob is a command that turns a puzzle into a result.
type searchJob struct {
	puzzle *puzzleFlags
	search *searchFlags
	format *resultFormat
	find   func(context.Context, *puzzle.Puzzle, solve.Options) (*answer.Result, error)
}

func declareSearchJob(flags *pflag.FlagSet, find func(context.Context, *puzzle.Puzzle, solve.Options) (*answer.Result, error)) *searchJob {
	j := &searchJob{declarePuzzleFlags(flags), declareSearchFlags(flags), declareResultFormat(flags), find}
	j.search.declareEngine(flags)
	return j
}

func (j *searchJob) result(ctx context.Context, c *console, p *puzzle.Puzzle) (*answer.Result, error) {
	if err := j.format.check(p); err != nil {
		return nil, err
	}
	ctx, options, end := j.search.begin(ctx, c)
	defer end()
	return j.find(ctx, p, options)
}

func (j *searchJob) run(ctx context.Context, c *console, arguments []string) error {
	p, err := j.puzzle.load(ctx, c, arguments)
	if err = cmp.Or(err, c.checkOutput()); err != nil {
		return err
	}
	r, err := j.result(ctx, c, p)
	if err != nil {
		return err
	}
	if err := c.printResult(p, r, *j.format, j.puzzle.notation(p)); err != nil {
		return err
	}
	if r.Status == answer.Unsolvable {
		c.say(`"relight closest" finds the fewest bulbs that must stay wrong.`)
	}
	return exit{code: codeOfResult(r)}
}
