package treewidth

// More than two states. The network and its tree are planned as for two, but the states of a subtree are no vector
// space over a field, so a table is a list of those that occur. A state has a digit for each open link: how far the
// subtree turns a bulb, or how often it adds a press.

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Modular is the engine "treewidth" for any number of states.
type Modular struct{}

// Plan implements [engine.Engine].
func (Modular) Plan(ctx context.Context, p *problem.Modular, r engine.Request) (*engine.ModularPlan, error) {
	s := subject[zmod.Vector, *zmod.Part]{Problem: p}
	if p.IsWhole() {
		s.m = p.Kernel.(*zmod.Kernel).Modulus()
	} else {
		s.m = p.Part.Modulus
	}
	if s.m == 2 && p.Shape.Equations != nil { // the engine in bits takes those
		return nil, nil
	}
	return plan(ctx, s, r, func(ctx context.Context, s *schedule, search *engine.ModularSearch) error {
		return s.network.runModular(ctx, s.tree, search)
	})
}

// measureModular supposes that each direction of a schedule for two states has m values.
func (s *schedule) measureModular(n *network, t *tree) *schedule {
	s.network, s.tree, s.directions = n, t, nil
	for _, st := range s.steps {
		entries := math.Pow(float64(n.m), float64(st.outer))
		s.sums += sumsPerPair * entries * math.Pow(float64(n.m), float64(st.inner))
		s.tableBytes = max(s.tableBytes, bytesPerState*entries)
		s.choiceWords += entries
	}
	return s
}

// digits packs them into a word, each with a bit to spare, so that all can be added at once.
type digits struct {
	m, width uint64
	lowest   uint64 // has the lowest bit of each
}

func digitsFor(m zmod.Modulus) digits {
	d := digits{m: uint64(m), width: uint64(bits.Len8(uint8(m)-1) + 1)}
	d.lowest = (1<<(uint64(d.count())*d.width) - 1) / (1<<d.width - 1)
	return d
}

func (d digits) count() int { return 64 / int(d.width) }

func (d digits) add(a, b uint64) uint64 {
	past := (a + b + (1<<(d.width-1)-d.m)*d.lowest) >> (d.width - 1) & d.lowest
	return a + b - past*d.m
}

// entry is a state, with the least that it costs.
type entry struct {
	image
	cost int
	// choice is its place among all the choices.
	choice uint32
}

// listed is the table of a subtree.
type listed struct {
	open    []openLink
	entries []entry
}

// choice is the two choices that an entry joins. That of a leaf has the complement of its coordinate, and its change.
type choice struct{ left, right int32 }

type lister struct {
	scheduler
	digits
	choices []choice
	slots   []int32 // a hash table of the new states, by their places plus one
}

// runModular offers a cheapest solution.
func (n *network) runModular(ctx context.Context, t *tree, search *engine.ModularSearch) error {
	l := &lister{scheduler: scheduler{network: n}, digits: digitsFor(n.m), choices: []choice{{-1, 0}}}
	stack, top := []listed{{entries: []entry{{}}}}, 0
	room := func() *listed { // the tables above the top keep their memory
		top++
		if top == len(stack) {
			stack = append(stack, listed{})
		}
		return &stack[top]
	}
	order := append(t.bottomUp(), t.leaves) // and then a join with the table of one zero
	for i, node := range order[:min(len(order), 2*t.size())] {
		if t.isLeaf(node) {
			l.listLeaf(room(), &n.leaves[node], search.Problem)
			continue
		}
		joined := room()
		top -= 2
		l.join(ctx, &stack[top], &stack[top+1], joined)
		if poll.Err(ctx) != nil {
			return ctx.Err()
		}
		if len(l.choices) > maxBytes/8 {
			return engine.GaveUp("the tables of the engine treewidth would pass their limit")
		}
		stack[top], stack[top+2] = stack[top+2], stack[top]
		search.SetDone(float64(i) / float64(len(order)))
	}

	solution := search.Base.Clone()
	for open := []int32{int32(stack[0].entries[0].choice)}; len(open) > 0; {
		c := l.choices[open[len(open)-1]]
		open = open[:len(open)-1]
		if c.left >= 0 {
			open = append(open, c.left, c.right)
		} else {
			solution[^c.left] = n.m.Add(solution[^c.left], uint8(c.right))
		}
	}
	search.Offer(solution, 0)
	return nil
}

