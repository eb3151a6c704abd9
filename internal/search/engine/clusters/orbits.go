package clusters

// A symmetry maps words to words, so a search needs only one column of each orbit as its first, and may close the earlier
// orbits. The same holds for pairs. Once a first and a second column have been searched, every word that holds any image of
// that pair has an image which was met. So from then on, including one column of such a pair closes the other.

import (
	"context"
	"slices"
	"sync"

	"relight/gf2"
	"relight/internal/algebra/symmetry"
)

const (
	// A search of more than worthSymmetry gets findingSeconds to look for symmetries.
	worthSymmetry  = 0.02
	findingSeconds = 0.05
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
	generators := slices.DeleteFunc(g.Generators(ctx, findingSeconds), func(p symmetry.Permutation) bool {
		return s.Logicals != nil && !s.keepsLogicals(ctx, p)
	})
	if len(generators) > 0 {
		s.orbits = s.orbitsUnder(generators)
	}
}

// keepsLogicals reports whether the images of the logical operators say nothing more of a word than they do themselves.
func (s *system) keepsLogicals(ctx context.Context, p symmetry.Permutation) bool {
	rows, basis := s.Logicals.Rows, s.Part.Basis
	both := gf2.NewMatrix(2*len(rows), basis.Rows())
	rank := func(first int, move func(int) int) int {
		for i, row := range rows {
			moved := row.Zero()
			for coordinate := range row.Ones() {
				moved.Flip(move(coordinate))
			}
			for k := range basis.Rows() {
				both.Row(first+i).Set(k, moved.Dot(basis.Row(k)))
			}
		}
		pivots, _ := both.Clone().Echelon(ctx, 1) // ctx does not end
		return len(pivots)
	}
	return rank(0, func(i int) int { return i }) == rank(len(rows), func(i int) int { return int(p[i]) })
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
