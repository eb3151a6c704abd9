package encode

import (
	"errors"
	"io"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// Verdict is what a solver says of a problem.
type Verdict string

// The verdicts.
const (
	Satisfiable   Verdict = "satisfiable"
	Unsatisfiable Verdict = "unsatisfiable"
	Unknown       Verdict = "unknown"
)

var (
	// ErrIncomplete marks a model that was cut off, or is for a smaller problem.
	ErrIncomplete = errors.New("the model is incomplete")
	// ErrNoVerdict marks a text with neither a verdict nor a model.
	ErrNoVerdict = fault.Invalid("this is not a solver's output: it has neither a verdict nor a model")
)

// ReadOutput reads what a solver wrote: the "s" and "v" lines of the SAT, pseudo-Boolean
// and MaxSAT competitions, or the output of minisat, glucose, toulbar2, cbc, glpsol,
// HiGHS, SCIP or Gurobi. If it is Satisfiable, the assignment holds variables 1 to vars
// of the last model, which is the best.
func ReadOutput(r io.Reader, vars int) (Verdict, Assignment, error) {
	source, err := scan.ReadAll(r, scan.MaxAnswerBytes)
	if err != nil {
		return "", nil, err
	}
	o := output{vars: vars, source: source, alone: !strings.Contains(source.TrimSpace().String(), "\n")}
	for line := range source.Lines() {
		if err := o.readLine(line); err != nil {
			return "", nil, err
		}
	}
	switch {
	case o.model != nil:
		if err := o.checkWhole(); err != nil {
			return "", nil, err
		}
		return Satisfiable, o.model.values, nil
	case o.verdict == Satisfiable:
		return "", nil, fault.Invalid("%w: the solver found one, but it is not in the file", ErrIncomplete)
	case o.verdict == "":
		return "", nil, fault.Invalid("%w (give the solution file of an integer solver, "+
			"or the file that is the second argument of minisat)", ErrNoVerdict)
	}
	return o.verdict, nil, nil
}

// dialect says how the lines after a heading are to be read.
type dialect uint8

const (
	competition dialect = iota
	minisat             // literals with no "v"
	toulbar2            // a digit for each variable
	cbc                 // "3 x4 1 0", without the zeros
	glpsol              // "j 4 1"
	scip                // "x4 1 (obj:1)", without the zeros
	highsStatus         // the next line is the verdict
	highsSkip           // not the values of a solution
	highsPrimal         // "# Columns" is next
	highsValues         // "x4 1"
)

// headings lists the lines that give a verdict, or begin a part of the output. The first
// that matches counts.
var headings = []struct {
	pattern lazy.Regexp
	verdict Verdict // or empty, if the line gives none
	dialect dialect
}{
	{lazy.Compile(`^(s )?(SATISFIABLE|OPTIMUM FOUND)$`), Satisfiable, competition},
	{lazy.Compile(`^((s )?UNSATISFIABLE|UNSAT)$`), Unsatisfiable, competition},
	{lazy.Compile(`^([sc] )?(UNKNOWN|INDETERMINATE|INDET)$`), Unknown, competition},
	{lazy.Compile(`^SAT$`), Satisfiable, minisat},

	{lazy.Compile(`^(New solution:|Optimum:) `), Satisfiable, toulbar2},
	{lazy.Compile(`^No solution (in |found by initial propagation)`), Unsatisfiable, toulbar2},
	{lazy.Compile(`^Time limit expired`), Unknown, competition},

	{lazy.Compile(`^Stopped on .*no integer solution`), Unknown, competition},
	{lazy.Compile(`^(Optimal|Optimal \(within gap tolerance\)|Stopped on .*) - objective value`), Satisfiable, cbc},
	{lazy.Compile(`^(Integer i|I)nfeasible - objective value`), Unsatisfiable, competition},

	{lazy.Compile(`^s mip \d+ \d+ [of] `), Satisfiable, glpsol},
	{lazy.Compile(`^s mip \d+ \d+ n `), Unsatisfiable, competition},
	{lazy.Compile(`^s mip \d+ \d+ u `), Unknown, competition},

	{lazy.Compile(`^solution status: infeasible$`), Unsatisfiable, competition},
	{lazy.Compile(`^solution status: optimal`), Satisfiable, competition},
	{lazy.Compile(`^solution status: `), Unknown, competition},
	{lazy.Compile(`^objective value:\s+\S`), Satisfiable, scip},

	{lazy.Compile(`^Model status$`), "", highsStatus},

	{lazy.Compile(`^# Objective value = `), Satisfiable, competition}, // Gurobi
}

// namedValue is a line of Gurobi's, which needs no heading.
var namedValue = lazy.Compile(`^x\d+(\s+[-+\d.][-+\d.eE]*)?$`)

// output is a solver's output, as far as it has been read.
type output struct {
	vars   int
	source scan.Span
	alone  bool // it is a single line, as toulbar2 -w and glucose write

	dialect    dialect
	verdict    Verdict
	optimizing bool   // it has an "o" line, or says that it found the optimum
	model      *model // the latest one
}

func (o *output) readLine(line scan.Span) error {
	text := line.String()
	isNumber := text[0] == '-' || text[0] >= '0' && text[0] <= '9'
	isDigits := strings.Trim(text, "01 ") == ""
	switch {
	case o.dialect >= highsStatus:
		return o.readHiGHS(line)
	case line.HasPrefix("v ", "v\t"):
		return o.readLiterals(line.From(2).TrimSpace())
	case isDigits && o.dialect != minisat && (o.dialect == toulbar2 || o.alone):
		o.readBits(strings.ReplaceAll(text, " ", ""))
	case isNumber && (o.dialect == minisat || o.alone):
		o.dialect = minisat
		return o.readLiterals(line)
	case isNumber && o.dialect == cbc && !strings.Contains(text, " c"): // it may list the constraints too
		return o.readValue(line, 1, 4)
	case o.dialect == glpsol && line.HasPrefix("j "):
		return o.readValue(line, 1, 3)
	case o.dialect == scip && line.HasPrefix("x"):
		return o.readValue(line, 0, 3)
	case text[0] == 'x' && namedValue().MatchString(text):
		return o.readValue(line, 0, 2)
	case line.HasPrefix("c Answer:", "o "):
		o.optimizing = true
		if o.model != nil && !o.model.open {
			o.model.ended = true
		}
	default:
		o.readHeading(text)
	}
	return nil
}

func (o *output) readHeading(line string) {
	for _, heading := range headings {
		if !heading.pattern().MatchString(line) {
			continue
		}
		// A solver that has given up, or found a model, refutes nothing, whatever it prints after that.
		if o.verdict == "" || heading.verdict != Unsatisfiable {
			o.verdict = heading.verdict
		}
		o.optimizing = o.optimizing || strings.HasSuffix(line, "OPTIMUM FOUND")
		o.dialect = heading.dialect
		if o.dialect == cbc || o.dialect == scip {
			o.beginModel()
			o.model.zerosOmitted = true
		}
		return
	}
}

// readHiGHS reads a line of a HiGHS solution file. That also lists rows, dual values and a
// basis under the same names, so only the columns of a feasible solution may be read.
func (o *output) readHiGHS(line scan.Span) (err error) {
	text := line.String()
	switch {
	case o.dialect == highsStatus:
		o.dialect = highsSkip
		o.verdict = Unknown
		if text == "Infeasible" {
			o.verdict = Unsatisfiable
		} else if text == "Optimal" {
			o.verdict = Satisfiable
		}
	case text == "Feasible" && o.model == nil:
		o.dialect = highsPrimal
	case o.dialect == highsPrimal && line.HasPrefix("# Columns "):
		o.dialect = highsValues
		o.beginModel()
		// In the sparse style the count is negative, and zeros are left out.
		count := line.From(len("# Columns "))
		o.model.zerosOmitted = count.HasPrefix("-", "0")
		o.model.promised, err = count.TrimLeft("-").Int("the number of columns", 0, maxVars)
	case line.HasPrefix("#"):
		o.dialect = highsSkip
	case o.dialect == highsValues:
		err = o.readValue(line, 0, 2)
	}
	return err
}