func (l *lister) listLeaf(to *listed, from *leaf, p *problem.Modular) {
	m := l.network.m
	to.open, to.entries = to.open[:0], to.entries[:0]
	for _, link := range from.linked() {
		to.open = append(to.open, openLink{link, l.links[link].leaves - 1})
	}
	slices.SortFunc(to.open, func(a, b openLink) int { return cmp.Compare(a.link, b.link) })
	for change := range uint8(m) {
		var e entry
		for i, open := range to.open {
			e.state |= uint64(m.Mul(change, from.amounts[slices.Index(from.linked(), open.link)])) << (uint64(i) * l.width)
		}
		if from.weighs {
			e.cost = int(m.Add(p.Base[from.coordinate], change)) * p.Costs.At(int(from.coordinate))
			e.choice, l.choices = uint32(len(l.choices)), append(l.choices, choice{^from.coordinate, int32(change)})
		}
		to.entries = append(to.entries, e)
	}
}

// join pairs the entries whose checks agree. It may leave the table short if ctx ends.
func (l *lister) join(ctx context.Context, left, right, to *listed) {
	joined := boundary{open: to.open[:0]}
	l.mergeLinks(left.open, right.open, &joined)
	to.open, to.entries = joined.open, to.entries[:0]
	l.project(left, l.left, false)
	l.project(right, l.right, true)
	byChecks := func(a, b entry) int { return cmp.Compare(a.checks, b.checks) }
	slices.SortStableFunc(right.entries, byChecks)

	l.slots = append(l.slots[:0], make([]int32, 16)...)
	for k, a := range left.entries {
		first, _ := slices.BinarySearchFunc(right.entries, a, byChecks)
		for _, b := range right.entries[first:] {
			if b.checks != a.checks {
				break
			}
			l.keep(to, l.add(a.state, b.state), a.cost+b.cost, choice{int32(a.choice), int32(b.choice)})
		}
		if stopped(ctx, k+1) || len(l.choices) > maxBytes/8 {
			return
		}
	}
}

// project moves the digits of each state to their places in a join. The changes of a bulb must cancel, so those of one
// side are negated, and then all checks must be equal.
func (l *lister) project(t *listed, places []image, negated bool) {
	for i := range t.entries {
		e := &t.entries[i]
		var moved image
		for k, place := range places {
			digit := e.state >> (uint64(k) * l.width) & (1<<l.width - 1)
			if place.state != 0 {
				moved.state |= digit << (uint64(bits.TrailingZeros64(place.state)) * l.width)
			}
			if negated && !l.links[t.open[k].link].isPress {
				digit = uint64(l.network.m.Neg(uint8(digit)))
			}
			if place.checks != 0 {
				moved.checks |= digit << (uint64(bits.TrailingZeros64(place.checks)) * l.width)
			}
		}
		e.image = moved
	}
}

// keep records a way to a state, if it is the cheapest so far.
func (l *lister) keep(to *listed, state uint64, cost int, c choice) {
	slot := l.slotOf(to, state)
	if *slot != 0 {
		if e := &to.entries[*slot-1]; cost < e.cost {
			e.cost, l.choices[e.choice] = cost, c
		}
		return
	}
	to.entries, l.choices = append(to.entries, entry{image{state: state}, cost, uint32(len(l.choices))}), append(l.choices, c)
	*slot = int32(len(to.entries))
	if 2*len(to.entries) > len(l.slots) {
		l.slots = append(l.slots[:0], make([]int32, 4*len(l.slots))...)
		for i, e := range to.entries {
			*l.slotOf(to, e.state) = int32(i + 1)
		}
	}
}

func (l *lister) slotOf(t *listed, state uint64) *int32 {
	const golden = 0x9e3779b97f4a7c15
	for i := int(state * golden >> 33); ; i++ {
		if slot := &l.slots[i&(len(l.slots)-1)]; *slot == 0 || t.entries[*slot-1].state == state {
			return slot
		}
	}
}
