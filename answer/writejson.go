package answer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"relight/puzzle"
)

// WriteJSON writes r as one object on one line. Presses are streamed, since
// there can be millions.
func (r *Result) WriteJSON(w io.Writer) error {
	rest, err := json.Marshal(r.outline())
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush to report
	notation := Notation{numbered: r.Numbered, brackets: "[]"}
	// A key cannot be found inside a string, because quotes are escaped there.
	fill := func(key string, points []puzzle.Point) {
		if before, after, found := bytes.Cut(rest, []byte(key+placeholder)); found {
			out.Write(before)
			out.WriteString(key)
			notation.WriteList(out, points)
			rest = after
		}
	}
	fill(`"after":`, r.After)
	fill(`"presses":`, r.Presses)
	notation.numbered = r.Numbered && r.Game != puzzle.Lines
	fill(`"bulbs":`, r.Proof.Bulbs)
	out.Write(rest)
	out.WriteByte('\n')
	return out.Flush()
}

// MarshalJSON gives the same object as [Result.WriteJSON].
func (r Result) MarshalJSON() ([]byte, error) {
	var buffer bytes.Buffer
	err := r.WriteJSON(&buffer)
	return buffer.Bytes(), err
}

// DistanceFields returns a struct with the JSON fields that an analysis has for a distance.
func (r *Result) DistanceFields() any {
	return struct {
		storedDistance
		storedLimit
		PressNames []string `json:"press_names,omitzero"`
	}{r.distanceFields(), r.limitFields(), r.PressNames}
}

func (r *Result) limitFields() storedLimit {
	var verdict **bool
	if within, settled := r.Within(); settled {
		verdict = new(&within)
	} else if r.MaxSteps != nil {
		verdict = new(*bool)
	}
	if r.Costs != nil {
		return storedLimit{MaxCost: r.MaxSteps, WithinCost: verdict}
	}
	return storedLimit{MaxSteps: r.MaxSteps, Within: verdict}
}

func (r *Result) distanceFields() storedDistance {
	positive := func(n int) *int {
		if n > 0 {
			return &n
		}
		return nil
	}
	d := storedDistance{Length: positive(r.Code.Length), Qubits: positive(r.Code.Qubits), Distance: new(*int), DistanceExact: new(r.Proven())}
	if r.HasPresses() {
		word := Notation{numbered: r.Numbered, brackets: "[]"}.List(r.Presses)
		*d.Distance, d.DistanceBound, d.Word = new(r.Cost()), positive(r.LowerBound), storedList(word)
		d.Pauli, d.Side = r.Pauli(), r.Code.Side
	}
	return d
}

// placeholder stands in an outline where a list of points belongs.
const placeholder = "[]"

// outline returns all of r but the points in its lists.
func (r *Result) outline() stored {
	s := stored{
		Format:      Format,
		Label:       r.Label,
		Statement:   r.Statement,
		Status:      r.Status,
		storedLimit: r.limitFields(),
		Engine:      r.Engine,
		Reason:      r.Reason,
		Shard:       r.Shard,
	}
	if r.Kind() == Distance {
		s.storedDistance = r.distanceFields()
	}
	if len(r.After) > 0 {
		s.After = placeholder
	}
	if r.HasPresses() {
		s.Steps = new(len(r.Presses))
		s.Presses, s.PressNames = placeholder, r.PressNames
	}
	if r.Kind() == Closest {
		s.WrongLowerBound = &r.Closest.LowerBound
		if r.HasPresses() {
			s.Wrong = &r.Closest.Wrong
		}
	} else if r.Status != Unsolvable {
		s.LowerBound = &r.LowerBound
	}
	if r.Costs != nil && r.HasPresses() {
		s.Cost = &r.TotalCost
	}
	if r.Proof.Kind != "" {
		s.Proof = storedProof{
			Kind: r.Proof.Kind, Rows: r.Proof.Rows, Columns: r.Proof.Columns, Weights: r.Proof.Weights,
		}
		if len(r.Proof.Bulbs) > 0 {
			s.Proof.Bulbs = placeholder
		}
	}
	return s
}
