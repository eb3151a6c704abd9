// Package guess recognises the game of a text that is no board.
package guess

import (
	"regexp"
	"strings"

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
	mark *regexp.Regexp
}{
	{puzzle.Flip, regexp.MustCompile(`^\s*["<]?(` + link + `)?\d+(x\d+)?([cr]?(:|%3A)[[:xdigit:]]|[cr](#|%23)\w)`)},
	{puzzle.Buttons, regexp.MustCompile(`^\s*"?\[[.#\d]+\]\s*\(`)},
	{puzzle.Flip, regexp.MustCompile(`^\s*SAVEFILE:.*\n`)},
	{puzzle.Graph, regexp.MustCompile(`(?i)^\s*%+MatrixMarket .* pattern symmetric\s*\n`)},
	{puzzle.Matrix, regexp.MustCompile(`(?i)^\s*%+MatrixMarket .*\n`)},
	{puzzle.Matrix, regexp.MustCompile(comments + `(p [cx]nf .*\n|x ?-?[1-9].* 0\s*\n)`)},
	{puzzle.Buttons, regexp.MustCompile(comments + `([^:\n]+: *\pL.*\n\s*)*[^:\n]+: *\w.*,.*\n\s*[^:\n]+: *\w`)},
	{puzzle.Graph, regexp.MustCompile(comments + `(p (edges?|col|sp|tw) .*\n|(` + anyEdge + `)+` + laterEdge + `)`)},
}

// Game recognises a text that cannot be a board. For any other it returns "".
func Game(text string) puzzle.Game {
	start := text[:min(len(text), HeadBytes)]
	if !strings.ContainsAny(start, ":#%(\n") { // most lines of a pack, at a fraction of the cost
		return ""
	}
	for _, m := range gameMarks {
		if m.mark.MatchString(start) {
			return m.game
		}
	}
	return ""
}
