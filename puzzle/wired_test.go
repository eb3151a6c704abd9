package puzzle_test

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

func board(t testing.TB, rows string) puzzle.Board {
	return oracle.Must(puzzle.ReadBoard(strings.NewReader(rows), puzzle.ReadOptions{}))(t)
}

func TestAWiringInCodeEqualsItsFile(t *testing.T) {
	for _, c := range wirings {
		want := oracle.Must(readPuzzle(c.content, puzzle.Settings{Game: c.game}))(t)
		settings := puzzle.Settings{Game: c.game}
		if c.game == puzzle.Buttons {
			settings.Goal = want.Goal().String()
		}
		got, err := puzzle.NewWired(want.Start(), want.Rule().(puzzle.Wiring), settings)
		if err != nil || !reflect.DeepEqual(got.Rule(), want.Rule()) || got.Goal().String() != want.Goal().String() ||
			got.Line() != want.Line() || got.Numbered() != want.Numbered() {
			t.Errorf("%q: got %+v (%v)", c.content, got, err)
		}
	}
}

func TestAWiringIsCopied(t *testing.T) {
	lights := []int32{1, 0}
	wiring := puzzle.Wiring{Toggles: [][]int32{lights}}
	p := oracle.Must(puzzle.NewWired(board(t, "00"), wiring, puzzle.Settings{Goal: "on"}))(t)
	if lights[0] != 1 {
		t.Error("the caller's list was sorted")
	}
	lights[0] = 7
	if got := p.Rule().(puzzle.Wiring).Toggles; !reflect.DeepEqual(got, [][]int32{{0, 1}}) {
		t.Errorf("got %v", got)
	}
}

// fewestPresses tries every press set. Each press, and the wrong bulbs, are a bit mask.
func fewestPresses(presses []int, wrong int) (fewest int, solvable bool) {
	for set := range uint(1) << len(presses) {
		left := wrong
		for i, press := range presses {
			left ^= press * int(set>>i&1)
		}
		if left == 0 && (!solvable || bits.OnesCount(set) < fewest) {
			fewest, solvable = bits.OnesCount(set), true
		}
	}
	return fewest, solvable
}

func TestWiredPuzzlesFromAnyStartAgreeWithBruteForce(t *testing.T) {
	rng := oracle.Rand(1)
	for range 200 {
		start := oracle.RandomBoard(rng, 1+rng.IntN(7), 1, 0.5, 0)
		wrong := 0
		for bulb, cell := range start.Cells {
			wrong |= int(cell) << bulb
		}
		masks := make([]int, 1+rng.IntN(9))
		wiring := puzzle.Wiring{Toggles: make([][]int32, len(masks))}
		for press := range masks {
			for _, bulb := range rng.Perm(start.Width)[:rng.IntN(start.Width+1)] {
				wiring.Toggles[press] = append(wiring.Toggles[press], int32(bulb))
				masks[press] |= 1 << bulb
			}
		}
		p := oracle.Must(puzzle.NewWired(start, wiring, puzzle.Settings{Goal: puzzle.GoalOff}))(t)
		r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
		want, solvable := fewestPresses(masks, wrong)
		if solvable != (r.Status == answer.Optimal) || len(r.Presses) != want {
			t.Errorf("%v from %s: %s in %d, want %d", wiring, start, r.Status, len(r.Presses), want)
		}
	}
}

// A system is written in each of the formats, and must take as few columns as brute force finds.
func TestMatricesInEveryFormatAgreeWithBruteForce(t *testing.T) {
	rng := oracle.Rand(2)
	for range 100 {
		h := oracle.RandomBoard(rng, 1+rng.IntN(8), 1+rng.IntN(6), 0.5, 0)
		s := oracle.RandomBoard(rng, 1, h.Height, 0.5, 0)
		masks, sum := make([]int, h.Width), 0
		var entries, xors string
		for row := range h.Height {
			sum |= int(s.Cells[row]) << row
			xors += []string{"x1 -1", "x"}[s.Cells[row]] // a variable and its negation sum to 1
			for column, cell := range h.Cells[row*h.Width:][:h.Width] {
				masks[column] |= int(cell) << row
				entries += fmt.Sprintln(row+1, column+1, cell)
				if cell == puzzle.On {
					xors += fmt.Sprint(" ", column+1)
				}
			}
			xors += " 0\n"
		}
		const banner = "%%MatrixMarket matrix coordinate integer general\n"
		want, solvable := fewestPresses(masks, sum)
		for text, goal := range map[string]string{
			h.String(): s.String(),
			banner + fmt.Sprintln(h.Height, h.Width, len(h.Cells)) + entries: s.String(),
			fmt.Sprintln("p cnf", h.Width, h.Height) + xors:                  "",
		} {
			p := oracle.Must(readPuzzle(text, puzzle.Settings{Game: puzzle.Matrix, Goal: goal}))(t)
			r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
			if solvable != (r.Status == answer.Optimal) || len(r.Presses) != want {
				t.Errorf("%q to %q: %s in %d, want %d", text, goal, r.Status, len(r.Presses), want)
			}
		}
	}
}

