package rowcol

import (
	"context"
	"slices"

	"relight/encode"
	"relight/internal/base/poll"
)

// countSteps makes the objective the number of steps
// when only wrong bulbs may be pressed.
//
// Each pressed bulb points from its row to its column, or back. On an even line
// the two directions balance. An odd line has one too many: forward, which is
// free, or backward, which costs a detour of two steps. The best orientation
// holds a maximum flow from the odd rows to the odd columns, so its cost is
// that of package order.
//
// If detours is positive, it is stated as a known lower bound. Without it, a
// SAT solver faces a pigeonhole argument.
func (f *formula) countSteps(ctx context.Context, detours int) error {
	forward, backward := make([]encode.Var, len(f.Presses)), make([]encode.Var, len(f.Presses))
	for press, v := range f.Presses {
		if poll.Err(ctx) != nil {
			return ctx.Err()
		}
		if !f.never.Get(press) {
			forward[press], backward[press] = f.splitInTwo(v)
		}
	}
	var balance []encode.Term
	var detoursTaken []encode.Var
	for parity, presses := range f.lines() {
		if poll.Err(ctx) != nil {
			return ctx.Err()
		}
		surplus, deficit := f.splitInTwo(parity)
		terms := []encode.Term{{Weight: -1, Var: surplus}, {Weight: 1, Var: deficit}}
		for _, press := range presses {
			terms = append(terms, encode.Term{Weight: 1, Var: forward[press]})
			terms = append(terms, encode.Term{Weight: -1, Var: backward[press]})
		}
		f.Exactly(terms, 0)
		sign := int32(1)
		if parity >= f.columns[0] {
			sign = -1
		}
		balance = append(balance, encode.Term{Weight: sign, Var: surplus})
		balance = append(balance, encode.Term{Weight: -sign, Var: deficit})
		detoursTaken = append(detoursTaken, deficit)
	}
	f.Exactly(balance, 0) // implied: what leaves the rows reaches the columns
	if detours > 0 {
		f.AtMost(encode.Terms(-1, detoursTaken...), -detours)
	}
	f.Objective = append(f.Objective, encode.Terms(2, detoursTaken...)...)
	return nil
}

// splitInTwo returns two new variables whose sum is v.
func (f *formula) splitInTwo(v encode.Var) (a, b encode.Var) {
	pair := f.NewVars(2)
	f.Exactly(append(encode.Terms(1, pair...), encode.Term{Weight: -1, Var: v}), 0)
	return pair[0], pair[1]
}

// countImbalance adds to the objective the difference
// between its odd rows and its odd columns. That is a lower bound on the steps
// that is nearly always met, and far easier to search on than countSteps.
func (f *formula) countImbalance() {
	// The difference is even, and half of it is counted in unary.
	halves := f.NewVars(max(len(f.rows), len(f.columns)) / 2)
	for i := 1; i < len(halves); i++ {
		f.AtMost([]encode.Term{{Weight: 1, Var: halves[i]}, {Weight: -1, Var: halves[i-1]}}, 0)
	}
	for _, sign := range []int32{1, -1} {
		difference := slices.Concat(encode.Terms(sign, f.rows...), encode.Terms(-sign, f.columns...))
		f.AtMost(append(difference, encode.Terms(-2, halves...)...), 0)
	}
	f.Objective = append(f.Objective, encode.Terms(2, halves...)...)
}
