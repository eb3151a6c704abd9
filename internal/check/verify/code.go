package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"relight/answer"
	"relight/internal/base/lists"
	"relight/internal/base/phrase"
	"relight/internal/codes"
	"relight/puzzle"
)

// The words of a distance, by the checker's own algebra. Where that takes an elimination, the error may be that of ctx, or
// [ErrTooLarge].

// CheckWord is [Check] for a distance. Nothing proves one by counting.
func CheckWord(ctx context.Context, c *codes.Code, r *answer.Result, n answer.Notation) error {
	if r.Closest != nil {
		return errors.New("a distance leaves no bulbs wrong")
	}
	stated := *cmp.Or(r.Code, &answer.Code{IsPauli: c.IsPauli()})
	switch length := cmp.Or(c.Length(), c.Presses()); {
	case stated.Length != 0 && stated.Length != length:
		return fmt.Errorf("the code has the length %d, but the result says %d", length, stated.Length)
	case !r.HasPresses():
		return nil
	case stated.IsPauli != c.IsPauli():
		return errors.New(`the word of a stabilizer code is a Pauli string, in the field "distance_pauli", and no other word is`)
	case stated.Side != "" && !slices.ContainsFunc(c.Sides(), func(s codes.Side) bool { return s.Type == stated.Side }):
		return fmt.Errorf("the word is on side %.20q, which this question does not have", stated.Side)
	}
	counts, word := map[string]int{}, []int32(nil)
	for _, at := range r.Presses {
		press, known := c.PressIndex(at)
		name := n.Name(at) // which is the same for the letters of one qubit
		counts[name]++
		if !known {
			return errors.New("the word has " + name + ", which does not exist")
		} else if counts[name] == c.States() {
			return errors.New("the word has " + name + " as often as there are states")
		}
		word = append(word, int32(press))
	}
	if len(word) == 0 {
		return errors.New("the word is empty")
	}
	if c.IsQuiet() {
		return cmp.Or(CheckQuiet(c.Source(), r.Presses, n), checkCost(c, r), checkBounds(r))
	}
	return cmp.Or(checkInCode(ctx, c, word, stated), checkCost(c, r), checkBounds(r))
}

// CheckQuiet plays some free presses, which must bring back the start.
func CheckQuiet(p *puzzle.Puzzle, presses []puzzle.Point, n answer.Notation) error {
	game := NewPlayer(p.Unrestricted())
	if err := Play(game, presses, n); err != nil {
		return err
	}
	for bulb, cell := range p.Start().Cells {
		if p.Matters(bulb) && game.Cell(p.PointAt(bulb)) != cell {
			return errors.New("the word changes " + n.BulbName(p.PointAt(bulb)))
		}
	}
	return nil
}

var (
	errNotInCode  = errors.New("the word is not in the code")
	errNotLogical = errors.New("the word satisfies the checks, but is no logical operator")
)

func checkInCode(ctx context.Context, c *codes.Code, word []int32, stated answer.Code) error {
	h, options := c.H(), c.Options()
	if options.Generator {
		span, err := SpanOf(ctx, c.Presses(), h.Rows())
		if err == nil && !span.Has(word) {
			return errNotInCode
		}
		return err
	}
	// A word is no sum of trivial ones if it is odd on a set on which each of those is even. That spares an elimination.
	partner := slices.DeleteFunc(slices.Clone(stated.Partner), func(column int32) bool { return column < 0 || int(column) >= c.Presses() })
	for _, side := range c.Sides() {
		if side.Trivial != nil && !options.Gauge && side.Type == stated.Side &&
			allEven(side.Checks.Columns, word) && allEven(side.Trivial.Columns, partner) && sharesOdd(word, partner) {
			return nil
		}
	}
	sides, err := Sides(ctx, c)
	if err != nil {
		return err
	}
	err = errNotInCode
	for _, side := range sides {
		if cmp.Or(stated.Side, side.Type) == side.Type && allEven(side.Checks, word) {
			err = errNotLogical
			if side.Counts(word) {
				return nil
			}
		}
	}
	return err
}

func sharesOdd(word, other []int32) (odd bool) {
	word = slices.Sorted(slices.Values(word))
	for _, position := range other {
		_, shared := slices.BinarySearch(word, position)
		odd = odd != shared
	}
	return odd
}

// CheckDimensions checks the number of qubits, the rank and the nullity of a code with two states, if a result states them.
func CheckDimensions(ctx context.Context, c *codes.Code, stated answer.Code) error {
	if c.States() > 2 || stated.Qubits == 0 && stated.Rank == nil && stated.Nullity == nil {
		return nil
	}
	n, presses := c.Presses(), 0
	for press := range n {
		presses += oneIf(!c.IsQuiet() || c.Source().CanPress(press))
	}
	span, err := SpanOf(ctx, n, matrixOf(c).Rows())
	qubits := 0
	if err == nil && c.Sides()[0].Trivial != nil {
		qubits, err = countQubits(ctx, c)
	}
	switch {
	case err != nil:
		return err
	case stated.Qubits != 0 && stated.Qubits != qubits:
		return fmt.Errorf("the code has %s, but the result says %d", phrase.Count(qubits, "logical qubit"), stated.Qubits)
	case *cmp.Or(stated.Rank, new(span.Dim())) != span.Dim(), stated.Nullity != nil && *stated.Nullity != presses-span.Dim():
		return fmt.Errorf("the rank is %d and the nullity %d, but the result says otherwise", span.Dim(), presses-span.Dim())
	}
	return nil
}

