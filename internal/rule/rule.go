// Package rule says what the solver needs to know of a rule on a finite board. Each
// package below it is the one home of a kind of rule: it shrinks the toggle system
// Ax = b to a small one, and states the problem for the engines and for exports.
//
// Vectors over presses and over bulbs are in reading order. A missing bulb keeps
// its coordinate, and is always zero.
package rule

import (
	"context"
	"fmt"

	"relight/answer"
	"relight/encode"
	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/base/memory"
	"relight/puzzle"
)

// Rule is the solver's view of one puzzle, before any elimination.
type Rule interface {
	// Eliminate reduces the toggle system. The start and the goal play no part in
	// that, so the result serves every puzzle of the same shape.
	Eliminate(ctx context.Context, threads int) (System, error)
	// CountingBound returns a number of steps that it takes merely to reach every
	// wrong bulb.
	CountingBound() int
	// StepsAreKnown reports whether a press set tells how many steps it takes. If not,
	// the order of the presses must be searched too, and no model states the steps.
	StepsAreKnown() bool
	// RawModel states the puzzle as it is given, with nothing computed.
	RawModel(ctx context.Context) (*encode.Model, error)
}

// ClosedForms is implemented by a [Rule] for which some questions need no search.
// Each method says whether it applies to the puzzle at hand.
type ClosedForms interface {
	// FewestWrong returns a smallest set of bulbs that can be left wrong.
	FewestWrong() (stay gf2.Vector, ok bool)
	// CountingProof returns a proof that the checker can confirm by counting, given
	// the only press set that solves the puzzle.
	CountingProof(x gf2.Vector) (proof answer.Proof, ok bool)
}

// System is a rule on a shape of board, eliminated once for any number of starts.
// It is safe for concurrent use.
type System interface {
	// Rank returns the rank of A.
	Rank() int
	// Kernel holds the press sets that change nothing.
	Kernel() *coset.Space
	// Invariants holds the sets of bulbs of which every press toggles an even number.
	Invariants() *coset.Space
	// Solve returns a press set that mends the wrong bulbs, or else a witness that
	// there is none.
	Solve(ctx context.Context, wrong gf2.Vector) (gf2.Vector, *Witness, error)
	// Leftover quickly finds some bulbs such that all the other wrong ones can be
	// mended. There are about as many as a grid is wide.
	Leftover(wrong gf2.Vector) gf2.Vector
	// Problem states the search for the best press set of a puzzle of this shape, given
	// any one that solves it.
	Problem(p *puzzle.Puzzle, base gf2.Vector) *problem.Binary
	// Model states the same question for an outside solver.
	Model(ctx context.Context, p *puzzle.Puzzle, base gf2.Vector) (*encode.Model, error)
}

// Witness is an invariant that holds an odd number of wrong bulbs: either whole
// Rows and Columns less their crossings, or single Bulbs. All count from 0.
type Witness struct {
	Rows, Columns []int
	Bulbs         gf2.Vector
}

// MaxSystemBits bounds the matrices of one dense elimination.
const MaxSystemBits int64 = 8 * memory.Budget / 2

// SystemBits returns the memory that [gf2.Eliminate] takes.
func SystemBits(equations, unknowns int) int64 {
	return int64(equations) * int64(equations+unknowns)
}

// TooManyUnknowns is the error for a system that would pass [MaxSystemBits].
func TooManyUnknowns(equations, unknowns int) error {
	return fmt.Errorf("%w: the puzzle reduces to %d equations in %d unknowns, "+
		"and eliminating them would pass the limit of %d MiB", coset.ErrTooLarge, equations, unknowns, MaxSystemBits>>23)
}
