package solver

import (
	"context"

	"relight/internal/algebra/problem"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

// A basis may have 2^kernelCellBits cells as grids, and 2^kernelPressBits presses as lists.
const (
	kernelCellBits  = 29
	kernelPressBits = 25
)

func (l *linear[V, P]) Kernel(ctx context.Context) (basis [][]puzzle.Point, err error) {
	const tooLarge = "too large: a basis of %d vectors would pass the limit of 2^%d %s"
	vectors, presses := len(l.Orders()), 0
	if int64(vectors)*int64(max(l.puzzle.Presses(), len(l.puzzle.Start().Cells))) > 1<<kernelCellBits {
		return nil, fault.TooLarge(tooLarge, vectors, kernelCellBits, "cells")
	}
	for generator, err := range l.system.Generators(ctx, l.puzzle, l.options.Threads) {
		if err != nil {
			return nil, err
		}
		presses += len(generator)
		if presses > 1<<kernelPressBits {
			return nil, fault.TooLarge(tooLarge, vectors, kernelPressBits, "presses")
		}
		basis = append(basis, generator)
	}
	return basis, nil
}

func (l *linear[V, P]) SmallestQuiet(ctx context.Context) (Draft, error) {
	free := l.puzzle.Unrestricted()
	whole := l.question(goal[V]{Puzzle: free, solution: l.system.Vector(free, nil)}).Problem
	if whole.Nullity() == 0 {
		return found(l.puzzle, nil, 0, minimize.Algebra), nil
	}

	patient, cancel := overtime.After(ctx)
	defer cancel()
	nonzero, err := whole.Nonzero(patient)
	if err != nil {
		return Draft{}, err
	}
	list := func(x V) []puzzle.Point { return l.system.Sequence(ctx, free, x) }
	d, _, err := lightest(ctx, free, l.options, 0, []*problem.Problem[V, P]{nonzero}, list)
	return d, err
}
