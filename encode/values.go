package encode

// The values in a solver's output, and whether they are all there.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

const (
	maxVars = math.MaxInt32
	// integerTolerance is how far from a whole number an integer solver's value may lie.
	integerTolerance = 1e-4
)

// model is an assignment that is being read.
type model struct {
	values  Assignment
	named   []bool // like values: the variable has been given one
	highest int    // the highest variable given a value, which may lie past the assignment
	given   int    // the number of values
	ended   bool   // the next value begins another model

	// What shows whether the model is whole depends on its form.
	literalLines int       // literals come in rising order, on this many lines
	lastLine     scan.Span // of those
	open         bool      // they are numbers, and no 0 has closed them
	zerosOmitted bool      // only true variables are named
	promised     int       // a heading said that this many values follow
}

func (o *output) beginModel() {
	o.model = &model{values: make(Assignment, o.vars), named: make([]bool, o.vars)}
}

// current returns the model that the next value belongs to.
func (o *output) current() *model {
	if o.model == nil || o.model.ended {
		o.beginModel()
	}
	return o.model
}

func (m *model) set(v int, value bool) {
	m.highest = max(m.highest, v)
	m.given++
	if v <= len(m.values) {
		m.values[v-1] = value
		m.named[v-1] = true
	}
}

// checkWhole refuses a model that shows signs of being cut off.
func (o *output) checkWhole() error {
	m := o.model
	unnamed := slices.Index(m.named, false)
	// z3 and the older MaxSAT solvers write no closing 0. Only the latter may use several lines.
	mayStayOpen := o.dialect != minisat && (m.literalLines == 1 || o.optimizing)
	switch {
	case m.open && !mayStayOpen:
		return fault.Invalid("%w: it is cut off before its closing 0", ErrIncomplete)
	case m.open && m.lastLine.End() == o.source.TrimRight(" \t").End():
		return fault.Invalid("%w: line %d has neither a closing 0 nor a line end, so it may be cut off",
			ErrIncomplete, m.lastLine.Line())
	case m.given < m.promised:
		return fault.Invalid("%w: it is cut off after %d of its %d values", ErrIncomplete, m.given, m.promised)
	case m.zerosOmitted:
		return nil
	case m.highest < o.vars:
		return fault.Invalid("%w: it ends at variable %d of %d, so it is cut off or for another board",
			ErrIncomplete, m.highest, o.vars)
	case unnamed >= 0 && m.literalLines == 0: // a SAT solver may leave out a variable that is in no clause
		return fault.Invalid("%w: it has no value for variable %d, so it is cut off or for another board",
			ErrIncomplete, unnamed+1)
	}
	return nil
}

// readBits reads a whole model as a digit for each variable.
func (o *output) readBits(digits string) {
	o.beginModel()
	for i := range len(digits) {
		o.model.set(i+1, digits[i] == '1')
	}
	o.model.ended = true
}

// readLiterals reads "1 -2 0", "x1 -x2" or, as MaxSAT solvers write, "10".
func (o *output) readLiterals(line scan.Span) error {
	continues := o.model != nil && o.model.open
	if !continues && strings.Trim(line.String(), "01") == "" && (line.Len() > 1 || o.model == nil) {
		o.readBits(line.String())
		return nil
	}
	for field := range line.Fields(scan.Space) {
		name := field.TrimLeft("-~")
		digits := name.TrimLeft("x")
		if digits.Empty() && field.End() == line.End() {
			return cutOff(line)
		}
		v, err := digits.Int("a variable", 0, maxVars)
		if err != nil {
			return err
		}
		if v == 0 {
			if o.model != nil {
				o.model.open = false
				o.model.ended = true
			}
			continue
		}
		// Without a closing 0, only the return of the first variable shows that a new model begins.
		if v == 1 && o.model != nil && o.model.open && o.model.lastLine != line && o.vars > 0 && o.model.named[0] {
			o.model.ended = true
		}
		m := o.current()
		m.set(v, name == field)
		m.open = digits == name
		if m.lastLine != line {
			m.lastLine = line
			m.literalLines++
		}
	}
	return nil
}

// readValue reads a line with a least number of fields, in which the field at the given
// position names a variable, and the next is its value.
func (o *output) readValue(line scan.Span, position, least int) error {
	fields := slices.Collect(line.Fields(scan.Space))
	if len(fields) < least {
		return cutOff(line)
	}
	v, err := fields[position].TrimLeft("x").Int("a variable", 1, maxVars)
	if err != nil {
		return err
	}
	field := fields[position+1]
	value, err := strconv.ParseFloat(field.String(), 64)
	whole := math.Round(value)
	// An auxiliary variable may be a count or a quotient.
	if err != nil || !(math.Abs(value-whole) < integerTolerance) || whole < 0 || whole > 1 && v <= o.vars {
		return field.Errorf("a value must be 0 or 1, not %s", field.Quote())
	}
	o.current().set(v, value > 0.5)
	return nil
}

func cutOff(line scan.Span) error {
	return fault.Invalid("%w: line %d is cut off", ErrIncomplete, line.Line())
}
