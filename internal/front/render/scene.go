// Package render draws a board and its presses: a file for each format.
package render

import (
	"fmt"
	"iter"
	"slices"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/internal/check/verify"
	"relight/internal/scope"
	"relight/puzzle"
)

// Scene is what a picture shows.
type Scene struct {
	Puzzle *puzzle.Puzzle
	// Result has passed the checker. It is nil for the board alone.
	Result   *answer.Result
	Notation answer.Notation
	// Title and Subtitle are plain text, and may come from the user.
	Title, Subtitle string
	// Par is what is left of a result that is not shown.
	Par string
}

// WithoutAnswer returns the puzzle alone. Only a result that records its minimum gives it a par.
func (s Scene) WithoutAnswer() Scene {
	switch r := s.Result; {
	case r == nil || r.Kind() != answer.Solution:
	case r.Status == answer.Optimal:
		s.Par = fmt.Sprint("par ", r.Cost())
	case r.Status == answer.Feasible:
		s.Par = fmt.Sprint("par at most ", r.Cost())
	}
	s.Result = nil
	return s
}

func (s Scene) presses() []puzzle.Point {
	if s.Result == nil {
		return nil
	}
	if !s.Puzzle.NumbersPresses() {
		return s.Result.Presses
	}
	var places []puzzle.Point
	for _, press := range s.Result.Presses {
		places = append(places, lineGame{puzzle: s.Puzzle}.placeOf(press))
	}
	return places
}

// name returns what the user calls a cell of the picture.
func (s Scene) name(place puzzle.Point) string {
	if s.Puzzle.NumbersPresses() && min(place.X, place.Y) == 0 {
		return s.Notation.Name(lineGame{puzzle: s.Puzzle}.pressAt(place))
	}
	return s.Notation.BulbName(place)
}

func (s Scene) hasPresses() bool { return s.Result != nil && s.Result.HasPresses() }
func (s Scene) closest() bool    { return s.hasPresses() && s.Result.Closest != nil }
func (s Scene) infinite() bool   { return s.Puzzle.Rule() == puzzle.Unbounded{} }

// start returns the game before any press.
func (s Scene) start() verify.Player {
	game := verify.NewPlayer(s.Puzzle.Unrestricted())
	if s.Puzzle.NumbersPresses() {
		return lineGame{game, s.Puzzle, s.presses()}
	}
	return game
}

// end returns the game after all the presses.
func (s Scene) end() (verify.Player, error) {
	game := s.start()
	return game, verify.Play(game, s.presses(), s.Notation)
}

// summary says what the result is. It claims nothing that a replay does not show.
func (s Scene) summary() string {
	switch {
	case s.closest():
		return fmt.Sprintf("%s, %d left wrong", phrase.Count(len(s.presses()), "press"), s.Result.Closest.Wrong)
	case s.hasPresses() && s.Result.Costs != nil:
		return fmt.Sprintf("cost %d in %s", s.Result.Cost(), phrase.Count(len(s.presses()), "step"))
	case s.hasPresses():
		return phrase.Count(len(s.presses()), "step")
	case s.Result != nil && s.Result.Status == answer.Unsolvable:
		return "unsolvable"
	}
	return s.Par
}

// frame is the part of the plane that is drawn. On the infinite grid it grows to hold
// every press, and every move before them.
type frame struct {
	left, top     int // the X and Y of the first cell
	width, height int
}

func (s Scene) frame(margin int) (frame, error) {
	if err := scope.Check(scope.Draw, s.Puzzle); err != nil {
		return frame{}, err
	}
	if !s.infinite() {
		margin = 0
	}
	left, right := 1-margin, s.Puzzle.Start().Width+margin
	bottom, top := 1-margin, s.Puzzle.Start().Height+margin
	shown := s.presses()
	if s.infinite() {
		shown = slices.Concat(s.Puzzle.After(), shown)
	}
	for _, at := range shown {
		left, right = min(left, int(at.X)), max(right, int(at.X))
		bottom, top = min(bottom, int(at.Y)), max(top, int(at.Y))
	}
	width, height := int64(right)-int64(left)+1, int64(top)-int64(bottom)+1
	if width > puzzle.MaxBulbs/height {
		return frame{}, fmt.Errorf("the presses span %dx%d cells, more than the limit of %d",
			width, height, puzzle.MaxBulbs)
	}
	return frame{left, top, int(width), int(height)}, nil
}

func (f frame) cells() int { return f.width * f.height }

func (f frame) point(column, row int) puzzle.Point {
	return puzzle.Point{X: int32(f.left + column), Y: int32(f.top - row)}
}

func (f frame) place(at puzzle.Point) (column, row int) { return int(at.X) - f.left, f.top - int(at.Y) }

func (f frame) index(at puzzle.Point) int {
	column, row := f.place(at)
	return row*f.width + column
}

// points yields every cell, in reading order.
func (f frame) points() iter.Seq2[int, puzzle.Point] {
	return func(yield func(int, puzzle.Point) bool) {
		for i := range f.cells() {
			if !yield(i, f.point(i%f.width, i/f.width)) {
				return
			}
		}
	}
}

// pressCounts says how often each cell is pressed, less any full turns through the states.
func (s Scene) pressCounts(f frame) []uint8 {
	counts := make([]uint8, f.cells())
	for _, at := range s.presses() {
		counts[f.index(at)] = (counts[f.index(at)] + 1) % uint8(s.Puzzle.States())
	}
	return counts
}

// rowNumber is what the notation calls a row.
func (s Scene) rowNumber(y int) int {
	if s.fromTop() {
		return s.Puzzle.Start().Height + 1 - y
	}
	return y
}

func (s Scene) fromTop() bool { return s.Notation != answer.XY(s.Puzzle) }
