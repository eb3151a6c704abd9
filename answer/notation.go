package answer

import (
	"io"
	"strconv"
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// Notation is a way of writing presses as text. The zero value writes (x,y).
type Notation struct {
	numbered bool
	height   int32  // the board's height if the form is (row,column), and else 0
	brackets string // around each pair; "" stands for "()"
	// lightsFromZero is for a buttons line, whose lights count from 0 though its presses do not.
	lightsFromZero bool
	// rows and columns are set if a press is one of them, named as in "r2" and "c5".
	rows, columns int32
	// names is set if the presses have some, and lights if the bulbs do.
	names, lights *scan.Names
}

// XY writes the column, then the row, from (1,1) at the bottom left.
func XY(q Question) Notation {
	s := q.Statement()
	n := Notation{numbered: q.NumbersPresses(), lightsFromZero: s.Game == puzzle.Buttons}
	if s.Names != nil {
		n.names, n.lights = s.Names.Presses, s.Names.Lights
	}
	if s.Game == puzzle.Lines {
		n.rows, n.columns = int32(s.Height), int32(s.Width)
	}
	return n
}

// RC writes the row, then the column, from (1,1) at the top left.
func RC(q Question) Notation {
	n := XY(q)
	if s := q.Statement(); !s.Game.Numbered() {
		n.height = int32(s.Height)
	}
	return n
}

// Pair returns the two numbers that stand for a point.
func (n Notation) Pair(at puzzle.Point) (first, second int32) {
	if n.height != 0 {
		return n.height + 1 - at.Y, at.X
	}
	return at.X, at.Y
}

// Point is the reverse of [Notation.Pair].
func (n Notation) Point(first, second int32) puzzle.Point {
	if n.height != 0 {
		return puzzle.Point{X: second, Y: n.height + 1 - first}
	}
	return puzzle.Point{X: first, Y: second}
}

// Name returns a point as it stands in a list: "(2,4)", or without a grid "7" or "left".
func (n Notation) Name(at puzzle.Point) string { return string(n.append(nil, at)) }

// BulbName names a bulb as the puzzle's file does. That differs from [Notation.Name] only
// in the game buttons, whose lights count from 0 or have names of their own.
func (n Notation) BulbName(at puzzle.Point) string {
	if n.lightsFromZero && n.lights == nil {
		at.X--
	}
	return n.ofBulbs().Name(at)
}

// ofBulbs returns the notation in which points are bulbs.
func (n Notation) ofBulbs() Notation {
	if n.rows > 0 {
		return Notation{height: n.height}
	}
	n.names = n.lights
	return n
}

// rowNumber turns the number of a row's press into that of the row, and back.
func (n Notation) rowNumber(number int32) int32 {
	if n.height != 0 {
		return number
	}
	return n.rows + 1 - number
}

var lineName = lazy.Compile(`(?i)^(?:(r)(?:ow)?|c(?:ol(?:umn)?)?)(\d{1,9})$`)

// parseLines reads presses such as "r2" and "c5", or else returns none.
func (n Notation) parseLines(source scan.Span) (presses []puzzle.Point, err error) {
	for line := range source.Lines() {
		for field := range line.Fields(aroundNumber + "[]()'`") {
			match := lineName().FindStringSubmatch(field.String())
			if line.IsComment() || line.IsFence() || match == nil && presses == nil {
				break
			} else if match == nil {
				return nil, field.Errorf("expected a row or a column such as r2 or c5, not %s", field.Quote())
			}
			number, _ := strconv.Atoi(match[2])
			at, kind, count := n.rows+int32(number), "column", n.columns
			if match[1] != "" {
				at, kind, count = n.rowNumber(int32(number)), "row", n.rows
			}
			if number < 1 || number > int(count) {
				return nil, field.Errorf("there is no %s %d: the board has %d", kind, number, count)
			}
			presses = append(presses, puzzle.Point{X: at, Y: 1})
		}
	}
	return presses, nil
}

func (n Notation) append(s []byte, at puzzle.Point) []byte {
	switch {
	case n.isNamed(at):
		return append(s, scan.WriteName(n.names.List[at.X-1])...)
	case at.X >= 1 && at.X <= n.rows:
		return strconv.AppendInt(append(s, 'r'), int64(n.rowNumber(at.X)), 10)
	case n.rows > 0 && at.X > n.rows:
		return strconv.AppendInt(append(s, 'c'), int64(at.X-n.rows), 10)
	case n.numbered:
		return strconv.AppendInt(s, int64(at.X), 10)
	}
	brackets := n.brackets
	if brackets == "" {
		brackets = "()"
	}
	first, second := n.Pair(at)
	s = strconv.AppendInt(append(s, brackets[0]), int64(first), 10)
	s = strconv.AppendInt(append(s, ','), int64(second), 10)
	return append(s, brackets[1])
}

// List returns what [Notation.WriteList] writes.
func (n Notation) List(presses []puzzle.Point) string {
	var list strings.Builder
	n.WriteList(&list, presses) // a Builder cannot fail
	return list.String()
}

// WriteList writes presses as in "[(1,1),(2,4)]", with no line end.
func (n Notation) WriteList(w io.Writer, presses []puzzle.Point) error {
	const pressesPerWrite = 1 << 12
	text := append(make([]byte, 0, 12*min(len(presses)+1, pressesPerWrite)), '[')
	for i, at := range presses {
		if i > 0 {
			text = append(text, ',')
		}
		text = n.append(text, at)
		if (i+1)%pressesPerWrite == 0 {
			if _, err := w.Write(text); err != nil {
				return err
			}
			text = text[:0]
		}
	}
	_, err := w.Write(append(text, ']'))
	return err
}
