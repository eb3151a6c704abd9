package treewidth

// All the optima. In the place of one best choice for each entry of a table, a join records every choice that is
// best. An optimum is then any way down from the root through such choices, and different ways give different
// press sets. The ways below an entry are the sum, over its best choices, of the product of the ways below the two
// entries that they read. These numbers grow very long, so they are worked out only for the entries that some
// optimum reaches, which are usually few.

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"relight/gf2"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// tieWords is the room to record all the best choices of a join: a bit for each choice of each entry. With no inner
// direction there is nothing to choose.
func (s step) tieWords() float64 {
	if s.inner == 0 {
		return 0
	}
	return powerOfTwo(max(s.directions()-6, 0))
}

// markTies records all the best choices of a block whose weights are final. With those raised by one, the
// entries that a choice lowers are the ones for which it is best.
func (f *filler[W]) markTies(ctx context.Context, j *joining[W], first int, weights []W, start direction) {
	raised, scratch := f.spare[0][:len(weights)], f.spare[1][:len(weights)]
	for i, weight := range weights {
		raised[i] = weight + 1
	}
	for choice := uint64(0); choice>>len(j.inner) == 0 && !stopped(ctx, int(choice+1)); choice++ {
		copy(scratch, raised)
		f.lower(scratch, j.left, j.right, start.add(sumOf(j.inner, choice)))
		at := choice<<len(j.outer) | uint64(first)
		for word, entries := range f.lowered[:max(len(weights)/64, 1)] {
			j.choices[at/64+uint64(word)] |= entries << (at % 64)
		}
	}
}

// none is returned for a choice where there is no more.
const none = ^uint64(0)

// best returns the first best choice of an entry from some choice on, or none. The record must hold all ties: bit
// choice·2^outer + entry says whether the choice is a best one for the entry.
func (j *tracedJoin) best(entry, from uint64) uint64 {
	for choice := from; choice>>j.inner == 0; choice++ {
		if at := choice<<j.outer | entry; j.inner == 0 || j.choices[at/64]>>(at%64)&1 == 1 {
			return choice
		}
	}
	return none
}

// collect offers all the optima as one family.
func collect[W weight](ctx context.Context, s *schedule, search *engine.Search) error {
	if s.tableBytes+8*s.tieWords > maxBytes {
		return tooManyTies()
	}
	t, err := fillTables(ctx, s, search, weightsFrom[W](search.Problem), nil)
	if err != nil {
		return err
	}
	reached, err := t.reach(ctx)
	if err != nil {
		return err
	}
	size, err := t.count(ctx, reached)
	if err == nil {
		search.Collect(engine.Family{Size: size, Members: t.members(search.Base)})
	}
	return err
}

func tooManyTies() error {
	return engine.GaveUp(fmt.Sprintf("the engine treewidth would need over %d MiB to keep all ties", maxBytes>>20))
}

// reach lists, for each step, the entries of its table that some optimum goes through, in rising order.
func (t trace) reach(ctx context.Context) ([][]uint32, error) {
	reached := make([][]uint32, len(t.steps))
	stack := [][]uint32{{0}}
	total := 0
	for i, j := range t.downwards {
		reached[i] = stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		total += len(reached[i])
		if len(reached[i]) > maxReachedInTable || total > maxReached {
			return nil, tooManyTies()
		}
		if j.coordinate != join {
			continue
		}
		var left, right entrySet
		for _, entry := range reached[i] {
			for choice := j.best(uint64(entry), 0); choice != none; choice = j.best(uint64(entry), choice+1) {
				pair := j.pair(uint64(entry), choice)
				left.add(pair.left)
				right.add(pair.right)
			}
			if poll.Err(ctx) != nil {
				return nil, ctx.Err()
			}
		}
		stack = append(stack, left.list(), right.list())
	}
	return reached, nil
}

// entrySet has a bit for each entry of a table, up to the highest that it holds.
type entrySet []uint64

func (s *entrySet) add(entry uint64) {
	if lacking := int(entry/64) + 1 - len(*s); lacking > 0 {
		*s = append(*s, make([]uint64, lacking)...)
	}
	(*s)[entry/64] |= 1 << (entry % 64)
}

func (s entrySet) list() (entries []uint32) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			entries = append(entries, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return entries
}

// ways counts, for some entries of a table, the ways down from them.
type ways struct {
	entries []uint32
	counts  []*big.Int // nil if each has one
}

var oneWay = big.NewInt(1)

func (w ways) from(entry uint64) *big.Int {
	if w.counts == nil {
		return oneWay
	}
	i, _ := slices.BinarySearch(w.entries, uint32(entry))
	return w.counts[i]
}

// count goes up the tree again, through the entries that are reached.
func (t trace) count(ctx context.Context, reached [][]uint32) (*big.Int, error) {
	stack := []ways{{}}
	j := tracedJoin{directions: t.directions, choices: t.choices}
	var term big.Int
	for i, st := range t.steps {
		if st.coordinate != join {
			stack = append(stack, ways{})
			continue
		}
		j.step = st
		left, right := stack[len(stack)-2], stack[len(stack)-1]
		joined := ways{entries: reached[i]}
		for _, entry := range joined.entries {
			sum := new(big.Int)
			for choice := j.best(uint64(entry), 0); choice != none; choice = j.best(uint64(entry), choice+1) {
				if poll.Err(ctx) != nil {
					return nil, ctx.Err()
				}
				pair := j.pair(uint64(entry), choice)
				sum.Add(sum, term.Mul(left.from(pair.left), right.from(pair.right)))
			}
			joined.counts = append(joined.counts, sum)
		}
		stack = append(stack[:len(stack)-2], joined)
		j.directions = j.directions[st.directions():]
		j.choices = j.choices[int(st.tieWords()):]
	}
	return stack[0].from(0), nil
}

// members goes through the ways down in order. Each differs from the last at the lowest join that had another best
// choice left. The joins above that keep theirs, and those below start again.
func (t trace) members(base gf2.Vector) iter.Seq[gf2.Vector] {
	return func(yield func(gf2.Vector) bool) {
		chosen := make([]uint64, len(t.steps))
		next := make([]uint64, len(t.steps))
		for changed := len(t.steps); changed >= 0; {
			lowest := -1
			solution := t.descend(base, func(i int, j *tracedJoin, entry uint64) uint64 {
				if i < changed {
					next[i] = j.best(entry, 0)
				}
				if i <= changed {
					chosen[i] = next[i]
					next[i] = j.best(entry, chosen[i]+1)
				}
				if next[i] != none {
					lowest = i
				}
				return chosen[i]
			})
			if !yield(solution) {
				return
			}
			changed = lowest
		}
	}
}
