package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"relight/encode"
	"relight/internal/base/phrase"
	"relight/solve"
)

var exportCommand = command{
	name: "export", arguments: "BOARD",
	summary: "write the problem for an outside solver",
	details: `Writes the puzzle as a problem whose optimum is the fewest steps. Variables 1 to N are
the N presses, top row first; with --states, each press has the binary digits of its count.
The formats cnf and xcnf need --max-steps.`,
	examples: []string{
		"relight export testdata/ponder-30.txt --format cnf --max-steps 429 -o bonus.cnf",
		"relight export --game classic --size 5x5 --start on --raw --format opb",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		f.declareCode(flags, asksDistance)
		var options solve.ExportOptions
		declareChoice(flags, &options.Format, "format", "the file format, if -o does not tell", encode.Formats()...)
		var limit limitFlags
		limit.declare(flags, "allow at most N steps")
		flags.BoolVar(&options.Raw, "raw", false, "state the puzzle as given, without elimination")
		return func(ctx context.Context, c *console, arguments []string) error {
			if options.Format == "" {
				options.Format = encode.Format(c.outputExtension())
				if options.Format.Check() != nil {
					return fmt.Errorf("export needs --format: %s", phrase.Choices(encode.Formats()))
				}
			}
			l, err := f.load(ctx, c, arguments)
			if err == nil {
				options.MaxSteps, err = limit.on(l.Question())
			}
			if err != nil {
				return err
			}
			return c.write(func(w io.Writer) error { return solve.Export(ctx, w, l.Question(), options) })
		}
	},
}

// outputExtension returns the format that the name given to -o suggests.
func (c *console) outputExtension() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(c.outputPath), "."))
}
