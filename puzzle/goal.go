package puzzle

import (
	"errors"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// The goals that have a name.
const (
	GoalOn           = "on" // with more than two states, the highest
	GoalOff          = "off"
	GoalCheckerboard = "checkerboard" // with (1,1) on
	GoalSame         = "same"         // all bulbs alike, in whichever state
)

// Goal returns the board to reach. Under [GoalSame] that is just one of several, all off;
// see [Puzzle.FixedGoals].
func (p *Puzzle) Goal() Board { return p.goal }

// FixedGoals returns puzzles that each have one board as their goal, such that solving any of them
// solves p. Under [GoalSame] there is one for each state, in rising order. Otherwise it is p alone.
func (p *Puzzle) FixedGoals() []*Puzzle {
	if p.settings.Goal != GoalSame {
		return []*Puzzle{p}
	}
	var fixed []*Puzzle
	for state := range p.States() {
		other := *p
		other.goal = p.start.filled(func(int) int { return state })
		switch state {
		case 0:
			other.settings.Goal = GoalOff
		case p.States() - 1:
			other.settings.Goal = GoalOn
		default:
			other.settings.Goal = other.goal.String()
		}
		fixed = append(fixed, &other)
	}
	return fixed
}

// filled returns a board with the bulbs of b, each in the state that its index gives.
func (b Board) filled(state func(index int) int) Board {
	board := Board{b.Width, b.Height, slices.Clone(b.Cells)}
	for i, cell := range board.Cells {
		if cell != Missing {
			board.Cells[i] = CellOf(state(i))
		}
	}
	return board
}

// draw makes a board on the bulbs of p from the name of a goal, from rows, or from the names of the lit lights. It returns
// the plain spelling of the text too.
func (p *Puzzle) draw(text string) (board Board, spelling string, err error) {
	shape, on := p.start, p.States()-1
	switch text {
	case GoalOff, GoalSame:
		return shape.filled(func(int) int { return 0 }), text, nil
	case GoalOn:
		return shape.filled(func(int) int { return on }), text, nil
	case GoalCheckerboard:
		alternate := func(i int) int { return (i%shape.Width + shape.Height - i/shape.Width) % 2 * on }
		return shape.filled(alternate), text, nil
	}
	rows, err := p.readRows(text, "")
	if errors.Is(err, fault.Header) { // only one of the two readings fits the puzzle
		if rows, err = p.readRows(text, scan.HeaderNo); err != nil {
			rows, err = p.readRows(text, scan.HeaderYes)
		}
	}
	if p.names != nil {
		rows, err = p.readLit(text, rows, err)
	}
	if err != nil {
		return Board{}, "", err
	}
	return shape.filled(func(i int) int { return int(rows.Cells[i]) }), rows.String(), nil
}

// readRows reads a state for each bulb of p.
func (p *Puzzle) readRows(text string, header scan.Header) (Board, error) {
	rows, err := parseBoard(scan.Clean(text), ReadOptions{States: p.States(), Goal: true, Layout: Layout{Header: string(header)}})
	if err != nil {
		return Board{}, err
	}
	if p.Numbered() && rows.Width == 1 { // a vector is written as a column as often as a row
		rows.Width, rows.Height = rows.Height, 1
	}
	return rows, p.checkFit(rows)
}

// checkFit refuses rows that do not give a state to each bulb of p.
func (p *Puzzle) checkFit(rows Board) error {
	shape := p.start
	switch {
	case p.Numbered() && rows.Height == 1 && rows.Width != shape.Width:
		return fault.Invalid("it has %s, but the puzzle has %s",
			phrase.Count(rows.Width, "digit"), phrase.Count(shape.Width, "light"))
	case rows.Width != shape.Width || rows.Height != shape.Height:
		return fault.Invalid("it is %dx%d, but the board is %dx%d", rows.Width, rows.Height, shape.Width, shape.Height)
	}
	for i, cell := range rows.Cells {
		if cell == Missing && shape.Cells[i] != Missing {
			return fault.Invalid("it has _ in row %d, column %d, where the board has a bulb",
				i/shape.Width+1, i%shape.Width+1)
		}
	}
	return nil
}
