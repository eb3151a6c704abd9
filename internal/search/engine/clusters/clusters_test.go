package clusters

import (
	"testing"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
)

// lightest returns the least cost that a stage offers, in so many shares.
func lightest(t *testing.T, s *system, limit, shares int) int {
	least := problem.NoLimit
	for turn := range shares {
		w := s.newWalker(limit)
		w.offer = func(x gf2.Vector) { least = min(least, s.Cost(x)) }
		for first := range max(len(s.firsts), 1) {
			w.shareDepth, w.shares, w.turn = 3, shares, turn
			w.start(first)
		}
	}
	return least
}

// With the minimum as its limit, a stage leaves the bounds no slack.
func checkStage(t *testing.T, seed int, s *system, want int) {
	if got := lightest(t, s, want, 1+seed%3); got != want {
		t.Fatalf("seed %d: got %d, want %d", seed, got, want)
	}
}

func TestSyndromesWithCostsAgreeWithBruteForce(t *testing.T) {
	for seed := range 400 {
		rng := oracle.Rand(seed)
		bulbs := 5 + rng.IntN(30)
		p := enginetest.Whole(t, wiringtest.Random(rng, bulbs, bulbs+rng.IntN(6), 3+seed%2).Scrambled(rng, 0.4))
		if p = enginetest.WrittenOut(t, p); p.Nullity() > 12 {
			continue
		}
		for i := 0; seed%2 == 0 && i < p.Base.Len(); i++ {
			p.Costs = append(p.Costs, rng.Int32N(5))
		}
		checkStage(t, seed, systemOf(t.Context(), p, maxMeanWeight), enginetest.Minimum(t, p))
	}
}

// The same search with no symmetry is the reference, and brute force checks that elsewhere.
func TestSymmetryLosesNoWord(t *testing.T) {
	symmetric := 0
	for seed := range 150 {
		rng := oracle.Rand(seed)
		l, m := 3+rng.IntN(5), 2+rng.IntN(4)
		terms := func() (terms [][2]int) {
			for _, i := range rng.Perm(l * m)[:2+rng.IntN(2)] {
				terms = append(terms, [2]int{i / m, i % m})
			}
			return terms
		}
		x, _ := wiringtest.Bicycle(l, m, terms(), terms())
		p := enginetest.Nonzero(enginetest.Parts(t, enginetest.Whole(t, x.Shuffled(rng).Matrix(nil)))[0])
		if seed%2 == 0 { // few symmetries keep these
			p.Logicals = &problem.Logicals{Rows: []gf2.Vector{p.Base.Zero()}}
			for press := range p.Base.Ones() {
				p.Logicals.Rows[0].Flip(press)
				break
			}
		}
		s, search := systemOf(t.Context(), p, maxMeanWeight), engine.NewSearch(p)
		if err := s.run(t.Context(), search, 0, 1e9); err != nil {
			t.Fatal(err)
		}
		s.study()
		symmetric += min(len(s.generators), 1)
		checkStage(t, seed, s, search.UpperBound())
	}
	if symmetric < 75 {
		t.Errorf("only %d codes had a symmetry", symmetric)
	}
}

// Only one of two equal halves of a trivial word is searched, and a stage at the distance must still find a word.
func TestTrivialWordsLoseNoWord(t *testing.T) {
	t.Parallel()
	studied := 0
	for seed := range oracle.Scaled(2000) {
		rng := oracle.Rand(seed)
		l, m := 3+rng.IntN(4), 3+rng.IntN(3)
		terms := func() (terms [][2]int) {
			for _, i := range rng.Perm(l * m)[:2+rng.IntN(2)] {
				terms = append(terms, [2]int{i / m, i % m})
			}
			return terms
		}
		x, z := wiringtest.Bicycle(l, m, terms(), terms())
		logicals, stabilizers := z.Matrix(nil), make([][]int32, z.Bulbs)
		for qubit, checks := range z.Toggles {
			for _, check := range checks {
				stabilizers[check] = append(stabilizers[check], int32(qubit))
			}
		}
		operators := enginetest.WrittenOut(t, enginetest.Whole(t, logicals)).Part.Basis
		p := enginetest.Nonzero(enginetest.WrittenOut(t, enginetest.Whole(t, x.Matrix(nil))))
		if p.Logicals = new(problem.Logicals); seed%2 == 0 { // or else those of four columns are found
			p.Logicals.Stabilisers = stabilizers
		}
		for i := range operators.Rows() {
			p.Logicals.Rows = append(p.Logicals.Rows, operators.Row(i))
		}
		for i := 0; seed%3 == 0 && i < p.Base.Len(); i++ {
			p.Costs, p.Stride = append(p.Costs, int32(seed%4/2)+rng.Int32N(3)), 1
		}
		for i := 0; i < p.Part.Dim() && !p.Logicals.Count(p.Base); i++ {
			p.Base = p.Part.Basis.Row(i)
		}
		s, search := systemOf(t.Context(), p, maxMeanWeight), engine.NewSearch(p)
		if !p.Logicals.Count(p.Base) || s.run(t.Context(), search, 0, 1e9) != nil {
			continue
		}
		s.study()
		checkStage(t, seed, s, search.UpperBound())
		studied++
	}
	if studied < oracle.Scaled(200) {
		t.Errorf("only %d codes had a word", studied)
	}
}

