package encode

import (
	"slices"
	"strconv"
)

// writeDIMACS writes CNF, or one of its dialects with XORs or with weights.
func (m *Model) writeDIMACS(p *printer, format Format) {
	// CryptoMiniSat ignores an XOR line with no variables, so even XCNF writes the shortest XORs as clauses.
	var native, lowered []xor
	for _, x := range m.xors {
		if format == XCNF && len(x.vars) > 1 {
			native = append(native, x)
		} else {
			lowered = append(lowered, x)
		}
	}
	lower := func(emit func([]Lit)) int {
		c := m.newLowering(emit)
		c.stopped = p.failed
		c.xors(lowered)
		c.congruences(m.congruences)
		c.linears(m.linears)
		return int(c.vars)
	}
	clauses := len(native)
	mentioned := m.vars == 0 || slices.ContainsFunc(m.Objective, func(t Term) bool { return t.Var == m.vars })
	vars := lower(func(clause []Lit) {
		clauses, mentioned = clauses+1, mentioned || slices.Contains(clause, Lit(m.vars)) || slices.Contains(clause, -Lit(m.vars))
	})

	p.comments("c", m.Comments)
	hard := ""
	switch format {
	case WCNF2022:
		// With no header, only a clause can tell a solver of a last variable that nothing else mentions.
		hard = "h "
		if !mentioned {
			p.text(hard).number(int(m.vars)).text(" ").number(-int(m.vars)).text(" 0").end()
		}
	case WCNF:
		top := 1
		for _, t := range m.Objective {
			top += int(t.Weight)
		}
		hard = strconv.Itoa(top) + " "
		p.text("p wcnf ").number(vars).text(" ").number(clauses + len(m.Objective)).text(" ").number(top).end()
	default:
		p.text("p cnf ").number(vars).text(" ").number(clauses).end()
	}
	for _, x := range native {
		p.text("x")
		if !x.odd {
			p.text("-")
		}
		for _, v := range x.vars {
			p.number(int(v)).text(" ")
		}
		p.text("0").end()
	}
	lower(func(clause []Lit) {
		p.text(hard)
		for _, lit := range clause {
			p.number(int(lit)).text(" ")
		}
		p.text("0").end()
	})
	if format.HasObjective() {
		for _, t := range m.Objective {
			p.number(int(t.Weight)).text(" ").number(-int(t.Var)).text(" 0").end()
		}
	}
}
