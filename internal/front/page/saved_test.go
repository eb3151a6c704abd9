//go:build unix

package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"relight/answer"
	"relight/internal/front/page"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

const markupTitle = `</title><script>window.injected = "&amp;"</script>`

var classic = puzzle.Settings{Game: puzzle.Classic}

func (t *tab) openSaved(p *puzzle.Puzzle, r *answer.Result) {
	t.Helper()
	var html bytes.Buffer
	saved := page.Saved{Title: markupTitle, Puzzle: p, Result: r, Notation: answer.XY(p)}
	if err := page.Save(t.Context(), &html, saved); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, html.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	t.open("file://" + path)
}

func (t *tab) openSolved(p *puzzle.Puzzle) *answer.Result {
	t.Helper()
	r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
	t.openSaved(p, r)
	return r
}

// openIBM opens the smallest of IBM's boards, with the solution that IBM gives.
func (t *tab) openIBM() {
	t.Helper()
	p := oracle.Parse("0011/1101/0110/0001", puzzle.Settings{})
	t.openSaved(p, &answer.Result{Presses: oracle.Must(answer.XY(p).ParseList("[(1,1),(2,4),(2,3),(4,4)]", nil))(t)})
}

func stepThrough(t *tab) {
	t.openIBM()
	t.await(markupTitle+",safe", `[document.title, window.injected ?? "safe"].join()`)
	t.sees("rules", "Goal Turn every bulb on. A press Toggles the bulb and the rest of its row and column. "+
		"Allowed Only a bulb that is off may be pressed.")
	t.sees("status", "4 steps, proven minimal. First press (1,1).")
	t.seesMarked("next", 12)
	t.click("next")
	t.sees("status", "Step 1 of 4: pressed (1,1); 5 wrong. Next: (2,4).")
	t.seesBoard("1011/0101/1110/1110")
	t.keys("End")
	t.sees("banner", "Solved! 4 steps, proven minimal")
	t.keys("ArrowLeft")
	t.sees("status", "Step 3 of 4: ...")
	t.sees("banner", hidden)
	t.click("scrub")
	t.sees("status", "Step 2 of 4: ...")
	t.tap(t.placeOf("#stepList :nth-child(4)", 0.5))
	t.click("back")
	t.keys(" ") // it runs on, and does not click "back" again
	t.sees("status", "Solved in 4 steps, proven minimal.")
}

func keepTheMoves(t *tab) {
	t.openIBM()
	t.click("play")
	t.clickCells(2)
	t.sees("status", "Not allowed: (3,4) is on, and only bulbs that are off may be pressed.")
	t.clickCells(0)
	t.stroke(2, t.placeOfCell(0)) // the second half of a double click
	const own = "Move 1: pressed (1,4); 7 wrong."
	t.sees("status", own)
	t.click("watch", "next", "next", "play", "play")
	t.sees("status", own)
	t.reload()
	t.sees("status", own)
	t.click("watch", "takeOver")
	t.sees("status", "Move 2: pressed (2,4); 10 wrong.")
	t.clickCells(0)
	t.click("watch", "takeOver", "unshelve")
	t.sees("status", "Move 3: pressed (1,4); ...")
	t.click("unshelve")
	t.sees("status", own)
	t.click("hint")
	t.sees("status", "... Undo 1 move for a hint.")
	t.click("undo")
	t.followHints()
	t.sees("banner", "Solved! 4 moves, the fewest possible")
}

