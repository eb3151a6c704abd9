package boardtext

import (
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// A first line of numbers may be a header: the dimensions, or the numbers of the columns. It may also be a row. It is
// read in whichever way is clean, and if both are, the user has to choose.

// readBelowTitles reads the rows, and any header above them.
func readBelowTitles[C ~uint8](body scan.Span, letters *alphabet, o Options) (*grid[C], error) {
	first, rest, _ := body.Cut("\n")
	numbers := readNumbers(first.TrimSpace())
	if numbers == nil || rest.TrimSpace().Empty() || o.Header == scan.HeaderNo || first.HasPrefix("\t") && len(numbers) < 3 {
		return readRows[C](body, *letters, o) // a tab may stand for an empty cell
	}
	first = first.TrimSpace()

	var below *grid[C]
	belowErr := errEmpty
	mayBeHeader := len(numbers) <= 2 || countsUp(numbers)
	titles, rest := letters.cutTitles(rest)
	if mayBeHeader && rest.Empty() && len(titles) > 0 {
		belowErr = letters.explainNoRows(slices.Clone(titles))
	} else if mayBeHeader {
		below, belowErr = readRows[C](rest, *letters, o)
	}
	fits := belowErr == nil && below.fits(numbers, o)
	if fits {
		below.header, below.skipped = []scan.Span{first}, append(titles, below.skipped...)
		below.ColumnsFirst = len(numbers) == 2 && numbers[0] == below.Width && numbers[1] == below.height() &&
			numbers[0] != numbers[1]
	}
	if fits && (o.Header == scan.HeaderYes || !letters.couldBeRow(first)) {
		return below, nil
	}

	all, err := readRows[C](body, *letters, o)
	next, _, _ := rest.Cut("\n/")
	saidHeader, noRow := o.Header == scan.HeaderYes, !letters.couldBeRow(first)
	standsApart := noRow && countCells(first) != countCells(next)
	switch {
	case fits && err == nil:
		return nil, first.Ambiguous(describeHeader(numbers), "the first row")
	case fits:
		return below, nil
	case err == nil && !saidHeader:
		return all, nil
	case belowErr == nil && len(numbers) <= 2 && (saidHeader || noRow) && (len(numbers) == 2 || countCells(first) != below.Width):
		if len(numbers) == 1 && numbers[0] == below.Width && (below.height() == 2 || below.height() == 2*below.Width) {
			return nil, first.Errorf("%s is not the height of the %d rows below it, which may be a start and then a goal; "+
				"give only the rows of the start, as in %s, and the others with %w", first.Quote(), below.height(), someRow, fault.Goal)
		}
		return nil, first.Errorf("%s looks like the dimensions, but the board is %dx%d", first.Quote(), below.Width, below.height())
	case belowErr != nil && mayBeHeader && (saidHeader || standsApart):
		return nil, belowErr
	case err == nil, standsApart:
		return nil, first.Errorf(
			"%s is a line of numbers, and so no title; but it is no row, and no header that fits the rows",
			first.Quote(),
		)
	}
	return nil, err
}

var dimensions = lazy.Compile(`^(\d+) *[x×] *(\d+)$`)

// readNumbers returns the whole numbers that make up a line, or nil. A packed row of many cells is no number.
// A row may have millions, so the list ends once it has three and can be no header.
func readNumbers(line scan.Span) (numbers []int) {
	fields := line.Fields(scan.Space + `,;|"`)
	if match := dimensions().FindStringSubmatchIndex(line.String()[:min(line.Len(), 40)]); match != nil {
		fields = slices.Values([]scan.Span{line.Slice(match[2], match[3]), line.From(match[4])})
	}
	counting := true
	for field := range fields {
		n, err := strconv.ParseInt(field.String(), 10, 32)
		if err != nil || field.Len() > 1 && field.HasPrefix("0") {
			return nil
		}
		if counting || len(numbers) < 3 {
			numbers = append(numbers, int(n))
			counting = counting && int(n) == numbers[0]+len(numbers)-1
		}
	}
	return numbers
}

// countsUp reports whether three or more numbers count up from 0 or from 1.
func countsUp(numbers []int) bool { return len(numbers) >= 3 && isSequence(numbers) }

func isSequence(numbers []int) bool {
	for i, n := range numbers {
		if n != numbers[0]+i {
			return false
		}
	}
	return numbers[0] == 0 || numbers[0] == 1
}

func describeHeader(numbers []int) string {
	if countsUp(numbers) {
		return "the numbers of the columns"
	}
	return "the dimensions"
}

// fits reports whether some numbers are a header of the grid. One number is its height; under a declared shape it may
// also be the width, the cells, or the count of one board.
func (g *grid[C]) fits(numbers []int, o Options) bool {
	width, height := g.Width, g.height()
	switch {
	case countsUp(numbers):
		return len(numbers) == width
	case len(numbers) == 1:
		isCell := numbers[0] == 1 && countCells(g.first) == 1 // one among others that have a line each
		return numbers[0] == height || o.declared() && !isCell && slices.Contains([]int{1, width, len(g.Cells)}, numbers[0])
	case o.declared():
		return int64(numbers[0])*int64(numbers[1]) == int64(len(g.Cells)) && numbers[0] > 0
	}
	return slices.Equal(numbers, []int{width, height}) || slices.Equal(numbers, []int{height, width})
}

// explainSizes is for a row that is not all bulbs. It returns an error if that row is more likely no row at all, or
// starts with its label.
func (g *grid[C]) explainSizes(row scan.Span) error {
	if labelAndBar().MatchString(row.String()) {
		return row.Errorf("this row starts with a label and a bar; remove the labels and any lines, and leave only the bulbs, as in %s", someRow)
	}
	numbers := readNumbers(row.TrimSpace())
	if len(numbers) == 2 && min(numbers[0], numbers[1]) > 0 && numbers[0]+numbers[1] > 2 && g.Width != 2 && len(g.Cells) > 2 {
		return errSizes(row)
	}
	if labels := g.firstColumn(); len(labels) > 0 && len(numbers) > 1 && isSequence(append(labels, numbers[0])) &&
		len(g.Cells)%g.Width == 0 {
		return errLabels(g.first)
	}
	return nil
}

var labelAndBar = lazy.Compile(`^\s*\w{1,3} *\|[^|]{3,}$`)

func errSizes(line scan.Span) error {
	return line.Errorf("%s looks like a line of sizes; give one board, or %w", line.TrimSpace().Quote(), fault.OneAtATime)
}

func errLabels(firstRow scan.Span) error {
	return firstRow.Errorf("the first column counts up, so it looks like the labels of the rows; remove it")
}

// firstColumn returns the first cell of each whole row, if the cells are separated, as they are beside labels.
func (g *grid[C]) firstColumn() (column []int) {
	if !strings.ContainsAny(g.first.TrimSpace().String(), scan.Space+separators) {
		return nil
	}
	for row := range g.height() {
		column = append(column, int(g.Cells[row*g.Width]))
	}
	return column
}

// checkLabels objects to labels that happen to be legal bulbs. They show by a heading with a name too few.
func (g *grid[C]) checkLabels(titles []scan.Span) error {
	if len(titles) == 0 || g.height() < 2 || g.height() > MaxStates {
		return nil
	}
	heading := titles[len(titles)-1].TrimLeft(separators + quotes)
	names := 0
	for name := range heading.Fields(scan.Space + separators + quotes) {
		names++
		if name.Len() > 2 { // a word, and so a title
			return nil
		}
	}
	if labels := g.firstColumn(); labels != nil && isSequence(labels) && names == g.Width-1 {
		return errLabels(g.first)
	}
	return nil
}
