package render

// A pack on pages to print. A page is 210 by 279 mm, which is as wide as A4 and as high as Letter, so either takes it unscaled.

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"relight/internal/scope"
)

// Lengths on a page, in pixels of CSS.
const (
	pageWidth, pageHeight = 793, 1054
	pageMargin            = 52
	usableWidth           = pageWidth - 2*pageMargin
	lineHeight            = 18
	captionHeight         = 24
	cardGap               = 20
)

// maxRuleLines leaves room on a page for a board below its rules.
const maxRuleLines = 24

// Sheet gathers the levels of a pack.
type Sheet struct {
	// Answers adds pages with those, after all the puzzles.
	Answers bool
	levels  []sheetLevel
}

type sheetLevel struct {
	Scene
	rules []string // as lines that fit the page
}

// Add refuses a level that could not be played on paper.
func (s *Sheet) Add(scene Scene, rules []string) error {
	if scope.Check(scope.Draw, scene.Puzzle) != nil {
		return fmt.Errorf("the game %s has no grid to put on a sheet; without --batch, the format html shows it", scene.Puzzle.Settings().Game)
	}
	f, err := scene.frame(0)
	if err != nil {
		return err
	}
	level := sheetLevel{Scene: scene}
	for _, rule := range rules {
		level.rules = append(level.rules, wrap(rule)...)
	}
	if max(f.width, f.height) > largestTiled || len(level.rules) > maxRuleLines {
		return fmt.Errorf("a sheet holds boards of up to %d on a side, whose goal, costs and locks take up to %d lines", largestTiled, maxRuleLines)
	}
	s.levels = append(s.levels, level)
	return nil
}

// wrap cuts a text into lines, after a space or a comma if it has one.
func wrap(text string) (lines []string) {
	const columns = 100
	for len(text) > columns {
		end := strings.LastIndexAny(text[:columns], " ,") + 1
		if end == 0 {
			end = columns
		}
		lines, text = append(lines, text[:end]), text[end:]
	}
	return append(lines, text)
}

// Write writes the pages as HTML, or as one SVG in which they follow one another.
func (s *Sheet) Write(w io.Writer, asHTML bool) error {
	if len(s.levels) == 0 {
		return errors.New("the pack has no level to draw")
	}
	var b booklet
	err := b.addPart("Puzzles", s.levels, Scene.WithoutAnswer)
	if s.Answers && err == nil {
		err = b.addPart("Answers", s.levels, func(scene Scene) Scene { return scene })
	}
	if err != nil {
		return err
	}
	const (
		opening = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" ` +
			`font-family="Helvetica, Arial, sans-serif">` + "\n"
		htmlStyle = `@page{margin:0} body{margin:0} svg{display:block;margin:auto;max-width:100%;height:auto} svg+svg{break-before:page}`
	)
	out := bufio.NewWriter(w)
	if asHTML {
		fmt.Fprintf(out, "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Puzzles</title><style>%s</style>\n", htmlStyle)
	} else {
		fmt.Fprintf(out, opening+"<style>@page{size:%[1]dpx %[3]dpx;margin:0}</style>\n", pageWidth, pageHeight*len(b.pages), pageHeight)
	}
	for i, page := range b.pages {
		if asHTML {
			fmt.Fprintf(out, opening+"%[3]s</svg>\n", pageWidth, pageHeight, page)
		} else {
			fmt.Fprintf(out, "<g transform=\"translate(0 %d)\">\n%s</g>\n", i*pageHeight, page)
		}
	}
	if asHTML {
		fmt.Fprintln(out, "</html>")
	} else {
		fmt.Fprintln(out, "</svg>")
	}
	return out.Flush()
}

// booklet fills pages from the top.
type booklet struct {
	pages []*bytes.Buffer
	svgCanvas
	y float64
}

func (b *booklet) newPage(title string) {
	b.pages = append(b.pages, new(bytes.Buffer))
	b.svgCanvas, b.y = svgCanvas{b.pages[len(b.pages)-1]}, pageMargin+2*lineHeight
	b.box(0, 0, pageWidth, pageHeight, 0, paper)
	b.label(pageMargin, pageMargin+10, 20, anchorStart, ink, title)
	b.label(pageWidth-pageMargin, pageMargin+10, 12, anchorEnd, faintInk, fmt.Sprint("page ", len(b.pages)))
}

