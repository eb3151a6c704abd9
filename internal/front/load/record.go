package load

import (
	"errors"
	"slices"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/front/shell"
	"relight/puzzle"
	"relight/solve"
)

// CheckRecord refuses a result for another puzzle, and lists the flags that would ask for that one.
func (l Loaded) CheckRecord(r *answer.Result) error {
	p, err := l.Puzzle, solve.Matches(l.Question(), r)
	if err == nil || errors.Is(err, fault.Distance) || p == nil {
		return err
	}
	settings := r.Settings
	if settings.Game == "" {
		settings.Game = p.Settings().Game
	}
	words := shell.Flags(settings, answer.XY(p))
	if r.Board != "" && !r.Numbered {
		words = append(words, "--board", r.Board)
	} else if r.Board != "" && settings.Start == "" {
		words = append(words, "--start", r.Board)
	}
	return fault.Errorf("%w; its question is asked with %s", err, abridge(slices.Concat(words, AfterWords(p, r.After))))
}

// AfterWords returns the flag that gives some moves, if there are any.
func AfterWords(p answer.Question, moves []puzzle.Point) []string {
	if len(moves) == 0 {
		return nil
	}
	return []string{"--after", answer.XY(p).List(moves)}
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
