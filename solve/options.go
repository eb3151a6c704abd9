package solve

import (
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/search/engine"
	"relight/internal/search/minimize"
	"relight/internal/search/solver"
)

// Options say how to search. The zero value is a good choice.
type Options struct {
	// Engine is [Auto] if empty.
	Engine Engine
	// Threads is the most cores to use; 0 means all.
	Threads int
	// MaxSteps, if set, lets [Solve] stop once it is settled whether that many steps suffice. With costs,
	// it is a limit on their total.
	MaxSteps *int
	// Quick leaves out any search that is expected to take over a second, so the result may stay unproven.
	Quick bool
	// AllowPB lets [Auto] turn to [PB], which starts a process, where no other engine has a plan.
	AllowPB bool
	// Progress, if set, is called about ten times a second during a search, from
	// another goroutine.
	Progress func(Progress)
	// Cache, if set, saves eliminating again for boards of the same shape.
	Cache *Cache

	shard engine.Shard
}

// Cache keeps eliminated systems, which depend on the rule and the shape of a board
// but not on its start or goal. The zero value is ready, and safe for concurrent use.
type Cache = solver.Cache

// Progress is the state of a running search.
type Progress struct {
	Best, LowerBound int
	// Done is the share of the proof that is done; 0 where the engine cannot tell.
	Done float64
}

// Engine names a way to prove a minimum.
type Engine string

// The engines. One that is asked for but cannot take a puzzle of that size leaves
// the result feasible.
const (
	Auto   Engine = "auto"   // whichever is expected to finish first
	PB     Engine = "pb"     // gophersat, on a pseudo-Boolean model
	Branch Engine = "branch" // branch and bound, for the row-and-column rule
	Sweep  Engine = "sweep"  // every solution in turn, by Walsh-Hadamard transforms

	// Infosets is Brouwer and Zimmermann's method, for many solutions of which the best is short.
	Infosets Engine = "infosets"
	// Treewidth is dynamic programming on sparse equations: trees, strips and planar systems.
	Treewidth Engine = "treewidth"
	// Clusters grows short solutions and short words of a sparse system.
	Clusters Engine = "clusters"
	// Dolls is Russian doll search, where each press lies in at most two quiet patterns, as under the rule of the lamps.
	Dolls Engine = "dolls"
	// Quarters joins the best patterns of four classes of presses, as Lights Out has them.
	Quarters Engine = "quarters"
)

// Engines lists every engine, [Auto] first.
func Engines() (engines []Engine) {
	for _, name := range minimize.Engines() {
		engines = append(engines, Engine(name))
	}
	return engines
}

// Check reports what is wrong with the options, whatever the puzzle.
func (o Options) Check() error {
	switch {
	case o.Engine != "" && o.Engine != Auto && !slices.Contains(Engines(), o.Engine):
		return phrase.Unknown("engine", o.Engine, Engines())
	case o.Threads < 0:
		return fault.Invalid("the number of threads cannot be %d", o.Threads)
	}
	return checkMaxSteps(o.MaxSteps)
}

func checkMaxSteps(limit *int) error {
	const maxLimit = problem.NoLimit
	if limit != nil && (*limit < 0 || *limit > maxLimit) {
		return fault.Invalid("a number of steps must be between 0 and %d, not %d", maxLimit, *limit)
	}
	return nil
}

func (o Options) forSolver() solver.Options {
	search := minimize.Options{
		Engine: string(o.Engine), Threads: o.Threads, MaxCost: o.MaxSteps, Quick: o.Quick, MayStartProcess: o.AllowPB, Shard: o.shard,
	}
	if o.Progress != nil {
		search.Progress = func(p minimize.Progress) { o.Progress(Progress{p.Cost, p.LowerBound, p.Done}) }
	}
	return solver.Options{Options: search, Cache: o.Cache}
}
