// Package modsweep is the engine "sweep" for any number of states: it weighs every solution.
//
// The inner generators go through the tables of classes.go. The multiples of the outer ones are the digits of a
// number, and consecutive numbers share each addition: a cell of a table packs their weights side by side, in lanes
// just wide enough for the highest weight there can be. A task is one set of lanes.
package modsweep

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/memory"
	"relight/internal/search/engine"
)

const (
	maxSwept = 1 << 50
	maxInner = memory.Budget >> 10 // solutions in one lane of a task. The tables take about 100 bytes for each
)

// Engine is the engine "sweep".
type Engine struct{}

// Grain implements [engine.Coarse]. Finer costs need wider lanes, and so fewer of them.
func (Engine) Grain(*problem.Modular) (typical, most int) { return 256, 1 << 12 }

// Plan implements [engine.Engine].
func (Engine) Plan(_ context.Context, p *problem.Modular, _ engine.Request) (*engine.ModularPlan, error) {
	if p.Part == nil || p.Part.Size() > maxSwept {
		return nil, nil
	}
	return &engine.ModularPlan{Seconds: Seconds(p.Part, p.Costs), Run: Run, Shardable: true}, nil
}

// Seconds estimates the time to sweep a coset of a part on one core.
func Seconds(part *zmod.Part, costs problem.Costs) float64 {
	length, m := float64(len(part.Coordinates)), float64(part.Modulus)
	additions := (2 + math.Log(length)/math.Log(m)) * m * m / float64(len(part.Modulus.Units()))
	lanes := float64(cellWords * (64 / laneBits(part, costs)))
	return 1e-9 * (part.Size()*(0.5+additions/lanes+length/maxInner) + 20*length*(m+float64(part.Dim())))
}

func laneBits(part *zmod.Part, costs problem.Costs) int {
	return max(bits.Len64(uint64(costs.Total(len(part.Coordinates)))*uint64(part.Modulus-1)), 5) + 1
}

// cell holds a weight in each lane. The top bit of a lane is spare, so comparisons cannot borrow from the next.
type cell struct{ a, b, c, d uint64 }

const cellWords = 4

func cellOf(words [cellWords]uint64) cell { return cell{words[0], words[1], words[2], words[3]} }

func (x cell) plus(y cell) cell { return cell{x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d} }

// sweeper is what the tasks of one sweep share.
type sweeper struct {
	*engine.ModularSearch
	*classes
	inner, outer []zmod.Generator
	outerRows    []zmod.Vector
	numbers      int64 // of the outer generators' multiples

	laneBits, lanes int
	ones, tops      uint64 // the lowest and the highest bit of each lane of a word
}

// Run offers every solution that is wanted.
func Run(ctx context.Context, search *engine.ModularSearch) error {
	part := search.Part
	s := &sweeper{ModularSearch: search, laneBits: laneBits(part, search.Costs), numbers: int64(part.Size())}
	s.lanes = cellWords * (64 / s.laneBits)
	for lane := range 64 / s.laneBits {
		s.ones |= 1 << (lane * s.laneBits)
	}
	s.tops = s.ones << (s.laneBits - 1)
	// Filling the tables takes as long as the board is, so a task should hold many more solutions than that.
	target := max(16*int64(len(s.Base)), 1<<12, s.numbers>>30)
	inner := int64(1)
	for _, g := range part.Generators {
		order := int64(g.Order)
		if inner < target && inner*order <= maxInner && s.numbers/order >= int64(s.lanes) {
			inner *= order
			s.numbers /= order
			s.inner = append(s.inner, g)
		} else {
			s.outer = append(s.outer, g)
			s.outerRows = append(s.outerRows, part.Dense(g))
		}
	}
	s.classes = classify(part, s.inner)
	tasks := int((s.numbers + int64(s.lanes) - 1) / int64(s.lanes))
	working, stop := context.WithCancel(ctx)
	defer stop()
	s.RecordSplit(tasks)
	_ = s.RunTasks(working, tasks, true, func() func(int) { // it fails only by the contexts
		w := s.newWorker(ctx)
		return func(task int) {
			if s.Wanted(task) < 0 { // nor is any later task of use
				stop()
				return
			}
			w.run(task)
		}
	})
	return ctx.Err()
}

// worker holds the tables of one thread.
type worker struct {
	*sweeper
	ctx       context.Context
	tables    [][]cell
	starts    []zmod.Vector // the solution of each lane before any inner generator is added
	task      int
	used      int     // lanes
	multiples []uint8 // of the inner generators
	// limits holds in each lane its top bit plus the most that is wanted. Subtracting a weight leaves that bit set
	// only if the weight is wanted.
	limits cell
}

