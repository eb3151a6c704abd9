package cli

// The flags that ask for a distance, and how one is printed.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"relight/answer"
	"relight/code"
	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/codes"
	"relight/puzzle"
	"relight/solve"
)

// declareCode adds them to a command. Analyze has --distance as one of its sections.
func (f *puzzleFlags) declareCode() {
	if f.flags.Lookup("distance") == nil {
		f.flags.Bool("distance", false, "take the distance as the question: the fewest presses, above 0, that change nothing")
	}
	f.flags.StringVar(&f.css, "css", "", "with --distance: BOARD holds the X checks of a quantum code, and `FILE` its Z checks")
	f.flags.StringVar(&f.logicals, "logicals", "", "with --distance: a word must be odd on some row of the matrix in `FILE`")
	f.flags.BoolVar(&f.generator, "generator", false, "with --distance: the rows of BOARD generate the code")
}

func (f *puzzleFlags) asksDistance() bool {
	asked, _ := f.flags.GetBool("distance") // a command without the flag does not
	return asked
}

// readCode makes the code of a puzzle, if its distance is asked.
func (f *puzzleFlags) readCode(ctx context.Context, c *console, p *puzzle.Puzzle, layout puzzle.Layout) (err error) {
	if !f.asksDistance() {
		if f.flags.Changed("css") || f.flags.Changed("logicals") || f.generator {
			return errors.New("css, logicals and generator say which distance is meant, so they need --distance")
		}
		return nil
	}
	read := func(key puzzle.Setting, argument string) *code.Matrix {
		if err != nil || !f.flags.Changed(string(key)) {
			return nil
		}
		var matrix code.Matrix
		var name, text string
		if name, text, err = c.readAnswer(ctx, argument); err == nil {
			layout.Transpose, layout.Header = cmp.Or(f.readOptions(nil).Transpose, layout.Transpose), cmp.Or(f.layout.Header, layout.Header)
			matrix, err = code.Read(strings.NewReader(text), puzzle.ReadOptions{On: f.on, Note: c.notesOn(name), Layout: layout})
		}
		if err != nil {
			err = fault.Errorf("%w: %w", key, err)
		}
		return &matrix
	}
	options := code.Options{CSS: read(fault.CSS, f.css), Logicals: read(fault.Logicals, f.logicals), Generator: f.generator}
	if err == nil {
		f.code, err = codes.Of(p, options)
	}
	return err
}

// question returns what is asked of a puzzle that was read.
func (f *puzzleFlags) question(p *puzzle.Puzzle) solve.Question {
	if f.code != nil {
		return f.code
	}
	return p
}

func findDistance(ctx context.Context, c *code.Code, options solve.Options) (finding, error) {
	r, err := code.Distance(ctx, c, options)
	if err == nil && r.Status == answer.Unknown {
		err = ctx.Err()
	}
	if err != nil {
		return finding{}, err
	}
	return distanceOf(c, r), nil
}

func distanceOf(c *code.Code, r *answer.Result) finding {
	f, name, value := finding{fields: r.DistanceFields()}, "quiet pattern", "none"
	if c.HasLength() {
		name, f.rows = "word", []row{{"length", fmt.Sprint(r.Code.Length)}}
	}
	if r.Code.Qubits > 0 {
		f.rows = append(f.rows, row{"qubits", fmt.Sprint(r.Code.Qubits)})
	}
	if r.HasPresses() {
		value = between(r.Bounds())
		caption := "a smallest " + name
		if !r.Proven() {
			caption = "the smallest " + name + " that was found"
		}
		f.pictures = []picture{pattern{c.Source(), r.Presses}.picture(caption)}
		if c.HasLength() {
			f.pictures[0].caption = fmt.Sprintf("%s, with %s:", caption, phrase.Count(len(r.Presses), "one"))
		}
	}
	if !r.Proven() {
		f.unproven = "The distance is not proven: " + r.Reason + "."
	}
	f.rows = append(f.rows, row{"distance", value})
	return f
}

// describeCode names the question of a distance.
func describeCode(c *code.Code) string {
	kind := "code with these checks"
	switch options := c.Options(); {
	case !c.HasLength():
		return "the distance of " + shapeOf(c.Source())
	case options.CSS != nil:
		kind = "quantum code"
	case options.Logicals != nil:
		kind = "code with these logical operators"
	case options.Generator:
		kind = "code with these generators"
	}
	return fmt.Sprintf("the distance of a %s, of length %d", kind, c.Presses())
}

// puzzleOf returns the puzzle that a question of the command line was read as.
func puzzleOf(q solve.Question) *puzzle.Puzzle {
	if c, isCode := q.(*code.Code); isCode {
		return c.Source()
	}
	return q.(*puzzle.Puzzle)
}
