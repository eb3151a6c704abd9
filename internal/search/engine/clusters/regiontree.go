package clusters

// The tree of one region is a depth-first branch and bound under a limit that rises by steps, as in IDA*. A node picks an
// unsatisfied check, and has a child for each of its open columns, in which those before it are closed. Its bounds are in duals.go.

import (
	"math"
	"slices"

	"relight/internal/base/memory"
)

const (
	// Work counts the entries of the matrix that are looked at. To begin on a row takes as long as workPerRow of them.
	secondsPerWork = 4e-9
	workPerRow     = 8
	workPerPoll    = 1 << 13
	// exact is the greed that overrates nothing.
	exact = 16
	// A limit rises by a typical cost in stepsPerColumn steps, and a tree grows about threefold with each. A step that is too
	// long costs far more than one too short, so it doubles only after roundsPerStep, for costs that lie far apart.
	stepsPerColumn = 3
	roundsPerStep  = 12
	// Each node on the way down keeps rows and lists of its own. Past maxListed entries in all, the region is far too large to finish.
	maxListed     = memory.Budget / 128
	entriesPerRow = 10
)

type tree struct {
	current         int32
	cluster, closed []int32
	// rows and lists are stacks, with a stretch for each node on the way down.
	rows  []row
	lists []int32
	// children is a third, of columns with what each adds to the bound.
	children []candidate
	limit    int64
	// node numbers them, over all syndromes.
	node uint64

	greed, parity  int64
	work, nextPoll int64
	// pollEvery and tightenAfter are amounts of work. Tests lower them, to reach with a small matrix what a large one does.
	pollEvery, tightenAfter int64
	goOn                    func(seconds float64, bound int) bool
	stopped                 bool
}

// row is a check at a node, with its dual value and its open columns. Those are nil until they are listed.
type row struct {
	columns     []int32
	check, dual int32
	// gainer is for a satisfied check; see [Regions.tighten].
	gainer int32
}

// minimise leaves a cheapest solution in the region, unless it is stopped.
func (r *Regions) minimise(g *region) {
	r.rows, r.lists = r.rows[:0], r.lists[:0]
	for _, check := range g.checks {
		if r.checks[check].isUnsatisfied {
			r.rows = append(r.rows, row{columns: r.columnsOf[check], check: check})
		}
	}
	roots := len(r.rows)
	if g.isSolved && !r.stopped { // only its prices have changed
		r.limit = r.roundDown(r.priceOf(g.solution) - 1)
		r.visit(0)
		return
	}
	if g.lower == 0 || r.stopped || r.greed != exact {
		r.rows = append(r.rows, r.rows...)
		g.lower = max(g.lower, r.dualBound(r.rows[roots:])*r.greed/exact)
		r.forget(r.rows[roots:])
		r.rows = r.rows[:roots]
	}
	for round := 0; !g.isSolved && !r.stopped; round++ {
		step := max(r.typical/stepsPerColumn, 1) << (round / roundsPerStep)
		limit := r.roundDown(g.lower + step)
		for ; limit < g.lower; step *= 2 {
			limit = r.roundDown(g.lower + 2*step)
		}
		r.limit = limit
		r.visit(0)
		if !g.isSolved && !r.stopped {
			g.lower, r.stopped = limit+1, limit > hopeless
		}
	}
}

// roundDown returns the highest limit within one that a solution could meet. A region that is alone pays whole costs.
func (r *Regions) roundDown(limit int64) int64 {
	if r.alive > 1 || limit < 0 {
		return limit
	}
	limit /= r.unit
	if r.isOdd && limit%2 != r.parity {
		limit--
	}
	return limit * r.unit
}

