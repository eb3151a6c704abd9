package treewidth

import (
	"context"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/base/cpu"
	"relight/internal/rule/sparse"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
	"relight/puzzle"
)

var asked = engine.Request{Rival: math.Inf(1), Asked: true}

// minimum runs the engine alone.
func minimum(t testing.TB, p *problem.Binary) int {
	t.Helper()
	plan, err := Engine{}.Plan(t.Context(), p, asked)
	if plan == nil {
		t.Fatalf("there is no plan (%v)", err)
	}
	s := engine.NewSearch(p)
	if err := plan.Run(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	return s.UpperBound()
}

// checkByBruteForce checks a puzzle as a whole, and in its parts.
func checkByBruteForce(t *testing.T, p *puzzle.Puzzle) {
	t.Helper()
	whole := enginetest.Whole(t, p)
	least := whole.Base.Weight()
	for _, part := range enginetest.Parts(t, whole) {
		c := enginetest.Case{Engine: Engine{}, Problem: part, Minimum: enginetest.Minimum(t, part)}
		c.Finishes(t)
		least += c.Minimum - part.Base.Weight()
	}
	enginetest.Case{Engine: Engine{}, Problem: whole, Minimum: least}.Check(t, 6)
}

func TestRandomWirings(t *testing.T) {
	for seed := range 300 {
		rng := oracle.Rand(seed)
		bulbs := 1 + rng.IntN(14)
		checkByBruteForce(t, wiringtest.Random(rng, bulbs, 1+rng.IntN(bulbs+10), 1+seed%9).Scrambled(rng, 0.5))
	}
}

func TestStructuredWirings(t *testing.T) {
	for seed := range 8 {
		rng := oracle.Rand(seed)
		for _, s := range []wiringtest.Wiring{
			wiringtest.ColourCode(3), wiringtest.ColourCode(5), wiringtest.ColourCode(7),
			wiringtest.Strip(2, 12, wiringtest.Dominoes...), wiringtest.Strip(4, 5, wiringtest.Dominoes...),
			wiringtest.Strip(4, 7, wiringtest.Triangles...),
		} {
			checkByBruteForce(t, s.Shuffled(rng).Scrambled(rng, 0.4))
		}
		for _, family := range wiringtest.TreeFamilies {
			checkByBruteForce(t, wiringtest.Tree(20+10*seed, family.Parents(rng)).Scrambled(rng, 0.5))
		}
	}
}

func TestGrids(t *testing.T) {
	patterns := []string{"", "010/101/010", "111/111/111", "111", "100/011/000"}
	for seed := range 100 {
		rng := oracle.Rand(seed)
		board := oracle.RandomBoard(rng, 1+rng.IntN(6), 1+rng.IntN(5), 0, 0.15*float64(seed%3))
		board.Cells[0] = puzzle.Off
		settings := puzzle.Settings{Game: puzzle.Classic, Pattern: patterns[seed%len(patterns)], Wrap: seed%4 == 0}
		var wrong uint32
		for _, bulbs := range oracle.Toggles(board, settings) {
			wrong ^= bulbs * rng.Uint32N(2)
		}
		checkByBruteForce(t, oracle.WithWrong(oracle.Must(puzzle.New(board, settings))(t), wrong))
	}
}

// Wolf's trellis: the fewest presses for every state of all bulbs, one press at a time.
func fewestForEachState(s wiringtest.Wiring) []uint8 {
	fewest := slices.Repeat([]uint8{200}, 1<<s.Bulbs)
	fewest[0] = 0
	for _, bulbs := range s.Toggles {
		toggled := 0
		for _, bulb := range bulbs {
			toggled |= 1 << bulb
		}
		for state, count := range fewest {
			fewest[state^toggled] = min(fewest[state^toggled], count+1)
		}
	}
	return fewest
}

// These have tables of many blocks, which are shared out in tasks.
func TestLargeTables(t *testing.T) {
	for seed := range 3 {
		rng := oracle.Rand(seed)
		s := wiringtest.Random(rng, 18, 45, 6+4*seed)
		p := s.Scrambled(rng, 0.5)
		want := int(fewestForEachState(s)[oracle.Wrong(p)])
		c := enginetest.Case{Engine: Engine{}, Problem: enginetest.Whole(t, p), Minimum: want}
		c.Finishes(t)
		c.StopsHonestly(t, 6)
	}
}

// Any tree gives the minimum. Random ones have joins of every form, with many inner directions.
func TestAnyTreeGivesTheMinimum(t *testing.T) {
	for seed := range 150 {
		rng := oracle.Rand(seed)
		s := wiringtest.Random(rng, 4+rng.IntN(8), 2+rng.IntN(24), 3+seed%4)
		p := s.Scrambled(rng, 0.5)
		n := networkOf(p)
		random := &tree{leaves: int32(len(n.leaves))}
		for tops := coset.Range(len(n.leaves)); len(tops) > 1; {
			rng.Shuffle(len(tops), func(i, j int) { tops[i], tops[j] = tops[j], tops[i] })
			random.children = append(random.children, [2]int32(tops))
			tops = append(tops[2:], int32(random.size()-1))
		}
		schedule := scheduleOf(t.Context(), n, random)
		if schedule.sums > 1<<22 {
			continue
		}
		search := engine.NewSearch(enginetest.Whole(t, p))
		if err := runForMinimum[uint32](t.Context(), schedule, search); err != nil {
			t.Fatal(err)
		}
		if want := int(fewestForEachState(s)[oracle.Wrong(p)]); search.UpperBound() != want {
			t.Fatalf("seed %d: got %d, want %d", seed, search.UpperBound(), want)
		}
	}
}

func networkOf(p *puzzle.Puzzle) *network {
	return newNetwork(context.Background(), 2, sparse.New(p), coset.Range(p.Presses()), itself)
}

// fewestOnTree is the textbook recurrence for the game graph on a tree.
func fewestOnTree(s wiringtest.Wiring, wrong []puzzle.Cell) int {
	const never = 1 << 28
	// fewest[v][x][t] is for the subtree of v, if v is pressed x times and its children toggle it t times.
	fewest := slices.Repeat([][2][2]int{{{0, never}, {1, never}}}, s.Bulbs)
	for v := s.Bulbs - 1; v > 0; v-- {
		parent := &fewest[s.Toggles[v][0]]
		for x := range 2 {
			idle := fewest[v][0][int(wrong[v])^x]
			pressed := fewest[v][1][int(wrong[v])^x^1]
			even, odd := parent[x][0], parent[x][1]
			parent[x] = [2]int{min(even+idle, odd+pressed, never), min(odd+idle, even+pressed, never)}
		}
	}
	return min(fewest[0][0][wrong[0]], fewest[0][1][wrong[0]^1])
}

func TestLargeTreesAreNarrowAndRight(t *testing.T) {
	for _, family := range wiringtest.TreeFamilies {
		rng := oracle.Rand(1)
		s := wiringtest.Tree(7001, family.Parents(rng))
		p := s.Scrambled(rng, 0.5)
		if got, want := minimum(t, enginetest.Whole(t, p)), fewestOnTree(s, p.Start().Cells); got != want {
			t.Errorf("%s: got %d, want %d", family.Name, got, want)
		}
		best := planGreedily(t.Context(), networkOf(p)).refine(t.Context(), 0)
		if perVertex := best.sums / float64(s.Bulbs); perVertex > 100 {
			t.Errorf("%s: %.0f sums for each vertex", family.Name, perVertex)
		}
	}
}

// A colour code of distance d corrects any (d-1)/2 errors, so those are the one shortest solution.
func TestColourCodesCorrectTheirErrors(t *testing.T) {
	for _, distance := range []int{9, 15, 21} {
		rng := oracle.Rand(distance)
		code := wiringtest.ColourCode(distance).Shuffled(rng)
		p := code.After(rng.Perm(len(code.Toggles))[:(distance-1)/2])
		if got := minimum(t, enginetest.Whole(t, p)); got != (distance-1)/2 {
			t.Errorf("distance %d: got %d", distance, got)
		}
	}
}

// The minima were found by separate programs.
func TestColourCodeOfDistance21(t *testing.T) {
	lines := strings.Split(string(oracle.Must(os.ReadFile("testdata/colour-21.txt"))(t)), "\n")
	for i, want := range []int{36, 28, 24, 26, 31, 37, 32, 33, 29, 34} {
		p := oracle.Parse(lines[i], puzzle.Settings{Game: puzzle.Buttons})
		if got := minimum(t, enginetest.Whole(t, p)); got != want {
			t.Errorf("line %d: got %d, want %d", i+1, got, want)
		}
	}
}

func TestAssemblyMatchesPortableLoop(t *testing.T) {
	defer func(was bool) { cpu.AVX2 = was }(cpu.AVX2)
	paths := []bool{cpu.AVX2, false}
	for seed := range 10 {
		rng := oracle.Rand(seed)
		whole := enginetest.Whole(t, wiringtest.ColourCode(3+2*seed).Shuffled(rng).Scrambled(rng, 0.3))
		s := subject[gf2.Vector, *coset.Part]{whole, 2}.newPlanner(t.Context()).refine(t.Context(), 0)
		var choices [][]uint64
		for _, cpu.AVX2 = range paths {
			filled := oracle.Must(fillTables(t.Context(), s, engine.NewSearch(whole), weightsFrom[uint32](whole), nil))(t)
			choices = append(choices, filled.choices)
		}
		if !slices.Equal(choices[0], choices[1]) {
			t.Errorf("seed %d: the choices differ", seed)
		}
	}
}
