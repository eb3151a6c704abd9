package encode

// Adding in binary. A weight puts its literal in the column of each of its binary digits. A full adder turns three bits of
// one column into one such bit and a carry into the next, and adders are added until each column has a single bit. That
// takes 14 clauses for each digit 1 of a weight, whatever the bound.

import (
	"math/bits"
	"slices"
)

// add returns the binary digits of a sum, given its columns. Both come lowest first, and the literal 0 is false.
func (c *lowering) add(columns [][]Lit) (digits []Lit) {
	var carries []Lit
	for power := 0; power < len(columns) || len(carries) > 0; power++ {
		lits := carries
		carries = nil
		if power < len(columns) {
			lits = append(lits, columns[power]...)
		}
		for len(lits) > 1 && !c.stopped() {
			taken := min(len(lits), 3)
			var in [3]Lit // a half adder leaves the third false
			copy(in[:], lits[:taken])
			sum, carry := c.fresh(), c.fresh()
			c.shortXOR(false, append(in[:taken:taken], sum)...)
			for i := range in {
				a, b := in[i], in[(i+1)%3]
				c.clause(a, b, -carry)
				if a != 0 && b != 0 {
					c.clause(-a, -b, carry)
				}
			}
			lits = append(lits[taken:], sum)
			carries = append(carries, carry)
		}
		digits = append(digits, append(lits, 0)[0])
	}
	return digits
}

// compareBinary adds up a sum, and compares its digits with those of the bound.
func (c *lowering) compareBinary(l linear) {
	var columns [][]Lit
	bound, total := l.bound, 0
	for _, t := range l.terms {
		lit, weight := Lit(t.Var), int(t.Weight)
		if weight < 0 { // -x is (not x) - 1
			lit, weight, bound = -lit, -weight, bound-weight
		}
		total += weight
		for rest := uint(weight); rest > 0; rest &= rest - 1 {
			power := bits.TrailingZeros(rest)
			columns = append(columns, make([][]Lit, max(power+1-len(columns), 0))...)
			columns[power] = append(columns[power], lit)
		}
	}
	if bound < 0 || l.exact && bound > total {
		c.clause()
		return
	}
	if !l.exact && bound >= total {
		return
	}
	digits := c.add(columns)
	var higherOnes []Lit
	for power, digit := range slices.Backward(digits) {
		one := bound>>power&1 == 1
		switch {
		case l.exact && one:
			c.clause(digit)
		case one && digit == 0: // the sum falls below the bound here, whatever its lower digits are
			return
		case one:
			higherOnes = append(higherOnes, -digit)
		case digit != 0:
			// The bound has a 0 here. The sum may have a 1 only if it is below the bound in a higher digit.
			c.clause(append(higherOnes, -digit)...)
		}
	}
}
