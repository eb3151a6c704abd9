package branch

import (
	"context"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/base/poll"
)

// arrange orders the rows in a ring so that similar ones lie far apart.
//
// The nodes that survive are sign patterns with an unusually large norm, and the
// spread of the norm grows with the squared correlations among the rows in the sum.
// The tree is widest at about half its depth, so what counts is how many windows of
// that length hold a pair. The effort grows with the seconds that the search is
// expected to take.
func arrange(ctx context.Context, rows *gf2.Matrix, ring []int, seconds float64) {
	n := len(ring)
	window := n * 11 / 20
	shared := make([]int, 2*n) // the windows that hold two positions, by their difference plus n
	for i := range shared {
		apart := abs(i - n)
		shared[i] = max(window-apart, 0) + max(window-(n-apart), 0)
	}
	likeness := make([][]int, n)
	for a := range likeness {
		likeness[a] = make([]int, n)
		for b := range likeness[a] {
			if a < rows.Rows() && b < rows.Rows() {
				correlation := rows.Cols() - 2*rows.Row(a).Distance(rows.Row(b))
				likeness[a][b] = correlation * correlation
			}
		}
	}
	// Swaps that cost less than a falling allowance are kept.
	rng := rand.New(rand.NewPCG(0, 0))
	swaps := n * n * int(min(10+10*seconds, 400))
	for left := swaps; left > 0 && poll.Err(ctx) == nil; left-- {
		i, j := rng.IntN(n), rng.IntN(n)
		rise := 0
		for k, row := range ring {
			if k != i && k != j {
				rise += (likeness[ring[j]][row] - likeness[ring[i]][row]) * (shared[i-k+n] - shared[j-k+n])
			}
		}
		if int64(rise)*int64(swaps) < int64(rows.Cols()*n)*int64(left) {
			ring[i], ring[j] = ring[j], ring[i]
		}
	}
}
