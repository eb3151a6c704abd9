package prove

// The plainest proof, for any number of states: try each digit of each unknown in turn. Elimination gives an unknown
// a congruence with those before it, unless it is free. A choice ends once it breaks that, or costs too much, and the
// two clauses below a digit resolve to one.

import (
	"context"
	"math"
	"math/rand/v2"

	"relight/gf2"
	"relight/internal/algebra/zmod"
	"relight/internal/proof/pbp"
)

// maxDigitsBytes bounds the dense elimination.
const maxDigitsBytes = 1 << 26

type digitSearch struct {
	*job
	// order lists the unknowns as they are chosen, and relations has the congruence of each, if there is one.
	order     []int
	relations []*relation
	values    []uint8 // by unknown
	width     int     // the digits of an unknown
}

type relation struct {
	terms []term
	total int
	sum   []multiple
	id    pbp.ID // once it is derived
}

func planDigits(ctx context.Context, j *job) method {
	n, m := len(j.unknowns), zmod.Modulus(j.m)
	if j.flow != nil || j.words != nil || int64(n)*int64(n+len(j.equations)) > maxDigitsBytes {
		return method{}
	}
	s := &digitSearch{job: j, relations: make([]*relation, n), values: make([]uint8, n), width: len(j.unknowns[0].digits)}
	// The unknowns of the rule come first, as the presses follow from them. The last to be chosen is eliminated first.
	place := make([]int, n)
	for i := range n {
		s.order = append(s.order, (i+j.presses)%n)
		place[s.order[i]] = n - 1 - i
	}
	form := zmod.NewHowell(m, n)
	for i, e := range j.equations {
		if ctx.Err() != nil {
			return method{}
		}
		row := make(zmod.Vector, n+len(j.equations))
		for _, t := range e.terms {
			row[place[t.unknown]] = uint8(t.factor)
		}
		row[n+i] = 1
		form.Insert(row)
	}
	summands := 0
	for column, row := range form.Rows() {
		r := new(relation)
		for i, factor := range row {
			if factor != 0 && i < n {
				r.terms = append(r.terms, term{int32(s.order[n-1-i]), int32(factor)})
			} else if factor != 0 {
				r.sum, r.total = append(r.sum, multiple{idOf(i - n), int(factor)}), r.total+int(factor)*j.equations[i-n].total
			}
		}
		s.relations[n-1-column], summands = r, summands+len(r.sum)
	}
	return method{"a search of the digits", 16*float64(summands) + s.estimate(), func(w *pbp.Writer) { s.refute(w, 0, 0) }}
}

// estimate takes random ways down, and weighs each node by the choices above it (Knuth's method).
func (s *digitSearch) estimate() (bytes float64) {
	const ways = 200
	rng := rand.New(rand.NewPCG(1, 1))
	for range ways {
		weight, cost := 1.0, 0
		for i, u := range s.order {
			var allowed []uint8
			for value := range uint8(s.m) {
				s.values[u] = value
				if s.holds(i) && cost+int(value)*s.unknowns[u].cost < s.minimum {
					allowed = append(allowed, value)
				}
			}
			leaf := 40.0
			if r := s.relations[i]; r != nil {
				leaf += 12 * float64(len(r.terms)*s.width)
			}
			refuted := float64(10*min(i*s.width, s.minimum)*(s.m-len(allowed))) / float64(s.m)
			bytes += weight * (leaf*float64(int(1)<<s.width-1) + refuted)
			if allowed == nil {
				break
			}
			s.values[u] = allowed[rng.IntN(len(allowed))]
			weight, cost = min(weight*float64(len(allowed)), math.MaxFloat32), cost+int(s.values[u])*s.unknowns[u].cost
		}
	}
	return bytes / ways
}

// holds reports whether the values so far keep the congruence of an unknown.
func (s *digitSearch) holds(i int) bool {
	r := s.relations[i]
	if r == nil {
		return true
	}
	sum := 0
	for _, t := range r.terms {
		sum += int(t.factor) * int(s.values[t.unknown])
	}
	return (sum-r.total)%s.m == 0
}

// refute returns a clause that the digits above some depth make false, with the variables that it has.
func (s *digitSearch) refute(w *pbp.Writer, depth, cost int) (pbp.ID, gf2.Vector) {
	chosen := depth / s.width // whole unknowns
	vars := gf2.NewVector(len(s.order)*s.width + 1)
	var clause []pbp.Term
	falsify := func(unknown, factor int, only func(value bool) bool) {
		for place, digit := range s.unknowns[unknown].digits {
			if value := s.values[unknown]>>place&1 == 1; factor<<place%s.m != 0 && only(value) || factor == 0 && only(value) {
				clause = append(clause, pbp.Term{Weight: factor << place % s.m, Lit: digit.Is(!value)})
				vars.Flip(int(digit))
			}
		}
	}
	all, set := func(bool) bool { return true }, func(value bool) bool { return value }
	lits := func() (lits []pbp.Lit) {
		for _, t := range clause {
			lits = append(lits, t.Lit)
		}
		return lits
	}

	switch last := s.order[max(chosen-1, 0)]; {
	case s.stopped(w):
		return 0, vars
	case depth%s.width != 0:
	case depth > 0 && int(s.values[last]) >= s.m:
		falsify(last, 0, set)
		return w.Clause(lits(), s.idOfOther(s.unknowns[last].inRange)), vars
	case depth > 0 && !s.holds(chosen-1):
		r := s.relations[chosen-1]
		if r.id == 0 {
			r.id = combine(w, r.sum)
		}
		for _, t := range r.terms {
			falsify(int(t.unknown), int(t.factor), all)
		}
		return forbid(w, s.m, r.id, clause), vars
	case cost >= s.minimum:
		for _, u := range s.order[:chosen] {
			if s.unknowns[u].cost > 0 {
				falsify(u, 0, set)
			}
		}
		return w.Clause(lits(), s.cheaper), vars
	}

	u, place := s.order[chosen], depth%s.width
	digit := s.unknowns[u].digits[place]
	var ids [2]pbp.ID
	for bit := range uint8(2) {
		s.values[u] = s.values[u]&(1<<place-1) | bit<<place
		id, below := s.refute(w, depth+1, cost+int(bit)<<place*s.unknowns[u].cost)
		if !below.Get(int(digit)) { // it would be false either way
			w.Delete(ids[0])
			return id, below
		}
		for i, word := range below.Words() {
			vars.Words()[i] |= word
		}
		ids[bit] = id
	}
	w.Add(1, ids[0])
	w.Add(1, ids[1])
	w.Divide(2)
	defer w.Delete(ids[:]...)
	vars.Flip(int(digit))
	return w.Derive(), vars
}
