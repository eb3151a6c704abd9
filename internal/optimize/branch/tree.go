package branch

// Branch and bound over the rows. Write the press set as a matrix of +1 and -1,
// and give each row a sign. The value of the signs is the 1-norm of the column
// sums; a member of weight w needs a value of at least WH - 2w.
//
// The Russian-doll bound adds to the norm of the rows so far the best value of
// the remaining rows on their own. That prunes little before two thirds of the
// depth. The cycle lemma does better. In a solution of value V each of the R rows
// contributes a share, and among the R rotations of the rows there is one in
// which the first k contribute at least kV/R, for every k. Their norm is no less
// than that. So search all R rotations, each under this far steeper threshold. It
// is never below the doll's, so the dolls would add nothing.
//
// Nodes are expanded in batches, depth first, by a loop without branches.

import (
	"context"
	"math"
	"math/rand/v2"
	"sync/atomic"

	"relight/gf2"
	"relight/internal/parallel"
)

// lane holds a column sum, which is at most the number of rows.
type lane interface{ int8 | int16 }

const (
	// vectorLanes is what a row is padded to a multiple of.
	vectorLanes = 32
	// batchLanes sizes a batch, so that two levels fit the first-level cache.
	batchLanes = 1 << 13
	// With so few rows, one unpruned pass is cheaper than a pass for each rotation.
	fewRows = 15
	// splitRows are the rows after the first whose signs a task fixes.
	splitRows = 3
)

type tree[L lane] struct {
	*board
	matrix     []L // a row of signs after another
	depth      int // rows of matrix
	stride     int
	rowNorm    int // the most that one row can add
	zeroValue  int // the value that a cost of 0 needs
	rotations  int
	fixedSigns int
}

// descend proves ever higher floors, each at several times the cost of the last,
// until it reaches the best member. A search that is cut short so keeps a real
// bound, and one that finishes pays little for it.
func (b *board) descend(ctx context.Context) error {
	if b.height < math.MaxInt8 {
		return newTree[int8](b).descend(ctx)
	}
	return newTree[int16](b).descend(ctx)
}

func newTree[L lane](b *board) *tree[L] {
	// On a long board the odd columns far outnumber the odd rows. The difference
	// is linear in the signs, so one more row and column make it part of the value.
	const longer = 16
	extra := 0
	if b.balanced && b.width >= b.height+longer {
		extra = 1
	}
	t := &tree[L]{board: b, depth: b.height + extra, rowNorm: b.width + extra, rotations: 1}
	t.stride = (t.rowNorm + vectorLanes - 1) / vectorLanes * vectorLanes
	t.zeroValue = b.height*b.width + extra*(b.width-b.height)
	t.matrix = make([]L, t.depth*t.stride)
	sign := func(negative bool) L {
		if negative {
			return -1
		}
		return 1
	}
	for i := range b.height {
		for j := range b.width {
			t.row(i)[j] = sign(b.rows.Row(i).Get(j))
		}
	}
	if extra == 1 {
		for i := range b.height {
			t.row(i)[b.width] = -sign(b.oddRows.Get(i))
		}
		for j := range b.width {
			t.row(b.height)[j] = sign(b.columns.Row(j).Weight()%2 == 1)
		}
	}
	if b.height > fewRows {
		t.rotations, t.fixedSigns = t.depth, splitRows
	}
	return t
}

func (t *tree[L]) row(i int) []L { return t.matrix[i*t.stride : (i+1)*t.stride] }

