package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"relight/answer"
	"relight/internal/algebra/problem"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/check/search"
	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/internal/rule/finite"
	"relight/internal/scope"
	"relight/order"
	"relight/puzzle"
)

// AuditOptions say how [Audit] checks a result. The zero value uses the checker's own searches.
type AuditOptions struct {
	// Notation names presses in a fault. The zero value is [answer.XY].
	Notation answer.Notation
	// Solver, if set, is one of [Solvers], which is run instead of those searches.
	Solver string
	// Keep, if set, is a folder in which the solver's files stay.
	Keep string
	// Patient gives a bare list all the time of the context, and not just a second.
	Patient bool
}

// Claim says how far the status of a result has been checked.
type Claim string

// The claims.
const (
	Unchecked Claim = "unchecked"
	Proved    Claim = "proved"    // by the checker
	Confirmed Claim = "confirmed" // on the word of an outside solver
)

// The ways in which the checker proves a claim.
const (
	ByCounting = "counting"
	BySearch   = "search"
)

// TooLongError is the [Finding.Obstacle] of a search that gave up. Its field Needs says about
// how long the whole search would take.
type TooLongError = search.TooLong

// Finding is what [Audit] makes of a result.
type Finding struct {
	// Fault says why the result is invalid. It is nil for a valid one.
	Fault error
	// Claim speaks of the result being minimal or unsolvable, or of its closest state being the closest.
	Claim Claim
	// CheckedBy is [ByCounting], [BySearch] or a solver's name, unless the claim is [Unchecked].
	CheckedBy string
	// BoundHolds says that a search or a solver found nothing below the result's lower bound, if it has one.
	BoundHolds bool
	// Better is a replayed answer with fewer steps than the result or its bound, or with fewer
	// wrong bulbs. It is nil if none was found, and empty if it takes no press.
	Better []puzzle.Point
	// BetterIsBest says that the checker's search found nothing below Better.
	BetterIsBest bool
	// Obstacle says why a search or the solver did not finish. It may be the error of the context.
	Obstacle error
	// Kept lists the solver's files that stay.
	Kept []string
}

// Audit does what [Verify] does, and then checks the lower bound that counting leaves open. It
// uses plain searches that share no code with the solver, or else an outside solver. A bare
// press list claims no minimum, and stays valid either way, but gets a second's search for whether it is one.
//
// A search gives up as soon as it sees that it would miss the deadline of ctx. An invalid
// result is no error, nor is a check that did not finish: see [Finding].
func Audit(ctx context.Context, q Question, r *answer.Result, options AuditOptions) (*Finding, error) {
	asked, err := accept(q, scope.Solve, Options{})
	if err != nil {
		return nil, err
	}
	if options.Keep != "" && options.Solver == "" {
		return nil, fault.Invalid("there are no files to keep without a solver")
	}
	a := audit{question: asked, options: options, Finding: &Finding{Claim: Unchecked}}
	a.options.Notation = cmp.Or(options.Notation, answer.XY(q))
	proved := a.replay(ctx, r)
	switch {
	case overtime.IsStop(ctx, a.Fault), errors.Is(a.Fault, verify.ErrTooLarge):
		if a.result == nil { // the word of a large code could not even be tested
			return nil, a.Fault
		}
		a.Fault, a.Obstacle = nil, a.Fault
	case a.Fault != nil:
	case options.Solver != "":
		err = a.askSolver(ctx)
	case r.Status == "" && r.LowerBound == 0 && r.Closest == nil:
		err = a.judgeList(ctx)
	case !proved:
		err = a.search(ctx)
	}
	if err != nil {
		return nil, err
	}
	return a.Finding, nil
}

type audit struct {
	*Finding
	question question
	// puzzle is nil for a distance.
	puzzle  *puzzle.Puzzle
	result  *answer.Result
	options AuditOptions
}

// replay checks all that takes no search, and reports whether that proves the result.
func (a *audit) replay(ctx context.Context, r *answer.Result) (proved bool) {
	if proved, a.Fault = verifyResult(ctx, a.question, r, a.options.Notation); a.Fault == nil {
		a.result = new(*r)
		if r.Status == "" { // a bare list need not say what it costs
			a.result.SetPresses(a.question, r.Presses)
		}
		switch q := a.question.(type) {
		case ofPuzzle:
			a.question, a.puzzle = q.answeredBy(r), q.answeredBy(r).Puzzle
		case ofCode:
			q.record(a.result)
			if search.Takes(q.Code) || a.options.Solver != "" { // or else nothing will be called proved
				a.Fault = verify.CheckDimensions(ctx, q.Code, *a.result.Code)
			}
		}
	}
	if proved {
		a.accept(Proved, ByCounting)
	}
	return proved
}

func (a *audit) accept(claim Claim, checker string) {
	a.Claim = claim
	a.CheckedBy = checker
}

// leavesWrong reports whether a result's claim is about wrong bulbs. With none wrong, only its steps can be proved.
func leavesWrong(r *answer.Result) bool { return r.Closest != nil && *r.Closest != answer.Closeness{} }

