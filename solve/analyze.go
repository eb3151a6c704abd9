package solve

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"relight/puzzle"
)

// Analysis is the algebra of a finite puzzle.
type Analysis struct {
	// Rank is that of the toggle matrix: 2^Rank boards can be reached.
	Rank int `json:"rank"`
	// Nullity is the dimension of the press sets that change nothing.
	Nullity  int  `json:"nullity"`
	Solvable bool `json:"solvable"`
	// Solutions counts the press sets that solve the board: in decimal, or as "2^k"
	// past 2^64.
	Solutions string `json:"solutions"`
}

// Analyze eliminates the toggle system, and searches for nothing. It fails if ctx
// ends first.
func Analyze(ctx context.Context, p *puzzle.Puzzle, options Options) (Analysis, error) {
	j, err := newJob(p, options)
	if err != nil {
		return Analysis{}, err
	}
	if j.unbounded() {
		return Analysis{}, errors.New("the game infinite has no toggle matrix to analyze; solve says whether a pattern can be cleared")
	}
	system, coset, err := j.reduce(ctx)
	if err != nil {
		return Analysis{}, err
	}
	a := Analysis{Rank: system.Rank, Nullity: system.Kernel.Dim, Solvable: coset != nil, Solutions: "0"}
	if a.Solvable {
		a.Solutions = powerOfTwo(a.Nullity, 64)
	}
	return a, nil
}

// powerOfTwo writes 2^exponent in decimal, up to some exponent.
func powerOfTwo(exponent, mostInDecimal int) string {
	if exponent > mostInDecimal {
		return fmt.Sprintf("2^%d", exponent)
	}
	return new(big.Int).Lsh(big.NewInt(1), uint(exponent)).String()
}
