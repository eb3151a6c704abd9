package solve_test

import (
	"encoding/json"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// mutate changes a result in one of the ways that a forger might.
func mutate(r *answer.Result, p *puzzle.Puzzle, rng *rand.Rand) {
	anywhere := func() puzzle.Point { return p.PointAt(rng.IntN(p.Presses())) }
	at := rng.IntN(len(r.Presses) + 1)
	switch rng.IntN(11) {
	case 0:
		r.Presses = slices.Insert(r.Presses, at, anywhere())
	case 1:
		twice := anywhere()
		r.Presses = slices.Insert(slices.Insert(r.Presses, at, twice), rng.IntN(at+1), twice)
		r.LowerBound += 2
	case 2:
		r.Presses = slices.Delete(r.Presses, at, min(at+1, len(r.Presses)))
	case 3:
		rng.Shuffle(len(r.Presses), func(i, j int) { r.Presses[i], r.Presses[j] = r.Presses[j], r.Presses[i] })
	case 4:
		r.LowerBound += rng.IntN(5) - 2
	case 5:
		r.Status = []answer.Status{answer.Optimal, answer.Feasible, answer.Unsolvable, answer.Unknown}[rng.IntN(4)]
	case 6:
		r.Proof.Kind = []answer.ProofKind{
			answer.Parity, answer.Pairs, answer.Unique, answer.Cut, answer.Count, answer.Search, "",
		}[rng.IntN(7)]
	case 7:
		r.Proof.Rows = append(r.Proof.Rows, rng.IntN(r.Height+2))
	case 8:
		r.Proof.Columns = append(r.Proof.Columns, rng.IntN(r.Width+2))
	case 9:
		r.Proof.Bulbs = append(r.Proof.Bulbs, anywhere())
	default:
		r.Closest = &answer.Closeness{Wrong: rng.IntN(4), LowerBound: rng.IntN(4)}
	}
}

// isTrue judges a result's status and bounds by brute force.
func isTrue(r *answer.Result, p *puzzle.Puzzle, d oracle.Distances) bool {
	wrong := oracle.Wrong(p)
	steps, solvable := d[wrong]
	if r.Status == answer.Unsolvable {
		return !solvable
	}
	toggles := oracle.Toggles(p.Start(), p.Settings())
	for _, at := range r.Presses {
		press, _ := p.Start().Index(at)
		if r.Settings.Press != puzzle.PressAny && wrong>>press&1 == 0 {
			return false
		}
		wrong ^= toggles[press]
	}
	if r.Closest != nil {
		fewest := d.FewestWrong(oracle.Wrong(p))
		return r.Closest.Wrong == fewest && r.Closest.LowerBound == fewest && bits.OnesCount32(wrong) == fewest &&
			(fewest > 0 || len(r.Presses) == steps)
	}
	return wrong == 0 && len(r.Presses) == steps && r.LowerBound == steps
}

// mustAuditRightly is for a result that counting finds no fault in. The searches must refute
// it just if its lower bound is false.
func mustAuditRightly(t *testing.T, p *puzzle.Puzzle, r *answer.Result, d oracle.Distances) {
	t.Helper()
	steps, solvable := d[oracle.Wrong(p)]
	isFalse := solvable && steps < r.LowerBound
	if r.Closest != nil {
		isFalse = d.FewestWrong(oracle.Wrong(p)) < r.Closest.LowerBound
	}
	f := oracle.Must(solve.Audit(t.Context(), p, r, solve.AuditOptions{}))(t)
	if f.Obstacle != nil && r.Closest != nil && r.Settings.Press != puzzle.PressAny {
		return
	}
	// With nothing wrong, an optimal closest state may have spare steps. It is then valid, but not proved.
	spare := r.Closest != nil && r.Closest.Wrong == 0 && r.Status == answer.Optimal && steps < len(r.Presses)
	switch {
	case (f.Fault != nil) != isFalse, (f.Better != nil) != (isFalse || spare), f.Obstacle != nil,
		f.Claim == solve.Proved && !isTrue(r, p, d),
		f.Claim != solve.Proved && r.Status == answer.Optimal && !isFalse && !spare:
		t.Fatalf("%+v %s: %+v is judged %+v", p.Settings(), p.Start(), r, f)
	}
}

func TestFalseResultsAreNeverProved(t *testing.T) {
	t.Parallel()
	proofs, refusals := map[answer.ProofKind]int{}, 0
	for seed := range oracle.Scaled(200) {
		rng := oracle.Rand(seed)
		p := oracle.GridPuzzle(rng, 12)
		if seed%3 == 0 {
			like := oracle.Blank(2+2*rng.IntN(3), 2, puzzle.Off, []puzzle.Settings{{}, {}, cross}[rng.IntN(3)])
			p = oracle.WithWrong(like, rng.Uint32())
		}
		find := solve.Solve
		if seed%4 == 1 {
			find = solve.Closest
		}
		stored := oracle.Must(json.Marshal(oracle.Must(find(t.Context(), p, solve.Options{}))(t)))(t)
		d := oracle.DistancesOf(p)
		if seed%4 == 1 {
			d = oracle.DistancesOf(p.Unrestricted())
		}
		for round := range 150 {
			var r answer.Result
			if err := json.Unmarshal(stored, &r); err != nil {
				t.Fatalf("%s: %v", stored, err)
			}
			for range (round + 49) / 50 {
				mutate(&r, p, rng)
			}
			// Half of the time, the claim is also moved to another board.
			board := p
			if round%2 == 1 {
				board = oracle.WithWrong(p, oracle.Wrong(p)^1<<rng.IntN(p.Presses()))
			}
			proved, err := solve.Verify(board, &r, answer.XY(p))
			if err == nil && round%5 == 0 {
				mustAuditRightly(t, board, &r, d)
			}
			switch {
			case proved && !isTrue(&r, board, d):
				t.Fatalf("%+v %s: proved the false result %+v", p.Settings(), board.Start(), r)
			case round == 0 && (err != nil || proved != (r.Proof.Kind != answer.Search)):
				t.Fatalf("%s: proved %v (%v)", stored, proved, err)
			case proved:
				proofs[r.Proof.Kind]++
			case err != nil:
				refusals++
			}
		}
	}
	if proofs[answer.Parity] == 0 || proofs[answer.Cut] == 0 || proofs[answer.Unique] == 0 || refusals == 0 {
		t.Errorf("the test is too weak: proofs %v, refusals %d", proofs, refusals)
	}
}

func TestForgedProofsOnTheInfiniteGrid(t *testing.T) {
	p := oracle.Parse("11011", infinite)
	longer := append(mustSolve(t, p, solve.Options{}).Presses, puzzle.Point{X: -5, Y: 0}, puzzle.Point{X: -5, Y: 0})
	for _, r := range []answer.Result{
		{Status: answer.Unsolvable, Proof: answer.Proof{Kind: answer.Pairs}},
		{Status: answer.Unsolvable, Proof: answer.Proof{Kind: answer.Parity, Bulbs: []puzzle.Point{{X: 1, Y: 1}}}},
		{Status: answer.Optimal, Presses: longer, LowerBound: len(longer), Proof: answer.Proof{Kind: answer.Count}},
	} {
		if proved, err := solve.Verify(p, &r, answer.XY(p)); proved || err == nil {
			t.Errorf("%+v: proved %v, error %v", r, proved, err)
		}
	}
}
