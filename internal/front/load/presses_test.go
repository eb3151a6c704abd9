package load

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

// freePuzzles have the shapes in which a grid and a list look most alike.
func freePuzzles() (puzzles []*puzzle.Puzzle) {
	for _, states := range []int{2, 3, 10} {
		for _, board := range []string{"0", "00", "0/0", "00/00", "00/00/00", "0_0/000", "000/000/000"} {
			puzzles = append(puzzles, oracle.Parse(board, puzzle.Settings{Game: puzzle.Classic, States: states}))
		}
		for _, line := range []string{"[.] (0)", "[.] (0) (0)", "[..]" + strings.Repeat(" (0)", 12)} {
			puzzles = append(puzzles, oracle.Parse(line, puzzle.Settings{Game: puzzle.Buttons, States: states}))
		}
		for _, edges := range []string{"0 1\n1 2\n2 3", "0 7\n7 10\n10 1000"} {
			puzzles = append(puzzles, oracle.Parse(edges, puzzle.Settings{Game: puzzle.Graph, States: states}))
		}
	}
	return puzzles
}

func TestListsAndGridsReadBackAsTheyAreWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, p := range freePuzzles() {
		n := answer.XY(p)
		for range 30 {
			var presses []puzzle.Point
			for i := range p.Presses() {
				if rng.IntN(2) == 0 && (p.Numbered() || p.Start().Cells[i] != puzzle.Missing) {
					presses = append(presses, slices.Repeat([]puzzle.Point{p.PointAt(i)}, rng.IntN(p.States()))...)
				}
			}
			var list strings.Builder
			n.WriteList(&list, presses)
			for _, text := range []string{list.String(), Grid(p, presses), strings.ReplaceAll(Grid(p, presses), "/", "\n") + "\n"} {
				if got, err := Presses(text, p, n, func(string) {}); err != nil || !slices.Equal(got, presses) {
					t.Fatalf("%s, %q: got %v (%v), want %v", p.Line(), text, got, err, presses)
				}
			}
		}
	}
}

func TestWhatCouldBeAListOrAGrid(t *testing.T) {
	p := oracle.Parse("00/00", puzzle.Settings{Game: puzzle.Classic})
	for text, want := range map[string]string{
		"1 1\n1 1":      "[{1 1} {1 1}] read as a list",
		"1 0\n0 1":      "[{1 2} {2 1}] read as a grid",
		"[[1,0],[0,1]]": "[{1 2} {2 1}] read as a grid",
		"[(1,0),(0,1)]": "[{1 0} {0 1}] ",
		"x.\n..":        "[{1 2}] read as a grid",
	} {
		notes := ""
		presses, err := Presses(text, p, answer.XY(p), func(note string) { notes += note })
		if got := fmt.Sprint(presses, " ", notes); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s (%v), want %s", text, got, err, want)
		}
	}
}

func FuzzPresses(f *testing.F) {
	for i, text := range []string{
		"2\n1 1\n2 2", "01\n10", "0_1/201", "[[1,0],[0,1]]", "10", "#N/A,1", "```\n1 1\n```",
	} {
		f.Add(text, uint8(i))
	}
	puzzles := freePuzzles()
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		p := puzzles[int(which)%len(puzzles)]
		n := answer.XY(p)
		presses, err := Presses(text, p, n, func(string) {})
		if err != nil || !allExist(p, presses) {
			return
		}
		var list strings.Builder
		n.WriteList(&list, presses)
		again, err := Presses(list.String(), p, n, func(string) {})
		if err != nil || !slices.Equal(again, presses) {
			t.Errorf("%q gave %v, which reads back as %v (%v)", text, presses, again, err)
		}
	})
}
