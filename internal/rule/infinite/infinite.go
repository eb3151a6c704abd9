// Package infinite clears patterns of wrong lights on the infinite grid, where a light
// may be switched only if it has an even number of wrong neighbours.
package infinite

import (
	"context"
	"math/rand/v2"

	"relight/internal/algebra/peel"
	"relight/internal/base/poll"
	"relight/puzzle"
)

// Clearing is a legal sequence on the infinite grid.
type Clearing struct {
	Switches []puzzle.Point
	// Left is the number of lights that stay wrong: 0, or 2 if an odd number of
	// pairs of wrong lights touch.
	Left int
	// LowerBound is a number of switches below which the pattern cannot be cleared. It is
	// set only if Left is 0.
	LowerBound int

	wrong []puzzle.Point
}

// Clear clears a pattern as far as can be done. It fails if ctx ends before there is
// any sequence.
func Clear(ctx context.Context, pattern Pattern) (Clearing, error) {
	f := pattern.field
	first := f.clear(ctx, nil)
	if poll.Err(ctx) != nil {
		return Clearing{}, ctx.Err()
	}
	if !pattern.Clearable() {
		return Clearing{Switches: f.points(first), Left: 2}, nil
	}
	clearing := Clearing{LowerBound: len(f.wrong) + 2*f.leastExtraLights(ctx), wrong: f.points(f.wrong)}
	clearing.Switches = f.points(peel.Shorten(ctx, first, f.size(), clearing.LowerBound, func(rng *rand.Rand) []int32 {
		return f.clear(ctx, rng)
	}))
	return clearing, nil
}

// leastExtraLights bounds how many lights must be made wrong on the way, to
// clear a pattern that can be cleared.
//
// A cluster with an odd number of touching pairs cannot be cleared alone, so a path
// of extra lights has to join it to another. Say that d cells lie between it and the
// nearest one. The first d/2 cells of the path are nearer to this cluster than to any
// other, so no other cluster counts them. If d is odd, the next cell is shared by at
// most four clusters, so it counts as a quarter.
func (f field) leastExtraLights(ctx context.Context) int {
	const empty, unlabelled = 0, -1
	cluster := make([]int32, f.size()) // by cell: the first light of its cluster
	for _, v := range f.wrong {
		cluster[v] = unlabelled
	}
	var oddClusters [][]int32
	for _, first := range f.wrong {
		if cluster[first] != unlabelled {
			continue
		}
		cluster[first] = first
		members := []int32{first}
		ends := 0 // each touching pair has two
		for next := 0; next < len(members); next++ {
			for _, u := range f.around(members[next]) {
				if cluster[u] != empty {
					ends++
				}
				if cluster[u] == unlabelled {
					cluster[u] = first
					members = append(members, u)
				}
			}
		}
		if ends/2%2 == 1 {
			oddClusters = append(oddClusters, members)
		}
	}
	quarters := 0
	seenBy := make([]int32, f.size())
	for _, members := range oddClusters {
		if poll.Err(ctx) != nil {
			break
		}
		gap := f.gapAround(members, cluster, seenBy)
		quarters += 4*(gap/2) + gap%2
	}
	return (quarters + 3) / 4
}

// gapAround returns the number of cells between a cluster and the nearest other.
func (f field) gapAround(members, cluster, seenBy []int32) (gap int) {
	own := members[0]
	for ring := members; ; gap++ {
		var next []int32
		for _, v := range ring {
			for _, u := range f.around(v) {
				if cluster[u] != 0 && cluster[u] != own {
					return gap
				}
				if cluster[u] == 0 && seenBy[u] != own && f.inner(u) {
					seenBy[u] = own
					next = append(next, u)
				}
			}
		}
		ring = next
	}
}
