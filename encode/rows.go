package encode

import "math/bits"

// rows lowers the model to linear constraints alone, for pseudo-Boolean and
// integer solvers, and returns the number of variables, old and new. No row is
// empty, and every variable is in a row or in the objective, as some readers
// insist. Emit must not keep the row.
func (m *Model) rows(stopped func() bool, emit func(linear)) (vars int) {
	return m.rowsWith(congruence.asRow, stopped, emit)
}

// rowsWith is [Model.rows] with a choice of how to state a congruence.
func (m *Model) rowsWith(
	state func(c congruence, last Var, row func(linear)) Var, stopped func() bool, emit func(linear),
) (vars int) {
	last := max(m.vars, 1)
	unused := make([]bool, last+1)
	for v := range unused {
		unused[v] = v > 0
	}
	use := func(terms []Term) {
		for _, t := range terms {
			if int(t.Var) < len(unused) {
				unused[t.Var] = false
			}
		}
	}
	written := false
	row := func(l linear) {
		divisor := int32(0)
		for i := 0; i < len(l.terms) && divisor != 1; i++ {
			for other := max(l.terms[i].Weight, -l.terms[i].Weight); other != 0; {
				divisor, other = other, divisor%other
			}
		}
		switch {
		case divisor == 0 && (l.bound == 0 || l.bound > 0 && !l.exact):
			return
		// A row that can never hold is written in the plainest way. clasp 3.3 finds a solution of 2x = 1.
		case divisor == 0, l.exact && l.bound%int(divisor) != 0:
			l = linear{terms: Terms(1, 1), bound: -1}
		}
		use(l.terms)
		written = true
		emit(l)
	}
	for _, x := range m.xors {
		if !stopped() {
			last = x.asRows(last, row)
		}
	}
	for _, c := range m.congruences {
		if !stopped() {
			last = state(c, last, row)
		}
	}
	for _, l := range m.linears {
		if !stopped() {
			row(l)
		}
	}
	use(m.Objective)
	for v := 1; v < len(unused); v++ {
		if unused[v] || !written {
			row(linear{terms: Terms(1, Var(v)), bound: 1})
		}
	}
	return int(last)
}

// asRows states an XOR, with new variables after last, and returns the new last.
func (x xor) asRows(last Var, row func(linear)) Var {
	terms := Terms(1, x.vars...)
	parity := 0
	if x.odd {
		parity = 1
	}
	switch {
	case len(terms) == 2 && !x.odd:
		terms[1].Weight = -1
	case len(terms) == 3:
		// One row cuts off each corner of the cube that has the wrong parity. No linear relaxation is tighter.
		for corner := range uint(8) {
			if ones := bits.OnesCount(corner); ones%2 != parity {
				for i := range terms {
					terms[i].Weight = 2*int32(corner>>i&1) - 1
				}
				row(linear{terms: terms, bound: ones - 1})
			}
		}
		return last
	case len(terms) > 3:
		// The sum is the parity plus twice a number, in binary.
		for weight := 2; weight <= len(x.vars); weight *= 2 {
			last++
			terms = append(terms, Term{int32(-weight), last})
		}
	}
	row(linear{terms, true, parity})
	return last
}