// visit searches below a node, whose unsatisfied checks are the rows from some place on. It leaves the stacks as they were.
func (r *Regions) visit(from int) {
	if r.work >= r.nextPoll {
		r.nextPoll = r.work + r.pollEvery + 4*int64(len(r.regions))
		r.stopped = r.stopped || len(r.lists)+entriesPerRow*len(r.rows) > maxListed || !r.goOn(secondsPerWork*float64(r.work), r.lowerBound())
	}
	top, listed, closed, first := len(r.rows), len(r.lists), len(r.closed), len(r.children)
	if bound, isOpen := r.bound(from); isOpen && len(r.rows) == top {
		g := &r.regions[r.current]
		g.solution, g.isSolved = append(g.solution[:0], r.cluster...), true
		if r.limit = r.roundDown(r.priceOf(r.cluster) - 1); r.limit < g.lower || r.greed != exact {
			r.limit = -1
		}
	} else if isOpen {
		for i, last := first, len(r.children); i < last && !r.stopped && bound+int64(r.children[i].cost()) <= r.limit; i++ {
			r.include(r.children[i].column(), top, top+(top-from))
		}
	}
	for _, column := range r.closed[closed:] {
		r.columns[column].isOpen = 1
	}
	r.rows, r.lists, r.closed, r.children = r.rows[:top], r.lists[:listed], r.closed[:closed], r.children[:first]
}

// bound reports whether a node may hold a solution within the limit. If so, it has stacked the node's own rows, in which the
// region owns every check, and its children.
func (r *Regions) bound(from int) (bound int64, isOpen bool) {
	top := len(r.rows)
	for !r.stopped {
		r.rows = r.rows[:top]
		for _, given := range r.rows[from:] {
			if r.checks[given.check].owner != unowned {
				r.rows = append(r.rows, given)
			}
		}
		paid, owned := r.priceOf(r.cluster), len(r.rows)-top
		bound = paid + r.dualBound(r.rows[top:])*r.greed/exact
		isWhole := owned == top-from
		if isWhole && r.isWorthTightening(r.limit-bound) {
			bound = paid + r.tighten(top)
		}
		if isWhole && owned > 0 && bound <= r.limit {
			r.branch(r.rows[top:top+owned], r.limit-bound)
		}
		r.forget(r.rows[top:])
		r.rows = r.rows[:top+owned]
		if isWhole || bound > r.limit {
			return bound, bound <= r.limit
		}
		// Most nodes end without the checks that nobody owns, and those then stay free for others.
		for _, given := range r.rows[from:top] {
			if r.checks[given.check].owner == unowned {
				r.claim(given.check)
			}
		}
	}
	return 0, false
}

// branch closes the columns whose reduced cost is more than can be spared, and stacks those of one check, the likeliest first.
func (r *Regions) branch(unsatisfied []row, spare int64) {
	var chosen []int32
	smallest, scale := int64(math.MaxInt64), 1<<32/r.typical
	for _, check := range unsatisfied {
		// The tree below a child grows steeply with what is left to spare there. The fourth power is about as good as any.
		size := int64(0)
		for _, column := range check.columns {
			if left := spare - int64(max(r.columns[column].reduced, 0)); left >= 0 {
				growth := 16 + min(left, 16*r.typical)*scale>>28
				size += growth * growth * growth * growth
			} else {
				r.close(column)
			}
		}
		if size < smallest {
			chosen, smallest = check.columns, size
		}
	}
	first := len(r.children)
	r.node++
	for _, column := range chosen {
		if r.columns[column].isOpen == 0 {
			continue
		}
		if rise := r.lookAhead(column, spare); rise <= spare {
			r.children = append(r.children, candidateOf(int32(min(rise, math.MaxInt32)), column))
		} else {
			r.close(column)
		}
	}
	slices.Sort(r.children[first:])
}

func (r *Regions) close(column int32) {
	if c := &r.columns[column]; c.isOpen != 0 {
		c.isOpen, r.closed = 0, append(r.closed, column)
	}
}

// include visits the child that adds a column to the node with some rows. The column stays closed for the later children.
func (r *Regions) include(column int32, from, to int) {
	r.close(column)
	r.toggle(column)
	for _, parent := range r.rows[from:to] {
		if r.checks[parent.check].isUnsatisfied {
			r.rows = append(r.rows, parent)
		}
	}
	for _, check := range r.checksOf[column] {
		if c := &r.checks[check]; c.isUnsatisfied && (c.owner == r.current || c.owner == unowned) {
			r.rows = append(r.rows, row{columns: r.columnsOf[check], check: check})
		}
	}
	r.cluster = append(r.cluster, column)
	r.visit(to)
	r.toggle(column)
	r.rows, r.cluster = r.rows[:to], r.cluster[:len(r.cluster)-1]
}

func (r *Regions) toggle(column int32) {
	for _, check := range r.checksOf[column] {
		r.checks[check].isUnsatisfied = !r.checks[check].isUnsatisfied
	}
}
