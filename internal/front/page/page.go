// Package page is the web page on which a board is played and an answer stepped through: saved as one
// file, or with an editor and the solver behind it.
//
// The scripts in player/ belong to both. Those in editor/ reach the solver by one of the files in transport/. They are joined
// and put in the page as they are. Their types are in comments, which tsconfig.json lets tsc check.
package page

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"relight/answer"
	"relight/puzzle"
)

//go:embed *.html *.css *.js player editor transport
var files embed.FS

// Saved is the content of a saved page.
type Saved struct {
	// Title is plain text, and may come from the user.
	Title  string
	Puzzle *puzzle.Puzzle
	// Result has passed the checker. It is nil for the board alone.
	Result   *answer.Result
	Notation answer.Notation
}

// Save writes one page that needs no network. It may search for a moment, to learn whether the result is
// the best.
func Save(ctx context.Context, w io.Writer, s Saved) error {
	if err := checkFits(s.Puzzle, s.Result); err != nil {
		return err
	}
	var setup struct {
		Puzzle Puzzle  `json:"puzzle"`
		Answer *Answer `json:"answer"`
		Level  bool    `json:"level"`
	}
	setup.Puzzle = Describe(s.Puzzle, s.Notation)
	if s.Result != nil {
		reviewed, err := review(ctx, s.Puzzle, s.Result)
		if err != nil {
			return err
		}
		setup.Answer, setup.Level = &reviewed, s.Result.Board != ""
		if s.Result.HasPresses() {
			setup.Answer.Quiet = quietPatterns(ctx, s.Puzzle)
		}
	}
	d := document{Title: s.Title, Subtitle: setup.Puzzle.Name, Setup: setup}
	if s.Title == string(s.Puzzle.Settings().Game) { // the board came from no file, and the subtitle names its game
		d.Title = "relight"
	}
	return d.write(w, "", "player/*.js", "saved.js")
}

// WriteServed writes the page of a server. Its scripts get setup as JSON, and can reach that server alone.
func WriteServed(w io.Writer, setup any) error {
	d := document{Title: "relight", Served: true, Setup: setup}
	return d.write(w, "connect-src 'self'; ", "player/*.js", "editor/*.js", "transport/http.js", "served.js")
}

// WriteStatic writes the page whose solver lies beside it. The version keeps a browser from using an older one in its cache.
func WriteStatic(w io.Writer, setup any, version string) error {
	d := document{Title: "relight", Served: true, Setup: setup, Version: version}
	return d.write(w, "worker-src 'self'; ", "player/*.js", "editor/*.js", "transport/worker.js", "served.js")
}

// document is what page.html is filled in with.
type document struct {
	Title, Subtitle, Version string
	Served                   bool
	Setup                    any
	Policy                   string
	Style                    template.CSS
	Script                   template.JS
}

// write lets the browser run the page's own script and style and no others, by naming their hashes.
func (d document) write(w io.Writer, allowed string, scripts ...string) error {
	style := join("style.css")
	script := "\"use strict\";\n" + join(scripts...)
	d.Style = template.CSS(style)
	d.Script = template.JS(script)
	d.Policy = fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; %s"+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
		hash(script), hash(style), allowed)
	return template.Must(template.ParseFS(files, "page.html", "editor.html")).Execute(w, d)
}

// join returns the files that match each pattern in turn, by name. So a class must not extend one in a
// file that comes later.
func join(patterns ...string) string {
	var text strings.Builder
	for _, pattern := range patterns {
		names, _ := fs.Glob(files, pattern) // the patterns are constants, and the files embedded
		for _, name := range names {
			content, _ := files.ReadFile(name)
			text.WriteByte('\n')
			text.Write(content)
		}
	}
	// Git may have checked the files out with CRLF, but a browser hashes them with LF.
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
