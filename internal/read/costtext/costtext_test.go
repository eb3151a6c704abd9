package costtext_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"relight/internal/base/fault"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
)

// read takes a board in which _ is a press that does not exist.
func read(board, text string) ([]int32, error) {
	cells := strings.ReplaceAll(board, "/", "")
	return costtext.Read(scan.Clean(text), costtext.Presses{
		Count: len(cells), Width: strings.Index(board+"/", "/"), Exists: func(press int) bool { return cells[press] != '_' },
	}, nil)
}

var samples = []struct{ board, text, want string }{
	{"11/11", "1 2 3\n4", "[1 2 3 4]"},
	{"11/11", "100,200 300,400", "[100 200 300 400]"},
	{"11/11", "Prices\n# in cents\n1.0;2e0;\n;;\n\"3\";4;", "[1 2 3 4]"},
	{"11_1", "9 1 2", "[9 1 0 2]"},
	{"11_1", "9,100,5,200", "[9 100 5 200]"},
	{"11_1", "price\n9\n1\n2", "[9 1 0 2]"},
	{"11_1", "9\n1\n\n2\n", "[9 1 0 2]"},
	{"11_1", "price\n\n9\n\n1\n\n2\n\n", "[9 1 0 2]"},
	{"11_1", "3\n9\n_\n2", "[3 9 0 2]"},
	{"11_1", "\t9 1 2", "[9 1 0 2]"},
	{"11_1", "[3,9,0,2]", "[3 9 0 2]"},
	{"11_1", "[9, 1,200,\n 2]", "[9 1 200 2]"},
	{"111_", "9,1,2,", "[9 1 2 0]"},
	{"_11/1_1", "\t1\t2\n3\t4", "[0 1 2 3 0 4]"},
	{"_11/1_1", "0,1,2,\n3,_,4,", "[0 1 2 3 0 4]"},
	{"___/_11/___/111", "1 200\n3 4 5", "[0 0 0 0 1 200 0 0 0 3 4 5]"},
}

var refusals = []struct{ board, text, want string }{
	{"11_1", "3\n9 1 1", "line 1, column 1: this line has 1 cost, but row 1 from the top needs 4"},
	{"11_1", "3\n9\n1\n1", "line 1, column 1: 3 could be the count"},
	{"11_1", "3 9 1 1", "line 1, column 1: 3 could be the count"},
	{"1_1/_11", "3 2\n1 2\n3 4", "line 1, column 1: this line has 2 costs, but row 1 from the top needs 3"},
	{"11_1", `"1,200",5,7`, `line 1, column 2: "1,200" could be one number or several`},
	{"11/11", "\"1,200\",5\n7,", `line 1, column 2: "1,200" could be one number`},
	{"11/11", "1,200 5 7 9", `line 1, column 1: "1,200" could be one number`},
	{"11_1", "5, 1,200, 7", `line 1, column 4: "1,200" could be one number`},
	{"11_1", "5 2,5 7", `line 1, column 3: "2,5" could be one number`},
	{"11_1", "5;1\u202f200;7", `line 1, column 3: "1 200" could be one number`},
	{"11_1", "1,200\n5\n7", "line 1, column 1: this line has 2 costs"},
	{"11_1", "9,1,5,", "line 1, column 6: cost 4 is missing"},
	{"11_1", "\t1\t5\t7", "line 1, column 1: cost 1 is missing"},
	{"111/1_1", "1;2;3\n4;5;", "line 2, column 4: cost 6 is missing"},
	{"111/1_1", "1,2,\n4,0,6", "line 1, column 1: this line has 2 costs, but row 1 from the top needs 3"},
	{"11_1", "9\n\n5\n7\n", "line 2, column 1: cost 2 is missing"},
	{"11_1", "price\n9\n1\n5\n\"\"\n", "line 5, column 1: cost 4 is missing"},
	{"11_1", "price\ninf\n1\n5\n7", `line 2, column 1: a cost is a whole number from 0 to 1000000, not "inf"`},
	{"11_1", "N/A\n1\n5\n7", "line 1, column 1: a cost is a whole number"},
	{"11_1", "9 _ 1", `line 1, column 3: a cost is a whole number from 0 to 1000000, not "_"`},
	{"1__1", "1 2 3", "line 1, column 6: the list ends after 3 costs, but the puzzle has 2 presses in 4 cells"},
	{"11/11", "1,2,3", "line 1, column 6: the list ends after 3 costs, but the puzzle has 4"},
	{"11/11", "1 2\n3 4 5", "line 2, column 5: this is cost 5"},
	{"11/11", "1,,3,4", "line 1, column 3: cost 2 is missing"},
	{"11/11", "1,-2,3,4", "line 1, column 3: a cost is a whole number"},
	{"11/11", "1;2,5\n3;4", "line 1, column 3: a cost is a whole number"},
	{"11/11", "1 1.000 3 4", "line 1, column 3: a cost is a whole number"},
	{"11/11", "1 2 3 1000001", "line 1, column 7: a cost is a whole number"},
	{"11", "0x1 2", "a cost is a whole number"},
	{"11", "Prices", "there are none"},
}

func TestCostsGoToTheirPresses(t *testing.T) {
	for _, c := range samples {
		if costs, err := read(c.board, c.text); err != nil || fmt.Sprint(costs) != c.want {
			t.Errorf("%q on %s: got %v (%v), want %s", c.text, c.board, costs, err, c.want)
		}
	}
}

func TestCostsThatCouldShiftAreRefused(t *testing.T) {
	for _, c := range refusals {
		costs, err := read(c.board, c.text)
		if !errors.Is(err, fault.ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q on %s: got %v (%v), want %q", c.text, c.board, costs, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range slices.Concat(samples, refusals) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, board := range []string{"11/11", "11_1", "_11/1_1", "__/11/__", "_"} {
			costs, err := read(board, text)
			if err == nil && (slices.Min(costs) < 0 || slices.Max(costs) > costtext.MaxCost) {
				t.Errorf("%q on %s gives %v", text, board, costs)
			}
		}
	})
}
