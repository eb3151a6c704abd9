// Package encode states problems as pseudo-Boolean models with XORs and congruences,
// lowers them to clauses or to linear rows, writes them in the formats that
// solvers read, and reads back what solvers print. It knows nothing of puzzles.
//
// A [Model] keeps the slices that it is given. Lowering and writing never change
// it: the variables that they add are numbered after its own.
package encode

// Var is a Boolean variable. They are numbered from 1.
type Var int32

// Lit is a variable or, if negative, its negation, as in DIMACS.
type Lit int32

// Term is a variable with a weight.
type Term struct {
	Weight int32
	Var    Var
}

// Terms gives each variable the same weight.
func Terms(weight int32, vars ...Var) []Term {
	terms := make([]Term, len(vars))
	for i, v := range vars {
		terms[i] = Term{weight, v}
	}
	return terms
}

// Model is a set of constraints on Boolean variables, with a sum to minimise.
type Model struct {
	// Comments are written at the top of a file.
	Comments []string
	// Objective is the sum to minimise. Its weights are positive.
	Objective []Term

	vars        Var
	xors        []xor
	congruences []congruence
	linears     []linear
}

type xor struct {
	vars []Var
	odd  bool
}

// linear says that a sum is at most its bound, or exactly that.
type linear struct {
	terms []Term
	exact bool
	bound int
}

// NewVars adds count variables, and returns them.
func (m *Model) NewVars(count int) []Var {
	vars := make([]Var, count)
	for i := range vars {
		m.vars++
		vars[i] = m.vars
	}
	return vars
}

// XOR requires that an odd number of distinct variables be true, or an even one.
func (m *Model) XOR(odd bool, vars ...Var) { m.xors = append(m.xors, xor{vars, odd}) }

// AtMost requires that a sum over distinct variables be at most bound.
func (m *Model) AtMost(terms []Term, bound int) {
	m.linears = append(m.linears, linear{terms, false, bound})
}

// Exactly requires that a sum over distinct variables equal total.
func (m *Model) Exactly(terms []Term, total int) {
	m.linears = append(m.linears, linear{terms, true, total})
}

// Assignment holds the value of each variable: that of v is at index v-1.
type Assignment []bool

// Sum returns the value of a sum.
func (a Assignment) Sum(terms []Term) (sum int) {
	for _, t := range terms {
		if a[t.Var-1] {
			sum += int(t.Weight)
		}
	}
	return sum
}

// Satisfied reports whether an assignment meets every constraint.
func (m *Model) Satisfied(a Assignment) bool {
	if len(a) < int(m.vars) {
		return false
	}
	for _, x := range m.xors {
		odd := false
		for _, v := range x.vars {
			odd = odd != a[v-1]
		}
		if odd != x.odd {
			return false
		}
	}
	for _, c := range m.congruences {
		if a.Sum(c.terms())%c.modulus != c.remainder {
			return false
		}
	}
	for _, l := range m.linears {
		if sum := a.Sum(l.terms); sum > l.bound || l.exact && sum != l.bound {
			return false
		}
	}
	return true
}
