package level

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"sort"
	"time"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/scope"
	"relight/internal/search/hardest"
	"relight/internal/search/solver"
	"relight/puzzle"
	"relight/solve"
)

// Pack says which boards [GeneratePack] makes.
type Pack struct {
	Count int
	// Steps, if set, is the range of their proven minima. If not, they are drawn uniformly.
	Steps *StepRange
	// Unique asks for boards with one shortest press set, as [solve.CountShortest] counts them.
	Unique bool
	// Distinct asks that no two are the same, turned or mirrored. Count may then be up to 2^21.
	Distinct bool
	// Solved asks for each board's result even if nothing else needs it.
	Solved bool
	// The same Seed gives the same boards in one release, on any machine and any number of threads.
	Seed uint64
	// TimeLimit is the time for each board that takes a search; 0 means no limit.
	TimeLimit time.Duration
}

// StepRange has the steps of a pack rise evenly from First to Last.
type StepRange struct{ First, Last int }

// Level is one board of a pack.
type Level struct {
	Puzzle *puzzle.Puzzle
	// Result is that of [solve.Solve], with the field Board. It is nil unless the pack has Steps, Unique or Solved.
	Result *answer.Result
	// Repeat says that an earlier board is the same, perhaps turned or mirrored.
	Repeat bool
}

// maxRemembered is the most boards that are compared with later ones. They take about 100 MiB.
const maxRemembered = 1 << 21

// GeneratePack yields puzzles like the given one, each as soon as it is found. An error comes last, if at
// all. It wraps [ErrNoBoard] if some boards do not exist or were not found in time, and then says which.
// All the others have been yielded.
func GeneratePack(ctx context.Context, like *puzzle.Puzzle, pack Pack, options solve.Options) iter.Seq2[Level, error] {
	return func(yield func(Level, error) bool) {
		g, err := newGenerator(like, pack, options)
		if err == nil {
			err = g.run(ctx, func(level Level) bool { return yield(level, nil) })
		}
		if err != nil {
			yield(Level{}, err)
		}
	}
}

// generator is one pack on its way.
type generator struct {
	*maker
	pack    Pack
	seen    map[boardKey]int // the steps that each earlier board was made for
	highest int              // of the minima that were proven
	currentSteps
}

// currentSteps is what a generator knows of the boards with one number of steps. It starts afresh with each number.
type currentSteps struct {
	madeWithSteps int
	// Once the candidates are listed, nil says that there are too many.
	listed     bool
	candidates *hardest.Candidates
	// undecided says that some board was turned down for lack of a proof.
	undecided bool
	// imageOfEasier says that some board was turned down because it is an earlier, easier one turned or mirrored.
	// The two can differ in their steps only if the rule or the goal is not symmetric.
	imageOfEasier bool
}

func newGenerator(like *puzzle.Puzzle, pack Pack, options solve.Options) (*generator, error) {
	m, err := newMaker(like, options)
	if err := cmp.Or(err, pack.check()); err != nil {
		return nil, err
	}
	if pack.Unique {
		if err := solver.Check(scope.Count, like, string(options.Engine)); err != nil {
			return nil, err
		}
	}
	return &generator{maker: m, pack: pack, seen: map[boardKey]int{}}, nil
}

func (p Pack) check() error {
	switch {
	case p.Count < 0:
		return fault.Invalid("a pack cannot have %d boards", p.Count)
	case p.Distinct && p.Count > maxRemembered:
		return fault.TooLarge("a pack of %d distinct boards is larger than the limit of %d", p.Count, maxRemembered)
	case p.Steps == nil:
		return nil
	case p.Steps.First > p.Steps.Last:
		return fault.Invalid("the steps must rise, and cannot go from %d to %d", p.Steps.First, p.Steps.Last)
	}
	return cmp.Or(solve.Options{MaxSteps: &p.Steps.First}.Check(), solve.Options{MaxSteps: &p.Steps.Last}.Check())
}

func (p Pack) needsResults() bool { return p.Steps != nil || p.Unique || p.Solved }

// stepsAt returns the steps of a board, by its place from 0. Each number gets an equal share of the boards.
// If there are too few for that, they still reach from the first number to the last.
func (p Pack) stepsAt(place int) int {
	if p.Steps == nil {
		return hardest.AnySteps
	}
	rise, count := int64(p.Steps.Last-p.Steps.First), int64(p.Count)
	if count > rise || count == 1 {
		return p.Steps.First + int(int64(place)*(rise+1)/count)
	}
	return p.Steps.First + int((int64(place)*rise+(count-1)/2)/(count-1))
}

func (g *generator) run(ctx context.Context, yield func(Level) bool) error {
	short := shortPack{asked: g.pack.Count}
	for place := 0; place < g.pack.Count; {
		steps := g.pack.stepsAt(place)
		next := sort.Search(g.pack.Count, func(later int) bool { return g.pack.stepsAt(later) > steps })
		g.currentSteps = currentSteps{}
		var err error
		for ; place < next && err == nil; place++ {
			var level Level
			if level, err = g.levelAt(ctx, place); err == nil && !yield(level) {
				return nil
			}
		}
		place = next
		short.made += g.madeWithSteps
		miss, isMiss := errors.AsType[*shortage](err)
		if err != nil && !isMiss {
			return err
		}
		if isMiss {
			short.reasons = append(short.reasons, miss.reason)
		}
		if isMiss && (miss.final || ctx.Err() != nil) {
			break
		}
	}
	if short.made < short.asked {
		return short
	}
	return nil
}

func (g *generator) levelAt(ctx context.Context, place int) (Level, error) {
	if g.pack.TimeLimit > 0 && (g.pack.needsResults() || g.pack.Distinct) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, g.pack.TimeLimit)
		defer cancel()
	}
	level, err := g.find(ctx, g.pack.stepsAt(place), rand.New(rand.NewPCG(g.pack.Seed, uint64(place))))
	if err == nil {
		g.madeWithSteps++
	}
	return level, err
}
