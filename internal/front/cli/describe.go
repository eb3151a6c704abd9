package cli

// Saying what was read. A right answer to another puzzle than the one that was meant looks like any other,
// so every verdict names its puzzle.

import (
	"fmt"
	"slices"
	"strings"

	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/puzzle"
)

const assumedGame = "The game ponder was assumed; --game chooses other rules, such as classic for Lights Out."

// shapeOf names the game and the shape: "classic 25x1", or "graph with 9 lights, 3 states".
func shapeOf(p *puzzle.Puzzle) string {
	game, board := p.Settings().Game, p.Start()
	shape := fmt.Sprintf("%s %dx%d", game, board.Width, board.Height)
	switch {
	case game == puzzle.Matrix:
		shape = fmt.Sprintf("%s with %s and %s",
			game, phrase.Count(board.Width, "light"), phrase.Count(p.Presses(), "press"))
	case p.Numbered():
		shape = fmt.Sprintf("%s with %s", game, phrase.Count(board.Width, "light"))
	}
	if p.States() > 2 {
		shape += fmt.Sprintf(", %d states", p.States())
	}
	return shape
}

// describe names the question in a few words: "classic 5x5, press on, goal off, wrapped".
func describe(l load.Loaded) string {
	p := l.Puzzle
	if p == nil {
		return "the distance of " + l.Code.String()
	}
	s := p.Settings()
	words := []string{shapeOf(p)}
	if l.Code != nil && l.Code.Length() > 0 {
		words[0] = "the distance of " + l.Code.String()
	} else if l.Code != nil {
		words[0] = "the distance of " + words[0]
	} else if p.Rule() != (puzzle.Unbounded{}) {
		words = append(words, "press "+string(s.Press), "goal "+nameOfRows(s.Goal))
	}
	// A cell that was taken for a hole, or a lock too many, would go unnoticed without these counts.
	if holes := p.Start().Count(puzzle.Missing); holes > 0 {
		words = append(words, phrase.Count(holes, "hole"))
	}
	if free := p.Goal().Count(puzzle.Any); free > 0 {
		words = append(words, phrase.Count(free, "free bulb"))
	}
	if s.Start != "" {
		words = append(words, "start "+nameOfRows(s.Start))
	}
	if s.Wrap {
		words = append(words, "wrapped")
	}
	if s.Pattern != "" {
		words = append(words, fmt.Sprintf("pattern %.40s", s.Pattern))
	}
	if s.Inside {
		words = append(words, "inside")
	}
	if s.Costs != nil {
		words = append(words, "with costs")
	}
	if locks := len(s.Locked); locks > 0 {
		words = append(words, phrase.Count(locks, "lock"))
	}
	if moves := len(p.After()); moves > 0 {
		words = append(words, "after "+phrase.Count(moves, "move"))
	}
	return strings.Join(words, ", ")
}

// nameOfRows stands for a goal or a start, which may be millions of digits.
func nameOfRows(value string) string {
	if load.IsRows(value) {
		return "as given"
	}
	return value
}

// aboutBlank returns one more sentence for a verdict, if no board was given.
func aboutBlank(l load.Loaded) string {
	if l.Blank {
		return " The board is blank, as only --size was given."
	}
	return ""
}

// shapes gathers the games and shapes of a pack, in the order in which they come.
type shapes struct {
	first []string
	more  bool
}

func (s *shapes) add(p *puzzle.Puzzle) {
	const maxNamed = 4
	switch shape := shapeOf(p); {
	case slices.Contains(s.first, shape):
	case len(s.first) == maxNamed:
		s.more = true
	default:
		s.first = append(s.first, shape)
	}
}

// readAs is the sentence that ends a pack's summary.
func (s *shapes) readAs() string {
	names := strings.Join(s.first, "; ")
	if s.more {
		names += "; and others"
	}
	return "Read as " + names + "."
}
