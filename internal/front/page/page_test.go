package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

// The marks on the board must be a proof by themselves: no press changes their sum, and no goal has it.
func TestTheMarkedWitnessIsAProof(t *testing.T) {
	checked := 0
	for seed := range 300 {
		states, goal := 2+seed%5, []string{puzzle.GoalOff, puzzle.GoalSame}[seed%2]
		p := oracle.SmallPuzzle(oracle.Rand(seed), states, goal)
		a := Explain(p, oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t))
		if _, solvable := oracle.Fewest(p); solvable != (a.Kind == "solution") {
			t.Fatalf("seed %d: the answer is of the kind %s", seed, a.Kind)
		} else if solvable {
			continue
		}
		checked++
		sum := func(b puzzle.Board) (total int) {
			for i, cell := range b.Cells {
				total += int(a.Witness[i]-'0') * cell.State()
			}
			return total % states
		}
		for i := range p.Presses() {
			pressed, err := solve.Apply(p, []puzzle.Point{p.PointAt(i)})
			if err == nil && sum(pressed.Start()) != sum(p.Start()) {
				t.Errorf("seed %d: press %d changes the sum of %s", seed, i, a.Witness)
			}
		}
		for _, fixed := range p.FixedGoals() {
			if sum(fixed.Goal()) == sum(p.Start()) {
				t.Errorf("seed %d: %s does not tell the start from %s", seed, a.Witness, fixed.Goal())
			}
		}
	}
	if checked < 50 {
		t.Errorf("only %d puzzles were unsolvable", checked)
	}
}

func TestAWitnessSpeaksOnlyOfThePressesThatAreAllowed(t *testing.T) {
	locked := []puzzle.Point{{X: 1, Y: 1}}
	for _, c := range []struct {
		board    string
		settings puzzle.Settings
		want     string
	}{
		{"1", puzzle.Settings{Game: puzzle.Lamps, Goal: puzzle.GoalOff}, "no press toggles it"},
		{"1", puzzle.Settings{Game: puzzle.Classic, Locked: locked}, "no allowed press toggles it"},
		{"1", puzzle.Settings{Game: puzzle.Classic, Inside: true}, "no allowed press toggles it"},
		{"10", puzzle.Settings{Game: puzzle.Classic, Locked: locked}, "Every allowed press toggles"},
		{"1", puzzle.Settings{Game: puzzle.Classic, Locked: locked, States: 3}, "No allowed press changes"},
	} {
		p := oracle.Parse(c.board, c.settings)
		if a := Explain(p, oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)); !strings.Contains(a.Reason, c.want) {
			t.Errorf("%s: the reason is %q, want %q", c.board, a.Reason, c.want)
		}
	}
}

func TestASavedAnswerIsCalledBestOnlyIfItIs(t *testing.T) {
	classic := puzzle.Settings{Game: puzzle.Classic}
	for _, c := range []struct {
		board, presses string
		claim          answer.Result
		want           string
	}{
		{"11", "[(1,1)]", answer.Result{}, "proven minimal"},
		{"11", "[(1,1),(2,1),(2,1)]", answer.Result{}, "not the best"},
		{"11", "[(1,1),(2,1),(2,1)]", answer.Result{Status: answer.Optimal, LowerBound: 3}, "not the best"},
		{"11", "[(1,1)]", answer.Result{Status: answer.Optimal, Closest: &answer.Closeness{}}, "proven minimal"},
		{"10", "[]", answer.Result{Closest: &answer.Closeness{Wrong: 1}}, "proven fewest"},
		{"11", "[]", answer.Result{Status: answer.Optimal, Closest: &answer.Closeness{Wrong: 2, LowerBound: 2}},
			"not the best"},
	} {
		p := oracle.Parse(c.board, classic)
		c.claim.Presses = oracle.Must(answer.XY(p).ParseList(c.presses, nil))(t)
		a := oracle.Must(review(t.Context(), p, &c.claim))(t)
		if a.Standing != c.want || a.Proven != strings.HasPrefix(c.want, "proven") {
			t.Errorf("%s on %s: %+v, want %s", c.presses, c.board, a, c.want)
		}
	}
}

