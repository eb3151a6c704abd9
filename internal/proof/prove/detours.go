package prove

// The model of the row-and-column rule when only wrong bulbs may be pressed, as export states it. Each pressed bulb
// points from its row to its column, or back. On a line the two directions balance, but for one if the line is odd. That
// one is free if it points forward, and costs a detour of two steps otherwise. docs/minimality.md proves that the best
// directions give the steps.

import (
	"relight/gf2"
	"relight/internal/proof/pbp"
	"relight/order"
	"relight/puzzle"
)

type flow struct {
	puzzle *puzzle.Puzzle
	// forward has the first of two variables for each press and then each line, which add up to its own.
	forward []pbp.Lit
	// balance has the constraint of each line's directions, and split that of its two variables.
	balance, split []int
}

func detourModel(p *puzzle.Puzzle) *model {
	f := pressesOf(p)
	f.flow = &flow{puzzle: p}
	height, presses := p.Start().Height, p.Presses()
	lines := make([][]term, height+p.Start().Width)
	for line := range lines {
		lines[line] = []term{{f.addUnknown(0), 1}}
	}
	f.ofBulb = make([]int, presses)
	for press := range presses {
		if !p.CanPress(press) {
			f.addEquation([]term{{int32(press), 1}}, 0)
			continue
		}
		terms := []term{{int32(press), 1}}
		for _, line := range f.flow.ends(press) {
			terms, lines[line] = append(terms, lines[line][0]), append(lines[line], terms[0])
		}
		f.addEquation(terms, lack(p, press))
	}
	for _, terms := range lines {
		f.addEquation(terms, 0)
	}

	for i, u := range f.unknowns {
		pair := f.newDigits(3)
		split := f.addOther(
			[]pbp.Term{{Weight: 1, Lit: pair[0]}, {Weight: 1, Lit: pair[1]}, {Weight: -1, Lit: u.digits[0]}},
			"=",
			0,
		)
		f.flow.forward = append(f.flow.forward, pair[0])
		if i >= presses {
			f.flow.split = append(f.flow.split, split)
			f.objective = append(f.objective, pbp.Term{Weight: 2, Lit: pair[1]})
		}
	}
	for _, terms := range lines {
		var sum []pbp.Term
		for i, t := range terms {
			sign, forward := 2*min(i, 1)-1, f.flow.forward[t.unknown]
			sum = append(sum, pbp.Term{Weight: sign, Lit: forward}, pbp.Term{Weight: -sign, Lit: forward + 1})
		}
		f.flow.balance = append(f.flow.balance, f.addOther(sum, "=", 0))
	}
	f.comments = []string{
		"This is the model of the raw export, whose objective counts detours too. That it gives the steps is a theorem:",
		"see docs/minimality.md. After the presses come the parities of the rows, from the top, and of the columns.",
		"The equations say that press + row + column = wrong at each bulb, and what the parities are, modulo 2.",
		"Then each press and each parity is split into forward and backward, and the directions on each line balance.",
		"A line whose own direction is backward costs two steps.",
	}
	return f
}

// ends returns the two lines of a press: the rows count from 0, and then the columns.
func (f *flow) ends(press int) [2]int {
	board := f.puzzle.Start()
	return [2]int{press / board.Width, board.Height + press%board.Width}
}

// direct returns the literals of the best directions for some presses.
func (f *flow) direct(pressed []uint8) (lits []pbp.Lit) {
	lines, height := len(f.balance), f.puzzle.Start().Height
	edges := make([][]int, lines)
	for press, count := range pressed[:f.puzzle.Presses()] {
		for _, line := range f.ends(press) {
			edges[line] = append(edges[line], []int{press}[:count]...)
		}
	}
	other := func(press, line int) int { return f.ends(press)[0] + f.ends(press)[1] - line }

	// Walks from the odd lines, and then from any, leave each line within 1 of balance.
	tail, excess, next := map[int]int{}, make([]int, lines), make([]int, lines)
	for round := range 2 {
		for start := range lines {
			for line := start; round == 1 || len(edges[start])%2 == 1 && (excess[start] == 0 || line != start); {
				if next[line] == len(edges[line]) {
					break
				}
				press := edges[line][next[line]]
				next[line]++
				if _, directed := tail[press]; !directed {
					tail[press], excess[line] = line, excess[line]+1
					line = other(press, line)
					excess[line]--
				}
			}
		}
	}

	// Turning a path round mends a column that it leaves, and a row that it reaches.
	var turn func(line int, seen []bool) bool
	turn = func(line int, seen []bool) bool {
		seen[line] = true
		if line < height && excess[line] < 0 {
			excess[line] += 2
			return true
		}
		for _, press := range edges[line] {
			if head := other(press, line); tail[press] == line && !seen[head] && turn(head, seen) {
				tail[press] = head
				return true
			}
		}
		return false
	}
	for column := height; column < lines; column++ {
		if excess[column] > 0 && turn(column, make([]bool, lines)) {
			excess[column] -= 2
		}
	}

	for i, forward := range f.forward {
		isForward := pressed[i] == 1 && tail[i] < height
		if line := i - f.puzzle.Presses(); line >= 0 {
			isForward = pressed[i] == 1 && excess[line] > 0 == (line < height)
		}
		lits = append(lits, forward.Is(isForward), (forward + 1).Is(pressed[i] == 1 && !isForward))
	}
	return lits
}

// refuteByCut derives a clause whose negation settles some presses that need detours. It adds up the constraints of the lines,
// with one sign inside the minimum cut and the other outside.
func (j *job) refuteByCut(w *pbp.Writer, pressed []uint8, clause []pbp.Lit) pbp.ID {
	p := j.flow.puzzle
	x := gf2.NewVector(p.Presses())
	for press := range x.Len() {
		x.Set(press, pressed[press] == 1)
	}
	_, cut := order.Bound(p, x)
	height := p.Start().Height
	inside := make([]bool, len(j.flow.balance))
	for _, row := range cut.Rows {
		inside[height-row] = true
	}
	for _, column := range cut.Columns {
		inside[height+column-1] = true
	}
	w.Add(1, j.cheaper)
	for line := range inside {
		side := pbp.ID(bit(inside[line] != (line < height)))
		w.Add(1, j.idOfOther(j.flow.balance[line])+side)
		w.Add(1, j.idOfOther(j.flow.split[line])+side)
	}
	defer w.Delete(w.Derive())
	return w.Clause(clause)
}
