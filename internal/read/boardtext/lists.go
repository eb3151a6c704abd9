package boardtext

import (
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

const (
	openers = "[{("
	closers = "]})"
)

// listStart matches the start of a list of lists, or of quoted rows.
var listStart = lazy.Compile(`^(\[\s*[\[(]|\{\s*\{|\(\s*\(|[\[{]\s*["'][^"'\n]{2,}["']\s*[,\]}"'\n])`)

var opener = lazy.Compile(`[\[{]|\(\s*\(|^\($`)

// findBracket returns where cells in brackets start on a line, after any name such as "A =", or -1.
func (a *alphabet) findBracket(line scan.Span) int {
	if !strings.ContainsAny(line.String(), openers) { // most lines, at a fraction of the cost
		return -1
	}
	for _, at := range opener().FindAllStringIndex(line.String()[:min(line.Len(), 1000)], 2) {
		rest := line.From(at[0])
		inside, _, closed := rest.Cut("]}%")
		cells, known := a.countLoose(inside)
		if at[0] == 0 || listStart().MatchString(rest.String()) || cells == 0 && !closed || known && (cells > 1 || !closed) {
			return at[0]
		}
	}
	return -1 // a title may have a word or a number in brackets
}

// readList reads rows as JSON, Python, NumPy, C and Mathematica write them.
func (g *grid[C]) readList(source scan.Span, start int) error {
	closer := closers[strings.IndexByte(openers, source.String()[start]):][:1]
	rest := source.From(start + 1)
	for {
		rest = rest.TrimLeft(scan.Space + ",")
		if rest.HasPrefix(closer) {
			break
		}
		row, after, err := nextListRow(rest, closer)
		if err == nil {
			err = g.addRow(row)
		}
		if err != nil {
			return err
		}
		rest = after
	}
	return g.skipAround(source.Slice(0, start), rest.From(1))
}

// skipAround skips what stands around a list, such as "array(" and ", dtype=int8)".
func (g *grid[C]) skipAround(before, after scan.Span) error {
	for _, around := range []scan.Span{before, after} {
		for line := range around.Lines() {
			words := line.Trim(scan.Space + ",;()" + quotes)
			switch {
			case words.Empty():
			case !g.letters.isText(words) || g.letters.findBracket(words) >= 0:
				return line.Errorf("%s stands outside the list, and may be more rows; give one board", line.Quote())
			default:
				if err := g.skip(line); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// nextListRow takes one inner list or quoted row from the start of rest.
func nextListRow(rest scan.Span, closer string) (row, after scan.Span, err error) {
	if rest.Empty() {
		return row, after, rest.Errorf("the list is cut off: %s is missing", closer)
	}
	end := rest.String()[:1]
	if at := strings.Index(openers, end); at >= 0 {
		end = closers[at : at+1]
	} else if rest.HasPrefix("...") {
		return row, after, rest.Errorf(`"..." stands for rows that were left out; print the whole array`)
	} else if !strings.Contains(quotes, end) {
		return row, after, rest.Errorf("expected a row in brackets or quotes, not %s", rest.Quote())
	}
	row, after, closed := rest.From(1).Cut(end)
	if at := strings.IndexAny(row.String(), openers); at >= 0 {
		err = row.From(at).Errorf("lists are nested too deep, or a %s is missing: a board is a list of rows", end)
		return row, after, err
	}
	if !closed {
		return row, after, rest.Errorf("the row is cut off: %s is missing", end)
	}
	row = row.TrimSpace()
	if row.Len() == 2 && strings.Contains(closers, end) && strings.Contains(digits, row.String()[:1]) {
		row = row.TrimRight(".") // in a column of NumPy, "[1.]" is one cell
	}
	return row, after, nil
}
