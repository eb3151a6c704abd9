package quarters

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/search/engine/sweep"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
)

// listed returns a run that has made its lists and its filters.
func listed(t *testing.T, p *problem.Binary, length int) *run {
	t.Helper()
	r := forced{length, length}.newRun(engine.NewSearch(p))
	r.Threads = 1
	if err := r.makeLists(t.Context()); err != nil {
		t.Fatal(err)
	}
	for i := range r.filters {
		r.filters[i] = oracle.Must(newFilter(t.Context(), &r.quarters[i], r.lists[i]))(t)
	}
	return r
}

// findsInOneRound checks a round that ends just at the minimum. In a whole search, later rounds and lucky
// finds would hide most mistakes of its bounds.
func findsInOneRound(t *testing.T, r *run, minimum int) *round {
	t.Helper()
	r.MaxCost = minimum
	o := r.newRound(minimum)
	if err := o.search(t.Context()); err != nil || r.UpperBound() != minimum {
		t.Fatalf("width %d, nullity %d, room %d: the round gives %d (%v), but the minimum is %d",
			r.Shape.Width, r.Nullity(), r.lists[0].room, r.UpperBound(), err, minimum)
	}
	return o
}

// gridless returns a problem so small that its classes have ranks up to 6, and its weights tie often.
func gridless(t testing.TB, rng *rand.Rand) *problem.Binary {
	for {
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, rng, 6+rng.IntN(16), 20+rng.IntN(5), 0.5))
		if p.Nullity() <= 11 {
			return p
		}
	}
}

func TestOneRoundFindsTheMinimum(t *testing.T) {
	rng := oracle.Rand(3)
	boards := []*problem.Binary{
		kernelOf(t, 9, 9, classic), kernelOf(t, 16, 16, classic), kernelOf(t, 11, 11, classic), kernelOf(t, 9, 14, classic),
		kernelOf(t, 6, 6, torus), kernelOf(t, 5, 5, torus), kernelOf(t, 10, 10, lamps), kernelOf(t, 11, 11, lamps),
	}
	seen := map[string]int{}
	for trial := range 2000 {
		p := scrambled(boards[rng.IntN(len(boards))], starts[rng.IntN(len(starts))], rng)
		if trial%2 == 0 {
			p = gridless(t, rng)
		}
		r := listed(t, p, 2+rng.IntN(40))
		minimum := enginetest.Minimum(t, p)
		if r.leastWeight() > minimum {
			t.Fatalf("the lists give a bound of %d, but the minimum is %d", r.leastWeight(), minimum)
		}
		switch o := findsInOneRound(t, r, minimum); {
		case o.sweepAll:
			seen["a sweep"]++
		case slices.Max(o.completed[:]) >= 0:
			seen["completions"]++
		case o.shortfall > 0:
			seen["unfiltered pairs"]++
		default:
			seen["filtered pairs"]++
		}
	}
	if len(seen) < 4 || seen["a sweep"] > seen["filtered pairs"] {
		t.Errorf("the trials needed only %v", seen)
	}
}

// These lists span several slices of a filter, and several tasks.
func TestLongListsAgreeWithShortOnes(t *testing.T) {
	rng := oracle.Rand(4)
	board := kernelOf(t, 39, 39, classic)
	for _, s := range []start{starts[0], starts[0], starts[1], starts[5]} {
		p := scrambled(board, s, rng)
		findsInOneRound(t, listed(t, p, 1<<17), minimum(t, forced{2000, 2000}, p))
	}
}

func TestFreeEffectsCrossTheSlicesOfAFilter(t *testing.T) {
	for seed := range 4 {
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(seed), 28, 64, 0.5))
		findsInOneRound(t, listed(t, p, 1<<16), minimum(t, forced{3000, 3000}, p))
	}
}

