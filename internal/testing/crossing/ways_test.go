package crossing

// The ways in: flags, a puzzle as JSON, and the Go calls. Each gives what the command prints with --format json.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"relight/answer"
	"relight/code"
	"relight/encode"
	"relight/internal/codes"
	"relight/internal/front/cli"
	"relight/internal/front/shell"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/puzzle"
	"relight/solve"
)

// request is a job with its own options.
type request struct {
	job      string
	fields   map[string]any // the puzzle
	distance bool
	engine   solve.Engine
	limit    *int
	format   string
	raw      bool
	noAnswer bool
	share    int // of two
	pack     level.Pack
	solver   string
	// input is an answer, the results of shards, or a solver's output.
	input []byte
}

type outcome struct {
	t      testing.TB
	asked  string
	output []byte
	// proof is set by prove, whose output is the model.
	proof   []byte
	message string
	exit    int
}

type way func(*trial, request) outcome

// maxOutput is out of all proportion to a puzzle of nine presses.
const maxOutput = 1 << 20

type boundedBuffer struct{ bytes []byte }

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.bytes = append(b.bytes, data...); len(b.bytes) >= maxOutput {
		return 0, errors.New("the output is too long")
	}
	return len(data), nil
}

func command(t testing.TB, input []byte, words ...string) outcome {
	var out boundedBuffer
	var messages strings.Builder
	exit := cli.Run(t.Context(), words, bytes.NewReader(input), &out, &messages)
	return outcome{t: t, asked: "relight " + shell.Join(words...), output: out.bytes, message: messages.String(), exit: exit}
}

func toJSON(value any) []byte { return oracle.Valid(json.Marshal(value)) }

func byFlags(t *trial, r request) outcome {
	r.fields = maps.Clone(r.fields)
	for _, key := range []string{"locked", "after"} {
		if presses, given := r.fields[key].([]any); given && t.Names != nil {
			r.fields[key] = t.namesOf(presses)
		}
	}
	return t.run(r, flagsOf(r, slices.Sorted(maps.Keys(r.fields))))
}

// namesOf takes the numbers of presses, of any type, and gives "" for one that has no name.
func (t *trial) namesOf(presses []any) []string {
	names := make([]string, len(presses))
	for i, press := range presses {
		if pair, isPair := press.([]any); isPair { // a result may give the press n as [n,1]
			press = pair[0]
		}
		if number, _ := strconv.Atoi(fmt.Sprint(press)); number >= 1 && number <= len(t.Names) {
			names[i] = t.Names[number-1]
		}
	}
	return names
}

func flagsOf(r request, keys []string) (words []string) {
	for _, key := range keys {
		text, isText := r.fields[key].(string)
		if !isText {
			text = string(toJSON(r.fields[key]))
		}
		if r.fields[key] != nil && key != "width" && key != "height" { // only JSON has these
			words = append(words, "--"+key+"="+text)
		}
	}
	return words
}

func byJSON(t *trial, r request) outcome {
	if r.job == "solve" && t.Clash == nil && r.engine == "" && t.rng.IntN(2) == 0 {
		r.input = toJSON(r.fields)
		return t.run(r, []string{"--batch"})
	}
	return t.run(r, append(flagsOf(r, codeKeys), "--board", puzzleText(r)))
}

