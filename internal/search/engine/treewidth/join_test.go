package treewidth

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"relight/internal/algebra/coset"
	"relight/internal/base/cpu"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
)

// randomJoining has children of 2^12 entries. Its first directions keep to the first bits, as after trimming.
func randomJoining(rng *rand.Rand, st step) *joining[uint32] {
	const childBits = 12
	j := &joining[uint32]{joined: make([]uint32, 1<<st.outer), choices: make([]uint64, int(st.choiceWords()))}
	for range 1 << childBits {
		j.left = append(j.left, rng.Uint32N(maxLeaves))
		j.right = append(j.right, rng.Uint32N(maxLeaves))
	}
	var directions []direction
	for k := range st.directions() {
		span := uint64(1) << min(k+1, childBits)
		directions = append(directions, direction{rng.Uint64N(span), rng.Uint64N(span)})
	}
	j.outer = directions[:st.outer]
	j.inner = directions[st.outer:]
	return j
}

func TestEveryEntryOfAJoin(t *testing.T) {
	defer func(was bool) { cpu.AVX2 = was }(cpu.AVX2)
	paths := []bool{cpu.AVX2, false}
	for seed, st := range []step{
		{outer: 0, inner: 9}, {outer: 2, inner: 3}, {outer: 3, inner: 1}, {outer: 5, inner: 4}, {outer: 7, inner: 0},
		{outer: 8, inner: 2}, {outer: 12, inner: 7}, {outer: 18, inner: 1},
	} {
		for _, cpu.AVX2 = range paths {
			j := randomJoining(oracle.Rand(seed), st)
			if err := j.fillInTasks(t.Context(), new(engine.Limits)); err != nil {
				t.Fatal(err)
			}
			for entry, got := range j.joined {
				start := sumOf(j.outer, uint64(entry))
				weigh := func(choice uint64) uint32 {
					pair := start.add(sumOf(j.inner, choice))
					return j.left[pair.left] + j.right[pair.right]
				}
				want := uint32(math.MaxUint32)
				for choice := range uint64(1) << st.inner {
					want = min(want, weigh(choice))
				}
				if chosen := weigh(recorded(j.choices, len(j.inner), uint64(entry))); got != want || chosen != want {
					t.Fatalf("%+v, AVX2 %v, entry %d: got %d and %d, want %d", st, cpu.AVX2, entry, got, chosen, want)
				}
			}
		}
	}
}

// A join that is stopped leaves wrong entries, so the run must not look finished.
func TestStopWithinTheLastJoinIsReported(t *testing.T) {
	p := wiringtest.Random(oracle.Rand(1), 11, 64, 4).Scrambled(oracle.Rand(1), 0.5)
	n := networkOf(p)
	halves := &tree{leaves: int32(len(n.leaves))}
	for tops := coset.Range(len(n.leaves)); len(tops) > 1; {
		halves.children = append(halves.children, [2]int32(tops))
		tops = append(tops[2:], int32(halves.size()-1))
	}
	s := scheduleOf(t.Context(), n, halves)
	oracle.StopEverywhere(30, func(ctx context.Context) {
		err := runForMinimum[uint32](ctx, s, engine.NewSearch(enginetest.Whole(t, p)))
		select {
		case <-ctx.Done():
			if err == nil {
				t.Fatal("a run that was stopped says that it finished")
			}
		default:
		}
	})
}

func TestLonePressIsReleased(t *testing.T) {
	p := enginetest.Whole(t, wiringtest.Wiring{Bulbs: 1, Toggles: [][]int32{{}}}.After(nil))
	p.Base.Flip(0)
	if got := minimum(t, p); got != 0 {
		t.Errorf("got %d", got)
	}
}

func TestTooManyOpenLinksGiveNoSchedule(t *testing.T) {
	// Each bulb has two presses of its own, and the tree takes all the first ones before any second.
	for bulbs, fits := range map[int]bool{maxOpen: true, maxOpen + 1: false} {
		s := wiringtest.Wiring{Bulbs: bulbs}
		for press := range 2 * bulbs {
			s.Toggles = append(s.Toggles, []int32{int32(press % bulbs)})
		}
		path := &tree{leaves: int32(2 * bulbs), children: [][2]int32{{0, 1}}}
		for leaf := int32(2); leaf < path.leaves; leaf++ {
			path.children = append(path.children, [2]int32{int32(path.size() - 1), leaf})
		}
		if got := scheduleOf(t.Context(), networkOf(s.After(nil)), path); (got != nil) != fits {
			t.Errorf("%d open links: is there a schedule? %v", bulbs, got != nil)
		}
	}
}

func TestMemoryIsAsStated(t *testing.T) {
	p := wiringtest.Random(oracle.Rand(1), 18, 45, 18).Scrambled(oracle.Rand(1), 0.5)
	s := planGreedily(t.Context(), networkOf(p)).refine(t.Context(), 0)
	search := engine.NewSearch(enginetest.Whole(t, p))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := runForMinimum[uint32](t.Context(), s, search); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if used := float64(after.TotalAlloc - before.TotalAlloc); math.Abs(used/s.bytes()-1) > 0.1 {
		t.Errorf("%.0f bytes were stated, and %.0f used", s.bytes(), used)
	}
}
