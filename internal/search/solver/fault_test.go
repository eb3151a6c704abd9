package solver_test

import (
	"context"
	"errors"
	"testing"

	"relight/answer"
	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/rule"
	"relight/internal/search/solver"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// faultySystem spoils what a real system computes.
type faultySystem struct {
	rule.System
	solve      func(context.Context, gf2.Vector) (gf2.Vector, *rule.Witness, error)
	invariants *coset.Space
}

func (f faultySystem) Solve(ctx context.Context, wrong gf2.Vector) (gf2.Vector, *rule.Witness, error) {
	return f.solve(ctx, wrong)
}

func (f faultySystem) Invariants() *coset.Space { return f.invariants }

// withFault returns options under which a puzzle's system has a fault.
func withFault(t *testing.T, p *puzzle.Puzzle, spoil func(*faultySystem)) solve.Options {
	cache := new(solve.Cache)
	real := oracle.Must(solver.BinarySystem(t.Context(), p, solver.Options{Cache: cache}))(t)
	faulty := faultySystem{real, real.Solve, real.Invariants()}
	spoil(&faulty)
	solver.ReplaceSystems(cache, faulty)
	return solve.Options{Cache: cache}
}

func TestAnAnswerThatFailsItsCheckIsNotReturned(t *testing.T) {
	p := oracle.Parse("010/111/010", puzzle.Settings{Game: puzzle.Classic})
	for name, witness := range map[string]*rule.Witness{"presses": nil, "witness": {Rows: []int{1}}} {
		options := withFault(t, p, func(f *faultySystem) {
			f.solve = func(_ context.Context, wrong gf2.Vector) (gf2.Vector, *rule.Witness, error) {
				return wrong, witness, nil
			}
		})
		if r, err := solve.Solve(t.Context(), p, options); r != nil || !errors.Is(err, solve.ErrInternal) {
			t.Errorf("false %s: got %+v (%v)", name, r, err)
		}
	}
}

func TestAStopBeforeAnySequenceGivesUnknown(t *testing.T) {
	t.Parallel()
	p := oracle.Parse("010/111/010", puzzle.Settings{Game: puzzle.Classic})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := withFault(t, p, func(f *faultySystem) {
		f.solve = func(ctx context.Context, _ gf2.Vector) (gf2.Vector, *rule.Witness, error) {
			cancel()
			<-ctx.Done()
			return gf2.Vector{}, nil, ctx.Err()
		}
	})
	for _, find := range []func(context.Context, *puzzle.Puzzle, solve.Options) (*answer.Result, error){solve.Solve, solve.Closest} {
		r, err := find(ctx, p, options)
		if err != nil || r.Status != answer.Unknown || r.LowerBound != 0 || r.Reason != "the search was interrupted" {
			t.Errorf("got %+v (%v)", r, err)
		}
	}
}

func TestAFaultInClosestIsInternal(t *testing.T) {
	p := oracle.Parse("1000/0000/0000/0000", puzzle.Settings{Game: puzzle.Classic})
	options := withFault(t, p, func(f *faultySystem) {
		failing := func(context.Context, func(int, int) uint64) ([]uint64, error) { return nil, errors.New("fault") }
		f.invariants = coset.NewSpace(failing, f.invariants.Blocks()...)
	})
	if r, err := solve.Closest(t.Context(), p, options); !errors.Is(err, solve.ErrInternal) {
		t.Errorf("got %+v (%v)", r, err)
	}
}
