package problem

import (
	"sync"

	"relight/gf2"
)

// Shape is what all puzzles with the same rule and the same bulbs have in common, whatever
// their start. The zero value says that nothing is known but the coset.
type Shape struct {
	// Width and Height are those of the grid on which the presses lie, in reading order.
	// They are zero without a grid.
	Width, Height int
	// Present marks the cells of the grid that have a bulb. It is nil if all do.
	Present *gf2.Matrix
	// RowColumn says that a press toggles its row and its column. Flips then describes the kernel.
	RowColumn bool
	Flips     func() Flips
	// Equations, if set, is the toggle matrix as a sparse system.
	Equations Equations

	memory sync.Map
}

// Flips is the kernel under the row-and-column rule. Two solutions differ by flipping some lines,
// which toggles the press of each bulb in them. The lines that are flipped are just those whose
// parity changes. They are numbered from 0: the rows from the top, and then the columns.
type Flips struct {
	// Groups are sets of two or more parallel lines, of odd length and with their bulbs in the same
	// places. Any even number of the lines of a group may be flipped.
	Groups [][]int32
	// Others is a basis of the remaining flips. Of each group they hold at most the first line.
	Others []gf2.Vector
}

// Equations is a sparse toggle matrix, with an equation for each bulb. It is safe for
// concurrent use.
type Equations interface {
	// Bulbs returns the number of equations.
	Bulbs() int
	// PressesOf returns the presses that toggle a bulb, which must not be a missing one. The
	// list may lie in scratch, and must not be changed.
	PressesOf(bulb int32, scratch []int32) []int32
	// BulbsOf returns the bulbs that a press toggles, on the same terms. The press of a missing bulb has none.
	BulbsOf(press int32, scratch []int32) []int32
	// IsBarred reports whether a press cannot be made, as it is locked or does not exist. It then occurs in no equation,
	// and must stay zero.
	IsBarred(press int) bool
	// NewScratch returns room for any such list.
	NewScratch() []int32
}

// Remember returns what compute gives, and keeps it for later problems on the same part of the
// same shape, so that a pack of puzzles pays for it once. Values are told apart by their type.
// Nothing is kept if compute fails.
func Remember[T any, V Vector[V], P Part[V]](p *Problem[V, P], compute func() (T, error)) (T, error) {
	type key struct{ part P } // a distinct type for each T
	var k key
	if !p.IsWhole() {
		k.part = p.Part
	}
	if known, ok := p.Shape.memory.Load(k); ok {
		return known.(T), nil
	}
	value, err := compute()
	if err == nil {
		p.Shape.memory.Store(k, value)
	}
	return value, err
}
