package cli

import (
	"strings"

	"relight/answer"
	"relight/puzzle"
	"relight/solve"
)

// otherConvention is for presses that do not solve the puzzle as they were read. It tries
// them with the row first, with rows from the top, and counting from 0. It describes the
// first reading that solves the puzzle, or returns "".
func otherConvention(p *puzzle.Puzzle, presses []puzzle.Point, read answer.Notation) string {
	if p.Settings().Game == puzzle.Lines || p.Statement().Names != nil {
		return ""
	}
	other := make([]puzzle.Point, len(presses))
	for _, c := range conventions(p) {
		for i, at := range presses {
			other[i] = c.point(p, read, at)
		}
		if _, err := solve.Verify(p, &answer.Result{Presses: other}, read); err == nil {
			return c.describe(p.Numbered())
		}
	}
	return ""
}

type convention struct{ rowFirst, fromTop, fromZero bool }

// conventions lists the commoner ones first.
func conventions(p *puzzle.Puzzle) []convention {
	if p.Numbered() {
		return []convention{{fromZero: p.PointAt(0).X != 0}} // whichever the puzzle's own file does not use
	}
	var all []convention
	for _, fromZero := range []bool{false, true} {
		all = append(all, convention{false, false, fromZero}, convention{true, true, fromZero},
			convention{false, true, fromZero}, convention{true, false, fromZero})
	}
	return all
}

func (c convention) point(p *puzzle.Puzzle, read answer.Notation, at puzzle.Point) puzzle.Point {
	switch {
	case p.Numbered() && c.fromZero:
		return puzzle.Point{X: at.X + 1, Y: 1}
	case p.Numbered():
		return puzzle.Point{X: at.X - 1, Y: 1}
	}
	x, y := read.Pair(at)
	if c.rowFirst {
		x, y = y, x
	}
	if c.fromZero {
		x, y = x+1, y+1
	}
	if c.fromTop {
		y = int32(p.Start().Height) + 1 - y
	}
	return puzzle.Point{X: x, Y: y}
}

func (c convention) describe(numbered bool) string {
	choose := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	origin := choose(c.fromZero, "counting from 0", "counting from 1")
	if numbered {
		return origin
	}
	description := strings.Join([]string{
		choose(c.rowFirst, "row first", "column first"),
		choose(c.fromTop, "rows from the top", "rows from the bottom"),
		origin,
	}, ", ")
	if c.rowFirst == c.fromTop && !c.fromZero {
		description += " (--coords " + choose(c.rowFirst, "rc", "xy") + ")"
	}
	return description
}
