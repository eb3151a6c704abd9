package infosets

import (
	"context"
	"math"
	"slices"
	"sync"

	"relight/gf2"
	"relight/internal/search/engine/infosets/meet"
)

// stageOfRounds offers every wanted solution whose weight is within a limit. It gives each round to the
// set that has had fewest.
func (p *proof) stageOfRounds(ctx context.Context, limit int) error {
	c := newSchedule(p.sets, limit)
	if err := c.chooseSets(ctx, math.Inf(1)); err != nil {
		return err
	}
	var rounds []int // the number that each set has had
	for p.goesOn() && p.proven <= limit {
		if p.wanted < limit {
			limit = p.wanted
			c = newSchedule(p.sets, limit)
		}
		count, _ := c.quickest()
		if len(rounds) < count {
			rounds = append(rounds, 0)
		}
		if len(p.chosen) < len(rounds) {
			if err := p.extend(ctx); err != nil {
				return err
			}
		}
		ones := slices.Min(rounds[:min(count, len(rounds))])
		set := slices.Index(rounds, ones)
		if err := p.round(ctx, set, c.question(ones), rounds); err != nil {
			return err
		}
		rounds[set]++
		p.proven = max(p.proven, min(p.unseenWeight(rounds), limit+1))
		p.search.FinishRound(p.proven)
	}
	return nil
}

// unseenWeight returns a lower bound on the weight of a solution that none of the rounds has met. Sets
// that lag behind may weaken the bound, so it takes the best of the first set, the first two, and so on.
func (s *sets) unseenWeight(rounds []int) int {
	ones, weight := 0, 0
	for set, had := range rounds {
		if had > s.nullity() {
			return math.MaxInt // there is no such solution
		}
		ones += had
		weight = max(weight, s.overlaps[set].leastWeight(ones))
	}
	return s.fixed + weight
}

// round offers the wanted solutions that answer a question about one set. Earlier counts the rounds that each
// set has had in this stage.
func (p *proof) round(ctx context.Context, set int, q meet.Question, earlier []int) error {
	seconds := q.Seconds()
	if err := p.decode(ctx, seconds*decodingShare); err != nil {
		return err
	}
	// A better solution may have narrowed the question.
	q.Radius = min(q.Radius, p.wanted-p.fixed-q.Count)
	if q.Radius < 0 {
		return nil
	}
	if err := p.moveTo(ctx, set); err != nil {
		return err
	}
	sums := meet.NewSearch(q, p.equations(p.coordinates))
	p.search.RecordSplit(p.pivots, sums.Split())
	defer p.workers.releaseAll()
	return p.runTasks(ctx, sums.Tasks(), seconds+p.secondsToMove(), func() func(int, int) {
		worker := p.workers.take(sums)
		v := &visitor{proof: p, question: q, earlier: earlier, worker: worker, sum: gf2.NewVector(p.solution.Len())}
		return func(task, number int) {
			v.task = number
			v.worker.Run(ctx, task, v)
		}
	})
}

// workers keeps the memory of each thread from round to round. A shard's part of a round may take
// less time than it does to allocate the lists.
type workers struct {
	mutex sync.Mutex
	all   []*meet.Worker
	taken int
}

func (w *workers) take(sums *meet.Search) *meet.Worker {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.taken == len(w.all) {
		w.all = append(w.all, sums.NewWorker())
	}
	worker := w.all[w.taken]
	w.taken++
	worker.Begin(sums)
	return worker
}

func (w *workers) releaseAll() { w.taken = 0 }

// visitor weighs what the tasks of one thread find.
type visitor struct {
	*proof
	question meet.Question
	earlier  []int
	worker   *meet.Worker
	task     int
	sum      gf2.Vector
}

// Radius implements [meet.Visitor].
func (v *visitor) Radius() int {
	v.search.Cores.Yield() // package meet asks this wherever it looks at its context
	return min(v.question.Radius, v.search.Wanted(v.task)-v.fixed-v.question.Count)
}

// Visit implements [meet.Visitor].
func (v *visitor) Visit(subset []int) {
	copy(v.sum.Words(), v.solution.Words())
	for _, i := range subset {
		v.sum.Add(v.basis.Row(i))
	}
	if v.sum.Weight() <= v.search.Wanted(v.task) && (!v.search.WantsAll() || v.isNew(subset)) {
		v.search.Offer(v.sum.Clone(), v.task)
	}
}

// isNew reports whether this is the first round to meet the sum, and the first pass of that round. The sum itself
// tells, so each optimum is offered once with no memory of the others. They all lie in one stage.
func (v *visitor) isNew(subset []int) bool {
	for set, rounds := range v.earlier {
		ones := 0
		for _, pivot := range v.chosen[set] {
			if v.sum.Get(pivot) {
				ones++
			}
		}
		if ones < rounds {
			return false
		}
	}
	return v.worker.InFirstPass(subset)
}
