package engine

import (
	"math"
	"sync"
	"sync/atomic"

	"relight/internal/algebra/problem"
)

// Incumbent is the best solution of a problem so far, and the lower bound that has been
// proven. It is safe for concurrent use, and reading it takes no lock.
type Incumbent[V any] struct {
	*record
	cost func(V) int
	// The record keeps a solution in the form of the search that made it, which need not be V.
	keep   func(V) any
	recall func(any) V
}

// record is what all views of one search share.
type record struct {
	stride int

	changing sync.Mutex
	best     atomic.Pointer[offer]
	bound    atomic.Pointer[bound]
	done     atomic.Uint64 // the bits of a float64
}

type offer struct {
	solution any
	cost     int
	task     int
}

type bound struct {
	cost   int
	engine string
}

// Guess is the task of the offers that a heuristic makes. It wins every tie.
const Guess = -1

// newIncumbent starts with the problem's base, and a lower bound of zero.
func newIncumbent[V problem.Vector[V], P problem.Part[V]](p *problem.Problem[V, P]) *Incumbent[V] {
	i := &Incumbent[V]{&record{stride: p.Stride}, p.Cost, func(v V) any { return v }, func(kept any) V { return kept.(V) }}
	i.best.Store(&offer{p.Base, p.Cost(p.Base), Guess})
	i.bound.Store(new(bound))
	return i
}

// Best returns the best solution so far. Do not change it.
func (i *Incumbent[V]) Best() (solution V, cost int) {
	best := i.best.Load()
	return i.recall(best.solution), best.cost
}

// UpperBound returns the cost of the best solution so far.
func (i *record) UpperBound() int { return i.best.Load().cost }

// LowerBound returns a cost below which there is proven to be no solution.
func (i *record) LowerBound() int { return i.bound.Load().cost }

// ProvenBy names the engine that proved the lower bound. It is empty if none did.
func (i *record) ProvenBy() string { return i.bound.Load().engine }

// HighestTaken returns the highest cost at which an offer from a task is taken.
//
// A tie goes to the task with the lower number, and within one task to the first offer. So
// tasks may run in any order and on any number of threads, and the outcome is the same.
func (i *record) HighestTaken(task int) int {
	best := i.best.Load()
	if task < best.task {
		return best.cost
	}
	return best.cost - i.stride
}

// Offer proposes a solution, which the caller must not change afterwards.
func (i *Incumbent[V]) Offer(solution V, task int) {
	cost := i.cost(solution)
	i.changing.Lock()
	defer i.changing.Unlock()
	if cost <= i.HighestTaken(task) {
		i.best.Store(&offer{i.keep(solution), cost, task})
	}
}

// Raise records an engine's proof that no solution is cheaper than both cost and the best one.
func (i *record) Raise(cost int, engine string) {
	i.changing.Lock()
	defer i.changing.Unlock()
	best := i.UpperBound()
	cost = min(max(cost, 0), best)
	// Costs differ by whole strides, so the bound rounds up to one that can occur.
	cost += (best - cost) % i.stride
	if old := i.bound.Load(); cost > old.cost || cost == old.cost && old.engine == "" && cost > 0 {
		i.bound.Store(&bound{cost, engine})
	}
}

// Done returns the share of the search that is done, as far as the engine knows.
func (i *record) Done() float64 { return math.Float64frombits(i.done.Load()) }
