package wiringtext

import (
	"encoding/hex"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// MaxFlipCells bounds a Flip ID, whose length is the square of its cells.
const MaxFlipCells = 1 << 12

var flipMark = lazy.Compile(`\d[cr]?(:[[:xdigit:]]|#|%)`)

// Flip reads a game of Simon Tatham's Flip: its ID or seed, a link that ends in either, or a save file.
func Flip(source scan.Span) (File, error) {
	if opensWith(source, saveOpening) {
		return readFlipSave(source)
	}
	var remarks notes
	line, err := onlyLine(source, "Flip game ID", flipMark, &remarks)
	if err != nil {
		return File{}, err
	}
	file, err := readFlipID(idInLink(line.Trim(`"'<>`)))
	file.Notes = append(remarks.all(), file.Notes...)
	return file, err
}

// idInLink returns what follows the # of a link to the web version, and any other text as it is.
// Either may be escaped as in a URL, with %23 for #. An error's column then counts in the plain text.
func idInLink(text scan.Span) scan.Span {
	if plain, err := url.PathUnescape(text.String()); err == nil && len(plain) < text.Len() {
		text = scan.Clean(strings.Repeat("\n", text.Line()-1) + plain).From(text.Line() - 1)
	}
	if page, id, found := text.Cut("#"); found && strings.ContainsAny(page.String(), "/.") {
		return id
	}
	return text
}

// readFlipID reads "WxH:MATRIX,GRID", or "WxHc#SEED".
func readFlipID(id scan.Span) (File, error) {
	parameters, rest, found := id.Cut(":#")
	switch {
	case !found:
		return File{}, id.Errorf("a Flip game ID looks like WxH:MATRIX,GRID, but this has no colon")
	case id.From(parameters.Len()).HasPrefix("#"):
		return dealFlip(parameters, rest)
	}
	return readFlipGame(parameters, rest)
}

// readFlipGame reads "WxH" and "MATRIX,GRID". With N cells in reading order, bit iN+j of
// MATRIX says that pressing i toggles j, and bit i of GRID that i is on.
func readFlipGame(parameters, description scan.Span) (File, error) {
	width, height, err := readFlipSize(parameters)
	if err != nil {
		return File{}, err
	}
	matrix, grid, hasComma := description.Cut(",")
	if !hasComma {
		return File{}, description.End().Errorf("the ID ends before the comma and the grid")
	}
	cells := width * height
	file := File{Width: width, Height: height, Toggles: make([][]int32, cells), Lit: make([]bool, cells)}
	err = readHexBits(matrix, "matrix", cells*cells, func(bit int) {
		file.Toggles[bit/cells] = append(file.Toggles[bit/cells], int32(bit%cells))
	})
	if err != nil {
		return File{}, err
	}
	return file, readHexBits(grid, "grid", cells, func(bit int) { file.Lit[bit] = true })
}

// readFlipSize reads "5x4c". The letter says how the wiring was drawn: as crosses, or at random.
func readFlipSize(parameters scan.Span) (width, height int, err error) {
	across, down, found := parameters.TrimRight("cr").Cut("x")
	if !found {
		down = across
	}
	width, err = across.Size("the width", 1, MaxFlipCells)
	if err != nil {
		return 0, 0, err
	}
	height, err = down.Size("the height", 1, MaxFlipCells/width)
	return width, height, err
}

// readHexBits calls one for each 1 among count bits, high bit first.
func readHexBits(digits scan.Span, what string, count int, one func(bit int)) error {
	if stray := digits.TrimLeft("0123456789abcdefABCDEF"); !stray.Empty() {
		return stray.Errorf("the %s is made of hex digits, not %s", what, stray.Quote())
	}
	if want := (count + 3) / 4; digits.Len() != want {
		return digits.Errorf("the %s has %s, but this size needs %d",
			what, phrase.Count(digits.Len(), "hex digit"), want)
	}
	for i := range digits.Len() {
		digit, _ := strconv.ParseUint(digits.String()[i:i+1], 16, 4)
		for bit := 4 * i; bit < min(4*i+4, count); bit++ {
			if digit>>(3-bit%4)&1 != 0 {
				one(bit)
			}
		}
	}
	return nil
}

// FlipID writes a game as the ID that [Flip] reads.
func FlipID(game File) string {
	cells := len(game.Lit)
	matrix := make([]byte, cells*cells/8+1)
	grid := make([]byte, cells/8+1)
	set := func(bits []byte, bit int) { bits[bit/8] |= 0x80 >> (bit % 8) }
	for press, lights := range game.Toggles {
		for _, light := range lights {
			set(matrix, press*cells+int(light))
		}
		if game.Lit[press] {
			set(grid, press)
		}
	}
	return fmt.Sprintf("%dx%d:%s,%s", game.Width, game.Height,
		hex.EncodeToString(matrix)[:(cells*cells+3)/4], hex.EncodeToString(grid)[:(cells+3)/4])
}

// FlipCrosses wires each cell of a grid to itself and its four neighbours.
func FlipCrosses(width, height int) [][]int32 {
	cells := width * height
	toggles := make([][]int32, cells)
	for i := range toggles {
		for j := max(i-width, 0); j <= min(i+width, cells-1); j++ {
			if j%width == i%width || j/width == i/width && max(i-j, j-i) == 1 {
				toggles[i] = append(toggles[i], int32(j))
			}
		}
	}
	return toggles
}

// press plays a move of a game on a grid.
func (f *File) press(cell int) {
	for _, light := range f.Toggles[cell] {
		f.Lit[light] = !f.Lit[light]
	}
}
