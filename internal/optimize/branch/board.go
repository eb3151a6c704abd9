// Package branch finds the cheapest press set of a full row-and-column board.
//
// Its solutions differ by flipping an even number of the lines of odd length. If
// only the columns are odd, the best flips are found greedily (columns.go). If
// the rows are too, this is the Gale-Berlekamp switching game: annealing finds a
// good answer (anneal.go), and branch and bound over the rows proves or beats it
// (tree.go).
package branch

import (
	"context"
	"math"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/optimize/search"
	"relight/internal/reduce"
)

// board is the base press set, turned so that its columns have odd length and, if
// its rows have too, are no longer than those.
type board struct {
	*search.State
	rows, columns *gf2.Matrix
	turned        bool
	height, width int
	oddRows       gf2.Vector
	// balanced says that a cost includes |odd columns - odd rows|.
	balanced bool
}

func shape(s *search.State) (height, width int, turned bool) {
	height, width = s.Lines.Wrong.Rows(), s.Lines.Wrong.Cols()
	if height%2 == 0 || width%2 == 1 && width < height {
		return width, height, true
	}
	return height, width, false
}

func newBoard(s *search.State) *board {
	b := &board{State: s, balanced: s.Cost != nil}
	b.height, b.width, b.turned = shape(s)
	b.rows = gf2.Reshape(s.Base, s.Lines.Wrong.Rows(), s.Lines.Wrong.Cols())
	if b.columns = b.rows.Transpose(); b.turned {
		b.rows, b.columns = b.columns, b.rows
	}
	b.oddRows = gf2.NewVector(b.height)
	for i, odd := range reduce.OddLines(b.rows)[:b.height] {
		b.oddRows.Set(i, odd)
	}
	return b
}

// member returns the press set with some rows and columns flipped.
func (b *board) member(rowFlips, columnFlips gf2.Vector) gf2.Vector {
	m, across, along := b.rows, rowFlips, columnFlips
	if b.turned {
		m, across, along = b.columns, columnFlips, rowFlips
	}
	m = m.Clone()
	for i := range m.Rows() {
		if m.Row(i).Add(along); across.Get(i) {
			m.Row(i).Invert()
		}
	}
	return m.Flatten()
}

// Engine is the engine "branch".
type Engine struct{}

// Seconds implements [search.Engine].
func (Engine) Seconds(s *search.State) float64 {
	if !s.FullBoard() {
		return math.Inf(1)
	}
	height, width, _ := shape(s)
	if width%2 == 0 {
		return 0
	}
	best, _ := s.Best()
	seconds, _ := estimate(height, width, max(typicalValue(height, width), float64(height*width-2*best.Weight())))
	return seconds
}

// Guess finds a good member, and the floor that cheap arguments give.
func Guess(ctx context.Context, s *search.State) {
	height, width, _ := shape(s)
	if height%2 == 0 {
		return
	}
	b := newBoard(s)
	if width%2 == 0 {
		b.newColumnSearch(ctx, search.Guess).visit(gf2.NewVector(height))
		return
	}
	annealer := b.newAnnealer(ctx, rand.New(rand.NewPCG(0, 0)))
	annealer.run(firstSweeps)
	s.RaiseFloor(b.isolationBound())
	annealer.spend(min(Engine{}.Seconds(s)/32, 0.25))
}

// Run implements [search.Engine].
func (Engine) Run(ctx context.Context, s *search.State) error {
	height, width, _ := shape(s)
	switch {
	case height%2 == 0:
		return nil
	case width%2 == 0:
		newBoard(s).newColumnSearch(ctx, 0).visit(gf2.NewVector(height))
		return ctx.Err()
	}
	return newBoard(s).descend(ctx)
}
