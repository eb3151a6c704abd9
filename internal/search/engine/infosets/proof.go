package infosets

import (
	"context"
	"math"
	"sort"

	"relight/gf2"
	"relight/internal/search/engine"
)

// proof is one run of the engine.
type proof struct {
	search *engine.Search
	*sets
	// wanted is the highest cost that the work is planned for. The shards of a search must cut the same
	// rounds into the same tasks, so in a shard only what they all find may lower it.
	wanted int
	// proven is a weight below which every wanted solution has been offered, by some shard.
	proven int
	tasks  int     // the number so far, as ties go to the earlier task
	spent  float64 // the estimate of the rounds so far

	workers workers
}

func newProof(s *engine.Search, wanted int) *proof {
	return &proof{search: s, sets: newSets(s.Problem, s.WantsAll()), wanted: max(wanted, s.Wanted(engine.AnyTask))}
}

func (p *proof) run(ctx context.Context) error {
	for p.goesOn() {
		if err := p.stageOfRounds(ctx, p.nextLimit()); err != nil {
			return err
		}
	}
	return nil
}

// goesOn takes note of the search's bounds, and reports whether anything is left to rule out. A shard
// goes on as long as any other might, since they must all record the same split.
func (p *proof) goesOn() bool {
	if !p.search.Shard.IsPartial() {
		p.wanted = p.search.Wanted(engine.AnyTask)
		p.proven = max(p.proven, p.search.LowerBound())
	}
	return max(p.proven, p.search.LowerBound()) <= p.wanted
}

// nextLimit returns the highest weight that the next stage rules out.
func (p *proof) nextLimit() int {
	// Only the weights that lie whole strides below the wanted one can occur.
	below := func(strides int) int { return p.wanted - strides*p.search.Stride }
	budget := max(firstStageSeconds, (stageGrowth-1)*p.spent)
	limit := below(sort.Search((p.wanted-p.proven)/p.search.Stride, func(strides int) bool {
		return p.seconds(below(strides)) <= budget
	}))
	lastBudget := min(lastStageGrowth*p.seconds(limit), foreverSeconds)
	if p.seconds(p.wanted) <= lastBudget {
		return p.wanted
	}
	return limit
}

// runTasks runs tasks that are estimated to take the given seconds. A worker is given each task's own
// number, and its number in the whole proof.
func (p *proof) runTasks(ctx context.Context, count int, seconds float64, newWorker func() func(int, int)) error {
	first := p.tasks
	p.tasks += count
	before := p.spent
	p.spent += seconds
	total := math.Inf(1)
	if seconds > noticeableSeconds {
		total = max(stagingCost*p.seconds(p.wanted), p.spent)
	}
	if p.search.Wanted(engine.AnyTask) < p.proven { // by a solution that only this shard knows
		return ctx.Err()
	}
	return p.search.RunTasks(ctx, count, false, func() func(int) {
		run := newWorker()
		return func(task int) {
			run(task, first+task)
			p.search.SetDone(max(p.search.Done(), (before+seconds*float64(task)/float64(count))/total))
		}
	})
}

// decode looks for a better solution, as that makes every later round quicker. Each walk keeps to
// itself, so that the outcome is the same in every shard.
func (p *proof) decode(ctx context.Context, seconds float64) error {
	if p.search.WantsAll() || seconds < decoders*max(minDecodingSeconds, p.secondsToMove()) {
		return nil
	}
	s := p.search
	var found [decoders]gf2.Vector
	err := s.InParallel(ctx, decoders, func() func(int) {
		return func(walk int) {
			own := engine.NewSearch(s.Problem)
			newDecoder(ctx, own, uint64(p.tasks)<<32|uint64(walk)).spend(min(seconds/decoders, maxDecodingSeconds))
			found[walk], _ = own.Best()
		}
	})
	for _, solution := range found {
		if solution.Len() == 0 {
			continue // the walk never started
		}
		if cost := s.Cost(solution); cost <= p.wanted {
			s.Offer(solution, p.tasks)
			p.wanted = cost - s.Stride
		}
	}
	p.tasks++
	return err
}
