package solve_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

// shardsOf runs every share, and passes each result through JSON as a user's would.
func shardsOf(t *testing.T, p solve.Question, count int, options solve.Options) (shards []*answer.Result) {
	t.Helper()
	for index := 1; index <= count; index++ {
		options.Threads = index % 2
		r, err := solve.Shard(t.Context(), p, index, count, options)
		if err != nil || !r.Shard.Done {
			t.Fatalf("share %d of %d: %+v (%v)", index, count, r, err)
		}
		shards = append(shards, oracle.Must(answer.ParseJSON(string(oracle.Must(json.Marshal(r))(t))))(t))
	}
	return shards
}

func merged(t *testing.T, p solve.Question, shards []*answer.Result) (*answer.Result, []int) {
	t.Helper()
	r, missing, err := solve.Merge(t.Context(), p, shards)
	if err != nil {
		t.Fatal(err)
	}
	return r, missing
}

func TestShardsProveWhatOneRunDoes(t *testing.T) {
	t.Parallel()
	holed := oracle.RandomBoard(oracle.Rand(1), 27, 27, 0, 0.004)
	lit := puzzle.Settings{Game: puzzle.Classic, Press: puzzle.PressOn}
	for seed, c := range []struct {
		p      *puzzle.Puzzle
		engine solve.Engine
	}{
		{oracle.Blank(35, 33, puzzle.Off, puzzle.Settings{}), solve.Auto},
		{oracle.Must(puzzle.New(holed, cross))(t), solve.Branch},
		{oracle.Blank(12, 7, puzzle.Off, puzzle.Settings{}), solve.Auto},
		{oracle.Blank(13, 15, puzzle.Off, cross), solve.Sweep},
		{oracle.Blank(49, 49, puzzle.Off, lamps), solve.Sweep}, // two parts
		{oracle.Blank(9, 9, puzzle.Off, classic), solve.Infosets},
		{oracle.Blank(30, 30, puzzle.Off, classic), solve.Quarters},
		{oracle.Blank(5, 5, puzzle.Off, classic), solve.PB},
		{oracle.Blank(3, 3, puzzle.Off, classic), solve.Auto},
		{oracle.Blank(4, 4, puzzle.Off, lit), solve.Auto},
	} {
		p := randomSolvable(t, c.p, oracle.Rand(seed))
		want := minimum(t, p, solve.Options{})
		shards := shardsOf(t, p, 3, solve.Options{Engine: c.engine})
		for _, shard := range shards {
			if shard.LowerBound > want {
				t.Errorf("case %d: %s; the minimum is %d", seed, shard.Verdict(answer.XY(p)), want)
			}
		}
		slices.Reverse(shards)
		if r, missing := merged(t, p, shards); r.Status != answer.Optimal || len(r.Presses) != want || missing != nil {
			t.Errorf("case %d: %s; want %d", seed, r.Verdict(answer.XY(p)), want)
		}
		for limit := max(want-2, 0); limit <= want; limit++ {
			r, _ := merged(t, p, shardsOf(t, p, 2, solve.Options{Engine: c.engine, MaxSteps: &limit}))
			if within, settled := r.Within(); !settled || within != (limit == want) || r.LowerBound > want {
				t.Errorf("case %d: %s; the minimum is %d", seed, r.Verdict(answer.XY(p)), want)
			}
		}
	}
}

func TestEveryShardProvesAnOnlySolution(t *testing.T) {
	p := oracle.Parse("010", classic)
	for _, shard := range shardsOf(t, p, 2, solve.Options{}) {
		if shard.Status != answer.Optimal || len(shard.Presses) != 3 {
			t.Errorf("got %s, want 3 steps", shard.Verdict(answer.XY(p)))
		}
	}
}

