package solve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"relight/code"
	"relight/internal/testing/oracle"
	"relight/solve"
)

// smallCircuit repeats one round of errors, with gaps. The first three checks of a round are of the observable's basis, and the
// fourth is not. An error is a mask of detectors, with the observable above them.
func smallCircuit(rng *rand.Rand) (text string, errors []int) {
	const perRound, rounds, observable = 4, 3, 1 << 12
	var round []int
	for range 4 + rng.IntN(5) {
		x, z := rng.IntN(1<<7)&0o167&rng.IntN(1<<7)|1<<rng.IntN(3)|observable*(rng.IntN(4)/3), []int{0o10, 0o210}[rng.IntN(2)]
		round = append(round, [][]int{{x}, {x, z, x | z}, {x, z, x | z}, {z, x | z}}[rng.IntN(4)]...)
	}
	for i := range rounds {
		for _, e := range round {
			if rng.IntN(15) > 0 {
				errors = append(errors, e&observable|e%observable<<(perRound*i)%observable)
			}
		}
	}
	text = "logical_observable L0\n"
	for _, e := range errors {
		text += "error(0.01)" + strings.Repeat(" L0", e/observable)
		for detector := range perRound * rounds {
			text += strings.Repeat(fmt.Sprint(" D", detector), e>>detector&1)
		}
		text += "\n"
	}
	return text, errors
}

// leastByFlips returns, for every mask, the least cost of errors that flip just that.
func leastByFlips(bits int, errors []int, cost func(i int) int) []int {
	least := slices.Repeat([]int{1 << 30}, 1<<bits)
	least[0] = 0
	for i, e := range errors {
		for mask := range least {
			if other := mask ^ e; other > mask {
				least[mask], least[other] = min(least[mask], least[other]+cost(i)), min(least[other], least[mask]+cost(i))
			}
		}
	}
	return least
}

func TestSmallCircuitsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(400) {
		rng := oracle.Rand(seed)
		text, errors := smallCircuit(rng)
		var costs []int32
		for i := 0; seed%3 == 0 && i < len(errors); i++ {
			costs = append(costs, 1+rng.Int32N(3))
		}
		want := leastByFlips(13, errors, func(i int) int { return int(append(costs, 1)[min(i, len(costs))]) })[1<<12]
		if want == 1<<30 {
			want = -1
		}
		c := oracle.Must(oracle.Must(code.ReadModel(strings.NewReader(text)))(t).Code(costs))(t)
		for _, engine := range []solve.Engine{solve.Auto, solve.Clusters, solve.Treewidth} {
			if r := mustSolve(t, c, solve.Options{Engine: engine}); !r.Proven() || distanceIn(r) != want {
				t.Fatalf("seed %d, %s: got %+v, want %d", seed, engine, r, want)
			}
		}
		joined, _ := merged(t, c, shardsOf(t, c, 2, solve.Options{Engine: solve.Clusters}))
		if !joined.Proven() || distanceIn(joined) != want {
			t.Fatalf("seed %d: the shards give %+v, want %d", seed, joined, want)
		}
		if f := oracle.Must(solve.Audit(t.Context(), c, joined, solve.AuditOptions{}))(t); f.Claim != solve.Proved {
			t.Fatalf("seed %d: %+v is judged as %+v", seed, joined, f)
		}
	}
}
