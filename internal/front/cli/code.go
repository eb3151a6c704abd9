package cli

// How a distance is printed.

import (
	"context"
	"fmt"

	"relight/answer"
	"relight/code"
	"relight/internal/base/phrase"
	"relight/internal/front/load"
	"relight/solve"
)

func findDistance(ctx context.Context, l load.Loaded, options solve.Options) (finding, error) {
	r, err := code.Distance(ctx, l.Code, options)
	if err == nil && r.Status == answer.Unknown {
		err = ctx.Err()
	}
	if err != nil {
		return finding{}, err
	}
	return distanceOf(l.Code, r), nil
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
