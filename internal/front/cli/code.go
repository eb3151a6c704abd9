package cli

// How a distance is printed.

import (
	"context"
	"fmt"
	"strings"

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
	return distanceOf(l, r), nil
}

func distanceOf(l load.Loaded, r *answer.Result) finding {
	f, c := finding{fields: r.DistanceFields()}, l.Code
	add := func(name string, value any, applies bool) {
		if applies {
			f.rows = append(f.rows, row{name, fmt.Sprint(value)})
		}
	}
	if c.IsModel() {
		add("errors", c.Length(), true)
		add("detectors", c.H().Height, true)
	}
	add("length", c.Length(), c.Length() > 0 && !c.IsModel())
	add("qubits", r.Code.Qubits, r.Code.Qubits > 0)
	add("distance", between(r.Bounds()), r.HasPresses())
	add("distance", "none", !r.HasPresses())
	add("side", r.Code.Side, r.Code.Side != "")
	if r.HasPresses() {
		f.pictures = []picture{pictureOfWord(l, r)}
	}
	switch within, settled := r.Within(); {
	case within:
		f.remark = fmt.Sprintf("Yes: there is a word of weight %d or less.", *r.MaxSteps)
	case settled:
		f.remark, f.code = fmt.Sprintf("No: there is no word of weight %d or less.", *r.MaxSteps), exitNo
	case r.MaxSteps != nil:
		f.unproven = fmt.Sprintf("Whether there is a word of weight %d or less is not settled: %s.", *r.MaxSteps, r.Reason)
	case !r.Proven():
		f.unproven = "The distance is not proven: " + r.Reason + "."
	}
	return f
}

func pictureOfWord(l load.Loaded, r *answer.Result) picture {
	caption := func(name string) string {
		if r.Proven() {
			return "a smallest " + name
		}
		return "the smallest " + name + " that was found"
	}
	word, weight := pattern{l.Puzzle, r.Presses}.picture(caption("quiet pattern")), len(r.Presses)
	switch c := l.Code; {
	case c.IsPauli():
		word = picture{fmt.Sprintf("%s, on %s:", caption("word"), phrase.Count(weight, "qubit")), r.Pauli}
	case c.IsModel():
		var list strings.Builder
		l.Notation.WriteList(&list, r.Presses) // a Builder cannot fail
		word = picture{caption("set of errors") + ", which flips an observable and no detector:", list.String}
	case c.Length() > 0:
		word.caption = fmt.Sprintf("%s, with %s:", caption("word"), phrase.Count(weight, "one"))
	}
	return word
}
