package sparse

import (
	"iter"

	"relight/internal/algebra/problem"
	"relight/puzzle"
)

// Rule is the toggle matrix of a stencil or a wiring. It is safe for concurrent use.
type Rule interface {
	problem.Equations
	// Reach is the most bulbs that one press can toggle.
	Reach() int

	// entries returns the number of ones in the matrix, or a little more.
	entries() int64
	// presses returns the number of columns.
	presses() int
	// noBulb reports whether a bulb takes no part.
	noBulb(bulb int) bool
	// chaseOrder yields the bulbs in an order in which each brings few new presses.
	chaseOrder() iter.Seq[int32]
}

// New describes a puzzle whose rule is a stencil or a wiring.
func New(p *puzzle.Puzzle) Rule {
	var matrix Rule
	if rule, ok := p.Rule().(puzzle.Stencil); ok {
		matrix = newStencil(rule, p.Start())
	} else {
		matrix = newWiring(p.Rule().(puzzle.Wiring).Toggles, len(p.Start().Cells))
	}
	if p.Plain() && p.Settings().Game != puzzle.Lines {
		return matrix
	}
	m := &masked{matrix, make([]bool, p.Presses()), make([]bool, matrix.Bulbs()), matrix.Reach()}
	for press := range m.barred {
		m.barred[press] = !p.CanPress(press)
	}
	for bulb := range m.ignored {
		m.ignored[bulb] = !p.Matters(bulb)
		if w, ok := matrix.(*wiring); ok {
			m.longest = max(m.longest, len(w.pressesOf[bulb]))
		}
	}
	return m
}

// masked is a matrix less the columns of the presses that are ruled out, and the rows of the bulbs that do not matter.
// A chase needs one more check for each of the former, and one more seed for each of the latter.
type masked struct {
	Rule
	barred, ignored []bool
	longest         int // of any list
}

func (m *masked) NewScratch() []int32     { return make([]int32, m.longest) }
func (m *masked) IsBarred(press int) bool { return m.barred[press] }
func (m *masked) noBulb(bulb int) bool    { return m.ignored[bulb] }

func (m *masked) PressesOf(bulb int32, scratch []int32) []int32 {
	if m.ignored[bulb] {
		return nil
	}
	return without(m.Rule.PressesOf(bulb, scratch), m.barred, scratch)
}

func (m *masked) BulbsOf(press int32, scratch []int32) []int32 {
	if m.barred[press] {
		return nil
	}
	return without(m.Rule.BulbsOf(press, scratch), m.ignored, scratch)
}

// without copies what is not marked into scratch, where the list itself may lie.
func without(list []int32, marked []bool, scratch []int32) []int32 {
	kept := scratch[:0]
	for _, item := range list {
		if !marked[item] {
			kept = append(kept, item)
		}
	}
	return kept
}

func (m *masked) chaseOrder() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		m.Rule.chaseOrder()(func(bulb int32) bool { return m.ignored[bulb] || yield(bulb) })
	}
}
