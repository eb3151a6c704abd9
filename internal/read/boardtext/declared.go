package boardtext

import (
	"cmp"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// One board of a declared shape.

func (o Options) declared() bool { return o.Width != 0 || o.Height != 0 }

func (o Options) checkShape() error {
	switch {
	case o.Width < 1 || o.Height < 1:
		return fault.InvalidSetting("%w must give both sides, not %dx%d", fault.Size, o.Width, o.Height)
	case o.Width > MaxCells/o.Height:
		return fault.TooLarge("a board of %dx%d is larger than the limit of %d bulbs", o.Width, o.Height, MaxCells)
	}
	return nil
}

// readDeclared reads the cells in reading order, wherever the lines break.
func (g *grid[C]) readDeclared(body scan.Span, o Options) error {
	g.Width = o.Width
	lines, even := 0, true
	for p := range g.letters.pieces(body, 0) {
		if p.cells == 0 && (p.aside || g.letters.isText(p.Span)) {
			if err := g.skip(p.Span); err != nil {
				return err
			}
			continue
		}
		lines++
		if lines == 1 {
			g.first = p.Span
		}
		even = even && p.cells == o.Height

		before := len(g.Cells)
		for cell := range g.letters.looseCells(p.Span) {
			state, err := g.letters.read(cell, len(g.Cells)-before+1)
			if err != nil {
				return cmp.Or(g.explainSizes(p.Span), err)
			}
			g.Cells = append(g.Cells, C(state))
		}
	}

	count, want := len(g.Cells), o.Width*o.Height
	if count == want {
		g.turned = even && lines == o.Width && o.Width != o.Height && min(o.Width, o.Height) > 1
		return nil
	}
	err := fault.Invalid("it has %s, but %w %dx%d needs %d", phrase.Count(count, "cell"), fault.Size, o.Width, o.Height, want)
	if count > 0 && count%want == 0 {
		return fault.Invalid("%w; if these are %d boards, %w", err, count/want, fault.OneAtATime)
	}
	return cmp.Or(g.letters.checkTitles(g.skipped, o.Width), err)
}
