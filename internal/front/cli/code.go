package cli

// The flags that ask for a distance, and how one is printed.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/puzzle"
	"relight/solve"
)

// declareCode adds them to a command. Analyze has --distance as one of its sections.
func (f *puzzleFlags) declareCode() {
	if f.flags.Lookup("distance") == nil {
		f.flags.Bool("distance", false, "take the distance as the question: the fewest presses, above 0, that change nothing")
	}
	f.flags.StringVar(
		&f.code.CSS,
		"css",
		"",
		"with --distance: BOARD holds the X checks of a quantum code, and `FILE` its Z checks",
	)
	f.flags.StringVar(&f.code.Logicals, "logicals", "", "with --distance: a word must be odd on some row of the matrix in `FILE`")
	f.flags.BoolVar(&f.code.Generator, "generator", false, "with --distance: the rows of BOARD generate the code")
}

func (f *puzzleFlags) asksDistance() bool {
	asked, _ := f.flags.GetBool("distance") // a command without the flag does not
	return asked
}

// withCode turns a puzzle into the question of its distance, if that is asked. Its JSON may have stated the code.
func (f *puzzleFlags) withCode(ctx context.Context, c *console, p *puzzle.Puzzle, text puzzle.CodeText) (*puzzle.Puzzle, error) {
	if !f.asksDistance() {
		if f.code != (puzzle.CodeText{}) || text != (puzzle.CodeText{}) {
			return nil, errors.New("css, logicals and generator say which distance is meant, so they need --distance")
		}
		return p, nil
	}
	files := map[puzzle.Setting][2]*string{
		fault.CSS:      {&f.code.CSS, &text.CSS},
		fault.Logicals: {&f.code.Logicals, &text.Logicals},
	}
	for key, file := range files {
		if !f.flags.Changed(string(key)) {
			continue
		}
		if *file[1] != "" {
			return nil, fault.Errorf("%w conflicts with the JSON, which holds that matrix", key)
		}
		_, content, err := c.readAnswer(ctx, *file[0])
		if *file[1] = content + "\n"; err != nil {
			return nil, fault.Errorf("%w: %w", key, err)
		}
	}
	text.Generator = text.Generator || f.code.Generator
	code, err := text.Read(f.readOptions(nil))
	if err != nil {
		return nil, err
	}
	return p.ForDistance(code)
}

// isCode reports whether a distance is that of a code, whose output speaks of words and not of presses.
func isCode(p *puzzle.Puzzle) bool { return p.Settings().Game == puzzle.Matrix && p.States() == 2 }

func findDistance(ctx context.Context, p *puzzle.Puzzle, options solve.Options) (finding, error) {
	r, err := solve.Solve(ctx, p, options)
	if err == nil && r.Status == answer.Unknown {
		err = ctx.Err()
	}
	if err != nil {
		return finding{}, err
	}
	return distanceOf(p, r), nil
}

func distanceOf(p *puzzle.Puzzle, r *answer.Result) finding {
	fields := struct {
		Length     int            `json:"length,omitzero"`
		Qubits     int            `json:"logical_qubits,omitzero"`
		Distance   *int           `json:"distance"`
		Exact      bool           `json:"distance_exact"`
		LowerBound int            `json:"distance_lower_bound,omitzero"`
		Pattern    json.Marshaler `json:"distance_pattern,omitzero"`
	}{Qubits: r.Qubits, Exact: r.Proven()}
	f, name, value := finding{fields: &fields}, "quiet pattern", "none"
	if isCode(p) {
		fields.Length, name, f.rows = p.Presses(), "word", []row{{"length", fmt.Sprint(p.Presses())}}
	}
	if r.Qubits > 0 {
		f.rows = append(f.rows, row{"qubits", fmt.Sprint(r.Qubits)})
	}
	if r.HasPresses() {
		word := pattern{p, r.Presses}
		fields.Distance, fields.LowerBound, fields.Pattern = new(r.Cost()), r.LowerBound, word
		value = between(r.LowerBound, r.Cost())
		caption := "a smallest " + name
		if !fields.Exact {
			caption = "the smallest " + name + " that was found"
		}
		f.pictures = []picture{word.picture(caption)}
		if isCode(p) {
			f.pictures[0].caption = fmt.Sprintf("%s, with %s:", caption, phrase.Count(len(r.Presses), "one"))
		}
	}
	if !fields.Exact {
		f.unproven = "The distance is not proven: " + r.Reason + "."
	}
	f.rows = append(f.rows, row{"distance", value})
	return f
}

// describeCode names the question of a distance.
func describeCode(p *puzzle.Puzzle) string {
	kind := "code with these checks"
	switch code := p.Code(); {
	case !isCode(p):
		return "the distance of " + shapeOf(p)
	case code.CSS != nil:
		kind = "quantum code"
	case code.Logicals != nil:
		kind = "code with these logical operators"
	case code.Generator:
		kind = "code with these generators"
	}
	return fmt.Sprintf("the distance of a %s, of length %d", kind, p.Presses())
}
