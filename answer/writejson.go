package answer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"relight/puzzle"
)

// Format is the version of the JSON that this package writes.
const Format = 1

// WriteJSON writes r as one object on one line. Presses are streamed, since
// there can be millions.
func (r *Result) WriteJSON(w io.Writer) error {
	o := object{out: bufio.NewWriter(w), notation: Notation{numbered: r.Numbered, brackets: "[]"}}
	o.out.WriteByte('{')
	o.field("format", Format)
	o.fieldIf(r.Label != "", "label", r.Label)
	o.field("game", r.Settings.Game)
	o.field("width", r.Width)
	o.field("height", r.Height)
	o.fieldIf(r.Settings.Press != "", "press", r.Settings.Press)
	o.fieldIf(r.Settings.Goal != "", "goal", r.Settings.Goal)
	o.field("wrap", r.Settings.Wrap)
	o.fieldIf(r.Settings.Pattern != "", "pattern", r.Settings.Pattern)
	o.fieldIf(r.Status != "", "status", r.Status)
	o.fieldIf(r.HasPresses(), "steps", len(r.Presses))
	if r.Closest != nil {
		o.fieldIf(r.HasPresses(), "wrong", r.Closest.Wrong)
		o.field("wrong_lower_bound", r.Closest.LowerBound)
	} else if r.Status != Unsolvable {
		o.field("lower_bound", r.LowerBound)
	}
	if r.MaxSteps != nil {
		o.field("max_steps", r.MaxSteps)
		o.field("within_max_steps", r.withinOrNil())
	}
	if r.HasPresses() {
		o.points("presses", r.Presses)
	}
	o.fieldIf(r.Engine != "", "engine", r.Engine)
	if r.Proof.Kind != "" {
		o.proof(r.Proof)
	}
	o.fieldIf(r.Reason != "", "reason", r.Reason)
	o.out.WriteString("}\n")
	return o.out.Flush()
}

// MarshalJSON gives the same object as [Result.WriteJSON].
func (r Result) MarshalJSON() ([]byte, error) {
	var buffer bytes.Buffer
	err := r.WriteJSON(&buffer)
	return buffer.Bytes(), err
}

func (r *Result) withinOrNil() *bool {
	if within, settled := r.Within(); settled {
		return &within
	}
	return nil
}

// object writes the fields of a JSON object. Its writer keeps the first error
// for Flush to report.
type object struct {
	out      *bufio.Writer
	notation Notation
	started  bool
}

func (o *object) key(name string) {
	if o.started {
		o.out.WriteByte(',')
	}
	o.started = true
	o.out.WriteString(`"` + name + `":`)
}

func (o *object) field(name string, value any) {
	o.key(name)
	encoded, _ := json.Marshal(value) // numbers, strings and booleans cannot fail
	o.out.Write(encoded)
}

func (o *object) fieldIf(present bool, name string, value any) {
	if present {
		o.field(name, value)
	}
}

func (o *object) points(name string, points []puzzle.Point) {
	o.key(name)
	o.notation.WriteList(o.out, points)
}

func (o *object) proof(p Proof) {
	o.key("proof")
	inner := object{out: o.out, notation: o.notation}
	o.out.WriteByte('{')
	inner.field("kind", p.Kind)
	inner.fieldIf(len(p.Rows) > 0, "rows", p.Rows)
	inner.fieldIf(len(p.Columns) > 0, "columns", p.Columns)
	if len(p.Bulbs) > 0 {
		inner.points("bulbs", p.Bulbs)
	}
	o.out.WriteByte('}')
}
