package level

import (
	"cmp"
	"context"
	"math/rand/v2"

	"relight/answer"
	"relight/internal/algebra/zmod"
	"relight/internal/base/overtime"
	"relight/internal/rule/finite"
	"relight/internal/scope"
	"relight/internal/search/hardest"
	"relight/internal/search/minimize"
	"relight/internal/search/solver"
	"relight/puzzle"
	"relight/solve"
)

// maker makes the boards of one shape and rule from the presses that solve them, and proves their steps.
type maker struct {
	// solved holds a puzzle that starts at its goal, or one for each colour under the goal "same".
	solved  []*puzzle.Puzzle
	presses []int32
	options solve.Options
	all     *hardest.Boards // what is known of all the boards, once loadBoards has been called
}

func newMaker(like *puzzle.Puzzle, options solve.Options) (*maker, error) {
	options.MaxSteps = nil
	options.Cache = cmp.Or(options.Cache, new(solve.Cache))
	// The jobs of this package have the same limits, but for moves, which are simply left behind with the start.
	if err := cmp.Or(scope.Check(scope.Hardest, like), options.Check()); err != nil {
		return nil, err
	}
	m := &maker{presses: hardest.Pressable(like), options: options}
	for _, fixed := range like.FixedGoals() {
		solved, err := like.WithStart(fixed.Goal())
		if err != nil {
			return nil, err
		}
		m.solved = append(m.solved, solved)
	}
	return m, nil
}

// like returns a puzzle with the maker's shape and rule.
func (m *maker) like() *puzzle.Puzzle { return m.solved[0] }

// loadBoards is not part of newMaker, as most boards can be made without splitting the kernel.
func (m *maker) loadBoards(ctx context.Context) (err error) {
	if m.all != nil {
		return nil
	}
	ctx, cancel := overtime.After(ctx)
	defer cancel()
	m.all, err = hardest.NewBoards(ctx, m.like(), m.search())
	return err
}

// search returns the options for the questions that have no result, and so do not go through package solve.
func (m *maker) search() solver.Options {
	o := m.options
	return solver.Options{Options: minimize.Options{Engine: string(o.Engine), Threads: o.Threads}, Cache: o.Cache}
}

func (m *maker) drawColour(rng *rand.Rand) int { return rng.IntN(len(m.solved)) }

// uniform draws a solvable board. Each is solved by as many press sets as any other, so it draws a press set.
func (m *maker) uniform(rng *rand.Rand) (*puzzle.Puzzle, error) {
	x := m.noPresses()
	for _, press := range m.presses {
		x[press] = uint8(rng.IntN(m.like().States()))
	}
	return m.board(x, m.drawColour(rng))
}

func (m *maker) noPresses() hardest.Presses { return make(hardest.Presses, m.like().Presses()) }

// board returns the puzzle that some free presses take to the goal of a colour.
func (m *maker) board(x hardest.Presses, colour int) (*puzzle.Puzzle, error) {
	p := m.solved[colour]
	states := zmod.Modulus(p.States())
	return p.WithStart(finite.After(p, states.Times(zmod.Vector(x), states.Neg(1))))
}

// effort says which searches may prove the steps of a board.
type effort int

const (
	anySearch effort = iota
	// quickSearch leaves a board unproven if that would take over about a second.
	quickSearch
)

func (m *maker) solve(ctx context.Context, p *puzzle.Puzzle, e effort) (*answer.Result, error) {
	options := m.options
	options.Quick = e == quickSearch
	return solve.Solve(ctx, p, options)
}
