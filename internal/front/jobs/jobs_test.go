package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"relight/answer"
	"relight/internal/front/page"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

// fields is a request.
type fields map[string]any

// run sends content as JSON, unless it is a string, and returns the last report.
func run(t *testing.T, job Job, content any) (last Report) {
	body, isText := content.(string)
	if !isText {
		body = string(oracle.Must(json.Marshal(content))(t))
	}
	job.Run(t.Context(), []byte(body), func(r Report) { last = r })
	return last
}

const done, refused = true, false

func want(t *testing.T, job string, content any, succeeds bool, text string) {
	t.Helper()
	last := run(t, All()[job], content)
	if got := oracle.Must(json.Marshal(last))(t); (last.Error == "") != succeeds || !strings.Contains(string(got), text) {
		t.Errorf("%s of %.100v: got %.300s, want %s", job, fmt.Sprint(content), got, text)
	}
}

func TestLimits(t *testing.T) {
	rows := func(width, height int) string {
		return oracle.Must(puzzle.NewBoard(width, height, puzzle.On))(t).String()
	}
	const small = `{"board":"0"}`
	padded := func(size int) string { return small + strings.Repeat(" ", size-len(small)) }
	graph := func(vertices int) fields {
		return fields{"game": puzzle.Graph, "board": fmt.Sprintf("p edge %d 0", vertices)}
	}
	pattern := func(width int) fields {
		return fields{"game": puzzle.Classic, "board": "0", "pattern": rows(width, 15)}
	}
	for _, c := range []struct {
		within, past any
		message      string
	}{
		{padded(MaxRequestBytes), padded(MaxRequestBytes + 1), "limit of 2 MiB"},
		{fields{"board": rows(256, 256)}, fields{"board": rows(257, 256)}, "at most 65536 bulbs"},
		{fields{"start": rows(4096, 1)}, fields{"start": rows(4097, 1)}, "4096 on a side"},
		{fields{"board": "0", "size": "1x1"}, fields{"board": "0", "size": "1073741824x1073741824"}, "65536"},
		{pattern(15), pattern(17), "at most 225 cells"},
		{graph(page.MaxNumbered), graph(page.MaxNumbered + 1), "at most 16384 bulbs"},
		{fields{"game": puzzle.Flip, "start": rows(45, 45)}, fields{"game": puzzle.Flip, "start": rows(46, 46)}, "1 MiB"},
	} {
		want(t, "read", c.within, done, "puzzle")
		for _, path := range []string{"read", "random", "solve"} {
			want(t, path, c.past, refused, c.message)
		}
	}
	far := fields{"game": puzzle.Infinite, "board": "1", "moves": []page.Point{{1 << 30, 1}}}
	want(t, "hint", far, refused, "too far apart")
	if _, err := NewSetup(oracle.Parse(rows(257, 256), puzzle.Settings{}), "", nil); err == nil {
		t.Error("a first board past the limit was taken")
	}
}

func TestErrorsSpeakOfThePage(t *testing.T) {
	want(t, "read", fields{"board": "01\n0q"}, refused, `\"Characters for on\".","line":2,"column":2}`)
	want(t, "read", fields{"game": puzzle.Cross, "board": "01", "goal": "0q"}, refused, `."}`)
	want(t, "read", fields{"game": "chess", "board": "0"}, refused, "chess")
	want(t, "read", fields{"board": "0", "size": "-1x1"}, refused, "at least 1")
	want(t, "read", fields{"board": "My board\n10\n01"}, done, `"notes":["`)
	want(t, "hint", fields{"board": "01", "moves": []page.Point{{2, 1}}}, refused, "only bulbs that are off")
}

func TestAPastedWiringChoosesItsGame(t *testing.T) {
	want(t, "read", fields{"game": puzzle.Classic, "states": 3, "board": "[12] (0) (1)"}, done, `"goal":"12"`)
	want(t, "read", fields{"game": puzzle.Classic, "board": "01"}, done, `"game":"classic"`)
}

