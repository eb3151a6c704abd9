package load

import (
	"fmt"
	"strings"

	"relight/answer"
	"relight/internal/check/verify"
	"relight/internal/read/scan"
	"relight/puzzle"
	"relight/solve"
)

// withPresses returns what becomes of a puzzle under the presses of a text, if there is one.
func (r *Request) withPresses(p *puzzle.Puzzle, text *Text, use func([]puzzle.Point) (*puzzle.Puzzle, error)) (*puzzle.Puzzle, error) {
	if text == nil || strings.TrimSpace(text.Body) == "" {
		return p, nil
	}
	presses, err := r.presses(p, text)
	if err != nil && text.NoFile != nil && p.Numbered() && p.Statement().Names == nil && scan.Verbatim(text.Body).IsTitle() {
		err = fmt.Errorf("%.60s: %w", text.Body, text.NoFile) // it is no list of names either
	}
	if err != nil {
		return nil, text.blame(err)
	}
	return use(presses)
}

// presses reads a list, a grid, or all the moves of a JSON result.
func (r *Request) presses(p *puzzle.Puzzle, text *Text) ([]puzzle.Point, error) {
	if !answer.IsJSON(text.Body) {
		return Presses(text.Body, p, r.notation(p), r.notesOn(text))
	}
	result, err := answer.ParseJSON(text.Body)
	if err != nil {
		return nil, err
	}
	// Its own moves are made here too.
	asked := *result
	asked.After = nil
	if result.Kind() == answer.Closest && p.Restricted() {
		asked.Press = "" // each move is checked as it is made
	}
	return append(result.After, result.Presses...), Loaded{Puzzle: p}.CheckRecord(&asked)
}

// move names an illegal move in the user's notation, and says where the moves came from.
func (r *Request) move(p *puzzle.Puzzle, moves []puzzle.Point, source string) (*puzzle.Puzzle, error) {
	if len(moves) == 0 {
		return p, nil
	}
	if err := verify.Play(verify.NewPlayer(p), moves, r.notation(p)); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return solve.Apply(p, moves)
}
