package infinite

// When every wrong light has an odd number of wrong neighbours, none of them can be
// switched. A bridge then removes two. It is a path of an odd number of right lights
// between them, which touches no other wrong light. Switch its 2nd, 4th, ... lights,
// and then the rest. Its two ends now have an even number of wrong neighbours, so
// switch them. Then switch the path again, in the same order.
//
// A bridge always exists. Its length is odd if the two ends have the same colour on a
// checkerboard. Unless a single domino is left, at least three wrong lights lie on the
// bounding box. Two of those have the same colour, and a path can run around the
// outside between them. Short bridges are built first, which pairs each stranded
// cluster with a near one.

import (
	"context"
	"math/rand/v2"
	"slices"

	"relight/internal/algebra/peel"
	"relight/internal/base/poll"
)

type bridger struct {
	field
	*peel.Set
	cameFrom []int32 // by cell: the cell before it on the path being searched, or 0
	queue    []int32
}

// clear returns switches that leave no wrong light, or a single domino. It returns nil
// if ctx ends first.
func (f field) clear(ctx context.Context, rng *rand.Rand) []int32 {
	neighbours := func(v int32, scratch []int32) []int32 {
		around := f.around(v)
		return append(scratch[:0], around[:]...)
	}
	b := bridger{field: f, Set: peel.New(f.size(), neighbours, f.wrong, rng), cameFrom: make([]int32, f.size())}
	left := slices.Clone(f.wrong)
	if rng != nil {
		rng.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	}
	b.Thin(ctx)
	for longest := 1; ; longest = min(longest+2+longest/8*2, f.size()) {
		left = slices.DeleteFunc(left, func(v int32) bool { return !b.In[v] })
		if len(left) <= 2 {
			return b.Steps
		}
		for _, light := range left {
			if poll.Err(ctx) != nil {
				return nil
			}
			if !b.In[light] {
				continue
			}
			path, other := b.findBridge(light, longest)
			if path != nil {
				b.cross(light, path, other)
				b.Thin(ctx)
			}
		}
	}
}

// touching returns how many wrong lights touch a cell, and one of them other than except.
func (b *bridger) touching(v, except int32) (count int, other int32) {
	for _, u := range b.around(v) {
		if b.In[u] {
			count++
			if u != except {
				other = u
			}
		}
	}
	return count, other
}

// findBridge returns a bridge of at most longest cells from a light, and the light at its
// other end. It searches breadth first, so the path never touches itself.
func (b *bridger) findBridge(light int32, longest int) (path []int32, other int32) {
	b.queue = append(b.queue[:0], light)
	defer func() {
		for _, v := range b.queue {
			b.cameFrom[v] = 0
		}
	}()
	for length, next := 1, 0; length <= longest && next < len(b.queue); length++ {
		for end := len(b.queue); next < end; next++ {
			from := b.queue[next]
			for _, v := range b.around(from) {
				if b.In[v] || b.cameFrom[v] != 0 || !b.inner(v) {
					continue
				}
				count, other := b.touching(v, light)
				if length == 1 {
					count-- // the light itself
				}
				if count == 0 {
					b.cameFrom[v] = from
					b.queue = append(b.queue, v)
				} else if length%2 == 1 && other != 0 && (count == 1 || length == 1 && count == 3) {
					path = []int32{v}
					for ; from != light; from = b.cameFrom[from] {
						path = append(path, from)
					}
					return path, other
				}
			}
		}
	}
	return nil, 0
}

// cross builds a bridge, switches the lights at its two ends, and takes it down.
func (b *bridger) cross(light int32, path []int32, other int32) {
	switchPath := func() {
		for _, first := range [2]int{1, 0} {
			for i := first; i < len(path); i += 2 {
				b.Toggle(path[i])
			}
		}
	}
	switchPath()
	b.Toggle(light)
	b.Toggle(other)
	switchPath()
}
