// Package outside runs an installed solver on a problem, and reads its verdict. It knows
// nothing of puzzles.
package outside

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"relight/encode"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
)

// ErrNoVerdict marks a run in which the solver failed, gave up or said nothing.
var ErrNoVerdict = errors.New("gave no verdict")

// Solver is a program, and the way to call it.
type Solver struct {
	Name   string
	Format encode.Format
	// arguments may hold the words PROBLEM, PROOF and SOLUTION, which stand for those files.
	// Without SOLUTION, the verdict is in what the solver prints.
	arguments []string
	// writesProof says that a further argument names a file for a DRAT proof.
	writesProof bool
	// competes says that it keeps the rules of the SAT competitions: one status line, and an exit code that agrees.
	competes bool

	path string
}

// VeriPB is no solver, but the checker of a proof that it is given.
const VeriPB = "veripb"

var solvers = []Solver{
	{Name: "cadical", Format: encode.CNF, arguments: []string{"PROBLEM"}, writesProof: true, competes: true},
	{Name: "kissat", Format: encode.CNF, arguments: []string{"PROBLEM"}, competes: true},
	{Name: "cryptominisat5", Format: encode.XCNF, arguments: []string{"PROBLEM"}, competes: true},
	{Name: "clasp", Format: encode.OPB, arguments: []string{"--quiet=1", "PROBLEM"}, competes: true},
	{Name: "toulbar2", Format: encode.WCNF, arguments: []string{"PROBLEM", "-s"}},
	{Name: "cbc", Format: encode.LP, arguments: []string{"PROBLEM", "solve", "solu", "SOLUTION"}},
	{Name: "highs", Format: encode.LP, arguments: []string{"--solution_file", "SOLUTION", "PROBLEM"}},
	{Name: "scip", Format: encode.LP, arguments: []string{"-c", "read PROBLEM optimize write solution SOLUTION quit"}},
	{Name: VeriPB, Format: encode.OPB, arguments: []string{"PROBLEM", "PROOF"}},
}

// exits holds what the exit codes of the competitions mean. clasp adds 20 to 10 once it has searched everything.
var exits = map[int]encode.Verdict{0: encode.Unknown, 10: encode.Satisfiable, 20: encode.Unsatisfiable, 30: encode.Satisfiable}

// Names lists the solvers that can be run.
func Names() (names []string) {
	for _, s := range solvers {
		names = append(names, s.Name)
	}
	return names
}

// Find looks for a solver on PATH. If it is not there, the error wraps [exec.ErrNotFound].
func Find(name string) (*Solver, error) {
	at := slices.Index(Names(), name)
	if at < 0 {
		return nil, phrase.Unknown("solver", name, Names())
	}
	s := solvers[at]
	var err error
	s.path, err = exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("cannot run the solver %s: %w", name, errors.Unwrap(err))
	}
	return &s, nil
}

// Job is a problem for a solver.
type Job struct {
	// Write writes the problem in the solver's format.
	Write func(io.Writer) error
	// Vars is how many variables of a model are wanted.
	Vars int
	// WriteProof and Verdict are for [VeriPB]: its proof, and the line by which it must accept that.
	WriteProof func(io.Writer) error
	Verdict    string
	// Keep, if set, is a folder in which the files stay. It is made if need be.
	Keep string
}

// Outcome is what came of a job.
type Outcome struct {
	// Model is nil if the solver refuted the problem.
	Model encode.Assignment
	// Kept lists the files that stay, even if there is an error.
	Kept []string
}

// Run has the solver refute a problem, or find a model. The solver is ended if ctx ends,
// and the error is then that of ctx. It wraps [ErrNoVerdict] if the solver is to blame.
func (s *Solver) Run(ctx context.Context, job Job) (Outcome, error) {
	w, err := newWorkplace(job.Keep, s)
	if err != nil {
		return Outcome{}, err
	}
	model, err := s.runIn(ctx, w, job)
	return Outcome{model, w.leave(model == nil && err == nil || job.WriteProof != nil)}, err
}

