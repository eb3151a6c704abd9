package quarters

import (
	"math"
	"math/bits"

	"relight/internal/base/memory"
)

// Limits.
const (
	// maxRank is the highest rank of a class. Listing one of this rank takes about twelve hours.
	maxRank = 48
	// maxListed bounds a list, counted with its symmetric images, and is four times lower in 32 bits. An entry takes 8
	// bytes there and 4 in a filter, for each of four classes, and up to 24 on either side of a join. That is
	// 1.5 budgets, which the garbage collector may double. Symmetries shrink the lists and one side, so with at
	// least four of them a list may be twice as long.
	maxListed = memory.Budget >> (10 - bits.UintSize/16)
)

// The sizes of the work.
const (
	// lengthening is the factor by which lists grow when they prove too short.
	lengthening = 8
	// growth is the factor by which a round may cost more than the one before. A lower one repeats more
	// work, and a higher one goes further past the minimum before it finds that.
	growth = 4
	// minStepBits gives a task enough blocks to pay for gathering its terms.
	minStepBits = 5
	// batchEntries is how many patterns a thread collects before it takes the list's lock.
	batchEntries = 256
	// taskEntries is how many first patterns make a task of a join.
	taskEntries = 256
	// sliceBits makes a slice of a filter 128 KiB, which stays in the second-level cache.
	sliceBits = 14
	// pollEntries is how many patterns are handled between two looks at whether to stop.
	pollEntries = 4096
	// maskBits is how many bits a pattern sets in a filter.
	maskBits = 5
	// entriesPerWord is the most that a filter holds on average. About 1 in 1,000 others then passes.
	entriesPerWord = 2
)

// Estimates, for one core.
const (
	secondsPerProbe  = 2e-9  // testing a pair against a filter, and weighing the few that pass
	secondsPerWord   = 2e-9  // weighing a pair, for each 64 coordinates
	secondsPerEntry  = 3e-8  // sorting a pattern into a join
	secondsPerListed = 1e-6  // keeping a pattern, with all those that it outlasts
	secondsPerBit    = 4e-8  // planning, for each bit of the kernel's basis
	setupSeconds     = 1e-3  // the tables of a run
	minRound         = 25e-5 // a round that costs less is not worth its own tables

	// transformOverhead corrects the transform's own estimate, which is low.
	transformOverhead = 1.5
	// cellsPerTerm is about how many cells give one term of the transform, where mirror images count as one.
	cellsPerTerm = 6
	// planningShare is how many times longer than planning the rival must take.
	planningShare = 4
	// filterShare is the share of a filter's cost that a pass must take without it, for it to be made.
	filterShare = 0.1
	// roundsOverhead is the work of all rounds, in units of one that ends at the minimum.
	roundsOverhead = 2
)

// room is how many patterns a list may hold, counted with their symmetric images: at first, and at most.
type room struct{ first, most int }

// usualRoom starts with enough for a random start. However good a first pattern is, it has some solution that
// is good in the other classes too, and to beat that takes a second from among the best 2^(2/3 rank) or so.
func usualRoom(q quarter) room {
	most := maxListed
	if len(q.images) >= 4 {
		most *= 2
	}
	enough := math.Exp2(float64(q.rank())*2/3) / 4
	return room{int(min(max(enough, 64), float64(most))), most}
}
