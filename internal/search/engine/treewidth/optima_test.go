package treewidth

import (
	"testing"

	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/internal/testing/wiringtest"
)

func TestFindsAllTheOptimaAndTheDistance(t *testing.T) {
	most := 0
	for seed := range 100 {
		rng := oracle.Rand(seed)
		bulbs := 1 + rng.IntN(12)
		p := enginetest.Whole(t, wiringtest.Random(rng, bulbs, 1+rng.IntN(bulbs+14), 1+seed%9).Scrambled(rng, 0.5))
		most = max(most, enginetest.FindsAll(t, p, 4, Engine{}))
		if p.Nullity() > 0 {
			enginetest.FindsDistance(t, Engine{}, oracle.Must(p.Nonzero(t.Context()))(t), 2)
		}
	}
	if most < 10 {
		t.Errorf("no system had more than %d optima", most)
	}
}

func TestAJoinMarksJustItsBestChoices(t *testing.T) {
	for seed, st := range []step{{join, 0, 7}, {join, 2, 1}, {join, 5, 3}, {join, 7, 2}, {join, 17, 2}} {
		j := randomJoining(oracle.Rand(seed), st)
		for _, table := range [][]uint32{j.left, j.right} {
			for i := range table {
				table[i] %= 3
			}
		}
		j.allTies = true
		j.choices = make([]uint64, int(st.tieWords()))
		if err := j.fillInTasks(t.Context(), new(engine.Limits)); err != nil {
			t.Fatal(err)
		}
		tied := tracedJoin{st, append(j.outer[:st.outer:st.outer], j.inner...), j.choices}
		for entry := range uint64(1) << st.outer {
			for choice := range uint64(1) << st.inner {
				pair := tied.pair(entry, choice)
				isBest := j.left[pair.left]+j.right[pair.right] == j.joined[entry]
				if isBest != (tied.best(entry, choice) == choice) {
					t.Fatalf("%+v: choice %d of entry %d is marked wrongly", st, choice, entry)
				}
			}
		}
	}
}

func TestAColourCodeHasItsDistance(t *testing.T) {
	// A logical operator has odd weight, at least the distance. The faces are quiet too, and the smallest has 4.
	for distance, want := range map[int]int{3: 3, 5: 4, 11: 4} {
		whole := enginetest.Whole(t, wiringtest.ColourCode(distance).After(nil))
		if got := minimum(t, oracle.Must(whole.Nonzero(t.Context()))(t)); got != want {
			t.Errorf("the colour code of distance %d has a quiet pattern of %d, want %d", distance, got, want)
		}
	}
}
