// Package dolls is the engine for a kernel in which each press lies in at most two generators, as under the rule of the
// lamps, where those are circuits along the diagonals. With two states that is a weighted maximum cut.
//
// The method is Russian doll search (Verfaillie, Lemaître and Schiex, 1996). Choose the variables in order. Those that are
// still open cost at least what each must beside the chosen ones, plus the least that they cost among themselves. That last
// term is a doll: the same problem, smaller, and solved beforehand.
package dolls

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

const (
	maxVariables = 256
	maxRow       = 1 << 12
	// planningShare of the rival's time is the most that the search for a basis may take, up to maxPlanningSeconds.
	planningShare      = 0.02
	maxPlanningSeconds = 1
	// A search has about so many tasks, if it is worth more than one.
	tasks = 256
	// kicks is the length of a local search, for each variable.
	kicks = 8
)

// Engine is the engine "dolls".
type Engine struct{}

// Takes says whether a problem in bits is worth restating for the engine.
func Takes(p *problem.Binary) bool { return p.Nullity() <= maxVariables }

// Grain implements [engine.Coarse]. All costs together have to fit 31 bits.
func (Engine) Grain(p *problem.Modular) (typical, most int) {
	most = math.MaxInt32 / zmod.MaxModulus / max(len(p.Base), 1)
	return max(most/8, 1), most
}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Modular, r engine.Request) (*engine.ModularPlan, error) {
	if p.Part == nil || p.Nullity() > maxVariables || findingSeconds(p.Part) > min(planningShare*r.Rival, maxPlanningSeconds) {
		return nil, nil
	}
	basis, err := problem.Remember(p, func() (*pairwise, error) { return findPairwise(ctx, p.Part), ctx.Err() })
	if err != nil {
		return nil, nil // it is that of the context
	} else if basis == nil || len(basis.orders)*basis.width > maxRow {
		return nil, engine.Unsuited("needs quiet patterns of which at most two hold any press")
	}
	run := func(ctx context.Context, s *engine.ModularSearch) error { return basis.costsOf(p).run(ctx, s) }
	return &engine.ModularPlan{Seconds: basis.seconds(0), Run: run, Progressive: true}, nil
}

// seconds estimates the search of the variables from some first one on. It is fitted to random boards of lamps.
func (b *pairwise) seconds(first int) float64 {
	seconds := 1e-7 * float64(b.width*b.loose)
	for _, order := range b.orders[first:max(first, len(b.orders)-b.loose)] {
		seconds *= math.Sqrt(float64(order)) * 0.96
	}
	return min(seconds, math.MaxFloat32) + 2e-9*kicks*float64(b.width*len(b.orders))*math.Pow(float64(len(b.orders)-first), 3)
}

func (c *costs) run(ctx context.Context, s *engine.ModularSearch) error {
	n, m := len(c.orders), c.width
	if !s.WantsAll() {
		guess, _ := c.guess(ctx, 0, c.alone)
		s.Offer(c.solution(guess), engine.Guess)
	}

	// The terms that lie in no doll so far cost at least their least entries.
	outside := make([]int, n+1)
	for i := range n {
		outside[0] += int(slices.Min(c.alone[i*m:][:m]))
	}
	for i := range n {
		outside[i+1] = outside[i]
		for j := i + 1; j < n; j++ {
			least := int32(math.MaxInt32)
			for _, row := range c.beside[i] {
				least = min(least, slices.Min(row[j*m:][:m]))
			}
			outside[i+1] += int(least)
		}
	}

	dolls, nothing := make([]int32, n+1), make([]int32, n*m)
	for first := n - 2; first >= 0 && !s.Settled(); first-- {
		var best atomic.Int32
		_, guessed := c.guess(ctx, first, nothing)
		best.Store(guessed)
		fixed, count := c.split(first)
		err := s.InParallel(ctx, count, func() func(int) {
			w := c.newWalker(func() error { return s.Poll(ctx) }, dolls, first+fixed)
			w.wanted = func() int32 { return best.Load() - 1 }
			w.found = func(cost int32) {
				for old := best.Load(); cost < old && !best.CompareAndSwap(old, cost); {
					old = best.Load()
				}
			}
			return func(task int) { w.start(first, nothing, task) }
		})
		if err != nil {
			return err
		}
		dolls[first] = best.Load()
		s.RaiseLowerBound(c.fixed + outside[first] + int(dolls[first]))
		s.SetDone(c.seconds(first) / c.seconds(0) / 2)
	}

	fixed, count := c.split(0)
	return cmp.Or(s.RunTasks(ctx, count, false, func() func(int) {
		w := c.newWalker(func() error { return s.Poll(ctx) }, dolls, fixed)
		return func(task int) {
			w.wanted = func() int32 { return int32(min(s.Wanted(task)-c.fixed, math.MaxInt32)) }
			w.found = func(int32) { s.Offer(c.solution(w.values), task) }
			w.start(0, c.alone, task)
		}
	}), ctx.Err())
}