func (s *Solver) runIn(ctx context.Context, w *workplace, job Job) (encode.Assignment, error) {
	if err := w.create(w.problem, func(file *os.File) error { return job.Write(file) }); err != nil {
		return nil, err
	}
	if job.WriteProof != nil {
		if err := w.create(w.proof, func(file *os.File) error { return job.WriteProof(file) }); err != nil {
			return nil, err
		}
	}

	// The solver runs in the folder, so that no name of the user's has to pass through its parser.
	command := exec.CommandContext(ctx, s.path)
	command.Dir = w.dir
	names := strings.NewReplacer("PROBLEM", w.problem, "PROOF", w.proof, "SOLUTION", w.solution)
	verdictFile := w.log
	for _, argument := range s.arguments {
		command.Args = append(command.Args, names.Replace(argument))
		if strings.Contains(argument, "SOLUTION") {
			verdictFile = w.solution
		}
	}
	if s.writesProof && w.kept {
		command.Args = append(command.Args, w.proof)
	}
	// HiGHS also appends its log to a file of its own choosing.
	ownLog := filepath.Join(w.dir, "Highs.log")
	if _, err := os.Lstat(ownLog); err != nil {
		defer os.Remove(ownLog)
	}

	var failure error
	err := w.create(w.log, func(log *os.File) error {
		return w.create(w.errors, func(errors *os.File) error {
			command.Stdout, command.Stderr = log, errors
			failure = runToEnd(command)
			return nil
		})
	})
	switch {
	case err != nil:
		return nil, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case command.ProcessState == nil || exits[command.ProcessState.ExitCode()] == "" || failure != nil && !s.competes:
		return nil, s.noVerdict(fmt.Sprintf("it failed with %v", failure))
	}
	if job.WriteProof != nil {
		return nil, s.checkAccepted(w, job.Verdict)
	}
	return s.readVerdict(filepath.Join(w.dir, verdictFile), command.ProcessState.ExitCode(), job.Vars)
}

// checkAccepted insists on the very line, and on no warning. VeriPB also exits with 0 on a proof of weaker bounds, and on
// one that assumes what it likes.
func (s *Solver) checkAccepted(w *workplace, verdict string) error {
	var text []byte
	for _, name := range []string{w.log, w.errors} {
		output, _ := os.ReadFile(filepath.Join(w.dir, name)) // what cannot be read accepts nothing
		text = append(text, output...)
	}
	lines := strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n")
	switch {
	case len(statusLine().FindAll(text, 2)) != 1 || !slices.Contains(lines, verdict):
		return s.noVerdict(fmt.Sprintf("it did not say %q", verdict))
	case bytes.Contains(bytes.ToLower(text), []byte("warning")):
		return s.noVerdict("it gave a warning")
	}
	return nil
}

var statusLine = lazy.Compile(`(?m)^s `)

func (s *Solver) readVerdict(path string, exit, vars int) (encode.Assignment, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, s.noVerdict("it wrote no solution file")
	}
	verdict, model, err := encode.ReadOutput(bytes.NewReader(text), vars)
	switch statuses := len(statusLine().FindAllIndex(text, 2)); {
	case errors.Is(err, encode.ErrNoVerdict):
		return nil, s.noVerdict("its output holds none")
	case s.competes && statuses != 1:
		return nil, s.noVerdict("it must write exactly one status line")
	case err != nil:
		return nil, s.noVerdict(err.Error())
	case s.competes && exits[exit] != verdict:
		return nil, s.noVerdict(fmt.Sprintf("it wrote that the problem is %s, but exited with %d", verdict, exit))
	case verdict == encode.Unknown:
		return nil, s.noVerdict("it gave up")
	}
	return model, nil
}

func (s *Solver) noVerdict(cause string) error {
	return fmt.Errorf("%s %w: %s", s.Name, ErrNoVerdict, cause)
}
