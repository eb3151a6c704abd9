package wiringtext_test

import (
	"errors"
	"slices"
	"testing"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
)

const (
	coordinates = "%%MatrixMarket matrix coordinate "
	array       = "%%MatrixMarket matrix array "
)

// The first few are the rows 110 and 011.
var marketSamples = []sample{
	{coordinates + "pattern general\n% H\n%\n2 3 4\n2 3\n1 1\n1 2\n2 2\n", "[[0] [0 1] [1]]", ""},
	{coordinates + "real general\n2 3 5\n1 1 1.0e+00\n1 2 1\n1 3 0\n2 2 1.\n2 3 +1\n", "[[0] [0 1] [1]]", ""},
	{array + "integer general\n2 3\n1\n0\n1\n1\n0\n1\n", "[[0] [0 1] [1]]", ""},
	{"Hamming\n%matrixmarket MATRIX Coordinate Complex General\n1 2 1\n1 2 1 0\n", "[[] [0]]", "skipped line 1"},
	{coordinates + "integer symmetric\n3 3 3\n1 1 1\n3 1 1\n2 3 1\n", "[[0 2] [2] [0 1]]", ""},
	{array + "real symmetric\n3 3\n1\n0\n1\n0\n1\n0\n", "[[0 2] [2] [0 1]]", ""},
	{coordinates + "pattern general\n1 2 0\n", "[[] []]", ""},
	{coordinates + "pattern general\n2 2 3\n1 2\n2 1\n1 2\n", "[[1] []]", "added up the entries"},
	{coordinates + "real general\n2 2 2\n1 2 0\n1 2 1\n", "[[] [0]]", ""},
	{coordinates + "integer general\n% Field: GF(2)\n1 2 2\n1 1 -3\n1 2 2\n", "[[0] []]", ""},
}

var marketRefusals = []refusal{
	{coordinates + "integer general\n2 2 1\n1 2 2\n", `line 3, column 5: an entry must be a whole number that is smaller`},
	{coordinates + "complex general\n2 2 1\n1 2 1 1\n", `this is "1 1"`},
	{coordinates + "real skew-symmetric\n2 2 1\n2 1 0.5\n", "line 3, column 5: an entry must be a whole number"},
	{coordinates + "pattern symmetric\n2 2 2\n2 1\n1 2\n", "line 4, column 1: row 1, column 2 is given as its mirror image too"},
	{coordinates + "integer general\n% Field: GF(3)\n1 1 0\n", "line 2, column 10: the matrix is over the field GF(3), but"},
	{coordinates + "integer general\n% Field: GF(2^2)\n1 1 0\n", `the field "GF(2^2)" is not read`},
	{coordinates + "integer general\n%field:GF(4) PrimitiveP(x): x^2+x+1\n1 1 0\n", `the field "GF(4)" is not read`},
	{coordinates + "integer general\n% Field: GF(2) Format: PowerInt\n1 1 0\n", "entries that are powers"},
	{coordinates + "pattern general\n2 3 2\n1 1\n", "line 2, column 1: this line promises 2 entries, but"},
	{coordinates + "pattern general\n2 3 1\n1 1\n1 2\n", "line 4, column 1: line 2 promises 1 entry, but"},
	{coordinates + "pattern general\n2 3 1\n3 1\n", "line 3, column 1: the row must be between 1 and 2"},
	{coordinates + "pattern general\n2 3 1\n1 0\n", "line 3, column 3: the column must be between 1 and 3"},
	{coordinates + "pattern general\n2 3 1\n1 1 0\n", "line 3, column 5: expected only a pattern's row and column"},
	{coordinates + "real general\n2 3 1\n1 1\n", "line 3, column 4: the entry's value is missing"},
	{coordinates + "real general\n2 3 1\n1 1 one\n", "must be a number"},
	{coordinates + "real symmetric\n2 3 0\n", "a symmetric matrix is square, but this has 2 rows and 3 columns"},
	{coordinates + "real general\n", "the file ends before the numbers of rows"},
	{coordinates + "binary general\n", "line 1, column 34: the banner's field must be one of pattern,"},
	{array + "pattern general\n1 1\n", "cannot be a pattern"},
	{array + "real general\n2 2\n1 0\n0 1\n", "line 3, column 3: expected only one entry"},
}

var xorSamples = []sample{
	{"c two equations\np cnf 4 2\nx1 2 0\nx 2 -3 0\n", "[[0] [0 1] [1] []] goal 10", ""},
	{"x-1 -2 0\n", "[[0] [0]] goal 1", ""},
	{"p cnf 3 2\nx1\nc within\n2 0 x-3\n0\n", "[[0] [0] [1]] goal 10", ""},
	{"x1 2 -1 0\nx1 1 1 0\n", "[[1] [0]] goal 01", ""},
	{"Parity\np cnf 1 0\nx1 0\nx0\n", "[[0]] goal 11", "skipped line 1"},
}

