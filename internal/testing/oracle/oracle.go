// Package oracle is for tests: the games written out naively from their published
// rules, brute force over their states, and seeded random boards. It uses nothing of
// the solver, nor the rules as package puzzle states them.
package oracle

import (
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"relight/puzzle"
)

// Toggles returns, for each press, a bit for each cell that it toggles.
func Toggles(board puzzle.Board, s puzzle.Settings) []uint32 {
	pattern := map[puzzle.Game]string{puzzle.Classic: "010/111/010", puzzle.Lamps: "010/101/010"}[s.Game]
	if s.Pattern != "" {
		pattern = s.Pattern
	}
	w, h := board.Width, board.Height
	toggles := make([]uint32, w*h)
	for press := range toggles {
		reach := func(x, y int) {
			if s.Wrap {
				x, y = (x+8*w)%w, (y+8*h)%h
			}
			inside := x >= 0 && x < w && y >= 0 && y < h
			if inside && board.Cells[y*w+x] != puzzle.Missing && board.Cells[press] != puzzle.Missing {
				toggles[press] |= 1 << (y*w + x)
			}
		}
		if pattern == "" {
			for i := range max(w, h) {
				reach(i, press/w)
				reach(press%w, i)
			}
		}
		rows := strings.Split(pattern, "/")
		for dy, row := range rows {
			for dx, cell := range row {
				if cell == '1' {
					reach(press%w+dx-len(row)/2, press/w+dy-len(rows)/2)
				}
			}
		}
	}
	return toggles
}

// Distances holds the fewest steps for each set of wrong bulbs that can be mended.
type Distances map[uint32]int

// Search goes breadth first, backward from the goal. With onlyWrong, press i needs
// bulb i to be wrong.
func Search(toggles []uint32, onlyWrong bool) Distances {
	d := Distances{0: 0}
	for queue := []uint32{0}; len(queue) > 0; queue = queue[1:] {
		for press, toggled := range toggles {
			before := queue[0] ^ toggled
			if _, seen := d[before]; !seen && (!onlyWrong || before>>press&1 == 1) {
				d[before], queue = d[queue[0]]+1, append(queue, before)
			}
		}
	}
	return d
}

// FewestWrong returns the fewest bulbs that presses can leave wrong.
func (d Distances) FewestWrong(wrong uint32) int {
	fewest := 32
	for mendable := range d {
		fewest = min(fewest, bits.OnesCount32(wrong^mendable))
	}
	return fewest
}

// Must takes the value of a call that should not fail, as in Must(call())(t). If it did fail, that ends this one test.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		if err != nil {
			t.Helper()
			t.Fatal(err)
		}
		return value
	}
}

// Valid takes a puzzle that a test has made up from constants. As in [regexp.MustCompile], an error is a slip in the test.
func Valid[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Parse reads a puzzle that is known to be well formed.
func Parse(content string, s puzzle.Settings) *puzzle.Puzzle {
	return Valid(puzzle.Read(strings.NewReader(content), s, puzzle.ReadOptions{}))
}

// Blank returns a puzzle on a full board whose bulbs are all in one state.
func Blank(width, height int, state puzzle.Cell, s puzzle.Settings) *puzzle.Puzzle {
	return Valid(puzzle.New(Valid(puzzle.NewBoard(width, height, state)), s))
}

// WithWrong returns a puzzle like p in which the given bulbs are wrong.
func WithWrong(p *puzzle.Puzzle, wrong uint32) *puzzle.Puzzle {
	start := p.Goal()
	start.Cells = append([]puzzle.Cell(nil), start.Cells...)
	for i, cell := range start.Cells {
		if cell != puzzle.Missing {
			start.Cells[i] ^= puzzle.Cell(wrong >> i & 1)
		}
	}
	return Valid(p.WithStart(start))
}

// Wrong returns the wrong bulbs of a small puzzle.
func Wrong(p *puzzle.Puzzle) (wrong uint32) {
	for i, cell := range p.Start().Cells {
		if cell != p.Goal().Cells[i] {
			wrong |= 1 << i
		}
	}
	return wrong
}

// RandomBoard has each bulb missing, or else on, with the given chances.
func RandomBoard(rng *rand.Rand, width, height int, on, missing float64) puzzle.Board {
	board := Valid(puzzle.NewBoard(width, height, puzzle.Off))
	for i := range board.Cells {
		if rng.Float64() < missing {
			board.Cells[i] = puzzle.Missing
		} else if rng.Float64() < on {
			board.Cells[i] = puzzle.On
		}
	}
	return board
}

// Rand returns a seeded generator.
func Rand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// GridPuzzle draws from every game on a grid, and every option.
func GridPuzzle(rng *rand.Rand, maxBulbs int) *puzzle.Puzzle {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	rows := func(width, height int) string { return RandomBoard(rng, width, height, 0.5, 0).String() }
	for {
		width := 1 + rng.IntN(6)
		board := RandomBoard(rng, width, 1+rng.IntN(maxBulbs/width), 0.5, 0.2*float64(rng.IntN(2)))
		s := puzzle.Settings{
			Game:  puzzle.Game(pick("ponder", "cross", "classic", "classic", "lamps")),
			Press: puzzle.Restriction(pick("", "", "any", "on", "off")),
			Goal:  pick("", "", "on", "off", "checkerboard", rows(board.Width, board.Height)),
			Wrap:  rng.IntN(3) == 0,
		}
		if rng.IntN(3) == 0 {
			s.Pattern = pick("111/111/111", "101/010/101", "11111", rows(1+2*rng.IntN(3), 1+2*rng.IntN(3)))
		}
		if p, err := puzzle.New(board, s); err == nil {
			return p
		}
	}
}

// DistancesOf searches all boards of a small puzzle on a grid.
func DistancesOf(p *puzzle.Puzzle) Distances {
	return Search(Toggles(p.Start(), p.Settings()), p.Restricted())
}
