package oracle

// What trying everything shows of a mixed puzzle.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// Truth is what trying every press set shows.
type Truth struct {
	// Least is the least cost of a solution, and Optima the number that have it; 0 if there is no solution.
	Least, Optima int
	// The others are for free presses. Of all the Sets, Quiet counts those that change nothing, the empty one too.
	FewestWrong, Solutions, Sets, Quiet int
}

// Truth tries every press set, and every order if that matters.
func (m Mixed) Truth() Truth {
	if m.is("infinite") {
		return m.infiniteTruth()
	}
	truth := Truth{FewestWrong: len(m.start)}
	steps := m.stepsInOrder()
	m.eachSet(func(counts, board []int, cost int) {
		truth.Sets++
		if !m.changes(board) {
			truth.Quiet++
		}
		wrong := m.wrong(board)
		truth.FewestWrong = min(truth.FewestWrong, wrong)
		if wrong > 0 {
			return
		}
		truth.Solutions++
		reached := true
		if m.OnlyWrong {
			cost, reached = steps[fmt.Sprint(counts)]
		}
		switch {
		case !reached:
		case truth.Optima == 0 || cost < truth.Least:
			truth.Least, truth.Optima = cost, 1
		case cost == truth.Least:
			truth.Optima++
		}
	})
	return truth
}

// eachSet visits every press set, with the board that it leads to.
func (m Mixed) eachSet(visit func(counts, board []int, cost int)) {
	board, counts := slices.Clone(m.start), make([]int, len(m.turns))
	var try func(press, cost int)
	try = func(press, cost int) {
		switch {
		case press == len(m.turns):
			visit(counts, board, cost)
		case m.turns[press] == nil:
			try(press+1, cost)
		default:
			for counts[press] = 0; counts[press] < m.States; counts[press]++ {
				try(press+1, cost+counts[press]*m.costs[press])
				m.press(board, press)
			}
			counts[press] = 0
		}
	}
	try(0, 0)
}

// stepsInOrder gives the fewest legal steps that make each press set, where only wrong bulbs may be pressed.
func (m Mixed) stepsInOrder() map[string]int {
	type position struct{ counts, board []int }
	queue := []position{{make([]int, len(m.turns)), m.start}}
	steps := map[string]int{fmt.Sprint(queue[0].counts): 0}
	for ; m.OnlyWrong && len(queue) > 0; queue = queue[1:] {
		for press := range m.turns {
			next := position{slices.Clone(queue[0].counts), slices.Clone(queue[0].board)}
			next.counts[press] ^= 1
			if _, seen := steps[fmt.Sprint(next.counts)]; !seen && m.mayPress(next.board, press) {
				m.press(next.board, press)
				steps[fmt.Sprint(next.counts)], queue = steps[fmt.Sprint(queue[0].counts)]+1, append(queue, next)
			}
		}
	}
	return steps
}

func (m Mixed) mayPress(board []int, press int) bool {
	return m.turns[press] != nil && (!m.OnlyWrong || board[press] != m.goals[0][press])
}

func (m *Mixed) press(board []int, press int) {
	for bulb, amount := range m.turns[press] {
		if board[bulb] >= 0 {
			board[bulb] = (board[bulb] + amount) % m.States
		}
	}
}

func (m Mixed) wrong(board []int) int {
	fewest := len(board)
	for _, goal := range m.goals {
		fewest = min(fewest, differing(board, goal, goal))
	}
	return fewest
}

// changes reports whether a board differs from the start in a bulb that matters.
func (m Mixed) changes(board []int) bool { return differing(board, m.start, m.goals[0]) > 0 }

func differing(a, b, goal []int) (count int) {
	for bulb, state := range goal {
		if state >= 0 && a[bulb] != b[bulb] {
			count++
		}
	}
	return count
}

// Played is where some presses lead.
type Played struct {
	Legal              bool
	Steps, Cost, Wrong int
	// Counts says how often each press was made, modulo the states.
	Counts []int
	// Changes says that a bulb which matters is not as it started.
	Changes bool
}

// Play takes presses as JSON has them.
func (m Mixed) Play(presses any) (p Played) {
	if m.is("infinite") {
		return m.playInfinite(presses)
	}
	var list []json.RawMessage
	if json.Unmarshal(Valid(json.Marshal(presses)), &list) != nil {
		return p
	}
	board := slices.Clone(m.start)
	p.Counts = make([]int, len(m.turns))
	for _, name := range list {
		press := 0
		if m.NumbersPresses() { // as a point, a number n is [n,1]
			name = bytes.TrimSuffix(bytes.TrimPrefix(name, []byte("[")), []byte(",1]"))
		}
		for press < len(m.turns) && string(Valid(json.Marshal(m.PressName(press)))) != string(name) {
			press++
		}
		if press == len(m.turns) || !m.mayPress(board, press) {
			return p
		}
		m.press(board, press)
		p.Counts[press] = (p.Counts[press] + 1) % m.States
		p.Cost += m.costs[press]
	}
	p.Legal, p.Steps, p.Wrong, p.Changes = true, len(list), m.wrong(board), m.changes(board)
	return p
}

// Wild reports whether some bulb may end in any state.
func (m Mixed) Wild() bool {
	return !slices.EqualFunc(m.start, m.goals[0], func(a, b int) bool { return a < 0 == (b < 0) })
}

// Presses returns how many there are, whether or not they can be made.
func (m Mixed) Presses() int { return len(m.turns) }

// Unrestricted returns the puzzle with free presses.
func (m Mixed) Unrestricted() Mixed {
	m.OnlyWrong = false
	return m
}

// After returns the finite puzzle that starts where one press leads.
func (m Mixed) After(name any) Mixed {
	if press := slices.Index(m.Play([]any{name}).Counts, 1); press >= 0 {
		m.start = slices.Clone(m.start)
		m.press(m.start, press)
	}
	return m
}

// From returns the puzzle with another start, which [Mixed.Pars] lists.
func (m Mixed) From(line string) Mixed {
	m.searchBack(func(board []int, _ int) {
		if m.line(board) == line {
			m.start = board
		}
	})
	return m
}

// Pars gives the fewest steps of each start that can be solved, by its rows. Every bulb must matter.
func (m Mixed) Pars() map[string]int {
	pars := map[string]int{}
	m.searchBack(func(board []int, steps int) { pars[m.line(board)] = steps })
	return pars
}

// searchBack goes breadth first from the goals, and visits each board once.
func (m Mixed) searchBack(visit func(board []int, steps int)) {
	seen := map[string]bool{}
	for steps, boards := 0, m.goals; len(boards) > 0; steps++ {
		var earlier [][]int
		for _, board := range boards {
			if seen[m.line(board)] {
				continue
			}
			seen[m.line(board)] = true
			visit(board, steps)
			for press := range m.turns {
				before := slices.Clone(board)
				for range m.States - 1 {
					m.press(before, press)
				}
				if m.mayPress(before, press) {
					earlier = append(earlier, before)
				}
			}
		}
		boards = earlier
	}
}

// line spells a start as a pack does.
func (m Mixed) line(board []int) string {
	if m.is("flip") {
		wiring := m.Fields["board"].(string)
		return wiring[:len(wiring)-len(hex(board))] + hex(board)
	}
	return rows(board, m.width, digits)
}
