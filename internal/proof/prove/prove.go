// Package prove writes a model of a puzzle, and a cutting-planes proof of its minimum that VeriPB checks. Nobody has to
// trust it. It is given the puzzle and its answer, and takes the method whose proof it expects to be the shortest.
//
// Each method starts from the constraint that asks for a cheaper solution, and ends in a contradiction.
package prove

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/codes"
	"relight/internal/proof/pbp"
	"relight/internal/rule/finite"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// MaxBytes is the most that a proof may be expected to take.
const MaxBytes = 1 << 30

// maxTerms bounds a model.
const maxTerms = 1 << 25

// Proof is ready to be written, once.
type Proof struct {
	job *job
	method
}

type method struct {
	name  string
	bytes float64
	write func(*pbp.Writer) // nil if the method does not apply
}

// job is a model with its answer.
type job struct {
	*model
	presses  int
	solution []uint8 // by unknown; nil if there is none
	minimum  int
	cheaper  pbp.ID

	ctx   context.Context
	steps int
	ended bool
}

// stopped reports whether to give up writing.
func (j *job) stopped(w *pbp.Writer) bool {
	j.steps++
	if j.steps%1024 == 0 {
		j.ended = j.ended || j.ctx.Err() != nil || w.Failed()
	}
	return j.ended
}

// New plans the proof of a result that is optimal or unsolvable. With restricted presses, the model counts detours.
func New(ctx context.Context, p *puzzle.Puzzle, r *answer.Result) (*Proof, error) {
	if err := checkSize(p); err != nil {
		return nil, err
	}
	j := &job{presses: p.Presses(), minimum: r.Cost()}
	if p.Restricted() {
		j.model = detourModel(p)
	} else {
		j.model = plainModel(p)
	}
	if !r.HasPresses() {
		return &Proof{j, j.planWitness(p, r.Proof)}, nil
	}
	j.setSolution(p, r.Presses)
	return j.plan(ctx, p)
}

// ForDistance is [New] for the distance of a code with two states.
func ForDistance(ctx context.Context, c *codes.Code, r *answer.Result) (*Proof, error) {
	if !r.HasPresses() {
		return nil, fault.TooLarge("the prover has no method for a code with no word")
	}
	if c.IsQuiet() {
		if err := checkSize(c.Source()); err != nil {
			return nil, err
		}
	}
	words, err := solver.WordsOf(ctx, c)
	if err != nil {
		return nil, err
	}
	j := &job{model: wordModel(words), presses: words.Positions, minimum: r.Cost()}
	j.setSolution(c, r.Presses)
	return j.plan(ctx, c.Source())
}

// plan chooses the method. Some need the grid of a puzzle, and a code may have no puzzle.
func (j *job) plan(ctx context.Context, p *puzzle.Puzzle) (*Proof, error) {
	methods := []method{planTables(ctx, j), planClusters(j)}
	if s := eliminate(ctx, j); s != nil {
		methods = append(methods, s.planFold(), s.planRotations(p))
	} else {
		methods = append(methods, planDigits(ctx, j))
	}
	best := shortest(methods...)
	switch {
	case j.minimum == 0:
		best = method{"no cost is negative", 0, func(w *pbp.Writer) { w.Clause(nil, j.cheaper) }}
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case best.write == nil:
		return nil, fault.TooLarge("the puzzle is too large for any method of the prover")
	case best.bytes > MaxBytes:
		return nil, fault.TooLarge("the proof would take about %.3g GiB, and the limit is %d", best.bytes/(1<<30), MaxBytes>>30)
	}
	return &Proof{j, best}, nil
}

func shortest(methods ...method) method {
	best := method{bytes: math.Inf(1)}
	for _, m := range methods {
		if m.write != nil && m.bytes < best.bytes {
			best = m
		}
	}
	return best
}

