package answer

import (
	"fmt"

	"relight/internal/base/phrase"
)

// Verdict says in a sentence or two what the result is, and why.
func (r *Result) Verdict(n Notation) string {
	reason := r.Reason
	press := "press"
	if len(r.Locked) > 0 || r.Inside { // a witness says nothing of the others
		press = "allowed press"
	}
	switch r.Proof.Kind {
	case Parity:
		reason = n.ofBulbs().explainParity(r.Proof, press) + r.everyColour()
	case Weighted:
		reason = n.ofBulbs().explainWeights(r.Proof, r.Settings.States, press) + r.everyColour()
	}
	verdict := r.headline()
	if reason != "" {
		verdict += ": " + reason
	}
	verdict += "."
	if r.MaxSteps == nil || r.Status == Unsolvable {
		return verdict
	}
	limit, sought := r.InWords(*r.MaxSteps), "solution"
	if r.Kind() == Distance {
		limit, sought = fmt.Sprint("a weight of ", *r.MaxSteps), "word"
	}
	switch within, settled := r.Within(); {
	case within:
		return fmt.Sprintf("%s That is within the limit of %s.", verdict, limit)
	case settled:
		return fmt.Sprintf("No %s within %s: it takes at least %d. %s", sought, limit, r.LowerBound, verdict)
	}
	return fmt.Sprintf("%s Whether the limit of %s can be met is not settled.", verdict, limit)
}

func (r *Result) headline() string {
	steps := phrase.Count(len(r.Presses), "step")
	if r.Costs != nil {
		steps = fmt.Sprintf("Cost %d in %s", r.Cost(), steps)
	}
	switch {
	case r.Kind() == Distance && r.Status == Unsolvable:
		return "No distance"
	case r.Kind() == Distance && r.Status == Optimal:
		return fmt.Sprintf("Distance %d, proven", r.Cost())
	case r.Kind() == Distance && r.Status == Feasible:
		return fmt.Sprintf("Distance %d to %d", r.LowerBound, r.Cost())
	case r.Status == Unsolvable:
		return "Unsolvable"
	case r.Status == Unknown:
		return "No sequence found"
	case r.Closest != nil && r.Status == Optimal:
		return fmt.Sprintf("%s left wrong after %s, proven closest to the goal", phrase.Count(r.Closest.Wrong, "bulb"), steps)
	case r.Closest != nil:
		return fmt.Sprintf("%s left wrong after %s, not proven closest to the goal (at least %d must stay wrong)",
			phrase.Count(r.Closest.Wrong, "bulb"), steps, r.Closest.LowerBound)
	case r.Status == Optimal:
		return steps + ", proven minimal"
	}
	return fmt.Sprintf("%s, not proven minimal (at least %d)", steps, r.LowerBound)
}
