//go:build unix

package page_test

// What a small screen, or an old browser, must still show.

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"relight/internal/front/page"
	"relight/internal/testing/oracle"
)

// seesWritten waits for some texts to be all that the next drawing of the board writes, apart from its axes.
func (t *tab) seesWritten(texts ...string) {
	t.Helper()
	t.await(fmt.Sprint(texts), `(written => {
		const marker = new Marker(freshPen(element("canvas")), page.board.picture, page.board.layOut());
		marker.write = text => written.push(text);
		marker.paintMarks();
		page.board.redraw();
		return written;
	})([])`)
}

func readCostsOnAPhone(t *tab) {
	const rows = "111111111/111111111"
	costs := "&costs=100,25000,1000000,7" + strings.Repeat(",1", 14)
	t.visit("#game=classic&board=" + rows + "&locked=(4,2)" + costs)
	t.keys("z")
	t.seesWritten("100", "25000", "…", "×")

	t.visit("#game=classic&board=" + rows + "&locked=(4,2)&goal=?0?000000/000000000" + costs)
	t.keys("z")
	t.seesWritten("?", "?", "100", "25000", "…", "×")
	t.click("look")
	t.clickCells(2)
	t.sees("status", "Only looking: (3,2) reaches 4 bulbs; costs 1000000; may end in any state.")
	t.seesAllAtOnce()
	t.clickCells(3)
	t.sees("status", "Only looking: (4,2) reaches 4 bulbs; costs 7; is ruled out; must end off.")

	t.visit("#game=buttons&board=[?%23] (0) (1)")
	t.click("look")
	t.clickSpots("bulb 1")
	t.sees("status", "Only looking: bulb 1 may end in any state.")
}

func lookAtAGridAndTakeAHint(t *tab) {
	blank := strings.Repeat("/"+strings.Repeat("0", 20), 19)
	t.visit("#game=classic&wrap&pattern=01010/10001/00100/10001/01010&board=" + strings.Repeat("0", 20) + blank)
	t.clickCells(0)
	t.click("zoom", "look")
	t.clickCells(1)
	t.sees("status", "Only looking: (2,20) reaches 9 bulbs.")
	t.await("[1 23 39 40 42 360 362 383 399]", "page.board.picture.reach.toSorted((a, b) => a - b)")

	for range 2 { // the second hint is the same as the first
		t.eval(`element("board").scrollTo(999, 999), scrollTo(0, 200)`)
		t.click("hint")
		t.sees("status", "Hint: press (1,20); ...")
		t.await("false", `element("look").ariaPressed`)
		t.await("[0 0 true]", `[element("board").scrollLeft, element("board").scrollTop, element("board").getBoundingClientRect().top > -1]`)
	}
	t.clickCells(0)
	t.sees("banner", "Solved! 2 moves")
}

// learnThatTheBrowserIsTooOld makes it so: the page gets a function of CSS that no browser knows, and loses its script.
func learnThatTheBrowserIsTooOld(t *tab) {
	t.openIBM()
	t.sees("tooOld", hidden)

	var html strings.Builder
	oracle.Must(0, page.WriteServed(&html, nil))(t)
	old := regexp.MustCompile(`(?s)<meta http-equiv.*?>|<script>.*</script>`).ReplaceAllString(html.String(), "")
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.ReplaceAll(old, "light-dark(", "unheard-of("))
	}))
	defer host.Close()
	t.navigate("Page.navigate", object{"url": host.URL})
	seen := t.call("Runtime.evaluate", object{"expression": "document.elementFromPoint(100, 100).innerText"})
	if text := fmt.Sprint(seen["result"].(object)["value"]); !strings.HasPrefix(text, "This browser is too old") {
		t.Errorf("the page shows %q", text)
	}
}

func fitOnAPhone(t *tab) {
	t.visit("#game=classic&goal=01&board=00")
	t.click("edit", "more", "costs")
	t.seesAllAtOnce()
	t.await("true", `element("solve").offsetTop === element("brushes").offsetTop`)

	t.paste("classic", "010\n1q1")
	t.sees("pasteFault", "Line 2, column 2: ...")
	t.await("true", `element("pasteFault").getBoundingClientRect().bottom <= element("readPasted").getBoundingClientRect().top`)
}
