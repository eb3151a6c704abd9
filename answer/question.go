package answer

import (
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/puzzle"
)

// Question is what a result answers: a *puzzle.Puzzle, or a *code.Code. These methods name its presses.
type Question interface {
	Statement() puzzle.Statement
	States() int
	Presses() int
	NumbersPresses() bool
	PressAt(index int) puzzle.Point
	PressIndex(at puzzle.Point) (index int, ok bool)
	Costs() []int32
}

// CheckQuestion returns an error if the result is for another puzzle than p. One that records no moves may still be
// meant for the position after some, as a bare list is.
func (r *Result) CheckQuestion(p *puzzle.Puzzle) error {
	record := r.Statement
	if r.Kind() == Distance { // none of these has a part in it
		record.Press, record.Goal, record.Start = "", "", ""
	}
	switch err := record.CheckRecord(p); {
	case err != nil:
		return err
	case len(r.After) > 0 && !slices.Equal(r.After, p.After()):
		return fault.Invalid(`the result starts after %s of its own, in the field "after", and this puzzle does not`,
			phrase.Count(len(r.After), "move"))
	case r.Costs == nil && p.Costs() != nil && r.Status != "":
		return fault.Invalid("the result is for a puzzle without costs")
	case r.Numbered && !p.NumbersPresses():
		return fault.Invalid("the result lists numbers, but the game %s needs [x,y] pairs", p.Settings().Game)
	case r.Board != "" && len(p.After()) == 0 && !p.StartsAs(r.Board):
		return fault.Invalid(`the result is for another board, which its field "board" holds`)
	}
	return nil
}
