package wiringtext

// CryptoMiniSat extends DIMACS with lines such as "x1 2 -3 0", which say that an odd number
// of the literals are true. Each is an equation modulo 2: its variables sum to 1, and every
// minus sign changes that sum. As in any DIMACS, it is the 0 that ends a clause, not the line.

import (
	"cmp"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// xorReader gathers a row of the matrix from each x line.
type xorReader struct {
	header    scan.Span // the p line, which may be left out
	variables int       // as the header says, or else the highest so far
	promised  int
	open      scan.Span // the x of a clause whose 0 is still to come
	entries   []entry
	sums      []byte // a digit for each clause
	notes     notes
}

func readXORs(source scan.Span, o Options) (File, error) {
	r := xorReader{entries: make([]entry, 0, min(source.Len()/len("1 "), MaxEntries))}
	for line := range source.Lines() {
		line = trimSeparators(line)
		atTop := r.header.Empty() && r.sums == nil
		var err error
		switch {
		case line.HasPrefix("c"):
		case isRemark(line), atTop && !dimacsOpening().MatchString(line.String()) && line.IsTitle():
			r.notes.skip(line)
		case atTop && line.HasPrefix("p"):
			err = r.readHeader(line)
		default:
			err = r.readClauses(line)
		}
		if err != nil {
			return File{}, err
		}
	}
	if err := cmp.Or(r.checkEnd(), o.checkSize(len(r.sums), r.variables)); err != nil {
		return File{}, err
	}
	if o.States > 2 {
		return File{}, fault.InvalidSetting("x lines are equations modulo 2, so %w cannot be %d", fault.States, o.States)
	}
	toggles := columns(r.variables, func(visit func(entry)) {
		for _, e := range r.entries {
			visit(e)
		}
	})
	wrapRound(toggles, 2) // a variable that a line names twice cancels itself
	return File{Width: len(r.sums), Height: 1, Toggles: toggles, Goal: string(r.sums), Notes: r.notes.all()}, nil
}

func (r *xorReader) readHeader(line scan.Span) error {
	r.header = line
	_, rest := cutField(line)
	format, rest := cutField(rest)
	variables, rest := cutField(rest)
	clauses, rest := cutField(rest)
	if name := format.String(); name != "cnf" && name != "xor" && name != "xnf" {
		return format.Errorf(`a matrix in DIMACS starts with "p cnf", but this format is %s`, format.Quote())
	}
	var variablesErr, clausesErr error
	r.variables, variablesErr = variables.Size("the number of variables", 1, MaxNumbered)
	r.promised, clausesErr = clauses.Size("the number of clauses", 0, MaxNumbered)
	return cmp.Or(variablesErr, clausesErr, expectEnd(rest, "the numbers of variables and clauses"))
}

func (r *xorReader) readClauses(rest scan.Span) error {
	for !rest.Empty() {
		var err error
		if r.open.Empty() {
			err = r.openClause(rest)
			rest = trimSeparators(rest.From(1))
		} else {
			var literal scan.Span
			literal, rest = cutField(rest)
			err = r.readLiteral(literal)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *xorReader) openClause(text scan.Span) error {
	switch {
	case text.HasPrefix("-") || isDigit(text.String()[0]):
		return text.Errorf("%s is an ordinary clause, an OR, which no row of a matrix can state; "+
			`only XOR lines such as "x1 -2 0" are read`, text.Quote())
	case !text.HasPrefix("x"):
		return text.Errorf(`expected an XOR line such as "x1 -2 0", not %s`, text.Quote())
	case len(r.sums) == MaxNumbered:
		return tooMany(text, "x lines", MaxNumbered)
	}
	r.open = text
	r.sums = append(r.sums, '1')
	return nil
}

func (r *xorReader) readLiteral(literal scan.Span) error {
	row := len(r.sums) - 1
	switch {
	case literal.String() == "0":
		r.open = scan.Span{}
		return nil
	case literal.HasPrefix("x"):
		return r.unclosed()
	case len(r.entries) == MaxEntries:
		return tooMany(literal, "literals", MaxEntries)
	case literal.HasPrefix("-"):
		r.sums[row] ^= '0' ^ '1'
		literal = literal.From(1)
	}
	variable, err := literal.Size("a variable", 1, MaxNumbered)
	if err != nil {
		return err
	}
	if variable > r.variables && !r.header.Empty() {
		return literal.Errorf("there is no variable %d, as line %d promises %d", variable, r.header.Line(), r.variables)
	}
	r.variables = max(r.variables, variable)
	r.entries = append(r.entries, entry{light: int32(row), press: int32(variable - 1)})
	return nil
}

func (r *xorReader) unclosed() error { return r.open.Errorf("this x line has no 0 at its end") }

func (r *xorReader) checkEnd() error {
	switch {
	case !r.open.Empty():
		return r.unclosed()
	case r.promised != 0 && r.promised != len(r.sums): // some programs count only the ordinary clauses
		return r.header.Errorf("this line promises %s, but the file holds %d",
			phrase.Count(r.promised, "clause"), len(r.sums))
	case r.sums == nil || r.variables == 0:
		return fault.Invalid(`there are no equations: expected XOR lines such as "x1 -2 0"`)
	}
	return nil
}