// run gives a request to the command, with the words that state its puzzle.
func (t *trial) run(r request, words []string) outcome {
	name, add := r.job, func(more ...any) {
		for _, word := range more {
			words = append(words, fmt.Sprint(word))
		}
	}
	proof := ""
	switch r.job {
	case "kernel", "shortest", "hardest":
		name = "analyze"
		add("--" + r.job)
	case "all":
		name = "solve"
		add("--all")
	case "shard":
		if name = "solve"; r.distance {
			name = "analyze"
		}
		add("--shard", fmt.Sprint(r.share, "/2"))
	case "export":
		add(fmt.Sprint("--raw=", r.raw))
	case "import":
		add("--model", "-")
	case "prove":
		proof = filepath.Join(t.TempDir(), "proof")
		add("--output", proof+".pbp")
	case "generate":
		add("--seed", r.pack.Seed, "--count", r.pack.Count, fmt.Sprint("--unique=", r.pack.Unique), fmt.Sprint("--distinct=", r.pack.Distinct))
		if r.pack.Steps != nil {
			add("--steps", fmt.Sprint(r.pack.Steps.First, "..", r.pack.Steps.Last))
		}
	case "verify", "merge", "show":
		if r.noAnswer {
			add("--no-answer")
		}
		if r.job == "verify" {
			add("--timeout", "1m") // a bare list would get only a second
		}
		if r.input != nil {
			add("-")
		}
	}
	if r.limit != nil && t.has("costs") {
		add("--max-cost", *r.limit)
	} else if r.limit != nil {
		add("--max-steps", *r.limit)
	}
	if r.distance {
		add("--distance")
	}
	if r.engine != "" {
		add("--engine", r.engine)
	}
	if r.solver != "" {
		add("--solver", r.solver)
	}
	if proof == "" {
		add("--format", cmp.Or(r.format, "json"))
	}
	o := command(t, r.input, append([]string{name}, words...)...)
	if proof != "" { // a refusal writes neither
		o.output, _ = os.ReadFile(proof + ".opb")
		o.proof, _ = os.ReadFile(proof + ".pbp")
	}
	return o
}

// byGo has no exit codes but those of an error, and leaves pictures to the command.
func byGo(t *trial, r request) outcome {
	if r.job == "show" {
		return byJSON(t, r)
	}
	o := outcome{t: t, asked: fmt.Sprintf("from Go, %s of %s with %+v", r.job, toJSON(r.fields), r), exit: noExit}
	var out boundedBuffer
	p, q, err := questionOf(r)
	if err == nil {
		err = t.call(r, p, q, &out, &o)
	}
	switch o.output = out.bytes; {
	case err == nil:
		return o
	case errors.Is(err, level.ErrNoBoard), errors.Is(err, solve.ErrNoProof):
		o.exit = 3
	case errors.Is(err, puzzle.ErrInvalid):
		o.exit = 2
	default:
		o.exit = 4
	}
	o.message = err.Error()
	return o
}

const noExit = -1

// codeKeys are the options of a distance. They are flags, and no part of a puzzle's JSON.
var codeKeys = []string{"css", "logicals", "generator", "stabilizer", "gauge", "side"}

func puzzleText(r request) string {
	fields := maps.Clone(r.fields)
	maps.DeleteFunc(fields, func(key string, _ any) bool { return slices.Contains(codeKeys, key) })
	return string(toJSON(fields))
}

func questionOf(r request) (*puzzle.Puzzle, solve.Question, error) {
	stated, err := puzzle.ParseStatement(puzzleText(r))
	if err != nil {
		return nil, nil, err
	}
	options := code.Options{Generator: r.fields["generator"] != nil, Gauge: r.fields["gauge"] != nil, Costs: stated.Costs}
	if r.distance && stated.Game == "" {
		c, err := codeWithoutPuzzle(stated, options)
		return nil, c, err
	}
	p, err := stated.Puzzle(puzzle.Settings{}, puzzle.ReadOptions{})
	if err == nil {
		p, err = solve.Apply(p, stated.After)
	}
	if err != nil || !r.distance {
		return p, p, err
	}
	read := func(key string) *code.Matrix {
		if text, given := r.fields[key].(string); given {
			return new(oracle.Valid(code.Read(strings.NewReader(text), puzzle.ReadOptions{Layout: stated.Layout})))
		}
		return nil
	}
	options.CSS, options.Logicals, options.Costs = read("css"), read("logicals"), p.Costs()
	options.Side, _ = r.fields["side"].(string)
	var c *code.Code
	if p.Settings().Game == puzzle.Matrix && p.States() == 2 && p.Plain() {
		c, err = code.New(codes.MatrixOf(p), options)
	} else {
		c, err = codes.Of(p, options)
	}
	return p, c, err
}

