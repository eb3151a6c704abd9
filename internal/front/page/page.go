// Package page is the web page on which a board is played and an answer stepped through: saved as one
// file, or with an editor and the solver behind it.
//
// Its scripts are ES modules, which start from saved.js or served.js. Those in player/ belong to both, and those in editor/
// reach the solver through transport/. Their types are in comments, which tsconfig.json lets tsc check.
package page

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"path"
	"strings"

	"relight/answer"
	"relight/internal/base/lazy"
	"relight/puzzle"
)

//go:embed *.html *.css *.js player editor transport
var files embed.FS

// Saved is the content of a saved page.
type Saved struct {
	// Title is plain text, and may come from the user.
	Title string
	// Par stands beside the name of a puzzle that comes without its answer.
	Par    string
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
	if s.Par != "" {
		d.Title += ": " + s.Par
	} else if s.Title == string(s.Puzzle.Settings().Game) { // the board came from no file, and the subtitle names its game
		d.Title = "relight"
	}
	return d.write(w, "", "saved.js")
}

// WriteServed writes the page of a server. Its scripts get setup as JSON, and can reach that server alone.
func WriteServed(w io.Writer, setup any) error {
	d := document{Title: "relight", Served: true, Setup: setup}
	return d.write(w, "connect-src 'self'; ", "served.js")
}

// WriteStatic writes the page whose solver lies beside it. The version keeps a browser from using an older one in its cache.
func WriteStatic(w io.Writer, setup any, version string) error {
	d := document{Title: "relight", Served: true, Setup: setup, Version: version}
	return d.write(w, "worker-src 'self'; ", "served.js")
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
func (d document) write(w io.Writer, allowed, module string) error {
	style := source("style.css")
	script := "\"use strict\";\n" + link(module, map[string]bool{})
	d.Style = template.CSS(style)
	d.Script = template.JS(script)
	d.Policy = fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; %s"+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
		hash(script), hash(style), allowed)
	return template.Must(template.ParseFS(files, "page.html", "editor.html")).Execute(w, d)
}

// source returns an embedded file. Git may have checked it out with CRLF, but a browser hashes it with LF.
func source(name string) string {
	content, _ := files.ReadFile(name) // tsc has checked the names
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// moduleSyntax matches the two forms that the modules keep to: named imports on one line, and export before a declaration.
var moduleSyntax = lazy.Compile(`(?m)^import \{.*\} from "(.*)";\n|^export `)

// link returns a module as a plain script, after those that it imports and that are not linked yet. A page is one file, in
// which a browser cannot import, and a bundler would add megabytes to every program that saves one. No name is changed, so no
// two modules may declare the same one at their top level.
func link(module string, linked map[string]bool) string {
	if linked[module] {
		return ""
	}
	linked[module] = true
	var script strings.Builder
	text := source(module)
	for _, match := range moduleSyntax().FindAllStringSubmatch(text, -1) {
		if match[1] != "" {
			script.WriteString(link(path.Join(path.Dir(module), match[1]), linked))
		}
	}
	return script.String() + moduleSyntax().ReplaceAllString(text, "") + "\n"
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
