package oracle

// The text of a mixed puzzle.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const digits = "0123456789"

// rows joins the rows of some cells by slashes, with _ for -1.
func rows(cells []int, width int, alphabet string) string {
	var text []rune
	for i, cell := range cells {
		if i > 0 && i%width == 0 {
			text = append(text, '/')
		}
		text = append(text, []rune("_" + alphabet)[cell+1])
	}
	return string(text)
}

// spell adds the start to the fields. If asked to, it may use the options that say how a board is read.
func (m *Mixed) spell(rng *rand.Rand, anyForm bool) {
	alphabet, form := digits, ""
	if anyForm {
		form = pick(rng, "", "", "", "on", "alphabet", "size", "header", "width")
	}
	switch {
	case m.is("flip"):
		m.Fields["board"] = fmt.Sprint(m.Fields["board"], ",", hex(m.start))
		return
	case m.Numbered():
		m.Fields["start"] = rows(m.start, m.width, digits)
		return
	case form == "on" && m.States == 2:
		alphabet, m.Fields["on"] = "○●", "●"
	case form == "alphabet":
		alphabet = "NESWAB"[:m.States]
		m.Fields["alphabet"] = alphabet
		if goal, _ := m.Fields["goal"].(string); strings.ContainsAny(goal, digits) {
			m.Fields["goal"] = strings.ReplaceAll(rows(m.goals[0], m.width, alphabet), "_", "?")
		}
	case form == "width":
		m.Fields["width"], m.Fields["height"] = m.width, m.height
	}
	board := rows(m.start, m.width, alphabet)
	switch {
	case form == "size" || m.height == 1: // one row may be a flattened board
		board, m.Fields["size"] = strings.ReplaceAll(board, "/", ""), fmt.Sprintf("%dx%d", m.width, m.height)
	case form == "header":
		board, m.Fields["header"] = fmt.Sprintf("%d %d\n%s", m.height, m.width, strings.ReplaceAll(board, "/", "\n")), "yes"
	}
	m.Fields["board"] = board
}

// wiringText states the wiring in the format of its game.
func (m *Mixed) wiringText(rng *rand.Rand) string {
	var text strings.Builder
	if m.is("graph", "buttons") && rng.IntN(2) == 0 {
		if named := m.namedText(rng); named != "" {
			return named
		}
	}
	switch m.Game {
	case "flip":
		return fmt.Sprintf("%dx%d:%s", m.width, m.height, hex(slices.Concat(m.turns...)))
	case "matrix":
		m.Fields["header"] = "no"
		lines := transposed(m.turns)
		if rng.IntN(4) == 0 {
			lines, m.Fields["transpose"] = m.turns, true
		}
		for _, line := range lines {
			for _, amount := range line {
				// Alone on its line, -1 would be the two cells - and 1.
				fmt.Fprint(&text, " ", amount-m.States*min(amount, rng.IntN(2), len(line)-1))
			}
			text.WriteString("\n")
		}
		return text.String()
	case "buttons":
		text.WriteString("[" + strings.Repeat(".", m.width) + "]")
	case "graph":
		m.Fields["header"] = "no"
	}
	for press, turns := range m.turns {
		var bulbs []string
		for bulb, amount := range turns {
			if amount > 0 && m.is("graph") { // a loop changes nothing, and so names a vertex that has no edge
				fmt.Fprintln(&text, press+1, bulb+1)
			} else if amount > 0 {
				bulbs = append(bulbs, fmt.Sprint(bulb))
			}
		}
		if m.is("buttons") {
			fmt.Fprintf(&text, " (%s)", strings.Join(bulbs, ","))
		}
	}
	return text.String()
}

// awkwardNames holds what could be taken for a number, a list, markup, a comment or a keyword.
var awkwardNames = []string{"2", "1", "10", "a,b", "[x]", `say "hi"`, "it's", "far left", "<b>&amp;", "# c", "on", "goal", "é", `\`, "$(x)", "->"}

// namedText gives the presses names. It returns "" if no text with names can state the wiring.
func (m *Mixed) namedText(rng *rand.Rand) string {
	var names, lines []string
	for _, i := range rng.Perm(len(awkwardNames)) {
		names = append(names, awkwardNames[i])
	}
	names[0] = "first" // so that the vertices are not all numbers, which would be sorted
	reached := map[int]bool{}
	for press, turns := range m.turns {
		var lights []string
		for bulb, amount := range turns {
			if amount > 0 {
				lights, reached[bulb] = append(lights, fmt.Sprint(" ", 3*bulb)), true
			}
			if amount > 0 && m.is("graph") {
				lines = append(lines, fmt.Sprintf("%q %q", names[press], names[bulb]))
			}
		}
		if m.is("graph") { // the loops come first, and give the order
			lines = slices.Insert(lines, press, fmt.Sprintf("%q %[1]q", names[press]))
		} else {
			lines = append(lines, fmt.Sprintf("%q:%s", names[press], strings.Join(lights, ",")))
		}
	}
	if len(reached) < m.width {
		return ""
	}
	m.Names = names[:len(m.turns)]
	return strings.Join(lines, "\n")
}

func transposed(lines [][]int) [][]int {
	others := make([][]int, len(lines[0]))
	for _, line := range lines {
		for i, entry := range line {
			others[i] = append(others[i], entry)
		}
	}
	return others
}

// hex writes bits as Flip does, the highest first.
func hex(bits []int) (text string) {
	for four := range slices.Chunk(bits, 4) {
		digit := 0
		for i, bit := range four {
			digit |= bit << (3 - i)
		}
		text += fmt.Sprintf("%x", digit)
	}
	return text
}
