package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/pflag"

	"relight/code"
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
		"relight analyze --game matrix testdata/steane.txt --css testdata/steane.txt --distance",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		search := declareSearchFlags(flags)
		search.declareEngine(flags)
		format := declareReportFormat(flags)
		chosen := declareSections(flags)
		f.declareCode()
		var part share
		flags.Var(&part, "shard", "with --distance alone: do share I of N of the search, and write a JSON result for merge")
		return func(ctx context.Context, c *console, arguments []string) error {
			f.onlyShape = !flags.Changed("shortest")
			p, err := f.load(ctx, c, arguments)
			if err != nil {
				return err
			}
			if err := c.checkOutput(); err != nil {
				return err
			}
			if alone := f.asksDistance() && len(chosen()) == 1; !alone && (part.count > 0 || f.code != nil && !f.code.IsQuiet()) {
				return errors.New("--shard, --css, --logicals and --generator go with --distance, and with no other section")
			}
			ctx, options, end := search.begin(ctx, c)
			if part.count > 0 {
				r, err := solve.Shard(ctx, f.code, part.index, part.count, options)
				if end(); err == nil {
					err = c.printResult(f.code, r, asJSON, f.notation(p))
				}
				if err != nil {
					return err
				}
				return exit{code: codeOfResult(r)}
			}
			findings, err := analyze(ctx, p, f.code, options, chosen())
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
	flag, usage string
	find        func(context.Context, *puzzle.Puzzle, solve.Options) (finding, error)
}

const kernelFlag = "kernel"

// sections run in this order. Those that tend to be quick come first, and leave their time to the others.
var sections = []section{
	{kernelFlag, "add a basis of the press sets that change nothing", findKernel},
	{"distance", "add the fewest presses, above 0, that change nothing", nil},
	{"shortest", "add the fewest steps, and count the press sets that take that many", findShortest},
	{"hardest", "add the most steps that any board of this shape takes, and such a board", findHardest},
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
}

type row struct{ name, value string }

// picture is a board with a caption. Draw returns its joined rows.
type picture struct {
	caption string
	draw    func() string
}

// declareSections returns a function that lists those whose flags were given.
func declareSections(flags *pflag.FlagSet) func() []section {
	given := make([]bool, len(sections))
	for i, s := range sections {
		flags.BoolVar(&given[i], s.flag, false, s.usage)
	}
	return func() (chosen []section) {
		for i, s := range sections {
			if given[i] {
				chosen = append(chosen, s)
			}
		}
		return chosen
	}
}

// analyze is given a puzzle, and what --distance has made of it.
func analyze(ctx context.Context, p *puzzle.Puzzle, c *code.Code, options solve.Options, chosen []section) ([]finding, error) {
	options.Cache = new(solve.Cache) // one elimination serves every section
	findings := []finding{{fields: headerOf(p)}}
	if c == nil || c.IsQuiet() { // the rank says little of any other code
		var err error
		if findings[0], err = findAlgebra(ctx, p, options); err != nil {
			return nil, err
		}
	}
	for i, s := range chosen {
		shares := len(chosen) - i
		if s.flag == kernelFlag { // half a basis is no answer, so it gets all the time
			shares = 1
		}
		share, cancel := shareOfTime(ctx, shares)
		find := s.find
		if find == nil {
			find = func(ctx context.Context, _ *puzzle.Puzzle, options solve.Options) (finding, error) {
				return findDistance(ctx, c, options)
			}
		}
		found, err := find(share, p, options)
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
