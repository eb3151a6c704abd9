package scan

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
)

// Span is a piece of a text that knows its place in the whole.
type Span struct {
	whole    string
	from, to int
}

// Verbatim returns all of s as a span. Text from a user goes through [Clean] instead.
func Verbatim(s string) Span { return Span{s, 0, len(s)} }

// Line returns the number of the line on which s starts. It counts from the
// top each time, so it is for messages only.
func (s Span) Line() int { return strings.Count(s.whole[:s.from], "\n") + 1 }

func (s Span) String() string { return s.whole[s.from:s.to] }

// Quote returns the start of s, safe and short enough for a message.
func (s Span) Quote() string {
	const maxRunes = 40
	if utf8.RuneCountInString(s.String()) <= maxRunes {
		return strconv.Quote(s.String())
	}
	return fmt.Sprintf("%.*q...", maxRunes, s.String())
}

// Skipped is the note for a line that a reader passes over.
func (s Span) Skipped() string { return fmt.Sprintf("skipped line %d: %s", s.Line(), s.Quote()) }

// SharesLine reports whether a later span starts on the line on which s ends.
func (s Span) SharesLine(later Span) bool { return !strings.Contains(s.whole[s.to:later.from], "\n") }

// Precedes reports whether s ends before another span of the same text starts.
func (s Span) Precedes(other Span) bool { return s.to <= other.from }

// Len returns the length of s in bytes.
func (s Span) Len() int { return s.to - s.from }

// Empty reports whether s has no bytes.
func (s Span) Empty() bool { return s.from == s.to }

// Slice is s[from:to].
func (s Span) Slice(from, to int) Span { return Span{s.whole, s.from + from, s.from + to} }

// From is s[from:].
func (s Span) From(from int) Span { return Span{s.whole, s.from + from, s.to} }

// End is the empty span just after s.
func (s Span) End() Span { return s.From(s.Len()) }

// TrimLeft drops leading characters that are in set.
func (s Span) TrimLeft(set string) Span {
	return s.From(s.Len() - len(strings.TrimLeft(s.String(), set)))
}

// TrimRight drops trailing characters that are in set.
func (s Span) TrimRight(set string) Span { return s.Slice(0, len(strings.TrimRight(s.String(), set))) }

// Trim drops characters that are in set from both ends.
func (s Span) Trim(set string) Span { return s.TrimRight(set).TrimLeft(set) }

// Space is the white space that is left after [Clean].
const Space = " \t\n\v\f"

// TrimSpace drops white space from both ends.
func (s Span) TrimSpace() Span { return s.Trim(Space) }

// Cut splits s around the first of the ASCII characters in set.
func (s Span) Cut(set string) (before, after Span, found bool) {
	at := strings.IndexAny(s.String(), set)
	if at < 0 {
		return s, s.End(), false
	}
	return s.Slice(0, at), s.From(at + 1), true
}

// Split yields the pieces between the ASCII characters in set, empty ones too.
func (s Span) Split(set string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		rest := s
		for {
			piece, after, more := rest.Cut(set)
			if !yield(piece) || !more {
				return
			}
			rest = after
		}
	}
}

// Fields is [Span.Split] without the empty pieces.
func (s Span) Fields(set string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for piece := range s.Split(set) {
			if !piece.Empty() && !yield(piece) {
				return
			}
		}
	}
}

// Lines yields each line, trimmed. It leaves out blank lines and code fences.
func (s Span) Lines() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for line := range s.Split("\n") {
			line = line.TrimSpace()
			if !line.Empty() && !line.IsFence() && !yield(line) {
				return
			}
		}
	}
}

// CountLines counts blank lines too. A reader that keeps a record for each line makes room for them at once, since a
// slice that grows takes several times its final size on the way.
func (s Span) CountLines() int { return strings.Count(s.String(), "\n") + 1 }

// HasPrefix reports whether s starts with any of the prefixes.
func (s Span) HasPrefix(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s.String(), prefix) {
			return true
		}
	}
	return false
}

// IsFence reports whether a trimmed line opens or closes a Markdown code block.
func (s Span) IsFence() bool { return s.HasPrefix("```", "~~~") && fence().MatchString(s.String()) }

// A fence may name a language. A name made only of x and X is taken for bulbs instead.
var fence = lazy.Compile("^[`~]+ *([xX]*[a-wyzA-WYZ][\\w+-]*)?$")

// Int reads s as a whole number between least and most. The error calls it what.
func (s Span) Int(what string, least, most int) (int, error) {
	n, err := strconv.Atoi(s.String())
	switch {
	case s.Empty():
		return 0, s.Errorf("%s is missing", what)
	case errors.Is(err, strconv.ErrSyntax):
		return 0, s.Errorf("%s must be a whole number, not %s", what, s.Quote())
	case err != nil || n < least || n > most:
		return 0, s.Errorf("%s must be between %d and %d, not %s", what, least, most, s.Quote())
	}
	return n, nil
}

// Size is [Span.Int] for a number whose upper end is one of the program's limits.
// The error for a number past it matches [fault.ErrTooLarge].
func (s Span) Size(what string, least, limit int) (int, error) {
	// Atoi returns the largest int for a number that is larger still.
	if n, _ := strconv.Atoi(s.String()); n > limit {
		return 0, s.Blame(fault.TooLarge("%s must be between %d and %d, not %s", what, least, limit, s.Quote()))
	}
	return s.Int(what, least, limit)
}
