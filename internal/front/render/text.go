package render

import (
	"fmt"
	"io"
	"strings"

	"relight/puzzle"
)

// Terminal says how text may be laid out.
type Terminal struct {
	Columns int
	Colour  bool
}

// maxTextCells bounds the cells of all frames together.
const maxTextCells = 1 << 27

// Text writes the board, in a form that can be read back. Given presses, it writes a
// frame for each step instead, side by side, with the bulb to press in brackets.
func Text(w io.Writer, s Scene, t Terminal) error {
	f, err := s.frame(0)
	if err != nil {
		return err
	}
	game := s.start()
	out := &strip{frame: f, Terminal: t, out: w, states: s.Puzzle.States(), width: 2*f.width + 1}
	switch frames := len(s.presses()) + 1; {
	case !s.hasPresses():
		caption := ""
		if s.Par != "" {
			caption = "// " + s.Title + ": " + s.Par // a comment, so that the board can still be read back
		}
		out.add(caption, game.Cell, func(puzzle.Point) bool { return false })
	case s.closest():
		return closestText(out, s)
	case frames > maxTextCells/f.cells():
		return fmt.Errorf("%d frames of %dx%d are past the limit of %d cells of text; use --format png",
			frames, f.width, f.height, maxTextCells)
	default:
		captions := make([]string, 0, frames)
		for i, at := range s.presses() {
			captions = append(captions, fmt.Sprintf("%d: %s", i+1, s.name(at)))
			out.width = max(out.width, len(captions[i])+1)
		}
		for i, press := range s.presses() {
			out.add(captions[i], game.Cell, func(at puzzle.Point) bool { return at == press })
			if out.err != nil || game.Press(press) != nil {
				break
			}
		}
		out.add("solved", game.Cell, func(puzzle.Point) bool { return false })
	}
	return out.flush()
}

// closestText marks all the presses in one frame, and what stays wrong in another.
func closestText(out *strip, s Scene) error {
	end, err := s.end()
	if err != nil {
		return err
	}
	pressed := s.pressCounts(out.frame)
	wrong := map[puzzle.Point]bool{}
	for at := range end.Wrong() {
		wrong[at] = true
	}
	last := fmt.Sprintf("%d left wrong", len(wrong))
	out.width = max(out.width, len(last)+1)
	shown := s.start().Cell
	if s.Puzzle.States() > 2 { // what matters then is how often each press is made
		shown = func(at puzzle.Point) puzzle.Cell {
			if end.Cell(at) == puzzle.Missing {
				return puzzle.Missing
			}
			return puzzle.CellOf(int(pressed[out.index(at)]))
		}
	}
	out.add("presses", shown, func(at puzzle.Point) bool { return pressed[out.index(at)] > 0 })
	out.add(last, end.Cell, func(at puzzle.Point) bool { return wrong[at] })
	return out.flush()
}

// strip gathers as many frames as fit beside each other.
type strip struct {
	frame
	Terminal
	out     io.Writer
	states  int
	width   int // of a frame, in characters
	lines   []string
	frames  int
	started bool
	err     error
}

const (
	gap                        = "  "
	bright, dim, reverse, none = "\x1b[1;33m", "\x1b[2m", "\x1b[7m", "\x1b[0m"
)

func (s *strip) add(caption string, cell func(puzzle.Point) puzzle.Cell, marked func(puzzle.Point) bool) {
	if s.frames > 0 && (s.frames+1)*(s.width+len(gap))-len(gap) > s.Columns {
		s.err = s.flush()
	}
	s.frames++
	if s.lines == nil {
		s.lines = make([]string, s.height+1)
	}
	s.lines[0] += fmt.Sprintf(" %-*s%s", s.width-1, caption, gap)
	for row := range s.height {
		s.lines[row+1] += s.row(row, cell, marked) + strings.Repeat(" ", s.width-2*s.frame.width-1) + gap
	}
}

func (s *strip) row(row int, cell func(puzzle.Point) puzzle.Cell, marked func(puzzle.Point) bool) string {
	var line strings.Builder
	before := false
	for column := range s.frame.width + 1 {
		at := s.point(column, row)
		here := column < s.frame.width && marked(at)
		switch {
		case here && before:
			line.WriteByte('|')
		case here:
			line.WriteByte('[')
		case before:
			line.WriteByte(']')
		default:
			line.WriteByte(' ')
		}
		before = here
		if column < s.frame.width {
			line.WriteString(s.glyph(cell(at), here))
		}
	}
	return line.String()
}

func (s *strip) glyph(cell puzzle.Cell, marked bool) string {
	glyphs := "0123456789_"
	if s.states == 2 {
		glyphs = ".#23456789_"
	}
	glyph := glyphs[cell : cell+1]
	switch {
	case !s.Colour:
		return glyph
	case marked:
		return reverse + glyph + none
	case cell.State() == s.states-1:
		return bright + glyph + none
	case cell.State() > 0:
		return glyph
	}
	return dim + glyph + none
}

func (s *strip) flush() error {
	var block strings.Builder
	if s.started {
		block.WriteByte('\n')
	}
	for _, line := range s.lines {
		line = strings.TrimRight(line, " ")
		if line != "" {
			block.WriteString(line + "\n")
		}
	}
	s.lines = nil
	s.frames = 0
	s.started = true
	if s.err == nil {
		_, s.err = io.WriteString(s.out, block.String())
	}
	return s.err
}
