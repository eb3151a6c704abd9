package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"relight/encode"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/solve"
)

var exportCommand = command{
	name: "export", arguments: "BOARD",
	summary: "write the problem for an outside solver",
	details: `Writes the puzzle as a problem whose optimum is the fewest steps. Variables 1 to N are
the N presses, top row first; with --states, each press has the binary digits of its count.
The formats cnf and xcnf need --max-steps. Without --raw the file holds relight's own
elimination, and so may contain the answer.`,
	examples: []string{
		"relight export testdata/ponder-30.txt --format cnf --max-steps 429 -o bonus.cnf",
		"relight export --game classic --size 5x5 --start on --raw --format opb",
		"relight generate --game classic --size 5x5 --steps 5..9 --format json | relight export --batch --raw --format cnf --max-steps par-1 -o unsat",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		f.declareCode(flags, asksDistance)
		e := exporter{limit: limitFlags{takesPar: true}}
		declareChoice(flags, &e.options.Format, "format", "the file format, if -o does not tell", encode.Formats()...)
		e.limit.declare(flags, "allow at most N steps; par and par-1 take N from a level")
		flags.BoolVar(&e.options.Raw, "raw", false, "state the puzzle as given, without elimination")
		batch := flags.Bool("batch", false, "read a pack, and write a file for each line into the folder of -o")
		return func(ctx context.Context, c *console, arguments []string) error {
			if e.options.Format == "" {
				e.options.Format = encode.Format(c.outputExtension())
				if e.options.Format.Check() != nil {
					return fmt.Errorf("export needs --format: %s", phrase.Choices(encode.Formats()))
				}
			}
			if *batch {
				return e.runBatch(ctx, c, f, arguments)
			}
			l, err := f.load(ctx, c, arguments)
			if err != nil {
				return err
			}
			options, _, err := e.optionsFor(l, "")
			if err != nil {
				return err
			}
			return c.write(func(w io.Writer) error { return solve.Export(ctx, w, l.Question(), options) })
		}
	},
}

type exporter struct {
	options solve.ExportOptions
	limit   limitFlags
}

// optionsFor adds the limit, and comments with what a level says. Expected is a solver's answer, or "written" if that is not known.
func (e *exporter) optionsFor(l load.Loaded, label string) (options solve.ExportOptions, expected string, err error) {
	options = e.options
	if options.MaxSteps, err = e.limit.on(l.Question()); err != nil {
		return options, "", err
	}
	// A level may also lend its board to another question, of which its answer then says nothing.
	level, err := checkedLevelOf(l)
	known := err == nil && level != nil && l.Code == nil && hasPar(level.result)
	switch {
	case !e.limit.isPar:
	case err != nil:
		return options, "", err
	case !known:
		return options, "", errors.New("there is no par: that takes a level with a proven minimum, as generate --format json writes")
	case level.result.Cost()+*options.MaxSteps < 0:
		return options, "", errors.New("this level's par is 0, so there is no par-1")
	default:
		options.MaxSteps = new(level.result.Cost() + *options.MaxSteps)
	}
	if known {
		label = cmp.Or(label, level.result.Label)
	}
	if label != "" {
		options.Comments = []string{fmt.Sprintf("Label: %.100q", label)}
	}
	if !known {
		return options, "written", nil
	}
	par, expected := level.result.Cost(), "satisfiable"
	if options.MaxSteps != nil && *options.MaxSteps < par {
		expected = "unsatisfiable"
	}
	comment := fmt.Sprintf("Expected: %s. The level records its minimum as %s.", expected, level.result.InWords(par))
	options.Comments = append(options.Comments, comment)
	return options, expected, nil
}

// runBatch lists the files on standard output.
func (e *exporter) runBatch(ctx context.Context, c *console, f *puzzleFlags, arguments []string) error {
	folder := c.outputPath
	switch info, err := os.Stat(folder); {
	case !c.toFile():
		return errors.New("export --batch writes a file for each line, and needs -o DIR")
	case err == nil && !info.IsDir():
		return fmt.Errorf("-o %s: this is no folder, and --batch writes a file for each line", folder)
	case !e.options.Format.HasObjective() && e.limit.steps == nil && e.limit.cost == nil:
		return fmt.Errorf("the format %s cannot ask for a minimum; give --max-steps with a number, par or par-1", e.options.Format)
	}
	c.outputPath = ""
	return runBatch(ctx, c, f, arguments, packJob{format: asText, use: func(out *bufio.Writer, line packLine) (string, int, error) {
		options, expected, err := e.optionsFor(line.Loaded, line.Label)
		if err = cmp.Or(err, solve.CheckExport(line.Puzzle)); err != nil {
			return "", 0, err
		}
		file := *c
		file.outputPath = filepath.Join(folder, fileNameOf(line, options))
		if err := file.writeNew(func(w io.Writer) error { return solve.Export(ctx, w, line.Puzzle, options) }); err != nil {
			return "", 0, err
		}
		var limit any = "-"
		if options.MaxSteps != nil {
			limit = *options.MaxSteps
		}
		writeColumns(out, line.Label, expected, limit)
		fmt.Fprintln(out, printable(file.outputPath))
		return expected, exitYes, nil
	}})
}

var unsafeInName = lazy.Compile(`[^A-Za-z0-9]+`)

// fileNameOf starts with the line's number, so no two of a pack are the same. The limit lets par and par-1 share a folder.
func fileNameOf(line packLine, options solve.ExportOptions) string {
	name := fmt.Sprintf("%04d-%.40s", line.number, line.Label)
	if options.MaxSteps != nil {
		name += fmt.Sprint("-k", *options.MaxSteps)
	}
	return strings.Trim(unsafeInName().ReplaceAllString(name, "-"), "-") + "." + strings.TrimRight(string(options.Format), digits)
}

// outputExtension returns the format that the name given to -o suggests.
func (c *console) outputExtension() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(c.outputPath), "."))
}
