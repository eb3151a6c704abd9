package prove

// Connected-cluster enumeration, as the engine clusters does it. An unsatisfied check has a clause that asks for one more of
// its columns. A node branches on one such clause, and a leaf adds those of disjoint checks to the bound on the cost.
//
// A cluster that closes but is no word cannot end the search here, as it does in the engine. It branches on all open columns,
// and with none of them every logical operator stays even.

import (
	"math"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/proof/pbp"
)

// maxCheckLength bounds the clauses of a check.
const maxCheckLength = 16

type clusters struct {
	*job
	checks   []equation
	checksOf [][]int32 // by unknown
	limit    int
	bound    pbp.ID
	clauses  map[[2]int32]pbp.ID // by a check, and a bit for each of its columns that is chosen

	chosen, closed gf2.Vector
	claimedBy      []int // the last node at which a check has counted each column
	nodes          int
}

func planClusters(j *job) method {
	c := &clusters{job: j, checks: j.equations, limit: j.minimum - 1, clauses: map[[2]int32]pbp.ID{}}
	if j.words != nil {
		c.checks = c.checks[:len(j.words.Checks)]
	}
	if j.m != 2 || j.flow != nil || j.minimum == 0 || len(j.unknowns) > 1<<15 ||
		slices.ContainsFunc(c.checks, func(e equation) bool { return len(e.terms) > maxCheckLength }) {
		return method{}
	}
	c.checksOf, c.claimedBy = make([][]int32, len(j.unknowns)), make([]int, len(j.unknowns))
	c.chosen, c.closed = gf2.NewVector(len(j.unknowns)), gf2.NewVector(len(j.unknowns))
	var unsatisfied []int32
	for i, e := range c.checks {
		for _, t := range e.terms {
			c.checksOf[t.unknown] = append(c.checksOf[t.unknown], int32(i))
		}
		if e.total == 1 {
			unsatisfied = append(unsatisfied, int32(i))
		}
	}
	// If each column is as odd in its cost as in its checks, all solutions have the parity of the minimum.
	sameParity := true
	for u, unknown := range j.unknowns {
		sameParity = sameParity && (unknown.cost+len(c.checksOf[u]))%2 == 0
	}
	if sameParity {
		c.limit--
	}
	return method{"a tree of clusters", c.estimate(unsatisfied), func(w *pbp.Writer) {
		c.bound = j.cheaper
		if sameParity {
			var all []multiple
			for i := range c.checks {
				all = append(all, multiple{idOf(i), 1})
			}
			sum := combine(w, all)
			w.Add(1, j.cheaper)
			w.Add(1, sum)
			w.Divide(2)
			w.Multiply(2)
			w.Add(1, sum+1)
			c.bound = w.Derive()
		}
		root, _ := c.refute(w, unsatisfied, 0)
		w.Clause(nil, root)
	}}
}

func (c *clusters) isOpen(u int32) bool { return !c.chosen.Get(int(u)) && !c.closed.Get(int(u)) }

// look returns the checks that make a node a leaf, each with what it adds to the cost. If that is nil, it returns the
// columns to branch on, and their check.
func (c *clusters) look(unsatisfied []int32, cost int) (leaf []multiple, children []int32, branched int32) {
	c.nodes++
	leaf, fewest := []multiple{}, math.MaxInt
	for _, check := range unsatisfied {
		if cost > c.limit {
			break
		}
		open, least, claimed := 0, c.limit+1, false
		for _, t := range c.checks[check].terms {
			if c.isOpen(t.unknown) {
				open++
				least = min(least, c.unknowns[t.unknown].cost)
				claimed = claimed || c.claimedBy[t.unknown] == c.nodes
			}
		}
		if open < fewest {
			fewest, branched = open, check
		}
		if !claimed && least > 0 {
			leaf, cost = append(leaf, multiple{pbp.ID(check), least}), cost+least
			for _, t := range c.checks[check].terms {
				c.claimedBy[t.unknown] = c.nodes
			}
		}
	}
	switch {
	case cost > c.limit:
		return leaf, nil, 0
	case len(unsatisfied) > 0:
		for _, t := range c.checks[branched].terms {
			children = append(children, t.unknown)
		}
	default:
		children, branched = coset.Range(c.presses), -1
	}
	return nil, slices.DeleteFunc(children, func(u int32) bool { return !c.isOpen(u) }), branched
}

// after returns the checks that are unsatisfied after a column.
func (c *clusters) after(unsatisfied []int32, column int32) []int32 {
	next := slices.Clone(unsatisfied)
	for _, check := range c.checksOf[column] {
		if i := slices.Index(next, check); i >= 0 {
			next = slices.Delete(next, i, i+1)
		} else {
			next = append(next, check)
		}
	}
	return next
}