// addPart puts levels in rows. Their rules stand at the top of each page, and wherever they change.
func (b *booklet) addPart(title string, levels []sheetLevel, shown func(Scene) Scene) error {
	var rules []string
	for first := true; len(levels) > 0; first = false {
		row, height, err := nextRow(levels, shown)
		if err != nil {
			return err
		}
		isNew := !slices.Equal(rules, levels[0].rules)
		rules, levels = levels[0].rules, levels[len(row):]
		needed := height
		if isNew {
			needed += rulesHeight(rules)
		}
		if first || b.y+needed > pageHeight-pageMargin {
			b.newPage(title)
			isNew = true
		}
		if isNew {
			b.addRules(rules, row[0])
		}
		for i, card := range row {
			if err := b.addCard(card, pageMargin+float64(i)*(card.room+cardGap)); err != nil {
				return err
			}
		}
		b.y += height + cardGap
	}
	return nil
}

func rulesHeight(rules []string) float64 { return float64(len(rules)+2) * lineHeight }

func (b *booklet) addRules(rules []string, first card) {
	for i, line := range rules {
		b.label(pageMargin, b.y+float64(i)*lineHeight+6, 12, anchorStart, ink, line)
	}
	first.drawLegend(b, pageMargin, b.y+float64(len(rules))*lineHeight+8)
	b.y += rulesHeight(rules)
}

// card is a level with its caption. Its picture is drawn at one size, and scaled to its room.
type card struct {
	*picture
	room, scale float64
}

// nextRow takes as many levels with the same rules as stand side by side, which is fewer for wide boards.
func nextRow(levels []sheetLevel, shown func(Scene) Scene) (row []card, height float64, err error) {
	const cell, axis, largestScale, narrowest = 32, 22, 1.25, 7
	columns := 4
	for _, level := range levels {
		f, err := level.frame(0) // with the answer, so that both parts have the same rows
		if err != nil {
			return nil, 0, err
		}
		fitting := min(columns, max(4*narrowest/f.width, 1))
		if len(row) >= fitting || !slices.Equal(level.rules, levels[0].rules) || level.Puzzle.States() != levels[0].Puzzle.States() {
			break
		}
		columns = fitting
		p := &picture{Scene: shown(level.Scene), tiled: true, onPaper: true, unit: 1, cellWidth: cell, cellHeight: cell}
		p.frame, _ = p.Scene.frame(0) // it is no larger
		p.legend, p.grid = p.legendEntries(), image.Rect(0, 0, p.width*cell, p.height*cell).Add(image.Pt(axis, 0))
		p.size = p.grid.Max.Add(image.Pt(0, axis))
		row = append(row, card{picture: p})
	}
	tallest := pageHeight - 2*pageMargin - 2*lineHeight - captionHeight - rulesHeight(levels[0].rules)
	for i := range row {
		c := &row[i]
		c.room = float64(usableWidth+cardGap)/float64(columns) - cardGap
		c.scale = min(c.room/float64(c.size.X), tallest/float64(c.size.Y), largestScale)
		height = max(height, captionHeight+c.scale*float64(c.size.Y))
	}
	return row, height, nil
}

func (b *booklet) addCard(c card, x float64) error {
	const size = 12
	summary, title := c.summary(), []rune(strings.TrimSpace(c.Title))
	if summary != "" {
		summary = " (" + summary + ")"
	}
	if fits := max(int((c.room+cardGap/2-textWidth(summary, size))/textWidth("x", size)), 6); len(title) > fits {
		title = append(title[:fits-1], '…')
	}
	b.label(x, b.y+10, size, anchorStart, ink, string(title)+summary)
	fmt.Fprintf(b, "<g transform=\"translate(%.1f %.1f) scale(%.4f)\">\n", x, b.y+captionHeight, c.scale)
	defer fmt.Fprintln(b, "</g>")
	c.drawTiles(b)
	c.drawAxes(b)
	if c.closest() {
		return c.markWrong(b)
	}
	return nil
}
