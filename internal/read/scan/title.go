package scan

import (
	"iter"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
)

// One rule says which lines every reader skips. A line that reads as data is data. Of the others, a comment may stand
// anywhere, and a title only above the data. A line of numbers is neither: it is data, or a header that must fit.

// MaxTitles bounds the lines of prose above the data.
const MaxTitles = 1000

// IsComment reports whether a line starts with the mark of one.
func (s Span) IsComment() bool { return s.TrimLeft(Space+`"`).HasPrefix("#", "//", "%", "-- ") }

// words matches a letter at the start, or two in a row. A byte that is not UTF-8 may be a letter, unless it stands
// alone before a digit, where it is more likely a non-breaking space.
var words = lazy.Compile(`^[\s"|]*(\pL|\x{FFFD}\D)|\pL\pL`)

// IsTitle reports whether a line is in words.
func (s Span) IsTitle() bool {
	start := s.String()[:min(s.Len(), 200)]
	return strings.ContainsFunc(start, func(r rune) bool { return r >= 'A' }) && words().MatchString(start) // the first is quicker
}

// noValue matches what programs write for a value that is missing or infinite.
var noValue = lazy.Compile(`(?i)^(nan|n/?a|none|null|inf|infinity)$`)

// IsSlip reports whether a title is more likely data with a slip in it, given its fields. It is if it starts with a
// number that is a value, or if it has about as many fields as a line of data, and most of them are values. Half are
// enough unless only spaces part them, as in "Level 1". Skipping such a line would solve another puzzle.
func (s Span) IsSlip(fields iter.Seq[Span], width int, isValue func(Span) bool) bool {
	count, values := 0, 0
	for field := range fields {
		count++
		if isValue(field) || noValue().MatchString(field.String()) {
			values++
		}
		if count == 1 && values == 1 && field.IsNumber() {
			return true
		}
	}
	spaced := strings.Contains(s.String(), " ") && !strings.ContainsAny(s.String(), ",;\t")
	return (2*values > count || 2*values == count && !spaced) && count >= width-1 && count <= width+1
}

var number = lazy.Compile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// IsNumber reports whether a field is one.
func (s Span) IsNumber() bool { return number().MatchString(s.String()) }

// Header says what a first line of numbers is.
type Header string

// The choices. Without one, a text is refused if it reads cleanly both ways.
const (
	HeaderYes Header = "yes" // counts, dimensions or the numbers of the columns
	HeaderNo  Header = "no"  // data
)

// Ambiguous is the error for a first line that reads both ways.
func (s Span) Ambiguous(asHeader, asData string) error {
	return s.Errorf(
		"%s could be %s, or %s; say with %w whether it is a header: yes or no",
		s.Quote(),
		asHeader,
		asData,
		fault.Header,
	)
}
