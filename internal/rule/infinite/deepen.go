package infinite

// The shortest way to clear a small pattern, by iterative deepening. A sequence takes
// (wrong lights) + 2k switches, where k counts the extra lights: those that it makes
// wrong on the way. So each k in turn is searched in full. Two facts keep that search
// small, and lose no shortest sequence:
//
//   - Extra lights that are never connected to the pattern could be left alone. So
//     all of them lie within distance k of it.
//   - Call an extra light lone if it has no wrong neighbour when it is switched. That
//     switch matters only to its neighbours. So it can wait until just before one of
//     them is made wrong, and the search takes the two as one move.

import (
	"context"
	"math/bits"

	"relight/internal/base/poll"
	"relight/puzzle"
)

// Limits on the search, which keep a hopeless one short.
const (
	maxLights       = 32      // a larger pattern is not searched at all
	fewLights       = 12      // up to here a search is likely to finish,
	statesForFew    = 1 << 21 // so it may visit this many states,
	statesForMany   = 1 << 15 // and otherwise only this many
	maxCellsInReach = 64 * len(cellSet{})
)

// Tighten raises the lower bound of a complete clearing, or shortens it, until the
// two meet, a fixed amount of work is spent, or ctx ends. It returns at once if the
// pattern is too large for that.
func (c *Clearing) Tighten(ctx context.Context) {
	wrong := c.wrong
	states := statesForFew
	if len(wrong) > fewLights {
		states = statesForMany
	}
	if c.Left > 0 || len(wrong) > maxLights {
		return
	}
	for ; c.LowerBound < len(c.Switches); c.LowerBound += 2 {
		extra := (c.LowerBound - len(wrong)) / 2
		d := deepening{ctx: ctx, statesLeft: states, failed: map[cellSet]int8{}}
		start, ok := d.layOut(wrong, extra)
		if !ok {
			return
		}
		if d.clear(start, extra) {
			c.Switches = d.switches
			return
		}
		states = d.statesLeft
		if states <= 0 {
			return
		}
	}
}

type deepening struct {
	ctx        context.Context
	cells      []puzzle.Point
	neighbours []cellSet
	failed     map[cellSet]int8 // by state: it is known to need at least this many extra lights
	statesLeft int
	switches   []puzzle.Point
}

// layOut numbers the cells within reach of the wrong lights, if they are few enough.
func (d *deepening) layOut(wrong []puzzle.Point, reach int) (start cellSet, ok bool) {
	number := map[puzzle.Point]int{}
	var distance []int
	add := func(at puzzle.Point, steps int) {
		number[at] = len(d.cells)
		d.cells = append(d.cells, at)
		distance = append(distance, steps)
	}
	for v, at := range wrong {
		add(at, 0)
		start = start.toggled(v)
	}
	for v := 0; v < len(d.cells); v++ {
		var around cellSet
		for _, step := range [4][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			at := puzzle.Point{X: d.cells[v].X + step[0], Y: d.cells[v].Y + step[1]}
			if _, known := number[at]; !known && distance[v] < reach {
				if len(d.cells) == maxCellsInReach {
					return start, false
				}
				add(at, distance[v]+1)
			}
			if u, known := number[at]; known {
				around = around.toggled(u)
			}
		}
		d.neighbours = append(d.neighbours, around)
	}
	return start, true
}

// clear reports whether the wrong lights can be cleared with a given number of extra ones.
func (d *deepening) clear(wrong cellSet, extra int) bool {
	if wrong == (cellSet{}) {
		return true
	}
	if d.statesLeft <= 0 || d.oddClusters(wrong) > 4*extra || int(d.failed[wrong]) > extra {
		return false
	}
	d.statesLeft--
	if poll.Err(d.ctx) != nil {
		d.statesLeft = 0
	}
	for v := range wrong.all() {
		if d.neighbours[v].shared(&wrong)%2 == 0 && d.try(wrong, extra, v) {
			return true
		}
	}
	if extra > 0 && d.grow(wrong, extra) {
		return true
	}
	d.failed[wrong] = int8(extra + 1)
	return false
}

// try switches some cells, and clears the rest with a given number of extra lights.
func (d *deepening) try(wrong cellSet, extra int, cells ...int) bool {
	for _, v := range cells {
		wrong = wrong.toggled(v)
		d.switches = append(d.switches, d.cells[v])
	}
	if d.clear(wrong, extra) {
		return true
	}
	d.switches = d.switches[:len(d.switches)-len(cells)]
	return false
}

// grow tries each way to make a light wrong, after making some of its neighbours wrong
// as lone lights.
func (d *deepening) grow(wrong cellSet, extra int) bool {
	near := d.widen(wrong)
	for v := range d.candidates(near, extra).minus(wrong).all() {
		lone := make([]int, 0, 4)
		for u := range d.neighbours[v].minus(near).all() {
			lone = append(lone, u)
		}
		touching := d.neighbours[v].shared(&wrong)
		for chosen := range uint(1) << len(lone) {
			count := bits.OnesCount(chosen)
			if total := touching + count; total == 0 || total%2 == 1 || count >= extra {
				continue
			}
			move := make([]int, 0, 5)
			for i, u := range lone {
				if chosen>>i&1 == 1 {
					move = append(move, u)
				}
			}
			if d.try(wrong, extra-count-1, append(move, v)...) {
				return true
			}
		}
	}
	return false
}

// candidates returns the cells that grow has to try, given the wrong lights with their neighbours.
// A light further out needs two lone neighbours first, and more lights later to connect the three
// to the pattern. At a distance of n, that takes n + 1 extra lights, and at least four.
func (d *deepening) candidates(near cellSet, extra int) cellSet {
	for distance := 2; extra >= 4 && distance < extra; distance++ {
		near = d.widen(near)
	}
	return near
}

// widen adds the neighbours of a set to it.
func (d *deepening) widen(s cellSet) cellSet {
	wider := s
	for v := range s.all() {
		wider = wider.or(d.neighbours[v])
	}
	return wider
}

// oddClusters counts the clusters with an odd number of touching pairs. Each needs an
// extra light beside it, and one light is beside at most four of them.
func (d *deepening) oddClusters(wrong cellSet) (count int) {
	unseen := wrong
	for unseen != (cellSet{}) {
		var ring cellSet
		for v := range unseen.all() {
			ring = ring.toggled(v)
			break
		}
		ends := 0
		for ring != (cellSet{}) {
			unseen = unseen.minus(ring)
			for v := range ring.all() {
				ends += d.neighbours[v].shared(&wrong)
			}
			wider := d.widen(ring)
			ring = wider.minus(wider.minus(unseen))
		}
		count += ends / 2 % 2
	}
	return count
}
