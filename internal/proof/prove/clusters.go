package prove

// A short solution of a sparse system, as the engine clusters finds it. A wrong bulb has a clause that asks for one more of
// its presses. A node branches on one such clause, and a leaf adds some that share no open press to the bound on the cost.
//
// A cluster that closes but is no word cannot end the search here, as it does in the engine. It branches on all open presses,
// and with none of them every logical operator stays even.

import (
	"math"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/proof/pbp"
)

// maxCheckLength bounds the clauses of a bulb.
const maxCheckLength = 16

type clusters struct {
	*job
	checks   []equation
	checksOf [][]int32 // by unknown
	limit    int
	bound    pbp.ID
	clauses  map[[2]int32]pbp.ID // by a check, and a bit for each of its presses that is made

	made, closed gf2.Vector
	claimedBy    []int // the last node at which a bulb has counted each press
	nodes        int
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
	c.made, c.closed = gf2.NewVector(len(j.unknowns)), gf2.NewVector(len(j.unknowns))
	var wrong []int32
	for i, e := range c.checks {
		for _, t := range e.terms {
			c.checksOf[t.unknown] = append(c.checksOf[t.unknown], int32(i))
		}
		if e.total == 1 {
			wrong = append(wrong, int32(i))
		}
	}
	// If each press is as odd in its cost as in its bulbs, all solutions have the parity of the minimum.
	sameParity := true
	for u, unknown := range j.unknowns {
		sameParity = sameParity && (unknown.cost+len(c.checksOf[u]))%2 == 0
	}
	if sameParity {
		c.limit--
	}
	return method{"a tree of clusters", c.estimate(wrong), func(w *pbp.Writer) {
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
		root, _ := c.refute(w, wrong, 0)
		w.Clause(nil, root)
	}}
}

func (c *clusters) isOpen(u int32) bool { return !c.made.Get(int(u)) && !c.closed.Get(int(u)) }

// look returns the bulbs that make a node a leaf, each with what it adds to the cost. If that is nil, it returns the
// presses to branch on, and their bulb.
func (c *clusters) look(wrong []int32, cost int) (leaf []multiple, children []int32, bulb int32) {
	c.nodes++
	leaf, fewest := []multiple{}, math.MaxInt
	for _, check := range wrong {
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
			fewest, bulb = open, check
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
	case len(wrong) > 0:
		for _, t := range c.checks[bulb].terms {
			children = append(children, t.unknown)
		}
	default:
		children, bulb = coset.Range(c.presses), -1
	}
	return nil, slices.DeleteFunc(children, func(u int32) bool { return !c.isOpen(u) }), bulb
}

// after returns the bulbs that are wrong after a press.
func (c *clusters) after(wrong []int32, press int32) []int32 {
	next := slices.Clone(wrong)
	for _, check := range c.checksOf[press] {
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
		wrong        []int32
		cost         int
		made, closed gf2.Vector
	}
	type fork struct {
		parent   *node
		children []int32 // of which the last is made
	}
	rng, nodes, size, work := rand.New(rand.NewPCG(1, 1)), []node{{start, 0, c.made, c.closed}}, 1.0, 0
	defer func(made, closed gf2.Vector) { c.made, c.closed = made, closed }(c.made, c.closed)
	for depth := 0; len(nodes) > 0 && bytes < 1e3*MaxBytes; depth++ {
		var forks []fork
		for i, n := range nodes {
			c.made, c.closed = n.made, n.closed
			leaf, children, _ := c.look(n.wrong, n.cost)
			bytes += size / float64(len(nodes)) * float64(20+9*len(leaf)+10*(len(children)+4*depth)*min(len(children), 1))
			for last := range children {
				forks = append(forks, fork{&nodes[i], children[:last+1]})
			}
			work += len(n.wrong) + len(children) + len(n.made.Words())
			if work > maxWork {
				return math.Inf(1)
			}
		}
		rng.Shuffle(len(forks), func(i, j int) { forks[i], forks[j] = forks[j], forks[i] })
		size, nodes = size*float64(len(forks))/float64(len(nodes)), nil
		for _, f := range forks[:min(len(forks), sampled)] {
			press := f.children[len(f.children)-1]
			n := node{
				c.after(f.parent.wrong, press),
				f.parent.cost + c.unknowns[press].cost,
				f.parent.made.Clone(),
				f.parent.closed.Clone(),
			}
			for _, u := range f.children[:len(f.children)-1] {
				n.closed.Flip(int(u))
			}
			n.made.Flip(int(press))
			nodes = append(nodes, n)
		}
	}
	return bytes
}

// clauseOf returns that of a wrong bulb, and notes its closed presses.
func (c *clusters) clauseOf(w *pbp.Writer, check int32, needs gf2.Vector) pbp.ID {
	key, clause := [2]int32{check}, make([]pbp.Term, 0, maxCheckLength)
	for i, t := range c.checks[check].terms {
		u := int(t.unknown)
		key[1] |= int32(bit(c.made.Get(u))) << i
		clause = append(clause, pbp.Term{Weight: 1, Lit: c.unknowns[u].digits[0].Is(!c.made.Get(u))})
		if c.closed.Get(u) {
			needs.Set(u, true)
		}
	}
	if c.clauses[key] == 0 {
		c.clauses[key] = forbid(w, 2, idOf(int(check)), clause)
	}
	return c.clauses[key]
}

// refute returns a constraint that is false if the presses so far are made, and some of the closed ones are not.
func (c *clusters) refute(w *pbp.Writer, wrong []int32, cost int) (id pbp.ID, needs gf2.Vector) {
	needs = c.closed.Zero()
	leaf, children, bulb := c.look(wrong, cost)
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
	for _, press := range children {
		c.made.Flip(int(press))
		id, more := c.refute(w, c.after(wrong, press), cost+c.unknowns[press].cost)
		c.made.Flip(int(press))
		c.closed.Flip(int(press))
		below = append(below, id)
		for i, word := range more.Words() {
			needs.Words()[i] |= word
		}
	}
	hints := slices.Clone(below)
	if bulb >= 0 {
		hints = append(hints, c.clauseOf(w, bulb, needs))
	} else {
		copy(needs.Words(), c.closed.Words())
		for id := idOf(len(c.checks)); id <= c.idOfOther(0); id++ {
			hints = append(hints, id)
		}
	}
	for _, press := range children {
		c.closed.Flip(int(press))
		needs.Set(int(press), false)
	}
	var clause []pbp.Lit
	for u := range c.made.Ones() {
		clause = append(clause, -c.unknowns[u].digits[0])
	}
	for u := range needs.Ones() {
		clause = append(clause, c.unknowns[u].digits[0])
	}
	defer w.Delete(below...)
	return w.Clause(clause, hints...), needs
}
