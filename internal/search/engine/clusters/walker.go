package clusters

// A node has some presses made, and some closed. It picks a wrong bulb, and has a child for each of its open presses, in which
// those before it are closed. So each solution is met once.

import (
	"math/rand/v2"

	"relight/gf2"
)

// walker is one thread's search up to a limit. What is wanted changes as other threads go on, so that must not steer it.
type walker struct {
	*system
	limit int
	// These three are set together, unless the walker only estimates.
	poll   func() error
	wanted func() int
	offer  func(gf2.Vector)
	// Of the nodes at shareDepth, it takes one in so many shares, when the turn is 0.
	shareDepth, shares, turn int

	presses []pressState
	isWrong []bool
	made    []int32
	closed  []int32 // in order, so that they can be opened again
	frames  []frame
	barred  int // first presses whose orbits are closed
	// partners has, for each press, those that no word which is still unseen holds beside it.
	partners [][]int32
	work     int // since the last refresh
	ceiling  int

	// If rng is set, it takes one child at random, and adds up an estimate.
	rng                        *rand.Rand
	standsFor, estimate, spent float64
	dearest                    int // of the nodes that it has met

	scratch
}

type pressState struct {
	// open has all bits or none. Claim is the number of the last one; see [walker.branch].
	open, claim uint64
}

type frame struct{ wrong, children []int32 }

func (s *system) newWalker(limit int) *walker {
	if s.parity >= 0 && limit%2 != s.parity {
		limit--
	}
	w := &walker{system: s, limit: limit, shares: 1, frames: make([]frame, 1)}
	w.presses, w.isWrong = make([]pressState, len(s.BulbsOf)), make([]bool, len(s.PressesOf))
	for press := range w.presses {
		w.presses[press].open = ^uint64(0)
	}
	for bulb := range s.Wrong.Ones() {
		w.isWrong[bulb], w.frames[0].wrong = true, append(w.frames[0].wrong, int32(bulb))
	}
	return w
}

// start searches from one of the first presses, which must not be an earlier one than the last; or from the wrong bulbs.
func (w *walker) start(first int) {
	w.refresh()
	switch {
	case !w.isDistance:
		w.visit(0, 0)
	case first < len(w.firsts):
		for ; w.barred < first; w.barred++ {
			for _, press := range w.members[w.barred] {
				w.presses[press].open = 0
			}
		}
		w.presses[w.firsts[first]].open = 0
		w.press(0, 0, w.firsts[first])
		w.presses[w.firsts[first]].open = ^uint64(0)
		for press := range w.partners {
			w.partners[press] = w.partners[press][:0]
		}
	}
}

func (w *walker) refresh() {
	w.work = 0
	switch {
	case w.wanted == nil:
		w.ceiling = w.limit
	case w.poll() != nil:
		w.ceiling = -1
	default:
		w.ceiling = min(w.wanted(), w.limit)
	}
}

func (w *walker) close(press int32) {
	if w.presses[press].open != 0 {
		w.presses[press].open, w.closed = 0, append(w.closed, press)
	}
}

func (w *walker) reopen(count int) {
	for _, press := range w.closed[count:] {
		w.presses[press].open = ^uint64(0)
	}
	w.closed = w.closed[:count]
}

// press visits the child that makes a press, which is closed already.
func (w *walker) press(depth, cost int, press int32) {
	if depth+1 == len(w.frames) {
		w.frames = append(w.frames, frame{})
	}
	bulbs, wrong := w.BulbsOf[press], w.frames[depth+1].wrong[:0]
	for _, bulb := range bulbs {
		w.isWrong[bulb] = !w.isWrong[bulb]
	}
	for _, bulb := range w.frames[depth].wrong {
		if w.isWrong[bulb] {
			wrong = append(wrong, bulb)
		}
	}
	for _, bulb := range bulbs {
		if w.isWrong[bulb] {
			wrong = append(wrong, bulb)
		}
	}
	w.frames[depth+1].wrong, w.made = wrong, append(w.made, press)
	before := len(w.closed)
	w.closePartners(press)
	w.visit(depth+1, cost+w.costs.At(int(press)))
	w.reopen(before)
	w.made = w.made[:depth]
	for _, bulb := range bulbs {
		w.isWrong[bulb] = !w.isWrong[bulb]
	}
}

func (w *walker) closePartners(press int32) {
	if w.partners != nil {
		for _, partner := range w.partners[press] {
			w.close(partner)
		}
	}
}

func (w *walker) visit(depth, cost int) {
	wrong := w.frames[depth].wrong
	if w.work += 1 + len(wrong); w.work >= workPerRefresh {
		w.refresh()
	}
	// Every share walks the top of the tree, so they must all count the same nodes there, whatever is wanted.
	if depth == w.shareDepth || depth < w.shareDepth && len(wrong) == 0 {
		if w.turn = (w.turn + 1) % w.shares; w.turn != 0 {
			return
		}
	}
	if cost > w.limit || w.ceiling < 0 || cost > w.ceiling && depth >= w.shareDepth {
		return
	}
	if len(wrong) == 0 {
		w.offerMade()
		return
	}

	before := len(w.closed)
	children := w.branch(w.frames[depth].children[:0], wrong, w.limit-cost)
	w.frames[depth].children = children
	learns := depth == 1 && w.generators != nil
	if learns {
		w.forbidPairs(w.closed[before:])
	}
	chosen := -1
	if w.rng != nil {
		chosen, w.dearest = w.sample(wrong, len(children)), max(w.dearest, cost)
	}
	for i, press := range children {
		if w.presses[press].open != 0 {
			if w.close(press); w.rng == nil || i == chosen {
				w.press(depth, cost, press)
			}
			if learns {
				w.forbidPairs(children[i : i+1])
			}
		}
	}
	w.reopen(before)
}

// sample counts a node, and returns the child to follow.
func (w *walker) sample(wrong []int32, children int) int {
	each := secondsPerToggle
	if !w.isDistance {
		each += secondsPerShare
	}
	seconds := secondsPerNode
	for _, bulb := range wrong {
		seconds += each * float64(len(w.PressesOf[bulb]))
	}
	w.spent, w.estimate = w.spent+seconds, w.estimate+w.standsFor*seconds
	if w.spent > longestProbing {
		w.estimate = 2 * forever
	}
	if children == 0 || w.estimate > forever {
		return -1
	}
	// The later children have more closed, and so less below them. Each is followed about as often as that suggests.
	total, chosen := children*(children+1)/2, 0
	for ticket := w.rng.IntN(total); ticket >= children-chosen; chosen++ {
		ticket -= children - chosen
	}
	w.standsFor *= float64(total) / float64(children-chosen)
	return chosen
}

func (w *walker) offerMade() {
	// A barred press is in no equation, but that does not make it a word.
	if w.offer == nil || len(w.made) == 1 && w.Shape.Equations.IsBarred(w.Press(int(w.made[0]))) {
		return
	}
	x := gf2.NewVector(len(w.presses))
	for _, press := range w.made {
		x.Flip(int(press))
	}
	w.offer(x)
	w.refresh()
}
