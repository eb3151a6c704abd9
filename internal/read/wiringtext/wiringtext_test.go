package wiringtext_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
)

type reader func(scan.Span) (wiringtext.File, error)

func matrix(source scan.Span) (wiringtext.File, error) {
	return wiringtext.SparseMatrix(source, wiringtext.Options{})
}
func graph(source scan.Span) (wiringtext.File, error) {
	return wiringtext.Graph(source, wiringtext.Options{})
}
func buttons(source scan.Span) (wiringtext.File, error) {
	return wiringtext.Buttons(source, wiringtext.Options{States: 3})
}

// A sample is a text, what it holds as describe words it, and a part of its notes. Without
// that part, it must have no notes.
type sample struct{ text, want, note string }

// A refusal is a text, and a part of its error.
type refusal struct{ text, want string }

func describe(f wiringtext.File) string {
	parts := []any{f.Toggles}
	if f.Numbers != nil {
		parts = append(parts, "numbers", f.Numbers)
	}
	if f.Goal != "" {
		parts = append(parts, "goal", f.Goal)
	}
	if f.Lit != nil {
		return wiringtext.FlipID(f)
	}
	return strings.TrimSpace(fmt.Sprintln(parts...))
}

func check(t *testing.T, read reader, samples []sample, refusals []refusal) {
	t.Helper()
	asSaved := strings.NewReplacer("\n", " \r\n\r\n")
	for _, c := range samples {
		f, err := read(scan.Clean(c.text))
		notes := strings.Join(f.Notes, "\n")
		if err != nil || describe(f) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q: got %s with notes %q (%v), want %s with %q", c.text, describe(f), notes, err, c.want, c.note)
		}
		f, err = read(scan.Clean("\ufeff```\n" + asSaved.Replace(c.text) + "\n```"))
		if err != nil || describe(f) != c.want {
			t.Errorf("%q, pasted: got %s (%v), want %s", c.text, describe(f), err, c.want)
		}
	}
	for _, c := range refusals {
		if _, err := read(scan.Clean(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

// fuzz checks that whatever is read is a wiring that the rest of the program can trust.
func fuzz(f *testing.F, read reader, samples []sample, refusals []refusal) {
	for _, c := range samples {
		f.Add(c.text)
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	rising := func(list []int32) bool {
		_, repeats := wiringtext.FirstRepeat(list)
		return slices.IsSorted(list) && !repeats
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(scan.Clean(text))
		if err != nil {
			return
		}
		lights := file.Width * file.Height
		if lights < 1 || len(file.Toggles) == 0 || !rising(file.Numbers) {
			t.Fatalf("%q gives %s", text, describe(file))
		}
		for _, size := range []int{len(file.Lit), len(file.Goal), len(file.Numbers)} {
			if size != 0 && size != lights {
				t.Fatalf("%q describes %d of its %d lights", text, size, lights)
			}
		}
		for _, list := range file.Toggles {
			if !rising(list) || len(list) > 0 && (list[0] < 0 || int(list[len(list)-1]) >= lights) {
				t.Fatalf("%q wires a press to %v", text, list)
			}
		}
	})
}

func TestHeadersAreNotTrusted(t *testing.T) {
	const banner = "%%MatrixMarket matrix "
	for _, c := range []struct {
		read     reader
		text     string
		tooLarge bool
	}{
		{matrix, banner + "coordinate pattern general\n3 3 1000000000000\n", true},
		{matrix, banner + "coordinate pattern general\n1000000000000 3 0\n", true},
		{matrix, banner + "array real general\n1000000 1000000\n", true},
		{matrix, banner + "coordinate pattern general\n4000000 4000000 30000000\n1 1\n", false},
		{matrix, "p cnf 1000000000000 1\nx1 0\n", true},
		{matrix, "p cnf 4000000 4000000\nx1 0\n", false},
		{matrix, "x1000000000000 0\n", true},
		{graph, "p edge 3 1000000000000\n", true},
		{graph, "p edge 4000000 30000000\ne 1 2\n", false},
		{graph, "4194305 0\n", true},
		{wiringtext.Flip, "64x64r#1", true},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := c.read(scan.Clean(c.text))
		runtime.ReadMemStats(&after)
		used := after.TotalAlloc - before.TotalAlloc
		if err == nil || errors.Is(err, fault.ErrTooLarge) != c.tooLarge || used > 1<<20 {
			t.Errorf("%q: got %v, with %d bytes", c.text, err, used)
		}
	}
}

var buttonSamples = []sample{
	{"[.##.] (3) (3, 1) () {3,5}", "[[3] [1 3] []] goal 0220", ""},
	{"# dials\n\"[201] (0,1,) (2)\"\n", "[[0 1] [2]] goal 201", "skipped line 1"},
	{strings.Repeat("// remark\n", 7) + "[1] (0)", "[[0]] goal 1", "line 5: \"// remark\"\nskipped 2 more lines"},
}

var buttonRefusals = []refusal{
	{"", "the input is empty"},
	{"[.#] (0) (2)", "line 1, column 11: a light must be between 0 and 1"},
	{"[.#] (0 (1)", "line 1, column 6: this ( is never closed"},
	{"[.x] (0)", "line 1, column 3: the goal is made of . and #"},
	{"[03] (0)", "line 1, column 3: 3 is not one of 3 states, from 0; give their number with Settings.States"},
	{"[.#] (1,1)", "lists light 1 twice"},
	{"[.#] {1}", "there are no buttons"},
	{"[.#] (1)\n[#.] (0)", "line 2, column 1: expected one buttons line"},
}

func TestButtons(t *testing.T) { check(t, buttons, buttonSamples, buttonRefusals) }
func FuzzButtons(f *testing.F) { fuzz(f, buttons, buttonSamples, buttonRefusals) }
