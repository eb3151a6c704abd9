package crossing

// What each job must answer.

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"relight/encode"
	"relight/internal/testing/oracle"
	"relight/level"
	"relight/solve"
)

var allJobs = map[string]func(*trial){
	"solve": solveJob, "limit": limitJob, "hint": hintJob, "closest": closestJob, "analyze": analyzeJob,
	"shortest": shortestJob, "all": allJob, "kernel": kernelJob, "distance": distanceJob, "hardest": hardestJob,
	"generate": generateJob, "shards": shardJob, "export": exportJob, "prove": proveJob, "show": showJob,
	"list": listJob,
}

// isProven insists on a result that is true and settles its question, and that verify proves again.
func (t *trial) isProven(o *outcome, ofDistance bool) reply {
	t.Helper()
	r := o.reply()
	o.that(t.falsehood(r, ofDistance) == "", "a true result, but this is false: %s", t.falsehood(r, ofDistance))
	o.that(r.Status == "optimal" || r.Status == "unsolvable" || r.DistanceExact != nil && *r.DistanceExact, "a proof")
	o.that(!t.has("costs") || r.Presses == nil || r.Cost != nil, "a cost")
	o.that((r.PressNames != nil) == (t.Names != nil && (r.Presses != nil || r.Word != nil)), "names just where the presses have them")
	if r.Wrong != nil && t.OnlyWrong { // its question has free presses
		return r
	}
	checked := t.ask(request{job: "verify", distance: ofDistance, input: o.output})
	report := checked.reply()
	// With more states, the checker has no search for these two.
	beyondReach := t.States > 2 && (ofDistance || r.Wrong != nil)
	checked.that(report.Valid && (report.Claim == "proved" || beyondReach), "a proof of %s", o.output)
	return r
}

func solveJob(t *trial) {
	o := t.ask(request{job: "solve", engine: t.anyEngine()})
	if o == nil {
		return
	}
	t.isProven(o, false)
	o.exits(map[bool]int{true: 0, false: 1}[t.solvable()])
	if solver := pick(t, "", "", "", "cadical", "cryptominisat5", "clasp"); solver != "" &&
		oracle.Uses(solver) && t.ruledOut(request{job: "export"}) == nil {
		checked := t.ask(request{job: "verify", input: o.output, solver: solver})
		checked.that(checked.reply().Valid && checked.reply().Claim != "unchecked", "that %s confirms %s", solver, o.output)
	}
}

// listJob gives verify any solution as a bare list.
func listJob(t *trial) {
	o := t.ask(request{job: "solve"})
	if o == nil || !t.solvable() || t.fromGo {
		return
	}
	presses := o.reply().Presses
	if len(presses) > 0 && !t.OnlyWrong && t.Game != "infinite" {
		presses = append(presses, slices.Repeat(presses[:1], t.rng.IntN(2)*t.States)...)
	}
	list := toJSON(presses)
	if t.Names != nil {
		list = toJSON(t.namesOf(presses))
	} else if t.NumbersPresses() && len(presses) == t.Presses() || 2*len(presses) == t.Presses() {
		return // it could be a grid
	}
	checked := t.ask(request{job: "verify", input: list})
	r, isBest := checked.reply(), t.Play(presses).Cost == t.truth.Least
	checked.that(r.Valid && checked.exit == 0 && (r.Claim == "proved") == isBest, "a proof just for a minimum, of %s", list)
	checked.that(isBest || t.Play(r.Better).Wrong == 0 && t.Play(r.Better).Cost == t.truth.Least, "a best solution")
}

func limitJob(t *trial) {
	limit := max(t.truth.Least-t.rng.IntN(2), 0)
	if o := t.ask(request{job: "solve", engine: t.anyEngine(), limit: &limit}); o != nil {
		r, within := o.reply(), t.solvable() && t.truth.Least <= limit
		o.that(t.falsehood(r, false) == "" && cmp.Or(r.WithinSteps, r.WithinCost) != nil, "that the limit is settled")
		o.exits(map[bool]int{true: 0, false: 1}[within])
	}
}

func hintJob(t *trial) {
	o := t.ask(request{job: "hint", engine: t.anyEngine()})
	if o == nil {
		return
	}
	r := o.reply()
	if r.Presses != nil {
		o.that(t.falsehood(r, false) == "", "a true result")
	}
	if !t.solvable() {
		o.that(r.Status == "unsolvable" && r.Next == nil, "no hint")
		return
	}
	o.that(r.Status == "optimal" && *cmp.Or(r.Cost, r.Steps) == t.truth.Least && *r.LowerBound == t.truth.Least, "the minimum")
	if r.Next != nil && t.Game != "infinite" {
		left := t.Mixed.After(r.Next).Truth().Least
		o.that(t.Play([]any{r.Next}).Legal && t.Play([]any{r.Next}).Cost+left == t.truth.Least, "a press that begins a best solution")
	}
}

func closestJob(t *trial) {
	if o := t.ask(request{job: "closest", engine: t.anyEngine()}); o != nil {
		o.that(t.isProven(o, false).Wrong != nil, "a closest state")
		o.exits(0)
	}
}

