package branch

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

var games = []puzzle.Game{puzzle.Ponder, puzzle.Cross, puzzle.Ponder}

// pictured draws a press set: a random one for every fourth seed, and else a picture with some noise.
func pictured(t testing.TB, seed, width, height, holes int) *problem.Binary {
	rng := oracle.Rand(seed)
	picture := oracle.Drawings[seed%len(oracle.Drawings)].Board(rng, width, height, []float64{0.5, 0, 0.01, 0.05}[seed%4])
	for range holes {
		picture.Cells[rng.IntN(len(picture.Cells))] = puzzle.Missing
	}
	return scrambled(t, rng, picture, games[seed%len(games)])
}

// scrambled returns the problem of a press set, with a random solution as its base.
func scrambled(t testing.TB, rng *rand.Rand, presses puzzle.Board, game puzzle.Game) *problem.Binary {
	p := enginetest.Whole(t, oracle.Pressed(presses, puzzle.Settings{Game: game}))
	basis := enginetest.WrittenOut(t, p).Part.Basis
	for i := range basis.Rows() {
		if rng.IntN(2) == 1 {
			p.Base.Add(basis.Row(i))
		}
	}
	return p
}

func check(t *testing.T, name string, p *problem.Binary, minimum, stops int) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		enginetest.Case{Engine: Engine{}, Problem: p, Minimum: minimum}.Check(t, stops)
		oracle.StopEverywhere(stops, func(ctx context.Context) {
			s := engine.NewSearch(p)
			Engine{}.Guess(ctx, s, nil)
			if s.LowerBound() > minimum || s.UpperBound() < minimum {
				t.Fatalf("the guess has the bounds %d and %d, but the minimum is %d", s.LowerBound(), s.UpperBound(), minimum)
			}
		})
	})
}

func TestSmallBoardsMatchBruteForce(t *testing.T) {
	for seed := range oracle.Scaled(420) {
		rng := oracle.Rand(seed)
		width, height := 1+rng.IntN(9), 1+rng.IntN(8)
		holes := rng.IntN(2) * rng.IntN(width*height/3+1)
		p := pictured(t, seed, width, height, holes)
		check(t, fmt.Sprint(seed), p, enginetest.Minimum(t, p), 6)
	}
}

// Half-pressed columns tie, and the steps often pass the bound, so these go through the pool of cuts.
func TestThinBoardsMatchBruteForce(t *testing.T) {
	for seed := range oracle.Scaled(280) {
		rng := oracle.Rand(seed)
		width, height := 10+2*rng.IntN(3), 3+2*rng.IntN(3)
		if seed%2 == 0 {
			width, height = height, width
		}
		p := pictured(t, seed, width, height, seed/4%2*rng.IntN(3))
		if p.Nullity() <= 14 {
			check(t, fmt.Sprint(seed), p, enginetest.Minimum(t, p), 0)
		}
	}
}

// byEachFlip finds the minimum with no tree, and so none of its pruning.
func byEachFlip(t *testing.T, p *problem.Binary) int {
	s, a := engine.NewSearch(p), approachTo(p)
	if err := a.board(s, a.turned).tryEachFlip(t.Context()); err != nil {
		t.Fatal(err)
	}
	return s.UpperBound()
}

// tight starts a search that wants nothing above the minimum, so that any node that is pruned wrongly shows.
func tight(p *problem.Binary, minimum int) (*engine.Search, *tree[int8]) {
	s := engine.NewSearch(p)
	s.MaxCost = minimum
	return s, newTree[int8](approachTo(p).betterSide(s))
}

func TestTreeMatchesAllRowFlips(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(168) {
		rng := oracle.Rand(seed)
		height := 7 + 2*rng.IntN(4)
		p := pictured(t, seed, height+2*rng.IntN(14), height, seed%5/3*rng.IntN(4))
		minimum := byEachFlip(t, p)
		for _, rotate := range []bool{true, false} {
			s, tree := tight(p, minimum)
			arrange(t.Context(), tree.rows.Matrix, tree.ring, 0)
			_, err := tree.search(t.Context(), 0, round{maxCost: minimum, rotate: rotate}, true)
			if err != nil || s.UpperBound() != minimum {
				t.Errorf("seed %d, rotate %v: got %d (%v), want %d", seed, rotate, s.UpperBound(), err, minimum)
			}
		}
	}
}

// Every solution within a bound must lie in a ball or pass its test, at each level of some rotation. Balls
// around the best solution's neighbours put that solution just inside, and just outside.
func TestBallsLoseNoSolution(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(300) {
		rng := oracle.Rand(seed)
		p := pictured(t, seed, 9+2*rng.IntN(3), 9, seed%7/6)
		minimum := byEachFlip(t, p)
		best, tree := tight(p, minimum)
		oracle.Must(tree.search(t.Context(), 0, round{maxCost: minimum, rotate: true}, true))(t)
		if tree.other == nil {
			continue
		}
		sums := columnSums(tree, best)
		for range rng.IntN(4) {
			sums[rng.IntN(len(sums))] *= -1
		}
		s, tree := tight(p, minimum)
		b := ballAround(sums)
		for b.radius = range 1 + rng.IntN(3) {
			if err := b.searchSurface(t.Context(), tree.other, 0); err != nil {
				t.Fatal(err)
			}
		}
		tree.balls = []ball{b}
		oracle.Must(tree.search(t.Context(), 0, round{maxCost: minimum, rotate: true}, true))(t)
		if s.UpperBound() != minimum {
			t.Errorf("seed %d: got %d, want %d", seed, s.UpperBound(), minimum)
		}
	}
}

