package engine

import (
	"context"
	"fmt"
	"io"
	"math"
	"sync/atomic"

	"relight/internal/algebra/problem"
	"relight/internal/base/parallel"
	"relight/internal/base/poll"
)

// SearchOf is an engine's view of one run: the problem, the best solution so far, and how far
// to go.
type SearchOf[V problem.Vector[V], P problem.Part[V]] struct {
	*problem.Problem[V, P]
	*Incumbent[V]
	Limits
	// Engine is the name that the bounds which this run proves are credited to.
	Engine string
	// OnlyOffers says that the user chose another engine, so that no bound of this one is recorded.
	OnlyOffers bool
	// Split, if set, is told how the work is cut into tasks; see [SearchOf.RecordSplit].
	Split io.Writer
	// Collect, if set, makes this a search for all the optima, and takes them from any goroutine. The best
	// solution must be proven to be one.
	Collect func(FamilyOf[V])

	// Aside says that another run leads the search, and reports its progress.
	Aside bool

	// unit is above 1 if the problem's costs are coarse; see [SearchOf.Coarsened].
	unit int
}

// Limits say which solutions are wanted, and what a run may use.
type Limits struct {
	// MaxCost is the highest cost that is of any interest.
	MaxCost int
	// Enough is a cost so low that a solution which meets it ends the search.
	Enough int
	// Threads is the most cores to use; 0 means all.
	Threads int
	// Cores is set if other plans may borrow one of them for a turn.
	Cores *parallel.Pool
	// Shard is the share of the tasks that this run does.
	Shard Shard
}

// Shard is one of Count shares of a search, numbered from 0. The zero value is all of it.
type Shard struct{ Index, Count int }

// IsPartial reports whether some of the search is left to other shards.
func (s Shard) IsPartial() bool { return s.Count > 1 }

// NewSearch starts a search for the minimum, on all cores.
func NewSearch[V problem.Vector[V], P problem.Part[V]](p *problem.Problem[V, P]) *SearchOf[V, P] {
	return &SearchOf[V, P]{Problem: p, Incumbent: newIncumbent(p), Limits: Limits{MaxCost: problem.NoLimit, Enough: -1}, unit: 1}
}

// Wanted returns the highest cost that a task still has to look for. It is negative once
// there is nothing left for the task to find.
func (s *SearchOf[V, P]) Wanted(task int) int {
	wanted := s.highestTaken(task)
	if wanted+s.Stride <= s.Enough {
		return -1
	}
	if wanted > s.MaxCost {
		// The highest cost within the limit that lies whole strides below the best.
		wanted -= (wanted - s.MaxCost + s.Stride - 1) / s.Stride * s.Stride
	}
	if wanted < s.LowerBound() {
		return -1
	}
	return s.inUnits(wanted)
}

// AnyTask stands for a task that loses every tie, and so wants only what is cheaper than the best.
const AnyTask = math.MaxInt

// Settled reports whether the search can end.
func (s *SearchOf[V, P]) Settled() bool { return s.Wanted(AnyTask) < 0 }

// RaiseLowerBound records that no solution is cheaper than both cost and the best one.
func (s *SearchOf[V, P]) RaiseLowerBound(cost int) {
	if !s.OnlyOffers {
		s.Raise(s.fromUnits(cost), s.Engine)
	}
}

// FinishRound is RaiseLowerBound for a bound that rests on the tasks that have run. It records
// nothing in a shard, whose tasks speak only of its own share.
//
// A task that ended early because a solution was Enough has ruled out nothing, so nothing is
// recorded in that case either.
func (s *SearchOf[V, P]) FinishRound(cost int) {
	if !s.OnlyOffers && !s.Shard.IsPartial() && s.UpperBound() > s.Enough {
		// Tasks do not look past the limit, so they prove nothing there.
		s.Raise(min(s.fromUnits(cost), s.MaxCost+1), s.Engine)
	}
}

// Finish turns the best solution into a proof, once a plan has run to its end.
func (s *SearchOf[V, P]) Finish() { s.FinishRound(problem.NoLimit + 1) }

// SetDone records the share of the search that is done.
func (s *SearchOf[V, P]) SetDone(share float64) {
	if !s.Aside {
		s.done.Store(math.Float64bits(share))
	}
}

// Poll is for a long task to call every few milliseconds. It lends its core to a turn that is waiting for one, and returns
// the context's error.
func (l *Limits) Poll(ctx context.Context) error {
	l.Cores.Yield()
	return poll.Err(ctx)
}

// InParallel is [parallel.For] on the cores of the run. It is for work that every shard has to do.
func (l *Limits) InParallel(ctx context.Context, count int, newWorker func() func(task int)) error {
	return l.Cores.For(ctx, l.Threads, count, newWorker)
}

// RunTasks runs those of tasks 0 to count-1 that belong to the shard, started in that order and
// spread over the threads. Each thread calls newWorker once, so that it can own scratch space.
// If reportDone is set, the share of them that is finished is the progress of the search.
//
// No task starts after ctx has ended, and RunTasks then returns the context's error.
func (s *SearchOf[V, P]) RunTasks(ctx context.Context, count int, reportDone bool, newWorker func() func(task int)) error {
	// The tasks are cut into groups with one for each shard, since neighbouring tasks are of similar size.
	shards := max(s.Shard.Count, 1)
	groups := (count + shards - 1) / shards
	var finished atomic.Int64
	return s.InParallel(ctx, groups, func() func(int) {
		run := newWorker()
		return func(group int) {
			if task := group*shards + s.Shard.offset(group); task < count {
				run(task)
			}
			if reportDone {
				s.SetDone(float64(finished.Add(1)) / float64(groups))
			}
		}
	})
}

// offset says which task of a group is the shard's. It varies from group to group, so that no shard gets all the
// tasks with the same low bits, which may be the long ones.
func (s Shard) offset(group int) int {
	if !s.IsPartial() {
		return 0
	}
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, which spreads its multiples evenly
	first := uint64(group) * golden >> 32
	return int((first + uint64(s.Index)) % uint64(s.Count))
}

// RecordSplit notes the choices that decide which solutions belong to which task, beyond the problem and its best
// guess. Shards are joined only if they all noted the same, so a machine that chose otherwise cannot spoil a proof.
func (s *SearchOf[V, P]) RecordSplit(choices ...any) {
	if s.Split != nil {
		fmt.Fprintln(s.Split, choices...)
	}
}
