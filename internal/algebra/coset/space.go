// Package coset describes the solutions of a linear system over GF(2): a subspace,
// the independent parts that it falls into, and their bases. It knows nothing of
// puzzles, so it speaks of coordinates where they have presses or bulbs.
package coset

import (
	"context"
	"fmt"
	"sync"

	"relight/gf2"
	"relight/internal/base/fault"
	"relight/internal/base/memory"
	"relight/internal/base/poll"
)

// ErrTooLarge marks a job that would take more memory than the limits allow.
var ErrTooLarge = fault.ErrTooLarge

// MaxBasisBits bounds a basis that is written out.
const MaxBasisBits = 8 * memory.Budget / 16

// Space is a subspace that is kept as a way to compute its vectors, since its basis
// can take gigabytes. It is a direct sum of blocks, which share no coordinate.
// It is safe for concurrent use.
type Space struct {
	dim     int
	blocks  []Block
	combine Combiner

	mutex sync.Mutex
	parts []*Part
}

// Block is a summand of a [Space].
type Block struct {
	Dim int
	// Size is the number of its coordinates.
	Size int
	// Coordinates lists them, in rising order.
	Coordinates func() []int32
	// Spanning lists about Dim coordinates that hold an information set: no vector
	// but zero vanishes on all of them. Only a space of invariants needs it.
	Spanning func() []int32
}

// Combiner computes 64 vectors of a space at once. It returns a word for each
// coordinate, and bit j of these words is vector j. That vector is the sum of the
// basis vectors for which pick has bit j set.
type Combiner func(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error)

// NewSpace returns the sum of some blocks, whose vectors combine computes.
func NewSpace(combine Combiner, blocks ...Block) *Space {
	s := &Space{blocks: blocks, combine: combine}
	for _, b := range blocks {
		s.dim += b.Dim
	}
	return s
}

// WholeBlock returns the block of a space that has only one.
func WholeBlock(dim, size int) Block {
	return Block{Dim: dim, Size: size, Coordinates: func() []int32 { return Range(size) }}
}

// KernelOf returns the kernel of a system in the given number of unknowns.
func KernelOf(system *gf2.System, unknowns int) *Space {
	combine := func(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error) {
		lanes := func(i int) uint64 { return pick(0, i) }
		return Mix(unknowns, system.Nullity(), system.Kernel, lanes), ctx.Err()
	}
	return NewSpace(combine, WholeBlock(system.Nullity(), unknowns))
}

// Dim returns the dimension.
func (s *Space) Dim() int { return s.dim }

// Blocks returns the summands. Some may have no dimension.
func (s *Space) Blocks() []Block { return s.blocks }

// Combine computes 64 vectors at once, as a [Combiner] does.
func (s *Space) Combine(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error) {
	return s.combine(ctx, pick)
}

// Slice computes basis vectors 64·word to 64·word + 63 of every block.
func (s *Space) Slice(ctx context.Context, word int) ([]uint64, error) {
	return s.combine(ctx, func(_, i int) uint64 {
		if i/64 != word {
			return 0
		}
		return 1 << (i % 64)
	})
}

// Mix helps to write a [Combiner]. It adds each of count vectors, which have the
// given length, to those of the 64 results that pick selects for it.
func Mix(length, count int, vector func(int) gf2.Vector, pick func(int) uint64) []uint64 {
	words := make([]uint64, length)
	for i := range count {
		lanes := pick(i)
		if lanes == 0 {
			continue
		}
		for coordinate := range vector(i).Ones() {
			words[coordinate] ^= lanes
		}
	}
	return words
}

// BasisBits returns the memory that it takes to write the bases of some blocks out.
func BasisBits(blocks []Block) (bits int64) {
	for _, b := range blocks {
		bits += int64(b.Dim) * int64(b.Size)
	}
	return bits
}

// Parts writes the basis out, split into as many independent parts as the space has.
// A coordinate at which every vector is zero belongs to none. The parts are computed
// once and shared, so do not change them.
func (s *Space) Parts(ctx context.Context, threads int) ([]*Part, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.parts != nil || s.dim == 0 {
		return s.parts, nil
	}
	blocks, err := s.writeOut(ctx)
	if err != nil {
		return nil, err
	}
	var parts []*Part
	for _, block := range blocks {
		if block.Basis == nil {
			continue
		}
		block.Pivots, err = block.Basis.Echelon(ctx, threads)
		if err != nil {
			return nil, err
		}
		parts = append(parts, block.split()...)
	}
	s.parts = parts
	return parts, nil
}

// Whole writes the basis out as one part, over all n coordinates.
func (s *Space) Whole(ctx context.Context, threads, n int) (*Part, error) {
	parts, err := s.Parts(ctx, threads)
	if err != nil {
		return nil, err
	}
	return Join(parts, n)
}

// Nonzero returns the first basis vector of the smallest block that has one. A block of one coordinate thus settles a distance
// before any other is written out.
func (s *Space) Nonzero(ctx context.Context) (gf2.Vector, error) {
	smallest := 0
	for i, b := range s.blocks {
		if s.blocks[smallest].Dim == 0 || b.Dim > 0 && b.Size < s.blocks[smallest].Size {
			smallest = i
		}
	}
	words, err := s.Combine(ctx, func(block, i int) uint64 {
		if block == smallest && i == 0 {
			return 1
		}
		return 0
	})
	v := gf2.NewVector(len(words))
	for coordinate, word := range words {
		v.Set(coordinate, word&1 == 1)
	}
	return v, err
}

// writeOut returns a basis for each block that has any dimension.
func (s *Space) writeOut(ctx context.Context) ([]Part, error) {
	if BasisBits(s.blocks) > MaxBasisBits {
		return nil, tooManyVectors(s.dim)
	}
	// A slice comes as a word for each coordinate, so the bases are filled in
	// transposed, and turned at the end.
	parts := make([]Part, len(s.blocks))
	widest := 0
	for i, b := range s.blocks {
		if err := poll.Err(ctx); err != nil {
			return nil, err
		}
		if b.Dim > 0 {
			parts[i] = Part{Coordinates: b.Coordinates(), Basis: gf2.NewMatrix(b.Size, b.Dim)}
			widest = max(widest, b.Dim)
		}
	}
	for word := 0; word*64 < widest; word++ {
		words, err := s.Slice(ctx, word)
		if err != nil {
			return nil, err
		}
		for i, part := range parts {
			if word*64 >= s.blocks[i].Dim {
				continue
			}
			for row, coordinate := range part.Coordinates {
				part.Basis.Row(row).Words()[word] = words[coordinate]
			}
		}
	}
	for i := range parts {
		if parts[i].Basis != nil && poll.Err(ctx) == nil {
			parts[i].Basis = parts[i].Basis.Transpose()
		}
	}
	return parts, ctx.Err()
}

func tooManyVectors(dim int) error {
	return fmt.Errorf("%w: a basis of %d vectors would pass the limit of %d MiB", ErrTooLarge, dim, MaxBasisBits>>23)
}
