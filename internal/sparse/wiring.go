package sparse

import (
	"container/heap"

	"relight/puzzle"
)

type wiring struct {
	toggles [][]int32 // by press
	presses [][]int32 // by bulb
	reach   int
}

func newWiring(rule puzzle.Wiring, bulbs int) wiring {
	w := wiring{toggles: rule.Toggles, presses: make([][]int32, bulbs)}
	for press, toggled := range rule.Toggles {
		w.reach = max(w.reach, len(toggled))
		for _, bulb := range toggled {
			w.presses[bulb] = append(w.presses[bulb], int32(press))
		}
	}
	return w
}

func (w wiring) Reach() int          { return w.reach }
func (w wiring) NewScratch() []int32 { return nil }

func (w wiring) PressesOf(bulb int32, _ []int32) []int32 { return w.presses[bulb] }

// ChaseOrder takes next the bulb with the fewest new presses, and finishes one
// connected component before it starts another.
func (w wiring) ChaseOrder() []int32 {
	q := &bulbQueue{place: make([]int, len(w.presses)), cost: make([]int, len(w.presses))}
	untouched := len(w.toggles) + 1
	for bulb, presses := range w.presses {
		q.bulbs = append(q.bulbs, int32(bulb))
		q.place[bulb], q.cost[bulb] = bulb, untouched+len(presses)
	}
	heap.Init(q)
	seen := make([]bool, len(w.toggles))
	order := make([]int32, 0, len(w.presses))
	for q.Len() > 0 {
		bulb := heap.Pop(q).(int32)
		order = append(order, bulb)
		for _, press := range w.presses[bulb] {
			if seen[press] {
				continue
			}
			seen[press] = true
			for _, other := range w.toggles[press] {
				if other != bulb {
					q.cost[other] = q.cost[other]%untouched - 1
					heap.Fix(q, q.place[other])
				}
			}
		}
	}
	return order
}

// bulbQueue is a heap of bulbs by cost.
type bulbQueue struct {
	bulbs       []int32
	place, cost []int // by bulb
}

func (q *bulbQueue) Len() int           { return len(q.bulbs) }
func (q *bulbQueue) Less(i, j int) bool { return q.cost[q.bulbs[i]] < q.cost[q.bulbs[j]] }
func (q *bulbQueue) Push(any)           { panic("sparse: the queue only shrinks") }

func (q *bulbQueue) Swap(i, j int) {
	q.bulbs[i], q.bulbs[j] = q.bulbs[j], q.bulbs[i]
	q.place[q.bulbs[i]], q.place[q.bulbs[j]] = i, j
}

func (q *bulbQueue) Pop() any {
	last := q.bulbs[len(q.bulbs)-1]
	q.bulbs = q.bulbs[:len(q.bulbs)-1]
	return last
}
