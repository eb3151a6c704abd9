package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"relight/answer"
	"relight/internal/text"
	"relight/puzzle"
)

// answered is a puzzle with an answer to it, as verify and show take them.
type answered struct {
	puzzle   *puzzle.Puzzle
	result   *answer.Result
	notation answer.Notation
	// isList says that the answer was a bare list, in the user's notation.
	isList bool
	// contradiction is set if the fields of a JSON result disagree.
	contradiction error
}

// loadAnswered reads the answer first, since a JSON result records the game. An
// ANSWER that is no file but starts with a bracket is the list itself.
func (f *puzzleFlags) loadAnswered(ctx context.Context, c *console, boardArguments []string, answerPath string) (*answered, error) {
	boardPath, err := f.boardPath(c, boardArguments)
	if err != nil {
		return nil, err
	}
	settings, err := f.resolve(ctx, c)
	if err != nil {
		return nil, err
	}
	content := answerPath
	if _, err := os.Stat(answerPath); err != nil && strings.HasPrefix(answerPath, "[") {
		answerPath = "the answer"
	} else if err := c.read(ctx, answerPath, func(r io.Reader) error {
		source, err := text.ReadAll(r, text.MaxAnswerBytes)
		content = source.String()
		return err
	}); err != nil {
		return nil, err
	}

	a := &answered{result: new(answer.Result), isList: !answer.IsJSON(content)}
	if !a.isList {
		if a.result, err = answer.ParseJSON(content); errors.Is(err, answer.ErrContradiction) {
			a.contradiction, err = err, nil
		}
		if err == nil {
			err = a.result.Settings.Check()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", nameOf(answerPath), err)
		}
		if settings, err = f.adopt(settings, a.result.Settings); err != nil {
			return nil, err
		}
	}
	if a.puzzle, err = f.read(ctx, c, boardPath, settings); err != nil {
		return nil, err
	}
	a.notation = f.notation(a.puzzle)
	if !a.isList {
		return a, checkSameQuestion(a.puzzle, a.result)
	}
	if a.result.Presses, err = a.notation.ParseList(content, c.notesOn(answerPath)); err != nil {
		return nil, fmt.Errorf("%s: %w", nameOf(answerPath), err)
	}
	return a, nil
}

// adopt fills in from a result what the flags leave open. A result that names no
// game records nothing.
func (f *puzzleFlags) adopt(given, recorded puzzle.Settings) (puzzle.Settings, error) {
	switch {
	case recorded.Game == "":
		return given, nil
	case f.flags.Changed("game") && given.Game != recorded.Game:
		return given, conflict("game", given.Game, recorded.Game)
	case f.flags.Changed("wrap") && given.Wrap != recorded.Wrap:
		return given, conflict("wrap", given.Wrap, recorded.Wrap)
	case given.Press != "" && recorded.Press != "" && given.Press != recorded.Press:
		return given, conflict("press", given.Press, recorded.Press)
	}
	// Goals and patterns have many spellings, so they are compared once they are read.
	recorded.Press = cmp.Or(given.Press, recorded.Press)
	recorded.Goal = cmp.Or(given.Goal, recorded.Goal)
	recorded.Pattern = cmp.Or(given.Pattern, recorded.Pattern)
	return recorded, nil
}

func conflict(flag string, given, recorded any) error {
	return fmt.Errorf("--%s %.40s conflicts with the result, which records %.40q", flag, fmt.Sprint(given), fmt.Sprint(recorded))
}

func checkSameQuestion(p *puzzle.Puzzle, r *answer.Result) error {
	board, used := p.Start(), p.Settings()
	switch {
	case r.Width != 0 && r.Width != board.Width, r.Height != 0 && r.Height != board.Height:
		return fmt.Errorf("the result is for a board of %dx%d, but this one is %dx%d", r.Width, r.Height, board.Width, board.Height)
	case r.Numbered && !p.Numbered():
		return fmt.Errorf("the result lists numbers, but the game %s needs [x,y] pairs", used.Game)
	case r.Settings.Game == "":
	case r.Settings.Goal != "" && r.Settings.Goal != used.Goal:
		return conflict("goal", used.Goal, r.Settings.Goal)
	case r.Settings.Pattern != used.Pattern:
		return conflict("pattern", used.Pattern, r.Settings.Pattern)
	}
	return nil
}

// describe names the question in a few words: "classic 5x5, press on, wrapped".
func describe(p *puzzle.Puzzle) string {
	s, board := p.Settings(), p.Start()
	words := []string{fmt.Sprintf("%s %dx%d", s.Game, board.Width, board.Height)}
	if p.Numbered() {
		words[0] = fmt.Sprintf("%s with %s", s.Game, text.Count(board.Width, "light"))
	}
	if p.Rule() == (puzzle.Unbounded{}) {
		return words[0]
	}
	words = append(words, "press "+string(s.Press))
	if strings.Trim(s.Goal, "01_/") == "" {
		words = append(words, "goal as given")
	} else {
		words = append(words, "goal "+s.Goal)
	}
	if s.Wrap {
		words = append(words, "wrapped")
	}
	if s.Pattern != "" {
		words = append(words, fmt.Sprintf("pattern %.40s", s.Pattern))
	}
	return strings.Join(words, ", ")
}
