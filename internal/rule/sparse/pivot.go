package sparse

// Structured Gaussian elimination. A chase needs a seed for each branch of a wiring, so a tree leaves it
// a dense system as large as the number of leaves. Pivots that cause little fill remove all of a tree,
// and most of anything else of small width.
//
// The matrix is kept as a graph, with a node for each bulb and each press, and an edge where the press
// toggles the bulb. To pivot on an edge is to toggle every edge between the neighbours of its two ends,
// and to remove those ends. The lists are lazy, so that a node of high degree costs no more than others:
// a toggle only appends, and a list is tidied once a fair share of it has changed.
//
// With more states an edge has an amount, and a toggle adds to that. Only an amount with an inverse can be a pivot.

import (
	"context"
	"slices"

	"relight/internal/algebra/zmod"
)

// node is a bulb or a press.
type node struct {
	// neighbours holds edges. Some may lead to nodes that are removed, and repeats add up.
	neighbours []int32
	changes    int32 // since the list was last tidied
	removed    bool
	queued     bool
	sum        uint8 // scratch for tidying
}

// pivoter is an elimination in progress. Its nodes are the bulbs, and then the presses.
type pivoter struct {
	m zmod.Modulus
	// An edge is a node, shifted by so many bits, and below it the amount less one. With two states it is just the node.
	shift          uint8
	nodes          []node
	firstPress     int32
	bulbs, presses substitutions
	amounts        []uint8 // of the pivots
	// entries counts what all lists hold, and toggles all that was ever appended to them.
	entries, toggles int64
}

func newPivoter(matrix Rule, m zmod.Modulus) *pivoter {
	p := &pivoter{m: m, nodes: make([]node, matrix.Bulbs()+matrix.presses()), firstPress: int32(matrix.Bulbs())}
	if m > 2 {
		p.shift = 4
	}
	room := make([]int32, 0, 2*matrix.entries())
	scratch := matrix.NewScratch()
	for v := range int32(len(p.nodes)) {
		start := len(room)
		switch {
		case v < p.firstPress && matrix.noBulb(int(v)), v >= p.firstPress && matrix.IsBarred(int(p.number(v))):
			p.nodes[v].removed = true
		case v < p.firstPress:
			for _, press := range matrix.PressesOf(v, scratch) {
				room = append(room, p.firstPress+press)
			}
		default:
			room = append(room, matrix.BulbsOf(p.number(v), scratch)...)
		}
		p.nodes[v].neighbours = slices.Clip(room[start:])
		for i := start; m > 2 && i < len(room); i++ {
			room[i], p.nodes[v].changes = p.edge(room[i], 1), 1 // a repeat is a larger amount
		}
	}
	p.entries = int64(len(room))
	return p
}

func (p *pivoter) edge(v int32, amount uint8) int32 { return v<<p.shift | int32(amount-1) }
func (p *pivoter) end(edge int32) int32             { return edge >> p.shift }
func (p *pivoter) amount(edge int32) uint8          { return uint8(edge&(1<<p.shift-1)) + 1 }

// number returns the number that a node has among the bulbs, or among the presses.
func (p *pivoter) number(v int32) int32 {
	if v < p.firstPress {
		return v
	}
	return v - p.firstPress
}

// pivotWhile takes pivots that add at most maxFill edges, for as long as there are any and more allows.
//
// A pivot on nodes of degrees c and d toggles (c-1)(d-1) edges and removes c+d-1, so it adds at most
// (c-2)(d-2) - 2. Each node waits its turn in a queue, which it joins again when its list changes.
// That spreads the pivots evenly, so that no list grows long before it has to.
func (p *pivoter) pivotWhile(ctx context.Context, maxFill int, more func() bool) error {
	var queue []int32
	for v := range int32(len(p.nodes)) {
		queue = p.enqueue(queue, v)
	}
	for turn := 0; len(queue) > 0; turn++ {
		if stopped(ctx, turn) {
			return ctx.Err()
		}
		v := queue[0]
		queue = queue[1:]
		p.nodes[v].queued = false
		if p.nodes[v].removed || !more() {
			continue
		}
		if edge, ok := p.partner(v, maxFill); ok {
			queue = p.pivot(min(p.end(edge), v), max(p.end(edge), v), p.amount(edge), queue)
		}
	}
	return nil
}

func (p *pivoter) enqueue(queue []int32, v int32) []int32 {
	n := &p.nodes[v]
	if n.queued || n.removed {
		return queue
	}
	n.queued = true
	return append(queue, v)
}

