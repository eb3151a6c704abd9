package crossing

// A strict reader of the exported files, and a plain search for their optimum. They let the files be judged with Go alone.

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type term struct{ weight, variable int }

// row bounds a sum. If it is an XOR, the sum must have the parity of the lower bound.
type row struct {
	terms     []term
	low, high int
	isXOR     bool
}

type model struct {
	rows      []row
	objective []term
	highest   []int // of each variable, from 1
	rowsOf    [][]int
}

const unbounded = math.MaxInt / 4

func readModel(format, text string) (m *model, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	m = &model{highest: []int{0}, rowsOf: [][]int{nil}}
	var lines []string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "c ") && !strings.ContainsAny(line[:1], `*\p`) {
			lines = append(lines, line)
		}
	}
	switch format {
	case "lp":
		m.readLP(strings.Join(lines, ""))
	case "opb", "opb2024":
		for _, line := range lines {
			m.readRow(strings.Fields(strings.TrimSuffix(line, ";\n")))
		}
	default:
		m.readDIMACS(format, text, lines)
	}
	return m, nil
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

func (m *model) term(weight, variable int) term {
	for len(m.highest) <= variable {
		m.highest, m.rowsOf = append(m.highest, 1), append(m.rowsOf, nil)
	}
	return term{weight, variable}
}

func (m *model) add(r row) {
	if len(r.terms) == 0 {
		panic(errors.New("a constraint has no term"))
	}
	for _, t := range r.terms {
		m.rowsOf[t.variable] = append(m.rowsOf[t.variable], len(m.rows))
	}
	m.rows = append(m.rows, r)
}

// readRow takes an objective or a constraint of OPB or LP.
func (m *model) readRow(words []string) {
	r, sign, weight := row{low: -unbounded, high: unbounded}, 1, 1
	for i, word := range words {
		switch {
		case word == "min:" || word == "+":
		case word == "-":
			sign = -1
		case word[0] == 'x':
			r.terms, sign, weight = append(r.terms, m.term(sign*weight, number(word[1:]))), 1, 1
		case strings.HasSuffix(word, "="):
			if word != "<=" {
				r.low = number(words[i+1])
			}
			if word != ">=" {
				r.high = number(words[i+1])
			}
			m.add(r)
			return
		default:
			weight = number(word)
		}
	}
	m.objective = r.terms
}

func (m *model) readLP(text string) {
	text, integers, _ := strings.Cut(text, "Binary")
	binary, general, _ := strings.Cut(strings.TrimSuffix(integers, "End\n"), "General")
	for _, part := range strings.Split(strings.Replace(text, "Subject To", "", 1), "\n c")[1:] {
		m.readRow(strings.Fields(part)[1:])
	}
	for _, name := range strings.Fields(binary + general) {
		m.term(0, number(name[1:]))
	}
	for _, name := range strings.Fields(general) {
		m.highest[number(name[1:])] = 1 << 10
	}
}

func (m *model) readDIMACS(format, text string, lines []string) {
	hard := "h"
	if _, header, found := strings.Cut(text, "\np "); found {
		words := strings.Fields(header)
		if m.term(0, number(words[1])); number(words[2]) != len(lines) {
			panic(errors.New("the header miscounts the clauses"))
		}
		hard = words[3]
	}
	for _, line := range lines {
		r := row{low: 1, high: unbounded, isXOR: line[0] == 'x'}
		words := strings.Fields(strings.TrimPrefix(line, "x"))
		if strings.HasPrefix(format, "wcnf") {
			if words[0] != hard {
				if number(words[0]) < 1 {
					panic(errors.New("a soft clause needs a weight of at least 1"))
				}
				m.objective = append(m.objective, m.term(number(words[0]), -number(words[1])))
				continue
			}
			words = words[1:]
		}
		for _, word := range words[:len(words)-1] {
			if literal := number(word); literal > 0 {
				r.terms = append(r.terms, m.term(1, literal))
			} else {
				r.terms, r.low = append(r.terms, m.term(-1, -literal)), r.low-1
			}
		}
		m.add(r)
	}
}

// span is the values that a variable can still take.
type span struct{ low, high int }

// minimise returns a best value for each variable, or nil if there is no solution.
func (m *model) minimise() (values []int, optimum int) {
	limit := len(m.rows)
	m.add(row{terms: append(m.objective, m.term(0, 1)), low: -unbounded, high: unbounded})
	spans := make([]span, len(m.highest))
	for v, highest := range m.highest {
		spans[v].high = highest
	}
	var search func(spans []span, queue []int)
	search = func(spans []span, queue []int) {
		if !m.narrow(spans, append(queue, limit)) {
			return
		}
		if v := slices.IndexFunc(spans, func(s span) bool { return s.low < s.high }); v >= 0 {
			for value := spans[v].low; value <= spans[v].high && (values == nil || m.objective != nil); value++ {
				child := slices.Clone(spans)
				child[v] = span{value, value}
				search(child, slices.Clone(m.rowsOf[v]))
			}
			return
		}
		values, optimum = make([]int, len(spans)), 0
		for v, s := range spans {
			values[v] = s.low
		}
		for _, t := range m.objective {
			optimum += t.weight * values[t.variable]
		}
		m.rows[limit].high = optimum - 1
	}
	all := make([]int, limit)
	for i := range all {
		all[i] = i
	}
	search(spans, all)
	return values, optimum
}

// narrow draws what follows from some rows, and reports false if one cannot hold.
func (m *model) narrow(spans []span, queue []int) bool {
	for ; len(queue) > 0; queue = queue[1:] {
		r, least, most := m.rows[queue[0]], 0, 0
		for _, t := range r.terms {
			a, b := t.weight*spans[t.variable].low, t.weight*spans[t.variable].high
			least, most = least+min(a, b), most+max(a, b)
		}
		if r.isXOR && least == most && (least-r.low)%2 != 0 || !r.isXOR && (least > r.high || most < r.low) {
			return false
		}
		for _, t := range r.terms {
			s, size := spans[t.variable], max(t.weight, -t.weight)
			if r.isXOR || size == 0 {
				continue
			}
			up, down := (r.high-least)/size, (most-r.low)/size
			if t.weight < 0 {
				up, down = down, up
			}
			if narrowed := (span{max(s.low, s.high-down), min(s.high, s.low+up)}); narrowed.low > narrowed.high {
				return false
			} else if narrowed != s {
				spans[t.variable], queue = narrowed, append(queue, m.rowsOf[t.variable]...)
			}
		}
	}
	return true
}
