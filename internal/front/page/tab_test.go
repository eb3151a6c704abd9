//go:build unix

package page_test

// What a user does with a page: real mouse, touch and key events, and looks at what is shown. The browser works
// on its own time, so every look waits for what it expects.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

type screen struct {
	width, height int
	touch         bool
}

var (
	desktop   = screen{960, 600, false}
	portrait  = screen{360, 640, true}
	landscape = screen{640, 320, true}
)

type tab struct {
	*testing.T
	browser *browser
	session string
	screen  screen
	// static says that the solver is WebAssembly, and not relight serve.
	static bool
}

// tours are what users do. Those of the served page are made on the static site too.
var tours = []struct {
	name   string
	screen screen
	run    func(*tab)
}{
	{"saved/step through", desktop, stepThrough},
	{"saved/keep the moves", desktop, keepTheMoves},
	{"saved/play by keyboard", desktop, playByKeyboard},
	{"saved/a cell each", desktop, giveEachBulbAndButtonItsOwnCell},
	{"saved/closest", desktop, seeTheClosestState},
	{"saved/hints", desktop, getHintsFromTheSavedAnswer},
	{"saved/level", desktop, playALevel},
	{"saved/shortest hints", desktop, getShortestHintsAnywhere},
	{"saved/every rule", desktop, followEveryRule},
	{"saved/more states", desktop, playWithMoreStates},
	{"saved/detour", desktop, compareWithTheBestKnown},
	{"saved/arrows", desktop, seeWhichWayAnEdgeLeads},
	{"saved/large", desktop, jumpOnALargeBoard},
	{"saved/zoom", landscape, zoomOnAPhone},
	{"saved/old browser", portrait, learnThatTheBrowserIsTooOld},
	{"served/draw/desktop", desktop, drawSolveAndPlay},
	{"served/draw/portrait", portrait, drawSolveAndPlay},
	{"served/draw/landscape", landscape, drawSolveAndPlay},
	{"served/keyboard", desktop, enterByKeyboard},
	{"served/settings", desktop, chooseAndCopy},
	{"served/paste", desktop, pasteBoards},
	{"served/unsolvable", desktop, learnWhyItIsUnsolvable},
	{"served/wirings", desktop, playWirings},
	{"served/wire/desktop", desktop, wireByClicking},
	{"served/wire/portrait", portrait, wireByClicking},
	{"served/named buttons", desktop, keepNames},
	{"served/options", portrait, enterFurtherOptions},
	{"served/keep", desktop, keepWhatAnEditDoesNotName},
	{"served/reopen", desktop, reopenEveryPuzzle},
	{"served/type", desktop, typeABoard},
	{"served/names", desktop, nameEveryControl},
	{"served/put back", desktop, putSettingsBack},
	{"served/sample", desktop, leaveTheSamplesGoalBehind},
	{"served/lost solver", portrait, outlastALostSolver},
	{"served/dropped requests", portrait, outlastDroppedRequests},
	{"served/latest link", desktop, followTheLatestLink},
	{"served/swipe", portrait, swipeAndPinch},
	{"served/copy", desktop, copyWithoutAClipboard},
	{"served/costs", portrait, readCostsOnAPhone},
	{"served/look", portrait, lookAtAGridAndTakeAHint},
	{"served/clear", portrait, clearWhatABrushDrew},
	{"served/finish wiring", portrait, finishWiring},
	{"served/redo", portrait, redoAnEdit},
	{"served/early paste", desktop, pasteBeforeTheSolver},
	{"served/one column", desktop, pasteOneColumnBack},
	{"served/fit/portrait", portrait, fitOnAPhone},
	{"served/fit/landscape", landscape, fitOnAPhone},
	{"static/memory", portrait, searchInAPhonesMemory},
	{"static/loading", portrait, showTheBoardBeforeTheSolver},
	{"served/long search", desktop, stopALongSearch},
}