func analyzeJob(t *trial) {
	if o := t.ask(request{job: "analyze"}); o != nil {
		r := o.reply()
		o.that(r.Solvable == t.solvable() && r.Solutions == fmt.Sprint(t.truth.Solutions), "%d solutions", t.truth.Solutions)
		o.that(t.States > 2 || 1<<*r.Nullity == t.truth.Quiet && t.truth.Quiet<<*r.Rank == t.truth.Sets, "the true rank")
	}
}

func shortestJob(t *trial) {
	if o := t.ask(request{job: "shortest", engine: t.anyEngine()}); o != nil {
		r := o.reply()
		o.that(r.CountExact && r.Count == fmt.Sprint(t.truth.Optima), "%d optima", t.truth.Optima)
		o.that((r.Cost != nil) == (t.has("costs") && t.solvable()), "a cost just where there are costs")
		o.that(!t.solvable() || *cmp.Or(r.Cost, r.Steps) == t.truth.Least && *r.Steps <= t.States*t.Presses()+4, "the minimum")
	}
}

func allJob(t *trial) {
	o := t.ask(request{job: "all", engine: t.anyEngine()})
	if o == nil {
		return
	}
	sets := map[string]bool{}
	for _, r := range o.replies() {
		o.that(t.falsehood(r, false) == "" && r.Status != "feasible", "true results")
		sets[fmt.Sprint(t.Play(r.Presses).Counts)] = true
	}
	o.that(len(sets) == max(t.truth.Optima, 1) && len(o.replies()) == len(sets), "each of %d optima once", t.truth.Optima)
}

func kernelJob(t *trial) {
	o := t.ask(request{job: "kernel"})
	if o == nil {
		return
	}
	sums := map[string][]any{fmt.Sprint(t.Play(nil).Counts): nil}
	for _, generator := range o.reply().Kernel {
		for range t.States - 1 {
			for _, presses := range slices.Collect(maps.Values(sums)) {
				played := t.Unrestricted().Play(slices.Concat(presses, generator))
				o.that(played.Legal && !played.Changes, "quiet patterns")
				if _, known := sums[fmt.Sprint(played.Counts)]; !known {
					sums[fmt.Sprint(played.Counts)] = slices.Concat(presses, generator)
				}
			}
		}
	}
	o.that(len(sums) == t.truth.Quiet, "generators of all %d quiet patterns", t.truth.Quiet)
}

func distanceJob(t *trial) {
	// The engines each have their own way to leave out the empty set, and presses that cannot be made.
	for _, engine := range []solve.Engine{"", pick(t, solve.Engines()...), pick(t, solve.Treewidth, solve.Clusters)} {
		if o := t.ask(request{job: "analyze", distance: true, engine: engine}); o != nil {
			r := t.isProven(o, true)
			o.that((r.Side != "") == (t.code.Fields["css"] != nil) && (r.Side+r.Pauli != "") == t.code.IsQuantum, "a side or a Pauli string")
			o.exits(0)
		}
	}
	limit := max(t.code.Distance-t.rng.IntN(2), 0)
	if o := t.ask(request{job: "analyze", distance: true, limit: &limit}); o != nil {
		r, within := o.reply(), t.code.Distance == limit
		o.that(t.falsehood(r, true) == "" && cmp.Or(r.WithinSteps, r.WithinCost) != nil, "a true answer on the limit")
		o.exits(map[bool]int{true: 0, false: 1}[within])
	}
}

func hardestJob(t *trial) {
	o := t.ask(request{job: "hardest"})
	if o == nil {
		return
	}
	r, pars := o.reply(), t.Pars()
	most := slices.Max(slices.Collect(maps.Values(pars)))
	o.that(r.Hardest == most && r.HardestBound == most && pars[r.HardestBoard] == most, "a board of %d steps", most)
	counts := make([]int, most+1)
	for _, par := range pars {
		counts[par]++
	}
	o.that(len(r.BoardsBySteps) == 0 || fmt.Sprint(r.BoardsBySteps) == fmt.Sprint(counts), "the counts %v", counts)
}

func generateJob(t *trial) {
	pack := level.Pack{Count: 3, Seed: t.rng.Uint64N(100), Distinct: t.rng.IntN(3) == 0}
	pack.Unique = t.rng.IntN(3) == 0 && t.ruledOut(request{job: "shortest"}) == nil
	if lowest := t.rng.IntN(4); lowest > 0 {
		pack.Steps = &level.StepRange{First: lowest, Last: lowest + 2}
	}
	o := t.ask(request{job: "generate", pack: pack})
	if o == nil {
		return
	}
	pars, levels := t.Pars(), o.replies()
	for i, r := range levels {
		par, solvable := pars[r.Board]
		o.that(solvable && r.Status == "optimal" && *r.Steps == par, "levels with their true pars")
		o.that(!pack.Unique || t.From(r.Board).Truth().Optima == 1, "levels with one shortest solution")
		o.that(!pack.Distinct || !slices.ContainsFunc(levels[:i], func(other reply) bool { return other.Board == r.Board }), "no repeats")
	}
	most := slices.Max(slices.Collect(maps.Values(pars)))
	allExist := !pack.Unique && !pack.Distinct && (pack.Steps == nil || pack.Steps.Last <= most)
	o.that(len(levels) == pack.Count && o.exit != 3 || len(levels) < pack.Count && o.exit == 3 && !allExist, "all the boards that exist")
	if len(levels) > 0 && t.fromGo { // once is enough
		t.crossPack(o.output, levels)
	}
}

