// Package sparse is the home of stencils and wirings: the rules in which a press
// toggles a short list of bulbs. It has three ways to eliminate them:
//
//   - Light chasing takes any rule, and leaves a dense system about as large as a grid is wide.
//   - On a full rectangle under the classic or lamps rule, the same chase goes a word at a time.
//   - Sparse pivots shrink a wiring before it is chased, and leave nothing of a tree.
package sparse

import (
	"context"

	"relight/encode"
	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/formulate"
	"relight/internal/algebra/problem"
	"relight/internal/base/fault"
	"relight/internal/base/poll"
	"relight/internal/rule"
	"relight/puzzle"
)

// For returns the solver's view of a puzzle whose rule is a stencil or a wiring.
func For(p *puzzle.Puzzle) rule.Rule { return view{p} }

type view struct{ puzzle *puzzle.Puzzle }

// maxSolvedLines is the most cells of a board of [puzzle.Lines] whose pivots fit into maxEntries. A larger board
// would be refused too, but only once the pivots had taken gigabytes.
const maxSolvedLines = 3600 * 3600

func (v view) Eliminate(ctx context.Context, threads int) (rule.System, error) {
	p := v.puzzle
	if p.Settings().Game == puzzle.Lines && len(p.Start().Cells) > maxSolvedLines {
		return nil, fault.TooLarge("the game %s is solved on at most %d cells", puzzle.Lines, maxSolvedLines)
	}
	matrix := New(p)
	solver, err := eliminate(ctx, matrix, p.NumbersPresses(), threads, rule.MaxSystemBits)
	if err != nil {
		return nil, err
	}
	shape := &problem.Shape{Equations: matrix}
	if !p.NumbersPresses() {
		shape.Width = p.Start().Width
		shape.Height = p.Start().Height
		shape.Present = rule.PresentGrid(p.Start())
	}
	return system{solver, shape}, nil
}

// EliminateMatrix takes the rows of each column of a matrix that belongs to no puzzle.
func EliminateMatrix(ctx context.Context, columns [][]int32, rows, threads int) (rule.System, error) {
	matrix := newWiring(columns, rows)
	solver, err := eliminate(ctx, matrix, true, threads, rule.MaxSystemBits)
	if err != nil {
		return nil, err
	}
	return system{solver, &problem.Shape{Equations: matrix}}, nil
}

// eliminate chooses the method, whose dense matrices may take maxBits. A grid is chased if that
// fits, as that takes less memory than pivots do.
func eliminate(ctx context.Context, matrix Rule, gridless bool, threads int, maxBits int64) (solver, error) {
	if s, ok := matrix.(*stencil); ok && s.isRectangle() {
		return eliminateRectangle(ctx, s, threads)
	}
	canPivot := 2*matrix.entries() <= maxEntries
	if gridless && canPivot {
		return eliminateByPivots(ctx, matrix, threads, maxBits)
	}
	plan, err := planChase(ctx, matrix)
	if err != nil {
		return nil, err
	}
	if canPivot && plan.checkSize(maxBits) != nil {
		return eliminateByPivots(ctx, matrix, threads, maxBits)
	}
	return plan.eliminate(ctx, threads, maxBits)
}

func (v view) CountingBound() int {
	var reach int
	switch r := v.puzzle.Rule().(type) {
	case puzzle.Stencil:
		reach = len(r.Offsets)
	case puzzle.Wiring:
		reach = longest(r.Toggles)
	}
	reach = max(reach, 1)
	return (rule.Wrong(v.puzzle).Weight() + reach - 1) / reach
}

// StepsAreKnown is false when only wrong bulbs may be pressed, as no formula is known for that.
func (v view) StepsAreKnown() bool { return !v.puzzle.Restricted() }

// RawModel has an XOR for each bulb.
func (v view) RawModel(ctx context.Context) (*encode.Model, error) {
	p := v.puzzle
	matrix := New(p)
	if _, ok := p.Rule().(puzzle.Stencil); ok {
		if err := formulate.CheckLength(matrix.entries()); err != nil {
			return nil, err
		}
	}
	f := formulate.New(p.Presses())
	wrong := rule.Wrong(p)
	scratch := matrix.NewScratch()
	for bulb := range max(p.Presses(), matrix.Bulbs()) {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		if press := bulb; press < p.Presses() && matrix.IsBarred(press) {
			f.XOR(false, f.Presses[press])
		}
		if bulb >= matrix.Bulbs() || matrix.noBulb(bulb) {
			continue
		}
		var vars []encode.Var
		for _, press := range matrix.PressesOf(int32(bulb), scratch) {
			vars = append(vars, f.Presses[press])
		}
		f.XOR(wrong.Get(bulb), vars...)
	}
	return &f.Model, nil
}

// solver is the part of a [rule.System] that each method of elimination does in its own way.
type solver interface {
	Rank() int
	Kernel() *coset.Space
	Invariants() *coset.Space
	Solve(ctx context.Context, wrong gf2.Vector) (gf2.Vector, *rule.Witness, error)
	Leftover(wrong gf2.Vector) gf2.Vector
}

// spaces is what every method finds out about the matrix.
type spaces struct {
	rank               int
	kernel, invariants *coset.Space
}

func (s *spaces) Rank() int                { return s.rank }
func (s *spaces) Kernel() *coset.Space     { return s.kernel }
func (s *spaces) Invariants() *coset.Space { return s.invariants }

// system is an eliminated sparse rule.
type system struct {
	solver
	shape *problem.Shape
}

func (s system) Problem(_ *puzzle.Puzzle, base gf2.Vector) *problem.Binary {
	return &problem.Binary{Base: base, Kernel: s.Kernel(), Shape: s.shape, Stride: 1}
}

func (s system) Model(ctx context.Context, _ *puzzle.Puzzle, base gf2.Vector) (*encode.Model, error) {
	parts, err := s.Kernel().Parts(ctx, 0)
	if err != nil {
		return nil, err
	}
	f, err := formulate.Span(base, parts)
	if err != nil {
		return nil, err
	}
	return &f.Model, nil
}
