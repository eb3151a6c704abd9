package answer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// ErrContradiction marks a well-formed result whose fields disagree, such as a
// number of steps that is not the number of its presses.
var ErrContradiction = errors.New("the result contradicts itself")

// ParseJSON reads a result that [Result.WriteJSON] wrote. Fields that it does not
// know are ignored. If the fields disagree, it returns the result together
// with an [ErrContradiction]. Any other error is a [puzzle.ParseError].
func ParseJSON(object string) (*Result, error) { return parseJSON(unwrap(object, new(scan.Notes))) }

// UnmarshalJSON reads the same object as [ParseJSON].
func (r *Result) UnmarshalJSON(data []byte) error {
	result, err := parseJSON(scan.Verbatim(string(data)))
	if err == nil {
		*r = *result
	}
	return err
}

func parseJSON(source scan.Span) (*Result, error) {
	var s stored
	if err := source.Unmarshal(&s); err != nil {
		return nil, err
	}
	isDistance := s.storedDistance != storedDistance{}
	if isDistance {
		s.takeDistance()
	}
	presses, numberedPresses, pressesErr := readList(s.Presses, source, "presses")
	bulbs, numberedBulbs, bulbsErr := readList(s.Proof.Bulbs, source, "proof", "bulbs")
	after, numberedAfter, afterErr := readList(s.After, source, "after")
	if err := cmp.Or(s.check(source), pressesErr, bulbsErr, afterErr); err != nil {
		return nil, err
	}
	r := &Result{
		Label:     s.Label,
		Statement: s.Statement,
		Numbered:  numberedPresses || numberedBulbs || numberedAfter,
		Status:    s.Status,
		Presses:   presses,
		MaxSteps:  cmp.Or(s.MaxCost, s.MaxSteps),
		TotalCost: valueOr(s.Cost, 0),
		Engine:    s.Engine,
		Proof:     Proof{s.Proof.Kind, s.Proof.Rows, s.Proof.Columns, bulbs, s.Proof.Weights},
		Reason:    s.Reason,
		Shard:     s.Shard,
	}
	r.After, r.PressNames = after, s.PressNames
	if isDistance {
		r.Code = &Code{Length: valueOr(s.Length, 0), Qubits: valueOr(s.Qubits, 0), Rank: s.Rank, Nullity: s.Nullity, Side: s.Side}
		r.setPauli(s.Pauli)
	}
	if s.Wrong != nil || s.WrongLowerBound != nil {
		r.Closest = &Closeness{Wrong: valueOr(s.Wrong, 0)}
		r.Closest.LowerBound = valueOr(s.WrongLowerBound, r.impliedBound(r.Closest.Wrong))
		r.LowerBound = valueOr(s.LowerBound, 0)
	} else {
		r.LowerBound = valueOr(s.LowerBound, r.impliedBound(r.Cost()))
	}
	return r, s.agreesWith(r)
}

// setPauli gives each qubit of the word its letter, if there is a string. Whether the two agree is checked with all else.
func (r *Result) setPauli(letters string) {
	if letters == "" {
		return
	}
	r.Code.IsPauli, r.Code.Length = true, len(letters)
	for i, at := range r.Presses {
		if at.X >= 1 && int(at.X) <= len(letters) {
			r.Presses[i].Y = int32(strings.IndexByte(pauliLetters, letters[at.X-1]) + 1)
		}
	}
}

// check refuses an object that is no result, or one that this version cannot read.
func (s *stored) check(source scan.Span) error {
	statuses := []Status{Optimal, Feasible, Unsolvable, Unknown}
	switch {
	case s.Format > Format || s.Format < 0:
		return source.Find("format").Errorf("the result has format %d, and this version reads up to %d",
			s.Format, Format)
	case s.Status != "" && !slices.Contains(statuses, s.Status):
		return source.Find("status").Blame(phrase.Unknown("status", s.Status, statuses))
	case s.Next != nil && s.Presses == "":
		return source.Errorf(`this is a hint, which holds only the next press; solve gives a whole result`)
	case s.Status == "" && s.Presses == "":
		return source.Errorf(`the result has neither "status" nor "presses"`)
	}
	return nil
}

// readList reads a list that was found in source under the given keys.
func readList(list storedList, source scan.Span, keys ...string) (points []puzzle.Point, numbered bool, err error) {
	points, numbered, err = readStoredList(scan.Clean(string(list)))
	place, failed := errors.AsType[*scan.Error](err)
	if !failed {
		return points, numbered, err
	}
	// The fault's place counts from the start of the list. Reading the list again where it
	// stands gives its place in the file, unless the key is there twice.
	field := source.Find(keys...)
	_, _, err = readStoredList(field)
	return nil, false, cmp.Or(err, field.Blame(place.Err))
}

// impliedBound is the lower bound that the status alone claims.
func (r *Result) impliedBound(reached int) int {
	if r.Status == Optimal {
		return reached
	}
	return 0
}

func valueOr[T any](pointer *T, absent T) T {
	if pointer == nil {
		return absent
	}
	return *pointer
}

// agreesWith checks the fields that a Result derives and so does not keep. Each must be absent, or what writing r would give.
func (s *stored) agreesWith(r *Result) error {
	switch {
	case r.HasPresses() && r.Presses == nil:
		return fault.Invalid("%w: it is %s, but has no presses", ErrContradiction, r.Status)
	case !r.HasPresses() && r.Presses != nil:
		return fault.Invalid("%w: it is %s, but has presses", ErrContradiction, r.Status)
	case s.Steps != nil && *s.Steps != len(r.Presses):
		return fault.Invalid("%w: it says %s, but lists %d", ErrContradiction, phrase.Count(*s.Steps, "step"), len(r.Presses))
	}
	derived := r.outline()
	word, numbered, _ := readStoredList(scan.Clean(string(s.Word)))
	same := func(a, b puzzle.Point) bool { return a == b || s.Pauli != "" && a.X == b.X }
	for _, field := range []struct {
		key     string
		differs bool
	}{
		{"cost", s.Cost != nil && (!r.HasPresses() || *s.Cost != r.Cost())},
		{"max_steps", differs(s.MaxSteps, derived.MaxSteps)},
		{"max_cost", differs(s.MaxCost, derived.MaxCost)},
		{"within_max_steps", differs(valueOr(s.Within, nil), valueOr(derived.Within, nil))},
		{"within_max_cost", differs(valueOr(s.WithinCost, nil), valueOr(derived.WithinCost, nil))},
		{"length", differs(s.Length, derived.Length)},
		{"logical_qubits", differs(s.Qubits, derived.Qubits)},
		{"distance", differs(valueOr(s.Distance, nil), valueOr(derived.Distance, nil))},
		{"distance_exact", differs(s.DistanceExact, derived.DistanceExact)},
		{"distance_lower_bound", s.DistanceBound != nil && *s.DistanceBound != r.LowerBound},
		{"distance_pattern", s.Word != "" && (!slices.EqualFunc(word, r.Presses, same) || numbered != r.Numbered)},
		{"distance_pauli", s.Pauli != derived.Pauli},
		{"side", s.Side != derived.Side},
	} {
		if field.differs {
			return fault.Invalid("%w: its field %q does not follow from the others", ErrContradiction, field.key)
		}
	}
	return nil
}

func differs[T comparable](stated, derived *T) bool {
	return stated != nil && (derived == nil || *stated != *derived)
}
