package branch

// All the optima. Equal lines are interchangeable (symmetry.go), so the optima come in orbits, and one of each is
// enough to count the others. A line is flipped just if its parity changes, so a solution is determined by its odd
// lines. Its orbit is every way to choose as many odd lines of each class.

import (
	"context"
	"math"
	"math/big"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/base/poll"
	"relight/internal/rule/rowcol"
	"relight/internal/search/engine"
)

// collect finds all the optima. Seconds and byTree are what [approach.seconds] says of the usual search.
func (a *approach) collect(ctx context.Context, s *engine.Search, seconds float64, byTree bool) error {
	// Where every other solution is known to cost more, there is nothing to search.
	if byTree && s.Shape.Present == nil && a.board(s, false).isolationBound() > s.UpperBound() {
		best, _ := s.Best()
		s.Offer(best, 0)
		return nil
	}
	return a.collectBy(ctx, s, byTree, func(b *board, ctx context.Context) error {
		eachNumber := secondsForColumns(b.height, b.width, b.freedom) * math.Exp2(b.choiceBits())
		if eachNumber < min(seconds, maxClassesSeconds) {
			return b.tryEachNumber(ctx)
		}
		return b.searchRows(ctx, byTree)
	})
}

// collectBy collects the orbits that a search of the rows meets.
func (a *approach) collectBy(
	ctx context.Context, s *engine.Search, byTree bool, searchRows func(*board, context.Context) error,
) error {
	classesOf := map[bool][]int{false: a.board(s, false).findClasses().of, true: a.board(s, true).findClasses().of}
	group := newSwaps(a.board(s, false), classesOf[false], classesOf[true])
	return engine.CollectOrbits(ctx, s, group, func(ctx context.Context, s *engine.Search) error {
		b := a.sideFor(s, byTree)
		b.columnClasses = classesOf[!b.turned]
		if b.other != nil {
			b.other.columnClasses = classesOf[b.turned]
		}
		return searchRows(b, ctx)
	})
}

// tryEachNumber searches the columns for every number of odd rows of each class. On a board with few classes that
// is far quicker than the tree, which has to go down through all the rows.
func (b *board) tryEachNumber(ctx context.Context) error {
	columns := b.newColumnSearch(ctx, 0)
	classes := linesByClass(b.findClasses().of, 0)
	rowFlips := b.oddRows.Clone() // every row is even
	isOdd := func(row int) bool { return rowFlips.Get(row) != b.oddRows.Get(row) }
	// The classes are the digits of a counter. Each has its odd rows first.
	next := func() bool {
		for _, rows := range classes {
			for _, row := range rows {
				if !isOdd(row) {
					rowFlips.Flip(row)
					return true
				}
			}
			for _, row := range rows {
				rowFlips.Flip(row)
			}
		}
		return false
	}
	for more := true; more && poll.Err(ctx) == nil; more = next() {
		columns.visit(rowFlips)
	}
	return ctx.Err()
}

// linesByClass lists the lines of each class, numbered from first. A class is named by its first line.
func linesByClass(classOf []int, first int) (classes [][]int) {
	place := make([]int, len(classOf))
	for line, class := range classOf {
		if class == line {
			place[class] = len(classes)
			classes = append(classes, nil)
		}
		classes[place[class]] = append(classes[place[class]], first+line)
	}
	return classes
}

// swaps is the [engine.Symmetry] that exchanges lines of one class. It numbers the rows, and then the columns.
type swaps struct {
	upright *board
	classes [][]int // those of two lines or more
	baseOdd gf2.Vector
}

func newSwaps(upright *board, rowClasses, columnClasses []int) *swaps {
	s := &swaps{upright: upright}
	rows := linesByClass(rowClasses, 0)
	columns := linesByClass(columnClasses, upright.height)
	for _, lines := range append(rows, columns...) {
		if len(lines) > 1 {
			s.classes = append(s.classes, lines)
		}
	}
	s.baseOdd = s.oddLines(upright.Base)
	return s
}

func (s *swaps) oddLines(solution gf2.Vector) gf2.Vector {
	odd := gf2.NewVector(s.upright.height + s.upright.width)
	for line, isOdd := range rowcol.OddLines(gf2.Reshape(solution, s.upright.height, s.upright.width)) {
		odd.Set(line, isOdd)
	}
	return odd
}

// firstOfOrbit returns the odd lines of the image of a solution in which those come first in each class, and how
// many each class has.
func (s *swaps) firstOfOrbit(solution gf2.Vector) (odd gf2.Vector, counts []int) {
	odd = s.oddLines(solution)
	for _, lines := range s.classes {
		count := 0
		for _, line := range lines {
			if odd.Get(line) {
				count++
			}
		}
		putFirst(odd, lines, count)
		counts = append(counts, count)
	}
	return odd, counts
}

// putFirst marks the first count of some lines, and none of the others.
func putFirst(marked gf2.Vector, lines []int, count int) {
	for i, line := range lines {
		marked.Set(line, i < count)
	}
}

// Key implements [engine.Symmetry].
func (s *swaps) Key(solution gf2.Vector) string {
	odd, _ := s.firstOfOrbit(solution)
	return string(coset.AppendKey(nil, odd))
}

// Orbit implements [engine.Symmetry].
func (s *swaps) Orbit(solution gf2.Vector) engine.Family {
	first, counts := s.firstOfOrbit(solution)
	size := big.NewInt(1)
	for i, lines := range s.classes {
		size.Mul(size, new(big.Int).Binomial(int64(len(lines)), int64(counts[i])))
	}
	members := func(yield func(gf2.Vector) bool) {
		odd := first.Clone()
		for yield(s.solutionWith(odd)) && s.advance(odd) {
		}
	}
	return engine.Family{Size: size, Members: members}
}

func (s *swaps) solutionWith(odd gf2.Vector) gf2.Vector {
	b := s.upright
	flips := odd.Clone()
	flips.Add(s.baseOdd)
	return b.solution(slice(flips, 0, b.height), slice(flips, b.height, b.width))
}

// advance moves on to the next choice of as many odd lines of each class. It reports false after the last.
func (s *swaps) advance(odd gf2.Vector) bool {
	for _, lines := range s.classes {
		// The first odd line that can move up does so, and those before it go back to the start.
		passed := 0
		for i, line := range lines {
			if !odd.Get(line) {
				continue
			}
			if i+1 < len(lines) && !odd.Get(lines[i+1]) {
				odd.Flip(lines[i+1])
				putFirst(odd, lines[:i+1], passed)
				return true
			}
			passed++
		}
		putFirst(odd, lines, passed)
	}
	return false
}
