//go:build unix

package page_test

import (
	"context"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"relight/internal/front/jobs"
	"relight/internal/front/serve"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/puzzle"
)

// site is a running server, which counts the requests that it is still answering.
type site struct {
	*httptest.Server
	address string
	busy    atomic.Int32
	// solver can be locked to hold back the static site's WebAssembly, or the server's readings.
	solver sync.Mutex
	// answers is how many more requests are answered, beside those for the page itself. The rest are dropped.
	answers atomic.Int32
}

// staticSite returns the folder that scripts/site.sh has built. That takes too long for the usual tests.
func staticSite(t *testing.T) string {
	folder := os.Getenv("RELIGHT_SITE")
	if folder == "" && os.Getenv("RELIGHT_NO_SKIP") != "" {
		t.Fatal("RELIGHT_SITE is not set, and RELIGHT_NO_SKIP is")
	} else if folder == "" {
		t.Skip("RELIGHT_SITE does not name a static site")
	}
	return folder
}

// startSite opens with a blank board of Lights Out. A static one lies below the root, on a host that knows no WebAssembly.
func startSite(t *testing.T, static bool) *site {
	s := &site{}
	s.answers.Store(math.MaxInt32)
	var handler http.Handler
	path := "/"
	if static {
		path = "/some/folder/"
		handler = http.StripPrefix(path, http.FileServer(http.Dir(staticSite(t))))
	} else {
		setup := oracle.Must(jobs.NewSetup(oracle.Blank(5, 5, puzzle.Off, classic), "", os.DirFS("../../..")))(t)
		handler = oracle.Must(serve.New(setup))(t).Handler()
	}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.busy.Add(1)
		defer s.busy.Add(-1)
		if r.URL.Path != path {
			w.Header().Set("Cache-Control", "no-store") // a reload must not get the solver from elsewhere
			if s.answers.Add(-1) < 0 {
				panic(http.ErrAbortHandler)
			}
		}
		if strings.HasSuffix(r.URL.Path, ".wasm") || r.URL.Path == "/read" {
			s.solver.Lock()
			defer s.solver.Unlock()
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		handler.ServeHTTP(w, r)
	}))
	s.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
	s.Start()
	t.Cleanup(s.Close)
	s.address = s.URL + path
	return s
}

// visit opens a fresh site, with a fragment such as "#board=01".
func (t *tab) visit(fragment string) *site {
	t.Helper()
	s := startSite(t.T, t.static)
	t.open(s.address + fragment)
	return s
}

// copied clicks a button, and returns what the page gives to the clipboard.
func (t *tab) copied(id string) string {
	t.Helper()
	t.eval(`void (window.copied = new Promise(done => { navigator.clipboard.writeText = async text => done(text); }))`)
	t.click(id)
	return t.eval("copied").(string)
}

func (t *tab) wantCopy(id, want string) {
	t.Helper()
	if got := t.copied(id); got != want {
		t.Errorf("#%s copies %q, want %q", id, got, want)
	}
}

func (t *tab) paste(game, text string) {
	t.Helper()
	t.click("edit", "paste")
	t.choose("pastedGame", game)
	t.fill("pasted", text)
	t.click("readPasted")
}

func (t *tab) pasteOnPage(text string) {
	t.Helper()
	t.eval(`(clipboardData => {
		clipboardData.setData("text", %q);
		dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	})(new DataTransfer())`, text)
}

func drawSolveAndPlay(t *tab) {
	t.visit("")
	t.seesAllAtOnce()
	t.drag(11, 13)
	t.clickCells(7, 17)
	t.click("holes")
	t.clickCells(0, 24)
	t.click("undoEdit")
	t.seesBoard("_0000/00100/01110/00100/00000")
	t.click("solve")
	t.sees("status", "1 step, proven minimal. First press (3,3).")
	t.sees("rules", "... A hole has no bulb, and cannot be pressed.")
	t.seesAllAtOnce()
	t.click("play")
	t.clickCells(4)
	t.seesAllAtOnce()
	t.click("hint")
	t.sees("status", "Hint: press ... 2 steps to go, on a shortest solution.")
	t.followHints()
	t.sees("banner", "Solved! 3 moves; it can be done in 1")
}

