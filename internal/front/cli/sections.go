package cli

// The sections of analyze on quiet patterns and on the shortest press sets.

import (
	"context"
	"encoding/json"
	"fmt"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/puzzle"
	"relight/solve"
)

// pattern is a press set. In JSON it is a list of presses, as in a result.
type pattern struct {
	puzzle  *puzzle.Puzzle
	presses []puzzle.Point
}

func (p pattern) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedPresses(p.puzzle, p.presses))
}

func (p pattern) picture(name string) picture {
	caption := fmt.Sprintf("%s, %s:", name, phrase.Count(len(p.presses), "press"))
	return picture{caption, func() string { return load.Grid(p.puzzle, p.presses) }}
}

func findKernel(ctx context.Context, l load.Loaded, options solve.Options) (finding, error) {
	p := l.Puzzle
	basis, err := solve.Kernel(ctx, p, options)
	var f finding
	patterns := make([]pattern, len(basis))
	for i, presses := range basis {
		patterns[i] = pattern{p, presses}
		f.pictures = append(f.pictures, patterns[i].picture(fmt.Sprintf("quiet pattern %d of %d", i+1, len(basis))))
	}
	f.fields = struct {
		Kernel []pattern `json:"kernel"`
	}{patterns}
	return f, err
}

func findShortest(ctx context.Context, l load.Loaded, options solve.Options) (finding, error) {
	p := l.Puzzle
	optima, err := solve.CountShortest(ctx, p, options)
	if err != nil {
		return finding{}, err
	}
	r := optima.Result
	fields := struct {
		Steps      *int   `json:"steps"`
		Cost       *int   `json:"cost,omitzero"`
		LowerBound *int   `json:"lower_bound,omitzero"`
		Count      string `json:"shortest_solutions"`
		Exact      bool   `json:"shortest_exact"`
	}{Count: optima.Count.String(), Exact: optima.Proven()}
	f, count := finding{fields: &fields, rows: []row{{"steps", "none"}}}, fields.Count
	switch {
	case r.Status == answer.Unknown:
		f.rows[0].value = "unknown"
	case r.HasPresses():
		fields.Steps, fields.LowerBound = new(len(r.Presses)), &r.LowerBound
		f.rows[0].value = between(r.LowerBound, r.Cost())
		if p.Costs() != nil {
			fields.Cost, f.rows = new(r.Cost()), []row{{"cost", f.rows[0].value}, {"steps", fmt.Sprint(len(r.Presses))}}
		}
	}
	switch {
	case optima.Proven():
	case r.Status == answer.Optimal:
		count = "at least " + count
		f.unproven = "The count of shortest press sets is only a lower bound: " + optima.Reason + "."
	default:
		count = "unknown"
		f.unproven = "The minimum is not proven, so no press set was counted: " + optima.Reason + "."
	}
	f.rows = append(f.rows, row{"shortest", count})
	return f, nil
}

// between writes a number that is known to lie within two bounds.
func between(lower, upper int) string {
	if lower == upper {
		return fmt.Sprint(lower)
	}
	return fmt.Sprintf("%d to %d", lower, upper)
}
