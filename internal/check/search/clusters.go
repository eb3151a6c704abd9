package search

// The tree of clusters. Take a cheapest word, and its first position. As long as the positions so far leave some check odd, the
// word has one more of that check. And they cannot satisfy all checks before they are the whole word: either they or the rest
// would be a smaller word that costs no more. Three things cut that tree down.
//
//   - Odd checks that share no open position each need one of their own.
//   - The word holds no more than half of a trivial set, or adding that would make it cheaper.
//   - A symmetry maps words to words. So once a position has been the first, its whole orbit is done with.

import (
	"slices"

	"relight/internal/base/disjoint"
	"relight/internal/base/lists"
	"relight/internal/check/verify"
)

type clusters struct {
	*words
	cheapest  int
	stepsLeft float64
	// room is by trivial set: its cost, less twice that of the positions which it has in the cluster.
	room      []int
	trivialOf [][]int32

	cluster       []int32
	isOdd, closed []bool
	claimedAt     []uint // the last step at which some check has counted each position
	stack         []int32
}

// searchClusters takes the orbit of each position. It is not done if it has run out of steps.
func (w *words) searchClusters(orbits []int32, bound int, steps float64) (word []int32, isDone bool) {
	n := len(w.costs)
	c := &clusters{words: w, stepsLeft: steps, cheapest: int(slices.Min(w.costs)), trivialOf: verify.Transpose(n, w.trivial)}
	c.isOdd, c.closed, c.claimedAt = make([]bool, len(w.rows)), make([]bool, n), make([]uint, n)
	for i, set := range w.trivial {
		c.room = append(c.room, 0)
		for _, position := range set {
			c.room[i] += int(w.costs[position])
		}
	}
	members := make([][]int32, n)
	for position, orbit := range orbits {
		members[orbit] = append(members[orbit], int32(position))
	}
	for first := range int32(n) {
		if c.closed[first] {
			continue
		}
		if c.closed[first] = true; c.extend(first, nil, bound-1) {
			return c.cluster, true
		}
		for _, position := range members[orbits[first]] {
			c.closed[position] = true
		}
	}
	return nil, c.stepsLeft >= 0
}

// orbits returns for each position one that stands for its orbit, under the hints that are symmetries. Such a one keeps the costs
// and the span of the checks. It also keeps the span of the trivial sets, or that of the checks with the logical operators.
func (w *words) orbits() []int32 {
	n, orbits := len(w.costs), disjoint.New(len(w.costs))
	families := [][][]int32{w.rows, w.trivial, slices.Concat(w.rows, verify.Side{Checks: w.Logicals}.Rows())}
	var hints [][]int32
	if n <= maxEliminated {
		hints = slices.DeleteFunc(w.hints(w.costs, w.rows, w.trivial), func(p []int32) bool {
			return len(p) != n || len(lists.Odd(slices.Clone(p))) != n || slices.Min(p) != 0 || int(slices.Max(p)) != n-1
		})
	}
	for i := 0; i < len(families) && len(hints) > 0; i++ {
		span := w.spanOf(families[i])
		hints = slices.DeleteFunc(hints, func(p []int32) bool {
			return slices.ContainsFunc(families[i], func(set []int32) bool { return !w.look(0) || !span.Has(imageOf(set, p)) })
		})
	}
	for _, p := range hints {
		if slices.EqualFunc(p, w.costs, func(image, cost int32) bool { return w.costs[image] == cost }) {
			for position, image := range p {
				orbits.Unite(int32(position), image)
			}
		}
	}
	roots := make([]int32, n)
	for position := range roots {
		roots[position] = orbits.Find(int32(position))
	}
	return roots
}

// extend adds a position, which is closed already, to a cluster with some odd checks. So much cost is left before it. It
// reports whether it has found a word, and otherwise takes the position away again.
func (c *clusters) extend(position int32, odd []int32, left int) bool {
	left, c.stepsLeft = left-int(c.costs[position]), c.stepsLeft-1
	if left < 0 || c.stepsLeft < 0 || !c.step(1) {
		return false
	}
	base := len(c.stack)
	c.cluster = append(c.cluster, position)
	if c.toggle(position, 1) {
		for _, list := range [][]int32{odd, c.Checks[position]} {
			for _, check := range list {
				if c.isOdd[check] {
					c.stack = append(c.stack, check)
				}
			}
		}
		if now := c.stack[base:]; len(now) == 0 && c.Counts(c.cluster) || len(now) > 0 && c.branch(now, left) {
			return true
		}
	}
	c.toggle(position, -1)
	c.cluster, c.stack = c.cluster[:len(c.cluster)-1], c.stack[:base]
	return false
}

// toggle reports whether the cluster has at most half of each trivial set of the position.
func (c *clusters) toggle(position int32, sign int) (fits bool) {
	for _, check := range c.Checks[position] {
		c.isOdd[check] = !c.isOdd[check]
	}
	fits = true
	for _, set := range c.trivialOf[position] {
		c.room[set] -= 2 * sign * int(c.costs[position])
		fits = fits && c.room[set] >= 0
	}
	return fits
}

// branch tries each open position of the odd check that has the fewest, without those before it.
func (c *clusters) branch(odd []int32, left int) bool {
	chosen, fewest, needed := odd[0], len(c.costs)+1, 0
	for _, check := range odd {
		open, isShared := 0, false
		for _, position := range c.rows[check] {
			if !c.closed[position] {
				open, isShared = open+1, isShared || c.claimedAt[position] == c.steps
			}
		}
		if open < fewest {
			chosen, fewest = check, open
		}
		if !isShared {
			if needed += c.cheapest; needed > left {
				return false
			}
			for _, position := range c.rows[check] {
				c.claimedAt[position] = c.steps
			}
		}
	}
	base := len(c.stack)
	for _, position := range c.rows[chosen] {
		if !c.closed[position] {
			c.closed[position], c.stack = true, append(c.stack, position)
			if c.extend(position, odd, left) {
				return true
			}
		}
	}
	for _, position := range c.stack[base:] {
		c.closed[position] = false
	}
	return false
}
