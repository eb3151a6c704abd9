package problem

import (
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
)

// Logicals narrows a distance to the words on which some logical operator is odd. Any other costs [NoLimit].
type Logicals struct {
	Rows []gf2.Vector
	// Stabilisers, if they are known, span the words that do not count. They list presses of the whole puzzle.
	Stabilisers [][]int32
	// Anchors, if it has any length, marks coordinates of which some lightest word of the whole problem holds one. A search
	// may leave out the other words. Its bound may then be false of one part, but the least over all parts is true.
	Anchors gf2.Vector
}

// Count reports whether a word does.
func (l *Logicals) Count(word gf2.Vector) bool { return slices.ContainsFunc(l.Rows, word.Dot) }

// restrict returns them on a part, with its lightest generator that counts. That is zero if none does.
func (l *Logicals) restrict(part *coset.Part) (*Logicals, gf2.Vector) {
	own, lightest := &Logicals{Stabilisers: l.Stabilisers}, gf2.NewVector(len(part.Coordinates))
	for _, row := range l.Rows {
		own.Rows = append(own.Rows, part.Take(row))
	}
	if l.Anchors.Len() > 0 {
		own.Anchors = part.Take(l.Anchors)
	}
	for i := range part.Dim() {
		if v := part.Basis.Row(i); (lightest.Weight() == 0 || v.Weight() < lightest.Weight()) && own.Count(v) {
			lightest = v.Clone()
		}
	}
	return own, lightest
}
