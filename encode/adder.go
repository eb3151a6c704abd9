package encode

// Counting in binary: full adders turn three bits of one place into a bit of that
// place and a carry, until each place has one. That takes 14 clauses for each
// literal, whatever the bound.

// add returns the binary digits of the number of true literals, lowest first.
func (c *lowering) add(lits []Lit) (digits []Lit) {
	for len(lits) > 0 {
		var carries []Lit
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
			lits, carries = append(lits[taken:], sum), append(carries, carry)
		}
		digits, lits = append(digits, lits[0]), carries
	}
	return digits
}

func (c *lowering) compareBinary(l linear) {
	lits, minus := expand(l.terms)
	for _, lit := range minus {
		lits = append(lits, -lit) // -x is (not x) - 1
	}
	bound := l.bound + len(minus)
	if bound < 0 || l.exact && bound > len(lits) {
		c.clause()
		return
	}
	if !l.exact && bound >= len(lits) {
		return
	}
	digits := c.add(lits)
	var higherOnes []Lit
	for place := len(digits) - 1; place >= 0; place-- {
		switch digit, one := digits[place], bound>>place&1 == 1; {
		case l.exact && one:
			c.clause(digit)
		case one:
			higherOnes = append(higherOnes, -digit)
		default: // a one here is too much, unless a higher one of the bound is missed
			c.clause(append(higherOnes, -digit)...)
		}
	}
}
