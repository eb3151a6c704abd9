package crossing

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"relight/puzzle"
)

// Reading what a job prints, and judging it by brute force.

// reply has every field that any job prints. One that it lacks is an error, so a new field has to be judged here.
type reply struct {
	puzzle.Statement
	Format, Label, After, Engine, Proof, Reason, Shard any

	Status          string
	Presses         []any
	PressNames      []string `json:"press_names"`
	Next            any
	Steps, Cost     *int
	LowerBound      *int  `json:"lower_bound"`
	MaxSteps        *int  `json:"max_steps"`
	MaxCost         *int  `json:"max_cost"`
	WithinSteps     *bool `json:"within_max_steps"`
	WithinCost      *bool `json:"within_max_cost"`
	Wrong           *int
	WrongLowerBound *int `json:"wrong_lower_bound"`

	Rank, Nullity     *int
	Orders, Solutions string
	Solvable          bool
	Kernel            [][]any
	Count             string `json:"shortest_solutions"`
	CountExact        bool   `json:"shortest_exact"`

	Length, Distance *int
	Qubits           *int   `json:"logical_qubits"`
	DistanceExact    *bool  `json:"distance_exact"`
	DistanceBound    *int   `json:"distance_lower_bound"`
	Word             []any  `json:"distance_pattern"`
	Pauli            string `json:"distance_pauli"`
	Side             string

	Hardest       int
	HardestBound  int      `json:"hardest_upper_bound"`
	HardestBoard  string   `json:"hardest_board"`
	BoardsBySteps []string `json:"boards_by_steps"`

	Valid           bool
	Claim, Confirm  string
	CheckedBy       string `json:"checked_by"`
	LowerBoundHolds bool   `json:"lower_bound_holds"`
	Better          []any
}

func (o *outcome) replies() (replies []reply) {
	o.t.Helper()
	lines := json.NewDecoder(bytes.NewReader(o.output))
	for lines.DisallowUnknownFields(); lines.More(); {
		var r reply
		err := lines.Decode(&r)
		o.that(err == nil, "JSON whose fields are all known (%v)", err)
		replies = append(replies, r)
	}
	return replies
}

func (o *outcome) reply() reply {
	o.t.Helper()
	replies := o.replies()
	o.that(len(replies) == 1, "one object")
	return replies[0]
}

func (o *outcome) exits(code int) {
	o.t.Helper()
	o.that(o.exit == code || o.exit == noExit, "exit %d", code)
}

// agrees is true of a field that is absent, or has a value.
func agrees[T comparable](field *T, value T) bool { return field == nil || *field == value }

func atMost(field *int, value int) bool { return field == nil || *field <= value }

func (t *trial) solvable() bool { return t.truth.Optima > 0 }

// falsehood names a claim of a result that is not true, if there is one.
func (t *trial) falsehood(r reply, ofDistance bool) string {
	isClosest := r.Wrong != nil || r.WrongLowerBound != nil
	least, exists, game := t.truth.Least, t.solvable(), t.Mixed
	presses, bound := r.Presses, r.LowerBound
	proven := r.Status == "optimal" || r.Status == "unsolvable"
	if ofDistance {
		least, exists = t.code.Distance, t.code.Distance >= 0
		if r.Status == "" {
			bound, proven = r.DistanceBound, r.DistanceExact != nil && *r.DistanceExact
		}
		if presses == nil {
			presses = r.Word
		}
	}
	if ofDistance || isClosest && r.Press != puzzle.PressOff && r.Press != puzzle.PressOn {
		game = game.Unrestricted()
	}
	played := game.Play(presses)
	within := func(limit *int) bool { return limit != nil && exists && least <= *limit }
	claims := map[string]bool{
		"the presses are legal": played.Legal,
		"press_names":           r.PressNames == nil || slices.Equal(r.PressNames, t.namesOf(presses)),
		"steps":                 agrees(r.Steps, played.Steps),
		"cost":                  agrees(r.Cost, played.Cost),
		"within_max_steps":      agrees(r.WithinSteps, within(r.MaxSteps)) && (r.MaxSteps == nil || !t.has("costs")),
		"within_max_cost":       agrees(r.WithinCost, within(r.MaxCost)),
		"lower_bound":           !exists || atMost(bound, least) && atMost(r.LowerBound, least),
		"unsolvable":            r.Status != "unsolvable" || !exists,
		"optimal":               !proven || isClosest || exists == (presses != nil) && (!exists || played.Cost == least),
	}
	switch {
	case isClosest:
		claims["wrong"] = agrees(r.Wrong, played.Wrong) && (!proven || played.Wrong == t.truth.FewestWrong)
		claims["wrong_lower_bound"] = atMost(r.WrongLowerBound, t.truth.FewestWrong)
	case !ofDistance:
		claims["the presses solve it"] = presses == nil || played.Wrong == 0
	default:
		claims["the word"] = presses == nil || played.Legal && t.code.IsWord(played.Counts, r.Side, r.Pauli)
		claims["distance"] = agrees(r.Distance, played.Cost) && (r.Distance == nil || presses != nil)
		claims["distance_lower_bound"] = !exists || atMost(r.DistanceBound, least)
		claims["distance_pattern"] = r.Word == nil || slices.Equal(game.Play(r.Word).Counts, played.Counts)
		claims["length"] = agrees(r.Length, t.Presses())
		claims["logical_qubits"] = agrees(r.Qubits, t.code.Qubits)
		claims["nullity"] = t.States > 2 || r.Nullity == nil || *r.Nullity >= 0 && 1<<*r.Nullity == t.truth.Quiet
		claims["rank"] = t.States > 2 || r.Rank == nil || *r.Rank >= 0 && t.truth.Quiet<<*r.Rank == t.truth.Sets
	}
	if !ofDistance {
		claims["it is no distance"] = cmp.Or(r.Distance, r.DistanceBound, r.Length, r.Qubits) == nil && r.Word == nil && r.Side+r.Pauli == ""
	}
	for _, claim := range slices.Sorted(maps.Keys(claims)) {
		if !claims[claim] {
			return claim
		}
	}
	return ""
}
