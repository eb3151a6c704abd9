package solver

import (
	"context"
	"slices"

	"relight/answer"
	"relight/gf2"
	"relight/internal/algebra/problem"
	"relight/internal/base/overtime"
	"relight/internal/codes"
	"relight/internal/search/minimize"
	"relight/puzzle"
)

// NoWordIsLighter is the reason for a distance.
const NoWordIsLighter = "no word is lighter"

// maxExchanged is the length past which a search for symmetries would not even have built its graph in time.
const maxExchanged = 1 << 19

// Distance finds the cheapest word of a code.
func Distance(ctx context.Context, c *codes.Code, options Options) (d Draft, err error) {
	var e Eliminated
	if c.Options().Logicals != nil {
		d, err = distanceOfCircuit(ctx, c, options.Options)
	} else if !c.IsQuiet() {
		d, err = distanceOfSides(ctx, c, options.Options, 0)
	} else if e, err = Eliminate(ctx, c.Source(), options); err == nil {
		d, err = e.SmallestQuiet(ctx)
	}
	switch {
	case err == nil && d.Presses == nil:
		return unsolvable(answer.Proof{Kind: answer.Search}, "the code has no word"), nil
	case err == nil && d.Proven():
		return d.ProvenBy(answer.Search, NoWordIsLighter), nil
	}
	return d, err
}

// distanceOfSides takes a lower bound that is proven already.
func distanceOfSides(ctx context.Context, c *codes.Code, options minimize.Options, proven int) (Draft, error) {
	patient, cancel := overtime.After(ctx)
	defer cancel()
	sides, err := overtime.Await(patient, func() ([]side, error) {
		chosen := c.Sides()
		if len(chosen) == 2 && c.Presses() <= maxExchanged && exchanged(patient, c) {
			chosen = chosen[:1]
		}
		return sidesOf(patient, c, chosen, options.Threads)
	})
	if err != nil {
		return Draft{}, err
	}
	var problems []*problem.Binary
	for _, side := range sides {
		word, found, err := side.anyWord(patient)
		if err != nil || !found {
			return Draft{}, err
		}
		if l := c.Options().Logicals; l != nil {
			side.logicals.Anchors = anchorsOf(c.H(), *l, c.Costs())
		}
		whole := side.system.Problem(nil, word)
		whole.Objective, whole.Logicals = problem.NonzeroWeight, side.logicals
		problems = append(problems, whole.WithCosts(c.Costs()))
	}
	d, best, err := lightest(ctx, c, options, proven, problems, func(word gf2.Vector) []puzzle.Point { return c.Word(positionsOf(word, 0)) })
	if s := sides[best.Question]; err == nil && s.Trivial != nil {
		logicals := s.logicals.Rows
		d.Code = &answer.Code{Qubits: len(logicals), Side: s.Type, Partner: positionsOf(logicals[slices.IndexFunc(logicals, best.Best.Dot)], 0)}
		if c.IsPauli() {
			d.Code.Qubits /= 2
		}
	}
	return d, err
}

// positionsOf lists the ones of a vector, counting from first.
func positionsOf(v gf2.Vector, first int) (positions []int32) {
	for one := range v.Ones() {
		positions = append(positions, int32(first+one))
	}
	return positions
}

// lightest finds the cheapest word of some problems. List names the presses of one.
func lightest[V problem.Vector[V], P problem.Part[V]](
	ctx context.Context, q answer.Question, options minimize.Options, proven int,
	problems []*problem.Problem[V, P], list func(V) []puzzle.Point,
) (Draft, minimize.Outcome[V], error) {
	least := 1
	if q.Costs() != nil {
		least = int(slices.Min(q.Costs()))
	}
	var questions []minimize.Question[V, P]
	for _, p := range problems {
		questions = append(questions, minimize.Ask(p, max(least, proven)))
	}
	best, err := minimize.Minimize(ctx, options, questions...)
	if err != nil {
		return Draft{}, best, err
	}
	d := found(q, list(best.Best), best.LowerBound, best.Engine)
	d.Share = best.Share
	if !d.Proven() {
		d.Reason = whyUnproven(ctx, options.Engine, best.Summary, "words")
	}
	return d, best, nil
}
