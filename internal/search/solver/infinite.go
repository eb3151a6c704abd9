package solver

import (
	"context"

	"relight/answer"
	"relight/internal/base/overtime"
	"relight/internal/base/phrase"
	"relight/internal/rule/infinite"
	"relight/puzzle"
)

// infiniteGrid is the solver of the one game that has no toggle matrix.
type infiniteGrid struct {
	puzzle *puzzle.Puzzle
}

// bridges is what results on the infinite grid name as their engine.
const bridges = "bridges"

const OddPairs = "an odd number of pairs of wrong lights touch, and no legal switch changes that"

// clear switches off as many lights as can be, in some order.
func (g infiniteGrid) clear(ctx context.Context, pattern infinite.Pattern) (infinite.Clearing, error) {
	ctx, cancel := overtime.After(ctx)
	defer cancel()
	return infinite.Clear(ctx, pattern)
}

func (g infiniteGrid) Minimum(ctx context.Context) (Draft, error) {
	pattern, err := infinite.PatternOf(g.puzzle, nil)
	if err != nil {
		return Draft{}, err
	}
	if !pattern.Clearable() {
		return unsolvable(answer.Proof{Kind: answer.Pairs}, OddPairs), nil
	}
	clearing, err := g.clear(ctx, pattern)
	if err != nil {
		return Draft{}, err
	}
	return shorten(ctx, g.puzzle, pattern, clearing), nil
}

// shorten searches for a shorter way to clear a pattern, and for a proof.
func shorten(ctx context.Context, p *puzzle.Puzzle, pattern infinite.Pattern, clearing infinite.Clearing) Draft {
	clearing.Tighten(ctx)

	d := found(p, clearing.Switches, clearing.LowerBound, bridges)
	switch extra := (len(d.Presses) - pattern.Lights()) / 2; {
	case !d.Proven():
		return d.Unproven(stoppedOr(ctx, "the pattern is too large to search in full"))
	case len(d.Presses) == 0:
		return d.ProvenBy(answer.Count, alreadySolved)
	case extra == 0:
		return d.ProvenBy(answer.Count, "each wrong light is switched once")
	default:
		return d.ProvenBy(answer.Search, phrase.Count(extra, "light")+" must be made wrong on the way")
	}
}

func (g infiniteGrid) Closest(ctx context.Context) (Draft, error) {
	pattern, err := infinite.PatternOf(g.puzzle, nil)
	if err != nil {
		return Draft{}, err
	}
	clearing, err := g.clear(ctx, pattern)
	if err != nil || clearing.Left > 0 {
		return nearest(clearing.Switches, clearing.Left, clearing.Left, bridges).ProvenBy(answer.Pairs, OddPairs), err
	}
	quick, cancel := context.WithTimeout(ctx, quickSearch)
	defer cancel()
	return noneWrong(shorten(quick, g.puzzle, pattern, clearing)), nil
}
