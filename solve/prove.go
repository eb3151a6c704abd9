package solve

import (
	"context"
	"errors"
	"fmt"
	"io"

	"relight/answer"
	"relight/internal/proof/prove"
	"relight/internal/scope"
)

// ErrNoProof marks a puzzle whose minimum was not found in time, or whose proof would be too long.
var ErrNoProof = errors.New("no proof")

// Proof is a proof of a puzzle's minimum, or of its being unsolvable, that is ready to be written for VeriPB.
type Proof struct {
	// Result is the answer of [Solve].
	Result *answer.Result
	// Plain says that the model is the puzzle with free presses, and nothing else. If not, it counts detours as
	// [Export] does, which rests on a theorem.
	Plain bool

	proof    *prove.Proof
	comments []string
}

// Prove solves a puzzle, and plans a cutting-planes proof of the answer. It takes any puzzle that [Export] does.
// Options.MaxSteps does not apply. The error wraps [ErrNoProof] if the puzzle is out of reach.
func Prove(ctx context.Context, q Question, options Options) (*Proof, error) {
	asked, err := accept(q, scope.Export, options)
	if err != nil {
		return nil, err
	}
	return proofOf(ctx, asked, options)
}

func proofOf(ctx context.Context, q question, options Options) (proof *Proof, err error) {
	options.MaxSteps = nil
	r, err := proven(ctx, q, options)
	if err == nil {
		proof, err = q.planProof(ctx, r, options)
	}
	if err != nil {
		return nil, orNoProof(ctx, err)
	}
	return proof, nil
}

// proven insists on a result that settles its question.
func proven(ctx context.Context, q question, options Options) (*answer.Result, error) {
	r, err := minimum(ctx, q, options)
	if err == nil && !r.Proven() {
		return nil, fmt.Errorf("%w: the search for the minimum did not finish", ErrNoProof)
	}
	return r, err
}

// Method names the argument of the proof.
func (p *Proof) Method() string { return p.proof.Method() }

// WriteModel writes the model in OPB.
func (p *Proof) WriteModel(w io.Writer) error { return p.proof.WriteModel(w, p.comments) }

// Write streams the proof in VeriPB's format 3. It can be called once.
func (p *Proof) Write(ctx context.Context, w io.Writer) error {
	return orNoProof(ctx, p.proof.Write(ctx, w))
}

// orNoProof marks the errors that say that a proof is out of reach.
func orNoProof(ctx context.Context, err error) error {
	if !errors.Is(err, ErrNoProof) && (errors.Is(err, ErrTooLarge) || err != nil && ctx.Err() != nil) {
		return fmt.Errorf("%w: %w", ErrNoProof, err)
	}
	return err
}

// Verdict returns the line in which VeriPB accepts the proof.
func (p *Proof) Verdict() string {
	if !p.Result.HasPresses() {
		return "s VERIFIED BOUNDS INF <= obj <= INF"
	}
	return fmt.Sprintf("s VERIFIED BOUNDS %d <= obj <= %[1]d", p.Result.Cost())
}
