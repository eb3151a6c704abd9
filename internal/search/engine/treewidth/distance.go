package treewidth

// The least weight of a vector of the kernel other than zero. With zero as the base, entry 0 of every table is the
// empty set. A vector that is not zero makes some other choice for entry 0 at a lowest join, and what it has below that
// join is a vector of the kernel by itself. So the best of those choices, over all joins, is the answer.

import (
	"context"
	"math/bits"

	"relight/gf2"
	"relight/internal/search/engine"
)

// departure is the best choice other than 0 for entry 0 of a table, of the joins so far.
type departure[W weight] struct {
	weight W
	choice uint64
	words  []uint64 // where the join records its choice for entry 0
}

func (d *departure[W]) consider(ctx context.Context, j joining[W]) {
	var pair direction
	// A Gray code steps through the choices.
	for i := uint64(1); i>>len(j.inner) == 0 && !stopped(ctx, int(i)); i++ {
		pair = pair.add(j.inner[bits.TrailingZeros64(i)])
		if weight := j.left[pair.left] + j.right[pair.right]; weight < d.weight {
			*d = departure[W]{weight, i ^ i>>1, j.choices[:len(j.inner)]}
		}
	}
}

// runForDistance offers a vector of the least weight above zero.
func runForDistance[W weight](ctx context.Context, s *schedule, search *engine.Search) error {
	zero := gf2.NewVector(search.Base.Len())
	best := departure[W]{weight: ^W(0)}
	weights := func(coordinate int) (kept, changed W) {
		if search.Shape.Equations.IsBarred(search.Press(coordinate)) {
			return 0, forbidden[W]()
		}
		return 0, W(search.Costs.At(coordinate))
	}
	t, err := fillTables(ctx, s, search, weights, func(j joining[W]) { best.consider(ctx, j) })
	if err != nil {
		return err
	}
	record(best.words, 1, best.choice)
	search.Offer(t.solution(zero), 0)
	return nil
}
