package jobs

// The jobs that reply with a puzzle.

import (
	"context"
	"math/rand/v2"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/check/verify"
	"relight/internal/front/guess"
	"relight/internal/front/page"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

// read replies with the puzzle that a text states. One that cannot be of the chosen game is tried as that of another.
func read(_ context.Context, r request, _ func(Report)) (Report, error) {
	got, err := r.reading()
	if err == nil || r.Start != "" {
		return Report{Reading: &got}, err
	}
	if game := guess.Game(r.Board); game != "" && game != r.Game {
		other := sample(game, r.Board, "")
		other.Coords = r.Coords
		if choiceOf(game).Takes["states"] {
			other.States = r.States
		}
		got, err = other.reading()
		got.Notes = append(got.Notes, "This was read as a puzzle of the game "+page.GameName(game)+".")
	}
	return Report{Reading: &got}, err
}

// random replies with a start that can be solved.
func random(_ context.Context, r request, _ func(Report)) (Report, error) {
	// A level has neither costs nor bulbs that do not matter. What solves it without them, solves it with them.
	r.Costs, r.Goal = nil, strings.ReplaceAll(r.Goal, "?", "0")
	like, err := r.puzzle()
	if err != nil {
		return Report{}, err
	}
	draw := level.Generate
	if like.Rule() == (puzzle.Unbounded{}) {
		draw = drawPattern
	}
	p, err := draw(like, rand.NewPCG(rand.Uint64(), rand.Uint64()))
	if err != nil {
		return Report{}, err
	}
	got := readingOf(p, r.Coords)
	got.Gives = []puzzle.Setting{fault.Start}
	return Report{Reading: &got}, nil
}

// drawPattern makes legal switches at random on a clear infinite grid. Each can be taken back, so the
// pattern can be cleared again.
func drawPattern(like *puzzle.Puzzle, source rand.Source) (*puzzle.Puzzle, error) {
	const triesPerLight = 4
	cleared, err := like.WithStart(like.Goal())
	if err != nil {
		return nil, err
	}
	game, rng := verify.NewPlayer(cleared), rand.New(source)
	var switches []puzzle.Point
	for range triesPerLight * like.Presses() {
		if at := like.PointAt(rng.IntN(like.Presses())); game.Press(at) == nil {
			switches = append(switches, at)
		}
	}
	reached, err := solve.Apply(cleared, switches)
	if err != nil {
		return nil, err
	}
	return like.WithStart(reached.Start())
}
