package solve_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"
	"time"

	"relight/answer"
	"relight/code"
	"relight/internal/codes"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
	"relight/puzzle"
	"relight/solve"
)

// smallCode returns one of each kind in turn, and its distance by brute force, which is -1 if it has no word.
func smallCode(t *testing.T, seed int) (*code.Code, int) {
	rng := oracle.Rand(seed)
	n := 3 + rng.IntN(10)
	even := func(rows []uint32, x uint32) bool {
		return !slices.ContainsFunc(rows, func(row uint32) bool { return bits.OnesCount32(row&x)%2 == 1 })
	}
	draw := func(count int, commuting []uint32) (rows []uint32) {
		for inColumn := make([]int, n); len(rows) < count; {
			row := rng.Uint32() % (1 << n)
			for i := range n {
				if seed%3 == 0 && commuting == nil && inColumn[i] == 2 { // a graph
					row &^= 1 << i
				}
				inColumn[i] += int(row >> i & 1)
			}
			if even(commuting, row) {
				rows = append(rows, row)
			}
		}
		return rows
	}
	var costs []int
	for i := 0; seed%5 < 2 && i < n; i++ {
		costs = append(costs, []int{0, 1, 2, 3, 1000}[rng.IntN(5)])
	}
	matrix := func(rows []uint32, costs []int) *puzzle.Puzzle {
		w := wiringtest.Wiring{Bulbs: len(rows), Toggles: make([][]int32, n)}
		for i := range n * len(rows) {
			if rows[i/n]>>(i%n)&1 == 1 {
				w.Toggles[i%n] = append(w.Toggles[i%n], int32(i/n))
			}
		}
		return w.Matrix(costs)
	}

	h := draw(1+rng.IntN(n*2/3), nil)
	options, isWord := code.Options{}, func(x uint32) bool { return even(h, x) }
	switch seed % 4 {
	case 1:
		z := draw(1+rng.IntN(max(n-len(h)-1, 1)), h)
		sumsOfX, sumsOfZ := span(h), span(z)
		options.CSS, isWord = new(codes.MatrixOf(matrix(z, nil))), func(x uint32) bool {
			return even(h, x) && !slices.Contains(sumsOfZ, x) || even(z, x) && !slices.Contains(sumsOfX, x)
		}
	case 2:
		l := draw(1+rng.IntN(2), nil)
		options.Logicals, isWord = new(codes.MatrixOf(matrix(l, nil))), func(x uint32) bool { return even(h, x) && !even(l, x) }
	case 3:
		sums := span(h)
		options.Generator, isWord = true, func(x uint32) bool { return slices.Contains(sums, x) }
	}
	least := math.MaxInt
	for x := uint32(1); x < 1<<n; x++ {
		weight := bits.OnesCount32(x)
		for i, cost := range costs {
			weight += (cost - 1) * int(x>>i&1)
		}
		if weight < least && isWord(x) {
			least = weight
		}
	}
	if least == math.MaxInt {
		least = -1
	}
	p := matrix(h, costs)
	if options.Costs = p.Costs(); seed%7 < 4 {
		return oracle.Must(code.New(codes.MatrixOf(p), options))(t), least
	}
	return oracle.Must(codes.Of(p, options))(t), least
}

func distanceIn(r *answer.Result) int {
	if r.Status == answer.Unsolvable {
		return -1
	}
	return r.Cost()
}

func TestSmallCodesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(360) {
		p, want := smallCode(t, seed)
		_, err := solve.Minimum(t.Context(), p, solve.Options{})
		if want < 0 && p.Options().CSS != nil && errors.Is(err, puzzle.ErrInvalidSetting) {
			continue // it has no logical qubit
		}
		for _, engine := range solve.Engines() {
			r, err := solve.Minimum(t.Context(), p, solve.Options{Engine: engine})
			if !errors.Is(err, solve.ErrUnsuitedEngine) &&
				(err != nil || r.Proven() && distanceIn(r) != want || r.LowerBound > max(want, 0)) {
				t.Fatalf("seed %d, %s: got %+v (%v), want %d", seed, engine, r, err, want)
			}
		}
		r := mustSolve(t, p, solve.Options{})
		if joined, _ := merged(t, p, shardsOf(t, p, 3, solve.Options{})); !joined.Proven() || distanceIn(joined) != want {
			t.Fatalf("seed %d: the shards give %+v, want %d", seed, joined, want)
		}

		tooHigh := &answer.Result{Status: answer.Unknown, Code: new(answer.Code), LowerBound: want + 1}
		tooHigh.Statement = p.Statement()
		for _, solver := range []string{"", "cadical", "cbc", "veripb"} {
			if solver != "" && (seed%11 != 0 || !oracle.Uses(solver) || solver == "veripb" && want < 0) {
				continue
			}
			if f := oracle.Must(solve.Audit(t.Context(), p, r, solve.AuditOptions{Solver: solver}))(t); f.Claim == solve.Unchecked {
				t.Fatalf("seed %d: %q judges %+v as %+v", seed, solver, r, f)
			}
			if f := oracle.Must(solve.Audit(t.Context(), p, tooHigh, solve.AuditOptions{Solver: solver}))(t); f.Fault == nil &&
				want >= 0 {
				t.Fatalf("seed %d: %q lets a bound of %d pass", seed, solver, want+1)
			}
		}
	}
}

