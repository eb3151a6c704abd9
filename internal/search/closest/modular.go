package closest

import (
	"context"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/fault"
	"relight/internal/base/memory"
	"relight/internal/base/overtime"
	"relight/internal/base/poll"
	"relight/internal/rule/modular"
	"relight/internal/search/minimize"
)

// With more states, a wrong bulb is off by some amount. Each pair of a bulb and an amount becomes one unknown, whose
// column says what that does to the invariants. The lightest solution of this system then leaves the fewest bulbs
// wrong: a bulb needs only one of its pairs, and only once.

// maxModularBytes bounds the system of the pairs.
const maxModularBytes = memory.Budget / 4

// miss is a bulb that stays wrong by some amount.
type miss struct {
	bulb   int32
	amount uint8
}

// FindModular is [Find] for any number of states, given what each bulb needs. It returns what each still needs in
// the closest state. The steps that lead to a first answer get overtime, and it fails if they need more.
func FindModular(
	ctx context.Context, system *modular.System, needed zmod.Vector, options minimize.Options,
) (Outcome[zmod.Vector], error) {
	patient, cancel := overtime.After(ctx)
	defer cancel()
	m := system.Modulus()
	signatures, syndrome, err := modularSignatures(patient, system, needed)
	if err != nil {
		return Outcome[zmod.Vector]{}, err
	}

	var misses []miss
	var columns []zmod.Vector
	seen := map[string]bool{string(syndrome.Zero()): true}
	for amount := uint8(1); amount < uint8(m); amount++ {
		for bulb, signature := range signatures {
			if column := m.Times(signature, amount); !seen[string(column)] {
				seen[string(column)] = true
				misses, columns = append(misses, miss{int32(bulb), amount}), append(columns, column)
			}
		}
	}
	eliminated, err := zmod.Eliminate(patient, m, len(syndrome), columns)
	if err != nil {
		return Outcome[zmod.Vector]{}, err
	}

	base, _ := eliminated.Solve(syndrome) // what is needed is itself a sum of misses
	pairs := &problem.Modular{Base: base, Kernel: eliminated.Kernel(), Shape: new(problem.Shape), Stride: 1}
	found, err := minimize.Minimize(ctx, options, minimize.Ask(pairs, 1))
	stay := needed.Zero()
	for i, times := range found.Best {
		stay[misses[i].bulb] = m.Add(stay[misses[i].bulb], m.Mul(times, misses[i].amount))
	}
	return Outcome[zmod.Vector]{stay, found.LowerBound, found.Engine}, err
}

// modularSignatures returns the weight of each bulb in each invariant, and the sums that the invariants lack.
func modularSignatures(
	ctx context.Context, system *modular.System, needed zmod.Vector,
) (signatures []zmod.Vector, syndrome zmod.Vector, err error) {
	m := system.Modulus()
	signatures = make([]zmod.Vector, len(needed))
	for invariant := range system.Invariants() {
		if poll.Err(ctx) != nil {
			return nil, nil, ctx.Err()
		}
		syndrome = append(syndrome, m.Dot(invariant, needed))
		if zmod.SystemBytes(m, len(syndrome), int(m-1)*len(needed)) > maxModularBytes {
			return nil, nil, fault.TooLarge("the closest state of %d bulbs with %d states would take over %d MiB to search for",
				len(needed), m, maxModularBytes>>20)
		}
		for bulb, weight := range invariant {
			signatures[bulb] = append(signatures[bulb], weight)
		}
	}
	return signatures, syndrome, nil
}
