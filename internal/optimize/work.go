package optimize

import (
	"sync"
	"time"

	"relight/gf2"
	"relight/internal/optimize/search"
	"relight/internal/reduce"
)

// work is a coset cut into pieces.
type work struct {
	base   gf2.Vector
	pieces []*piece
	fixed  int // the weight at the places that belong to no piece
	floor  int // known from the start
}

func (w *work) add(s *search.State, places []int32) {
	s.Limit, s.Enough, s.Stride = search.NoLimit, -1, 1
	if s.FullBoard() || s.Span != nil && allEven(s.Span.Basis) {
		s.Stride = 2
	}
	s.Start()
	w.pieces = append(w.pieces, &piece{State: s, places: places})
}

// allEven reports whether adding a basis vector keeps the parity of a weight.
func allEven(basis *gf2.Matrix) bool {
	for i := range basis.Rows() {
		if basis.Row(i).Weight()%2 == 1 {
			return false
		}
	}
	return true
}

func (w *work) addWhole(s *search.State, nullity int) {
	w.add(s, nil)
	if s.RaiseFloor(w.floor); nullity == 0 {
		s.Finish()
	}
}

func (w *work) addParts(parts []reduce.Part, threads int) {
	w.fixed = w.base.Weight()
	for _, part := range parts {
		base := gf2.NewVector(len(part.Places))
		for i, place := range part.Places {
			base.Set(i, w.base.Get(int(place)))
		}
		w.fixed -= base.Weight()
		w.add(&search.State{Base: base, Span: &part, Threads: threads}, part.Places)
	}
}

// best puts together the best members of the pieces.
func (w *work) best() gf2.Vector {
	best := w.base.Clone()
	for _, p := range w.pieces {
		member, _ := p.Best()
		if p.places == nil {
			return member
		}
		for i, place := range p.places {
			best.Set(int(place), member.Get(i))
		}
	}
	return best
}

// totals sums the costs and floors, and averages the shares done.
func (w *work) totals() Progress {
	total := Progress{Cost: w.fixed, Floor: w.fixed}
	for _, p := range w.pieces {
		total = total.with(p)
		total.Done += p.Done() / float64(len(w.pieces))
	}
	return total
}

func (t Progress) with(p *piece) Progress {
	return Progress{t.Cost + p.cost(), t.Floor + p.Floor(), t.Done}
}

func (t Progress) without(p *piece) Progress {
	return Progress{t.Cost - p.cost(), t.Floor - p.Floor(), t.Done}
}

// report calls progress until the function that it returns is called.
func (w *work) report(progress func(Progress)) (stop func()) {
	if progress == nil {
		return func() {}
	}
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for tick := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-stopped:
				return
			case <-tick:
				total := w.totals()
				total.Floor = max(total.Floor, w.floor)
				progress(total)
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
