// Package answer holds what is said in reply to a puzzle: results, their
// proofs, and their written forms as press lists and JSON.
package answer

import (
	"bytes"
	"fmt"

	"relight/internal/base/phrase"
	"relight/puzzle"
)

// Status says how much of a result is proven.
type Status string

// The statuses. For a closest state they speak of the wrong bulbs, not the steps.
const (
	Optimal    Status = "optimal"    // the steps equal a proven lower bound
	Feasible   Status = "feasible"   // legal, but not proven shortest
	Unsolvable Status = "unsolvable" // proven to have no solution
	Unknown    Status = "unknown"    // stopped with no sequence
)

// Result is the reply to one puzzle.
type Result struct {
	// Label is the name that a puzzle has in a pack, if any.
	Label string
	// Statement records the question. Its Board is set only in the result of a generated puzzle, where it is the start
	// itself. Its moves were made before the first of Presses.
	puzzle.Statement
	// Numbered says that presses go by number. Bulbs then do too, unless the game is [puzzle.Lines].
	Numbered bool

	// Status is empty in a bare press list, which claims only to be a solution.
	Status Status
	// Presses is the sequence, if HasPresses says that there is one.
	Presses []puzzle.Point
	// PressNames holds the name of each of Presses, if the puzzle gives them names.
	PressNames []string
	// TotalCost is that of the presses, if the puzzle has costs.
	TotalCost int
	// LowerBound is a [Result.Cost] below which there is no solution.
	LowerBound int
	// MaxSteps is the limit that the question set, if any.
	MaxSteps *int
	// Closest is set if the presses only come as near to the goal as they can.
	Closest *Closeness
	// Code is set if the presses are a word, and the result is a distance.
	Code *Code
	// Shard is set if the result is that of one share of a search.
	Shard *Shard

	// Engine names the method behind the lower bound.
	Engine string
	Proof  Proof
	// Reason says in words why the status is what it is; see [Result.Verdict].
	Reason string
}

// Kind says what a result's status and bounds speak of.
type Kind int

// The kinds.
const (
	Solution Kind = iota // the steps to the goal, or their cost
	Closest              // the bulbs that are left wrong
	Distance             // the weight of a word
)

// Kind returns that of the result.
func (r *Result) Kind() Kind {
	switch {
	case r.Code != nil:
		return Distance
	case r.Closest != nil:
		return Closest
	}
	return Solution
}

// Bounds returns what is proven to be needed, and what the presses reach. The result is optimal just if they meet.
func (r *Result) Bounds() (lower, upper int) {
	if r.Kind() == Closest {
		return r.Closest.LowerBound, r.Closest.Wrong
	}
	return r.LowerBound, r.Cost()
}

// SetLowerBound records a proven bound for a result with presses, and the status that follows from it.
func (r *Result) SetLowerBound(bound int) {
	if r.Kind() == Closest {
		r.Closest = &Closeness{r.Closest.Wrong, bound}
	} else {
		r.LowerBound = bound
	}
	r.Status = Feasible
	if lower, upper := r.Bounds(); lower == upper {
		r.Status = Optimal
	}
}

// Code is what a distance says of its code, apart from the word. A number that it does not state is 0 or nil.
type Code struct {
	// Length is that of a binary code, in qubits or errors where it has those, and Qubits how many a quantum code encodes.
	Length, Qubits int
	// Rank and Nullity are those of the checks. Only a whole analysis that was read from JSON has them.
	Rank, Nullity *int
	// Side is the type of the word in a CSS code: "x" or "z".
	Side string
	// IsPauli says that the word is a Pauli string. The field X of a press is then a qubit, and Y its letter; see [Result.Pauli].
	IsPauli bool
	// Partner is for a quantum code. It lists the columns, from 0, of a logical operator that anticommutes with the word. That
	// shows at a glance that the word is no stabilizer. JSON does not keep it.
	Partner []int32
}

// pauliLetters are those of the presses whose field Y is 1, 2 and 3.
const pauliLetters = "XYZ"

