package solver

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"relight/answer"
	"relight/encode"
	"relight/internal/algebra/problem"
	"relight/internal/base/overtime"
	"relight/internal/rule"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

// system is a rule on a shape of board, eliminated. It holds all that differs between two states, where a solution V
// is a vector of bits, and more, where it is one of counts. Its puzzles have that shape, and unless it says otherwise
// they have one fixed goal.
type system[V problem.Vector[V], P problem.Part[V]] interface {
	// Solve returns any solution, or else a proof that there is none.
	Solve(ctx context.Context, p *puzzle.Puzzle) (V, *answer.Proof, error)
	// Question asks for the cheapest solution, given any.
	Question(p *puzzle.Puzzle, solution V) minimize.Question[V, P]
	// Canonical turns what Solve returned into the canonical solution; see hint.go.
	Canonical(ctx context.Context, solution V, threads int) (V, error)
	// Closest returns presses that leave the fewest bulbs wrong on a board that cannot be solved.
	Closest(ctx context.Context, p *puzzle.Puzzle, options minimize.Options) (V, closeness, error)
	// ExplainOnly adds its proof to the draft of a solution that is the only one.
	ExplainOnly(p *puzzle.Puzzle, solution V, d Draft) Draft

	Orders() []int
	// Generators yields those of the kernel, until an error.
	Generators(ctx context.Context, p *puzzle.Puzzle, threads int) iter.Seq2[[]puzzle.Point, error]
	// Model takes any goal.
	Model(ctx context.Context, p *puzzle.Puzzle) (*encode.Model, error)

	// Sequence puts a solution in a legal order, and Vector is the reverse.
	Sequence(ctx context.Context, p *puzzle.Puzzle, solution V) []puzzle.Point
	Vector(p *puzzle.Puzzle, sequence []puzzle.Point) V
}

// linear implements [Eliminated] for a puzzle in which a solution's vector tells its cost.
type linear[V problem.Vector[V], P problem.Part[V]] struct {
	puzzle  *puzzle.Puzzle
	system  system[V, P]
	options minimize.Options

	// A puzzle has one goal, or one for each colour. Each of them is either reachable or has a witness.
	reachable []goal[V]
	witnesses []answer.Proof
}

// goal is a puzzle with one board as its goal, and any solution.
type goal[V any] struct {
	*puzzle.Puzzle
	colour   int
	solution V
}

func newLinear[V problem.Vector[V], P problem.Part[V]](
	ctx context.Context, p *puzzle.Puzzle, s system[V, P], options minimize.Options,
) (*linear[V, P], error) {
	l := &linear[V, P]{puzzle: p, system: s, options: options}
	l.options.Engine = cmp.Or(options.Engine, minimize.Auto)

	goals := p.FixedGoals()
	if len(goals) > 1 && rule.Present(p.Start()).Weight() == 0 {
		goals = goals[:1] // with no bulbs, all colours are the same board
	}
	for colour, fixed := range goals {
		switch solution, witness, err := s.Solve(ctx, fixed); {
		case err != nil:
			return nil, err
		case witness != nil:
			l.witnesses = append(l.witnesses, *witness)
		default:
			l.reachable = append(l.reachable, goal[V]{fixed, colour, solution})
		}
	}
	return l, nil
}

func (l *linear[V, P]) Orders() []int { return l.system.Orders() }
func (l *linear[V, P]) Goals() int    { return len(l.reachable) }

func (l *linear[V, P]) Model(ctx context.Context) (*encode.Model, error) {
	return l.system.Model(ctx, l.puzzle)
}

func (l *linear[V, P]) anyColour() bool { return l.puzzle.Settings().Goal == puzzle.GoalSame }

// witness proves that no goal is reachable.
func (l *linear[V, P]) witness() answer.Proof {
	if l.anyColour() {
		return witnessForAllColours(l.puzzle, l.witnesses)
	}
	return l.witnesses[0]
}

func (l *linear[V, P]) Minimum(ctx context.Context) (Draft, error) {
	if len(l.reachable) == 0 {
		return unsolvable(l.witness(), ""), nil
	}
	best, err := minimize.Minimize(ctx, l.options, l.questions()...)
	if err != nil {
		return Draft{}, err
	}

	d := found(l.puzzle, l.system.Sequence(ctx, l.puzzle, best.Best), best.LowerBound, best.Engine)
	d.Share = best.Share
	if !d.Proven() {
		return d.Unproven(whyUnproven(ctx, l.options.Engine, best.Summary, pressSets(l.Orders()))), nil
	}
	return l.explain(d, best), nil
}

func (l *linear[V, P]) questions() (questions []minimize.Question[V, P]) {
	for _, g := range l.reachable {
		questions = append(questions, l.question(g))
	}
	return questions
}

// question adds the costs to what the system asks. Its bound on the steps then counts at the least cost of any press.
func (l *linear[V, P]) question(g goal[V]) minimize.Question[V, P] {
	q := l.system.Question(g.Puzzle, g.solution)
	if costs := l.puzzle.Costs(); costs != nil {
		q = minimize.Ask(q.WithCosts(costs), q.LowerBound*int(slices.Min(costs)))
	}
	return q
}

// explain gives an optimal draft its proof and its reason.
func (l *linear[V, P]) explain(d Draft, best minimize.Outcome[V]) Draft {
	switch {
	case len(d.Presses) == 0:
		return d.ProvenBy(answer.Count, alreadySolved)
	case l.anyColour():
		return d.ProvenBy(answer.Search, "all end "+l.colourName(l.reachable[best.Question].colour)+", and "+NoColourDoesBetter)
	case best.Ending == minimize.OnlySolution:
		return l.system.ExplainOnly(l.puzzle, best.Best, d)
	}
	return d.ProvenBy(answer.Search, NoneDoesBetter(l.Orders()))
}

// NoColourDoesBetter is the reason for a minimum under the goal "same".
const NoColourDoesBetter = "no solution does better for any colour"

func (l *linear[V, P]) colourName(state int) string {
	if l.puzzle.States() == 2 {
		return []string{puzzle.GoalOff, puzzle.GoalOn}[state]
	}
	return fmt.Sprintf("in state %d", state)
}

// whyUnproven says why a search among some solutions ended before its bounds met.
func whyUnproven(ctx context.Context, engine string, s minimize.Summary, solutions string) string {
	chosen := engine != "" && engine != minimize.Auto
	switch {
	case s.Ending == minimize.LimitSettled:
		return LimitSettled
	case s.Ending == minimize.Stopped && (!chosen || s.Engine != minimize.Local):
		return overtime.Reason(ctx)
	case s.GaveUp != nil:
		return s.GaveUp.Error()
	case chosen:
		return "the puzzle is too large for the engine " + engine
	}
	return "the " + solutions + " are too many to search"
}

func (l *linear[V, P]) Combine(ctx context.Context, solutions [][]puzzle.Point) ([]puzzle.Point, error) {
	vectors := make([]V, len(solutions))
	for i, sequence := range solutions {
		vectors[i] = l.system.Vector(l.puzzle, sequence)
	}
	best, err := minimize.Combine(ctx, l.questions()[0].Problem, vectors)
	if err != nil {
		return nil, err
	}
	return l.system.Sequence(ctx, l.puzzle, best), nil
}