// search checks the result's lower bound, on its steps or on its wrong bulbs.
func (a *audit) search(ctx context.Context) error {
	r := a.result
	look, bound, reached := a.question.cheaper, r.LowerBound, r.Cost()
	switch {
	case leavesWrong(r):
		look = func(ctx context.Context, bound int) (*search.Counterexample, error) {
			return search.Closer(ctx, a.puzzle, bound)
		}
		bound, reached = r.Bounds()
	case r.Status == answer.Unsolvable: // a code with no word has no witness
		bound, reached = problem.NoLimit, problem.NoLimit
	case r.Closest != nil && r.Status == answer.Optimal:
		bound = reached
	}
	if bound <= 0 && r.Status != answer.Optimal {
		return nil
	}
	var found *search.Counterexample
	found, a.Obstacle = look(ctx, bound)
	switch {
	case a.Obstacle != nil:
		return a.reorder(ctx)
	case found == nil:
		a.BoundHolds = true
		if r.Status != answer.Unknown && bound == reached {
			a.accept(Proved, BySearch)
		}
	case leavesWrong(r):
		return a.refuteClosest(found.Presses)
	default:
		return a.beat(found.Presses, bound)
	}
	return nil
}

// listTime is how long a bare list is searched, as its owner may only have wanted a replay.
const listTime = time.Second

// judgeList looks for ever cheaper answers, until the checker has ruled out any more.
func (a *audit) judgeList(ctx context.Context) error {
	if !a.options.Patient {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, listTime)
		defer cancel()
	}
	best := *a.result
	for first := true; ; first = false {
		found, obstacle := a.question.cheaper(ctx, best.Cost())
		if found != nil {
			if err := a.beat(found.Presses, best.Cost()); err != nil {
				return err
			}
			best.SetPresses(a.question, found.Presses)
		}
		switch {
		case found == nil && obstacle == nil && a.Better == nil:
			a.accept(Proved, BySearch)
			return nil
		case found == nil && obstacle == nil:
			a.BetterIsBest = true
			return nil
		case first && ctx.Err() == nil:
			// The solver gets there in one leap, and reaches further. Only its presses are used, and they are replayed.
			own, err := minimum(ctx, a.question, Options{Quick: true})
			if err == nil && own.HasPresses() && own.Cost() < best.Cost() {
				a.Better = append([]puzzle.Point{}, own.Presses...)
				best.SetPresses(a.question, own.Presses)
				continue
			}
		}
		if obstacle != nil {
			if a.Better == nil {
				a.Obstacle = obstacle
			}
			return nil
		}
	}
}

// reorder is for when the search did not finish. A sequence that wastes steps is still refuted
// by a better order of its own press set.
func (a *audit) reorder(ctx context.Context) error {
	r := a.result
	if !r.HasPresses() || r.Kind() != answer.Solution || a.puzzle.States() > 2 || r.Costs != nil ||
		a.puzzle.Rule() == (puzzle.Unbounded{}) {
		return nil
	}
	x := finite.PressSet(a.puzzle, r.Presses)
	if x.Weight() >= r.LowerBound {
		return nil
	}
	presses := order.Sequence(ctx, a.puzzle, x)
	if len(presses) >= r.LowerBound {
		return nil
	}
	a.Obstacle = nil
	return a.beat(presses, r.LowerBound)
}

// beat records a sequence that should have fewer steps than bound. That refutes the result if
// it is below the result's lower bound.
func (a *audit) beat(presses []puzzle.Point, bound int) error {
	better := new(answer.Result)
	better.SetPresses(a.question, presses)
	if _, err := a.question.replay(context.Background(), better, a.options.Notation); err != nil {
		return fmt.Errorf("%w: a shorter answer failed its replay: %w", ErrInternal, err)
	}
	if better.Cost() >= bound {
		return fmt.Errorf("%w: an answer of %s was taken for one below %d", ErrInternal, better.InWords(better.Cost()), bound)
	}
	a.Better = append([]puzzle.Point{}, presses...)
	switch {
	case a.result.Kind() == answer.Distance && (better.Cost() < a.result.LowerBound || a.result.Status == answer.Unsolvable):
		a.accept(Unchecked, "")
		a.Fault = fmt.Errorf("there is a word of weight %d, though the result says that none is so light", better.Cost())
		if c, isCode := a.question.(interface{ Sides() []codes.Side }); isCode && len(c.Sides()) == 2 {
			a.Fault = fmt.Errorf("%w; if it is for one side alone, name that side here too", a.Fault)
		}
	case better.Cost() < a.result.LowerBound:
		a.refute("it can be solved in "+better.InWords(better.Cost()), a.result.LowerBound)
	}
	return nil
}

// refuteClosest takes free presses that should leave fewer bulbs wrong than the result's lower bound.
func (a *audit) refuteClosest(presses []puzzle.Point) error {
	if a.puzzle.Restricted() {
		a.Obstacle = errors.New("free presses come closer, and the checker has no search for restricted ones")
		return nil
	}
	game := verify.NewPlayer(a.puzzle)
	err := verify.Play(game, presses, a.options.Notation)
	wrong := countWrong(game)
	if err != nil || wrong >= a.result.Closest.LowerBound {
		return fmt.Errorf("%w: a closer answer failed its replay", ErrInternal)
	}
	a.Better = append([]puzzle.Point{}, presses...)
	a.refute(fmt.Sprintf("other presses leave %d wrong", wrong), a.result.Closest.LowerBound)
	return nil
}

func (a *audit) refute(fact string, bound int) {
	a.accept(Unchecked, "")
	if a.result.Status == answer.Optimal {
		a.Fault = fmt.Errorf("it is called optimal at %d, but %s", bound, fact)
	} else {
		a.Fault = fmt.Errorf("its lower bound of %d is false, as %s", bound, fact)
	}
}
