package branch

// On a board made of blocks, many rows may be about half pressed under the best flips of the columns.
// Each is then as good flipped as not, and the tree doubles with each, though the columns hardly change.
//
// From the other side the same solutions are easy: given the columns, the rows are chosen as columns.go
// chooses columns. So every choice of columns within a small distance of the troublesome one, a ball, is
// searched that way first. The tree then needs only the solutions whose columns lie outside the ball. Those
// go against the sign of several column sums, which lowers what the rows so far can contribute.

import (
	"context"
	"math"
	"slices"

	"relight/gf2"
	"relight/internal/base/poll"
)

// ball is a set of choices of columns: those that differ from the centre, or from its complement, in at
// most radius of the firm columns. The other columns, the loose ones, may be anything.
type ball struct {
	centre      gf2.Vector
	firm, loose []int
	radius      int
}

// ballAround returns a ball of radius 0 around the columns that a node favours. Columns whose sums are far
// below the usual are loose, since going against them would cost a node nothing.
func ballAround[L lane](sums []L) ball {
	b := ball{centre: signsOf(sums)}
	columns := make([]int, len(sums))
	for j := range columns {
		columns[j] = j
	}
	size := func(column int) int { return abs(int(sums[column])) }
	slices.SortStableFunc(columns, func(i, j int) int { return size(i) - size(j) })
	median := size(columns[len(columns)/2])
	loose := 0
	for loose < maxLoose && 3*size(columns[loose]) < median {
		loose++
	}
	b.loose, b.firm = columns[:loose], columns[loose:]
	return b
}

// signsOf returns the flips of columns that give sums their norm, or the complement of those, whichever
// leaves the first column unflipped.
func signsOf[L lane](sums []L) gf2.Vector {
	flips := gf2.NewVector(len(sums))
	for j, sum := range sums {
		flips.Set(j, sum < 0)
	}
	if flips.Get(0) {
		flips.Invert()
	}
	return flips
}

// distance returns the number of firm columns in which flips differ from the centre or its complement.
func (b ball) distance(flips gf2.Vector) (differing int) {
	for _, j := range b.firm {
		if flips.Get(j) != b.centre.Get(j) {
			differing++
		}
	}
	return min(differing, len(b.firm)-differing)
}

// surface returns the number of choices at just the ball's radius.
func (b ball) surface() float64 {
	count := math.Ldexp(1, len(b.loose))
	for k := range b.radius {
		count *= float64(len(b.firm)-k) / float64(k+1)
	}
	return count
}

// searchSurface visits the choices at just the ball's radius, on the turned board. Its tasks are numbered from
// first on, and there are no more than the ball has columns.
func (b ball) searchSurface(ctx context.Context, turned *board, first int) error {
	var loose []gf2.Vector
	for _, j := range b.loose {
		unit := gf2.NewVector(b.centre.Len())
		unit.Flip(j)
		loose = append(loose, unit)
	}
	// Task i has the choices in which firm column i is the first to differ from the centre. Every shard does all
	// the tasks, since its part of the tree leaves out the whole ball.
	tasks := len(b.firm)
	if b.radius == 0 {
		tasks = 1
	}
	return turned.InParallel(ctx, tasks, func() func(int) {
		rows := turned.newColumnSearch(ctx, first)
		return func(task int) {
			rows.task = first + task
			flips := b.centre.Clone()
			if b.radius > 0 {
				flips.Flip(b.firm[task])
			}
			eachSubset(ctx, flips, b.firm[task+1:], max(b.radius-1, 0), func() {
				eachSum(flips.Clone(), loose, func(v gf2.Vector) bool {
					rows.visitEitherWay(v)
					return true
				})
			})
		}
	})
}

// eachSubset calls visit with each choice of count of some bits flipped in v.
func eachSubset(ctx context.Context, v gf2.Vector, bits []int, count int, visit func()) {
	if count == 0 {
		visit()
		return
	}
	for i := 0; i < len(bits) && poll.Err(ctx) == nil; i++ {
		v.Flip(bits[i])
		eachSubset(ctx, v, bits[i+1:], count-1, visit)
		v.Flip(bits[i])
	}
}

// escapes reports whether a node can reach a choice of columns outside the ball, and lose no more than slack of
// its norm on the way. Going against a sum loses twice its size.
func escapes[L lane](b *ball, sums []L, slack int) bool {
	// Balls are used only where the sums fit a byte. This counts them by their value along the centre.
	var counts [256]uint8
	centre := b.centre.Words()
	against := 0
	for _, j := range b.firm {
		along := int(sums[j]) * (1 - 2*int(centre[j>>6]>>(j&63)&1))
		counts[uint8(along)]++
		against += along >> 8 & 1
	}
	direction := 1
	if 2*against > len(b.firm) { // the complement of the centre is nearer
		direction = -1
		against = len(b.firm) - against - int(counts[0])
	}
	// The cheapest way out is to go against the smallest of the sums that agree with the centre.
	lacking := b.radius + 1 - against
	for size := 0; lacking > 0 && slack >= 0 && size <= math.MaxInt8; size++ {
		taken := min(int(counts[uint8(size*direction)]), lacking)
		lacking -= taken
		slack -= 2 * size * taken
	}
	return slack >= 0
}
