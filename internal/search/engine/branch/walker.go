package branch

import (
	"context"

	"relight/gf2"
)

// walker is one goroutine's way through the tree.
type walker[L lane] struct {
	*tree[L]
	round
	leaves *columnSearch
	probe  *probe[L] // set if the walker only samples
	batch  int       // the most nodes that are expanded at once
	// rootRows is the number of rows whose flips a task fixes.
	rootRows int

	rotated   []int      // the rows in the order of the present rotation
	tiedSoFar []int      // by the number of rows: what their ties add
	sortings  []sorting  // in the same order; nil unless the tree is sorted
	levels    []level[L] // by the number of rows in the sums
	flips     gf2.Vector
	nodes     int64
	seen      map[uint64]struct{} // the flips of leaves
}

// level is the children of one batch.
type level[L lane] struct {
	sums []L
	// origins holds, for each child, twice its parent's index in the batch, plus one if the row was flipped.
	origins   []int32
	histories []history // only if the tree is sorted
	first     int       // where the batch now being expanded starts
}

func (t *tree[L]) newWalker(ctx context.Context, r round) *walker[L] {
	w := &walker[L]{
		tree:     t,
		round:    r,
		leaves:   t.newColumnSearch(ctx, 0),
		batch:    max(batchLanes/t.stride, 1),
		rootRows: t.taskRows,
		levels:   make([]level[L], t.depth+1),
		flips:    gf2.NewVector(t.height),
	}
	if t.sorted {
		w.sortings = make([]sorting, t.depth)
	}
	return w
}

// walk does one task of a round, and returns the number of its nodes. The low bits of a task are the flips
// of the root's rows, and the others the rotation. Earlier is the number of tasks before the round.
func (w *walker[L]) walk(task, earlier int) int64 {
	w.leaves.task = firstTreeTask + earlier + task
	w.nodes = 0
	signBits := w.signBits(w.rootRows)
	rotation := task >> signBits
	signs := task << (w.rootRows - signBits)
	w.rotated = append(append(w.rotated[:0], w.ring[rotation:]...), w.ring[:rotation]...)
	w.tiedSoFar = append(w.tiedSoFar[:0], 0)
	for k, row := range w.rotated {
		w.tiedSoFar = append(w.tiedSoFar, w.tiedSoFar[k]+w.tied[row])
	}
	if w.sorted {
		w.classes.sortings(w.sortings, w.ring, rotation)
	}
	root := w.level(w.rootRows)
	sums := w.sums(root, 0)
	clear(sums)
	for k := range w.rootRows {
		flipped := signs >> k & 1
		w.setFlip(k, flipped == 1)
		for j, entry := range w.row(w.rotated[k]) {
			sums[j] += entry * L(1-2*flipped)
		}
		if w.sorted {
			var inOrder bool
			root.histories[0], inOrder = w.sortings[k].extend(root.histories[0], int32(flipped))
			if !inOrder {
				return 0
			}
		}
	}
	w.expandAll(w.rootRows, 1)
	return w.nodes
}

func (w *walker[L]) setFlip(k int, flipped bool) {
	if row := w.rotated[k]; row < w.height {
		w.flips.Set(row, flipped)
	}
}

func (w *walker[L]) level(k int) *level[L] {
	l := &w.levels[k]
	if l.sums == nil {
		l.sums = make([]L, 2*w.batch*w.stride)
		l.origins = make([]int32, 2*w.batch)
		if w.sorted {
			l.histories = make([]history, 2*w.batch)
		}
	}
	return l
}

func (w *walker[L]) sums(l *level[L], node int) []L { return l.sums[node*w.stride:][:w.stride] }

// move puts a node of a level in the place of an earlier one that was dropped.
func (w *walker[L]) move(l *level[L], from, to int) {
	if from == to {
		return
	}
	copy(w.sums(l, to), w.sums(l, from))
	l.origins[to] = l.origins[from]
	if w.sorted {
		l.histories[to] = l.histories[from]
	}
}