// With so few checks many pairs of columns have the checks of a third, and only some of those have its logicals too.
func TestNeedlessPairsLoseNoWord(t *testing.T) {
	t.Parallel()
	studied := 0
	for seed := range oracle.Scaled(1500) {
		rng := oracle.Rand(seed)
		wiring, seen := wiringtest.Wiring{Bulbs: 6 + rng.IntN(4)}, map[uint]bool{}
		for len(wiring.Toggles) < wiring.Bulbs+5 {
			bulbs, mask := []int32(nil), uint(0)
			for _, bulb := range rng.Perm(wiring.Bulbs)[:2+rng.IntN(2)] {
				bulbs, mask = append(bulbs, int32(bulb)), mask|1<<bulb
			}
			if !seen[mask] {
				wiring.Toggles, seen[mask] = append(wiring.Toggles, bulbs), true
			}
		}
		p := enginetest.Nonzero(enginetest.WrittenOut(t, enginetest.Whole(t, wiring.Matrix(nil))))
		logical, costs := p.Base.Zero(), problem.Costs{}
		for press := range p.Base.Len() {
			logical.Set(press, rng.IntN(4) == 0)
			costs = append(costs, 1+rng.Int32N(int32(1+seed%3)))
		}
		p = p.WithCosts(costs)
		if p.Logicals = (&problem.Logicals{Rows: []gf2.Vector{logical}}); p.Logicals.Count(p.Base) {
			s := systemOf(t.Context(), p, maxMeanWeight)
			s.study()
			checkStage(t, seed, s, enginetest.Minimum(t, p))
			studied++
		}
	}
	if studied < oracle.Scaled(300) {
		t.Errorf("only %d models had a word", studied)
	}
}

// The search of a graph must find a cycle that costs just what is wanted.
func TestCyclesAgreeWithBruteForce(t *testing.T) {
	graphs := 0
	for seed := range 4000 {
		rng := oracle.Rand(seed)
		wiring := wiringtest.Wiring{Bulbs: 4 + rng.IntN(14)}
		for range wiring.Bulbs + 1 + rng.IntN(4) {
			var bulbs []int32
			for _, bulb := range rng.Perm(wiring.Bulbs)[:[]int{1, 2, 2, 2, 2, 2 + seed%2}[rng.IntN(6)]] {
				bulbs = append(bulbs, int32(bulb))
			}
			wiring.Toggles = append(wiring.Toggles, bulbs)
		}
		p := enginetest.Nonzero(enginetest.WrittenOut(t, enginetest.Whole(t, wiring.Matrix(nil))))
		logical, costs := p.Base.Zero(), problem.Costs{}
		for press := range p.Base.Len() {
			logical.Set(press, rng.IntN(2) == 0)
			costs = append(costs, 1+rng.Int32N(3))
		}
		p = p.WithCosts(costs)
		if p.Logicals = (&problem.Logicals{Rows: []gf2.Vector{logical}}); !p.Logicals.Count(p.Base) {
			continue
		}
		s, want, search := systemOf(t.Context(), p, maxMeanWeight), enginetest.Minimum(t, p), engine.NewSearch(p)
		if search.MaxCost = want; s.isGraph() {
			graphs++
			g := s.newGraph()
			if err := g.run(t.Context(), search); err != nil || search.UpperBound() != want {
				t.Fatalf("seed %d: got %d (%v), want %d", seed, search.UpperBound(), err, want)
			}
		}
	}
	if graphs < 50 {
		t.Errorf("there were %d graphs", graphs)
	}
}

// One shape gets many syndromes and two sets of costs, as in a pack. Whether or not the moment suffices, its bounds must hold.
func TestTheGuessOfASolutionKeepsToTheMinimum(t *testing.T) {
	settled, cutShort := 0, 0
	for seed := range 60 {
		rng := oracle.Rand(seed)
		bulbs := 20 + rng.IntN(100)
		first := enginetest.WrittenOut(t, enginetest.Whole(t, wiringtest.Random(rng, bulbs, bulbs+rng.IntN(6), 7).Matrix(nil)))
		for round := 0; round < 8 && first.Nullity() <= 14; round++ {
			p := *first
			p.Base = p.Base.Zero()
			for range 1 + rng.IntN(bulbs/2) {
				p.Base.Flip(rng.IntN(p.Base.Len()))
			}
			for i := 0; round >= 4 && i < p.Base.Len(); i++ {
				p.Costs = append(p.Costs, int32(i*(round/2)%5*1000))
			}
			want, search := enginetest.Minimum(t, &p), engine.NewSearch(&p)
			systemOf(t.Context(), &p, maxMeanWeight).solve(t.Context(), search, leastSeconds)
			if search.LowerBound() > want || search.UpperBound() < want {
				t.Fatalf("seed %d, round %d: %d to %d, want %d", seed, round, search.LowerBound(), search.UpperBound(), want)
			}
			if search.Settled() {
				settled++
			} else {
				cutShort++
			}
		}
	}
	if settled < 20 || cutShort < 20 {
		t.Errorf("%d were settled, and %d cut short", settled, cutShort)
	}
}
