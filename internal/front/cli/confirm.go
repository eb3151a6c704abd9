package cli

// The command line with which a user can have a SAT solver confirm a minimum.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/front/load"
	"relight/internal/front/shell"
	"relight/solve"
)

// boardWords returns what names the board on a command line. Level is the board of a result that stands for BOARD, if one does.
func boardWords(flags *pflag.FlagSet, level string, arguments []string) (words []string) {
	for _, name := range strings.Fields("board size start on alphabet header encoding css logicals transpose directed distance generator " +
		"stabilizer gauge side") {
		switch f := flags.Lookup(name); {
		case !f.Changed:
		case f.Value.Type() == "bool":
			words = append(words, strings.TrimSuffix("--"+name+"="+f.Value.String(), "=true"))
		default:
			words = append(words, "--"+name, f.Value.String())
		}
	}
	switch inline := flags.Changed("board") || flags.Changed("size"); {
	case level != "":
		return append(words, "--board", level)
	case !inline && (len(arguments) == 0 || arguments[0] == "-"):
		return append(words, "BOARD")
	}
	return append(words, arguments...)
}

// exportCommandLine returns the command that exports the puzzle as given, with a limit on its steps.
func exportCommandLine(l load.Loaded, board []string, maxSteps int) string {
	stated := l.Question().Statement()
	if slices.Contains(board, "--start") {
		stated.Start = ""
	}
	words := slices.Concat([]string{"relight", "export"}, board, shell.Flags(stated.Settings, answer.XY(l.Question())), load.AfterWords(l.Question(), stated.After))
	return fmt.Sprintf("%s --raw --format cnf %s %d", shell.Join(words...), shell.Flag(solve.LimitOf(l.Question())), maxSteps)
}
