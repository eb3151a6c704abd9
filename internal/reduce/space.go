package reduce

import (
	"context"
	"fmt"
	"sync"

	"relight/gf2"
)

// maxBasisBits bounds a basis that is written out: 64 MiB.
const maxBasisBits = 1 << 29

// Space is a subspace that is kept as a way to compute its vectors, since
// written out it can take gigabytes. It is a sum of blocks on disjoint places.
type Space struct {
	// Dim is the dimension.
	Dim int

	blocks  []Block
	combine func(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error)

	mutex sync.Mutex
	parts []Part
}

// Block is a summand of a Space.
type Block struct {
	Dim int
	// Size is the number of its places.
	Size int
	// Places lists them, in rising order.
	Places func() []int32
	// Spanning lists some places, about Dim, at which only the zero vector
	// vanishes. Only invariants have it.
	Spanning func() []int32
}

func (s *Space) addBlock(b Block) {
	s.blocks = append(s.blocks, b)
	s.Dim += b.Dim
}

// Blocks returns the summands. Some may have no dimension.
func (s *Space) Blocks() []Block { return s.blocks }

// Combine computes 64 vectors at once, one in each bit of a word for each place.
// Basis vector i of a block goes into those whose bits pick(block, i) sets.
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

// KernelOf returns the kernel of a system in so many unknowns.
func KernelOf(system *gf2.System, unknowns int) *Space {
	s := &Space{combine: func(ctx context.Context, pick func(int, int) uint64) ([]uint64, error) {
		return mix(unknowns, system.Nullity(), system.Kernel, func(i int) uint64 { return pick(0, i) }), ctx.Err()
	}}
	s.addBlock(wholeBlock(system.Nullity(), unknowns))
	return s
}

// mix spreads count vectors of the given length over the bits that pick sets.
func mix(length, count int, vector func(int) gf2.Vector, pick func(int) uint64) []uint64 {
	words := make([]uint64, length)
	for i := range count {
		if lanes := pick(i); lanes != 0 {
			for place := range vector(i).Ones() {
				words[place] ^= lanes
			}
		}
	}
	return words
}

func wholeBlock(dim, size int) Block {
	return Block{Dim: dim, Size: size, Places: func() []int32 { return Range(size) }}
}

// Range returns the numbers from 0 to n-1.
func Range(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// Parts writes the space out, split into as many independent parts as it has.
// Places at which every vector is zero belong to none. Do not change the parts.
func (s *Space) Parts(ctx context.Context, threads int) ([]Part, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.parts != nil || s.Dim == 0 {
		return s.parts, nil
	}
	blocks, err := s.writeOut(ctx)
	if err != nil {
		return nil, err
	}
	var parts []Part
	for _, block := range blocks {
		if block.Basis == nil {
			continue
		}
		if block.Pivots, err = block.Basis.Echelon(ctx, threads); err != nil {
			return nil, err
		}
		parts = append(parts, block.split()...)
	}
	s.parts = parts
	return parts, nil
}

func (s *Space) writeOut(ctx context.Context) ([]Part, error) {
	size, widest := 0, 0
	for _, b := range s.blocks {
		size, widest = size+b.Dim*b.Size, max(widest, b.Dim)
	}
	if size > maxBasisBits {
		return nil, fmt.Errorf("%w: a basis of %d vectors would pass the limit of %d MiB", ErrTooLarge, s.Dim, maxBasisBits>>23)
	}
	parts := make([]Part, len(s.blocks))
	for i, b := range s.blocks {
		if b.Dim > 0 {
			parts[i] = Part{Places: b.Places(), Basis: gf2.NewMatrix(b.Size, b.Dim)} // transposed for now
		}
	}
	for word := 0; word*64 < widest; word++ {
		words, err := s.Slice(ctx, word)
		if err != nil {
			return nil, err
		}
		for i, part := range parts {
			if word*64 < s.blocks[i].Dim {
				for row, place := range part.Places {
					part.Basis.Row(row).Words()[word] = words[place]
				}
			}
		}
	}
	for i := range parts {
		if parts[i].Basis != nil {
			parts[i].Basis = parts[i].Basis.Transpose()
		}
	}
	return parts, nil
}
