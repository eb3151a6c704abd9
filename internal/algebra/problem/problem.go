// Package problem states the one question that every finite puzzle comes down to: which solution of Ax = b,
// modulo the number of states, costs least? The rules make such problems, and the engines search them.
//
// A solution is a vector of bits for two states, and of bytes for more. Inner loops need to know which, so each
// engine takes either a [Binary] or a [Modular] problem. All other code is generic in the vector, V, and in the
// form that a part of the kernel has for it, P.
package problem

import (
	"context"
	"math/bits"

	"relight/encode"
	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/zmod"
)

// The problems for two states, and for any number.
type (
	Binary  = Problem[gf2.Vector, *coset.Part]
	Modular = Problem[zmod.Vector, *zmod.Part]
)

// Problem asks for the cheapest vector of a coset. It never changes once it is made.
//
// It is either a whole puzzle, whose coordinates are the presses, or one of the puzzle's
// independent parts.
type Problem[V Vector[V], P Part[V]] struct {
	// Base is a solution. The others differ from it by a vector of the kernel.
	Base V
	// Kernel is that of the whole puzzle. It is nil in a part.
	Kernel Kernel[V, P]
	// Part is the problem's own kernel, written out. It is nil in a whole puzzle until the driver has written it out.
	Part P
	// Shape is what the rule knows of the whole puzzle.
	Shape *Shape

	// Costs, if set, weighs the coordinates. It goes only with an objective that is a weight.
	Costs Costs
	// Objective says what a solution costs. Where that is no weight, Steps computes it, and may
	// be called from several goroutines.
	Objective Objective
	Steps     func(V) int
	// Logicals may be set for [NonzeroWeight] and two states.
	Logicals *Logicals
	// Cut is set for [PonderSteps]. It returns the steps, and the set of lines that is the minimum
	// cut of the flow. The lines are the rows from the top, and then the columns.
	Cut func(V) (steps int, lines gf2.Vector)
	// Stride divides the difference between any two costs. It is 1 or 2, or for [NonzeroWeight] 4.
	Stride int

	// Model, if set, states the whole puzzle more briefly than its kernel would. Its objective
	// is never above the cost.
	Model func(context.Context) (*encode.Model, error)
}

// Vector says how often each press is made. Its weight is the number of presses in all.
type Vector[V any] interface {
	Len() int
	Bytes() int // of memory
	Weight() int
	Clone() V
	Zero() V
	Equal(V) bool
}

// Kernel holds the vectors that change nothing, in a form that may take long to write out. Any of its errors is
// that of the context, or wraps [coset.ErrTooLarge].
type Kernel[V, P any] interface {
	// Dim returns the number of its generators.
	Dim() int
	// Blocks returns summands that are known without writing it out.
	Blocks() []coset.Block
	// Parts writes it out, split into independent parts. They are shared, and must not be changed.
	Parts(ctx context.Context, threads int) ([]P, error)
	// Whole writes it out as one part, over all n coordinates.
	Whole(ctx context.Context, threads, n int) (P, error)
	// Nonzero returns any one of its vectors other than zero. There must be one.
	Nonzero(ctx context.Context) (V, error)
}

// Part is a summand of a kernel, written out over coordinates of its own.
type Part[V any] interface {
	comparable
	Dim() int
	// Press returns the coordinate of the whole kernel that one of the part's stands for.
	Press(coordinate int) int
	// Take returns the entries that a whole vector has on the part, and Put writes them back.
	Take(whole V) V
	Put(whole, v V)
	// Stride divides the difference between any two weights in a coset of the part.
	Stride() int
	// Lightest returns a generator of least weight, and a number that divides the weight of every vector.
	Lightest() (generator V, stride int)
}

// Objective names a cost. Each exceeds the weight by an even number, which may be zero.
type Objective int

// The objectives.
const (
	// Weight is the number of presses, or the sum of their costs.
	Weight Objective = iota
	// PonderSteps is the number of steps under the row-and-column rule when only wrong bulbs
	// may be pressed: the weight, plus the odd lines that a maximum flow leaves unpaired.
	PonderSteps
	// NonzeroWeight is the weight in a coset that is the kernel itself, where zero costs [NoLimit]. Its minimum is
	// the distance. Any bound on weights still holds, so an engine that weighs its candidates needs no change.
	NonzeroWeight
	// OtherSteps is a cost of which an engine may assume nothing more.
	OtherSteps
)

