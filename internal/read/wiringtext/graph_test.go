package wiringtext_test

import (
	"fmt"
	"strings"
	"testing"

	"relight/internal/read/scan"
)

// A path of three vertices, numbered from 1 and from 0.
const (
	path         = "[[0 1] [0 1 2] [1 2]]"
	pathFromZero = path + " numbers [0 1 2]"
	triangle     = "[[0 1 2] [0 1 2] [0 1 2]]"
)

var graphSamples = []sample{
	// With counts.
	{"3 2\n1 2\n2 3\n", path, ""},
	{`"3";"2"` + "\n1,2,\n2\t3 # the last\n", path, ""},
	{"A path\n3 2\n1 2\n2 1\n2 3\n3 2\n", path, "skipped line 1"},
	{"2 0\n", "[[0] [1]]", ""},
	{"3 2\n1 2 7\n2 3 0.5\n", path, `ignored the edges' weights or attributes, such as "7" on line 2`},
	{"3 3\n2 3\n1 3\n1 2\n", triangle, "as METIS"},
	{"3 3\n1 2\n2 3\n3 1\n", triangle, ""},
	{"from to\n3 2\n1 2\n2 3\n", path, "skipped line 1"},
	{"# FromNodeId ToNodeId\n3 3\n1 2\n2 3\n3 1\n", triangle, "skipped line 1"},

	// DIMACS.
	{"c-----\np edge 3 4\ncomment\ne 1 2\ne 2 1\ne 2 3\ne 3 3\n", path, ""},
	{"p edge 3 4\ne 1 2\ne 2 3\n", path, "counting each twice"},
	{"p col 3 2\nn 1 5\ne 1 2\ne 2 3\n", path, `ignored the vertices' weights, such as "n 1 5" on line 2`},
	{"p edge 3 2\nd 2 L2\nv 0.5 1\ne 1 2\ne 2 3\n", path, "geometry"},
	{"p sp 3 2\na 1 2 803\na 3 2 12\n", "[[0 1] [1] [1 2]]", "weights"},
	{"p tw 4 2\n1 2\n2 3\n", "[[0 1] [0 1 2] [1 2] [3]]", ""},
	{"p edge 3 2\ne 0 1\ne 1 2\n", pathFromZero, "count from 0"},

	// Without counts.
	{"1 2\n2 3\n", path, "2 undirected edges, on 3 vertices numbered from 1 to 3"},
	{"0 1 {}\n1 2 {'weight': 7, 'color': '#fff'}\n", pathFromZero, `such as "{}" on line 1`},
	{"# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n0\t1\n2\t1\n", pathFromZero, "numbered from 0 to 2"},
	{"3 1\n1 2\n2 3\n", triangle, "no line of counts"},
	{"2 0\n0 1\n", "[[0 1 2] [0 1] [0 2]] numbers [0 1 2]", "no line of counts"},
	{"5 70\n70 2147483647\n", path + " numbers [5 70 2147483647]", "a number that is on no edge is no vertex"},
	{"2 3\n3 4\n", path + " numbers [2 3 4]", "numbered from 2 to 4"},
	{"source,target\n3,1\n1,2\n2,3\n", triangle, "3 undirected edges"},
	{"source,target\ne 3,2\n1,2\n1,3\n", triangle, "3 undirected edges"},
	{"e 3 1\n1 2\n2 3\n", triangle, "3 undirected edges"},
	{"node_1,node_2\n3,1\n1,2\n2,3\n", triangle, "3 undirected edges"},
	{"#EASY!\n1 2\n2 3\n", path, "skipped line 1"},
	{"% sym\n3 2 9 1700000000\n1 2 4 1700000001\n", path, "weights"},
	{"0.0,1.0\n1.000000000000000000e+00,2E+00\n", pathFromZero, "no line of counts"},
	{"1;2;0,5\n2;3;1\n", path, "weights"},

	// Matrix Market.
	{coordinates + "pattern symmetric\n3 3 2\n2 1\n3 2\n", path, ""},
	{coordinates + "pattern general\n3 3 4\n2 1\n1 2\n3 2\n2 3\n", path, ""},
	{coordinates + "pattern general\n3 3 3\n2 1\n1 2\n3 2\n", path, "not symmetric"},
	{coordinates + "real symmetric\n3 3 3\n2 1 1\n3 1 0\n3 2 1\n", path, `entries that are 0, such as "3 1 0"`},
	{array + "real skew-symmetric\n3 3\n-2.5\n0\n1\n", path, `ignored the weights, such as "-2.5" on line 3`},
}