// TestInChromium runs all tours in one tab, since starting a browser or a tab costs more than most of them.
func TestInChromium(t *testing.T) {
	b := startBrowser(t)
	first := tab{T: t, browser: b}
	first.attach()
	for _, tour := range tours {
		for _, name := range slices.Compact([]string{tour.name, strings.Replace(tour.name, "served", "static", 1)}) {
			t.Run(name, func(t *testing.T) {
				user := &tab{T: t, browser: b, session: first.session, static: strings.HasPrefix(name, "static")}
				user.resize(tour.screen)
				tour.run(user)
			})
		}
	}
	local := regexp.MustCompile(`^(file://|data:|http://127\.0\.0\.1:)`)
	for _, url := range b.requests {
		if !local.MatchString(url) {
			t.Errorf("a page asked for %s", url)
		}
	}
}

// attach opens a new tab, and returns its name in the browser.
func (t *tab) attach() (target any) {
	target = t.browser.call(t.T, "", "Target.createTarget", object{"url": "about:blank"})["targetId"]
	attached := t.browser.call(t.T, "", "Target.attachToTarget", object{"targetId": target, "flatten": true})
	t.session = attached["sessionId"].(string)
	for _, domain := range []string{"Runtime", "Network", "Page", "Log"} {
		t.call(domain+".enable", object{})
	}
	t.call("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	// Drawing an animation costs more than all else here.
	still := object{"name": "prefers-reduced-motion", "value": "reduce"}
	t.call("Emulation.setEmulatedMedia", object{"features": []object{still}})
	return target
}

func (t *tab) call(method string, params object) object {
	t.Helper()
	return t.browser.call(t.T, t.session, method, params)
}

func (t *tab) resize(s screen) {
	t.screen = s
	t.call("Emulation.setDeviceMetricsOverride", object{
		"width": s.width, "height": s.height, "deviceScaleFactor": 1, "mobile": s.touch,
	})
	t.call("Emulation.setTouchEmulationEnabled", object{"enabled": s.touch})
}

// eval evaluates JavaScript, in which page is the running Page.
func (t *tab) eval(format string, arguments ...any) any {
	t.Helper()
	expression := fmt.Sprintf(format, arguments...)
	reply := t.call("Runtime.evaluate", object{
		"expression":    `(({page}) => (` + expression + `))(typeof saved === "object" ? saved : served)`,
		"returnByValue": true, "awaitPromise": true,
	})
	if fault := reply["exceptionDetails"]; fault != nil {
		t.Fatalf("%s: %v", expression, fault)
	}
	return reply["result"].(object)["value"]
}

// await waits for an expression to have a value that matches a pattern, in which ... stands for anything.
func (t *tab) await(want, format string, arguments ...any) {
	t.Helper()
	pattern := regexp.MustCompile(`(?s)\A` + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*") + `\z`)
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got := fmt.Sprint(t.eval(format, arguments...))
		if pattern.MatchString(got) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is %q, want %q", fmt.Sprintf(format, arguments...), got, want)
		}
	}
}

// sees waits for an element to be shown with a text.
func (t *tab) sees(id, want string) {
	t.Helper()
	const text = `element(%q).checkVisibility() ? element(%[1]q).innerText.replace(/\s+/g, " ").trim() : %q`
	t.await(want, text, id, hidden)
}

// hidden is what is seen of an element that is not shown.
const hidden = "(hidden)"

// seesBoard waits for the bulbs to be in some states.
func (t *tab) seesBoard(rows string) {
	t.Helper()
	t.await(rows, `Array.from(page.board.picture.cells, (state, cell) =>
		(cell > 0 && cell %% page.board.picture.frame.width === 0 ? "/" : "") + (state > 9 ? "_" : state)).join("")`)
}

