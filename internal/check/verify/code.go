package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"relight/answer"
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
	if r.Code != nil && r.Code.Length != 0 && r.Code.Length != c.Presses() {
		return fmt.Errorf("the code has the length %d, but the result says %d", c.Presses(), r.Code.Length)
	}
	if !r.HasPresses() {
		return nil
	}
	counts, word := map[int]int{}, []int32(nil)
	for _, at := range r.Presses {
		press, known := c.PressIndex(at)
		counts[press]++
		if !known {
			return errors.New("the word has " + n.Name(at) + ", which does not exist")
		} else if counts[press] == c.States() {
			return errors.New("the word has " + n.Name(at) + " as often as there are states")
		}
		word = append(word, int32(press))
	}
	if len(word) == 0 {
		return errors.New("the word is empty")
	}
	if c.IsQuiet() {
		return cmp.Or(CheckQuiet(c.Source(), r.Presses, n), checkCost(c, r), checkBounds(r))
	}
	return cmp.Or(checkInCode(ctx, c, word, cmp.Or(r.Code, new(answer.Code)).Partner), checkCost(c, r), checkBounds(r))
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

func checkInCode(ctx context.Context, c *codes.Code, word, partner []int32) error {
	h, options := c.H(), c.Options()
	if options.Generator {
		span, err := SpanOf(ctx, c.Presses(), h.Rows())
		if err == nil && !span.Has(word) {
			return errNotInCode
		}
		return err
	}
	// Every stabiliser of one side shares an even number of qubits with every word of the other.
	if z := options.CSS; z != nil && sharesOdd(word, partner) && !slices.ContainsFunc(partner, func(qubit int32) bool {
		return qubit < 0 || int(qubit) >= c.Presses()
	}) && (allEven(h.Columns, word) && allEven(z.Columns, partner) || allEven(z.Columns, word) && allEven(h.Columns, partner)) {
		return nil
	}
	sides, err := Sides(ctx, c)
	if err != nil {
		return err
	}
	err = errNotInCode
	for _, side := range sides {
		if allEven(side.Checks, word) {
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
	n, presses, ranks := c.Presses(), 0, [2]int{}
	for press := range n {
		presses += oneIf(!c.IsQuiet() || c.Source().CanPress(press))
	}
	for i, matrix := range []*codes.Matrix{new(matrixOf(c)), c.Options().CSS}[:c.Sides()] {
		span, err := SpanOf(ctx, n, matrix.Rows())
		if err != nil {
			return err
		}
		ranks[i] = span.Dim()
	}
	qubits := (n - ranks[0] - ranks[1]) * (c.Sides() - 1)
	switch {
	case stated.Qubits != 0 && stated.Qubits != qubits:
		return fmt.Errorf("the code has %s, but the result says %d", phrase.Count(qubits, "logical qubit"), stated.Qubits)
	case *cmp.Or(stated.Rank, &ranks[0]) != ranks[0], stated.Nullity != nil && *stated.Nullity != presses-ranks[0]:
		return fmt.Errorf("the rank is %d and the nullity %d, but the result says otherwise", ranks[0], presses-ranks[0])
	}
	return nil
}

// Side is one kind of word. A quantum code has two, and any other one.
type Side struct {
	// Checks lists those that each position is in. A word is in each an even number of times.
	Checks [][]int32
	// Counts says whether a set of positions which satisfies the checks is a word.
	Counts func(word []int32) bool
}

// Sides returns those of a code with two states.
func Sides(ctx context.Context, c *codes.Code) ([]Side, error) {
	h, options, n := matrixOf(c), c.Options(), c.Presses()
	notEmpty := func(word []int32) bool { return len(word) > 0 }
	if options.Logicals != nil {
		return []Side{{h.Columns, func(word []int32) bool { return !allEven(options.Logicals.Columns, word) }}}, nil
	} else if options.CSS == nil && !options.Generator {
		return []Side{{h.Columns, notEmpty}}, nil
	}
	x, err := SpanOf(ctx, n, h.Rows())
	if err != nil {
		return nil, err
	}
	if options.Generator {
		return []Side{{Transpose(n, x.Orthogonal(ctx)), notEmpty}}, ctx.Err()
	}
	z, err := SpanOf(ctx, n, options.CSS.Rows())
	return []Side{
		{h.Columns, func(word []int32) bool { return !z.Has(word) }},
		{options.CSS.Columns, func(word []int32) bool { return !x.Has(word) }},
	}, err
}

// matrixOf writes out the rule of a puzzle, if that stands for the matrix. A press that cannot be made gets an empty column.
func matrixOf(c *codes.Code) codes.Matrix {
	if !c.IsQuiet() {
		return c.H()
	}
	h := codes.Matrix{Height: len(c.Source().Start().Cells)}
	for press := range c.Presses() {
		h.Columns = append(h.Columns, Toggles(c.Source(), press))
	}
	return h
}

func allEven(checks [][]int32, word []int32) bool {
	odd := map[int32]bool{}
	for _, position := range word {
		for _, check := range checks[position] {
			odd[check] = !odd[check]
			if !odd[check] {
				delete(odd, check)
			}
		}
	}
	return len(odd) == 0
}

// Transpose lists, for each of n numbers, the lists that hold it.
func Transpose(n int, lists [][]int32) [][]int32 {
	holders := make([][]int32, n)
	for i, list := range lists {
		for _, number := range list {
			holders[number] = append(holders[number], int32(i))
		}
	}
	return holders
}
