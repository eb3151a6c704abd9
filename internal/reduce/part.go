package reduce

import (
	"math/bits"
	"slices"

	"relight/gf2"
)

// Part is a summand of a [Space] that is written out.
type Part struct {
	// Places says which place each column of Basis stands for.
	Places []int32
	// Basis is in reduced echelon form, with its leading ones at Pivots.
	Basis  *gf2.Matrix
	Pivots []int
}

// split groups the rows that overlap, directly or through others. In reduced
// echelon form no basis could be split any finer.
func (p Part) split() []Part {
	columns := p.Basis.Transpose()
	unplaced := gf2.NewVector(p.Basis.Rows())
	unplaced.Invert()
	unseen := gf2.NewVector(p.Basis.Cols())
	unseen.Invert()
	var parts []Part
	for first := range p.Basis.Rows() {
		if !unplaced.Get(first) {
			continue
		}
		unplaced.Flip(first)
		rows, cols := []int{first}, []int(nil)
		for next := 0; next < len(rows); next++ {
			before := len(cols)
			cols = takeCommon(cols, p.Basis.Row(rows[next]), unseen)
			for _, col := range cols[before:] {
				rows = takeCommon(rows, columns.Row(col), unplaced)
			}
		}
		slices.Sort(rows)
		slices.Sort(cols)
		parts = append(parts, p.restrict(columns, rows, cols))
	}
	return parts
}

// takeCommon moves the ones that pool shares with v from pool to list.
func takeCommon(list []int, v, pool gf2.Vector) []int {
	for i, word := range v.Words() {
		for common := word & pool.Words()[i]; common != 0; common &= common - 1 {
			list = append(list, i*64+bits.TrailingZeros64(common))
		}
		pool.Words()[i] &^= word
	}
	return list
}

// restrict picks rows and columns, both rising, given the transposed basis.
func (p Part) restrict(columns *gf2.Matrix, rows, cols []int) Part {
	part := Part{Basis: gf2.NewMatrix(len(rows), len(cols))}
	picked := gf2.NewMatrix(len(cols), p.Basis.Rows())
	for i, col := range cols {
		part.Places = append(part.Places, p.Places[col])
		picked.Row(i).Add(columns.Row(col))
	}
	picked = picked.Transpose()
	for i, row := range rows {
		part.Basis.Row(i).Add(picked.Row(row))
		pivot, _ := slices.BinarySearch(cols, p.Pivots[row])
		part.Pivots = append(part.Pivots, pivot)
	}
	return part
}

// Join sets parts side by side as one, on all of so many places.
func Join(parts []Part, places int) (Part, error) {
	dim := 0
	for _, part := range parts {
		dim += part.Basis.Rows()
	}
	if dim*places > maxBasisBits {
		return Part{}, ErrTooLarge
	}
	whole := Part{Places: Range(places), Basis: gf2.NewMatrix(dim, places)}
	for _, part := range parts {
		for i, pivot := range part.Pivots {
			row := whole.Basis.Row(len(whole.Pivots))
			for col := range part.Basis.Row(i).Ones() {
				row.Flip(int(part.Places[col]))
			}
			whole.Pivots = append(whole.Pivots, int(part.Places[pivot]))
		}
	}
	return whole, nil
}
