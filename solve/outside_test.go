package solve_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"relight/answer"
	"relight/encode"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// peer is an outside solver on one format. IN and OUT stand for its files; without
// OUT it answers on standard output.
type peer struct {
	format  encode.Format
	command string
	optimum *regexp.Regexp
}

var (
	costLine = regexp.MustCompile(`(?m)^o (\d+)`)
	cadical  = peer{encode.CNF, "cadical -q IN", nil}
	cbc      = peer{encode.LP, "cbc IN solve solu OUT", regexp.MustCompile(`^Optimal - objective value (\d+)`)}
	peers    = []peer{
		cadical, cbc,
		{encode.CNF, "minisat IN OUT", nil},
		{encode.XCNF, "cryptominisat5 --verb 0 IN", nil},
		{encode.OPB, "clasp IN", costLine},
		{encode.WCNF, "clasp --quiet=1 IN", costLine},
		{encode.WCNF, "toulbar2 IN -s", regexp.MustCompile(`Optimum: (\d+)`)},
		{encode.LP, "glpsol --lp IN -w OUT", regexp.MustCompile(`s mip \d+ \d+ o (\d+)`)},
	}
)

// ask exports a puzzle, runs the solver, and imports what it says.
func (s peer) ask(t *testing.T, p *puzzle.Puzzle, raw bool, maxSteps *int) (r *answer.Result, output []byte) {
	t.Helper()
	var problem bytes.Buffer
	options := solve.ExportOptions{Format: s.format, Raw: raw, MaxSteps: maxSteps}
	if err := solve.Export(t.Context(), &problem, p, options); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	in, out := "problem."+string(s.format), "answer"
	if err := os.WriteFile(filepath.Join(dir, in), problem.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	words := strings.Fields(strings.NewReplacer("IN", in, "OUT", out).Replace(s.command))
	command := exec.CommandContext(t.Context(), oracle.Program(t, words[0]), words[1:]...)
	command.Dir = dir
	output, _ = command.Output() // solvers put their verdict into the exit code
	if strings.Contains(s.command, "OUT") {
		output = oracle.Must(os.ReadFile(filepath.Join(dir, out)))(t)
	}
	r, err := solve.Import(t.Context(), p, bytes.NewReader(output))
	if err != nil {
		t.Fatalf("%+v %s, raw %v: %v\n%s", p.Settings(), p.Start(), raw, err, output)
	}
	return r, output
}

func (s peer) mustRefute(t *testing.T, p *puzzle.Puzzle, raw bool, maxSteps *int) {
	t.Helper()
	r, output := s.ask(t, p, raw, maxSteps)
	if r.Status != answer.Unknown || !strings.Contains(r.Reason, "unsatisfiable") {
		t.Fatalf("%+v %s, raw %v: not refuted\n%s", p.Settings(), p.Start(), raw, output)
	}
}

func (s peer) mustAgree(t *testing.T, p *puzzle.Puzzle, raw bool) {
	t.Helper()
	own := mustSolve(t, p, solve.Options{})
	steps := len(own.Presses)
	var bound *int
	if s.optimum == nil {
		bound = &steps
	}
	if own.Status == answer.Unsolvable {
		s.mustRefute(t, p, raw, new(max(3, p.States())*p.Presses()))
		return
	}
	r, output := s.ask(t, p, raw, bound)
	if r.Status != answer.Optimal || len(r.Presses) != steps {
		t.Fatalf("%+v %s, raw %v: imported %s; solve takes %d",
			p.Settings(), p.Start(), raw, r.Verdict(answer.XY(p)), steps)
	}
	if steps == 0 { // clasp then prints no cost
		return
	}
	if s.optimum != nil {
		costs := s.optimum.FindAllSubmatch(output, -1)
		if costs == nil || string(costs[len(costs)-1][1]) != strconv.Itoa(steps) {
			t.Fatalf("%+v %s, raw %v: the solver's optimum is not %d\n%s",
				p.Settings(), p.Start(), raw, steps, output)
		}
	} else {
		s.mustRefute(t, p, raw, new(steps-1))
	}
}

func TestOutsideSolversAgree(t *testing.T) {
	puzzles := []*puzzle.Puzzle{
		oracle.Parse("11/11", puzzle.Settings{}),       // solved already
		oracle.Parse("011/111/111", puzzle.Settings{}), // unsolvable
		oracle.Parse("[.#] (0)", puzzle.Settings{Game: puzzle.Buttons}),
		oracle.Parse("_", classic),
		oracle.Blank(3, 3, puzzle.Off, puzzle.Settings{}), // needs a detour
	}
	for seed, size := range [][2]int{{4, 4}, {4, 4}, {3, 4}, {4, 3}, {3, 3}, {2, 4}} {
		like := oracle.Blank(size[0], size[1], puzzle.Off, puzzle.Settings{})
		puzzles = append(puzzles, randomSolvable(t, like, oracle.Rand(seed)))
	}
	for seed := range 16 {
		rng := oracle.Rand(seed)
		p, _ := randomWiredPuzzle(rng)
		if seed%4 != 0 {
			p = randomSolvable(t, oracle.GridPuzzle(rng, 12), rng)
		}
		if solve.CheckExport(p) == nil {
			puzzles = append(puzzles, p)
		}
	}
	for _, s := range peers {
		t.Run(strings.Fields(s.command)[0]+"/"+string(s.format), func(t *testing.T) {
			t.Parallel()
			for _, p := range puzzles {
				s.mustAgree(t, p, false)
				s.mustAgree(t, p, true)
			}
			s.mustRefute(t, puzzles[4], false, new(0))
		})
	}
}

func TestOutsideSolversConfirmTheBonus(t *testing.T) {
	for _, s := range []peer{cadical, cbc} {
		t.Run(string(s.format), func(t *testing.T) {
			t.Parallel()
			s.mustAgree(t, ibmBoard(t, "30"), false)
			withDetours := randomSolvable(t, oracle.Blank(16, 16, puzzle.Off, puzzle.Settings{}), oracle.Rand(3))
			if reason := mustSolve(t, withDetours, solve.Options{}).Reason; !strings.Contains(reason, "it takes 2 more steps") {
				t.Fatalf("the board is too easy: %s", reason)
			}
			s.mustAgree(t, withDetours, false)
		})
	}
}
