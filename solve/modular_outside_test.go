package solve_test

import (
	"strings"
	"testing"

	"relight/answer"
	"relight/encode"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

func TestOutsideSolversAgreeWithMoreStates(t *testing.T) {
	t.Parallel()
	// Every solver gets a few puzzles, and the three with a format of their own get every number of states.
	for i, s := range peers {
		t.Run(strings.Fields(s.command)[0]+"/"+string(s.format), func(t *testing.T) {
			count := 2
			if s.command == cbc.command || s.command == cadical.command || s.format == encode.OPB {
				count = 9
			}
			for seed := i * 9; seed < i*9+count; seed++ {
				rng := oracle.Rand(seed)
				states, goal := 2+(seed+i)%9, puzzle.GoalOff
				if states == 2 || rng.IntN(3) == 0 {
					goal = puzzle.GoalSame
				}
				p := oracle.SmallPuzzle(rng, states, goal)
				s.mustAgree(t, p, false)
				s.mustAgree(t, p, true)
			}
		})
	}
}

func TestASolverChecksAnswersWithMoreStates(t *testing.T) {
	oracle.Program(t, "cadical")
	audit := func(p *puzzle.Puzzle, r *answer.Result) *solve.Finding {
		return oracle.Must(solve.Audit(t.Context(), p, r, solve.AuditOptions{Solver: "cadical"}))(t)
	}
	dial := oracle.Parse("[1] (0)", puzzle.Settings{Game: puzzle.Buttons, States: 10, Start: "2"})
	r := mustSolve(t, dial, solve.Options{})
	if finding := audit(dial, r); len(r.Presses) != 9 || finding.Claim != solve.Confirmed {
		t.Errorf("%d steps: %+v", len(r.Presses), finding)
	}
	for range 10 {
		r.Presses = append(r.Presses, r.Presses[0])
		r.LowerBound++
	}
	if finding := audit(dial, r); finding.Fault == nil || len(finding.Better) != 9 {
		t.Errorf("a whole turn too many: %+v", finding)
	}

	either := oracle.Parse("101/000/101", puzzle.Settings{Game: puzzle.Classic, Goal: puzzle.GoalSame})
	if finding := audit(either, mustSolve(t, either, solve.Options{})); finding.Claim != solve.Confirmed {
		t.Errorf("either colour: %+v", finding)
	}
}

// Here cbc's presolve removes every row, and can take a fraction for a quotient.
func TestCbcRefutesAPuzzleThatOnlyAQuotientRulesOut(t *testing.T) {
	s := puzzle.Settings{Game: puzzle.Buttons, States: 6, Start: "03225"}
	cbc.mustRefute(t, oracle.Parse("[00000] (4,1,3) (0,4,1) (1,3) (2,1,4)", s), true, nil)
}