// columnSums returns the sums that the tree has at the best solution of a search.
func columnSums(t *tree[int8], s *engine.Search) []int8 {
	best, _ := s.Best()
	x := gf2.Reshape(best, s.Shape.Height, s.Shape.Width)
	if t.turned {
		x = x.Transpose()
	}
	sums := make([]int8, t.width)
	for i := range t.height {
		flipped := x.Row(i).Weight()%2 == 1 != t.oddRows.Get(i)
		for j := range sums {
			sums[j] += t.row(i)[j] * sign[int8](flipped)
		}
	}
	return sums
}

func TestEscapesMatchesEveryChoiceOfColumns(t *testing.T) {
	const width = 9
	for seed := range 400 {
		rng := oracle.Rand(seed)
		sums, near := make([]int8, width), make([]int8, width)
		for j := range sums {
			sums[j] = int8(rng.IntN(13) - 6)
			near[j] = sums[j]*int8(1-2*(seed%2)) + int8(rng.IntN(5)-2)
		}
		b := ballAround(near)
		b.radius = min(rng.IntN(3), len(b.firm)/2-1)
		leastLoss := problem.NoLimit
		flips := gf2.NewVector(width)
		for flips.Words()[0] = range uint64(1 << width) {
			loss := 0
			for j, sum := range sums {
				loss += abs(int(sum)) - int(sum*sign[int8](flips.Get(j)))
			}
			if b.distance(flips) > b.radius {
				leastLoss = min(leastLoss, loss)
			}
		}
		if !escapes(&b, sums, leastLoss) || escapes(&b, sums, leastLoss-1) {
			t.Errorf("seed %d: the sums %v leave %+v for a loss of %d, and for no less", seed, sums, b, leastLoss)
		}
	}
}

// A board this small would get a single round, so the rounds are given.
func TestRoundsProveOnlyWhatTheyRuleOut(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(12) {
		p := pictured(t, seed*2, 19, 17, 0)
		minimum := byEachFlip(t, p)
		raised := false
		oracle.StopEverywhere(24, func(ctx context.Context) {
			s := engine.NewSearch(p)
			s.Threads = 1
			tree := newTree[int8](approachTo(p).betterSide(s))
			var rounds []round
			for maxCost := minimum - 5 + seed%2; maxCost < minimum+2; maxCost += 2 {
				rounds = append(rounds, round{maxCost: maxCost, rotate: true})
			}
			if tree.runRounds(ctx, rounds) == nil && s.UpperBound() != minimum {
				t.Fatalf("seed %d: the rounds end on %d, but the minimum is %d", seed, s.UpperBound(), minimum)
			}
			if s.LowerBound() > minimum {
				t.Fatalf("seed %d: the lower bound is %d, but the minimum is %d", seed, s.LowerBound(), minimum)
			}
			raised = raised || s.LowerBound() == minimum
		})
		if !raised {
			t.Errorf("seed %d: no round proved the minimum of %d", seed, minimum)
		}
	}
}

// These are large enough for the probes, and each is checked against the search from its other side.
func TestAdaptedTreesAgreeWithPlainOnes(t *testing.T) {
	for seed := range 28 {
		p := pictured(t, seed, 21+seed%3*2, 21, 0)
		plain := engine.NewSearch(p)
		Engine{}.Guess(t.Context(), plain, nil)
		reference := approachTo(p).board(plain, true)
		reference.plain = true
		if err := reference.searchTree(t.Context()); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := engine.NewSearch(p)
			s.MaxCost = plain.UpperBound() + 2
			tree := newTree[int8](approachTo(p).betterSide(s))
			tree.adapt(t.Context(), 0)
			oracle.Must(tree.search(t.Context(), 0, round{maxCost: s.MaxCost, rotate: true}, true))(t)
			if s.UpperBound() != plain.UpperBound() {
				t.Errorf("got %d with %d balls, want %d", s.UpperBound(), len(tree.balls), plain.UpperBound())
			}
		})
	}
}

func TestIsolationBoundHolds(t *testing.T) {
	tightOnes := 0
	for seed := range 200 {
		rng := oracle.Rand(seed)
		presses := oracle.RandomBoard(rng, 5, 3+seed%2*2, 0.2, 0)
		p := enginetest.Whole(t, oracle.Pressed(presses, puzzle.Settings{Game: puzzle.Cross}))
		for i, cell := range presses.Cells {
			p.Base.Set(i, cell == puzzle.On)
		}
		bound := approachTo(p).board(engine.NewSearch(p), false).isolationBound()
		basis := enginetest.WrittenOut(t, p).Part.Basis
		var vectors []gf2.Vector
		for i := range basis.Rows() {
			vectors = append(vectors, basis.Row(i))
		}
		least := problem.NoLimit
		eachSum(p.Base.Clone(), vectors, func(other gf2.Vector) bool {
			if !other.Equal(p.Base) {
				least = min(least, other.Weight())
			}
			return true
		})
		if least < bound {
			t.Fatalf("seed %d: another solution weighs %d, below the bound %d", seed, least, bound)
		}
		if least == bound {
			tightOnes++
		}
	}
	if tightOnes == 0 {
		t.Error("the bound is never met")
	}
}

func TestASolvedBoardTakesNoSteps(t *testing.T) {
	for seed := range 40 {
		rng := oracle.Rand(seed)
		p := scrambled(t, rng, oracle.RandomBoard(rng, 3+seed%3, 3+seed%2, 0, 0.15), games[seed%2])
		s := engine.NewSearch(p)
		s.MaxCost = 0
		if err := approachTo(p).board(s, false).tryEachFlip(t.Context()); err != nil || s.UpperBound() != 0 {
			t.Errorf("seed %d: %d steps (%v)", seed, s.UpperBound(), err)
		}
	}
}