func (s *sweeper) newWorker(ctx context.Context) *worker {
	w := &worker{sweeper: s, ctx: ctx, multiples: make([]uint8, len(s.inner))}
	for _, l := range s.levels {
		w.tables = append(w.tables, make([]cell, l.cells))
	}
	for range min(int64(s.lanes), s.numbers) {
		w.starts = append(w.starts, make(zmod.Vector, len(s.Base)))
	}
	return w
}

func (w *worker) run(task int) {
	w.task = task
	first := int64(task) * int64(w.lanes)
	w.used = int(min(int64(w.lanes), w.numbers-first))
	for lane, start := range w.starts[:w.used] {
		copy(start, w.Base)
		number := first + int64(lane)
		for i, g := range w.outer {
			w.Part.Modulus.AddMul(start, w.outerRows[i], uint8(number%int64(g.Order)))
			number /= int64(g.Order)
		}
	}
	w.fill()
	w.setLimits()
	w.descend(len(w.inner))
}

// place returns the word and the lowest bit of a lane.
func (s *sweeper) place(lane int) (word, shift int) {
	return lane % cellWords, lane / cellWords * s.laneBits & 63
}

// fill adds each coordinate's value, under each shift, to the table of its class.
func (w *worker) fill() {
	m := w.Part.Modulus
	table := w.tables[len(w.inner)]
	clear(table)
	toTop := w.tops - uint64(m)*w.ones
	reduce := func(word uint64) uint64 { return word - (word+toTop)>>((w.laneBits-1)&63)&w.ones*uint64(m) }
	for i, number := range w.classOf {
		if i%(1<<16) == 1<<16-1 && w.Poll(w.ctx) != nil {
			return
		}
		var words [cellWords]uint64
		for lane, start := range w.starts[:w.used] {
			word, shift := w.place(lane)
			words[word] |= uint64(start[i]) << shift
		}
		values := cellOf(words)
		class := w.top[number]
		step := uint64(m.Mul(w.unitOf[i], class.step)) * w.ones
		cells := table[class.first:][:uint8(m)/class.step]
		cost := uint64(w.Costs.At(i))
		for c := range cells {
			cells[c] = cells[c].plus(cell{values.a * cost, values.b * cost, values.c * cost, values.d * cost})
			values = values.plus(cell{step, step, step, step})
			values = cell{reduce(values.a), reduce(values.b), reduce(values.c), reduce(values.d)}
		}
	}
}

func (w *worker) setLimits() {
	var words [cellWords]uint64
	for word := range words {
		words[word] = w.tops - w.ones
	}
	wanted := min(int64(w.Wanted(w.task)), 1<<(w.laneBits-1)-1)
	for lane := range w.used {
		word, shift := w.place(lane)
		words[word] += uint64(wanted+1) << shift
	}
	w.limits = cellOf(words)
}

// descend tries every multiple of the inner generators that are left.
func (w *worker) descend(left int) {
	const pollFrom = 1 << 10 // cells
	from := w.tables[left]
	// The first cell is the weight of the coordinates that no longer move.
	settled, limits := from[0], w.limits
	if ((limits.a-settled.a)|(limits.b-settled.b)|(limits.c-settled.c)|(limits.d-settled.d))&w.tops == 0 {
		return
	}
	if left == 0 {
		w.offerLanes(settled)
		return
	}
	if len(from) >= pollFrom && w.Poll(w.ctx) != nil {
		return
	}
	l := &w.levels[left]
	for multiple, sources := range l.sources {
		merge(w.tables[left-1], from, l.summands, sources)
		w.multiples[left-1] = uint8(multiple)
		w.descend(left - 1)
	}
}

// mergeGo makes each cell of the next tables, as a [level] says.
func mergeGo(to, from []cell, summands []uint8, sources []int32) {
	next := 0
	for i, count := range summands {
		var sum cell
		for end := next + int(count); next < end; next++ {
			sum = sum.plus(from[sources[next]])
		}
		to[i] = sum
	}
}

func (w *worker) offerLanes(weights cell) {
	words := [cellWords]uint64{weights.a, weights.b, weights.c, weights.d}
	for lane, start := range w.starts[:w.used] {
		word, shift := w.place(lane)
		if int(words[word]>>shift&(1<<w.laneBits-1)) > w.Wanted(w.task) || w.Poll(w.ctx) != nil {
			continue
		}
		solution := slices.Clone(start)
		for i, g := range w.inner {
			g.AddTo(w.Part.Modulus, solution, w.multiples[i])
		}
		w.Offer(solution, w.task)
	}
	w.setLimits()
}
