package page

// The proof that a puzzle is unsolvable, as marks on the board and in words that refer to them.

import (
	"fmt"
	"slices"
	"strconv"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/internal/rule/finite"
	"relight/puzzle"
)

// explainWitness returns a digit for each cell, its weight, and the argument.
func explainWitness(p *puzzle.Puzzle, proof answer.Proof) (digits, reason string) {
	if proof.Kind == answer.Pairs {
		return "", "An odd number of pairs of wrong lights touch. A legal switch changes that number by an even " +
			"amount, so it never falls to 0."
	}
	weights := finite.Weights(p, proof)
	text := make([]byte, len(weights))
	for i, weight := range weights {
		text[i] = '0' + weight
	}
	press := "press"
	if barred(p) != nil { // the argument says nothing of those
		press = "allowed press"
	}
	if p.States() == 2 {
		return string(text), explainParity(p, weights, press)
	}
	return string(text), explainWeights(p, weights, press)
}

func explainParity(p *puzzle.Puzzle, weights []uint8, press string) string {
	marked, wrong := 0, 0
	for i, weight := range weights {
		marked += int(weight)
		if p.Start().Cells[i] != p.Goal().Cells[i] {
			wrong += int(weight)
		}
	}
	if marked == 1 {
		return "The marked bulb is wrong, and no " + press + " toggles it."
	}
	rule := fmt.Sprintf("Every %s toggles an even number of the %d marked bulbs.", press, marked)
	if p.Settings().Goal == puzzle.GoalSame {
		return fmt.Sprintf("%s They start with %d on and %d off. Both numbers are odd and stay odd, so neither "+
			"falls to 0.", rule, wrong, marked-wrong)
	}
	return fmt.Sprintf("%s They start with %d wrong. That number is odd and stays odd, so it never falls to 0.",
		rule, wrong)
}

func explainWeights(p *puzzle.Puzzle, weights []uint8, press string) string {
	remainder := func(b puzzle.Board) (sum int) {
		for i, cell := range b.Cells {
			sum = (sum + int(weights[i])*cell.State()) % p.States()
		}
		return sum
	}
	var goals []string
	for _, fixed := range p.FixedGoals() {
		goals = append(goals, strconv.Itoa(remainder(fixed.Goal())))
	}
	slices.Sort(goals)
	goals = slices.Compact(goals)
	wanted := goals[0]
	if len(goals) > 1 {
		wanted = "one of " + phrase.Choices(goals)
	}
	return fmt.Sprintf("Multiply the state of each marked bulb by its weight, add these up, and divide by %d. "+
		"No %s changes the remainder. It is %d at the start, but %s at the goal.",
		p.States(), press, remainder(p.Start()), wanted)
}
