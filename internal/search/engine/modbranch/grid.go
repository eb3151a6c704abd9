package modbranch

// Finding rows and columns in a kernel. Its coordinates are cells of a grid, and it has the right form if each of its
// vectors is v = u·(r + c) at a cell, for some shift r of each row and c of each column. The factor u of a cell is 1
// under the row-and-column rule. Under a pattern that is a product it is ±1, by the cell's place in the pattern's period.
//
// Not all shifts need be allowed. Those that are form a group, which is spanned by the shifts of the generators, and
// by adding 1 to all rows and taking it from all columns. The kernel may be a few times as large as that group.

import (
	"math"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
)

// grid is a part of a kernel, as rows and columns. Lines are numbered from 0: the rows, and then the columns.
type grid struct {
	m             zmod.Modulus
	height, width int
	cells         []cell // by coordinate
	shifts        []zmod.Vector
	// offsets has a vector of each coset that those shifts have in the kernel. Mostly that is just zero.
	offsets []zmod.Vector
}

type cell struct {
	row, column int32
	factor      uint8
}

// findGrid returns nil if the kernel has another form. It tries the board's own lines and then its diagonals, as on a
// torus, and turns the grid so that the rows have the fewer shifts.
func findGrid(p *problem.Modular) *grid {
	period := zmod.GCD(p.Shape.Width, p.Shape.Height)
	for _, diagonal := range []bool{false, true} {
		g := &grid{m: p.Part.Modulus, cells: make([]cell, len(p.Base))}
		rows, columns := map[int]int32{}, map[int]int32{}
		number := func(numbers map[int]int32, line int) int32 {
			if _, known := numbers[line]; !known {
				numbers[line] = int32(len(numbers))
			}
			return numbers[line]
		}
		onBoard := make([]int32, len(g.cells)) // the row of each cell there
		for i := range g.cells {
			row, column := p.Press(i)/p.Shape.Width, p.Press(i)%p.Shape.Width
			onBoard[i] = int32(row)
			if diagonal {
				row, column = (row+column)%period, (row-column+p.Shape.Width)%period
			}
			g.cells[i] = cell{number(rows, row), number(columns, column), 1}
		}
		g.height, g.width = len(rows), len(columns)
		tied := diagonal && 3*p.Nullity() < 2*(g.height+g.width) // off a torus, the edges tie the diagonals together
		if tied || g.height+g.width > maxLines || p.Nullity() > 2*(g.height+g.width) || !g.findFactors(p.Part, onBoard) {
			continue
		}
		if turned := g.turned(); turned.rowChoices() < g.rowChoices() {
			return turned
		}
		return g
	}
	return nil
}

// findFactors tries the factors that are all 1, those that change sign from line to line or every other line, and those
// that do from one row of the board to the next.
func (g *grid) findFactors(part *zmod.Part, onBoard []int32) bool {
	tree := g.spanningTree()
	for signs := 0; signs < 10 && len(tree) == g.height+g.width-1 && (signs == 0 || g.m > 2); signs++ {
		for i, c := range g.cells {
			negative := [...]int32{0, c.row, c.row / 2}[signs%3] + [...]int32{0, c.column, c.column / 2, onBoard[i]}[signs/3]
			g.cells[i].factor = [...]uint8{1, g.m.Neg(1)}[negative%2]
		}
		if !g.findShifts(part, tree, 1) {
			continue
		}
		// If nearly all shifts are multiples of some divisor, cosets for the others leave the bound far fewer choices.
		for step := uint8(g.m) / 2; step > 1 && !(uint8(g.m)%step == 0 && g.findShifts(part, tree, step)); {
			step--
		}
		return true
	}
	return false
}

// spanningTree lists cells such that each joins one more line to row 0. It falls short if the cells do not connect all lines.
func (g *grid) spanningTree() (tree []int) {
	reached := make([]bool, g.height+g.width)
	reached[0] = true
	for grew := true; grew; {
		grew = false
		for i, c := range g.cells {
			if row, column := &reached[c.row], &reached[g.height+int(c.column)]; *row != *column {
				*row, *column, grew = true, true, true
				tree = append(tree, i)
			}
		}
	}
	return tree
}

