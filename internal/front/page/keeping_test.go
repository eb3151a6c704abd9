//go:build unix

package page_test

// The page neither changes nor loses the puzzle or the moves unless it is told to.

import "math"

func putSettingsBack(t *tab) {
	t.visit("")
	for _, setting := range [][3]string{{"press", "on", "any"}, {"goal", "on", "off"}, {"goal", "custom", "off"}} {
		t.choose(setting[0], setting[1])
		t.choose(setting[0], setting[2])
		t.paste("ponder", "0011\n1101\n0110\n0001")
		t.seesCommand("ponder --board 0011/1101/0110/0001")
		t.choose("game", "lamps")
		t.seesCommand("lamps --board 0011/1101/0110/0001")
		t.choose("game", "classic")
	}

	// The goal of this link was never chosen: it only follows from the press rule.
	t.eval(`location.hash = "game=classic&press=off&goal=on&board=01"`)
	t.sees("subtitle", "Lights Out 2×1")
	t.click("edit")
	t.choose("press", "any")
	t.seesCommand("classic --board 01")

	// What was chosen stays for the next game, and the page says so.
	t.choose("press", "on")
	t.choose("game", "ponder")
	t.sees("status", "Kept from before: the press rule.")
	t.paste("ponder", "011")
	t.sees("status", "Read as Ponder This 3×1. Kept from before: the press rule.")
	t.choose("press", "off")
	t.choose("game", "classic")
	t.seesCommand("classic --board 011")
	t.click("wrap")
	t.choose("goal", "same")
	t.choose("game", "lamps")
	t.sees("status", "Kept from before: the goal, wrapping.")
}

func leaveTheSamplesGoalBehind(t *tab) {
	t.visit("")
	for _, game := range []string{"buttons", "matrix"} {
		t.choose("game", game)
		t.fill("width", "6")
		t.clickSpots("button 1", "bulb 6")
		t.sees("rules", "Goal Turn every bulb on. ...")
	}
}

func outlastALostSolver(t *tab) {
	s := t.visit("#game=classic&states=3&wrap&board=0120/1000")
	t.clickCells(0, 5, 7)
	const board, status = "1022/1121", "Move 3: pressed (4,1); 7 wrong."
	address := t.eval("location.href").(string)
	// The first request is for the worker's script and the second for its WebAssembly, or both have the link read.
	for answered := range int32(2) {
		s.answers.Store(answered)
		t.navigate("Page.reload", object{})
		t.sees("retry", "Try again")
		t.seesBoard(board)
		t.await(address, "location.href")
	}
	t.click("retry")
	t.sees("status", "... The puzzle and its moves are kept.")
	s.answers.Store(math.MaxInt32)
	t.click("retry")
	t.sees("status", status)
	t.sees("retry", hidden)

	s.answers.Store(0)
	t.navigate("Page.reload", object{})
	t.sees("retry", "Try again")
	s.answers.Store(math.MaxInt32)
	t.reload()
	t.sees("status", status)
	t.await(address, "location.href")
}

func outlastDroppedRequests(t *tab) {
	s := startSite(t.T, t.static)
	s.answers.Store(0)
	t.open(s.address)
	t.clickCells(0)
	t.sees("retry", "Try again")
	t.navigate("Page.reload", object{})
	t.sees("retry", "Try again")
	s.answers.Store(math.MaxInt32)
	t.click("retry")
	t.seesCommand("classic --board 10000/00000/00000/00000/00000")
	if t.static { // its solver needs the host no more
		return
	}

	for _, c := range []struct {
		act     func()
		command string
	}{
		{func() { t.click("more", "costs"); t.clickCells(1) }, "classic --costs '[1,2,1,..."},
		{func() { t.eval(`location.hash = "game=lamps&board=01"`) }, "lamps --board 01"},
		{func() { t.click("watch") }, "lamps --board 01"},
	} {
		s.answers.Store(0)
		c.act()
		t.sees("retry", "Try again")
		t.seesAllAtOnce()
		s.answers.Store(math.MaxInt32)
		t.click("retry")
		t.seesCommand(c.command)
		t.sees("retry", hidden)
	}
	t.sees("headline", "1 step")
}

func followTheLatestLink(t *tab) {
	s := startSite(t.T, t.static)
	s.solver.Lock()
	t.navigate("Page.navigate", object{"url": s.address + "#game=classic&board=01"})
	t.eval(`new Promise(heard => { addEventListener("hashchange", () => heard()); location.hash = "game=lamps&board=011"; })`)
	s.solver.Unlock()
	t.seesCommand("lamps --board 011")
}

// touch puts fingers down or moves them or, if there are none, lifts all.
func (t *tab) touch(kind string, fingers ...place) {
	t.Helper()
	points := []object{}
	for id, at := range fingers {
		points = append(points, object{"id": id, "x": at.x, "y": at.y})
	}
	t.call("Input.dispatchTouchEvent", object{"type": kind, "touchPoints": points})
}

func swipeAndPinch(t *tab) {
	for _, fragment := range []string{"#game=classic&board=00000/00000/00000", "#game=matrix&board=1/1/0/0/0"} {
		t.visit(fragment)
		t.click("edit")
		if t.eval(`element("wires").hidden`) == false {
			t.clickSpots("button 1")
		}
		unchanged := func() {
			t.Helper()
			t.settle()
			t.await("0", "served.desk.earlier.length")
		}
		t.eval("page.input.holdTime = 1e9") // however slow this machine is, no finger rests
		t.stroke(1, t.placeOfCell(0), t.placeOfCell(2), t.placeOfCell(4))
		unchanged()
		from := t.placeOfCell(2)
		t.stroke(1, from, place{from.x, 60}, place{from.x, 10})
		unchanged()
		t.await("true", "scrollY > 0")

		for _, rests := range []bool{false, true} {
			left, right := t.placeOfCell(1), t.placeOfCell(2)
			if rests {
				t.hold(left)
			} else {
				t.touch("touchStart", left)
			}
			t.touch("touchStart", left, right)
			t.touch("touchMove", left, t.placeOfCell(3))
			t.touch("touchMove", left, t.placeOfCell(4))
			t.lift()
			unchanged()
			t.await("true", "visualViewport.scale > 1")
			t.call("Emulation.setPageScaleFactor", object{"pageScaleFactor": 1})
		}
	}
}
