package clusters

// A lightest word holds at most half of any trivial word, or adding that would make it lighter. Where it holds just half, the
// other half does as well, and only one of the two need be searched. Each column gets a small random surcharge to choose
// between them: of the lightest words that start with the same two columns, one has the least surcharge in all.
//
// A quantum code brings its stabilizers. A circuit has a great many trivial words of three or four columns, as an error can be
// moved through a gate. Those are found here, and come down to pairs of columns that no word needs together.

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"relight/internal/base/lists"
	"relight/internal/base/memory"
)

const (
	// A trivial word of more than maxTrivial columns is seldom half in a cluster. Their surcharges are less than a cost of 1.
	maxTrivial    = 16
	maxSurcharge  = 1 << 10
	surchargeUnit = maxTrivial * maxSurcharge
	// maxPairs bounds those that are looked at.
	maxPairs = memory.Budget >> 9
)

type trivialWords struct {
	// charged is the cost of each column with its surcharge.
	charged []int64
	// stabilizers lists the columns of each, the dearest first, and stabilizersOf those of each column. Half is by stabilizer.
	stabilizers, stabilizersOf [][]int32
	half                       []int64
	// A column excludes those that needless lists for it. With those of dearer, no surcharge is needed for that.
	needless, dearer [][]int32
}

func (s *system) findTrivial() (t trivialWords) {
	rng, n := rand.NewPCG(1, 2), len(s.ChecksOf)
	t.stabilizersOf = make([][]int32, n)
	for column := range n {
		t.charged = append(t.charged, int64(s.costs.At(column))*surchargeUnit+int64(rng.Uint64()%maxSurcharge))
	}
	for _, word := range s.ownStabilizers() {
		if len(word) > maxTrivial {
			continue
		}
		total := int64(0)
		for _, column := range word {
			t.stabilizersOf[column], total = append(t.stabilizersOf[column], int32(len(t.half))), total+t.charged[column]
		}
		slices.SortFunc(word, func(a, b int32) int { return cmp.Compare(t.charged[b], t.charged[a]) })
		t.stabilizers, t.half = append(t.stabilizers, word), append(t.half, total/2)
	}
	if s.Logicals != nil && s.Logicals.Stabilisers == nil && len(s.Logicals.Rows) <= 64 && s.cheapestColumn > 0 {
		t.needless, t.dearer = s.findNeedless(t.charged)
	}
	return t
}

// ownStabilizers returns them in the coordinates of the problem. What a stabilizer has in one part is a trivial word too.
func (s *system) ownStabilizers() (words [][]int32) {
	for i := 0; s.Logicals != nil && i < len(s.Logicals.Stabilisers); i++ {
		var own []int32
		for _, column := range s.Logicals.Stabilisers[i] {
			if s.IsWhole() {
				own = append(own, column)
			} else if coordinate, found := slices.BinarySearch(s.Part.Coordinates, column); found {
				own = append(own, int32(coordinate))
			}
		}
		if own != nil {
			words = append(words, own)
		}
	}
	return words
}

// findNeedless looks among the pairs that share a check for those whose sum a column or another pair has for less.
func (s *system) findNeedless(charged []int64) (needless, dearer [][]int32) {
	type sum struct{ hash, label uint64 }
	type maker struct {
		a, b    int32 // b is -1 for one column
		charged int64
	}
	labels, cheapest, pairs := s.labels(), map[sum]maker{}, []maker(nil)
	sumOf := func(m maker) sum {
		if m.b < 0 {
			return sum{s.hashes[m.a], labels[m.a]}
		}
		return sum{s.hashes[m.a] ^ s.hashes[m.b], labels[m.a] ^ labels[m.b]}
	}
	keep := func(m maker) {
		if other, known := cheapest[sumOf(m)]; !known || m.charged < other.charged {
			cheapest[sumOf(m)] = m
		}
	}
	pairedWith := make([]int32, len(s.ChecksOf))
	for a := range int32(len(s.ChecksOf)) {
		keep(maker{a, -1, charged[a]})
		for _, check := range s.ChecksOf[a] {
			for _, b := range s.ColumnsOf[check] {
				if b > a && pairedWith[b] != a+1 && len(pairs) < maxPairs {
					pairs, pairedWith[b] = append(pairs, maker{a, b, charged[a] + charged[b]}), a+1
					keep(pairs[len(pairs)-1])
				}
			}
		}
	}
	needless, dearer = make([][]int32, len(s.ChecksOf)), make([][]int32, len(s.ChecksOf))
	var odd []int32
	for _, pair := range pairs {
		other := cheapest[sumOf(pair)]
		if other.charged >= pair.charged {
			continue
		}
		// Equal hashes are no proof, so the checks are compared.
		odd = odd[:0]
		for _, column := range []int32{pair.a, pair.b, other.a, other.b} {
			if column >= 0 {
				odd = append(odd, s.ChecksOf[column]...)
			}
		}
		isTrivial := len(lists.Odd(odd)) == 0
		if isTrivial {
			needless[pair.a], needless[pair.b] = append(needless[pair.a], pair.b), append(needless[pair.b], pair.a)
		}
		if isTrivial && other.charged/surchargeUnit < pair.charged/surchargeUnit {
			dearer[pair.a], dearer[pair.b] = append(dearer[pair.a], pair.b), append(dearer[pair.b], pair.a)
		}
	}
	return needless, dearer
}

// load adds a column of the cluster to its stabilizers, or with the sign -1 takes it away again. The first two columns must stay
// in the word, so they count for less than any surcharge could make up.
func (w *walker) load(depth int, column int32, sign int64) {
	charged := w.charged[column]
	if depth < 2 {
		charged -= surchargeUnit / 2
	}
	for _, stabilizer := range w.stabilizersOf[column] {
		w.room[stabilizer] -= sign * charged
	}
}

// closeNeedless closes the columns that no word needs beside the cluster, now that it has one more.
func (w *walker) closeNeedless(depth int, column int32) {
	for _, stabilizer := range w.stabilizersOf[column] {
		for _, other := range w.stabilizers[stabilizer] {
			if w.charged[other] <= w.room[stabilizer] || depth == 0 {
				break
			}
			w.close(other)
		}
	}
	excluded := w.needless
	if depth < 2 {
		excluded = w.dearer
	}
	if excluded != nil {
		for _, other := range excluded[column] {
			w.close(other)
		}
	}
}
