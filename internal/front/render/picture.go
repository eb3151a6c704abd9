package render

// The layout that SVG and PNG share.

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"unicode/utf8"

	"relight/puzzle"
)

// canvas is a surface to draw on, in pixels from its top left.
type canvas interface {
	box(x, y, width, height, radius float64, fill color.RGBA)
	ring(x, y, radius, thickness float64, stroke color.RGBA)
	// label centres a line of text on y.
	label(x, y, size float64, anchor anchor, fill color.RGBA, text string)
	bitmap(area image.Rectangle, pixels *image.Paletted)
}

// anchor is the point of a label that lies at its x.
type anchor uint8

const (
	anchorStart anchor = iota
	anchorMiddle
	anchorEnd
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	paper, ink, faintInk  = rgb(0xffffff), rgb(0x1c2433), rgb(0x5d6778)
	onTile, offTile       = rgb(0xffd45e), rgb(0x2d3850)
	pressedTile           = rgb(0x2f6db5)
	restingTile           = rgb(0xe3e7ee)
	offOnPaper, onOnPaper = rgb(0xdde2ea), rgb(0x2a5fa5)
	alarm                 = rgb(0xd91e36)
)

const (
	// largestTiled is the longest side at which each bulb still gets a tile.
	largestTiled = 128
	maxPixels    = 1 << 28
	padding      = 24
	headHeight   = 72
	footHeight   = 76
)

type picture struct {
	Scene
	frame
	tiled bool
	// onPaper chooses light tiles, which can be written on and take little ink.
	onPaper bool
	// unit enlarges the lettering of a picture that will be shrunk to be seen.
	unit                  int
	cellWidth, cellHeight int
	grid                  image.Rectangle
	size                  image.Point
	legend                []legendEntry
}

type legendEntry struct {
	fill color.RGBA
	text string
}

func (s Scene) layOut() (*picture, error) {
	f, err := s.frame(0)
	if err != nil {
		return nil, err
	}
	p := &picture{Scene: s, frame: f, tiled: max(f.width, f.height) <= largestTiled}
	p.unit = min(max(min(f.width, f.height)/900, 1), 12)
	p.legend = p.legendEntries()
	p.sizeCells()

	topNumber, bottomNumber := s.rowNumber(f.top), s.rowNumber(f.top-f.height+1)
	axisWidth := 8*max(len(strconv.Itoa(topNumber)), len(strconv.Itoa(bottomNumber))) + 6
	corner := image.Pt(padding+axisWidth, headHeight).Mul(p.unit)
	p.grid = image.Rect(0, 0, f.width*p.cellWidth, f.height*p.cellHeight).Add(corner)

	legendWidth := 0.0
	for _, entry := range p.legend {
		legendWidth += entry.width()
	}
	widestText := max(textWidth(p.heading(), 17), textWidth(p.Subtitle, 13), legendWidth)
	right := max(p.grid.Max.X, p.unit*(padding+int(widestText)))
	p.size = image.Pt(right, p.grid.Max.Y).Add(image.Pt(padding, footHeight).Mul(p.unit))
	if p.size.X > maxPixels/p.size.Y {
		return nil, fmt.Errorf("a picture of %dx%d would pass the limit of %d pixels", p.size.X, p.size.Y, maxPixels)
	}
	return p, nil
}

// sizeCells aims at a picture that fills a screen, with room for a step's number in each tile.
func (p *picture) sizeCells() {
	side := max(p.width, p.height)
	if !p.tiled {
		const thinnest = 24 // pixels, so that a board of one row can still be seen
		scale := max(1000/side, 1)
		p.cellWidth, p.cellHeight = max(scale, thinnest/p.width), max(scale, thinnest/p.height)
		return
	}
	fitsDigits := 8 + 6*len(strconv.Itoa(len(p.presses())))
	if p.closest() {
		fitsDigits = 0
	}
	if p.Puzzle.States() > 2 && len(p.presses()) > 0 {
		fitsDigits = 30 // a count, with the state in a corner
	}
	p.cellWidth = min(max(720/side, fitsDigits, 12), 64)
	p.cellHeight = p.cellWidth
}

// textWidth is a generous guess, since an SVG's font is the viewer's.
func textWidth(text string, size float64) float64 {
	return 0.56 * size * float64(utf8.RuneCountInString(text))
}

func (e legendEntry) width() float64 { return textWidth(e.text, 12) + 34 }

