package modsweep

// Weighing every solution by itself would cost the whole length of the board each time. But once all
// except a few generators have their multiples, coordinates that those few treat alike move together: each is
// shifted by the same amount. Such a class needs only a table of its weight for each shift. Choosing the next
// generator's multiple merges classes, by adding their tables, until one number is left: the weight.
//
// With r generators to go there are about as many classes as solutions to come, and never more than there
// are coordinates. So a solution costs a few additions for each generator, however long the board is. It is the
// Walsh–Hadamard transform's saving, in whole numbers. Columns that differ by a unit factor share a class, as
// their shifts differ by that factor too.

import "relight/internal/algebra/zmod"

// class is a set of coordinates that the remaining generators treat alike. Its shift is always a multiple of its
// step, and its table has a cell for each such shift. Class 0 holds the coordinates that no longer move.
type class struct {
	parent int32 // the class that it merges into
	entry  uint8 // of the generator whose choice merges it
	step   uint8
	first  int32 // its first cell
}

// level says how the choice of one generator's multiple turns the tables into the next ones.
type level struct {
	cells int
	// summands says, for each cell of the next tables, how many cells of these add up to it. None is 0.
	summands []uint8
	// sources lists those cells, for each multiple of the generator.
	sources [][]int32
}

// classes holds the levels of some generators. Level 0 is the single cell of the weight, and level r is
// merged by the choice of generator r-1.
type classes struct {
	levels []level
	top    []class
	// A coordinate is shifted by its unit times the shift of its class at the top level.
	classOf []int32
	unitOf  []uint8
}

func classify(part *zmod.Part, generators []zmod.Generator) *classes {
	m := part.Modulus
	s := &classes{
		levels: []level{{cells: 1}}, top: []class{{step: uint8(m)}},
		classOf: make([]int32, len(part.Coordinates)), unitOf: make([]uint8, len(part.Coordinates)),
	}
	for i := range s.unitOf {
		s.unitOf[i] = 1
	}
	for _, g := range generators {
		parents := s.top
		cells := s.refine(m, part.Dense(g))
		s.levels = append(s.levels, mergers(m, g.Order, parents, s.top, cells))
	}
	return s
}

// refine splits the classes by the entries of one more generator, and returns the number of cells.
func (s *classes) refine(m zmod.Modulus, entries zmod.Vector) (cells int) {
	// A coordinate may change to any unit that gives the same shifts in its class so far. It takes the one that
	// makes its entry least, so that as many as possible stay together.
	var normal [zmod.MaxModulus + 1][zmod.MaxModulus][zmod.MaxModulus]struct{ unit, entry uint8 }
	units := m.Units()
	for step := uint8(1); step <= uint8(m); step++ {
		for _, old := range units {
			for entry := range uint8(m) {
				best := &normal[step][old][entry]
				for _, unit := range units {
					reduced, _ := m.Divide(entry, unit)
					if unit*step%uint8(m) == old*step%uint8(m) && (best.unit == 0 || reduced < best.entry) {
						best.unit, best.entry = unit, reduced
					}
				}
			}
		}
	}
	size := int32(m)
	numbers := make([]int32, len(s.top)*int(size)) // by parent and entry; first a mark, then the class
	numbers[0] = 1
	for i, parent := range s.classOf {
		n := normal[s.top[parent].step][s.unitOf[i]][entries[i]]
		s.unitOf[i] = n.unit
		s.classOf[i] = parent*size + int32(n.entry)
		numbers[s.classOf[i]] = 1
	}
	var children []class
	for key, used := range numbers {
		if used == 0 {
			continue
		}
		child := class{parent: int32(key) / size, entry: uint8(int32(key) % size), first: int32(cells)}
		child.step = zmod.GCD(s.top[child.parent].step, child.entry)
		cells += int(uint8(m) / child.step)
		numbers[key] = int32(len(children))
		children = append(children, child)
	}
	for i, key := range s.classOf {
		s.classOf[i] = numbers[key]
	}
	s.top = children
	return cells
}

// mergers returns the level of one generator: for each cell of a parent's table, and each multiple of the generator, the cells
// of its children's tables that add up to it. The children must be in the order of their parents.
func mergers(m zmod.Modulus, order uint8, parents, children []class, cells int) level {
	l := level{cells: cells, sources: make([][]int32, order)}
	for number, parent := range parents {
		count := 0
		for count < len(children) && int(children[count].parent) == number {
			count++
		}
		for shift := uint8(0); shift < uint8(m); shift += parent.step {
			l.summands = append(l.summands, uint8(count))
			for multiple := range order {
				for _, child := range children[:count] {
					cell := m.Add(shift, m.Mul(multiple, child.entry)) / child.step
					l.sources[multiple] = append(l.sources[multiple], child.first+int32(cell))
				}
			}
		}
		children = children[count:]
	}
	return l
}
