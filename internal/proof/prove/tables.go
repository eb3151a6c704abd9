package prove

// Bucket elimination, for two states and sparse equations. Long equations are cut into short ones, and the variables
// are eliminated one at a time. A variable's bucket is the sum of its own cost and of the tables that mention it. Its
// table says, for each assignment of its neighbours, the least that this sum can be. The proof has a flag for each value
// that occurs, and a clause from each assignment to its flag. A bucket's sum is at least its flags, so all the
// buckets add up to the cost on one side, and to the flags of the last ones on the other.

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"relight/internal/proof/pbp"
)

const (
	// longest is the most variables of an equation that is not cut.
	longest = 3
	// maxNeighbours bounds a table.
	maxNeighbours = 20
	impossible    = math.MaxInt
)

// table is a function of some variables. An assignment has a bit for each.
type table struct {
	vars []int
	// values is nil for a parity, whose clauses say what is impossible.
	values  []int
	clauses []pbp.ID
	// levels lists the values above 0 that occur, each with its flag, and the clause from that to the one below.
	levels []int
	flags  []pbp.Flag
	steps  []pbp.ID
}

type buckets struct {
	*job
	// The variables are the unknowns, and then the sums at which equations are cut. pieces lists those of each piece.
	count  int
	pieces [][]int
	chains [][]int // by equation: its pieces
	order  []int
}

func planTables(ctx context.Context, j *job) method {
	if j.m != 2 || j.flow != nil || j.words != nil {
		return method{}
	}
	b := &buckets{job: j, count: len(j.unknowns)}
	rank := b.breadthFirst()
	for _, e := range j.equations {
		var vars, chain []int
		for _, t := range e.terms {
			vars = append(vars, int(t.unknown))
		}
		slices.SortFunc(vars, func(a, b int) int { return cmp.Compare(rank[a], rank[b]) })
		for ; len(vars) > longest; b.count++ {
			chain, b.pieces = append(chain, len(b.pieces)), append(b.pieces, []int{vars[0], vars[1], b.count})
			vars[1], vars = b.count, vars[1:]
		}
		b.chains, b.pieces = append(b.chains, append(chain, len(b.pieces))), append(b.pieces, vars)
	}
	bytes, ok := b.chooseOrder(ctx)
	if !ok {
		return method{}
	}
	return method{"tables along a tree decomposition", bytes, b.write}
}

// breadthFirst ranks the unknowns so that neighbours come close together. Equations are cut in that order.
func (b *buckets) breadthFirst() []int {
	equationsOf := make([][]int, len(b.unknowns))
	for i, e := range b.equations {
		for _, t := range e.terms {
			equationsOf[t.unknown] = append(equationsOf[t.unknown], i)
		}
	}
	rank, seen, next := make([]int, len(b.unknowns)), make([]bool, len(b.equations)), 1
	for start := range rank {
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			if u := queue[0]; rank[u] == 0 {
				rank[u], next = next, next+1
				for _, i := range equationsOf[u] {
					for k := 0; !seen[i] && k < len(b.equations[i].terms); k++ {
						queue = append(queue, int(b.equations[i].terms[k].unknown))
					}
					seen[i] = true
				}
			}
		}
	}
	return rank
}

