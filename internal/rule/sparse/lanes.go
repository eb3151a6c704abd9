package sparse

// A pass over a sparse system visits single coordinates, so it keeps a vector unpacked: a byte for each
// coordinate, or a word that holds that coordinate of 64 vectors.

import (
	"context"

	"relight/gf2"
	"relight/internal/base/poll"
	"relight/internal/rule"
)

// lanes holds one coordinate of several vectors, a bit of each.
type lanes interface{ uint8 | uint64 }

// pack turns bytes that are 0 or 1 into a vector.
func pack(bits []uint8) gf2.Vector {
	return rule.Pack(len(bits), func(i int) uint8 { return bits[i] })
}

// gather returns the bits of v at some coordinates.
func gather(v gf2.Vector, coordinates []int32) gf2.Vector {
	part := gf2.NewVector(len(coordinates))
	for i, coordinate := range coordinates {
		part.Set(i, v.Get(int(coordinate)))
	}
	return part
}

// scatter sets those of some coordinates at which part has a one.
func scatter(bits []uint8, coordinates []int32, part gf2.Vector) {
	for i := range part.Ones() {
		bits[coordinates[i]] = 1
	}
}

// stopped reports whether ctx has ended, but looks only at one step of a loop in a thousand.
func stopped(ctx context.Context, step int) bool {
	return step&(1<<10-1) == 0 && poll.Err(ctx) != nil
}
