package prove

// The model is all that a reader has to trust, so it is the puzzle and nothing else: an equation for each bulb.

import (
	"fmt"
	"io"
	"math/bits"
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/algebra/zmod"
	"relight/internal/proof/pbp"
	"relight/internal/rule/finite"
	"relight/internal/search/solver"
	"relight/puzzle"
)

// model is a system of congruences, as equations over binary digits.
type model struct {
	m int
	// unknowns are numbers below m: the presses, and then any that the rule needs.
	unknowns  []unknown
	equations []equation
	// others are the constraints that are no congruences. They come after the equations.
	others    []constraint
	objective []pbp.Term
	vars      pbp.Lit
	comments  []string
	// ofBulb is the number of each bulb's equation, if it has one.
	ofBulb []int
	// flow is set if the model counts detours.
	flow *flow
	// words is set for a distance. Its last equations are then those of the logical operators, and its one other
	// constraint asks for an odd one.
	words *solver.Words
}

type unknown struct {
	digits []pbp.Lit // the lowest first
	cost   int
	// inRange is the constraint that keeps it below m, if its digits could hold more.
	inRange int
}

// equation says that some multiples of unknowns, less m times a quotient, make a total.
type equation struct {
	terms    []term
	quotient []pbp.Lit
	total    int
}

type term struct{ unknown, factor int32 }

type constraint struct {
	terms    []pbp.Term
	relation string
	total    int
}

// plainModel states a puzzle with free presses.
func plainModel(p *puzzle.Puzzle) *model {
	f := pressesOf(p)
	bulbs := make([]equation, len(p.Start().Cells))
	var reached []int32
	for press := range int32(p.Presses()) {
		if !p.CanPress(int(press)) {
			continue
		}
		reached = finite.AppendToggles(reached[:0], p, int(press))
		for _, bulb := range reached {
			if terms := bulbs[bulb].terms; len(terms) > 0 && terms[len(terms)-1].unknown == press {
				terms[len(terms)-1].factor++
			} else {
				bulbs[bulb].terms = append(terms, term{press, 1})
			}
		}
	}
	f.comments = append(f.comments, "Each bulb that matters has one equation, in reading order: the presses that reach it,",
		fmt.Sprintf("less %d times a quotient in binary digits of its own, make up what it lacks.", f.m))

	var colour []term
	if p.Settings().Goal == puzzle.GoalSame {
		colour = []term{{f.addUnknown(0), int32(f.m - 1)}}
		f.comments = append(
			f.comments,
			fmt.Sprintf("The colour of the goal is a number too, from x%d on, and counts %d times, which is -1.",
				f.unknowns[colour[0].unknown].digits[0], f.m-1),
		)
	}
	f.ofBulb = make([]int, len(bulbs))
	for bulb, e := range bulbs {
		f.ofBulb[bulb] = len(f.equations)
		if p.Matters(bulb) {
			f.addEquation(append(e.terms, colour...), lack(p, bulb))
		}
	}
	return f
}

// wordModel states a distance.
func wordModel(words *solver.Words) *model {
	f := &model{m: 2, words: words}
	for position := range words.Positions {
		cost := problem.Costs(words.Costs).At(position)
		f.objective = append(f.objective, number(f.unknowns[f.addUnknown(cost)].digits, cost)...)
	}
	termsOf := func(positions []int32) (terms []term) {
		for _, position := range positions {
			terms = append(terms, term{position, 1})
		}
		return terms
	}
	for _, check := range words.Checks {
		f.addEquation(termsOf(check), 0)
	}
	var odd []pbp.Term
	for _, logical := range words.Logicals {
		if len(logical) != 1 {
			logical = append(slices.Clip(logical), f.addUnknown(0))
			f.addEquation(termsOf(logical), 0)
		}
		odd = append(odd, number(f.unknowns[logical[len(logical)-1]].digits, 1)...)
	}
	f.addOther(odd, ">=", 1)
	f.comments = []string{
		"Each check has one equation: its positions, less twice a quotient in binary digits of its own, make 0.",
		"Any logical operators have one too, with one more variable for their parity. The last line asks for an odd one.",
	}
	return f
}

// lack returns what a bulb must gain. If any colour will do, that is for the colour 0.
func lack(p *puzzle.Puzzle, bulb int) int {
	return (p.Goal().Cells[bulb].State() + p.States() - p.Start().Cells[bulb].State()) % p.States()
}

