package sparse

import "iter"

// wiring is a [Rule] that is kept as lists.
type wiring struct {
	bulbsOf   [][]int32 // by press
	pressesOf [][]int32 // by bulb
	ones      int
}

func newWiring(bulbsOf [][]int32, bulbs int) *wiring {
	// The lists share one array, as a million small ones are slow to allocate.
	lengths := make([]int32, bulbs)
	entries := 0
	for _, toggled := range bulbsOf {
		entries += len(toggled)
		for _, bulb := range toggled {
			lengths[bulb]++
		}
	}
	w := &wiring{bulbsOf: bulbsOf, pressesOf: make([][]int32, bulbs), ones: entries}
	room := make([]int32, entries)
	for bulb, length := range lengths {
		w.pressesOf[bulb] = room[:0:length]
		room = room[length:]
	}
	for press, toggled := range bulbsOf {
		for _, bulb := range toggled {
			w.pressesOf[bulb] = append(w.pressesOf[bulb], int32(press))
		}
	}
	return w
}

func (w *wiring) Bulbs() int          { return len(w.pressesOf) }
func (w *wiring) NewScratch() []int32 { return nil }
func (w *wiring) Reach() int          { return longest(w.bulbsOf) }
func (w *wiring) entries() int64      { return int64(w.ones) }
func (w *wiring) presses() int        { return len(w.bulbsOf) }
func (w *wiring) IsBarred(int) bool   { return false }
func (w *wiring) noBulb(int) bool     { return false }

func (w *wiring) PressesOf(bulb int32, _ []int32) []int32 { return w.pressesOf[bulb] }
func (w *wiring) BulbsOf(press int32, _ []int32) []int32  { return w.bulbsOf[press] }

func longest(lists [][]int32) (length int) {
	for _, list := range lists {
		length = max(length, len(list))
	}
	return length
}

// chaseOrder takes next the bulb with the fewest new presses, and finishes one connected component
// before it starts another.
func (w *wiring) chaseOrder() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		const taken = -1
		newPresses := make([]int, w.Bulbs())
		// A bulb is touched once it shares a press with one that was taken.
		var untouched, touched bucketQueue
		for bulb, presses := range w.pressesOf {
			newPresses[bulb] = len(presses)
			untouched.push(int32(bulb), len(presses))
		}
		seen := make([]bool, w.presses())
		for touched.size+untouched.size > 0 {
			queue := &touched
			if touched.size == 0 {
				queue = &untouched
			}
			bulb := queue.pop()
			if newPresses[bulb] == taken {
				continue
			}
			if !yield(bulb) {
				return
			}
			for _, press := range w.pressesOf[bulb] {
				if seen[press] {
					continue
				}
				seen[press] = true
				for _, other := range w.bulbsOf[press] {
					newPresses[other]--
					touched.push(other, newPresses[other])
				}
			}
			newPresses[bulb] = taken
		}
	}
}

// bucketQueue is a priority queue for small keys, which is first in, first out among equal ones. To
// lower the key of a bulb, push it again.
type bucketQueue struct {
	byKey [][]int32
	least int // the buckets below this are empty
	size  int
}

func (q *bucketQueue) push(bulb int32, key int) {
	for len(q.byKey) <= key {
		q.byKey = append(q.byKey, nil)
	}
	q.byKey[key] = append(q.byKey[key], bulb)
	q.least = min(q.least, key)
	q.size++
}

func (q *bucketQueue) pop() int32 {
	for len(q.byKey[q.least]) == 0 {
		q.least++
	}
	bucket := q.byKey[q.least]
	q.byKey[q.least] = bucket[1:]
	q.size--
	return bucket[0]
}
