package clusters

// Lower bounds on what it costs to satisfy the checks of a region, by dual ascent on a linear relaxation.
//
// Each unsatisfied check needs at least one column, so it may take a dual value from the price of all its columns. What is left
// of a price is the column's reduced cost. A solution costs at least the dual values plus the reduced costs of its columns.
//
// A satisfied check that has one column in a solution has a second too. So it may add an amount to the reduced cost of one
// column, if it takes as much from each of the others. That shows the cost of the checks that a column would break.

import (
	"math"
	"slices"
)

const (
	// hopeless is above the price of any solution, with room for the greed.
	hopeless = 1 << 52
	// A dual value of up to negligible is mostly what rounding has left, and not worth a pass over the columns.
	negligible = 8

	// Tightening takes several nodes' time. It is for a search that has done some work, and a node with much to spare.
	workBeforeTightening = 1 << 15
	tighteningPasses     = 4
	// maxTightened is the most checks of a column, so that all that they move stays within 32 bits.
	maxTightened = 32
)

// reciprocals are rounded up, in 32 binary places.
var reciprocals = func() (table [maxChecks + 1]uint64) {
	for n := 1; n < len(table); n++ {
		table[n] = (1<<32 + uint64(n) - 1) / uint64(n)
	}
	return table
}()

// divide rounds down.
func divide(price int32, by uint16) int32 { return int32(uint64(price) * reciprocals[by] >> 32) }

// list leaves out the closed columns of a row, and counts the row in the reach of the others.
func (r *Regions) list(row *row) {
	columns, from, count := r.columns, len(r.lists), 0
	r.lists = slices.Grow(r.lists, len(row.columns))
	open := r.lists[from : from+len(row.columns)]
	for _, column := range row.columns {
		c := &columns[column]
		open[count] = column
		c.reach, count = c.reach+c.isOpen, count+int(c.isOpen)
	}
	r.work += int64(workPerRow + len(open))
	r.lists, row.columns, row.dual = r.lists[:from+count], open[:count], 0
}

// take moves an amount from the reduced costs of a row's columns to its dual value.
func (r *Regions) take(row *row, amount int32) {
	columns := r.columns
	for _, column := range row.columns {
		columns[column].reduced -= amount
	}
	row.dual += amount
}

// forget undoes all that a node has done to the columns of some rows, apart from closing them.
func (r *Regions) forget(rows []row) {
	columns := r.columns
	for _, row := range rows {
		for _, column := range row.columns {
			c := &columns[column]
			c.reach, c.reduced = 0, c.price
		}
	}
}

// dualBound returns the sum of the dual values of the unsatisfied checks. First each gets what its columns could give to all
// their checks alike, and then it takes whatever they all have left.
func (r *Regions) dualBound(rows []row) (sum int64) {
	columns := r.columns
	for i := range rows {
		r.list(&rows[i])
		if len(rows[i].columns) == 0 {
			sum = 2 * hopeless
		}
	}
	if sum > 0 {
		return sum
	}
	for i := range rows {
		least := int32(math.MaxInt32)
		for _, column := range rows[i].columns {
			c := &columns[column]
			least = min(least, divide(c.price, c.reach))
		}
		r.take(&rows[i], least)
	}
	for i := range rows {
		least := int32(math.MaxInt32)
		for _, column := range rows[i].columns {
			least = min(least, columns[column].reduced)
		}
		if least > negligible {
			r.take(&rows[i], least)
		}
		sum += int64(rows[i].dual)
	}
	return sum
}

// twoLeast returns the two open columns of least reduced cost.
func (r *Regions) twoLeast(list []int32) (least, second candidate) {
	least, second = noCandidate, noCandidate
	columns := r.columns
	for _, column := range list {
		c := &columns[column]
		next := candidateOf(c.reduced, column)
		if c.isOpen == 0 {
			next = noCandidate
		}
		least, second = min(least, next), min(second, max(least, next))
	}
	r.work += int64((workPerRow + len(list)) / 3)
	return least, second
}

// lookAhead returns what a column adds to the bound: its reduced cost, and that of a second column for a check that it breaks.
func (r *Regions) lookAhead(column int32, spare int64) int64 {
	own, further := int64(max(r.columns[column].reduced, 0)), int32(0)
	for _, check := range r.checksOf[column] {
		c := &r.checks[check]
		if c.isUnsatisfied || c.owner != r.current || own+int64(further) > spare {
			continue
		}
		if c.seenAt != r.node {
			c.least, c.second = r.twoLeast(r.columnsOf[check])
			c.seenAt = r.node
		}
		if c.least.column() == column {
			further = max(further, c.second.cost())
		} else {
			further = max(further, c.least.cost())
		}
	}
	return own + int64(further)
}

func (r *Regions) isWorthTightening(spare int64) bool {
	return 2*spare > r.typical && r.work >= r.tightenAfter && r.longest <= maxTightened && r.greed == exact
}

// tighten goes on from [Regions.dualBound] by message passing, as MPLP does (Globerson and Jaakkola, 2007). It stacks the
// satisfied checks of the cheapest columns after the rows from some place on, and each check in turn evens out its two
// cheapest columns. A reduced cost may become negative, and then counts against the bound.
func (r *Regions) tighten(from int) (sum int64) {
	to := len(r.rows)
	r.node++
	// gap is the way from the least reduced cost to the next, or to a typical cost more if there is none.
	gap := func(least, second candidate) int64 { return min(int64(second.cost())-int64(least.cost()), 2*r.typical) }
	clamp := func(dual int64) int32 { return int32(min(max(dual, 0), MaxCost)) }
	for pass := 0; pass <= tighteningPasses; pass++ {
		for i := from; i < to; i++ {
			least, second := r.twoLeast(r.rows[i].columns)
			dual := int64(r.rows[i].dual) + int64(least.cost())
			if pass < tighteningPasses {
				dual += gap(least, second) / 2
				r.stackSatisfied(least)
				r.stackSatisfied(second)
			}
			r.take(&r.rows[i], clamp(dual)-r.rows[i].dual)
		}
		for i := to; i < len(r.rows) && pass < tighteningPasses; i++ {
			row := &r.rows[i]
			r.columns[row.gainer].reduced -= 2 * row.dual
			least, second := r.twoLeast(row.columns)
			r.take(row, clamp(gap(least, second)*3/8)-row.dual) // the whole half would overshoot
			row.gainer = least.column()
			r.columns[row.gainer].reduced += 2 * row.dual
		}
	}
	for i, row := range r.rows[from:] {
		if i < to-from {
			sum += int64(row.dual)
		}
		for _, column := range row.columns {
			if c := &r.columns[column]; c.reduced < 0 {
				sum, c.reduced = sum+int64(c.reduced), 0
			}
		}
	}
	return sum
}

// stackSatisfied adds a row for each satisfied check of a column, if the region owns it and the node has none yet.
func (r *Regions) stackSatisfied(cheap candidate) {
	if cheap == noCandidate {
		return
	}
	for _, check := range r.checksOf[cheap.column()] {
		if c := &r.checks[check]; !c.isUnsatisfied && c.owner == r.current && c.listedAt != r.node {
			c.listedAt, r.rows = r.node, append(r.rows, row{columns: r.columnsOf[check], check: check, gainer: cheap.column()})
			r.list(&r.rows[len(r.rows)-1])
		}
	}
}
