package cli

// With --size, BOARD may be left out. For most commands the count of the arguments tells whether it was. For show,
// whose ANSWER may be left out too, and for merge, which takes any number of results, the first file has to tell.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"relight/answer"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// mayGiveBoard reports whether --size leaves it open that an argument is BOARD.
func (f *puzzleFlags) mayGiveBoard() bool {
	return f.hasSize() && f.board == nil && (f.start == nil || f.settings.Game.Numbered())
}

// isLoneAnswer reports whether the only argument of show is ANSWER. With --size that is so unless it holds
// a board, and no list or result. With no flag for the board, it must be a result that holds its own.
func (f *puzzleFlags) isLoneAnswer(ctx context.Context, c *console, argument string) bool {
	if !f.inline() {
		text, _ := c.peek(ctx, argument)
		stated, _ := puzzle.ParseStatement(text)
		return stated.IsResult()
	}
	if !f.mayGiveBoard() {
		return true
	}
	text, isFile := c.peek(ctx, argument)
	if !isFile {
		return true
	}
	if answer.IsJSON(text) {
		return !isPuzzleJSON(text)
	}
	isBoard := func(width, height int) bool {
		options := puzzle.ReadOptions{On: f.reading.On, Width: width, Height: height}
		settings := f.settings
		settings.States = *cmp.Or(f.states, new(int))
		_, err := puzzle.Read(strings.NewReader(text), settings, options)
		return err == nil
	}
	list, err := answer.Notation{}.ParseList(text, nil)
	if err != nil {
		// A board of another size is still a board, and gets the error of one.
		return !isBoard(f.size.Width, f.size.Height) && !isBoard(0, 0)
	}
	hasZero := slices.ContainsFunc(list, func(at puzzle.Point) bool { return at.X == 0 || at.Y == 0 })
	return !hasZero || !isBoard(f.size.Width, f.size.Height)
}

// startsWithBoard reports whether the first argument of merge is BOARD. With --size that is so unless it holds
// a result, or what a shard leaves of one when it is killed.
func (f *puzzleFlags) startsWithBoard(ctx context.Context, c *console, arguments []string) bool {
	if !f.mayGiveBoard() || len(arguments) < 2 {
		return !f.inline()
	}
	text, isFile := c.peek(ctx, arguments[0])
	holdsJSON := answer.IsJSON(text) || strings.Contains(text, `{"`) || strings.Trim(text, "{"+scan.Space) == ""
	return isFile && (!holdsJSON || isPuzzleJSON(text))
}

// isPuzzleJSON reports whether a text is JSON that states a puzzle, and no answer.
func isPuzzleJSON(text string) bool {
	stated, err := puzzle.ParseStatement(text)
	return answer.IsJSON(text) && err == nil && !stated.IsResult()
}
