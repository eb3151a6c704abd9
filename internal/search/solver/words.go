package solver

import (
	"cmp"
	"context"
	"slices"

	"relight/internal/algebra/formulate"
	"relight/internal/base/overtime"
	"relight/internal/codes"
	"relight/internal/rule/finite"
	"relight/puzzle"
)

// Words states a distance for a model, as lists of positions. Those of a second side come after those of the first. A word is
// even on all the checks, and odd on some logical operator. Where all words count, each position is one of those.
type Words struct {
	Checks, Logicals [][]int32
	Costs            []int32 // nil if each is 1
	Positions        int
}

// WordsOf takes a code with two states.
func WordsOf(ctx context.Context, c *codes.Code) (w *Words, err error) {
	w = new(Words)
	sides := make([]side, 1)
	if c.IsQuiet() {
		sides[0].Checks, err = w.quietChecks(c.Source())
	} else {
		sides, err = overtime.Await(ctx, func() ([]side, error) { return sidesOf(ctx, c, c.Sides(), 0) })
	}
	if err != nil {
		return nil, err
	}
	length := int64(0)
	for _, s := range sides {
		for _, check := range s.Checks.Rows() {
			for i := range check {
				check[i] += int32(w.Positions)
			}
			length += int64(len(check))
			if check != nil {
				w.Checks = append(w.Checks, check)
			}
		}
		for column := 0; s.logicals == nil && column < c.Presses(); column++ {
			if !c.IsQuiet() || c.Source().CanPress(column) {
				w.Logicals = append(w.Logicals, []int32{int32(column)})
			}
		}
		for i := 0; s.logicals != nil && i < len(s.logicals.Rows); i++ {
			length += int64(s.logicals.Rows[i].Weight())
			if err := cmp.Or(formulate.CheckLength(length), ctx.Err()); err != nil {
				return nil, err
			}
			w.Logicals = append(w.Logicals, positionsOf(s.logicals.Rows[i], w.Positions))
		}
		w.Costs, w.Positions = append(w.Costs, c.Costs()...), w.Positions+c.Presses()
	}
	return w, formulate.CheckLength(length)
}

// quietChecks writes out the rule of a puzzle. A press that cannot be made gets a check of its own.
func (w *Words) quietChecks(p *puzzle.Puzzle) (*codes.Matrix, error) {
	h, length := &codes.Matrix{Height: len(p.Start().Cells), Columns: make([][]int32, p.Presses())}, int64(0)
	for press := range p.Presses() {
		if !p.CanPress(press) {
			w.Checks = append(w.Checks, []int32{int32(press)})
			continue
		}
		h.Columns[press] = slices.DeleteFunc(finite.AppendToggles(nil, p, press), func(bulb int32) bool { return !p.Matters(int(bulb)) })
		length += int64(len(h.Columns[press]))
		if err := formulate.CheckLength(length); err != nil {
			return h, err
		}
	}
	return h, nil
}
