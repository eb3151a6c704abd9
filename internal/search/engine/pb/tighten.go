package pb

import (
	"context"
	"errors"

	"relight/encode"
	"relight/internal/algebra/formulate"
	"relight/internal/algebra/problem"
	"relight/internal/search/engine"
)

// tighten has gophersat find ever cheaper models, until there is none or the search has had enough. It checks each
// one and passes it to offer. The first variables, as many as presses says, are the solution.
func tighten[V problem.Vector[V], P problem.Part[V]](
	ctx context.Context, s *engine.SearchOf[V, P], m *encode.Model, presses int, offer func(encode.Assignment),
) error {
	// This takes no notice of the lower bound, so that gophersat's proof stands by itself.
	wanted := s.Below
	m.Objective = formulate.Priced(m.Objective, s.Costs)
	var r round
	var exceeds []encode.Lit // exceeds[k] is true if the objective is above k
	r.Vars, exceeds = m.Clauses(max(wanted()+1, 0), func(clause []encode.Lit) { r.add(clause...) })
	child, err := startChild(ctx)
	if err != nil {
		return err
	}
	defer child.stop()
	for {
		bound := wanted()
		if bound < 0 {
			r.add() // the empty clause, as nothing costs less than nothing
		} else if bound < len(exceeds) {
			r.add(-exceeds[bound])
		}
		assignment, err := child.solve(r)
		if err != nil || assignment == nil {
			return err
		}
		if !m.Satisfied(assignment) || assignment.Sum(m.Objective) > bound {
			return errors.New("gophersat returned an assignment that is no model")
		}
		offer(assignment)
		if s.UpperBound() <= s.Enough {
			return nil
		}
		r = round{}
		// The objective may fall short of the true cost. The bound alone would then let this solution come back.
		if assignment.Sum(m.Objective) <= wanted() {
			r.add(anyOther(assignment[:presses])...)
		}
	}
}

// anyOther returns the clause that rules out just one assignment.
func anyOther(assignment encode.Assignment) []encode.Lit {
	clause := make([]encode.Lit, len(assignment))
	for i, value := range assignment {
		clause[i] = encode.Lit(i + 1)
		if value {
			clause[i] = -clause[i]
		}
	}
	return clause
}

// With costs, the totalizer counts a press as often as it costs.
const typicalCost, mostCost = 8, 64
