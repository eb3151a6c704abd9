package jobs

// The jobs that search.

import (
	"context"
	"errors"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/front/page"
	"relight/puzzle"
	"relight/solve"
)

type progress struct {
	Best       int     `json:"best"`
	LowerBound int     `json:"lowerBound"`
	Done       float64 `json:"done"`
}

type solveFunc func(context.Context, *puzzle.Puzzle, solve.Options) (*answer.Result, error)

func search(find solveFunc) func(context.Context, request, func(Report)) (Report, error) {
	return func(ctx context.Context, r request, tell func(Report)) (Report, error) {
		p, err := r.position()
		if err != nil {
			return Report{}, err
		}
		result, err := find(ctx, p, solve.Options{Progress: func(now solve.Progress) {
			if r.Known != nil {
				now.Best, now.LowerBound = min(now.Best, r.Known.Cost), max(now.LowerBound, r.Known.LowerBound)
			}
			tell(Report{Progress: new(progress(now))})
		}})
		if err == nil && r.Known != nil && !result.Proven() {
			result, err = bestOfBoth(p, result, r.Known)
		}
		if err != nil {
			return Report{}, err
		}
		return Report{Answer: new(page.Explain(p, result))}, nil
	}
}

// closest reports no progress, because the solver's figures are for one part of the board, or a sample of it.
func closest(ctx context.Context, r request, _ func(Report)) (Report, error) {
	r.Costs = nil // they play no part in how close a state is
	return search(solve.Closest)(ctx, r, func(Report) {})
}

// position returns the puzzle after the moves.
func (r request) position() (*puzzle.Puzzle, error) {
	p, err := r.puzzle()
	if err != nil {
		return nil, err
	}
	moves := pointsOf(r.Moves)
	if !page.Fits(p, moves) {
		return nil, fault.TooLarge("the moves lie too far apart for the page")
	}
	return solve.Apply(p, moves)
}

func pointsOf(list []page.Point) []puzzle.Point {
	points := make([]puzzle.Point, len(list))
	for i, at := range list {
		points[i] = puzzle.Point{X: at[0], Y: at[1]}
	}
	return points
}

// bestOfBoth keeps the better presses and the higher bound of two searches.
func bestOfBoth(p *puzzle.Puzzle, found *answer.Result, known *page.Answer) (*answer.Result, error) {
	presses := found.Presses
	_, cost := found.Bounds()
	if !found.HasPresses() || known.Cost < cost {
		presses, cost = pointsOf(known.Presses), known.Cost
	}
	best, err := solve.Adopt(p, presses, found, &answer.Result{LowerBound: known.LowerBound})
	if err != nil {
		return nil, err
	}
	if _, reached := best.Bounds(); reached != cost {
		return nil, errors.New("the earlier answer is not one of this puzzle")
	}
	return best, nil
}
