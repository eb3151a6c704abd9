// Package reduce uses the structure of a rule to shrink its toggle system
// Ax = b to a small one, eliminates that, and describes all the solutions.
//
// Vectors over presses and over bulbs are in reading order. A missing bulb keeps
// its place, and is always zero.
package reduce

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"relight/gf2"
	"relight/puzzle"
)

// ErrTooLarge marks a job that would take more memory than the limits allow.
var ErrTooLarge = errors.New("too large")

// maxSystemBits bounds the matrices of one elimination: 512 MiB.
const maxSystemBits = 1 << 32

// System is a rule on a shape of board, eliminated once for any number of
// starts. It is safe for concurrent use.
type System struct {
	// Rank is the rank of A.
	Rank int
	// Kernel holds the press sets that change nothing.
	Kernel *Space
	// Invariants holds the sets of bulbs of which every press toggles an even number.
	Invariants *Space

	// Leftover returns quickly some bulbs without which the wrong ones can be mended:
	// about as many as a grid is wide.
	Leftover func(wrong gf2.Vector) gf2.Vector

	solve func(ctx context.Context, wrong gf2.Vector) (*Coset, *Witness, error)
}

// Coset is all the press sets that solve a board: Base plus the kernel.
type Coset struct {
	Base   gf2.Vector
	Kernel *Space
	// Lines is set under the row-and-column rule.
	Lines *Lines
}

// Witness is an invariant that holds an odd number of wrong bulbs: either whole
// Rows and Columns less their crossings, or single Bulbs. All count from 0.
type Witness struct {
	Rows, Columns []int
	Bulbs         gf2.Vector
}

// New eliminates the system of a finite puzzle; its start and goal play no part.
func New(ctx context.Context, p *puzzle.Puzzle, threads int) (*System, error) {
	if _, ok := p.Rule().(puzzle.RowColumn); ok {
		return newLineSystem(ctx, p.Start(), threads)
	}
	return newChase(ctx, p, threads)
}

// Solve returns the press sets that mend the wrong bulbs, or else a witness that
// there are none.
func (s *System) Solve(ctx context.Context, wrong gf2.Vector) (*Coset, *Witness, error) {
	coset, witness, err := s.solve(ctx, wrong)
	if coset != nil {
		coset.Kernel = s.Kernel
	}
	return coset, witness, err
}

// Wrong returns the bulbs whose start is not their goal.
func Wrong(p *puzzle.Puzzle) gf2.Vector {
	start, goal := p.Start().Cells, p.Goal().Cells
	return pack(len(start), func(i int) uint8 { return uint8(start[i] ^ goal[i]) })
}

// Present returns the places of a board that have a bulb.
func Present(b puzzle.Board) gf2.Vector {
	return pack(len(b.Cells), func(i int) uint8 {
		if b.Cells[i] == puzzle.Missing {
			return 0
		}
		return 1
	})
}

// AppendKey appends the bits of v as bytes, so that equal vectors meet in a map.
func AppendKey(key []byte, v gf2.Vector) []byte {
	for _, word := range v.Words() {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return key
}

func pack(n int, bit func(int) uint8) gf2.Vector {
	v := gf2.NewVector(n)
	words := v.Words()
	for i := range n {
		words[i>>6] |= uint64(bit(i)) << (i & 63)
	}
	return v
}

// systemBits is the memory that [gf2.Eliminate] takes.
func systemBits(equations, unknowns int) int { return equations * (equations + unknowns) }

func tooManyUnknowns(equations, unknowns int) error {
	return fmt.Errorf("%w: the puzzle reduces to %d equations in %d unknowns, and eliminating them would pass the limit of %d MiB",
		ErrTooLarge, equations, unknowns, maxSystemBits>>23)
}
