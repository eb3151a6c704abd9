package boardtext_test

// The tests of package puzzle hold the catalogue of forms and faults. These check
// what holds for all of them.

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"relight/internal/base/fault"
	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
)

func parse(text string, options boardtext.Options) (int, []boardtext.Cell, error) {
	grid, err := boardtext.Parse[boardtext.Cell](scan.Clean(text), options)
	return grid.Width, grid.Cells, err
}

// layout is what stands around a grid's cells and between them.
type layout struct{ start, betweenCells, betweenRows, end string }

func (l layout) write(cells []boardtext.Cell, width int, spelling [3]string) string {
	var rows []string
	for row := range slices.Chunk(cells, width) {
		var words []string
		for _, cell := range row {
			words = append(words, spelling[min(cell, 2)])
		}
		rows = append(rows, strings.Join(words, l.betweenCells))
	}
	return l.start + strings.Join(rows, l.betweenRows) + l.end
}

func TestRandomGridsReadBackInEveryLayout(t *testing.T) {
	layouts := []layout{
		{"", "", "\n", "\n"},
		{"", "", "/", ""},
		{"", " ", "\r\n", ""},
		{"My first puzzle\n", ";", "\n", "\n;;\n"},
		{"```\n", "\t", "\n", "\n```"},
		{"[[", ", ", "],\n [", "]]"},
		{`["`, "", `", "`, `"]`},
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		width, height := 2+rng.IntN(7), 1+rng.IntN(7)
		cells := make([]boardtext.Cell, width*height)
		for i := range cells {
			cells[i] = []boardtext.Cell{boardtext.Off, boardtext.On, boardtext.Missing}[rng.IntN(3)]
		}
		for _, l := range layouts {
			for _, spelling := range [][3]string{{"0", "1", "_"}, {".", "x", "_"}} {
				text := l.write(cells, width, spelling)
				gotWidth, got, err := parse(text, boardtext.Options{})
				if err != nil || gotWidth != width || !slices.Equal(got, cells) {
					t.Fatalf("%q: got %v of width %d (%v)", text, got, gotWidth, err)
				}
			}
		}
	}
}

func TestOnlyTheFirstSkippedLinesAreNoted(t *testing.T) {
	var notes []string
	options := boardtext.Options{Note: func(note string) { notes = append(notes, note) }}
	_, _, err := parse(strings.Repeat("Some words\n", 7)+"0101\n1010", options)
	last := []string{`skipped line 5: "Some words"`, "skipped 2 more lines"}
	if err != nil || len(notes) != 6 || !slices.Equal(notes[4:], last) {
		t.Errorf("got %q (%v)", notes, err)
	}
}

func TestABadByteIsNeverACell(t *testing.T) {
	for _, c := range []struct{ text, on string }{
		{"0\xa01\n1\xa00", ""},
		{"0011\n11\x8501", ""},
		{"Title\xa00101\n0011\n1101", ""},
		{"\xa0\xa0\xa0\xa0\xa0\xa00101\n0011\n1101", ""},
		{"\xb0\xb1\xb0\xb0\n0011\n1101", ""},
		{"\xb0\xdb\n\xdb\xb0", "█"},
		{"#\xb0\n\xb1#", "#"},
		{"[[0,\xa01],[1,0]]", ""},
	} {
		if _, cells, err := parse(c.text, boardtext.Options{On: c.on}); !errors.Is(err, fault.Decode) {
			t.Errorf("%q: got %v (%v)", c.text, cells, err)
		}
	}
}

func TestCharactersThatCannotMeanOn(t *testing.T) {
	for _, on := range []string{"_", "a,", "/", "\xdb"} {
		if _, _, err := parse("01", boardtext.Options{On: on}); !errors.Is(err, fault.ErrInvalidSetting) {
			t.Errorf("%q: got %v", on, err)
		}
	}
}

func TestACellIsWhatAReaderSeesAsOneCharacter(t *testing.T) {
	want := []boardtext.Cell{0, 1, 1, 1, boardtext.Missing, 0}
	for _, c := range []struct{ off, on, typed string }{
		{"⬛\ufe0f", "⬜\ufe0f", "⬜"},
		{"♡", "❤", "❤\ufe0f"},
		{"e", "e\u0301", "\u00e9"},
		{"👩", "👩\u200d🚀", "👩\u200d🚀"},
		{"🇫🇷", "🇫🇮", "🇫🇮"},
		{"0\ufe0f\u20e3", "#\ufe0f\u20e3", "#\u20e3"},
	} {
		for _, l := range []layout{{"", "", "\n", ""}, {"Level 1\n", " ", "/", ""}, {"[[", ",", "],[", "]]"}} {
			text := l.write(want, 3, [3]string{c.off, c.on, "_"})
			for _, options := range []boardtext.Options{
				{On: c.typed}, {Alphabet: c.off + c.typed}, {On: c.typed, Width: 3, Height: 2},
			} {
				if width, got, err := parse(text, options); err != nil || width != 3 || !slices.Equal(got, want) {
					t.Errorf("%q with %+v: got %v of width %d (%v)", text, options, got, width, err)
				}
			}
		}
	}
}

func BenchmarkBoards(b *testing.B) {
	for name, text := range map[string]string{
		"small":  "01011/11010/00111/10101/01100",
		"packed": strings.Repeat(strings.Repeat("0110", 256)+"\n", 1024),
		"spaced": strings.Repeat(strings.Repeat("0 1 1 0 ", 256)+"\n", 1024),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				parse(text, boardtext.Options{})
			}
		})
	}
}
