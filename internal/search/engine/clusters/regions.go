package clusters

// The cheapest solution for a syndrome, by many small searches in place of one. In a single tree the gaps of errors that lie far
// apart would multiply. This is a Lagrangian decomposition that grows as it goes, much as clusters do in union-find decoding.
//
// A region owns some checks, and no check has two owners. At first each unsatisfied check is a region. The cost of a column is
// split among the regions that own its checks, and a region's part is its price there. A region's problem has only its own
// checks, at its own prices. Any true solution solves all those problems, and pays no less than their prices together, so
// the regions' minima add up to a lower bound.
//
// A region claims the checks that its search runs into, if nobody owns them. That lowers its neighbours' prices, so they are solved
// again. If its cheapest solution has a column that reaches into another region, the two merge. Once none is left to solve, their
// solutions share no column and pay in full. Together they satisfy every check, and meet the bound.

import (
	"math"
	"math/bits"
	"slices"

	"relight/internal/algebra/problem"
)

const (
	// MaxCost is the most that a column may cost in regions, and maxChecks the most checks that it may be in. Within those,
	// a price divides exactly by a table of reciprocals, and no reduced cost leaves 32 bits.
	MaxCost   = 1 << 24
	maxChecks = 1 << 8
	// finestUnit is a cost of 1 as a price, if the costs are small. It divides evenly among up to 16 checks.
	finestUnit = 720720
	// In the split of a cost, a check that starts unsatisfied counts so many times. It is sure to need a column, and others are not.
	defectWeight = 4

	unowned = -1
)

// Regions solves one syndrome after another, for one matrix and on one goroutine.
type Regions struct {
	columnsOf, checksOf [][]int32
	// All costs here are prices, of which unit makes a cost of 1. Typical is that of a rather cheap column.
	costs         []int32
	unit, typical int64
	longest       int
	// isOdd says that all columns cost 1 and are in an odd number of checks, so that the syndrome fixes the parity of the cost.
	isOdd bool

	columns []pricedColumn
	checks  []ownedCheck
	regions []region
	alive   int
	// waiting holds the regions to solve, by the logarithm of their defects. It may hold some that are done.
	waiting  [bits.UintSize][]int32
	solution []int32

	tree
}

type pricedColumn struct {
	// Price is that in the current region, if it owns one of the column's checks. Between nodes, reduced equals it and reach is 0.
	price, reduced int32
	reach          uint16
	// Total is the weight of its checks that any region owns, and own that of the current one.
	total, own uint16
	isOpen     uint16 // 0 or 1, to count with
}

type ownedCheck struct {
	owner         int32
	weight        uint16
	isUnsatisfied bool
	// The two open columns of least reduced cost, as they were at the node seenAt; and the last node that has listed the check.
	least, second    candidate
	seenAt, listedAt uint64
}

type region struct {
	checks  []int32
	defects int
	// solution satisfies its checks, if isSolved. Unless the region isWaiting, no other is cheaper.
	solution            []int32
	isSolved, isWaiting bool
	lower               int64
}

// NewRegions returns nil unless the matrix is sparse. Its syndrome plays no part.
func NewRegions(m *problem.Incidence) *Regions {
	r := &Regions{columnsOf: m.ColumnsOf, checksOf: m.ChecksOf, isOdd: m.Costs == nil}
	r.pollEvery, r.tightenAfter = workPerPoll, workBeforeTightening
	dearest := 1
	for column, checks := range r.checksOf {
		r.longest, dearest = max(r.longest, len(checks)), max(dearest, m.Costs.At(column))
		r.isOdd = r.isOdd && len(checks)%2 == 1
	}
	if r.longest > maxChecks || dearest > MaxCost {
		return nil
	}
	r.unit, r.costs = int64(min(finestUnit, MaxCost/dearest)), make([]int32, len(r.checksOf))
	sample := []int32{}
	for column := range r.costs {
		r.costs[column] = int32(m.Costs.At(column)) * int32(r.unit)
		if r.costs[column] > 0 && len(sample) <= column*1000/len(r.costs) {
			sample = append(sample, r.costs[column])
		}
	}
	slices.Sort(sample)
	r.typical = int64(append(sample, int32(r.unit))[len(sample)/4])
	r.columns = slices.Repeat([]pricedColumn{{isOpen: 1}}, len(r.checksOf))
	r.checks = slices.Repeat([]ownedCheck{{owner: unowned}}, len(r.columnsOf))
	return r
}

