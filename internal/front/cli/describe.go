package cli

// Saying what was read. A right answer to another puzzle than the one that was meant looks like any other,
// so every verdict names its puzzle.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"relight/code"
	"relight/internal/base/phrase"
	"relight/puzzle"
	"relight/solve"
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
func describe(q solve.Question) string {
	p := puzzleOf(q)
	s := p.Settings()
	words := []string{shapeOf(p)}
	if c, isCode := q.(*code.Code); isCode {
		words[0] = describeCode(c)
	} else if p.Rule() != (puzzle.Unbounded{}) {
		words = append(words, "press "+string(s.Press), "goal "+nameOfRows(s.Goal))
	}
	// A cell that was taken for a hole, or a lock too many, would go unnoticed without these counts.
	if holes := countCells(p.Start(), puzzle.Missing); holes > 0 {
		words = append(words, phrase.Count(holes, "hole"))
	}
	if free := countCells(p.Goal(), puzzle.Any); free > 0 {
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
	if s.Costs != "" {
		words = append(words, "with costs")
	}
	if locks := p.Locks(); locks > 0 {
		words = append(words, phrase.Count(locks, "lock"))
	}
	if moves := len(p.After()); moves > 0 {
		words = append(words, "after "+phrase.Count(moves, "move"))
	}
	return strings.Join(words, ", ")
}

func countCells(board puzzle.Board, state puzzle.Cell) (count int) {
	for _, cell := range board.Cells {
		if cell == state {
			count++
		}
	}
	return count
}

// nameOfRows stands for a goal or a start, which may be millions of digits.
func nameOfRows(value string) string {
	if isRows(value) {
		return "as given"
	}
	return value
}

// readAs is the sentence that ends a verdict.
func readAs(q solve.Question) string { return "Read as " + describe(q) + "." }

// aboutBlank returns one more sentence for a verdict, if no board was given.
func (c *console) aboutBlank() string {
	if c.blankBoard {
		return " The board is blank, as only --size was given."
	}
	return ""
}

// hasOpenShape reports whether only the layout of its text gave a puzzle its shape. A Flip ID states its own.
func hasOpenShape(p *puzzle.Puzzle) bool { return !p.Numbered() && p.Settings().Game != puzzle.Flip }

// isOneRow reports whether a puzzle is a board of one row, which is how a flattened board reads.
func isOneRow(p *puzzle.Puzzle) bool { return hasOpenShape(p) && p.Start().Height == 1 }

// isFlat reports whether a puzzle is one row that may have been meant as more. A pattern of one row shows that it was not.
func isFlat(p *puzzle.Puzzle) bool {
	pattern := p.Settings().Pattern
	return isOneRow(p) && (pattern == "" || strings.Contains(pattern, "/"))
}

// checkFlatBoard is for a board whose shape nothing declares. It refuses one row whose cells would fill a square of 9 or
// more, and notes a smaller one, or a column. It also makes the check of [checkRuns].
func checkFlatBoard(p *puzzle.Puzzle, note func(string)) error {
	if err := checkRuns(p); err != nil {
		return err
	}
	board := p.Start()
	cells := len(board.Cells)
	side := int(math.Sqrt(float64(cells)))
	if side < 2 || side*side != cells || !isFlat(p) && (!hasOpenShape(p) || board.Width > 1) {
		return nil
	}

	advice := fmt.Sprintf("--size %dx%d for a square, or %dx%d to keep it so", side, side, board.Width, board.Height)
	switch {
	case board.Width == 1:
		note(fmt.Sprintf("read as one column of %d; give %s", cells, advice))
	case side == 2:
		note(fmt.Sprintf("read as one row of %d; give %s", cells, advice))
	default:
		return fmt.Errorf("these %d cells are one row; give %s", cells, advice)
	}
	return nil
}

// checkRuns refuses one row that its holes cut into three or more equal runs, since _ may have been meant to join rows.
func checkRuns(p *puzzle.Puzzle) error {
	if !isOneRow(p) {
		return nil
	}
	runs, length := 0, 0
	for run := range strings.FieldsFuncSeq(p.Start().String(), func(cell rune) bool { return cell == '_' }) {
		if runs > 0 && len(run) != length {
			return nil
		}
		runs, length = runs+1, len(run)
	}
	if runs < 3 {
		return nil
	}
	return fmt.Errorf("_ is a missing bulb, and here cuts one row into %d runs of %d; "+
		"put / between them if they are rows, or keep the one row with --size %dx1", runs, length, p.Start().Width)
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
