package scan

// Names that users give to presses and lights. One that holds a character with a meaning in a list or a file stands in
// double quotes, with the escapes of JSON.

import (
	"encoding/json"
	"iter"
	"strings"
	"unicode"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
)

// Names lists distinct names. Two are the same if they differ only as the spellings of a [Glyph] do.
type Names struct {
	List  []string
	index map[string]int
}

// Add returns the index of a name, which goes at the end if it is new.
func (n *Names) Add(name string) (index int, isNew bool) {
	if index, known := n.Index(name); known {
		return index, false
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	n.index[Glyph(name)], n.List = len(n.List), append(n.List, name)
	return len(n.List) - 1, true
}

// Index returns the place of a name in the list, if it is there.
func (n *Names) Index(name string) (index int, known bool) {
	index, known = n.index[Glyph(name)]
	return index, known
}

// Read returns the indices in a list such as [left,"far right"]. The brackets may be left out, and spaces part names too,
// unless they lie within a known one. The noun is for errors.
func (n *Names) Read(list Span, noun string) (indices []int, err error) {
	if list = list.TrimSpace(); list.HasPrefix("[") {
		if !strings.HasSuffix(list.String(), "]") {
			return nil, list.Errorf("the list is cut off: this bracket is never closed")
		}
		list = list.Slice(1, list.Len()-1)
	}
	for line := range list.Lines() {
		if line.HasPrefix("#") {
			continue
		}
		for field := range line.NameFields(",;\t") {
			between := " "
			// Spaces part names only if the first word is one, so that a misspelt name is quoted whole.
			if _, known := n.find(field); known || !n.opens(field) {
				between = ""
			}
			for part := range field.NameFields(between) {
				index, known := n.find(part)
				if !known {
					return nil, part.Blame(n.unknown(part, noun))
				}
				indices = append(indices, index)
			}
		}
	}
	return indices, nil
}

func (n *Names) opens(field Span) (known bool) {
	for word := range field.NameFields(" ") {
		_, known = n.find(word)
		break
	}
	return known
}

// find also takes the single quotes that Python prints.
func (n *Names) find(field Span) (index int, known bool) {
	name := field.String()
	if field.HasPrefix(`"`) && json.Unmarshal([]byte(name), &name) != nil {
		return 0, false
	}
	if index, known = n.Index(name); !known && field.HasPrefix("'") {
		return n.Index(strings.Trim(name, "'"))
	}
	return index, known
}

func (n *Names) unknown(field Span, noun string) error {
	const maxCompared = 1000
	text := "no " + noun + " is named " + field.Trim(`"`).Quote()
	if meant, ok := phrase.Closest(field.Slice(0, min(field.Len(), maxCompared)).String(), n.List[:min(len(n.List), maxCompared)]); ok {
		return fault.Invalid("%s; did you mean %s?", text, WriteName(meant))
	}
	return fault.Invalid("%s; the names are %s", text, n.Some())
}

// Some lists the first few names, for a message.
func (n *Names) Some() string {
	const most = 8
	var words []string
	for _, name := range n.List[:min(len(n.List), most)] {
		words = append(words, WriteName(name))
	}
	if len(n.List) > most {
		words = append(words, "...")
	}
	return strings.Join(words, ", ")
}

var plainName = lazy.Compile(`^[\pL\pN\p{So}_][\pL\pM\pN\p{So}_.+-]*$`)

// WriteName returns a name as it stands in a list.
func WriteName(name string) string {
	if plainName().MatchString(name) {
		return name
	}
	return QuoteName(name)
}

var escapeName = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// QuoteName returns a name in quotes.
func QuoteName(name string) string { return `"` + escapeName.Replace(name) + `"` }

// CutOutsideQuotes is [Span.Cut] for a text in which names may stand.
func (s Span) CutOutsideQuotes(set string) (before, after Span, found bool) {
	text, quoted := s.String(), false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			at++
		case !quoted && strings.IndexByte(set, c) >= 0:
			return s.Slice(0, at), s.From(at + 1), true
		}
	}
	return s, s.End(), false
}

// NameFields yields the trimmed pieces between some separators, without the empty ones.
func (s Span) NameFields(set string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for rest, more := s, true; more; {
			var field Span
			field, rest, more = rest.CutOutsideQuotes(set)
			if field = field.TrimSpace(); !field.Empty() && field.String() != `""` && !yield(field) {
				return
			}
		}
	}
}

// MaxName is the most bytes of a name.
const MaxName = 200

// Name reads a field that gives something its name. No name can break a line, steer a terminal or reorder the text after it.
func (s Span) Name() (string, error) {
	name := s.String()
	isUnsafe := func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == unicode.ReplacementChar
	}
	switch quoted := s.HasPrefix(`"`); {
	case s.CheckCell() != nil:
		return "", s.CheckCell()
	case quoted && json.Unmarshal([]byte(name), &name) != nil:
		return "", s.Errorf(`%s is not one name in quotes; within them, write \" for a quote and \\ for a backslash`, s.Quote())
	case strings.ContainsFunc(name, isUnsafe), Clean(name).String() != name:
		return "", s.Errorf("%s holds a character that cannot stand in a name", s.Quote())
	case !quoted && strings.ContainsAny(name, `"#:[](){}`):
		return "", s.Errorf(`%s holds one of " # : or a bracket; if it is one name, write it as %.50s`, s.Quote(), QuoteName(name))
	case !quoted && noValue().MatchString(name):
		return "", s.Errorf("%s may stand for a missing value; if it is a name, put it in quotes", s.Quote())
	case strings.TrimSpace(name) == "":
		return "", s.Errorf("a name is missing")
	case len(name) > MaxName:
		return "", s.Errorf("%s is longer than the %d bytes that a name may have", s.Quote(), MaxName)
	}
	return name, nil
}
