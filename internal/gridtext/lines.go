package gridtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"relight/internal/text"
)

// maxSkipped bounds the lines of prose around a board.
const maxSkipped = 1000

// lineReader finds the rows among the lines of a text.
type lineReader struct {
	letters *alphabet
	addRow  func(text.Span) error

	skipped       []text.Span
	above         []text.Span // the lines before the first row, not yet judged
	width, height int
	joined        bool // the rows were all on one line
	fenced        bool // a code fence closed after the rows
	blockRows     int  // rows since the last blank line or comment
	earlierBlock  bool // some earlier run of rows had several
	blockStart    text.Span
}

func readLines(source text.Span, letters *alphabet, addRow func(text.Span) error) ([]text.Span, error) {
	r := lineReader{letters: letters, addRow: addRow}
	rowLines := countRowLines(source, letters)
	for line := range source.Split("\n") {
		if err := r.read(line, rowLines); err != nil {
			return nil, err
		}
		if len(r.above)+len(r.skipped) > maxSkipped {
			return nil, line.Errorf("more than %d lines are not rows of bulbs", maxSkipped)
		}
	}
	if r.height == 0 {
		return nil, r.explainNoRows()
	}
	for _, line := range r.above {
		if err := r.judgeHeading(line); err != nil {
			return nil, err
		}
	}
	return append(r.above, r.skipped...), nil
}

// rowCensus is what must be known of later lines to judge the first.
type rowCensus struct {
	count         int
	first, second text.Span
}

func countRowLines(source text.Span, letters *alphabet) (c rowCensus) {
	for line := range source.Lines() {
		if isRule(line) || !letters.couldBeRow(line) {
			continue
		}
		switch c.count++; c.count {
		case 1:
			c.first = line
		case 2:
			c.second = line
		default:
			return c
		}
	}
	return c
}

func (r *lineReader) read(line text.Span, census rowCensus) error {
	trimmed := line.TrimSpace()
	switch {
	case line.Trim(text.Space + ",;" + `"`).Empty():
		r.endBlock()
	case trimmed.IsFence():
		r.fenced = r.height > 0
		r.skipped = append(r.skipped, trimmed)
	case isRule(trimmed):
		r.skipped = append(r.skipped, trimmed)
	case r.height == 0 && (!r.letters.couldBeRow(trimmed) || r.isHeading(line, census)):
		r.above = append(r.above, trimmed)
	case r.height > 0 && r.isRemark(trimmed):
		r.skipped = append(r.skipped, trimmed)
		r.endBlock()
	case r.fenced || r.joined:
		return trimmed.Errorf("a second board seems to start here; give one board, or one on each line with solve --batch")
	default:
		return r.readRows(line, census)
	}
	return nil
}

func (r *lineReader) endBlock() {
	r.earlierBlock = r.earlierBlock || r.blockRows > 1
	r.blockRows = 0
}

func (r *lineReader) readRows(line text.Span, census rowCensus) error {
	// Bars join rows on a line of their own, and else separate the cells of a table.
	joiners := "/"
	if census.count == 1 || census.count == 2 && slices.Contains(r.above, census.first) {
		joiners = "/|"
	}
	if r.height == 0 && strings.ContainsAny(line.String(), joiners) {
		r.joined = true
		for row := range line.Trim(text.Space + quotes + joiners).Split(joiners) {
			if err := r.add(row); err != nil {
				return err
			}
		}
		return nil
	}
	if r.blockRows++; r.blockRows == 1 {
		r.blockStart = line
	} else if r.earlierBlock {
		return r.blockStart.Errorf("blank lines or comments split the rows into blocks, which may be several boards; " +
			"remove them for one board, or put each board on one line for solve --batch")
	}
	return r.add(line)
}

func (r *lineReader) add(row text.Span) error {
	if r.height++; r.height == 1 {
		r.width = countCells(row)
	}
	return r.addRow(row)
}

var tableRule = regexp.MustCompile(`^\|?( *:?-{3,}:? *\|)+( *:?-{3,}:? *)?$`)

// isRule reports whether a line is the one under the head of a Markdown table.
// "---|---" on its own is two rows of bulbs that are off.
func isRule(line text.Span) bool {
	return line.HasPrefix("|-", "| -", "|:", "| :") && tableRule.MatchString(line.String())
}

// isHeading reports whether the first line that could be a row is rather the
// dimensions ("10 10") or a title's underline.
func (r *lineReader) isHeading(line text.Span, census rowCensus) bool {
	indented := line.HasPrefix("\t") // perhaps by an empty cell
	line = line.TrimSpace()
	if line != census.first || census.count < 2 {
		return false
	}
	if strings.Trim(line.String(), "-") == "" && len(r.above) > 0 && !strings.Contains(census.second.String(), "-") {
		return countCells(line) != countCells(census.second)
	}
	next, _, _ := census.second.Cut("/")
	numbers := readDimensions(line)
	return numbers != nil && countCells(line) != countCells(next) && !indented
}

var dimensions = regexp.MustCompile(`^"?([1-9]\d{0,8})"?(?:(?:\s*[x×,;]\s*|\s+)"?([1-9]\d{0,8})"?)?[\s,;]*$`)

// readDimensions returns the one or two numbers that make up a line, or nil.
func readDimensions(line text.Span) (numbers []int) {
	if match := dimensions.FindStringSubmatch(line.String()); match != nil {
		for _, digits := range match[1:] {
			if n, err := strconv.Atoi(digits); err == nil {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

// judgeHeading accepts a line above the rows as a title or as the dimensions,
// or says why it is neither.
func (r *lineReader) judgeHeading(line text.Span) error {
	n := readDimensions(line)
	switch {
	case len(n) == 1 && n[0] == r.height,
		len(n) == 2 && (n[0] == r.width && n[1] == r.height || n[0] == r.height && n[1] == r.width):
		return nil
	case r.letters.resemblesRow(line, r.width):
		if err := r.letters.firstFault(line); err != nil {
			return err
		}
	case n == nil:
		return r.rowInTitle(line)
	}
	if r.letters.couldBeRow(line) {
		return line.Errorf("this row has %s, but the next has %d; write _ for a missing bulb",
			text.Count(countCells(line), "cell"), r.width)
	}
	return line.Errorf("%s looks like the dimensions, but the board is %dx%d", line.Quote(), r.width, r.height)
}

// rowInTitle objects to a title that ends in what could be the first row.
func (r *lineReader) rowInTitle(line text.Span) error {
	const unlikelyNumber = 4 // digits
	s := line.String()
	for _, after := range []string{":=", " "} {
		row := line.From(strings.LastIndexAny(s, after) + 1).TrimSpace()
		if (after != " " || r.width >= unlikelyNumber) && r.letters.couldBeRow(row) && countCells(row) == r.width {
			return row.Errorf("%s may be the first row; put it on a line of its own, or remove the title", row.Quote())
		}
	}
	return nil
}

// isRemark reports whether a line among or after the rows is safe to skip.
func (r *lineReader) isRemark(line text.Span) bool {
	marked := r.fenced || line.HasPrefix("# ", "//", "% ", "-- ")
	return marked && !r.letters.couldBeRow(line) && !r.letters.resemblesRow(line, r.width)
}

// explainNoRows blames the likeliest line of a text in which none is a row.
func (r *lineReader) explainNoRows() error {
	if len(r.above) == 0 {
		return nil
	}
	width := countCells(r.above[len(r.above)-1])
	for _, line := range r.above {
		if countCells(line) == width {
			return r.letters.firstFault(line)
		}
	}
	return nil
}
