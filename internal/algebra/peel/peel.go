// Package peel empties a set of vertices in a graph, where a vertex may be removed only
// if it has an even number of neighbours in the set. Restricted presses under a
// symmetric rule come down to that, and so does the infinite grid.
//
// Such a removal takes an even number of edges with it. So a connected component with
// an odd number of edges can never be emptied: it is stranded, and needs a detour. The
// detours differ between the games, and are left to the caller. This package looks
// ahead, and puts off the removals that would strand a small component.
package peel

import (
	"context"
	"math/rand/v2"
	"slices"

	"relight/internal/base/poll"
)

const (
	// lookAhead is the size of the largest component whose edges are counted. It bounds
	// the cost of one removal.
	lookAhead = 24
	// shortenWork and maxAttempts bound the further attempts of [Shorten]. They are
	// counts and not times, so that every machine gives the same sequence.
	shortenWork = 1 << 18
	maxAttempts = 300
)

// Set is a set of vertices on its way to being empty.
type Set struct {
	// In and Odd say of each vertex whether it is in the set, and whether it has an
	// odd number of neighbours there. Only [Set.Toggle] may change them.
	In, Odd []bool
	// Steps lists the vertices toggled so far.
	Steps []int32
	// Woken, if set, is told of each vertex outside the set that turns odd.
	Woken func(v int32)

	neighbours func(v int32, scratch []int32) []int32
	scratch    [2][]int32

	// ready and postponed list the vertices to remove, the latter those that would strand
	// a component. An entry may be out of date, so it is checked when it is taken.
	ready, postponed []int32

	searches uint32   // how many components have been searched
	seenIn   []uint32 // by vertex: the number of the last search that reached it
}

// New starts on the given set. The list that neighbours returns may hold v itself, and
// may lie in scratch. If rng is not nil, the vertices are taken in random order.
func New(vertices int, neighbours func(v int32, scratch []int32) []int32, set []int32, rng *rand.Rand) *Set {
	t := &Set{
		In:         make([]bool, vertices),
		Odd:        make([]bool, vertices),
		neighbours: neighbours,
		seenIn:     make([]uint32, vertices),
	}
	for _, v := range set {
		t.Toggle(v)
	}
	t.Steps = t.Steps[:0]
	t.ready = append(t.ready[:0], set...)
	if rng != nil {
		rng.Shuffle(len(t.ready), func(i, j int) { t.ready[i], t.ready[j] = t.ready[j], t.ready[i] })
	}
	return t
}

// around returns the neighbours of v, in one of two lists that it reuses.
func (t *Set) around(v int32, list int) []int32 {
	neighbours := t.neighbours(v, t.scratch[list])
	if len(neighbours) > cap(t.scratch[list]) {
		t.scratch[list] = make([]int32, len(neighbours))
	}
	return neighbours
}

// Toggle adds or removes a vertex. The caller sees to it that this is legal.
func (t *Set) Toggle(v int32) {
	t.In[v] = !t.In[v]
	t.Steps = append(t.Steps, v)
	for _, u := range t.around(v, 0) {
		if u == v {
			continue
		}
		t.Odd[u] = !t.Odd[u]
		if t.Removable(u) {
			t.ready = append(t.ready, u)
		} else if t.Woken != nil && !t.In[u] && t.Odd[u] {
			t.Woken(u)
		}
	}
}

// Removable reports whether v is in the set, and has an even number of neighbours there.
func (t *Set) Removable(v int32) bool { return t.In[v] && !t.Odd[v] }

// Thin removes vertices until none that is left is removable. Once ctx has ended, it no
// longer looks ahead.
func (t *Set) Thin(ctx context.Context) {
	for len(t.ready)+len(t.postponed) > 0 {
		var v int32
		forced := len(t.ready) == 0
		if forced {
			v, t.postponed = t.postponed[0], t.postponed[1:]
		} else {
			v, t.ready = t.ready[0], t.ready[1:]
		}
		switch {
		case !t.Removable(v):
		case forced || poll.Err(ctx) != nil || !t.strands(v):
			t.Toggle(v)
		default:
			t.postponed = append(t.postponed, v)
		}
	}
}

// strands reports whether removing v leaves a small component with an odd number of edges.
func (t *Set) strands(v int32) bool {
	neighbours := t.around(v, 0)
	if len(neighbours) > lookAhead {
		return false
	}
	t.In[v] = false
	defer func() { t.In[v] = true }()
	return slices.ContainsFunc(neighbours, func(u int32) bool { return t.In[u] && t.inSmallOddComponent(u) })
}

func (t *Set) inSmallOddComponent(start int32) bool {
	t.searches++
	t.seenIn[start] = t.searches
	component := append(make([]int32, 0, lookAhead), start)
	ends := 0 // each edge has two
	for next := 0; next < len(component); next++ {
		for _, u := range t.around(component[next], 1) {
			if !t.In[u] || u == component[next] {
				continue
			}
			ends++
			if t.seenIn[u] == t.searches {
				continue
			}
			if len(component) == lookAhead {
				return false
			}
			t.seenIn[u] = t.searches
			component = append(component, u)
		}
	}
	return ends/2%2 == 1
}

// Shorten returns the shortest of best and some further attempts in random order. It
// stops when one takes just target steps, or when a fixed amount of work is spent; cost
// is the work of one attempt. An attempt that ctx cuts short does not count.
func Shorten(ctx context.Context, best []int32, cost, target int, attempt func(*rand.Rand) []int32) []int32 {
	rng := rand.New(rand.NewPCG(1, 1))
	for left := min(shortenWork/(cost+1), maxAttempts); left > 0 && len(best) > target && poll.Err(ctx) == nil; left-- {
		steps := attempt(rng)
		if len(steps) < len(best) && poll.Err(ctx) == nil {
			best = steps
		}
	}
	return best
}
