package problem

import (
	"relight/gf2"
	"relight/internal/algebra/symmetry"
)

// Incidence is the sparse parity-check matrix of a problem for two states. Its columns are the problem's own coordinates, and
// its checks are the bulbs that those toggle.
type Incidence struct {
	ColumnsOf, ChecksOf [][]int32
	// Syndrome holds the checks that a solution toggles.
	Syndrome gf2.Vector
	Costs    Costs
}

// IncidenceOf returns nil if there are no sparse equations, or if the columns have more than so many checks on average.
func IncidenceOf(p *Binary, meanWeight int) *Incidence {
	equations := p.Shape.Equations
	if equations == nil {
		return nil
	}
	// The lists are cut from two arrays, as a list of its own for each of a million columns would take far longer.
	var entries, degrees []int32
	ends := make([]int, p.Base.Len())
	numbers, scratch := map[int32]int32{}, equations.NewScratch()
	for column := range ends {
		for _, bulb := range equations.BulbsOf(int32(p.Press(column)), scratch) {
			check, known := numbers[bulb]
			if !known {
				check, degrees = int32(len(degrees)), append(degrees, 0)
				numbers[bulb] = check
			}
			degrees[check]++
			entries = append(entries, check)
		}
		if len(entries) > meanWeight*len(ends) {
			return nil
		}
		ends[column] = len(entries)
	}
	s := Incidence{ColumnsOf: make([][]int32, len(degrees)), ChecksOf: make([][]int32, len(ends))}
	room := make([]int32, len(entries))
	for check, degree := range degrees {
		s.ColumnsOf[check], room = room[:0:degree], room[degree:]
	}
	start := 0
	for column, end := range ends {
		s.ChecksOf[column], start = entries[start:end:end], end
		for _, check := range s.ChecksOf[column] {
			s.ColumnsOf[check] = append(s.ColumnsOf[check], int32(column))
		}
	}
	return s.For(p)
}

// For returns the same matrix with the syndrome and the costs of another problem on the same coordinates.
func (s Incidence) For(p *Binary) *Incidence {
	s.Syndrome, s.Costs = gf2.NewVector(len(s.ColumnsOf)), p.Costs
	for column := range p.Base.Ones() {
		for _, check := range s.ChecksOf[column] {
			s.Syndrome.Flip(int(check))
		}
	}
	return &s
}

// Graph is the Tanner graph: a vertex for each column and then for each check. Its symmetries keep the solutions and their costs.
func (s *Incidence) Graph() (g symmetry.Graph) {
	for column := range s.ChecksOf {
		g.Add(uint64(2 + s.Costs.At(column)))
	}
	for check, columns := range s.ColumnsOf {
		g.Add(s.Syndrome.Words()[check/64]>>(check%64)&1, columns...)
	}
	return g
}
