package closest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/rule"
	"relight/internal/rule/rowcol"
	"relight/internal/rule/sparse"
	"relight/internal/search/minimize"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

var (
	classic = puzzle.Settings{Game: puzzle.Classic}
	lamps   = puzzle.Settings{Game: puzzle.Lamps}
	cross   = puzzle.Settings{Game: puzzle.Cross}
)

func newFinder(t testing.TB, p *puzzle.Puzzle, l limits) *closestSearch {
	view := sparse.For
	if p.Rule() == (puzzle.RowColumn{}) {
		view = rowcol.For
	}
	system := oracle.Must(view(p).Eliminate(context.Background(), 1))(t)
	return &closestSearch{limits: l, system: system, wrong: rule.Wrong(p), options: minimize.Options{Engine: minimize.Auto}}
}

func randomPuzzle(t testing.TB, rng *rand.Rand, width, height int, missing float64, s puzzle.Settings) *puzzle.Puzzle {
	return oracle.Must(puzzle.New(oracle.RandomBoard(rng, width, height, 0.5, missing), s))(t)
}

// run checks what must hold however a search ends.
func run(ctx context.Context, t *testing.T, f *closestSearch, minimum int) Outcome[gf2.Vector] {
	t.Helper()
	outcome, err := f.find(ctx)
	if err != nil {
		t.Fatal(err)
	}
	mendable := f.wrong.Clone()
	mendable.Add(outcome.Stay)
	if _, witness, _ := f.system.Solve(t.Context(), mendable); witness != nil {
		t.Fatalf("%+v: the other bulbs cannot be mended", f.limits)
	}
	if outcome.LowerBound > minimum || outcome.Stay.Weight() < minimum {
		t.Fatalf("%+v: the bounds are %d and %d, but the minimum is %d",
			f.limits, outcome.LowerBound, outcome.Stay.Weight(), minimum)
	}
	return outcome
}

// smallPuzzles calls check with boards whose minimum is known from a search of all their states.
func smallPuzzles(t testing.TB, check func(p *puzzle.Puzzle, minimum int)) {
	ring := puzzle.Settings{Game: puzzle.Classic, Wrap: true}
	square := puzzle.Settings{Game: puzzle.Classic, Pattern: "111/111/111"}
	for seed, c := range []struct {
		width, height int
		missing       float64
		settings      puzzle.Settings
	}{
		{4, 4, 0, classic}, {3, 3, 0, ring}, {4, 4, 0, lamps}, {5, 3, 0.1, lamps}, {5, 5, 0, square}, {8, 2, 0, square},
		{5, 3, 0.1, cross}, {7, 3, 0, cross}, {7, 3, 0.05, cross}, {9, 2, 0.1, cross},
	} {
		rng := oracle.Rand(seed)
		like := randomPuzzle(t, rng, c.width, c.height, c.missing, c.settings)
		reachable := oracle.Search(oracle.Toggles(like.Start(), c.settings), false)
		for range 6 {
			p := oracle.WithWrong(like, rng.Uint32())
			check(p, reachable.FewestWrong(oracle.Wrong(p)))
		}
	}
}

// smallLimits has the meeting give up at each size in turn, before each way to go on from there.
func smallLimits() (all []limits) {
	for _, seconds := range []float64{0, 1.05e-5, 1.1e-5, 1.3e-5, 2e-5, 1} {
		all = append(all,
			limits{briefSeconds: seconds, maxSampled: 100, maxBits: 1 << 20},
			limits{longSeconds: seconds, maxSampled: 1, maxBits: 1 << 20},
			limits{briefSeconds: seconds, maxSampled: 100},
		)
	}
	return append(all, usualLimits, limits{sweptRank: 100, maxSampled: 1, maxBits: 1 << 20})
}

func TestEveryPathKeepsTheMinimumBetweenItsBounds(t *testing.T) {
	gaveUpAt := map[int]bool{} // the minima at which a meeting that gave up still had the tightest bound
	smallPuzzles(t, func(p *puzzle.Puzzle, minimum int) {
		for _, l := range smallLimits() {
			outcome := run(t.Context(), t, newFinder(t, p, l), minimum)
			whole := l.maxSampled > 1 && l.maxBits > 0
			if whole && (outcome.LowerBound != minimum || outcome.Stay.Weight() != minimum) {
				t.Fatalf("%+v %s: %+v is not proven to be %d", l, p.Start(), outcome, minimum)
			}
			if outcome.Engine == minimize.Algebra && l.maxBits == 0 && outcome.LowerBound == minimum {
				gaveUpAt[minimum] = true
			}
		}
	})
	if !gaveUpAt[2] || !gaveUpAt[3] {
		t.Errorf("the bounds after giving up were tight only at %v", gaveUpAt)
	}
}

