package order

// Under every other symmetric rule, and on the endless grid, the core of the job
// is the same: empty a set of vertices, when only one with an even number of
// neighbours in the set may be removed. That keeps the parity of the edges, so a
// piece with an odd number of them is stranded, and costs a detour. A thinner
// puts off the removals that it can see would strand one.

import (
	"context"
	"math/rand/v2"
	"slices"
)

// lookAhead is the size of the largest piece that a thinner sees whole.
const lookAhead = 24

type thinner struct {
	// neighbours may list v itself, and may use scratch.
	neighbours func(v int32, scratch []int32) []int32
	scratch    [2][]int32

	in    []bool
	odd   []bool // of every vertex: it has an odd number of neighbours in the set
	steps []int32

	looks  uint32
	seenIn []uint32 // by vertex: the last look at a piece that held it

	ready    []int32 // these two may hold stale entries
	doubtful []int32
	// woken, if set, is told of each vertex outside the set that turns odd.
	woken func(v int32)
}

// newThinner starts on the given set. With an rng it takes them in random order.
func newThinner(vertices int, neighbours func(int32, []int32) []int32, set []int32, rng *rand.Rand) *thinner {
	t := &thinner{neighbours: neighbours, in: make([]bool, vertices), odd: make([]bool, vertices), seenIn: make([]uint32, vertices)}
	for _, v := range set {
		t.toggle(v)
	}
	t.steps, t.ready = t.steps[:0], append(t.ready[:0], set...)
	if rng != nil {
		rng.Shuffle(len(t.ready), func(i, j int) { t.ready[i], t.ready[j] = t.ready[j], t.ready[i] })
	}
	return t
}

// around returns the neighbours of v, in one of two lists that it reuses.
func (t *thinner) around(v int32, list int) []int32 {
	neighbours := t.neighbours(v, t.scratch[list])
	if len(neighbours) > cap(t.scratch[list]) {
		t.scratch[list] = make([]int32, len(neighbours))
	}
	return neighbours
}

// toggle adds or removes a vertex. The caller sees to it that this is legal.
func (t *thinner) toggle(v int32) {
	t.in[v] = !t.in[v]
	t.steps = append(t.steps, v)
	for _, u := range t.around(v, 0) {
		if u == v {
			continue
		}
		if t.odd[u] = !t.odd[u]; t.removable(u) {
			t.ready = append(t.ready, u)
		} else if t.woken != nil && !t.in[u] && t.odd[u] {
			t.woken(u)
		}
	}
}

func (t *thinner) removable(v int32) bool { return t.in[v] && !t.odd[v] }

// thin removes vertices until all that are left are odd.
func (t *thinner) thin() {
	for len(t.ready)+len(t.doubtful) > 0 {
		var v int32
		forced := len(t.ready) == 0
		if forced {
			v, t.doubtful = t.doubtful[0], t.doubtful[1:]
		} else {
			v, t.ready = t.ready[0], t.ready[1:]
		}
		switch {
		case !t.removable(v):
		case forced || !t.strands(v):
			t.toggle(v)
		default:
			t.doubtful = append(t.doubtful, v)
		}
	}
}

// strands reports whether removing v leaves a small piece with an odd number of edges.
func (t *thinner) strands(v int32) bool {
	neighbours := t.around(v, 0)
	if len(neighbours) > lookAhead {
		return false
	}
	t.in[v] = false
	defer func() { t.in[v] = true }()
	return slices.ContainsFunc(neighbours, func(u int32) bool { return t.in[u] && t.inSmallOddPiece(u) })
}

func (t *thinner) inSmallOddPiece(start int32) bool {
	t.looks++
	t.seenIn[start] = t.looks
	piece := append(make([]int32, 0, lookAhead), start)
	ends := 0
	for next := 0; next < len(piece); next++ {
		for _, u := range t.around(piece[next], 1) {
			if !t.in[u] || u == piece[next] {
				continue
			}
			if ends++; t.seenIn[u] != t.looks {
				if len(piece) == lookAhead {
					return false
				}
				t.seenIn[u], piece = t.looks, append(piece, u)
			}
		}
	}
	return ends/2%2 == 1
}

// shorten makes further attempts in random order, each at the given cost, until
// one takes just target steps or a fixed amount of work is spent. An attempt that
// ctx cuts short does not count.
func shorten(ctx context.Context, best []int32, cost, target int, attempt func(*rand.Rand) []int32) []int32 {
	const work, mostAttempts = 1 << 18, 300
	rng := rand.New(rand.NewPCG(1, 1))
	for left := min(work/(cost+1), mostAttempts); left > 0 && len(best) > target && ctx.Err() == nil; left-- {
		if steps := attempt(rng); len(steps) < len(best) && ctx.Err() == nil {
			best = steps
		}
	}
	return best
}
