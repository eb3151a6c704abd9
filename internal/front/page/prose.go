package page

// The rules and the goal, in words for a player.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
)

type statement struct {
	Topic string `json:"topic"`
	Text  string `json:"text"`
}

var gameNames = map[puzzle.Game]string{
	puzzle.Classic: "Lights Out", puzzle.Ponder: "Ponder This", puzzle.Cross: "Row and column",
	puzzle.Lamps: "Lamps", puzzle.Flip: "Flip", puzzle.Infinite: "Infinite grid",
	puzzle.Graph: "Graph", puzzle.Buttons: "Buttons", puzzle.Matrix: "Matrix", puzzle.Lines: "Whole lines",
}

// GameName is what the page calls a game.
func GameName(game puzzle.Game) string { return cmp.Or(gameNames[game], string(game)) }

func nameOf(p *puzzle.Puzzle) string {
	game, start := p.Settings().Game, p.Start()
	switch game {
	case puzzle.Graph:
		return "Graph of " + phrase.Count(start.Width, "bulb")
	case puzzle.Buttons:
		return phrase.Count(p.Presses(), "button") + " for " + phrase.Count(start.Width, "bulb")
	case puzzle.Matrix:
		return fmt.Sprintf("Matrix of %s and %s", phrase.Count(start.Width, "row"), phrase.Count(p.Presses(), "column"))
	}
	return fmt.Sprintf("%s %d×%d", GameName(game), start.Width, start.Height)
}

// Sentence gives an error or a reason a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func rulesInWords(p *puzzle.Puzzle) []statement {
	words := []statement{{"Goal", goalInWords(p)}, {"A press", pressInWords(p)}}
	add := func(applies bool, topic, text string) {
		if applies {
			words = append(words, statement{topic, text})
		}
	}
	s := p.Settings()
	allowed := "Only a bulb that is %s may be pressed."
	if p.Numbered() && s.Game != puzzle.Graph {
		allowed = "The first button may be pressed only while the first bulb is %s, and so on."
	}
	add(p.Restricted(), "Allowed", fmt.Sprintf(allowed, s.Press))
	add(isInfinite(p), "Allowed", "Only a light with an even number of wrong neighbours, of its four.")
	add(isInfinite(p), "Grid", "It has no end, and all lights beyond the picture are right.")
	add(isDirected(p), "Arrows", "An edge with an arrow leads one way only, and any other both ways.")
	_, wired := p.Rule().(puzzle.Wiring)
	add(wired && s.Game != puzzle.Lines, "Wiring", "In Play, point at a press to see its bulbs, or choose Look and tap it.")
	add(s.Game == puzzle.Matrix, "Matrix", "Each row is a bulb, and each column a button.")
	add(s.Wrap, "Edges", "They wrap round: left joins right, and top joins bottom.")
	holes := "A hole has no bulb, and cannot be pressed."
	if p.Rule() == (puzzle.RowColumn{}) || s.Game == puzzle.Lines {
		holes += " A row or column goes on past it."
	}
	add(!p.Start().Full(), "Holes", holes)
	add(s.Inside, "Allowed", "Only a press whose whole pattern lies on the board.")
	add(s.Locked != nil, "Locked", "A press that is marked with a cross may not be made.")
	add(s.Costs != nil, "Costs", "A press costs 1 unless it bears another number, which Look tells too. The least total is best.")
	add(len(p.After()) > 0, "Start", "The position after "+phrase.Count(len(p.After()), "move")+".")
	return words
}

