package dolls

// Finding generators of the kernel such that no press lies in more than two. If the kernel is the cuts of a graph, those
// are the cuts around single vertices, which are the smallest. So adding one generator to another while that makes it
// smaller tends to arrive at them.

import (
	"bytes"
	"context"
	"math/bits"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/base/poll"
)

// maxValues bounds those of a variable.
const maxValues = 128

// pairwise is such a basis. A variable stands for a generator, or for a few that overlap much.
type pairwise struct {
	m zmod.Modulus
	// vectors has, for each variable, what each of its values adds. Orders counts those, and width is the most that any has.
	vectors [][]zmod.Vector
	orders  []int
	width   int
	// owners has the one or two variables of each coordinate, in rising order.
	owners [][]int
	// loose is the number of variables at the end that share no coordinate.
	loose int
}

// findingSeconds estimates a few passes over all pairs of generators.
func findingSeconds(part *zmod.Part) float64 {
	return 1e-4 + 0.3e-9*float64(part.Dim()*part.Dim()*int(part.Modulus-1))*float64(len(part.Coordinates))
}

// shrink returns each generator's multiples, once no sum makes any smaller. It returns nil if ctx ends.
func shrink(ctx context.Context, part *zmod.Part) (multiples [][]zmod.Vector) {
	m, sum := part.Modulus, make(zmod.Vector, len(part.Coordinates))
	var vectors []zmod.Vector
	for _, g := range part.Generators {
		vectors = append(vectors, part.Dense(g))
	}
	for shrank := true; shrank; {
		shrank = false
		for i, v := range vectors {
			if poll.Err(ctx) != nil {
				return nil
			}
			zeros := bytes.Count(v, []byte{0})
			for j, other := range part.Generators {
				for times := uint8(1); times < other.Order && i != j; times++ {
					if times*part.Generators[i].Order%other.Order != 0 { // the sum would have a higher order
						continue
					}
					copy(sum, v)
					m.AddMul(sum, vectors[j], times)
					if count := bytes.Count(sum, []byte{0}); count > zeros {
						zeros, shrank = count, true
						copy(v, sum)
					}
				}
			}
		}
	}
	multiples = make([][]zmod.Vector, len(vectors))
	for i, v := range vectors {
		for times := range part.Generators[i].Order {
			multiples[i] = append(multiples[i], m.Times(v, times))
		}
	}
	return multiples
}

// variable is one in the making.
type variable struct {
	vectors []zmod.Vector
	support gf2.Vector
}

func (v *variable) overlap(other *variable) (count int) {
	for i, word := range v.support.Words() {
		count += bits.OnesCount64(word & other.support.Words()[i])
	}
	return count
}

// merge joins the two that overlap most, of some variables. It returns the one that has gone, or nil if they are too large.
func merge(m zmod.Modulus, some []*variable) *variable {
	a, b := some[0], some[1]
	for i, first := range some {
		for _, second := range some[:i] {
			if first.overlap(second) > a.overlap(b) {
				a, b = first, second
			}
		}
	}
	if len(a.vectors)*len(b.vectors) > maxValues {
		return nil
	}
	for _, own := range slices.Clone(a.vectors) {
		for _, other := range b.vectors[1:] {
			a.vectors = append(a.vectors, own.Clone())
			m.AddMul(a.vectors[len(a.vectors)-1], other, 1)
		}
	}
	for coordinate := range b.support.Ones() {
		a.support.Set(coordinate, true)
	}
	return b
}

// findPairwise returns nil if it finds none, or if ctx ends.
func findPairwise(ctx context.Context, part *zmod.Part) *pairwise {
	var variables, loose, others []*variable
	for _, vectors := range shrink(ctx, part) {
		v := &variable{vectors, gf2.NewVector(len(part.Coordinates))}
		for coordinate, entry := range vectors[1] {
			v.support.Set(coordinate, entry != 0)
		}
		variables = append(variables, v)
	}
	for coordinate := 0; coordinate < len(part.Coordinates); {
		owners := slices.DeleteFunc(slices.Clone(variables), func(v *variable) bool { return !v.support.Get(coordinate) })
		if len(owners) <= 2 {
			coordinate++
		} else if gone := merge(part.Modulus, owners); gone != nil {
			variables = slices.DeleteFunc(variables, func(v *variable) bool { return v == gone })
		} else {
			return nil
		}
	}

	// Variables that share nothing go last, where each chooses alone.
	for _, start := range variables {
		apart := []*variable{start}
		for _, v := range variables {
			if !slices.ContainsFunc(apart, func(other *variable) bool { return v.overlap(other) > 0 }) {
				apart = append(apart, v)
			}
		}
		if len(apart) > len(loose) {
			loose = apart
		}
	}
	others = slices.DeleteFunc(variables, func(v *variable) bool { return slices.Contains(loose, v) })
	b := &pairwise{m: part.Modulus, owners: make([][]int, len(part.Coordinates)), loose: len(loose)}
	for i, v := range append(others, loose...) {
		b.vectors = append(b.vectors, v.vectors)
		b.orders = append(b.orders, len(v.vectors))
		b.width = max(b.width, len(v.vectors))
		for coordinate := range v.support.Ones() {
			b.owners[coordinate] = append(b.owners[coordinate], i)
		}
	}
	return b
}

// costs is a problem over such a basis: a row of costs has width entries for each variable, whose values repeat if it has fewer.
type costs struct {
	*pairwise
	base  zmod.Vector
	fixed int
	kicks int // of a guess, for each variable
	alone []int32
	// beside has for each variable and each of its values a row: what the others then cost.
	beside [][][]int32
}

func (b *pairwise) costsOf(p *problem.Modular) *costs {
	m, length := b.width, len(b.vectors)*b.width
	c := &costs{pairwise: b, base: p.Base, kicks: kicks, alone: make([]int32, length), beside: make([][][]int32, len(b.vectors))}
	for i := range b.vectors {
		for range m {
			c.beside[i] = append(c.beside[i], make([]int32, length))
		}
	}
	for coordinate, owners := range b.owners {
		cost := func(values ...int) int32 {
			count := int(p.Base[coordinate])
			for k, value := range values {
				count += int(b.vectors[owners[k]][value%b.orders[owners[k]]][coordinate])
			}
			return int32(count % int(b.m) * p.Costs.At(coordinate))
		}
		switch len(owners) {
		case 0:
			c.fixed += int(cost())
		case 1:
			for value := range m {
				c.alone[owners[0]*m+value] += cost(value)
			}
		default:
			for pair := range m * m {
				i, first, j, second := owners[0], pair/m, owners[1], pair%m
				c.beside[i][first][j*m+second] += cost(first, second)
				c.beside[j][second][i*m+first] += cost(first, second)
			}
		}
	}
	return c
}

func (c *costs) solution(values []int) zmod.Vector {
	x := c.base.Clone()
	for i, value := range values {
		c.m.AddMul(x, c.vectors[i][value], 1)
	}
	return x
}
