package treewidth

// Simulated annealing of a tree, after Kalachev, Panteleev and Yung's method for tensor networks. A move
// turns ((a, b), c) into ((a, c), b). That changes the open links of one subtree and the cost of two joins,
// so it takes a few operations on words to judge.
//
// It gains most on planar systems. A front that crosses a triangle grows as long as the triangle is high,
// but three that start in the corners and meet in the middle need only two thirds of that.

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"relight/internal/base/poll"
)

type annealer struct {
	*tree
	words   int      // in a set of links
	sets    []uint64 // the open links of each node
	presses []uint64 // the links that are presses
	nodes   []annealedNode
	moved   []uint64 // scratch: the open links of the subtree that a move makes
	rng     *rand.PCG
}

type annealedNode struct {
	leaves int
	// dimension is an upper bound on that of the node's table, and cost estimates the sums of its join.
	dimension int
	cost      float64
}

func linkWords(n *network) int { return (len(n.links) + 63) / 64 }

// passSeconds estimates the time to try one move at each join.
func passSeconds(n *network) float64 {
	return float64(len(n.leaves)) * (secondsPerMove + secondsPerMoveWord*float64(linkWords(n)))
}

// anneal returns a tree that is likely to be cheaper than t. It ends early if ctx does.
func anneal(ctx context.Context, n *network, t *tree, passes int, seed uint64) *tree {
	a := newAnnealer(n, t, seed)
	for pass := 0; pass < passes && poll.Err(ctx) == nil; pass++ {
		coldness := firstColdness + (lastColdness-firstColdness+1)*pass/passes
		for node := a.leaves; int(node) < a.size(); node++ {
			a.tryMove(node, coldness)
		}
	}
	return a.tree
}

func newAnnealer(n *network, t *tree, seed uint64) *annealer {
	a := &annealer{tree: &tree{t.leaves, slices.Clone(t.children)}, words: linkWords(n), rng: rand.NewPCG(seed, 0)}
	a.sets = make([]uint64, a.words*t.size())
	a.presses = make([]uint64, a.words)
	a.moved = make([]uint64, a.words)
	a.nodes = make([]annealedNode, t.size())
	for i, l := range n.links {
		if l.isPress {
			a.presses[i/64] |= 1 << (i % 64)
		}
	}
	// First each set holds all links of its subtree. Then, from the root down, it keeps those which also
	// occur outside: in its sibling, or outside its parent.
	order := t.bottomUp()
	for _, node := range order {
		a.gatherLinks(n, node)
	}
	clear(a.open(int32(t.size() - 1)))
	for _, node := range slices.Backward(order) {
		if t.isLeaf(node) {
			continue
		}
		left, right := a.open(t.childrenOf(node)[0]), a.open(t.childrenOf(node)[1])
		for i, outside := range a.open(node) {
			kept := left[i]&right[i] | outside
			left[i] &= kept
			right[i] &= kept
		}
	}
	for _, node := range order {
		a.measure(node)
	}
	return a
}

func (a *annealer) open(node int32) []uint64 { return a.sets[int(node)*a.words:][:a.words] }

func (a *annealer) gatherLinks(n *network, node int32) {
	set := a.open(node)
	if a.isLeaf(node) {
		for _, link := range n.leaves[node].linked() {
			set[link/64] |= 1 << (link % 64)
		}
		return
	}
	for _, child := range a.childrenOf(node) {
		for i, word := range a.open(child) {
			set[i] |= word
		}
	}
}

// measure fills in a node from its open links, and from its children.
func (a *annealer) measure(node int32) {
	links := 0
	for _, word := range a.open(node) {
		links += bits.OnesCount64(word)
	}
	if a.isLeaf(node) {
		a.nodes[node] = annealedNode{leaves: 1, dimension: min(links, 1)}
		return
	}
	left, right := a.childrenOf(node)[0], a.childrenOf(node)[1]
	checks := 0
	for i, open := range a.open(node) {
		checks += checksIn(a.open(left)[i], a.open(right)[i], open, a.presses[i])
	}
	a.nodes[node] = joined(&a.nodes[left], &a.nodes[right], links, checks)
}

// checksIn counts the links that a join closes, and the presses on which its children must agree.
func checksIn(left, right, open, presses uint64) int {
	return bits.OnesCount64(left & right & (presses | ^open))
}

// joined supposes that each check halves the pairs of states, though never below the size of a table.
func joined(left, right *annealedNode, links, checks int) annealedNode {
	leaves := left.leaves + right.leaves
	dimension := min(links, leaves)
	exponent := max(left.dimension+right.dimension-checks, left.dimension, right.dimension, dimension)
	return annealedNode{leaves, dimension, powerOfTwo(min(exponent, 4*maxOpen)) + sumsPerJoin}
}

// tryMove proposes to exchange a random child of a node for a child of the other. A move that makes the
// two joins r times as dear is taken with the chance 1/r^coldness.
func (a *annealer) tryMove(node int32, coldness int) {
	random := a.rng.Uint64()
	upper := a.childrenOf(node)
	side := random & 1
	if a.isLeaf(upper[side]) {
		side ^= 1
	}
	middle := upper[side]
	if a.isLeaf(middle) {
		return
	}
	lower := a.childrenOf(middle)
	staying, rising, sinking := lower[random>>1&1], &lower[random>>1&1^1], &upper[side^1]

	stay, rise, sink, outside := a.open(staying), a.open(*rising), a.open(*sinking), a.open(node)
	links, lowerChecks, upperChecks := 0, 0, 0
	for i, presses := range a.presses {
		open := (stay[i] | sink[i]) & (rise[i] | outside[i])
		a.moved[i] = open
		links += bits.OnesCount64(open)
		lowerChecks += checksIn(stay[i], sink[i], open, presses)
		upperChecks += checksIn(open, rise[i], outside[i], presses)
	}
	newMiddle := joined(&a.nodes[staying], &a.nodes[*sinking], links, lowerChecks)
	newTop := joined(&newMiddle, &a.nodes[*rising], a.nodes[node].dimension, upperChecks)

	ratio := (a.nodes[middle].cost + a.nodes[node].cost) / (newMiddle.cost + newTop.cost)
	if ratio < 1 && !byChance(ratio, coldness, uint32(random>>32)) {
		return
	}
	*rising, *sinking = *sinking, *rising
	copy(a.open(middle), a.moved)
	a.nodes[middle] = newMiddle
	a.nodes[node] = newTop
}

// byChance is true with the chance ratio^power. It only multiplies, as the last digits of math.Pow
// differ between processors.
func byChance(ratio float64, power int, random uint32) bool {
	chance := float64(1 << 32)
	for range power {
		chance *= ratio
	}
	return float64(random) < chance
}
