package optimize

import (
	"relight/gf2"
	"relight/internal/reduce"
)

// twinFloor is a lower bound on the weight in any coset. Places with equal columns
// in the basis change together, so those where the base is 0 and those where it is
// 1 can never both be clear.
func twinFloor(base gf2.Vector, basis *gf2.Matrix) (floor int) {
	counts := map[string][2]int{}
	columns := basis.Transpose()
	var key []byte
	for place := range base.Len() {
		key = reduce.AppendKey(key[:0], columns.Row(place))
		count := counts[string(key)]
		floor -= min(count[0], count[1])
		if base.Get(place) {
			count[1]++
		} else {
			count[0]++
		}
		floor += min(count[0], count[1])
		counts[string(key)] = count
	}
	return floor
}
