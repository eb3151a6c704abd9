// Package engine is what the exact methods share: the best solution so far, and the interface through which
// the driver in package minimize runs them. Each package below it is one engine.
package engine

import (
	"context"
	"errors"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
)

// The types of an engine for two states, and of one for any number.
type (
	Binary = Engine[gf2.Vector, *coset.Part]
	Search = SearchOf[gf2.Vector, *coset.Part]
	Plan   = PlanOf[gf2.Vector, *coset.Part]
	Family = FamilyOf[gf2.Vector]

	Modular       = Engine[zmod.Vector, *zmod.Part]
	ModularSearch = SearchOf[zmod.Vector, *zmod.Part]
	ModularPlan   = PlanOf[zmod.Vector, *zmod.Part]
)

// Engine is an exact method. It keeps no state between calls.
type Engine[V problem.Vector[V], P problem.Part[V]] interface {
	// Plan prepares a search, and says how long it would take. It returns no plan if the
	// problem is too large for the engine, if it lacks the view that the engine needs, or if
	// the engine can tell cheaply that it would not beat the request's rival.
	//
	// The driver asks about the whole problem before its kernel is written out, and then
	// about each independent part. An engine that could never take this kind of puzzle
	// returns an error that wraps [ErrUnsuited]. If ctx ends, it returns no plan.
	Plan(ctx context.Context, p *problem.Problem[V, P], r Request) (*PlanOf[V, P], error)
}

// Request is what the driver knows when it asks for a plan.
type Request struct {
	// Best is the cost of the best solution so far.
	Best int
	// Wanted is the highest cost that still has to be looked for. It is less than Best, unless All is set.
	Wanted int
	// Rival is the estimate, in seconds, of the quickest plan so far; +Inf if there is none.
	// Planning should take only a small share of that.
	Rival float64
	// Asked says that the user chose this engine.
	Asked bool
	// All says that Best is the proven minimum, and that the search is for all the optima.
	All bool
}

// PlanOf is a search that is ready to run.
type PlanOf[V problem.Vector[V], P problem.Part[V]] struct {
	// Seconds estimates the time to finish on one core. It must not depend on the
	// machine, so that the same input always goes to the same engine.
	Seconds float64
	// Run offers every solution that may be wanted, or at least a cheapest one. If it
	// returns nil, all that are cheaper than the best are ruled out. It returns the
	// context's error within a fraction of a second after that ends. In a search for
	// all the optima, it must offer or collect each of them just once.
	Run func(ctx context.Context, s *SearchOf[V, P]) error

	// Specialised says that the engine is made for this kind of puzzle, so that it is no use to write
	// the kernel out for the general ones.
	Specialised bool
	// Progressive says that Run proves lower bounds on its way, so that it is of use even
	// where it cannot finish.
	Progressive bool
	// RunIfSettled says that Run is a check of its own, which is worth making even if a bound
	// has settled the search already.
	RunIfSettled bool
	// Shardable says that Run does all its work through [SearchOf.RunTasks], in tasks that
	// depend on nothing but the problem and the request.
	Shardable bool
}

// Guesser is implemented by an engine that has a heuristic too.
type Guesser[V problem.Vector[V], P problem.Part[V]] interface {
	// Guess offers good solutions under the task [Guess], and may raise the lower bound by
	// cheap arguments. It reports false if it does not take the problem.
	//
	// It should spend a small share of the seconds that a proof is expected to take, which
	// expected works out for the best solution so far. It counts work and not time, so that
	// its outcome is the same everywhere.
	Guess(ctx context.Context, s *SearchOf[V, P], expected func() float64) bool
}

// Improver is implemented by an engine that has a local search, for problems that no
// engine is likely to finish.
type Improver[V problem.Vector[V], P problem.Part[V]] interface {
	// Improver returns a function that offers ever better solutions on one core, until ctx
	// ends or the search is settled; or nil if the engine does not take the problem.
	Improver(p *problem.Problem[V, P]) func(ctx context.Context, s *SearchOf[V, P], seed uint64)
}

// Undivided is implemented by an engine that, when the user chose it, may want a problem
// in one piece and not in its independent parts.
type Undivided[V problem.Vector[V], P problem.Part[V]] interface {
	WantsWhole(p *problem.Problem[V, P]) bool
}

var (
	// ErrUnsuited marks a kind of puzzle that an engine cannot take at any size.
	ErrUnsuited = errors.New("unsuited engine")
	// ErrGaveUp marks a run that could not start or go on, though nothing is wrong with what
	// it did. The driver then tries another engine.
	ErrGaveUp = errors.New("the engine gave up")
)

// Unsuited returns an [ErrUnsuited] with a message for the user. An engine leaves out its own name, as in "needs a grid".
func Unsuited(message string) error { return &refusal{ErrUnsuited, message} }

// GaveUp returns an [ErrGaveUp] with a message for the user.
func GaveUp(message string) error { return &refusal{ErrGaveUp, message} }

type refusal struct {
	kind    error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.kind }
