package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"relight/encode"
	"relight/internal/formulate"
	"relight/puzzle"
)

// ExportOptions say which file to write.
type ExportOptions struct {
	Format encode.Format
	// MaxSteps, if set, bounds the steps. A format with no objective needs it.
	MaxSteps *int
	// Raw states the puzzle as it is given, with nothing that relight computed.
	Raw bool
}

// Export writes the puzzle as a problem for an outside solver, whose optimum is the
// fewest steps. Variables 1 to N are the N presses, in reading order. If it refuses
// the puzzle, it has written nothing.
func Export(ctx context.Context, w io.Writer, p *puzzle.Puzzle, options ExportOptions) error {
	j, err := newJob(p, Options{})
	if err != nil {
		return err
	}
	if err := cmp.Or(options.Format.Check(), checkMaxSteps(options.MaxSteps), CheckExport(p)); err != nil {
		return err
	}
	if !options.Format.HasObjective() && options.MaxSteps == nil {
		return fmt.Errorf("the format %s cannot ask for a minimum, so it needs --max-steps", options.Format)
	}
	f, err := j.formula(ctx, options.Raw)
	if err != nil {
		return err
	}
	if options.MaxSteps != nil {
		f.AtMost(f.Objective, *options.MaxSteps)
	}
	f.Comments = describeExport(p, options)
	return f.Write(ctx, w, options.Format)
}

// CheckExport says why a puzzle cannot be exported, if it cannot.
func CheckExport(p *puzzle.Puzzle) error {
	switch err := checkPuzzle(p); {
	case err != nil:
		return err
	case p.Rule() == puzzle.Unbounded{}:
		return errors.New("the game infinite cannot be exported: it has no finite set of presses")
	case p.Restricted() && p.Rule() != puzzle.RowColumn{}:
		return fmt.Errorf("--press %s cannot be exported for this rule: its steps depend on the order in a way that no known model states; "+
			"--press any gives a lower bound", p.Settings().Press)
	}
	return formulate.CheckSize(p)
}

func (j *job) formula(ctx context.Context, raw bool) (*formulate.Formula, error) {
	if raw {
		f, err := formulate.Raw(ctx, j.puzzle)
		if err == nil && j.puzzle.Restricted() {
			err = f.CountSteps(ctx, 0)
		}
		return f, err
	}
	_, coset, err := j.reduce(ctx)
	switch {
	case err != nil:
		return nil, err
	case coset == nil:
		return formulate.Unsolvable(j.puzzle.Presses()), nil
	case coset.Lines == nil:
		parts, err := coset.Kernel.Parts(ctx, 0)
		if err != nil {
			return nil, err
		}
		return formulate.Span(coset.Base, parts)
	}
	f, err := formulate.Lines(ctx, coset.Lines)
	if err == nil && j.puzzle.Restricted() {
		detours := 0
		if coset.Kernel.Dim == 0 {
			detours = (j.stepBound(coset.Base) - coset.Base.Weight()) / 2
		}
		err = f.CountSteps(ctx, detours)
	}
	return f, err
}

func describeExport(p *puzzle.Puzzle, options ExportOptions) []string {
	s, board := p.Settings(), p.Start()
	question := "Asks for the fewest steps; the objective is that number."
	if options.MaxSteps != nil {
		question = fmt.Sprintf("Satisfiable if and only if the puzzle can be solved in at most %d steps.", *options.MaxSteps)
	}
	source := "The constraints are those left after Gaussian elimination."
	if options.Raw {
		source = "The constraints are the puzzle's own; nothing was solved in advance."
	}
	layout := fmt.Sprintf("Variables 1 to %d are the presses, top row first, left to right:", p.Presses())
	if p.Numbered() {
		layout = fmt.Sprintf("Variables 1 to %d are the presses, by number:", p.Presses())
	}
	return []string{
		fmt.Sprintf("relight: game %s, %dx%d, press %s.", s.Game, board.Width, board.Height, s.Press),
		question, source, layout,
		"true if pressed an odd number of times. All others are auxiliary.",
		"Read a model back with: relight import BOARD --model FILE",
	}
}