// Pauli returns the word of a stabilizer code as a string such as "XIZYI", and "" for any other result.
func (r *Result) Pauli() string {
	if r.Code == nil || !r.Code.IsPauli || !r.HasPresses() {
		return ""
	}
	letters := bytes.Repeat([]byte{'I'}, r.Code.Length)
	for _, at := range r.Presses {
		if at.X >= 1 && int(at.X) <= len(letters) && at.Y >= 1 && int(at.Y) <= len(pauliLetters) {
			letters[at.X-1] = pauliLetters[at.Y-1]
		}
	}
	return string(letters)
}

// Closeness counts the bulbs that presses leave wrong.
type Closeness struct {
	Wrong      int
	LowerBound int // no presses leave fewer wrong
}

// Proof is the evidence for a status. Rows count from 1 at the bottom.
type Proof struct {
	Kind          ProofKind
	Rows, Columns []int
	Bulbs         []puzzle.Point
	Weights       []int // one for each of Bulbs, in a [Weighted] proof
}

// ProofKind names an argument. It is empty where nothing is proven.
type ProofKind string

// The arguments. A checker can confirm all but the last by counting.
const (
	// Parity: every press toggles an even number of certain bulbs, and an odd
	// number of them are wrong. They are those that lie in an odd number of the
	// listed Rows, Columns and Bulbs.
	Parity ProofKind = "parity"
	// Weighted: give the listed Bulbs their Weights, and add up weight times state, modulo the
	// number of states. No press changes that sum, and the start and the goal differ in it.
	Weighted ProofKind = "weighted"
	// Pairs: on the infinite grid, an odd number of pairs of wrong lights touch.
	Pairs ProofKind = "pairs"
	// Unique: a full row-and-column board with even sides has one press set.
	Unique ProofKind = "unique"
	// Cut: as Unique, and the listed Rows and Columns force the extra steps.
	Cut ProofKind = "cut"
	// Count: no sequence can do with fewer steps than there are, as the board is
	// solved already, or each step on the infinite grid mends one light.
	Count ProofKind = "count"
	// Search: the solver ruled out everything better.
	Search ProofKind = "search"
)

// HasPresses reports whether the result holds a sequence, which may be empty.
func (r *Result) HasPresses() bool { return r.Status != Unsolvable && r.Status != Unknown }

// Cost is what a search minimises, and what LowerBound and MaxSteps speak of: the number of steps, unless the puzzle
// has costs.
func (r *Result) Cost() int {
	if r.Costs != nil {
		return r.TotalCost
	}
	return len(r.Presses)
}

// SetPresses records a sequence for a puzzle, with what it costs.
func (r *Result) SetPresses(p Question, presses []puzzle.Point) {
	r.Presses, r.Costs, r.TotalCost = presses, p.Costs(), 0
	r.PressNames = XY(p).Names(presses)
	for i := 0; p.Costs() != nil && i < len(presses); i++ {
		if press, ok := p.PressIndex(presses[i]); ok {
			r.TotalCost += int(p.Costs()[press])
		}
	}
}

// InWords returns "3 steps" for a [Result.Cost] of 3, or "a cost of 3" if the puzzle has costs.
func (r *Result) InWords(cost int) string {
	if r.Costs != nil {
		return fmt.Sprint("a cost of ", cost)
	}
	return phrase.Count(cost, "step")
}

// Proven reports whether the result settles its question: it is [Optimal] or [Unsolvable].
func (r *Result) Proven() bool { return r.Status == Optimal || r.Status == Unsolvable }

// Within reports whether MaxSteps steps suffice, if the result settles that.
func (r *Result) Within() (within, settled bool) {
	switch {
	case r.MaxSteps == nil:
		return false, false
	case r.HasPresses() && r.Cost() <= *r.MaxSteps:
		return true, true
	}
	return false, r.Status == Unsolvable || r.LowerBound > *r.MaxSteps
}