func TestAStoppedSearchIsHonest(t *testing.T) {
	smallPuzzles(t, func(p *puzzle.Puzzle, minimum int) {
		all := smallLimits()
		for _, l := range all[len(all)-5:] {
			f := newFinder(t, p, l)
			f.options.Threads = 1
			oracle.StopEverywhere(12, func(ctx context.Context) { run(ctx, t, f, minimum) })
		}
	})
}

// fewestBySyndromes goes breadth first through all the syndromes of a board with one block.
func fewestBySyndromes(t testing.TB, f *closestSearch) int {
	var syndrome uint32
	var toggles []uint32
	for bulb, signature := range oracle.Must(f.system.Invariants().Slice(context.Background(), 0))(t) {
		toggles = append(toggles, uint32(signature))
		if f.wrong.Get(bulb) {
			syndrome ^= uint32(signature)
		}
	}
	return oracle.Search(toggles, false)[syndrome]
}

func TestMeetingInManyTasks(t *testing.T) {
	for seed := range 6 {
		p := randomPuzzle(t, oracle.Rand(seed), 9, 7, 0.02, cross)
		minimum := fewestBySyndromes(t, newFinder(t, p, usualLimits))
		for seconds := 1e-4; seconds < 0.1; seconds *= 2 {
			run(t.Context(), t, newFinder(t, p, limits{briefSeconds: seconds, maxSampled: 100}), minimum)
		}
		f := newFinder(t, p, limits{briefSeconds: math.Inf(1), maxSampled: 100})
		together := run(t.Context(), t, f, minimum)
		f.options.Threads = 1
		if alone := run(t.Context(), t, f, minimum); alone.LowerBound != minimum || !alone.Stay.Equal(together.Stay) {
			t.Errorf("seed %d: %+v on one thread, %+v on all, and the minimum is %d", seed, alone, together, minimum)
		}
		oracle.StopEverywhere(20, func(ctx context.Context) { run(ctx, t, f, minimum) })
	}
}

// A board is as near to a solvable one as the bulbs that were spoilt, if those are few and far apart.
func TestHashedSignatures(t *testing.T) {
	for spoilt := range 4 {
		p := oracle.Blank(69, 69, puzzle.Off, cross)
		f := newFinder(t, p, usualLimits)
		f.wrong = gf2.NewVector(69 * 69)
		for i := range spoilt {
			f.wrong.Flip(700 * i)
		}
		if outcome := run(t.Context(), t, f, spoilt); outcome.LowerBound != spoilt || outcome.Stay.Weight() != spoilt {
			t.Errorf("%d bulbs spoilt: the bounds are %d and %d", spoilt, outcome.LowerBound, outcome.Stay.Weight())
		}
	}
}

func TestEqualHashesDropNoCandidate(t *testing.T) {
	f := &closestSearch{wrong: gf2.NewVector(4)}
	f.wrong.Flip(0)
	f.wrong.Flip(1)
	for dim, candidates := range map[int]int{signatureBits: 2, signatureBits + 1: 4} {
		b := &block{Block: coset.Block{Dim: dim}, bulbs: coset.Range(4), candidates: coset.Range(4)}
		if _, found := f.meet(t.Context(), b, []uint64{1, 2, 2, 0}); found || len(b.candidates) != candidates {
			t.Errorf("%d invariants: the candidates are %v", dim, b.candidates)
		}
	}
}

func TestTheFirstFindOfTheEarliestTaskIsKept(t *testing.T) {
	m := &meeting{bulbs: coset.Range(4)}
	first := newFirstFind()
	for bulb, task := range []int64{5, 3, 3, 4} {
		visitor{m, first, task}.Visit([]int{bulb})
	}
	if !slices.Equal(first.bulbs, []int32{1}) {
		t.Errorf("bulbs %v were kept", first.bulbs)
	}
}

func BenchmarkRandomBoards(b *testing.B) {
	for _, c := range []struct {
		settings puzzle.Settings
		side     int
	}{{classic, 39}, {classic, 61}, {classic, 65}, {lamps, 45}} {
		b.Run(fmt.Sprintf("%s-%d", c.settings.Game, c.side), func(b *testing.B) {
			rng := oracle.Rand(1)
			for b.Loop() {
				f := newFinder(b, randomPuzzle(b, rng, c.side, c.side, 0, c.settings), usualLimits)
				if outcome := oracle.Must(f.find(b.Context()))(b); outcome.LowerBound != outcome.Stay.Weight() {
					b.Fatalf("the bounds are %d and %d", outcome.LowerBound, outcome.Stay.Weight())
				}
			}
		})
	}
}
