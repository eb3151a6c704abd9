package answer

import (
	"cmp"
	"strings"

	"relight/internal/read/scan"
	"relight/puzzle"
)

// Format is the version of the JSON that this package writes.
const Format = 1

// stored is a result as JSON holds it, with the fields in the order in which they are
// written. Pointers tell absent from zero.
type stored struct {
	Format int    `json:"format"`
	Label  string `json:"label,omitzero"`
	puzzle.Statement
	After           storedList `json:"after,omitzero"`
	Status          Status     `json:"status,omitzero"`
	Steps           *int       `json:"steps,omitzero"`
	Cost            *int       `json:"cost,omitzero"`
	Wrong           *int       `json:"wrong,omitzero"`
	WrongLowerBound *int       `json:"wrong_lower_bound,omitzero"`
	LowerBound      *int       `json:"lower_bound,omitzero"`
	storedLimit
	Presses    storedList  `json:"presses,omitzero"`
	PressNames []string    `json:"press_names,omitzero"`
	Engine     string      `json:"engine,omitzero"`
	Proof      storedProof `json:"proof,omitzero"`
	Reason     string      `json:"reason,omitzero"`
	Shard      *Shard      `json:"shard,omitzero"`
	storedDistance

	// These are only read. An analysis has the first three beside a distance, and a hint, which is no result, has the last.
	Rank     *int `json:"rank,omitzero"`
	Nullity  *int `json:"nullity,omitzero"`
	Shortest any  `json:"shortest_solutions,omitzero"`
	Next     any  `json:"next,omitzero"`
}

// storedLimit is a limit on the steps or on the cost, and whether it is met.
type storedLimit struct {
	MaxSteps   *int   `json:"max_steps,omitzero"`
	Within     **bool `json:"within_max_steps,omitzero"` // a pointer to nil is written as null
	MaxCost    *int   `json:"max_cost,omitzero"`
	WithinCost **bool `json:"within_max_cost,omitzero"`
}

// storedDistance holds the fields that a distance has beside those of any result. An analysis has only these.
type storedDistance struct {
	Length        *int       `json:"length,omitzero"`
	Qubits        *int       `json:"logical_qubits,omitzero"`
	Distance      **int      `json:"distance,omitzero"` // a pointer to nil is written as null
	DistanceExact *bool      `json:"distance_exact,omitzero"`
	DistanceBound *int       `json:"distance_lower_bound,omitzero"`
	Word          storedList `json:"distance_pattern,omitzero"`
	Pauli         string     `json:"distance_pauli,omitzero"`
	Side          string     `json:"side,omitzero"`
}

// takeDistance fills in the usual fields from those, where they are missing.
func (s *stored) takeDistance() {
	if s.Shortest != nil { // they belong to another section of the analysis
		s.Steps, s.Cost, s.LowerBound = nil, nil, nil
	}
	s.Presses, s.LowerBound = cmp.Or(s.Presses, s.Word), cmp.Or(s.LowerBound, s.DistanceBound)
	s.Cost = cmp.Or(s.Cost, valueOr(s.Distance, nil))
	switch exact := valueOr(s.DistanceExact, false); {
	case s.Status != "":
	case !exact:
		s.Status = Feasible
	case s.Presses == "" && s.Distance == nil:
		s.Status = Unsolvable
	default:
		s.Status = Optimal
	}
}

type storedProof struct {
	Kind    ProofKind  `json:"kind"`
	Rows    []int      `json:"rows,omitempty"`
	Columns []int      `json:"columns,omitempty"`
	Bulbs   storedList `json:"bulbs,omitzero"`
	Weights []int      `json:"weights,omitempty"`
}

// storedList is the JSON text of a list of pairs or of numbers, or "" if there is none.
// A list can hold millions of points, which [Notation] writes in half the time
// that encoding/json takes, and without holding the text in memory.
type storedList string

func (l storedList) MarshalJSON() ([]byte, error) { return []byte(l), nil }

func (l *storedList) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*l = storedList(data)
	}
	return nil
}

// readStoredList returns nil for a list that is absent.
func readStoredList(source scan.Span) (points []puzzle.Point, numbered bool, err error) {
	list := source.String()
	if list == "" {
		return nil, false, nil
	}
	if list[0] != '[' || strings.ContainsAny(list, `"{`) {
		return nil, false, source.Errorf("presses and bulbs must be arrays of [x,y] pairs, or of numbers")
	}
	numbered = !strings.Contains(list[1:], "[") && strings.Trim(list, "[]"+scan.Space) != ""
	points, err = Notation{numbered: numbered, brackets: "[]"}.parseList(source, new(scan.Notes))
	return points, numbered, err
}
