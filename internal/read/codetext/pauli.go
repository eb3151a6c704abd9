package codetext

// The generators of a stabilizer code, one on a line. Each is a Pauli string such as -XZ_ZY, or its X and Z parts as bits on
// either side of a bar, as in [1 0 1|0 1 1].

import (
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
)

var (
	pauliRow = lazy.Compile(`^[\["' ]*[+-]?i?[IXYZ_][IXYZ_ \t,;/"'\]]*$`)
	// otherRow has a bar, or has letters that must not pass for the bits of a matrix.
	otherRow = lazy.Compile(`^([^|]*[01][^|]*\|[^|]*[01][^|]*|\D*[xyzXYZ]\D*)$`)
)

// IsPauli reports whether a text is meant as Pauli strings. A board may be written with X and _ too, so one with no other
// letter is not, unless generators are expected. So are rows with a bar, which a board has between its rows.
func IsPauli(source scan.Span, expected bool) bool {
	const looked = 3 // so that one slip, or a title, still gets this reader's message
	lines, matches := 0, 0
	for line := range dataLines(source) {
		if pauliRow().MatchString(line.String()) || expected && otherRow().MatchString(line.String()) {
			matches++
		}
		if lines++; lines == looked {
			break
		}
	}
	return 2*matches > lines && (expected || strings.ContainsAny(source.String(), "IYZ"))
}

// ReadPauli returns the matrix (X|Z): its number of rows, and the rows in which each column has a 1.
func ReadPauli(source scan.Span) (height int, columns [][]int32, err error) {
	entries := 0
	for line := range dataLines(source) {
		for row := range line.Fields("/") {
			x, z, err := readGenerator(row.Trim(scan.Space + `,;"'[]`))
			if height == 0 {
				columns = make([][]int32, 2*len(x))
			}
			switch {
			case err != nil:
				return 0, nil, err
			case len(x) == 0:
				continue
			case 2*len(x) != len(columns):
				return 0, nil, row.Errorf("this row has %s, but the first has %d", phrase.Count(len(x), "qubit"), len(columns)/2)
			}
			for column, isOne := range append(x, z...) {
				if isOne {
					columns[column], entries = append(columns[column], int32(height)), entries+1
				}
			}
			if height++; entries > wiringtext.MaxEntries {
				return 0, nil, row.Blame(fault.TooLarge("the rows have more than the limit of %d entries", wiringtext.MaxEntries))
			}
		}
	}
	return height, columns, nil
}

func readGenerator(row scan.Span) (x, z []bool, err error) {
	left, right, hasBar := row.Cut("|")
	if !hasBar {
		letters, err := readCells(row.TrimLeft("+-").TrimLeft("i"), "IXYZ_", "I, X, Y, Z or _")
		for _, letter := range letters {
			x, z = append(x, letter == 'X' || letter == 'Y'), append(z, letter == 'Z' || letter == 'Y')
		}
		return x, z, err
	}
	var halves [2][]bool
	for i, half := range []scan.Span{left, right} {
		digits, err := readCells(half, "01", "0 or 1")
		if err != nil {
			return nil, nil, err
		}
		for _, digit := range digits {
			halves[i] = append(halves[i], digit == '1')
		}
	}
	if len(halves[0]) != len(halves[1]) {
		err = row.Errorf("this row has %s before its bar, and %d after it", phrase.Count(len(halves[0]), "bit"), len(halves[1]))
	}
	return halves[0], halves[1], err
}

// readCells takes characters that are all packed together, or all apart. Groups of several could be rows as well.
func readCells(row scan.Span, alphabet, names string) (cells []byte, err error) {
	const maxQubits = wiringtext.MaxNumbered / 3 // each becomes three columns
	fields := 0
	for field := range row.Fields(blanks + `,;"'`) {
		if rest := field.TrimLeft(alphabet); !rest.Empty() {
			return nil, rest.Errorf("expected %s, not %s; a title needs a # before it", names, rest.Quote())
		}
		if len(cells)+field.Len() > maxQubits {
			return nil, field.Blame(fault.TooLarge("there are more qubits than the limit of %d", maxQubits))
		}
		cells, fields = append(cells, field.String()...), fields+1
		if fields > 1 && fields != len(cells) {
			return nil, field.Errorf("put each generator on a line of its own, with its qubits all together or all apart")
		}
	}
	return cells, nil
}
