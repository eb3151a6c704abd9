package branch

// Once the rows are settled, each column that is free to flip is best in the state with fewer presses.
// Taking one to its other state, a move, adds at least 1 to the weight. It changes the imbalance
// between odd rows and odd columns by just 1, so the bound weight + |imbalance| never falls. The
// solutions are therefore visited as sets of moves, the cheapest moves first.
//
// A group of columns needs one move if an odd number of them would be flipped. More are tried only if
// the steps of a solution turn out to be above its bound, and cuts.go keeps that search small.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"relight/gf2"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// columnSearch is one goroutine's search for the columns that go with some flips of rows.
type columnSearch struct {
	*board
	ctx     context.Context
	task    int
	stopped bool
	// optima counts the offers in a search for all of them.
	optima int

	rowFlips, columnFlips gf2.Vector
	// start is one choice of columns that is possible with the rows. The others differ from it within groups.
	start gf2.Vector
	moves []move
	cuts  cutPool
	// recentCuts holds the columns with a positive sign in the cuts that last helped, the latest first.
	recentCuts []gf2.Vector

	scratch gf2.Vector // as long as a column
}

// move takes a column to the state with more presses.
type move struct {
	column       int32
	class        int32 // the same for moves that are interchangeable, where only one of each orbit is looked for
	extra, shift int32 // the change in weight, and in the number of odd columns
}

// leastRise is the least that a move adds to the bound.
func (m move) leastRise() int { return int(m.extra) - abs(int(m.shift)) }

// choice sums up a choice of columns.
type choice struct {
	weight    int
	imbalance int    // odd columns less odd rows; 0 if the cost is the weight
	oddGroups uint64 // those in which an odd number are flipped; a solution has none
}

func (c choice) bound() int { return c.weight + abs(c.imbalance) }

func (b *board) newColumnSearch(ctx context.Context, task int) *columnSearch {
	return &columnSearch{
		board:       b,
		ctx:         ctx,
		task:        task,
		rowFlips:    gf2.NewVector(b.height),
		scratch:     gf2.NewVector(b.height),
		columnFlips: gf2.NewVector(b.width),
		start:       gf2.NewVector(b.width),
	}
}

// wanted is the highest cost to look for. A guess helps even if it misses a limit.
func (c *columnSearch) wanted() int {
	if c.task == engine.Guess {
		return c.HighestTaken(c.task)
	}
	return c.Wanted(c.task)
}

// noSolution is the bound for flips of rows that are not possible.
const noSolution = math.MaxInt32

// visitEitherWay visits some rows and all the others. Flipping every row and column changes nothing, so
// the tree and the annealer cannot tell the two apart.
func (c *columnSearch) visitEitherWay(rowFlips gf2.Vector) (bound int) {
	bound = c.visit(rowFlips)
	rowFlips.Invert()
	bound = min(bound, c.visit(rowFlips))
	rowFlips.Invert()
	return bound
}

// visit offers each solution with just these rows flipped that may be wanted; a guess offers only the
// first. It returns a lower bound on the cost of them all.
func (c *columnSearch) visit(rowFlips gf2.Vector) (bound int) {
	copy(c.scratch.Words(), rowFlips.Words())
	clear(c.start.Words())
	c.reduce(c.scratch, c.start)
	if c.scratch.Weight() > 0 {
		return noSolution
	}
	copy(c.rowFlips.Words(), rowFlips.Words())
	bound = noSolution
	eachSum(c.start, c.columnsOnly, func(gf2.Vector) bool {
		best := c.bestColumns()
		bound = min(bound, best.bound())
		if slack := c.wanted() - best.bound(); slack >= 0 {
			c.listMoves(slack, best.imbalance)
			c.stopped = false
			c.cuts.clear()
			c.extend(0, best)
		}
		return len(c.columnsOnly) == 0 || poll.Err(c.ctx) == nil
	})
	return bound
}