func TestEveryTaskOfAJoinRunsAndMayWinATie(t *testing.T) {
	rng := oracle.Rand(8)
	board := kernelOf(t, 30, 30, classic)
	for range 3 {
		p := scrambled(board, starts[0], rng)
		best := listed(t, p, 1<<10)
		findsInOneRound(t, best, minimum(t, sweep.Engine{}, p))
		solution, cost := best.Best()

		// A task must take a tie from a later one, or the answer would depend on the threads.
		r := listed(t, p, 1<<10)
		r.Offer(solution, 1000)
		first := r.classes[0].take(solution).Weight()
		second := r.classes[1].take(solution).Weight()
		r.lists[0].levels = lastOf(r.lists[0].levels, first)
		its := pass{first: 0, second: 1, probed: noProbe, partners: map[int]span{first: {second, second}}}
		if err := r.join(t.Context(), its); err != nil || r.HighestTaken(999) >= cost {
			t.Errorf("the join did not find the minimum again (%v)", err)
		}
	}
}

// lastOf returns the level of some weight, behind a task's worth of copies of a useless pattern.
func lastOf(levels []level, weight int) []level {
	l := levels[slices.IndexFunc(levels, func(l level) bool { return l.weight == weight })]
	useless := levels[len(levels)-1].patterns[:1]
	return []level{{weight: weight, patterns: append(slices.Repeat(useless, taskEntries), l.patterns...)}}
}

func TestKeepsHalfABlockThatIsItsOwnImage(t *testing.T) {
	// With wide lanes a block is half as large. This image swaps parts of the two halves.
	columns := make([]uint64, 15)
	for bit := range columns {
		columns[bit] = 1 << bit
	}
	columns[0] |= 1 << 13
	p := picker{collector: new(collector), blockImages: []affine{newAffine(1<<13, columns)}}
	p.unlisted.Store(10)
	if got := p.Limit(1 << 13); got != 9 {
		t.Errorf("the limit is %d", got)
	}
}

func TestListsHoldAllPatternsBelowTheirEnd(t *testing.T) {
	rng := oracle.Rand(5)
	boards := []*problem.Binary{kernelOf(t, 24, 24, torus), mostlySymmetric(t, rng), kernelOf(t, 9, 9, classic)}
	for i, s := range starts {
		r := listed(t, scrambled(boards[i%len(boards)], s, rng), 300)
		for class, q := range r.quarters {
			l := r.lists[class]
			got := map[uint64]int{}
			_ = eachImage(t.Context(), l.levels, q.images, func(pattern uint64, weight int) { got[pattern] = weight })
			want := map[uint64]int{}
			presses := q.base.Clone()
			for pattern := range uint64(1) << q.rank() {
				if weight := r.scales[class].weigh(pattern, presses); weight < l.unlisted {
					want[pattern] = weight
				}
			}
			if !maps.Equal(got, want) || len(got) > 300 {
				t.Fatalf("start %d, class %d: the list has %d patterns, want %d", i, class, len(got), len(want))
			}
		}
	}
}

func TestFindsTheSymmetriesOfAStart(t *testing.T) {
	rng := oracle.Rand(6)
	for i, want := range []int{1, 1, 1, 8, 2, 2, 4, 8, 1} {
		r := listed(t, scrambled(kernelOf(t, 19, 19, classic), starts[i], rng), 8)
		if got := symmetries(r.quarters); got != want {
			t.Errorf("start %d has %d symmetries, want %d", i, got, want)
		}
	}
}

func TestASymmetricStartNeedsASymmetricKernel(t *testing.T) {
	p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(1), 18, 25, 0.5))
	p.Shape = &problem.Shape{Width: 5, Height: 5}
	p.Base = gf2.NewVector(25)
	if got := symmetries(listed(t, p, 8).quarters); got != 1 {
		t.Errorf("got %d symmetries", got)
	}
}

func TestAStoppedRunKeepsItsLastRound(t *testing.T) {
	p := scrambled(kernelOf(t, 30, 30, classic), starts[0], oracle.Rand(7))
	bounds := map[int]bool{}
	oracle.StopEverywhere(40, func(ctx context.Context) {
		s := engine.NewSearch(p)
		s.Threads = 1
		_ = forced{200, 200}.newRun(s).rounds(ctx)
		bounds[s.LowerBound()] = true
	})
	if len(bounds) < 4 { // none, the minimum, and some on the way
		t.Errorf("the stops left only the bounds %v", bounds)
	}
}

func TestGivesUpWhereOnlyAnEndlessSweepIsLeft(t *testing.T) {
	r := listed(t, kernelOf(t, 4, 4, classic), 1)
	if err := r.sweep(t.Context(), r.Base, gf2.NewMatrix(61, r.size)); !errors.Is(err, engine.ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}
