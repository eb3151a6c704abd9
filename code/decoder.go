package code

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/internal/search/solver"
	"relight/solve"
)

// Decoder finds the lightest errors for one syndrome after another. Any number of goroutines may share it.
type Decoder struct {
	channel *codes.Channel
	certain []int32
	solver  *solver.Decoder
}

// NewDecoder takes a matrix with a column for each error, and a row for each detector. It shares the matrices that it is given.
//
// Weights is nil for 1 each. A weight may be negative. +Inf is that of an error which never occurs, and -Inf of one that always
// does; neither counts in a total. Unless all weights are whole numbers, each is at most 1000 in size, and is rounded
// to 0.0001, or to five digits of the largest if that is finer.
// Logicals may be nil, and otherwise has a row for each observable.
//
// For a [Model] m, give m.Detectors, m.Weights() and &m.Observables. The lightest errors are then the most likely.
func NewDecoder(h Matrix, weights []float64, logicals *Matrix) (*Decoder, error) {
	c, err := codes.NewChannel(h, weights, logicals)
	if err != nil {
		return nil, err
	}
	d := &Decoder{channel: c, solver: solver.NewDecoder(c)}
	for e, cost := range c.Costs {
		if cost == codes.Always {
			d.certain = append(d.certain, int32(e))
		}
	}
	return d, nil
}

// Decoding is the reply to one shot.
type Decoding struct {
	// Status is optimal if no errors are lighter, and unsolvable if none explain the shot. A search that was stopped is
	// feasible, or unknown if it was cancelled before it had any errors.
	Status answer.Status
	// Weight is that of the errors, and LowerBound one below which none explain the shot.
	Weight, LowerBound float64
	// Errors lists columns, and Observables the rows of the logicals that those flip. Both rise, and count from 0.
	Errors, Observables []int32
}

// Decode takes the detectors that have fired, from 0 and in rising order. The checker has replayed the errors that it returns.
// If ctx ends first, they are the lightest so far, which is no error. One call uses one core.
func (d *Decoder) Decode(ctx context.Context, fired []int32) (Decoding, error) {
	for i, detector := range fired {
		if detector < 0 || int(detector) >= d.channel.Detectors.Height || i > 0 && detector <= fired[i-1] {
			return Decoding{}, fault.Invalid("a shot must list detectors from 0 to %d in rising order, each once", d.channel.Detectors.Height-1)
		}
	}
	found, err := d.solver.Decode(ctx, fired)
	switch {
	case overtime.IsStop(ctx, err):
		return Decoding{Status: answer.Unknown}, nil
	case errors.Is(err, fault.ErrInvalid):
		return Decoding{}, err
	case err != nil:
		return Decoding{}, fmt.Errorf("%w: %w", solve.ErrInternal, err)
	case found.Witness != nil && verify.IsWitness(d.channel, fired, found.Witness):
		return Decoding{Status: answer.Unsolvable}, nil
	}
	cost, observables, err := verify.ReplayErrors(d.channel, d.certain, fired, found.Errors)
	if err != nil || found.LowerBound > cost {
		return Decoding{}, fmt.Errorf("%w: the answer failed its check: %w", solve.ErrInternal, cmp.Or(err, errors.New("its bound is too high")))
	}
	status := answer.Feasible
	if cost == found.LowerBound {
		status = answer.Optimal
	}
	return Decoding{status, float64(cost) / d.channel.Scale, float64(found.LowerBound) / d.channel.Scale, slices.Clip(found.Errors), observables}, nil
}
