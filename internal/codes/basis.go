package codes

// A circuit has detectors of two bases, and those of one mostly suffice to tell a word: a Y error is an X error and a Z error
// at once, and the observable feels only one of the two. Without the other detectors, most errors become alike.
//
// Any checks may be dropped for a lower bound, as each word stays a word. So the choice that is made here needs no trust, and
// the checker may use it too.

import (
	"math/rand/v2"
	"slices"

	"relight/internal/base/disjoint"
)

// maxCompared bounds the columns that one is compared with.
const maxCompared = 1 << 9

// OneBasis marks the checks that matter to some logical operators. Call a column simple unless it is the sum of two others
// with no check in common. Those checks are kept that a chain of simple columns ties to an operator.
func OneBasis(h, logicals Matrix) (kept []bool) {
	// The hash of a sum of columns is the sum of their hashes. A mask has a bit for each check, though checks share bits.
	type summary struct{ hash, mask uint64 }
	rng, marks := rand.NewPCG(1, 1), make([]uint64, h.Height+logicals.Height)
	for i := range marks {
		marks[i] = rng.Uint64()
	}
	columns, byFirstCheck := make([]summary, len(h.Columns)), make([][]summary, h.Height)
	sizes := make(map[uint64]int, len(columns))
	for column, checks := range h.Columns {
		s := &columns[column]
		for _, check := range checks {
			s.hash, s.mask = s.hash^marks[check], s.mask|1<<(marks[check]%64)
		}
		for _, logical := range logicals.Columns[column] {
			s.hash ^= marks[h.Height+int(logical)]
		}
		if len(checks) > 0 && sizes[s.hash] == 0 && len(byFirstCheck[checks[0]]) < maxCompared {
			byFirstCheck[checks[0]] = append(byFirstCheck[checks[0]], *s)
		}
		sizes[s.hash] = len(checks)
	}

	tied, operators := disjoint.New(h.Height+1), int32(h.Height)
	for column, checks := range h.Columns {
		whole := columns[column]
		if len(checks) == 0 || slices.ContainsFunc(byFirstCheck[checks[0]], func(part summary) bool {
			return part.mask&^whole.mask == 0 && sizes[part.hash] < len(checks) && sizes[part.hash]+sizes[whole.hash^part.hash] == len(checks)
		}) {
			continue
		}
		for _, check := range checks {
			tied.Unite(check, checks[0])
		}
		if len(logicals.Columns[column]) > 0 {
			tied.Unite(checks[0], operators)
		}
	}
	for check := range operators {
		kept = append(kept, tied.Find(check) == tied.Find(operators))
	}
	return kept
}