// RulesOnPaper returns the rules for a sheet, which draws only the start. So it spells out what the page would mark on the board.
func RulesOnPaper(p *puzzle.Puzzle, n answer.Notation) (lines []string) {
	s := p.Settings()
	for _, words := range rulesInWords(p) {
		switch words.Topic {
		case "Goal":
			if strings.Contains(words.Text, "picture") || strings.Contains(words.Text, "?") {
				words.Text = "These states, row by row from the top, with ? for any: " + strings.ReplaceAll(p.Goal().String(), "/", " / ")
			}
		case "Locked":
			words.Text = "These presses may not be made: " + n.List(s.Locked)
		case "Costs":
			words.Text = "The least total is best. In reading order, the presses cost " + strings.Trim(fmt.Sprint(s.Costs), "[]")
		case "Wiring":
			if crosses, err := puzzle.New(p.Start(), puzzle.Settings{Game: s.Game}); err == nil && crosses.Line() == p.Line() {
				words.Text = "A bulb is wired to itself and its four neighbours."
			} else {
				words.Text = "As in the game " + p.Line()
			}
		case "Holes", "Start": // one level of a pack may have them, and the next not
			continue
		}
		lines = append(lines, words.Topic+": "+strings.Replace(words.Text, " of the round button", "", 1))
	}
	return lines
}

// goalInWords goes by the goal's cells and not its name, as the page draws only a goal that has more than one state.
func goalInWords(p *puzzle.Puzzle) string {
	cells := slices.Compact(slices.Sorted(slices.Values(p.Goal().Cells)))
	states := slices.DeleteFunc(slices.Clone(cells), func(c puzzle.Cell) bool { return c == puzzle.Missing || c == puzzle.Any })
	var free string
	if slices.Contains(cells, puzzle.Any) {
		free = " A bulb that is marked with ? may end in any state."
	}
	switch goal, binary := p.Settings().Goal, p.States() == 2; {
	case isInfinite(p):
		return "Leave no light wrong."
	case goal == puzzle.GoalSame && binary:
		return "Make all bulbs alike: all on, or all off."
	case goal == puzzle.GoalSame:
		return "Make all bulbs alike, in any one state."
	case len(states) == 0:
		return "Any state will do."
	case len(states) > 1 && goal == puzzle.GoalCheckerboard:
		return "Make a checkerboard, as in the picture."
	case len(states) > 1:
		return "Make the board match the picture." + free
	case binary:
		return fmt.Sprintf("Turn every bulb %s.%s", []string{"off", "on"}[states[0]], free)
	}
	return fmt.Sprintf("Bring every bulb to %d.%s", states[0], free)
}

func pressInWords(p *puzzle.Puzzle) string {
	var reach string
	switch s := p.Settings(); {
	case isInfinite(p):
		return "Switches that light alone."
	case p.Rule() == puzzle.RowColumn{}:
		reach = "the bulb and the rest of its row and column"
	case s.Pattern != "":
		reach = fmt.Sprintf("the bulbs that the pattern %s marks, with its middle on the pressed one", s.Pattern)
	case s.Game == puzzle.Lines:
		reach = "the whole row or column of the round button"
	case s.Game == puzzle.Classic:
		reach = "the bulb and its four neighbours"
	case s.Game == puzzle.Lamps:
		reach = "the four neighbours, but not the bulb itself"
	case isDirected(p):
		reach = "the bulb and those that its edges lead to"
	case s.Game == puzzle.Graph:
		reach = "the bulb and those that share an edge with it"
	case p.Numbered():
		reach = "the bulbs that are wired to the round button"
	default:
		reach = "the bulbs that are wired to the pressed one"
	}
	if p.States() == 2 {
		return fmt.Sprintf("Toggles %s.", reach)
	}
	if hasAmounts(p) {
		return fmt.Sprintf("Adds to %s, each by its own amount. After %d comes 0.", reach, p.States()-1)
	}
	return fmt.Sprintf("Adds 1 to %s. After %d comes 0.", reach, p.States()-1)
}

// hasAmounts reports whether some press turns a bulb by more than 1.
func hasAmounts(p *puzzle.Puzzle) bool {
	wiring, _ := p.Rule().(puzzle.Wiring)
	repeats := func(bulbs []int32) bool { return len(slices.Compact(slices.Clone(bulbs))) < len(bulbs) }
	return slices.ContainsFunc(wiring.Toggles, repeats) || strings.ContainsAny(p.Settings().Pattern, "23456789")
}
