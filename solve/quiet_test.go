package solve_test

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"testing"

	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// span lists the sums of some press sets.
func span(sets []uint32) []uint32 {
	sums := []uint32{0}
	for _, set := range sets {
		for _, sum := range sums {
			sums = append(sums, sum^set)
		}
	}
	slices.Sort(sums)
	return sums
}

func TestQuietPatternsMatchBruteForce(t *testing.T) {
	for p, toggles := range smallFreePuzzles(t, 3, 300) {
		var quiet []uint32
		distance := 0
		eachPressSet(p, toggles, func(set, toggled uint32) {
			if toggled == 0 {
				quiet = append(quiet, set)
			}
			if size := bits.OnesCount32(set); toggled == 0 && (distance == 0 || size < distance) {
				distance = size
			}
		})
		var basis []uint32
		for _, presses := range oracle.Must(solve.Kernel(t.Context(), p, solve.Options{}))(t) {
			basis = append(basis, asSet(p, presses))
		}
		if slices.Sort(quiet); !slices.Equal(span(basis), quiet) {
			t.Fatalf("%+v %s: %b is no basis of %b", p.Settings(), p.Start(), basis, quiet)
		}
		for _, engine := range countingEngines {
			got, err := solve.Distance(t.Context(), p, solve.Options{Engine: engine})
			if errors.Is(err, solve.ErrUnsuitedEngine) {
				continue
			}
			if err != nil || len(got.Presses) != distance || got.LowerBound != distance {
				t.Fatalf("%+v %s, engine %s: %+v (%v), want %d", p.Settings(), p.Start(), engine, got, err, distance)
			}
		}
	}
}

// checksOf returns the puzzle whose quiet patterns are the words that pass some parity checks.
func checksOf(t testing.TB, length, checks int, inCheck func(check, position int) bool) *puzzle.Puzzle {
	toggles := make([][]int32, length)
	for position := range toggles {
		for check := range checks {
			if inCheck(check, position) {
				toggles[position] = append(toggles[position], int32(check))
			}
		}
	}
	lights := oracle.Must(puzzle.NewBoard(checks, 1, puzzle.Off))(t)
	return oracle.Must(puzzle.NewWired(lights, puzzle.Wiring{Toggles: toggles}, puzzle.Settings{Goal: puzzle.GoalOff}))(t)
}

// cyclicCode holds the multiples of a polynomial, in octal as the tables have it: the words whose remainder is zero.
// An extended code has one more position, and only even words.
func cyclicCode(t testing.TB, length int, generator uint64, extended bool) *puzzle.Puzzle {
	degree := bits.Len64(generator) - 1
	remainders := []uint64{1}
	for range length - 1 {
		next := remainders[len(remainders)-1] << 1
		remainders = append(remainders, next^generator*(next>>degree))
	}
	inCheck := func(check, position int) bool {
		return check == degree || position < length && remainders[position]>>check&1 == 1
	}
	if extended {
		return checksOf(t, length+1, degree+1, inCheck)
	}
	return checksOf(t, length, degree, inCheck)
}

// reedMuller has as its checks the monomials of the dual code.
func reedMuller(t testing.TB, order, variables int) *puzzle.Puzzle {
	return checksOf(t, 1<<variables, 1<<variables, func(monomial, point int) bool {
		return bits.OnesCount(uint(monomial)) < variables-order && point&monomial == monomial
	})
}

// residueCode is the extended quadratic-residue code of a prime that is 7 modulo 8. It is its own dual, so the shifts
// of the residues, and the word of all ones, are its checks too.
func residueCode(t testing.TB, prime int) *puzzle.Puzzle {
	isResidue := make([]bool, prime)
	for i := 1; i < prime; i++ {
		isResidue[i*i%prime] = true
	}
	return checksOf(t, prime+1, prime+1, func(shift, position int) bool {
		return shift == prime || position == prime || isResidue[(position+shift)%prime]
	})
}

// toricCode has a press for each edge of a square grid on a torus, and a bulb for each vertex.
func toricCode(t testing.TB, side int) *puzzle.Puzzle {
	return checksOf(t, 2*side*side, side*side, func(vertex, edge int) bool {
		x, y, down := edge/2%side, edge/2/side, edge%2
		return vertex == edge/2 || vertex == (y+down)%side*side+(x+1-down)%side
	})
}

func TestDistancesOfKnownCodes(t *testing.T) {
	for name, c := range map[string]struct {
		puzzle              *puzzle.Puzzle
		dimension, distance int
	}{
		"Hamming 7":          {cyclicCode(t, 7, 0o13, false), 4, 3},
		"Hamming 127":        {cyclicCode(t, 127, 0o211, false), 120, 3},
		"Golay":              {cyclicCode(t, 23, 0o5343, false), 12, 7},
		"extended Golay":     {cyclicCode(t, 23, 0o5343, true), 12, 8},
		"BCH 63,36":          {cyclicCode(t, 63, 0o1033500423, false), 36, 11},
		"extended BCH 64,30": {cyclicCode(t, 63, 0o157464165547, true), 30, 14},
		"BCH 127,99":         {cyclicCode(t, 127, 0o3447023271, false), 99, 9},
		"residues 48":        {residueCode(t, 47), 24, 12},
		"residues 72":        {residueCode(t, 71), 36, 12},
		"residues 80":        {residueCode(t, 79), 40, 16},
		"Reed-Muller 1,7":    {reedMuller(t, 1, 7), 8, 64},
		"Reed-Muller 2,6":    {reedMuller(t, 2, 6), 22, 16},
		"Reed-Muller 3,7":    {reedMuller(t, 3, 7), 64, 16},
		"toric":              {toricCode(t, 12), 145, 4},
	} {
		got := oracle.Must(solve.Distance(t.Context(), c.puzzle, solve.Options{}))(t)
		dimension := len(oracle.Must(solve.Kernel(t.Context(), c.puzzle, solve.Options{}))(t))
		if len(got.Presses) != c.distance || got.LowerBound != c.distance || dimension != c.dimension {
			t.Errorf("%s: dimension %d, distance %d to %d; want %d and %d",
				name, dimension, got.LowerBound, len(got.Presses), c.dimension, c.distance)
		}
	}
}

func TestAStoppedDistanceHasHonestBounds(t *testing.T) {
	moreStates := oracle.Blank(11, 11, puzzle.Off, puzzle.Settings{Game: puzzle.Classic, States: 3})
	lamps := oracle.Blank(11, 11, puzzle.Off, puzzle.Settings{Game: puzzle.Lamps}) // in two parts
	for _, p := range []*puzzle.Puzzle{cyclicCode(t, 63, 0o1033500423, false), lamps, moreStates} {
		options := solve.Options{Threads: 1, Cache: new(solve.Cache)}
		want := oracle.Must(solve.Distance(t.Context(), p, options))(t).LowerBound
		unproven := 0
		oracle.StopEverywhere(9, func(ctx context.Context) {
			got := oracle.Must(solve.Distance(ctx, p, options))(t)
			proven := got.LowerBound == len(got.Presses)
			if got.LowerBound > want || len(got.Presses) < want || proven != (got.Reason == "") {
				t.Fatalf("%+v: %+v, but the distance is %d", p.Settings(), got, want)
			}
			if !proven {
				unproven++
			}
		})
		if unproven == 0 {
			t.Errorf("%+v: no search was stopped", p.Settings())
		}
	}
}
