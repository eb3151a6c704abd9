package render

// The cells of a picture: a tile for each on a small board, a pixel on a large one.

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"relight/puzzle"
)

func (p *picture) tile(c canvas, at puzzle.Point, fill color.RGBA) {
	x, y := p.centre(at)
	side := float64(p.cellWidth - 2*max(p.cellWidth/24, 1))
	c.box(x-side/2, y-side/2, side, side, side/6, fill)
}

func (p *picture) drawTiles(c canvas) {
	start := p.start()
	pressed := p.pressCounts(p.frame)
	steps := map[puzzle.Point][]string{}
	for i, at := range p.presses() {
		steps[at] = append(steps[at], strconv.Itoa(i+1))
	}
	for i, at := range p.points() {
		switch cell := start.Cell(at); {
		case cell == puzzle.Missing:
		case p.closest() && pressed[i] > 0:
			p.tile(c, at, pressedTile)
			if p.Puzzle.States() > 2 {
				p.digit(c, at, cell.State(), int(pressed[i]), paper)
			}
		case p.closest():
			p.tile(c, at, restingTile)
		default:
			fill, lettering := p.shade(cell.State())
			p.tile(c, at, fill)
			if p.Puzzle.States() == 2 {
				p.number(c, at, steps[at], lettering)
			} else {
				p.digit(c, at, cell.State(), len(steps[at]), lettering)
			}
		}
	}
}

// shade returns the colour of a state, which rises from that of off to that of on, and one that can be read on it.
func (p *picture) shade(state int) (fill, lettering color.RGBA) {
	highest := p.Puzzle.States() - 1
	if p.onPaper && 2*state > highest {
		return mix(offOnPaper, onOnPaper, state, highest), paper
	} else if p.onPaper {
		return mix(offOnPaper, onOnPaper, state, highest), ink
	}
	fill = mix(offTile, onTile, state, highest)
	if 2*state < highest {
		return fill, paper
	}
	return fill, ink
}

// digit writes a bulb's state. With more than two states the order of the presses is free, and what matters
// is how often each is made. If there are any, that takes the middle of the tile, and the state a corner.
func (p *picture) digit(c canvas, at puzzle.Point, state, presses int, fill color.RGBA) {
	x, y := p.centre(at)
	cell := float64(p.cellWidth)
	if len(p.presses()) == 0 {
		c.label(x, y, 0.55*cell, anchorMiddle, fill, strconv.Itoa(state))
		return
	}
	c.label(x-0.3*cell, y-0.27*cell, 0.28*cell, anchorMiddle, fill, strconv.Itoa(state))
	if presses > 0 {
		c.label(x+0.04*cell, y+0.1*cell, 0.42*cell, anchorMiddle, fill, "×"+strconv.Itoa(presses))
	}
}

// number writes the steps at which a bulb is pressed, one below another.
func (p *picture) number(c canvas, at puzzle.Point, steps []string, fill color.RGBA) {
	if len(steps) > 4 {
		steps = []string{steps[0], steps[1], "…", steps[len(steps)-1]}
	}
	x, y := p.centre(at)
	cell := float64(p.cellWidth)
	digits := float64(len(strconv.Itoa(len(p.presses()))))
	size := min(0.42*cell, 1.4*cell/digits, 0.85*cell/float64(len(steps)))
	for i, step := range steps {
		c.label(x, y+size*(float64(i)-float64(len(steps)-1)/2), size, anchorMiddle, fill, step)
	}
}

// orderShades is the number of colours that stand for the order of the presses.
const orderShades = 64

func orderShade(k int) color.RGBA { return mix(rgb(0x16245c), rgb(0x1fc7b0), k, orderShades-1) }

// mix returns the colour at one of some even steps along the way from first to last.
func mix(first, last color.RGBA, step, steps int) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*step/steps) }
	return color.RGBA{between(first.R, last.R), between(first.G, last.G), between(first.B, last.B), 0xff}
}

