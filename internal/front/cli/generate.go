package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"relight/internal/scope"
	"relight/level"
	"relight/puzzle"
)

var generateCommand = command{
	name: "generate", arguments: "--size WxH",
	job:     scope.Generate,
	summary: "make random solvable boards, or a pack of levels",
	details: `Prints a board drawn uniformly from the solvable ones or, with --steps, one whose proven
minimum is just that. With --count or a range of steps each board takes one line, for
solve --batch. A BOARD in place of --size gives the shape: its missing bulbs, or its wiring.
Without a grid, what is printed is a start, for --start.

--timeout counts for each board. If some boards do not exist or are not found, the others
are still written, and the exit code is 3.`,
	examples: []string{
		"relight generate --size 30x30 --seed 1",
		"relight generate --game classic --size 5x5 --steps 12 --count 10 --seed 1",
		"relight generate --game classic --size 5x5 --steps 3..12 --count 50 --unique --distinct --format json",
	},
	declare: func(flags *pflag.FlagSet) action {
		g := generator{puzzle: declarePuzzleFlags(flags), search: declareSearchFlags(flags), format: asText}
		flags.Var(decimal[uint64]{&g.pack.Seed}, "seed", "the same `N` gives the same boards (default random)")
		flags.Var(stepRange{&g.pack.Steps}, "steps", "make boards whose proven minimum is K, or rises evenly from K to L")
		flags.Var(count{&g.count, 30}, "count", "make N boards, one on each line (default one for each number of steps)")
		flags.BoolVar(&g.pack.Unique, "unique", false, "make only boards with one shortest press set")
		flags.BoolVar(&g.pack.Distinct, "distinct", false, "make no two that are the same, turned or mirrored")
		declareChoice(flags, &g.format, "format", "the boards, or a result with its board on each line", asText, asJSON)
		return func(ctx context.Context, c *console, arguments []string) error {
			return g.run(ctx, c, arguments, flags.Changed("seed"))
		}
	},
}

type generator struct {
	puzzle *puzzleFlags
	search *searchFlags
	format resultFormat
	pack   level.Pack
	count  *int

	made, repeats, unproven int
	// shortfall says which boards are missing. It is no failure of the output, which keeps the others.
	shortfall error
}

func (g *generator) run(ctx context.Context, c *console, arguments []string, seeded bool) error {
	if len(arguments) == 0 && !g.puzzle.inline() {
		return errors.New("generate needs --size WxH, or a BOARD for its shape")
	}
	request, err := g.puzzle.request(ctx, c, arguments)
	if err != nil {
		return err
	}
	request.NeedsNoGoal = true
	l, err := c.load(ctx, request)
	if err != nil {
		return err
	}
	like := l.Puzzle
	if err := scope.Check(scope.Generate, like); err != nil {
		return err
	}
	if request.Start != nil && !strings.Contains(request.Start.Body, "_") {
		c.say("generate makes starts of its own, so --start changes nothing.")
	}
	if !seeded {
		g.pack.Seed = rand.Uint64N(1e9)
	}
	if err := c.write(func(w io.Writer) error { return g.writeBoards(ctx, c, w, like) }); err != nil {
		return err
	}
	if !seeded {
		c.say(fmt.Sprintf("Made with --seed %d.", g.pack.Seed))
	}
	if g.repeats > 0 {
		c.say(fmt.Sprintf("Repeats of an earlier board, perhaps turned or mirrored: %d of %d. --distinct avoids them.",
			g.repeats, g.made))
	}
	if g.unproven > 0 {
		c.say(fmt.Sprintf("Results that were stopped before a proof: %d of %d.", g.unproven, g.made))
		return exit{exitStopped, g.shortfall}
	}
	return g.shortfall
}

func (g *generator) writeBoards(ctx context.Context, c *console, w io.Writer, like *puzzle.Puzzle) error {
	pack := g.pack
	pack.Count = g.boards()
	pack.Solved = g.format == asJSON
	pack.TimeLimit = time.Duration(g.search.timeout)
	untimed := *g.search // the pack starts the clock again for each board
	untimed.timeout = 0
	ctx, options, clearProgress := untimed.begin(ctx, c)
	for made, err := range level.GeneratePack(ctx, like, pack, options) {
		clearProgress()
		if errors.Is(err, level.ErrNoBoard) && g.made > 0 {
			g.shortfall = err
			return nil
		}
		if err == nil {
			err = g.writeLevel(w, made)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *generator) boards() int {
	switch {
	case g.count != nil:
		return *g.count
	case g.pack.Steps != nil:
		return g.pack.Steps.Last - g.pack.Steps.First + 1
	}
	return 1
}

func (g *generator) writeLevel(w io.Writer, made level.Level) (err error) {
	g.made++
	if made.Repeat {
		g.repeats++
	}
	if made.Result != nil && !made.Result.Proven() {
		g.unproven++
	}
	switch {
	case g.format == asJSON:
		err = made.Result.WriteJSON(w)
	case g.count == nil && g.boards() == 1:
		_, err = io.WriteString(w, asRows(made.Puzzle.Line()))
	default:
		_, err = io.WriteString(w, made.Puzzle.Line()+"\n")
	}
	return err
}

// stepRange is a number of steps, or a first and a last. It is nil until it is given.
type stepRange struct{ value **level.StepRange }

func (r stepRange) Type() string { return "K[..L]" }

func (r stepRange) String() string {
	if *r.value == nil {
		return ""
	}
	return fmt.Sprintf("%d..%d", (*r.value).First, (*r.value).Last)
}

func (r stepRange) Set(s string) error {
	from, to, isRange := strings.Cut(s, "..")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.ParseUint(from, 10, 30)
	last, lastErr := strconv.ParseUint(to, 10, 30)
	if firstErr != nil || lastErr != nil || first > last {
		return errors.New("expected a whole number from 0 to a billion, or a rising range such as 3..12")
	}
	*r.value = &level.StepRange{First: int(first), Last: int(last)}
	return nil
}
