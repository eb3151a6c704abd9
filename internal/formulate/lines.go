package formulate

// The row-and-column rule, through the parities of its lines: each bulb says
// press + row + column = wrong. That is linear in the board, where the rule
// itself would put W + H - 1 variables into every XOR.

import (
	"context"
	"iter"

	"relight/encode"
	"relight/gf2"
	"relight/internal/reduce"
	"relight/puzzle"
)

func newLineFormula(width, height int) *Formula {
	f := newFormula(width * height)
	f.rows, f.columns = f.NewVars(height), f.NewVars(width)
	f.never = gf2.NewVector(width * height)
	return f
}

// lines yields the parity of each row, then each column, with its presses.
func (f *Formula) lines() iter.Seq2[encode.Var, []int] {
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

// state adds an XOR whose first variable is a press.
func (f *Formula) state(odd bool, vars ...encode.Var) {
	f.never.Set(int(vars[0])-1, len(vars) == 1 && !odd)
	f.XOR(odd, vars...)
}

func rawLines(ctx context.Context, p *puzzle.Puzzle) (*Formula, error) {
	board, wrong := p.Start(), reduce.Wrong(p)
	f := newLineFormula(board.Width, board.Height)
	for bulb, cell := range board.Cells {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if cell == puzzle.Missing {
			f.state(false, f.presses[bulb])
		} else {
			f.state(wrong.Get(bulb), f.presses[bulb], f.rows[bulb/board.Width], f.columns[bulb%board.Width])
		}
	}
	for parity, presses := range f.lines() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		vars := []encode.Var{parity}
		for _, press := range presses {
			vars = append(vars, f.presses[press])
		}
		f.XOR(false, vars...)
	}
	return f, nil
}

// Lines states the solutions under the row-and-column rule after elimination.
// Parities that it has settled are put into the bulbs' equations as constants.
func Lines(ctx context.Context, lines *reduce.Lines) (*Formula, error) {
	height, width := lines.Wrong.Rows(), lines.Wrong.Cols()
	f := newLineFormula(width, height)
	equations, freeBits := lines.Equations()
	f.NewVars(freeBits) // they follow the lines, as in the equations
	settled, odd := make([]bool, height+width), make([]bool, height+width)
	for _, e := range equations {
		vars := make([]encode.Var, len(e.Unknowns))
		for i, unknown := range e.Unknowns {
			vars[i] = f.rows[0] + encode.Var(unknown)
		}
		f.XOR(e.Odd, vars...)
		if len(vars) == 1 {
			settled[e.Unknowns[0]], odd[e.Unknowns[0]] = true, e.Odd
		}
	}
	for press, v := range f.presses {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		i, j := press/width, press%width
		if lines.Present != nil && !lines.Present.Row(i).Get(j) {
			f.state(false, v)
			continue
		}
		vars := []encode.Var{v}
		for _, line := range [2]int{i, height + j} {
			if !settled[line] {
				vars = append(vars, f.rows[0]+encode.Var(line))
			}
		}
		f.state(lines.Wrong.Row(i).Get(j) != odd[i] != odd[height+j], vars...)
	}
	return f, nil
}
