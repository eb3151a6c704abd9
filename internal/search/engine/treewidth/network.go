package treewidth

// The problem as a network. Its leaves are the presses, and a link for each bulb ties together the leaves
// that toggle it. A press of many bulbs would tie all their links to one another, which makes a star look
// as wide as a clique. So such a press has a leaf for each of its bulbs, and a link of its own that keeps
// those leaves equal. That is the incidence graph, where it matters.

import (
	"context"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
)

// leaf is a press, or its share in one bulb.
type leaf struct {
	coordinate int32
	links      [maxUnsplit]int32
	amounts    [maxUnsplit]uint8
	linkCount  uint8
	// weighs is set in just one of the leaves of a press.
	weighs bool
}

func (l *leaf) linked() []int32 { return l.links[:l.linkCount] }

// link is a bulb, which its leaves must leave as it is, or a press, whose leaves must be equal.
type link struct {
	leaves  int32
	isPress bool
}

type network struct {
	m      zmod.Modulus
	leaves []leaf
	links  []link
}

// newNetwork takes some coordinates, and leaves all others as the base has them. Press gives the press
// of each. It returns nil if there are too many leaves, or if ctx ends.
func newNetwork(
	ctx context.Context,
	m zmod.Modulus,
	matrix problem.Equations,
	coordinates []int32,
	press func(int) int,
) *network {
	n := &network{m: m, leaves: make([]leaf, 0, len(coordinates))}
	linkOf := make(map[int32]int32, len(coordinates))
	bulbLink := func(bulb int32) int32 {
		at, known := linkOf[bulb]
		if !known {
			at = n.addLink(false)
			linkOf[bulb] = at
		}
		return at
	}
	scratch := matrix.NewScratch()
	for i, coordinate := range coordinates {
		if len(n.leaves) > maxLeaves || stopped(ctx, i) {
			return nil
		}
		bulbs := matrix.BulbsOf(int32(press(int(coordinate))), scratch)
		if len(bulbs) <= maxUnsplit {
			n.leaves = append(n.leaves, leaf{coordinate: coordinate, weighs: true})
			for _, bulb := range bulbs {
				n.tieLast(bulbLink(bulb))
			}
			continue
		}
		own := n.addLink(true)
		for k, bulb := range bulbs {
			n.leaves = append(n.leaves, leaf{coordinate: coordinate, weighs: k == 0})
			n.tieLast(own)
			n.tieLast(bulbLink(bulb))
		}
	}
	return n
}

func (n *network) addLink(isPress bool) int32 {
	n.links = append(n.links, link{isPress: isPress})
	return int32(len(n.links) - 1)
}

// tieLast adds the newest leaf to a link.
func (n *network) tieLast(link int32) {
	l := &n.leaves[len(n.leaves)-1]
	if i := slices.Index(l.linked(), link); i >= 0 { // the press turns the bulb further
		l.amounts[i]++
		return
	}
	l.links[l.linkCount], l.amounts[l.linkCount] = link, 1
	l.linkCount++
	n.links[link].leaves++
}

// listsByLink returns an empty list for each link, with room for a number of items for each of its leaves.
func (n *network) listsByLink(each int) [][]int32 {
	total := 0
	for _, l := range n.links {
		total += each * int(l.leaves)
	}
	room := make([]int32, total)
	lists := make([][]int32, len(n.links))
	for i, l := range n.links {
		length := each * int(l.leaves)
		lists[i] = room[:0:length]
		room = room[length:]
	}
	return lists
}

// neighbourhood returns the presses that a breadth-first search from one press meets first, among those
// that takesPart allows, until they toggle a given number of bulbs in all.
func neighbourhood(matrix problem.Equations, start int32, entries int, takesPart func(press int32) bool) []int32 {
	presses := []int32{start}
	seenPress := map[int32]bool{start: true}
	seenBulb := map[int32]bool{}
	bulbs, others := matrix.NewScratch(), matrix.NewScratch()
	for i := 0; i < len(presses); i++ {
		for _, bulb := range matrix.BulbsOf(presses[i], bulbs) {
			entries--
			if entries < 0 {
				return presses[:i]
			}
			if seenBulb[bulb] {
				continue
			}
			seenBulb[bulb] = true
			for _, press := range matrix.PressesOf(bulb, others) {
				if len(presses)-i <= entries && !seenPress[press] && takesPart(press) {
					seenPress[press] = true
					presses = append(presses, press)
				}
			}
		}
	}
	return presses
}

// stopped reports whether ctx has ended, but looks only at one step of a loop in 256.
func stopped(ctx context.Context, step int) bool {
	return step&(1<<8-1) == 0 && poll.Err(ctx) != nil
}
