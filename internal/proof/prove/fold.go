package prove

// A tree over the kernel's coordinates. Unknowns whose signatures agree on the coordinates that are still open are
// equal or opposite, so the cost folds into a constant and a weight for each such class. Choosing one more coordinate
// folds classes in pairs, by one clause each. A node adds those clauses to its parent's constraint, so the work for a
// leaf does not grow with the board. A node is a leaf once its classes cannot save what it spends past the limit.
//
// Everything is counted as a difference from the solution at hand: a class is 1 if it differs from that.

import (
	"math"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/proof/pbp"
)

// tree is a plan for such a search.
type tree struct {
	*basis
	levels []level
}

// level is the step to one depth. Every level but the first chooses a coordinate.
type level struct {
	classes []gf2.Vector // their signatures
	moves   []move
	// A node is a leaf if the unknowns that have entered must cost more than limit.
	limit int
	// bound says that they do not. It is 0 where the parent's constraint holds the bound already.
	bound pbp.ID

	coordinate *variable
	weights    []int // of the node at hand, by class
}

// move takes a class of the level above, or an unknown that enters, to a class of this level.
type move struct {
	from    int   // a class, or the complement of an unknown
	to      int   // a class, or -1 if no coordinate is left
	choices []int // the depths whose coordinates it has
	// links has one step for each of those, after one from the unknown to the variable of its signature.
	links []link
}

// link ties a variable to the next, given a coordinate.
type link struct {
	clauses          parity
	from, coordinate *variable
	to               *variable
}

// newTree plans a search. The unknowns enter at the given depths, and each of those has its limit.
func (b *basis) newTree(entering [][]int, limits []int) *tree {
	t := &tree{basis: b, levels: make([]level, len(b.forms)+1)}
	for depth := range t.levels {
		l, numbers := &t.levels[depth], map[string]int{}
		l.limit = limits[min(depth, len(limits)-1)]
		add := func(from int, signature gf2.Vector) {
			m, rest := move{from: from, to: -1}, signature.Clone()
			for coordinate := range depth {
				if rest.Get(coordinate) {
					rest.Flip(coordinate)
					m.choices = append(m.choices, coordinate+1)
				}
			}
			if number, known := numbers[keyOf(rest)]; known {
				m.to = number
			} else if rest.Weight() > 0 {
				m.to, numbers[keyOf(rest)], l.classes = len(l.classes), len(l.classes), append(l.classes, rest)
			}
			l.moves = append(l.moves, m)
		}
		for class := 0; depth > 0 && class < len(t.levels[depth-1].classes); class++ {
			add(class, t.levels[depth-1].classes[class])
		}
		for i := 0; depth < len(entering) && i < len(entering[depth]); i++ {
			add(^entering[depth][i], b.signatures[entering[depth][i]])
		}
		l.weights = make([]int, len(l.classes))
	}
	return t
}

// node is the cost under some choices.
type node struct {
	// differs says of each depth whether its coordinate differs from the solution at hand.
	differs  []bool
	constant int
	weights  []int
}

// step works out the weights of a child, whose choice is made, and returns its constant and the least that it costs.
// It shows each move to visit, with the weight that it carries.
func (t *tree) step(depth int, parent node, weights []int, visit func(m *move, weight int)) (constant, least int) {
	clear(weights)
	constant = parent.constant
	l := &t.levels[depth]
	for i := range l.moves {
		m := &l.moves[i]
		var weight int
		if m.from >= 0 {
			weight = parent.weights[m.from]
		} else {
			weight = t.unknowns[^m.from].cost
			if t.solution[^m.from] == 1 {
				constant, weight = constant+weight, -weight
			}
		}
		if visit != nil && weight != 0 {
			visit(m, weight)
		}
		for _, chosen := range m.choices {
			if parent.differs[chosen] {
				constant, weight = constant+weight, -weight
			}
		}
		if m.to >= 0 {
			weights[m.to] += weight
		}
	}
	least = constant
	for _, weight := range weights {
		least += min(weight, 0)
	}
	return constant, least
}

// estimate goes down with a random sample of the nodes of each depth, and returns the bytes of the proof.
func (t *tree) estimate() (bytes float64) {
	const sampled, bytesPerClause, bytesPerTie = 100, 10, 300
	rng := rand.New(rand.NewPCG(1, 1))
	nodes, size := []node{{differs: make([]bool, len(t.levels))}}, 1.0
	for depth := 0; depth < len(t.levels) && len(nodes) > 0; depth++ {
		var children []node
		clauses := 0
		for _, parent := range nodes {
			for _, differs := range []bool{false, true}[:min(depth+1, 2)] {
				parent.differs = slices.Clone(parent.differs)
				parent.differs[depth] = differs
				child, least := node{differs: parent.differs, weights: make([]int, len(t.levels[depth].classes))}, 0
				child.constant, least = t.step(depth, parent, child.weights, func(m *move, _ int) { clauses += len(m.choices) })
				if least <= t.levels[depth].limit {
					children = append(children, child)
				}
			}
		}
		bytes += size*float64(bytesPerClause*(clauses/len(nodes)+depth+6)) + bytesPerTie*float64(len(t.levels[depth].moves))
		size = min(size*float64(len(children))/float64(len(nodes)), math.MaxFloat32)
		rng.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
		nodes = children[:min(len(children), sampled)]
	}
	// A solution that is left needs a step for which the checker propagates everything.
	return bytes + size*float64(bytesPerClause*len(t.unknowns))
}