// partner returns the edge to the neighbour with the shortest list, if a pivot on the two adds few enough edges.
// It leaves a node of high degree to be chosen by its neighbours.
func (p *pivoter) partner(v int32, maxFill int) (edge int32, ok bool) {
	n := &p.nodes[v]
	cheap := func(other *node) bool {
		return int64(len(n.neighbours)-2)*int64(len(other.neighbours)-2)-2 <= int64(maxFill)
	}
	if cheap(n) || 4*int(n.changes) >= len(n.neighbours) {
		p.tidy(v)
	}
	if len(n.neighbours) == 0 || !cheap(n) {
		return 0, false
	}
	var shortest *node
	for _, e := range n.neighbours {
		other := &p.nodes[p.end(e)]
		if (shortest == nil || len(other.neighbours) < len(shortest.neighbours)) && (p.m == 2 || p.m.Divisor(p.amount(e)) == 1) {
			edge, shortest = e, other
		}
	}
	return edge, shortest != nil && cheap(shortest)
}

// tidy leaves in a list just the node's neighbours, each once.
func (p *pivoter) tidy(v int32) {
	n := &p.nodes[v]
	if n.changes == 0 {
		return
	}
	for _, e := range n.neighbours {
		other := &p.nodes[p.end(e)]
		other.sum = p.m.Add(other.sum, p.amount(e))
	}
	kept := n.neighbours[:0]
	for _, e := range n.neighbours {
		other := &p.nodes[p.end(e)]
		if other.sum != 0 && !other.removed {
			kept = append(kept, p.edge(p.end(e), other.sum))
		}
		other.sum = 0
	}
	p.entries -= int64(len(n.neighbours) - len(kept))
	n.neighbours = kept
	n.changes = 0
}

// pivot solves a bulb's equation for a press, and puts that into the other equations. The nodes that
// this changes join the queue.
func (p *pivoter) pivot(bulb, press int32, amount uint8, queue []int32) []int32 {
	p.nodes[bulb].removed = true
	p.nodes[press].removed = true
	otherPresses := p.takeNeighbours(bulb)
	otherBulbs := p.takeNeighbours(press)
	p.bulbs.add(bulb, otherBulbs, 0)
	p.presses.add(p.number(press), otherPresses, p.firstPress<<p.shift)
	p.amounts = append(p.amounts, amount)
	factor, _ := p.m.Divide(p.m.Neg(1), amount)
	queue = p.toggle(otherBulbs, otherPresses, factor, queue)
	return p.toggle(otherPresses, otherBulbs, factor, queue)
}

func (p *pivoter) takeNeighbours(v int32) []int32 {
	n := &p.nodes[v]
	n.changes++ // the pivot's other end is removed
	p.tidy(v)
	neighbours := n.neighbours
	n.neighbours = nil
	return neighbours
}

// toggle notes that some nodes have each lost a neighbour, and toggles their edges to some others.
func (p *pivoter) toggle(edges, others []int32, factor uint8, queue []int32) []int32 {
	for _, e := range edges {
		v := p.end(e)
		n := &p.nodes[v]
		before := len(n.neighbours)
		n.neighbours = append(n.neighbours, others...)
		if p.m > 2 {
			n.neighbours = n.neighbours[:before]
			for _, other := range others {
				if amount := p.m.Mul(p.m.Mul(factor, p.amount(e)), p.amount(other)); amount != 0 {
					n.neighbours = append(n.neighbours, p.edge(p.end(other), amount))
				}
			}
		}
		n.changes += int32(1 + len(others))
		p.entries += int64(len(n.neighbours) - before)
		p.toggles += int64(len(others))
		queue = p.enqueue(queue, v)
	}
	return queue
}

// remainder returns the matrix that is left, and how the two sides of the whole one follow from it.
func (p *pivoter) remainder() (core *wiring, bulbs, presses side) {
	bulbs = side{substitutions: p.bulbs, size: int(p.firstPress)}
	presses = side{substitutions: p.presses, size: len(p.nodes) - int(p.firstPress)}
	for v := range int32(len(p.nodes)) {
		if p.nodes[v].removed {
			continue
		}
		s := &presses
		if v < p.firstPress {
			s = &bulbs
		}
		p.tidy(v)
		if len(p.nodes[v].neighbours) == 0 {
			s.free = append(s.free, p.number(v))
		} else {
			s.core = append(s.core, p.number(v))
		}
	}
	inCore := make([]int32, bulbs.size)
	for i, bulb := range bulbs.core {
		inCore[bulb] = int32(i)
	}
	bulbsOf := make([][]int32, len(presses.core))
	for i, press := range presses.core {
		bulbsOf[i] = slices.Clone(p.nodes[p.firstPress+press].neighbours)
		for k, bulb := range bulbsOf[i] {
			bulbsOf[i][k] = inCore[bulb]
		}
	}
	return newWiring(bulbsOf, len(bulbs.core)), bulbs, presses
}
