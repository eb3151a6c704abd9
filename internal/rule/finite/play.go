package finite

import (
	"slices"

	"relight/answer"
	"relight/gf2"
	"relight/internal/algebra/zmod"
	"relight/puzzle"
)

// Counts returns how often a sequence makes each press, modulo the number of states. All its presses must exist.
func Counts(p answer.Question, sequence []puzzle.Point) zmod.Vector {
	m := zmod.Modulus(p.States())
	counts := make(zmod.Vector, p.Presses())
	for _, at := range sequence {
		press, _ := p.PressIndex(at)
		counts[press] = m.Add(counts[press], 1)
	}
	return counts
}

// PressSet is [Counts] for two states.
func PressSet(p *puzzle.Puzzle, sequence []puzzle.Point) gf2.Vector {
	x := gf2.NewVector(p.Presses())
	for _, at := range sequence {
		press, _ := p.PressIndex(at)
		x.Flip(press)
	}
	return x
}

// Repeat lists each press as often as its count says. The list is never nil.
func Repeat(p *puzzle.Puzzle, counts zmod.Vector) []puzzle.Point {
	presses := make([]puzzle.Point, 0, counts.Weight())
	for press, count := range counts {
		for range count {
			presses = append(presses, p.PressAt(press))
		}
	}
	return presses
}

// AppendToggles appends the bulbs that a press reaches, in no set order. The press must not be that of a missing bulb.
func AppendToggles(bulbs []int32, p *puzzle.Puzzle, press int) []int32 {
	board := p.Start()
	width, height := board.Width, board.Height
	column, row := press%width, press/width
	reach := func(x, y int) {
		if x >= 0 && x < width && y >= 0 && y < height && board.Cells[y*width+x] != puzzle.Missing {
			bulbs = append(bulbs, int32(y*width+x))
		}
	}

	switch rule := p.Rule().(type) {
	case puzzle.RowColumn:
		for y := range height {
			reach(column, y)
		}
		for x := range width {
			if x != column {
				reach(x, row)
			}
		}
	case puzzle.Stencil:
		for _, offset := range rule.Offsets {
			x, y := column+offset.Right, row+offset.Down
			if rule.Wrap {
				x, y = (x+width)%width, (y+height)%height
			}
			reach(x, y)
		}
	case puzzle.Wiring:
		bulbs = append(bulbs, rule.Toggles[press]...)
	}
	return bulbs
}

// After returns the board that free presses lead to, given how often each is made.
func After(p *puzzle.Puzzle, counts zmod.Vector) puzzle.Board {
	m := zmod.Modulus(p.States())
	board := p.Start()
	board.Cells = slices.Clone(board.Cells)
	for bulb, gain := range gains(p, counts) {
		if cell := board.Cells[bulb]; cell != puzzle.Missing {
			board.Cells[bulb] = puzzle.CellOf(int(m.Add(uint8(cell.State()), gain)))
		}
	}
	return board
}

// gains returns what some presses add to the state of each bulb.
func gains(p *puzzle.Puzzle, counts zmod.Vector) zmod.Vector {
	m, board := zmod.Modulus(p.States()), p.Start()
	gains := make(zmod.Vector, len(board.Cells))

	if p.Rule() == (puzzle.RowColumn{}) { // a press reaches so many bulbs that it pays to add up each line first
		rows, columns := make(zmod.Vector, board.Height), make(zmod.Vector, board.Width)
		for y := range rows {
			for x, count := range counts[y*board.Width:][:board.Width] {
				rows[y], columns[x] = m.Add(rows[y], count), m.Add(columns[x], count)
			}
		}
		for y := range rows {
			for x, count := range counts[y*board.Width:][:board.Width] {
				gains[y*board.Width+x] = m.Sub(m.Add(rows[y], columns[x]), count)
			}
		}
		return gains
	}

	var bulbs []int32
	for press, count := range counts {
		if count > 0 {
			bulbs = AppendToggles(bulbs[:0], p, press)
			for _, bulb := range bulbs {
				gains[bulb] = m.Add(gains[bulb], count)
			}
		}
	}
	return gains
}

// WrongAfter counts the bulbs that free presses leave wrong. If any colour will do, it takes the nearest.
func WrongAfter(p *puzzle.Puzzle, sequence []puzzle.Point) int {
	reached := After(p, Counts(p, sequence))
	fewest := len(reached.Cells)
	for _, fixed := range p.FixedGoals() {
		wrong := 0
		for bulb, wanted := range fixed.Goal().Cells {
			if p.Matters(bulb) && reached.Cells[bulb] != wanted {
				wrong++
			}
		}
		fewest = min(fewest, wrong)
	}
	return fewest
}

// Weights returns the weight of each bulb in a witness. All its lines and bulbs must be on the board.
func Weights(p *puzzle.Puzzle, proof answer.Proof) []uint8 {
	m, start := zmod.Modulus(p.States()), p.Start()
	weights := make([]uint8, len(start.Cells))
	flip := func(x, y int) {
		if i, _ := p.Index(puzzle.Point{X: int32(x), Y: int32(y)}); start.Cells[i] != puzzle.Missing {
			weights[i] ^= 1
		}
	}
	for _, y := range proof.Rows {
		for x := 1; x <= start.Width; x++ {
			flip(x, y)
		}
	}
	for _, x := range proof.Columns {
		for y := 1; y <= start.Height; y++ {
			flip(x, y)
		}
	}
	for k, at := range proof.Bulbs {
		weight := 1
		if proof.Kind == answer.Weighted {
			weight = proof.Weights[k]
		}
		i, _ := p.Index(at)
		weights[i] = m.Add(weights[i], uint8(weight))
	}
	return weights
}