// seesMarked waits for the canvas to have a colour in just some cells, which are listed in reading order.
func (t *tab) seesMarked(ink string, cells ...int) {
	t.Helper()
	t.await(fmt.Sprint(cells), `[...page.board.picture.cells.keys()].filter(cell => {
		const { size, x, y } = page.board.layOut(), { frame } = page.board.picture;
		const side = 0.6 * size, box = [x + (frame.columnOf(cell) + 0.25) * size, y + (frame.rowOf(cell) + 0.1) * size];
		const bytes = new DataView(element("canvas").getContext("2d").getImageData(...box, side, side).data.buffer);
		const colour = parseInt(INK[%q].slice(1), 16);
		return Array.from({ length: bytes.byteLength / 4 }, (_, i) => bytes.getUint32(4 * i) >>> 8).includes(colour);
	})`, ink)
}

func (t *tab) open(url string) {
	t.Helper()
	t.load("Page.navigate", object{"url": url})
}

func (t *tab) reload() {
	t.Helper()
	t.load("Page.reload", object{})
}

func (t *tab) load(method string, params object) {
	t.Helper()
	t.navigate(method, params)
	t.await("", "document.body.className")
}

// navigate waits only for the document, and not for the page to have its puzzle.
func (t *tab) navigate(method string, params object) {
	t.Helper()
	loads := t.browser.loads
	t.call(method, params)
	if t.browser.loads == loads {
		t.browser.await(t.T, method, func(message) bool { return t.browser.loads > loads })
	}
}

// settle waits until the server has read the latest change, and the page has acted on that.
func (t *tab) settle() {
	t.Helper()
	t.eval(`typeof served === "object" && served.desk.ready()`)
}

var keyCodes = map[string]int{
	"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36,
	"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
}

func (t *tab) keys(keys ...string) {
	t.Helper()
	for _, key := range keys {
		event := object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": keyCodes[key]}
		if text := strings.Replace(key, "Enter", "\r", 1); len(text) == 1 {
			event["text"] = text
		}
		t.call("Input.dispatchKeyEvent", event)
		event["type"] = "keyUp"
		t.call("Input.dispatchKeyEvent", event)
	}
	t.settle()
}

// tabTo presses Tab until an element has the focus.
func (t *tab) tabTo(id string) {
	t.Helper()
	for range 60 {
		if t.eval("document.activeElement.id") == id {
			return
		}
		t.keys("Tab")
	}
	t.Fatalf("Tab does not reach #%s", id)
}

// fill types over the text of a field.
func (t *tab) fill(id, text string) {
	t.Helper()
	t.eval(`element(%q).focus(), element(%[1]q).select()`, id)
	t.call("Input.insertText", object{"text": text})
	t.eval(`element(%q).blur()`, id)
	t.settle()
}

// choose picks from a list, whose pop-up a headless browser does not have.
func (t *tab) choose(id, value string) {
	t.Helper()
	t.await("false", `element(%q).disabled`, id)
	t.eval(`Object.assign(element(%q), {value: %q}).dispatchEvent(new Event("change"))`, id, value)
	t.settle()
}

type place struct{ x, y any }

// placeOf returns a point some way across an element, once that is enabled and nothing covers it.
func (t *tab) placeOf(selector string, share float64) place {
	t.Helper()
	const locate = `(target => {
		target.scrollIntoView({ block: "nearest" });
		const box = target.getBoundingClientRect(), at = [box.left + %g * box.width, box.top + box.height / 2];
		return target.contains(document.elementFromPoint(...at)) && target.ariaDisabled !== "true" && at;
	})(document.querySelector(%q))`
	t.await("[...]", locate, share, selector)
	at := t.eval(locate, share, selector).([]any)
	return place{at[0], at[1]}
}

