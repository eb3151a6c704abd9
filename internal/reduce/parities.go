package reduce

import "relight/gf2"

// Lines is what the row-and-column rule knows of its solutions.
type Lines struct {
	// Wrong marks the bulbs to mend, and Present those that exist; it is nil if all do.
	Wrong, Present *gf2.Matrix

	system *lineSystem
	parity []uint64 // of each line in the coset's base: 0 or 1
}

func (l *Lines) pressSet() *gf2.Matrix {
	height := l.Wrong.Rows()
	columns := pack(l.Wrong.Cols(), func(j int) uint8 { return uint8(l.parity[height+j]) })
	x := l.Wrong.Clone()
	for i := range height {
		row := x.Row(i)
		row.Add(columns)
		if l.parity[i] == 1 {
			row.Invert()
		}
		if l.Present != nil {
			for k, word := range l.Present.Row(i).Words() {
				row.Words()[k] &= word
			}
		}
	}
	return x
}

// OddLines says of each row, and then of each column, whether it has an odd
// number of ones.
func OddLines(m *gf2.Matrix) []bool {
	odd := make([]bool, m.Rows()+m.Cols())
	columns := gf2.NewVector(m.Cols())
	for i := range m.Rows() {
		odd[i] = m.Row(i).Weight()%2 == 1
		columns.Add(m.Row(i))
	}
	for j := range columns.Ones() {
		odd[m.Rows()+j] = true
	}
	return odd
}

// Equation says that some unknowns have an odd sum, or an even one.
type Equation struct {
	Unknowns []int
	Odd      bool
}

// Equations returns what elimination has left of the line parities. The unknowns
// are the rows, then the columns, then so many free bits.
func (l *Lines) Equations() (equations []Equation, freeBits int) {
	s := l.system
	freeBits = s.sums.Nullity()
	// Each class has a quantity, its sum or that of the lines that cross it,
	// which depends on some of the free bits.
	depends := make([][]int, len(s.classes))
	for bit := range freeBits {
		sums := s.sums.Kernel(bit)
		for a, class := range s.classes {
			if class.odd && sums.Get(a) || !class.odd && s.crosses.Row(a).Dot(sums) {
				depends[a] = append(depends[a], s.height+s.width+bit)
			}
		}
	}
	add := func(a int, lines ...int32) {
		var e Equation
		for _, line := range lines {
			e.Unknowns = append(e.Unknowns, int(line))
			e.Odd = e.Odd != (l.parity[line] == 1)
		}
		e.Unknowns = append(e.Unknowns, depends[a]...)
		equations = append(equations, e)
	}
	for a, class := range s.classes {
		if class.odd {
			add(a, class.lines...)
			continue
		}
		for _, line := range class.lines {
			add(a, line)
		}
	}
	return equations, freeBits
}
