package solve

import (
	"errors"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

// No search gives such answers. If one did, the fault would be relight's, and not the result's.
func TestAuditReplaysWhatRefutesAResult(t *testing.T) {
	p := oracle.Parse("[##] (0) (1) (0,1)", puzzle.Settings{Game: puzzle.Buttons})
	newAudit := func() *audit {
		r := &answer.Result{LowerBound: 2, Closest: &answer.Closeness{LowerBound: 1}}
		return &audit{question: ofPuzzle{p}, Finding: &Finding{Claim: Proved, CheckedBy: ByCounting}, puzzle: p, result: r}
	}
	button := p.PointAt
	for name, err := range map[string]error{
		"no solution": newAudit().beat([]puzzle.Point{button(0)}, 2),
		"not shorter": newAudit().beat([]puzzle.Point{button(0), button(1)}, 2),
		"not closer":  newAudit().refuteClosest([]puzzle.Point{button(0)}),
		"illegal":     newAudit().refuteClosest([]puzzle.Point{button(2), button(3)}),
	} {
		if !errors.Is(err, ErrInternal) {
			t.Errorf("%s: %v", name, err)
		}
	}
	a := newAudit()
	if err := a.beat([]puzzle.Point{button(2)}, 2); err != nil || a.Fault == nil || a.Claim != Unchecked {
		t.Errorf("a true refutation gives %+v (%v)", a.Finding, err)
	}
}