func enterByKeyboard(t *tab) {
	t.visit("")
	t.tabTo("width")
	t.keys("3", "Tab", "2", "Tab")
	t.seesBoard("000/000")
	t.tabTo("board")
	t.keys("1", "1", "0", "1", "0", "_", "ArrowRight", "ArrowRight", "Enter", "u")
	t.seesBoard("110/10_")
	t.keys("s")
	t.sees("status", "1 step, proven minimal. First press (1,2).")
	t.keys("t", "h", "Enter")
	t.sees("banner", "Solved! 1 move, the fewest possible")
	t.reload()
	t.sees("banner", "Solved! 1 move, the fewest possible")

	// The board changes while Solve waits for the server, and again in a stroke that has not ended.
	t.click("edit")
	t.eval(`served.edit.pick(0), element("solve").click(), served.edit.pick(1)`)
	t.sees("command", "relight solve --game classic --board 000/10_")
	t.sees("status", "3 steps, proven minimal. ...")
	t.click("edit")
	at := t.placeOfCell(3)
	t.call("Input.dispatchMouseEvent", object{"type": "mousePressed", "x": at.x, "y": at.y, "button": "left"})
	t.keys("s")
	t.sees("status", "The board starts solved.")
	t.call("Input.dispatchMouseEvent", object{"type": "mouseReleased", "x": at.x, "y": at.y, "button": "left"})
}

func chooseAndCopy(t *tab) {
	s := t.visit("")
	t.tap(t.placeOf("#examples button", 0.5))
	t.seesBoard("0011/1101/0110/0001")
	button := t.placeOf("#solve", 0.5)
	t.tap(button)
	t.sees("headline", "4 steps")
	t.stroke(2, button) // the slider is there now
	t.sees("status", "4 steps, proven minimal. First press ...")
	t.wantCopy("copyBoard", "0011\n1101\n0110\n0001\n")

	t.click("edit")
	t.choose("game", "classic")
	t.fill("width", "70000")
	t.sees("formFault", "A side is a whole number from 1 to 4096, ...")
	t.fill("width", "3")
	t.fill("height", "1")
	t.choose("states", "3")
	t.fill("pattern", "1_1")
	t.sees("formFault", "...must be a digit...")
	t.fill("pattern", "011")
	t.click("wrap", "allOff")
	t.click("more")
	t.choose("coords", "rc")
	t.choose("goal", "custom")
	t.clickCells(0, 2)
	t.click("solve")
	t.sees("status", "1 step, proven minimal. First press (1,3).")
	t.sees("rules", "Goal Make the board match the picture. ... They wrap round...")
	t.wantCopy("copyAnswer", "[(1,3)]")
	t.wantCopy("copyCommand",
		"relight solve --game classic --goal 101 --wrap --pattern 011 --states 3 --coords rc --board 000")
	const fragment = "#game=classic&states=3&press=any&goal=101&wrap=true&pattern=011&coords=rc&board=000"
	t.wantCopy("copyLink", s.address+fragment)

	t.visit(fragment)
	t.clickCells(2)
	t.sees("banner", "Solved! 1 move")
	t.click("edit")
	t.fill("width", "30")
	t.click("random")
	t.await("true", "page.board.picture.cells.some(Boolean)")
	t.click("solve")
	t.sees("standing", "Proven minimal")
}

// copyWithoutAClipboard has a browser's clipboard refuse, and then takes it away, as a host without https does.
func copyWithoutAClipboard(t *tab) {
	t.visit("#game=classic&board=01/10")
	t.eval(`addEventListener("copy", ({ target }) => {
		window.taken = target.value.slice(target.selectionStart, target.selectionEnd);
	})`)
	for _, obstacle := range []string{
		"navigator.clipboard.writeText = () => Promise.reject()", "delete Navigator.prototype.clipboard",
	} {
		t.eval(`void (window.taken = "", %s)`, obstacle)
		t.click("copyBoard")
		t.await("01\n10\n", "taken")
		t.sees("copyDialog", hidden)
	}
	t.eval("void (document.execCommand = () => false)")
	t.click("copyCommand")
	t.sees("copyDialog", "Copy this by hand ...")
	t.await("relight solve --game classic --board 01/10", "getSelection().toString()")
	t.click("closeCopy")
	t.sees("copyDialog", hidden)
}

