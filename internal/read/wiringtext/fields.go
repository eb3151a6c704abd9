package wiringtext

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// isSeparator knows the characters between numbers: spaces, and what a spreadsheet adds.
func isSeparator(c byte) bool {
	return c == ' ' || c == ',' || c == ';' || c == '"' || c >= '\t' && c <= '\f'
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// trimSeparators drops the separators that s starts with.
func trimSeparators(s scan.Span) scan.Span {
	text := s.String()
	from := 0
	for from < len(text) && isSeparator(text[from]) {
		from++
	}
	return s.From(from)
}

// cutField returns the first field of s, and the rest from the next field on. A missing field
// is an empty span at the end of s.
func cutField(s scan.Span) (field, rest scan.Span) {
	s = trimSeparators(s)
	text := s.String()
	to := 0
	for to < len(text) && !isSeparator(text[to]) {
		to++
	}
	return s.Slice(0, to), trimSeparators(s.From(to))
}

// asFloat matches a whole number as pandas and NumPy write it. In 1.000, the point may mark thousands.
var asFloat = lazy.Compile(`^\d+(\.0|(\.\d+)?[eE]\+\d+)$`)

// readSize is [scan.Span.Size] for a number that may have passed through floating point.
func readSize(field scan.Span, what string, least, limit int) (int, error) {
	if strings.ContainsAny(field.String(), ".+") && asFloat().MatchString(field.String()) {
		value, _ := strconv.ParseFloat(field.String(), 64)
		if value == math.Trunc(value) && value >= float64(least) && value <= float64(limit) {
			return int(value), nil
		}
	}
	return field.Size(what, least, limit)
}

// expectEnd refuses anything that is left of a line, after the part that what names.
func expectEnd(rest scan.Span, what string) error {
	if rest.Empty() {
		return nil
	}
	return rest.Errorf("expected only %s on the line, but %s follows", what, rest.Quote())
}

// isRemark reports whether a line is a comment, or an empty row of a spreadsheet.
func isRemark(line scan.Span) bool {
	line = trimSeparators(line)
	return line.Empty() || line.IsComment()
}

// fieldsOf yields the fields of a line.
func fieldsOf(line scan.Span) iter.Seq[scan.Span] { return line.Fields(scan.Space + `,;"`) }

// opensWith reports whether a line matches mark before the file's data begins,
// with a line of numbers or the p line of DIMACS.
func opensWith(source scan.Span, mark lazy.Regexp) bool {
	for line := range source.Lines() {
		line = trimSeparators(line)
		if mark().MatchString(line.String()) {
			return true
		}
		if line.HasPrefix("p ") || !line.Empty() && isDigit(line.String()[0]) {
			break
		}
	}
	return false
}

// keepFirst stores s in first, unless that holds an earlier span.
func keepFirst(first *scan.Span, s scan.Span) {
	if first.Empty() {
		*first = s
	}
}
