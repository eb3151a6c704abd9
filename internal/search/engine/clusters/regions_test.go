package clusters

import (
	"math/rand/v2"
	"slices"
	"testing"

	"relight/internal/algebra/problem"
	"relight/internal/testing/oracle"
)

// localMatrix has columns whose checks lie close together, so that a syndrome has several regions. Some columns are repeated.
func localMatrix(rng *rand.Rand) *problem.Incidence {
	checks, span, most := 6+rng.IntN(9), 2+rng.IntN(5), 1+rng.IntN(4)
	m := &problem.Incidence{ColumnsOf: make([][]int32, checks)}
	dearest, isOdd := []int32{0, 0, 2, 5, 100, 100_000, MaxCost}[rng.IntN(7)], rng.IntN(6) == 0
	for column := range int32(checks/2 + rng.IntN(4*checks)) {
		size, first := min(1+rng.IntN(most+1), span), rng.IntN(checks)
		if isOdd {
			size -= 1 - size%2
		}
		var own []int32
		for _, step := range rng.Perm(span)[:size] {
			own = append(own, int32((first+step)%checks))
		}
		if column > 0 && rng.IntN(10) == 0 {
			own = m.ChecksOf[rng.Int32N(column)]
		}
		for _, check := range own {
			m.ColumnsOf[check] = append(m.ColumnsOf[check], column)
		}
		m.ChecksOf = append(m.ChecksOf, own)
		if dearest > 0 {
			m.Costs = append(m.Costs, dearest-rng.Int32N(dearest+1)/int32(1+checks%2))
		}
	}
	if dearest > 0 && rng.IntN(3) == 0 { // the unit of prices is then 1, so that their rounding shows
		m.Costs[0] = MaxCost
	}
	return m
}

func maskOf(checks []int32) (mask int) {
	for _, check := range checks {
		mask ^= 1 << check
	}
	return mask
}

// minimaOf returns the least cost of every syndrome, by taking in one column at a time.
func minimaOf(m *problem.Incidence) []int {
	least := slices.Repeat([]int{problem.NoLimit}, 1<<len(m.ColumnsOf))
	least[0] = 0
	for column, checks := range m.ChecksOf {
		before, mask := slices.Clone(least), maskOf(checks)
		for syndrome := range least {
			least[syndrome] = min(before[syndrome], before[syndrome^mask]+m.Costs.At(column))
		}
	}
	return least
}

// Each syndrome is solved whole, stopped at several points, and guessed. One Regions does all that, so each run must leave it clean.
func TestRegionsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	stops, unsolvable := 0, 0
	for seed := range oracle.Scaled(500) {
		rng := oracle.Rand(seed)
		m := localMatrix(rng)
		r, minima := NewRegions(m), minimaOf(m)
		r.pollEvery, r.tightenAfter = 0, int64(seed%2)<<20
		for range 30 {
			mask, syndrome := rng.IntN(len(minima)), []int32(nil)
			for _, check := range rng.Perm(len(m.ColumnsOf)) {
				if mask>>check&1 == 1 {
					syndrome = append(syndrome, int32(check))
				}
			}
			want := minima[mask]
			costOf := func(solution []int32) (cost int) {
				reached := 0
				for _, column := range solution {
					reached, cost = reached^maskOf(m.ChecksOf[column]), cost+m.Costs.At(int(column))
				}
				if reached != mask {
					t.Fatalf("seed %d: %v does not give %v", seed, solution, syndrome)
				}
				return cost
			}
			polls := []int{rng.IntN(4), rng.IntN(20), 1 << 30}
			if want == problem.NoLimit {
				unsolvable, polls[2] = unsolvable+1, 100
			}
			for _, left := range polls {
				solution, bound := r.Solve(syndrome, func(_ float64, bound int) bool {
					if left--; bound > want {
						t.Fatalf("seed %d, %v: a bound of %d on the way to %d", seed, syndrome, bound, want)
					}
					return left >= 0
				})
				if solution == nil && (bound > want || left >= 0 && want < problem.NoLimit) || solution != nil && (costOf(solution) != want || bound != want) {
					t.Fatalf("seed %d, %v: got %v with the bound %d, want %d", seed, syndrome, solution, bound, want)
				}
				if solution == nil && want < problem.NoLimit {
					stops++
				}
			}
			if want < problem.NoLimit && costOf(r.Guess(syndrome, 1, func() bool { return true })) < want {
				t.Fatalf("seed %d: a guess beats brute force", seed)
			}
		}
	}
	if stops < oracle.Scaled(1000) || unsolvable < oracle.Scaled(1000) {
		t.Errorf("%d runs were stopped, and %d syndromes had no solution", stops, unsolvable)
	}
}

// Along a path that is all wrong, each check chooses the column to the one before, so they all merge, one at a time.
func TestAChainOfMergesTakesLinearMemory(t *testing.T) {
	const n = 2000
	m, syndrome := &problem.Incidence{ColumnsOf: make([][]int32, n)}, []int32{0}
	for check := int32(1); check < n; check++ {
		m.ChecksOf, m.Costs, syndrome = append(m.ChecksOf, []int32{check - 1, check}), append(m.Costs, check), append(syndrome, check)
		m.ColumnsOf[check-1], m.ColumnsOf[check] = append(m.ColumnsOf[check-1], check-1), append(m.ColumnsOf[check], check-1)
	}
	r, held := NewRegions(m), 0
	r.Solve(syndrome, func(float64, int) bool { return false })
	for _, g := range r.regions {
		held += cap(g.checks)
	}
	if r.alive != 1 || held > 10*n {
		t.Errorf("%d regions are left, with room for %d checks", r.alive, held)
	}
}