func shardJob(t *trial) {
	r := request{job: "shard", distance: t.rng.IntN(3) == 0, engine: t.anyEngine()}
	var shards []byte
	for r.share = 1; r.share <= 2; r.share++ {
		o := t.ask(r)
		if o == nil {
			return
		}
		o.that(t.falsehood(o.reply(), r.distance) == "", "a share that is true by itself")
		shards = append(shards, o.output...)
	}
	t.isProven(t.ask(request{job: "merge", distance: r.distance, input: shards}), r.distance)
}

func (t *trial) least(ofDistance bool) (cost int, exists bool) {
	if ofDistance {
		return t.code.Distance, t.code.Distance >= 0
	}
	return t.truth.Least, t.solvable()
}

func exportJob(t *trial) {
	r := request{job: "export", format: string(pick(t, encode.Formats()...)), raw: t.rng.IntN(2) == 0, distance: t.rng.IntN(4) == 0}
	least, exists := t.least(r.distance)
	if !encode.Format(r.format).HasObjective() || t.rng.IntN(2) == 0 {
		r.limit = new(max(least-t.rng.IntN(2), 0))
		exists = exists && least <= *r.limit
	}
	o := t.ask(r)
	if o == nil {
		return
	}
	model, err := readModel(r.format, string(o.output))
	o.that(err == nil, "a file that any solver reads (%v)", err)
	if !r.distance {
		stated := command(t, statedIn(o.output), "solve", "--format", "json")
		again := stated.reply()
		stated.that(t.falsehood(again, false) == "" && again.Status != "feasible", "that the comments of %s state the puzzle", o.asked)
	}
	values, optimum := model.minimise()
	o.that((values != nil) == exists, "a model that has a solution: %t", exists)
	o.that(!exists || !encode.Format(r.format).HasObjective() || optimum == least, "the optimum %d, not %d", least, optimum)
	if !exists || r.distance {
		return
	}
	output := []byte("s SATISFIABLE\nv")
	for v, value := range values[1:] {
		output = fmt.Appendf(output, " %d", (v+1)*(2*min(value, 1)-1))
	}
	imported := t.ask(request{job: "import", input: append(output, " 0\n"...)})
	imported.that(t.falsehood(imported.reply(), false) == "" && imported.reply().Status == "optimal", "the minimum")
}

func proveJob(t *trial) {
	r := request{job: "prove", distance: t.rng.IntN(4) == 0}
	o := t.ask(r)
	least, exists := t.least(r.distance)
	if o == nil || o.exit == 3 && r.distance && !exists { // the prover has no method for a code with no word
		return
	}
	o.exits(0)
	model, err := readModel("opb", string(o.output))
	o.that(err == nil, "a model that any solver reads (%v)", err)
	values, optimum := model.minimise()
	o.that((values != nil) == exists && (!exists || optimum == least), "a model whose optimum is %d, not %d", least, optimum)
	if oracle.Uses("clasp") && !exists { // its verdict is not judged, as version 3.3 can miss that an equation has no solution
		clasp := exec.Command("clasp")
		clasp.Stdin = bytes.NewReader(o.output)
		verdict, _ := clasp.Output() // the verdict is judged
		o.that(bytes.Contains(verdict, []byte("\ns ")), "that clasp reads it: %s", verdict)
	}
	if !oracle.Uses("veripb") || t.rng.IntN(3) > 0 {
		return
	}
	checker := exec.Command("veripb", "model.opb", "proof.pbp")
	checker.Dir = t.TempDir()
	for i, text := range [][]byte{o.output, o.proof} {
		oracle.Must(0, os.WriteFile(filepath.Join(checker.Dir, checker.Args[i+1]), text, 0o666))(t)
	}
	verdict, _ := checker.CombinedOutput() // the verdict is judged
	bound := map[bool]string{true: fmt.Sprint(least), false: "INF"}[exists]
	o.that(strings.Contains(string(verdict), "s VERIFIED BOUNDS "+bound+" <= obj <= "+bound), "that VeriPB accepts it: %s", verdict)
}

func showJob(t *trial) {
	r := request{job: "show", format: pick(t, "text", "svg", "png", "html"), noAnswer: t.rng.IntN(3) == 0}
	if solved := t.ask(request{job: pick(t, "solve", "solve", "closest")}); solved != nil && !t.OnlyWrong && t.rng.IntN(4) > 0 {
		r.input = solved.output
	}
	if o := t.ask(r); o != nil {
		mark := map[string]string{"text": "\n", "svg": "</svg>", "png": "IEND", "html": "</html>"}[r.format]
		o.that(o.exit == 0 && bytes.Contains(o.output, []byte(mark)), "a whole picture")
	}
}
