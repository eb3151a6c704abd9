//go:build unix

package page_test

// The page neither changes nor loses the puzzle or the moves unless it is told to.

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
