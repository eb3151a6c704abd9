package boardtext

import (
	"cmp"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// blocks follows the runs of rows between blank lines and comments. Several runs of several rows may be several boards.
type blocks struct {
	rows    int // since the last blank line or comment
	start   scan.Span
	earlier bool // some earlier run had several rows
}

func (b *blocks) end() { *b = blocks{earlier: b.earlier || b.rows > 1} }

func (b *blocks) add(row scan.Span) error {
	b.rows++
	if b.rows == 1 {
		b.start = row
	} else if b.earlier {
		return b.start.Errorf("blank lines or comments split the rows into blocks, which may be several boards; "+
			"remove them for one board, or %w", fault.OneAtATime)
	}
	return nil
}

// readLines reads a row from each line, or all of them from the first.
func (g *grid[C]) readLines(body scan.Span) (err error) {
	var runs blocks
	fenced, joined := false, false
	for line := range body.Split("\n") {
		switch trimmed := line.TrimSpace(); {
		case isBlank(line):
			runs.end()
		case trimmed.IsFence(), isRule(trimmed):
			fenced = fenced || trimmed.IsFence()
			err = g.skip(trimmed)
		case (fenced || trimmed.IsComment()) && g.letters.isText(trimmed): // below a fence, words are prose again
			err = g.skip(trimmed)
			runs.end()
		case fenced || joined:
			return trimmed.Errorf("a second board seems to start here; give one board, or %w", fault.OneAtATime)
		case len(g.Cells) == 0 && strings.ContainsAny(line.String(), g.joinersOf(body)):
			joined = true
			err = g.addJoined(line, g.joinersOf(body))
		default:
			err = cmp.Or(runs.add(line), g.addRow(line))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// joinersOf returns what joins rows on the first line. Bars do if no row follows, and otherwise they separate cells.
func (g *grid[C]) joinersOf(body scan.Span) string {
	_, rest, _ := body.Cut("\n")
	for line := range rest.Lines() {
		if !isBlank(line) && !g.letters.isText(line) {
			return "/"
		}
	}
	return "/|"
}

func (g *grid[C]) addJoined(line scan.Span, joiners string) error {
	for row := range line.Trim(scan.Space + quotes + joiners).Split(joiners) {
		if err := g.addRow(row); err != nil {
			return err
		}
	}
	return nil
}
