package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/algebra/problem"
)

// limitFlags are --max-steps and --max-cost, which set the same limit.
type limitFlags struct {
	steps, cost *int
	// takesPar allows the values par and par-1, and isPar says that one was given. The limit then holds what is added to the par.
	takesPar, isPar bool
}

// limitValue is the value of either flag.
type limitValue struct {
	count
	flags *limitFlags
}

var pars = map[string]int{"par": 0, "par-1": -1}

func (l limitValue) Set(s string) error {
	offset, isPar := pars[s]
	l.flags.isPar = isPar && l.flags.takesPar
	if l.flags.isPar {
		*l.value = &offset
		return nil
	}
	err := l.count.Set(s)
	if err != nil && l.flags.takesPar {
		return fmt.Errorf("%w, or par or par-1", err)
	}
	return err
}

func (l limitValue) String() string {
	if l.flags.isPar && *l.value != nil {
		return strings.TrimSuffix("par"+l.count.String(), "0")
	}
	return l.count.String()
}

func (f *limitFlags) declare(flags *pflag.FlagSet, usage string) {
	flags.Var(limitValue{count{&f.steps, 30}, f}, "max-steps", usage)
	flags.Var(limitValue{count{&f.cost, bits.Len(problem.NoLimit) - 1}, f}, "max-cost", "the same for the total of --costs")
}

// on refuses a limit on the steps where it would be taken for one on the cost.
func (f limitFlags) on(p answer.Question) (limit *int, err error) {
	if f.steps != nil && (p.Costs() != nil || f.cost != nil) {
		return nil, errors.New("with costs only their total is limited, and not the steps; give --max-cost alone")
	}
	return cmp.Or(f.steps, f.cost), nil
}
