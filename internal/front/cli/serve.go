package cli

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"

	"github.com/spf13/pflag"

	"relight/internal/base/fault"
	"relight/internal/front/jobs"
	"relight/internal/front/load"
	"relight/internal/front/serve"
	"relight/puzzle"
)

// IBMBoards holds the boards that serve offers, in a folder testdata. Package main sets it, since a
// package can embed only the files below it.
var IBMBoards fs.FS

// defaultPort spells LITE on a telephone's keys.
const defaultPort = 5483

var serveCommand = command{
	name: "serve", arguments: "[BOARD]",
	summary: "open a page on which to enter a board, play it and solve it",
	details: `Serves a page to this machine alone until Ctrl-C, and prints its address. It opens with
BOARD or, without one, with an empty board of Lights Out.`,
	examples: []string{
		"relight serve",
		"relight serve testdata/ponder-30.txt --port 0",
		"relight serve --game classic --size 4x4 --states 3",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		port := new(defaultPort)
		flags.Var(decimal[int]{port}, "port", "listen on port `N` of 127.0.0.1; 0 takes a free one")
		return func(ctx context.Context, c *console, arguments []string) error {
			if *port < 0 || *port > math.MaxUint16 {
				return fmt.Errorf("--port must be from 0 to %d, not %d", math.MaxUint16, *port)
			}
			server, err := f.newServer(ctx, c, arguments)
			if err != nil {
				return err
			}
			listener, url, err := serve.Listen(*port)
			if err != nil {
				return fault.Errorf("%w; choose another with --port, or a free one with --port 0", err)
			}
			defer listener.Close()
			if err := c.print(url + "\n"); err != nil {
				return err
			}
			c.say("Open this address in a browser. Ctrl-C stops the server.")
			if err := server.Serve(ctx, listener); err != nil {
				return exit{exitInternal, err}
			}
			return nil
		}
	},
}

func (f *puzzleFlags) newServer(ctx context.Context, c *console, arguments []string) (*serve.Server, error) {
	var request load.Request
	var err error
	if len(arguments) > 0 || f.inline() {
		request, err = f.request(ctx, c, arguments)
	} else { // unlike other commands, this one does not wait for a board on standard input unless it is told to
		c.stdinNamed = true
		request, err = f.requestFor(ctx, c, nil)
		request = withSample(request)
	}
	if err != nil {
		return nil, err
	}
	first, err := c.load(ctx, request)
	if err != nil {
		return nil, err
	}
	setup, err := jobs.NewSetup(first.Puzzle, f.coords, IBMBoards)
	if err != nil {
		return nil, err
	}
	setup.Given = len(arguments) > 0 || f.board != nil || f.start != nil
	return serve.New(setup)
}

// withSample fills in a request that has no board, with a blank one or a sample of the game's wirings.
func withSample(r load.Request) load.Request {
	r.Settings.Game = cmp.Or(r.Settings.Game, puzzle.Classic)
	if !r.Settings.Game.Numbered() {
		r.Reading.Width, r.Reading.Height = 5, 5
		return r
	}
	r.Board = new(load.Text)
	r.Board.Body, r.Settings.Goal = jobs.Sample(r.Settings.Game)
	return r
}
