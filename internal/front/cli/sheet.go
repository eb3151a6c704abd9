package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"relight/internal/front/page"
	"relight/internal/front/render"
	"relight/solve"
)

// parTime is how long a sheet searches for the par of a puzzle that is no level.
const parTime = 10 * time.Second

// showPack is show --batch.
func showPack(ctx context.Context, c *console, f *puzzleFlags, arguments []string, format string, noAnswer bool) error {
	if format != "svg" && format != "html" {
		return errors.New("--batch draws a sheet in svg or html; give --format, or -o with that extension")
	}
	sheet := render.Sheet{Answers: !noAnswer}
	search := &searchJob{search: &searchFlags{timeout: timeLimit(parTime)}, format: new(asList), find: solve.Solve}
	add := func(_ *bufio.Writer, line packLine) (string, int, error) {
		r, code := line.found, exitYes
		if r != nil {
			code = codeOfResult(r)
		} else if level, err := checkedLevelOf(line.Loaded); err != nil {
			return "", 0, err
		} else {
			r = level.result
		}
		scene := render.Scene{Puzzle: line.Puzzle, Result: r, Notation: line.Notation}
		scene.Title = printable(fmt.Sprintf("%d. %s", line.number, line.Label))
		return "written", code, sheet.Add(scene, page.RulesOnPaper(line.Puzzle, line.Notation))
	}
	finish := func(w io.Writer) error {
		return sheet.Write(interruptible{ctx, w}, format == "html")
	}
	return runBatch(ctx, c, f, arguments, packJob{search: search, keepsLevels: true, use: add, finish: finish})
}
