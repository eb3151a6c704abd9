package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/solve"
)

// verifyTimeout is long enough for every size that docs/minimality.md promises.
const verifyTimeout = 10 * time.Second

var verifyCommand = command{
	name: "verify", arguments: "BOARD ANSWER",
	summary: "replay an answer, and prove its minimum again",
	details: `Replays a press list or a JSON result, with code that shares nothing with the solver.
It proves what a result claims by counting, or else by a plain search of its own, which
gives up at once if it could not finish in time. A bare list gets a second, or --timeout,
for whether it is the shortest. With --solver, an installed solver confirms the minimum
instead. Give the flags that solve had; without --game, a result may name the rules.
ANSWER is a file, - for standard input, or the list itself.`,
	examples: []string{
		"relight verify testdata/ponder-4.txt '[(1,1),(2,4),(2,3),(4,4)]'",
		"relight solve testdata/ponder-30.txt --format json | relight verify --game ponder testdata/ponder-30.txt -",
		"relight verify testdata/ponder-4.txt '[(1,1),(2,4),(2,3),(4,4)]' --solver cadical --keep proof",
		"relight generate --game classic --size 5x5 --count 3 --format json | relight verify --batch",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		f.declareCode(flags, asksDistance)
		v := &verifyFlags{format: declareReportFormat(flags), timeout: timeLimit(verifyTimeout)}
		flags.Var(&v.timeout, "timeout", "give the search or the solver this long; 0 for no limit")
		declareChoice(flags, &v.options.Solver, "solver", "have a solver on PATH confirm it", solve.Solvers()...)
		flags.StringVar(&v.options.Keep, "keep", "", "leave the solver's problem, log and proof in `DIR`")
		batch := flags.Bool("batch", false, "read a pack of levels, and write a verdict on each line")
		return func(ctx context.Context, c *console, arguments []string) error {
			if flags.Changed("keep") && (v.options.Solver == "" || v.options.Keep == "") {
				return errors.New("--keep needs a folder, and --solver, whose files it keeps")
			}
			v.options.Patient = flags.Changed("timeout")
			if *batch {
				return runBatch(ctx, c, f, arguments, packJob{format: *v.format, use: func(out *bufio.Writer, line packLine) (string, int, error) {
					return v.judgeInPack(ctx, out, line, flags)
				}})
			}
			last := len(arguments) - 1
			if last < 0 {
				return errors.New("verify needs BOARD and ANSWER; either may be - for standard input")
			}
			text, _ := c.peek(ctx, arguments[last])
			a, err := f.loadAnswered(ctx, c, arguments[:last], arguments[last])
			if err != nil && last == 0 && !f.inline() && !errors.Is(err, fault.OneAtATime) {
				pack := ""
				if !answer.IsJSON(text) && strings.Count(text, "/") > 1 && strings.Contains(strings.TrimSpace(text), "\n") {
					pack = "; a pack needs --batch, and levels from generate --format json"
				}
				return fault.Errorf("%w (with one argument, that is ANSWER, and BOARD is standard input%s)", err, pack)
			} else if err != nil {
				return err
			}
			return v.run(ctx, c, a, boardWords(flags, a.level, arguments[:last]))
		}
	},
}

type verifyFlags struct {
	format  *resultFormat
	timeout timeLimit
	options solve.AuditOptions
}

func (v *verifyFlags) run(ctx context.Context, c *console, a *answered, board []string) error {
	finding, err := v.audit(ctx, a)
	if err != nil {
		return err
	}
	r := v.newReport(a, finding, board)
	if err := c.printReport(*v.format, r, r.headline()+"\n"); err != nil {
		return err
	}
	r.Reason += aboutBlank(a.Loaded)
	for _, line := range r.remarks(a) {
		c.say(line)
	}
	return exit{code: v.codeOf(ctx, a, finding)}
}

func (v *verifyFlags) judgeInPack(ctx context.Context, out *bufio.Writer, line packLine, flags *pflag.FlagSet) (string, int, error) {
	a, err := levelOf(line.Loaded)
	if a == nil && err == nil {
		err = errors.New("this puzzle has no answer to verify; give levels from generate --format json, or use solve --batch")
	}
	if err != nil {
		return "", 0, err
	}
	finding, err := v.audit(ctx, a)
	if err != nil {
		return "", 0, err
	}
	r := v.newReport(a, finding, boardWords(flags, a.level, nil))
	r.Label = line.Label
	if *v.format == asJSON {
		json.NewEncoder(out).Encode(r)
	} else {
		writeColumns(out, line.Label, r.headline(), *cmp.Or(r.Cost, &r.Steps))
		fmt.Fprintln(out, r.Reason)
	}
	return strings.TrimPrefix(r.headline(), "valid, "), v.codeOf(ctx, a, finding), nil
}

func (v *verifyFlags) codeOf(ctx context.Context, a *answered, finding *solve.Finding) int {
	switch {
	case finding.Fault != nil:
		return exitNo
	case a.result.Proven() && finding.Claim == solve.Unchecked,
		finding.Obstacle != nil && (v.options.Solver != "" || ctx.Err() != nil):
		return exitStopped
	}
	return exitYes
}

func (v *verifyFlags) audit(ctx context.Context, a *answered) (*solve.Finding, error) {
	if a.contradiction != nil {
		fault := a.check()
		return &solve.Finding{Fault: fault, Claim: solve.Unchecked}, nil
	}
	if v.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(v.timeout))
		defer cancel()
	}
	v.options.Notation = a.Notation
	finding, err := solve.Audit(ctx, a.Question(), a.result, v.options)
	if err == nil && finding.Fault != nil {
		finding.Fault = a.withHint(finding.Fault)
	}
	return finding, err
}

// check says why the answer is invalid, as far as replaying and counting can tell.
func (a *answered) check() error {
	if _, err := solve.Verify(a.Question(), a.result, a.Notation); err != nil {
		return a.withHint(err)
	}
	return a.contradiction
}

// withHint adds to the fault of a list that it would be a solution in another convention, if so.
func (a *answered) withHint(fault error) error {
	if !a.isList || a.Code != nil {
		return fault
	}
	if other := otherConvention(a.Puzzle, a.result.Presses, a.Notation); other != "" {
		return fmt.Errorf("%w. The list is a solution if it is read %s", fault, other)
	}
	return fault
}

func (c *console) printReport(format resultFormat, object any, lines string) error {
	if format == asJSON {
		return c.write(func(w io.Writer) error { return json.NewEncoder(w).Encode(object) })
	}
	return c.print(lines)
}
