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
	var total int64
	for _, cost := range costs {
		total += int64(cost)
	}
	if total*int64(p.States()) > math.MaxInt/4 {
		return fault.TooLarge("the costs add up to more than this machine's 32 bits can hold")
	}
	p.costs, p.settings.Costs = costs, ListOf(costs)
	return nil
}
