package cli

import (
	"fmt"
	"slices"
	"strings"

	"relight/internal/scope"
	"relight/puzzle"

	"github.com/spf13/pflag"
)

func overview() string {
	var s strings.Builder
	s.WriteString("relight finds the provably shortest solution of toggle puzzles.\n\n")
	s.WriteString("Usage:\n  relight COMMAND [BOARD] [flags]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(&s, "  %-9s %s\n", c.name, c.summary)
	}
	s.WriteString(`
Examples:
  relight solve --board 0011/1101/0110/0001
  relight solve --game classic --size 5x5 --start on --format grid

Exit codes:
  0 yes   1 no, proven   2 bad usage or input   3 stopped before a proof
  4 internal fault, or output not written

"relight COMMAND --help" lists a command's flags; "relight --version" names the build.
`)
	return s.String()
}

// sharedFlags are those that mean the same on several commands. The help lists them after a command's own.
var sharedFlags = []struct {
	heading string
	names   []string
}{
	{"The board", []string{"board", "size", "start", "after", "coords"}},
	{"The rules", []string{"game", "states", "goal", "press", "wrap", "pattern", "inside", "costs", "locked"}},
	{"Reading", []string{"on", "alphabet", "header", "transpose", "directed", "encoding"}},
	{"Running", []string{"timeout", "threads", "progress", "output", "quiet", "help"}},
}

func (c command) help(flags *pflag.FlagSet) string {
	var shared strings.Builder
	var listed []string
	for _, group := range sharedFlags {
		refused := func(name string) bool { return !scope.Takes(c.job, puzzle.Setting(name)) }
		shared.WriteString(listFlags(group.heading, flags, slices.DeleteFunc(slices.Clone(group.names), refused)))
		listed = append(listed, group.names...)
	}
	var own []string
	flags.VisitAll(func(f *pflag.Flag) {
		if !slices.Contains(listed, f.Name) {
			own = append(own, f.Name)
		}
	})
	return fmt.Sprintf("Usage: relight %s %s [flags]\n\n%s\n\nExamples:\n  %s\n%s%s", c.name, c.arguments, c.details,
		strings.Join(c.examples, "\n  "), listFlags("Flags", flags, own), &shared)
}

// listFlags describes those of the named flags that a command has.
func listFlags(heading string, flags *pflag.FlagSet, names []string) string {
	group := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	group.SortFlags = false
	for _, name := range names {
		if f := flags.Lookup(name); f != nil {
			// pflag prints "[=true|false]" after a switch unless its value is wrapped like this.
			plain := *f
			plain.Value = struct{ pflag.Value }{f.Value}
			group.AddFlag(&plain)
		}
	}
	if !group.HasFlags() {
		return ""
	}
	return "\n" + heading + ":\n" + group.FlagUsagesWrapped(100)
}
