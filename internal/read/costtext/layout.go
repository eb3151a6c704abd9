package costtext

// The checks for a puzzle in which some presses do not exist. There a line with the count, a number with a comma in it or
// an empty cell can turn a list for the presses into one for all the cells, or the reverse.

import (
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// splitNumbers match what may be one number, on a line whose other costs are parted in another way: 1,200 or 2,5 between
// spaces, and 1 200 between the separators of a table.
var splitNumbers = []lazy.Regexp{
	lazy.Compile(`(?:^|[ "])(\d+,\d+(,\d{3})*)(?:$|[ "]|, )`),
	lazy.Compile(`(?:^|[,;\t])(\d{1,3}( \d{3})+)(?:$|[,;\t])`),
}

// checkSplit refuses a line in which the first group of a pattern finds a number that was read as several.
func checkSplit(line scan.Span, pattern lazy.Regexp) error {
	if !strings.ContainsAny(line.String(), `" `) { // most lines, at a fraction of the cost
		return nil
	}
	at := pattern().FindStringSubmatchIndex(line.String())
	if at == nil || at[3]-at[2] == line.Len() {
		return nil
	}
	number := line.Slice(at[2], at[3])
	return number.Errorf("%s could be one number or several; write each cost as digits alone, and part them all alike",
		number.Quote())
}

func (l list) checkNumbers() error {
	for line := range l.lines {
		for _, pattern := range splitNumbers {
			if err := checkSplit(line.TrimSpace(), pattern); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkLayout takes one line, a number on each line, or a line for each row of the board.
func (l list) checkLayout(presses Presses) error {
	var first scan.Span
	lines := 0
	for line := range l.lines {
		lines++
		if lines == 1 {
			first = line
		}
	}
	count := len(l.values)
	switch {
	case lines > 1 && lines < count:
		return l.checkRows(presses)
	case count == presses.Count && int(l.values[0]) == count-1 && presses.existing(0, count) == count-1 && !l.marksHole(presses):
		return l.place(0).Errorf("%d could be the count of the costs, or the first of them; "+
			"remove it, or write _ for the press that does not exist", count-1)
	case lines == 1:
		return checkMargins(first, presses, 0, presses.Count, 0)
	}
	return l.checkColumn(presses)
}

// checkColumn is for a cost on each line. If the empty lines among them fill it up to a line for each cell, it may be a
// column of a table, and those lines must then be where no press is.
func (l list) checkColumn(presses Presses) (err error) {
	cells, costs := 0, 0
	for line := range l.body.TrimSpace().Split("\n") {
		switch {
		case line.IsComment(), line.TrimSpace().IsFence():
			continue
		case !isBlank(line):
			costs++
		case err == nil && cells < presses.Count && presses.Exists(cells):
			err = errMissing(line, costs+1)
		}
		cells++
	}
	if cells != presses.Count {
		return nil
	}
	return err
}

// marksHole reports whether a list for all the cells has _ where a press does not exist.
func (l list) marksHole(presses Presses) bool {
	for press, value := range l.values {
		if value == NoCost && !presses.Exists(press) {
			return true
		}
	}
	return false
}

// checkRows compares each line with its row of the board. The total has shown whether all the cells have a cost.
func (l list) checkRows(presses Presses) error {
	wanted := func(row int) int {
		if len(l.values) == presses.Count {
			return presses.Width
		}
		return presses.existing(row*presses.Width, (row+1)*presses.Width)
	}
	row, earlier := 0, 0
	for line := range l.lines {
		for wanted(row) == 0 { // such a row has no line
			row++
		}
		count := countFields(line)
		if count != wanted(row) {
			return line.TrimSpace().Errorf("this line has %s, but row %d from the top needs %d; where some presses do not exist, "+
				"give a line for each row of the board or one cost on each line, with no count above them",
				phrase.Count(count, "cost"), row+1, wanted(row))
		}
		if err := checkMargins(line, presses, row*presses.Width, (row+1)*presses.Width, earlier); err != nil {
			return err
		}
		row, earlier = row+1, earlier+count
	}
	return nil
}

// checkMargins is for the line of the presses from one up to another, below some earlier costs. If the empty cells at its
// ends fill it up to a cell for each, it may be a row of a table, and its costs must then be where the presses are.
func checkMargins(line scan.Span, presses Presses, from, to, earlier int) error {
	separators := separatorsOf(line)
	countIn := func(margin scan.Span) (count int) {
		for range margin.Split(separators) {
			count++
		}
		return count - 1
	}
	costs := line.Trim(around + separators)
	before := 0
	if strings.Contains(costs.String(), "\t") { // any other tabs are indentation
		before = countIn(line.Slice(0, line.Len()-line.TrimLeft(around+separators).Len()))
	}
	count, after := countFields(costs), countIn(line.From(line.TrimRight(around+separators).Len()))
	before = min(before, to-from-count)
	switch {
	case before+count+after < to-from, presses.existing(from+before, from+before+count) == presses.existing(from, to):
		return nil
	case presses.existing(from, from+before) > 0:
		return errMissing(line, earlier+1)
	}
	return errMissing(costs.End(), earlier+count+1)
}
