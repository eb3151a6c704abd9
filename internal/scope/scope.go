// Package scope is the one table of which job goes with which option. A job asks it before any work, the help leaves out
// the flags that a job never takes, and the crossing test holds it to the docs.
package scope

import (
	"slices"

	"relight/internal/base/fault"
	"relight/puzzle"
)

// Job is something that can be asked of a puzzle.
type Job string

// The jobs.
const (
	Solve    Job = "solve"
	Hint     Job = "hint"
	Closest  Job = "closest"
	Analyze  Job = "analyze"
	Kernel   Job = "kernel"
	Count    Job = "shortest" // the press sets
	List     Job = "all"      // the same
	Distance Job = "distance"
	Hardest  Job = "hardest"
	Generate Job = "generate"
	Shard    Job = "shard"
	Export   Job = "export" // and prove, which writes a model too
	Import   Job = "import"
	// ExportDistance is asked of the puzzle that a code was taken from.
	ExportDistance Job = "export of a distance"
	// Draw is any picture but a page.
	Draw Job = "draw"
)

// Limit rules out an option for some jobs.
type Limit struct {
	Option fault.Setting
	Jobs   []Job
	// AnyValue says that the option is refused whatever it holds.
	AnyValue bool
	applies  func(*puzzle.Puzzle) bool
	refusal  error
}

// Limits lists them all. Whatever it does not rule out works.
var Limits = []Limit{
	{fault.Game, []Job{Analyze}, false, isInfinite,
		fault.Invalid("%w to analyze; solve says whether a pattern can be cleared", fault.ErrInfinite)},
	{fault.Game, []Job{Kernel, Distance}, false, isInfinite,
		fault.Invalid("%w, so it has no kernel", fault.ErrInfinite)},
	{fault.Game, []Job{Count, List}, false, isInfinite,
		fault.Invalid("%w, so there are no press sets to count or list", fault.ErrInfinite)},
	{fault.Game, []Job{Hardest, Generate}, false, isInfinite,
		fault.Invalid("%w, and its boards have no fixed shape to choose from", fault.ErrInfinite)},
	{fault.Game, []Job{Export, Import}, false, isInfinite,
		fault.Invalid("the game infinite %w: it has no finite set of presses", fault.ErrNotExportable)},
	{fault.Game, []Job{Draw}, false, (*puzzle.Puzzle).Numbered,
		fault.Invalid("the games graph, buttons and matrix have no grid to draw; only the format html shows them")},

	{fault.Costs, []Job{Closest}, true, hasCosts,
		fault.InvalidSetting("a closest state is judged by its wrong bulbs alone, so %w does not apply", fault.Costs)},
	{fault.Costs, []Job{Hardest, Generate}, true, hasCosts,
		fault.InvalidSetting("a board's par is its number of steps, so %w does not apply", fault.Costs)},
	{fault.After, []Job{Generate}, true, hasMoves,
		fault.InvalidSetting("generate makes starts of its own, so there is none for %w to move from", fault.After)},

	{fault.Goal, []Job{Hardest, Generate}, false, hasFreeBulbs,
		fault.InvalidSetting("boards are made by pressing back from the goal, so %w must give each bulb a state", fault.Goal)},
	{fault.Goal, []Job{Shard}, false, takesAnyColour,
		fault.InvalidSetting("the goal same is a search for each colour, so give each colour shards of its own")},

	{fault.Press, []Job{Count, List}, false, needsOrder,
		fault.InvalidSetting("where only wrong bulbs may be pressed, a press set does not tell how many steps it takes; use %w",
			fault.PressAny)},
	{fault.Press, []Job{List}, false, (*puzzle.Puzzle).Restricted,
		fault.InvalidSetting("where only wrong bulbs may be pressed, one press set may have many legal orders, or need extra "+
			"steps; use %w", fault.PressAny)},
	{fault.Press, []Job{Export}, false, needsOrder,
		fault.InvalidSetting("%w on or off %w for this rule: its steps depend on the order in a way that no known model "+
			"states; %w gives a lower bound", fault.Press, fault.ErrNotExportable, fault.PressAny)},

	{fault.States, []Job{ExportDistance}, false, hasMoreStates,
		fault.InvalidSetting("a distance with more than two states %w", fault.ErrNotExportable)},
}

func isInfinite(p *puzzle.Puzzle) bool     { return p.Rule() == puzzle.Unbounded{} }
func hasCosts(p *puzzle.Puzzle) bool       { return p.Costs() != nil }
func hasMoves(p *puzzle.Puzzle) bool       { return len(p.After()) > 0 }
func hasFreeBulbs(p *puzzle.Puzzle) bool   { return p.Goal().Count(puzzle.Any) > 0 }
func hasMoreStates(p *puzzle.Puzzle) bool  { return p.States() > 2 }
func takesAnyColour(p *puzzle.Puzzle) bool { return p.Settings().Goal == puzzle.GoalSame }

// needsOrder is false under the row-and-column rule, where a formula gives the steps of a press set.
func needsOrder(p *puzzle.Puzzle) bool { return p.Restricted() && p.Rule() != puzzle.RowColumn{} }

// Check says why a job cannot be done on a puzzle, if it cannot.
func Check(job Job, p *puzzle.Puzzle) error {
	if p == nil || p.Rule() == nil {
		return fault.Invalid("there is no puzzle: make one with puzzle.New or puzzle.Read")
	}
	for _, limit := range Limits {
		if slices.Contains(limit.Jobs, job) && limit.applies(p) {
			return limit.refusal
		}
	}
	return nil
}

// Takes reports whether a job takes any value of an option.
func Takes(job Job, option fault.Setting) bool {
	return !slices.ContainsFunc(Limits, func(l Limit) bool { return l.AnyValue && l.Option == option && slices.Contains(l.Jobs, job) })
}
