package gf2

import "slices"

// Matrix is a rectangle of bits, stored row after row. Each row starts on a
// word, and is padded as a [Vector] is.
type Matrix struct {
	rows, cols int
	stride     int // words in a row
	words      []uint64
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) *Matrix {
	stride := wordsFor(cols)
	return &Matrix{rows, cols, stride, make([]uint64, rows*stride)}
}

// Reshape returns a copy of v cut into rows.
func Reshape(v Vector, rows, cols int) *Matrix {
	if rows*cols != v.n {
		panic("gf2: the vector does not fill the matrix")
	}
	m := NewMatrix(rows, cols)
	for i := range rows {
		m.Row(i).load(v, i*cols)
	}
	return m
}

// Flatten returns the rows joined end to end; it undoes [Reshape].
func (m *Matrix) Flatten() Vector {
	v := NewVector(m.rows * m.cols)
	for i := range m.rows {
		v.addAt(m.Row(i), i*m.cols)
	}
	return v
}

// Rows returns the number of rows.
func (m *Matrix) Rows() int { return m.rows }

// Cols returns the number of columns.
func (m *Matrix) Cols() int { return m.cols }

// Row returns a view of row i.
func (m *Matrix) Row(i int) Vector {
	return Vector{m.cols, m.words[i*m.stride : (i+1)*m.stride]}
}

// Clone returns a copy that shares nothing with m.
func (m *Matrix) Clone() *Matrix {
	return &Matrix{m.rows, m.cols, m.stride, slices.Clone(m.words)}
}

// Transpose returns a new matrix whose rows are the columns of m.
func (m *Matrix) Transpose() *Matrix {
	t := NewMatrix(m.cols, m.rows)
	for top := 0; top < m.rows; top += 64 {
		for word := range m.stride {
			var tile [64]uint64
			for i := range min(64, m.rows-top) {
				tile[i] = m.words[(top+i)*m.stride+word]
			}
			transposeTile(&tile)
			for j := range min(64, m.cols-word*64) {
				t.words[(word*64+j)*t.stride+top/64] = tile[j]
			}
		}
	}
	return t
}

// transposeTile swaps the two off-diagonal quarters, then those of each
// quarter, and so on down to single bits.
func transposeTile(tile *[64]uint64) {
	low := uint64(1)<<32 - 1
	for half := 32; half > 0; half >>= 1 {
		for i := 0; i < 64; i = (i + half + 1) &^ half {
			differ := (tile[i]>>half ^ tile[i+half]) & low
			tile[i] ^= differ << half
			tile[i+half] ^= differ
		}
		low ^= low << (half / 2)
	}
}

func (m *Matrix) swapRows(i, j int) {
	a, b := m.Row(i).words, m.Row(j).words
	for k := range a {
		a[k], b[k] = b[k], a[k]
	}
}
