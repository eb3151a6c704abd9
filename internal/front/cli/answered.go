package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/read/scan"
	"relight/puzzle"
	"relight/solve"
)

// answered is a puzzle with an answer to it, as verify and show take them.
type answered struct {
	puzzle   *puzzle.Puzzle
	question solve.Question
	result   *answer.Result
	notation answer.Notation
	// isList says that the answer was a bare list, in the user's notation.
	isList bool
	// contradiction is set if the fields of a JSON result disagree.
	contradiction error
}

// loadAnswered reads the answer before the board, since a JSON result may name the game. A generated
// level on a grid records its board too, which stands for BOARD if there is no other.
func (f *puzzleFlags) loadAnswered(
	ctx context.Context, c *console, boardArguments []string, answerArgument string,
) (*answered, error) {
	name, content, err := c.readAnswer(ctx, answerArgument)
	if err != nil {
		return nil, err
	}

	a := &answered{result: new(answer.Result), isList: !answer.IsJSON(content)}
	if !a.isList {
		if err := a.parseResult(content); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	named := len(boardArguments) > 0 || f.inline() || f.flags.Changed("start")
	if !named && a.result.Board != "" && !a.result.Numbered && !c.hasInput(ctx) {
		f.isLevel = true
		_ = f.flags.Set("board", a.result.Board) // any text is a valid value
	}
	boardPath, err := f.boardPath(c, boardArguments)
	if err != nil {
		return nil, err
	}
	a.puzzle, err = f.read(ctx, c, boardPath, a.result)
	if err != nil {
		return nil, err
	}
	a.notation, a.question = f.notation(a.puzzle), f.question(a.puzzle)
	if !a.isList {
		return a, checkQuestion(a.result, a.question)
	}
	a.result.Presses, err = parsePresses(content, a.puzzle, a.notation, c.notesOn(name))
	if err != nil && f.blank && f.mayGiveBoard() {
		err = fault.Errorf("%w (this was read as ANSWER, for a blank board)", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

// isLiteral reports whether an argument is itself a list or a grid of presses, and no file.
func isLiteral(argument string) bool {
	_, err := os.Stat(argument)
	isNumbers := strings.ContainsAny(argument, digits) && strings.Trim(argument, digits+"rc(),-_/ \n") == ""
	return err != nil && (strings.HasPrefix(argument, "[") || isNumbers)
}

// readAnswer returns the text of ANSWER, and what messages call it.
func (c *console) readAnswer(ctx context.Context, argument string) (name, content string, err error) {
	if isLiteral(argument) {
		return "the answer", argument, nil
	}
	err = c.read(ctx, argument, func(r io.Reader) error {
		source, err := scan.ReadAll(r, scan.MaxAnswerBytes)
		content = source.String()
		return err
	})
	return nameOf(argument), content, err
}

// peek returns the text of a file, and keeps it for whoever reads the file next, since a pipe can be read only once.
func (c *console) peek(ctx context.Context, path string) (text string, isFile bool) {
	if isLiteral(path) {
		return "", false
	}
	_, text, err := c.readAnswer(ctx, path)
	c.peeked = &peeked{path, text, err}
	return text, err == nil
}

// parseResult reads a JSON result. One that contradicts itself is an invalid answer and not
// bad input, so that fault is kept for the checker to report.
func (a *answered) parseResult(content string) error {
	result, err := answer.ParseJSON(content)
	if err != nil && !errors.Is(err, answer.ErrContradiction) {
		return err
	}
	a.result = result
	a.contradiction = err
	return result.Settings.Check()
}
