package wiringtext

// An edge list may open with its counts, "N M", or with an edge, and the two look alike. They read as counts if both
// fit the lines below: M edges, on vertices from 1 to N or from 0 to N-1. They read as an edge if that is no loop, repeats
// no other, and leaves no gap in the numbering. If both readings are clean, the user has to choose.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

func (g *edgeList) finish() (File, error) {
	if g.mark != "" || g.Header == scan.HeaderNo && !g.isDIMACS {
		return g.withoutCounts()
	}
	counts := g.firstEdge()
	vertices, promised := int(counts.u), int(counts.v)
	verticesErr, edgesErr := g.checkVertices(vertices), g.checkEdges(promised)
	err := cmp.Or(g.checkCounts(), verticesErr, edgesErr)

	switch mustCount := g.isDIMACS || g.Header == scan.HeaderYes; {
	case err == nil && !mustCount && g.isCleanEdge():
		return File{}, g.first.text.Ambiguous("the numbers of vertices and edges", "an edge")
	case err == nil:
		return g.withCounts(vertices, promised)
	case mustCount:
		return File{}, err
	case !g.first.rest.Empty() && g.countsLines():
		return File{}, err
	case !g.first.rest.Empty(), g.headed, verticesErr != nil && edgesErr != nil, vertices < 2, len(g.edges)-promised > promised:
		return g.withoutCounts() // as counts, no slip would explain them
	case g.isCleanEdge():
		return g.withoutCounts()
	}
	return File{}, fault.Invalid(
		"%w; if line %d is an edge, and not the counts, give %w no",
		err,
		g.first.text.Line(),
		fault.Header,
	)
}

// countsLines reports whether the first line has a third number that counts the others, as in Matrix Market.
func (g *edgeList) countsLines() bool {
	return g.first.rest.String() == strconv.Itoa(len(g.edges)) && g.first.u.String() == g.first.v.String()
}

// isCleanEdge reports whether the first line, as an edge, is no loop, repeats no other, and leaves no gap in the numbering.
func (g *edgeList) isCleanEdge() bool {
	e := g.firstEdge()
	if e.u == e.v || slices.Contains(g.edges, e) || !e.oneWay && slices.Contains(g.edges, edge{u: e.v, v: e.u}) {
		return false
	}
	if len(g.edges) > 0 && g.first.weights != g.second.weights && !g.fraction {
		return false
	}
	numbers := vertexNumbers(append(slices.Clip(g.edges), e))
	return numbers[0] <= 1 && int(numbers[len(numbers)-1]-numbers[0]) == len(numbers)-1
}

// firstEdge returns the two numbers of the first line, which were checked when it was read.
func (g *edgeList) firstEdge() edge {
	e, _ := g.first.edge()
	e.oneWay = g.Directed || g.mark == "a"
	return e
}

func (g *edgeList) fromZero() bool { return !g.zeroField.Empty() }

func (g *edgeList) checkVertices(vertices int) error {
	switch highest := int(g.highest); {
	case highest > vertices:
		return g.highestField.Errorf("there is no vertex %d, as line %d promises %s",
			highest, g.first.text.Line(), countVertices(vertices))
	case highest == vertices && g.fromZero():
		return g.zeroField.Errorf("vertices 0 and %d (line %d) cannot both exist, as line %d promises %s",
			highest, g.highestField.Line(), g.first.text.Line(), countVertices(vertices))
	}
	return nil
}

func countVertices(n int) string {
	if n == 1 {
		return "1 vertex"
	}
	return fmt.Sprintf("%d vertices", n)
}

// checkEdges compares the edges with their count. A file that lists each edge in both directions
// may count it once or twice, and many published DIMACS files count twice what they list once.
func (g *edgeList) checkEdges(promised int) error {
	found := len(g.edges)
	if promised == found || g.countedTwice(promised) || promised < found && promised == distinctEdges(g.edges) {
		return nil
	}
	return g.first.text.Errorf("this line promises %s, but the file holds %d", phrase.Count(promised, "edge"), found)
}

