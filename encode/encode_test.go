package encode

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

// satisfiable is the oracle: plain splitting, from a partial assignment.
func satisfiable(clauses [][]Lit, fixed map[Lit]bool) bool {
	var shortest []Lit
	for _, clause := range clauses {
		if slices.ContainsFunc(clause, func(l Lit) bool { return fixed[l] }) {
			continue
		}
		open := slices.DeleteFunc(slices.Clone(clause), func(l Lit) bool { return fixed[-l] })
		if len(open) == 0 {
			return false
		}
		if shortest == nil || len(open) < len(shortest) {
			shortest = open
		}
	}
	if shortest == nil {
		return true
	}
	return slices.ContainsFunc([]Lit{shortest[0], -shortest[0]}, func(l Lit) bool {
		fixed[l] = true
		defer delete(fixed, l)
		return satisfiable(clauses, fixed)
	})
}

func assignment(bits, vars int) (a Assignment, fixed map[Lit]bool) {
	fixed = map[Lit]bool{}
	for v := range vars {
		a = append(a, bits>>v&1 == 1)
		fixed[Lit((v+1)*(2*(bits>>v&1)-1))] = true
	}
	return a, fixed
}

func randomConstraint(rng *rand.Rand, n int) *Model {
	m := new(Model)
	vars := m.NewVars(n)[:rng.IntN(n+1)]
	terms := Terms(1, vars...)
	for i := range terms {
		terms[i].Weight = []int32{1, 1, -1, 2, -2}[rng.IntN(5)]
	}
	switch bound := rng.IntN(9) - 3; rng.IntN(3) {
	case 0:
		m.XOR(bound%2 == 0, vars...)
	case 1:
		m.AtMost(terms, bound)
	default:
		m.Exactly(terms, bound)
	}
	return m
}

func TestClausesMeanWhatTheModelSays(t *testing.T) {
	const n = 6
	for seed := range 150 {
		m := randomConstraint(rand.New(rand.NewPCG(uint64(seed), 0)), n)
		for name, compare := range map[string]func(*lowering, linear){
			"unary":  (*lowering).compareUnary,
			"binary": (*lowering).compareBinary,
		} {
			var clauses [][]Lit
			c := m.newLowering(func(clause []Lit) { clauses = append(clauses, slices.Clone(clause)) })
			c.xors(m.xors)
			for _, l := range m.linears {
				compare(c, l)
			}
			for bits := range 1 << n {
				if a, fixed := assignment(bits, n); satisfiable(clauses, fixed) != m.Satisfied(a) {
					t.Fatalf("%s, %+v: wrong for %v", name, m, a)
				}
			}
		}
	}
}

// Weights with few binary digits leave some columns of the adders empty.
func TestLargeWeightsTakeFewClauses(t *testing.T) {
	const n = 5
	for seed := range 60 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		m := new(Model)
		terms := Terms(1, m.NewVars(n)...)
		for i := range terms {
			terms[i].Weight = []int32{1e6, 1 << 19, -1 << 10, 5, -999_999}[rng.IntN(5)]
		}
		some, _ := assignment(rng.IntN(1<<n), n)
		m.linears = []linear{{terms, seed%3 == 0, some.Sum(terms) + []int{0, 0, -1, 64}[rng.IntN(4)]}}
		var clauses [][]Lit
		m.Clauses(0, func(clause []Lit) { clauses = append(clauses, slices.Clone(clause)) })
		for bits := range 1 << n {
			if a, fixed := assignment(bits, n); len(clauses) > 14*20*n || satisfiable(clauses, fixed) != m.Satisfied(a) {
				t.Fatalf("%+v: %d clauses are too many, or wrong for %v", m, len(clauses), a)
			}
		}
	}
}

func TestClausesCountTheObjective(t *testing.T) {
	const n, limit = 6, 4
	for seed := range 20 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		m := randomConstraint(rng, n)
		m.XOR(true, 1, 2, 3)
		m.XOR(false, 2, 4)
		m.Objective = append(Terms(1, 1, 2, 3, 4), Term{2, 5})
		var clauses [][]Lit
		_, exceeds := m.Clauses(limit, func(clause []Lit) { clauses = append(clauses, slices.Clone(clause)) })
		for bits := range 1 << n {
			a, fixed := assignment(bits, n)
			most := rng.IntN(limit)
			fixed[-exceeds[most]] = true
			if satisfiable(clauses, fixed) != (m.Satisfied(a) && a.Sum(m.Objective) <= most) {
				t.Fatalf("%+v, at most %d: wrong for %v", m, most, a)
			}
		}
	}
	m := new(Model)
	m.XOR(true)
	var clauses [][]Lit
	m.Clauses(0, func(clause []Lit) { clauses = append(clauses, slices.Clone(clause)) })
	if !slices.EqualFunc(clauses, [][]Lit{{1}, {-1}}, slices.Equal) {
		t.Errorf("0 = 1 is written as %v", clauses)
	}
}

func TestRowsMeanWhatTheModelSays(t *testing.T) {
	const n = 6
	for seed := range 150 {
		m, lowered := randomConstraint(rand.New(rand.NewPCG(uint64(seed), 0)), n), new(Model)
		vars := m.rows(func() bool { return false }, func(l linear) {
			lowered.linears = append(lowered.linears, linear{slices.Clone(l.terms), l.exact, l.bound})
		})
		reached := map[int]bool{}
		for bits := range 1 << vars {
			if a, _ := assignment(bits, vars); lowered.Satisfied(a) {
				reached[bits%(1<<n)] = true
			}
		}
		for bits := range 1 << n {
			if a, _ := assignment(bits, n); reached[bits] != m.Satisfied(a) {
				t.Fatalf("%+v: wrong for %v", m, a)
			}
		}
	}
}

func TestLargeBoundsAreNotQuadratic(t *testing.T) {
	const n = 50000
	m := new(Model)
	clauses := 0
	m.AtMost(Terms(1, m.NewVars(n)...), n/2)
	m.Clauses(0, func([]Lit) { clauses++ })
	if clauses > 15*n {
		t.Errorf("%d clauses for %d variables", clauses, n)
	}
}

func smallModel() *Model {
	m := &Model{Comments: []string{"one\n2 0"}}
	x := m.NewVars(2)
	m.XOR(false, x...)
	m.AtMost(Terms(-1, x[1]), -1)
	m.Objective = []Term{{1, x[0]}, {2, x[1]}}
	return m
}

// The other formats are read by real solvers, in package solve.
func TestDialectsThatNoInstalledSolverReads(t *testing.T) {
	for format, want := range map[Format]string{
		WCNF2022: "c one\nc 2 0\nh -1 2 0\nh 1 -2 0\nh 2 0\n1 -1 0\n2 -2 0\n",
		OPB2024: "* #variable= 2 #constraint= 2 #equal= 1 intsize= 2\n* one\n* 2 0\n" +
			"min: +1 x1 +2 x2 ;\n+1 x1 -1 x2 = 0 ;\n+1 x2 >= 1 ;\n",
	} {
		var out bytes.Buffer
		if err := smallModel().Write(t.Context(), &out, format); err != nil || out.String() != want {
			t.Errorf("%s: got\n%s(%v)", format, &out, err)
		}
	}
}
