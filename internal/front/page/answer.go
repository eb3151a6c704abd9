package page

import (
	"fmt"
	"strings"

	"relight/answer"
	"relight/internal/base/phrase"
	"relight/puzzle"
)

// Answer is a result as the scripts read it. player/types.js describes its fields.
type Answer struct {
	Kind       string   `json:"kind"`
	Presses    []Point  `json:"presses"`
	Cost       int      `json:"cost"`
	LowerBound int      `json:"lowerBound"`
	Proven     bool     `json:"proven"`
	Headline   string   `json:"headline"`
	Standing   string   `json:"standing"`
	Reason     string   `json:"reason"`
	Witness    string   `json:"witness"`
	Better     *int     `json:"better,omitzero"`
	Quiet      []string `json:"quiet,omitzero"`
}

// Explain puts a result that has passed the checker into words. It trusts the result's status and bounds.
func Explain(p *puzzle.Puzzle, r *answer.Result) Answer {
	a := Answer{
		Presses:    make([]Point, len(r.Presses)),
		Cost:       r.Cost(),
		LowerBound: r.LowerBound,
		Proven:     r.Status == answer.Optimal,
	}
	for i, at := range r.Presses {
		a.Presses[i] = Point{at.X, at.Y}
	}
	a.Reason = Sentence(r.Reason)
	switch {
	case r.Status == answer.Unknown:
		a.Kind, a.Headline, a.Standing = "unknown", "No sequence was found", "not settled"
	case r.Status == answer.Unsolvable:
		a.Kind, a.Headline, a.Standing = "unsolvable", "Unsolvable", "proven"
		a.Proven = true
		a.Witness, a.Reason = explainWitness(p, r.Proof)
	case r.Closest != nil && r.Closest.Wrong > 0:
		a.explainClosest(p, r)
	default:
		a.Kind, a.Headline = "solution", phrase.Count(len(r.Presses), "step")
		if r.Costs != nil {
			a.Headline += " at " + r.InWords(r.Cost())
		}
		a.Proven = a.Proven && r.Closest == nil // the status of a closest state says nothing of its steps
		a.Standing = standing(a.Proven, "minimal", r.LowerBound)
	}
	return a
}

func (a *Answer) explainClosest(p *puzzle.Puzzle, r *answer.Result) {
	a.Kind, a.Cost, a.LowerBound = "closest", r.Closest.Wrong, r.Closest.LowerBound
	a.Headline = phrase.Count(r.Closest.Wrong, "bulb") + " left wrong"
	a.Standing = standing(a.Proven, "fewest", r.Closest.LowerBound)
	if r.Closest.LowerBound > 0 {
		a.Headline = "Unsolvable: " + a.Headline
	}
	if a.Proven {
		a.Reason = "No presses reach the goal, and none come closer to it than these."
	}
	a.Reason = strings.TrimSpace(a.Reason + " What stays wrong is marked in red.")
	if p.Restricted() {
		a.Reason += " They press any bulb, whatever its state."
	}
}

func standing(proven bool, superlative string, lowerBound int) string {
	switch {
	case proven:
		return "proven " + superlative
	case lowerBound > 0:
		return fmt.Sprintf("not proven %s (at least %d)", superlative, lowerBound)
	}
	return "not proven " + superlative
}
