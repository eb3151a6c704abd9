package cli

import (
	"cmp"
	"context"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/puzzle"
	"relight/solve"
)

// searchJob is a command that turns a puzzle into a result.
type searchJob struct {
	puzzle *puzzleFlags
	search *searchFlags
	format *resultFormat
	find   solveFunc
	limit  limitFlags
}

// solveFunc is [solve.Solve] or [solve.Closest].
type solveFunc func(context.Context, *puzzle.Puzzle, solve.Options) (*answer.Result, error)

func declareSearchJob(flags *pflag.FlagSet, find solveFunc) *searchJob {
	j := &searchJob{declarePuzzleFlags(flags), declareSearchFlags(flags), declareResultFormat(flags), find, limitFlags{}}
	j.search.declareEngine(flags)
	return j
}

func (j *searchJob) result(ctx context.Context, c *console, p *puzzle.Puzzle) (*answer.Result, error) {
	ctx, options, end := j.search.begin(ctx, c)
	defer end()
	return j.findWithin(ctx, p, options)
}

// findWithin adds the limit on the steps or the cost to the options.
func (j *searchJob) findWithin(ctx context.Context, p *puzzle.Puzzle, options solve.Options) (*answer.Result, error) {
	limit, err := j.limit.on(p)
	if err := cmp.Or(j.format.check(p), err); err != nil {
		return nil, err
	}
	options.MaxSteps = limit
	return j.find(ctx, p, options)
}

func (j *searchJob) run(ctx context.Context, c *console, arguments []string) error {
	l, err := j.puzzle.load(ctx, c, arguments)
	if err != nil {
		return err
	}
	if err := c.checkOutput(); err != nil {
		return err
	}
	r, err := j.result(ctx, c, l.Puzzle)
	if err != nil {
		return err
	}
	if err := c.printResult(l, r, *j.format); err != nil {
		return err
	}
	if r.Status == answer.Unsolvable {
		c.say(`"relight closest" finds the fewest bulbs that must stay wrong.`)
	}
	return exit{code: codeOfResult(r)}
}
