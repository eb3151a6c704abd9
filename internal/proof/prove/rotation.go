package prove

// Branch and bound under the cycle lemma. Divide the presses into groups, such as the rows, and divide the most that a cheaper
// solution may cost into an allowance for each group. Go through the groups from the top, adding up what each costs beyond its
// allowance. If one starts just after that sum is highest, and goes round, then no run of groups ever passes its allowances.
//
// So there is a tree for each first group, in which the groups enter one by one. Each tree ends in the clause that the sum is
// higher before some other group. Those clauses contradict each other, because some sum is the highest.

import (
	"slices"

	"relight/internal/proof/pbp"
	"relight/puzzle"
)

type rotations struct {
	*solutions
	groups     [][]int // the unknowns that matter, of each
	allowances []int
	// higher[a][b] is the flag that the sum is higher before group b than before group a, for a < b. Ties go to the earlier.
	higher [][]pbp.Flag
}

// rotation is the tree of one first group.
type rotation struct {
	*tree
	// ends has for each depth the next group to enter.
	ends []int
}

// planRotations takes the lines of the row-and-column rule, and on any other grid the four classes of cells with the same
// parities of row and column. A pattern shows only about half of the kernel on each of those, as in the engine quarters.
func (s *solutions) planRotations(p *puzzle.Puzzle) method {
	if p == nil || s.signatures.Cols() > maxCoordinates || s.signatures.Cols() == 0 {
		return method{}
	}
	if _, wired := p.Rule().(puzzle.Wiring); wired {
		return method{}
	}
	width, height := p.Start().Width, p.Start().Height
	groupBy := func(count int, groupOf func(x, y int) int) [][]int {
		groups := make([][]int, count)
		for u := range min(width*height, s.presses) {
			group := groupOf(u%width, u/width)
			groups[group] = append(groups[group], u)
		}
		return groups
	}
	if p.Rule() != (puzzle.RowColumn{}) {
		classes := groupBy(4, func(x, y int) int { return y%2*2 + (x+y)%2 })
		return s.planGroups(
			"a tree from each of four classes",
			classes,
			func(class, _ int) [][]int { return singly(classes[class]) },
		)
	}

	return shortest(
		s.planLines(groupBy(height, func(_, y int) int { return y })),
		s.planLines(groupBy(width, func(x, _ int) int { return x })),
	)
}

func (s *solutions) planLines(lines [][]int) method {
	if len(lines) > len(lines[0]) { // the fewer lines make the smaller tree
		return method{}
	}
	// A line's coordinate compares it with the first line in one place, so no choice mirrors another. A hole or a lock in
	// that place would compare nothing.
	open := func(line, place int) int { return min(s.columns.Row(lines[line][place]).Weight(), 1) }
	opens := make([]int, len(lines[0]))
	for line := range lines {
		for place := range opens {
			opens[place] += open(line, place)
		}
	}
	place := slices.Index(opens, slices.Max(opens))
	return s.planGroups("a tree from each line", lines, func(line, first int) [][]int {
		if open(line, place)+open(first, place) < 2 {
			return nil
		}
		return [][]int{{lines[line][place], lines[first][place]}}
	})
}

func singly(unknowns []int) (forms [][]int) {
	for _, u := range unknowns {
		forms = append(forms, []int{u})
	}
	return forms
}

// planGroups is told which forms to try as the coordinates of a group, when some group is the first.
func (s *solutions) planGroups(name string, groups [][]int, formsOf func(group, first int) [][]int) method {
	r, count := &rotations{solutions: s}, len(groups)
	all, totals := 0, []int(nil)
	for _, group := range groups {
		group = slices.DeleteFunc(slices.Clone(group), func(u int) bool { return !s.matters(u) })
		for _, u := range group {
			all += s.unknowns[u].cost
		}
		r.groups, totals = append(r.groups, group), append(totals, all)
	}
	before := 0
	for _, total := range totals {
		allowance := int(float64(s.minimum-1) * (float64(total) / float64(max(all, 1))))
		r.allowances, before = append(r.allowances, allowance-before), allowance
	}

	var trees []rotation
	bytes := float64(count*count) * float64(20*len(s.unknowns)/3+10*count)
	for first := range count {
		var forms [][]int
		var ends []int // of each group's forms
		for _, group := range numbersFrom(first, count) {
			forms = append(forms, formsOf(group, first)...)
			ends = append(ends, len(forms))
		}
		trees = append(trees, r.newRotation(s.newBasis(append(forms, singly(groups[first])...)), first, ends))
		bytes += trees[first].estimate()
		if bytes > 10*MaxBytes {
			return method{bytes: bytes * float64(count) / float64(first+1), write: func(*pbp.Writer) {}}
		}
	}
	return method{name, bytes, func(w *pbp.Writer) { r.write(w, trees) }}
}

