package modbranch

import (
	"context"
	"math"
	"slices"
	"testing"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/search/engine"
	"relight/internal/testing/oracle"
)

// randomProblem has a kernel of rows and columns under a few random congruences.
func randomProblem(t *testing.T, seed int) *problem.Modular {
	rng := oracle.Rand(seed)
	m := zmod.Modulus([]int{2, 2, 3, 4, 6}[rng.IntN(5)])
	lines := int(12/math.Log2(float64(m))) + 1
	height := 2 + rng.IntN(lines-3)
	width := lines - height

	// The unknowns are the cells, and then the shifts of the lines.
	cells, ties := width*height, rng.IntN(3)
	columns := make([]zmod.Vector, cells+lines)
	for i := range columns {
		columns[i] = make(zmod.Vector, cells+ties)
	}
	for cell := range cells {
		columns[cell][cell], columns[cells+cell/width][cell], columns[cells+height+cell%width][cell] = m.Neg(1), 1, 1
		for tie := range ties {
			columns[cell][cells+tie] = uint8(rng.IntN(int(m)))
		}
	}
	system := oracle.Must(zmod.Eliminate(t.Context(), m, cells+ties, columns))(t)
	whole := oracle.Must(system.Kernel().Whole(t.Context(), 1, cells+lines))(t)
	part := &zmod.Part{Modulus: m, Coordinates: whole.Coordinates[:cells]}
	for _, g := range whole.Generators {
		g.Values = whole.Dense(g)[:cells]
		g.Indices = part.Coordinates
		part.Generators = append(part.Generators, g)
	}

	for _, g := range part.Generators {
		if seed%7 < 3 && m > 3 { // only even shifts
			copy(g.Values, m.Times(g.Values, 2))
		}
	}
	if extra := make(zmod.Vector, cells); seed%4 == 0 { // one that is no shift of lines
		extra[cells-1] = 1
		part.Generators = append(part.Generators, zmod.Generator{Indices: part.Coordinates, Values: extra, Order: uint8(m)})
	}

	p := &problem.Modular{
		Base:   make(zmod.Vector, cells),
		Part:   part,
		Shape:  &problem.Shape{Width: width, Height: height},
		Stride: 1,
	}
	p.Costs = make(problem.Costs, cells)
	for i := range p.Base {
		p.Base[i], p.Costs[i] = uint8(rng.IntN(int(m))), int32(1+seed%3*(rng.IntN(5)-1)/2)
		if seed%5 < 2 && i >= 2*width { // the second row again, shifted
			p.Base[i], p.Costs[i] = m.Add(p.Base[i-width], uint8(i/width*seed%int(m))), p.Costs[i-width]
		}
	}
	if seed%3 == 0 {
		p.Costs = nil
	}
	return p
}

// solutions lists each once, though the generators need not be independent.
func solutions(p *problem.Modular) map[string]bool {
	all := map[string]bool{string(p.Base): true}
	for queue := []zmod.Vector{p.Base}; len(queue) > 0; queue = queue[1:] {
		for _, g := range p.Part.Generators {
			next := queue[0].Clone()
			if g.AddTo(p.Part.Modulus, next, 1); !all[string(next)] {
				all[string(next)], queue = true, append(queue, next)
			}
		}
	}
	return all
}

func TestRoundsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(700) {
		if seed >= oracle.Scaled(300) { // these have equal rows and no costs, and look long enough to be sorted
			seed = 15 + 30*seed
		}
		p := randomProblem(t, seed)
		all, least, optima := solutions(p), math.MaxInt, 0
		for x := range all {
			if cost := p.Cost(zmod.Vector(x)); cost < least {
				least, optima = cost, 1
			} else if cost == least {
				optima++
			}
		}
		b := boardsOf(p)
		run := func(ctx context.Context, s *engine.ModularSearch, most int) {
			if err := b.round(ctx, s, most, float64(seed%2), new(int)); err != nil && ctx.Err() == nil {
				t.Fatal(err)
			}
			if best, _ := s.Best(); !all[string(best)] {
				t.Fatalf("seed %d: %v is no solution", seed, best)
			}
		}

		// With no guess, a round that wants just the least cost leaves the bound no slack.
		s := engine.NewSearch(p)
		run(t.Context(), s, least)
		if s.UpperBound() != least {
			t.Fatalf("seed %d: got %d, want %d", seed, s.UpperBound(), least)
		}
		var collected []string
		s.Threads, s.Collect = 1, func(f engine.FamilyOf[zmod.Vector]) {
			for x := range f.Members {
				collected = append(collected, string(x))
			}
		}
		run(t.Context(), s, least)
		if slices.Sort(collected); len(collected) != optima || len(slices.Compact(collected)) != optima {
			t.Fatalf("seed %d: collected %d of %d optima", seed, len(collected), optima)
		}

		best := math.MaxInt
		for index := range 3 {
			s = engine.NewSearch(p)
			s.Shard = engine.Shard{Index: index, Count: 3}
			run(t.Context(), s, math.MaxInt32)
			best = min(best, s.UpperBound())
		}
		if best != least {
			t.Fatalf("seed %d: the shards find %d, want %d", seed, best, least)
		}
	}
}

// The rounds below the wanted cost begin only where a search is long, so this one is given a slow board.
func TestEarlyRoundsProveTrueBounds(t *testing.T) {
	t.Parallel()
	for seed := range oracle.Scaled(60) {
		p := randomProblem(t, seed)
		least := math.MaxInt
		for x := range solutions(p) {
			least = min(least, p.Cost(zmod.Vector(x)))
		}
		b := boardsOf(p)
		for _, each := range b {
			each.secondsPerNode = 1e-3
		}
		oracle.StopEverywhere(5, func(ctx context.Context) {
			s := engine.NewSearch(p)
			s.Threads = 1
			if err := b.rounds(ctx, s, 1e3); s.LowerBound() > least || err == nil && s.UpperBound() != least {
				t.Fatalf("seed %d: the bounds are %d and %d (%v), want %d", seed, s.LowerBound(), s.UpperBound(), err, least)
			}
		})
	}
}

func TestAssemblyAgreesWithPortableLoops(t *testing.T) {
	rng := oracle.Rand(1)
	for m := 2; m <= zmod.MaxModulus; m++ {
		from, row := make(sums, 3*m), make([]lanes, 6*m)
		for _, list := range [][]lanes{from, row} {
			for i := range len(list) * len(lanes{}) {
				list[i/16][i%16] = uint16(rng.IntN(1 << 14))
			}
		}
		var got, want [zmod.MaxModulus]int32
		findBounds(&got, from, row, m)
		boundsGo(&want, from, row, m)
		gotSums, wantSums := make(sums, len(from)), make(sums, len(from))
		add(gotSums, from, row[m-1:], m)
		addGo(wantSums, from, row[m-1:], m)
		if got != want || !slices.Equal(gotSums, wantSums) {
			t.Errorf("modulo %d: got %v, want %v", m, got, want)
		}
	}
}
