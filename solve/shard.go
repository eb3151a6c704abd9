package solve

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/internal/rule/finite"
	"relight/internal/scope"
	"relight/internal/search/engine"
	"relight/puzzle"
)

// maxShards is far above the tasks of any job array.
const maxShards = 1 << 20

const allInFirstShard = "the first shard does all of this search"

// Shard does one of count shares of the search that [Solve] would make; index counts from 1. The shares may run
// on different machines, with the same Engine and MaxSteps, and [Merge] joins their results.
//
// The engines [Branch], [Sweep], [Clusters] and [Infosets] share their work. With any other, the first shard does it all.
// The result is true by itself, but its lower bound is only what holds without the other shares.
// Under [puzzle.GoalSame] there are no shards, and that is an error.
func Shard(ctx context.Context, q Question, index, count int, options Options) (*answer.Result, error) {
	asked, err := accept(q, scope.Shard, options)
	if err := cmp.Or(err, checkShard(index, count)); err != nil {
		return nil, err
	}
	// Where a search of orders or states follows that of the engines, there are no shares.
	p, isPuzzle := q.(*puzzle.Puzzle)
	shared := !isPuzzle || finite.StepsAreKnown(p)
	if shared {
		options.shard = engine.Shard{Index: index - 1, Count: count}
	}
	d := unknown(allInFirstShard)
	d.MaxSteps = options.MaxSteps
	if shared || index == 1 {
		if d, err = asked.minimum(ctx, options); err != nil {
			return nil, err
		}
	}

	_, settled := d.Within()
	d.Shard = &answer.Shard{Index: index, Count: count, Puzzle: fingerprint(asked, options.MaxSteps)}
	if d.Share.Done || d.Status == answer.Unsolvable || !shared && (index > 1 || settled || d.Proven()) {
		// A search that is not cut into shares has the empty plan.
		d.Shard.Done, d.Shard.Plan = true, shortHex(sha256.Sum256(d.Share.Plan))
	}
	switch {
	case !d.Share.Done || d.Proven() || settled:
	case d.Share.Shared:
		d.Reason = fmt.Sprintf("share %d of %d is done, and the proof needs them all", index, count)
	default:
		d.Reason = allInFirstShard
	}
	return publish(ctx, asked, d)
}

func checkShard(index, count int) error {
	if count < 1 || count > maxShards || index < 1 || index > count {
		return fault.Invalid("there is no share %d of %d: shares count from 1, and there are at most %d",
			index, count, maxShards)
	}
	return nil
}

// fingerprint stands for a question with any limit.
func fingerprint(q question, maxSteps *int) string {
	question := q.identity()
	if maxSteps != nil {
		question = fmt.Appendln(question, *maxSteps)
	}
	return shortHex(sha256.Sum256(question))
}

func shortHex(sum [sha256.Size]byte) string { return hex.EncodeToString(sum[:16]) }
