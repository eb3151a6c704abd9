package walsh

import (
	"context"
	"math/bits"

	"relight/internal/base/poll"
)

// worker is one goroutine's workspace.
type worker[L int16 | int32] struct {
	*Transform
	// terms are those of the current task. Their signatures have only inner bits and step bits.
	terms []term
	// unsigned is the number of coordinates, less what adds to every score of the task. So twice a
	// weight is this less the transform of the terms.
	unsigned int

	block   block[L]
	bytes   byteBlock
	inBytes bool // the terms fit there
	loaded  bool // the block has them
}

// hit is a value of the inner bits, with its transform.
type hit struct {
	inner uint64
	score int
}

func (w *worker[L]) runTask(ctx context.Context, task int, v Visitor) {
	high := uint64(task) << w.stepBits << w.innerBits
	gathered := false
	for i := range uint64(1) << w.stepBits {
		step := gray(i)
		start := high | step<<w.innerBits
		limit := v.Limit(start)
		if limit < 0 {
			continue
		}
		if poll.Err(ctx) != nil {
			return
		}
		if !gathered {
			w.gather(high)
			gathered = true
		}
		if !w.inBytes || !w.showInBytes(step, start, limit, v) {
			w.show(ctx, step, start, limit, v)
		}
	}
}

// gather makes the terms of a task. Its bits fix the sign of each bar, so the bars that agree
// in all other bits add up to one term, or cancel.
func (w *worker[L]) gather(high uint64) {
	low := uint64(1)<<(w.innerBits+w.stepBits) - 1
	bars := w.bars
	terms := resized(w.terms, len(bars))
	kept := 0
	w.unsigned = w.total - w.constant
	for i := 0; i < len(bars); {
		t := term{signature: bars[i].signature & low}
		for ; i < len(bars) && bars[i].signature&low == t.signature; i++ {
			t.count += bars[i].count * sign(bars[i].signature&high)
		}
		if t.signature == 0 {
			w.unsigned -= t.count
			continue
		}
		terms[kept] = t
		if t.count != 0 {
			kept++
		}
	}
	w.terms = terms[:kept]
	w.inBytes = w.bytes.load(w.Transform, w.terms)
	w.loaded = false
}

// leastScore is the least value of the transform at which the weight is within a limit.
func (w *worker[L]) leastScore(limit int) int {
	return max(w.unsigned-2*min(limit, w.total), -w.extent)
}

// visit shows a vector if it is within the limit, and returns the limit from now on.
func (w *worker[L]) visit(coefficients uint64, score, limit int, v Visitor) int {
	if weight := (w.unsigned - score) / 2; weight <= limit {
		return v.Visit(coefficients, weight)
	}
	return limit
}

// show transforms a block. It does the last butterflies only where they may give a weight within the limit.
func (w *worker[L]) show(ctx context.Context, step, start uint64, limit int, v Visitor) {
	b := &w.block
	if !w.loaded {
		b.load(w.terms, w.innerBits, 1)
		w.loaded = true
	}
	b.transform(step)
	half := len(b.table) / 2
	for group := 0; w.leastScore(limit) <= w.extent; group++ {
		var found uint32
		group, found = b.find(group, L(w.leastScore(limit)-1))
		if group == groups || poll.Err(ctx) != nil {
			return
		}
		for vector := range groupVectors {
			for rest := found; rest != 0; rest &= rest - 1 {
				k := (group*groupVectors+vector)*b.lanes + bits.TrailingZeros32(rest)/laneBytes[L]()
				x := int(b.table[k])
				y := int(b.table[half+k])
				limit = w.visit(start|uint64(k), x+y, limit, v)
				limit = w.visit(start|uint64(half+k), x-y, limit, v)
			}
		}
	}
}

// showInBytes is a quicker show. It does nothing, and reports false, if many vectors are within the limit.
func (w *worker[L]) showInBytes(step, start uint64, limit int, v Visitor) bool {
	hits, ok := w.bytes.search(step, w.leastScore(limit))
	for _, h := range hits {
		limit = w.visit(start|h.inner, h.score, limit, v)
	}
	return ok
}
