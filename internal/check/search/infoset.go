package search

// The light words, listed by an information set: some positions that can be chosen freely, and then fix all the others. Each
// word is the sum of one vector for each of its positions there.
//
// Symmetry spares most of those sums. Take all the images of a word, and let the set hold at most some fraction of each orbit.
// On average an image then has at most that fraction of its positions in the set, and so one of them has no more.

import (
	"cmp"
	"slices"
)

// infoset holds a vector for each of its positions. A word below the bound has an image that is the sum of at most depth of them.
type infoset struct {
	*words
	basis []vector
	depth int
}

// newInfoset takes the orbit of each position. It returns nil if the search has been stopped.
func (w *words) newInfoset(orbits []int32, bound int) *infoset {
	// Elimination leaves the last positions free. They are renumbered so that those come from all orbits alike.
	n := len(orbits)
	sizes, ranks, order, numbers := make([]int, n), make([]int, n), make([]int32, n), make([]int32, n)
	for position, orbit := range orbits {
		sizes[orbit]++
		ranks[position], order[position] = sizes[orbit], int32(position)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(ranks[a]*sizes[orbits[b]], ranks[b]*sizes[orbits[a]]) })
	for number, position := range order {
		numbers[position] = int32(number)
	}
	var rows [][]int32
	for _, row := range w.rows {
		rows = append(rows, imageOf(row, numbers))
	}
	span := w.spanOf(rows)
	if span == nil {
		return nil
	}

	s, inSet, most := &infoset{words: w}, make([]int, n), n
	if cheapest := int(slices.Min(w.costs)); cheapest > 0 {
		most = min((bound-1)/cheapest, n)
	}
	basis := span.Orthogonal(w.ctx)
	if !slices.ContainsFunc(basis, func(set []int32) bool { return len(set)%2 == 1 }) { // so every word is even
		most -= most % 2
	}
	for _, set := range basis {
		v, orbit := newVector(n), orbits[order[set[0]]]
		for _, number := range set {
			v.flip(int(order[number]))
		}
		inSet[orbit]++
		s.basis, s.depth = append(s.basis, v), max(s.depth, most*inSet[orbit]/sizes[orbit])
	}
	if !w.look(0) { // the basis may be cut short
		return nil
	}
	s.depth = min(s.depth, len(s.basis))
	return s
}

func imageOf(set, permutation []int32) []int32 {
	image := make([]int32, len(set))
	for i, position := range set {
		image[i] = permutation[position]
	}
	return image
}

// sums counts those that there are to weigh.
func (s *infoset) sums() (count float64) {
	for size, ways := 1, 1.0; size <= s.depth; size++ {
		ways *= float64(len(s.basis)-size+1) / float64(size)
		count += ways
	}
	return count
}

// list returns a word below a bound, or nil.
func (s *infoset) list(bound int) []int32 {
	costs := s.costs
	if slices.Max(costs) == 1 && slices.Min(costs) == 1 {
		costs = nil
	}
	s.begin(s.sums())
	sum := newVector(len(s.costs))
	var extend func(vectors []vector, depth int) []int32
	extend = func(vectors []vector, depth int) (word []int32) {
		for i := 0; i < len(vectors) && word == nil && (i > 0 || s.step(float64(len(vectors)))); i++ {
			sum.add(vectors[i])
			if sum.cost(costs) < bound && s.Counts(positionsOf(sum)) {
				return positionsOf(sum)
			} else if depth > 1 {
				word = extend(vectors[i+1:], depth-1)
			}
			sum.add(vectors[i])
		}
		return word
	}
	if s.depth == 0 {
		return nil
	}
	return extend(s.basis, s.depth)
}

func positionsOf(v vector) (positions []int32) {
	for _, position := range v.ones() {
		positions = append(positions, int32(position))
	}
	return positions
}
