// Package hardest finds how many steps the boards of one shape and rule can take.
//
// With free presses, the solutions of a board are a coset of the kernel, and its steps are their least
// weight. So the hardest board takes the covering radius of the kernel. That is a sum over the kernel's
// independent parts, plus the presses that no kernel vector holds. A small part gets a [table] of all its
// boards. On a larger one, a [walk] finds hard boards while a [refutation] lowers the upper bound.
//
// The goal "same" makes adding 1 to every bulb free, so it only enlarges the kernel.
//
// A board is given by the [Presses] that solve it, as the start and the goal play no other part.
package hardest

import (
	"context"
	"errors"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/zmod"
	"relight/internal/rule"
	"relight/internal/rule/finite"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// Presses says how often each press is made, in reading order.
type Presses []uint8

// Boards is what is known of all the boards that differ from a puzzle only in their start. Searches add to
// that, so it is not safe for concurrent use.
type Boards struct {
	puzzle  *puzzle.Puzzle
	threads int
	bulbs   int
	presses []int32 // those that can be made
	fixed   []int32 // those that belong to no part
	parts   []*part
	nullity int

	// whole is the table of all boards, once it is built. It is nil if there are too many.
	whole      *table
	triedWhole bool
}

// part is a set of presses on which the solutions vary independently of the rest. Its steps count free presses.
type part struct {
	presses []int32
	// bound is a number of steps that no board passes, and uniqueBound the same for boards with one
	// shortest solution.
	bound, uniqueBound int
	// partition is set if the part's solutions are few enough for a walk.
	partition  *partition
	refutation *refutation
	boundStays bool // there is no use in another refutation
	// hardest lists the presses of a board that meets the bound, if a table has given one.
	hardest []int32
}

// NewBoards splits the kernel of a finite puzzle with no costs, all of whose bulbs matter.
func NewBoards(ctx context.Context, p *puzzle.Puzzle, options solver.Options) (*Boards, error) {
	s := &Boards{puzzle: p, threads: options.Threads, presses: Pressable(p), bulbs: rule.Present(p.Start()).Weight()}
	var err error
	if finite.IsModular(p) {
		err = s.splitModular(ctx)
	} else {
		err = s.splitBinary(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	held := gf2.NewVector(p.Presses())
	for _, part := range s.parts {
		for _, press := range part.presses {
			held.Flip(int(press))
		}
	}
	s.fixed = slices.DeleteFunc(slices.Clone(s.presses), func(press int32) bool { return held.Get(int(press)) })
	return s, nil
}

// Pressable lists the presses of a puzzle that can be made.
func Pressable(p *puzzle.Puzzle) []int32 {
	return slices.DeleteFunc(coset.Range(p.Presses()), func(press int32) bool { return !p.CanPress(int(press)) })
}

// maxCount returns how often one press can be worth making.
func (s *Boards) maxCount() int { return s.puzzle.States() - 1 }

// colours returns the number of boards that each coset stands for: one for each goal.
func (s *Boards) colours() int {
	if s.puzzle.Settings().Goal != puzzle.GoalSame || s.bulbs == 0 {
		return 1
	}
	return s.puzzle.States()
}

func (s *Boards) splitBinary(ctx context.Context, options solver.Options) error {
	system, err := solver.BinarySystem(ctx, s.puzzle, options)
	if err != nil {
		return err
	}
	s.nullity = system.Kernel().Dim()
	parts, err := system.Kernel().Parts(ctx, s.threads)
	if err == nil && s.colours() > 1 {
		parts, err = s.withInversion(ctx, system, parts)
	}
	if errors.Is(err, coset.ErrTooLarge) {
		s.addOpaquePart(s.presses, system.Rank())
		return nil
	}
	solutions := 0
	for _, kernel := range parts {
		p := &part{presses: kernel.Coordinates, bound: layerBound(kernel), uniqueBound: uniqueBound(kernel)}
		dimension := kernel.Basis.Rows()
		if dimension <= maxWalkedDimension && solutions+1<<dimension <= maxWalkedSolutions {
			solutions += 1 << dimension
			p.partition = partitionOf(kernel)
		}
		s.parts = append(s.parts, p)
	}
	return err
}

// withInversion adds to the kernel a press set that toggles every bulb, if there is one.
func (s *Boards) withInversion(ctx context.Context, system rule.System, parts []*coset.Part) ([]*coset.Part, error) {
	inversion, witness, err := system.Solve(ctx, rule.Present(s.puzzle.Start()))
	if err != nil || witness != nil {
		return parts, err
	}
	kernel, err := coset.Join(parts, inversion.Len())
	if err != nil {
		return nil, err
	}
	dimension := kernel.Basis.Rows() + 1
	vector := func(i int) gf2.Vector {
		if i == 0 {
			return inversion
		}
		return kernel.Basis.Row(i - 1)
	}
	combine := func(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error) {
		return coset.Mix(inversion.Len(), dimension, vector, func(i int) uint64 { return pick(0, i) }), ctx.Err()
	}
	return coset.NewSpace(combine, coset.WholeBlock(dimension, inversion.Len())).Parts(ctx, s.threads)
}

// splitModular makes one part of all the presses that the kernel holds.
func (s *Boards) splitModular(ctx context.Context) error {
	// Take the presses in turn. If one multiplies the boards that can be reached by k, it is needed fewer than
	// k times. No k passes the states, and their product is at most all boards, which bounds the sum.
	byBulbs := s.maxCount() * len(s.puzzle.Start().Cells)
	columns := s.columns(s.presses)
	if columns == nil {
		s.nullity = len(s.presses)
		s.addOpaquePart(s.presses, min(s.maxCount()*len(s.presses), byBulbs))
		return nil
	}
	states := s.puzzle.States()
	system, err := zmod.Eliminate(ctx, zmod.Modulus(states), len(columns[0]), columns)
	if err != nil {
		return err
	}
	s.nullity = len(system.Orders())
	strides := slices.Repeat([]uint8{uint8(states)}, len(s.presses))
	for i := range s.nullity {
		generator := system.Generator(i)
		for j, at := range generator.Indices {
			strides[at] = zmod.GCD(strides[at], generator.Values[j])
		}
	}
	// Over the solutions of a board, a press runs evenly through counts that lie its stride apart. At
	// worst the last of them is the highest, and the shortest solution is no worse than the average.
	var held []int32
	twiceAverage := 0
	for i, stride := range strides {
		if int(stride) < states {
			held = append(held, s.presses[i])
			twiceAverage += int(stride) - 1 + s.maxCount()
		}
	}
	s.addOpaquePart(held, min(twiceAverage/2, byBulbs))
	return nil
}

// addOpaquePart adds a part of which only a bound is known.
func (s *Boards) addOpaquePart(presses []int32, bound int) {
	if len(presses) > 0 {
		s.parts = append(s.parts, &part{presses: presses, bound: bound, uniqueBound: bound})
	}
}
