package wiringtext

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// ErrEntry says why a matrix holds only 0 and 1.
var ErrEntry = fault.Errorf("an entry must be a whole number that is smaller in size than the number of states, "+
	"as it says how far a press turns a light; give that number with %w", fault.States)

// NoGoal is the note on a matrix that was given neither a goal nor a start.
const NoGoal = "with no goal, Hx = 0 takes no presses; give s as the goal"

// A row of bulbs may start with x too, but no literal follows it there.
var dimacsOpening = regexp.MustCompile(`^(p[\s,;"]+[a-z]+[\s,;"]+\d|x[\s,;"]*-?[1-9])`)

// IsSparseMatrix reports whether a text is for [SparseMatrix], and not rows of 0 and 1.
func IsSparseMatrix(source scan.Span) bool {
	return opensWith(source, marketBanner) || opensWith(source, dimacsOpening) || isAlist(source)
}

// SparseMatrix reads a Matrix Market file, an alist, or DIMACS of x lines. A row is a light, and a
// column is a press.
func SparseMatrix(source scan.Span, o Options) (File, error) {
	if opensWith(source, marketBanner) {
		return readMarketMatrix(source, o)
	}
	if !opensWith(source, dimacsOpening) {
		return readAlist(source, o)
	}
	return readXORs(source, o)
}

// DenseMatrix makes the file of a matrix whose cells, in reading order, have the given amounts.
func DenseMatrix(width, height int, amount func(cell int) int) (File, error) {
	if max(width, height) > MaxNumbered {
		return File{}, fault.TooLarge("a matrix has at most %d rows and as many columns, but this has %d and %d",
			MaxNumbered, height, width)
	}
	toggles := columns(width, func(visit func(entry)) {
		for row := range height {
			for column := range width {
				for range amount(row*width + column) {
					visit(entry{light: int32(row), press: int32(column)})
				}
			}
		}
	})
	return File{Width: height, Height: 1, Toggles: toggles}, nil
}

// otherNumber matches a negative entry, or a fraction.
var otherNumber = regexp.MustCompile(`^(-[1-9]|[01]\.\d*[1-9])`)

// ExplainRows takes the error from reading a matrix as a board, and mends what suits only a board.
func ExplainRows(source scan.Span, err error) error {
	if name := identify(foreignMatrices, source); name != "" {
		return fmt.Errorf("this looks like %s, which is not read; "+
			"save the matrix as rows of 0 and 1, Matrix Market or an alist", name)
	}
	place, ok := errors.AsType[*scan.Error](err)
	if ok && (errors.Is(err, fault.States) || otherNumber.MatchString(textAt(source, place))) {
		return &scan.Error{Line: place.Line, Column: place.Column, Err: ErrEntry}
	}
	return err
}

// textAt returns the rest of the line from the place of an error.
func textAt(source scan.Span, place *scan.Error) string {
	for range place.Line - 1 {
		_, source, _ = source.Cut("\n")
	}
	line, _, _ := source.Cut("\n")
	column := 0
	for character := range line.Characters() {
		if column++; column == place.Column {
			break
		}
		line = line.From(character.Len())
	}
	return line.String()
}

func readMarketMatrix(source scan.Span, o Options) (File, error) {
	var m market
	// An entry is among the given ones once, and among the turns as often as its amount says.
	var given, turns []entry
	err := m.read(source, func(e marketEntry) error {
		amount, states := int(real(e.value)), max(o.States, 2)
		switch {
		case e.value == 0 && m.layout == "array":
			return nil
		case complex(float64(amount), 0) != e.value || max(amount, -amount) >= states:
			return e.text.Errorf("%w; this is %s", ErrEntry, e.text.Quote())
		case len(turns) >= MaxEntries:
			return tooMany(e.line, "entries", MaxEntries)
		}
		given = append(given, e.entry)
		turns = append(turns, slices.Repeat([]entry{e.entry}, (amount+states)%states)...)
		if m.symmetry == "skew-symmetric" {
			amount = -amount
		}
		if m.mirrored() && e.light != e.press {
			turns = append(turns, slices.Repeat([]entry{e.mirror()}, (amount+states)%states)...)
		}
		return nil
	})
	if err := cmp.Or(err, o.checkSize(m.rows, m.columns)); err != nil {
		return File{}, err
	}
	toggles := columns(m.columns, func(visit func(entry)) {
		for _, e := range turns {
			visit(e)
		}
	})
	for press, lights := range m.gather(given) {
		if light, found := FirstRepeat(lights); found {
			return File{}, blameRepeat(source, entry{light, int32(press)})
		}
	}
	return File{Width: m.rows, Height: 1, Toggles: toggles, Notes: m.notes.all()}, nil
}

// gather sorts entries into columns, with the mirror images that the symmetry implies.
func (m *market) gather(entries []entry) [][]int32 {
	mirrored := m.mirrored()
	return columns(m.columns, func(visit func(entry)) {
		for _, e := range entries {
			visit(e)
			if mirrored && e.light != e.press {
				visit(e.mirror())
			}
		}
	})
}

func (e entry) mirror() entry { return entry{light: e.press, press: e.light} }

// blameRepeat reads the file again to find the lines of an entry that it gives twice. The
// format does not say what that means, and programs differ.
func blameRepeat(source scan.Span, repeated entry) error {
	var m market
	var first scan.Span
	return m.read(source, func(e marketEntry) error {
		switch {
		case e.entry != repeated && !(m.mirrored() && e.mirror() == repeated):
		case first.Empty():
			first = e.line
		default:
			return e.line.Errorf("line %d has set row %d, column %d already; the two could add up or count once, "+
				"so keep one", first.Line(), e.light+1, e.press+1)
		}
		return nil
	})
}