func (p *picture) heading() string {
	const maxRunes = 60
	title := p.Title
	if runes := []rune(title); len(runes) > maxRunes {
		title = "…" + string(runes[len(runes)-maxRunes:])
	}
	if summary := p.summary(); summary != "" {
		return title + ": " + summary
	}
	return title
}

func (p *picture) legendEntries() []legendEntry {
	on, off := "on", "off"
	if p.infinite() {
		on, off = "wrong", "right"
	}
	onTile, _ := p.shade(1)
	offTile, _ := p.shade(0)
	switch {
	case p.closest():
		return []legendEntry{{pressedTile, "pressed"}, {restingTile, "not pressed"}, {alarm, "left wrong"}}
	case p.Puzzle.States() > 2 && (p.tiled || len(p.presses()) == 0):
		return p.stateLegend()
	case len(p.presses()) == 0:
		return []legendEntry{{onTile, on}, {offTile, off}}
	case p.tiled:
		return []legendEntry{{onTile, on + " at the start"}, {offTile, off}, {paper, "numbers give the order"}}
	}
	return []legendEntry{
		{orderShade(0), "pressed first"}, {orderShade(orderShades - 1), "pressed last"}, {restingTile, "not pressed"},
	}
}

func (p *picture) stateLegend() (entries []legendEntry) {
	for state := range p.Puzzle.States() {
		fill, _ := p.shade(state)
		entries = append(entries, legendEntry{fill, strconv.Itoa(state)})
	}
	if len(p.presses()) > 0 {
		entries = append(entries, legendEntry{paper, "corners give the start, and ×N the presses"})
	}
	return entries
}

func (p *picture) draw(c canvas) error {
	c.box(0, 0, float64(p.size.X), float64(p.size.Y), 0, paper)
	u := float64(p.unit)
	c.label(padding*u, 28*u, 17*u, anchorStart, ink, p.heading())
	c.label(padding*u, 50*u, 13*u, anchorStart, faintInk, p.Subtitle)
	if p.tiled {
		p.drawTiles(c)
	} else {
		c.bitmap(p.grid, p.pixels())
	}
	p.drawAxes(c)
	p.drawLegend(c, padding*u, float64(p.size.Y)-(padding+2)*u)
	if p.closest() {
		return p.markWrong(c)
	}
	return nil
}

func (p *picture) drawLegend(c canvas, x, y float64) {
	u := float64(p.unit)
	for _, entry := range p.legend {
		if entry.fill == paper {
			x -= 14 * u
		} else {
			c.box(x, y-7*u, 14*u, 14*u, 3*u, entry.fill)
		}
		c.label(x+20*u, y, 12*u, anchorStart, faintInk, entry.text)
		x += entry.width() * u
	}
}

func (p *picture) centre(at puzzle.Point) (x, y float64) {
	column, row := p.place(at)
	x = float64(p.grid.Min.X) + (float64(column)+0.5)*float64(p.cellWidth)
	y = float64(p.grid.Min.Y) + (float64(row)+0.5)*float64(p.cellHeight)
	return x, y
}

// drawAxes numbers the rows and columns. Where the numbers would not fit, it numbers
// every 5th, 10th, 50th and so on.
func (p *picture) drawAxes(c canvas) {
	step := func(cell, room int) int {
		for power := 1; ; power *= 10 {
			for _, factor := range []int{1, 5} {
				if factor*power*cell >= room*p.unit {
					return factor * power
				}
			}
		}
	}
	digits := max(len(strconv.Itoa(p.left)), len(strconv.Itoa(p.left+p.width)))
	across, down := step(p.cellWidth, 7*digits+6), step(p.cellHeight, 16)
	if !p.tiled {
		across, down = step(p.cellWidth, 7*digits+40), step(p.cellHeight, 60)
	}
	size := float64(11 * p.unit)
	for column := range p.width {
		if number := p.left + column; number%across == 0 || number == 1 && p.left == 1 {
			x, _ := p.centre(p.point(column, 0))
			c.label(x, float64(p.grid.Max.Y+13*p.unit), size, anchorMiddle, faintInk, strconv.Itoa(number))
		}
	}
	for row := range p.height {
		if number := p.rowNumber(p.top - row); number%down == 0 || number == 1 && !p.infinite() {
			_, y := p.centre(p.point(0, row))
			c.label(float64(p.grid.Min.X-6*p.unit), y, size, anchorEnd, faintInk, strconv.Itoa(number))
		}
	}
}