func playByKeyboard(t *tab) {
	t.openSaved(oracle.Parse("110/100/00_", classic), nil)
	t.sees("hint", hidden)
	t.keys("ArrowDown", "ArrowDown", "Enter")
	t.seesBoard("010/010/10_")
	t.keys("ArrowDown", "ArrowRight", "ArrowRight", " ")
	t.sees("status", "Not allowed: (3,1) has no bulb.")
	t.keys("u", "r", "u", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft")
	t.sees("cursor", "(1,3), on")
	t.keys(" ")
	t.sees("banner", "Solved! 1 move")
	t.tabTo("restart")
	t.keys(" ")
	t.seesBoard("110/100/00_")

	t.openSaved(oracle.Parse("11011", puzzle.Settings{Game: puzzle.Infinite}), nil)
	t.sees("rules", "... It has no end, ...")
	t.tap(t.placeOfCell("page.board.picture.frame.cellAt([0, 1])"))
	t.sees("status", "Not allowed: (0,1) has 1 wrong neighbour, and a light may be switched only with an even number.")
	edge := t.placeOfCell(0)
	t.tap(edge)
	t.stroke(2, edge) // the grid has grown under the pointer
	t.sees("status", "Move 1: pressed (-2,4); 5 wrong.")

	restricted := puzzle.Settings{Game: puzzle.Buttons, Press: puzzle.PressOff, Goal: puzzle.GoalOn, Start: "01"}
	t.openSaved(oracle.Parse("[##] (0) (1)", restricted), nil)
	t.keys("ArrowRight", "ArrowRight", "ArrowDown", "Enter")
	t.sees("status", "Not allowed: button 2 may be pressed only while bulb 2 is off.")
}

func seeTheClosestState(t *tab) {
	p := oracle.Parse("111/111/011/111", puzzle.Settings{Game: puzzle.Cross, Goal: "100/010/001/000"})
	r := oracle.Must(solve.Closest(t.Context(), p, solve.Options{}))(t)
	t.openSaved(p, r)
	t.sees("watch", "Closest")
	t.sees("goalFigure", "The goal")
	t.keys("End")
	t.sees("status", "Unsolvable: ... left wrong. No presses do better.")
	t.sees("banner", hidden)
	var wrong []int
	for i, cell := range oracle.Must(solve.Apply(p, r.Presses))(t).Start().Cells {
		if cell != p.Goal().Cells[i] {
			wrong = append(wrong, i)
		}
	}
	t.seesMarked("wrong", wrong...)

	// The other of the two bulbs may stay wrong instead.
	p = oracle.Parse("10", classic)
	t.openSaved(p, oracle.Must(solve.Closest(t.Context(), p, solve.Options{}))(t))
	t.click("play")
	for _, cell := range []int{0, 1} {
		t.clickCells(cell)
		t.sees("status", "Move ... 1 wrong. This is a closest state: ...")
		t.click("hint")
		t.sees("status", "This is a closest state: ...")
	}
}

func getHintsFromTheSavedAnswer(t *tab) {
	t.openSolved(oracle.Parse("11000/10000/00000/00001/00011", classic))
	t.click("play", "hint")
	t.sees("status", "Hint: press (1,5); 2 steps to go, on a shortest solution.")
	t.seesMarked("next", 0)
	t.clickCells(12)
	t.click("hint")
	t.sees("status", "Hint: press (1,5); 3 steps to go, on a shortest solution.")
	t.followHints()
	t.sees("banner", "Solved! 4 moves; it can be done in 2")

	t.openSolved(oracle.Blank(15, 15, puzzle.Off, puzzle.Settings{Game: puzzle.Cross})) // it has too many solutions to weigh
	t.click("play")
	t.clickCells(112, 113, 128)
	t.click("hint")
	t.sees("status", "Hint: press ... which may not be the fewest.")
}

func playALevel(t *tab) {
	p := oracle.Parse("010/111/010", puzzle.Settings{Game: puzzle.Classic, Goal: "111/111/111"})
	r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
	r.Board = p.Line()
	t.openSaved(p, r)
	t.sees("status", "Start: 4 wrong. Press a bulb.")
	t.sees("headline", hidden)
	t.seesMarked("next")
	t.sees("rules", "Goal Turn every bulb on. ...")
	t.followHints()
	t.await("true", `element("banner").getBoundingClientRect().top >= element("board").getBoundingClientRect().bottom`)

	t.tabTo("watch")
	t.keys("Enter", " ")
	t.sees("status", "Solved in ...")
}

// getShortestHintsAnywhere makes random moves on puzzles with every option, and compares each hint with the solver.
func getShortestHintsAnywhere(t *tab) {
	t.openIBM()
	checked := 0
	for seed := range 300 {
		rng := oracle.Rand(seed)
		p := oracle.NewMixed(rng, 1<<12).Puzzle
		r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
		moves := &answer.Result{}
		for press := range p.Presses() {
			if p.CanPress(press) && rng.IntN(2) == 0 {
				moves.Presses = append(moves.Presses, p.PressAt(press))
			}
		}
		rest := oracle.Must(solve.Solve(t.Context(), oracle.Must(solve.Apply(p, moves.Presses))(t), solve.Options{}))(t)
		if len(rest.Presses) == 0 {
			continue
		}
		var html bytes.Buffer
		if err := page.Save(t.Context(), &html, page.Saved{Puzzle: p, Result: r, Notation: answer.XY(p)}); err != nil {
			t.Fatal(err)
		}
		setup := regexp.MustCompile(`id="setup".*?>(.*)</script>`).FindSubmatch(html.Bytes())[1]
		made := oracle.Must(json.Marshal(page.Explain(p, moves).Presses))(t)
		got := t.eval(`(({ puzzle, answer }, hint = hintFrom(new Game(puzzle), { after: [], answer }, %s)) =>
			[hint.cost, hint.shortest].join())(%s)`, made, setup)
		if checked++; got != fmt.Sprint(rest.Cost(), ",true") {
			t.Errorf("seed %d: the hint's cost, and whether it is the least, are %s; want %d", seed, got, rest.Cost())
		}
	}
	if checked < 50 {
		t.Errorf("only %d positions needed a hint", checked)
	}
}

// followEveryRule has the page replay the solver's presses under its own rules, which must allow each.
func followEveryRule(t *tab) {
	var puzzles []*puzzle.Puzzle
	for seed, settings := range []puzzle.Settings{
		{}, {Game: puzzle.Lamps, Wrap: true}, {Game: puzzle.Classic, Press: puzzle.PressOn}, {Game: puzzle.Flip},
		{Game: puzzle.Classic, Pattern: "110/010/001", Goal: puzzle.GoalCheckerboard},
		{Game: puzzle.Cross, States: 6}, {Game: puzzle.Classic, States: 3, Goal: puzzle.GoalSame},
	} {
		rng := oracle.Rand(seed)
		missing := 0.1
		if settings.Game == puzzle.Flip {
			missing = 0
		}
		like := oracle.Must(puzzle.New(oracle.RandomBoard(rng, 5, 4, 0, missing), settings))(t)
		puzzles = append(puzzles, oracle.Must(level.Generate(like, rng))(t))
	}
	puzzles = append(puzzles, oracle.Parse("0 5\n5 7\n7 20", puzzle.Settings{Game: puzzle.Graph, Start: "0110"}))
	infinite := oracle.Parse("11011", puzzle.Settings{Game: puzzle.Infinite})
	puzzles = append(puzzles, oracle.Must(solve.Apply(infinite, []puzzle.Point{{X: 9, Y: -4}}))(t))
	t.openSaved(puzzles[0], nil)
	for _, p := range puzzles {
		r := oracle.Must(solve.Solve(t.Context(), p, solve.Options{}))(t)
		t.eval(`page.setPuzzle(%s)`, oracle.Must(json.Marshal(page.Describe(p, answer.XY(p))))(t))
		t.eval(`%s.forEach(at => {
			page.play.replay.game.makeRoom([at]);
			page.play.pick(page.play.replay.game.frame.cellAt(at), false);
		})`, oracle.Must(json.Marshal(page.Explain(p, r).Presses))(t))
		t.sees("banner", fmt.Sprintf("Solved! %d move...", len(r.Presses)))
	}
	t.sees("rules", "... The position after 1 move.")
}

func playWithMoreStates(t *tab) {
	t.openSolved(oracle.Parse("012", puzzle.Settings{Game: puzzle.Classic, States: 3, Goal: puzzle.GoalSame}))
	t.sees("rules", "Goal Make all bulbs alike, in any one state. A press Adds 1 to ... After 2 comes 0.")
	t.click("play")
	t.await("[0 1 2]", `(written => {
		CanvasRenderingContext2D.prototype.fillText = text => written.push(text);
		page.board.draw(page.board.picture);
		return written.slice(0, 3);
	})([])`)
	t.clickCells(0)
	t.stroke(2, t.placeOfCell(0)) // here a double click is two presses
	t.seesBoard("202")
	t.followHints()
	t.await("1", "new Set(page.board.picture.cells).size")
}

// jumpOnALargeBoard goes over 260,000 steps that reach 1,023 bulbs each. It counts the work, and does not time it.
func jumpOnALargeBoard(t *tab) {
	r := t.openSolved(oracle.Blank(512, 512, puzzle.Off, puzzle.Settings{}))
	t.eval(`window.reaches = 0, (reach => { Game.prototype.reach = function (cell) {
		reaches++;
		return reach.call(this, cell);
	}})(Game.prototype.reach)`)
	t.keys("End")
	t.sees("status", fmt.Sprintf("Solved in %d steps, proven minimal.", len(r.Presses)))
	t.await("true", "reaches < 10")
}

func zoomOnAPhone(t *tab) {
	t.openSolved(oracle.Must(level.Generate(oracle.Blank(30, 30, puzzle.Off, puzzle.Settings{}), oracle.Rand(1)))(t))
	t.seesAllAtOnce()
	t.await("rgba(0, 0, 0, 0)", `getComputedStyle(element("board")).webkitTapHighlightColor`)
	t.click("zoom")
	for _, share := range []float64{0.2, 0.8} {
		t.keys("Home", "ArrowUp")
		t.stroke(1, t.placeOf("#scrub", share))
		t.sees("status", "Step ...")
		at := t.placeOfCell("page.board.picture.last")
		t.await("true", `page.board.layOut().size >= 36 &&
			page.board.cellUnder({ clientX: %v, clientY: %v }) === page.board.picture.last`, at.x, at.y)
	}
	t.click("takeOver", "hint")
	t.seesAllAtOnce()
	t.tap(t.placeOfCell("page.board.picture.next"))
	t.sees("status", "Move ...")
}

func giveEachBulbAndButtonItsOwnCell(t *tab) {
	t.openIBM()
	for _, sizes := range [][2]int{{1, 1}, {3, 7}, {10, 2}, {11, 1}, {2, 50}, {70, 70}} {
		t.await(fmt.Sprint(sizes[0]+sizes[1]), `(({width, height, bulbs, presses}) => new Set([...bulbs, ...presses]
			.map(spot => spot.cell).filter(cell => cell >= 0 && cell < width * height)).size)(spotsOfButtons(%d, %d))`,
			sizes[0], sizes[1])
	}
}

func compareWithTheBestKnown(t *tab) {
	p := oracle.Parse("010/111/010", classic)
	t.openSaved(p, &answer.Result{Presses: oracle.Must(answer.XY(p).ParseList("[(1,1),(2,2),(1,1)]", nil))(t)})
	t.click("play")
	t.clickCells(0, 2, 0, 2, 4)
	t.sees("banner", "Solved! 5 moves; it can be done in 1")
	t.click("restart")
	t.clickCells(0, 4, 0)
	t.sees("banner", "Solved! 3 moves; it can be done in 1")
	t.click("restart")
	t.clickCells(4)
	t.sees("banner", "Solved! 1 move, the fewest possible")

	t.openSaved(oracle.Parse("11_10", classic), &answer.Result{Status: answer.Feasible, Closest: &answer.Closeness{Wrong: 3}})
	t.click("play", "hint")
	t.sees("status", "The answer leads no closer, but it can be done with 1 wrong bulb.")
	t.clickCells(0)
	t.sees("status", "Move 1: pressed (1,1); 1 wrong. This is a closest state: ...")
}

func seeWhichWayAnEdgeLeads(t *tab) {
	graph := puzzle.Settings{Game: puzzle.Graph}
	t.openSaved(oracle.Parse("a 1 2\na 3 2\ne 3 4", graph), nil)
	t.sees("rules", "... Toggles the bulb and those that its edges lead to. Arrows An edge with an arrow leads one way only, ...")
	// This lists each edge that is wider near one of its ends than a plain wire is, with that end last.
	t.await("[1>2 3>2]", `(({ frame }, painter) =>
		[[1, 2], [2, 1], [3, 2], [2, 3], [3, 4], [4, 3]].filter(ends => {
			const [[x0, y0], [x, y]] = ends.map(number => painter.centreOf(frame.cellAt([number, 1])));
			const length = Math.hypot(x - x0, y - y0), [dx, dy] = [x - x0, y - y0].map(d => d / length * painter.size);
			return [0.65, 0.7, 0.75, 0.8, 0.85].some(back => {
				const [red] = painter.pen.getImageData(x - back * dx + 0.06 * dy, y - back * dy - 0.06 * dx, 1, 1).data;
				return red > 80;
			});
		}).map(ends => ends.join(">"))
	)(page.board.picture, new Painter(element("canvas").getContext("2d"), page.board.picture, page.board.layOut()))`)

	t.openSaved(oracle.Parse("a 1 2\na 2 1", graph), nil)
	t.sees("rules", "... those that share an edge with it. Wiring ...")
}
