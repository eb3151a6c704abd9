//go:build unix

package page_test

// Entering one's own puzzle, and the rule that an edit changes only what it names.

import (
	"fmt"
	"strings"

	"relight/internal/testing/oracle"
	"relight/puzzle"
)

func (t *tab) seesCommand(flags string) {
	t.Helper()
	t.sees("command", "relight solve --game "+flags)
}

// clickSpots takes names such as "button 2" and "bulb 1".
func (t *tab) clickSpots(names ...string) {
	t.Helper()
	for _, name := range names {
		t.tap(
			t.placeOfCell(fmt.Sprintf("[...page.board.picture.frame.spots.values()].find(spot => spot.name === %q).cell", name)),
		)
	}
}

func wireByClicking(t *tab) {
	t.visit("")
	t.choose("game", "buttons")
	t.fill("buttons", "2")
	t.fill("width", "3")
	t.clickSpots("button 1")
	t.sees("status", "Button 1 reaches bulb 1, bulb 2. ...")
	t.clickSpots("bulb 1", "bulb 3", "button 2", "bulb 3")
	t.seesAllAtOnce()
	t.seesCommand("buttons --goal on --board '[###] (1,2) (0)'")
	t.click("bulbs")
	t.clickSpots("bulb 1")
	t.seesCommand("buttons --goal on --start 100 ...")
	t.clickSpots("bulb 1")
	t.click("play", "look")
	t.clickSpots("button 1")
	t.sees("status", "Only looking: button 1 reaches bulb 2, bulb 3.")
	t.await("0", "page.play.replay.step")
	t.seesAllAtOnce()
	t.click("look")
	t.clickSpots("button 1", "button 2")
	t.sees("banner", "Solved! 2 moves")
	t.seesAllAtOnce()

	t.click("edit")
	t.choose("game", "matrix")
	t.choose("states", "3")
	t.clickSpots("button 1", "bulb 1")
	t.sees("status", "Button 1 reaches bulb 1 by 2. ...")
	t.seesCommand("matrix --goal on --states 3 --board 2010101/0110011/0001111")
	t.click("more", "locked")
	t.seesAllAtOnce()
}

func keepNames(t *tab) {
	s := t.visit("")
	t.paste("buttons", "<b>a&b+c: hall, stairs\n\"x,#y\": stairs, attic\nspare: stairs")
	t.click("more", "locked")
	t.clickSpots("button spare")
	t.seesCommand("buttons --goal on --locked '[spare]' ...")
	t.clickSpots("button spare")
	t.seesCommand("buttons --goal on --board ...")
	t.visit(strings.TrimPrefix(t.copied("copyLink"), s.address))
	t.click("edit", "solve")
	t.sees("status", "3 steps, proven minimal. First press <b>a&b+c.")
	t.wantCopy("copyAnswer", `["<b>a&b+c","x,#y",spare]`)

	t.click("edit")
	t.clickSpots("button spare", "bulb hall")
	t.sees("setAside", "Set aside until it fits again: the names.")
	t.clickSpots("bulb 1")
	t.sees("status", "Button spare reaches bulb stairs. ...")
}

func enterFurtherOptions(t *tab) {
	s := t.visit("#game=classic&board=011/110/101")
	t.click("edit")
	t.sees("costs", hidden)
	t.click("more", "locked")
	t.clickCells(1)
	t.click("free")
	t.clickCells(4, 8)
	t.click("costs")
	t.fill("price", "7")
	t.clickCells(0)
	t.seesAllAtOnce()
	const flags = "classic --goal '000/0?0/00?' --costs '[7,1,1,1,1,1,1,1,1]' --locked '[(2,3)]' --board 011/110/101"
	t.seesCommand(flags)
	link := t.copied("copyLink")
	t.visit(strings.TrimPrefix(link, s.address))
	t.seesCommand(flags)
	t.sees("rules", "Goal Turn every bulb off. A bulb that is marked with ? ...")
	t.clickCells(1)
	t.sees("status", "Not allowed: (2,3) is ruled out.")
	t.followHints()
	t.sees("banner", "Solved! ... at a cost of ..., the least possible")

	t.visit("#game=classic&board=110/110")
	t.click("edit", "more", "inside")
	t.choose("shape", "11/11")
	t.click("solve")
	t.sees("status", "1 step, proven minimal. First press (1,2).")

	t.paste("lines", "010/101")
	t.sees("setAside", "Set aside until it fits again: the pattern, patterns that must fit.")
	t.click("locked")
	t.clickSpots("button r1")
	t.seesCommand("lines --locked '[r1]' --board 010/101")
	t.click("solve")
	t.sees("headline", "3 steps")
	t.wantCopy("copyAnswer", "[r2,c1,c3]")
}

