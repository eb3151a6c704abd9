package oracle

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"

	"relight/puzzle"
)

// Mixed is a small puzzle with a random mixture of all the options. It keeps a description of its own, which owes
// nothing to package puzzle.
type Mixed struct {
	// Fields states the puzzle as a JSON object does, and Text is that object.
	Fields map[string]any
	Text   string
	// Puzzle is what package puzzle reads in the text. Only [NewMixed] sets it.
	Puzzle *puzzle.Puzzle

	Game   string
	States int
	// Names holds those of the presses, if they have any.
	Names []string
	// OnlyWrong says that only wrong bulbs may be pressed.
	OnlyWrong bool

	width, height int
	// start holds -1 for a bulb that is missing, and the goals also for one that does not matter.
	start []int
	goals [][]int
	// turns has each press's amount for each bulb. It is nil for a press that cannot be made.
	turns [][]int
	costs []int
}

// NewMixed returns a finite puzzle with free presses, and about as many press sets as the limit, or fewer.
func NewMixed(rng *rand.Rand, limit int) Mixed {
	m := drawFinite(rng, limit, false)
	m.spell(rng, false)
	m.Text = string(Valid(json.Marshal(m.Fields)))
	m.Puzzle = Parse(m.Text, puzzle.Settings{})
	return m
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func (m *Mixed) is(games ...string) bool { return slices.Contains(games, m.Game) }

// Numbered reports whether the game has no grid.
func (m *Mixed) Numbered() bool { return m.is("matrix", "buttons", "graph") }

func drawFinite(rng *rand.Rand, limit int, onlyWrong bool) Mixed {
	m := Mixed{OnlyWrong: onlyWrong, States: pick(rng, 2, 2, 2, 2, 3, 3, 4, 6)}
	m.Game = pick(rng, "ponder", "cross", "classic", "classic", "classic", "lamps", "lines", "graph", "buttons", "matrix", "matrix", "flip")
	if onlyWrong {
		m.Game = pick(rng, "ponder", "ponder", "cross", "classic", "graph", "flip")
	}
	if onlyWrong || m.is("flip") {
		m.States = 2
	}
	m.Fields = map[string]any{"game": m.Game}
	if m.States > 2 {
		m.Fields["states"] = m.States
	}
	if m.is("ponder") && !onlyWrong {
		m.Fields["press"] = "any"
	}
	presses := m.drawShape(rng, limit)
	m.drawRule(rng, presses)
	m.costs = slices.Repeat([]int{1}, presses)
	if !onlyWrong {
		m.drawLocks(rng)
		m.drawCosts(rng)
	}
	m.drawGoal(rng)
	return m
}

// drawShape draws a start, and returns the number of presses.
func (m *Mixed) drawShape(rng *rand.Rand, limit int) (presses int) {
	for sets := m.States; sets <= limit; sets *= m.States {
		presses++
	}
	m.height = 1 + rng.IntN(min(4, presses-1))
	m.width = max(presses/m.height-rng.IntN(2), 1)
	switch {
	case m.Numbered():
		m.width, m.height = 1+rng.IntN(presses), 1
	case m.is("lines"):
		m.width = 1 + rng.IntN(min(presses-m.height, 4))
	}
	holes := rng.IntN(3) == 0 && !m.Numbered() && !m.is("flip")
	for range m.width * m.height {
		m.start = append(m.start, rng.IntN(m.States))
		if holes && rng.IntN(6) == 0 {
			m.start[len(m.start)-1] = -1
		}
	}
	switch {
	case m.is("lines"):
		return m.width + m.height
	case m.is("matrix", "buttons"):
		return presses
	}
	return len(m.start)
}

func (m *Mixed) drawRule(rng *rand.Rand, presses int) {
	directed := m.is("graph", "flip") && !m.OnlyWrong && rng.IntN(2) == 0
	if directed && m.is("graph") {
		m.Fields["directed"] = true
	}
	for press := range presses {
		turns := make([]int, len(m.start))
		for bulb := range turns {
			x, y := bulb%m.width, bulb/m.width
			switch {
			case m.is("matrix"):
				turns[bulb] = rng.IntN(m.States) * rng.IntN(2)
			case m.is("graph", "flip") && bulb < press && !directed:
				turns[bulb] = m.turns[bulb][press]
			case m.is("graph", "flip") && bulb == press,
				m.is("graph", "flip", "buttons") && rng.IntN(3) == 0,
				m.is("ponder", "cross") && (x == press%m.width || y == press/m.width),
				m.is("lines") && (y == press || x == press-m.height):
				turns[bulb] = 1
			}
		}
		m.turns = append(m.turns, turns)
	}
	if m.is("classic", "lamps") {
		m.drawStencil(rng)
	}
	if m.Numbered() || m.is("flip") {
		m.Fields["board"] = m.wiringText(rng)
	}
	for press := 0; !m.NumbersPresses() && press < presses; press++ {
		if m.start[press] < 0 {
			m.turns[press] = nil
		}
	}
}

func (m *Mixed) drawStencil(rng *rand.Rand) {
	pattern, across := []int{0, 1, 0, 1, 1, 1, 0, 1, 0}, 3
	wrap := rng.IntN(4) == 0
	switch {
	case m.is("lamps"):
		pattern[4] = 0
	case m.OnlyWrong && rng.IntN(2) == 0:
		pattern = pick(rng, []int{1, 1, 1}, []int{1, 0, 1, 0, 1, 0, 1, 0, 1})
		m.Fields["pattern"] = rows(pattern, across, digits)
	case !m.OnlyWrong && rng.IntN(4) > 0:
		across = 1 + rng.IntN(3)
		pattern = make([]int, across*(1+rng.IntN(3)))
		for i := range pattern {
			// On a small ring two cells of the pattern may fall on one bulb, and their amounts must then agree.
			pattern[i] = max(rng.IntN(m.States), rng.IntN(2))
			if wrap {
				pattern[i] = min(pattern[i], 1)
			}
		}
		m.Fields["pattern"] = rows(pattern, across, digits)
	}
	inside := !wrap && !m.OnlyWrong && rng.IntN(3) == 0
	for key, given := range map[string]bool{"wrap": wrap, "inside": inside} {
		if given {
			m.Fields[key] = true
		}
	}
	for press, turns := range m.turns {
		for i, amount := range pattern {
			x, y := press%m.width+i%across-(across-1)/2, press/m.width+i/across-(len(pattern)/across-1)/2
			if wrap {
				x, y = (x+m.width)%m.width, (y+m.height)%m.height
			}
			if x >= 0 && x < m.width && y >= 0 && y < m.height && m.start[y*m.width+x] >= 0 {
				turns[y*m.width+x] = max(turns[y*m.width+x], amount)
			} else if inside && amount > 0 {
				m.turns[press] = nil
			}
		}
	}
}

func (m *Mixed) drawLocks(rng *rand.Rand) {
	var locked []any
	for range rng.IntN(2) * rng.IntN(4) {
		press := rng.IntN(len(m.turns))
		m.turns[press], locked = nil, append(locked, m.PressName(press))
		m.Fields["locked"] = locked
	}
}

func (m *Mixed) drawCosts(rng *rand.Rand) {
	kind := pick(rng, nil, nil, nil, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, []int{0, 0, 1, 2}, []int{0, 1, 5, 1e6},
		[]int{1e6, 999_999, 999_998, 5e5})
	for press := 0; kind != nil && press < len(m.costs); press++ {
		m.costs[press] = pick(rng, kind...)
		m.Fields["costs"] = m.costs
	}
}

// drawGoal mostly moves the start to where the goal can be reached.
func (m *Mixed) drawGoal(rng *rand.Rand) {
	name := pick(rng, "same", "on", "off", "checkerboard", "", "", "?", "?")
	if m.OnlyWrong {
		name = pick(rng, "on", "off")
		m.Fields["press"] = map[string]string{"on": "off", "off": "on"}[name]
	}
	goal, solvable := make([]int, len(m.start)), rng.IntN(5) > 0
	for bulb, state := range m.start {
		switch name {
		case "on":
			goal[bulb] = m.States - 1
		case "checkerboard":
			goal[bulb] = (bulb%m.width + m.height - bulb/m.width) % 2 * (m.States - 1)
		case "", "?":
			goal[bulb] = rng.IntN(m.States)
		}
		if state >= 0 && solvable {
			m.start[bulb] = goal[bulb]
		}
		if state < 0 || name == "?" && rng.IntN(4) == 0 {
			goal[bulb] = -1
		}
	}
	for press := range m.turns {
		for range rng.IntN(m.States) {
			m.press(m.start, press)
		}
	}
	m.Fields["goal"] = name
	if name == "" || name == "?" {
		m.Fields["goal"] = strings.ReplaceAll(rows(goal, m.width, digits), "_", "?")
	}
	m.goals = [][]int{goal}
	for colour := 1; name == "same" && colour < m.States; colour++ {
		goal = slices.Clone(goal)
		for bulb, state := range goal {
			goal[bulb] += min(state+1, 1)
		}
		m.goals = append(m.goals, goal)
	}
}

// NumbersPresses reports whether the presses go by number.
func (m *Mixed) NumbersPresses() bool { return m.Numbered() || m.is("lines") }

// PressName returns a press as JSON has it.
func (m *Mixed) PressName(press int) any {
	if m.NumbersPresses() {
		return press + 1
	}
	return [2]int{press%m.width + 1, m.height - press/m.width}
}
