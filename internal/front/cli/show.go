package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"relight/internal/base/phrase"
	"relight/internal/front/page"
	"relight/internal/front/render"
)

var pictureFormats = []string{"text", "svg", "png", "html"}

var showCommand = command{
	name: "show", arguments: "BOARD [ANSWER]",
	summary: "draw a board, or a solution step by step",
	details: `Draws the board and, given a press list or a JSON result, its presses. The html format is
one page on which to step through the solution, or to play the board; it alone
draws the games without a grid. With --batch, a pack becomes numbered puzzles with their
pars, on pages that fit A4 and Letter, and then the answers unless --no-answer is given.`,
	examples: []string{
		"relight show testdata/ponder-4.txt '[(1,1),(2,4),(2,3),(4,4)]'",
		"relight solve testdata/ponder-30.txt | relight show testdata/ponder-30.txt - -o solution.html",
		"relight generate --game classic --size 5x5 --steps 3..12 --format json | relight show --batch -o sheet.html",
	},
	declare: func(flags *pflag.FlagSet) action {
		f := declarePuzzleFlags(flags)
		var format string
		declareChoice(flags, &format, "format", "the kind of picture, if -o does not tell (default text)",
			pictureFormats...)
		noAnswer := flags.Bool("no-answer", false, "draw the puzzle alone, with its label and par")
		batch := flags.Bool("batch", false, "draw a pack as one sheet to print, in svg or html")
		return func(ctx context.Context, c *console, arguments []string) error {
			format, err := c.pictureFormat(format)
			if err != nil {
				return err
			}
			if *batch {
				return showPack(ctx, c, f, arguments, format, *noAnswer)
			}
			draw, err := c.chooseDrawing(ctx, format)
			if err != nil {
				return err
			}
			scene, err := f.loadScene(ctx, c, arguments, *noAnswer)
			if err != nil {
				return err
			}
			return c.write(func(w io.Writer) error { return draw(interruptible{ctx, w}, scene) })
		}
	},
}

// pictureFormat returns the one that was given, or else that of -o.
func (c *console) pictureFormat(format string) (string, error) {
	if format == "" {
		format = c.outputExtension()
		switch {
		case format == "htm":
			format = "html"
		case format != "" && format != "txt" && !slices.Contains(pictureFormats, format):
			return "", fmt.Errorf("-o %s: no picture format has this extension; give --format: %s",
				c.outputPath, phrase.Choices(pictureFormats))
		}
	}
	return format, nil
}

func (c *console) chooseDrawing(ctx context.Context, format string) (func(io.Writer, render.Scene) error, error) {
	onTerminal := !c.toFile() && isTerminal(c.stdout)
	switch format {
	case "svg":
		return render.SVG, nil
	case "html":
		return func(w io.Writer, s render.Scene) error {
			saved := page.Saved{Title: s.Title, Par: s.Par, Puzzle: s.Puzzle, Result: s.Result, Notation: s.Notation}
			return page.Save(ctx, w, saved)
		}, nil
	case "png":
		if onTerminal {
			return nil, errors.New("a PNG would garble the terminal; give -o FILE")
		}
		return render.PNG, nil
	}
	terminal := render.Terminal{Columns: columnsOf(nil)}
	if onTerminal {
		terminal.Columns = columnsOf(c.stdout)
		terminal.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return func(w io.Writer, scene render.Scene) error { return render.Text(w, scene, terminal) }, nil
}

// loadScene reads BOARD, and ANSWER if there is one.
func (f *puzzleFlags) loadScene(ctx context.Context, c *console, arguments []string, noAnswer bool) (scene render.Scene, err error) {
	board, a := arguments, new(answered)
	if last := len(arguments) - 1; last >= 1 || last == 0 && f.isLoneAnswer(ctx, c, arguments[0]) {
		board = arguments[:last]
		a, err = f.loadCheckedAnswer(ctx, c, board, arguments[last])
	} else {
		a.Loaded, err = f.load(ctx, c, board)
	}
	if err != nil {
		return scene, err
	}
	if level, err := checkedLevelOf(a.Loaded); noAnswer && a.result == nil && level != nil && err == nil {
		a = level // it was given as BOARD, and still has its par
	}
	scene = render.Scene{Puzzle: a.Puzzle, Result: a.result, Notation: a.Notation, Subtitle: describe(a.Loaded)}
	scene.Title = string(a.Puzzle.Settings().Game)
	if len(board) == 1 && board[0] != "-" {
		scene.Title = printable(filepath.Base(board[0]))
	}
	if a.result != nil && a.result.Label != "" {
		scene.Title = printable(a.result.Label)
	}
	if noAnswer {
		scene = scene.WithoutAnswer()
	}
	return scene, nil
}

// loadCheckedAnswer refuses an invalid answer, so that no picture shows one.
func (f *puzzleFlags) loadCheckedAnswer(ctx context.Context, c *console, board []string, answerArgument string) (*answered, error) {
	a, err := f.loadAnswered(ctx, c, board, answerArgument)
	if err != nil {
		return nil, err
	}
	if err := a.insistOnValid(); err != nil {
		return nil, err
	}
	if !a.isList {
		c.say("Showing " + describe(a.Loaded) + ".")
	}
	return a, nil
}

// interruptible stops a long output when ctx ends.
type interruptible struct {
	ctx context.Context
	io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}
