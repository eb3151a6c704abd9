package cli

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/algebra/problem"
)

// limitFlags are --max-steps and --max-cost, which set the same limit.
type limitFlags struct{ steps, cost *int }

func (f *limitFlags) declare(flags *pflag.FlagSet, usage string) {
	flags.Var(count{&f.steps, 30}, "max-steps", usage)
	flags.Var(count{&f.cost, bits.Len(problem.NoLimit) - 1}, "max-cost", "the same for the total of --costs")
}

// on refuses a limit on the steps where it would be taken for one on the cost.
func (f limitFlags) on(p answer.Question) (limit *int, err error) {
	if f.steps != nil && (p.Costs() != nil || f.cost != nil) {
		return nil, errors.New("with costs only their total is limited, and not the steps; give --max-cost alone")
	}
	return cmp.Or(f.steps, f.cost), nil
}