func pasteBoards(t *tab) {
	t.visit("#board=0<b>1")
	t.sees("status", `The link cannot be opened. ...`)
	t.eval(`location.hash = "board=01&<b>size=2x1"`)
	t.sees("status", `The link cannot be opened. Its fields are ...; not "<b>size".`)
	t.eval(`location.hash = "game=classic&wrap&board=01"`)
	t.sees("command", "relight solve --game classic --wrap --board 01")
	t.paste("classic", "010\n1<b>\n010")
	t.sees("pasteFault", `Line 2, column 2: "<" ...`)
	t.sees("excerpt", "1<b>")
	t.await("<", `element("pasted").value.slice(element("pasted").selectionStart, element("pasted").selectionEnd)`)
	t.fill("pasted", "[[0, 1, 0], [1, 1, 1]]")
	t.click("readPasted")
	t.seesBoard("010/111")
	t.pasteOnPage("#.")
	t.seesBoard("10")
	t.paste("flip", "2x2:edb7,8")
	t.sees("subtitle", "Flip 2×2")
	t.clickCells(1, 2)
	t.click("play")
	t.clickCells(0)
	t.sees("banner", "Solved! 1 move")
}

func learnWhyItIsUnsolvable(t *tab) {
	t.visit("#game=classic&board=10")
	t.click("hint")
	t.sees("status", "No moves solve this board. The Solve tab says more.")
	t.click("watch")
	t.sees("reason", "Every press toggles an even number of the 2 marked bulbs. They start with 1 wrong. ...")
	t.seesMarked("witness", 0, 1)
	t.click("closest")
	t.sees("headline", "Unsolvable: 1 bulb left wrong")
	t.sees("command", "relight closest --game classic --board 10")
	t.click("play", "hint")
	t.sees("status", "This is a closest state: no presses leave fewer bulbs wrong.")

	t.visit("#game=lamps&states=6&goal=same&board=013")
	t.click("watch")
	t.sees("reason", "Multiply the state of each marked bulb ... It is 3 at the start, but 0 at the goal.")
	t.seesMarked("witness", 0, 2)
	t.click("closest")
	t.sees("headline", "Unsolvable: 1 bulb left wrong")
}

func playWirings(t *tab) {
	t.visit("")
	for _, game := range []string{"graph", "matrix", "buttons"} {
		t.click("edit")
		t.choose("game", game)
		t.sees("command", "relight solve --game "+game+" ...")
		t.click("play")
		if t.followHints() == 0 {
			t.Errorf("the sample of %s starts solved", game)
		}
	}
	t.paste("buttons", "[.#] (0) (0,1)")
	t.sees("subtitle", "2 buttons for 2 bulbs")
	t.keys("1", "0")
	t.sees("command", "relight solve --game buttons --start 10 --board '[.#] (0) (0,1)'")
	t.click("play")
	t.reload()
	t.clickCells(0)
	t.sees("status", "Not allowed: bulb 1 cannot be pressed; press a round button.")
	t.keys("ArrowDown", "ArrowDown", "ArrowRight")
	t.sees("cursor", "button 2, reaches bulb 1, bulb 2")
	t.keys("Enter")
	t.sees("banner", "Solved! 1 move")

	t.paste("matrix", "10\n01\n10")
	t.sees("subtitle", "Matrix of 3 rows and 2 columns")
	t.sees("status", "Read as Matrix of 3 rows and 2 columns. Kept from before: the goal.")
	t.clickCells(0)
	t.click("solve")
	t.seesMarked("witness", 0, 2)
	t.click("edit")
	t.choose("game", "lamps")
	t.seesBoard(strings.Repeat("00000/", 4) + "00000")
}

