package solver

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"
	"sync"

	"relight/internal/algebra/coset"
	"relight/internal/base/overtime"
	"relight/internal/rule"
	"relight/puzzle"
)

// Cache keeps eliminated systems, which depend on the rule and the shape of a board
// but not on its start or goal. The zero value is ready, and safe for concurrent use.
type Cache struct {
	mutex   sync.Mutex
	systems map[[sha256.Size]byte]any
	size    int
}

// A cache starts afresh once it holds this much. The size of a shape is its bulbs and the bytes that
// describe it, which for a wiring are about five for each bulb of each press.
const (
	maxCachedShapes = 1 << 10
	maxCachedSize   = 1 << 24
)

// cached eliminates only if it has no system for the shape. A nil cache keeps nothing.
func cached[S any](ctx context.Context, c *Cache, p *puzzle.Puzzle, eliminate func() (S, error)) (S, error) {
	if c == nil {
		return overtime.Await(ctx, eliminate)
	}
	shape := describeShape(p)
	key := sha256.Sum256(shape)
	c.mutex.Lock()
	system, ok := c.systems[key].(S)
	c.mutex.Unlock()
	if ok {
		return system, nil
	}
	system, err := overtime.Await(ctx, eliminate)
	if err != nil {
		return system, err
	}
	// More states take bytes where two take bits.
	size := len(p.Start().Cells) + len(shape)
	if p.States() > 2 {
		size *= 8
	}
	return c.keep(key, system, size).(S), nil
}

// keep stores a system, unless another goroutine has stored one for the same shape meanwhile. It returns
// the one that is stored, so that all puzzles of a shape share what the engines remember of it.
func (c *Cache) keep(key [sha256.Size]byte, system any, size int) any {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if earlier := c.systems[key]; earlier != nil {
		return earlier
	}
	if c.systems == nil || len(c.systems) >= maxCachedShapes || c.size >= maxCachedSize {
		c.systems = map[[sha256.Size]byte]any{}
		c.size = 0
	}
	c.systems[key] = system
	c.size += size
	return system
}

// describeShape returns bytes that are the same for two puzzles just when they can share a system. A wiring may hold millions
// of numbers, and a pack millions of lines, so formatting them would take longer than solving.
func describeShape(p *puzzle.Puzzle) []byte {
	board, shape := p.Start(), make([]byte, 0, 128)
	add := func(numbers ...int) {
		for _, number := range numbers {
			shape = binary.LittleEndian.AppendUint32(shape, uint32(number))
		}
	}
	add(board.Width, board.Height, p.Presses(), p.States())
	shape = strconv.AppendBool(strconv.AppendBool(shape, p.Plain()), p.NumbersPresses())
	shape = coset.AppendKey(shape, rule.Present(board))
	if !p.Plain() {
		shape = coset.AppendKey(shape, rule.Mark(p.Presses(), p.CanPress))
		shape = coset.AppendKey(shape, rule.Mark(len(board.Cells), p.Matters))
	}
	switch rule := p.Rule().(type) {
	case puzzle.Stencil:
		shape = strconv.AppendBool(append(shape, 's'), rule.Wrap)
		for _, offset := range rule.Offsets {
			add(offset.Right, offset.Down)
		}
	case puzzle.Wiring:
		numbers := len(rule.Toggles)
		for _, bulbs := range rule.Toggles {
			numbers += len(bulbs)
		}
		shape = append(slices.Grow(shape, 1+4*numbers), 'w')
		for _, bulbs := range rule.Toggles {
			add(len(bulbs))
			for _, bulb := range bulbs {
				add(int(bulb))
			}
		}
	}
	return shape
}