// placeOfCell takes an index in reading order, or JavaScript that gives one.
func (t *tab) placeOfCell(cell any) place {
	t.Helper()
	at := t.eval(`(cell => {
		element("board").scrollIntoView({ block: "nearest" });
		const { size, x, y } = page.board.layOut(), { frame } = page.board.picture;
		const { left, top } = element("canvas").getBoundingClientRect();
		return [left + x + (frame.columnOf(cell) + 0.5) * size, top + y + (frame.rowOf(cell) + 0.5) * size];
	})(%v)`, cell).([]any)
	return place{at[0], at[1]}
}

// stroke puts the mouse or a finger down on the first place, and lifts it at the last.
func (t *tab) stroke(clicks int, places ...place) {
	t.Helper()
	send := func(mouse, touch string, at place) {
		if t.screen.touch {
			t.call("Input.dispatchTouchEvent", object{"type": touch, "touchPoints": []object{{"x": at.x, "y": at.y}}})
			return
		}
		t.call("Input.dispatchMouseEvent", object{
			"type": mouse, "x": at.x, "y": at.y, "button": "left", "clickCount": clicks,
		})
	}
	send("mousePressed", "touchStart", places[0])
	for _, at := range places[1:] {
		send("mouseMoved", "touchMove", at)
	}
	if t.screen.touch && len(places) > 1 {
		t.lift()
		return
	}
	send("mouseReleased", "touchEnd", places[len(places)-1])
}

// hold puts a finger down, and waits until it has rested for long enough to draw.
func (t *tab) hold(at place) {
	t.Helper()
	t.eval("page.input.holdTime = 1")
	t.touch("touchStart", at)
	t.await("true", "page.input.drag !== undefined")
}

// drag draws from one cell to another.
func (t *tab) drag(from, to int) {
	t.Helper()
	first, last := t.placeOfCell(from), t.placeOfCell(to)
	if !t.screen.touch {
		t.stroke(1, first, last)
		return
	}
	t.hold(first)
	t.touch("touchMove", last)
	t.lift()
}

// lift lets the fingers come to rest first. One that is lifted on the move flings, and the next tap only stops that.
func (t *tab) lift() {
	t.Helper()
	time.Sleep(150 * time.Millisecond)
	t.touch("touchEnd")
}

// tap clicks, and waits until the page has heard of it: a finger's click comes some time after it is lifted.
func (t *tab) tap(at place) {
	t.Helper()
	t.eval(`void (window.clicked = new Promise(heard => addEventListener("click", () => heard(), { once: true })))`)
	t.stroke(1, at)
	t.eval("clicked")
	t.settle()
}

func (t *tab) click(ids ...string) {
	t.Helper()
	for _, id := range ids {
		t.tap(t.placeOf("#"+id, 0.5))
	}
}

func (t *tab) clickCells(cells ...int) {
	t.Helper()
	for _, cell := range cells {
		t.tap(t.placeOfCell(cell))
	}
}

// followHints presses what each hint marks, and returns how many it took to solve the board.
func (t *tab) followHints() (moves int) {
	t.Helper()
	for ; t.eval(`element("banner").hidden`) == true; moves++ {
		t.keys("h")
		t.sees("status", "Hint: press ...")
		t.tap(t.placeOfCell("page.board.picture.next"))
	}
	return moves
}

// seesAllAtOnce checks that the board and its controls are in the window, and large enough for a finger.
func (t *tab) seesAllAtOnce() {
	t.Helper()
	t.eval("scrollTo(0, 0)")
	const parts = "#tabs button, .stage, .bar :is(button, input), #status:not(.unseen), #banner"
	t.await("[]", `[...document.querySelectorAll(%q)].filter(part => {
		const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
		const least = { stage: 200, status: 0, banner: 0 }[part.id || part.className] ?? 36;
		const fits = left >= 0 && top >= 0 && right <= %d && bottom <= %d && Math.min(width, height) >= least;
		return part.checkVisibility() && !fits;
	}).map(part => part.id || part.className)`, parts, t.screen.width, t.screen.height)
	t.await(fmt.Sprint(t.screen.width), "document.documentElement.scrollWidth")
}