// pixels draws a board that is too large for tiles, with a pixel for each bulb.
func (p *picture) pixels() *image.Paletted {
	const resting, pressed, firstShade = puzzle.MaxStates + 1, puzzle.MaxStates + 2, puzzle.MaxStates + 3
	palette := slices.Repeat(color.Palette{paper}, resting) // by cell
	for state := range p.Puzzle.States() {
		palette[puzzle.CellOf(state)], _ = p.shade(state)
	}
	palette = append(palette, restingTile, pressedTile)
	for k := range orderShades {
		palette = append(palette, orderShade(k))
	}
	pixels := image.NewPaletted(image.Rect(0, 0, p.width, p.height), palette)
	start := p.start()
	for i, at := range p.points() {
		pixels.Pix[i] = uint8(start.Cell(at))
		if start.Cell(at) != puzzle.Missing && (p.closest() || len(p.presses()) > 0) {
			pixels.Pix[i] = resting
		}
	}
	counts := p.pressCounts(p.frame)
	for step, at := range p.presses() {
		if i := p.index(at); !p.closest() {
			pixels.Pix[i] = uint8(firstShade + step*orderShades/len(p.presses()))
		} else if counts[i] > 0 {
			pixels.Pix[i] = pressed
		}
	}
	return pixels
}

// markWrong marks the bulbs that stay wrong. Where a cell is too small to catch the
// eye, each gets a ring and, if they are few, cross hairs and its coordinates.
func (p *picture) markWrong(c canvas) error {
	const fewEnoughToName, maxRinged = 6, 1 << 12
	end, err := p.end()
	if err != nil {
		return err
	}
	wrong := slices.Collect(end.Wrong())
	cell := float64(p.cellWidth)
	radius := max(float64(max(p.grid.Dx(), p.grid.Dy()))/60, 1.3*cell)
	if len(wrong) > fewEnoughToName {
		radius = max(radius/3, cell)
	}
	for _, at := range wrong {
		x, y := p.centre(at)
		if p.tiled {
			c.ring(x, y, 0.26*cell, 0.3*cell, paper)
			c.ring(x, y, 0.26*cell, 0.19*cell, alarm)
		} else {
			c.box(x-cell/2, y-float64(p.cellHeight)/2, cell, float64(p.cellHeight), 0, alarm)
		}
		if cell >= 24 || len(wrong) > maxRinged {
			continue
		}
		if len(wrong) <= fewEnoughToName {
			p.pointOut(c, at, radius)
		}
		c.ring(x, y, radius, radius/3, paper)
		c.ring(x, y, radius, radius/5, alarm)
	}
	return nil
}

// pointOut draws cross hairs through a bulb, and its coordinates beside it.
func (p *picture) pointOut(c canvas, at puzzle.Point, radius float64) {
	x, y := p.centre(at)
	left, top := float64(p.grid.Min.X), float64(p.grid.Min.Y)
	right, bottom := float64(p.grid.Max.X), float64(p.grid.Max.Y)
	hair := max(radius/12, 1.5)
	for _, arm := range [][4]float64{
		{left, y - hair/2, x - radius - left, hair}, {x + radius, y - hair/2, right - x - radius, hair},
		{x - hair/2, top, hair, y - radius - top}, {x - hair/2, y + radius, hair, bottom - y - radius},
	} {
		if arm[2] > 0 && arm[3] > 0 {
			c.box(arm[0], arm[1], arm[2], arm[3], 0, alarm)
		}
	}
	name := p.name(at)
	size := max(0.8*radius, 13)
	width := textWidth(name, size) + size/2
	labelX, labelY := x+radius+width/2, y+radius+size
	if labelX+width/2 > float64(p.size.X) {
		labelX = x - radius - width/2
	}
	if labelY+size > bottom {
		labelY = y - radius - size
	}
	c.box(labelX-width/2, labelY-0.75*size, width, 1.5*size, size/4, alarm)
	c.label(labelX, labelY, size, anchorMiddle, paper, name)
}
