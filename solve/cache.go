package solve

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"relight/internal/reduce"
	"relight/puzzle"
)

// Cache keeps eliminated systems, which depend on the rule and the shape of a board
// but not on its start or goal. The zero value is ready, and safe for concurrent use.
type Cache struct {
	mutex   sync.Mutex
	systems map[[sha256.Size]byte]*reduce.System
	bulbs   int
}

// A cache starts afresh once it holds this much.
const (
	mostCachedShapes = 1 << 10
	mostCachedBulbs  = 1 << 24
)

// system also works on a nil cache.
func (c *Cache) system(ctx context.Context, p *puzzle.Puzzle, threads int) (*reduce.System, error) {
	if c == nil {
		return reduce.New(ctx, p, threads)
	}
	key := shapeOf(p)
	c.mutex.Lock()
	system := c.systems[key]
	c.mutex.Unlock()
	if system != nil {
		return system, nil
	}
	system, err := reduce.New(ctx, p, threads)
	if err != nil {
		return nil, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.systems == nil || len(c.systems) >= mostCachedShapes || c.bulbs >= mostCachedBulbs {
		c.systems, c.bulbs = map[[sha256.Size]byte]*reduce.System{}, 0
	}
	c.systems[key], c.bulbs = system, c.bulbs+len(p.Start().Cells)
	return system, nil
}

func shapeOf(p *puzzle.Puzzle) [sha256.Size]byte {
	board := p.Start()
	shape := fmt.Appendf(nil, "%d %d %#v", board.Width, board.Height, p.Rule())
	return sha256.Sum256(reduce.AppendKey(shape, reduce.Present(board)))
}
