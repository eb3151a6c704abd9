package encode

import (
	"math/bits"
	"slices"
)

// Clauses lowers the constraints, and passes each clause to emit, which must not
// keep it. It also counts the objective: exceeds[k] is forced true when the
// objective is more than k, for each k below limit that it can exceed, so the
// unit clause -exceeds[k] bounds it. That takes about limit clauses for each
// unit of weight. Vars is the number of variables, old and new.
func (m *Model) Clauses(limit int, emit func([]Lit)) (vars int, exceeds []Lit) {
	c := m.newLowering(emit)
	c.xors(m.xors)
	c.congruences(m.congruences)
	c.linears(m.linears)
	counted, _ := expand(m.Objective)
	exceeds = c.totalize(counted, limit, atLeast)
	return int(c.vars), exceeds
}

// lowering turns constraints into clauses.
type lowering struct {
	vars    Var
	emit    func([]Lit)
	scratch []Lit
	// stopped is asked now and then whether the rest is still wanted.
	stopped func() bool
}

func (m *Model) newLowering(emit func([]Lit)) *lowering {
	return &lowering{vars: max(m.vars, 1), emit: emit, stopped: func() bool { return false }}
}

func (c *lowering) fresh() Lit {
	c.vars++
	return Lit(c.vars)
}

// clause emits a clause without repeated literals, unless it is always true. The
// literal 0 stands for false, and is dropped. Solvers disagree on how to read an
// empty clause, so that is written as two unit clauses that contradict each other.
func (c *lowering) clause(lits ...Lit) {
	kept := c.scratch[:0]
	for _, lit := range lits {
		if slices.Contains(kept, -lit) {
			return
		}
		if lit != 0 && !slices.Contains(kept, lit) {
			kept = append(kept, lit)
		}
	}
	c.scratch = kept
	if len(kept) == 0 {
		c.clause(1)
		c.clause(-1)
		return
	}
	c.emit(kept)
}

// xorChunk is the longest XOR that is written out, in 2^(n-1) clauses. A longer
// one is cut into a chain, at four clauses for each variable.
const xorChunk = 4

func (c *lowering) xors(xors []xor) {
	var chunk []Lit
	for _, x := range xors {
		if c.stopped() {
			return
		}
		chunk = chunk[:0]
		for i, v := range x.vars {
			chunk = append(chunk, Lit(v))
			if len(chunk) == xorChunk-1 && len(x.vars)-i > 2 {
				link := c.fresh()
				c.shortXOR(false, append(chunk, link)...)
				chunk = append(chunk[:0], link)
			}
		}
		c.shortXOR(x.odd, chunk...)
	}
}

// shortXOR forbids each assignment of the wrong parity.
func (c *lowering) shortXOR(odd bool, lits ...Lit) {
	for trueOnes := range uint(1) << len(lits) {
		if bits.OnesCount(trueOnes)%2 == 1 == odd {
			continue
		}
		var clause [xorChunk]Lit
		for i, lit := range lits {
			clause[i] = lit * Lit(1-2*int(trueOnes>>i&1))
		}
		c.clause(clause[:]...)
	}
}

// Totalizers propagate well, but are quadratic in the weights. So they are only for sums whose weights are at most
// unaryWeight on average. A model whose totalizers would take more than unaryBudget clauses gets adders for all but the smallest.
const (
	unaryWeight = 16
	unaryBudget = 1 << 22
	alwaysUnary = 1 << 8
)

func (c *lowering) linears(linears []linear) {
	isLight := func(l linear) bool { return magnitude(linear{terms: l.terms}) <= unaryWeight*len(l.terms) }
	var total int64
	for _, l := range linears {
		if isLight(l) {
			total += l.unaryCost()
		}
	}
	for _, l := range linears {
		if c.stopped() {
			return
		}
		if isLight(l) && (total <= unaryBudget || l.unaryCost() <= alwaysUnary) {
			c.compareUnary(l)
		} else {
			c.compareBinary(l)
		}
	}
}

// expand repeats each variable as often as its weight says. Those with a positive
// weight go into plus, and the others into minus.
func expand(terms []Term) (plus, minus []Lit) {
	for _, t := range terms {
		for range t.Weight {
			plus = append(plus, Lit(t.Var))
		}
		for range -t.Weight {
			minus = append(minus, Lit(t.Var))
		}
	}
	return plus, minus
}
