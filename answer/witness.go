package answer

// The proofs that a puzzle is unsolvable, in words.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"relight/puzzle"
)

// maxNamed is how many rows or bulbs a sentence lists.
const maxNamed = 12

func (n Notation) explainParity(p Proof, press string) string {
	var rows, columns, bulbs []string
	for _, row := range p.Rows {
		if n.height != 0 {
			// Counted from the top, the rows come in reverse. A sentence needs only a few.
			rows = append([]string{strconv.Itoa(int(n.height) + 1 - row)}, rows[:min(len(rows), maxNamed)]...)
		} else {
			rows = append(rows, strconv.Itoa(row))
		}
	}
	for _, column := range p.Columns {
		columns = append(columns, strconv.Itoa(column))
	}
	for _, bulb := range p.Bulbs[:min(len(p.Bulbs), maxNamed+1)] {
		bulbs = append(bulbs, n.BulbName(bulb))
	}
	origin := ""
	if len(rows) > 0 && n.height == 0 {
		origin = "; row 1 is the bottom one"
	}
	const twins = "%s differ in parity, and no %s changes that (count the wrong bulbs in each%s)"
	switch named := len(rows) + len(columns) + len(bulbs); {
	case named > maxNamed:
		return "every " + press + " toggles an even number of the bulbs that the JSON proof lists, " +
			"and an odd number of them are wrong"
	case named == 2 && len(rows) == 2:
		return fmt.Sprintf(twins, enumerate("row", rows), press, origin)
	case named == 2 && len(columns) == 2:
		return fmt.Sprintf(twins, enumerate("column", columns), press, origin)
	case named == 1 && len(bulbs) == 1:
		return fmt.Sprintf("%s is wrong, and no %s toggles it", enumerate(n.noun(), bulbs), press)
	}
	var sets []string
	for _, set := range []string{enumerate("row", rows), enumerate("column", columns), enumerate(n.noun(), bulbs)} {
		if set != "" {
			sets = append(sets, set)
		}
	}
	if len(sets) > 1 {
		sets[len(sets)-1] += " (but not where they cross" + origin + ")"
	} else if origin != "" {
		sets[0] += " (" + origin[2:] + ")"
	}
	return fmt.Sprintf("an odd number are wrong among %s, and every %s toggles an even number of these",
		strings.Join(sets, " with "), press)
}

// enumerate writes "row 2" or "rows 2, 3 and 5".
func enumerate(noun string, names []string) string {
	switch last := len(names) - 1; last {
	case -1:
		return ""
	case 0:
		return noun + " " + names[0]
	default:
		return noun + "s " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
}

func (n Notation) explainWeights(p Proof, states int, press string) string {
	const unchanged = "no %s changes %s, modulo %d, and the start and the goal differ in it"
	states = cmp.Or(states, 2)
	if len(p.Bulbs) > maxNamed || len(p.Weights) != len(p.Bulbs) {
		return fmt.Sprintf(unchanged, press, "the weighted sum of the states that the JSON proof lists", states)
	}
	var bulbs, weights []string
	for i, bulb := range p.Bulbs {
		bulbs = append(bulbs, n.BulbName(bulb))
		weights = append(weights, strconv.Itoa(p.Weights[i]))
	}
	sum := "the sum of the states of " + enumerate(n.noun(), bulbs)
	if slices.ContainsFunc(p.Weights, func(weight int) bool { return weight != 1 }) {
		sum += " with the " + enumerate("weight", weights)
	}
	return fmt.Sprintf(unchanged, press, sum, states)
}

// noun returns the puzzle's word for a bulb.
func (n Notation) noun() string {
	if n.lightsFromZero {
		return "light"
	}
	return "bulb"
}

func (r *Result) everyColour() string {
	if r.Settings.Goal == puzzle.GoalSame {
		return "; that holds whichever colour is the goal"
	}
	return ""
}
