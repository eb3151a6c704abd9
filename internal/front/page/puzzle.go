package page

import (
	"slices"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/check/verify"
	"relight/puzzle"
)

// Limits within which a browser still draws the board briskly.
const (
	maxCells = 1 << 18
	MaxSide  = 1 << 12
	// MaxNumbered is for the bulbs of a game without a grid, and again for its presses.
	MaxNumbered = 1 << 14
)

// infiniteMargin is the room that player/game.js leaves round a pattern on the infinite grid.
const infiniteMargin = 3

// Puzzle is a puzzle as the scripts read it. player/types.js describes its fields.
type Puzzle struct {
	Name    string             `json:"name"`
	Words   []statement        `json:"words"`
	Width   int                `json:"width"`
	Height  int                `json:"height"`
	Buttons int                `json:"buttons,omitzero"`
	Lines   bool               `json:"lines,omitzero"`
	Graph   *layout            `json:"graph,omitzero"`
	Names   *names             `json:"names,omitzero"`
	FromTop bool               `json:"fromTop"`
	States  int                `json:"states"`
	Start   string             `json:"start"`
	Goal    string             `json:"goal"`
	Outside []Point            `json:"outside,omitzero"`
	Barred  []int              `json:"barred,omitzero"`
	Costs   []int32            `json:"costs,omitzero"`
	Press   puzzle.Restriction `json:"press"`
	Rule    rule               `json:"rule"`
}

// names holds those of a puzzle as they are, and its presses as they stand in a list.
type names struct {
	Bulbs   []string `json:"bulbs"`
	Presses []string `json:"presses"`
	Listed  []string `json:"listed"`
}

// Point is a [puzzle.Point] as JSON has it: [x,y].
type Point [2]int32

type rule struct {
	Kind    string    `json:"kind"`
	Offsets [][2]int  `json:"offsets,omitempty"`
	Wrap    bool      `json:"wrap,omitempty"`
	Toggles [][]int32 `json:"toggles,omitempty"`
}

// Describe returns a puzzle as the scripts read it.
func Describe(p *puzzle.Puzzle, n answer.Notation) Puzzle {
	start, game := p.Start(), p.Settings().Game
	described := Puzzle{
		Name: nameOf(p), Words: rulesInWords(p), Width: start.Width, Height: start.Height, Lines: game == puzzle.Lines,
		FromTop: n != answer.XY(p), States: p.States(), Start: start.String(), Outside: Outside(p), Costs: p.Costs(),
		Press: p.Settings().Press, Rule: describeRule(p.Rule()), Barred: barred(p),
	}
	if p.Settings().Goal != puzzle.GoalSame {
		described.Goal = p.Goal().String()
	}
	if own := p.Statement().Names; own != nil {
		described.Names = &names{Bulbs: own.Lights.List, Presses: own.Presses.List}
		for press := range p.Presses() {
			described.Names.Listed = append(described.Names.Listed, n.Name(p.PressAt(press)))
		}
	}
	if game == puzzle.Graph {
		described.Graph = layOut(p)
	} else if p.Numbered() {
		described.Buttons = p.Presses()
	}
	return described
}

// barred lists the presses that exist, but may not be made.
func barred(p *puzzle.Puzzle) (presses []int) {
	for press := 0; !p.Plain() && press < p.Presses(); press++ {
		if !p.CanPress(press) && (p.NumbersPresses() || p.Start().Cells[press] != puzzle.Missing) {
			presses = append(presses, press)
		}
	}
	return presses
}

// Outside lists the wrong lights of the infinite grid that lie outside the start.
func Outside(p *puzzle.Puzzle) (lights []Point) {
	if isInfinite(p) {
		for at := range verify.NewPlayer(p).Wrong() {
			if _, inside := p.Index(at); !inside {
				lights = append(lights, Point{at.X, at.Y})
			}
		}
	}
	return lights
}

func isInfinite(p *puzzle.Puzzle) bool { return p.Rule() == puzzle.Unbounded{} }

func describeRule(r puzzle.Rule) rule {
	switch r := r.(type) {
	case puzzle.RowColumn:
		return rule{Kind: "rowColumn"}
	case puzzle.Stencil:
		stencil := rule{Kind: "stencil", Wrap: r.Wrap}
		for _, offset := range r.Offsets {
			stencil.Offsets = append(stencil.Offsets, [2]int{offset.Right, offset.Down})
		}
		return stencil
	case puzzle.Wiring:
		toggles := slices.Clone(r.Toggles)
		for press, lights := range toggles {
			if lights == nil {
				toggles[press] = []int32{} // JSON would write null
			}
		}
		return rule{Kind: "wiring", Toggles: toggles}
	}
	return rule{Kind: "infinite"}
}

// checkFits refuses what a page cannot show.
func checkFits(p *puzzle.Puzzle, r *answer.Result) error {
	var presses []puzzle.Point
	if r != nil {
		presses = r.Presses
	}
	switch width, height := span(p, presses); {
	case Fits(p, presses):
		return nil
	case p.Numbered():
		return fault.TooLarge("a page holds at most %d bulbs and %d presses without a grid, not %d and %d",
			MaxNumbered, MaxNumbered, width, p.Presses())
	default:
		return fault.TooLarge("a page holds at most %d bulbs and %d on a side, not %dx%d; use --format png",
			maxCells, MaxSide, width, height)
	}
}

// Fits reports whether a page can draw a puzzle, with some presses.
func Fits(p *puzzle.Puzzle, presses []puzzle.Point) bool {
	if p.Numbered() {
		return max(p.Start().Width, p.Presses()) <= MaxNumbered
	}
	width, height := span(p, presses)
	return max(width, height) <= MaxSide && width*height <= maxCells
}

// span returns the size of what a page draws. On the infinite grid that takes in a margin, and every press.
func span(p *puzzle.Puzzle, presses []puzzle.Point) (width, height int64) {
	width, height = int64(p.Start().Width), int64(p.Start().Height)
	if !isInfinite(p) {
		return width, height
	}
	left, right := int64(1-infiniteMargin), width+infiniteMargin
	bottom, top := int64(1-infiniteMargin), height+infiniteMargin
	for _, at := range slices.Concat(p.After(), presses) {
		left, right = min(left, int64(at.X)), max(right, int64(at.X))
		bottom, top = min(bottom, int64(at.Y)), max(top, int64(at.Y))
	}
	return right - left + 1, top - bottom + 1
}