// expandAll searches below the first count nodes of level k.
func (w *walker[L]) expandAll(k, count int) {
	if k == w.depth {
		for node := 0; node < count && w.probe == nil; node++ {
			w.visitLeaf(node)
		}
		return
	}
	parents, children := w.level(k), w.level(k+1)
	size := count
	if count > w.batch {
		size = (count + 1) / 2
	}
	for parents.first = 0; parents.first < count; parents.first += size {
		wanted := min(w.Wanted(w.leaves.task), w.maxCost)
		if wanted < 0 || w.Poll(w.leaves.ctx) != nil {
			return
		}
		batch := parents.sums[parents.first*w.stride : min(parents.first+size, count)*w.stride]
		w.nodes += int64(size)
		threshold := w.threshold(k+1, wanted) + w.tiedSoFar[k+1]
		kept := expand(children.sums, children.origins, batch, w.row(w.rotated[k]), threshold)
		if w.sorted {
			kept = w.keepSorted(k+1, kept)
		}
		if len(w.balls) > 0 && k%ballLevels == 0 {
			kept = w.keepOutsideBalls(children, kept, threshold)
		}
		if w.probe != nil && kept > 0 {
			kept = w.sample(k+1, kept)
		}
		if kept > 0 {
			w.expandAll(k+1, kept)
		}
	}
}

// threshold returns the least that k rows must contribute.
func (w *walker[L]) threshold(k, wanted int) int {
	value := int64(w.zeroValue - 2*wanted)
	if !w.rotate {
		return int(value) - (w.depth-k)*w.rowNorm
	}
	return int((int64(k)*value + int64(w.depth) - 1) / int64(w.depth))
}

// keepSorted drops the nodes of level k in which a class of rows is out of order.
func (w *walker[L]) keepSorted(k, count int) (kept int) {
	parents, nodes := &w.levels[k-1], &w.levels[k]
	for i, origin := range nodes.origins[:count] {
		h, inOrder := w.sortings[k-1].extend(parents.histories[parents.first+int(origin>>1)], origin&1)
		if inOrder {
			w.move(nodes, i, kept)
			nodes.histories[kept] = h
			kept++
		}
	}
	return kept
}

// keepOutsideBalls drops the nodes that meet the threshold only with columns that have been searched.
func (w *walker[L]) keepOutsideBalls(nodes *level[L], count, threshold int) (kept int) {
	for i := range count {
		sums := w.sums(nodes, i)
		norm := 0
		for _, sum := range sums {
			norm += abs(int(sum))
		}
		trapped := false
		for b := 0; b < len(w.balls) && !trapped; b++ {
			trapped = !escapes(&w.balls[b], sums, norm-threshold)
		}
		if !trapped {
			w.move(nodes, i, kept)
			kept++
		}
	}
	return kept
}

// visitLeaf traces the flips of a node of the last level back to the root, and chooses its columns.
func (w *walker[L]) visitLeaf(node int) {
	for k := w.depth; k > w.rootRows; k-- {
		origin := int(w.levels[k].origins[node])
		w.setFlip(k-1, origin&1 == 1)
		node = w.levels[k-1].first + origin>>1
	}
	if !w.seenBefore() {
		w.leaves.visitEitherWay(w.flips)
	}
}

// seenBefore reports whether an earlier task of this walker has reached the present flips. A solution that
// is well within the bound meets the thresholds of many rotations.
func (w *walker[L]) seenBefore() bool {
	if w.height > 64 {
		return false
	}
	key := w.flips.Words()[0]
	if key&1 == 1 { // a leaf stands for its complement too
		key ^= 1<<w.height - 1
	}
	if _, seen := w.seen[key]; seen {
		return true
	}
	if w.seen == nil || len(w.seen) == maxSeenLeaves {
		w.seen = map[uint64]struct{}{}
	}
	w.seen[key] = struct{}{}
	return false
}
