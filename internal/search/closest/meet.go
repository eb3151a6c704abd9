package closest

// Meeting in the middle looks for one bulb that has the syndrome of the wrong ones, then for two, and
// so on. It needs nothing but a word for each bulb, so it reaches boards that are far too large to be
// written out for the engines.

import (
	"context"
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"relight/gf2"
	"relight/internal/base/parallel"
	"relight/internal/base/poll"
	"relight/internal/search/engine/infosets/meet"
)

// meet returns a smallest set of a block's bulbs that has the syndrome of its wrong ones. If it gives
// up, it leaves what it has learnt in the block.
func (f *closestSearch) meet(ctx context.Context, b *block, signatures []uint64) (stay []int32, found bool) {
	var syndrome uint64
	for _, bulb := range b.bulbs {
		if f.wrong.Get(int(bulb)) {
			syndrome ^= signatures[bulb]
		}
	}
	if syndrome == 0 {
		return nil, true
	}
	for _, bulb := range b.bulbs {
		if signatures[bulb] == syndrome {
			return []int32{bulb}, true
		}
	}
	b.lowerBound = 2

	m := newMeeting(ctx, b, signatures, syndrome)
	if m == nil {
		return nil, false
	}
	if b.Dim <= signatureBits { // equal hashes do not prove that two bulbs are alike
		b.candidates = m.bulbs
	}
	seconds := f.longSeconds
	if f.fitsWhole(b) {
		seconds = f.briefSeconds
	}
	for {
		stay, exhausted := m.search(ctx, b.lowerBound, seconds, f.options.Threads)
		if stay != nil || !exhausted {
			return stay, stay != nil
		}
		b.lowerBound++
	}
}

// meeting is the search among the bulbs of one block.
type meeting struct {
	// bulbs has one bulb for each signature but zero. A smallest set needs no others.
	bulbs []int32
	// equations has a row for each bit of a signature, a column for each of the bulbs, and then one for
	// the syndrome.
	equations *gf2.Matrix
	density   float64
}

// newMeeting returns nil if ctx ends.
func newMeeting(ctx context.Context, b *block, signatures []uint64, syndrome uint64) *meeting {
	m := new(meeting)
	seen := map[uint64]bool{0: true}
	for i, bulb := range b.bulbs {
		if i%1024 == 0 && poll.Err(ctx) != nil {
			return nil
		}
		if !seen[signatures[bulb]] {
			seen[signatures[bulb]] = true
			m.bulbs = append(m.bulbs, bulb)
		}
	}
	columns := gf2.NewMatrix(len(m.bulbs)+1, min(b.Dim, signatureBits))
	ones := 0
	for i, bulb := range m.bulbs {
		columns.Row(i).Words()[0] = signatures[bulb]
		ones += bits.OnesCount64(signatures[bulb])
	}
	columns.Row(len(m.bulbs)).Words()[0] = syndrome
	m.equations = columns.Transpose()
	m.density = float64(ones) / float64(len(m.bulbs)) / float64(columns.Cols())
	return m
}

// search looks for count bulbs that have the syndrome, for about the given seconds. If it finds none,
// it reports whether it has tried them all.
func (m *meeting) search(ctx context.Context, count int, seconds float64, threads int) (stay []int32, exhausted bool) {
	q := meet.Question{Vectors: len(m.bulbs), Bits: m.equations.Rows(), Count: count, Density: m.density}
	// Where there are many more sets than syndromes, a small share of them is likely to hold an answer.
	share := min(seconds/q.Seconds(), 1)
	if share < 1 && share*q.Subsets() < math.Ldexp(1, q.Bits) {
		return nil, false
	}
	sums := meet.NewSearch(q, m.equations)
	first := newFirstFind()
	tasks := int(share * float64(sums.Tasks()))
	err := parallel.For(ctx, threads, tasks, func() func(int) {
		worker := sums.NewWorker()
		return func(task int) { worker.Run(ctx, task, visitor{m, first, int64(task)}) }
	})
	return first.bulbs, err == nil && tasks == sums.Tasks()
}

// firstFind is the set that the task with the lowest number has found, which is the same on any number
// of threads.
type firstFind struct {
	changing sync.Mutex
	task     atomic.Int64
	bulbs    []int32
}

func newFirstFind() *firstFind {
	first := new(firstFind)
	first.task.Store(math.MaxInt64)
	return first
}

// visitor reports the finds of one task.
type visitor struct {
	*meeting
	first *firstFind
	task  int64
}

// Radius implements [meet.Visitor].
func (v visitor) Radius() int {
	if v.first.task.Load() <= v.task {
		return -1
	}
	return 0
}

// Visit implements [meet.Visitor]. A signature is one word, so every subset has the syndrome.
func (v visitor) Visit(subset []int) {
	v.first.changing.Lock()
	defer v.first.changing.Unlock()
	if v.Radius() < 0 {
		return
	}
	v.first.task.Store(v.task)
	v.first.bulbs = nil
	for _, i := range subset {
		v.first.bulbs = append(v.first.bulbs, v.bulbs[i])
	}
}
