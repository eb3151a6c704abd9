package boardtext

import (
	"cmp"
	"slices"
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// The lines that are not rows, by the rule of package scan.

// cutTitles returns the titles and comments at the top, and the text from the first other line on.
func (a *alphabet) cutTitles(source scan.Span) (titles []scan.Span, body scan.Span) {
	for body = source; !body.Empty() && len(titles) < scan.MaxTitles; {
		line, rest, _ := body.Cut("\n")
		switch line = line.TrimSpace(); {
		case isBlank(line):
		case line.IsFence(), isRule(line), len(titles) > 0 && isUnderline(line, rest):
			titles = append(titles, line)
		case a.isText(line) && (line.IsComment() || a.findBracket(line) < 0):
			titles = append(titles, line)
		default:
			return titles, body
		}
		body = rest
	}
	return titles, body
}

// isBlank is true of a spreadsheet's empty row too.
func isBlank(line scan.Span) bool { return line.Trim(scan.Space + `,;"`).Empty() }

var tableRule = lazy.Compile(`^\|?( *:?-{3,}:? *\|)+( *:?-{3,}:? *)?$`)

// isRule reports whether a line is the one under the head of a Markdown table.
// "---|---" on its own is two rows of bulbs that are off.
func isRule(line scan.Span) bool {
	return line.HasPrefix("|-", "| -", "|:", "| :") && tableRule().MatchString(line.String())
}

// isUnderline is for the line under a title. Dashes are bulbs if the next line is as long, or has dashes too.
func isUnderline(line, rest scan.Span) bool {
	next, _, _ := rest.TrimSpace().Cut("\n")
	return line.Len() > 2 && strings.Contains("-=", line.String()[:1]) && line.Trim(line.String()[:1]).Empty() &&
		!next.Empty() && !strings.Contains(next.String(), line.String()[:1]) && line.Len() != countCells(next)
}

// isText reports whether a line is a title or a comment, and no row.
func (a *alphabet) isText(line scan.Span) bool {
	return (line.IsComment() || line.IsTitle()) && !a.couldBeRow(line)
}

// couldBeRow reports whether a line holds bulbs and nothing else. Empty cells
// and packed groups are faults of a row, not signs of a title.
func (a *alphabet) couldBeRow(line scan.Span) bool {
	bulbs := false
	for cell := range cellsOfLine(line) {
		if _, known := a.lookUp(cell.String()); !known && !a.allBulbs(cell.String()) {
			return false
		}
		bulbs = bulbs || !cell.Empty()
	}
	return bulbs && !a.isNumberedComment(line)
}

// isNumberedComment reports whether a line is one such as "# 10", whose characters could all be cells.
func (a *alphabet) isNumberedComment(line scan.Span) bool {
	return !a.custom && line.HasPrefix("# ") && strings.ContainsAny(line.String(), "01")
}

// field matches a line that belongs to an object. A title is for people, but a field is for a program, which would
// act on it. An object that stands by itself never gets here: package puzzle reads it.
var field = lazy.Compile(`^[{,\s]*"\pL\w*"\s*:|\{\s*["']?[\pL_$][\w -]*["']?\s*:`)

func checkFields(line scan.Span) error {
	if !line.IsComment() && field().MatchString(line.String()) {
		return line.Errorf("these fields may change the puzzle, and are not read here; give one JSON object by itself")
	}
	return nil
}

// checkTitles objects to skipping a line that may be more than a title or a comment.
func (a *alphabet) checkTitles(lines []scan.Span, width int) error {
	for _, line := range lines {
		if err := cmp.Or(line.CheckCell(), checkFields(line)); err != nil {
			return err
		}
		if a.isSlip(line, width) {
			return cmp.Or(a.firstFault(line, cellsOfLine), line.Errorf("%s may be a row", line.Quote()))
		}
		if row, found := a.endsInRow(line, width); found {
			return row.Errorf("%s may be the first row; put it on a line of its own, or remove the title", row.Quote())
		}
	}
	return nil
}

// lookalikes are typed for 0 and 1 by mistake, and used for bulbs on purpose.
const lookalikes = "oOlI"

// isSlip reports whether a title or a comment is likely a row with slips in it, or one in another alphabet.
func (a *alphabet) isSlip(line scan.Span, width int) bool {
	cells := countCells(line)
	spacedMark := line.HasPrefix("# ", "//", "-- ") && a.chosen[On].String() != "#"
	if line.IsFence() || !line.IsComment() && !line.IsTitle() || spacedMark && cells != width {
		return false
	}

	distinct, hasDigit := map[string]bool{}, strings.ContainsAny(line.String(), "01")
	for cell := range cellsOfLine(line) {
		distinct[cell.String()] = true
		if len(distinct) > 2 {
			break
		}
	}
	isBulb := func(cell scan.Span) bool {
		if cell.Len() == 1 && strings.Contains(lookalikes, cell.String()) || a.custom && cell.HasPrefix(scan.BadByte) {
			return true // a bad byte may be the character for on, in another encoding
		}
		// Words such as "on" are bulbs only in a board that spells its bulbs.
		_, known := a.lookUp(cell.String())
		_, isWord := readWord(cell.String())
		return known && (!isWord || hasDigit || a.chosen[On].Empty()) || !known && !cell.Empty() && a.allBulbs(cell.String())
	}
	return cells == width && width > 1 && len(distinct) <= 2 && (width > 2 || a.custom) ||
		line.IsSlip(cellsOfLine(line), width, isBulb)
}

// endsInRow finds a row at the end of a title, as in "My board: 0011".
func (a *alphabet) endsInRow(line scan.Span, width int) (row scan.Span, found bool) {
	// With fewer digits, a last word is more likely a number, as in "Level 10".
	const unlikelyNumber = 4

	for _, after := range []string{":=", " " + scan.BadByte} { // a bad byte may be a non-breaking space
		row := line.From(max(strings.LastIndexAny(line.String(), after), 0)).TrimLeft(after).TrimSpace()
		if (after == ":=" || width >= unlikelyNumber) && line.IsTitle() && !line.IsComment() && a.couldBeRow(row) &&
			countCells(row) == width {
			return row, true
		}
	}
	return row, false
}

// explainNoRows is for a text that is all titles. It blames the first line that is as wide as the last, since that was
// most likely meant as a row.
func (a *alphabet) explainNoRows(lines []scan.Span) error {
	lines = slices.DeleteFunc(lines, scan.Span.IsFence)
	for _, line := range lines {
		if countCells(line) == countCells(lines[len(lines)-1]) {
			return cmp.Or(a.firstFault(line, cellsOfLine), errEmpty)
		}
	}
	return errEmpty
}