// findShifts solves for the shifts of each generator along the tree. Where those leave something over at other cells, or are no
// multiples of a step, elimination finds the sums of generators that do not. It reports whether they are all of the kernel,
// or nearly.
func (g *grid) findShifts(part *zmod.Part, tree []int, step uint8) bool {
	gauge := slices.Concat(slices.Repeat(zmod.Vector{1}, g.height), slices.Repeat(zmod.Vector{g.m.Neg(1)}, g.width))
	lines := len(gauge)
	left := len(g.cells) + lines
	form, misfits := zmod.NewHowell(g.m, left+lines), zmod.NewHowell(g.m, left)
	for _, generator := range part.Generators {
		v, shifts, known := part.Dense(generator), gauge.Zero(), make([]bool, lines)
		known[0] = true
		for _, i := range tree {
			from, to := int(g.cells[i].row), g.height+int(g.cells[i].column)
			if known[to] {
				from, to = to, from
			}
			shifts[to], known[to] = g.m.Sub(g.m.Mul(g.cells[i].factor, v[i]), shifts[from]), true // ±1 is its own inverse
		}
		over := v.Zero()
		for i, c := range g.cells {
			over[i] = g.m.Sub(v[i], g.change(c, shifts[c.row], shifts[g.height+int(c.column)]))
		}
		over = append(over, g.m.Times(shifts, uint8(g.m)/step%uint8(g.m))...)
		form.Insert(slices.Concat(over, shifts, v))
		misfits.Insert(over)
		if misfits.Size() > min(maxCosets, math.Sqrt(part.Size()-1)) {
			return false
		}
	}

	g.shifts, g.offsets = []zmod.Vector{gauge}, []zmod.Vector{make(zmod.Vector, len(g.cells))}
	for pivot, row := range form.Rows() {
		if pivot >= left {
			g.shifts = append(g.shifts, slices.Clone(row[left:left+lines]))
			continue
		}
		before := len(g.offsets)
		for i := range before * int(uint8(g.m)/row[pivot]-1) {
			g.offsets = append(g.offsets, g.offsets[i].Clone())
			g.m.AddMul(g.offsets[before+i], row[left+lines:], 1)
		}
	}
	return true
}

// change returns what the shifts of its two lines add to a cell.
func (g *grid) change(c cell, row, column uint8) uint8 {
	return g.m.Mul(c.factor, g.m.Add(row, column))
}

func (g *grid) turned() *grid {
	t := &grid{m: g.m, height: g.width, width: g.height, offsets: g.offsets}
	for _, c := range g.cells {
		t.cells = append(t.cells, cell{c.column, c.row, c.factor})
	}
	for _, shifts := range g.shifts {
		t.shifts = append(t.shifts, slices.Concat(shifts[g.height:], shifts[:g.height]))
	}
	return t
}

// echelon returns the allowed shifts in Howell form, with the rows rotated so that one of them is the first. Each
// line has the vector that starts at it, or nil if the lines before it leave it no choice.
func (g *grid) echelon(first int) []zmod.Vector {
	form := zmod.NewHowell(g.m, g.height+g.width)
	for _, shifts := range g.shifts {
		form.Insert(slices.Concat(shifts[first:g.height], shifts[:first], shifts[g.height:]))
	}
	vectors := make([]zmod.Vector, g.height+g.width)
	for line, vector := range form.Rows() {
		vectors[line] = append(vector, make(zmod.Vector, g.padded()-len(vector))...)
	}
	return vectors
}

// padded is the length of a vector of shifts that is quick to add.
func (g *grid) padded() int { return (g.height + g.width + zmod.Block - 1) &^ (zmod.Block - 1) }

// rowChoices counts the allowed shifts of the rows.
func (g *grid) rowChoices() float64 {
	choices := 1.0
	for line, vector := range g.echelon(0)[:g.height] {
		if vector != nil {
			choices *= float64(uint8(g.m) / vector[line])
		}
	}
	return choices
}