func bicycle(t testing.TB, l, m int, a, b [][2]int) *code.Code {
	x, z := wiringtest.Bicycle(l, m, a, b)
	// The same seed shuffles the columns of both in the same way.
	shuffled := func(w wiringtest.Wiring) code.Matrix { return codes.MatrixOf(w.Shuffled(oracle.Rand(1)).Matrix(nil)) }
	return oracle.Must(code.New(shuffled(x), code.Options{CSS: new(shuffled(z))}))(t)
}

var grossA, grossB = [][2]int{{3, 0}, {0, 1}, {0, 2}}, [][2]int{{0, 3}, {1, 0}, {2, 0}}

// The first five are from the table of Bravyi and others, and the last is the toric code.
func publishedCodes(t testing.TB) map[[3]int]*code.Code {
	return map[[3]int]*code.Code{
		{72, 12, 6}:   bicycle(t, 6, 6, grossA, grossB),
		{90, 8, 10}:   bicycle(t, 15, 3, [][2]int{{9, 0}, {0, 1}, {0, 2}}, [][2]int{{0, 0}, {2, 0}, {7, 0}}),
		{108, 8, 10}:  bicycle(t, 9, 6, grossA, grossB),
		{144, 12, 12}: bicycle(t, 12, 6, grossA, grossB),
		{288, 12, 18}: bicycle(t, 12, 12, [][2]int{{3, 0}, {0, 2}, {0, 7}}, grossB),
		{1922, 2, 31}: bicycle(t, 31, 31, [][2]int{{0, 0}, {1, 0}}, [][2]int{{0, 0}, {0, 1}}),
	}
}

func TestPublishedQuantumCodes(t *testing.T) {
	t.Parallel()
	for want, p := range publishedCodes(t) {
		if r := mustSolve(t, p, solve.Options{}); r.Status != answer.Optimal || [3]int{r.Code.Length, r.Code.Qubits, r.Cost()} != want {
			t.Errorf("%v: got %+v", want, r)
		}
		oracle.StopEverywhere(3, func(ctx context.Context) {
			if r := oracle.Must(solve.Minimum(ctx, p, solve.Options{Threads: 1}))(t); r.LowerBound > want[2] {
				t.Errorf("%v: a stop gives the bound %d", want, r.LowerBound)
			}
		})
		if want[0] == 108 {
			for _, solver := range []string{"", "veripb"} {
				if solver == "" || oracle.Uses(solver) {
					r := mustSolve(t, p, solve.Options{})
					f := oracle.Must(solve.Audit(t.Context(), p, r, solve.AuditOptions{Solver: solver}))(t)
					if f.Claim == solve.Unchecked {
						t.Errorf("%v: %q gives %+v", want, solver, f)
					}
				}
			}
		}
	}
}

func BenchmarkCodes(b *testing.B) {
	all := publishedCodes(b)
	all[[3]int{360, 12, 24}] = bicycle(b, 30, 6, [][2]int{{9, 0}, {0, 1}, {0, 2}}, [][2]int{{0, 3}, {25, 0}, {26, 0}})
	all[[3]int{20402, 2, 101}] = bicycle(b, 101, 101, [][2]int{{0, 0}, {1, 0}}, [][2]int{{0, 0}, {0, 1}})
	for name, p := range all {
		b.Run(fmt.Sprint(name), func(b *testing.B) {
			for b.Loop() {
				if r := mustSolve(b, p, solve.Options{}); r.Status != answer.Optimal || r.Cost() != name[2] {
					b.Fatalf("got %+v", r)
				}
			}
		})
	}
}

// An engine whose estimate is far too low would be chosen, and never finish. The deadline only ends a test that fails.
func TestTheDistanceOfALargeGridGoesToAnEngineThatCanFindIt(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	got := oracle.Must(solve.Distance(ctx, oracle.Blank(61, 61, puzzle.Off, classic), solve.Options{}))(t)
	if !got.Proven() || got.Engine == string(solve.Clusters) {
		t.Errorf("%d to %d, by %s", got.LowerBound, got.Cost, got.Engine)
	}
}
