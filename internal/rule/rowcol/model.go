package rowcol

// Models state the rule through the parities of the lines: each bulb says that
// press + row + column = wrong. That is linear in the size of the board, where the rule
// itself would put W + H - 1 variables into every XOR.

import (
	"context"
	"iter"

	"relight/encode"
	"relight/gf2"
	"relight/internal/algebra/formulate"
	"relight/internal/base/poll"
	"relight/internal/rule"
	"relight/puzzle"
)

// formula has a variable for each line, after those of the presses.
type formula struct {
	*formulate.Formula
	rows, columns []encode.Var // true if the line holds an odd number of presses
	never         gf2.Vector   // the presses that are known to be false
}

func newFormula(width, height int) *formula {
	f := &formula{Formula: formulate.New(width * height), never: gf2.NewVector(width * height)}
	f.rows = f.NewVars(height)
	f.columns = f.NewVars(width)
	return f
}

// lines yields the parity of each row, then each column, with its presses.
func (f *formula) lines() iter.Seq2[encode.Var, []int] {
	width := len(f.columns)
	run := func(first, step, count int) (presses []int) {
		for k := range count {
			if press := first + k*step; !f.never.Get(press) {
				presses = append(presses, press)
			}
		}
		return presses
	}
	return func(yield func(encode.Var, []int) bool) {
		for i, row := range f.rows {
			if !yield(row, run(i*width, 1, width)) {
				return
			}
		}
		for j, column := range f.columns {
			if !yield(column, run(j, width, len(f.rows))) {
				return
			}
		}
	}
}

// state adds an XOR whose first variable is a press, and notes if it makes that press false.
func (f *formula) state(odd bool, vars ...encode.Var) {
	f.never.Set(int(vars[0])-1, len(vars) == 1 && !odd)
	f.XOR(odd, vars...)
}

// rawFormula states the puzzle with nothing computed.
func rawFormula(ctx context.Context, p *puzzle.Puzzle) (*formula, error) {
	board, wrong := p.Start(), rule.Wrong(p)
	f := newFormula(board.Width, board.Height)
	for bulb, cell := range board.Cells {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		if cell == puzzle.Missing {
			f.state(false, f.Presses[bulb])
		} else {
			f.state(wrong.Get(bulb), f.Presses[bulb], f.rows[bulb/board.Width], f.columns[bulb%board.Width])
		}
	}
	for parity, presses := range f.lines() {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		vars := []encode.Var{parity}
		for _, press := range presses {
			vars = append(vars, f.Presses[press])
		}
		f.XOR(false, vars...)
	}
	return f, nil
}

// reducedFormula states the solutions after elimination, given one of them.
// Parities that it has settled are put into the bulbs' equations as constants.
func (s *system) reducedFormula(ctx context.Context, wrong, base gf2.Vector) (*formula, error) {
	height, width := s.height, s.width
	f := newFormula(width, height)
	equations, freeBits := s.equations(OddLines(gf2.Reshape(base, height, width)))
	f.NewVars(freeBits) // they follow the lines, as in the equations
	settled, odd := make([]bool, height+width), make([]bool, height+width)
	for _, e := range equations {
		vars := make([]encode.Var, len(e.unknowns))
		for i, unknown := range e.unknowns {
			vars[i] = f.rows[0] + encode.Var(unknown)
		}
		f.XOR(e.odd, vars...)
		if len(vars) == 1 {
			settled[e.unknowns[0]] = true
			odd[e.unknowns[0]] = e.odd
		}
	}
	for press, v := range f.Presses {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		i, j := press/width, press%width
		if !s.has(i, j) {
			f.state(false, v)
			continue
		}
		vars := []encode.Var{v}
		for _, line := range [2]int{i, height + j} {
			if !settled[line] {
				vars = append(vars, f.rows[0]+encode.Var(line))
			}
		}
		f.state(wrong.Get(press) != odd[i] != odd[height+j], vars...)
	}
	return f, nil
}
