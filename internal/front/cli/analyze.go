package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"relight/internal/front/load"
	"relight/internal/scope"
	"relight/internal/search/solver"
	"relight/puzzle"
	"relight/solve"
)

var analyzeCommand = command{
	name: "analyze", arguments: "BOARD",
	summary: "count the solutions, and find the press sets that change nothing",
	details: `Eliminates the toggle system, and prints its rank and nullity, whether the board can be
solved, and by how many press sets. It exits 0 either way. The flags that add a search
share the time limit. One that is stopped gives bounds, and the exit code is 3.`,
	examples: []string{
		"relight analyze --game classic --size 39x39",
		"relight analyze testdata/ponder-30.txt --format json",
		"relight analyze --game classic --size 19x19 --start on --shortest",
		"relight analyze --game classic --size 5x5 --kernel --distance",
		"relight analyze testdata/steane.txt --css testdata/steane.txt --distance",
		"relight analyze testdata/chain.dem --distance --max-steps 5",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		search := declareSearchFlags(flags)
		search.declareEngine(flags)
		format := declareReportFormat(flags)
		var kernel, shortest, hardest bool
		flags.BoolVar(&kernel, kernelFlag, false, "add a basis of the press sets that change nothing")
		flags.BoolVar(&shortest, "shortest", false, "add the fewest steps, and count the press sets that take that many")
		flags.BoolVar(&hardest, "hardest", false, "add the most steps that any board of this shape takes, and such a board")
		f.declareCode(flags, "add")
		var limit limitFlags
		limit.declare(flags, "with --distance alone: stop once it is known whether a word weighs N or less")
		var part share
		flags.Var(&part, "shard", "with --distance alone: do share I of N of the search, and write a JSON result for merge")
		return func(ctx context.Context, c *console, arguments []string) error {
			request, err := f.request(ctx, c, arguments)
			if err != nil {
				return err
			}
			request.NeedsNoGoal, request.IsClaim = !shortest, limit != limitFlags{} && request.Board != nil
			l, err := c.load(ctx, request)
			if err != nil {
				return err
			}
			// The sections run in this order. Those that tend to be quick come first, and leave their time to the others.
			chosen := slices.DeleteFunc([]section{
				{kernelFlag, scope.Kernel, kernel, findKernel}, {"distance", scope.Distance, f.distance, findDistance},
				{"shortest", scope.Count, shortest, findShortest}, {"hardest", scope.Hardest, hardest, findHardest},
			}, func(s section) bool { return !s.given })
			if search.options.MaxSteps, err = limit.on(l.Question()); err != nil {
				return err
			}
			needsDistance := part.count > 0 || search.options.MaxSteps != nil || l.Code != nil && !l.Code.IsQuiet()
			if alone := f.distance && len(chosen) == 1; needsDistance && !alone {
				return errors.New("--shard, a limit, and any code but the quiet patterns go with --distance, and with no other section")
			}
			if err := cmp.Or(c.checkOutput(), checkSections(l.Puzzle, search.options.Engine, chosen)); err != nil {
				return err
			}
			ctx, options, end := search.begin(ctx, c)
			if part.count > 0 {
				r, err := solve.Shard(ctx, l.Code, part.index, part.count, options)
				end()
				if err == nil {
					err = c.printResult(l, r, asJSON)
				}
				if err != nil {
					return err
				}
				return exit{code: codeOfResult(r)}
			}
			findings, err := analyze(ctx, l, options, chosen)
			end()
			if err != nil {
				return err
			}
			return c.printFindings(findings, *format)
		}
	},
}

// section is a part of the analysis that a flag adds.
type section struct {
	flag  string
	job   scope.Job
	given bool
	find  func(context.Context, load.Loaded, solve.Options) (finding, error)
}

const kernelFlag = "kernel"

