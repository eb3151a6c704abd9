package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/base/overtime"
	"relight/internal/scope"
	"relight/internal/search/solver"
)

// ShardError says which of the results given to [Merge] cannot be used.
type ShardError struct {
	// Result is its index in the list.
	Result int
	Err    error
}

func (e *ShardError) Error() string { return fmt.Sprintf("result %d: %v", e.Result+1, e.Err) }
func (e *ShardError) Unwrap() error { return e.Err }

// Merge joins the results of [Shard] into one, after it has replayed each. That is optimal only if every share of
// the same search is there and done. Otherwise it is the best so far, and missing lists the shares to run again.
// A share that is given twice counts once.
//
// A result that cannot be used gives a [ShardError], which wraps [ErrForeignShard] or [ErrInvalidShard].
func Merge(ctx context.Context, q Question, shards []*answer.Result) (r *answer.Result, missing []int, err error) {
	p, err := accept(q, scope.Shard, Options{})
	if err != nil {
		return nil, nil, err
	}
	missing, err = checkShards(ctx, p, shards)
	if err != nil {
		return nil, nil, err
	}
	// Of equally good shards the one with the lowest number is taken, in whatever order they were given.
	shards = slices.SortedStableFunc(slices.Values(shards), func(a, b *answer.Result) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
	d := solver.Draft{Result: *shards[0]}
	d.Shard, d.Label, d.Reason = nil, "", "" // a share's words may say anything
	switch {
	case d.HasPresses():
		d, err = join(ctx, p, d, shards, missing)
	case d.Status == answer.Unknown:
		d.Reason = describeMissing(missing)
	case d.Proof.Kind == answer.Pairs:
		d.Reason = solver.OddPairs
	}
	if err == nil {
		r, err = publish(ctx, p, d)
	}
	if err == nil {
		err = checkPlausible(ctx, q, r)
	}
	if err != nil {
		return nil, nil, err
	}
	return r, missing, nil
}

// checkPlausible gives the checker a second to refute what the shares claim together.
func checkPlausible(ctx context.Context, p Question, r *answer.Result) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	finding, err := Audit(ctx, p, r, AuditOptions{})
	if err == nil && finding.Fault != nil {
		return fault.Invalid("%w: the shares cannot all be true: %w", ErrInvalidShard, finding.Fault)
	}
	return err
}

// rank orders results from the best to the worst.
func rank(r *answer.Result) int64 {
	switch r.Status {
	case answer.Unsolvable:
		return -1
	case answer.Unknown:
		return 1 << 62
	case answer.Optimal:
		return 2 * int64(r.Cost())
	}
	return 2*int64(r.Cost()) + 1
}

// checkShards makes sure that the results are valid shares of one search, and returns those that are not done.
func checkShards(ctx context.Context, p question, shards []*answer.Result) (missing []int, err error) {
	if len(shards) == 0 {
		return nil, fault.Invalid("there are no shards to merge")
	}
	var question, plan string
	var done []bool
	for i, r := range shards {
		if err := checkOneShard(ctx, p, r); err != nil {
			return nil, &ShardError{i, err}
		}
		if i == 0 {
			question = r.Shard.Puzzle
			done = make([]bool, r.Shard.Count)
		}
		if r.Shard.Done {
			plan = cmp.Or(plan, r.Shard.Plan)
		}
		var differs string
		switch {
		case r.Shard.Count != len(done):
			differs = fmt.Sprintf("it is one of %d shares, and the first is one of %d", r.Shard.Count, len(done))
		case r.Shard.Puzzle != question:
			differs = "it has another limit on the steps than the first"
		case r.Shard.Done && r.Shard.Plan != plan:
			differs = "it was cut in another way than those before it, by another engine or version"
		}
		if differs != "" {
			return nil, &ShardError{i, fault.Invalid("%w: %s", ErrForeignShard, differs)}
		}
		done[r.Shard.Index-1] = done[r.Shard.Index-1] || r.Shard.Done
	}
	for i := range done {
		if !done[i] {
			missing = append(missing, i+1)
		}
	}
	return missing, nil
}

