package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
	"relight/solve"
)

// report is the answer of verify.
type report struct {
	Format int         `json:"format"`
	Label  string      `json:"label,omitempty"`
	Game   puzzle.Game `json:"game"`
	Valid  bool        `json:"valid"`
	Steps  int         `json:"steps"`
	Cost   *int        `json:"cost,omitempty"`
	// Wrong is set for a closest state, of which the claim then speaks.
	Wrong     *int        `json:"wrong,omitempty"`
	Claim     solve.Claim `json:"claim"`
	CheckedBy string      `json:"checked_by,omitempty"`
	// BoundHolds is set if the claim is unchecked, but the result's lower bound was checked.
	BoundHolds bool   `json:"lower_bound_holds,omitempty"`
	Reason     string `json:"reason"`
	// Better lists the presses of a better answer as a result would, if one was found.
	Better []any `json:"better,omitzero"`
	// Confirm is the command that exports a problem whose refutation is a proof.
	Confirm string   `json:"confirm,omitempty"`
	Kept    []string `json:"kept,omitempty"`

	better []puzzle.Point
}

func (v *verifyFlags) newReport(a *answered, f *solve.Finding, board []string) report {
	result := a.result
	if a.Code != nil && result.Code == nil { // a bare list is then a word
		result.Code = new(answer.Code)
	}
	r := report{
		Format:     answer.Format,
		Game:       a.Question().Statement().Game,
		Valid:      f.Fault == nil,
		Steps:      len(result.Presses),
		Claim:      f.Claim,
		CheckedBy:  f.CheckedBy,
		BoundHolds: f.BoundHolds && f.Claim == solve.Unchecked,
		Kept:       f.Kept,
		better:     f.Better,
	}
	if result.Closest != nil {
		r.Wrong = &result.Closest.Wrong
	}
	if a.Question().Costs() != nil && f.Fault == nil && result.HasPresses() {
		result.SetPresses(a.Question(), result.Presses)
		r.Cost = &result.TotalCost
	}
	if f.Better != nil {
		r.Better = storedPresses(a.Question(), f.Better)
	}
	if f.Fault != nil {
		r.Reason = fmt.Sprintf("Invalid for %s: %v.", describe(a.Loaded), f.Fault)
		return r
	}
	r.Reason = fmt.Sprintf("Valid for %s: %s.", describe(a.Loaded), explainValid(a.Question(), result, f))
	if f.Obstacle != nil {
		r.Reason += " " + v.explainObstacle(result, f)
	}
	isMinimum := result.Status == answer.Optimal && result.Closest == nil && result.Cost() > 0
	if isMinimum && f.CheckedBy != solve.ByCounting && solve.CheckExport(a.Question()) == nil {
		r.Confirm = exportCommandLine(a.Loaded, board, result.Cost()-1)
	}
	return r
}

// storedPresses gives presses the form that they have in JSON: numbers, or pairs of x and y.
func storedPresses(p answer.Question, presses []puzzle.Point) []any {
	list := make([]any, len(presses))
	for i, at := range presses {
		list[i] = [2]int32{at.X, at.Y}
		if p.NumbersPresses() {
			list[i] = at.X
		}
	}
	return list
}

func (r report) headline() string {
	if !r.Valid {
		return "invalid"
	}
	return "valid, " + string(r.Claim)
}

// remarks returns the lines that explain the report to the user.
func (r report) remarks(a *answered) []string {
	lines := []string{r.Reason}
	if r.better != nil && a.Code != nil && a.Code.IsPauli() {
		lines = append(lines, "  "+(&answer.Result{Presses: r.better, Code: &answer.Code{Length: a.Code.Length(), IsPauli: true}}).Pauli())
	} else if r.better != nil {
		lines = append(lines, "  "+a.Notation.List(r.better))
	}
	if r.Confirm != "" && r.Claim == solve.Unchecked {
		lines = append(lines, "A SAT solver confirms the minimum by refuting the output of:", "  "+r.Confirm)
	}
	if len(r.Kept) > 0 {
		lines = append(lines, "Kept "+strings.Join(r.Kept, ", "))
	}
	return lines
}

