package cli

// The question comes from the user, and never from the answer. A result that could choose its own goal or start would
// be a proven answer to whatever suits it.

import (
	"errors"
	"slices"
	"strings"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/front/shell"
	"relight/puzzle"
	"relight/solve"
)

// lentBy returns what a result may add to the settings that the user gave. Once the game is named, that is nothing.
// Otherwise it is the rules and a named goal, which the verdict then spells out. A level that stands for BOARD gives all,
// and one without a grid is a start for the wiring that BOARD holds.
func (f *puzzleFlags) lentBy(r *answer.Result, given puzzle.Settings) (lent puzzle.Statement) {
	switch {
	case given.Game != "":
		return lent
	case f.isLevel:
		lent.Settings, lent.After = r.Settings, r.After
	default:
		lent.Settings = puzzle.Settings{Game: r.Game, Press: r.Press, Wrap: r.Wrap, Pattern: r.Pattern, States: r.States}
		if !isRows(r.Goal) {
			lent.Goal = r.Goal
		}
		if r.Board != "" && r.Game.Numbered() {
			lent.Start = r.Start
		}
	}
	lent.Wrap = lent.Wrap && !f.flags.Changed("wrap")
	return lent
}

// checkQuestion refuses a result for another puzzle, and lists the flags that would ask for that one.
func checkQuestion(r *answer.Result, q solve.Question) error {
	p, err := puzzleOf(q), solve.Matches(q, r)
	if err == nil || errors.Is(err, fault.Distance) {
		return err
	}
	settings := r.Settings
	if settings.Game == "" {
		settings.Game = p.Settings().Game
	}
	words := shell.Flags(settings)
	if r.Board != "" && !r.Numbered {
		words = append(words, "--board", r.Board)
	} else if r.Board != "" && settings.Start == "" {
		words = append(words, "--start", r.Board)
	}
	return fault.Errorf("%w; its question is asked with %s", err, abridge(slices.Concat(words, afterWords(p, r.After))))
}

// afterWords returns the flag that gives some moves, if there are any.
func afterWords(p *puzzle.Puzzle, moves []puzzle.Point) []string {
	if len(moves) == 0 {
		return nil
	}
	var list strings.Builder
	answer.XY(p).WriteList(&list, moves) // a Builder cannot fail
	return []string{"--after", list.String()}
}

// abridge joins words for a message. Rows may be millions of digits.
func abridge(words []string) string {
	const maxBytes = 200
	for i, word := range words {
		if len(word) > maxBytes {
			words[i] = "..."
		}
	}
	return shell.Join(words...)
}
