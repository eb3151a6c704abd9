package reduce

// The row-and-column rule. With r and c the parities of the press set in a
// bulb's row and column, the bulb says x = b + r + c, so the parities of the
// W + H lines are the only unknowns. Summing over a line with d bulbs gives
//
//	(1 + d)·(its parity) + (the parities of the lines that cross it) = its wrong bulbs.
//
// Twins, lines with their bulbs in the same places, differ only in the right-hand
// side, so one unknown serves them all: the sum of their parities. A full board
// comes down to two equations, and a long thin one to a few.

import (
	"context"

	"relight/gf2"
	"relight/puzzle"
)

// lineSystem numbers the rows from 0, then the columns.
type lineSystem struct {
	width, height int
	present       *gf2.Matrix // nil on a full board
	classes       []twins
	crosses       *gf2.Matrix // which classes share bulbs
	sums          *gf2.System // in the sums of the classes
}

// twins is a class of lines.
type twins struct {
	lines []int32
	// odd says that each has an odd number of bulbs. Their own parities then
	// drop out of their equations, and are free but for the sum.
	odd bool
}

func newLineSystem(ctx context.Context, board puzzle.Board, threads int) (*System, error) {
	s := &lineSystem{width: board.Width, height: board.Height}
	bulbs := len(board.Cells)
	if board.Full() {
		all := Range(s.height + s.width)
		s.classes = []twins{{all[:s.height], s.width%2 == 1}, {all[s.height:], s.height%2 == 1}}
	} else {
		present := Present(board)
		bulbs = present.Weight()
		s.present = gf2.Reshape(present, s.height, s.width)
		s.classes = append(findTwins(s.present, 0), findTwins(s.present.Transpose(), s.height)...)
	}
	if n := len(s.classes); systemBits(n, n) > maxSystemBits {
		return nil, tooManyUnknowns(n, n)
	}
	var err error
	if s.sums, err = gf2.Eliminate(ctx, s.classMatrix(), threads); err != nil {
		return nil, err
	}
	nullity := s.sums.Nullity()
	for _, class := range s.classes {
		if class.odd {
			nullity += len(class.lines) - 1
		}
	}
	kernel := &Space{combine: s.combine}
	block := wholeBlock(nullity, len(board.Cells))
	block.Spanning = s.spanningForest
	kernel.addBlock(block)
	// The rule is symmetric, so its invariants are its kernel.
	return &System{Rank: bulbs - nullity, Kernel: kernel, Invariants: kernel, Leftover: s.leftover, solve: s.solve}, nil
}

func findTwins(present *gf2.Matrix, firstLine int) []twins {
	var classes []twins
	classOf := map[string]int{}
	var key []byte
	for i := range present.Rows() {
		key = AppendKey(key[:0], present.Row(i))
		class, known := classOf[string(key)]
		if !known {
			class = len(classes)
			classOf[string(key)] = class
			classes = append(classes, twins{odd: present.Row(i).Weight()%2 == 1})
		}
		classes[class].lines = append(classes[class].lines, int32(firstLine+i))
	}
	return classes
}

// classMatrix has, for odd twins, the equation of one, and for even twins, the
// sum of the equations of all.
func (s *lineSystem) classMatrix() *gf2.Matrix {
	n := len(s.classes)
	s.crosses = gf2.NewMatrix(n, n)
	for a, rows := range s.classes {
		for b := n - 1; int(rows.lines[0]) < s.height && int(s.classes[b].lines[0]) >= s.height; b-- {
			if s.has(int(rows.lines[0]), int(s.classes[b].lines[0])-s.height) {
				s.crosses.Row(a).Flip(b)
			}
		}
	}
	mirror := s.crosses.Transpose()
	m := gf2.NewMatrix(n, n)
	for a, class := range s.classes {
		s.crosses.Row(a).Add(mirror.Row(a))
		if class.odd || len(class.lines)%2 == 1 {
			m.Row(a).Add(s.crosses.Row(a))
		}
		m.Row(a).Set(a, !class.odd)
	}
	return m
}

func (s *lineSystem) has(row, column int) bool {
	return s.present == nil || s.present.Row(row).Get(column)
}

// summed returns the lines whose equations add up to that of the class.
func (t twins) summed() []int32 {
	if t.odd {
		return t.lines[:1]
	}
	return t.lines
}

func (s *lineSystem) solve(_ context.Context, wrongBulbs gf2.Vector) (*Coset, *Witness, error) {
	wrong := gf2.Reshape(wrongBulbs, s.height, s.width)
	oddWrong := OddLines(wrong)
	right := gf2.NewVector(len(s.classes))
	for a, class := range s.classes {
		for _, line := range class.lines {
			if class.odd && oddWrong[line] != oddWrong[class.lines[0]] {
				return nil, s.witness([]int32{class.lines[0], line}), nil
			}
		}
		for _, line := range class.summed() {
			if oddWrong[line] {
				right.Flip(a)
			}
		}
	}
	sums, clash, ok := s.sums.Solve(right)
	if !ok {
		var lines []int32
		for a := range clash.Ones() {
			lines = append(lines, s.classes[a].summed()...)
		}
		return nil, s.witness(lines), nil
	}
	parity := s.parities(mix(sums.Len(), 1, func(int) gf2.Vector { return sums }, func(int) uint64 { return 1 }))
	for _, class := range s.classes {
		for _, line := range class.lines {
			if !class.odd && oddWrong[line] {
				parity[line] ^= 1
			}
		}
	}
	lines := &Lines{Wrong: wrong, Present: s.present, system: s, parity: parity}
	return &Coset{Base: lines.pressSet().Flatten(), Lines: lines}, nil, nil
}

// parities gives each line its parity when no bulb is wrong, from the sums of
// the classes. Among odd twins the first carries the sum.
func (s *lineSystem) parities(sums []uint64) []uint64 {
	parity := make([]uint64, s.height+s.width)
	for a, class := range s.classes {
		if class.odd {
			parity[class.lines[0]] = sums[a]
			continue
		}
		var crossing uint64
		for b := range s.crosses.Row(a).Ones() {
			crossing ^= sums[b]
		}
		for _, line := range class.lines {
			parity[line] = crossing
		}
	}
	return parity
}

func (s *lineSystem) witness(lines []int32) *Witness {
	w := new(Witness)
	for _, line := range lines {
		if int(line) < s.height {
			w.Rows = append(w.Rows, int(line))
		} else {
			w.Columns = append(w.Columns, int(line)-s.height)
		}
	}
	return w
}

// combine takes as its basis the kernel of the class sums, then each pair of an
// odd line and its first twin.
func (s *lineSystem) combine(ctx context.Context, pick func(block, i int) uint64) ([]uint64, error) {
	next := s.sums.Nullity()
	parity := s.parities(mix(len(s.classes), next, s.sums.Kernel, func(i int) uint64 { return pick(0, i) }))
	for _, class := range s.classes {
		if !class.odd {
			continue
		}
		for _, line := range class.lines[1:] {
			parity[line] = pick(0, next)
			parity[class.lines[0]] ^= parity[line]
			next++
		}
	}
	words := make([]uint64, s.width*s.height)
	for i := range s.height {
		for j := range s.width {
			if s.has(i, j) {
				words[i*s.width+j] = parity[i] ^ parity[s.height+j]
			}
		}
	}
	return words, ctx.Err()
}
