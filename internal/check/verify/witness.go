package verify

import (
	"errors"
	"fmt"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
)

// checkUnsolvable confirms a witness, and returns how many bulbs it shows must
// stay wrong.
func checkUnsolvable(p *puzzle.Puzzle, proof answer.Proof) (leastWrong int, err error) {
	wrong, infinite := NewPlayer(p).(infinitePlayer)
	switch {
	case infinite != (proof.Kind == answer.Pairs), proof.Kind == answer.Parity && p.States() != 2:
		return 0, fmt.Errorf("a proof of kind %q does not apply to this game", proof.Kind)
	case infinite:
		return 2, checkPairs(wrong)
	}
	return 1, checkInvariant(p, proof)
}

// checkPairs counts the pairs of wrong lights that touch. A legal switch changes
// their number by an even amount, so an odd number never falls to none.
func checkPairs(wrong infinitePlayer) error {
	ends := 0
	for at := range wrong.lights {
		ends += wrong.neighbours(at)
	}
	if ends/2%2 == 0 {
		return fmt.Errorf("%d pairs of wrong lights touch, which is even", ends/2)
	}
	return nil
}

// checkInvariant confirms a witness that gives each bulb a weight. Add up weight times state,
// modulo the number of states. If no press changes that sum, a goal with another sum is out of
// reach. With two states, the weights are 1 for a set of bulbs, and the sum is a parity.
func checkInvariant(p *puzzle.Puzzle, proof answer.Proof) error {
	weights, err := witnessWeights(p, proof)
	if err != nil {
		return err
	}
	sameSum, changed := "an even number of its bulbs are wrong", "toggles an odd number of its bulbs"
	if proof.Kind == answer.Weighted {
		sameSum, changed = "the start and the goal have the same weighted sum", "changes the weighted sum"
	}
	sum := func(b puzzle.Board) (sum int) {
		for i, cell := range b.Cells {
			if weights[i] != 0 {
				sum = (sum + int(weights[i])*cell.State()) % p.States()
			}
		}
		return sum
	}
	for bulb, weight := range weights {
		if weight != 0 && !p.Matters(bulb) {
			return fmt.Errorf("it counts %s, which may end in any state", answer.XY(p).BulbName(p.PointAt(bulb)))
		}
	}
	for _, fixed := range p.FixedGoals() {
		if sum(p.Start()) == sum(fixed.Goal()) {
			return errors.New(sameSum)
		}
	}
	for press, change := range sumChanges(p, weights) {
		if change != 0 && p.CanPress(press) {
			return fmt.Errorf("pressing %s %s", answer.XY(p).Name(p.PressAt(press)), changed)
		}
	}
	return nil
}

// witnessWeights returns the weight of each bulb. In a parity proof that is 1 for the bulbs that
// lie in an odd number of the rows, columns and bulbs that it lists.
func witnessWeights(p *puzzle.Puzzle, proof answer.Proof) ([]uint8, error) {
	b := p.Start()
	rows, columns, err := lineSets(b, proof)
	if err != nil {
		return nil, err
	}
	weights := make([]uint8, 0, len(b.Cells))
	for y := b.Height; y >= 1; y-- {
		for x := 1; x <= b.Width; x++ {
			weights = append(weights, uint8(oneIf(rows[y] != columns[x] && b.Cells[len(weights)] != puzzle.Missing)))
		}
	}
	if proof.Kind == answer.Weighted && len(proof.Weights) != len(proof.Bulbs) {
		return nil, fmt.Errorf("it has %s for %s",
			phrase.Count(len(proof.Weights), "weight"), phrase.Count(len(proof.Bulbs), "bulb"))
	}
	for k, at := range proof.Bulbs {
		weight := 1
		if proof.Kind == answer.Weighted {
			weight = proof.Weights[k]
		}
		i, known := p.Index(at)
		switch {
		case !known || i >= len(b.Cells) || b.Cells[i] == puzzle.Missing:
			return nil, fmt.Errorf("there is no bulb at (%d,%d)", at.X, at.Y)
		case weight < 0 || weight >= p.States():
			return nil, fmt.Errorf("a weight is from 0 to %d, not %d", p.States()-1, weight)
		}
		weights[i] = (weights[i] + uint8(weight)) % uint8(p.States())
	}
	return weights, nil
}

// lineSets marks the proof's rows by Y and its columns by X.
func lineSets(b puzzle.Board, proof answer.Proof) (rows, columns []bool, err error) {
	mark := func(what string, lines []int, count int) []bool {
		marked := make([]bool, count+1)
		for _, line := range lines {
			if line < 1 || line > count {
				err = fmt.Errorf("there is no %s %d", what, line)
				break
			}
			marked[line] = !marked[line]
		}
		return marked
	}
	rows = mark("row", proof.Rows, b.Height)
	columns = mark("column", proof.Columns, b.Width)
	return rows, columns, err
}

// sumChanges says what each press adds to the weighted sum: the weights of the bulbs that it reaches.
func sumChanges(p *puzzle.Puzzle, weights []uint8) []uint8 {
	b := p.Start()
	states := uint8(p.States())
	add := func(sum *uint8, weight uint8) { *sum = (*sum + weight) % states }
	changes := make([]uint8, p.Presses())
	switch rule := p.Rule().(type) {
	case puzzle.RowColumn:
		rows, columns := make([]uint8, b.Height+1), make([]uint8, b.Width+1)
		for bulb, weight := range weights {
			if weight != 0 {
				at := p.PointAt(bulb)
				add(&rows[at.Y], weight)
				add(&columns[at.X], weight)
			}
		}
		for press := range changes {
			at := p.PointAt(press)
			add(&changes[press], rows[at.Y]+columns[at.X]+states-weights[press]) // both lines hold its own bulb
		}
	case puzzle.Stencil:
		for bulb, weight := range weights {
			if weight == 0 {
				continue
			}
			for _, offset := range rule.Offsets {
				if press, ok := shift(b, p.PointAt(bulb), -offset.Right, -offset.Down, rule.Wrap); ok {
					add(&changes[press], weight)
				}
			}
		}
	case puzzle.Wiring:
		for press, bulbs := range rule.Toggles {
			for _, bulb := range bulbs {
				add(&changes[press], weights[bulb])
			}
		}
	}
	return changes
}
