package wiringtext

import (
	"cmp"
	"errors"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// Graph reads an edge list of numbers or of names, a DIMACS graph or a Matrix Market file. A press toggles its vertex and
// that vertex's neighbours, so a repeated edge or a loop changes nothing.
func Graph(source scan.Span, o Options) (File, error) {
	if opensWith(source, marketBanner) {
		return readMarketGraph(source, o)
	}
	if isAdjacencyMatrix(source) {
		return File{}, fault.Invalid("this looks like an adjacency matrix, which is read only as Matrix Market; " +
			"the game matrix takes such rows, with 1 on the diagonal where a press toggles its own vertex")
	}
	file, err := readEdgeList(source, o)
	if err == nil && identify(foreignGraphs, source) != "Pajek" { // whose sections would pass for titles
		return file, nil
	}
	if errors.Is(err, fault.ErrTooLarge) {
		return File{}, err
	}
	if identify(foreignGraphs, source) == "" && hasNamedVertices(source) {
		return namedGraph(source, o)
	}
	if name := foreignGraphFormat(source); name != "" {
		return File{}, fault.Invalid("this looks like %s, which is not read; "+
			"save the graph as an edge list, DIMACS or Matrix Market", name)
	}
	return File{}, err
}

// edge joins two vertices. If it is one way, only pressing u toggles v.
type edge struct {
	u, v   int32
	oneWay bool
}

// wireGraph makes the file of a graph whose edges count their vertices from first.
func wireGraph(vertices int, edges []edge, first int32) File {
	toggles := columns(vertices, func(visit func(entry)) {
		for v := range int32(vertices) {
			visit(entry{v, v})
		}
		for _, e := range edges {
			visit(entry{light: e.v - first, press: e.u - first})
			if !e.oneWay {
				visit(entry{light: e.u - first, press: e.v - first})
			}
		}
	})
	for v, lights := range toggles {
		toggles[v] = slices.Compact(lights)
	}
	return File{Width: vertices, Height: 1, Toggles: toggles}
}

// distinctEdges counts the edges without repeats, loops or directions.
func distinctEdges(edges []edge) int {
	return countDistinct(edges, func(e edge) bool { return e.u != e.v })
}

// countDistinct counts some of the edges, without repeats or directions.
func countDistinct(edges []edge, counts func(edge) bool) int {
	keys := make([]uint64, 0, len(edges))
	for _, e := range edges {
		if counts(e) {
			keys = append(keys, uint64(min(e.u, e.v))<<32|uint64(max(e.u, e.v)))
		}
	}
	slices.Sort(keys)
	return len(slices.Compact(keys))
}

// readMarketGraph reads an adjacency matrix, in which every entry but 0 is an edge.
func readMarketGraph(source scan.Span, o Options) (File, error) {
	var m market
	edges := make([]edge, 0, min(source.CountLines(), MaxEntries))
	var weight, zero scan.Span
	err := m.read(source, func(e marketEntry) error {
		switch {
		case e.value == 0 && m.layout == "array":
		case e.value == 0:
			keepFirst(&zero, e.line)
		case len(edges) == MaxEntries:
			return tooMany(e.line, "edges", MaxEntries)
		default:
			edges = append(edges, edge{e.light, e.press, o.Directed && !m.mirrored()})
			if e.value != 1 {
				keepFirst(&weight, e.text)
			}
		}
		return nil
	})
	if err := cmp.Or(err, o.checkSize(m.rows, m.rows)); err != nil {
		return File{}, err
	}
	if m.rows != m.columns {
		return File{}, m.sizes.Errorf("a graph's matrix is square, but this has %s; the game matrix takes any shape",
			m.shape())
	}
	m.notes.ignored("the weights", weight)
	m.notes.ignored("the entries that are 0", zero)
	if !m.mirrored() && !o.Directed && hasOneWayEdge(edges) {
		m.notes.add("the matrix is not symmetric, but each entry was read as an edge in both directions; " +
			"the game matrix takes it as it is")
	}
	file := wireGraph(m.rows, edges, 0)
	file.Notes = m.notes.all()
	return file, nil
}

// hasOneWayEdge reports whether some edge is listed in just one direction.
func hasOneWayEdge(edges []edge) bool {
	all := distinctEdges(edges)
	rising := func(e edge) bool { return e.u < e.v }
	falling := func(e edge) bool { return e.u > e.v }
	return countDistinct(edges, rising) < all || countDistinct(edges, falling) < all
}
