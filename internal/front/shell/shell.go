// Package shell writes command lines, for users to copy.
package shell

import (
	"slices"
	"strings"

	"relight/answer"
	"relight/internal/base/lazy"
	"relight/puzzle"
)

// Flag returns the flag of a setting.
func Flag(key puzzle.Setting) string { return "--" + strings.ReplaceAll(string(key), "_", "-") }

// Flags returns the words that give some settings. It leaves out what their game implies, and writes locks in a notation.
func Flags(s puzzle.Settings, n answer.Notation) []string {
	words := []string{"--game", string(s.Game.Usual().Game)}
	for key, value := range s.Unusual() {
		words = append(words, Flag(key))
		switch value := value.(type) {
		case bool:
		case puzzle.Presses:
			words = append(words, n.List(value))
		default:
			words = append(words, puzzle.Spell(value))
		}
	}
	return words
}

var safeWord = lazy.Compile(`^[\w./:=+,-]+$`)

// Join makes one line of some words, and quotes those that a shell would change.
func Join(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !safeWord().MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
