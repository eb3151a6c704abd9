package clusters

// The walker finds words, and all the solutions of a syndrome within a limit. Its tree is a depth-first branch and bound. A node has a cluster of columns, and some columns that are closed to it. It
// picks an unsatisfied check, and has a child for each of that check's open columns, in which those before it are closed. So
// each solution is met once.

import (
	"math/rand/v2"
	"slices"

	"relight/gf2"
)

// walker is one thread's search up to a limit. What is wanted changes as other threads go on, so that must not steer it.
type walker struct {
	*system
	limit int
	apart [][]int32 // as [system.findApart] returns it
	// These three are set together, unless the walker only estimates.
	poll   func() error
	wanted func() int
	offer  func(gf2.Vector)
	// Of the nodes at shareDepth, it takes one in so many shares, when the turn is 0.
	shareDepth, shares, turn int

	columns       []columnState
	isUnsatisfied []bool
	cluster       []int32
	closed        []int32 // in order, so that they can be opened again
	frames        []frame
	barred        int     // first columns whose orbits are closed
	room          []int64 // by stabilizer: half of it, less what the cluster has
	hash          uint64  // of the unsatisfied checks
	// partners has, for each column, those that no word which is still unseen holds beside it.
	partners [][]int32
	// work counts the nodes and their unsatisfied checks.
	work, nextRefresh, ceiling int

	// If rng is set, it takes one child at random, and adds up an estimate.
	rng                                  *rand.Rand
	standsFor, estimate, spent, maxSpent float64
	dearest                              int // of the nodes that it has met

	scratch
}

type columnState struct {
	// open has all bits or none. Claim is the number of the last one; see [walker.branch].
	open, claim uint64
}

type frame struct{ unsatisfied, children []int32 }

func (s *system) newWalker(limit int) *walker {
	if s.parity >= 0 && limit%2 != s.parity {
		limit--
	}
	w := &walker{system: s, limit: limit, apart: s.apart(), shares: 1, frames: make([]frame, 1)}
	w.columns, w.isUnsatisfied = make([]columnState, len(s.ChecksOf)), make([]bool, len(s.ColumnsOf))
	for column := range w.columns {
		w.columns[column].open = ^uint64(0)
	}
	w.room = slices.Clone(s.half)
	for check := range s.Syndrome.Ones() {
		w.isUnsatisfied[check], w.frames[0].unsatisfied = true, append(w.frames[0].unsatisfied, int32(check))
	}
	return w
}

// start searches from one of the first columns, which must not be an earlier one than the last; or from the unsatisfied checks.
func (w *walker) start(first int) {
	w.refresh()
	switch {
	case !w.isDistance:
		w.visit(0, 0)
	case first < len(w.firsts):
		for ; w.barred < first; w.barred++ {
			for _, column := range w.members[w.barred] {
				w.columns[column].open = 0
			}
		}
		w.columns[w.firsts[first]].open = 0
		w.include(0, 0, w.firsts[first])
		w.columns[w.firsts[first]].open = ^uint64(0)
		for column := range w.partners {
			w.partners[column] = w.partners[column][:0]
		}
	}
}

func (w *walker) refresh() {
	w.nextRefresh = w.work + workPerRefresh
	switch {
	case w.wanted == nil:
		w.ceiling = w.limit
	case w.poll() != nil:
		w.ceiling = -1
	default:
		w.ceiling = min(w.wanted(), w.limit)
	}
}

func (w *walker) close(column int32) {
	if w.columns[column].open != 0 {
		w.columns[column].open, w.closed = 0, append(w.closed, column)
	}
}

func (w *walker) reopen(count int) {
	for _, column := range w.closed[count:] {
		w.columns[column].open = ^uint64(0)
	}
	w.closed = w.closed[:count]
}

// include visits the child that adds a column to the cluster. The column is closed already.
func (w *walker) include(depth, cost int, column int32) {
	if depth+1 == len(w.frames) {
		w.frames = append(w.frames, frame{})
	}
	checks, unsatisfied := w.ChecksOf[column], w.frames[depth+1].unsatisfied[:0]
	for _, check := range checks {
		w.isUnsatisfied[check] = !w.isUnsatisfied[check]
	}
	for _, check := range w.frames[depth].unsatisfied {
		if w.isUnsatisfied[check] {
			unsatisfied = append(unsatisfied, check)
		}
	}
	for _, check := range checks {
		if w.isUnsatisfied[check] {
			unsatisfied = append(unsatisfied, check)
		}
	}
	w.frames[depth+1].unsatisfied, w.cluster = unsatisfied, append(w.cluster, column)
	before := len(w.closed)
	w.closePartners(column)
	hash, cost := w.hash, cost+w.costs.At(int(column))
	if w.isDistance {
		w.hash ^= w.hashes[column]
	}
	if w.charged != nil && w.limit-cost >= 3*w.cheapestColumn {
		w.load(depth, column, 1)
		w.closeNeedless(depth, column)
		w.visit(depth+1, cost)
		w.load(depth, column, -1)
	} else {
		w.visit(depth+1, cost)
	}
	w.hash = hash
	w.reopen(before)
	w.cluster = w.cluster[:depth]
	for _, check := range checks {
		w.isUnsatisfied[check] = !w.isUnsatisfied[check]
	}
}

func (w *walker) closePartners(column int32) {
	if w.partners != nil {
		for _, partner := range w.partners[column] {
			w.close(partner)
		}
	}
}

func (w *walker) visit(depth, cost int) {
	unsatisfied := w.frames[depth].unsatisfied
	w.work += 1 + len(unsatisfied)
	if w.work >= w.nextRefresh {
		w.refresh()
	}
	// Every share walks the top of the tree, so they must all count the same nodes there, whatever is wanted.
	if depth == w.shareDepth || depth < w.shareDepth && len(unsatisfied) == 0 {
		w.turn = (w.turn + 1) % w.shares
		if w.turn != 0 {
			return
		}
	}
	if cost > w.limit || w.ceiling < 0 || cost > w.ceiling && depth >= w.shareDepth {
		return
	}
	if len(unsatisfied) == 0 {
		w.offerCluster()
		return
	}

	before := len(w.closed)
	children := w.branch(w.frames[depth].children[:0], unsatisfied, w.limit-cost)
	w.frames[depth].children = children
	learns := depth == 1 && w.generators != nil
	if learns {
		w.forbidPairs(w.closed[before:])
	}
	chosen := -1
	if w.rng != nil {
		chosen, w.dearest = w.sample(unsatisfied, len(children)), max(w.dearest, cost)
	}
	for i, column := range children {
		if w.columns[column].open != 0 {
			w.close(column)
			if w.rng == nil || i == chosen {
				w.include(depth, cost, column)
			}
			if learns {
				w.forbidPairs(children[i : i+1])
			}
		}
	}
	w.reopen(before)
}

// sample counts a node, and returns the child to follow.
func (w *walker) sample(unsatisfied []int32, children int) int {
	seconds := secondsPerNode
	for _, check := range unsatisfied {
		seconds += secondsPerEntry * float64(len(w.ColumnsOf[check]))
	}
	w.spent, w.estimate = w.spent+seconds, w.estimate+w.standsFor*seconds
	if w.spent > w.maxSpent {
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

func (w *walker) offerCluster() {
	// A barred column is in no equation, but that does not make it a word.
	if w.offer == nil || len(w.cluster) == 1 && w.Shape.Equations.IsBarred(w.Press(int(w.cluster[0]))) {
		return
	}
	w.offer(w.vectorOf(w.cluster))
	w.refresh()
}
