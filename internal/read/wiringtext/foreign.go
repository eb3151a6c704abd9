package wiringtext

import (
	"strconv"
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// foreignFormat is a format that is not read, with a mark by which to name it in the refusal.
// The marks are loose, as they are tried only on a file that could not be read.
type foreignFormat struct {
	name string
	mark lazy.Regexp
}

func foreign(name, mark string) foreignFormat { return foreignFormat{name, lazy.Compile(mark)} }

// markedBytes is how far into a file the marks are looked for.
const markedBytes = 4096

func identify(formats []foreignFormat, source scan.Span) string {
	start := source.TrimSpace()
	start = start.Slice(0, min(start.Len(), markedBytes))
	for _, format := range formats {
		if format.mark().MatchString(start.String()) {
			return format.name
		}
	}
	return ""
}

var foreignMatrices = []foreignFormat{
	foreign("the SMS format", `^\d+ \d+ [MR]\s*\n\d`),
	foreign("the Harwell-Boeing format", `^.*\n.*\n(?i:[rcpi][suhzr][ae]) +\d+ +\d+ +\d`),
}

var foreignGraphs = []foreignFormat{
	foreign("GraphML", `<graphml`),
	foreign("GEXF", `<gexf`),
	foreign("XML", `^<\?xml`),
	foreign("GML", `(?m)^\s*graph\s*\[\s*\w+\s+[^=\s]`),
	foreign("Graphviz DOT", `(?mi)^\s*(strict\s+)?(di)?graph\b[^{\n]*\s*\{`),
	foreign("Pajek", `(?mi)^\s*\*vertices`),
	foreign("LEDA", `LEDA\.GRAPH`),
	foreign("TSPLIB", `(?m)^\s*DIMENSION\s*:`),
	foreign("SteinLib STP", `(?mi)^\s*SECTION\s+Graph`),
	foreign("JSON", `^(\{\s*"|\[\s*[\[{])`),
	foreign("sparse6", `^(>>sparse6<<|:[?-~]+(\n|$))`),
	foreign("digraph6", `^(>>digraph6<<|&[?-~]+(\n|$))`),
	foreign("graph6", `^(>>graph6<<|~[?-~]+(\n|$))`),
}

// foreignGraphFormat names the format of a graph that could not be read, or returns "".
func foreignGraphFormat(source scan.Span) string {
	switch name := identify(foreignGraphs, source); {
	case name != "":
		return name
	case isSmallGraph6(source):
		return "graph6"
	case isMETIS(source):
		return "METIS"
	}
	return ""
}

// isSmallGraph6 tells graph6 from a word by its length. The first character gives the vertices, and each
// of the others has a bit for six pairs of them.
func isSmallGraph6(source scan.Span) bool {
	line, _, _ := source.TrimSpace().Cut(scan.Space)
	if line.Empty() {
		return false
	}
	vertices := int(line.String()[0]) - '?'
	pairs := vertices * (vertices - 1) / 2
	return vertices >= 0 && line.Len() == 1+(pairs+5)/6 && graph6Line().MatchString(line.String())
}

var graph6Line = lazy.Compile(`^[?-~]+$`)

// isMETIS reports whether "N M" is followed by N lists of neighbours, which name each edge twice.
// If a third number announces weights, the lists are longer. A vertex with no edge has a blank line.
func isMETIS(source scan.Span) bool {
	var header edgeLine
	lists, numbers := 0, 0
	allPairs := true
	for line := range source.Lines() {
		switch {
		case isRemark(line):
		case header.text.Empty():
			header = splitEdgeLine(line)
		default:
			lists++
			before := numbers
			for range line.Fields(scan.Space) {
				numbers++
			}
			allPairs = allPairs && numbers == before+2
		}
	}
	vertices, _ := strconv.Atoi(header.u.String())
	edges, _ := strconv.Atoi(header.v.String())
	if !header.rest.TrimLeft("0").Empty() {
		return lists == vertices && numbers/2 > edges && numbers > 3*lists
	}
	return lists <= vertices && numbers == 2*edges && !allPairs
}

// isAdjacencyMatrix reports whether the numbers form a square that is symmetric, or all 0 and 1. A small one
// could pass for edges with weights, so this is asked before reading. It stops at the first line that tells.
func isAdjacencyMatrix(source scan.Span) bool {
	const smallest, largest = 3, 1 << 10 // a larger one is refused too, for its long lines
	var rows [][]string
	binary := true
	for line := range source.Lines() {
		if line.HasPrefix("p edge ") { // all lines of DIMACS start with a letter, so nothing below would end the loop
			return false
		}
		if isRemark(line) || line.IsTitle() {
			continue
		}
		var row []string
		for rest := trimSeparators(line); !rest.Empty() && len(row) <= largest; {
			var field scan.Span
			field, rest = cutField(rest)
			row = append(row, field.String())
		}
		if len(row) == 1 {
			row = strings.SplitN(row[0], "", largest+1)
		}
		rows = append(rows, row)
		if size := len(rows[0]); size < smallest || size > largest || len(row) != size || len(rows) > size {
			return false
		}
		binary = binary && strings.Trim(strings.Join(row, ""), "01") == ""
	}
	return len(rows) > 0 && len(rows) == len(rows[0]) && (binary || isSymmetric(rows))
}

func isSymmetric(square [][]string) bool {
	for i, row := range square {
		for j, cell := range row {
			if cell != square[j][i] {
				return false
			}
		}
	}
	return true
}
