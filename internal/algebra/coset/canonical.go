package coset

import (
	"context"

	"relight/gf2"
)

// Canonical returns the one vector of x plus the space that is zero on a fixed information set. It
// returns x itself unless each block lists spanning coordinates, and is small enough to write out there.
func (s *Space) Canonical(ctx context.Context, x gf2.Vector, threads int) (gf2.Vector, error) {
	// Row i of a block's matrix is basis vector i at the spanning coordinates, and then unit vector i.
	// After elimination, the second half says which basis vectors add up to the first.
	matrices := make([]*gf2.Matrix, len(s.blocks))
	spanning := make([][]int32, len(s.blocks))
	largest := 0
	for k, b := range s.blocks {
		if b.Spanning == nil || 2*int64(b.Dim)*int64(b.Dim) > MaxBasisBits {
			return x, nil
		}
		spanning[k] = b.Spanning()
		matrices[k] = gf2.NewMatrix(b.Dim, len(spanning[k])+b.Dim)
		largest = max(largest, b.Dim)
	}
	for first := 0; first < largest; first += 64 {
		words, err := s.Slice(ctx, first/64)
		if err != nil {
			return x, err
		}
		for k, m := range matrices {
			for i := first; i < min(first+64, m.Rows()); i++ {
				row := m.Row(i)
				for column, coordinate := range spanning[k] {
					row.Set(column, words[coordinate]>>(i-first)&1 != 0)
				}
				row.Flip(len(spanning[k]) + i)
			}
		}
	}
	sums := make([]gf2.Vector, len(s.blocks))
	for k, m := range matrices {
		pivots, err := m.Echelon(ctx, threads)
		if err != nil {
			return x, err
		}
		sums[k] = gf2.NewVector(m.Cols())
		for row, pivot := range pivots {
			if x.Get(int(spanning[k][pivot])) {
				sums[k].Add(m.Row(row))
			}
		}
	}
	words, err := s.Combine(ctx, func(k, i int) uint64 {
		if sums[k].Get(len(spanning[k]) + i) {
			return 1
		}
		return 0
	})
	canonical := x.Clone()
	for coordinate, word := range words {
		if word != 0 {
			canonical.Flip(coordinate)
		}
	}
	return canonical, err
}
