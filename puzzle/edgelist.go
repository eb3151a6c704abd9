package puzzle

import (
	"errors"
	"slices"

	"relight/internal/text"
)

// Limits on a wiring.
const (
	maxNumbered = 1 << 22 // vertices, lights or buttons
	maxEdges    = 1 << 25
)

// readEdgeList reads "N M" and M pairs, or the same in DIMACS: "p edge N M",
// "e U V" and "c comment". A repeated edge or a loop changes nothing.
func readEdgeList(source text.Span, options ReadOptions) (wired, error) {
	var toggles [][]int32
	var header text.Span
	promised, found := 0, 0
	for line := range source.Lines() {
		fields := firstFields(line, 5)
		switch {
		case len(fields) == 0 || fields[0].String() == "c":
			continue
		case line.HasPrefix("#", "%", "//"):
			options.skip(line)
			continue
		case toggles == nil && fields[0].String() == "p" && len(fields) > 1:
			fields = fields[2:]
		case toggles != nil && fields[0].String() == "e":
			fields = fields[1:]
		}
		if toggles == nil {
			vertices, edges, err := readPair(line, fields, "the number of vertices", "the number of edges", [2]int{1, maxNumbered}, [2]int{0, maxEdges})
			if err != nil {
				return wired{}, err
			}
			toggles, header, promised = make([][]int32, vertices), line, edges
			continue
		}
		if found++; found > promised {
			return wired{}, line.Errorf("this is edge %d, but line %d promises %d", found, header.Line(), promised)
		}
		vertex := [2]int{1, len(toggles)}
		u, v, err := readPair(line, fields, "the first vertex", "the second vertex", vertex, vertex)
		if err != nil {
			return wired{}, err
		}
		toggles[u-1] = append(toggles[u-1], int32(v-1))
		toggles[v-1] = append(toggles[v-1], int32(u-1))
	}
	if toggles == nil {
		return wired{}, errors.New(`the edge list is empty: expected "N M", then M pairs of vertices`)
	}
	if found < promised {
		return wired{}, header.Errorf("this promises %s, but the file holds %d", text.Count(promised, "edge"), found)
	}
	for v := range toggles {
		toggles[v] = append(toggles[v], int32(v))
		slices.Sort(toggles[v])
		toggles[v] = slices.Compact(toggles[v])
	}
	start, err := NewBoard(len(toggles), 1, Off)
	return wired{start: start, wiring: Wiring{toggles}}, err
}

func firstFields(line text.Span, most int) (fields []text.Span) {
	for field := range line.Fields(text.Space + `,;"`) {
		if fields = append(fields, field); len(fields) == most {
			break
		}
	}
	return fields
}

// readPair reads a line's two numbers, each within its range.
func readPair(line text.Span, fields []text.Span, first, second string, firstRange, secondRange [2]int) (a, b int, err error) {
	fields = append(fields, line.End(), line.End(), line.End())
	if a, err = fields[0].Int(first, firstRange[0], firstRange[1]); err != nil {
		return 0, 0, err
	}
	if b, err = fields[1].Int(second, secondRange[0], secondRange[1]); err != nil {
		return 0, 0, err
	}
	if !fields[2].Empty() {
		return 0, 0, fields[2].Errorf("expected two numbers on the line, but %s follows them", fields[2].Quote())
	}
	return a, b, nil
}
