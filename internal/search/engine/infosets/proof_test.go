package infosets

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/search/engine/clusters"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

// solutions returns all the solutions of a problem with at most 64 coordinates.
func solutions(p *problem.Binary) []uint64 {
	all := []uint64{p.Base.Words()[0]}
	for i := range p.Nullity() {
		for _, x := range all {
			all = append(all, x^p.Part.Basis.Row(i).Words()[0])
		}
	}
	return all
}

// Under a cost so high that every solution stays wanted, the offers show just what the rounds have met.
func TestRoundsMeetEverySolutionBelowTheirBound(t *testing.T) {
	for seed := range 100 {
		rng := oracle.Rand(seed)
		equations := rng.IntN(40)
		chance := []float64{0.5, min(3/float64(equations), 0.5)}[seed%2]
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, rng, equations, equations+1+rng.IntN(9), chance))
		if p.Nullity() > 11 {
			continue
		}
		var offered map[uint64]bool
		p.Objective = problem.OtherSteps
		p.Steps = func(x gf2.Vector) int {
			offered[x.Words()[0]] = true
			return 1000 + x.Weight()%2
		}
		all := solutions(p)
		limit := bits.OnesCount64(all[rng.IntN(len(all))])
		oracle.StopEverywhere(10, func(ctx context.Context) {
			offered = map[uint64]bool{}
			s := engine.NewSearch(p)
			s.Threads = 1
			clear(offered)
			proof := newProof(s, 0)
			if proof.stageOfRounds(ctx, limit) == nil && s.LowerBound() <= limit {
				t.Fatalf("seed %d: a stage up to %d proves only %d", seed, limit, s.LowerBound())
			}
			for _, x := range all {
				if bits.OnesCount64(x) < s.LowerBound() && !offered[x] {
					t.Fatalf("seed %d: the bound is %d, but %b was not offered", seed, s.LowerBound(), x)
				}
			}
		})
	}
}

// staged is the engine with a stage for every few weights.
type staged struct{ weights int }

func (e staged) Plan(_ context.Context, _ *problem.Binary, r engine.Request) (*engine.Plan, error) {
	run := func(ctx context.Context, s *engine.Search) error {
		p := newProof(s, r.Wanted)
		for p.goesOn() {
			if err := p.stageOfRounds(ctx, p.proven+e.weights-1); err != nil {
				return err
			}
		}
		return nil
	}
	return &engine.Plan{Run: run, Shardable: true}, nil
}

// sparseButtons returns a solvable puzzle in which each button toggles up to a given number of lights.
func sparseButtons(t testing.TB, rng *rand.Rand, lights, buttons, toggles int) *problem.Binary {
	goal := []byte(strings.Repeat(".", lights))
	var lists []string
	for range buttons {
		list := rng.Perm(lights)[:toggles-rng.IntN(2)]
		lists = append(lists, strings.NewReplacer("[", "(", "]", ")", " ", ",").Replace(fmt.Sprint(list)))
		if rng.IntN(2) == 1 {
			for _, light := range list {
				goal[light] ^= '.' ^ '#'
			}
		}
	}
	return buttonsProblem(t, fmt.Sprintf("[%s] %s", goal, strings.Join(lists, " ")))
}

func buttonsProblem(t testing.TB, line string) *problem.Binary {
	return enginetest.Whole(t, oracle.Parse(line, puzzle.Settings{Game: puzzle.Buttons}))
}

func TestEachMethodInShortStages(t *testing.T) {
	for seed := range oracle.Scaled(60) {
		rng := oracle.Rand(seed)
		lights := 5 + rng.IntN(20)
		whole := sparseButtons(t, rng, lights, lights+rng.IntN(9), 2+seed%4)
		if seed%5 == 0 {
			board := oracle.RandomBoard(rng, 5, 5, 1, 0.1)
			whole = enginetest.Whole(t, oracle.Must(puzzle.New(board, puzzle.Settings{Game: puzzle.Lamps}))(t))
			for press, cell := range board.Cells {
				whole.Base.Set(press, cell != puzzle.Missing && rng.IntN(2) == 1)
			}
		}
		for _, p := range append(enginetest.Parts(t, whole), enginetest.WrittenOut(t, whole)) {
			for _, e := range []engine.Binary{staged{1 + seed%3}, clusters.Engine{}} {
				enginetest.Case{Engine: e, Problem: p, Minimum: enginetest.Minimum(t, p)}.Check(t, 6)
			}
		}
	}
}

func search(t testing.TB, ctx context.Context, p *problem.Binary, adjust func(*engine.Search)) *engine.Search {
	s := engine.NewSearch(p)
	adjust(s)
	request := engine.Request{Best: s.UpperBound(), Wanted: s.UpperBound() - s.Stride, Rival: math.Inf(1)}
	if oracle.Must(Engine{}.Plan(context.Background(), p, request))(t).Run(ctx, s) == nil {
		s.Finish()
	}
	return s
}

// The minima of these systems were found by separate programs.
func TestKnownSystems(t *testing.T) {
	for name, minimum := range map[string]int{"dense-100-50": 13, "goes-to-gophersat": 3} {
		p := enginetest.WrittenOut(t, buttonsProblem(t, string(oracle.Must(os.ReadFile("testdata/"+name+".txt"))(t))))
		check(t, p, minimum, 3)
	}
}

