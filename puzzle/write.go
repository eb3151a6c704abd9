package puzzle

// The text of any puzzle, in its game's format.

import (
	"fmt"
	"slices"
	"strings"
)

// Whole states all of the puzzle in one plain way, whatever form it came in. Its start is the position after any moves.
func (p *Puzzle) Whole() Statement {
	s := Statement{Settings: p.settings, Names: p.names}
	s.States, s.Start = p.States(), ""
	if p.Numbered() {
		s.setWiring(p)
		return s
	}
	s.Board = p.Line()
	// One row could be taken for several: a square that was flattened, or rows that are joined by _.
	if p.start.Height == 1 && (p.start.Width > 8 || !p.start.Full()) {
		s.Size = Size{Width: p.start.Width, Height: 1}
	}
	return s
}

// maxDenseEntries is the size of the largest matrix that is written as rows.
const maxDenseEntries = 1 << 12

// setWiring states a puzzle that has no grid.
func (s *Statement) setWiring(p *Puzzle) {
	toggles := p.Rule().(Wiring).Toggles
	if start := p.Start().String(); strings.Trim(start, "0") != "" {
		s.Start = start
	}
	if s.Goal == "" { // the file had it
		s.Goal = p.Goal().String()
	}
	switch {
	case p.names != nil && s.Game == Graph:
		s.Board = p.names.WriteGraph(toggles)
	case p.names != nil:
		s.Board = p.names.WriteButtons(toggles)
	case s.Game == Graph:
		s.Board = edgeList(p, toggles)
	case s.Game == Matrix:
		s.Board = matrixText(p.Start().Width, toggles)
	default:
		s.Board = buttonsLine(p.Goal(), toggles)
		if s.States == 2 && s.Goal == p.Goal().String() && !strings.Contains(s.Goal, "?") {
			s.Goal = ""
		}
	}
}

// edgeList keeps the numbers of the vertices. One that has no edges appears in a loop, which changes nothing. The
// letters of DIMACS tell edges from arcs, and both from a line of counts.
func edgeList(p *Puzzle, toggles [][]int32) string {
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
func buttonsLine(goal Board, toggles [][]int32) string {
	var text strings.Builder
	text.WriteByte('[')
	for _, cell := range goal.Cells {
		if cell == Any {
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
		dense := Board{Width: len(columns), Height: rows, Cells: make([]Cell, rows*len(columns))}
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
