package quarters

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"relight/internal/base/poll"
)

// filter is a Bloom filter for the patterns of a list and their images. Every one of them passes, and
// few others do. A pattern has all its bits in one word, so a test reads the memory once.
//
// The hash is linear, so that of a pair's third pattern is the sum of a share from each of the two. Its
// high half chooses a slice of the filter, and its low half a word in that slice and the bits in that word.
type filter struct {
	hash       affine
	words      []uint64
	sliceCount int
	wordShift  int // takes the low half of a hash to a word of a slice
}

// masks are the sets of bits that a pattern may have in its word.
var masks = func() (masks [1 << 11]uint64) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range masks {
		for bits.OnesCount64(masks[i]) < maskBits {
			masks[i] |= 1 << rng.IntN(64)
		}
	}
	return masks
}()

func newFilter(ctx context.Context, q *quarter, l *list) (*filter, error) {
	wordBits := bits.Len(uint(max(count(l.levels)*len(q.images)-1, 0) / entriesPerWord))
	inSlice := min(wordBits, sliceBits)
	f := &filter{words: make([]uint64, 1<<wordBits), sliceCount: 1 << (wordBits - inSlice), wordShift: 32 - inSlice}
	rng := rand.New(rand.NewPCG(2, 2))
	columns := make([]uint64, q.rank())
	for i := range columns {
		columns[i] = rng.Uint64() >> (32 - (wordBits - inSlice))
	}
	f.hash = newAffine(0, columns)
	// Nearly every word misses the cache. In a loop of their own, many misses overlap.
	batch := make([]uint64, 0, batchEntries)
	err := eachImage(ctx, l.levels, q.images, func(pattern uint64, _ int) {
		batch = append(batch, f.hash.at(pattern))
		if len(batch) == batchEntries {
			f.add(batch)
			batch = batch[:0]
		}
	})
	f.add(batch)
	return f, err
}

func (f *filter) add(hashes []uint64) {
	for _, hash := range hashes {
		f.words[hash>>f.wordShift] |= masks[hash%uint64(len(masks))]
	}
}

// openFilter returns a filter that every pattern passes.
func openFilter() *filter { return &filter{words: []uint64{1<<64 - 1}, sliceCount: 1, wordShift: 32} }

func (f *filter) slice(i int) []uint64 {
	size := len(f.words) / f.sliceCount
	return f.words[i*size:][:size]
}

// firstPassing returns the index of the first of some hashes that passes a slice of a filter when another is
// added to it; or their number, if none does. Most of a join's time is spent here.
//
//go:noinline
func firstPassing(slice []uint64, wordShift int, hashes []uint32, added uint32) int {
	for i, hash := range hashes {
		hash ^= added
		if masks[hash%uint32(len(masks))]&^slice[uint64(hash)>>(wordShift&63)] == 0 {
			return i
		}
	}
	return len(hashes)
}

// eachImage visits the images of the patterns of some levels, by rising weight, until ctx ends.
func eachImage(ctx context.Context, levels []level, images []affine, visit func(pattern uint64, weight int)) error {
	for _, level := range levels {
		for i, pattern := range level.patterns {
			if i%pollEntries == 0 && poll.Err(ctx) != nil {
				return ctx.Err()
			}
			for j := range images {
				visit(images[j].at(pattern), level.weight)
			}
		}
	}
	return nil
}