// Solve takes the unsatisfied checks, each once. Now and then it asks whether to go on, with the seconds that its work so far
// is reckoned at and with a lower bound. It returns a cheapest solution, which is good until the next call; or else nil and a
// lower bound, if it was stopped or has given up. It may take for ever to see that there is no solution.
func (r *Regions) Solve(syndrome []int32, goOn func(seconds float64, bound int) bool) (solution []int32, bound int) {
	return r.run(syndrome, exact, goOn)
}

// Guess is [Regions.Solve] for a good solution, within so many seconds of work. It overrates what is left to pay at each node,
// as weighted A* does, by more and more until that ends in time.
func (r *Regions) Guess(syndrome []int32, seconds float64, goOn func() bool) (solution []int32) {
	greeds := []int64{exact + 2, exact + 4, exact + 6, exact + 9, exact + 14, exact * 3}
	for i := 0; i < len(greeds) && solution == nil; i++ {
		solution, _ = r.run(syndrome, greeds[i], func(spent float64, _ int) bool { return spent*float64(len(greeds)) < seconds && goOn() })
	}
	return solution
}

func (r *Regions) run(syndrome []int32, greed int64, goOn func(float64, int) bool) ([]int32, int) {
	r.greed, r.goOn, r.work, r.nextPoll, r.stopped, r.parity = greed, goOn, 0, r.pollEvery, false, int64(len(syndrome)%2)
	r.regions, r.alive = slices.Grow(r.regions[:0], len(syndrome))[:len(syndrome)], len(syndrome)
	for i, check := range syndrome {
		g := &r.regions[i]
		*g = region{checks: append(g.checks[:0], check), defects: 1, solution: g.solution[:0]}
		r.checks[check] = ownedCheck{owner: int32(i), weight: defectWeight, isUnsatisfied: true}
		for _, column := range r.columnsOf[check] {
			r.columns[column].total += defectWeight
		}
		r.stopped = r.stopped || len(r.columnsOf[check]) == 0
	}
	if !r.stopped {
		r.seed(syndrome)
	}
	// The smallest go first. They are quick, and what they merge into need not be solved twice.
	for size := 0; size < len(r.waiting); {
		last := len(r.waiting[size]) - 1
		if last < 0 {
			size++
			continue
		}
		number := r.waiting[size][last]
		r.waiting[size] = r.waiting[size][:last]
		if g := &r.regions[number]; g.isWaiting && bits.Len(uint(g.defects)) == size {
			r.solve(number)
			size = 0
		}
	}

	r.solution = slices.Grow(r.solution[:0], 1) // an empty one is not nil
	for i := range r.regions {
		r.solution = append(r.solution, r.regions[i].solution...)
		for _, check := range r.regions[i].checks {
			r.checks[check] = ownedCheck{owner: unowned}
			for _, column := range r.columnsOf[check] {
				r.columns[column].total = 0
			}
		}
	}
	if r.stopped {
		return nil, r.lowerBound()
	}
	return r.solution, r.lowerBound()
}

func (r *Regions) lowerBound() int {
	sum := r.unit - 1
	for i := range r.regions {
		sum += r.regions[i].lower
	}
	return int(min(sum/r.unit, problem.NoLimit))
}

// seed solves the regions of one check all at once, as each takes the column of the lowest price. Where all checks of a column
// choose it, its price is their whole bound. That is so for most errors, which then need no tree.
func (r *Regions) seed(syndrome []int32) {
	chosen := r.lists[:0]
	for _, check := range syndrome {
		// These prices are not rounded, as a choice here may be final. No two that differ are so close that floats would tie them.
		least, best := math.Inf(1), int32(0)
		for _, column := range r.columnsOf[check] {
			if price := float64(r.costs[column]) / float64(r.columns[column].total); price < least {
				least, best = price, column
			}
		}
		r.regions[len(chosen)].lower, chosen = int64(least*defectWeight), append(chosen, best)
	}
	for i, column := range chosen {
		g, checks := &r.regions[i], r.checksOf[column]
		if g.defects != 1 {
			continue
		}
		agreed := !slices.ContainsFunc(checks, func(check int32) bool {
			owner := r.checks[check].owner
			return owner == unowned || chosen[owner] != column
		})
		r.mergeAlong(int32(i), column)
		if agreed {
			g.solution, g.isSolved, g.isWaiting, g.lower = append(g.solution, column), true, false, int64(r.costs[column])
		}
	}
	r.lists = chosen[:0]
}

