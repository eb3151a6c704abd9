package boardtext

import (
	"iter"
	"strings"

	"relight/internal/read/scan"
)

const (
	quotes     = `"'` + "`"
	separators = ";|\t," // by priority: "1,0;0,0" has decimal commas
)

// splitCells yields the cells of a row. It drops empty cells at the end of the row,
// which spreadsheets add, and tabs at its start.
func splitCells(row scan.Span) iter.Seq[scan.Span] {
	return func(yield func(scan.Span) bool) {
		row := bare(row)
		switch separator := firstOf(row, separators); {
		case separator != "":
			for cell := range row.Split(separator) {
				if !yield(cell.Trim(scan.Space + quotes)) {
					return
				}
			}
		case strings.ContainsAny(row.String(), scan.Space):
			for cell := range row.Fields(scan.Space) {
				if !yield(cell.Trim(quotes)) {
					return
				}
			}
		case isWord(row):
			yield(row)
		default:
			row.Characters()(yield)
		}
	}
}

// bare strips a row of its margins, and of brackets, bars or quotes around it.
func bare(row scan.Span) scan.Span {
	row = row.TrimRight(scan.Space + ",;" + quotes).TrimSpace()
	if s := row.String(); len(s) >= 2 {
		switch s[:1] + s[len(s)-1:] {
		case "[]", "()", "{}", "||":
			row = row.Slice(1, len(s)-1).TrimRight(scan.Space + ",;" + quotes)
		}
	}
	return row.TrimLeft(scan.Space + quotes)
}

// firstOf returns the first of the candidates that occurs in row, or "".
func firstOf(row scan.Span, candidates string) string {
	for i := range len(candidates) {
		if strings.IndexByte(row.String(), candidates[i]) >= 0 {
			return candidates[i : i+1]
		}
	}
	return ""
}

// isWord reports whether a row without separators is a single cell, such as
// "true", and not several cells packed together.
func isWord(row scan.Span) bool {
	_, known := readWord(row.String())
	return known && row.Len() > 2 // "1." is two cells
}

func endsInEmptyCell(row scan.Span) bool {
	s := strings.TrimRight(row.String(), " "+quotes)
	return s != "" && strings.IndexByte("\t;,", s[len(s)-1]) >= 0
}

// marginTabs counts the tabs before a row, unless its cells are clearly not separated
// by tabs. If every row has as many, they are indentation. Otherwise they stand for
// empty cells.
func marginTabs(row scan.Span) int {
	tabs := strings.Count(row.String()[:row.Len()-row.TrimLeft(" \t").Len()], "\t")
	if tabs > 0 && !strings.Contains(bare(row).String(), "\t") && countCells(row) > 1 {
		return 0
	}
	return tabs
}

func countCells(row scan.Span) (count int) {
	for range splitCells(row) {
		count++
	}
	return count
}

// cellsOfLine yields the cells of all the rows that a line may join.
func cellsOfLine(line scan.Span) iter.Seq[scan.Span] {
	return func(yield func(scan.Span) bool) {
		for row := range line.Fields("/|") {
			for cell := range splitCells(row) {
				if !yield(cell) {
					return
				}
			}
		}
	}
}
