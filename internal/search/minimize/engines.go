package minimize

import (
	"slices"

	"relight/internal/algebra/problem"
	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/search/engine"
	"relight/internal/search/engine/branch"
	"relight/internal/search/engine/clusters"
	"relight/internal/search/engine/dolls"
	"relight/internal/search/engine/infosets"
	"relight/internal/search/engine/modbranch"
	"relight/internal/search/engine/modinfosets"
	"relight/internal/search/engine/modsweep"
	"relight/internal/search/engine/pb"
	"relight/internal/search/engine/quarters"
	"relight/internal/search/engine/sweep"
	"relight/internal/search/engine/treewidth"
)

// row is an engine under the name that users know it by.
type row struct {
	name string
	// bits holds its methods for two states, and bytes the one for any number. Late is one more for two states, whose
	// planning takes so long that all the others are asked first.
	bits  []engine.Binary
	bytes engine.Modular
	late  engine.Binary
	// These say that it proves one minimum and no more, so that it can neither count nor find a distance.
	onlyMinimumInBits, onlyMinimumInBytes bool
	// startsProcess keeps it out of [Auto], unless it is allowed and no other engine has a plan.
	startsProcess bool
}

// table is the one list of engines. They are asked for plans in this order, so those that plan
// cheaply come first, and of two equal plans the earlier is taken.
var table = []row{
	{
		name:  "branch",
		bits:  []engine.Binary{branch.Engine{}, engine.InBytes{Modular: modbranch.Engine{}, Takes: branch.Declines}},
		bytes: modbranch.Engine{},
	},
	{name: "sweep", bits: []engine.Binary{sweep.Engine{}}, bytes: modsweep.Engine{}, late: sweep.Symmetric{}},
	{name: "quarters", bits: []engine.Binary{quarters.Engine{}}},
	{name: "treewidth", bits: []engine.Binary{treewidth.Engine{}}, bytes: treewidth.Modular{}, onlyMinimumInBytes: true},
	{name: "dolls", bits: []engine.Binary{engine.InBytes{Modular: dolls.Engine{}, Takes: dolls.Takes}}, bytes: dolls.Engine{}},
	{name: "clusters", bits: []engine.Binary{clusters.Engine{}}},
	{
		name:  "infosets",
		bits:  []engine.Binary{infosets.Engine{}, engine.InBytes{Modular: modinfosets.Engine{}, Takes: hasCosts}},
		bytes: modinfosets.Engine{},
	},
	{
		name: "pb", bits: []engine.Binary{pb.Engine{}}, bytes: pb.Modular{},
		onlyMinimumInBits: true, onlyMinimumInBytes: true, startsProcess: true,
	},
}

func hasCosts(p *problem.Binary) bool { return p.Costs != nil }

// Names that stand in the place of an engine's.
const (
	Auto    = "auto"    // whichever engine is expected to finish first
	Algebra = "algebra" // no engine was needed, as elimination and cheap bounds sufficed
	Local   = "local"   // no engine could run, so there was only local search
)

// Engines lists the names that can be asked for, [Auto] first.
func Engines() []string { return namesOf(table) }

func namesOf(rows []row) []string {
	names := []string{Auto}
	for _, r := range rows {
		names = append(names, r.name)
	}
	return names
}

// CheckEngine returns an [engine.ErrUnsuited] if the table shows that the named engine cannot do a job. Job is empty for
// one minimum, and else such as "count the shortest press sets". InBytes is empty if solutions are vectors of bits, and
// else says why they are not, as in "with more than two states".
func CheckEngine(name, job, inBytes string) error {
	for _, r := range table {
		switch {
		case r.name != name:
		case job != "" && r.onlyMinimumInBits:
			return unsuited(name, engine.Unsuited("cannot "+job+", as it finds one minimum and no more"))
		case inBytes != "" && r.bytes == nil:
			others := slices.DeleteFunc(slices.Clone(table), func(other row) bool { return other.bytes == nil })
			return unsuited(name, engine.Unsuited("cannot be chosen "+inBytes+"; choose from "+phrase.Choices(namesOf(others))))
		case inBytes != "" && job != "" && r.onlyMinimumInBytes:
			return unsuited(name, engine.Unsuited("cannot "+job+" "+inBytes))
		}
	}
	return nil
}

// unsuited puts an engine's name before its refusal.
func unsuited(name string, refusal error) error {
	return fault.Invalid("the engine %s %w", name, refusal)
}

// named is a method that takes the problem at hand.
type named[V problem.Vector[V], P problem.Part[V]] struct {
	engine.Engine[V, P]
	*row
}

// methodsOf returns those of some rows that take a kind of vector, and that can do more than prove one minimum if that
// is needed.
func methodsOf[V problem.Vector[V], P problem.Part[V]](rows []row, oneMinimum bool) (methods []named[V, P]) {
	add := func(r *row, method any, onlyMinimum bool) {
		if e, takes := method.(engine.Engine[V, P]); takes && (oneMinimum || !onlyMinimum) {
			methods = append(methods, named[V, P]{e, r})
		}
	}
	methods = make([]named[V, P], 0, 2*len(rows))
	for i, r := range rows {
		for _, method := range r.bits {
			add(&rows[i], method, r.onlyMinimumInBits)
		}
		add(&rows[i], r.bytes, r.onlyMinimumInBytes)
	}
	for i, r := range rows {
		add(&rows[i], r.late, r.onlyMinimumInBits)
	}
	return methods
}