func TestShardsRecordOneSplit(t *testing.T) {
	for seed := range 3 {
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(seed), 36, 76, 0.5))
		var splits []string
		for index := range 3 {
			var split strings.Builder
			search(t, t.Context(), p, func(s *engine.Search) {
				s.Shard = engine.Shard{Index: index, Count: 3}
				s.Threads = 1 + index
				s.Split = &split
			})
			splits = append(splits, split.String())
		}
		if splits[0] == "" || len(slices.Compact(splits)) > 1 {
			t.Errorf("seed %d: the shards record nothing, or different splits", seed)
		}
	}
}

func TestAHopelessSearchProvesABound(t *testing.T) {
	p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(1), 900, 1000, 0.5))
	s := search(t, oracle.StopAfter(5000), p, func(s *engine.Search) { s.Threads = 1 })
	if s.LowerBound() < 20 { // two rounds on each of ten sets
		t.Errorf("the bound is only %d", s.LowerBound())
	}
}

func TestTwinBound(t *testing.T) {
	for seed := range 100 {
		rng := oracle.Rand(seed)
		nullity := 1 + seed%4
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, rng, 30, 30+nullity, 0.5))
		bound, minimum := p.Part.TwinBound(p.Base), enginetest.Minimum(t, p)
		if bound > minimum || p.Nullity() == 1 && bound < minimum-newSets(p, false).fixed {
			t.Errorf("seed %d: the bound is %d, and the minimum %d", seed, bound, minimum)
		}
	}
}

func TestASolutionWeighsAtLeastWhatItsOnesInTheSetsProve(t *testing.T) {
	for seed := range 50 {
		rng := oracle.Rand(seed)
		equations := 1 + rng.IntN(20)
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, rng, equations, equations+1+rng.IntN(6), 0.4))
		p.Objective = problem.OtherSteps // so that no solution is dropped
		s := newSets(p, false)
		for range 5 {
			if err := s.extend(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		for _, x := range solutions(p) {
			ones := make([]int, len(s.chosen))
			for set, pivots := range s.chosen {
				for _, pivot := range pivots {
					ones[set] += int(x >> pivot & 1)
				}
			}
			if bound := s.unseenWeight(ones); bound > bits.OnesCount64(x) {
				t.Fatalf("seed %d: %b has %v ones in the sets, which give a bound of %d", seed, x, ones, bound)
			}
		}
	}
}

func TestATieGoesToTheEarlierTask(t *testing.T) {
	p := system(t, oracle.Rand(1), 2, []uint32{1, 2, 1, 2, 3})
	p.Objective = problem.OtherSteps
	p.Steps = func(x gf2.Vector) int {
		if x.Equal(p.Base) {
			return 20
		}
		return 10
	}
	known := p.Base.Clone()
	known.Add(p.Part.Basis.Row(0))
	const finder = 100
	for _, first := range []int{0, 2 * finder} {
		s := engine.NewSearch(p)
		proof := newProof(s, 0)
		proof.tasks = first
		s.Offer(known, finder)
		if err := proof.round(t.Context(), 0, newSchedule(proof.sets, 10).question(1), nil); err != nil {
			t.Fatal(err)
		}
		if kept := s.HighestTaken(finder-1) == 10; kept != (first > finder) {
			t.Errorf("tasks from %d: the solution of task %d is kept: %v", first, finder, kept)
		}
	}
}

func TestDecodingLowersWhatIsWanted(t *testing.T) {
	p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(1), 20, 30, 0.5))
	s := engine.NewSearch(p)
	proof := newProof(s, 0)
	if proof.wanted != s.Wanted(engine.AnyTask) {
		t.Errorf("the proof is planned for %d, but the search wants %d", proof.wanted, s.Wanted(engine.AnyTask))
	}
	minimum := enginetest.Minimum(t, p)
	err := proof.decode(t.Context(), 0.002)
	if err != nil || s.UpperBound() != minimum || proof.wanted != minimum-s.Stride {
		t.Errorf("best %d, wanted %d, minimum %d (%v)", s.UpperBound(), proof.wanted, minimum, err)
	}
}

// Three presses far apart light 15 bulbs, so the bound from the sparse equations is the minimum itself.
func TestAShortAnswerOnABoard(t *testing.T) {
	board := oracle.Blank(39, 39, puzzle.Off, puzzle.Settings{Game: puzzle.Classic})
	p := enginetest.WrittenOut(t, enginetest.Whole(t, board))
	p.Base = p.Part.Basis.Row(0).Clone()
	for _, press := range []int{100, 700, 1300} {
		p.Base.Flip(press)
	}
	enginetest.Case{Engine: Engine{}, Problem: p, Minimum: 3}.StopsHonestly(t, 3)
}

func TestTheTwoMethodsAgreeOnLargerSparseSystems(t *testing.T) {
	for seed := range 2 {
		p := enginetest.WrittenOut(t, sparseButtons(t, oracle.Rand(seed), 44, 100, 4))
		dense := *p
		dense.Shape = new(problem.Shape)
		minimum := search(t, t.Context(), &dense, func(*engine.Search) {}).UpperBound()
		c := enginetest.Case{Engine: clusters.Engine{}, Problem: p, Minimum: minimum}
		c.Finishes(t)
		c.Engine = Engine{}
		c.StopsHonestly(t, 3)
	}
}