func keepWhatAnEditDoesNotName(t *tab) {
	t.visit("#game=classic&states=3&goal=012/210&wrap&board=2_1/102")
	const flags = "classic --goal 012/210 --wrap --states 3 --board 2_1/102"
	t.click("edit")
	for _, game := range puzzle.Games() {
		t.choose("game", string(game))
		t.seesCommand(string(game) + " ...")
	}
	t.choose("game", "classic")
	t.seesCommand(flags)
	t.choose("press", "on")
	t.sees("status", "Set aside until it fits again: 3 states, the goal, higher states.")
	t.seesBoard("1_1/101")
	t.fill("width", "1")
	t.reload()
	t.choose("press", "any")
	t.fill("width", "3")
	t.seesCommand(flags)

	t.paste("classic", "111\n000")
	t.sees("status", "Read as Lights Out 3×2. Kept from before: the goal, wrapping.")
	t.seesCommand("classic --goal 012/210 --wrap --states 3 --board 111/000")

	t.choose("game", "buttons")
	t.clickSpots("bulb 1", "bulb 3")
	t.paste("buttons", "[##.] (0) (1) (2)")
	t.seesCommand("buttons --start 101 --board '[##.] (0) (1) (2)'")
	t.choose("game", "flip")
	t.reload()
	t.choose("game", "buttons")
	t.seesCommand("buttons --start 101 ...")

	t.choose("game", "graph")
	t.clickSpots("bulb 2")
	graph := t.copied("copyBoard")
	t.click("allOff")
	t.paste("classic", graph)
	t.seesCommand("graph --start 0100000000 ...")
	t.paste("graph", t.eval(`location.href.split("#")[0]`).(string)+"#game=lamps&board=01")
	t.seesCommand("lamps --board 01")

	t.click("paste")
	t.fill("pasted", "0#0")
	t.fill("onChars", "0")
	t.click("readPasted")
	t.seesBoard("101")
	t.paste("lamps", "0010")
	t.seesBoard("0010")

	t.click("solve", "edit", "allOn", "undoEdit")
	t.sees("watch", "Solution")
}

// reopenEveryPuzzle checks that the draft of a puzzle states that puzzle, and that Paste's own example changes nothing.
func reopenEveryPuzzle(t *tab) {
	t.visit("")
	texts := []string{
		`{"game":"buttons","states":3,"goal":"2?1","board":"[...] (0) (1,2)"}`, `{"game":"flip","board":"3x3r#1"}`,
		`{"game":"graph","board":"a 4 9\ne 9 2","locked":[9],"costs":[3,0,1]}`, `{"game":"infinite","board":"0110"}`,
		`{"game":"classic","board":"011100000","size":"9x1","goal":"checkerboard"}`, `{"game":"ponder","board":"01/_0"}`,
	}
	for seed := range 12 {
		texts = append(texts, strings.Replace(oracle.NewMixed(oracle.Rand(seed), 1<<10).Text, "{", `{"header":"no",`, 1))
	}
	for _, text := range texts {
		const essence = `(({ start, goal, rule, barred, costs, states, press }) =>
			JSON.stringify([start, goal, rule, barred, costs, states, press]))`
		want := t.eval(`served.desk.solver.read("read", { game: "", board: %q }).then(reading =>
			(served.desk.adopt(reading), %s(reading.puzzle)))`, text, essence).(string)
		t.settle()
		t.await(want, essence+"(page.puzzle)")
		t.click("paste")
		t.eval(`element("pasted").value += "\n", element("sized").checked = !element("sizedField").hidden`)
		t.click("readPasted")
		t.sees("pasteDialog", hidden)
		t.eval("served.desk.ready()")
		t.await(want, essence+"(page.puzzle)")
	}
}

func typeABoard(t *tab) {
	t.visit("#game=classic&board=000/000/000")
	t.click("edit")
	t.keys("1", "0", "1", "Enter", "0", " ", "1", "Enter", "1", "1", "Backspace", "0", "1", "Enter")
	t.seesBoard("101/010/101")
	t.keys("0")
	t.sees("status", "The board is full, so the rest was not typed.")
	t.click("allOff")
	t.keys("#", "2", "#", "Enter", ".", "#")
	t.seesBoard("101/010/000")
	t.sees("status", "There can be no 2 at (2,3), so that stays as it was.")
	t.click("allOff")
	t.keys("1", "0", "0", "1", "Enter")
	t.sees("status", "A row of 4 ran over the width of 3.")

	t.click("allOff")
	t.eval(`element("width").focus(), element("width").select()`)
	t.keys("5", "0", "0", "0", "Tab")
	t.seesBoard("000/000/000")
	t.eval(`element("width").focus(), element("width").select()`)
	t.keys("1", "2")
	t.clickCells(13)
	t.seesBoard("000000000000/010000000000/000000000000")
}

