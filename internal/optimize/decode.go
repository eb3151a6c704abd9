package optimize

// Good members of any coset, without a proof, by information-set decoding. The
// basis is kept with a lone one at each of a set of places, and the member zero
// there; a light member is then likely to be one or two basis vectors away. Each
// step swaps one place of the set, after Canteaut and Chabaud.

import (
	"context"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/optimize/search"
	"relight/internal/optimize/sweep"
)

type decoder struct {
	*search.State
	ctx    context.Context
	rng    *rand.Rand
	basis  *gf2.Matrix
	member gf2.Vector
}

func newDecoder(ctx context.Context, s *search.State, seed uint64) *decoder {
	d := &decoder{s, ctx, rand.New(rand.NewPCG(seed, 0)), s.Span.Basis.Clone(), s.Base.Clone()}
	for i, pivot := range s.Span.Pivots {
		if d.member.Get(pivot) {
			d.member.Add(d.basis.Row(i))
		}
	}
	return d
}

// spend takes steps for about so many seconds. It counts work and not time, so
// that its outcome is the same everywhere.
func (d *decoder) spend(seconds float64) {
	const mostPaired = 64 // beyond this, more steps beat more pairs
	rows := d.basis.Rows()
	paired := min(rows, mostPaired)
	perStep := 1e-9 * float64(2*rows+paired*paired/2) * float64(4+len(d.member.Words())/2)
	sum := gf2.NewVector(d.member.Len())
	for ; seconds > 0 && d.ctx.Err() == nil && !d.Settled(); seconds -= perStep {
		d.try(sum, d.member)
		for i := range rows {
			d.try(d.member, d.basis.Row(i))
		}
		first := d.rng.IntN(rows - paired + 1)
		for i := first; i < first+paired; i++ {
			copy(sum.Words(), d.member.Words())
			sum.Add(d.basis.Row(i))
			for j := first; j < i; j++ {
				d.try(sum, d.basis.Row(j))
			}
		}
		clear(sum.Words())
		for range 1 + paired/8 {
			d.swapPlace()
		}
	}
}

// try offers a + b if it is light enough.
func (d *decoder) try(a, b gf2.Vector) {
	if a.Distance(b) <= d.Improving(search.Guess) && d.ctx.Err() == nil {
		sum := a.Clone()
		sum.Add(b)
		d.Offer(sum, search.Guess)
	}
}

// swapPlace moves the lone one of a random basis vector to another of its ones.
func (d *decoder) swapPlace() {
	i := d.rng.IntN(d.basis.Rows())
	row := d.basis.Row(i)
	skip := d.rng.IntN(row.Weight())
	for place := range row.Ones() {
		if skip--; skip >= 0 {
			continue
		}
		for j := range d.basis.Rows() {
			if j != i && d.basis.Row(j).Get(place) {
				d.basis.Row(j).Add(row)
			}
		}
		if d.member.Get(place) {
			d.member.Add(row)
		}
		return
	}
}

// wander improves the best member until ctx ends. Where even the lightest members
// are heavy, decoding is mere sampling, and sweeping a random subspace around the
// best one samples far faster; so it does both in turn.
func (d *decoder) wander() {
	const sweptBits = 26
	for d.ctx.Err() == nil && !d.Settled() {
		d.spend(0.005)
		picked := d.rng.Perm(d.basis.Rows())[:min(sweptBits, d.basis.Rows())]
		vectors := gf2.NewMatrix(len(picked), d.basis.Cols())
		for i, row := range picked {
			vectors.Row(i).Add(d.basis.Row(row))
		}
		best, _ := d.Best()
		sweep.Guess(d.ctx, d.State, best, vectors)
	}
}
