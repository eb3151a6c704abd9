package modbranch

// Once all rows are chosen, each column would take its cheapest shift, but for the congruences that tie the shifts
// together. So the columns are searched too, within the slack that the wanted cost leaves. What the earlier columns
// mean to the later ones is a few residues, and a table remembers for which of those the slack was too small.

import (
	"math"
	"slices"
)

type leaf struct {
	least []int // by column: the cost of its cheapest shift
	// tooLittle holds the most slack that has led to nothing, by a column and the shifts that it and the later ones then have.
	tooLittle map[string]int
}

func (w *walker) settleColumns() {
	w.least = w.least[:0]
	total := 0
	for column := range w.width {
		least := math.MaxInt
		for shift := range uint8(w.m) {
			least = min(least, w.costOf(w.sums[w.height], column, shift))
		}
		w.least, total = append(w.least, least), total+least
	}
	w.tooLittle = map[string]int{}
	w.settle(0, total)
}

// settle goes through the shifts of a column, given the least that a solution can now cost. It reports whether any led to one.
func (w *walker) settle(column, cost int) (found bool) {
	line := w.height + column
	w.nodes++
	if w.nodes%nodesPerLook == 0 {
		w.refresh()
	}
	if cost > w.wanted {
		return false
	}
	if column == w.width {
		if !w.search.WantsAll() || w.isFirstRotation() {
			w.search.Offer(w.solution(w.shifts, w.first), w.task)
		}
		w.refresh()
		return true
	}

	// With every later choice at its least, two ways to this column can be compared.
	for later, vector := range w.echelon[line:] {
		if vector != nil {
			w.choose(line+later, w.shifts[line+later]%vector[line+later])
		}
	}
	key := string(w.shifts[line : w.height+w.width])
	if slack, known := w.tooLittle[key]; known && w.wanted-cost <= slack {
		return false
	}

	extra := func(shift uint8) int { return w.costOf(w.sums[w.height], column, shift) - w.least[column] }
	shifts := []uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}[:w.m]
	slices.SortStableFunc(shifts, func(a, b uint8) int { return extra(a) - extra(b) })
	for _, shift := range shifts {
		if cost+extra(shift) <= w.wanted && w.choose(line, shift) && w.settle(column+1, cost+extra(shift)) {
			found = true
		}
	}
	if !found {
		w.tooLittle[key] = w.wanted - cost
	}
	return found
}
