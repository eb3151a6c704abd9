package solve

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"relight/answer"
	"relight/internal/rule/finite"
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
// Under [puzzle.GoalSame] there are no shards, and the error is [ErrUnsuitedEngine].
func Shard(ctx context.Context, p *puzzle.Puzzle, index, count int, options Options) (*answer.Result, error) {
	if err := check(p, options); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkShard(index, count), checkShardable(p)); err != nil {
		return nil, err
	}

	// Where a search of orders or states follows that of the engines, there are no shares.
	shared := finite.StepsAreKnown(p)
	if shared {
		options.shard = engine.Shard{Index: index - 1, Count: count}
	}
	d := unknown(allInFirstShard)
	d.MaxSteps = options.MaxSteps
	if shared || index == 1 {
		var err error
		if d, err = minimum(ctx, p, options); err != nil {
			return nil, err
		}
	}

	_, settled := d.Within()
	d.Shard = &answer.Shard{Index: index, Count: count, Puzzle: fingerprint(p, options.MaxSteps)}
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
	return publish(p, d)
}

func checkShard(index, count int) error {
	if count < 1 || count > maxShards || index < 1 || index > count {
		return fmt.Errorf("there is no share %d of %d: shares count from 1, and there are at most %d",
			index, count, maxShards)
	}
	return nil
}

func checkShardable(p *puzzle.Puzzle) error {
	if p.Settings().Goal == puzzle.GoalSame && p.Code() == nil {
		return engine.Unsuited("the goal same is a search for each colour, so give each colour shards of its own")
	}
	return nil
}

// fingerprint stands for a question: the board, the rule, the goal and any limit. Stored shards are compared with
// it, so what it hashes must not change.
func fingerprint(p *puzzle.Puzzle, maxSteps *int) string {
	s := p.Settings()
	question := fmt.Appendln(nil, s.Game, s.Press, s.Wrap, s.Pattern, p.Start().String(), p.Goal().String())
	if wiring, ok := p.Rule().(puzzle.Wiring); ok {
		question = fmt.Appendln(question, wiring.Toggles)
	}
	if p.States() > 2 {
		question = fmt.Appendln(question, p.States(), "states")
	}
	if s.Costs != "" || !p.Plain() {
		question = fmt.Appendln(question, s.Inside, s.Costs, s.Locked)
	}
	if code := p.Code(); code != nil {
		question = fmt.Appendln(question, "distance", code.CSS != nil, code.Generator)
		if code.Second() != nil {
			question = fmt.Appendln(question, code.Second().Rows())
		}
	}
	if maxSteps != nil {
		question = fmt.Appendln(question, *maxSteps)
	}
	return shortHex(sha256.Sum256(question))
}

func shortHex(sum [sha256.Size]byte) string { return hex.EncodeToString(sum[:16]) }
