package wiringtext

// NIST's Matrix Market format has a banner, comments that start with %, a line of sizes and
// then the entries. In the layout "coordinate", an entry is its row, its column and its value,
// and a "pattern" has no values. In the layout "array", the values stand alone, column by
// column. A matrix with a symmetry gives only its lower triangle.

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
)

// Some collections write the banner with a single %.
var marketBanner = lazy.Compile(`(?i)^%%? ?MatrixMarket\b`)

// market reads a Matrix Market file, for a matrix or for a graph.
type market struct {
	layout, field, symmetry string
	banner, sizes           scan.Span
	rows, columns           int
	promised, found         int
	next                    entry // where the next value of an array belongs
	notes                   notes

	states  int  // 0 for a graph, whose entries are no amounts
	modular bool // the file names its field, so an entry may be of any size
}

// marketEntry is an entry as the file gives it.
type marketEntry struct {
	entry
	line, text scan.Span // the text is that of the value
	value      complex128
}

// read calls visit for each entry, zeros included. The header is known by then.
func (m *market) read(source scan.Span, visit func(marketEntry) error) error {
	for line := range source.Lines() {
		line = trimSeparators(line)
		var err error
		switch {
		case m.banner.Empty() && marketBanner().MatchString(line.String()):
			err = m.readBanner(line)
		case line.HasPrefix("%") && m.states > 0:
			var named bool
			named, err = checkField(line, m.states)
			m.modular = m.modular || named
		case line.Empty(), line.HasPrefix("%"):
		case m.banner.Empty() && line.IsTitle(), isRemark(line):
			m.notes.skip(line)
		case m.banner.Empty():
			err = line.Errorf("%s stands above the banner, and is no title", line.Quote())
		case m.sizes.Empty():
			err = m.readSizes(line)
		default:
			err = m.readEntry(line, visit)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case m.sizes.Empty():
		return source.End().Errorf("the file ends before the numbers of rows and columns")
	case m.found < m.promised:
		return m.sizes.Errorf("this line promises %s, but the file holds %d", countEntries(m.promised), m.found)
	}
	return nil
}

func countEntries(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return strconv.Itoa(n) + " entries"
}

func (m *market) readBanner(line scan.Span) error {
	m.banner = line
	rest := line.From(len(marketBanner().FindString(line.String())))
	var err error
	choose := func(what string, choices ...string) string {
		var word scan.Span
		word, rest = cutField(rest)
		choice := strings.ToLower(word.String())
		if err == nil && !slices.Contains(choices, choice) {
			err = word.Errorf("the banner's %s must be one of %s, not %s", what, phrase.Choices(choices), word.Quote())
		}
		return choice
	}
	choose("object", "matrix")
	m.layout = choose("format", "coordinate", "array")
	m.field = choose("field", "pattern", "integer", "unsigned-integer", "real", "double", "complex")
	m.symmetry = choose("symmetry", "general", "symmetric", "skew-symmetric", "hermitian")
	if err == nil && m.layout == "array" && m.field == "pattern" {
		return line.Errorf("an array lists values, so it cannot be a pattern")
	}
	return err
}

// mirrored reports whether each entry off the diagonal stands for its mirror image too.
func (m *market) mirrored() bool { return m.symmetry != "general" }

func (m *market) readSizes(line scan.Span) error {
	m.sizes = line
	rows, rest := cutField(line)
	columns, rest := cutField(rest)
	var rowsErr, columnsErr, err error
	m.rows, rowsErr = rows.Size("the number of rows", 1, MaxNumbered)
	m.columns, columnsErr = columns.Size("the number of columns", 1, MaxNumbered)
	if err := cmp.Or(rowsErr, columnsErr); err != nil {
		return err
	}
	if m.mirrored() && m.rows != m.columns {
		return line.Errorf("a %s matrix is square, but this has %s", m.symmetry, m.shape())
	}
	if m.layout == "array" {
		return cmp.Or(expectEnd(rest, "the numbers of rows and columns"), m.startArray())
	}
	entries, rest := cutField(rest)
	m.promised, err = entries.Size("the number of entries", 0, MaxEntries)
	return cmp.Or(err, expectEnd(rest, "the numbers of rows, columns and entries"))
}

func (m *market) shape() string {
	return phrase.Count(m.rows, "row") + " and " + phrase.Count(m.columns, "column")
}

func (m *market) startArray() error {
	if m.rows > boardtext.MaxCells/m.columns {
		return m.sizes.Blame(fault.TooLarge("an array of %s is larger than the limit of %d entries",
			m.shape(), boardtext.MaxCells))
	}
	for column := range int32(m.columns) {
		m.promised += m.rows - int(m.firstRow(column))
	}
	m.next.light = m.firstRow(0)
	return nil
}

// firstRow is where an array's values for a column begin.
func (m *market) firstRow(column int32) int32 {
	switch m.symmetry {
	case "general":
		return 0
	case "skew-symmetric": // the diagonal is 0, and is left out
		return column + 1
	}
	return column
}

func (m *market) readEntry(line scan.Span, visit func(marketEntry) error) error {
	if m.found == m.promised {
		return line.Errorf("line %d promises %s, but this is one more", m.sizes.Line(), countEntries(m.promised))
	}
	m.found++
	at, rest, err := m.readPosition(line)
	if err != nil {
		return err
	}
	value, err := m.readValue(rest)
	if err != nil {
		return err
	}
	return visit(marketEntry{at, line, rest.TrimRight(scan.Space + `,;"`), value})
}

func (m *market) readPosition(line scan.Span) (at entry, rest scan.Span, err error) {
	if m.layout == "array" {
		at = m.next
		m.next.light++
		if int(m.next.light) == m.rows {
			m.next = entry{light: m.firstRow(at.press + 1), press: at.press + 1}
		}
		return at, line, nil
	}
	first, rest := cutField(line)
	second, rest := cutField(rest)
	row, rowErr := first.Int("the row", 1, m.rows)
	column, columnErr := second.Int("the column", 1, m.columns)
	return entry{light: int32(row - 1), press: int32(column - 1)}, rest, cmp.Or(rowErr, columnErr)
}

func (m *market) readValue(text scan.Span) (complex128, error) {
	if m.field == "pattern" {
		return 1, expectEnd(text, "a pattern's row and column")
	}
	re, rest, err := cutNumber(text)
	im := 0.0
	if err == nil && m.field == "complex" {
		im, rest, err = cutNumber(rest)
	}
	if err != nil {
		return 0, err
	}
	return complex(re, im), expectEnd(rest, "one entry")
}

func cutNumber(s scan.Span) (value float64, rest scan.Span, err error) {
	field, rest := cutField(s)
	value, err = strconv.ParseFloat(field.String(), 64)
	switch {
	case field.Empty():
		return 0, rest, field.Errorf("the entry's value is missing; a file without values is a pattern")
	case errors.Is(err, strconv.ErrSyntax):
		return 0, rest, field.Errorf("the entry's value must be a number, not %s", field.Quote())
	}
	return value, rest, nil
}
