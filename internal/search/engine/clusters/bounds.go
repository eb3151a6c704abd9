package clusters

// Two bounds on what it costs to mend the wrong bulbs.
//
// Bulbs that share no open press each need one of their own. So each wrong bulb in turn claims its presses, unless one is
// claimed already. The same claims judge all children of the node, before any is made.
//
// The second is stronger and dearer, and pays where a solution starts from many wrong bulbs. Give each a share of a cost, so
// that no press has more than its own cost among its wrong bulbs. What it has less is its slack. A solution costs at least all
// the shares plus the slack of its presses, which rules out those that have too much.

import (
	"cmp"
	"math"
	"slices"
)

// whole is a cost of 1 in the unit of the shares. It divides evenly among up to 16 bulbs.
const whole = 720720

type scratch struct {
	claims uint64
	ranks  []int // of the wrong bulbs; the lowest is mended next
	// These are by press. Reach counts its wrong bulbs, and is zero between nodes.
	reach []int32
	slack []int64
}

func (s *system) prepareBounds() {
	for _, presses := range s.PressesOf {
		least := math.MaxInt32
		for _, press := range presses {
			least = min(least, s.costs.At(int(press)))
		}
		s.least = append(s.least, int32(least))
	}
	s.apart = make([][]int32, len(s.BulbsOf))
	seenBy := make([]int, len(s.BulbsOf))
	for press, bulbs := range s.BulbsOf {
		for _, bulb := range bulbs {
			others := s.PressesOf[bulb]
			seen := func(other int32) bool { return int(other) != press && seenBy[other] == press+1 }
			if len(others) <= 1<<8 && !slices.ContainsFunc(others, seen) {
				s.apart[press] = append(s.apart[press], bulb)
				for _, other := range others {
					seenBy[other] = press + 1
				}
			}
		}
	}
}

// branch appends open presses of which every solution holds one, if it costs no more than is left. It closes some that no
// such solution holds.
func (w *walker) branch(children, wrong []int32, left int) []int32 {
	if !w.isDistance && !w.closeBySlack(wrong, left) {
		return children
	}
	// Claims count on from node to node, so the old ones need no clearing.
	presses, first := w.presses, w.claims+1
	w.claims += uint64(len(wrong))
	ranks := slices.Grow(w.ranks[:0], len(wrong))[:len(wrong)]
	for i, bulb := range wrong {
		own, latest, open := w.PressesOf[bulb], uint64(0), 0
		for _, press := range own {
			state := &presses[press]
			latest, open = max(latest, state.claim), open+int(state.open&1)
		}
		// The fewest open presses make the fewest children. A bulb that claims nothing has dearer ones, which mostly end at once.
		if ranks[i] = 2 * open; open == 0 {
			return children
		}
		if latest >= first {
			ranks[i] -= 5
			continue
		}
		for _, press := range own {
			presses[press].claim = (first + uint64(i)) & presses[press].open
		}
		left -= int(w.least[bulb])
	}
	if w.ranks = ranks; left < 0 {
		return children
	}

	for _, press := range w.PressesOf[wrong[slices.Index(ranks, slices.Min(ranks))]] {
		state := &presses[press]
		if state.open == 0 {
			continue
		}
		// The child keeps the claims of the bulbs that stay wrong, and its new ones claim what they can.
		spare, claim := left-w.costs.At(int(press)), state.claim
		if state.claim = 0; claim >= first {
			spare += int(w.least[wrong[claim-first]])
		}
		for _, bulb := range w.apart[press] {
			latest := uint64(0)
			for _, other := range w.PressesOf[bulb] {
				latest = max(latest, presses[other].claim)
			}
			if latest < first && !w.isWrong[bulb] {
				spare -= int(w.least[bulb])
			}
		}
		if spare >= 0 {
			state.claim, children = claim, append(children, press)
		} else {
			w.close(press)
		}
	}
	if !w.isDistance { // the likeliest go first, as the later children do without them
		slices.SortStableFunc(children, func(a, b int32) int { return cmp.Compare(w.slack[a], w.slack[b]) })
	}
	return children
}

// closeBySlack reports false if the shares alone are more than is left.
func (w *walker) closeBySlack(wrong []int32, left int) bool {
	spare := int64(left)*whole - w.share(wrong)
	for i := 0; spare >= 0 && i < len(wrong); i++ {
		for _, press := range w.PressesOf[wrong[i]] {
			if w.slack[press] > spare {
				w.close(press)
			}
		}
	}
	return spare >= 0
}

// share works out the slack of the presses that reach a wrong bulb, and returns the sum of the shares.
func (w *walker) share(wrong []int32) (sum int64) {
	if w.reach == nil {
		w.reach, w.slack = make([]int32, len(w.presses)), make([]int64, len(w.presses))
	}
	for _, bulb := range wrong {
		for _, press := range w.PressesOf[bulb] {
			w.reach[press]++
			w.slack[press] = int64(w.costs.At(int(press))) * whole
		}
	}
	// First each bulb gets what its presses could give to all their bulbs alike. Then it takes whatever they all have left.
	for round := range 2 {
		for _, bulb := range wrong {
			share := int64(math.MaxInt64)
			for _, press := range w.PressesOf[bulb] {
				if w.presses[press].open != 0 && round == 0 {
					share = min(share, int64(w.costs.At(int(press)))*int64(uint32(whole)/uint32(w.reach[press])))
				} else if w.presses[press].open != 0 {
					share = min(share, w.slack[press])
				}
			}
			if share == math.MaxInt64 { // it has no open press, which the choice of a bulb will see
				share = 0
			}
			for _, press := range w.PressesOf[bulb] {
				if w.slack[press] -= share; round == 1 {
					w.reach[press] = 0
				}
			}
			sum += share
		}
	}
	return sum
}

// lowerBound returns a cost below which there is no solution.
func (w *walker) lowerBound() int { return int((w.share(w.frames[0].wrong) + whole - 1) / whole) }
