// Package modular is the home of every finite rule when bulbs have more than two states: it reduces
// Ax = b modulo the number of states, and states it for outside solvers.
//
// Vectors over presses and over bulbs are in reading order, and hold a count or a change of state for each.
// A missing bulb keeps its coordinate, and is always zero.
package modular

import (
	"context"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/memory"
	"relight/internal/base/poll"
	"relight/puzzle"
)

// The limits. Together they keep a system under about two budgets.
const (
	maxBulbs      = 1 << 22
	maxTerms      = memory.Budget / 32 // of the equations, and of the kernel's generators
	maxDenseBytes = memory.Budget / 2
	laneBytes     = memory.Budget / 4 // for a chase of many seeds at once

	// pivotAbove is the dense bytes for each term of a wiring from which it pays to try sparse pivots.
	pivotAbove = 1
)

// System is a rule on a shape of board, eliminated once for any number of starts. It is safe for
// concurrent use.
type System struct {
	*chase
	Kernel *zmod.Kernel
	shape  *problem.Shape
}

// Eliminate reduces the system of a finite puzzle, modulo its number of states. The start and the goal play no
// part in that. The error wraps [puzzle.ErrTooLarge] if the system would pass a limit.
func Eliminate(ctx context.Context, p *puzzle.Puzzle, threads int) (*System, error) {
	e, err := stateEquations(ctx, p, zmod.Modulus(p.States()))
	if err != nil {
		return nil, err
	}
	c := planChase(e)
	if bytes, _ := c.denseBytes(); p.NumbersPresses() && bytes > pivotAbove*int64(len(e.rows.terms)) {
		pivoted, err := e.pivoted(ctx)
		if err != nil {
			return nil, err
		}
		other := planChase(pivoted)
		if fewer, _ := other.denseBytes(); fewer < bytes {
			c = other
		}
	}
	if err := c.eliminate(ctx, threads); err != nil {
		return nil, err
	}
	shape := &problem.Shape{Equations: e.matrix}
	if !p.NumbersPresses() {
		shape.Width, shape.Height = p.Start().Width, p.Start().Height
	}
	return &System{c, c.kernel(), shape}, nil
}

// Modulus returns the number of states.
func (s *System) Modulus() zmod.Modulus { return s.m }

// Problem states the search for the fewest presses, given any counts that solve a puzzle of the system's shape.
func (s *System) Problem(base zmod.Vector) *problem.Modular {
	return &problem.Modular{Base: base, Kernel: s.Kernel, Shape: s.shape, Stride: 1}
}

// Needed returns what each bulb must gain to go from the start to the goal.
func Needed(p *puzzle.Puzzle) zmod.Vector {
	m := zmod.Modulus(p.States())
	start, goal := p.Start().Cells, p.Goal().Cells
	needed := make(zmod.Vector, len(start))
	for i, cell := range start {
		if p.Matters(i) {
			needed[i] = m.Sub(uint8(goal[i].State()), uint8(cell.State()))
		}
	}
	return needed
}

// CountingBound returns a number of steps that it takes merely to give every bulb what it needs, as a
// step gives at most its amount to each bulb that it reaches.
func CountingBound(p *puzzle.Puzzle) int {
	reach, amount := 1, 1
	switch rule := p.Rule().(type) {
	case puzzle.RowColumn:
		reach = p.Start().Width + p.Start().Height - 1
	case puzzle.Stencil:
		reach, amount = max(reach, len(rule.Offsets)), max(amount, longestRun(rule.Offsets))
	case puzzle.Wiring:
		for _, bulbs := range rule.Toggles {
			reach, amount = max(reach, len(bulbs)), max(amount, longestRun(bulbs))
		}
	}
	needed := Needed(p)
	bound := (needed.Weight() + reach - 1) / reach
	for _, gain := range needed {
		bound = max(bound, (int(gain)+amount-1)/amount)
	}
	return bound
}

func longestRun[T comparable](list []T) (longest int) {
	for i, run := 0, 0; i < len(list); i++ {
		run++
		if i > 0 && list[i] != list[i-1] {
			run = 1
		}
		longest = max(longest, run)
	}
	return longest
}

// stopped looks at the context now and then in a long loop.
func stopped(ctx context.Context, step int) bool { return step%1024 == 0 && poll.Err(ctx) != nil }
