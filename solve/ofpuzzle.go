package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"relight/answer"
	"relight/encode"
	"relight/internal/algebra/formulate"
	"relight/internal/algebra/zmod"
	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/check/search"
	"relight/internal/check/verify"
	"relight/internal/proof/prove"
	"relight/internal/rule/finite"
	"relight/internal/scope"
	"relight/internal/search/solver"
	"relight/order"
	"relight/puzzle"
)

// ofPuzzle is the question of a puzzle's minimum.
type ofPuzzle struct{ *puzzle.Puzzle }

func (p ofPuzzle) takes(job scope.Job, engine Engine) error {
	if err := solver.Check(job, p.Puzzle, string(engine)); err != nil || job != scope.Export {
		return err
	}
	return formulate.CheckPresses(p.variables())
}

func (p ofPuzzle) minimum(ctx context.Context, options Options) (solver.Draft, error) {
	// An engine that was chosen must still get to refuse the puzzle, and a shard must have its plan.
	if cmp.Or(options.Engine, Auto) == Auto && options.shard.Count == 0 {
		if d, solved := solver.IfSolved(p.Puzzle); solved {
			d.MaxSteps = options.MaxSteps
			return d, nil
		}
	}
	d, err := p.ask(ctx, options, func(s solver.Solver) (solver.Draft, error) { return s.Minimum(ctx) })
	d.MaxSteps = options.MaxSteps
	return d, err
}

// ask gives a job to the solver of the puzzle.
func (p ofPuzzle) ask(ctx context.Context, options Options, job func(solver.Solver) (solver.Draft, error)) (d solver.Draft, err error) {
	s, err := solver.New(ctx, p.Puzzle, options.forSolver())
	if err == nil {
		d, err = job(s)
	}
	return orUnknown(ctx, d, err)
}

// combine takes, for each independent part of the puzzle, the presses of the shard that did best on it.
func (p ofPuzzle) combine(ctx context.Context, shards []*answer.Result) ([]puzzle.Point, string, error) {
	if !finite.StepsAreKnown(p.Puzzle) {
		return shards[0].Presses, "", nil
	}
	e, err := solver.Eliminate(ctx, p.Puzzle, solver.Options{})
	if err != nil {
		return nil, "", err
	}
	var solutions [][]puzzle.Point
	for _, shard := range shards {
		if shard.HasPresses() {
			solutions = append(solutions, shard.Presses)
		}
	}
	presses, err := e.Combine(ctx, solutions)
	return presses, solver.NoneDoesBetter(e.Orders()), err
}

func (p ofPuzzle) identity() []byte {
	s := p.Settings()
	text := fmt.Appendln(nil, s.Game, s.Press, s.Wrap, s.Pattern, p.Start().String(), p.Goal().String())
	if wiring, ok := p.Rule().(puzzle.Wiring); ok {
		text = fmt.Appendln(text, wiring.Toggles)
	}
	if p.States() > 2 {
		text = fmt.Appendln(text, p.States(), "states")
	}
	if p.Costs() != nil || !p.Plain() {
		text = fmt.Appendln(text, s.Inside, puzzle.Spell(s.Costs), puzzle.Spell(s.Locked))
	}
	return text
}

// answeredBy returns the puzzle that the call which made a result has answered. [Closest] frees the presses.
func (p ofPuzzle) answeredBy(r *answer.Result) ofPuzzle {
	if r.Kind() == answer.Closest && r.Press == puzzle.PressAny {
		return ofPuzzle{p.Unrestricted()}
	}
	return p
}

func (ofPuzzle) record(*answer.Result) {}

func (p ofPuzzle) matches(r *answer.Result) error {
	if err := r.CheckQuestion(p.Puzzle); err != nil || r.Kind() != answer.Distance {
		return err
	}
	return fault.Invalid("the result is a distance, so give %w, and the flags of its code", fault.Distance)
}

func (p ofPuzzle) replay(_ context.Context, r *answer.Result, n answer.Notation) (bool, error) {
	return verify.Check(p.Puzzle, r, n)
}

func (p ofPuzzle) cheaper(ctx context.Context, bound int) (*search.Counterexample, error) {
	found, err := search.Shorter(ctx, p.Puzzle, bound)
	if found != nil && found.Unordered {
		found.Presses = order.Sequence(ctx, p.Puzzle, finite.PressSet(p.Puzzle, found.Presses))
	}
	return found, err
}

func (p ofPuzzle) model(ctx context.Context, raw bool) (m *encode.Model, err error) {
	var e solver.Eliminated
	if raw {
		m, err = finite.RawModel(ctx, p.Puzzle)
	} else if e, err = solver.Eliminate(ctx, p.Puzzle, solver.Options{}); err == nil {
		m, err = e.Model(ctx)
	}
	if err == nil {
		m.Objective = formulate.Priced(m.Objective, p.Costs())
	}
	return m, err
}

func (p ofPuzzle) variables() int { return p.Presses() * formulate.Digits(zmod.Modulus(p.States())) }

func (p ofPuzzle) describe(options ExportOptions) []string {
	question := "Asks for the fewest steps; the objective is that number."
	if options.MaxSteps != nil {
		question = fmt.Sprintf("Satisfiable if and only if the puzzle can be solved in at most %d steps.", *options.MaxSteps)
	}
	if p.Costs() != nil {
		priced := strings.NewReplacer("fewest steps", "least cost", "in at most", "at a cost of at most", " steps.", ".")
		question = priced.Replace(question)
	}
	source := "The constraints are those left after Gaussian elimination, so they may contain the answer."
	if options.Raw {
		source = "The constraints are the puzzle's own; nothing was solved in advance."
	}
	comments := slices.Concat([]string{describeGame(p) + ".", question, source}, describeVariables(p), describeWhole(p.Puzzle))
	return append(comments, "Read a model back with: relight import BOARD --model FILE")
}

// decode puts the presses in a legal order if they solve the puzzle.
func (p ofPuzzle) decode(ctx context.Context, model encode.Assignment) ([]puzzle.Point, error) {
	counts := formulate.ReadCounts(zmod.Modulus(p.States()), p.Presses(), model)
	presses := finite.Repeat(p.Puzzle, counts)
	game := verify.NewPlayer(p.Unrestricted())
	if err := verify.Play(game, presses, answer.XY(p)); err != nil {
		return nil, errors.New("it makes a press that is missing or ruled out")
	}
	switch wrong := countWrong(game); {
	case wrong > 0:
		return nil, fmt.Errorf("its presses leave %s wrong", phrase.Count(wrong, "bulb"))
	case p.Restricted():
		return order.Sequence(ctx, p.Puzzle, finite.PressSet(p.Puzzle, presses)), nil
	}
	return presses, nil
}

// planProof leaves the detours out of the model if the puzzle needs none.
func (p ofPuzzle) planProof(ctx context.Context, r *answer.Result, options Options) (_ *Proof, err error) {
	proof := &Proof{Result: r, Plain: true, comments: append([]string{describeGame(p) + "."}, describeVariables(p)...)}
	if p.Restricted() && r.Status == answer.Optimal {
		free, err := proven(ctx, ofPuzzle{p.Unrestricted()}, options)
		if err != nil {
			return nil, err
		}
		proof.Plain = free.Cost() == r.Cost()
	}
	if p.Restricted() && proof.Plain {
		p.Puzzle = p.Unrestricted()
		proof.comments = append(proof.comments, "Any bulb may be pressed here. That takes no more steps than the game's own rule.")
	}
	proof.proof, err = prove.New(ctx, p.Puzzle, r)
	return proof, err
}