func stopALongSearch(t *tab) {
	hard := oracle.Must(level.Generate(oracle.Blank(101, 101, puzzle.Off, puzzle.Settings{}), oracle.Rand(1)))(t)
	s := t.visit("#board=" + hard.Line())
	t.click("watch")
	t.sees("status", "Searching, ... Best so far: ... steps. Lower bound: ...")
	t.click("stop")
	t.sees("standing", "Not proven minimal (at least ...)")

	t.eval("void (window.first = page.answer)")
	t.eval(`element("searchAgain").click(), element("stop").click()`)
	t.await("true", "page.answer !== first && page.answer.cost <= first.cost && page.answer.lowerBound >= first.lowerBound")
	if t.static {
		t.click("play")
		t.clickCells(strings.IndexByte(strings.ReplaceAll(hard.Line(), "/", ""), '0'))
		t.click("hint") // only its time limit can end this search
		t.sees("status", "Hint: press ... which may not be the fewest.")
		return
	}

	t.click("searchAgain")
	t.sees("status", "Searching, ... Best so far: ...")
	t.eval(`void (window.fetch = (real => () => (window.fetch = real, Promise.reject()))(fetch))`) // one request is dropped
	t.click("stop")
	t.sees("standing", "Not proven minimal (at least ...)")

	other := &tab{T: t.T, browser: t.browser}
	target := other.attach()
	other.open(fmt.Sprint(t.eval("location.href")))
	other.keys("s")
	other.await("true", "served.search.running?.progress !== undefined")
	t.browser.call(t.T, "", "Target.closeTarget", object{"targetId": target})
	// Left alone, the search would go on for a minute.
	for deadline := time.Now().Add(patience / 2); s.busy.Load() > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the search outlives its tab")
		}
	}

	s.Close()
	t.click("searchAgain")
	t.sees("status", "relight does not answer. Is relight serve still running?")
}

func showTheBoardBeforeTheSolver(t *tab) {
	s := startSite(t.T, true)
	s.solver.Lock()
	t.open(s.address)
	t.drag(11, 13)
	t.seesBoard("00000/00000/01110/00000/00000")
	t.eval(`element("solve").click()`)
	t.sees("status", "Loading the solver…")
	s.solver.Unlock()
	t.sees("standing", "Proven minimal")

	s = startSite(t.T, true)
	s.solver.Lock()
	t.navigate("Page.navigate", object{"url": s.address + "#game=classic&states=3&board=012/_00"})
	t.seesBoard("012/_00")
	t.sees("status", "Loading the solver…")
	s.solver.Unlock()
	t.sees("status", "Start: 2 wrong. Press a bulb.")

	t.open("file://" + staticSite(t.T) + "/index.html")
	t.click("watch")
	t.sees("status", "A browser does not run the solver from a file. ...")
}

func pasteBeforeTheSolver(t *tab) {
	for _, cancels := range []bool{false, true} {
		s := startSite(t.T, t.static)
		s.solver.Lock()
		release := sync.OnceFunc(s.solver.Unlock)
		t.Cleanup(release)
		t.open(s.address)
		t.drag(0, 1)
		t.pasteOnPage("101")
		t.sees("pasteDialog", "Paste a board ...")
		if t.static {
			t.sees("pasteWait", "Loading the solver…")
		}
		board := "101"
		if cancels {
			t.eval(`element("cancelPaste").click()`)
			board = "11000" + strings.Repeat("/00000", 4)
		}
		release()
		t.settle()
		t.seesCommand("classic --board " + board)
		t.sees("pasteDialog", hidden)
	}
}

// searchInAPhonesMemory gives a button to each edge of a grid. The engine treewidth would take 451 MiB for that.
func searchInAPhonesMemory(t *tab) {
	const side = 25
	rng, start, buttons := oracle.Rand(1), make([]int, side*side), ""
	for bulb := range start {
		for _, other := range []int{bulb + 1, bulb + side} {
			if other < len(start) && (other%side > 0 || other == bulb+side) {
				buttons += fmt.Sprintf(" (%d,%d)", bulb, other)
				pressed := rng.IntN(2)
				start[bulb] ^= pressed
				start[other] ^= pressed
			}
		}
	}
	t.visit("#game=buttons&board=" + strings.ReplaceAll(fmt.Sprint(start), " ", "") + buttons)
	t.click("hint")
	t.sees("status", "Hint: press ...")
}