func TestShardsOfSearchesThatAreNotShared(t *testing.T) {
	for want, p := range map[answer.Status]*puzzle.Puzzle{
		answer.Optimal:    oracle.Parse("11011", infinite),
		answer.Unsolvable: oracle.Parse("111/111/011/111", puzzle.Settings{}),
	} {
		if r, _ := merged(t, p, shardsOf(t, p, 2, solve.Options{})); r.Status != want {
			t.Errorf("got %s, want %s", r.Verdict(answer.XY(p)), want)
		}
	}
}

func TestMergeNamesWhatIsMissing(t *testing.T) {
	p := randomSolvable(t, oracle.Blank(31, 31, puzzle.Off, cross), oracle.Rand(1))
	s := shardsOf(t, p, 5, solve.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	stopped := oracle.Must(solve.Shard(ctx, p, 2, 5, solve.Options{}))(t)
	for reason, shards := range map[string][]*answer.Result{
		"share 5 is missing":       s[:4],
		"shares 1,3-5 are missing": {s[1], s[1], s[1], s[1], s[1]},
		"share 2 is missing":       {s[0], stopped, s[2], s[3], s[4]},
		"shares 1-5 are missing":   {stopped},
		"all 5 shares are done":    {s[0], s[1], stopped, s[2], s[3], s[4], s[4]},
	} {
		r, missing := merged(t, p, shards)
		if !strings.HasPrefix(r.Reason, reason) || (r.Status == answer.Optimal) != (missing == nil) || r.Shard != nil {
			t.Errorf("want %q: %s, missing %v", reason, r.Verdict(answer.XY(p)), missing)
		}
		if missing != nil && r.LowerBound > s[0].LowerBound {
			t.Errorf("%q: the lower bound rose to %d", reason, r.LowerBound)
		}
	}
}

func TestMergeRefusesForeignAndInvalidShards(t *testing.T) {
	like := oracle.Blank(13, 13, puzzle.Off, cross)
	p := randomSolvable(t, like, oracle.Rand(1))
	own := shardsOf(t, p, 2, solve.Options{})
	spoilt := func(spoil func(*answer.Result)) *answer.Result {
		r := shardsOf(t, p, 2, solve.Options{})[1]
		spoil(r)
		return r
	}
	for name, c := range map[string]struct {
		second *answer.Result
		want   error
	}{
		"board":   {shardsOf(t, randomSolvable(t, like, oracle.Rand(2)), 2, solve.Options{})[1], solve.ErrForeignShard},
		"count":   {shardsOf(t, p, 3, solve.Options{})[1], solve.ErrForeignShard},
		"engine":  {shardsOf(t, p, 2, solve.Options{Engine: solve.Sweep})[1], solve.ErrForeignShard},
		"limit":   {shardsOf(t, p, 2, solve.Options{MaxSteps: new(5)})[1], solve.ErrForeignShard},
		"whole":   {mustSolve(t, p, solve.Options{}), solve.ErrForeignShard},
		"presses": {spoilt(func(r *answer.Result) { r.Presses = r.Presses[1:] }), solve.ErrInvalidShard},
		"index":   {spoilt(func(r *answer.Result) { r.Shard.Index = 3 }), solve.ErrInvalidShard},
		"plan":    {spoilt(func(r *answer.Result) { r.Shard.Plan = "" }), solve.ErrInvalidShard},
	} {
		_, _, err := solve.Merge(t.Context(), p, []*answer.Result{own[0], c.second})
		if blamed, ok := errors.AsType[*solve.ShardError](err); !ok || blamed.Result != 1 || !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// The file is never written again: shards that users have kept must still fit their board.
func TestStoredShardsStillMerge(t *testing.T) {
	var shards []*answer.Result
	for line := range strings.Lines(string(oracle.Must(os.ReadFile("testdata/stored-shards.json"))(t))) {
		shards = append(shards, oracle.Must(answer.ParseJSON(line))(t))
	}
	r, _ := merged(t, oracle.Blank(5, 5, puzzle.On, classic), shards)
	if r.Status != answer.Optimal || len(r.Presses) != 15 {
		t.Errorf("got %+v", r)
	}
}
