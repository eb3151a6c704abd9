// Package symmetry finds permutations that keep a coloured graph, and so those that keep a sparse system.
//
// Colour refinement gives each vertex a new colour from its own and its neighbours', until no class splits. Where a class
// stays, one of its vertices gets a colour of its own, and refinement goes on. Once all colours differ, they are a
// labelling. Any other choices that end in the same colours give a candidate, and each candidate is checked exactly.
package symmetry

import (
	"context"
	"slices"

	"relight/internal/base/disjoint"
	"relight/internal/base/poll"
)

// Graph has a colour and a list of neighbours for each vertex. An edge stands in both lists.
type Graph struct {
	Colours    []uint64
	Neighbours [][]int32
}

// Add returns a new vertex, with edges to some earlier ones.
func (g *Graph) Add(colour uint64, neighbours ...int32) int32 {
	v := int32(len(g.Colours))
	g.Colours, g.Neighbours = append(g.Colours, colour), append(g.Neighbours, slices.Clone(neighbours))
	for _, u := range neighbours {
		g.Neighbours[u] = append(g.Neighbours[u], v)
	}
	return v
}

// Permutation has the image of each vertex.
type Permutation []int32

// secondsPerEdge is what a round of refinement takes for each end of an edge, and for each vertex four times that.
const secondsPerEdge = 2e-9

type automorphismSearch struct {
	Graph
	ctx          context.Context
	rounds       int // that are left
	path         []stage
	vertexOf     map[uint64]int32 // by the colours at the end of the path
	mixed, table []uint64
}

// stage is a refined colouring on the first path, and the vertex that was then given a colour of its own.
type stage struct {
	colours []uint64
	sum     uint64
	chosen  int32
}

// Generators returns symmetries that generate all, or those that it finds within about so many seconds of work.
func (g Graph) Generators(ctx context.Context, seconds float64) (generators []Permutation) {
	size := 0
	for _, list := range g.Neighbours {
		size += 4 + len(list)
	}
	f := &automorphismSearch{Graph: g, ctx: ctx, rounds: int(min(seconds/secondsPerEdge/float64(size+1), 1e9)), vertexOf: map[uint64]int32{}}
	for s := f.refine(g.Colours, -1); ; s = f.refine(s.colours, s.chosen) {
		if f.spent() {
			return nil
		}
		s.chosen = inLargestClass(s.colours)
		f.path = append(f.path, s)
		if s.chosen < 0 {
			break
		}
	}
	for v, colour := range f.path[len(f.path)-1].colours {
		f.vertexOf[colour] = int32(v)
	}

	// The first choices have the largest orbits, so they come first, in case the time runs out.
	for depth, s := range f.path[:len(f.path)-1] {
		orbits, tried := disjoint.New(len(g.Colours)), []int32{s.chosen}
		for v, colour := range s.colours {
			known := func(u int32) bool { return orbits.Find(u) == orbits.Find(int32(v)) }
			if colour != s.colours[s.chosen] || f.spent() || slices.ContainsFunc(tried, known) {
				continue
			}
			p := f.follow(depth+1, f.refine(s.colours, int32(v)))
			tried = append(tried, int32(v))
			if p != nil {
				generators = append(generators, p)
				p.join(orbits)
			}
		}
	}
	return generators
}

func (f *automorphismSearch) spent() bool { return f.rounds < 0 || poll.Err(f.ctx) != nil }

// follow looks for a symmetry that takes the first path's colouring at some depth to another.
func (f *automorphismSearch) follow(depth int, s stage) Permutation {
	first := f.path[depth]
	if s.sum != first.sum {
		return nil
	}
	if first.chosen < 0 {
		p := slices.Repeat(Permutation{-1}, len(s.colours))
		for v, colour := range s.colours {
			p[f.vertexOf[colour]] = int32(v)
		}
		if slices.Contains(p, -1) || !f.Keeps(p) {
			return nil
		}
		return p
	}
	for v, colour := range s.colours {
		if colour == first.colours[first.chosen] && !f.spent() {
			if p := f.follow(depth+1, f.refine(s.colours, int32(v))); p != nil {
				return p
			}
		}
	}
	return nil
}

// Keeps reports whether a permutation is a symmetry.
func (g Graph) Keeps(p Permutation) bool {
	var moved, there []int32
	for v, list := range g.Neighbours {
		moved, there = moved[:0], append(there[:0], g.Neighbours[p[v]]...)
		for _, u := range list {
			moved = append(moved, p[u])
		}
		slices.Sort(moved)
		slices.Sort(there)
		if g.Colours[v] != g.Colours[p[v]] || !slices.Equal(moved, there) {
			return false
		}
	}
	return true
}

// refine first gives a vertex a colour of its own, unless that is -1. Colours are hashes, so they do not depend on how the
// vertices are numbered. A collision can only lose a symmetry.
func (f *automorphismSearch) refine(from []uint64, own int32) (s stage) {
	s.colours = slices.Clone(from)
	if own >= 0 {
		s.colours[own] = mix(^s.colours[own])
	}
	for classes, before := 0, -1; classes > before && !f.spent(); f.rounds-- {
		f.mixed, s.sum = f.mixed[:0], 0
		for _, colour := range s.colours {
			f.mixed = append(f.mixed, mix(colour))
		}
		for v, list := range f.Neighbours {
			colour := mix(f.mixed[v])
			for _, u := range list {
				colour += f.mixed[u]
			}
			s.colours[v], s.sum = colour, s.sum+mix(colour)
		}
		classes, before = f.count(s.colours), classes
	}
	return s
}

// count returns the number of different colours.
func (f *automorphismSearch) count(colours []uint64) (classes int) {
	f.table = append(f.table[:0], make([]uint64, 2*len(colours))...)
	for _, colour := range colours {
		i := int(colour >> 32 * uint64(len(f.table)) >> 32)
		for f.table[i] != 0 && f.table[i] != colour {
			i = (i + 1) % len(f.table)
		}
		if f.table[i] == 0 {
			f.table[i], classes = colour, classes+1
		}
	}
	return classes
}

// mix is the last step of the generator SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// inLargestClass returns -1 if all colours differ.
func inLargestClass(colours []uint64) int32 {
	sizes, chosen, most := make(map[uint64]int, len(colours)), -1, 1
	for _, colour := range colours {
		sizes[colour]++
	}
	for v, colour := range colours {
		if sizes[colour] > most {
			chosen, most = v, sizes[colour]
		}
	}
	return int32(chosen)
}

func (p Permutation) join(orbits disjoint.Sets) {
	for v, image := range p[:len(orbits)] {
		orbits.Unite(int32(v), image)
	}
}

// Orbits returns those of the first so many vertices, which the generators must keep among themselves.
func Orbits(generators []Permutation, vertices int) (orbits [][]int32) {
	sets, numbers := disjoint.New(vertices), map[int32]int{}
	for _, p := range generators {
		p.join(sets)
	}
	for v := range int32(vertices) {
		if _, known := numbers[sets.Find(v)]; !known {
			numbers[sets.Find(v)], orbits = len(orbits), append(orbits, nil)
		}
		orbits[numbers[sets.Find(v)]] = append(orbits[numbers[sets.Find(v)]], v)
	}
	return orbits
}