// NoLimit is above every cost that is of interest, with room to add to it: 2^50, or 2^30 where an int has 32 bits.
const NoLimit = 1 << (30 + bits.UintSize/64*20)

// IsWeight reports whether the order of the presses plays no part in the cost.
func (o Objective) IsWeight() bool { return o == Weight || o == NonzeroWeight }

// Cost returns the cost of a solution.
func (p *Problem[V, P]) Cost(x V) int {
	switch {
	case !p.Objective.IsWeight():
		return p.Steps(x)
	case p.Objective == NonzeroWeight && (x.Weight() == 0 || p.Logicals != nil && !p.Logicals.Count(any(x).(gf2.Vector))):
		return NoLimit
	}
	return Weigh(p.Costs, x)
}

// IsWhole reports whether the problem is a whole puzzle, and not one of its parts.
func (p *Problem[V, P]) IsWhole() bool { return p.Kernel != nil }

// IsUndivided reports whether the driver will divide the problem no further: its kernel is written out, or is too large for that.
func (p *Problem[V, P]) IsUndivided() bool {
	var none P
	return p.Part != none || coset.BasisBits(p.Kernel.Blocks()) > coset.MaxBasisBits
}

// Nullity returns the number of generators of the problem's kernel.
func (p *Problem[V, P]) Nullity() int {
	if p.IsWhole() {
		return p.Kernel.Dim()
	}
	return p.Part.Dim()
}

// Press returns the press of the whole puzzle that a coordinate stands for.
func (p *Problem[V, P]) Press(coordinate int) int {
	if p.IsWhole() {
		return coordinate
	}
	return p.Part.Press(coordinate)
}

// Put writes a solution of the problem into a vector of the whole puzzle, and returns that. If the problem is the
// whole puzzle, it returns the solution itself.
func (p *Problem[V, P]) Put(whole, solution V) V {
	if p.IsWhole() {
		return solution
	}
	p.Part.Put(whole, solution)
	return whole
}

// Restrict returns the problem of one part of a whole problem's kernel. The cost must be a weight: the others depend
// on all the parts at once.
func (p *Problem[V, P]) Restrict(part P) *Problem[V, P] {
	r := &Problem[V, P]{Part: part, Shape: p.Shape, Objective: p.Objective}
	if p.Objective == NonzeroWeight {
		r.Base, r.Stride = part.Lightest()
	} else {
		r.Base, r.Stride = part.Take(p.Base), part.Stride()
	}
	if p.Logicals != nil {
		var word gf2.Vector
		r.Logicals, word = p.Logicals.restrict(any(part).(*coset.Part))
		r.Base = any(word).(V)
	}
	return r.WithCosts(p.Costs.Take(r.Base.Len(), part.Press))
}

// WithCosts returns the problem with other costs. What the rule knew of the number of presses then says nothing.
func (p *Problem[V, P]) WithCosts(costs Costs) *Problem[V, P] {
	if costs == nil {
		return p
	}
	priced := *p
	priced.Costs, priced.Stride, priced.Model = costs, 1, nil
	return &priced
}

// WrittenOut returns a whole problem again, with its kernel written out as one part.
func (p *Problem[V, P]) WrittenOut(ctx context.Context, threads int) (*Problem[V, P], error) {
	part, err := p.Kernel.Whole(ctx, threads, p.Base.Len())
	if err != nil {
		return nil, err
	}
	whole := *p
	whole.Part = part
	whole.Stride = part.Stride()
	return whole.WithCosts(p.Costs), nil
}

// Nonzero returns the problem of the distance of a whole problem's kernel, which must have some dimension.
func (p *Problem[V, P]) Nonzero(ctx context.Context) (*Problem[V, P], error) {
	base, err := p.Kernel.Nonzero(ctx)
	nonzero := &Problem[V, P]{Base: base, Kernel: p.Kernel, Shape: p.Shape, Objective: NonzeroWeight, Stride: p.Stride}
	return nonzero.WithCosts(p.Costs), err
}
