package solve

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"relight/encode"
	"relight/internal/algebra/formulate"
	"relight/internal/algebra/zmod"
	"relight/internal/base/fault"
	"relight/internal/scope"
	"relight/puzzle"
)

// ExportOptions say which file to write.
type ExportOptions struct {
	Format encode.Format
	// MaxSteps, if set, bounds the steps, or the cost if the puzzle has costs. A format with no objective needs it.
	MaxSteps *int
	// Raw states the puzzle as it is given, with nothing that relight computed. Any other file may contain the answer.
	Raw bool
	// Comments follow those that describe the problem.
	Comments []string
}

// Export writes the puzzle as a problem for an outside solver, whose optimum is the
// fewest steps. Variables 1 to N are the N presses, in reading order. With more than
// two states a press has 2 to 4 variables in a row, which are the binary digits of its
// count, lowest first. If it refuses the puzzle, it has written nothing.
func Export(ctx context.Context, w io.Writer, q Question, options ExportOptions) error {
	asked, err := accept(q, scope.Export, Options{MaxSteps: options.MaxSteps})
	if err := cmp.Or(options.Format.Check(), err); err != nil {
		return err
	}
	return export(ctx, w, asked, options)
}

func export(ctx context.Context, w io.Writer, q question, options ExportOptions) error {
	if !options.Format.HasObjective() && options.MaxSteps == nil {
		return fault.Invalid("the format %s cannot ask for a minimum, so it %w: give %w", options.Format, ErrNeedsMaxSteps, LimitOf(q))
	}
	f, err := q.model(ctx, options.Raw)
	if err != nil {
		return err
	}
	if options.MaxSteps != nil {
		f.AtMost(f.Objective, *options.MaxSteps)
	}
	f.Comments = append(q.describe(options), options.Comments...)
	return f.Write(ctx, w, options.Format)
}

// LimitOf names the setting that limits the answer to a question.
func LimitOf(q Question) puzzle.Setting {
	if q.Costs() != nil {
		return fault.MaxCost
	}
	return fault.MaxSteps
}

// CheckExport says why a question cannot be exported, if it cannot.
func CheckExport(q Question) error {
	_, err := accept(q, scope.Export, Options{})
	return err
}

func describeGame(q Question) string {
	s := q.Statement()
	game := fmt.Sprintf("relight: game %s, %dx%d, press %s", s.Game, s.Width, s.Height, s.Press)
	if q.States() > 2 {
		game += fmt.Sprintf(", %d states", q.States())
	}
	if s.Goal == puzzle.GoalSame {
		game += ", any one colour"
	}
	return game
}

// describeWhole returns comments that hold the puzzle as JSON. It is in ASCII and cut into short lines, for any solver's reader.
func describeWhole(p *puzzle.Puzzle) []string {
	const width = 160
	object, _ := json.Marshal(p.Whole()) // it holds nothing that could fail
	text := make([]byte, 0, len(object))
	for _, letter := range string(object) {
		if letter < utf8.RuneSelf {
			text = append(text, byte(letter))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, letter) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	var comments []string
	for line := range slices.Chunk(text, width) {
		comments = append(comments, "puzzle: "+string(line))
	}
	return comments
}

// describeVariables returns the comments that say how variables map to presses.
func describeVariables(q question) []string {
	layout := "top row first, left to right"
	if q.NumbersPresses() {
		layout = "by number"
	}
	digits := formulate.Digits(zmod.Modulus(q.States()))
	if digits == 1 {
		return []string{
			fmt.Sprintf("Variables 1 to %d are the presses, %s:", q.Presses(), layout),
			"true if pressed an odd number of times. All others are auxiliary.",
		}
	}
	count := fmt.Sprintf("x(%di+1)", digits)
	for digit := 1; digit < digits; digit++ {
		count += fmt.Sprintf(" + %d x(%di+%d)", 1<<digit, digits, digit+1)
	}
	return []string{
		fmt.Sprintf("Variables 1 to %d are the counts of the presses, in binary, %d to a press.", q.variables(), digits),
		fmt.Sprintf("Take the presses %s, with i from 0. Press i is made", layout),
		count + " times. All other variables are auxiliary.",
	}
}
