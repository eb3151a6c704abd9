package sparse

import (
	"iter"

	"relight/puzzle"
)

// stencil is a [Rule] that works its lists out as they are asked for, so it takes no memory.
type stencil struct {
	puzzle.Stencil
	board        puzzle.Board
	full         bool
	across, down int     // the longest offsets
	shifts       []int32 // the offsets, as differences of indices
}

func newStencil(rule puzzle.Stencil, board puzzle.Board) *stencil {
	s := &stencil{Stencil: rule, board: board, full: board.Full()}
	for _, o := range rule.Offsets {
		s.across = max(s.across, o.Right, -o.Right)
		s.down = max(s.down, o.Down, -o.Down)
		s.shifts = append(s.shifts, int32(o.Down*board.Width+o.Right))
	}
	return s
}

func (s *stencil) Bulbs() int              { return len(s.board.Cells) }
func (s *stencil) NewScratch() []int32     { return make([]int32, len(s.Offsets)) }
func (s *stencil) Reach() int              { return len(s.Offsets) }
func (s *stencil) entries() int64          { return int64(s.Reach()) * int64(s.Bulbs()) }
func (s *stencil) presses() int            { return len(s.board.Cells) }
func (s *stencil) IsBarred(press int) bool { return s.missing(press) }
func (s *stencil) noBulb(bulb int) bool    { return s.missing(bulb) }
func (s *stencil) missing(cell int) bool   { return s.board.Cells[cell] == puzzle.Missing }

func (s *stencil) PressesOf(bulb int32, scratch []int32) []int32 {
	return s.neighbours(bulb, -1, scratch)
}

func (s *stencil) BulbsOf(press int32, scratch []int32) []int32 {
	if s.missing(int(press)) {
		return nil
	}
	return s.neighbours(press, +1, scratch)
}

// neighbours lists the cells that lie at each offset, times sign, from a cell.
func (s *stencil) neighbours(cell int32, sign int, scratch []int32) []int32 {
	cells := scratch[:0]
	width, height := s.board.Width, s.board.Height
	x, y := int(uint32(cell)%uint32(width)), int(uint32(cell)/uint32(width))
	farFromEdges := x >= s.across && x < width-s.across && y >= s.down && y < height-s.down
	if s.full && farFromEdges {
		for _, shift := range s.shifts {
			cells = append(cells, cell+int32(sign)*shift)
		}
		return cells
	}
	for _, o := range s.Offsets {
		column, row := x+sign*o.Right, y+sign*o.Down
		if s.Wrap {
			column = (column + width) % width
			row = (row + height) % height
		}
		inside := column >= 0 && column < width && row >= 0 && row < height
		if inside && !s.missing(row*width+column) {
			cells = append(cells, int32(row*width+column))
		}
	}
	return cells
}

// lines is a grid as a series of rows, or of columns.
type lines struct {
	count, length int
	// lineStride and stride are the differences of indices from line to line, and along one.
	lineStride, stride int
}

// cell returns the index of cell i of a line.
func (l lines) cell(line, i int) int { return line*l.lineStride + i*l.stride }

// chasedLines returns the rows or the columns, whichever a chase needs fewer seeds for.
func (s *stencil) chasedLines() lines {
	width, height := s.board.Width, s.board.Height
	if width*s.down > height*s.across {
		return lines{count: width, length: height, lineStride: 1, stride: width}
	}
	return lines{count: height, length: width, lineStride: width, stride: 1}
}

func (s *stencil) chaseOrder() iter.Seq[int32] {
	l := s.chasedLines()
	return func(yield func(int32) bool) {
		for line := range l.count {
			for i := range l.length {
				bulb := l.cell(line, i)
				if s.missing(bulb) {
					continue
				}
				if !yield(int32(bulb)) {
					return
				}
			}
		}
	}
}