// chooseOrder always eliminates a variable with the fewest neighbours, and returns the bytes of the proof.
func (b *buckets) chooseOrder(ctx context.Context) (bytes float64, ok bool) {
	if len(b.pieces) > MaxBytes/1000 {
		return 0, false
	}
	neighbours := make([]map[int]bool, b.count)
	for v := range neighbours {
		neighbours[v] = map[int]bool{}
	}
	var byDegree [maxNeighbours + 1][]int // a variable may also stand where it no longer belongs
	join := func(vars []int) {
		for _, u := range vars {
			for _, v := range vars {
				neighbours[u][v] = true
			}
			delete(neighbours[u], u)
		}
	}
	file := func(vars ...int) {
		for _, v := range vars {
			if degree := len(neighbours[v]); degree <= maxNeighbours {
				byDegree[degree] = append(byDegree[degree], v)
			}
		}
	}
	for _, piece := range b.pieces {
		join(piece)
	}
	file(numbersFrom(0, b.count)...)
	for degree := 0; degree <= maxNeighbours && ctx.Err() == nil; {
		queue := byDegree[degree]
		if len(queue) == 0 {
			degree++
			continue
		}
		v := queue[0]
		byDegree[degree] = queue[1:]
		if neighbours[v] == nil || len(neighbours[v]) != degree {
			continue
		}
		around := slices.Sorted(maps.Keys(neighbours[v]))
		for _, u := range around {
			delete(neighbours[u], v)
		}
		join(around)
		file(around...)
		neighbours[v], b.order = nil, append(b.order, v)
		bytes, degree = bytes+700+float64(int(1)<<degree*(80+20*degree)), 0
	}
	return bytes, len(b.order) == b.count
}

func (b *buckets) write(w *pbp.Writer) {
	lits := make([]pbp.Lit, b.count)
	for u, unknown := range b.unknowns {
		lits[u] = unknown.digits[0]
	}
	place := make([]int, b.count)
	for i, v := range b.order {
		place[v] = i
	}
	// Each table waits for the first of its variables. Those that have none wait for the end.
	waiting := make([][]*table, b.count+1)
	wait := func(t *table) {
		first := b.count
		for _, v := range t.vars {
			first = min(first, place[v])
		}
		waiting[first] = append(waiting[first], t)
	}
	for i, chain := range b.chains {
		equations := []pbp.ID{idOf(i)}
		for k, piece := range chain {
			vars, own, odd := b.pieces[piece], equations, b.equations[i].total == 1
			if k < len(chain)-1 {
				var gate pbp.ID
				lits[vars[2]], gate = newXOR(w, lits[vars[0]], lits[vars[1]])
				equations, own, odd = append(equations, gate), []pbp.ID{gate}, false
			}
			var pieceLits []pbp.Lit
			for _, v := range vars {
				pieceLits = append(pieceLits, lits[v])
			}
			wait(&table{vars: vars, clauses: newParity(w, own, odd, pieceLits...)})
		}
	}

	var lemmas []pbp.ID
	for i := 0; i < b.count && !b.stopped(w); i++ {
		t, lemma := b.eliminate(w, b.order[i], waiting[i], lits)
		waiting[i], lemmas = nil, append(lemmas, lemma)
		wait(t)
	}
	w.Add(1, b.cheaper)
	for _, lemma := range slices.DeleteFunc(lemmas, func(id pbp.ID) bool { return id == 0 }) {
		w.Add(1, lemma)
	}
	hints := []pbp.ID{w.Derive()}
	for _, t := range waiting[b.count] {
		_, hints = t.look(0, hints)
	}
	w.Clause(nil, append(hints[1:], hints[0])...)
}

// look returns the value of an assignment, and appends the clauses that raise its flags, or that forbid it.
func (t *table) look(assignment int, hints []pbp.ID) (int, []pbp.ID) {
	switch id := t.clauses[assignment]; {
	case id == 0:
		return 0, hints
	case t.values == nil || t.values[assignment] == impossible:
		return impossible, append(hints, id)
	default:
		level, _ := slices.BinarySearch(t.levels, t.values[assignment])
		hints = append(hints, id)
		for ; level > 0; level-- {
			hints = append(hints, t.steps[level])
		}
		return t.values[assignment], hints
	}
}

// sum returns the flags of a table, weighted so that they add up to its value.
func (t *table) sum() (sum []pbp.Term) {
	below := 0
	for i, level := range t.levels {
		sum, below = append(sum, pbp.Term{Weight: level - below, Lit: t.flags[i].Lit}), level
	}
	return sum
}

