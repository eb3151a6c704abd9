package engine

import (
	"sync/atomic"
	"testing"

	"relight/gf2"
	"relight/internal/algebra/problem"
)

// weighing returns a vector whose ones start at first.
func weighing(weight, first int) gf2.Vector {
	v := gf2.NewVector(64)
	for i := range weight {
		v.Flip(first + i)
	}
	return v
}

func searchFrom(weight, stride int) *Search {
	return NewSearch(&problem.Binary{Base: weighing(weight, 0), Stride: stride})
}

func TestATieGoesToTheEarlierTask(t *testing.T) {
	s := searchFrom(9, 1)
	for _, offer := range []struct {
		weight, task int
		taken        bool
	}{{9, 0, false}, {8, 5, true}, {8, 5, false}, {8, 6, false}, {8, 4, true}, {9, 0, false}, {7, 9, true}} {
		s.Offer(weighing(offer.weight, 1+offer.task), offer.task)
		before, _ := s.Best()
		again := weighing(offer.weight, 30)
		s.Offer(again, offer.task)
		if after, _ := s.Best(); !after.Equal(before) || offer.taken && !after.Get(1+offer.task) || after.Weight() > 9 {
			t.Errorf("%+v: the best is %v", offer, after.Words())
		}
	}
	if s.HighestTaken(8) != 7 || s.HighestTaken(9) != 6 {
		t.Errorf("tasks 8 and 9 improve at %d and %d", s.HighestTaken(8), s.HighestTaken(9))
	}
}

func TestBoundsRoundToCostsThatCanOccur(t *testing.T) {
	for _, c := range []struct{ stride, raised, want int }{
		{1, 4, 4}, {2, 4, 5}, {2, 5, 5}, {1, 20, 9}, {2, -3, 1}, {1, -3, 0},
	} {
		s := searchFrom(9, c.stride)
		s.RaiseLowerBound(c.raised)
		s.RaiseLowerBound(c.raised - 2)
		if s.LowerBound() != c.want {
			t.Errorf("%+v: got %d", c, s.LowerBound())
		}
	}
}

func TestLimitsNarrowWhatIsWantedAndProven(t *testing.T) {
	for _, c := range []struct{ stride, maxCost, enough, lowerBound, wanted, finished int }{
		{1, problem.NoLimit, -1, 0, 8, 9},
		{2, problem.NoLimit, -1, 0, 7, 9},
		{1, 4, 4, 0, 4, 5},
		{2, 4, 4, 0, 3, 5},
		{2, 5, 5, 0, 5, 7},
		{1, 8, 8, 0, 8, 9},
		{1, 9, 9, 0, -1, 0},
		{1, 4, 4, 4, 4, 5},
		{1, 4, 4, 5, -1, 5},
	} {
		s := searchFrom(9, c.stride)
		s.MaxCost = c.maxCost
		s.Enough = c.enough
		s.RaiseLowerBound(c.lowerBound)
		wanted := s.Wanted(0)
		s.Finish()
		if wanted != c.wanted || s.LowerBound() != c.finished || !s.Settled() {
			t.Errorf("%+v: wants %d, and ends on a bound of %d", c, wanted, s.LowerBound())
		}
	}
}

func TestShardsDoEachTaskOnceAndProveNothingAlone(t *testing.T) {
	for _, shards := range []int{2, 3, 16, 70} {
		var runs [67]atomic.Int32
		for index := range shards {
			s := searchFrom(9, 1)
			s.Shard = Shard{index, shards}
			err := s.RunTasks(t.Context(), len(runs), true, func() func(int) {
				return func(task int) { runs[task].Add(1) }
			})
			s.Finish()
			if err != nil || s.LowerBound() != 0 {
				t.Fatalf("%+v: a lower bound of %d (%v)", s.Shard, s.LowerBound(), err)
			}
		}
		for task := range runs {
			if runs[task].Load() != 1 {
				t.Errorf("%d shards ran task %d %d times", shards, task, runs[task].Load())
			}
		}
	}
}
