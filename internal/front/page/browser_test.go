//go:build unix

package page_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"relight/internal/testing/oracle"
)

// patience is how long the browser may take over one thing. Only a test that fails waits so long.
const patience = time.Minute

// browser drives headless Chromium over its DevTools pipe. The few calls needed here do not repay a client
// library's minute of compiling.
type browser struct {
	commands, replies *os.File
	reader            *bufio.Reader
	sent              int
	// requests are the URLs that pages have asked for.
	requests []string
	// loads counts the pages that have been loaded.
	loads int
}

type object = map[string]any

func startBrowser(t *testing.T) *browser {
	arguments := []string{
		"--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--disable-extensions",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		// Of the 384 MB that a phone may allow a tab, this leaves the solver 256 MiB.
		"--js-flags=--wasm-max-mem-pages=4096",
		// These only save time: fewer processes start, and less of the browser's own window is built.
		"--disable-site-isolation-trials", "--in-process-gpu", "--disable-software-rasterizer", "--no-startup-window",
		"--disable-back-forward-cache", "--disable-features=SpareRendererForSitePerProcess,RenderDocument," +
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox")
	}
	program := oracle.Program(t, "chromium")
	// Its child processes may still write here as they die, so a failed removal is no fault.
	profile := oracle.Must(os.MkdirTemp("", "relight-chromium"))(t)
	command := exec.Command(program, append(arguments, "--user-data-dir="+profile)...)
	theirIn, ourOut, _ := os.Pipe()
	ourIn, theirOut, _ := os.Pipe()
	command.ExtraFiles = []*os.File{theirIn, theirOut}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	theirIn.Close()
	theirOut.Close()
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait()
		_ = os.RemoveAll(profile)
	})
	return &browser{commands: ourOut, replies: ourIn, reader: bufio.NewReader(ourIn)}
}

// message is a reply to a call, or an event.
type message struct {
	ID     int
	Method string
	Result object
	Error  any
	Params struct {
		Request struct{ URL string }
		Entry   struct{ Source string }
	}
}

// call speaks to the tab with the given session or, for "", to the browser itself.
func (b *browser) call(t *testing.T, session, method string, params object) object {
	t.Helper()
	b.sent++
	request := object{"id": b.sent, "method": method, "params": params}
	if session != "" {
		request["sessionId"] = session
	}
	if _, err := b.commands.Write(append(oracle.Must(json.Marshal(request))(t), 0)); err != nil {
		t.Fatal(err)
	}
	return b.await(t, method, func(m message) bool { return m.ID == b.sent }).Result
}

// await reads messages up to one that is wanted. An exception in a page, or a breach of its policy, fails the test.
func (b *browser) await(t *testing.T, what string, wanted func(message) bool) message {
	t.Helper()
	_ = b.replies.SetReadDeadline(time.Now().Add(patience))
	for {
		var m message
		raw, err := b.reader.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(raw[:len(raw)-1], &m)
		}
		switch {
		case err != nil, m.Error != nil, m.Method == "Runtime.exceptionThrown", m.Params.Entry.Source == "security":
			t.Fatalf("%s: %v %s", what, err, raw)
		case m.Method == "Network.requestWillBeSent":
			b.requests = append(b.requests, m.Params.Request.URL)
		case m.Method == "Page.loadEventFired":
			b.loads++
		}
		if wanted(m) {
			return m
		}
	}
}