// eliminate returns the table of a variable's bucket, and the lemma that the bucket's sum is at least its flags.
func (b *buckets) eliminate(w *pbp.Writer, v int, tables []*table, lits []pbp.Lit) (*table, pbp.ID) {
	t, cost := new(table), 0
	var sum []pbp.Term
	if v < len(b.unknowns) && b.unknowns[v].cost > 0 {
		cost = b.unknowns[v].cost
		sum = append(sum, pbp.Term{Weight: cost, Lit: lits[v]})
	}
	for _, in := range tables {
		t.vars, sum = append(t.vars, in.vars...), append(sum, in.sum()...)
	}
	slices.Sort(t.vars)
	t.vars = slices.DeleteFunc(slices.Compact(t.vars), func(u int) bool { return u == v })

	// The bit of the variable itself comes after those of its neighbours.
	places := make([][]int, len(tables))
	for i, in := range tables {
		for _, u := range in.vars {
			places[i] = append(places[i], slices.Index(append(slices.Clip(t.vars), v), u))
		}
	}
	look := func(assignment int, hints []pbp.ID) (int, []pbp.ID) {
		total, before := cost*(assignment>>len(t.vars)), len(hints)
		for i, in := range tables {
			own := 0
			for k, place := range places[i] {
				own |= assignment >> place & 1 << k
			}
			var value int
			value, hints = in.look(own, hints)
			if value == impossible {
				return impossible, append(hints[:before], hints[len(hints)-1])
			}
			total += value
		}
		return total, hints
	}

	size := 1 << len(t.vars)
	var hints []pbp.ID
	for assignment := range size {
		off, _ := look(assignment, hints[:0])
		on, _ := look(assignment+size, hints[:0])
		t.values = append(t.values, min(off, on))
	}
	t.levels = slices.DeleteFunc(
		slices.Compact(slices.Sorted(slices.Values(t.values))),
		func(value int) bool { return value == 0 || value == impossible },
	)
	lemma := t.raiseFlags(w, sum)

	t.clauses = make([]pbp.ID, size)
	for assignment, value := range t.values {
		if value == 0 {
			continue
		}
		var clause []pbp.Lit
		for k, u := range t.vars {
			clause = append(clause, lits[u].Is(assignment>>k&1 == 0))
		}
		var flag []pbp.ID
		if level, found := slices.BinarySearch(t.levels, value); found {
			clause, flag = append(clause, t.flags[level].Lit), []pbp.ID{t.flags[level].IfClear}
		}
		// The clause follows from the two values of the variable. One that is impossible needs no step of its own.
		first, second := assignment, assignment+size
		if on, _ := look(second, nil); on == impossible {
			first, second = second, first
		}
		var step pbp.ID
		value, hints = look(first, hints[:0])
		if value != impossible {
			step = w.Clause(append(clause, lits[v]), append(hints, flag...)...)
			hints = append(hints[:0], step)
		}
		_, hints = look(second, hints)
		t.clauses[assignment] = w.Clause(clause, append(hints, flag...)...)
		w.Delete(step)
	}
	for _, in := range tables {
		w.Delete(in.clauses...)
	}
	return t, lemma
}

// raiseFlags defines a flag for each level of a sum. It returns the lemma that the sum is at least its flags, or 0 if that
// says nothing.
func (t *table) raiseFlags(w *pbp.Writer, sum []pbp.Term) pbp.ID {
	t.steps = make([]pbp.ID, len(t.levels))
	for i, level := range t.levels {
		t.flags = append(t.flags, w.NewFlag(sum, level))
		if i > 0 {
			w.Add(1, t.flags[i].IfSet)
			w.Add(1, t.flags[i-1].IfClear)
			t.steps[i] = w.Derive()
		}
	}
	if len(t.levels) == 0 {
		return 0
	}
	// If the flags were more than the sum, the highest that is set would contradict its own definition.
	return w.ByContradiction(slices.Concat(sum, pbp.Times(-1, t.sum())), 0, func(negation pbp.ID) {
		var hints []pbp.ID
		for _, flag := range slices.Backward(t.flags) {
			w.Add(1, negation)
			w.Add(1, flag.IfSet)
			hints = append(hints, w.Derive())
		}
		w.Clause(nil, append(hints, negation)...)
	})
}