func TestAClaimThatIsNotProvenAgainIsNotRepeated(t *testing.T) {
	p := oracle.Must(level.Generate(oracle.Blank(61, 61, puzzle.Off, puzzle.Settings{}), oracle.Rand(1)))(t)
	r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{MaxSteps: new(61 * 61)}))(t)
	r.Status, r.LowerBound, r.MaxSteps = answer.Optimal, len(r.Presses), nil
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if a := oracle.Must(review(ctx, p, r))(t); a.Proven || !strings.HasPrefix(a.Standing, "not ") {
		t.Errorf("the page says %q", a.Standing)
	}
}

func TestSaveRefusesWhatItCannotDraw(t *testing.T) {
	infinite := oracle.Parse("1", puzzle.Settings{Game: puzzle.Infinite})
	for _, p := range []*puzzle.Puzzle{
		oracle.Blank(513, 512, puzzle.Off, puzzle.Settings{}),
		oracle.Blank(MaxSide+1, 1, puzzle.Off, puzzle.Settings{}),
		oracle.Parse(fmt.Sprintf("p edge %d 0", MaxNumbered+1), puzzle.Settings{Game: puzzle.Graph}),
		oracle.Must(solve.Apply(infinite, []puzzle.Point{{X: 1 << 30, Y: -1 << 30}}))(t),
	} {
		if err := Save(t.Context(), io.Discard, Saved{Puzzle: p}); !errors.Is(err, puzzle.ErrTooLarge) {
			t.Errorf("%s: %v", nameOf(p), err)
		}
	}
}

// A browser would let a second function of one name replace the first without a word.
func TestLinkedModulesDeclareNoNameTwice(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(?:async )?(class|const|function|let|import|export) (\w*)`)
	linked := map[string]bool{}
	declared := map[string]bool{}
	for _, match := range declaration.FindAllStringSubmatch(link("saved.js", linked)+link("served.js", linked), -1) {
		if declared[match[2]] || match[1] == "import" || match[1] == "export" {
			t.Errorf("%q is declared twice, or was not linked", match[0])
		}
		declared[match[2]] = true
	}
	if !declared["Page"] || !declared["WorkerTransport"] {
		t.Errorf("only %d names are declared", len(declared))
	}
}

func TestAResultsTextStaysText(t *testing.T) {
	const markup = "</script><script>alert(1)</script>"
	p := oracle.Parse("0", puzzle.Settings{})
	var html bytes.Buffer
	r := &answer.Result{Status: answer.Unknown, Reason: markup}
	err := Save(t.Context(), &html, Saved{Title: markup, Puzzle: p, Result: r})
	if err != nil || strings.Contains(html.String(), "<script>alert") || strings.Count(html.String(), "alert(1)") != 3 {
		t.Errorf("the title and the reason are not there as text (%v)", err)
	}
}

func TestNoEdgeOfASparseGraphRunsOverAVertex(t *testing.T) {
	tree, ring := "p edge 31 30", "p edge 12 12"
	for v := 2; v <= 31; v++ {
		tree += fmt.Sprintf("\ne %d %d", v/2, v)
	}
	for v := 1; v <= 12; v++ {
		ring += fmt.Sprintf("\ne %d %d", v, v%12+1)
	}
	arcs := regexp.MustCompile(`\ne (\d+) (\d+)`).ReplaceAllString(tree, "\na $2 $1")
	for _, text := range []string{"p edge 1 0", "p edge 40 0", tree, ring, arcs} {
		p := oracle.Parse(text, puzzle.Settings{Game: puzzle.Graph})
		neighbours, drawn := p.Rule().(puzzle.Wiring).Toggles, layOut(p)
		size := image.Pt(drawn.Width, drawn.Height)
		var places []image.Point
		for _, vertex := range drawn.Vertices {
			places = append(places, image.Pt(vertex.Cell%size.X, vertex.Cell/size.X))
		}
		for u, at := range places {
			if !at.In(image.Rectangle{Max: size}) || slices.Index(places, at) != u {
				t.Errorf("%.12s: vertex %d is at %v", text, u, at)
			}
			for _, v := range neighbours[u] {
				// Walk along the edge, and see whose tiles it passes.
				for step := range 100 {
					passed := at.Mul(100 - step).Add(places[v].Mul(step)).Add(image.Pt(50, 50)).Div(100)
					if w := slices.Index(places, passed); w >= 0 && w != u && w != int(v) {
						t.Fatalf("%.12s: the edge from %d to %d runs over %d", text, u, v, w)
					}
				}
			}
		}
	}
}
