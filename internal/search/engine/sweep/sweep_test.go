package sweep

import (
	"math"
	"math/bits"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

func lightsOut(t testing.TB, side int) *problem.Binary {
	return enginetest.Whole(t, oracle.Blank(side, side, puzzle.On, puzzle.Settings{Game: puzzle.Classic}))
}

func TestMatchesBruteForce(t *testing.T) {
	problems := []*problem.Binary{lightsOut(t, 1), lightsOut(t, 5), lightsOut(t, 19), lightsOut(t, 30)}
	for seed, nullity := range []int{1, 7, 13, 14, 15, 19, 24} {
		problems = append(problems, enginetest.RandomCoset(t, oracle.Rand(seed), 40, 40+nullity, 0.5))
	}
	for _, p := range problems {
		p = enginetest.WrittenOut(t, p)
		enginetest.Case{Engine: Engine{}, Problem: p, Minimum: enginetest.Minimum(t, p)}.Check(t, 6)
	}
}

func TestMinimisesOtherCosts(t *testing.T) {
	for _, nullity := range []int{9, 16} {
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(nullity), 30, 30+nullity, 0.5))
		p.Objective = problem.OtherSteps
		p.Steps = func(x gf2.Vector) int { return x.Weight() + 2*int(x.Words()[0]%7) }
		enginetest.Case{Engine: Engine{}, Problem: p, Minimum: enginetest.Minimum(t, p)}.Check(t, 6)
	}
}

// tied returns a problem with many cheapest solutions. Its last vector has extra coordinates, on
// which the base is zero.
func tied(seed, nullity, padding int) *problem.Binary {
	rng := oracle.Rand(seed)
	size := 2*nullity + padding
	part := &coset.Part{Basis: gf2.NewMatrix(nullity, size)}
	base := gf2.NewVector(size)
	for coordinate := range 2 * nullity {
		base.Set(coordinate, rng.IntN(2) == 1)
		for i := range nullity {
			part.Basis.Row(i).Set(coordinate, coordinate == i || coordinate >= nullity && rng.IntN(8) == 0)
		}
	}
	for i := range padding {
		part.Basis.Row(nullity - 1).Flip(2*nullity + i)
	}
	return &problem.Binary{Base: base, Part: part, Shape: new(problem.Shape), Stride: 1}
}

// On several threads, a later task may settle the search before an earlier one starts.
func TestAnEarlierTaskStillWinsATie(t *testing.T) {
	p := tied(1, 10, 0)
	p.Base = p.Part.Basis.Row(3)
	s := engine.NewSearch(p)
	s.Offer(gf2.NewVector(p.Base.Len()), 5)
	if err := Among(t.Context(), s, p.Base, p.Part.Basis); err != nil || s.HighestTaken(4) != -1 {
		t.Errorf("task 5 still holds the best solution (%v)", err)
	}
}

func TestGuessFindsTheBestOfItsVectors(t *testing.T) {
	p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(1), 60, 77, 0.5))
	s := engine.NewSearch(p)
	Guess(t.Context(), s, p.Base, p.Part.Basis)
	if want := enginetest.Minimum(t, p); s.UpperBound() != want || s.LowerBound() != 0 {
		t.Errorf("the bounds are %d and %d, want 0 and %d", s.LowerBound(), s.UpperBound(), want)
	}
}

// BenchmarkBesideGrayCode weighs solutions of Lights Out 39×39, on one core.
func BenchmarkBesideGrayCode(b *testing.B) {
	const grayBits = 24
	whole := lightsOut(b, 39)
	p := enginetest.Parts(b, whole)[0]
	fixed := whole.Base.Weight() - p.Base.Weight()

	var sweeping, stepping float64
	for b.Loop() {
		before := b.Elapsed()
		s := engine.NewSearch(p)
		Guess(b.Context(), s, p.Base, p.Part.Basis)
		if least := fixed + s.UpperBound(); least != 561 {
			b.Fatalf("the least weight is %d", least)
		}
		between := b.Elapsed()
		grayCode(p.Base.Clone().Words(), p.Part.Basis, grayBits)
		sweeping += float64(between-before) / math.Ldexp(1, p.Nullity())
		stepping += float64(b.Elapsed()-between) / math.Ldexp(1, grayBits)
	}
	b.ReportMetric(sweeping/float64(b.N), "sweep-ns/solution")
	b.ReportMetric(stepping/float64(b.N), "gray-ns/solution")
	b.ReportMetric(stepping/sweeping, "times-faster")
}

// grayCode is the plain method at its best: one fused pass for each solution.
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
