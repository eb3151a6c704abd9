// Package infosets searches any coset through its information sets: sets of coordinates
// whose values determine a solution. The method is Brouwer and Zimmermann's.
//
// Round r of a set weighs the solutions that have just r ones in it, counting from 0. A solution that
// is still unseen has at least as many ones in each set as that set has had rounds. If the sets are
// disjoint, the number of all the rounds is therefore a lower bound on its weight. If they overlap, a
// one counts once for each set that holds it, and the bound is the fewest coordinates that can be
// counted so often. No cost is below the weight, so the bound holds for every objective.
//
// A round wants only the solutions that also have few ones outside the set. Package meet finds those
// without weighing all the others, and the fewer ones it has to allow, the quicker it is. So the proof
// goes in stages, each of which rules out the weights up to a higher limit. That finds a short solution
// early, however poor the guess was, and a search that is stopped keeps the bound of its last stage.
package infosets

import (
	"context"
	"math"

	"relight/internal/algebra/problem"
	"relight/internal/base/poll"
	"relight/internal/search/engine"
)

// Tuning. All seconds are estimates for one core.
const (
	// maxSets is far more than the rounds of a coset that long could make use of in time.
	maxSets = 1024
	// fewSets may be used even if they cover each coordinate many times.
	fewSets = 16
	// foreverSeconds is where the estimates stop counting.
	foreverSeconds = 1e30

	// maxCoordinates keeps the work between two looks at the context to a fraction of a second.
	maxCoordinates = 1 << 22
	// planningShare of the rival's time is the most that planning may take.
	planningShare = 0.1
	// boundSeconds is the rival above which a plan is offered for the sake of its bounds.
	boundSeconds = 0.1
	// Choosing sets ahead may take a share of the work that it is for, up to a limit.
	preparingShare      = 0.05
	maxPreparingSeconds = 0.02
	// maxAttempts at disjoint sets nearly always succeed, if a third of them do.
	maxAttempts = 8

	// The first stage takes about firstStageSeconds, and each further one stageGrowth times as long as the
	// one before. A stage is left out if the last would take only lastStageGrowth times as long.
	firstStageSeconds = 1e-3
	stageGrowth       = 3
	lastStageGrowth   = 12
	// stagingCost is about the time of all the stages, as a multiple of the last.
	stagingCost = 1.2
	// noticeableSeconds is the least work whose progress is worth reporting.
	noticeableSeconds = 0.1

	// decodingShare of a round's time is spent on decoding before it. Every shard repeats that work.
	decodingShare = 0.01
	// decoders is the number of walks that share this time. Each lasts between the two limits.
	decoders           = 8
	maxDecodingSeconds = 1000
	minDecodingSeconds = 1e-4
)

// Engine is the engine "infosets".
type Engine struct{}

// Plan implements [engine.Engine].
func (Engine) Plan(ctx context.Context, p *problem.Binary, r engine.Request) (*engine.Plan, error) {
	if p.Part == nil || p.Costs != nil || p.Base.Len() > maxCoordinates || planningSeconds(p) > planningShare*r.Rival {
		return nil, nil
	}
	m := newSets(p, r.All)
	if m.seconds(r.Wanted) < r.Rival { // real sets can only do worse than the even ones that this supposes
		err := newSchedule(m, r.Wanted).chooseSets(ctx, r.Rival)
		if err != nil {
			return nil, nil
		}
	}
	seconds := m.seconds(r.Wanted)
	if poll.Err(ctx) != nil || seconds > r.Rival && r.Rival < boundSeconds {
		return nil, nil
	}
	seconds = min(seconds*stagingCost, math.MaxFloat64)
	// The sets are chosen anew, so that a plan which waits holds no memory, and so that the tasks do not
	// depend on the rival.
	run := func(ctx context.Context, s *engine.Search) error { return newProof(s, r.Wanted).run(ctx) }
	return &engine.Plan{Seconds: seconds, Run: run, Progressive: true, Shardable: true}, nil
}

// planningSeconds estimates the least time that a plan takes: to copy the basis, and to price the rounds.
func planningSeconds(p *problem.Binary) float64 {
	return 1e-4 + 1e-9*float64(p.Base.Len())*(20+float64(p.Nullity())/16)
}