// mergeAlong joins a region with all those that own a check of a column. The largest takes in the others, as otherwise a long
// chain of merges would take quadratic time and memory. Among equals, the given one does.
func (r *Regions) mergeAlong(number, column int32) {
	for _, check := range r.checksOf[column] {
		if owner := r.checks[check].owner; owner != unowned && len(r.regions[owner].checks) > len(r.regions[number].checks) {
			number = owner
		}
	}
	g := &r.regions[number]
	for _, check := range r.checksOf[column] {
		owner := r.checks[check].owner
		if owner == unowned || owner == number {
			continue
		}
		other := &r.regions[owner]
		for _, check := range other.checks {
			r.checks[check].owner = number
		}
		g.checks, g.defects, g.lower = append(g.checks, other.checks...), g.defects+other.defects, g.lower+other.lower
		r.work += int64(len(other.checks))
		*other, r.alive = region{checks: other.checks[:0], solution: other.solution[:0]}, r.alive-1
	}
	g.solution, g.isSolved, g.isWaiting = g.solution[:0], false, false
	r.enqueue(number)
}

func (r *Regions) enqueue(number int32) {
	if g := &r.regions[number]; !g.isWaiting {
		size := bits.Len(uint(g.defects))
		g.isWaiting, r.waiting[size] = true, append(r.waiting[size], number)
	}
}

// addPrices counts a check of the current region in the prices of its columns. They are rounded down, so that no column pays
// more than its cost in all.
func (r *Regions) addPrices(check int32) {
	weight := r.checks[check].weight
	for _, column := range r.columnsOf[check] {
		c := &r.columns[column]
		c.own += weight
		c.price = int32(uint64(r.costs[column]) * uint64(c.own) / uint64(c.total))
		c.reduced = c.price
	}
	r.work += int64(len(r.columnsOf[check]))
}

// claim gives the current region a check. Its own prices only rise by that, so what it has ruled out stays so.
func (r *Regions) claim(check int32) {
	g := &r.regions[r.current]
	g.checks, r.checks[check].owner, r.checks[check].weight = append(g.checks, check), r.current, 1
	for _, column := range r.columnsOf[check] {
		c := &r.columns[column]
		for i := 0; c.own != c.total && i < len(r.checksOf[column]); i++ {
			if owner := r.checks[r.checksOf[column][i]].owner; owner != unowned && owner != r.current {
				r.regions[owner].lower = 0
				r.enqueue(owner)
			}
		}
		c.total++
	}
	r.addPrices(check)
}

func (r *Regions) priceOf(columns []int32) (sum int64) {
	for _, column := range columns {
		sum += int64(r.columns[column].price)
	}
	return sum
}

// solve finds the minimum of a region, and then merges it along the column that has the largest discount, if any has one.
// After a stop it only gives the region a first bound.
func (r *Regions) solve(number int32) {
	g := &r.regions[number]
	r.current = number
	for _, check := range g.checks {
		r.addPrices(check)
	}
	r.minimise(g)
	g.isWaiting = false
	along := noCandidate
	if !r.stopped {
		g.lower = r.priceOf(g.solution)
		for _, column := range g.solution {
			if c := &r.columns[column]; c.own != c.total {
				along = min(along, candidateOf(c.price-r.costs[column], column))
			}
		}
	}
	for _, check := range g.checks {
		for _, column := range r.columnsOf[check] {
			r.columns[column].own = 0
		}
	}
	if along != noCandidate {
		r.mergeAlong(number, along.column())
	}
}

// candidate is a column with some cost, in one number that sorts by the cost.
type candidate int64

const noCandidate = candidate(math.MaxInt32 << 32)

func candidateOf(cost, column int32) candidate { return candidate(cost)<<32 | candidate(column) }
func (c candidate) cost() int32                { return int32(c >> 32) }
func (c candidate) column() int32              { return int32(c) }
