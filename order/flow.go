package order

// The fewest steps for a press set x under the row-and-column rule is
//
//	|x| + (odd lines) - 2·(most edge-disjoint paths from odd rows to odd columns).
//
// The paths are a unit-capacity flow, grown from one odd row at a time. What a
// failed search reaches can never lead to an odd column again, so it is never
// searched again, and in the end it is one side of a minimum cut.

import "slices"

type flow struct {
	edges  lineGraph
	open   lineGraph // the residual graph: flow runs along an edge that is not open
	odd    lineSet
	paired lineSet // the odd lines at which a path ends
	closed lineSet // what failed searches have reached
	steps  int
}

// maximizeFlow also keeps flow away from the odd lines that are not paired,
// which clearing relies on: a search stops at the first such column, and a path
// starts from the last such row.
func maximizeFlow(edges lineGraph) *flow {
	f := &flow{edges: edges, open: edges.clone(), paired: edges.newSet(), closed: edges.newSet()}
	f.odd, f.steps = edges.oddLines()
	unpaired := func(u line) bool { return f.odd.has(u) && !f.paired.has(u) }
	parent := make([]line, edges.lines())
	var queue []line
	for source := range edges.height {
		for unpaired(source) && !f.closed.has(source) {
			var found bool
			f.closed.flip(source)
			queue, found = f.open.spread(append(queue[:0], source), &f.closed, func(from, to line) bool {
				parent[to] = from
				return !edges.isRow(to) && unpaired(to)
			})
			if !found {
				break
			}
			v := queue[len(queue)-1]
			for f.paired.flip(v); !unpaired(v); v = parent[v] {
				f.push(parent[v], v)
			}
			f.paired.flip(v)
			for _, u := range queue {
				f.closed.flip(u)
			}
		}
	}
	for u := range edges.lines() {
		if unpaired(u) {
			f.steps++
		}
	}
	return f
}

// push sends a unit from u to v, or cancels one that runs the other way.
func (f *flow) push(u, v line) {
	if f.open.has(v, u) {
		f.open.flip(u, v)
	} else {
		f.open.flip(v, u)
	}
}

// follow takes one unit of the flow that leaves u, and returns where it leads.
func (f *flow) follow(u line) line {
	for i, word := range f.edges.neighbours[u] {
		if word &^= f.open.neighbours[u][i]; word != 0 {
			v := f.edges.across(u, i, word)
			f.open.flip(u, v)
			return v
		}
	}
	panic("order: flow is not conserved")
}

func (f *flow) cut() (cut Cut) {
	for u := range f.edges.lines() {
		switch {
		case !f.closed.has(u):
		case f.edges.isRow(u):
			cut.Rows = append(cut.Rows, int(f.edges.height-u))
		default:
			cut.Columns = append(cut.Columns, int(f.edges.place(u))+1)
		}
	}
	slices.Reverse(cut.Rows)
	return cut
}
