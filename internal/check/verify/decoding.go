package verify

import (
	"errors"
	"slices"

	"relight/internal/codes"
)

// ReplayErrors makes some errors, which must flip just the detectors that have fired. Both lists rise. It returns their cost,
// and the observables that they flip. Certain lists the errors that always occur.
func ReplayErrors(c *codes.Channel, certain, fired, made []int32) (cost int, observables []int32, err error) {
	for i, e := range made {
		switch {
		case e < 0 || int(e) >= len(c.Costs) || i > 0 && e <= made[i-1] || c.Costs[e] == codes.Never:
			return 0, nil, errors.New("an error does not exist, cannot occur, or is listed twice")
		case c.Costs[e] != codes.Always:
			cost += int(c.Costs[e])
		}
	}
	isLeftOut := func(e int32) bool { _, found := slices.BinarySearch(made, e); return !found }
	if !slices.Equal(sumOf(c.Detectors.Columns, made), fired) || slices.ContainsFunc(certain, isLeftOut) {
		return 0, nil, errors.New("the errors do not explain the shot")
	}
	if c.Observables != nil {
		observables = sumOf(c.Observables.Columns, made)
	}
	return cost, observables, nil
}

// IsWitness reports whether some detectors, which rise, show that no errors explain a shot: every error that may or may not
// occur flips an even number of them, but the shot and the errors that always occur differ in an odd number.
func IsWitness(c *codes.Channel, fired, witness []int32) bool {
	differ := sharesOdd(witness, fired)
	isListed := make([]bool, c.Detectors.Height)
	for _, detector := range witness {
		isListed[detector] = true
	}
	for e, detectors := range c.Detectors.Columns {
		isOdd := false
		for _, detector := range detectors {
			isOdd = isOdd != isListed[detector]
		}
		if isOdd && c.Costs[e] != codes.Never && c.Costs[e] != codes.Always {
			return false
		}
		differ = differ != (isOdd && c.Costs[e] == codes.Always)
	}
	return differ
}
