package search

// A word below a bound. A small code is listed in full. Otherwise, take a cheapest word, and its first position. As long
// as the positions so far leave some check odd, the word has one more of that check. And they cannot satisfy all checks before
// they are the whole word: either they or the rest would be a smaller word that costs no more.

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/puzzle"
)

// maxListed is the largest dimension of a code that is listed.
const maxListed = 27

type words struct {
	*clock
	verify.Side
	costs     []int32
	positions [][]int32 // by check
	reach     int       // the most checks of a position
	cheapest  int

	isOdd, taken []bool
	word         []int32
}

// Lighter is [Shorter] for the words of a code.
func Lighter(ctx context.Context, p *codes.Code, bound int) (*Counterexample, error) {
	c := newClock(ctx)
	return c.conclude(searchWords(c, p, bound))
}

// Takes reports whether the checker's algebra is for a code of this kind and size.
func Takes(p *codes.Code) bool {
	isDense := p.IsQuiet() && p.Source().Rule() == puzzle.RowColumn{}
	return p.States() == 2 && p.Presses() <= maxDense*8 && (!isDense || p.Presses() <= maxDense)
}

func searchWords(c *clock, p *codes.Code, bound int) *Counterexample {
	if !c.allows(Takes(p)) {
		return nil
	}
	var sides []verify.Side
	if sides, c.err = verify.Sides(c.ctx, p); c.err != nil {
		return nil
	}
	for _, side := range sides {
		w := &words{clock: c, Side: side, costs: p.Costs(), reach: 1, taken: make([]bool, p.Presses())}
		if w.costs == nil {
			w.costs = slices.Repeat([]int32{1}, p.Presses())
		}
		checks := 0
		for position, own := range side.Checks {
			w.reach, checks = max(w.reach, len(own)), max(checks, int(slices.Max(append(own[:len(own):len(own)], 0)))+1)
			w.taken[position] = p.IsQuiet() && !p.Source().CanPress(position)
		}
		w.positions, w.isOdd, w.cheapest = verify.Transpose(checks, side.Checks), make([]bool, checks), int(slices.Min(w.costs))
		if w.search(bound) {
			return &Counterexample{Presses: p.Word(slices.Sorted(slices.Values(w.word)))}
		}
	}
	return nil
}

// search reports whether it has found a word.
func (w *words) search(bound int) bool {
	n, checks := len(w.taken), slices.Clone(w.positions)
	for position, barred := range w.taken {
		if barred {
			checks = append(checks, []int32{int32(position)})
		}
	}
	if n-len(checks) <= maxListed {
		span, err := verify.SpanOf(w.ctx, n, checks)
		w.err = cmp.Or(w.err, err)
		if err != nil {
			return false
		}
		if n-span.Dim() <= maxListed {
			return w.list(span.Orthogonal(context.Background()), bound) // so few vectors are soon written
		}
	}
	w.begin(0)
	all := make([]int32, n)
	for position := range all {
		all[position] = int32(position)
	}
	return w.extend(all, nil, bound-1)
}

func (w *words) list(basis [][]int32, bound int) bool {
	sum, vectors := newVector(len(w.taken)), make([]vector, len(basis))
	for i, positions := range basis {
		vectors[i] = newVector(len(w.taken))
		for _, position := range positions {
			vectors[i].flip(int(position))
		}
	}
	costs := w.costs
	if slices.Max(costs) == 1 && w.cheapest == 1 {
		costs = nil
	}
	w.begin(float64(uint(1) << len(basis)))
	for i := uint(1); i>>len(basis) == 0 && w.step(1); i++ {
		sum.add(vectors[bits.TrailingZeros(i)])
		if sum.cost(costs) < bound {
			w.word = w.word[:0]
			for _, position := range sum.ones() {
				w.word = append(w.word, int32(position))
			}
			if w.Counts(w.word) {
				return true
			}
		}
	}
	return false
}

// extend tries each of some positions as the next, without those before it. So much cost is left.
func (w *words) extend(choices, odd []int32, left int) bool {
	var tried []int32
	for _, position := range choices {
		if w.taken[position] || !w.step(1) {
			continue
		}
		w.taken[position], tried, w.word = true, append(tried, position), append(w.word, position)
		rest, count := left-int(w.costs[position]), len(odd)
		for _, check := range w.Checks[position] {
			w.isOdd[check] = !w.isOdd[check]
			if w.isOdd[check] {
				count++
			} else {
				count--
			}
		}
		if (count+w.reach-1)/w.reach*w.cheapest <= rest {
			now := slices.DeleteFunc(slices.Concat(odd, w.Checks[position]), func(check int32) bool { return !w.isOdd[check] })
			if count == 0 && w.Counts(w.word) || count > 0 && w.extend(w.positions[now[0]], now, rest) {
				return true
			}
		}
		for _, check := range w.Checks[position] {
			w.isOdd[check] = !w.isOdd[check]
		}
		w.word = w.word[:len(w.word)-1]
	}
	for _, position := range tried {
		w.taken[position] = false
	}
	return false
}
