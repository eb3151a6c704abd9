package solver

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/symmetry"
	"relight/internal/base/fault"
	"relight/internal/base/poll"
	"relight/internal/codes"
	"relight/internal/rule"
	"relight/internal/rule/sparse"
)

// The sides of a code. Each is a matrix whose kernel holds the words, with the logical operators that tell which of those count.

// side is one kind of word.
type side struct {
	codes.Side
	// logicals is nil if all words count.
	logicals *problem.Logicals
	system   rule.System
}

// sidesOf prepares some sides of a code that has a matrix.
func sidesOf(ctx context.Context, c *codes.Code, chosen []codes.Side, threads int) (sides []side, err error) {
	// The two sides of a CSS code have the same matrices.
	systems := map[*codes.Matrix]rule.System{}
	eliminate := func(m *codes.Matrix) rule.System {
		if err == nil && systems[m] == nil {
			systems[m], err = sparse.EliminateMatrix(ctx, m.Columns, m.Height, threads)
		}
		return systems[m]
	}
	options := c.Options()
	for _, given := range chosen {
		s := side{Side: given}
		switch {
		case options.Generator:
			s.Checks, err = dualOf(ctx, *s.Checks, threads)
		case options.Gauge:
			s.Checks, err = centreOf(ctx, given, threads)
		case options.Logicals != nil:
			s.logicals, err = writeOut(*options.Logicals)
		}
		s.system = eliminate(s.Checks)
		if s.Trivial != nil && eliminate(s.Trivial) != nil && err == nil {
			s.logicals, err = findLogicals(ctx, s, systems[s.Trivial])
		}
		if err != nil {
			return nil, err
		}
		sides = append(sides, s)
	}
	return sides, nil
}

// checkLogicals refuses more operators than there is room for, as each is held with a bit for every column.
func checkLogicals(count, length int) error {
	if int64(count)*int64(max(count, length)) > rule.MaxSystemBits {
		return fault.TooLarge("%d logical operators of length %d would pass the limit of %d MiB", count, length, rule.MaxSystemBits>>23)
	}
	return nil
}

func writeOut(l codes.Matrix) (*problem.Logicals, error) {
	rows := slices.DeleteFunc(l.Rows(), func(row []int32) bool { return row == nil })
	if err := checkLogicals(len(rows), len(l.Columns)); err != nil {
		return nil, err
	}
	logicals := new(problem.Logicals)
	for _, row := range rows {
		v := gf2.NewVector(len(l.Columns))
		for _, column := range row {
			v.Flip(int(column))
		}
		logicals.Rows = append(logicals.Rows, v)
	}
	return logicals, nil
}

// kernelOf returns a basis of the x with Hx = 0.
func kernelOf(ctx context.Context, h codes.Matrix, threads int) (basis []gf2.Vector, err error) {
	system, err := sparse.EliminateMatrix(ctx, h.Columns, h.Height, threads)
	if err != nil {
		return nil, err
	}
	kernel, err := system.Kernel().Whole(ctx, threads, len(h.Columns))
	for i := 0; err == nil && i < kernel.Dim(); i++ {
		basis = append(basis, kernel.Basis.Row(i))
	}
	return basis, err
}

// matrixOf returns that with some rows of length n.
func matrixOf(ctx context.Context, rows []gf2.Vector, n int) (*codes.Matrix, error) {
	m := &codes.Matrix{Height: max(len(rows), 1), Columns: make([][]int32, n)}
	for i := 0; i < len(rows) && poll.Err(ctx) == nil; i++ {
		for column := range rows[i].Ones() {
			m.Columns[column] = append(m.Columns[column], int32(i))
		}
	}
	return m, ctx.Err()
}

// dualOf returns checks for the code that some rows generate.
func dualOf(ctx context.Context, generators codes.Matrix, threads int) (*codes.Matrix, error) {
	checks, err := kernelOf(ctx, generators, threads)
	if err != nil {
		return nil, err
	}
	return matrixOf(ctx, checks, len(generators.Columns))
}

// centreOf returns the stabilizers of a subsystem code: the sums of gauge operators that commute with all the others.
func centreOf(ctx context.Context, s codes.Side, threads int) (*codes.Matrix, error) {
	n, gauges := len(s.Checks.Columns), s.Checks.Rows()
	if err := checkLogicals(max(len(gauges), s.Trivial.Height), n); err != nil {
		return nil, err
	}
	sumOf := func(length int, lists [][]int32, chosen []int32) gf2.Vector {
		sum := gf2.NewVector(length)
		for _, i := range chosen {
			for _, number := range lists[i] {
				sum.Flip(int(number))
			}
		}
		return sum
	}
	anticommuting := codes.Matrix{Height: s.Trivial.Height}
	for _, gauge := range gauges {
		anticommuting.Columns = append(anticommuting.Columns, positionsOf(sumOf(s.Trivial.Height, s.Trivial.Columns, gauge), 0))
	}
	centre, err := kernelOf(ctx, anticommuting, threads)
	for i, set := range centre {
		centre[i] = sumOf(n, gauges, positionsOf(set, 0))
	}
	// Elimination leaves heavy sums where the code has light checks, and the engines for sparse codes need those.
	for lighter := err == nil; lighter; {
		lighter = false
		for i := 0; i < len(centre) && poll.Err(ctx) == nil; i++ {
			for k, other := range centre {
				if k != i && centre[i].Distance(other) < centre[i].Weight() {
					centre[i].Add(other)
					lighter = true
				}
			}
		}
	}
	checks, stopped := matrixOf(ctx, centre, n)
	return checks, cmp.Or(err, stopped)
}

