package oracle

// A few lights on the infinite grid. They lie in the middle of a field of 8×8, which is one word.

import (
	"encoding/json"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// margin is the room between the frame and the edge of the field. The outermost lights are never switched.
const margin = 2

func drawInfinite(rng *rand.Rand) Mixed {
	m := Mixed{Game: "infinite", States: 2, width: 2 + rng.IntN(2), height: 1 + rng.IntN(2)}
	m.Fields = map[string]any{"game": m.Game}
	lights := m.width * m.height
	m.costs, m.goals = slices.Repeat([]int{1}, lights), [][]int{make([]int, lights)}
	for light := range lights {
		m.start, m.turns = append(m.start, rng.IntN(2)), append(m.turns, make([]int, lights))
		m.turns[light][light] = 1
	}
	return m
}

func lightAt(x, y int) uint64 { return 1 << (8*(y-1+margin) + x - 1 + margin) }

func wrongNeighbours(field, light uint64) int {
	return bits.OnesCount64(field & (light<<1 | light>>1 | light<<8 | light>>8))
}

func (m Mixed) field() (wrong uint64) {
	for light, state := range m.start {
		wrong |= uint64(state) * lightAt(light%m.width+1, m.height-light/m.width)
	}
	return wrong
}

// infiniteTruth counts no solutions, but says that there is 1 if there is any.
func (m Mixed) infiniteTruth() Truth {
	start := m.field()
	if touching := bits.OnesCount64(start&(start<<1)) + bits.OnesCount64(start&(start<<8)); touching%2 == 1 {
		return Truth{FewestWrong: 2}
	}
	const inner = 0x007e7e7e7e7e7e00
	failed := map[uint64]int{} // the most steps that did not suffice
	var clears func(field uint64, steps int) bool
	clears = func(field uint64, steps int) bool {
		if field == 0 || bits.OnesCount64(field) > steps || failed[field] >= steps {
			return field == 0
		}
		for light := uint64(1); light != 0; light <<= 1 {
			if light&inner != 0 && wrongNeighbours(field, light)%2 == 0 && clears(field^light, steps-1) {
				return true
			}
		}
		failed[field] = steps
		return false
	}
	truth := Truth{Optima: 1}
	for !clears(start, truth.Least) {
		truth.Least++
	}
	return truth
}

func (m Mixed) playInfinite(presses any) (p Played) {
	var list [][2]int
	if json.Unmarshal(Valid(json.Marshal(presses)), &list) != nil {
		return p
	}
	field := m.field()
	for _, at := range list {
		if min(at[0], at[1]) < 0 || max(at[0], at[1]) > 5 || wrongNeighbours(field, lightAt(at[0], at[1]))%2 == 1 {
			return p
		}
		field ^= lightAt(at[0], at[1])
	}
	return Played{Legal: true, Steps: len(list), Cost: len(list), Wrong: bits.OnesCount64(field)}
}
