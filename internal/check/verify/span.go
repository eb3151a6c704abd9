package verify

import (
	"context"
	"errors"
	"math/bits"
	"slices"
)

// Span is all sums of some sets. It has one that starts at each position, or nil.
type Span struct{ from [][]uint64 }

// ErrTooLarge says that the checker cannot take a puzzle or a code, however long it may run.
var ErrTooLarge = errors.New("the puzzle is too large for the checker's searches")

// maxSpanBits bounds the memory of a span.
const maxSpanBits = 1 << 33

// SpanOf takes sets of positions below n. Its error is that of ctx, or [ErrTooLarge].
func SpanOf(ctx context.Context, n int, sets [][]int32) (*Span, error) {
	s, bits := &Span{make([][]uint64, n)}, int64(0)
	for _, positions := range sets {
		if len(positions) == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		set := s.set(positions)
		if first := s.reduce(set); first >= 0 {
			s.from[first], bits = set, bits+int64(n)
		}
		if bits > maxSpanBits {
			return nil, ErrTooLarge
		}
	}
	return s, nil
}

// Dim returns the number of independent sets.
func (s *Span) Dim() int {
	return len(slices.DeleteFunc(slices.Clone(s.from), func(set []uint64) bool { return set == nil }))
}

// Has reports whether a set is one of the sums.
func (s *Span) Has(positions []int32) bool { return s.reduce(s.set(positions)) < 0 }

func (s *Span) set(positions []int32) []uint64 {
	set := make([]uint64, (len(s.from)+63)/64)
	for _, position := range positions {
		set[position/64] ^= 1 << (position % 64)
	}
	return set
}

// reduce clears a set from the left, and returns the first position that stays. That is -1 if the set is in the span.
func (s *Span) reduce(set []uint64) int {
	for i := range set {
		for set[i] != 0 {
			first := 64*i + bits.TrailingZeros64(set[i])
			if s.from[first] == nil {
				return first
			}
			for k, word := range s.from[first][i:] {
				set[i+k] ^= word
			}
		}
	}
	return -1
}

// Orthogonal returns a basis of the sets that share an even number of positions with all of the span. It is cut short if
// ctx ends.
func (s *Span) Orthogonal(ctx context.Context) (basis [][]int32) {
	for free := range s.from {
		if s.from[free] != nil || ctx.Err() != nil {
			continue
		}
		positions := []int32{int32(free)}
		for first, row := range slices.Backward(s.from[:free]) {
			shared := uint64(0)
			for i := 0; row != nil && i < len(positions); i++ {
				shared ^= row[positions[i]/64] >> (positions[i] % 64)
			}
			if shared&1 == 1 {
				positions = append(positions, int32(first))
			}
		}
		basis = append(basis, positions)
	}
	return basis
}
