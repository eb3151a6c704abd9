package modbranch

// The tree chooses the shift of one row after another. The rows so far cost at least what they do if each column is then
// shifted as it likes. Give each row a share of the wanted cost. By the cycle lemma, a solution that is wanted has some
// row from which, going round, the rows never cost more than their shares. So the tree is searched once from each
// row, and cuts off whatever passes its shares.

import (
	"context"
	"math"

	"relight/internal/algebra/zmod"
	"relight/internal/search/engine"
)

// limits returns, for each number of rows from a first one on, the most that they may cost.
//
// A row's share is its mean, less its part of what the wanted cost lies below all the means. The shares rise with that
// cost, so a solution that keeps to those of its own cost keeps to those of any higher one.
func (b *board) limits(limits []int32, first, wanted int) []int32 {
	var mean, spread float64
	for row := range b.height {
		mean, spread = mean+b.mean[row], spread+b.spread[row]
	}
	limits = limits[:0]
	share := 0.0
	for depth := range b.height {
		row := (first + depth) % b.height
		share += b.mean[row] - float64(b.spread[row]*((mean-float64(wanted))/spread))
		limits = append(limits, int32(min(math.Floor(share+rounding), float64(wanted), math.MaxInt32)))
	}
	return limits
}

// rounding is far above the error in a sum of shares.
const rounding = 1e-4

// walker is one thread's search.
type walker struct {
	*board
	ctx    context.Context
	search *engine.ModularSearch
	// most is the highest cost that this round looks for.
	most int

	task, first, wanted int
	// chosenRows is the number of rows, after the first, whose shifts are the digits of the task's number.
	chosenRows int
	// sorted says that twins keep their order, and that there are no rotations.
	sorted  bool
	limit   []int32
	echelon []zmod.Vector
	sums    []sums // of the rows above each depth
	// shifts is allowed, and has the choices so far.
	shifts zmod.Vector
	nodes  int
	leaf
}

func (b *board) newWalker(ctx context.Context, s *engine.ModularSearch, most int) *walker {
	w := &walker{board: b, ctx: ctx, search: s, most: most, shifts: make(zmod.Vector, b.padded())}
	for range b.height + 1 {
		w.sums = append(w.sums, b.newSums())
	}
	return w
}

// start prepares a search from some first row. Its shift stays 0, as the columns can make up for any other.
func (w *walker) start(task, first int) {
	w.task, w.first, w.echelon = task, first, w.echelons[first]()
	clear(w.shifts)
	add(w.sums[1], w.empty, w.rows[first], int(w.m))
	w.wanted = math.MinInt
	w.refresh()
}

func (w *walker) refresh() {
	wanted := min(w.search.Wanted(w.task), w.most)
	if w.search.Poll(w.ctx) != nil {
		wanted = -1
	}
	if wanted != w.wanted {
		w.wanted, w.limit = wanted, w.limits(w.limit, w.first, wanted)
		for i := 0; w.sorted && i < len(w.limit); i++ {
			w.limit[i] = int32(wanted)
		}
	}
}

// descend goes through the shifts of the row at some depth.
func (w *walker) descend(depth, choices int) {
	if depth == w.height {
		w.settleColumns()
		return
	}
	w.nodes++
	if w.nodes%nodesPerLook == 0 {
		w.refresh()
	}
	m, row := int(w.m), w.first+depth
	if row >= w.height {
		row -= w.height
	}
	var bounds [zmod.MaxModulus]int32
	findBounds(&bounds, w.sums[depth], w.rows[row], m)
	for shift, bound := range bounds[:m] {
		if bound > w.limit[depth] || w.wanted < 0 || depth <= w.chosenRows && shift != choices%m ||
			w.sorted && !w.inOrder(row, uint8(shift)) || !w.choose(depth, uint8(shift)) {
			continue
		}
		add(w.sums[depth+1], w.sums[depth], w.rows[row][shift:], m)
		if depth < w.chosenRows {
			w.descend(depth+1, choices/m)
		} else {
			w.descend(depth+1, 0)
		}
	}
}

// choose gives a line a shift, and reports whether the lines before it allow that. Those after it may change.
func (w *walker) choose(line int, shift uint8) bool {
	change, vector := w.m.Sub(shift, w.shifts[line]), w.echelon[line]
	switch {
	case change == 0:
		return true
	case vector == nil, vector[line] > 1 && change%vector[line] != 0:
		return false
	case vector[line] > 1:
		change /= vector[line]
	}
	w.m.AddMul(w.shifts, vector, change)
	return true
}

// isFirstRotation reports whether no earlier row is a first one for the present shifts. That lets each optimum be
// collected once.
func (w *walker) isFirstRotation() bool {
	costs := make([]int, w.height)
	for depth, shift := range w.shifts[:w.height] {
		row := (w.first + depth) % w.height
		costs[row] = w.rowCost(row, shift, w.shifts[w.height:w.height+w.width])
	}
	var limits []int32
	for first := range w.first + 1 {
		limits = w.limits(limits, first, w.wanted)
		depth, total := 0, 0
		for ; depth < w.height && total+costs[(first+depth)%w.height] <= int(limits[depth]); depth++ {
			total += costs[(first+depth)%w.height]
		}
		if depth == w.height {
			return first == w.first
		}
	}
	return false
}
