package answer

import (
	"math"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// maxCoordinate leaves room to convert between notations in 32 bits.
const maxCoordinate = 1 << 30

const ticks = "`~" // of a code fence

// IsJSON reports whether an answer is a JSON result, and not a press list.
func IsJSON(answer string) bool {
	_, _, isObject := unwrap(answer, new(scan.Notes)).Object()
	return isObject
}

// unwrap strips titles and a Markdown code fence from around an answer.
func unwrap(answer string, notes *scan.Notes) scan.Span {
	return skipTitles(scan.Clean(answer).TrimSpace(), notes).TrimRight(ticks).TrimSpace()
}

// ParseList reads presses: "[(1,1),(2,4)]" with any spacing, nested arrays, or
// one pair on each line, after any line with their count; or names, where presses have them. If note is set, it is told
// of what was skipped. A fault at a place in the text is a [puzzle.ParseError].
func (n Notation) ParseList(list string, note func(string)) ([]puzzle.Point, error) {
	notes := &scan.Notes{Tell: note}
	defer notes.Close()
	if n.names != nil {
		return n.parseNames(scan.Clean(list), notes)
	}
	if n.rows > 0 {
		if presses, err := n.parseLines(scan.Clean(list)); presses != nil || err != nil {
			return presses, err
		}
	}
	source := unwrap(list, notes)
	if pressGrid().MatchString(source.String()[:min(source.Len(), 200)]) && !n.numbered {
		return nil, source.Errorf("this looks like a grid, which has no order; give a list of presses or a JSON result")
	}
	if source.Empty() {
		return nil, errEmptyAnswer
	}
	if line, rest, _ := source.Cut("\n"); loneNumber().MatchString(line.String()) {
		return n.parseCounted(source, line, rest, notes)
	}
	return n.parseList(source, notes)
}

var errEmptyAnswer = fault.Invalid("the answer is empty; write [] for no presses")

var (
	pressGrid  = lazy.Compile(`^[01_]{2,}(\n[01_]*)*$`)
	assignment = lazy.Compile(`^[\pL_][\w. ]*[=:]\s*[\[({]`)
)

// skipTitles drops what stands before the list: a fence, lines of words, or "presses =".
func skipTitles(source scan.Span, notes *scan.Notes) scan.Span {
	for range scan.MaxTitles {
		line, rest, _ := source.Cut("\n")
		if !line.TrimSpace().IsFence() && !line.Trim(aroundNumber).Empty() {
			source = source.TrimLeft(ticks).TrimSpace()
			line, rest, _ = source.Cut("\n")
			if name := assignment().FindString(line.String()); name != "" {
				return source.From(len(name) - 1)
			}
			if !isTitle(line) {
				break
			}
			notes.Skip(line)
		}
		source = rest.TrimSpace()
	}
	return source
}

// isTitle is false for a line such as "NaN,1", which is a press with a fault and has to be reported.
func isTitle(line scan.Span) bool {
	fields := line.Fields(aroundNumber + "()[]")
	holdsList := line.HasPrefix("[", "(", "{")
	return line.CheckCell() == nil &&
		(line.IsComment() || !holdsList && line.IsTitle() && !line.IsSlip(fields, 2, scan.Span.IsNumber))
}

// listParser gathers numbers into presses. A bracket ends a pair, and so does a
// line end outside brackets.
type listParser struct {
	Notation
	source  scan.Span
	presses []puzzle.Point
	open    []int // where the brackets stand that are still open
	pair    [2]int32
	held    int // numbers in pair
	start   int // where the first of them stands
}

func (n Notation) parseList(source scan.Span, notes *scan.Notes) ([]puzzle.Point, error) {
	s := source.String()
	p := listParser{Notation: n, source: source}
	p.presses = make([]puzzle.Point, 0, strings.Count(s, ",")/2+1)
	for at := 0; at < len(s); {
		var err error
		next := at + 1
		switch c := s[at]; c {
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '+':
			next, err = p.number(at)
		case '[', '(', '{':
			err = p.openBracket(at)
		case ']', ')', '}':
			err = p.closeBracket(at)
		case '\n':
			if len(p.open) == 0 || len(p.open) == 1 && p.held == 2 {
				err = p.endPair()
			}
		case ',', ';', ' ', '\t', '"', '\'':
		case '#':
			comment, _, _ := source.From(at).Cut("\n")
			next = at + comment.Len()
			err = comment.CheckCell()
			if err == nil {
				notes.Skip(comment)
			}
		default:
			stray, _, _ := source.From(at).Cut("\n")
			err = stray.Errorf("expected a press such as %s, not %s", n.Name(n.Point(2, 4)), stray.Quote())
		}
		if err != nil {
			return nil, err
		}
		at = next
	}
	if len(p.open) > 0 {
		return nil, source.From(p.open[len(p.open)-1]).Errorf("the list is cut off: this bracket is never closed")
	}
	err := p.endPair()
	return p.presses, err
}

// floatTail matches the end of a whole number as spreadsheets and NumPy write it: 2.0, or 1.2e+01.
var floatTail = lazy.Compile(`^(\.\d*)?([eE]\+\d+)?`)

// number reads the number that starts at the given byte, and returns where it ends.
func (p *listParser) number(at int) (end int, err error) {
	s := p.source.String()
	digits := at
	if s[at] == '-' || s[at] == '+' {
		digits++
	}
	var value int64
	for end = digits; end < len(s) && s[end]-'0' < 10; end++ {
		value = min(10*value+int64(s[end]-'0'), maxCoordinate)
	}
	if end < len(s) && end > digits && strings.IndexByte(".eE", s[end]) >= 0 {
		end += len(floatTail().FindString(s[end:]))
		if float, _ := strconv.ParseFloat(s[digits:end], 64); float == math.Trunc(float) {
			value = int64(min(float, maxCoordinate))
		} else {
			end = digits
		}
	}
	if s[at] == '-' {
		value = -value
	}
	switch {
	case end == digits || end < len(s) && (s[end]-'0' < 10 || s[end] == '-'):
		return 0, p.source.From(at).Errorf("expected a whole number, not %s", p.source.From(at).Quote())
	case value == maxCoordinate || value == -maxCoordinate:
		number := p.source.Slice(at, end)
		return 0, number.Blame(fault.TooLarge("%s is too large for a coordinate", number.Quote()))
	case p.numbered:
		p.presses = append(p.presses, puzzle.Point{X: int32(value), Y: 1})
		return end, nil
	case p.held == 2:
		return 0, p.source.From(at).Errorf("a press has two coordinates, and this is a third; " +
			"write each pair in brackets, or on its own line")
	case p.held == 0:
		p.start = at
	}
	p.pair[p.held] = int32(value)
	p.held++
	return end, nil
}

func (p *listParser) openBracket(at int) error {
	if len(p.open) == 2 || p.numbered && len(p.open) == 1 {
		return p.source.From(at).Errorf("brackets are nested too deep for a list of presses such as %s",
			p.Name(p.Point(2, 4)))
	}
	p.open = append(p.open, at)
	return p.endPair()
}

func (p *listParser) closeBracket(at int) error {
	s := p.source.String()
	last := len(p.open) - 1
	if last < 0 || strings.IndexByte("[({", s[p.open[last]]) != strings.IndexByte("])}", s[at]) {
		return p.source.From(at).Errorf("this %c matches no opening bracket", s[at])
	}
	if last == 1 && p.held == 0 {
		return p.source.From(p.open[last]).Errorf("this press has no coordinates")
	}
	p.open = p.open[:last]
	return p.endPair()
}

func (p *listParser) endPair() error {
	switch p.held {
	case 1:
		return p.source.From(p.start).Errorf("a press has two coordinates, and this has one")
	case 2:
		p.presses = append(p.presses, p.Point(p.pair[0], p.pair[1]))
		p.held = 0
	}
	return nil
}