var xorRefusals = []refusal{
	{"p cnf 2 2\nx1 2 0\n-1 2 0\n", `line 3, column 1: "-1 2 0" is an ordinary clause`},
	{"p cnf 2 2\nx1 2 0\n", "line 1, column 1: this line promises 2 clauses, but the file holds 1"},
	{"p cnf 2 1\nx1 -3 0\n", "line 2, column 5: there is no variable 3, as line 1 promises 2"},
	{"x1 2\nx2 0\n", "line 1, column 1: this x line has no 0 at its end"},
	{"x1 0\nx2 3\n", "line 2, column 1: this x line has no 0 at its end"},
	{"x1 -0 0\n", "a variable must be between 1"},
	{"x1 0\nb 1 0\n", "line 2, column 1: expected an XOR line"},
	{"p cnf 2 0\n", "there are no equations"},
	{"p wcnf 2 1 9\n", `this format is "wcnf"`},
}

// The rows are 110 and 011.
const alistHead = "3 2\n2 2\n1 2 1\n2 2\n"

var alistSamples = []sample{
	{alistHead + "1 0\n1 2\n2 0\n1 2\n2 3\n", "[[0] [0 1] [1]]", ""},
	{alistHead + "1 0\n1 2\n2 0\n", "[[0] [0 1] [1]]", ""},
	{"Repetition code\n" + alistHead + "1\n2 1 # both\n2\n% rows\n1 2\n2 3\n", "[[0] [0 1] [1]]", "skipped line 9"},
	{"1 3\n2 1\n2\n1 0 1\n1 3\n1\n0\n1\n", "[[0 2]]", ""},
}

var alistRefusals = []refusal{
	{alistHead + "1\n1 2\n1\n", "row 1 is said to have 2 ones, but is in the lists of 3 columns"},
	{alistHead + "1\n1 2\n2\n1 2\n", "line 8, column 3: the alist ends here"},
	{alistHead + "1\n1 1\n2\n", "line 6, column 3: this list has row 1 twice"},
	{alistHead + "1\n1 2\n2\n1 2\n2 3\n1\n", "line 10, column 1: the alist is complete"},
	{"3 2\n2 2\n1 2 1\n1 2\n1\n1 2\n2\n1\n2 3\n", "row 1 is said to have 1 one"},
}

func TestAlists(t *testing.T) { check(t, matrix, alistSamples, alistRefusals) }
func FuzzAlists(f *testing.F) { fuzz(f, matrix, alistSamples, alistRefusals) }

func TestEntriesAddUpModuloTheStates(t *testing.T) {
	text := coordinates + "integer general\n% Field: GF(3)\n1 3 6\n1 1 1\n1 2 2\n1 3 -1\n1 1 1\n1 2 2\n1 3 4\n"
	file, err := wiringtext.SparseMatrix(scan.Clean(text), wiringtext.Options{States: 3})
	if got := describe(file); err != nil || got != "[[0 0] [0] []]" {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestMatrixMarket(t *testing.T) { check(t, matrix, marketSamples, marketRefusals) }
func TestXORLines(t *testing.T)     { check(t, matrix, xorSamples, xorRefusals) }
func FuzzMatrixMarket(f *testing.F) { fuzz(f, matrix, marketSamples, marketRefusals) }
func FuzzXORLines(f *testing.F)     { fuzz(f, matrix, xorSamples, xorRefusals) }

func TestXORLinesHaveTwoStates(t *testing.T) {
	if _, err := wiringtext.SparseMatrix(scan.Clean("x1 0"), wiringtext.Options{States: 3}); !errors.Is(err, fault.States) {
		t.Errorf("got %v", err)
	}
}

func TestRowsAreToldFromSparseFormats(t *testing.T) {
	for _, c := range slices.Concat(marketSamples, xorSamples, alistSamples) {
		if !wiringtext.IsSparseMatrix(scan.Clean(c.text)) {
			t.Errorf("%q was taken for rows", c.text)
		}
	}
	for _, rows := range []string{"101\n011", "x0x\n0xx", "x 0 x", "x-x", "parity checks 3\n101", "2 3\n1 1\n1 1\n1 1"} {
		if wiringtext.IsSparseMatrix(scan.Clean(rows)) {
			t.Errorf("%q was not taken for rows", rows)
		}
	}
}