func checkOneShard(ctx context.Context, p question, r *answer.Result) error {
	switch {
	case r == nil || r.Shard == nil || r.Kind() == answer.Closest:
		return fault.Invalid("%w: it is a whole result, and no shard", ErrForeignShard)
	case r.Shard.Puzzle != fingerprint(p, r.MaxSteps):
		return fault.Invalid("%w: it is for another board, or other rules", ErrForeignShard)
	case r.Status == "" || r.Shard.Done && r.Shard.Plan == "":
		return fault.Invalid("%w: it lacks its status or its plan", ErrInvalidShard)
	}
	err := checkShard(r.Shard.Index, r.Shard.Count)
	if err == nil {
		_, err = verifyResult(ctx, p, r, answer.XY(p))
	}
	if err != nil && !overtime.IsStop(ctx, err) {
		return fault.Invalid("%w: %w", ErrInvalidShard, err)
	}
	return err
}

// join turns the draft of the best shard into that of them all.
func join(ctx context.Context, q question, d solver.Draft, shards []*answer.Result, missing []int) (solver.Draft, error) {
	presses, reason, err := q.combine(ctx, shards)
	if err != nil {
		return d, classify(ctx, err)
	}
	d.SetPresses(q, presses)
	for _, shard := range shards {
		d.LowerBound = max(d.LowerBound, shard.LowerBound)
	}
	switch {
	case d.LowerBound > d.Cost():
		return d, fault.Invalid("%w: one has a lower bound of %d, but their presses solve the board in %s",
			ErrInvalidShard, d.LowerBound, d.InWords(d.Cost()))
	case len(missing) > 0 && d.Proven():
		return d.Unproven(describeMissing(missing) + ", though one of the others is a proof by itself"), nil
	case len(missing) > 0:
		return d.Unproven(describeMissing(missing)), nil
	case reason == "" && d.Proven():
		return d.ProvenBy(d.Proof.Kind, "the first share does all of this search, and is done"), nil
	case reason == "":
		return d.Unproven(solver.LimitSettled), nil
	case d.Proven() && slices.Contains([]answer.ProofKind{answer.Unique, answer.Cut, answer.Count}, d.Proof.Kind):
		d.Reason = "counting shows that no sequence is shorter" // the checker sees to that
		return d, nil
	}
	return concludeShares(d, shards[0].Shard.Count, reason), nil
}

// concludeShares draws the conclusion from all shares being done.
func concludeShares(d solver.Draft, count int, reason string) solver.Draft {
	switch {
	case d.MaxSteps == nil:
		d.LowerBound = d.Cost()
	case d.Cost() > *d.MaxSteps:
		// Shards look no higher than the limit. Within it they stop at the first solution, which proves nothing.
		d.LowerBound = max(d.LowerBound, *d.MaxSteps+1)
	}
	if d.LowerBound < d.Cost() {
		return d.Unproven(solver.LimitSettled)
	}

	all := fmt.Sprintf("all %d", count)
	if count == 2 {
		all = "both"
	}
	return d.ProvenBy(answer.Search, all+" shares are done, and "+reason)
}

// describeMissing lists shares in the form that a job array takes, as in "2,5-7".
func describeMissing(missing []int) string {
	var runs []string
	for i := 0; i < len(missing); {
		end := i + 1
		for end < len(missing) && missing[end] == missing[end-1]+1 {
			end++
		}
		run := strconv.Itoa(missing[i])
		if end > i+1 {
			run += "-" + strconv.Itoa(missing[end-1])
		}
		runs = append(runs, run)
		i = end
	}
	if len(missing) == 1 {
		return "share " + runs[0] + " is missing or unfinished"
	}
	return "shares " + strings.Join(runs, ",") + " are missing or unfinished"
}
