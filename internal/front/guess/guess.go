// Package guess recognises the game of a text that is no board.
package guess

import (
	"strings"

	"relight/internal/base/lazy"
	"relight/puzzle"
)

// HeadBytes is how much of a file shows what kind it is.
const HeadBytes = 4096

// The parts of the marks.
const (
	link     = `\w\S*[/.]\S*(#|%23)`
	comments = `^\s*((c|#|%|//).*\n\s*)*`
	anyEdge  = `\d+[ \t,]+\d+[ \t]*(\{.*)?\r?\n`
	// Below its dimensions, a board of two states has no number above 1.
	laterEdge = `(\d+[ \t,]+([2-9]|\d\d+)|([2-9]|\d\d+)[ \t,]+\d+)[ \t]*(\{.*)?(\r?\n|$)`
)

// gameMarks are tried in order. Only the first two can match a single line, as a pack has them.
var gameMarks = []struct {
	game puzzle.Game
	mark lazy.Regexp
}{
	{puzzle.Flip, lazy.Compile(`^\s*["<]?(` + link + `)?\d+(x\d+)?([cr]?(:|%3A)[[:xdigit:]]|[cr](#|%23)\w)`)},
	{puzzle.Buttons, lazy.Compile(`^\s*"?\[[.#\d]+\]\s*\(`)},
	{puzzle.Flip, lazy.Compile(`^\s*SAVEFILE:.*\n`)},
	{puzzle.Graph, lazy.Compile(`(?i)^\s*%+MatrixMarket .* pattern symmetric\s*\n`)},
	{puzzle.Matrix, lazy.Compile(`(?i)^\s*%+MatrixMarket .*\n`)},
	{puzzle.Matrix, lazy.Compile(comments + `(p [cx]nf .*\n|x ?-?[1-9].* 0\s*\n)`)},
	{puzzle.Buttons, lazy.Compile(comments + `([^:\n]+: *\pL.*\n\s*)*[^:\n]+: *\w.*,.*\n\s*[^:\n]+: *\w`)},
	{puzzle.Graph, lazy.Compile(comments + `(p (edges?|col|sp|tw) .*\n|(` + anyEdge + `)+` + laterEdge + `)`)},
}

// Game recognises a text that cannot be a board. For any other it returns "".
func Game(text string) puzzle.Game {
	start := text[:min(len(text), HeadBytes)]
	if !strings.ContainsAny(start, ":#%(\n") { // most lines of a pack, at a fraction of the cost
		return ""
	}
	for _, m := range gameMarks {
		if m.mark().MatchString(start) {
			return m.game
		}
	}
	return ""
}