// newRotation lets each group enter with its first coordinate. One that has none enters with the last before it.
func (r *rotations) newRotation(b *basis, first int, formEnds []int) rotation {
	entering, limits, ends := make([][]int, len(b.forms)+1), make([]int, len(b.forms)+1), make([]int, len(b.forms)+1)
	ends[0] = first
	chosen := 0
	for i, group := range numbersFrom(first, len(r.groups)) {
		after, _ := slices.BinarySearch(b.taken, formEnds[i])
		depth := min(chosen+1, after)
		entering[depth], chosen = append(entering[depth], r.groups[group]...), after
		for ; depth < len(limits); depth++ {
			limits[depth], ends[depth] = limits[depth]+r.allowances[group], (group+1)%len(r.groups)
		}
	}
	return rotation{b.newTree(entering, limits), ends}
}

func (r *rotations) write(w *pbp.Writer, trees []rotation) {
	count := len(r.groups)
	r.deriveUnits(w)
	r.higher = make([][]pbp.Flag, count)
	for a := range count {
		r.higher[a] = make([]pbp.Flag, count)
		var sum []pbp.Term
		for b, allowances := a+1, 0; b < count; b++ {
			for _, u := range r.groups[b-1] {
				sum = append(sum, number(r.unknowns[u].digits, r.unknowns[u].cost)...)
			}
			allowances += r.allowances[b-1]
			r.higher[a][b] = w.NewFlag(sum, allowances+1)
		}
	}

	beaten := make([]pbp.ID, count) // by group: the clause that some other beats it
	for first, t := range trees {
		var assumed []pbp.Lit
		for _, other := range numbersFrom(first, count)[1:] {
			assumed = append(assumed, r.beats(other, first))
		}
		for depth, end := range t.ends {
			t.levels[depth].bound = r.bound(w, first, end)
		}
		t.begin(w)
		beaten[first] = t.refute(w, 0, assumed)
	}
	r.refuteOrder(w, beaten)
}

// beats returns the literal that says that one group is a better first than another.
func (r *rotations) beats(a, b int) pbp.Lit { return r.higher[min(a, b)][max(a, b)].Lit.Is(a > b) }

// unless returns the constraint that the sum is no higher before one group than before another, unless the one beats the other.
func (r *rotations) unless(a, b int) pbp.ID {
	if a > b {
		return r.higher[b][a].IfClear
	}
	return r.higher[a][b].IfSet
}

// bound says that the groups from the first up to another keep to their allowances, unless that one beats the first.
func (r *rotations) bound(w *pbp.Writer, first, end int) pbp.ID {
	switch {
	case end == first:
		return r.cheaper
	case end > first:
		return r.unless(end, first)
	}
	w.Add(1, r.cheaper)
	w.Add(1, r.unless(end, first))
	return w.Derive()
}

// refuteOrder drops the groups one by one. Whatever beats the last group also beats all that this one beats.
func (r *rotations) refuteOrder(w *pbp.Writer, beaten []pbp.ID) {
	for last := len(beaten) - 1; last > 0; last-- {
		for group := range last {
			var clause []pbp.Lit
			hints := []pbp.ID{beaten[group]}
			for other := range last {
				if other != group {
					w.Add(1, r.unless(other, group))
					w.Add(1, r.unless(group, last))
					w.Add(1, r.unless(last, other))
					clause, hints = append(clause, r.beats(other, group)), append(hints, w.Derive())
				}
			}
			beaten[group] = w.Clause(clause, append(hints, beaten[last])...)
			w.Delete(hints...)
		}
	}
}
