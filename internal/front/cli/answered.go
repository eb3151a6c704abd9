package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/front/load"
	"relight/internal/read/scan"
)

// answered is a puzzle with an answer to it, as verify and show take them.
type answered struct {
	load.Loaded
	result *answer.Result
	// level is the board of a result that stands for BOARD.
	level string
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
	var noFile error
	if err != nil && f.isNames(answerArgument) {
		name, content, noFile, err = "the answer", answerArgument, err, nil
	}
	if err != nil {
		return nil, err
	}

	a := &answered{result: new(answer.Result), isList: !answer.IsJSON(content)}
	if !a.isList {
		if err := a.parseResult(content); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	var request load.Request
	named := len(boardArguments) > 0 || f.inline() || f.start != nil
	if !named && a.result.Board != "" && !a.result.Numbered && !c.hasInput(ctx) {
		a.level = a.result.Board
		request, err = f.requestFor(ctx, c, &load.Text{File: name, Body: a.level})
	} else {
		request, err = f.request(ctx, c, boardArguments)
	}
	request.Answer, request.IsLevel = a.result, a.level != ""
	if err == nil {
		a.Loaded, err = c.load(ctx, request)
	}
	if err != nil {
		return nil, err
	}
	if !a.isList {
		return a, a.CheckRecord(a.result)
	}
	switch {
	case noFile != nil && a.Question().Statement().Names == nil:
		return nil, noFile
	case a.Puzzle != nil:
		a.result.Presses, err = load.Presses(content, a.Puzzle, a.Notation, c.notesOn(name))
	case a.Code.IsPauli():
		err = errors.New("a stabilizer code needs its result as JSON, which analyze writes with -o NAME.json")
	default:
		a.result.Presses, err = a.Notation.ParseList(content, c.notesOn(name))
	}
	if err != nil && request.Board == nil && f.mayGiveBoard() {
		err = fault.Errorf("%w (this was read as ANSWER, for a blank board)", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

// levelOf takes the result that stood for the board as its answer. It returns nil if there was none.
func levelOf(l load.Loaded) (*answered, error) {
	if l.Level == "" {
		return nil, nil
	}
	a := &answered{Loaded: l}
	if err := a.parseResult(l.Level); err != nil {
		return nil, err
	}
	a.level = a.result.Board
	return a, a.CheckRecord(a.result)
}

// checkedLevelOf also refuses an invalid one.
func checkedLevelOf(l load.Loaded) (*answered, error) {
	a, err := levelOf(l)
	if a == nil || err != nil {
		return nil, err
	}
	return a, a.insistOnValid()
}

func (a *answered) insistOnValid() error {
	if err := a.check(); err != nil {
		return exit{exitNo, fmt.Errorf("the answer is invalid for %s: %w", describe(a.Loaded), err)}
	}
	return nil
}

// hasPar reports whether a result records the minimum of its puzzle.
func hasPar(r *answer.Result) bool { return r.Status == answer.Optimal && r.Kind() == answer.Solution }

const digits = "0123456789"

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
	text, err := c.readText(ctx, "", argument, scan.MaxAnswerBytes)
	return text.File, text.Body, err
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