// countQubits takes the dimension of the words of one side, less that of the trivial ones. Pauli strings have two for each qubit.
func countQubits(ctx context.Context, c *codes.Code) (int, error) {
	side, err := sideOf(ctx, c, c.Sides()[0])
	if err != nil {
		return 0, err
	}
	checks, err := SpanOf(ctx, c.Presses(), side.Rows())
	if err != nil {
		return 0, err
	}
	return (c.Presses() - checks.Dim() - side.Trivial.Dim()) >> oneIf(c.IsPauli()), nil
}

// Side is one kind of word.
type Side struct {
	// Checks lists those that each position is in. A word is in each an even number of times.
	Checks [][]int32
	// Logicals, if set, lists the logical operators that each position is in. A word is in some an odd number of times.
	Logicals [][]int32
	// Trivial, if set, holds the sets that are no words.
	Trivial *Span
	Type    string
}

// Counts says whether a set of positions which satisfies the checks is a word.
func (s Side) Counts(word []int32) bool {
	switch {
	case s.Logicals != nil:
		return !allEven(s.Logicals, word)
	case s.Trivial != nil:
		return !s.Trivial.Has(word)
	}
	return len(word) > 0
}

// Rows lists the positions of each check.
func (s Side) Rows() [][]int32 {
	count := 0
	for _, checks := range s.Checks {
		for _, check := range checks {
			count = max(count, int(check)+1)
		}
	}
	return Transpose(count, s.Checks)
}

// Sides returns those of a code with two states.
func Sides(ctx context.Context, c *codes.Code) (sides []Side, err error) {
	for _, given := range c.Sides() {
		side, err := sideOf(ctx, c, given)
		if err != nil {
			return nil, err
		}
		sides = append(sides, side)
	}
	return sides, nil
}

func sideOf(ctx context.Context, c *codes.Code, given codes.Side) (s Side, err error) {
	checks, options, n := matrixOf(c), c.Options(), c.Presses()
	if given.Checks != nil {
		checks = *given.Checks
	}
	s = Side{Checks: checks.Columns, Type: given.Type}
	switch {
	case options.Logicals != nil:
		s.Logicals = options.Logicals.Columns
	case options.Generator:
		words, err := SpanOf(ctx, n, checks.Rows())
		if err != nil {
			return s, err
		}
		s.Checks = Transpose(n, words.Orthogonal(ctx))
	case given.Trivial != nil:
		s.Trivial, err = SpanOf(ctx, n, given.Trivial.Rows())
	}
	if err == nil && options.Gauge {
		s.Checks, err = centre(ctx, checks, *given.Trivial)
	}
	return s, cmp.Or(err, ctx.Err())
}

// centre returns, by position, the sums of checks that every trivial word satisfies. Those are the sets of checks of which
// each trivial word breaks an even number.
func centre(ctx context.Context, checks, trivial codes.Matrix) ([][]int32, error) {
	var broken, sums [][]int32
	for _, word := range trivial.Rows() {
		broken = append(broken, sumOf(checks.Columns, word))
	}
	span, err := SpanOf(ctx, checks.Height, broken)
	if err != nil {
		return nil, err
	}
	rows := checks.Rows()
	for _, set := range span.Orthogonal(ctx) {
		sums = append(sums, sumOf(rows, set))
	}
	return Transpose(len(checks.Columns), sums), nil
}

// matrixOf writes out the rule of a puzzle, if that stands for the matrix. A press that cannot be made gets an empty column.
func matrixOf(c *codes.Code) codes.Matrix {
	if !c.IsQuiet() {
		return *c.Sides()[0].Checks
	}
	h := codes.Matrix{Height: len(c.Source().Start().Cells)}
	for press := range c.Presses() {
		h.Columns = append(h.Columns, Toggles(c.Source(), press))
	}
	return h
}

func allEven(checks [][]int32, word []int32) bool { return len(sumOf(checks, word)) == 0 }

// sumOf returns the numbers that an odd number of the chosen sets hold.
func sumOf(sets [][]int32, chosen []int32) []int32 {
	all := make([]int32, 0, 4*len(chosen))
	for _, i := range chosen {
		all = append(all, sets[i]...)
	}
	return lists.Odd(all)
}

// Transpose lists, for each of n numbers, the sets that hold it.
func Transpose(n int, sets [][]int32) [][]int32 {
	holders := make([][]int32, n)
	for i, list := range sets {
		for _, number := range list {
			holders[number] = append(holders[number], int32(i))
		}
	}
	return holders
}