func (g *edgeList) countedTwice(promised int) bool {
	return g.isDIMACS && promised > 0 && promised == 2*len(g.edges)
}

func (g *edgeList) withCounts(vertices, promised int) (File, error) {
	if err := cmp.Or(g.checkWeights(), g.checkSize(vertices, vertices)); err != nil {
		return File{}, err
	}
	if g.countedTwice(promised) {
		g.notes.add("line %d promises %d edges and the file holds %d, so it was read as counting each twice",
			g.first.text.Line(), promised, len(g.edges))
	}
	if len(g.edges) == vertices && !g.fromZero() && listsNeighbours(g.edges) {
		g.notes.add("read each line as an edge; as METIS, which is not read, it would list a vertex's two neighbours")
	}
	if !g.fromZero() {
		return wireGraph(vertices, g.edges, 1), nil
	}
	g.notes.add("the vertices count from 0")
	file := wireGraph(vertices, g.edges, 0)
	file.Numbers = make([]int32, vertices)
	for v := range file.Numbers {
		file.Numbers[v] = int32(v)
	}
	return file, nil
}

// checkWeights refuses lines of several lengths, which may be lists of neighbours, unless a fraction shows weights.
func (g *edgeList) checkWeights() error {
	if g.fraction {
		return nil
	}
	return g.ragged
}

// withoutCounts makes the graph whose vertices are the numbers that its edges name.
func (g *edgeList) withoutCounts() (File, error) {
	if !g.headed && len(g.edges) == 0 {
		g.second = g.first
	}
	if !g.headed {
		g.ragged = cmp.Or(g.first.checkLike(g.second), g.ragged)
	}
	if err := g.checkWeights(); err != nil {
		return File{}, err
	}
	if !g.first.rest.Empty() {
		g.attributes = g.first.rest
	}
	edges := append(g.edges, g.firstEdge())
	numbers := renumber(edges)
	if err := g.checkSize(len(numbers), len(numbers)); err != nil {
		return File{}, err
	}
	file := wireGraph(len(numbers), edges, 0)
	lowest, highest := numbers[0], numbers[len(numbers)-1]
	gaps := ""
	if int(highest-lowest) >= len(numbers) {
		gaps = "; a number that is on no edge is no vertex"
	}
	noun := "undirected edge"
	if g.Directed || slices.ContainsFunc(edges, func(e edge) bool { return e.oneWay }) {
		noun = "arc"
	}
	g.notes.add("read a list with no line of counts: %s, on %s numbered from %d to %d%s",
		phrase.Count(len(edges), noun), countVertices(len(numbers)), lowest, highest, gaps)
	if lowest != 1 || gaps != "" {
		file.Numbers = numbers
	}
	return file, nil
}

// vertexNumbers lists those that some edges name, in rising order.
func vertexNumbers(edges []edge) []int32 {
	numbers := make([]int32, 0, 2*len(edges))
	for _, e := range edges {
		numbers = append(numbers, e.u, e.v)
	}
	slices.Sort(numbers)
	return slices.Clone(slices.Compact(numbers))
}

// renumber makes the edges count their vertices from 0, with no gaps. It returns the old numbers.
func renumber(edges []edge) []int32 {
	numbers := vertexNumbers(edges)
	index := func(number int32) int32 {
		// Most lists have no gaps, and need no search.
		if guess := number - numbers[0]; int(guess) < len(numbers) && numbers[guess] == number {
			return guess
		}
		at, _ := slices.BinarySearch(numbers, number)
		return int32(at)
	}
	for i, e := range edges {
		edges[i] = edge{index(e.u), index(e.v), e.oneWay}
	}
	return numbers
}

// listsNeighbours reports whether the i-th pair could be the two neighbours of vertex i, from 1.
func listsNeighbours(pairs []edge) bool {
	for i, pair := range pairs {
		vertex := int32(i + 1)
		for _, neighbour := range [...]int32{pair.u, pair.v} {
			if back := pairs[neighbour-1]; neighbour == vertex || back.u != vertex && back.v != vertex {
				return false
			}
		}
	}
	return true
}
