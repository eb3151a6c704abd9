package quarters

// A pair of patterns is of use only if their syndromes cancel and the third pattern passes its filter.
// Both sides of a join are sorted into buckets, by their syndromes and their shares of the hash's high
// half. A task then works on one slice of the filter, which stays in the cache: for each first pattern,
// just one bucket of second ones has the right syndrome and leads into that slice.

import (
	"context"
	"math/bits"

	"relight/gf2"
)

// levelsOf returns the levels that a pass draws on.
func (r *run) levelsOf(p pass) (firstLevels, secondLevels []level) {
	a := span{beyond, -1}
	b := a
	for weight, s := range p.partners {
		a = span{min(a.low, weight), max(a.high, weight)}
		b = span{min(b.low, s.low), max(b.high, s.high)}
	}
	return r.lists[p.first].within(a), r.lists[p.second].within(b)
}

// filterFor returns the filter of the class that a pass probes. That is not made until some pass would take
// a fair share of the time that it costs, which on a symmetric board may be never.
func (r *run) filterFor(ctx context.Context, p pass) (_ *filter, err error) {
	if p.probed == noProbe {
		return openFilter(), nil
	}
	if r.filters[p.probed] == nil {
		q := &r.quarters[p.probed]
		l := r.lists[p.probed]
		if r.secondsPerWeighing()*r.pairsOf(p) < filterShare*secondsPerEntry*float64(count(l.levels)*len(q.images)) {
			return openFilter(), nil
		}
		r.filters[p.probed], err = newFilter(ctx, q, l)
	}
	return r.filters[p.probed], err
}

// join offers the wanted solutions among those of the pairs of a pass.
func (r *run) join(ctx context.Context, p pass) (err error) {
	if len(p.partners) == 0 {
		return nil
	}
	j := join{run: r, pass: p, link: r.links[p.first][p.second]}
	j.filter, err = r.filterFor(ctx, p)
	if err != nil {
		return err
	}
	j.rest[0], j.rest[1] = others(p.first, p.second)
	if p.probed == j.rest[1] {
		j.lead = 1
	}
	firstLevels, secondLevels := r.levelsOf(p)
	// With more bits of the syndrome than this, most buckets would be empty.
	syndromes := 1 << min(j.link.shared, bits.Len(uint(count(secondLevels)/j.filter.sliceCount)))
	key := func(e effect) uint64 {
		return j.filter.hash.at(e.rest[j.lead]) | e.syndrome%uint64(syndromes)*uint64(j.filter.sliceCount)<<32
	}
	buckets := syndromes * j.filter.sliceCount
	identity := r.quarters[p.first].images[:1]
	err = r.firstSide.fill(ctx, firstLevels, identity, newAffine(0, mapped(j.link.first, key)), buckets)
	if err != nil {
		return err
	}
	images := r.quarters[p.second].images
	err = r.secondSide.fill(ctx, secondLevels, images, newAffine(0, mapped(j.link.second, key)), buckets)
	if err != nil {
		return err
	}
	j.freeKeys = newAffine(0, mapped(j.link.free, key))
	j.chunks = (count(firstLevels) + taskEntries - 1) / taskEntries
	return r.RunTasks(ctx, j.filter.sliceCount*j.chunks, false, func() func(int) {
		w := joiner{join: &j, ctx: ctx}
		for i, q := range r.quarters {
			w.presses[i] = q.base.Clone()
		}
		return w.runTask
	})
}

// join is what the tasks of a pass share.
type join struct {
	run      *run
	pass     pass
	link     *link
	filter   *filter
	rest     [2]int // the other two classes
	lead     int    // which of those is probed
	freeKeys affine
	chunks   int // the tasks for each slice
}

// joiner is one thread of a join.
type joiner struct {
	*join
	ctx     context.Context
	task    int
	presses [classes]gf2.Vector
}

// runTask pairs a chunk of first patterns with those second ones that lead into one slice.
func (w *joiner) runTask(task int) {
	w.task = task
	firstSide := &w.run.firstSide
	slice := task / w.chunks
	end := min((task%w.chunks+1)*taskEntries, len(firstSide.patterns))
	for from := task % w.chunks * taskEntries; from < end; {
		// Those of the same bucket and weight have the same partners.
		bucket := int(firstSide.key.at(firstSide.patterns[from]) >> 32)
		weight := int(firstSide.weights[from])
		_, to := firstSide.within(bucket, span{weight, weight})
		to = min(to, end)
		if weights, ok := w.pass.partners[weight]; ok {
			w.pair(from, to, bucket^slice, weights, w.filter.slice(slice))
		}
		from = to
	}
}

// pair tests some first patterns with the second ones of a bucket, for each choice of the free effects.
func (w *joiner) pair(from, to, bucket int, weights span, slice []uint64) {
	firstSide := &w.run.firstSide
	secondSide := &w.run.secondSide
	for free := range uint64(1) << len(w.link.free) {
		if w.run.Poll(w.ctx) != nil || w.run.Wanted(w.task) < 0 {
			return
		}
		freeKey := w.freeKeys.at(free)
		start, end := secondSide.within(bucket^int(freeKey>>32), weights)
		for a := from; a < to && start < end; a++ {
			added := firstSide.hashes[a] ^ uint32(freeKey)
			for b := start; ; b++ {
				b += firstPassing(slice, w.filter.wordShift, secondSide.hashes[b:end], added)
				if b == end {
					break
				}
				if w.run.Poll(w.ctx) != nil {
					return
				}
				w.weigh(a, b, free)
			}
		}
	}
}

// weigh offers the solution of a pair, if it is wanted. That may be so beyond the round's weight, and
// then the later rounds have less to do.
func (w *joiner) weigh(a, b int, free uint64) {
	r := w.run
	first := r.firstSide.patterns[a]
	second := r.secondSide.patterns[b]
	e := effectOf(first, w.link.first).plus(effectOf(second, w.link.second)).plus(effectOf(free, w.link.free))
	if e.syndrome != 0 {
		return
	}
	weigh := func(class int, pattern uint64) int { return r.scales[class].weigh(pattern, w.presses[class]) }
	third := w.rest[w.lead]
	fourth := w.rest[1-w.lead]
	left := r.Wanted(w.task) - int(r.firstSide.weights[a]+r.secondSide.weights[b])
	left -= weigh(third, e.rest[w.lead])
	if left < r.lists[fourth].least() || left < weigh(fourth, e.rest[1-w.lead]) {
		return
	}
	// Weighing has written out the presses of two classes, and now does so for the other two.
	weigh(w.pass.first, first)
	weigh(w.pass.second, second)
	solution := gf2.NewVector(r.size)
	for i, q := range r.quarters {
		q.addTo(solution, w.presses[i])
	}
	r.Offer(solution, w.task)
}
