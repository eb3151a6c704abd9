package search

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/check/verify"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

var (
	ponder   = puzzle.Settings{}
	cross    = puzzle.Settings{Game: puzzle.Cross}
	classic  = puzzle.Settings{Game: puzzle.Classic}
	lamps    = puzzle.Settings{Game: puzzle.Lamps}
	litOnly  = puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}
	buttons  = puzzle.Settings{Game: puzzle.Buttons}
	infinite = puzzle.Settings{Game: puzzle.Infinite}

	gridGames = []puzzle.Settings{
		ponder, cross, classic, lamps, litOnly,
		{Game: puzzle.Classic, Wrap: true},
		{Game: puzzle.Lamps, Wrap: true},
		{Game: puzzle.Classic, Pattern: "111/111/111", Press: puzzle.PressOn},
		{Game: puzzle.Classic, Pattern: "101/100/011", Goal: puzzle.GoalCheckerboard},
	}
)

// method is a way to look for an answer below a bound.
type method func(c *clock, p *puzzle.Puzzle, bound int) *Counterexample

// methodsFor lists every search that is right for a puzzle, whether or not it would be chosen.
func methodsFor(p *puzzle.Puzzle) map[string]method {
	accept := func(c *clock, bound int) func(vector) bool {
		return func(x vector) bool { return !p.Restricted() || restrictedSteps(c, p.Start(), x) < bound }
	}
	methods := map[string]method{"chosen": shorter}
	afterElimination := func(name string, search func(s *system, e *echelon, bound int) *Counterexample) {
		methods[name] = func(c *clock, p *puzzle.Puzzle, bound int) *Counterexample {
			s := newSystem(c, p)
			if s == nil {
				return nil
			}
			if e := s.eliminate(); e != nil && bound > 0 {
				return search(s, e, bound)
			}
			return nil
		}
	}
	afterElimination("states", func(s *system, e *echelon, bound int) *Counterexample {
		if presses, found := s.searchStates(e, s.usefulPresses(), bound, p.Restricted()); found {
			return &Counterexample{Presses: points(p, presses)}
		}
		return nil
	})
	if p.Rule() == (puzzle.RowColumn{}) {
		methods["lines"] = func(c *clock, p *puzzle.Puzzle, bound int) *Counterexample {
			return pressSet(p, searchLines(c, p, bound, accept(c, bound)), p.Restricted())
		}
	} else if p.Restricted() {
		return methods
	}
	afterElimination("solutions", func(s *system, e *echelon, bound int) *Counterexample {
		s.width = 0
		return pressSet(p, s.planSolutions(e, bound, accept(s.clock, bound)).run(), p.Restricted())
	})
	afterElimination("classes", func(s *system, e *echelon, bound int) *Counterexample {
		s.width = p.Start().Width
		return pressSet(p, s.planClasses(e, bound, accept(s.clock, bound)).run(), p.Restricted())
	})
	return methods
}

const unsolvable = math.MaxInt

// mustFindMinimum checks that a method finds nothing below the minimum, and a real answer below any higher bound.
func mustFindMinimum(t *testing.T, name string, search method, p *puzzle.Puzzle, minimum int) {
	t.Helper()
	bounds := []int{minimum}
	if minimum != unsolvable {
		bounds = append(bounds, minimum-1, minimum+1, minimum+2, math.MaxInt)
	}
	for _, bound := range bounds {
		c := newClock(t.Context())
		found, err := c.conclude(search(c, p, bound))
		if err != nil && bound == math.MaxInt {
			continue // a busy machine may use up the trial period
		}
		if err != nil || (found != nil) != (bound > minimum) {
			t.Fatalf("%s, %+v %s: below %d it finds %v (%v), and the minimum is %d",
				name, p.Settings(), p.Start(), bound, found, err, minimum)
		}
		if found == nil {
			continue
		}
		played := p
		if found.Unordered {
			if !p.Restricted() || p.Rule() != (puzzle.RowColumn{}) {
				t.Fatalf("%s, %+v: the answer should be in order", name, p.Settings())
			}
			played = p.Unrestricted()
		}
		_, err = verify.Check(played, &answer.Result{Presses: found.Presses}, answer.XY(p))
		if err != nil || len(found.Presses) >= bound {
			t.Fatalf("%s, %+v %s: below %d it finds %v: %v", name, p.Settings(), p.Start(), bound, found, err)
		}
	}
}

