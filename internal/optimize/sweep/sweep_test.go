package sweep

import (
	"math"
	"math/bits"
	"testing"

	"relight/gf2"
	"relight/internal/cpu"
	"relight/internal/oracle"
	"relight/internal/reduce"
	"relight/puzzle"
)

// lightest returns a coset that keeps the least weight that it is offered.
func lightest(base gf2.Vector, basis *gf2.Matrix) (*coset, *int) {
	least := new(math.MaxInt32)
	return &coset{
		base: base, basis: basis, done: func(float64) {},
		wanted: func(int) int { return *least - 1 },
		offer:  func(member gf2.Vector, _ int) { *least = min(*least, member.Weight()) },
	}, least
}

func TestTransformMatchesGrayCode(t *testing.T) {
	defer func(was bool) { cpu.AVX2 = was }(cpu.AVX2)
	paths := []bool{cpu.AVX2, false}
	for seed, c := range []struct {
		bits, places int
		onesInBase   float64
	}{{14, 20, 0.5}, {15, 300, 0.5}, {23, 100, 0.5}, {16, 32767, 0}, {15, 70000, 0.02}, {14, 70000, 0.98}} {
		rng := oracle.Rand(seed)
		base, basis := gf2.NewVector(c.places), gf2.NewMatrix(c.bits, c.places)
		for place := range c.places {
			base.Set(place, rng.Float64() < c.onesInBase)
			for i := range c.bits {
				basis.Row(i).Set(place, rng.IntN(2) == 1)
			}
		}
		// The extreme score, which would overflow a lane, is at some far member.
		base.Add(basis.Row(c.bits - 1))
		base.Add(basis.Row(2))
		plain, want := lightest(base, basis)
		if err := plain.stepThrough(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, cpu.AVX2 = range paths {
			if fast, got := lightest(base, basis); fast.sweep(t.Context(), 1) != nil || *got != *want {
				t.Errorf("%+v, AVX2 %v: got %d, want %d", c, cpu.AVX2, *got, *want)
			}
		}
	}
}

// BenchmarkBesideGrayCode weighs members of Lights Out 39×39, on one core.
func BenchmarkBesideGrayCode(b *testing.B) {
	const grayBits = 24
	p := oracle.Blank(39, 39, puzzle.On, puzzle.Settings{Game: puzzle.Classic})
	system := oracle.Must(reduce.New(b.Context(), p, 1))
	solutions, _, _ := system.Solve(b.Context(), reduce.Wrong(p))
	basis := oracle.Must(reduce.Join(oracle.Must(system.Kernel.Parts(b.Context(), 1)), p.Presses())).Basis

	var sweeping, stepping float64
	for b.Loop() {
		before := b.Elapsed()
		if c, least := lightest(solutions.Base, basis); c.sweep(b.Context(), 1) != nil || *least != 561 {
			b.Fatalf("the least weight is %d", *least)
		}
		between := b.Elapsed()
		grayCode(solutions.Base.Clone().Words(), basis, grayBits)
		sweeping += float64(between-before) / math.Ldexp(1, basis.Rows())
		stepping += float64(b.Elapsed()-between) / math.Ldexp(1, grayBits)
	}
	b.ReportMetric(sweeping/float64(b.N), "sweep-ns/member")
	b.ReportMetric(stepping/float64(b.N), "gray-ns/member")
	b.ReportMetric(stepping/sweeping, "times-faster")
}

// grayCode is the plain method at its best: one fused pass for each member.
func grayCode(x []uint64, basis *gf2.Matrix, count int) int {
	least := math.MaxInt
	for step := uint(1); step < 1<<count; step++ {
		weight := 0
		for i, word := range basis.Row(bits.TrailingZeros(step)).Words()[:len(x)] {
			x[i] ^= word
			weight += bits.OnesCount64(x[i])
		}
		least = min(least, weight)
	}
	return least
}