// bestColumns gives each column of a group the state with fewer presses, whatever that does to the
// parity of the group.
func (c *columnSearch) bestColumns() (best choice) {
	start, flips := c.start.Words(), c.columnFlips.Words()
	short, rowFlips := c.columns.short, c.rowFlips.Words()
	clear(flips)
	for j, group := range c.groupOf {
		var presses, bulbs int
		if short != nil {
			presses, bulbs = short[j].weigh(rowFlips[0], ^uint64(0))
		} else {
			presses, bulbs = c.columns.weigh(j, rowFlips)
		}
		before := start[j>>6] >> (j & 63) & 1
		flip := before
		if group != 0 {
			flip = uint64(bulbs-2*presses) >> 63 // 1 if most are pressed, and no branch to mispredict
		}
		presses += int(flip) * (bulbs - 2*presses)
		flips[j>>6] |= flip << (j & 63)
		best.weight += presses
		best.imbalance += presses & 1
		best.oddGroups ^= group * (flip ^ before)
	}
	best.imbalance -= c.oddRows.Distance(c.rowFlips)
	if !c.ponder {
		best.imbalance = 0
	}
	return best
}

// listMoves lists those that raise the bound by at most slack. Of equal moves, those that lessen the
// imbalance come first.
func (c *columnSearch) listMoves(slack, imbalance int) {
	c.moves = c.moves[:0]
	for j, group := range c.groupOf {
		presses, bulbs := c.columns.weigh(j, c.rowFlips.Words())
		m := move{column: int32(j), class: int32(j), extra: int32(abs(bulbs - 2*presses))}
		if c.columnClasses != nil {
			m.class = int32(c.columnClasses[j])
		}
		if c.ponder {
			m.shift = int32(1 - 2*(min(presses, bulbs-presses)&1))
		}
		if group != 0 && m.leastRise() <= slack {
			c.moves = append(c.moves, m)
		}
	}
	slices.SortFunc(c.moves, func(a, b move) int {
		return cmp.Or(int(a.extra-b.extra), int(a.shift-b.shift)*imbalance, int(a.class-b.class))
	})
}

// extend visits a choice, and all that add some of the moves from first on.
func (c *columnSearch) extend(first int, at choice) {
	if at.bound()+c.riseToEven(first, at.oddGroups) > c.wanted() || c.cuts.refuted(first, at, c.wanted()) {
		return
	}
	epoch, optima := c.cuts.epoch, c.optima
	if at.oddGroups == 0 {
		c.evaluate(at)
	}
	for i := first; i < len(c.moves) && !c.stopped; i++ {
		m := c.moves[i]
		if at.bound()+m.leastRise() > c.wanted() || c.cuts.exceeds(i, c.wanted()) {
			break
		}
		if i > first && m.class == c.moves[i-1].class {
			continue // the move before has stood for this one
		}
		next := choice{at.weight + int(m.extra), at.imbalance + int(m.shift), at.oddGroups ^ c.groupOf[m.column]}
		c.columnFlips.Flip(int(m.column))
		c.cuts.push(i)
		c.extend(i+1, next)
		c.cuts.pop()
		c.columnFlips.Flip(int(m.column))
	}
	if c.cuts.epoch == epoch && c.optima == optima {
		c.cuts.remember(first, at)
		c.stopped = c.stopped || c.Poll(c.ctx) != nil
	}
}

// riseToEven returns the least that the bound must rise for each odd group to get one more move.
func (c *columnSearch) riseToEven(first int, oddGroups uint64) (rise int) {
	for i := first; oddGroups != 0; i++ {
		if i == len(c.moves) {
			return noSolution
		}
		if group := c.groupOf[c.moves[i].column]; oddGroups&group != 0 {
			rise += c.moves[i].leastRise()
			oddGroups ^= group
		}
	}
	return rise
}

// evaluate offers the present choice. If it takes more steps than its bound, the cut that shows why may
// rule out others too.
func (c *columnSearch) evaluate(at choice) {
	if c.addRecentCut() {
		return
	}
	x := c.solution(c.rowFlips, c.columnFlips)
	c.stopped = c.task == engine.Guess || poll.Err(c.ctx) != nil
	if !c.ponder || c.stopped {
		c.offer(x)
		return
	}
	steps, lines := c.Cut(x)
	if steps <= c.HighestTaken(c.task) {
		c.offer(x)
		if c.WantsAll() {
			return // the cut of an optimum rules out little, and there may be millions
		}
	}
	if steps > at.bound() {
		c.addFlowCut(steps, lines)
	}
}

func (c *columnSearch) offer(solution gf2.Vector) {
	c.Offer(solution, c.task)
	if c.WantsAll() {
		c.optima++
	}
}