func codeWithoutPuzzle(stated puzzle.Statement, options code.Options) (*code.Code, error) {
	if strings.Contains(stated.Board, "error") {
		return oracle.Valid(code.ReadModel(strings.NewReader(stated.Board))).Code(options.Costs)
	}
	options.Stabilizer = true
	return code.New(oracle.Valid(code.ReadStabilizers(strings.NewReader(stated.Board), puzzle.ReadOptions{Layout: stated.Layout})), options)
}

func (t *trial) call(r request, p *puzzle.Puzzle, q solve.Question, out *boundedBuffer, o *outcome) error {
	ctx, options := t.Context(), solve.Options{Engine: r.engine, MaxSteps: r.limit}
	write := func(value any, err error) error {
		if err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(value)
	}
	names := func(presses []puzzle.Point) (list []any) {
		for _, at := range presses {
			press, _ := p.PressIndex(at)
			list = append(list, t.PressName(press))
		}
		return list
	}
	var results []*answer.Result
	for line := range bytes.Lines(r.input) {
		if result, _ := answer.ParseJSON(string(line)); result != nil {
			results = append(results, result)
		}
	}
	switch r.job {
	case "solve":
		return write(solve.Solve(ctx, p, options))
	case "closest":
		return write(solve.Closest(ctx, p, options))
	case "hint":
		return write(solve.Hint(ctx, p, options))
	case "shard":
		return write(solve.Shard(ctx, q, r.share, 2, options))
	case "import":
		return write(solve.Import(ctx, p, bytes.NewReader(r.input)))
	case "merge":
		merged, _, err := solve.Merge(ctx, q, results)
		return write(merged, err)
	case "analyze":
		if r.distance {
			return write(code.Distance(ctx, q.(*code.Code), options))
		}
		return write(solve.Analyze(ctx, p, options))
	case "kernel":
		basis, err := solve.Kernel(ctx, p, options)
		kernel := []any{}
		for _, presses := range basis {
			kernel = append(kernel, names(presses))
		}
		return write(object{"kernel": kernel}, err)
	case "shortest":
		optima, err := solve.CountShortest(ctx, p, options)
		if err != nil {
			return err
		}
		var fields object
		err = json.Unmarshal(toJSON(optima.Result), &fields)
		fields["shortest_solutions"], fields["shortest_exact"] = optima.Count.String(), optima.Proven()
		return write(fields, err)
	case "all":
		optima, err := solve.AllShortest(ctx, p, options, func(each *answer.Result) bool { return write(each, nil) == nil })
		if err == nil && optima.Count.Sign() == 0 {
			return write(optima.Result, nil)
		}
		return err
	case "hardest":
		h, err := level.Hardest(ctx, p, options)
		if err != nil {
			return err
		}
		counts := strings.Fields(strings.Trim(fmt.Sprint(h.BoardsBySteps), "[]"))
		return write(object{"hardest": h.Steps, "hardest_upper_bound": h.UpperBound, "hardest_board": h.Board.Line(), "boards_by_steps": counts}, nil)
	case "generate":
		r.pack.Solved = true
		for made, err := range level.GeneratePack(ctx, p, r.pack, options) {
			if err := write(made.Result, err); err != nil {
				return err
			}
		}
		return nil
	case "export":
		return solve.Export(ctx, out, q, solve.ExportOptions{Format: encode.Format(r.format), MaxSteps: r.limit, Raw: r.raw})
	case "prove":
		proof, err := solve.Prove(ctx, q, options)
		if err != nil {
			return err
		}
		var text boundedBuffer
		err = errors.Join(proof.WriteModel(out), proof.Write(ctx, &text))
		o.proof = text.bytes
		return err
	case "verify":
		finding, err := solve.Audit(ctx, q, results[0], solve.AuditOptions{Solver: r.solver})
		if err != nil {
			return err
		}
		return write(object{"valid": finding.Fault == nil, "claim": finding.Claim, "reason": fmt.Sprint(finding.Fault, finding.Obstacle)}, nil)
	}
	panic("no Go call for " + r.job)
}
