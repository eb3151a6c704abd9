package modinfosets

// An information set is the pivots of a Howell form of the kernel: their values fix a solution. Given the earlier
// pivots, each can only rise from its least value in steps of its pivot. A solution's height is the sum of those
// rises, so it is at most what the solution weighs there, and there are few solutions of a low height.
// With costs, each rise counts as often as its coordinate costs.

import (
	"context"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

type infoset struct {
	m      zmod.Modulus
	length int
	rows   []pivotRow
	// own is the number of rows whose pivots count towards the height. The others come last, and have their
	// pivots at coordinates that an earlier set has counted.
	own int
	// coarse lists the rows whose pivot is not 1.
	coarse []int
	lowest zmod.Vector // the solution with every pivot at its least value
	zero   zmod.Vector
	costs  []uint8 // padded as the rows are; nil if each is 1
}

type pivotRow struct {
	zmod.Vector       // padded to whole blocks
	coordinate  int32 // of its pivot
	pivot       uint8
	rise        int  // the pivot times its cost, or 0 if it does not count
	carries     bool // whether adding it can lift a later pivot past its least values
}

// infosetSeconds estimates the time to make an information set.
func infosetSeconds(part *zmod.Part) float64 {
	k, n := float64(part.Dim()), float64(len(part.Coordinates))
	return 1e-9 * (2000 + 30*n + k*(200+4*n) + k*k*(10+n/zmod.Block))
}

// newInfoset takes pivots as early as it can in an order of the coordinates, of which the first own are its own.
// Those must cost something.
func newInfoset(ctx context.Context, p *problem.Modular, order []int32, own int) (*infoset, error) {
	m, length := p.Part.Modulus, len(p.Base)
	padded := (length + zmod.Block - 1) &^ (zmod.Block - 1)
	places := make([]int32, length)
	for place, coordinate := range order {
		places[coordinate] = int32(place)
	}
	form := zmod.NewHowell(m, length)
	for _, g := range p.Part.Generators {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		v := make(zmod.Vector, padded)
		for i, coordinate := range g.Indices {
			v[places[coordinate]] = g.Values[i]
		}
		form.Insert(v)
	}
	s := &infoset{m: m, length: length, lowest: make(zmod.Vector, padded), zero: make(zmod.Vector, padded)}
	if p.Costs != nil {
		s.costs = make([]uint8, padded)
		for coordinate, cost := range p.Costs {
			s.costs[coordinate] = uint8(cost)
		}
	}
	for place, permuted := range form.Rows() {
		if poll.Err(ctx) != nil {
			return nil, ctx.Err()
		}
		row := pivotRow{Vector: make(zmod.Vector, padded), coordinate: order[place], pivot: permuted[place]}
		for place, coordinate := range order {
			row.Vector[coordinate] = permuted[place]
		}
		if place < own {
			row.rise = int(row.pivot) * p.Costs.At(int(row.coordinate))
			s.own++
		}
		if row.pivot > 1 {
			s.coarse = append(s.coarse, len(s.rows))
			for i, earlier := range s.rows {
				s.rows[i].carries = earlier.carries || earlier.Vector[row.coordinate] != 0
			}
		}
		s.rows = append(s.rows, row)
	}
	copy(s.lowest, p.Base)
	for _, row := range s.rows {
		s.lower(s.lowest, row)
	}
	return s, nil
}

// lower brings the pivot of a row to its least value.
func (s *infoset) lower(x zmod.Vector, row pivotRow) {
	s.m.AddMul(x, row.Vector, s.m.Neg(x[row.coordinate]/row.pivot))
}

func (s *infoset) heightOf(x zmod.Vector) (height int) {
	for _, row := range s.rows[:s.own] {
		height += int(x[row.coordinate]/row.pivot) * row.rise
	}
	return height
}

func (s *infoset) weightOfSum(a, b zmod.Vector) int {
	if s.costs != nil {
		return s.m.CostOfSum(a, b, s.costs)
	}
	return s.m.WeightOfSum(a, b)
}

// tallest returns the greatest height there is.
func (s *infoset) tallest() (height int) {
	for _, row := range s.rows[:s.own] {
		height += int(uint8(s.m)/row.pivot-1) * row.rise
	}
	return height
}

// seconds estimates the time to visit the solutions of one height. That passes through the lower ones too.
func (s *infoset) seconds(height int) float64 {
	counts := make([]float64, height+1)
	counts[0] = 1
	borrowed := 1.0
	for _, row := range s.rows {
		values := int(uint8(s.m) / row.pivot)
		if row.rise == 0 {
			borrowed *= float64(values)
			continue
		}
		for h := height; h > 0; h-- {
			for rise := row.rise; rise <= h && rise < values*row.rise; rise += row.rise {
				counts[h] += counts[h-rise]
			}
		}
	}
	visits := counts[height] * borrowed
	for _, count := range counts[:height] {
		visits += 3 * count
	}
	return 1e-9 * (500 + visits*(5+float64(len(s.lowest))/zmod.Block))
}

// visit offers the wanted solutions of one height, of those that isNew accepts if it is set. There is a task for each
// row that can be added first, and their numbers start at firstTask.
func (s *infoset) visit(
	ctx context.Context, search engine.ModularSearch, height, firstTask int, isNew func(zmod.Vector) bool,
) error {
	if s.seconds(height) < trivialSeconds {
		search.Threads = 1
	}
	return search.RunTasks(ctx, len(s.rows), false, func() func(int) {
		w := &climber{infoset: s, ctx: ctx, search: &search, isNew: isNew}
		return func(first int) {
			w.task = firstTask + first
			w.wanted = search.Wanted(w.task)
			if height == 0 && first == 0 && s.weightOfSum(s.lowest, s.zero) <= w.wanted {
				w.offer(s.lowest)
			}
			w.climb(s.lowest, first, first+1, height, 0)
		}
	})
}

// climber is one thread's walk through the solutions of a height.
type climber struct {
	*infoset
	ctx    context.Context
	search *engine.ModularSearch
	isNew  func(zmod.Vector) bool
	task   int
	wanted int
	stack  []zmod.Vector
	work   int // entries since the last look at the context
}

// climb adds each of some rows to x, and goes on with that row or later ones until no height is left.
func (w *climber) climb(x zmod.Vector, from, to, left, depth int) {
	if depth == len(w.stack) {
		w.stack = append(w.stack, make(zmod.Vector, len(x)))
	}
	if left == 0 {
		from = max(from, w.own)
	} else {
		to = min(to, w.own)
	}
	m, next := w.m, w.stack[depth]
	nothingBorrowed := w.own == len(w.rows)
	for i := from; i < to && w.wanted >= 0; i++ {
		row := &w.rows[i]
		if row.rise > left || x[row.coordinate]+row.pivot >= uint8(m) {
			continue
		}
		w.work += len(x)
		if w.work > 1<<20 {
			w.refresh()
		}
		last := row.rise == left
		if last && nothingBorrowed && !row.carries && w.weightOfSum(x, row.Vector) > w.wanted {
			continue
		}
		copy(next, x)
		m.AddMul(next, row.Vector, 1)
		if row.carries {
			w.carry(next, i)
		}
		if last && w.weightOfSum(next, w.zero) <= w.wanted {
			w.offer(next)
		}
		w.climb(next, i, len(w.rows), left-row.rise, depth+1)
	}
}

// carry brings the pivots after a row back to their least values.
func (s *infoset) carry(x zmod.Vector, added int) {
	later, _ := slices.BinarySearch(s.coarse, added+1)
	for _, i := range s.coarse[later:] {
		s.lower(x, s.rows[i])
	}
}

func (w *climber) offer(x zmod.Vector) {
	if w.isNew == nil || w.isNew(x) {
		w.search.Offer(x[:w.length].Clone(), w.task)
	}
	w.refresh()
}

func (w *climber) refresh() {
	w.work = 0
	w.wanted = w.search.Wanted(w.task)
	if w.search.Poll(w.ctx) != nil {
		w.wanted = -1
	}
}