// split returns how many variables have their values from the number of a task, and how many tasks that makes.
func (c *costs) split(first int) (fixed, count int) {
	for count = 1; count < tasks && first+fixed < len(c.orders) && c.seconds(first) > 1e-3; fixed++ {
		count *= c.orders[first+fixed]
	}
	return fixed, count
}

// walker is one thread's search.
type walker struct {
	*costs
	poll  func() error
	dolls []int32
	// free is the first variable that the task does not settle.
	free   int
	wanted func() int32
	found  func(cost int32)

	limit  int32
	nodes  int
	values []int
	rows   [][]int32 // by depth: what the open variables cost beside the chosen ones
}

func (c *costs) newWalker(poll func() error, dolls []int32, free int) *walker {
	w := &walker{costs: c, poll: poll, dolls: dolls, free: free, values: make([]int, len(c.orders))}
	for range len(c.orders) + 1 {
		w.rows = append(w.rows, make([]int32, len(c.alone)))
	}
	return w
}

func (w *walker) start(first int, row []int32, task int) {
	copy(w.rows[first], row)
	w.refresh()
	w.descend(first, 0, task)
}

func (w *walker) refresh() {
	w.limit = w.wanted()
	if w.poll() != nil {
		w.limit = -1
	}
}

func (w *walker) descend(i int, cost int32, task int) {
	if i == len(w.orders) {
		w.found(cost)
		w.refresh()
		return
	}
	w.nodes++
	if w.nodes%1024 == 0 {
		w.refresh()
	}
	m, order, row := w.width, w.orders[i], w.rows[i]
	for value := range order {
		if i < w.free && value != task%order {
			continue
		}
		chosen := cost + row[i*m+value]
		open := addRows(w.rows[i+1][(i+1)*m:], row[(i+1)*m:], w.beside[i][value][(i+1)*m:], m)
		w.values[i] = value
		if chosen+open+w.dolls[i+1] <= w.limit {
			w.descend(i+1, chosen, task/order)
		}
	}
}

// addRows sets a row to the sum of two, and returns the sum of each variable's least entry there.
func addRows(to, a, b []int32, m int) (least int32) {
	a, b = a[:len(to)], b[:len(to)]
	if m == 2 {
		for i := 1; i < len(to); i += 2 {
			to[i-1], to[i] = a[i-1]+b[i-1], a[i]+b[i]
			least += min(to[i-1], to[i])
		}
		return least
	}
	for i := 0; i < len(to); {
		lowest := int32(math.MaxInt32)
		for end := i + m; i < end; i++ {
			to[i] = a[i] + b[i]
			lowest = min(lowest, to[i])
		}
		least += lowest
	}
	return least
}

// guess returns good values for the variables from some first one on, and their cost. It kicks a few at random, and then
// gives each its best value until none changes.
func (c *costs) guess(ctx context.Context, first int, alone []int32) (best []int, least int32) {
	n, m, rng := len(c.orders), c.width, rand.New(rand.NewPCG(1, 1))
	values, row, cost := make([]int, n), slices.Clone(alone), int32(0)
	for i := first; i < n; i++ {
		cost += row[i*m]
		addRows(row, row, c.beside[i][0], m)
	}
	set := func(i, value int) {
		cost += row[i*m+value] - row[i*m+values[i]]
		for k, old := range c.beside[i][values[i]] {
			row[k] += c.beside[i][value][k] - old
		}
		values[i] = value
	}
	best, least = slices.Clone(values), cost
	for kick := 0; kick < c.kicks*(n-first) && poll.Err(ctx) == nil; kick++ {
		for range 1 + (n-first)/5 {
			i := first + rng.IntN(n-first)
			set(i, rng.IntN(c.orders[i]))
		}
		for before := cost + 1; cost < before; {
			before = cost
			for i := first; i < n; i++ {
				if own := row[i*m:][:c.orders[i]]; slices.Min(own) < own[values[i]] {
					set(i, slices.Index(own, slices.Min(own)))
				}
			}
		}
		if cost < least {
			best, least = slices.Clone(values), cost
		}
	}
	return best, least
}
