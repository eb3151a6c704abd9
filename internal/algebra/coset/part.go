package coset

import (
	"math/bits"
	"slices"

	"relight/gf2"
)

// Part is a summand of a [Space], with its basis written out.
type Part struct {
	// Coordinates says which coordinate of the space each column of Basis stands for.
	Coordinates []int32
	// Basis is in reduced echelon form, with its leading ones at Pivots.
	Basis  *gf2.Matrix
	Pivots []int
}

// Dim returns the dimension.
func (p *Part) Dim() int { return p.Basis.Rows() }

// Press returns the coordinate of the space that one of the part's stands for.
func (p *Part) Press(coordinate int) int { return int(p.Coordinates[coordinate]) }

// Take returns the bits that a vector of the whole space has on the part.
func (p *Part) Take(whole gf2.Vector) gf2.Vector {
	v := gf2.NewVector(len(p.Coordinates))
	for i, coordinate := range p.Coordinates {
		v.Set(i, whole.Get(int(coordinate)))
	}
	return v
}

// Put writes a vector of the part into one of the whole space; it undoes [Part.Take].
func (p *Part) Put(whole, v gf2.Vector) {
	for i, coordinate := range p.Coordinates {
		whole.Set(int(coordinate), v.Get(i))
	}
}

// Stride is 2 if every vector of the part has even weight, and otherwise 1. It divides the difference between
// any two weights in a coset.
func (p *Part) Stride() int {
	for i := range p.Dim() {
		if p.Basis.Row(i).Weight()%2 == 1 {
			return 1
		}
	}
	return 2
}

// Lightest returns a basis vector of least weight, and a number that divides the weight of every vector.
func (p *Part) Lightest() (lightest gf2.Vector, stride int) {
	lightest = p.Basis.Row(0)
	for i := range p.Dim() {
		if p.Basis.Row(i).Weight() < lightest.Weight() {
			lightest = p.Basis.Row(i)
		}
	}
	if p.doublyEven() {
		return lightest.Clone(), 4
	}
	return lightest.Clone(), p.Stride()
}

// doublyEven reports whether the weight of every vector of the part is known to be a multiple of four. It is if
// that holds for the basis vectors, and any two of those share an even number of ones.
func (p *Part) doublyEven() bool {
	const maxWords = 1 << 26 // to compare; a larger basis is not worth the wait
	rows := p.Basis.Rows()
	if float64(rows)*float64(rows)*float64(p.Basis.Cols())/128 > maxWords {
		return false
	}
	for i := range rows {
		if p.Basis.Row(i).Weight()%4 != 0 {
			return false
		}
		for j := range i {
			if p.Basis.Row(i).Dot(p.Basis.Row(j)) {
				return false
			}
		}
	}
	return true
}

// split groups the basis vectors that overlap, directly or through others. Because
// the basis is in reduced echelon form, no other basis could be split any finer.
func (p *Part) split() []*Part {
	columns := p.Basis.Transpose()
	unplaced := gf2.NewVector(p.Basis.Rows())
	unplaced.Invert()
	unseen := gf2.NewVector(p.Basis.Cols())
	unseen.Invert()
	var parts []*Part
	for first := range p.Basis.Rows() {
		if !unplaced.Get(first) {
			continue
		}
		unplaced.Flip(first)
		rows := []int{first}
		var cols []int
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

// restrict returns the part that consists of some rows and columns of the basis, both
// in rising order. Columns is the transposed basis, from which they are quick to pick.
func (p *Part) restrict(columns *gf2.Matrix, rows, cols []int) *Part {
	part := &Part{Basis: gf2.NewMatrix(len(rows), len(cols))}
	picked := gf2.NewMatrix(len(cols), p.Basis.Rows())
	for i, col := range cols {
		part.Coordinates = append(part.Coordinates, p.Coordinates[col])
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

// Join puts parts together again, as one basis over all the coordinates of their
// space, of which there are size.
func Join(parts []*Part, size int) (*Part, error) {
	dim := 0
	for _, part := range parts {
		dim += part.Basis.Rows()
	}
	if int64(dim)*int64(size) > MaxBasisBits {
		return nil, tooManyVectors(dim)
	}
	whole := &Part{Coordinates: Range(size), Basis: gf2.NewMatrix(dim, size)}
	for _, part := range parts {
		for i, pivot := range part.Pivots {
			row := whole.Basis.Row(len(whole.Pivots))
			for col := range part.Basis.Row(i).Ones() {
				row.Flip(int(part.Coordinates[col]))
			}
			whole.Pivots = append(whole.Pivots, int(part.Coordinates[pivot]))
		}
	}
	return whole, nil
}
