// Package search is what the engines share: the coset to search, the best member
// so far, and the interface that each engine has.
package search

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"relight/gf2"
	"relight/internal/reduce"
)

// Engine is an exact method.
type Engine interface {
	// Seconds estimates the time to finish on one core; it is +Inf if the engine
	// cannot take the search. It must not depend on the machine, so that the same
	// input always goes to the same engine.
	Seconds(s *State) float64
	// Run offers every member that may be wanted. If it returns nil, all others
	// are ruled out.
	Run(ctx context.Context, s *State) error
}

// NoLimit is a limit that every cost meets.
const NoLimit = math.MaxInt32

// State is one search for the cheapest member of a coset.
//
// An engine may split its work into numbered tasks, and run them in any order. A
// tie goes to the task with the lower number, and within one to the first offer,
// so the outcome is the same on any number of threads.
type State struct {
	// Base is a member. The others differ from it by a vector of Span or, under
	// the row-and-column rule, as Lines says. Either may be absent.
	Base  gf2.Vector
	Span  *reduce.Part
	Lines *reduce.Lines
	// Cost, if set, takes the place of the weight. It exceeds the weight by an even
	// number: with Lines, at least the difference between odd rows and odd columns.
	Cost func(gf2.Vector) int
	// Stride divides the difference between any two costs: 1 or 2.
	Stride int
	// Members that cost more than Limit are not wanted, and one that costs at
	// most Enough ends the search.
	Limit, Enough int
	Threads       int

	offering sync.Mutex
	best     atomic.Pointer[offer]
	floor    atomic.Int64
	done     atomic.Uint64 // a float64
}

type offer struct {
	member     gf2.Vector
	cost, task int
}

// Guess is the task of offers made before the exact search.
const Guess = -1

// Start makes Base the best member so far.
func (s *State) Start() {
	s.best.Store(&offer{s.Base, s.costOf(s.Base), Guess})
}

// costOf returns the cost of a member.
func (s *State) costOf(member gf2.Vector) int {
	if s.Cost != nil {
		return s.Cost(member)
	}
	return member.Weight()
}

// Best returns the best member so far. Do not change it.
func (s *State) Best() (member gf2.Vector, cost int) {
	best := s.best.Load()
	return best.member, best.cost
}

// Improving returns the highest cost at which an offer from a task is taken.
func (s *State) Improving(task int) int {
	best := s.best.Load()
	if task < best.task {
		return best.cost
	}
	return best.cost - s.Stride
}

// Wanted returns the highest cost that a task still has to look for. It is
// negative once there is nothing left to find.
func (s *State) Wanted(task int) int {
	wanted := s.Improving(task)
	if wanted+s.Stride <= s.Enough {
		return -1
	}
	if wanted > s.Limit {
		wanted = s.Limit - (wanted-s.Limit)%s.Stride
	}
	if wanted < s.Floor() {
		return -1
	}
	return wanted
}

// Settled reports whether the search can end.
func (s *State) Settled() bool { return s.Wanted(math.MaxInt) < 0 }

// Offer proposes a member, which the caller must not change afterwards.
func (s *State) Offer(member gf2.Vector, task int) {
	cost := s.costOf(member)
	s.offering.Lock()
	defer s.offering.Unlock()
	if cost <= s.Improving(task) {
		s.best.Store(&offer{member, cost, task})
	}
}

// Floor returns a cost below which there is proven to be no member.
func (s *State) Floor() int { return int(s.floor.Load()) }

// RaiseFloor records that no member is cheaper than both floor and the best one.
// Only one goroutine may call it at a time.
func (s *State) RaiseFloor(floor int) {
	_, cost := s.Best()
	floor = min(max(floor, 0), cost)
	s.floor.Store(int64(max(s.Floor(), floor+(cost-floor)%s.Stride)))
}

// Finish turns the best member into a proof, once an engine has run to its end: nothing
// wanted is left, so the floor rises to the best cost, or just past the limit. An
// engine that found Enough stopped early, and has proven nothing.
func (s *State) Finish() {
	if _, cost := s.Best(); cost > s.Enough {
		s.RaiseFloor(s.Limit + 1)
	}
}

// Done returns the share of the search that is done, as far as the engine knows.
func (s *State) Done() float64 { return math.Float64frombits(s.done.Load()) }

// SetDone records the share of the search that is done.
func (s *State) SetDone(share float64) { s.done.Store(math.Float64bits(share)) }

// FullBoard reports whether the coset is that of a row-and-column board with no
// bulb missing.
func (s *State) FullBoard() bool { return s.Lines != nil && s.Lines.Present == nil }
