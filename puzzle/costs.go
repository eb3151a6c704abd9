package puzzle

import (
	"relight/internal/base/fault"
	"relight/internal/read/costtext"
)

// MaxCost is the most that one press may cost.
const MaxCost = costtext.MaxCost

// Costs returns what each press costs, or nil if they are only counted.
func (p *Puzzle) Costs() []int32 { return p.settings.Costs }

// WithCosts returns the puzzle in which the presses have costs, as [Settings] gives them.
func (p *Puzzle) WithCosts(costs []int32) (*Puzzle, error) {
	return p.with(fault.Costs, func(other *Puzzle) error { return other.price(costs) })
}

// price records a cost for each press.
func (p *Puzzle) price(costs []int32) error {
	p.settings.Costs = costtext.Spread(costs, costtext.Presses{Count: p.Presses(), Exists: p.HasPress})
	return costtext.Check(fault.Costs, p.settings.Costs, p.Presses(), p.States())
}
