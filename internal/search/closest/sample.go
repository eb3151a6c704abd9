package closest

// Where meeting in the middle gives up, the sets that may stay wrong are written out
// as a coset, for the engines. On a large block only a sample of the bulbs takes
// part, which gives a good set but no better bound.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"relight/gf2"
	"relight/internal/algebra/coset"
	"relight/internal/algebra/problem"
	"relight/internal/search/minimize"
)

// sample is the bulbs of a block that the engines may leave wrong.
type sample struct {
	*block
	chosen []int32
	// signatures has a row for each of those, in full, and syndrome is that of all the block's wrong bulbs.
	signatures *gf2.Matrix
	syndrome   gf2.Vector
	problem    *problem.Binary
}

// fitsWhole reports whether the engines can be given all the candidates of a block.
func (l limits) fitsWhole(b *block) bool { return len(b.candidates) <= b.Dim+l.maxSampled }

// choose returns the bulbs of a sample. Their signatures can sum to any syndrome.
func (l limits) choose(b *block, rng *rand.Rand) []int32 {
	if l.fitsWhole(b) {
		return b.candidates
	}
	chosen := b.Spanning()
	for range l.maxSampled {
		chosen = append(chosen, b.candidates[rng.IntN(len(b.candidates))])
	}
	slices.Sort(chosen)
	return slices.Compact(chosen)
}

// writeOut draws a sample of each block, and states its problem.
func (f *closestSearch) writeOut(ctx context.Context, blocks []*block) ([]*sample, error) {
	var samples []*sample
	var bits int64
	widest := 0
	rng := rand.New(rand.NewPCG(2, 2))
	for _, b := range blocks {
		s := &sample{block: b, chosen: f.choose(b, rng)}
		bits += int64(len(s.chosen)) * int64(b.Dim)
		if bits > f.maxBits {
			return nil, coset.ErrTooLarge
		}
		s.signatures = gf2.NewMatrix(len(s.chosen), b.Dim)
		s.syndrome = gf2.NewVector(b.Dim)
		samples = append(samples, s)
		widest = max(widest, b.Dim)
	}
	for word := 0; word*64 < widest; word++ {
		words, err := f.system.Invariants().Slice(ctx, word)
		if err != nil {
			return nil, err
		}
		for _, s := range samples {
			if word*64 < s.Dim {
				s.record(word, words, f.wrong)
			}
		}
	}
	for _, s := range samples {
		if err := s.state(ctx, f.options.Threads); err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// record takes one word of the signatures and of the syndrome, given that word for every bulb.
func (s *sample) record(word int, words []uint64, wrong gf2.Vector) {
	for i, bulb := range s.chosen {
		s.signatures.Row(i).Words()[word] = words[bulb]
	}
	for _, bulb := range s.bulbs {
		if wrong.Get(int(bulb)) {
			s.syndrome.Words()[word] ^= words[bulb]
		}
	}
}

// state makes the problem whose solutions are the sets of chosen bulbs that have the syndrome.
func (s *sample) state(ctx context.Context, threads int) error {
	system, err := gf2.Eliminate(ctx, s.signatures.Transpose(), threads)
	if err != nil {
		return err
	}
	base, _, ok := system.Solve(s.syndrome)
	if !ok {
		return errors.New("the sampled bulbs do not reach the syndrome")
	}
	kernel := coset.KernelOf(system, len(s.chosen))
	s.problem = &problem.Binary{Base: base, Kernel: kernel, Shape: new(problem.Shape), Stride: 1}
	return nil
}

// decode has the engines search a sample, and adds what they find to the outcome.
func (f *closestSearch) decode(ctx context.Context, s *sample) error {
	found, err := minimize.Minimize(ctx, f.options, minimize.Ask(s.problem, s.lowerBound))
	if err != nil {
		return err
	}
	for i := range found.Best.Ones() {
		f.outcome.Stay.Flip(int(s.chosen[i]))
	}
	if f.fitsWhole(s.block) { // a bound on a mere sample says nothing of the other bulbs
		s.lowerBound = found.LowerBound
	}
	f.outcome.LowerBound += s.lowerBound
	f.outcome.Engine = found.Engine
	return nil
}
