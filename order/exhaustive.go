package order

// A search of all states, breadth first from the start and from the goal at once.
// Each side grows by whole levels, and the smaller level goes first. So the first
// press that joins the two sides lies on a shortest path.

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"relight/internal/base/poll"
	"relight/internal/rule/sparse"
	"relight/puzzle"
)

// maxSearchable is the most bulbs that are searched. Every state gets a byte, which
// makes 32 MiB.
const maxSearchable = 25

// ErrTooManyBulbs is the error of [Shortest] on a board that it cannot search.
var ErrTooManyBulbs = errors.New("too many bulbs to search every state")

// Shortest returns a shortest sequence for a solvable puzzle of up to 25 bulbs,
// in which only wrong ones may be pressed and the rule is a stencil or a wiring.
// No formula is known for that, so it searches breadth first from both ends.
func Shortest(ctx context.Context, p *puzzle.Puzzle) ([]puzzle.Point, error) {
	if !p.Restricted() || p.Rule() == (puzzle.RowColumn{}) {
		return nil, errors.New("a search of all states is for restricted presses under a stencil or a wiring")
	}
	var bulbs []int32
	var start uint32
	for i, cell := range p.Start().Cells {
		if cell == puzzle.Missing {
			continue
		}
		if len(bulbs) == maxSearchable {
			return nil, ErrTooManyBulbs
		}
		start |= uint32(cell^p.Goal().Cells[i]) << len(bulbs)
		bulbs = append(bulbs, int32(i))
	}
	rule := sparse.New(p)
	s := stateSearch{toggles: make([]uint32, len(bulbs)), via: make([]uint8, 1<<len(bulbs))}
	for i, bulb := range bulbs {
		for _, other := range rule.PressesOf(bulb, nil) {
			s.toggles[i] |= 1 << slices.Index(bulbs, other)
		}
	}
	steps, err := s.between(ctx, start)
	for i, step := range steps {
		steps[i] = bulbs[step]
	}
	return points(p, steps), err
}

// stateSearch writes a state as a number, with a one for each wrong bulb.
type stateSearch struct {
	toggles []uint32 // by press: the bulbs that it toggles
	// via has a byte for each state, which is 0 until the state is reached. Then it
	// holds the side that reached the state, and the press that led there.
	via []uint8
}

const (
	fromStart uint8 = 0x40
	fromGoal  uint8 = 0x80
	pressMask uint8 = 0x3f
	root      uint8 = 0x3f // stands for the press at the start and the goal, which have none
)

// between returns the presses of a shortest path from start to the goal, which is 0.
func (s stateSearch) between(ctx context.Context, start uint32) ([]int32, error) {
	if start == 0 {
		return nil, nil
	}
	s.via[start] = fromStart | root
	s.via[0] = fromGoal | root
	frontier, other := []uint32{start}, []uint32{0}
	for len(frontier) > 0 {
		if len(other) < len(frontier) {
			frontier, other = other, frontier
		}
		side := s.via[frontier[0]] &^ pressMask
		var next []uint32
		for _, state := range frontier {
			if poll.Err(ctx) != nil {
				return nil, ctx.Err()
			}
			pressable := state
			if side == fromGoal { // going backward, the last press was on a bulb that is now right
				pressable ^= uint32(len(s.via) - 1)
			}
			for ; pressable != 0; pressable &= pressable - 1 {
				press := bits.TrailingZeros32(pressable)
				reached := state ^ s.toggles[press]
				if s.via[reached] == 0 {
					s.via[reached] = side | uint8(press)
					next = append(next, reached)
				} else if s.via[reached]&side == 0 {
					return s.join(state, int32(press), reached), nil
				}
			}
		}
		frontier = next
	}
	return nil, errors.New("the board cannot be solved")
}

// join returns the whole path through a press between the two sides.
func (s stateSearch) join(a uint32, press int32, b uint32) []int32 {
	if s.via[a]&fromGoal != 0 {
		a, b = b, a
	}
	steps := s.trace(a)
	slices.Reverse(steps)
	return append(append(steps, press), s.trace(b)...)
}

// trace returns the presses that lead from a state back to the root of its side.
func (s stateSearch) trace(state uint32) (presses []int32) {
	for press := s.via[state] & pressMask; press != root; press = s.via[state] & pressMask {
		presses = append(presses, int32(press))
		state ^= s.toggles[press]
	}
	return presses
}