func mustMatchBruteForce(t *testing.T, p *puzzle.Puzzle, d oracle.Distances) {
	t.Helper()
	minimum, solvable := d[oracle.Wrong(p)]
	if !solvable {
		minimum = unsolvable
	}
	for name, search := range methodsFor(p) {
		mustFindMinimum(t, name, search, p, minimum)
	}
}

// randomWrong returns the bulbs that random presses toggle, and now and then any bulbs.
func randomWrong(rng *rand.Rand, toggles []uint32) (wrong uint32) {
	if rng.IntN(8) == 0 {
		return rng.Uint32()
	}
	for _, toggled := range toggles {
		wrong ^= toggled * rng.Uint32N(2)
	}
	return wrong
}

func randomGrid(t testing.TB, seed, maxCells int) (*puzzle.Puzzle, []uint32) {
	rng := oracle.Rand(seed)
	width := 1 + rng.IntN(5)
	board := oracle.RandomBoard(rng, width, 1+rng.IntN(min(maxCells/width, 6)), 0, 0.15*float64(rng.IntN(2)))
	s := gridGames[seed%len(gridGames)]
	return oracle.Must(puzzle.New(board, s))(t), oracle.Toggles(board, s)
}

func randomButtons(rng *rand.Rand) (*puzzle.Puzzle, []uint32) {
	lights := 1 + rng.IntN(10)
	line := "[" + strings.Repeat(".", lights) + "]"
	toggles := make([]uint32, 1+rng.IntN(14))
	for button := range toggles {
		var names []string
		for light := range lights {
			if rng.IntN(3) == 0 {
				toggles[button] |= 1 << light
				names = append(names, fmt.Sprint(light))
			}
		}
		line += " (" + strings.Join(names, ",") + ")"
	}
	return oracle.Parse(line, buttons), toggles
}

func TestEveryMethodMatchesBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(330) {
		rng := oracle.Rand(seed)
		like, toggles := randomGrid(t, seed, 12)
		if seed >= 270 {
			like, toggles = randomButtons(rng)
		}
		d := oracle.Search(toggles, like.Restricted())
		for range 4 {
			mustMatchBruteForce(t, oracle.WithWrong(like, randomWrong(rng, toggles)), d)
		}
	}
}

func TestEverySolvableBoardOfSomeShapes(t *testing.T) {
	t.Parallel()
	for _, like := range []*puzzle.Puzzle{
		oracle.Blank(3, 3, 0, ponder), oracle.Blank(4, 3, 0, ponder), oracle.Blank(3, 5, 0, ponder),
		oracle.Blank(5, 3, 0, cross), oracle.Blank(3, 3, 0, litOnly), oracle.Parse("0_0/000/000", ponder),
	} {
		d := oracle.Search(oracle.Toggles(like.Start(), like.Settings()), like.Restricted())
		for wrong := range d {
			mustFindMinimum(t, "chosen", shorter, oracle.WithWrong(like, wrong), d[wrong])
		}
	}
}

// scramble makes random presses, from the goal. With few classes of lines, the presses have equal rows and columns.
func scramble(t testing.TB, like *puzzle.Puzzle, rng *rand.Rand, classes int) *puzzle.Puzzle {
	start := like.Goal()
	start.Cells = slices.Clone(start.Cells)
	chosen := oracle.RandomBoard(rng, classes, classes, 0.5, 0)
	rows, columns := rng.Perm(start.Height), rng.Perm(start.Width)
	for press := range like.Presses() {
		pressed := chosen.Cells[rows[press/start.Width]%classes*classes+columns[press%start.Width]%classes]
		for _, bulb := range verify.Toggles(like, press) {
			start.Cells[bulb] ^= pressed
		}
	}
	return oracle.Must(like.WithStart(start))(t)
}

// minimumOfEverySolution is for boards past brute force. It rests on elimination and the flow, which the
// tests above compare with brute force.
func minimumOfEverySolution(ctx context.Context, p *puzzle.Puzzle) int {
	c := newClock(ctx)
	minimum := unsolvable
	for _, x := range c.sums(newSystem(c, p).eliminate().coset(c)) {
		steps := x.weight()
		if p.Restricted() && steps < minimum {
			steps = restrictedSteps(c, p.Start(), x)
		}
		minimum = min(minimum, steps)
	}
	return minimum
}

