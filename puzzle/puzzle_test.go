package puzzle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"relight/puzzle"
)

const flipID = "3x3:d074191345d1644c17058,798"

func readPuzzle(content string, s puzzle.Settings) (*puzzle.Puzzle, error) {
	return puzzle.Read(strings.NewReader(content), s, puzzle.ReadOptions{})
}

var wirings = []struct {
	game          puzzle.Game
	content, want string
}{
	{puzzle.Graph, "3 2\n1 2\n2 3\n", "000 111 [[0 1] [0 1 2] [1 2]]"},
	{puzzle.Graph, "c a path\np edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 3\n", "000 111 [[0 1] [0 1 2] [1 2]]"},
	{puzzle.Graph, "# no edges\r\n2,0\r\n", "00 11 [[0] [1]]"},
	{puzzle.Graph, "A path\n3 2\n1 2 # there\n2 1 # and back\n2 3\n3 2\n", "000 111 [[0 1] [0 1 2] [1 2]]"},
	{puzzle.Flip, "https://example.org/flip.html#2x1:d,4", "01 00 [[0 1] [1]]"},
	{puzzle.Buttons, "[.##.] (3) (3, 1) () {3,5}", "0000 0110 [[3] [1 3] []]"},
	{puzzle.Matrix, "110\n011\n", "00 00 [[0] [0 1] [1]]"},
	{puzzle.Matrix, "[[0, 1], [1, 1], [0, 1]]", "000 000 [[1] [0 1 2]]"},
	{puzzle.Flip, "2x1:d,4", "01 00 [[0 1] [1]]"},
	{puzzle.Flip, "2r:8421,a", "10/10 00/00 [[0] [1] [2] [3]]"},
}

func TestWiredFormats(t *testing.T) {
	for _, c := range wirings {
		p, err := readPuzzle(c.content, puzzle.Settings{Game: c.game})
		if err != nil {
			t.Errorf("%q: %v", c.content, err)
		} else if got := fmt.Sprint(p.Start(), p.Goal(), p.Rule().(puzzle.Wiring).Toggles); got != c.want {
			t.Errorf("%q: got %s, want %s", c.content, got, c.want)
		}
	}
}

// The ID is one that Flip made for its crosses.
func TestFlipIDsAreWrittenAsFlipWritesThem(t *testing.T) {
	board, _, _ := read("011/110/011", "")
	if p, err := puzzle.New(board, puzzle.Settings{Game: puzzle.Flip}); err != nil || p.Line() != flipID {
		t.Errorf("got %s (%v)", p.Line(), err)
	}
}

var (
	graph   = puzzle.Settings{Game: puzzle.Graph}
	buttons = puzzle.Settings{Game: puzzle.Buttons}
	flip    = puzzle.Settings{Game: puzzle.Flip}
	matrix  = puzzle.Settings{Game: puzzle.Matrix}
)

var refusals = []struct {
	settings      puzzle.Settings
	content, want string
}{
	{graph, "p edge 3 2\n1 2\n2 4\n", "line 3, column 3: there is no vertex 4"},
	{buttons, "[.#] (0) (2)", "line 1, column 11: a light must be between 0 and 1"},
	{flip, "3x3:d07,798", "line 1, column 5: the matrix has 3 hex digits, but this size needs 21"},
	{matrix, "110\n021\n", "line 2, column 2: an entry must be a whole number"},
	{matrix, "1 1 0\n0 -2 1\n", "line 2, column 3: an entry must be a whole number"},
	{matrix, "1 0.5\n", "line 1, column 3: an entry must be a whole number"},
	{matrix, "110/01_", "row 2, column 3 is _, but an entry must be a whole number"},
	{
		matrix,
		"3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n1 2\n1 3\n",
		"line 9, column 1: the halves of the alist differ: row 2 lists column 1",
	},
	{puzzle.Settings{Game: "matrix", States: 3}, "13", "an entry must be a whole number"},
	{puzzle.Settings{Game: "matrix", Goal: "101"}, "110/011", "the goal: it has 3 digits, but the puzzle has 2 lights"},
	{puzzle.Settings{Game: "flip", Press: "on"}, "2x1:d,4", "needs a symmetric rule"},
	{puzzle.Settings{Game: "lamps", Press: "off"}, "00/00", "a press toggles its own bulb"},
	{puzzle.Settings{Game: "classic", Press: "on", Pattern: "011"}, "000", "needs a symmetric rule"},
	{puzzle.Settings{Game: "classic", Press: "off"}, "00/00", "needs the goal all on"},
	{puzzle.Settings{Goal: "checkerboard"}, "00/00", "needs the goal all on"},
	{puzzle.Settings{Game: "classic", Costs: []int32{1, 2, 3}}, "00/00", "Settings.Costs: it has 3 costs, but there are 4 presses"},
	{puzzle.Settings{Game: "classic", Costs: []int32{1, -1, 3, 4}}, "00/00", "cost 2 is not a whole number from 0"},
	{puzzle.Settings{Game: "classic", Costs: []int32{1, 2, 1000001}}, "00/_0", "is not a whole number from 0 to 1000000"},
	{puzzle.Settings{Game: "classic", Locked: []puzzle.Point{{X: 1, Y: 1}, {X: 3, Y: 1}}}, "00/00", "its press 2 is not on the board"},
	{puzzle.Settings{Costs: []int32{1, 2, 3, 4}}, "00/00", "no method is known for costs"},
	{puzzle.Settings{Game: "classic", Inside: true, Wrap: true}, "00/00", "joins the edges"},
	{puzzle.Settings{Game: "classic"}, "0?/00", "it may stand only in a goal"},
	{puzzle.Settings{Game: "classic", Pattern: "111/1x1/111"}, "00/00", "the pattern: line 1, column 6"},
	{
		puzzle.Settings{Game: "cross", Pattern: "111"},
		"00/00",
		"Settings.Pattern does not apply to the game cross; it is for classic",
	},
	{puzzle.Settings{Game: "cross", Wrap: true}, "00/00", "Settings.Wrap does not apply"},
	{puzzle.Settings{Game: "cross", Goal: "0/1"}, "00/00", "the goal: it is 1x2, but the board is 2x2"},
	{puzzle.Settings{Game: "infinite"}, "1_", "no missing bulbs"},
	{puzzle.Settings{Game: "clasic"}, "0", `did you mean "classic"?`},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		if _, err := readPuzzle(c.content, c.settings); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v %q: got %v, want %q", c.settings, c.content, err, c.want)
		}
	}
	for _, board := range []puzzle.Board{
		{}, {Width: 2, Height: 2}, {Width: 1, Height: 1, Cells: []puzzle.Cell{7}},
	} {
		if _, err := puzzle.New(board, puzzle.Settings{}); err == nil {
			t.Errorf("%#v was accepted", board)
		}
	}
}

// The other readers of wirings are fuzzed in their own package.
func FuzzMatrix(f *testing.F) {
	f.Add("3 2\n2 2\n1 2 1\n2 2\n1 0\n1 2\n2 0\n1 2\n2 3\n") // an alist
	for _, c := range wirings {
		f.Add(c.content)
	}
	for _, c := range refusals {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		p, err := readPuzzle(content, matrix)
		if err != nil {
			return
		}
		for _, bulbs := range p.Rule().(puzzle.Wiring).Toggles {
			outside := func(bulb int32) bool { return bulb < 0 || int(bulb) >= len(p.Start().Cells) }
			if !slices.IsSorted(bulbs) || slices.ContainsFunc(bulbs, outside) {
				t.Fatalf("%q wires a press to %v", content, bulbs)
			}
		}
	})
}
