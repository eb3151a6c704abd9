package sparse

import (
	"context"
	"reflect"
	"slices"
	"testing"
	"time"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/rule"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

func byWords(t testing.TB, p *puzzle.Puzzle) *rectangle {
	return oracle.Must(eliminate(context.Background(), New(p), p.NumbersPresses(), 0, rule.MaxSystemBits))(t).(*rectangle)
}

// The boards that a random seed generates rest on the two ways being alike to the last bit.
func TestRectangleIsJustTheGeneralChase(t *testing.T) {
	sides := []int{2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 17, 23}
	shapes := [][2]int{{63, 65}, {64, 64}, {65, 65}, {79, 64}, {127, 127}, {131, 129}, {2, 200}, {299, 5}}
	for _, width := range sides {
		for _, height := range sides {
			shapes = append(shapes, [2]int{width, height})
		}
	}
	rng := oracle.Rand(1)
	for _, game := range []puzzle.Game{puzzle.Classic, puzzle.Lamps} {
		for _, shape := range shapes {
			p := oracle.Blank(shape[0], shape[1], puzzle.On, puzzle.Settings{Game: game})
			fast, general := byWords(t, p), byChase(t, p)
			if fast.rank != general.rank || !sameSpace(t, fast.kernel, general.kernel) ||
				!sameSpace(t, fast.invariants, general.invariants) ||
				!slices.Equal(fast.invariants.Blocks()[0].Spanning(), general.invariants.Blocks()[0].Spanning()) {
				t.Fatalf("%s %v: the ranks or the kernels differ", game, shape)
			}
			wrong := randomVector(rng, p.Presses())
			if !fast.Leftover(wrong).Equal(general.Leftover(wrong)) {
				t.Fatalf("%s %v: the leftovers differ", game, shape)
			}
			sameSolution(t, fast, general, wrong)
			sameSolution(t, fast, general, toggledBy(New(p), randomVector(rng, p.Presses())))
		}
	}
}

func toggledBy(matrix Rule, presses gf2.Vector) gf2.Vector {
	toggled := gf2.NewVector(matrix.Bulbs())
	scratch := matrix.NewScratch()
	for press := range presses.Ones() {
		for _, bulb := range matrix.BulbsOf(int32(press), scratch) {
			toggled.Flip(int(bulb))
		}
	}
	return toggled
}

func sameSolution(t *testing.T, a, b solver, wrong gf2.Vector) {
	t.Helper()
	x, xWitness, _ := a.Solve(t.Context(), wrong)
	y, yWitness, _ := b.Solve(t.Context(), wrong)
	if !x.Equal(y) || !reflect.DeepEqual(xWitness, yWitness) {
		t.Fatalf("the solutions or the witnesses differ, on %d bulbs", wrong.Len())
	}
}

func sameSpace(t testing.TB, a, b *coset.Space) bool {
	if len(a.Blocks()) != len(b.Blocks()) || a.Dim() != b.Dim() {
		return false
	}
	return slices.Equal(a.Blocks()[0].Coordinates(), b.Blocks()[0].Coordinates()) &&
		slices.EqualFunc(vectorsOf(t, a, 0), vectorsOf(t, b, 0), gf2.Vector.Equal)
}

// The values are those of OEIS A159257.
func TestNullitiesOfSquares(t *testing.T) {
	want := map[int]int{39: 32, 61: 40, 79: 64}
	for i, nullity := range []int{0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0} {
		want[i+2] = nullity
	}
	for n, nullity := range want {
		p := oracle.Blank(n, n, puzzle.On, puzzle.Settings{Game: puzzle.Classic})
		if got := byWords(t, p).kernel.Dim(); got != nullity {
			t.Errorf("%dx%d: got %d, want %d", n, n, got, nullity)
		}
	}
}

func BenchmarkRectangleBesideGeneralChase(b *testing.B) {
	p := oracle.Blank(2000, 2000, puzzle.On, puzzle.Settings{Game: puzzle.Classic})
	wrong := rule.Wrong(p)
	var fast, general time.Duration
	for b.Loop() {
		start := b.Elapsed()
		x, _, _ := byWords(b, p).Solve(b.Context(), wrong)
		between := b.Elapsed()
		if y, _, _ := byChase(b, p).Solve(b.Context(), wrong); !x.Equal(y) {
			b.Fatal("the solutions differ")
		}
		fast += between - start
		general += b.Elapsed() - between
	}
	b.ReportMetric(float64(general)/float64(fast), "times-faster")
}
