package wiringtext

import (
	"cmp"
	"errors"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
)

// ErrEntry says why a matrix holds only 0 and 1.
var ErrEntry = fault.Invalid("an entry must be a whole number that is smaller in size than the number of states, "+
	"as it says how far a press turns a light; give that number with %w", fault.States)

// NoGoal is the note on a matrix that was given neither a goal nor a start.
const NoGoal = "with no goal, Hx = 0 takes no presses; give s as the goal"

// A row of bulbs may start with x too, but no literal follows it there.
var dimacsOpening = lazy.Compile(`^(p[\s,;"]+[a-z]+[\s,;"]+\d|x[\s,;"]*-?[1-9])`)

// IsSparseMatrix reports whether a text is for [SparseMatrix], and not rows of 0 and 1.
func IsSparseMatrix(source scan.Span) bool {
	return opensWith(source, marketBanner) || opensWith(source, dimacsOpening) || IsAlist(source)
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
	turns := 0
	for cell := range width * height {
		turns += amount(cell)
		if turns > boardtext.MaxCells { // each turn is held by itself
			return File{}, fault.TooLarge("the entries of the matrix add up to more than the limit of %d", boardtext.MaxCells)
		}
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
var otherNumber = lazy.Compile(`^(-[1-9]|[01]\.\d*[1-9])`)

// ExplainRows takes the error from reading a matrix as a board, and mends what suits only a board.
func ExplainRows(source scan.Span, err error) error {
	if name := identify(foreignMatrices, source); name != "" {
		return fault.Invalid("this looks like %s, which is not read; "+
			"save the matrix as rows of 0 and 1, Matrix Market or an alist", name)
	}
	place, ok := errors.AsType[*scan.Error](err)
	if ok && (errors.Is(err, fault.States) || otherNumber().MatchString(textAt(source, place))) {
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
		column++
		if column == place.Column {
			break
		}
		line = line.From(character.Len())
	}
	return line.String()
}

var complexBanner = lazy.Compile(`(?i)^%%? ?MatrixMarket\W+matrix\W+\w+\W+complex\W+general`)

// IsComplex reports whether a text is a Matrix Market file of that type, in which QDistRnd writes a stabilizer code.
func IsComplex(source scan.Span) bool { return opensWith(source, complexBanner) }

// readMarketMatrix adds up the values of an entry that is given more than once, as SciPy does.
func readMarketMatrix(source scan.Span, o Options) (File, error) {
	states := max(o.States, 2)
	m := market{states: states}
	type term struct {
		entry
		turns int32
	}
	terms := make([]term, 0, min(source.CountLines(), MaxEntries))
	total := 0
	add := func(e entry, amount int) {
		if turns := (amount%states + states) % states; turns > 0 {
			terms, total = append(terms, term{e, int32(turns)}), total+turns
		}
	}
	var above, below bool
	var visit func(e marketEntry) error
	visit = func(e marketEntry) error {
		amount := int(real(e.value))
		switch {
		case o.Symplectic && imag(e.value) != 0 && !m.mirrored():
			z := e
			z.press, z.value, e.value = e.press+int32(m.columns), complex(imag(e.value), 0), complex(real(e.value), 0)
			return cmp.Or(visit(e), visit(z))
		case complex(float64(amount), 0) != e.value || max(amount, -amount) >= states && !m.modular:
			return e.text.Errorf("%w; this is %s", ErrEntry, e.text.Quote())
		case total >= MaxEntries && amount != 0:
			return tooMany(e.line, "entries", MaxEntries)
		}
		add(e.entry, amount)
		if m.symmetry == "skew-symmetric" {
			amount = -amount
		}
		if m.mirrored() && e.light != e.press {
			add(e.mirror(), amount)
			above, below = above || e.light < e.press, below || e.light > e.press
		}
		return nil
	}
	err := m.read(source, visit)
	if o.Symplectic {
		m.columns *= 2
	}
	if err = cmp.Or(err, o.checkSize(m.rows, m.columns)); err == nil && above && below {
		err = checkTriangles(source, m.columns)
	}
	if err != nil {
		return File{}, err
	}
	toggles := columns(m.columns, func(visit func(entry)) {
		for _, t := range terms {
			for range t.turns {
				visit(t.entry)
			}
		}
	})
	if wrapRound(toggles, states) {
		m.notes.add("added up the entries that are given more than once, modulo %d", states)
	}
	return File{Width: m.rows, Height: 1, Toggles: toggles, Notes: m.notes.all()}, nil
}

func (e entry) mirror() entry { return entry{light: e.press, press: e.light} }

// checkTriangles is for a symmetric file that has been read once, with entries on both sides of the diagonal. It refuses an
// entry beside its mirror image. The writer most likely listed the whole matrix, and adding the two would double it.
func checkTriangles(source scan.Span, size int) error {
	lower := columns(size, func(visit func(entry)) {
		_ = new(market).read(source, func(e marketEntry) error { // the first reading met any fault
			if e.light > e.press {
				visit(e.entry)
			}
			return nil
		})
	})
	return new(market).read(source, func(e marketEntry) error {
		if _, found := slices.BinarySearch(lower[e.light], e.press); found {
			return e.line.Errorf("row %d, column %d is given as its mirror image too, which the banner's symmetry implies; "+
				"keep one of the two, or change the banner to general", e.light+1, e.press+1)
		}
		return nil
	})
}
