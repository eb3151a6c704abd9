// Package crossing holds the test that crosses everything. It draws small puzzles from every game and option, puts each to
// every job through each way in, and compares the outcome with brute force. For a longer run:
//
//	go test ./internal/testing/crossing -puzzles 20000 -first 1000
package crossing

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"relight/internal/scope"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

var (
	puzzles = flag.Int("puzzles", 300, "how many puzzles to draw")
	first   = flag.Int("first", 0, "the seed of the first")
)

// Every command leaves its buffers behind, and each collection scans the stacks of all the trials that wait for their turn.
// At the usual pace that takes over a third of the time.
func init() { debug.SetGCPercent(800) }

// pressSets is about the most that a puzzle has.
const pressSets = 1 << 9

// trial is one puzzle, on its way through the jobs.
type trial struct {
	*testing.T
	oracle.Crossed
	truth  oracle.Truth
	code   oracle.Code
	rng    *rand.Rand
	way    way
	fromGo bool
}

// eachPuzzle draws so many puzzles. A test that is cheap asks for more than the flag says, and a dear one for fewer.
func eachPuzzle(t *testing.T, count int, run func(*trial)) {
	t.Parallel()
	for seed := *first; seed < *first+oracle.Scaled(count); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			rng := oracle.Rand(seed)
			c := oracle.NewCrossed(rng, pressSets)
			each := &trial{t, c, c.Truth(), c.Code(rng), rng, byFlags, false}
			t.Logf("%s: %+v", c.Text, each.truth)
			run(each)
		})
	}
}

func TestEveryJobAgreesWithBruteForce(t *testing.T) {
	eachPuzzle(t, *puzzles, func(t *trial) {
		for _, name := range slices.Sorted(maps.Keys(allJobs)) {
			t.Run(name, func(own *testing.T) {
				each := *t
				each.T = own
				for i, way := range []way{byFlags, byJSON, byGo} {
					each.way, each.fromGo = way, i == 2
					allJobs[name](&each)
				}
			})
		}
	})
}

func pick[T any](t *trial, choices ...T) T { return choices[t.rng.IntN(len(choices))] }

// anyEngine mostly leaves the choice to the solver.
func (t *trial) anyEngine() solve.Engine {
	return pick(t, "", "", pick(t, solve.Engines()...))
}

func (t *trial) has(key string) bool { return t.Fields[key] != nil }

// ruledOut lists the words of which the refusal of a request must name one, by the docs. It is empty if the job must be done.
func (t *trial) ruledOut(r request) (words []string) {
	if t.Clash != nil && (!r.distance || t.code.Fields["game"] != nil) {
		return t.Clash
	}
	add := func(applies bool, word string, jobs ...string) {
		if applies && slices.Contains(jobs, r.job) {
			words = append(words, word)
		}
	}
	add(t.Game == "infinite", "infinite", "analyze", "shortest", "all", "kernel", "hardest", "generate", "export", "prove", "import")
	add(t.Game == "infinite" && r.distance, "infinite", r.job)
	add(t.has("costs"), "costs", "closest", "hardest", "generate")
	add(t.Wild(), "goal", "hardest", "generate")
	add(t.has("after") && !t.fromGo, "after", "generate")
	add(t.OnlyWrong, "press", "all")
	add(t.OnlyWrong && t.Game != "ponder" && t.Game != "cross" && !r.distance, "press", "shortest", "export", "prove")
	add(t.Fields["goal"] == "same" && !r.distance, "same", "shard")
	add(t.Numbered() && r.format != "html", t.Game, "show")
	add(r.distance && t.States > 2, "states", "export", "prove")
	add(r.distance && t.code.IsQuantum && t.code.Qubits == 0, "qubit", r.job)
	return words
}

func (t *trial) fieldsFor(r request) object {
	if r.distance {
		return t.code.Fields
	}
	return t.Fields
}

