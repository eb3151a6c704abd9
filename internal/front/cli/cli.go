// Package cli is the command line: a file for each command, and a few for what
// they share.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/internal/scope"
)

// command is one verb of the program.
type command struct {
	name, arguments string
	summary         string
	details         string
	examples        []string
	// job is set if it refuses some flags whatever their value. Its help leaves those out.
	job scope.Job
	// declare adds the command's flags, and returns what runs it once they are parsed.
	declare func(flags *pflag.FlagSet) action
}

type action func(ctx context.Context, c *console, arguments []string) error

var commands = []command{
	solveCommand, hintCommand, closestCommand, verifyCommand, proveCommand, exportCommand, importCommand,
	analyzeCommand, decodeCommand, generateCommand, showCommand, serveCommand, mergeCommand,
}

// Run runs the program, and returns its exit code.
func Run(ctx context.Context, arguments []string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	c := &console{stdin: stdin, stdout: stdout, stderr: stderr, encoding: textEncoding{codec: scan.UTF8}}
	c.interrupted, c.stderrIsTerminal = func() bool { return ctx.Err() != nil }, isTerminal(stderr)
	defer func() {
		if fault := recover(); fault != nil {
			code = c.report(exit{exitInternal, fmt.Errorf("internal error: %v", fault)})
		}
	}()
	return c.report(dispatch(ctx, c, arguments))
}

func dispatch(ctx context.Context, c *console, arguments []string) error {
	if len(arguments) == 0 {
		fmt.Fprint(c.stderr, overview())
		return exit{code: exitUsage}
	}
	name, arguments := arguments[0], arguments[1:]
	switch {
	case name == "help" && len(arguments) > 0:
		name = arguments[0]
		arguments = []string{"--help"}
	case name == "help", name == "--help", name == "-h":
		return c.print(overview())
	case name == "--version", name == "version":
		return c.print("relight " + buildName() + "\n")
	}
	at := slices.IndexFunc(commands, func(known command) bool { return known.name == name })
	if at < 0 {
		return unknownCommand(name)
	}
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	run := commands[at].declare(flags)
	flags.Var(&c.encoding, "encoding", "the encoding of files that are not UTF-8, such as windows-1252")
	flags.StringVarP(&c.outputPath, "output", "o", "", "write to `FILE`, replacing it only once the new one is whole")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print nothing but the answer and errors")
	help := flags.BoolP("help", "h", false, "show this help")
	if err := flags.ParseAll(arguments, func(f *pflag.Flag, value string) error { return setOnce(flags, f, value) }); err != nil {
		return explainFlagError(flags, err)
	}
	if *help {
		return c.print(commands[at].help(flags))
	}
	if flags.Lookup("batch") != nil {
		c.takesPacks = name
	}
	if format := flags.Lookup("format"); format != nil && !format.Changed && c.outputExtension() == string(asJSON) {
		_ = format.Value.Set(string(asJSON)) // a command that has no such format refuses the extension itself
	}
	c.stdinNamed = slices.Contains(flags.Args(), "-")
	flags.Visit(func(f *pflag.Flag) { c.stdinNamed = c.stdinNamed || f.Name != "output" && f.Value.String() == "-" })
	if name == serveCommand.name || c.toFile() {
		return run(ctx, c, flags.Args())
	}
	// The answer may be hours away, and only writing it would show that nothing waits for it any more. That is also how a
	// search ends with the Python that started it.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchPipe(ctx, c.stdout, func() { cancel(errReaderLeft) })
	return run(ctx, c, flags.Args())
}

var errReaderLeft = errors.New("nothing reads the output any more")

// setOnce refuses a second value for a flag, as either one could be what was meant.
func setOnce(flags *pflag.FlagSet, f *pflag.Flag, value string) error {
	earlier, given := f.Value.String(), f.Changed
	if err := flags.Set(f.Name, value); err != nil || !given || f.Value.String() == earlier {
		return err
	}
	advice := "give it once"
	if f.Name == "locked" || f.Name == "after" {
		advice += ", with all the presses in one list"
	}
	return fmt.Errorf("--%s is given twice, as %.40q and as %.40q; %s", f.Name, earlier, value, advice)
}

func unknownCommand(name string) error {
	var names []string
	for _, known := range commands {
		names = append(names, known.name)
	}
	if !strings.HasPrefix(name, "-") {
		return phrase.Unknown("command", name, names)
	}
	if meant, ok := phrase.Closest(strings.TrimLeft(name, "-"), []string{"help", "version"}); ok {
		return fmt.Errorf("unknown flag %s; did you mean --%s?", name, meant)
	}
	return fmt.Errorf("a command must come before %s; choose from %s", name, strings.Join(names, ", "))
}

func explainFlagError(flags *pflag.FlagSet, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := invalid.Unwrap().Error()
		if strings.HasPrefix(cause, "strconv.") {
			cause = "expected a whole number in range"
			if invalid.GetFlag().Value.Type() == "bool" {
				cause = "it takes no value"
			}
		}
		return fmt.Errorf("--%s %q: %s", invalid.GetFlag().Name, invalid.GetValue(), cause)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	dashes, typed := "--", unknown.GetSpecifiedName()
	if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
		dashes, typed = "-", shorthands
	}
	if meant, ok := phrase.Closest(typed, names); ok {
		return fmt.Errorf("unknown flag %s%s; did you mean --%s?", dashes, typed, meant)
	}
	return fmt.Errorf("unknown flag %s%s; see relight %s --help", dashes, typed, flags.Name())
}
