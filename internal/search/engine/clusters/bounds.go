package clusters

// The bound of the walker packs disjoint checks: those that have no open column in common each need a column of their own.
// So each unsatisfied check in turn claims its columns, unless one is claimed already. The same claims judge all children of the
// node, before any is made. The last two columns of a word need no bound, as a hash of the unsatisfied checks finds them.

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"relight/gf2"
)

const (
	// The check with the lowest rank is branched on. Each open column adds rankPerColumn, as it makes a child. A check that
	// claims nothing gets unclaimedBonus off, because its children are dearer and mostly end at once.
	rankPerColumn  = 2
	unclaimedBonus = 5
)

type scratch struct {
	claims uint64
	ranks  []int // of the unsatisfied checks; the lowest is branched on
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
	if w.isDistance && left < 3*w.cheapestColumn {
		return w.lastTwo(children, unsatisfied, left)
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
		for _, check := range w.apart[column] {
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
	return children
}

// hashColumns makes the filter large enough that few sets of checks pass which are no column.
func (s *system) hashColumns() {
	const bitsPerColumn = 64
	s.hashes, s.isHash = make([]uint64, len(s.ChecksOf)), gf2.NewVector(bitsPerColumn<<bits.Len(uint(len(s.ChecksOf))))
	s.isHash.Set(0, true)
	s.cheapestColumn = math.MaxInt32 / 3
	for column, checks := range s.ChecksOf {
		for _, check := range checks {
			s.hashes[column] ^= rand.NewPCG(uint64(check), 3).Uint64()
		}
		s.isHash.Set(int(s.hashes[column]%uint64(s.isHash.Len())), true)
		s.cheapestColumn = min(s.cheapestColumn, s.costs.At(column))
	}
}

// lastTwo is branch where at most two more columns can be paid for. What the first leaves must be nothing, or a column.
func (w *walker) lastTwo(children, unsatisfied []int32, left int) []int32 {
	if left < w.cheapestColumn {
		return children
	}
	fewest := w.ColumnsOf[unsatisfied[0]]
	for _, check := range unsatisfied[1:] {
		if len(w.ColumnsOf[check]) < len(fewest) {
			fewest = w.ColumnsOf[check]
		}
	}
	filter, hashes, mask := w.isHash.Words(), w.hashes, uint64(w.isHash.Len()-1)
	for _, column := range fewest {
		rest := w.hash ^ hashes[column]
		if filter[rest&mask/64]>>(rest%64)&1 != 0 && (rest == 0 || left >= 2*w.cheapestColumn) {
			children = append(children, column)
		}
	}
	return children
}
