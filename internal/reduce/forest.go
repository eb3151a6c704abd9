package reduce

import "relight/gf2"

// spanningForest returns bulbs that connect the lines as all of them do. A kernel
// vector is a sum of a row's and a column's parity, so these bulbs determine it.
func (s *lineSystem) spanningForest() (bulbs []int32) {
	parent := Range(s.height + s.width)
	root := func(line int32) int32 {
		for ; parent[line] != line; line = parent[line] {
			parent[line] = parent[parent[line]]
		}
		return line
	}
	for bulb := range s.height * s.width {
		row, column := bulb/s.width, bulb%s.width
		if a, b := root(int32(row)), root(int32(s.height+column)); a != b && s.has(row, column) {
			parent[b], bulbs = a, append(bulbs, int32(bulb))
		}
	}
	return bulbs
}

// leftover picks bulbs of the forest that make every line's wrong bulbs even, working
// inward from the leaves. Such a board is solved by pressing just its wrong bulbs.
func (s *lineSystem) leftover(wrong gf2.Vector) gf2.Vector {
	odd := OddLines(gf2.Reshape(wrong, s.height, s.width))
	// The exclusive or of a line's bulbs is the bulb itself, once only one is left.
	degree, bulbs := make([]int32, len(odd)), make([]int32, len(odd))
	ends := func(bulb int32) (row, column int) { return int(bulb) / s.width, s.height + int(bulb)%s.width }
	count := func(bulb, change int32) {
		row, column := ends(bulb)
		degree[row], degree[column] = degree[row]+change, degree[column]+change
		bulbs[row], bulbs[column] = bulbs[row]^bulb, bulbs[column]^bulb
	}
	for _, bulb := range s.spanningForest() {
		count(bulb, 1)
	}
	left := gf2.NewVector(wrong.Len())
	for first := range odd {
		for leaf := first; degree[leaf] == 1; {
			bulb := bulbs[leaf]
			row, column := ends(bulb)
			other := row + column - leaf
			left.Set(int(bulb), odd[leaf])
			odd[other] = odd[other] != odd[leaf]
			count(bulb, -1)
			leaf = other
		}
	}
	return left
}
