package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"relight/answer"
	"relight/encode"
	"relight/internal/algebra/formulate"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/check/search"
	"relight/internal/check/verify"
	"relight/internal/codes"
	"relight/internal/proof/prove"
	"relight/internal/scope"
	"relight/internal/search/minimize"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// ofCode is the question of a distance.
type ofCode struct{ *codes.Code }

func (c ofCode) takes(job scope.Job, engine Engine) error {
	switch {
	case job == scope.Export && c.IsQuiet():
		return cmp.Or(scope.Check(scope.ExportDistance, c.Source()), formulate.CheckPresses(c.variables()))
	case job == scope.Export:
		return formulate.CheckPresses(c.variables())
	case c.IsQuiet():
		return solver.Check(scope.Distance, c.Source(), string(engine))
	}
	return minimize.CheckEngine(string(engine), solver.Beyond[scope.Distance], "")
}

func (c ofCode) minimum(ctx context.Context, options Options) (solver.Draft, error) {
	d, err := solver.Distance(ctx, c.Code, options.forSolver())
	d, err = orUnknown(ctx, d, err)
	d.MaxSteps = options.MaxSteps
	return d, err
}

// record marks a result as a distance.
func (c ofCode) record(r *answer.Result) {
	r.Code = new(*cmp.Or(r.Code, new(answer.Code)))
	r.Code.Length, r.Code.IsPauli = c.Length(), c.IsPauli()
}

func (c ofCode) combine(_ context.Context, shards []*answer.Result) ([]puzzle.Point, string, error) {
	return shards[0].Presses, solver.NoWordIsLighter, nil
}

func (c ofCode) identity() (text []byte) {
	if c.Source() != nil {
		text = ofPuzzle{c.Source()}.identity()
	} else {
		text = fmt.Appendln(nil, c.H(), c.Costs())
	}
	options := c.Options()
	text = fmt.Appendln(text, "distance", options.CSS != nil, options.Generator)
	if options.Second() != nil {
		text = fmt.Appendln(text, options.Second().Rows())
	}
	if c.IsPauli() || options.Gauge || options.Side != "" {
		text = fmt.Appendln(text, c.IsPauli(), options.Gauge, options.Side)
	}
	return text
}

func (c ofCode) matches(r *answer.Result) error {
	if c.Source() != nil {
		if err := r.CheckQuestion(c.Source()); err != nil {
			return err
		}
	}
	switch own := c.Statement(); {
	case r.Status == "":
	case r.Kind() != answer.Distance:
		return fault.Invalid("the result is a solution, and %w asks for a word", fault.Distance)
	case c.Source() == nil && (r.Game != own.Game || r.Width != own.Width || !slices.Equal(r.Costs, own.Costs)):
		return fault.Invalid("the result is for another matrix, or other costs")
	}
	return nil
}

// replay may take an elimination, which gets a little time after a stop.
func (c ofCode) replay(ctx context.Context, r *answer.Result, n answer.Notation) (bool, error) {
	ctx, cancel := overtime.After(ctx)
	defer cancel()
	return false, verify.CheckWord(ctx, c.Code, r, n)
}

func (c ofCode) cheaper(ctx context.Context, bound int) (*search.Counterexample, error) {
	return search.Lighter(ctx, c.Code, bound, func(costs []int32, families ...[][]int32) [][]int32 {
		return solver.Symmetries(ctx, costs, families...)
	})
}

// model has an XOR for each check of each side, and one more for each logical operator, of which some must be odd.
func (c ofCode) model(ctx context.Context, _ bool) (*encode.Model, error) {
	words, err := solver.WordsOf(ctx, c.Code)
	if err != nil {
		return nil, err
	}
	f := formulate.New(c.variables())
	f.Objective = formulate.Priced(f.Objective, words.Costs)
	varsOf := func(positions []int32) (vars []encode.Var) {
		for _, position := range positions {
			vars = append(vars, f.Presses[position])
		}
		return vars
	}
	for _, check := range words.Checks {
		f.XOR(false, varsOf(check)...)
	}
	// A variable for each says that it is even, and not all may be.
	even := f.NewVars(len(words.Logicals))
	for i, logical := range words.Logicals {
		f.XOR(true, append(varsOf(logical), even[i])...)
	}
	f.AtMost(encode.Terms(1, even...), max(len(even)-1, 0))
	if len(even) == 0 {
		f.XOR(true)
	}
	return &f.Model, nil
}

func (c ofCode) variables() int { return len(c.Sides()) * c.Presses() }

func (c ofCode) describe(ExportOptions) []string {
	comments := []string{describeGame(c) + ", its distance.", "The objective is the weight of a word."}
	if !c.IsQuiet() {
		comments[0] = fmt.Sprintf("relight: the distance of %s.", c.Code)
	}
	switch {
	case c.IsQuiet():
		return append(comments, describeVariables(c)...)
	case c.IsPauli():
		return append(comments, fmt.Sprintf("Variables 1 to %d are X, Y and Z on each qubit in turn. All others are auxiliary.", c.Presses()),
			"Some logical operator must anticommute with the word. relight has computed those operators.")
	case len(c.Sides()) == 1:
		return append(comments, fmt.Sprintf("Variables 1 to %d are the word. All others are auxiliary.", c.Presses()))
	}
	return append(comments,
		fmt.Sprintf("Variables 1 to %d are a word that satisfies the first matrix, and the next %[1]d one that satisfies", c.Presses()),
		"the second. Some logical operator must be odd on one of them. relight has computed those operators.")
}

// decode returns the side of a model that is a word.
func (c ofCode) decode(ctx context.Context, model encode.Assignment) (_ []puzzle.Point, err error) {
	for side := range slices.Chunk(model[:c.variables()], c.Presses()) {
		var columns []int32
		for column, isOne := range side {
			if isOne {
				columns = append(columns, int32(column))
			}
		}
		word := &answer.Result{Presses: c.Word(columns)}
		if _, err = c.replay(ctx, word, answer.XY(c)); err == nil {
			return word.Presses, nil
		}
	}
	return nil, err
}

func (c ofCode) planProof(ctx context.Context, r *answer.Result, _ Options) (*Proof, error) {
	proof, err := prove.ForDistance(ctx, c.Code, r)
	return &Proof{Result: r, Plain: true, proof: proof, comments: c.describe(ExportOptions{})}, err
}
