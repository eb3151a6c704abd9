package cli

import (
	"context"
	"fmt"
	"strings"

	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/level"
	"relight/solve"
)

// maxCountsAsText keeps the row of counts readable. A longer one is only in the JSON.
const maxCountsAsText = 50

// findHardest is the section of analyze --hardest.
func findHardest(ctx context.Context, l load.Loaded, options solve.Options) (finding, error) {
	h, err := level.Hardest(ctx, l.Puzzle, options)
	if err != nil {
		return finding{}, err
	}
	var counts []string
	for _, boards := range h.BoardsBySteps {
		counts = append(counts, boards.String())
	}
	f := finding{
		fields: struct {
			Hardest       int      `json:"hardest"`
			UpperBound    int      `json:"hardest_upper_bound"`
			Board         string   `json:"hardest_board"`
			BoardsBySteps []string `json:"boards_by_steps,omitempty"`
		}{h.Steps, h.UpperBound, h.Board.Line(), counts},
		rows:     []row{{"hardest", between(h.Steps, h.UpperBound)}},
		pictures: []picture{{"a board that takes " + phrase.Count(h.Steps, "step"), h.Board.Line}},
	}
	if !h.Proven() {
		f.unproven = fmt.Sprintf(
			"The hardest board found takes %s, but the search was stopped before it ruled out one of up to %d.",
			phrase.Count(h.Steps, "step"), h.UpperBound)
	}
	if len(counts) > 0 && len(counts) <= maxCountsAsText {
		f.rows = append(f.rows, row{"by steps", strings.Join(counts, " ")})
	}
	return f, nil
}