// vectorsOf returns up to 64 sums of the basis of a kernel. Pick has a bit for each sum that holds a vector, by its number.
func vectorsOf(ctx context.Context, kernel *coset.Space, pick func(number int) uint64) ([]gf2.Vector, error) {
	firsts := []int{0}
	for i, block := range kernel.Blocks() {
		firsts = append(firsts, firsts[i]+block.Dim)
	}
	words, err := kernel.Combine(ctx, func(block, i int) uint64 { return pick(firsts[block] + i) })
	if err != nil {
		return nil, err
	}
	sums := gf2.NewMatrix(len(words), 64)
	for press, word := range words {
		sums.Row(press).Words()[0] = word
	}
	sums = sums.Transpose()
	var vectors []gf2.Vector
	for i := range sums.Rows() {
		vectors = append(vectors, sums.Row(i))
	}
	return vectors, poll.Err(ctx)
}

// findLogicals needs no dense elimination of the checks. A logical operator is even on every trivial word, so it lies in the
// kernel of those. It draws random words and random operators, until the table of their overlaps has the full rank.
func findLogicals(ctx context.Context, s side, trivial rule.System) (*problem.Logicals, error) {
	n, kernels := len(s.Checks.Columns), []*coset.Space{s.system.Kernel(), trivial.Kernel()}
	count := kernels[0].Dim() + kernels[1].Dim() - n
	if count == 0 {
		return nil, fault.InvalidSetting("the code has no logical qubit, and so no distance")
	}
	if err := checkLogicals(count, n); err != nil {
		return nil, err
	}
	var drawn [2][]gf2.Vector
	for round := uint64(0); ; round++ {
		for i, kernel := range kernels {
			more, err := vectorsOf(ctx, kernel, func(number int) uint64 { return rand.NewPCG(2*round+uint64(i), uint64(number)).Uint64() })
			drawn[i] = append(drawn[i], more...)
			if err != nil {
				return nil, err
			}
		}
		words, operators := drawn[0], drawn[1]
		if len(words) < count {
			continue
		}
		overlaps := gf2.NewMatrix(len(words), len(operators))
		for i, word := range words {
			if err := poll.Err(ctx); err != nil {
				return nil, err
			}
			for k, operator := range operators {
				overlaps.Row(i).Set(k, word.Dot(operator))
			}
		}
		independent, err := overlaps.Echelon(ctx, 0)
		logicals := &problem.Logicals{Stabilisers: s.Trivial.Rows()}
		for _, k := range independent {
			logicals.Rows = append(logicals.Rows, operators[k])
		}
		if err != nil || len(independent) == count {
			return logicals, err
		}
	}
}

// anyWord returns one that counts, or reports that there is none.
func (s side) anyWord(ctx context.Context) (word gf2.Vector, found bool, err error) {
	for first := 0; first < s.system.Kernel().Dim() && err == nil; first += 64 {
		var words []gf2.Vector
		words, err = vectorsOf(ctx, s.system.Kernel(), func(number int) uint64 { return 1 << min(uint(number-first), 64) })
		for _, word := range words {
			if err == nil && word.Weight() > 0 && (s.logicals == nil || s.logicals.Count(word)) {
				return word.Clone(), true, nil
			}
		}
	}
	return word, false, err
}

// graphOf has a vertex for each column, and then one for each set of some families, with one more for each family. Those last
// are returned. Each has the colour that kind gives it.
func graphOf(n int, costs problem.Costs, kind func(family int) uint64, families ...[][]int32) (g symmetry.Graph, heads []int32) {
	for column := range n {
		g.Add(uint64(3 + costs.At(column)))
	}
	for i, family := range families {
		var sets []int32
		for _, set := range family {
			sets = append(sets, g.Add(0, set...))
		}
		heads = append(heads, g.Add(kind(i), sets...))
	}
	return g, heads
}

// exchanged reports whether some symmetry of a quantum code exchanges its X and Z checks, so that one side is enough.
func exchanged(ctx context.Context, c *codes.Code) bool {
	const findingSeconds = 0.02
	g, heads := graphOf(c.Presses(), c.Costs(), func(int) uint64 { return 1 }, c.H().Rows(), c.Options().CSS.Rows())
	exchanges := func(s symmetry.Permutation) bool { return s[heads[0]] == heads[1] }
	return slices.ContainsFunc(g.Generators(ctx, findingSeconds), exchanges)
}

// Symmetries returns permutations of some columns that keep their costs and each of two families of sets.
func Symmetries(ctx context.Context, costs []int32, families ...[][]int32) (found [][]int32) {
	const findingSeconds = 0.2
	g, _ := graphOf(len(costs), costs, func(family int) uint64 { return uint64(1 + family) }, families...)
	for _, p := range g.Generators(ctx, findingSeconds) {
		found = append(found, p[:len(costs)])
	}
	return found
}
