package solve_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"relight/answer"
	"relight/internal/rule/finite"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// eachMixed runs a check on puzzles that mix costs, locks, free bulbs, lines, blocks and amounts.
func eachMixed(t *testing.T, count int, check func(seed int, p *puzzle.Puzzle, truth oracle.Truth) error) {
	t.Parallel()
	for seed := range oracle.Scaled(count) {
		m := oracle.NewMixed(oracle.Rand(seed), 1<<12)
		if err := check(seed, m.Puzzle, m.Truth()); err != nil {
			t.Fatalf("seed %d, %s, %+v: %v", seed, m.Text, m.Truth(), err)
		}
	}
}

func checkMinimum(r *answer.Result, err error, truth oracle.Truth) error {
	if err == nil && (!r.Proven() || r.HasPresses() != (truth.Optima > 0) || r.Cost() != truth.Least) {
		return fmt.Errorf("got %+v", r)
	}
	return err
}

func TestEveryEngineSolvesMixedPuzzles(t *testing.T) {
	eachMixed(t, 1500, func(seed int, p *puzzle.Puzzle, truth oracle.Truth) error {
		for _, engine := range solve.Engines() {
			if engine == solve.PB && seed%10 != 0 {
				continue
			}
			options := solve.Options{Engine: engine}
			r, err := solve.Solve(t.Context(), p, options)
			if errors.Is(err, solve.ErrUnsuitedEngine) && engine != solve.Auto {
				continue
			}
			if err := checkMinimum(r, err, truth); err != nil {
				return fmt.Errorf("%s: %w", engine, err)
			}
			if engine == solve.PB || engine == solve.Treewidth && finite.IsModular(p) {
				continue
			}
			listed := map[string]bool{}
			counted, countErr := solve.CountShortest(t.Context(), p, options)
			all, err := solve.AllShortest(t.Context(), p, options, func(r *answer.Result) bool {
				listed[fmt.Sprint(r.Presses)] = true
				return r.Cost() == truth.Least
			})
			if errors.Is(err, solve.ErrUnsuitedEngine) && (engine == solve.Branch || engine == solve.Dolls) ||
				engine == solve.Clusters && p.Costs() != nil && slices.Min(p.Costs()) == 0 {
				continue // a bound had settled the minimum before the engine saw the kernel
			} else if err := errors.Join(countErr, err); err != nil {
				return fmt.Errorf("%s: %w", engine, err)
			}
			if want := int64(truth.Optima); !counted.Proven() || counted.Count.Int64() != want || all.Count.Int64() != want ||
				len(listed) != truth.Optima {
				return fmt.Errorf("%s counts %v, and lists %v, of which %d differ", engine, counted, all.Count, len(listed))
			}
		}
		return nil
	})
}

func TestTheCheckerProvesMixedPuzzles(t *testing.T) {
	eachMixed(t, 1500, func(seed int, p *puzzle.Puzzle, truth oracle.Truth) error {
		stored := oracle.Must(json.Marshal(oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)))(t)
		r := oracle.Must(answer.ParseJSON(string(stored)))(t)
		if f, err := solve.Audit(t.Context(), p, r, solve.AuditOptions{}); err != nil || f.Claim != solve.Proved {
			return fmt.Errorf("%s is judged %+v (%v)", stored, f, err)
		}

		tooHigh := answer.Result{Statement: r.Statement, Status: answer.Unknown, LowerBound: truth.Least + 1}
		if f, err := solve.Audit(t.Context(), p, &tooHigh, solve.AuditOptions{}); err != nil ||
			(f.Fault != nil) != r.HasPresses() {
			return fmt.Errorf("a bound that is 1 too high is judged %+v (%v)", f, err)
		}

		// Making one press as often as there are states changes nothing but the cost.
		for press := 0; r.HasPresses() && press < p.Presses(); press++ {
			forged := *r
			forged.SetPresses(p, slices.Concat(r.Presses, slices.Repeat([]puzzle.Point{p.PressAt(press)}, p.States())))
			forged.LowerBound, forged.Proof = forged.Cost(), answer.Proof{}
			f, err := solve.Audit(t.Context(), p, &forged, solve.AuditOptions{})
			if err != nil || (f.Fault == nil) != (p.CanPress(press) && forged.Cost() == r.Cost()) {
				return fmt.Errorf("%+v is judged %+v (%v)", forged, f, err)
			}
		}
		if p.Costs() != nil {
			return nil
		}
		r, err := solve.Closest(t.Context(), p, solve.Options{})
		if err != nil || !r.Proven() || r.Closest.Wrong != truth.FewestWrong {
			return fmt.Errorf("the closest is %+v (%v)", r, err)
		}
		if f, err := solve.Audit(t.Context(), p, r, solve.AuditOptions{}); err != nil || f.Fault != nil ||
			f.Claim != solve.Proved && p.States() == 2 {
			return fmt.Errorf("the closest is judged %+v (%v)", f, err)
		}
		return nil
	})
}

func TestHintsAndShardsOfMixedPuzzles(t *testing.T) {
	eachMixed(t, 600, func(seed int, p *puzzle.Puzzle, truth oracle.Truth) error {
		if p.Settings().Goal != puzzle.GoalSame {
			var shards []*answer.Result
			for index := range 3 {
				shards = append(shards, oracle.Must(solve.Shard(t.Context(), p, index+1, 3, solve.Options{}))(t))
			}
			r, _, err := solve.Merge(t.Context(), p, shards)
			if err := checkMinimum(r, err, truth); err != nil {
				return fmt.Errorf("merged: %w", err)
			}
		}

		// Each position is entered afresh, so no record of the moves can keep the hints from going round.
		var played answer.Result
		for at := p; len(played.Presses) < 1000; {
			next := oracle.Must(solve.Hint(t.Context(), at, solve.Options{}))(t).Presses
			if len(next) == 0 {
				break
			}
			played.SetPresses(p, append(played.Presses, next[0]))
			at = oracle.Must(p.WithStart(oracle.Must(solve.Apply(at, next[:1]))(t).Start()))(t)
		}
		if played.Cost() != truth.Least || len(played.Presses) == 1000 {
			return fmt.Errorf("the hints are %v", played.Presses)
		}
		return nil
	})
}

func TestOutsideSolversAgreeOnMixedPuzzles(t *testing.T) {
	for _, name := range []string{"cbc", "clasp"} {
		oracle.Program(t, name)
	}
	eachMixed(t, 120, func(seed int, p *puzzle.Puzzle, truth oracle.Truth) error {
		for _, raw := range []bool{false, true} {
			var model bytes.Buffer
			if err := solve.Export(t.Context(), &model, p, solve.ExportOptions{Format: "opb", Raw: raw}); err != nil {
				return err
			}
			clasp := exec.Command("clasp", "--quiet=1")
			clasp.Stdin = &model
			output, _ := clasp.Output() // its exit code is its verdict
			r, err := solve.Import(t.Context(), p, bytes.NewReader(output))
			if err != nil || r.HasPresses() != (truth.Optima > 0) || r.Cost() != truth.Least {
				return fmt.Errorf("clasp's answer is %+v (%v)", r, err)
			}
		}
		r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
		if r.Cost() == 0 && r.HasPresses() || r.Cost() > 1e5 { // cbc's tolerances are too wide to tell such costs apart
			return nil
		}
		if f, err := solve.Audit(t.Context(), p, r, solve.AuditOptions{Solver: "cbc"}); err != nil || f.Claim != solve.Confirmed {
			return fmt.Errorf("with cbc it is judged %+v (%v)", f, err)
		}
		return nil
	})
}
