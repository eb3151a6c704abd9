package infosets

// Stern's search for a light word of a small code, on a walk through its information sets as Canteaut and Chabaud proposed. A
// light word may have just two positions in each half of the set, and none in a short window of the others. Two lists of pairs
// that agree on the window find every such word.

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"relight/gf2"
)

// maxHalf bounds the positions of a half. Beyond that, more steps are worth more than longer lists.
const maxHalf = 160

// stern is a code in systematic form. It keeps only what its vectors have outside the information set.
type stern struct {
	// vectors has width words for each free position: the bound positions that go with it, and last its label.
	vectors     []uint64
	width       int
	free, bound []int32
	// isLabelled says that a word counts only if its label is not zero.
	isLabelled bool

	heads, next []int32
	pairs       [][2]uint8
}

// newStern takes the checks, with a label for each position or none. It returns nil if no word counts.
func newStern(ctx context.Context, checks *gf2.Matrix, labels []uint64) *stern {
	pivots, err := checks.Echelon(ctx, 1)
	if err != nil {
		return nil
	}
	s, columns, counts := &stern{width: (len(pivots)+63)/64 + 1, isLabelled: labels != nil}, checks.Transpose(), false
	for position := range checks.Cols() {
		if len(s.bound) < len(pivots) && pivots[len(s.bound)] == position {
			s.bound = append(s.bound, int32(position))
			continue
		}
		label := uint64(0)
		if labels != nil {
			label = labels[position]
			for row := range columns.Row(position).Ones() {
				label ^= labels[pivots[row]]
			}
		}
		s.vectors = append(append(s.vectors, columns.Row(position).Words()[:s.width-1]...), label)
		s.free, counts = append(s.free, int32(position)), counts || label != 0 || labels == nil
	}
	if !counts {
		return nil
	}
	s.vectors = append(s.vectors, make([]uint64, s.width)...) // a zero vector, so that a pair may be less than one
	return s
}

func (s *stern) vector(i int) []uint64 { return s.vectors[i*s.width:][:s.width] }

// exchange trades a random free position for a bound one of its vector.
func (s *stern) exchange(rng *rand.Rand) {
	i, row := rng.IntN(len(s.free)), rng.IntN(max(len(s.bound), 1))
	from := s.vector(i)
	for end := row + min(len(s.bound), 256); row < end; row++ {
		at := row % len(s.bound)
		if from[at/64]>>(at%64)&1 == 0 {
			continue
		}
		from[at/64] ^= 1 << (at % 64) // the others keep that bit, which now stands for the position that was free
		for k := range s.free {
			if to := s.vector(k); k != i && to[at/64]>>(at%64)&1 == 1 {
				for j, word := range from {
					to[j] ^= word
				}
			}
		}
		from[at/64] ^= 1 << (at % 64)
		s.free[i], s.bound[at] = s.bound[at], s.free[i]
		return
	}
}

// step moves on, and shows each word that it meets with at most so many positions. Found returns the new limit. Step returns
// about the seconds that it took.
func (s *stern) step(rng *rand.Rand, limit int, found func(positions []int32) int) (seconds float64) {
	exchanges := 1 + min(len(s.free), len(s.bound))/12
	for range exchanges {
		s.exchange(rng)
	}
	zero, size := len(s.free), min((len(s.free)+1)/2, maxHalf)
	var halves [2][]int
	for i, position := range rng.Perm(len(s.free))[:min(2*size, len(s.free))] {
		halves[i%2] = append(halves[i%2], position)
	}
	left, right := append(halves[0], zero, zero), append(halves[1], zero, zero)
	// The window is so long that about one pair of a list agrees with each of the other.
	window := min(bits.Len(uint(size*size/2)), len(s.bound))
	keys := func(half []int, first int) (keys []int) {
		for _, i := range half {
			v := s.vector(i)
			keys = append(keys, int(v[first/64]>>(first%64)|v[min(first/64+1, s.width-1)]<<(64-first%64))&(1<<window-1))
		}
		return keys
	}
	first := rng.IntN(len(s.bound) - window + 1)
	leftKeys, rightKeys := keys(left, first), keys(right, first)
	s.heads, s.next, s.pairs = append(s.heads[:0], make([]int32, 1<<window)...), append(s.next[:0], 0), append(s.pairs[:0], [2]uint8{})
	for a := range left {
		for b := range a {
			key := leftKeys[a] ^ leftKeys[b]
			s.next, s.pairs = append(s.next, s.heads[key]), append(s.pairs, [2]uint8{uint8(a), uint8(b)})
			s.heads[key] = int32(len(s.next) - 1)
		}
	}

	// Sparse vectors agree far too often, so the matches are bounded.
	matches, label := 0, s.width-1
	for c := 0; c < len(right) && matches < 8*len(s.pairs); c++ {
		for d := range c {
			for i := s.heads[rightKeys[c]^rightKeys[d]]; i != 0; i = s.next[i] {
				four := [4]int{left[s.pairs[i][0]], left[s.pairs[i][1]], right[c], right[d]}
				p, q, u, v := s.vector(four[0]), s.vector(four[1]), s.vector(four[2]), s.vector(four[3])
				weight := 1
				for j := 0; j < label && weight <= limit; j++ {
					weight += bits.OnesCount64(p[j] ^ q[j] ^ u[j] ^ v[j])
				}
				if matches++; weight <= limit && (!s.isLabelled || p[label]^q[label]^u[label]^v[label] != 0) {
					limit = s.show(four, limit, found)
				}
			}
		}
	}
	return 1e-6 + 1e-9*float64(exchanges*len(s.free)*(4+s.width)+8*len(s.pairs)+12*matches+8*len(s.free))
}

func (s *stern) show(four [4]int, limit int, found func([]int32) int) int {
	var positions []int32
	sum := gf2.NewVector(64 * (s.width - 1))
	for _, i := range four {
		if i < len(s.free) {
			positions = append(positions, s.free[i])
			for j := range sum.Words() {
				sum.Words()[j] ^= s.vector(i)[j]
			}
		}
	}
	if len(positions) == 0 || len(positions)+sum.Weight() > limit {
		return limit
	}
	for row := range sum.Ones() {
		positions = append(positions, s.bound[row])
	}
	return found(positions)
}
