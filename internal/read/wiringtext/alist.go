package wiringtext

// MacKay's alist: the numbers of columns and rows, the most ones in a column and in a row, the ones in each column and in each
// row, and then the places of those ones, first by column and then by row. Zeros may pad the lists. Some programs write the
// rows first throughout, and some leave out the second half of the lists, which only repeats the first.

import (
	"cmp"
	"slices"
	"strconv"

	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// IsAlist looks for two lines of two numbers, and then a longer one, which with one or two columns is the fourth.
// Rows of one matrix are all equally long, and a line of sizes above them is followed by no second, so nothing else
// reads like that.
func IsAlist(source scan.Span) bool {
	n := numbers{rest: source}
	var lengths [4]int
	columns := 0
	for i := range lengths {
		for n.atEnd(); !n.line.Empty() && lengths[i] < 3; lengths[i]++ {
			var field scan.Span
			field, n.line = cutField(n.line)
			count, _ := strconv.Atoi(field.String())
			if i < 2 && (field.HasPrefix("0") || !field.TrimLeft("0123456789").Empty()) {
				return false
			}
			columns = cmp.Or(columns, count)
		}
		if i < 2 && lengths[i] != 2 {
			return false
		}
	}
	return lengths[2] > 2 || lengths[2] == columns && lengths[3] > 2
}

// numbers reads those of a text one by one, and keeps its first error.
type numbers struct {
	line, rest scan.Span // what is still to be read of this line, and below it
	begun      bool      // a line of numbers has been met, so no title can follow
	last       scan.Span
	notes      notes
	err        error
}

// atEnd moves on to the next line that has numbers, if this one has no more. It reports whether there is none.
func (n *numbers) atEnd() bool {
	for n.line.Empty() && !n.rest.Empty() {
		var line scan.Span
		line, n.rest, _ = n.rest.Cut("\n")
		switch line = trimSeparators(line).TrimSpace(); {
		case line.Empty(), line.IsFence():
		case line.IsComment(), !n.begun && line.IsTitle() && !firstIsNumber(line):
			n.notes.skip(line)
		default:
			n.line, _, _ = line.Cut("#")
			n.begun = true
		}
	}
	return n.line.Empty()
}

func (n *numbers) next(what string, least, limit int) (value int) {
	switch {
	case n.err != nil:
	case n.atEnd():
		n.fail("the alist ends here, where a %s should follow", what)
	default:
		n.last, n.line = cutField(n.line)
		value, n.err = readSize(n.last, what, least, limit)
	}
	return value
}

// fail blames the last number, unless there is an error already.
func (n *numbers) fail(format string, args ...any) {
	if n.err == nil {
		n.err = n.last.Errorf(format, args...)
	}
}

func (n *numbers) skipPadding() {
	for !n.atEnd() {
		field, rest := cutField(n.line)
		if field.String() != "0" {
			return
		}
		n.line = rest
	}
}

// weights reads how many ones each column has, or each row.
func (n *numbers) weights(name string, count, most int) (weights []int32) {
	what, total := "number of ones in a "+name, 0
	for len(weights) < count && n.err == nil {
		weight := n.next(what, 0, most)
		total += weight
		if total > MaxEntries {
			n.err = tooMany(n.last, "ones", MaxEntries)
		}
		weights = append(weights, int32(weight))
	}
	return weights
}

// list reads the places of the ones in a column, or in a row. It returns them in rising order, from 0.
func (n *numbers) list(what string, weight int32, places int, check func(place int32)) (list []int32) {
	for n.skipPadding(); len(list) < int(weight); {
		place := int32(n.next(what, 1, places) - 1)
		if n.err != nil {
			return nil
		}
		check(place)
		list = append(list, place)
	}
	slices.Sort(list)
	if place, found := FirstRepeat(list); found {
		n.fail("this list has %s %d twice", what, place+1)
	}
	return list
}

func readAlist(source scan.Span, o Options) (File, error) {
	n := numbers{rest: source}
	width, height := n.next("number of columns", 1, MaxNumbered), n.next("number of rows", 1, MaxNumbered)
	n.err = cmp.Or(n.err, o.checkSize(height, width))
	inColumn, inRow := n.next("number of ones in a column", 1, MaxNumbered), n.next("number of ones in a row", 1, MaxNumbered)
	columnWeights, rowWeights := n.weights("column", width, inColumn), n.weights("row", height, inRow)
	if n.err != nil {
		return File{}, n.err
	}

	toggles, listed := make([][]int32, width), make([]int32, height)
	for column, weight := range columnWeights {
		toggles[column] = n.list("row", weight, height, func(row int32) { listed[row]++ })
	}
	n.skipPadding()
	isHalf := n.atEnd()
	for row, weight := range rowWeights {
		if !isHalf {
			n.list("column", weight, width, func(column int32) {
				if _, found := slices.BinarySearch(toggles[column], int32(row)); !found {
					n.fail("the halves of the alist differ: row %d lists column %d, which does not list it", row+1, column+1)
				}
			})
		}
		if weight != listed[row] {
			n.fail("the halves of the alist differ: row %d is said to have %s, but is in the lists of %s",
				row+1, phrase.Count(int(weight), "one"), phrase.Count(int(listed[row]), "column"))
		}
	}
	n.skipPadding()
	if n.err == nil && !n.atEnd() {
		n.err = n.line.Errorf("the alist is complete, but %s follows", n.line.Quote())
	}
	if n.err != nil {
		return File{}, n.err
	}
	return File{Width: height, Height: 1, Toggles: toggles, MayBeTransposed: height > width, Notes: n.notes.all()}, nil
}
