// Package branch finds the cheapest press set of a row-and-column board, by branch and bound.
//
// Its solutions differ by flipping lines: on a full board, an even number of those of odd length. Once
// the rows are chosen, the best columns are nearly free to find (columns.go). If a side is even, that is
// all. With two odd sides the puzzle is the Gale-Berlekamp switching game: annealing finds a good
// solution (anneal.go), and branch and bound over the rows proves or beats it (tree.go). Holes only add
// a few constraints on the flips (flips.go).
package branch

import (
	"context"
	"math"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Engine is the engine "branch".
type Engine struct{}

// approach is how boards of one shape are searched.
type approach struct {
	// sides holds the freedom of the board as it stands, and turned.
	sides [2]*freedom
	// turned says that the columns have fewer ways to be flipped than the rows.
	turned        bool
	height, width int // once the board is turned
	bulbs         int
	// constraints is the number that holes add to those of a full board with odd sides.
	constraints int
}

// Declines reports whether a problem is for package modbranch, which has lanes wide enough for costs, and which finds
// rows and columns in any kernel.
func Declines(p *problem.Binary) bool { return !p.Shape.RowColumn || p.Costs != nil }

// approachTo returns nil if the engine does not take the problem.
func approachTo(p *problem.Binary) *approach {
	if Declines(p) || !p.IsWhole() {
		return nil
	}
	a, _ := problem.Remember(p, func() (*approach, error) { return newApproach(p.Shape, p.Nullity()), nil })
	if f := a.side(a.turned); f.tooManyGroups || len(f.columnsOnly) > maxEnumeratedBits {
		return nil
	}
	return a
}

func newApproach(shape *problem.Shape, nullity int) *approach {
	flips := shape.Flips()
	a := &approach{height: shape.Height, width: shape.Width, bulbs: countBulbs(shape)}
	a.constraints = max(shape.Height+shape.Width-2-nullity, 0)
	a.sides = [2]*freedom{newFreedom(shape, flips, false), newFreedom(shape, flips, true)}
	if a.sides[1].rowBits() < a.sides[0].rowBits() {
		a.turned = true
		a.height, a.width = a.width, a.height
	}
	return a
}

func (a *approach) side(turned bool) *freedom {
	if turned {
		return a.sides[1]
	}
	return a.sides[0]
}

// seconds estimates the search, given the weight of a good solution, and says whether it needs the tree.
// Where few flips of rows are possible, it is quicker to try each.
func (a *approach) seconds(weight int) (seconds float64, byTree bool) {
	f := a.side(a.turned)
	if f.rowBits()+len(f.columnsOnly) == 0 {
		return 0, false
	}
	leaf := secondsForColumns(a.height, a.width, f)
	value := float64(a.bulbs - 2*weight)
	tree, _ := estimate(a.height, a.width, max(value, typicalValue(a.height, a.width)))
	if a.constraints == 0 && f.rowBits() == a.height-1 {
		return tree, true
	}
	// This is fitted to random boards. The tree prunes by the ties, so they enlarge it only once they are many for
	// its height. It is blind to the other constraints, so each of those doubles the leaves for every solution.
	ties := min(len(f.ties), a.constraints)
	others := min(a.constraints-ties, a.height)
	growth := min(2+ties*ties/(4*a.height)+others/2, a.height)
	tree = math.Ldexp(tree, growth) + math.Ldexp(leaf, others+ties/2)
	if each := math.Ldexp(leaf, f.rowBits()); each <= tree && f.rowBits() <= maxEnumeratedBits {
		return each, false
	}
	return tree, true
}

// secondsForColumns estimates the search of the columns that go with one flip of rows.
func secondsForColumns(height, width int, f *freedom) float64 {
	return math.Ldexp(secondsPerColumn*float64(width*(1+height/256)), len(f.columnsOnly))
}

// Plan implements [engine.Engine].
func (Engine) Plan(_ context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	switch {
	case p.Shape.Width == 0:
		return nil, engine.Unsuited("needs the rows and columns of a grid")
	case Declines(p):
		return nil, nil
	}
	if p.Objective == problem.NonzeroWeight {
		return planDistance(p), nil
	}
	a := approachTo(p)
	if a == nil {
		return nil, nil
	}
	seconds, byTree := a.seconds(r.Best)
	run := func(ctx context.Context, s *engine.Search) error {
		if s.WantsAll() {
			return a.collect(ctx, s, seconds, byTree)
		}
		return a.sideFor(s, byTree).searchRows(ctx, byTree)
	}
	specialised := p.Shape.Present == nil || a.constraints <= fewConstraints
	return &engine.Plan{Seconds: seconds, Run: run, Specialised: specialised, Progressive: byTree, Shardable: true}, nil
}

func (a *approach) board(s *engine.Search, turned bool) *board {
	return newBoard(s, a.side(turned), turned)
}

// sideFor returns the board, turned as the tree or as the other searches would have it.
func (a *approach) sideFor(s *engine.Search, byTree bool) *board {
	if byTree {
		return a.betterSide(s)
	}
	return a.board(s, a.turned)
}

func (b *board) searchRows(ctx context.Context, byTree bool) error {
	if byTree {
		return b.searchTree(ctx)
	}
	return b.tryEachFlip(ctx)
}

// betterSide turns the board the other way if equal lines leave far fewer choices there.
func (a *approach) betterSide(s *engine.Search) *board {
	usual := a.board(s, a.turned)
	f := a.side(!a.turned)
	if a.width >= math.MaxInt8 || f.tooManyGroups || len(f.columnsOnly) > len(usual.columnsOnly)+1 {
		return usual
	}
	other := a.board(s, !a.turned)
	usual.other, other.other = other, usual
	if other.choiceBits()+worthSortingBits < usual.choiceBits() {
		return other
	}
	return usual
}

// Guess implements [engine.Guesser].
func (Engine) Guess(ctx context.Context, s *engine.Search, _ func() float64) bool {
	a := approachTo(s.Problem)
	if a == nil || s.Objective == problem.NonzeroWeight {
		return false
	}
	b := a.board(s, a.turned)
	if seconds, byTree := a.seconds(s.UpperBound()); !byTree {
		if seconds > worthPreparing {
			return false // decoding will guess better
		}
		s.RaiseLowerBound(b.guessEachFlip(ctx))
		return true
	}
	annealer := b.newAnnealer(ctx, rand.New(rand.NewPCG(0, 0)))
	annealer.run(firstSweeps)
	if s.Shape.Present == nil {
		s.RaiseLowerBound(b.isolationBound())
	}
	best, _ := s.Best()
	seconds, _ := a.seconds(best.Weight())
	if s.Shard.IsPartial() {
		// A shard learns of no better solution from the others, so it guesses for longer.
		annealer.spend(2 * guessShare * seconds / float64(s.Shard.Count))
	} else {
		annealer.spend(min(guessShare*seconds, maxGuessSeconds))
	}
	return true
}

// guessEachFlip offers a solution for each flip of rows. It returns the least of their bounds, which for
// ponder include the imbalance between odd rows and odd columns.
func (b *board) guessEachFlip(ctx context.Context) (lowerBound int) {
	columns := b.newColumnSearch(ctx, engine.Guess)
	lowerBound = noSolution
	eachSum(gf2.NewVector(b.height), b.rowBasis(), func(rowFlips gf2.Vector) bool {
		lowerBound = min(lowerBound, columns.visit(rowFlips))
		return poll.Err(ctx) == nil
	})
	if poll.Err(ctx) != nil {
		return 0
	}
	return lowerBound
}

// tryEachFlip searches the columns for every flip of rows that is possible.
func (b *board) tryEachFlip(ctx context.Context) error {
	const maxTaskBits = 10
	basis := b.rowBasis()
	taskBits := min(len(basis)/2, maxTaskBits)
	return b.RunTasks(ctx, 1<<taskBits, true, func() func(int) {
		columns := b.newColumnSearch(ctx, 0)
		return func(task int) {
			columns.task = task
			rowFlips := gf2.NewVector(b.height)
			for i, vector := range basis[:taskBits] {
				if task>>i&1 == 1 {
					rowFlips.Add(vector)
				}
			}
			eachSum(rowFlips, basis[taskBits:], func(rowFlips gf2.Vector) bool {
				columns.visit(rowFlips)
				return b.Poll(ctx) == nil && columns.wanted() >= 0
			})
		}
	})
}
