// Package modbranch is the engine "branch" for any number of states, for costs, and for any kernel that consists of
// rows and columns. Package branch is many times quicker where it applies, as its lanes hold bits and bytes.
//
// It finds the rows and columns in the kernel (grid.go), guesses by annealing (guess.go), branches on the rows
// (tree.go), and leaves the columns to the end (leaf.go).
package modbranch

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

const (
	maxLines  = 1 << 10
	maxCosets = 32
	// nodesPerLook spaces the looks at the context, and at what other threads have found.
	nodesPerLook = 1 << 10
	// minTasks is the fewest into which a long search is cut.
	minTasks = 1 << 12
	// sampled is the number of nodes of each depth from which the tree's size is estimated.
	sampled = 200
	// planningSeconds is the rival below which that does not pay.
	planningSeconds = 2e-3
	// A search of more than firstRoundSeconds proves lower costs first, in rounds that grow by roundGrowth.
	firstRoundSeconds = 0.02
	roundGrowth       = 6
)

// Engine is the engine "branch".
type Engine struct{}

// boards has one for each coset of a grid.
type boards []*board

// boardsOf returns nil if the engine does not take a problem.
func boardsOf(p *problem.Modular) (all boards) {
	g := gridOf(p)
	for i := 0; g != nil && i < len(g.offsets); i++ {
		moved := *p
		moved.Base = p.Base.Clone()
		g.m.AddMul(moved.Base, g.offsets[i], 1)
		all = append(all, newBoard(g, &moved))
		if all[i] == nil {
			return nil
		}
	}
	return all
}

func (all boards) seconds(wanted int) (seconds float64) {
	for _, b := range all {
		seconds += b.seconds(wanted)
	}
	return seconds
}

func (all boards) round(ctx context.Context, s *engine.ModularSearch, most int, seconds float64, tasks *int) (err error) {
	for i := 0; i < len(all) && err == nil; i++ {
		err = all[i].round(ctx, s, most, seconds/float64(len(all)), tasks)
	}
	return err
}

func gridOf(p *problem.Modular) *grid {
	if p.Part == nil || p.Shape.Width == 0 {
		return nil
	}
	type found struct{ *grid }
	remembered, _ := problem.Remember(p, func() (found, error) { return found{findGrid(p)}, nil })
	return remembered.grid
}

// Grain implements [engine.Coarse]. The costs of a column have to fit 15 bits.
func (Engine) Grain(p *problem.Modular) (typical, most int) {
	if g := gridOf(p); g != nil {
		cells := make([]int, g.width)
		for _, c := range g.cells {
			cells[c.column]++
		}
		most = math.MaxInt16 / slices.Max(cells) / int(g.m-1)
	}
	return max(most/4, 1), most
}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Modular, r engine.Request) (*engine.ModularPlan, error) {
	switch {
	case p.Shape.Width == 0:
		return nil, engine.Unsuited("needs the rows and columns of a grid")
	case p.Part == nil || r.Rival < planningSeconds:
		return nil, nil
	case gridOf(p) == nil:
		return nil, engine.Unsuited("needs solutions that differ by whole rows and columns")
	}
	b := boardsOf(p)
	if b == nil {
		return nil, nil
	}
	seconds := b.seconds(r.Wanted)
	run := func(ctx context.Context, s *engine.ModularSearch) error { return b.rounds(ctx, s, seconds) }
	return &engine.ModularPlan{Seconds: planningSeconds + seconds, Run: run, Progressive: true, Shardable: true}, nil
}

// rounds rules out ever higher costs, so that a search which is stopped has a bound.
func (all boards) rounds(ctx context.Context, s *engine.ModularSearch, seconds float64) error {
	tasks := 0
	for allowed := firstRoundSeconds; !s.Shard.IsPartial() && !s.WantsAll(); allowed *= roundGrowth {
		wanted := s.Wanted(engine.AnyTask)
		if wanted < 0 || allowed*roundGrowth > min(seconds, all.seconds(wanted)) {
			break
		}
		most := sort.Search(wanted, func(cost int) bool { return poll.Err(ctx) != nil || all.seconds(cost) > allowed }) - 1
		if err := all.round(ctx, s, most, allowed, &tasks); err != nil {
			return err
		}
		s.FinishRound(most + 1)
	}
	return all.round(ctx, s, math.MaxInt32, seconds, &tasks)
}

// round offers every solution that is wanted and costs at most so much. It numbers its tasks on from those before.
func (b *board) round(ctx context.Context, s *engine.ModularSearch, most int, seconds float64, tasks *int) error {
	chosenRows, each, firsts := 0, 1, b.height
	sorted := !s.WantsAll() && b.twins != nil && b.sortedSeconds <= 2*seconds
	if sorted {
		firsts = 1
	}
	for ; firsts*each < minTasks && chosenRows < b.height-1 && float64(firsts*each)*1e-4 < seconds; chosenRows++ {
		each *= int(b.m)
	}
	s.RecordSplit(firsts, each)
	before := *tasks
	*tasks += firsts * each
	err := s.RunTasks(ctx, firsts*each, true, func() func(int) {
		w := b.newWalker(ctx, s, most)
		w.chosenRows, w.sorted = chosenRows, sorted
		return func(task int) {
			w.start(before+task, task/each)
			w.descend(1, task%each)
		}
	})
	return cmp.Or(err, ctx.Err())
}

// seconds estimates the tree for a wanted cost. It goes down from a few first rows with a random sample of each depth.
func (b *board) seconds(wanted int) float64 {
	const firsts = 2
	m, rng := int(b.m), rand.New(rand.NewPCG(1, 1))
	type child struct{ parent, shift int }
	level, next := make([]sums, sampled), make([]sums, sampled)
	for i := range level {
		level[i], next[i] = b.newSums(), b.newSums()
	}
	nodes := 0.0
	for k := range firsts {
		first := k * b.height / firsts
		limits, echelon := b.limits(nil, first, wanted), b.echelons[first]()
		add(level[0], b.empty, b.rows[first], m)
		count, size := 1, 1.0
		for depth := 1; depth < b.height && count > 0; depth++ {
			nodes += size
			row := b.rows[(first+depth)%b.height]
			var children []child
			for parent, from := range level[:count] {
				var bounds [zmod.MaxModulus]int32
				findBounds(&bounds, from, row, m)
				for shift, bound := range bounds[:m] {
					if bound <= limits[depth] && shift%int(b.rowStep) == 0 {
						children = append(children, child{parent, shift})
					}
				}
			}
			step := m // of the shifts that the earlier rows allow
			if echelon[depth] != nil {
				step = int(echelon[depth][depth])
			}
			size *= float64(len(children)*int(b.rowStep)) / float64(count*step)
			rng.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
			count = min(len(children), sampled)
			for i, c := range children[:count] {
				add(next[i], level[c.parent], row[c.shift:], m)
			}
			level, next = next, level
		}
		nodes += size * float64(min(count, 1)*b.width) * 10 // the leaves
	}
	return min(nodes/firsts*float64(b.height)*b.secondsPerNode, b.sortedSeconds, math.MaxFloat32)
}