// pressesOf starts a model with the presses, and their cost as the objective.
func pressesOf(p *puzzle.Puzzle) *model {
	f := &model{m: p.States()}
	for press := range p.Presses() {
		cost := 1
		if p.Costs() != nil {
			cost = int(p.Costs()[press])
		}
		f.objective = append(f.objective, number(f.unknowns[f.addUnknown(cost)].digits, cost)...)
	}
	return f
}

// number returns a multiple of the number that some digits spell.
func number(digits []pbp.Lit, factor int) (sum []pbp.Term) {
	for place, digit := range digits {
		sum = append(sum, pbp.Term{Weight: factor << place, Lit: digit})
	}
	return sum
}

// newDigits returns enough for a number up to most.
func (f *model) newDigits(most int) (digits []pbp.Lit) {
	for range bits.Len(uint(most)) {
		f.vars++
		digits = append(digits, f.vars)
	}
	return digits
}

func (f *model) addUnknown(cost int) int32 {
	u := unknown{digits: f.newDigits(f.m - 1), cost: cost, inRange: -1}
	if f.m&(f.m-1) != 0 {
		u.inRange = f.addOther(number(u.digits, -1), ">=", 1-f.m)
	}
	f.unknowns = append(f.unknowns, u)
	return int32(len(f.unknowns) - 1)
}

func (f *model) addEquation(terms []term, total int) {
	most := 0
	for _, t := range terms {
		most += int(t.factor) * (f.m - 1)
	}
	if len(terms) == 0 { // some readers of OPB refuse a constraint with no term, so it gets a quotient all the same
		most = f.m
	}
	f.equations = append(f.equations, equation{terms, f.newDigits(most / f.m), total})
}

func (f *model) addOther(terms []pbp.Term, relation string, total int) int {
	f.others = append(f.others, constraint{terms, relation, total})
	return len(f.others) - 1
}

// idOf returns the side ≥ of an equation. Its side ≤ is the next.
func idOf(equation int) pbp.ID { return pbp.ID(2*equation + 1) }

// idOfOther does the same for another constraint. Those of one model all have the same relation.
func (f *model) idOfOther(other int) pbp.ID {
	if len(f.others) > 0 && f.others[0].relation == "=" {
		other *= 2
	}
	return idOf(len(f.equations)) + pbp.ID(other)
}

// isImpossible reports whether the weights of an equation have a divisor that its total lacks.
func (f *model) isImpossible(e equation) bool {
	divisor := uint8(f.m)
	for i := 0; i < len(e.terms) && divisor > 1; i++ {
		divisor = zmod.GCD(divisor, uint8(e.terms[i].factor))
	}
	return e.total%int(divisor) != 0
}

func (f *model) write(out io.Writer, comments []string) error {
	w := pbp.NewWriter(out, 0, 0)
	constraints := len(f.equations) + len(f.others)
	for _, e := range f.equations {
		if f.isImpossible(e) {
			constraints++
		}
	}
	w.Line(fmt.Sprintf("* #variable= %d #constraint= %d", f.vars, constraints))
	for _, line := range slices.Concat(comments, f.comments) {
		w.Line("* " + line)
	}
	w.Objective(f.objective)
	var sum []pbp.Term
	for _, e := range f.equations {
		sum = sum[:0]
		for _, t := range e.terms {
			for place, digit := range f.unknowns[t.unknown].digits {
				sum = append(sum, pbp.Term{Weight: int(t.factor) << place, Lit: digit})
			}
		}
		sum = append(sum, number(e.quotient, -f.m)...)
		if !f.isImpossible(e) {
			w.Constraint(sum, "=", e.total)
			continue
		}
		// clasp 3.3 finds a solution of 2x = 1, but not of its two sides. VeriPB numbers those alike.
		w.Constraint(sum, ">=", e.total)
		for i := range sum {
			sum[i].Weight *= -1
		}
		w.Constraint(sum, ">=", -e.total)
	}
	for _, c := range f.others {
		w.Constraint(c.terms, c.relation, c.total)
	}
	return w.Flush()
}

// assignment returns the literals of the unknowns and the quotients, given the value of each unknown.
func (f *model) assignment(values []uint8) (lits []pbp.Lit) {
	spell := func(digits []pbp.Lit, value int) {
		for place, digit := range digits {
			lits = append(lits, digit.Is(value>>place&1 == 1))
		}
	}
	for i, u := range f.unknowns {
		spell(u.digits, int(values[i]))
	}
	for _, e := range f.equations {
		sum := 0
		for _, t := range e.terms {
			sum += int(t.factor) * int(values[t.unknown])
		}
		spell(e.quotient, sum/f.m)
	}
	return lits
}
