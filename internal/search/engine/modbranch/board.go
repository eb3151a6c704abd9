package modbranch

import (
	"math"
	"slices"
	"sync"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
)

// lanes holds a cost for each of some neighbouring columns. It is one vector register.
type lanes [16]uint16

// board is a grid with its start and its costs.
type board struct {
	*grid
	base zmod.Vector
	// blocks is the number of lanes that the columns take.
	blocks int
	// rows has, for each row and each block, the costs of its cells when the shifts add up to 0, 1, and so on to 2m-1.
	// So a shift of the row is an offset into that list.
	rows [][]lanes
	// negated is what takes a row out of a sum again.
	negated [][]lanes
	// mean and spread are those of each row's cost, for random shifts of the columns.
	mean, spread   []float64
	secondsPerNode float64
	// empty is the sums of no rows. It rules out the shifts that a column never has. Those of a row are multiples of rowStep.
	empty   sums
	rowStep uint8

	twins         []twin
	sortedSeconds float64
	// echelons holds [grid.echelon] for each first row, once that is needed.
	echelons []func() []zmod.Vector
}

// newBoard returns nil if the cost of a column may not fit a lane.
func newBoard(g *grid, p *problem.Modular) *board {
	m := int(g.m)
	b := &board{grid: g, base: p.Base, blocks: (g.width + len(lanes{}) - 1) / len(lanes{})}
	b.secondsPerNode = 1e-9 * float64(15+2*m+2*b.blocks*m*(m+1)/5)
	b.mean, b.spread = make([]float64, g.height), make([]float64, g.height)
	for first := range g.height {
		b.rows = append(b.rows, make([]lanes, b.blocks*2*m))
		b.echelons = append(b.echelons, sync.OnceValue(func() []zmod.Vector { return g.echelon(first) }))
	}
	highest := make([]int, g.width)
	for i, c := range g.cells {
		cost := p.Costs.At(i)
		highest[c.column] += cost * (m - 1)
		if highest[c.column] > math.MaxInt16 {
			return nil
		}
		for shift := range 2 * m {
			count := g.m.Add(p.Base[i], g.change(c, uint8(shift%m), 0))
			b.rows[c.row][int(c.column)/len(lanes{})*2*m+shift][int(c.column)%len(lanes{})] += uint16(cost * int(count))
		}
		b.mean[c.row] += float64(cost*(m-1)) / 2
		b.spread[c.row] += float64(cost * cost)
	}
	for row, variance := range b.spread {
		b.negated = append(b.negated, slices.Clone(b.rows[row]))
		for i := range b.negated[row] {
			for lane, cost := range b.rows[row][i] {
				b.negated[row][i][lane] = -cost
			}
		}
		b.spread[row] = math.Sqrt(variance + 1)
	}
	b.ruleOutShifts()
	b.sortedSeconds = math.Inf(1)
	if p.Costs == nil { // coarse costs may be equal where the true ones are not
		b.findTwins()
	}
	return b
}

// ruleOutShifts matters modulo a number that is no prime, where all shifts may be multiples of one of its divisors.
func (b *board) ruleOutShifts() {
	steps := slices.Repeat(zmod.Vector{uint8(b.m)}, b.height+b.width)
	for _, shifts := range b.echelons[0]()[1:] {
		for line := range min(len(shifts), len(steps)) {
			steps[line] = zmod.GCD(steps[line], shifts[line])
		}
	}
	for _, step := range steps[:b.height] {
		b.rowStep = zmod.GCD(b.rowStep, step)
	}
	b.empty = b.newSums()
	for column, step := range steps[b.height:] {
		for shift := range uint8(b.m) {
			if shift%zmod.GCD(step, b.rowStep) != 0 { // any row may be the first, whose shift the columns take over
				b.empty[column/len(lanes{})*int(b.m)+int(shift)][column%len(lanes{})] = math.MaxInt16 + 1
			}
		}
	}
}

// sums holds, for each block and each shift of its columns, what some rows cost there.
type sums []lanes

func (b *board) newSums() sums { return make(sums, b.blocks*int(b.m)) }

func (b *board) costOf(s sums, column int, shift uint8) int {
	return int(s[column/len(lanes{})*int(b.m)+int(shift)][column%len(lanes{})])
}

// rowCost returns what one row costs under some shifts.
func (b *board) rowCost(row int, shift uint8, columns zmod.Vector) (cost int) {
	for column, c := range columns {
		cost += int(b.rows[row][column/len(lanes{})*2*int(b.m)+int(shift+c)][column%len(lanes{})])
	}
	return cost
}

// solution writes out the presses of some shifts, whose rows are rotated so that one of them is the first.
func (b *board) solution(shifts zmod.Vector, first int) zmod.Vector {
	x := b.base.Clone()
	for i, c := range b.cells {
		row := shifts[(int(c.row)+b.height-first)%b.height]
		x[i] = b.m.Add(x[i], b.change(c, row, shifts[b.height+int(c.column)]))
	}
	return x
}

// addGo sets to the sums of from and of one more row, which starts at its shift.
func addGo(to, from sums, row []lanes, m int) {
	for i := range to {
		added := &row[i/m*2*m+i%m]
		for lane, cost := range from[i] {
			to[i][lane] = cost + added[lane]
		}
	}
}

// boundsGo works out, for each shift of one more row, the least cost of all the rows if each column is shifted as it likes.
func boundsGo(bounds *[zmod.MaxModulus]int32, from sums, row []lanes, m int) {
	for shift := range m {
		bounds[shift] = 0
		for block := range len(from) / m {
			for lane := range len(lanes{}) {
				least := uint16(math.MaxUint16)
				for c := range m {
					least = min(least, from[block*m+c][lane]+row[block*2*m+shift+c][lane])
				}
				bounds[shift] += int32(least)
			}
		}
	}
}