func TestAPastedObjectIsAWholePuzzle(t *testing.T) {
	pasted := `{"board": "012", "states": 3, "after": [[1,1]], "game": "lamps"}`
	want(t, "read", fields{"game": "classic", "wrap": true, "board": pasted}, done, `--game lamps --states 3 --board 022`)
}

func TestAnOversizeWiringIsRefusedBeforeItIsBuilt(t *testing.T) {
	for game, board := range map[puzzle.Game]string{
		puzzle.Graph:  "p edge 4000000 0",
		puzzle.Matrix: "%%MatrixMarket matrix coordinate pattern general\n4000000 4000000 0",
		"":            "p cnf 4000000 1\nx1 0",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		want(t, "read", fields{"game": cmp.Or(game, puzzle.Matrix), "board": board}, refused, "16384")
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
			t.Errorf("%q took %d bytes", board, used)
		}
	}
}

func TestANarrowBoardIsCopiedInAFormThatCanBePasted(t *testing.T) {
	want(t, "read", fields{"game": "lines", "board": "1/1"}, true, `"text":"{`)
	want(t, "read", fields{"game": "lines", "board": "10/11"}, true, `"text":"10\n11\n"`)
}

func TestAPastedTextGivesOnlyWhatItHolds(t *testing.T) {
	for _, c := range []struct {
		game         puzzle.Game
		board, gives string
	}{
		{puzzle.Classic, "01/10", `"gives":["board","start"]`},
		{puzzle.Classic, `{"board": "01/10", "goal": "on"}`, `"gives":["board","goal","start"]`},
		{puzzle.Classic, `{"board": "01/10", "game": "lamps"}`, `"text":"01\n10\n"}`},
		{puzzle.Graph, "e 1 2", `"gives":["board"]`},
		{puzzle.Matrix, "110/011", `"gives":["board"]`},
		{puzzle.Matrix, "x1 2 0\nx2 -3 0", `"gives":["board","goal"]`},
		{puzzle.Buttons, "[.#] (0) (1)", `"gives":["board","goal"]`},
	} {
		want(t, "read", fields{"game": c.game, "board": c.board}, done, c.gives)
	}
}

func TestAFaultInTheSolverIsReported(t *testing.T) {
	faulty := func(context.Context, *puzzle.Puzzle, solve.Options) (*answer.Result, error) { panic("a bug") }
	if got := run(t, Job{run: search(faulty)}, fields{"board": "0"}); got.Error != "Internal error: a bug." {
		t.Errorf("%+v", got)
	}
}

func TestASecondSearchKeepsTheBestOfBoth(t *testing.T) {
	like := oracle.Blank(101, 101, puzzle.Off, puzzle.Settings{Game: puzzle.Cross})
	solvable := oracle.Must(level.Generate(like, oracle.Rand(1)))(t)
	unsolvable := oracle.Must(
		puzzle.New(oracle.RandomBoard(oracle.Rand(1), 80, 80, 0.5, 0), puzzle.Settings{Game: puzzle.Lines}),
	)(
		t,
	)
	for name, p := range map[string]*puzzle.Puzzle{"solve": solvable, "closest": unsolvable} {
		job, r := All()[name], request{question: questionOf(p, "")}
		job.Limit = 300 * time.Millisecond
		r.Known = run(t, job, r).Answer
		job.Limit = time.Nanosecond
		if got := run(t, job, r); got.Answer == nil || got.Answer.Cost > r.Known.Cost ||
			got.Answer.LowerBound < r.Known.LowerBound {
			t.Errorf("%s: %+v after %d to %d", name, got, r.Known.LowerBound, r.Known.Cost)
		}
		r.Known.Presses, r.Known.Cost = r.Known.Presses[:1], 1
		if got := run(t, job, r); got.Error == "" {
			t.Errorf("%s: presses that do not do what they claim were taken", name)
		}
	}
}