// estimate goes down with a random sample of the nodes of each depth.
func (c *clusters) estimate(start []int32) (bytes float64) {
	const sampled, maxWork = 300, 2e7
	type node struct {
		unsatisfied    []int32
		cost           int
		chosen, closed gf2.Vector
	}
	type fork struct {
		parent   *node
		children []int32 // of which the last is chosen
	}
	rng, nodes, size, work := rand.New(rand.NewPCG(1, 1)), []node{{start, 0, c.chosen, c.closed}}, 1.0, 0
	defer func(chosen, closed gf2.Vector) { c.chosen, c.closed = chosen, closed }(c.chosen, c.closed)
	for depth := 0; len(nodes) > 0 && bytes < 1e3*MaxBytes; depth++ {
		var forks []fork
		for i, n := range nodes {
			c.chosen, c.closed = n.chosen, n.closed
			leaf, children, _ := c.look(n.unsatisfied, n.cost)
			bytes += size / float64(len(nodes)) * float64(20+9*len(leaf)+10*(len(children)+4*depth)*min(len(children), 1))
			for last := range children {
				forks = append(forks, fork{&nodes[i], children[:last+1]})
			}
			work += len(n.unsatisfied) + len(children) + len(n.chosen.Words())
			if work > maxWork {
				return math.Inf(1)
			}
		}
		rng.Shuffle(len(forks), func(i, j int) { forks[i], forks[j] = forks[j], forks[i] })
		size, nodes = size*float64(len(forks))/float64(len(nodes)), nil
		for _, f := range forks[:min(len(forks), sampled)] {
			column := f.children[len(f.children)-1]
			n := node{
				c.after(f.parent.unsatisfied, column),
				f.parent.cost + c.unknowns[column].cost,
				f.parent.chosen.Clone(),
				f.parent.closed.Clone(),
			}
			for _, u := range f.children[:len(f.children)-1] {
				n.closed.Flip(int(u))
			}
			n.chosen.Flip(int(column))
			nodes = append(nodes, n)
		}
	}
	return bytes
}

// clauseOf returns that of an unsatisfied check, and notes its closed columns.
func (c *clusters) clauseOf(w *pbp.Writer, check int32, needs gf2.Vector) pbp.ID {
	key, clause := [2]int32{check}, make([]pbp.Term, 0, maxCheckLength)
	for i, t := range c.checks[check].terms {
		u := int(t.unknown)
		key[1] |= int32(bit(c.chosen.Get(u))) << i
		clause = append(clause, pbp.Term{Weight: 1, Lit: c.unknowns[u].digits[0].Is(!c.chosen.Get(u))})
		if c.closed.Get(u) {
			needs.Set(u, true)
		}
	}
	if c.clauses[key] == 0 {
		c.clauses[key] = forbid(w, 2, idOf(int(check)), clause)
	}
	return c.clauses[key]
}

// refute returns a constraint that is false if the columns so far are chosen, and some of the closed ones are not.
func (c *clusters) refute(w *pbp.Writer, unsatisfied []int32, cost int) (id pbp.ID, needs gf2.Vector) {
	needs = c.closed.Zero()
	leaf, children, branched := c.look(unsatisfied, cost)
	if leaf != nil || c.stopped(w) {
		for i, m := range leaf {
			leaf[i].id = c.clauseOf(w, int32(m.id), needs)
		}
		for _, m := range append(leaf, multiple{c.bound, 1}) {
			w.Add(m.factor, m.id)
		}
		return w.Derive(), needs
	}

	var below []pbp.ID
	for _, column := range children {
		c.chosen.Flip(int(column))
		id, more := c.refute(w, c.after(unsatisfied, column), cost+c.unknowns[column].cost)
		c.chosen.Flip(int(column))
		c.closed.Flip(int(column))
		below = append(below, id)
		for i, word := range more.Words() {
			needs.Words()[i] |= word
		}
	}
	hints := slices.Clone(below)
	if branched >= 0 {
		hints = append(hints, c.clauseOf(w, branched, needs))
	} else {
		copy(needs.Words(), c.closed.Words())
		for id := idOf(len(c.checks)); id <= c.idOfOther(0); id++ {
			hints = append(hints, id)
		}
	}
	for _, column := range children {
		c.closed.Flip(int(column))
		needs.Set(int(column), false)
	}
	var clause []pbp.Lit
	for u := range c.chosen.Ones() {
		clause = append(clause, -c.unknowns[u].digits[0])
	}
	for u := range needs.Ones() {
		clause = append(clause, c.unknowns[u].digits[0])
	}
	defer w.Delete(below...)
	return w.Clause(clause, hints...), needs
}
