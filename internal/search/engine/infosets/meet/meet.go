// Package meet finds the subsets of some vectors whose sum lies near a target, by meeting in the
// middle.
//
// The subsets are cut into products: every subset from one list, joined with every subset from
// another. The sums of the first list go into a table, in buckets by a key, which is a hash of a few
// of their bits. A sum from the second list then has to be compared with one bucket only. That finds
// the subsets whose sum equals the target on those bits, as in Stern's algorithm. Several passes with
// different keys make it exact, since cover.go chooses the keys so that no near sum escapes them all.
package meet

import (
	"cmp"
	"context"
	"slices"

	"relight/gf2"
	"relight/internal/base/poll"
)

// Question asks for every subset of Count among some Vectors whose sum differs from a target in at
// most Radius of its Bits.
type Question struct {
	Vectors, Bits int
	Count, Radius int
	// Density is the share of ones in the vectors. Only the speed depends on it.
	Density float64
}

// Subsets returns the number of subsets that the question is about.
func (q Question) Subsets() float64 { return binomial(q.Vectors, q.Count) }

// Search is the work of answering a question, in numbered tasks. These depend on the question alone.
type Search struct {
	method
	count, radius int
	bits          *gf2.Matrix
	passes        []pass
	products      []product
}

// NewSearch prepares the tasks. Bits has a row for each bit, a column for each vector, and the target
// as its last column.
func NewSearch(q Question, bits *gf2.Matrix) *Search { return newSearch(q, q.quickest(), bits) }

func newSearch(q Question, m method, bits *gf2.Matrix) *Search {
	s := &Search{method: m, count: q.Count, radius: q.Radius, bits: bits, passes: cover(q.Bits, q.Radius, m.dimension)}
	if q.Count <= q.Vectors {
		all := product{newFactor(0, q.Vectors, q.Count)}
		s.divide(all, all.size()*float64(len(s.passes))/enoughTasks)
	}
	// With the long tasks first, threads and shards end at about the same time.
	slices.SortStableFunc(s.products, func(a, b product) int { return cmp.Compare(b.size(), a.size()) })
	return s
}

// divide cuts a product into tasks of at most the given size, but no finer than a worker would.
func (s *Search) divide(p product, size float64) {
	_, smaller := s.arrange(p)
	if smaller == nil || p.size() <= size {
		s.products = append(s.products, p)
		return
	}
	for part := range smaller {
		s.divide(part, size)
	}
}

// Tasks returns the number of tasks.
func (s *Search) Tasks() int { return len(s.passes) * len(s.products) }

// Split returns the numbers that decide which subsets belong to which task.
func (s *Search) Split() []int {
	return []int{s.count, s.radius, s.dimension, s.width, s.maxTabled, s.Tasks()}
}

// Visitor takes what a task finds.
type Visitor interface {
	// Radius returns the distance from the target that is still of interest, which is at most that
	// of the question. A negative one ends the task.
	Radius() int
	// Visit is given the numbers of some vectors, in a slice that it must not keep. Every subset within
	// the radius comes at least once in some task. A few others may come too, if there are over 64 bits.
	Visit(subset []int)
}

// Worker runs tasks, one at a time. It takes at most about 40 MB, beside a copy of the vectors.
type Worker struct {
	*Search
	pass         int      // the pass that vectors is for
	vectors      []uint64 // an entry for each vector, and then one for the target
	table        table
	inner, outer []uint64
	subset       []int
}

// NewWorker returns a worker for one goroutine.
func (s *Search) NewWorker() *Worker { return &Worker{Search: s, pass: -1} }

// Begin turns the worker to another search, with the memory that it has.
func (w *Worker) Begin(s *Search) {
	w.Search = s
	w.pass = -1
}

// Run does one task, unless ctx ends first.
func (w *Worker) Run(ctx context.Context, task int, v Visitor) {
	if pass := task / len(w.products); pass != w.pass {
		w.pass = pass
		w.vectors = w.passes[pass].entries(w.bits, w.width)
	}
	w.search(ctx, w.products[task%len(w.products)], v)
}

// InFirstPass reports whether the present task belongs to the first pass on whose key the sum of a subset equals the
// target. Of all the visits of a subset within the radius, that holds for just one.
func (w *Worker) InFirstPass(subset []int) bool {
	differs := func(bit int) bool {
		row := w.bits.Row(bit)
		odd := row.Get(row.Len() - 1)
		for _, vector := range subset {
			odd = odd != row.Get(vector)
		}
		return odd
	}
	return w.pass == slices.IndexFunc(w.passes, func(p pass) bool { return !slices.ContainsFunc(p.key, differs) })
}

func (w *Worker) search(ctx context.Context, p product, v Visitor) {
	if poll.Err(ctx) != nil || v.Radius() < 0 {
		return
	}
	lists, smaller := w.arrange(p)
	if smaller == nil {
		w.join(ctx, lists, v)
		return
	}
	for part := range smaller {
		w.search(ctx, part, v)
	}
}

// join looks up the sum of each outer and each inner entry in the table.
func (w *Worker) join(ctx context.Context, lists arrangement, v Visitor) {
	stride := 1 + w.width
	zero := make([]uint64, stride)
	target := w.vectors[len(w.vectors)-stride:]
	w.inner = lists.table.sums(w.inner, w.vectors, zero)
	w.table.fill(w.inner, w.width, len(w.passes[w.pass].key))
	w.inner = lists.inner.sums(w.inner, w.vectors, zero)
	w.outer = lists.outer.sums(w.outer, w.vectors, target)

	inners := len(w.inner) / stride
	batch := 1 + comparisonsPerEntry*w.maxTabled/w.table.fullest
	for outer := range len(w.outer) / stride {
		offset := w.outer[outer*stride:][:stride]
		for inner := 0; inner < inners; {
			radius := v.Radius()
			if radius < 0 || poll.Err(ctx) != nil {
				return
			}
			end := min(inner+batch, inners)
			inner += w.table.countMisses(w.inner[inner*stride:end*stride], offset, radius)
			if inner == end {
				continue
			}
			for rank := range w.table.near(w.inner[inner*stride:][:stride], offset, radius) {
				if poll.Err(ctx) != nil { // a bucket may be large, and a visit slow
					return
				}
				w.subset = lists.table.appendSubset(w.subset[:0], rank)
				w.subset = lists.inner.appendSubset(w.subset, inner)
				w.subset = lists.outer.appendSubset(w.subset, outer)
				v.Visit(w.subset)
			}
			inner++
		}
	}
}