// checkSections refuses a later section before an earlier one has taken any time.
func checkSections(p *puzzle.Puzzle, engine solve.Engine, chosen []section) error {
	for _, s := range chosen {
		if p == nil { // its distance is the only one
			break
		}
		if err := solver.Check(s.job, p, string(engine)); err != nil {
			return fmt.Errorf("--%s: %w", s.flag, err)
		}
	}
	return nil
}

// finding is what one section adds to the report.
type finding struct {
	// fields is a struct, whose fields join those of the JSON object.
	fields any
	// As text, the rows of all sections make one table, and their pictures follow it.
	rows     []row
	pictures []picture
	// unproven, if set, is a sentence on what was left open, and why.
	unproven string
	// remark, if set, answers a question of yes or no, and code is the exit code for that answer.
	remark string
	code   int
}

type row struct{ name, value string }

// picture is a board with a caption. Draw returns its joined rows.
type picture struct {
	caption string
	draw    func() string
}

func analyze(ctx context.Context, l load.Loaded, options solve.Options, chosen []section) ([]finding, error) {
	options.Cache = new(solve.Cache) // one elimination serves every section
	findings := []finding{{fields: headerOf(l.Question())}}
	if l.Code == nil || l.Code.IsQuiet() { // the rank says little of any other code
		var err error
		if findings[0], err = findAlgebra(ctx, l.Puzzle, options); err != nil {
			return nil, err
		}
	}
	for i, s := range chosen {
		shares := len(chosen) - i
		if s.flag == kernelFlag { // half a basis is no answer, so it gets all the time
			shares = 1
		}
		share, cancel := shareOfTime(ctx, shares)
		found, err := s.find(share, l, options)
		cancel()
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", s.flag, err)
		}
		findings = append(findings, found)
	}
	return findings, nil
}

// shareOfTime gives the first of some searches an equal share of the time that is left.
func shareOfTime(ctx context.Context, searches int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(searches))
}

func findAlgebra(ctx context.Context, p *puzzle.Puzzle, options solve.Options) (finding, error) {
	a, err := solve.Analyze(ctx, p, options)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	solvable := "no"
	if a.Solvable {
		solvable = "yes"
	}
	fields := struct {
		header
		solve.Analysis
	}{headerOf(p), a}
	rows := []row{{"rank", fmt.Sprint(a.Rank)}, {"nullity", fmt.Sprint(a.Nullity)}}
	if a.Orders != "" {
		rows = append(rows, row{"orders", a.Orders})
	}
	rows = append(rows, row{"solvable", solvable}, row{"solutions", a.Solutions})
	return finding{fields: fields, rows: rows}, err
}

func (c *console) printFindings(findings []finding, format resultFormat) error {
	write := writeFindingsAsText
	if format == asJSON {
		write = writeFindingsAsJSON
	}
	if err := c.write(func(w io.Writer) error { return write(bufio.NewWriter(w), findings) }); err != nil {
		return err
	}
	code := exitYes
	for _, f := range findings {
		if f.unproven != "" {
			c.say(f.unproven)
			code = exitStopped
		} else if f.remark != "" {
			c.say(f.remark)
			code = max(code, f.code)
		}
	}
	return exit{code: code}
}

// The two writers leave any error in out, for Flush to report.

func writeFindingsAsText(out *bufio.Writer, findings []finding) error {
	for _, f := range findings {
		for _, r := range f.rows {
			fmt.Fprintf(out, "%-10s %s\n", r.name, r.value)
		}
	}
	for _, f := range findings {
		for _, p := range f.pictures {
			if _, err := fmt.Fprintf(out, "\n%s\n%s", p.caption, asRows(p.draw())); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func writeFindingsAsJSON(out *bufio.Writer, findings []finding) error {
	separator := byte('{')
	for _, f := range findings {
		object, err := json.Marshal(f.fields)
		if err != nil {
			return err
		}
		out.WriteByte(separator)
		out.Write(object[1 : len(object)-1])
		separator = ','
	}
	out.WriteString("}\n")
	return out.Flush()
}
