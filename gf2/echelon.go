package gf2

import (
	"context"
	"math/bits"
)

// fewRows is the height up to which building tables costs more than it saves.
const fewRows = 128

// Echelon brings m to reduced row echelon form, and returns the column of each
// row's leading one; their number is the rank. It uses up to threads cores, or
// all if threads is 0. If ctx ends first, it returns the context's error and
// leaves m in no useful state.
func (m *Matrix) Echelon(ctx context.Context, threads int) (pivots []int, err error) {
	return m.echelon(ctx, threads, m.stride)
}

// echelon looks for pivots only in the first width words of each row.
func (m *Matrix) echelon(ctx context.Context, threads, width int) ([]int, error) {
	if m.rows > fewRows {
		return m.fourRussians(ctx, threads, width)
	}
	var pivots []int
	for word := 0; word < width && len(pivots) < m.rows; {
		rank := len(pivots)
		row, bit := rank, 64
		for i := rank; i < m.rows; i++ {
			if lowest := bits.TrailingZeros64(m.words[i*m.stride+word]); lowest < bit {
				row, bit = i, lowest
			}
		}
		if bit == 64 {
			word++
			continue
		}
		m.swapRows(rank, row)
		for i := range m.rows {
			if i != rank && m.words[i*m.stride+word]>>bit&1 != 0 {
				m.Row(i).Add(m.Row(rank))
			}
		}
		pivots = append(pivots, word*64+bit)
	}
	return pivots, ctx.Err()
}
