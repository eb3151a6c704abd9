package clusters

// A symmetry maps words to words, so a search needs only one column of each orbit as its first, and may close the earlier
// orbits. The same holds for pairs. Once a first and a second column have been searched, every word that holds any image of
// that pair has an image which was met. So from then on, including one column of such a pair closes the other.

import (
	"context"
	"slices"
	"sync"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/symmetry"
)

const (
	// A search of more than worthSymmetry gets findingSeconds to look for symmetries, or more if it has many columns.
	worthSymmetry           = 0.02
	findingSeconds          = 0.05
	findingSecondsPerColumn = 5e-6
	// maxPartners bounds the orbit of a pair, for each column.
	maxPartners = 16
)

type orbits struct {
	// firsts has one column of each orbit, and members all of them.
	firsts     []int32
	members    [][]int32
	generators []symmetry.Permutation
	pairs      *sync.Map // the orbits of those that were asked for
}

func (s *system) orbitsUnder(generators []symmetry.Permutation) orbits {
	o := orbits{generators: generators, pairs: new(sync.Map)}
	if s.isDistance {
		o.members = symmetry.Orbits(generators, len(s.ChecksOf))
	}
	// A word that counts holds a column of some logical operator, so only their orbits need be first. The anchors may be fewer.
	meeting := func(sets ...gf2.Vector) [][]int32 {
		return slices.DeleteFunc(slices.Clone(o.members), func(members []int32) bool {
			return !slices.ContainsFunc(members, func(column int32) bool {
				return slices.ContainsFunc(sets, func(set gf2.Vector) bool { return set.Get(int(column)) })
			})
		})
	}
	if l := s.Logicals; l != nil && l.Anchors.Len() > 0 && len(meeting(l.Anchors)) < len(meeting(l.Rows...)) {
		o.members = meeting(l.Anchors)
	} else if l != nil {
		o.members = meeting(l.Rows...)
	}
	for _, members := range o.members {
		o.firsts = append(o.firsts, members[0])
	}
	return o
}

// useSymmetry takes those of the graph's symmetries that keep the words which do not count. The stabilisers are in the
// graph so that they all do.
func (s *system) useSymmetry(ctx context.Context) {
	g := s.Graph()
	for _, word := range s.ownStabilizers() {
		g.Add(1<<63, word...)
	}
	generators := g.Generators(ctx, max(findingSeconds, findingSecondsPerColumn*float64(len(s.ChecksOf))))
	if s.Logicals != nil && len(generators) > 0 {
		isInSpan := s.logicalSpan(ctx)
		generators = slices.DeleteFunc(generators, func(p symmetry.Permutation) bool {
			return isInSpan == nil || slices.ContainsFunc(s.Logicals.Rows, func(row gf2.Vector) bool {
				image := row.Zero()
				for column := range row.Ones() {
					image.Flip(int(p[column]))
				}
				return !isInSpan(image)
			})
		})
	}
	if len(generators) > 0 {
		s.orbits = s.orbitsUnder(generators)
	}
}

// logicalSpan returns a test for the sums of checks and logical operators. Those say no more of a word than the operators do
// themselves. It returns nil if that would take too much memory.
func (s *system) logicalSpan(ctx context.Context) func(gf2.Vector) bool {
	rows := s.Logicals.Rows
	if int64(len(s.ColumnsOf)+len(rows))*int64(len(s.ChecksOf)) > coset.MaxBasisBits {
		return nil
	}
	span := gf2.NewMatrix(len(s.ColumnsOf)+len(rows), len(s.ChecksOf))
	for check, columns := range s.ColumnsOf {
		span.Row(check).Add(s.vectorOf(columns))
	}
	for i, row := range rows {
		span.Row(len(s.ColumnsOf) + i).Add(row)
	}
	pivots, _ := span.Echelon(ctx, 1) // ctx does not end
	return func(v gf2.Vector) bool {
		for i, pivot := range pivots {
			if v.Get(pivot) {
				v.Add(span.Row(i))
			}
		}
		return v.Weight() == 0
	}
}

// forbidPairs takes second columns that have been searched beside the first.
func (w *walker) forbidPairs(seconds []int32) {
	if w.partners == nil {
		w.partners = make([][]int32, len(w.columns))
	}
	for _, second := range slices.Clone(seconds) {
		for _, pair := range w.orbitOf([2]int32{w.cluster[0], second}) {
			w.partners[pair[0]], w.partners[pair[1]] = append(w.partners[pair[0]], pair[1]), append(w.partners[pair[1]], pair[0])
		}
	}
	w.closePartners(w.cluster[0])
}

func (s *system) orbitOf(first [2]int32) [][2]int32 {
	if known, ok := s.pairs.Load(first); ok {
		return known.([][2]int32)
	}
	orbit, seen := [][2]int32{first}, map[[2]int32]bool{{min(first[0], first[1]), max(first[0], first[1])}: true}
	for i := 0; i < len(orbit) && len(orbit) < maxPartners*len(s.ChecksOf); i++ {
		for _, p := range s.generators {
			a, b := p[orbit[i][0]], p[orbit[i][1]]
			if pair := [2]int32{min(a, b), max(a, b)}; !seen[pair] {
				seen[pair], orbit = true, append(orbit, pair)
			}
		}
	}
	s.pairs.Store(first, orbit)
	return orbit
}