func nameEveryControl(t *tab) {
	check := func() {
		t.Helper()
		controls := 0
		for _, node := range t.call("Accessibility.getFullAXTree", object{})["nodes"].([]any) {
			role, _ := node.(object)["role"].(object)["value"].(string)
			name, _ := node.(object)["name"].(object)
			if strings.Contains(" button combobox textbox spinbutton checkbox slider application progressbar ", " "+role+" ") {
				if controls++; !strings.ContainsAny(fmt.Sprint(name["value"]), "aeiou123456789") {
					t.Errorf("a %s has no name: %v", role, node)
				}
			}
		}
		if controls < 5 {
			t.Errorf("only %d controls were found", controls)
		}
	}
	t.visit("")
	t.click("more", "costs")
	check()
	t.choose("game", "buttons")
	check()
	for _, id := range []string{"paste", "play", "watch"} {
		t.click(id)
		check()
		t.keys("Escape")
	}
}

func clearWhatABrushDrew(t *tab) {
	t.visit("#game=classic&board=1_1&goal=?00&costs=5,1,1&locked=(3,1)")
	t.click("edit", "more")
	for _, c := range [][3]string{
		{"locked", "Clear all locks", "--goal '?00' --costs '[5,1,1]' --size 3x1 --board 1_1"},
		{"costs", "Clear all costs", "--goal '?00' --size 3x1 --board 1_1"},
		{"holes", "Fill all holes", "--goal '?00' --board 101"},
		{"free", "Clear every ?", "--goal 000 --board 101"},
		{"bulbs", "All off", "--goal 000 --board 000"},
	} {
		t.click(c[0])
		t.seesAllAtOnce()
		t.sees("allOff", c[1])
		t.click("allOff")
		t.seesCommand("classic " + c[2])
	}

	t.visit("#game=buttons&start=10&board=[%23%23] (0) (0,1)")
	t.click("edit", "wires", "allOff")
	t.seesCommand("buttons --start 10 --board '[##] () ()'")
}

func finishWiring(t *tab) {
	t.visit("#game=buttons&board=[%23%23] (0)")
	t.click("edit")
	t.sees("wired", hidden)
	t.clickSpots("button 1", "bulb 2")
	t.click("wired")
	t.clickSpots("bulb 1", "button 1")
	t.seesCommand("buttons --start 10 --board '[##] (0,1)'")
	t.click("play", "edit")
	t.clickSpots("bulb 2")
	t.seesCommand("buttons --start 11 --board '[##] (0,1)'")
}

func redoAnEdit(t *tab) {
	t.visit("#game=classic&board=000/000")
	t.click("edit")
	t.keys("1", "1", "u", "u", "r", "r", "r", "u", "r", "0", "1")
	t.seesBoard("110/100")
	t.click("wrap", "undoEdit", "undoEdit")
	t.seesCommand("classic --board 110/000")

	t.hold(t.placeOfCell(5)) // a stroke that becomes a pinch is no edit
	t.touch("touchStart", t.placeOfCell(5), t.placeOfCell(4))
	t.lift()
	t.click("redoEdit", "redoEdit")
	t.seesCommand("classic --wrap --board 110/100")

	t.click("undoEdit")
	t.clickCells(5)
	t.keys("r")
	t.seesCommand("classic --board 110/101")
}

func pasteOneColumnBack(t *tab) {
	for _, c := range [][2]string{{"classic", "1/1"}, {"classic&states=3", "2/0/1"}, {"matrix&goal=on", "1/1"}} {
		t.visit("#game=" + c[0] + "&board=" + c[1])
		copied := t.copied("copyBoard")
		t.click("edit", "paste")
		t.fill("pasted", t.eval(`element("pasted").value`).(string)+"\n") // left as it is, it would not be read
		t.click("readPasted")
		t.sees("pasteDialog", hidden)
		t.click("allOff")
		t.pasteOnPage(copied)
		t.sees("pasteDialog", hidden)
		t.seesCommand("... --board " + c[1])
	}
}