func TestAGoalThatMayNotBeMeantIsNoted(t *testing.T) {
	for _, c := range []struct {
		content  string
		settings puzzle.Settings
		want     string
	}{
		{"[#.] (0)", buttons, ""},
		{"[#.] (0)", puzzle.Settings{Game: puzzle.Buttons, Goal: "10"}, ""},
		{"[#.] (0)", puzzle.Settings{Game: puzzle.Buttons, Goal: "on", Start: "10"}, ""},
		{"[#.] (0)", puzzle.Settings{Game: puzzle.Buttons, Goal: "on", Start: "01"}, "replaced by the one given"},
		{"[..] (0)", puzzle.Settings{Game: puzzle.Buttons, Goal: "same"}, "give them as the start"},
		{"x1 0", matrix, ""},
		{"x1 0", puzzle.Settings{Game: puzzle.Matrix, Goal: "off"}, "replaced by the goal given"},
		{"11", matrix, "give s as the goal"},
		{"11", puzzle.Settings{Game: puzzle.Matrix, Start: "1"}, ""},
		{"11", puzzle.Settings{Game: puzzle.Matrix, Goal: "off"}, ""},
	} {
		var notes string
		options := puzzle.ReadOptions{Note: func(note string) { notes += note }}
		oracle.Must(puzzle.Read(strings.NewReader(c.content), c.settings, options))(t)
		if !strings.HasSuffix(notes, c.want) || c.want == "" && notes != "" {
			t.Errorf("%+v: got %q", c, notes)
		}
	}
}

func TestWiringsThatAreRefused(t *testing.T) {
	allOn := puzzle.Settings{Goal: puzzle.GoalOn}
	for _, c := range []struct {
		start    string
		toggles  [][]int32
		settings puzzle.Settings
		want     string
	}{
		{"00", nil, allOn, "no presses"},
		{"00", [][]int32{{0}, {2}}, allOn, "Toggles[1] lists bulb 2, but the start has 2 bulbs, from 0"},
		{"00", [][]int32{{-1}}, allOn, "Toggles[0] lists bulb -1"},
		{"00", [][]int32{{1, 0, 1}}, allOn, "Toggles[0] lists bulb 1 twice"},
		{"0/0", [][]int32{{0}}, allOn, "its start is one row, not 2"},
		{"0_", [][]int32{{0}}, allOn, "no missing bulbs"},
		{"00", [][]int32{{0}}, buttons, "give one in Settings.Goal"},
		{"00", [][]int32{{0}}, puzzle.Settings{Goal: "111"}, "the goal: it has 3 digits, but the puzzle has 2 lights"},
		{"00", [][]int32{{0}}, puzzle.Settings{Goal: "on", Press: "off"}, "needs a symmetric rule"},
		{"00", [][]int32{{0}}, puzzle.Settings{Game: puzzle.Classic}, "takes no wiring"},
		{"00", [][]int32{{0, 1}, {1}}, graph, "needs a symmetric wiring"},
		{"00/00", [][]int32{{0}}, flip, "a press for each of its 4 cells, but the wiring has 1"},
		{"0_", [][]int32{{0}, {1}}, flip, "no missing bulbs"},
	} {
		_, err := puzzle.NewWired(board(t, c.start), puzzle.Wiring{Toggles: c.toggles}, c.settings)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	wide := oracle.Must(puzzle.NewBoard(1<<22+1, 1, puzzle.Off))(t)
	_, err := puzzle.NewWired(wide, puzzle.Wiring{Toggles: [][]int32{{0}}}, allOn)
	if !errors.Is(err, puzzle.ErrTooLarge) {
		t.Errorf("too many bulbs: got %v", err)
	}
}

func TestALockNamesAVertexByItsOwnNumber(t *testing.T) {
	text := `{"game": "graph", "board": "0 1\n1 7", "locked": [1]}`
	p, err := puzzle.Read(strings.NewReader(text), puzzle.Settings{}, puzzle.ReadOptions{})
	if err != nil || !p.CanPress(0) || p.CanPress(1) || !p.CanPress(2) || puzzle.Spell(p.Settings().Locked) != "[1]" {
		t.Errorf("got %+v (%v)", p, err)
	}
}
