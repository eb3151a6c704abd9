package jobs

// The games without a grid: a puzzle to start from, and the text of any puzzle in its game's format.

import (
	"fmt"
	"slices"
	"strings"

	"relight/puzzle"
)

const petersen = "10 15\n1 2\n2 3\n3 4\n4 5\n5 1\n1 6\n2 7\n3 8\n4 9\n5 10\n6 8\n8 10\n10 7\n7 9\n9 6"

// samples are what the page shows when such a game is chosen: the Petersen graph, and the Hamming code's checks. A goal
// stays when the user wires their own puzzle over the sample, so it is one that fits any.
var samples = map[puzzle.Game]question{
	puzzle.Graph:   sample(puzzle.Graph, petersen, ""),
	puzzle.Buttons: sample(puzzle.Buttons, "[#####] (0,1) (0,2,3) (1,2) (2,4) (3,4)", puzzle.GoalOn),
	puzzle.Matrix:  sample(puzzle.Matrix, "1010101/0110011/0001111", puzzle.GoalOn),
}

func sample(game puzzle.Game, board, goal string) question {
	return question{Statement: puzzle.Statement{Settings: puzzle.Settings{Game: game, Goal: goal}, Board: board}}
}

// Sample returns a puzzle of a game without a grid. The goal is "" if the game or the text has one.
func Sample(game puzzle.Game) (text, goal string) { return samples[game].Board, samples[game].Goal }

// maxDenseEntries is the size of the largest matrix that is written as rows.
const maxDenseEntries = 1 << 12

// setWiring states a puzzle that has no grid.
func (q *question) setWiring(p *puzzle.Puzzle) {
	toggles := p.Rule().(puzzle.Wiring).Toggles
	if start := p.Start().String(); strings.Trim(start, "0") != "" {
		q.Start = start
	}
	if q.Goal == "" { // the file had it
		q.Goal = p.Goal().String()
	}
	switch q.Game {
	case puzzle.Graph:
		q.Board = edgeList(p, toggles)
	case puzzle.Matrix:
		q.Board = matrixText(p.Start().Width, toggles)
	default:
		q.Board = buttonsLine(p.Goal(), toggles)
		if q.States == 2 && q.Goal == p.Goal().String() && !strings.Contains(q.Goal, "?") {
			q.Goal = ""
		}
	}
}

// edgeList keeps the numbers of the vertices. One that has no edges appears in a loop, which changes nothing. The
// letters of DIMACS tell edges from arcs, and both from a line of counts.
func edgeList(p *puzzle.Puzzle, toggles [][]int32) string {
	var text strings.Builder
	for u, reached := range toggles {
		for _, v := range reached {
			letter := 'e'
			if _, mutual := slices.BinarySearch(toggles[v], int32(u)); !mutual {
				letter = 'a'
			}
			if int(v) > u || len(reached) == 1 || letter == 'a' {
				fmt.Fprintf(&text, "\n%c %d %d", letter, p.PointAt(u).X, p.PointAt(int(v)).X)
			}
		}
	}
	return strings.TrimSpace(text.String())
}

// buttonsLine writes only on, off and any in its bracket, so that the line can be read with any number of states.
func buttonsLine(goal puzzle.Board, toggles [][]int32) string {
	var text strings.Builder
	text.WriteByte('[')
	for _, cell := range goal.Cells {
		if cell == puzzle.Any {
			text.WriteByte('?')
		} else {
			text.WriteByte(".#"[min(cell.State(), 1)])
		}
	}
	text.WriteByte(']')
	for _, lights := range toggles {
		fmt.Fprintf(&text, " (%s)", strings.ReplaceAll(strings.Trim(fmt.Sprint(lights), "[]"), " ", ","))
	}
	return text.String()
}

func matrixText(rows int, columns [][]int32) string {
	if int64(rows)*int64(len(columns)) <= maxDenseEntries {
		dense := puzzle.Board{Width: len(columns), Height: rows, Cells: make([]puzzle.Cell, rows*len(columns))}
		for x, column := range columns {
			for _, y := range column {
				dense.Cells[int(y)*dense.Width+x]++
			}
		}
		return dense.String()
	}
	var entries []string
	for x, column := range columns {
		for i := 0; i < len(column); {
			next, _ := slices.BinarySearch(column, column[i]+1)
			entries, i = append(entries, fmt.Sprintf("\n%d %d %d", column[i]+1, x+1, next-i)), next
		}
	}
	const banner = "%%MatrixMarket matrix coordinate integer general"
	return fmt.Sprintf("%s\n%d %d %d%s", banner, rows, len(columns), len(entries), strings.Join(entries, ""))
}
