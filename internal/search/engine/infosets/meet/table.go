package meet

import (
	"iter"
	"math/bits"
)

// lanes is the number of entries that the assembly compares at once. It may read that many past the
// end of a bucket.
const lanes = 8

// table holds a list of entries, sorted into buckets by the low bits of their hashes.
type table struct {
	mask   uint64
	starts []uint32 // bucket b is the places from starts[b] up to starts[b+1]
	// words has the first word of every entry, then the second, and so on, each plane places long.
	words   []uint64
	plane   int
	ranks   []uint32 // where the entry at each place stood in the list
	fullest int      // the size of the largest bucket
}

// fill sorts a list into the table, by counting.
func (t *table) fill(list []uint64, width, keyBits int) {
	stride := 1 + width
	count := len(list) / stride
	mask := uint64(1)<<min(keyBits, bits.Len(uint(count/bucketSize))) - 1
	starts := resize(t.starts, int(mask)+2)
	clear(starts)
	for i := 0; i < len(list); i += stride {
		starts[list[i]&mask]++
	}
	var end, fullest uint32
	for bucket, size := range starts {
		fullest = max(fullest, size)
		end += size
		starts[bucket] = end
	}
	plane := count + lanes
	words := resize(t.words, plane*width)
	ranks := resize(t.ranks, count)
	for rank := count - 1; rank >= 0; rank-- {
		bucket := list[rank*stride] & mask
		place := starts[bucket] - 1
		starts[bucket] = place
		ranks[place] = uint32(rank)
		words[place] = list[rank*stride+1]
	}
	for i := 1; i < width; i++ {
		for place, rank := range ranks {
			words[i*plane+place] = list[int(rank)*stride+1+i]
		}
	}
	*t = table{mask, starts, words, plane, ranks, int(fullest)}
}

// near yields the ranks of the entries in the bucket of probe + offset that lie within the radius of it.
func (t *table) near(probe, offset []uint64, radius int) iter.Seq[int] {
	return func(yield func(int) bool) {
		bucket := (probe[0] ^ offset[0]) & t.mask
		for place := t.starts[bucket]; place < t.starts[bucket+1]; place++ {
			if t.distance(int(place), probe, offset) <= radius && !yield(int(t.ranks[place])) {
				return
			}
		}
	}
}

func (t *table) distance(place int, probe, offset []uint64) (distance int) {
	for i := 1; i < len(offset); i++ {
		distance += bits.OnesCount64(t.words[place] ^ probe[i] ^ offset[i])
		place += t.plane
	}
	return distance
}

// countMissesGo counts the probes at the start of a list for which near would yield nothing.
func (t *table) countMissesGo(probes, offset []uint64, radius int) (skipped int) {
	for ; len(probes) > 0; probes = probes[len(offset):] {
		bucket := (probes[0] ^ offset[0]) & t.mask
		start := int(t.starts[bucket])
		first := probes[1] ^ offset[1]
		for i, word := range t.words[start:t.starts[bucket+1]] {
			if bits.OnesCount64(word^first) <= radius && t.distance(start+i, probes, offset) <= radius {
				return skipped
			}
		}
		skipped++
	}
	return skipped
}
