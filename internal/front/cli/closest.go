package cli

import (
	"github.com/spf13/pflag"

	"relight/internal/scope"
	"relight/solve"
)

var closestCommand = command{
	name: "closest", arguments: "BOARD",
	job:     scope.Closest,
	summary: "find the fewest bulbs that must stay wrong",
	details: `Prints presses that leave the fewest bulbs wrong; they need not be few. Any bulb may
be pressed, except in the game infinite.`,
	examples: []string{
		"relight closest --game lamps --size 17x17 --format grid",
		"relight closest --game classic --board 10000/00000/00000/00000/00000",
	},
	declare: func(flags *pflag.FlagSet) action { return declareSearchJob(flags, solve.Closest).run },
}
