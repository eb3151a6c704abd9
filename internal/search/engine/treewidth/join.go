package treewidth

// Filling the table of one join. It goes block by block. For each choice among the inner directions in
// turn, it adds the entries of the two children, and keeps the sums that are lower than those so far.

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"relight/internal/search/engine"
)

const (
	// laneBits sizes a group of entries, which is one vector register.
	laneBits = 3
	lanes    = 1 << laneBits
)

// These are blocks of weights above any that occur, even if they are read as signed.
var (
	unreached32 = slices.Repeat([]uint32{math.MaxInt32}, 1<<blockBits)
	unreached64 = slices.Repeat([]uint64{math.MaxInt64}, 1<<blockBits)
)

// joining is one join at work. Its blocks depend on nothing but the two children.
type joining[W weight] struct {
	left, right, joined []W
	outer, inner        []direction
	// choices has bit k of the choice of entry e in word e/64·len(inner) + k, at bit e%64. It starts as zero.
	choices []uint64
	// allTies says that choices is to hold all the best ones instead, as [tracedJoin.best] reads them.
	allTies bool
}

func (j *joining[W]) blocks() int { return max(len(j.joined)>>blockBits, 1) }

func (j joining[W]) fillInTasks(ctx context.Context, limits *engine.Limits) error {
	each := min(max(1<<(taskBits-blockBits)>>len(j.inner), 1), j.blocks())
	return limits.InParallel(ctx, j.blocks()/each, func() func(int) {
		f := new(filler[W])
		return func(task int) { f.fill(ctx, &j, task*each, each) }
	})
}

// filler is the scratch space of one thread.
type filler[W weight] struct {
	block
	spare [2][1 << blockBits]W
}

// block says where the entries of a block read the two children.
type block struct {
	// The index that an entry reads is the sum of its block's, its group's and its lane's.
	leftLanes, rightLanes [lanes]uint32
	groups                [1 << (blockBits - laneBits)]direction
	// lowered has a bit for each entry of the block that the last choice has lowered.
	lowered [1 << (blockBits - 6)]uint64
}

// fill computes some blocks. If ctx ends, it may leave them wrong.
func (f *filler[W]) fill(ctx context.Context, j *joining[W], firstBlock, count int) {
	low := min(len(j.outer), blockBits)
	f.prepare(j.outer[:low])
	unreached, narrow := any(&unreached32).(*[]W)
	if !narrow {
		unreached = any(&unreached64).(*[]W)
	}
	for block := firstBlock; block < firstBlock+count; block++ {
		weights := j.joined[block<<low:][:1<<low]
		lowered := f.lowered[:max(len(weights)/64, 1)]
		copy(weights, *unreached)
		start := sumOf(j.outer[low:], uint64(block))
		f.lower(weights, j.left, j.right, start)
		// A Gray code steps through the other choices.
		for i := uint64(1); i>>len(j.inner) == 0 && !stopped(ctx, int(i)); i++ {
			start = start.add(j.inner[bits.TrailingZeros64(i)])
			f.lower(weights, j.left, j.right, start)
			for word, entries := range lowered {
				if entries != 0 && !j.allTies {
					record(j.choices[(block*len(f.lowered)+word)*len(j.inner):][:len(j.inner)], entries, i^i>>1)
				}
			}
		}
		if j.allTies && len(j.inner) > 0 {
			f.markTies(ctx, j, block<<low, weights, sumOf(j.outer[low:], uint64(block)))
		}
	}
}

// prepare takes the directions within a block.
func (f *block) prepare(directions []direction) {
	inGroup := min(len(directions), laneBits)
	for lane := 1; lane < 1<<inGroup; lane++ {
		d := directions[bits.TrailingZeros(uint(lane))]
		f.leftLanes[lane] = f.leftLanes[lane&(lane-1)] ^ uint32(d.left)
		f.rightLanes[lane] = f.rightLanes[lane&(lane-1)] ^ uint32(d.right)
	}
	for group := 1; group < 1<<(len(directions)-inGroup); group++ {
		f.groups[group] = f.groups[group&(group-1)].add(directions[inGroup+bits.TrailingZeros(uint(group))])
	}
}

// lowerGo tries one choice for each entry of a block, whose first entry reads the children at start.
func (f *filler[W]) lowerGo(weights, left, right []W, start direction) {
	clear(f.lowered[:max(len(weights)/64, 1)])
	for first := 0; first < len(weights); first += lanes {
		group := start.add(f.groups[first/lanes])
		entries := weights[first:min(first+lanes, len(weights))]
		var lowered W
		for lane, old := range entries {
			weight := left[uint32(group.left)^f.leftLanes[lane]] + right[uint32(group.right)^f.rightLanes[lane]]
			entries[lane] = min(old, weight)
			lowered |= (weight - old) >> (8*unsafe.Sizeof(old) - 1) << lane
		}
		f.lowered[first/64] |= uint64(lowered) << (first % 64)
	}
}

// record notes a choice for some of 64 entries.
func record(words []uint64, entries, choice uint64) {
	for k := range words {
		words[k] = words[k]&^entries | entries&-(choice>>k&1)
	}
}

// recorded returns the choice of an entry, among a given number of inner directions.
func recorded(choices []uint64, inner int, entry uint64) (choice uint64) {
	for k, word := range choices[int(entry/64)*inner:][:inner] {
		choice |= word >> (entry % 64) & 1 << k
	}
	return choice
}
