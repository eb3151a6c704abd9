package search

// A word below a bound. A graph has its cycles searched. Any other code goes to the tree of clusters.go, and if that takes
// longer than the list of infoset.go would, to that.

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"relight/internal/base/lists"
	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/puzzle"
)

const (
	// maxEliminated is the most positions for which symmetries are tested, and an information set is tried.
	maxEliminated = 1 << 13
	// The tree gets a step for so many sums of the list, which comes to about a quarter of its time.
	sumsPerStep = 128
)

// Hints suggests permutations of the positions that keep their costs and some families of sets. The checker tests each.
type Hints func(costs []int32, families ...[][]int32) [][]int32

// words is the search of one side.
type words struct {
	*clock
	verify.Side
	costs []int32
	rows  [][]int32 // the positions of each check
	// trivial, if set, lists some sets that satisfy the checks and are no words.
	trivial [][]int32
	hints   Hints
}

// Lighter is [Shorter] for the words of a code.
func Lighter(ctx context.Context, p *codes.Code, bound int, hints Hints) (*Counterexample, error) {
	c := newClock(ctx)
	return c.conclude(searchWords(c, p, bound, hints))
}

// Takes reports whether the checker's algebra is for a code of this kind and size.
func Takes(p *codes.Code) bool {
	isDense := p.IsQuiet() && p.Source().Rule() == puzzle.RowColumn{}
	most := maxDense * 8
	if p.Options().Logicals != nil { // most of its columns may be alike in one basis
		most *= 8
	}
	return p.States() == 2 && p.Presses() <= most && (!isDense || p.Presses() <= maxDense)
}

func searchWords(c *clock, p *codes.Code, bound int, hints Hints) *Counterexample {
	if !c.allows(Takes(p)) {
		return nil
	}
	var sides []verify.Side
	if sides, c.err = verify.Sides(c.ctx, p); c.err != nil {
		return nil
	}
	for i, side := range sides {
		w := &words{clock: c, Side: side, costs: p.Costs(), hints: hints}
		if w.costs == nil {
			w.costs = slices.Repeat([]int32{1}, p.Presses())
		}
		if trivial := p.Sides()[i].Trivial; trivial != nil {
			w.trivial = trivial.Rows()
		}
		// A position that cannot be pressed gets a check of its own.
		for position, next := 0, int32(len(side.Rows())); p.IsQuiet() && position < p.Presses(); position++ {
			if !p.Source().CanPress(position) {
				w.Checks[position], next = []int32{next}, next+1
			}
		}
		if l := p.Options().Logicals; l != nil && w.within(codes.OneBasis(p.H(), *l)).search(bound) == nil {
			continue
		}
		if word := w.search(bound); word != nil {
			return &Counterexample{Presses: p.Word(slices.Sorted(slices.Values(word)))}
		}
	}
	return nil
}

// within keeps only some checks, and the cheapest of any positions that are then alike. Each word gives one that is no dearer.
func (w *words) within(kept []bool) *words {
	fewer, known := &words{clock: w.clock, hints: w.hints}, map[string]int{}
	for position, checks := range w.Checks {
		checks = slices.DeleteFunc(slices.Clone(checks), func(check int32) bool { return !kept[check] })
		key := fmt.Sprint(checks, w.Logicals[position])
		if at, isKnown := known[key]; isKnown {
			fewer.costs[at] = min(fewer.costs[at], w.costs[position])
			continue
		}
		known[key], fewer.costs = len(fewer.costs), append(fewer.costs, w.costs[position])
		fewer.Checks, fewer.Logicals = append(fewer.Checks, checks), append(fewer.Logicals, w.Logicals[position])
	}
	return fewer
}

// search returns a word that is cheaper than a bound, or nil.
func (w *words) search(bound int) []int32 {
	n, total := len(w.costs), 0
	for _, cost := range w.costs {
		total += int(cost)
	}
	w.rows = w.Rows()
	w.begin(0)
	switch {
	case bound > total: // any word will do, and if there is one, a basis has one
		if span := w.spanOf(w.rows); span != nil {
			basis := span.Orthogonal(w.ctx)
			if i := slices.IndexFunc(basis, w.Counts); w.look(0) && i >= 0 {
				return basis[i]
			}
		}
		return nil
	case !slices.ContainsFunc(w.Checks, func(checks []int32) bool { return len(checks) > 2 }):
		return w.searchCycles(bound)
	}
	orbits, steps := w.orbits(), math.Inf(1)
	var set *infoset
	if n <= maxEliminated || n-len(w.rows) <= maxNullity {
		if set = w.newInfoset(orbits, bound); set == nil {
			return nil
		}
		steps = set.sums() / sumsPerStep
	}
	if word, isDone := w.searchClusters(orbits, bound, steps); isDone {
		return word
	}
	return set.list(bound)
}

// spanOf returns nil if the search has been stopped.
func (w *words) spanOf(sets [][]int32) *verify.Span {
	span, err := verify.SpanOf(w.ctx, len(w.costs), sets)
	w.err = cmp.Or(w.err, err)
	return span
}

// searchCycles is for positions that are in at most two checks. They are the edges of a graph, with one more vertex for the
// ends that are missing, and some cheapest word is a cycle. Take a tree of shortest paths from a vertex of that cycle. Each
// edge makes a cycle with the paths to its two ends, and for the edges of the word those add up to the word. So one of them
// counts, and it is no dearer than the word.
func (w *words) searchCycles(bound int) []int32 {
	outside, edges := int32(len(w.rows)), make([][]int32, len(w.Checks))
	for edge, checks := range w.Checks {
		edges[edge] = append(slices.Clone(checks), outside, outside)[:2]
	}
	edgesOf := verify.Transpose(int(outside)+1, edges)
	across := func(edge, vertex int32) int32 { return edges[edge][0] + edges[edge][1] - vertex }
	for source := range outside + 1 {
		// A vertex is queued again whenever a shorter path to it is found. No vertex of the word is half the bound away.
		distance, last, queue := map[int32]int{source: 0}, map[int32]int32{}, []int32{source}
		for i := 0; i < len(queue) && w.step(1); i++ {
			for _, edge := range edgesOf[queue[i]] {
				next, length := across(edge, queue[i]), distance[queue[i]]+int(w.costs[edge])
				if known, isKnown := distance[next]; 2*length < bound && (!isKnown || length < known) {
					distance[next], last[next], queue = length, edge, append(queue, next)
				}
			}
		}
		for _, vertex := range queue {
			for _, edge := range edgesOf[vertex] {
				further, isReached := distance[across(edge, vertex)]
				if !isReached || vertex != edges[edge][0] || distance[vertex]+int(w.costs[edge])+further >= bound || !w.step(1) {
					continue
				}
				walk := []int32{edge}
				for _, end := range edges[edge] {
					for ; end != source; end = across(last[end], end) {
						walk = append(walk, last[end])
					}
				}
				if cycle := lists.Odd(walk); w.Counts(cycle) {
					return cycle
				}
			}
		}
	}
	return nil
}