// link derives the clauses of a level's moves. That waits until the search gets there.
func (t *tree) link(w *pbp.Writer, depth int) {
	l := &t.levels[depth]
	if depth > 0 {
		l.coordinate = t.variables[keyOf(t.unit(depth-1))]
	}
	for i := range l.moves {
		m := &l.moves[i]
		m.links = []link{}
		var signature gf2.Vector
		if m.from >= 0 {
			signature = t.levels[depth-1].classes[m.from].Clone()
		} else {
			signature = t.signatures[^m.from].Clone()
			own, shared := t.variableOf(^m.from), t.variables[keyOf(signature)]
			switch {
			case shared == nil:
				m.links = append(m.links, link{clauses: parity{t.units[^m.from], t.units[^m.from]}, from: own})
			case shared.lit != own.lit:
				m.links = append(m.links, link{clauses: t.tie(w, own, shared), from: own, to: shared})
			}
		}
		for _, chosen := range m.choices {
			from := t.variableFor(w, signature)
			signature.Flip(chosen - 1)
			if to, coordinate := t.variableFor(w, signature), t.levels[chosen].coordinate; to != nil {
				m.links = append(m.links, link{t.tied(w, [3]*variable{from, to, coordinate}), from, coordinate, to})
			}
		}
	}
}

// refute returns a clause of some literals that are assumed to be false. Root is a constraint to start from, or 0.
func (t *tree) refute(w *pbp.Writer, root pbp.ID, assumed []pbp.Lit) pbp.ID {
	id := t.visit(w, 0, node{differs: make([]bool, len(t.levels))}, root, assumed)
	defer w.Delete(id)
	return w.Clause(assumed, id)
}

// visit returns a constraint that the choices so far, which the clause denies, make false.
func (t *tree) visit(w *pbp.Writer, depth int, parent node, above pbp.ID, clause []pbp.Lit) pbp.ID {
	l := &t.levels[depth]
	if len(l.moves) > 0 && l.moves[0].links == nil || depth > 0 && l.coordinate == nil {
		t.link(w, depth)
	}
	if above != 0 {
		w.Add(1, above)
	}
	constant, least := t.step(depth, parent, l.weights, func(m *move, weight int) { m.addClauses(w, weight, parent.differs) })
	if least > l.limit || t.stopped(w) {
		if l.bound != 0 {
			w.Add(1, l.bound)
		}
		return w.Derive()
	}
	own := w.Derive()
	if depth == len(t.forms) { // this solution needs detours, or is no word
		defer w.Delete(own)
		if t.words != nil {
			return w.Clause(clause)
		}
		return t.refuteByCut(w, t.solutionAt(parent.differs), clause)
	}

	child, below := node{parent.differs, constant, l.weights}, [2]pbp.ID{}
	for i, differs := range []bool{false, true} {
		child.differs[depth+1] = differs
		coordinate := t.variables[keyOf(t.unit(depth))]
		below[i] = t.visit(w, depth+1, child, own, append(clause, coordinate.lit.Is(coordinate.value == differs)))
	}
	defer w.Delete(own, below[0], below[1])
	return w.Clause(clause, below[0], below[1])
}

// solutionAt returns the solution whose coordinates differ from those of the one at hand at some depths.
func (t *tree) solutionAt(differs []bool) []uint8 {
	values := slices.Clone(t.solution)
	for u, signature := range t.signatures {
		for coordinate := range signature.Ones() {
			values[u] ^= uint8(bit(differs[coordinate+1]))
		}
	}
	return values
}

// addClauses carries a weight along a move. With a positive one it needs the clause against the assignment in which the
// variable is as in the solution at hand while the next says that it differs, and with a negative one the reverse.
func (m *move) addClauses(w *pbp.Writer, weight int, differs []bool) {
	choices := m.choices
	for _, l := range m.links {
		assignment, flipped := bit(l.from.value != (weight < 0)), false
		if l.coordinate != nil {
			flipped, choices = differs[choices[0]], choices[1:]
			assignment |= bit(l.coordinate.value != flipped) << 2
		}
		if l.to != nil {
			assignment |= bit(l.to.value != (weight > 0) != flipped) << 1
		}
		if l.to != nil || weight < 0 {
			w.Add(max(weight, -weight), l.clauses[assignment])
		}
		if flipped {
			weight = -weight
		}
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// planFold makes one tree, in which all unknowns enter at once.
func (s *solutions) planFold() method {
	if s.signatures.Cols() > maxCoordinates {
		return method{}
	}
	b := s.newBasis(nil)
	var all []int
	for u := range s.unknowns {
		if s.matters(u) {
			all = append(all, u)
		}
	}
	t := b.newTree([][]int{all}, []int{s.minimum - 1})
	return method{"a tree over the kernel", t.estimate() + s.sumsBytes(), func(w *pbp.Writer) {
		s.deriveUnits(w)
		b.begin(w)
		t.refute(w, s.cheaper, nil)
	}}
}

// maxCoordinates is far past any tree that is small enough to write.
const maxCoordinates = 1 << 9

// sumsBytes estimates the sums of equations that tie the unknowns to the coordinates.
func (s *solutions) sumsBytes() float64 {
	ties := math.Sqrt(float64(len(s.unknowns)))
	for u := range s.unknowns {
		ties += float64(min(s.signatures.Row(u).Weight(), 1))
	}
	return 8 * ties * float64(len(s.equations))
}

// numbersFrom lists the numbers below n, going round from one of them.
func numbersFrom(first, n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, (first+i)%n)
	}
	return numbers
}