// ask returns the output of a job, or nil if that was rightly refused.
func (t *trial) ask(r request) *outcome {
	t.Helper()
	r.fields = t.fieldsFor(r)
	o := t.way(t, r)
	named := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(o.message), word) })
	}
	switch ruledOut := t.ruledOut(r); {
	case o.exit == 4 || len(o.output) >= maxOutput:
		t.Fatalf("%s: exit %d after %d bytes: %s", o.asked, o.exit, len(o.output), o.message)
	case o.exit != 2 && ruledOut == nil:
		return &o
	case o.exit != 2 || len(o.output) > 0:
		t.Fatalf("%s is not refused before any work: %s%s", o.asked, o.output, o.message)
	case t.States == 2 && t.Clash == nil && named("more than two states"):
		t.Fatalf("%s blames the states: %s", o.asked, o.message)
	case !named(ruledOut...) && (r.engine == "" || !named("engine "+string(r.engine))):
		t.Fatalf("%s is refused, and none of %q is named: %s", o.asked, ruledOut, o.message)
	}
	return nil
}

// that ends the trial unless a claim about an outcome holds.
func (o *outcome) that(holds bool, claim string, values ...any) {
	if o.t.Helper(); !holds {
		o.t.Fatalf("%s: want %s; got exit %d: %.2000s%s", o.asked, fmt.Sprintf(claim, values...), o.exit, o.output, o.message)
	}
}

// A new setting has to be drawn by the oracle, and a new flag has to be given by a job here or be listed as harmless.
func TestEverySettingAndFlagIsCrossed(t *testing.T) {
	drawn := map[string]bool{}
	for seed := range 4000 {
		rng := oracle.Rand(seed)
		for key := range oracle.NewCrossed(rng, 1<<6).Code(rng).Fields {
			drawn[key] = true
		}
	}
	for _, key := range keysOf(reflect.TypeFor[puzzle.Statement]()) {
		if !drawn[key] {
			t.Errorf("the oracle never draws the setting %q", key)
		}
	}
	crossed := strings.Fields(`format engine max-steps max-cost all batch no-answer shard raw model solver coords output
		kernel distance shortest hardest seed steps count unique distinct in-format`)
	// These change how a job runs or how its bytes are decoded, and not what it is asked.
	harmless := strings.Fields("timeout threads progress quiet help encoding keep port")
	known := slices.Concat(slices.Collect(maps.Keys(drawn)), crossed, harmless)
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[a-z]`).FindAllStringSubmatch(string(command(t, nil, "--help").output), -1)
	for _, name := range commands {
		if !strings.Contains("solve hint closest verify prove export import analyze decode generate show serve merge", name[1]) {
			t.Errorf("no job crosses the command %s", name[1])
		}
		help := string(command(t, nil, name[1], "--help").output)
		for _, found := range regexp.MustCompile(`(?m)^  (?:-\w,|   ) --([a-z-]+)`).FindAllStringSubmatch(help, -1) {
			if !slices.Contains(known, found[1]) {
				t.Errorf("no job crosses %s --%s", name[1], found[1])
			}
		}
	}
	if len(commands) < 13 {
		t.Errorf("found only the commands %q", commands)
	}
}

// The product's own table of what each job refuses must be what the docs say, and every row of it must be met.
func TestTheTableOfJobsIsCrossed(t *testing.T) {
	met := map[string]bool{}
	for seed := range 1500 {
		rng := oracle.Rand(seed)
		c := oracle.NewCrossed(rng, 1<<6)
		each := &trial{T: t, Crossed: c}
		p, _, err := questionOf(request{fields: c.Fields})
		for i := 0; err == nil && i < len(scope.Limits); i++ {
			for _, job := range scope.Limits[i].Jobs {
				r := cmp.Or(map[scope.Job]*request{
					scope.Distance: {job: "analyze", distance: true}, scope.Draw: {job: "show"}, scope.Import: {job: "import"},
					scope.ExportDistance: {job: "export", distance: true},
				}[job], &request{job: string(job)})
				refusal := scope.Check(job, p)
				if job == scope.ExportDistance {
					refusal = cmp.Or(scope.Check(scope.Distance, p), refusal)
				}
				if (refusal != nil) != (each.ruledOut(*r) != nil) {
					t.Fatalf("%s of %s: the table says %v, and the docs %q", job, c.Text, refusal, each.ruledOut(*r))
				}
				met[fmt.Sprint(refusal)] = true
			}
		}
	}
	if len(met) != len(scope.Limits)+1 {
		t.Errorf("of %d rows, only these were met: %q", len(scope.Limits), slices.Collect(maps.Keys(met)))
	}
}

// keysOf lists the keys that a struct has in JSON.
func keysOf(object reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(object) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !field.Anonymous && key != "-" {
			keys = append(keys, key)
		}
	}
	return keys
}