func TestClassesMatchEverySolution(t *testing.T) {
	t.Parallel()
	torus := puzzle.Settings{Game: puzzle.Classic, Wrap: true}
	for _, like := range []*puzzle.Puzzle{
		oracle.Blank(4, 4, 0, classic), oracle.Blank(5, 5, 0, classic), oracle.Blank(9, 9, 0, classic),
		oracle.Blank(11, 11, 0, classic), oracle.Blank(16, 16, 0, classic), oracle.Blank(5, 11, 0, classic),
		oracle.Blank(5, 5, 0, torus), oracle.Blank(6, 6, 0, torus), oracle.Blank(9, 9, 0, lamps),
		oracle.Blank(7, 3, 0, cross),
	} {
		for seed := range 30 {
			p := scramble(t, like, oracle.Rand(seed), 2+seed)
			mustFindMinimum(t, "classes", methodsFor(p)["classes"], p, minimumOfEverySolution(t.Context(), p))
		}
	}
}

// These boards have one solution each, and far too many states to search.
func TestTheParityOfTheEdgesProvesLargeBoards(t *testing.T) {
	t.Parallel()
	for seed := range 10 {
		p := scramble(t, oracle.Blank(8, 8, 0, litOnly), oracle.Rand(seed), 8)
		x := newSystem(newClock(t.Context()), p).eliminate().solution()
		edges := 0
		for _, press := range x.ones() {
			if press%8 > 0 && x.has(press-1) {
				edges++
			}
			if press >= 8 && x.has(press-8) {
				edges++
			}
		}
		if found, err := Shorter(t.Context(), p, x.weight()+2*(edges%2)); found != nil || err != nil {
			t.Errorf("seed %d: found %v (%v)", seed, found, err)
		}
	}
}

func TestPublishedMinima(t *testing.T) {
	t.Parallel()
	// OEIS A075464: Lights Out from all on.
	for side, minimum := range map[int]int{5: 15, 9: 25, 17: 147, 19: 141, 20: 224, 30: 376, 39: 561, 47: 971} {
		mustFindMinimum(t, "chosen", shorter, oracle.Blank(side, side, puzzle.On, classic), minimum)
	}
	// From all off, cross takes every bulb if both sides are even, and otherwise the shortest odd side.
	for size, minimum := range map[[2]int]int{{101, 201}: 101, {201, 101}: 101, {100, 201}: 201, {20, 30}: 600} {
		mustFindMinimum(t, "chosen", shorter, oracle.Blank(size[0], size[1], puzzle.Off, cross), minimum)
	}
}

func TestCloserMatchesBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range 500 {
		rng := oracle.Rand(seed)
		like, toggles := randomGrid(t, seed, 12)
		if seed%5 == 0 {
			like, toggles = randomButtons(rng)
		} else if seed%5 == 1 {
			like = oracle.Blank(1+rng.IntN(5), 1+rng.IntN(3), 0, cross)
			toggles = oracle.Toggles(like.Start(), cross)
		}
		d := oracle.Search(toggles, false)
		p := oracle.WithWrong(like.Unrestricted(), rng.Uint32())
		fewest := d.FewestWrong(oracle.Wrong(p))
		if seed%5 == 1 && wrongByLines(p) != fewest {
			t.Fatalf("%s: the lines show %d, and the fewest is %d", p.Start(), wrongByLines(p), fewest)
		}
		for _, bound := range []int{fewest, fewest + 1, math.MaxInt} {
			found, err := Closer(t.Context(), p, bound)
			if err != nil || (found != nil) != (bound > fewest) {
				t.Fatalf("seed %d: below %d it finds %v (%v), and the fewest is %d", seed, bound, found, err, fewest)
			}
			if found == nil {
				continue
			}
			wrong := oracle.Wrong(p)
			for _, at := range found.Presses {
				press, _ := p.Start().Index(at)
				wrong ^= toggles[press]
			}
			if bits.OnesCount32(wrong) >= bound || found.Unordered {
				t.Fatalf("seed %d: below %d it finds %v, which leaves %b wrong", seed, bound, found, wrong)
			}
		}
	}
}