func explainValid(q answer.Question, r *answer.Result, f *solve.Finding) string {
	steps := phrase.Count(len(r.Presses), "legal step")
	if r.Costs != nil {
		steps += " at " + r.InWords(r.Cost())
	}
	checker := f.CheckedBy
	if checker == solve.BySearch {
		checker = "the checker's own search"
	}
	var better answer.Result
	better.SetPresses(q, f.Better)
	isBest := ""
	if f.BetterIsBest {
		isBest = ", which is the minimum"
	}
	switch {
	case r.Kind() == answer.Distance && f.Better != nil:
		return fmt.Sprintf("a word of weight %d. It is not the lightest: there is one of weight %d%s", r.Cost(), better.Cost(), isBest)
	case r.Kind() == answer.Distance && r.Status == answer.Unsolvable && f.Claim == solve.Unchecked:
		return "the result holds no word"
	case r.Kind() == answer.Distance && r.Status == answer.Unsolvable:
		return fmt.Sprintf("there is no word, %s by %s", f.Claim, checker)
	case r.Kind() == answer.Distance && r.HasPresses() && f.Claim == solve.Unchecked:
		return fmt.Sprintf("a word of weight %d%s", r.Cost(), explainBound(r, f))
	case r.Kind() == answer.Distance && r.HasPresses():
		return fmt.Sprintf("a word of weight %d, %s lightest by %s", r.Cost(), f.Claim, checker)
	case r.Status == answer.Unsolvable && f.Claim == solve.Confirmed:
		return "the witness proves that the board is unsolvable, and " + checker + " confirms it"
	case r.Status == answer.Unsolvable:
		return "the witness proves that the board is unsolvable"
	case !r.HasPresses():
		return "the result holds no sequence and no proof" + explainBound(r, f)
	case r.Closest != nil && r.Closest.Wrong > 0 && f.Claim == solve.Proved:
		return fmt.Sprintf("%s, leaving %d wrong, proved closest to the goal by %s", steps, r.Closest.Wrong, checker)
	case r.Closest != nil && r.Closest.Wrong > 0:
		return fmt.Sprintf("%s, leaving %d wrong%s", steps, r.Closest.Wrong, explainBound(r, f))
	case f.Claim != solve.Unchecked:
		return fmt.Sprintf("%s, %s minimal by %s", steps, f.Claim, checker)
	case f.Better != nil && r.Costs != nil:
		return fmt.Sprintf("%s to the goal. That is not the cheapest: it can be done at %s%s", steps, better.InWords(better.Cost()), isBest)
	case f.Better != nil:
		return fmt.Sprintf("%s to the goal. That is not the shortest: it can be done in %s%s", steps, better.InWords(better.Cost()), isBest)
	}
	return steps + " to the goal" + explainBound(r, f)
}

// explainBound returns a further sentence if the lower bound of a result that is not optimal was checked.
func explainBound(r *answer.Result, f *solve.Finding) string {
	_, settled := r.Within()
	switch {
	case !f.BoundHolds:
		return ""
	case r.Closest != nil:
		return fmt.Sprintf(". Its lower bound of %d wrong holds", r.Closest.LowerBound)
	case settled && r.LowerBound > *r.MaxSteps:
		return fmt.Sprintf(". Its lower bound of %d holds, so there is no solution within %s",
			r.LowerBound, r.InWords(*r.MaxSteps))
	}
	return fmt.Sprintf(". Its lower bound of %d holds", r.LowerBound)
}

// explainObstacle says what was left unchecked, and why.
func (v *verifyFlags) explainObstacle(r *answer.Result, f *solve.Finding) string {
	open := "Its lower bound is unchecked"
	switch {
	case v.options.Solver != "":
		open = "It is not confirmed"
	case r.Status == answer.Optimal && r.Closest != nil && r.Closest.Wrong > 0:
		open = "Whether other presses leave fewer wrong is unchecked"
	case r.Status == answer.Optimal:
		open = "That none is shorter is unchecked"
	case r.Status == "" && r.LowerBound == 0:
		open = "Whether that is the minimum is unchecked"
	}
	cause := f.Obstacle.Error()
	_, tooLong := errors.AsType[*solve.TooLongError](f.Obstacle)
	switch {
	case errors.Is(f.Obstacle, context.Canceled):
		cause = "the check was interrupted"
	case r.Status == "" && v.options.Solver == "" && !v.options.Patient && (tooLong || errors.Is(f.Obstacle, context.DeadlineExceeded)):
		if !tooLong {
			cause = "the check did not finish"
		}
		cause += ", and a list gets a second unless --timeout is given"
	case errors.Is(f.Obstacle, context.DeadlineExceeded):
		cause = fmt.Sprintf("the check did not finish within --timeout %s", &v.timeout)
	case tooLong && v.timeout > 0:
		cause += fmt.Sprintf(", and --timeout is %s", &v.timeout)
	}
	return open + ": " + cause + "."
}
