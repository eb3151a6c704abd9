package infosets

// The information sets should overlap as little as they can. Each new one is therefore made of the
// coordinates that the earlier ones use least. The sets are the bases of a matroid, so the greedy way
// finds the best: go through the coordinates from the least used, and exchange each for the most used
// one that it can replace.

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
)

// sets is a growing sequence of information sets, and a systematic form that moves among them.
type sets struct {
	*form
	// coordinates lists those that vary. They are shuffled, as neighbours on a board are often dependent.
	coordinates []int
	rng         *rand.Rand
	fixed       int     // the weight of every solution at the other coordinates
	density     float64 // the share of ones in the basis, outside the information set

	chosen   [][]int
	uses     []int     // for each coordinate, the number of sets that hold it
	overlaps []overlap // of the first set, of the first two, and so on
}

// overlap counts, at index u, the coordinates that lie in just u of some sets.
type overlap []int

// maxOnes returns the most ones that a vector of the given weight can have in all the sets together.
func (o overlap) maxOnes(weight int) (ones int) {
	for uses := len(o) - 1; uses > 0; uses-- {
		taken := min(weight, o[uses])
		ones += uses * taken
		weight -= taken
	}
	return ones
}

// leastWeight returns a weight below which no vector has a given number of ones in all the sets together.
func (o overlap) leastWeight(ones int) (weight int) {
	for uses := len(o) - 1; uses > 0 && ones > 0; uses-- {
		taken := min((ones+uses-1)/uses, o[uses])
		ones -= uses * taken
		weight += taken
	}
	return weight
}

// newSets starts a sequence. Unless all the optima are wanted, it may leave out some that others tie with.
func newSets(p *problem.Binary, all bool) *sets {
	s := &sets{form: newForm(p), rng: rand.New(rand.NewPCG(1, 1)), uses: make([]int, p.Base.Len())}
	if p.Objective == problem.Weight && !all {
		s.dropDuplicates()
	}
	varying := s.varying()
	s.coordinates = slices.Collect(varying.Ones())
	for coordinate := range s.solution.Ones() {
		if !varying.Get(coordinate) {
			s.fixed++
		}
	}
	ones := 0
	for i := range s.nullity() {
		ones += s.basis.Row(i).Weight() - 1
	}
	s.density = float64(ones) / max(float64(s.nullity())*float64(s.redundancy()), 1)
	s.restart()
	return s
}

// restart begins a new sequence, with the form's information set.
func (s *sets) restart() {
	s.rng.Shuffle(len(s.coordinates), func(i, j int) {
		s.coordinates[i], s.coordinates[j] = s.coordinates[j], s.coordinates[i]
	})
	s.chosen = nil
	s.overlaps = nil
	clear(s.uses)
	s.record()
}

func (s *sets) nullity() int { return len(s.pivots) }

// redundancy returns the number of coordinates that vary and lie outside an information set.
func (s *sets) redundancy() int { return len(s.coordinates) - s.nullity() }

// record adds the form's information set to the sequence.
func (s *sets) record() {
	for _, pivot := range s.pivots {
		s.uses[pivot]++
	}
	counts := make(overlap, slices.Max(s.uses)+1)
	for _, coordinate := range s.coordinates {
		counts[s.uses[coordinate]]++
	}
	s.chosen = append(s.chosen, slices.Clone(s.pivots))
	s.overlaps = append(s.overlaps, counts)
}

// extend adds one more set to the sequence.
func (s *sets) extend(ctx context.Context) error {
	set := s.set()
	maxUses := s.maxUsesInSet()
	for uses := 0; uses < maxUses; uses++ {
		for _, coordinate := range s.coordinates {
			if s.uses[coordinate] != uses || uses >= maxUses || set.Get(coordinate) {
				continue
			}
			if err := poll.Err(ctx); err != nil {
				return err
			}
			if i := s.maxUsedAt(coordinate); s.uses[s.pivots[i]] > uses {
				s.exchange(i, coordinate)
				maxUses = s.maxUsesInSet()
			}
		}
	}
	s.record()
	return nil
}

func (s *sets) maxUsesInSet() (most int) {
	for _, pivot := range s.pivots {
		most = max(most, s.uses[pivot])
	}
	return most
}

// maxUsedAt returns the basis vector with the most used pivot, among those that are one at a coordinate.
func (s *sets) maxUsedAt(coordinate int) (vector int) {
	most := -1
	for i, pivot := range s.pivots {
		if s.uses[pivot] > most && s.basis.Row(i).Get(coordinate) {
			most = s.uses[pivot]
			vector = i
		}
	}
	return vector
}

// moveTo makes the form systematic on a set of the sequence. The form is then the same whatever it
// was before, but for the order of its vectors.
func (s *sets) moveTo(ctx context.Context, index int) error {
	goal := gf2.NewVector(s.basis.Cols())
	for _, pivot := range s.chosen[index] {
		goal.Flip(pivot)
	}
	for i, pivot := range s.pivots {
		if goal.Get(pivot) {
			continue
		}
		if err := poll.Err(ctx); err != nil {
			return err
		}
		// No vector of the kernel is zero on a whole information set.
		s.exchange(i, firstCommonOne(s.basis.Row(i), goal))
	}
	return nil
}

func firstCommonOne(a, b gf2.Vector) int {
	for i, word := range a.Words() {
		if common := word & b.Words()[i]; common != 0 {
			return 64*i + bits.TrailingZeros64(common)
		}
	}
	panic("infosets: a set of the sequence is no information set")
}