func checkSize(p *puzzle.Puzzle) error {
	reach := 5
	switch rule := p.Rule().(type) {
	case puzzle.RowColumn:
		if !p.Restricted() {
			reach = p.Start().Width + p.Start().Height
		}
	case puzzle.Stencil:
		reach = len(rule.Offsets)
	case puzzle.Wiring:
		reach = 0
	}
	if int64(reach)*int64(p.Presses()) > maxTerms {
		return fault.TooLarge("the model would have over %d terms, which is the limit", maxTerms)
	}
	return nil
}

func (j *job) setSolution(p answer.Question, presses []puzzle.Point) {
	counts := finite.Counts(p, presses)
	j.solution = append(counts, make([]uint8, len(j.unknowns)-len(counts))...)
	j.complete()
	if j.words != nil && !j.isWord() { // it is one of the second side
		clear(j.solution)
		copy(j.solution[p.Presses():], finite.Counts(p, presses))
		j.complete()
	}
}

func (j *job) isWord() bool {
	isOdd := func(positions []int32) bool {
		return len(slices.DeleteFunc(slices.Clone(positions), func(u int32) bool { return j.solution[u] == 0 }))%2 == 1
	}
	return !slices.ContainsFunc(j.words.Checks, isOdd) && slices.ContainsFunc(j.words.Logicals, isOdd)
}

// complete gives the unknowns beyond the presses their values. Each is the only one of them in some equation.
func (j *job) complete() {
	for _, e := range j.equations {
		sum, others := j.m-e.total, []int32(nil)
		for _, t := range e.terms {
			if int(t.unknown) < j.presses {
				sum += int(t.factor) * int(j.solution[t.unknown])
			} else {
				others = append(others, t.unknown)
			}
		}
		if len(others) == 1 { // it counts as -1
			j.solution[others[0]] = uint8(sum % j.m)
		}
	}
}

// planWitness adds up the equations of the bulbs of a witness. Every weight is then a multiple of m, and the total is not.
func (j *job) planWitness(p *puzzle.Puzzle, proof answer.Proof) method {
	var sum []multiple
	for bulb, weight := range finite.Weights(p, proof) {
		if weight != 0 {
			sum = append(sum, multiple{idOf(j.ofBulb[bulb]), int(weight)})
		}
	}
	return method{"a sum of equations", 16 * float64(len(sum)), func(w *pbp.Writer) { forbid(w, j.m, combine(w, sum), nil) }}
}

// Method names the argument.
func (p *Proof) Method() string { return p.name }

// WriteModel writes the model in OPB, after some comments.
func (p *Proof) WriteModel(w io.Writer, comments []string) error { return p.job.write(w, comments) }

// limited stops a proof whose estimate was far too low, before it fills the disk.
type limited struct {
	io.Writer
	left int64
}

func (l *limited) Write(data []byte) (int, error) {
	l.left -= int64(len(data))
	if l.left < 0 {
		return 0, fault.TooLarge("the proof has passed twice the limit of %d GiB", MaxBytes>>30)
	}
	return l.Writer.Write(data)
}

// Write streams the proof. If ctx ends, what it has written is no proof.
func (p *Proof) Write(ctx context.Context, out io.Writer) error {
	j := p.job
	j.ctx = ctx
	w := pbp.NewWriter(&limited{out, 2 * MaxBytes}, j.idOfOther(len(j.others))-1, j.vars)
	w.Line("pseudo-Boolean proof version 3.0")
	w.Line(fmt.Sprintf("f %d;", w.Last))
	bound := "INF"
	if j.solution != nil {
		lits := j.assignment(j.solution)
		if j.flow != nil {
			lits = append(lits, j.flow.direct(j.solution)...)
		}
		j.cheaper, bound = w.Solution(lits), fmt.Sprint(j.minimum)
	}
	p.write(w)
	if !j.ended {
		w.Line(fmt.Sprintf("output NONE;\nconclusion BOUNDS %s : %d %[1]s;\nend pseudo-Boolean proof;", bound, w.Last))
	}
	return cmp.Or(w.Flush(), ctx.Err())
}
