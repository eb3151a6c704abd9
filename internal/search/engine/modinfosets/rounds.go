package modinfosets

import (
	"context"
	"math"
	"slices"

	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/memory"
)

// maxInfosetBytes bounds the rows of all the information sets of a part.
const maxInfosetBytes = memory.Budget / 8

// schedule chooses the rounds, always the quickest next.
type schedule struct {
	*problem.Modular
	sets []*scheduled
	// unused holds the coordinates that no set has counted, and used the others.
	unused, used []int32
	// bound is the least weight of a solution that the rounds so far do not visit.
	bound int
	// spent is the estimate for those rounds, and for making their sets.
	spent float64
}

type scheduled struct {
	*infoset
	height int     // of its next round
	next   float64 // the seconds of that round
}

func newSchedule(p *problem.Modular) *schedule {
	s := &schedule{Modular: p, bound: p.Part.Floor(p.Base, p.Costs.At)}
	s.unused, s.used = byCost(p, coset.Range(len(p.Base)))
	return s
}

// byCost parts the coordinates that cost something from those that can count towards no height.
func byCost(p *problem.Modular, coordinates []int32) (dear, free []int32) {
	for _, coordinate := range coordinates {
		if p.Costs.At(int(coordinate)) > 0 {
			dear = append(dear, coordinate)
		} else {
			free = append(free, coordinate)
		}
	}
	return dear, free
}

// infosetsThatFit returns how many information sets the memory allows.
func infosetsThatFit(part *zmod.Part) int {
	return maxInfosetBytes / part.Dim() / (len(part.Coordinates) + 64)
}

// advance returns the set of the next round, with its height. There is none if that round would end after some
// seconds in all, or if every solution has been visited.
func (s *schedule) advance(ctx context.Context, seconds float64) (*infoset, int, error) {
	for s.bound < problem.NoLimit {
		quickest := &scheduled{next: math.Inf(1)}
		for _, set := range s.sets {
			if set.next < quickest.next {
				quickest = set
			}
		}
		making := math.Inf(1)
		if (len(s.unused) > 0 || len(s.sets) == 0) && len(s.sets) < infosetsThatFit(s.Part) {
			making = infosetSeconds(s.Part)
		}
		next := min(making, quickest.next)
		if s.spent+next > seconds || math.IsInf(next, 1) {
			break
		}
		s.spent += next
		if making < quickest.next {
			if err := s.addSet(ctx); err != nil {
				return nil, 0, err
			}
			continue
		}
		s.bound++
		if quickest.height == quickest.tallest() {
			s.bound = problem.NoLimit
		}
		quickest.height++
		quickest.next = quickest.seconds(quickest.height)
		return quickest.infoset, quickest.height - 1, nil
	}
	return nil, 0, nil
}

func (s *schedule) addSet(ctx context.Context) error {
	set, err := newInfoset(ctx, s.Modular, slices.Concat(s.unused, s.used), len(s.unused))
	if err != nil {
		return err
	}
	counted := make([]bool, len(s.Base))
	for _, row := range set.rows[:set.own] {
		counted[row.coordinate] = true
		s.used = append(s.used, row.coordinate)
	}
	s.unused = slices.DeleteFunc(s.unused, func(coordinate int32) bool { return counted[coordinate] })
	s.sets = append(s.sets, &scheduled{infoset: set, next: set.seconds(0)})
	return nil
}

// visitedBefore reports whether a set other than the current one has had the round that visits a solution.
func (s *schedule) visitedBefore(current *infoset, x zmod.Vector) bool {
	return slices.ContainsFunc(s.sets, func(set *scheduled) bool {
		return set.infoset != current && set.heightOf(x) < set.height
	})
}
