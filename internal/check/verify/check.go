package verify

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
)

// Check replays a result and checks what it claims. The error names the first
// fault. Proved is true if the proof of the result's status was confirmed.
func Check(p *puzzle.Puzzle, r *answer.Result, n answer.Notation) (proved bool, err error) {
	if r.HasPresses() {
		if err := replay(p, r, n); err != nil {
			return false, err
		}
	}
	if err := checkBounds(r); err != nil {
		return false, err
	}
	proved, err = checkProof(p, r)
	if err != nil {
		return false, fmt.Errorf("the proof does not hold: %w", err)
	}
	return proved, nil
}

// Play makes the presses in turn, and stops at the first that is illegal.
func Play(game Player, presses []puzzle.Point, n answer.Notation) error {
	for i, at := range presses {
		if err := game.Press(at); err != nil {
			return fmt.Errorf("step %d is illegal: %s %w", i+1, n.Name(at), err)
		}
	}
	return nil
}

func replay(p *puzzle.Puzzle, r *answer.Result, n answer.Notation) error {
	game := NewPlayer(p)
	if err := Play(game, r.Presses, n); err != nil {
		return err
	}
	if err := checkCost(p, r); err != nil {
		return err
	}
	const maxNamed = 8
	var names []string
	wrong := 0
	for at := range game.Wrong() {
		wrong++
		if wrong <= maxNamed {
			names = append(names, n.BulbName(at))
		}
	}
	if wrong > maxNamed {
		names = append(names, "...")
	}
	switch {
	case r.Closest != nil && wrong != r.Closest.Wrong:
		return fmt.Errorf("the presses leave %s wrong, but the result says %d",
			phrase.Count(wrong, "bulb"), r.Closest.Wrong)
	case r.Closest == nil && wrong > 0:
		return fmt.Errorf("%s left wrong after %s: %s",
			phrase.Count(wrong, "bulb"), phrase.Count(len(r.Presses), "step"), strings.Join(names, " "))
	}
	return nil
}

// checkCost takes presses that exist. A bare list need not say what it costs.
func checkCost(q answer.Question, r *answer.Result) error {
	cost := 0
	for i := 0; q.Costs() != nil && i < len(r.Presses); i++ {
		press, _ := q.PressIndex(r.Presses[i])
		cost += int(q.Costs()[press])
	}
	if q.Costs() != nil && (r.Status != "" || r.TotalCost != 0) && cost != r.Cost() {
		return fmt.Errorf("the presses cost %d, but the result says %d", cost, r.Cost())
	}
	return nil
}

// checkBounds checks that the status and the lower bound fit what the result itself reaches.
func checkBounds(r *answer.Result) error {
	bound, reached := r.Bounds()
	switch {
	case r.Closest != nil && (r.Status == answer.Unsolvable || r.Costs != nil || r.LowerBound != 0 || r.MaxSteps != nil):
		return errors.New("a closest state always exists, and has no bound on its steps")
	case !r.HasPresses():
		return nil
	case bound > reached:
		return fmt.Errorf("the lower bound of %d is false, as the result itself reaches %d", bound, reached)
	case r.Status == answer.Optimal && bound != reached:
		return fmt.Errorf("the result is called optimal at %d, but its lower bound is %d", reached, bound)
	}
	return nil
}

func checkProof(p *puzzle.Puzzle, r *answer.Result) (proved bool, err error) {
	kind := r.Proof.Kind
	showsUnsolvable := kind == answer.Parity || kind == answer.Weighted || kind == answer.Pairs
	switch {
	case r.Status == answer.Unsolvable && !showsUnsolvable:
		return false, errors.New("an unsolvable result needs a witness")
	case showsUnsolvable:
		leastWrong, err := checkUnsolvable(p, r.Proof)
		if err != nil {
			return false, err
		}
		if r.Closest != nil {
			return r.Status == answer.Optimal && r.Closest.Wrong == leastWrong, nil
		}
		return r.Status == answer.Unsolvable, nil
	case r.Status != answer.Optimal:
		return false, nil
	case r.Closest != nil && r.Closest.Wrong > 0:
		return false, nil
	case r.Closest != nil && r.Cost() == 0:
		return true, nil
	}
	var fewest int
	switch kind {
	case answer.Unique, answer.Cut:
		fewest, err = cutBound(p, r.Presses, r.Proof)
		if err != nil {
			return false, err
		}
	case answer.Count:
		fewest = countBound(p)
	default:
		return false, nil
	}
	// A closest state with nothing wrong does not claim the fewest steps, but it is called proved only if it has them.
	if fewest != r.Cost() && r.Closest == nil {
		return false, fmt.Errorf("it shows that %s are needed, not %d", r.InWords(fewest), r.Cost())
	}
	return fewest == r.Cost(), nil
}

// countBound returns the steps that plain counting shows to be needed. On the infinite
// grid a step mends at most one light, so that is the number of wrong lights. In every
// other game it is 0.
func countBound(p *puzzle.Puzzle) int {
	wrong, _ := NewPlayer(p).(infinitePlayer)
	return len(slices.Collect(wrong.lights))
}
