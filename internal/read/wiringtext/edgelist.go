package wiringtext

import (
	"cmp"
	"math"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// edgeList gathers the lines of an edge list or a DIMACS graph. What its first line of numbers
// means can be told only at the end; see counts.go.
type edgeList struct {
	Options
	source scan.Span
	// first is the p line of DIMACS, or else the first line of numbers.
	first    edgeLine
	isDIMACS bool
	// headed says that names of columns stand above the first line, or that it is marked.
	headed bool
	// mark is the letter before the first line, if any: e for an edge, or a for an arc.
	mark   string
	titles []scan.Span
	// ragged is the first line with more or fewer numbers than the one before, and fraction says that some weight is
	// no whole number.
	ragged   error
	fraction bool

	edges        []edge    // those after the first line
	second       edgeLine  // the first of them
	highest      int32     // of their vertices
	highestField scan.Span // where that one stands
	zeroField    scan.Span // the first vertex 0

	attributes, vertexLine, geometry scan.Span // the first of each kind that is ignored
	notes                            notes
}

// edgeLine is a pair of numbers, and whatever follows them.
type edgeLine struct {
	text, u, v, rest scan.Span
	weights          int // how many numbers directly follow the pair
}

func splitEdgeLine(text scan.Span) edgeLine {
	u, rest := cutField(text)
	v, rest := cutField(rest)
	line := edgeLine{text: text, u: u, v: v}
	if !rest.Empty() {
		line.rest = rest.TrimRight(scan.Space + `,;"`)
		line.weights = line.countWeights()
	}
	return line
}

func readEdgeList(source scan.Span, o Options) (File, error) {
	g := edgeList{Options: o, source: source, edges: make([]edge, 0, min(source.CountLines(), 2*MaxEntries))}
	for line := range source.Lines() {
		if err := g.readLine(line); err != nil {
			return File{}, err
		}
	}
	if err := g.checkTitles(); err != nil {
		return File{}, err
	}
	file, err := g.finish()
	if err != nil {
		return File{}, err
	}
	g.notes.ignored("the edges' weights or attributes", g.attributes)
	g.notes.ignored("the vertices' weights", g.vertexLine)
	g.notes.ignored("the lines of geometry", g.geometry)
	file.Notes = g.notes.all()
	return file, nil
}

var (
	dimacsComment = lazy.Compile(`^c($|[^\pL\d])`)
	// columnNames matches the headings that pandas, Gephi and SNAP write.
	columnNames = lazy.Compile(`(?i)^\W*FromNodeId\b|^"?` + endNames)
	// laterNames matches a heading in which another column, such as an index, comes first.
	laterNames = lazy.Compile(`(?i)^[^#%]*[,;\t]\W*` + endNames)
	// bipartite matches the first line of a file of KONECT whose two columns number different vertices.
	bipartite = lazy.Compile(`^% bip \w+$`)
)

const endNames = `((source|src|from|u)\W+(target|dst|to|v)|(node|id)_?1\W+(node|id)_?2)\b`

func (g *edgeList) readLine(line scan.Span) error {
	content := trimSeparators(line)
	if at := strings.IndexAny(content.String(), "#%"); at >= 0 {
		content = content.Slice(0, at)
	}
	atTop := g.first.text.Empty()
	if startsWithDigit(content) && !(atTop && line.IsTitle() && !firstIsNumber(content)) {
		return g.readPair(content, "")
	}
	kind, rest := cutField(content)
	switch letter := kind.String(); {
	case letter == "e", letter == "a" && (g.isDIMACS || startsWithDigit(rest)):
		return g.readPair(rest, letter)
	case letter == "p" && atTop:
		return g.readProblemLine(content, rest)
	case letter == "n" && g.isDIMACS:
		keepFirst(&g.vertexLine, line)
	case (letter == "d" || letter == "v" || letter == "x") && g.isDIMACS:
		keepFirst(&g.geometry, line)
	case g.isDIMACS && content.HasPrefix("c"), dimacsComment().MatchString(letter):
	case atTop && columnNames().MatchString(line.String()):
		g.headed = true
		g.notes.skip(line)
	case atTop && laterNames().MatchString(line.String()):
		return line.Errorf("an edge's two vertices must be the first two columns; remove those before them")
	case atTop && bipartite().MatchString(line.String()):
		return line.Errorf("this is KONECT's bipartite format, which is not read; number the two sides apart")
	case isRemark(line):
		g.notes.skip(line)
		return line.CheckCell()
	case atTop && line.IsTitle() && len(g.titles) < scan.MaxTitles:
		g.notes.skip(line)
		g.titles = append(g.titles, line)
	default:
		return g.readPair(content, "")
	}
	return nil
}

func startsWithDigit(s scan.Span) bool { return !s.Empty() && isDigit(s.String()[0]) }

func firstIsNumber(line scan.Span) bool {
	first, _ := cutField(line)
	return first.IsNumber()
}

// checkTitles makes sure that there are edges, and that none was taken for a title.
func (g *edgeList) checkTitles() error {
	for _, line := range g.titles {
		if !g.isDIMACS && (line.IsSlip(fieldsOf(line), 2, scan.Span.IsNumber) || len(g.titles) > 1 && hasNamedVertices(g.source)) {
			return line.Errorf(
				"%s could be a title, or an edge whose first vertex is no number; correct it, or put # before it",
				line.Quote(),
			)
		}
	}
	if g.first.text.Empty() {
		return fault.Invalid(`there are no edges: expected a pair of vertices on each line, as in "1 2" or "A B"`)
	}
	return nil
}

func (g *edgeList) readProblemLine(line, rest scan.Span) error {
	format, rest := cutField(rest)
	if name := format.String(); name == "cnf" || name == "wcnf" {
		return format.Errorf(`this is a formula, and a graph in DIMACS starts with "p edge"`)
	}
	g.isDIMACS = true
	g.first = splitEdgeLine(rest)
	g.first.text = line
	return g.checkCounts()
}

// checkCounts refuses a first line that cannot be the numbers of vertices and edges, whatever follows.
func (g *edgeList) checkCounts() error {
	_, verticesErr := readSize(g.first.u, "the number of vertices", 1, MaxNumbered)
	_, edgesErr := readSize(g.first.v, "the number of edges", 0, MaxEntries)
	return cmp.Or(verticesErr, edgesErr, expectEnd(g.first.rest, "the numbers of vertices and edges"))
}

// readPair reads an edge, or the counts. A mark is the letter before it, if any.
func (g *edgeList) readPair(text scan.Span, mark string) error {
	line := splitEdgeLine(text)
	e, err := line.edge()
	marked := mark != ""
	e.oneWay = g.Directed || mark == "a"
	g.fraction = g.fraction || line.weights > 0 && strings.ContainsAny(line.rest.String(), ".")
	switch {
	case err != nil && g.first.text.Empty() && !g.headed:
		return fault.Invalid("%w (a list starts with an edge, or with the numbers of vertices and edges)", err)
	case err != nil && line.v.Empty() && !marked:
		return fault.Invalid("%w; %s", err, oneEdgeEach)
	case err != nil:
		return err
	case g.first.text.Empty():
		g.first = line
		g.mark = mark
		g.headed = g.headed || marked
		return nil
	case len(g.edges) == 2*MaxEntries: // each may be listed in both directions
		return tooMany(text, "edges", MaxEntries)
	case len(g.edges) == 0:
		g.second = line
	}
	if !marked && !g.headed && g.ragged == nil {
		g.ragged = line.checkLike(g.second)
	}
	keepFirst(&g.attributes, line.rest)
	g.seeVertex(e.u, line.u)
	g.seeVertex(e.v, line.v)
	g.edges = append(g.edges, e)
	return nil
}

func (g *edgeList) seeVertex(vertex int32, field scan.Span) {
	if vertex > g.highest {
		g.highest = vertex
		g.highestField = field
	}
	if vertex == 0 {
		keepFirst(&g.zeroField, field)
	}
}

func (l edgeLine) edge() (edge, error) {
	u, err := readSize(l.u, "the first vertex", 0, math.MaxInt32)
	if err != nil {
		return edge{}, err
	}
	v, err := readSize(l.v, "the second vertex", 0, math.MaxInt32)
	return edge{u: int32(u), v: int32(v)}, err
}

const oneEdgeEach = "adjacency lists are not read, so give one edge on each line"

// maxWeights is how many numbers may follow a pair: a weight and a time, as KONECT has them.
const maxWeights = 2

// checkLike refuses a line whose further numbers may well be more neighbours, and no weights.
// Such lines are long, or differ in length.
func (l edgeLine) checkLike(other edgeLine) error {
	switch {
	case l.weights > maxWeights:
		return l.rest.Errorf("this line has %d numbers, too many for an edge and its weight; %s",
			2+l.weights, oneEdgeEach)
	case l.weights != other.weights:
		return l.text.Errorf("this line has %d numbers, but line %d has %d; %s",
			2+l.weights, other.text.Line(), 2+other.weights, oneEdgeEach)
	}
	return nil
}

func (l edgeLine) countWeights() (count int) {
	// Where commas do not part the vertices, they are decimal commas.
	between := scan.Space + `;"`
	if trimmed := l.text.From(l.u.Len()).TrimLeft(` "`); trimmed.HasPrefix(",") {
		between += ","
	}
	for field := range l.rest.Fields(between) {
		if digits := field.TrimLeft("+-."); digits.Empty() || !isDigit(digits.String()[0]) {
			break
		}
		count++
	}
	return count
}
