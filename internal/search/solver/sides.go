package solver

import (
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
	checks codes.Matrix
	// logicals is nil if all words count.
	logicals *problem.Logicals
	system   rule.System
}

// sidesOf returns those of a code that has a matrix.
func sidesOf(ctx context.Context, c *codes.Code, threads int) (sides []side, err error) {
	add := func(checks codes.Matrix) {
		sides = append(sides, side{checks: checks})
		if err == nil {
			sides[len(sides)-1].system, err = sparse.EliminateMatrix(ctx, checks.Columns, checks.Height, threads)
		}
	}
	options := c.Options()
	add(c.H())
	if options.CSS != nil {
		add(*options.CSS)
	}
	switch {
	case err != nil:
	case options.CSS != nil:
		err = pairLogicals(ctx, sides, c.Presses())
	case options.Logicals != nil:
		sides[0].logicals, err = writeOut(*options.Logicals)
	case options.Generator:
		var dual codes.Matrix
		dual, err = dualOf(ctx, sides[0], threads)
		sides = nil
		add(dual)
	}
	return sides, err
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

// dualOf returns checks for the code that the rows of a side generate.
func dualOf(ctx context.Context, generated side, threads int) (dual codes.Matrix, err error) {
	dual.Columns = make([][]int32, len(generated.checks.Columns))
	kernel, err := generated.system.Kernel().Whole(ctx, threads, len(dual.Columns))
	for ; err == nil && dual.Height < kernel.Dim(); dual.Height++ {
		for column := range kernel.Basis.Row(dual.Height).Ones() {
			dual.Columns[column] = append(dual.Columns[column], int32(dual.Height))
		}
		err = poll.Err(ctx)
	}
	dual.Height = max(dual.Height, 1)
	return dual, err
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

// pairLogicals needs no dense elimination of the checks. The words of one side are the logical operators of the other. So it
// draws random words of both, until the table of their overlaps has the full rank, which is the number of qubits.
func pairLogicals(ctx context.Context, sides []side, n int) error {
	qubits := sides[0].system.Kernel().Dim() + sides[1].system.Kernel().Dim() - n
	if qubits == 0 {
		return fault.InvalidSetting("the code has no logical qubit, and so no distance: the ranks of its checks add up to its length")
	}
	if err := checkLogicals(qubits, n); err != nil {
		return err
	}
	var words [2][]gf2.Vector
	for round := uint64(0); ; round++ {
		for i, side := range sides {
			drawn, err := vectorsOf(ctx, side.system.Kernel(), func(number int) uint64 {
				return rand.NewPCG(2*round+uint64(i), uint64(number)).Uint64()
			})
			words[i] = append(words[i], drawn...)
			if err != nil {
				return err
			}
		}
		if len(words[0]) < qubits {
			continue
		}
		overlaps := gf2.NewMatrix(len(words[0]), len(words[1]))
		for i, a := range words[0] {
			if err := poll.Err(ctx); err != nil {
				return err
			}
			for k, b := range words[1] {
				overlaps.Row(i).Set(k, a.Dot(b))
			}
		}
		for i, table := range []*gf2.Matrix{overlaps.Clone(), overlaps.Transpose()} {
			independent, err := table.Echelon(ctx, 0)
			if err != nil {
				return err
			}
			sides[i].logicals = &problem.Logicals{Stabilisers: sides[1-i].checks.Rows()}
			for _, k := range independent {
				sides[i].logicals.Rows = append(sides[i].logicals.Rows, words[1-i][k])
			}
		}
		if len(sides[0].logicals.Rows) == qubits {
			return nil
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

// exchanged reports whether some symmetry of a quantum code exchanges its X and Z checks, so that one side is enough.
func exchanged(ctx context.Context, c *codes.Code) bool {
	const findingSeconds = 0.02
	var g symmetry.Graph
	for press := range c.Presses() {
		g.Add(uint64(2 + problem.Costs(c.Costs()).At(press)))
	}
	var kinds []int32
	for _, matrix := range []codes.Matrix{c.H(), *c.Options().CSS} {
		var checks []int32
		for _, row := range matrix.Rows() {
			checks = append(checks, g.Add(0, row...))
		}
		kinds = append(kinds, g.Add(1, checks...))
	}
	exchanges := func(s symmetry.Permutation) bool { return s[kinds[0]] == kinds[1] }
	return slices.ContainsFunc(g.Generators(ctx, findingSeconds), exchanges)
}
