package clusters

// Two lower bounds on what it costs to satisfy the checks that are left.
//
// The first packs disjoint checks: those that have no open column in common each need a column of their own. So each
// unsatisfied check in turn claims its columns, unless one is claimed already. The same claims judge all children of the
// node, before any is made.
//
// The second is dual ascent on the covering problem, in which each unsatisfied check needs at least one column. It is
// stronger and dearer, and pays where a syndrome has many checks. Each check gets a dual value, so that the values of no
// column's checks add up to more than its cost. What is left of that cost is the column's reduced cost. A solution costs at
// least all the dual values plus the reduced costs of its columns, which rules out the columns for which that is too much.

import (
	"cmp"
	"math"
	"slices"
)

const (
	// dualUnit is a cost of 1 in the unit of the dual values. It divides evenly among up to 16 checks.
	dualUnit = 720720
	// The check with the lowest rank is branched on. Each open column adds rankPerColumn, as it makes a child. A check that
	// claims nothing gets unclaimedBonus off, because its children are dearer and mostly end at once.
	rankPerColumn  = 2
	unclaimedBonus = 5
)

type scratch struct {
	claims uint64
	ranks  []int // of the unsatisfied checks; the lowest is branched on
	// These are by column. Reach counts its unsatisfied checks, and is zero between nodes.
	reach       []int32
	reducedCost []int64
}

// cheapest returns the least cost among the columns of each check.
func (s *system) cheapest() []int32 {
	least := slices.Repeat([]int32{math.MaxInt32}, len(s.ColumnsOf))
	for column, checks := range s.ChecksOf {
		for _, check := range checks {
			least[check] = min(least[check], int32(s.costs.At(column)))
		}
	}
	return least
}

// findApart returns, for each column, some of its checks of which no two have another column in common.
func (s *system) findApart() [][]int32 {
	apart, seenBy := make([][]int32, len(s.ChecksOf)), make([]int, len(s.ChecksOf))
	for column, checks := range s.ChecksOf {
		for _, check := range checks {
			others := s.ColumnsOf[check]
			seen := func(other int32) bool { return int(other) != column && seenBy[other] == column+1 }
			if len(others) <= 1<<8 && !slices.ContainsFunc(others, seen) {
				apart[column] = append(apart[column], check)
				for _, other := range others {
					seenBy[other] = column + 1
				}
			}
		}
	}
	return apart
}

// branch appends open columns of which every solution holds one, if it costs no more than is left. It closes some that no
// such solution holds.
func (w *walker) branch(children, unsatisfied []int32, left int) []int32 {
	if !w.isDistance && !w.closeByReducedCost(unsatisfied, left) {
		return children
	}
	columnsOf, least := w.ColumnsOf, w.least // each lies two pointers away, and the loops below are most of a search
	// Claims count on from node to node, so the old ones need no clearing.
	columns, first := w.columns, w.claims+1
	w.claims += uint64(len(unsatisfied))
	ranks := slices.Grow(w.ranks[:0], len(unsatisfied))[:len(unsatisfied)]
	for i, check := range unsatisfied {
		own, latest, open := columnsOf[check], uint64(0), 0
		for _, column := range own {
			state := &columns[column]
			latest, open = max(latest, state.claim), open+int(state.open&1)
		}
		if open == 0 {
			return children
		}
		ranks[i] = rankPerColumn * open
		if latest >= first {
			ranks[i] -= unclaimedBonus
			continue
		}
		for _, column := range own {
			columns[column].claim = (first + uint64(i)) & columns[column].open
		}
		left -= int(least[check])
	}
	w.ranks = ranks
	if left < 0 {
		return children
	}

	for _, column := range columnsOf[unsatisfied[slices.Index(ranks, slices.Min(ranks))]] {
		state := &columns[column]
		if state.open == 0 {
			continue
		}
		// The child keeps the claims of the checks that stay unsatisfied, and its new ones claim what they can.
		spare, claim := left-w.costs.At(int(column)), state.claim
		state.claim = 0
		if claim >= first {
			spare += int(least[unsatisfied[claim-first]])
		}
		var apart []int32
		if w.apart != nil {
			apart = w.apart[column]
		}
		for _, check := range apart {
			if w.isUnsatisfied[check] {
				continue
			}
			latest := uint64(0)
			for _, other := range columnsOf[check] {
				latest = max(latest, columns[other].claim)
			}
			if latest < first {
				spare -= int(least[check])
			}
		}
		if spare >= 0 {
			state.claim, children = claim, append(children, column)
		} else {
			w.close(column)
		}
	}
	if !w.isDistance { // the likeliest go first, as the later children do without them
		slices.SortStableFunc(children, func(a, b int32) int { return cmp.Compare(w.reducedCost[a], w.reducedCost[b]) })
	}
	return children
}

// closeByReducedCost reports false if the dual values alone are more than is left.
func (w *walker) closeByReducedCost(unsatisfied []int32, left int) bool {
	spare := int64(left)*dualUnit - w.dualBound(unsatisfied)
	for i := 0; spare >= 0 && i < len(unsatisfied); i++ {
		for _, column := range w.ColumnsOf[unsatisfied[i]] {
			if w.reducedCost[column] > spare {
				w.close(column)
			}
		}
	}
	return spare >= 0
}

// dualBound works out the reduced cost of each column of an unsatisfied check, and returns the sum of the dual values.
func (w *walker) dualBound(unsatisfied []int32) (sum int64) {
	if w.reach == nil {
		w.reach, w.reducedCost = make([]int32, len(w.columns)), make([]int64, len(w.columns))
	}
	for _, check := range unsatisfied {
		for _, column := range w.ColumnsOf[check] {
			w.reach[column]++
			w.reducedCost[column] = int64(w.costs.At(int(column))) * dualUnit
		}
	}
	// First each check gets what its columns could give to all their checks alike. Then it takes whatever they all have left.
	for round := range 2 {
		for _, check := range unsatisfied {
			dual := int64(math.MaxInt64)
			for _, column := range w.ColumnsOf[check] {
				if w.columns[column].open != 0 && round == 0 {
					dual = min(dual, int64(w.costs.At(int(column)))*int64(uint32(dualUnit)/uint32(w.reach[column])))
				} else if w.columns[column].open != 0 {
					dual = min(dual, w.reducedCost[column])
				}
			}
			if dual == math.MaxInt64 { // it has no open column, which the choice of a check will see
				dual = 0
			}
			for _, column := range w.ColumnsOf[check] {
				w.reducedCost[column] -= dual
				if round == 1 {
					w.reach[column] = 0
				}
			}
			sum += dual
		}
	}
	return sum
}

// lowerBound returns a cost below which there is no solution.
func (w *walker) lowerBound() int {
	return int((w.dualBound(w.frames[0].unsatisfied) + dualUnit - 1) / dualUnit)
}
