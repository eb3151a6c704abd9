package solve

import (
	"context"

	"relight/internal/base/phrase"
	"relight/internal/rule"
	"relight/internal/scope"
	"relight/puzzle"
)

// Analysis is the algebra of a finite puzzle.
type Analysis struct {
	// Rank is that of the toggle matrix: with M states, M^Rank boards can be reached. If M is not prime there may
	// be more, and Rank is the most presses that act independently. With Nullity it adds up to all the presses.
	Rank int `json:"rank"`
	// Nullity is the dimension of the press sets that change nothing: the fewest of them that generate all.
	Nullity int `json:"nullity"`
	// Orders is for more than two states, and a Nullity above 0. It says how often each of those generators can be
	// repeated before it is no press at all. "4^2 * 2^1" is two of order 4 and one of order 2.
	Orders   string `json:"orders,omitzero"`
	Solvable bool   `json:"solvable"`
	// Solutions counts the press sets that solve the board, for all the colours together under [puzzle.GoalSame].
	// It is in decimal up to 2^64, and past that a power such as "2^k", or a product of them as in Orders.
	Solutions string `json:"solutions"`
}

// Analyze eliminates the toggle system, and searches for nothing. It fails if ctx
// ends first.
func Analyze(ctx context.Context, p *puzzle.Puzzle, options Options) (Analysis, error) {
	e, err := eliminate(ctx, p, scope.Analyze, options)
	if err != nil {
		return Analysis{}, err
	}

	orders := e.Orders()
	a := Analysis{
		Rank:      countPresses(p) - len(orders),
		Nullity:   len(orders),
		Solvable:  e.Goals() > 0,
		Solutions: "0",
	}
	if p.States() > 2 {
		a.Orders = phrase.Powers(orders)
	}
	if a.Solvable {
		a.Solutions = phrase.Product(append(orders, e.Goals()), 64)
	}
	return a, nil
}

// countPresses counts those that can be made.
func countPresses(p *puzzle.Puzzle) int {
	if p.Plain() && p.Start().Full() {
		return p.Presses()
	}
	return rule.Mark(p.Presses(), p.CanPress).Weight()
}