var graphRefusals = []refusal{
	{"# nothing\n", "there are no edges"},
	{"3 2\n1 2\n2 5\n", "line 3, column 3: there is no vertex 5, as line 1 promises 3 vertices; if line 1 is an edge"},
	{"4 2\n1 2\n", "line 1, column 1: this line promises 2 edges, but the file holds 1; if line 1 is an edge"},
	{"3 3\n1 2\n2 3\n", "promises 3 edges, but the file holds 2"},
	{"1 0\n", "could be the numbers of vertices and edges, or an edge"},
	{"3 2\n0 1\n1 2\n", "could be the numbers of vertices and edges, or an edge"},
	{"3 2\n1 2\n1 3\n", "could be the numbers of vertices and edges, or an edge"},
	{"3 3 2\n2 1 1\n3 2 1\n", "line 1, column 5: expected only the numbers of vertices and edges"},
	{"p edge 3 3\ne 1 2\n", "line 1, column 1: this line promises 3 edges, but the file holds 1"},
	{"p edge 3 2\ne 0 1\ne 1 3\n", "line 2, column 3: vertices 0 and 3 (line 3) cannot both exist"},
	{"p cnf 2 1\n1 2 0\n", "this is a formula"},
	{"3\n1 2\n2 3\n", "line 1, column 2: the second vertex is missing (a list starts with"},
	{"0 1\n1 -2\n", "line 2, column 3: the second vertex must be between 0"},
	{"1 2\n2 1.000\n", `the second vertex must be a whole number, not "1.000"`},
	{"1 2\n2 1.55e+01\n", "must be a whole number"},
	{"NaN,1\n1,2\n", `line 1, column 1: "NaN,1" could be a title, or an edge`},
	{"source,target\nNaN,1\n1,2\n", `line 2, column 1: "NaN,1" could be a title, or an edge`},
	{"id,source,target\n0,1,2\n1,2,3\n", "must be the first two columns"},
	{",source,target\n0,1,2\n1,2,3\n", "must be the first two columns"},
	{"% bip unweighted\n1 1\n1 2\n", "KONECT's bipartite format"},
	{"0,1\n#DIV/0!,2\n", "line 2, column 1: \"#DIV/0!\" is a spreadsheet's mark"},
	{coordinates + "pattern general\n2 3 0\n", "line 2, column 1: a graph's matrix is square"},

	{"0 1 2\n1 2\n", "line 1, column 1: this line has 3 numbers, but line 2 has 2; adjacency lists are not read"},
	{"0 1\n1 2\n2 0 3\n", "line 3, column 1: this line has 3 numbers"},
	{"0 1\n1\n", "adjacency lists are not read"},
	{"0 1 1 2 2 3\n", "this line has 6 numbers"},
	{"0 1 0\n0 0 1\n0 1 0\n", "adjacency matrix"},
	{"0 5 0\n5 0 2\n0 2 0\n", "adjacency matrix"},
	{"010\n101\n010\n", "adjacency matrix"},
	{"% a path\n3 2\n2\n1 3\n2\n", "like METIS"},
	{"4 6\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "like METIS"},
	{"3 3 1\n2 7 3 8\n1 7 3 9\n1 8 2 9\n", "like METIS"},
	{"IheA@GUAo\n", "like graph6"},
	{"Petersen\n", "there are no edges"},
	{":Fa@x^\n", "like sparse6"},
	{"<?xml version='1.0'?>\n<graphml>\n", "like GraphML"},
	{"graph [\n  node [\n    id 0\n  ]\n]\n", "like GML"},
	{"strict graph G {\n1 -- 2\n}\n", "like Graphviz DOT"},
	{"*Vertices 2\n*Edges\n1 2\n", "like Pajek"},
	{`{"nodes": [], "links": []}`, "like JSON"},
}

func TestGraphs(t *testing.T) { check(t, graph, graphSamples, graphRefusals) }
func FuzzGraph(f *testing.F)  { fuzz(f, graph, graphSamples, graphRefusals) }

func BenchmarkMillionVertexTree(b *testing.B) {
	const vertices = 1_000_000
	var edges strings.Builder
	for v := 2; v <= vertices; v++ {
		fmt.Fprintln(&edges, v/2, v)
	}
	for name, header := range map[string]string{"counts": fmt.Sprintln(vertices, vertices-1), "bare": ""} {
		b.Run(name, func(b *testing.B) {
			source := scan.Clean(header + edges.String())
			for b.Loop() {
				if _, err := graph(source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
