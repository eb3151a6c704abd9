package order

// Under a symmetric rule in which a press toggles its own bulb, a bulb of the
// press set is wrong when it has an even number of neighbours in the set, and
// any other when it has an odd number.

import (
	"context"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/sparse"
	"relight/puzzle"
)

// parityBound holds because each legal press lowers |x| + 2·(edges inside x) by
// one, modulo 4.
func parityBound(p *puzzle.Puzzle, x gf2.Vector) int {
	rule, ends := sparse.New(p), 0
	scratch := rule.NewScratch()
	for v := range x.Ones() {
		for _, u := range rule.PressesOf(int32(v), scratch) {
			if int(u) != v && x.Get(int(u)) {
				ends++
			}
		}
	}
	return x.Weight() + 2*(ends/2%2)
}

func clearSymmetric(ctx context.Context, p *puzzle.Puzzle, x gf2.Vector) []int32 {
	rule := sparse.New(p)
	var set []int32
	for v := range x.Ones() {
		set = append(set, int32(v))
	}
	attempt := func(rng *rand.Rand) []int32 {
		t := newThinner(x.Len(), rule.PressesOf, set, rng)
		t.thin()
		var wrong []int32
		for v, odd := range t.odd {
			if odd && !t.in[v] {
				wrong = append(wrong, int32(v))
			}
		}
		// Bulbs with several neighbours in the set go first, as one detour serves them all.
		slices.SortStableFunc(wrong, func(u, v int32) int { return len(t.membersAround(v)) - len(t.membersAround(u)) })
		t.woken = func(v int32) { wrong = append(wrong, v) }
		for ; len(wrong) > 0; wrong = wrong[1:] {
			if v := wrong[0]; t.odd[v] && !t.in[v] {
				t.detourThrough(v)
				t.thin()
			}
		}
		return t.steps
	}
	return shorten(ctx, attempt(nil), x.Len()*rule.Reach()/4, parityBound(p, x), attempt)
}

func (t *thinner) membersAround(v int32) (members []int32) {
	for _, u := range t.around(v, 0) {
		if t.in[u] && u != v {
			members = append(members, u)
		}
	}
	return members
}

// detourThrough adds a wrong bulb to a set in which all are odd. That frees its
// neighbours there, and once an odd number of them are gone, it can go too.
func (t *thinner) detourThrough(v int32) {
	members := t.membersAround(v)
	t.toggle(v)
	t.toggle(members[0])
	for rest := members[1:]; len(rest) >= 2; rest = rest[2:] {
		if a, b := rest[0], rest[1]; t.removable(a) && t.removable(b) && !slices.Contains(t.around(a, 0), b) {
			t.toggle(a)
			t.toggle(b)
		}
	}
	t.toggle(v)
}