func (t *tree[L]) descend(ctx context.Context) error {
	// Each step down in value costs about ten times as much.
	const step = 1.06
	rungs := 0
	valueAt := func(rung int) float64 {
		return float64(t.zeroValue-2*t.Wanted(math.MaxInt)) * math.Pow(step, float64(rung))
	}
	for (Engine{}).Seconds(t.State) > 0.1 && valueAt(rungs+1) > 0 && valueAt(rungs+1) < float64(t.zeroValue-2*t.Floor()) {
		rungs++
	}
	tasks := t.rotations << t.fixedSigns
	for round := 0; round <= rungs && !t.Settled(); round++ {
		rung := rungs - round
		ceiling := (t.zeroValue - int(valueAt(rung))) / 2
		var nodes, finished atomic.Int64
		err := parallel.For(ctx, t.Threads, tasks, func() func(int) {
			w := t.newWalker(ctx, ceiling)
			return func(task int) {
				nodes.Add(w.walk(round*tasks+task, task>>t.fixedSigns, task))
				if done := finished.Add(1); rung == 0 {
					t.SetDone(float64(done) / float64(tasks))
				}
			}
		})
		if err != nil {
			return err
		}
		if _, cost := t.Best(); rung == 0 || cost <= ceiling {
			return nil
		}
		t.RaiseFloor(min(ceiling, t.Limit) + 1)
		// Where the last rung is out of reach, a better answer is worth as much as
		// a better bound.
		t.newAnnealer(ctx, rand.New(rand.NewPCG(1, uint64(round)))).spend(float64(nodes.Load()) * float64(t.stride) * 1e-11)
	}
	return nil
}

// walker is one goroutine's way through the tree.
type walker[L lane] struct {
	*tree[L]
	leaves   *columnSearch
	ceiling  int // the highest cost that this round looks for
	batch    int
	rotation int
	levels   []level[L] // by the number of rows in the sums
	flips    gf2.Vector
	nodes    int64
}

// level is the children of one batch.
type level[L lane] struct {
	sums []L
	// origins holds twice the place of each one's parent in its batch, plus one if
	// the row was flipped.
	origins []int32
	first   int // where the batch now being expanded starts
}

func (t *tree[L]) newWalker(ctx context.Context, ceiling int) *walker[L] {
	return &walker[L]{
		tree:    t,
		leaves:  t.newColumnSearch(ctx, 0),
		ceiling: ceiling,
		batch:   max(batchLanes/t.stride, 1),
		levels:  make([]level[L], t.depth+1),
		flips:   gf2.NewVector(t.height),
	}
}

// walk searches one rotation, with the signs of its first rows taken from the
// low bits of signs. It returns the number of nodes.
func (w *walker[L]) walk(task, rotation, signs int) int64 {
	w.leaves.task, w.rotation, w.nodes = task, rotation, 0
	root := w.level(1 + w.fixedSigns).sums[:w.stride]
	clear(root)
	for k := range 1 + w.fixedSigns {
		flipped := signs << 1 >> k & 1
		w.setFlip(k, flipped == 1)
		for j, entry := range w.row(w.rowAt(k)) {
			root[j] += entry * L(1-2*flipped)
		}
	}
	w.expandAll(1+w.fixedSigns, 1)
	return w.nodes
}

func (w *walker[L]) rowAt(k int) int { return (w.rotation + k) % w.depth }

func (w *walker[L]) setFlip(k int, flipped bool) {
	if row := w.rowAt(k); row < w.height {
		w.flips.Set(row, flipped)
	}
}

func (w *walker[L]) level(k int) *level[L] {
	l := &w.levels[k]
	if l.sums == nil {
		l.sums, l.origins = make([]L, 2*w.batch*w.stride), make([]int32, 2*w.batch)
	}
	return l
}

// expandAll searches below the first count nodes of level k.
func (w *walker[L]) expandAll(k, count int) {
	if k == w.depth {
		for node := range count {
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
		wanted := min(w.Wanted(w.leaves.task), w.ceiling)
		if wanted < 0 || w.leaves.ctx.Err() != nil {
			return
		}
		batch := parents.sums[parents.first*w.stride : min(parents.first+size, count)*w.stride]
		w.nodes += int64(size)
		if kept := expand(children.sums, children.origins, batch, w.row(w.rowAt(k)), w.threshold(k+1, wanted)); kept > 0 {
			w.expandAll(k+1, kept)
		}
	}
}

// threshold returns the least norm that k rows need.
func (w *walker[L]) threshold(k, wanted int) int {
	value := w.zeroValue - 2*wanted
	if w.rotations == 1 {
		return value - (w.depth-k)*w.rowNorm
	}
	return (k*value + w.depth - 1) / w.depth
}

func (w *walker[L]) visitLeaf(node int) {
	for k := w.depth; k > 1+w.fixedSigns; k-- {
		origin := int(w.levels[k].origins[node])
		w.setFlip(k-1, origin&1 == 1)
		node = w.levels[k-1].first + origin>>1
	}
	w.leaves.visit(w.flips)
}
