package puzzle

import (
	"math"

	"relight/internal/base/fault"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
)

// MaxCost is the most that one press may cost.
const MaxCost = costtext.MaxCost

// Costs returns what each press costs, or nil if they are only counted.
func (p *Puzzle) Costs() []int32 { return p.costs }

// readCosts takes a cost for each press, or for each that exists. It records them with their plain spelling.
func (p *Puzzle) readCosts(list List) error {
	presses := costtext.Presses{Count: p.Presses(), Width: p.start.Width, Exists: p.hasPress}
	costs, err := costtext.Read(scan.Clean(string(list)), presses)
	if err != nil {
		return err
	}
	if err := CheckCosts(costs, len(costs), p.States()); err != nil {
		return err
	}
	p.costs, p.settings.Costs = costs, ListOf(costs)
	return nil
}

// CheckCosts refuses a list that does not give each of some presses a cost from 0 to [MaxCost].
func CheckCosts(costs []int32, presses, states int) error {
	var total int64
	for i, cost := range costs {
		if total += int64(cost); cost < 0 || cost > MaxCost {
			return fault.InvalidSetting("%w: cost %d is %d, and not a whole number from 0 to %d", fault.Costs, i+1, cost, MaxCost)
		}
	}
	switch {
	case len(costs) != presses:
		return fault.InvalidSetting("%w: there are %d, but %d are needed", fault.Costs, len(costs), presses)
	case presses > costtext.MaxPresses:
		return fault.TooLarge("a puzzle with costs has at most %d presses", costtext.MaxPresses)
	case total*int64(states) > math.MaxInt/4:
		return fault.TooLarge("the costs add up to more than this machine's 32 bits can hold")
	}
	return nil
}
