package clusters

// If no column is in more than two checks, the columns are the edges of a graph, with one more vertex for the ends that are
// missing, and a word is a cycle. The cheapest that counts is two shortest paths from one of its vertices, and an edge that
// joins them. Every cycle that counts has an edge that does so with a spanning forest, and so only those edges need a search.

import (
	"container/heap"
	"context"
	"slices"

	"relight/gf2"
	"relight/internal/search/engine"
)

type graph struct {
	*system
	ends    [][2]int32 // by column
	edgesOf [][]int32
	labels  []uint64
	sources []int32
}

// isGraph also asks that the logical operators fit a label.
func (s *system) isGraph() bool {
	return s.isDistance && (s.Logicals == nil || len(s.Logicals.Rows) <= 64) &&
		!slices.ContainsFunc(s.ChecksOf, func(checks []int32) bool { return len(checks) > 2 })
}

// labels returns for each column a bit for each logical operator that holds it.
func (s *system) labels() []uint64 {
	labels := make([]uint64, len(s.ChecksOf))
	for i := 0; s.Logicals != nil && i < len(s.Logicals.Rows); i++ {
		for column := range s.Logicals.Rows[i].Ones() {
			labels[column] |= 1 << i
		}
	}
	return labels
}

func (s *system) newGraph() *graph {
	outside := int32(len(s.ColumnsOf))
	g := &graph{system: s, edgesOf: make([][]int32, outside+1), labels: s.labels()}
	for column, ends := range s.ChecksOf {
		g.ends = append(g.ends, [2]int32{outside, outside})
		copy(g.ends[column][:], ends)
		if !s.Shape.Equations.IsBarred(s.Press(column)) {
			for _, v := range g.ends[column][:min(len(ends)+1, 2)] {
				g.edgesOf[v] = append(g.edgesOf[v], int32(column))
			}
		}
	}

	forest, isSource := g.newPaths(), make([]bool, len(g.edgesOf))
	for v := range int32(len(g.edgesOf)) {
		if forest.reached[v].source < 0 {
			forest.grow(v, func(int) bool { return true }, func(edge int32, _ int) {
				if ends := g.ends[edge]; !isSource[ends[0]] && !isSource[ends[1]] {
					isSource[ends[0]], g.sources = true, append(g.sources, ends[0])
				}
			})
		}
	}
	return g
}

func (g *graph) seconds() float64 { return 1e-5 + 30e-9*float64(len(g.sources))*float64(len(g.ends)) }

func (g *graph) run(ctx context.Context, search *engine.Search) error {
	return search.RunTasks(ctx, len(g.sources), true, func() func(int) {
		p := g.newPaths()
		return func(task int) {
			wanted := search.Wanted(task)
			p.grow(g.sources[task], func(cost int) bool { return 2*cost <= wanted }, func(edge int32, cost int) {
				if cost <= wanted {
					search.Offer(p.cycle(edge), task)
					wanted = search.Wanted(task)
				}
			})
		}
	})
}

// paths is Dijkstra's search. It is its own heap.
type paths struct {
	*graph
	reached []path // by vertex
	queue   []queued
}

type path struct {
	source, edge int32
	cost         int
	label        uint64
	done         bool
}

type queued struct {
	cost   int
	vertex int32
}

func (p *paths) Len() int           { return len(p.queue) }
func (p *paths) Less(i, j int) bool { return p.queue[i].cost < p.queue[j].cost }
func (p *paths) Swap(i, j int)      { p.queue[i], p.queue[j] = p.queue[j], p.queue[i] }
func (p *paths) Push(any)           {} // push and pop change the queue by themselves, which allocates nothing
func (p *paths) Pop() any           { return nil }

func (p *paths) push(q queued) {
	p.queue = append(p.queue, q)
	heap.Push(p, nil)
}

func (p *paths) pop() (vertex int32) {
	heap.Pop(p)
	vertex, p.queue = p.queue[len(p.queue)-1].vertex, p.queue[:len(p.queue)-1]
	return vertex
}

func (g *graph) newPaths() *paths {
	return &paths{graph: g, reached: slices.Repeat([]path{{source: -1}}, len(g.edgesOf))}
}

func (g *graph) across(edge, from int32) int32 { return g.ends[edge][0] + g.ends[edge][1] - from }

// grow goes out from a source for as long as it is told to, and shows each edge that closes a cycle which counts.
func (p *paths) grow(source int32, goOn func(cost int) bool, closes func(edge int32, cost int)) {
	p.reached[source], p.queue = path{source: source, edge: -1}, append(p.queue[:0], queued{0, source})
	for len(p.queue) > 0 && goOn(p.queue[0].cost) {
		v := p.pop()
		here := &p.reached[v]
		if here.done {
			continue
		}
		here.done = true
		for _, edge := range p.edgesOf[v] {
			next := path{source, edge, here.cost + p.costs.At(int(edge)), here.label ^ p.labels[edge], false}
			switch there := &p.reached[p.across(edge, v)]; {
			case there.source != source || !there.done && next.cost < there.cost:
				*there = next
				p.push(queued{next.cost, p.across(edge, v)})
			case there.done && edge != here.edge && (p.Logicals == nil || next.label != there.label):
				closes(edge, next.cost+there.cost)
			}
		}
	}
}

// cycle returns an edge with the paths to its two ends. What they share cancels.
func (p *paths) cycle(edge int32) gf2.Vector {
	x := gf2.NewVector(len(p.ends))
	x.Flip(int(edge))
	for _, v := range p.ends[edge] {
		for ; p.reached[v].edge >= 0; v = p.across(p.reached[v].edge, v) {
			x.Flip(int(p.reached[v].edge))
		}
	}
	return x
}
