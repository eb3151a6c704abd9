package infosets

// Light words of a code that is too large to settle. The lightest are often special: some symmetries fix them, or they lie in
// one orbit, or in a few rounds of a circuit. Each such guess leaves a far smaller code, in which the columns along a cycle of
// the symmetries are one position. No guess wins on every code, so they take turns, with the code itself among them.

import (
	"context"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/symmetry"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

const (
	symmetrySeconds = 0.05
	// A subcode has at most maxPositions, and is searched for turnSeconds at a time, or in a small one for turnSteps.
	maxPositions = 1 << 12
	turnSeconds  = 0.003
	turnSteps    = 50
	// maxSubcodes are kept, and the best of so many random ones gets the next turn.
	maxSubcodes = 64
	tournament  = 3
)

// structure is what all searches of one code share.
type structure struct {
	*problem.Incidence
	// labels has 64 random sums of the logical operators for each column, or is nil.
	labels     []uint64
	generators []symmetry.Permutation
	orbits     [][]int32
	barred     []bool
}

// structureOf returns nil if the equations are too many to write out.
func structureOf(ctx context.Context, p *problem.Binary) *structure {
	s, _ := problem.Remember(p, func() (*structure, error) {
		s := &structure{Incidence: problem.IncidenceOf(p, 1<<24/p.Base.Len())}
		if s.Incidence == nil {
			return nil, nil
		}
		for _, permutation := range s.Graph().Generators(ctx, symmetrySeconds) {
			s.generators = append(s.generators, permutation[:len(s.ChecksOf)])
		}
		s.orbits = symmetry.Orbits(s.generators, len(s.ChecksOf))
		for column := range s.ChecksOf {
			s.barred = append(s.barred, p.Shape.Equations.IsBarred(p.Press(column)))
		}
		if rng := rand.NewPCG(1, 1); p.Logicals != nil {
			s.labels = make([]uint64, len(s.ChecksOf))
			for _, row := range p.Logicals.Rows {
				label := rng.Uint64()
				for column := range row.Ones() {
					s.labels[column] ^= label
				}
			}
		}
		return s, ctx.Err()
	})
	return s
}

// subcode has a position for each class of columns.
type subcode struct {
	*stern
	classes [][]int32
	// lightest is the least cost of a word so far, and fewest the least number of positions.
	lightest, fewest int
}

// hunter is one thread's search.
type hunter struct {
	*structure
	search   *engine.Search
	ctx      context.Context
	rng      *rand.Rand
	subcodes []*subcode
	turns    int
}

// spend counts work and not time, so that its outcome is the same everywhere.
func (h *hunter) spend(seconds float64) {
	for ; seconds > 0 && poll.Err(h.ctx) == nil && !h.search.Settled(); h.turns++ {
		var next *subcode
		switch hasChoice := len(h.generators) > 0 || len(h.ChecksOf) > maxPositions/4; {
		case len(h.subcodes) == 0 || hasChoice && h.turns%2 == 1:
			var making float64
			next, making = h.newSubcode(h.classes(h.turns == 0))
			seconds -= making
		case h.turns%6 == 0:
			next = h.subcodes[0]
		default:
			next = h.subcodes[h.rng.IntN(len(h.subcodes))]
			for range tournament - 1 {
				if other := h.subcodes[h.rng.IntN(len(h.subcodes))]; other.lightest < next.lightest {
					next = other
				}
			}
		}
		for spent, steps := 0.0, 0; next != nil && spent < turnSeconds && (steps < turnSteps || len(next.free) > maxHalf/2); steps++ {
			// Classes differ in cost, so a word with a position more may be the lighter one.
			took := next.step(h.rng, next.fewest+1, func(positions []int32) int { return h.offer(next, positions) })
			spent, seconds = spent+took, seconds-took
		}
	}
}

func (h *hunter) offer(c *subcode, positions []int32) (limit int) {
	x := h.search.Base.Zero()
	for _, position := range positions {
		for _, column := range c.classes[position] {
			x.Flip(int(column))
		}
	}
	cost := problem.Weigh(h.Costs, x)
	if cost < c.lightest {
		h.search.Offer(x, engine.Guess)
	}
	c.lightest, c.fewest = min(c.lightest, cost), min(c.fewest, len(positions))
	return c.fewest - 1
}

// classes draws a subcode, or takes as much of the whole code as fits.
func (h *hunter) classes(whole bool) [][]int32 {
	var fixing []symmetry.Permutation
	for !whole && len(h.generators) > 0 && h.rng.IntN(8) < 7>>(2*len(fixing)) {
		fixing = append(fixing, h.randomSymmetry())
	}
	classes := symmetry.Orbits(fixing, len(h.ChecksOf))
	isLeftOut := slices.Clone(h.barred)
	if keep := 1 + h.rng.IntN(3); !whole && len(h.generators) > 0 && h.rng.IntN(3) == 0 && len(h.orbits) > 1 {
		for _, i := range h.rng.Perm(len(h.orbits))[min(keep, len(h.orbits)-1):] {
			for _, column := range h.orbits[i] {
				isLeftOut[column] = true
			}
		}
	}
	classes = slices.DeleteFunc(classes, func(class []int32) bool {
		return slices.ContainsFunc(class, func(column int32) bool { return isLeftOut[column] })
	})
	if size := maxPositions >> h.rng.IntN(5); len(classes) > maxPositions || !whole && len(classes) > max(size, maxPositions/4) {
		classes = h.window(classes, size)
	}
	h.rng.Shuffle(len(classes), func(i, j int) { classes[i], classes[j] = classes[j], classes[i] })
	return classes
}

// window keeps so many classes, whose checks lie in a short stretch. The checks of a circuit are numbered round by round, and
// those of a large code mostly along some direction in space.
func (h *hunter) window(classes [][]int32, size int) [][]int32 {
	equations := h.search.Shape.Equations
	scratch, centre := equations.NewScratch(), int32(h.rng.IntN(equations.Bulbs()))*int32(h.rng.IntN(2))
	reach := make(map[int32]int32, len(classes))
	for _, class := range classes {
		for _, check := range equations.BulbsOf(int32(h.search.Press(int(class[0]))), scratch) {
			reach[class[0]] = max(reach[class[0]], check-centre, centre-check)
		}
	}
	slices.SortFunc(classes, func(a, b []int32) int { return int(reach[a[0]] - reach[b[0]]) })
	return classes[:size]
}

// randomSymmetry returns a power of a random product of the generators, which mostly has short cycles.
func (h *hunter) randomSymmetry() symmetry.Permutation {
	p := slices.Clone(h.generators[h.rng.IntN(len(h.generators))])
	for range 8 + h.rng.IntN(8) {
		factor := h.generators[h.rng.IntN(len(h.generators))]
		for column, image := range p {
			p[column] = factor[image]
		}
	}
	start, length := h.rng.Int32N(int32(len(p))), 1
	for column := p[start]; column != start; column = p[column] {
		length++
	}
	divisors := []int{1}
	for d := 2; d < length; d++ {
		if length%d == 0 {
			divisors = append(divisors, d)
		}
	}
	exponent, power := divisors[h.rng.IntN(len(divisors))], slices.Repeat(symmetry.Permutation{-1}, len(p))
	for first := range int32(len(p)) {
		cycle := []int32{first}
		for column := p[first]; power[first] < 0 && column != first; column = p[column] {
			cycle = append(cycle, column)
		}
		for i := 0; i < len(cycle) && power[cycle[i]] < 0; i++ {
			power[cycle[i]] = cycle[(i+exponent)%len(cycle)]
		}
	}
	return power
}

// newSubcode returns nil if it has no word that counts. It also returns about the seconds that this took.
func (h *hunter) newSubcode(classes [][]int32) (*subcode, float64) {
	var labels []uint64
	rows, numbers := 0, make([]int, len(h.ColumnsOf))
	for _, class := range classes {
		label := uint64(0)
		for _, column := range class {
			for _, check := range h.ChecksOf[column] {
				if numbers[check] == 0 {
					rows++
					numbers[check] = rows
				}
			}
			if h.labels != nil {
				label ^= h.labels[column]
			}
		}
		if h.labels != nil {
			labels = append(labels, label)
		}
	}
	seconds := 2e-5 + 3e-7*float64(len(h.ChecksOf)) + 2e-11*float64(rows)*float64(len(classes))*float64(100+min(rows, len(classes))/4)
	if len(classes) == 0 || rows > 16*maxPositions {
		return nil, seconds
	}
	checks := gf2.NewMatrix(rows, len(classes))
	for position, class := range classes {
		for _, column := range class {
			for _, check := range h.ChecksOf[column] {
				checks.Row(numbers[check] - 1).Flip(position)
			}
		}
	}
	c := &subcode{newStern(h.ctx, checks, labels), classes, problem.NoLimit, len(classes)}
	switch {
	case c.stern == nil:
		return nil, seconds
	case len(h.subcodes) < maxSubcodes:
		h.subcodes = append(h.subcodes, c)
	default: // the first is kept, as it is the largest
		worst := slices.MaxFunc(h.subcodes[1:], func(a, b *subcode) int { return a.lightest - b.lightest })
		h.subcodes[slices.Index(h.subcodes, worst)] = c
	}
	return c, seconds
}
