// Package pbp writes a model in OPB, and the steps of a cutting-planes proof in VeriPB's format 3. It numbers the
// constraints as the checker will, and knows nothing of what they mean.
package pbp

import (
	"bufio"
	"io"
	"math/bits"
	"strconv"
)

// Lit is a variable, counted from 1, or the negation of one.
type Lit int32

// Is returns the literal that holds if the variable has some value.
func (l Lit) Is(value bool) Lit {
	if value {
		return l
	}
	return -l
}

// Term is a multiple of a literal.
type Term struct {
	Weight int
	Lit    Lit
}

// Times returns a sum with each weight multiplied.
func Times(factor int, sum []Term) (product []Term) {
	for _, t := range sum {
		product = append(product, Term{factor * t.Weight, t.Lit})
	}
	return product
}

// ID is the number of a constraint. An equation has two: its side ≥, and then its side ≤.
type ID int

// Writer keeps its first error for Flush to report.
type Writer struct {
	out  *bufio.Writer
	line []byte
	// Last is the newest constraint, and Vars the highest variable.
	Last ID
	Vars Lit
	// summands counts those of the open step.
	summands uint
}

// NewWriter returns a writer for a model, or for the proof of one that has so many constraints and variables.
func NewWriter(w io.Writer, last ID, vars Lit) *Writer {
	return &Writer{out: bufio.NewWriterSize(w, 1<<16), Last: last, Vars: vars}
}

// Flush ends the file.
func (w *Writer) Flush() error { return w.out.Flush() }

// Failed reports whether it is no use to go on.
func (w *Writer) Failed() bool {
	_, err := w.out.Write(nil)
	return err != nil
}

// Line writes a line as it is.
func (w *Writer) Line(text string) { w.word(text).end("\n") }

func (w *Writer) word(text string) *Writer {
	w.line = append(w.line, text...)
	return w
}

func (w *Writer) number(n int) *Writer {
	w.line = strconv.AppendInt(append(w.line, ' '), int64(n), 10)
	return w
}

func (w *Writer) lit(l Lit) *Writer {
	if l < 0 {
		w.line = strconv.AppendInt(append(w.line, " ~x"...), int64(-l), 10)
	} else {
		w.line = strconv.AppendInt(append(w.line, " x"...), int64(l), 10)
	}
	return w
}

func (w *Writer) sum(terms []Term) *Writer {
	for _, t := range terms {
		w.word(" ")
		if t.Weight >= 0 {
			w.word("+")
		}
		w.line = strconv.AppendInt(w.line, int64(t.Weight), 10)
		w.lit(t.Lit)
	}
	return w
}

func (w *Writer) end(text string) {
	w.word(text)
	if w.line[0] == ' ' {
		w.out.Write(w.line[1:])
	} else {
		w.out.Write(w.line)
	}
	w.line = w.line[:0]
}

func (w *Writer) add(ending string) ID {
	w.end(ending)
	w.Last++
	return w.Last
}

// Objective writes that of a model.
func (w *Writer) Objective(terms []Term) { w.word("min:").sum(terms).end(" ;\n") }

// Constraint writes one of a model. The relation is "=" or ">=".
func (w *Writer) Constraint(terms []Term, relation string, total int) {
	w.sum(terms).word(" " + relation).number(total).end(" ;\n")
}

// Fresh returns a variable that no constraint has.
func (w *Writer) Fresh() Lit {
	w.Vars++
	return w.Vars
}

// Solution logs one, and returns the constraint that asks for a cheaper one.
func (w *Writer) Solution(lits []Lit) ID {
	w.word("soli")
	for _, l := range lits {
		w.lit(l)
	}
	return w.add(";\n")
}

// Add puts a multiple of a constraint into the sum that [Writer.Derive] ends.
func (w *Writer) Add(factor int, id ID) { w.begin().number(int(id)).times(factor) }

// AddAxiom does the same for the axiom that a literal is at least 0.
func (w *Writer) AddAxiom(factor int, l Lit) { w.begin().lit(l).times(factor) }

func (w *Writer) begin() *Writer {
	w.summands++
	if w.summands == 1 {
		w.word("pol")
	}
	return w
}

func (w *Writer) times(factor int) {
	if factor != 1 {
		w.number(factor).word(" *")
	}
	for range bits.TrailingZeros(w.summands) {
		w.word(" +")
	}
}

// close adds up what is left. The checker copies both sides of each addition, so a sum is grouped as a balanced tree.
func (w *Writer) close() *Writer {
	for range bits.OnesCount(w.summands) - 1 {
		w.word(" +")
	}
	w.summands = 1
	return w
}

// Divide divides the sum so far, and rounds up.
func (w *Writer) Divide(divisor int) { w.close().number(divisor).word(" d") }

// Multiply multiplies the sum so far.
func (w *Writer) Multiply(factor int) { w.close().number(factor).word(" *") }

// Derive ends a sum. If that is empty it writes nothing, and returns 0.
func (w *Writer) Derive() ID {
	if w.summands == 0 {
		return 0
	}
	w.close().summands = 0
	return w.add(";\n")
}

// Clause derives one whose negation propagates to a conflict: on the hints if there are any, and else on all constraints.
func (w *Writer) Clause(lits []Lit, hints ...ID) ID {
	w.word("rup")
	for _, l := range lits {
		w.word(" 1").lit(l)
	}
	w.word(" >= 1")
	if len(hints) > 0 {
		w.word(" :").ids(hints)
	}
	return w.add(";\n")
}

func (w *Writer) ids(ids []ID) *Writer {
	for _, id := range ids {
		w.number(int(id))
	}
	return w
}

// Define adds that a sum is at least some total, which making a fresh literal true would bring about.
func (w *Writer) Define(terms []Term, total int, fresh Lit) ID {
	w.word("red").sum(terms).word(" >=").number(total).word(" :").lit(max(fresh, -fresh))
	if fresh < 0 {
		return w.add(" 0;\n")
	}
	return w.add(" 1;\n")
}

// Flag is a variable that says whether a sum reaches a threshold.
type Flag struct {
	Lit Lit
	// IfSet says that the sum is at least the threshold if the flag is set, and IfClear that it is less otherwise.
	IfSet, IfClear ID
}

// NewFlag defines one for a sum whose weights are not negative.
func (w *Writer) NewFlag(sum []Term, threshold int) Flag {
	most := 0
	for _, t := range sum {
		most += t.Weight
	}
	f := Flag{Lit: w.Fresh()}
	f.IfSet = w.Define(append(Times(1, sum), Term{max(threshold, 1), -f.Lit}), threshold, -f.Lit)
	f.IfClear = w.Define(append(Times(-1, sum), Term{max(most-threshold+1, 1), f.Lit}), 1-threshold, f.Lit)
	return f
}

// ByContradiction derives that a sum is at least some total. Refute gets the negation of that, and must end in a contradiction.
func (w *Writer) ByContradiction(terms []Term, total int, refute func(negation ID)) ID {
	refute(w.word("pbc").sum(terms).word(" >=").number(total).add(" : subproof\n"))
	return w.word("qed : -1").add(";\n")
}

// Delete frees the checker of some constraints. It passes over 0.
func (w *Writer) Delete(ids ...ID) {
	for _, id := range ids {
		if id != 0 && len(w.line) == 0 {
			w.word("del id")
		}
		if id != 0 {
			w.number(int(id))
		}
	}
	if len(w.line) > 0 {
		w.end(";\n")
	}
}
