package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/base/fault"
	"relight/solve"
)

var mergeCommand = command{
	name: "merge", arguments: "BOARD RESULT...",
	summary: "join the shards of a search into one result",
	details: `Replays the results of solve --shard, and prints the best. That is proven minimal only if
every share of the same search is there and done; otherwise it names those that are missing.
A file may hold several results, and without --game they may name the rules.`,
	examples: []string{
		"for i in 1 2 3; do relight solve --size 9x9 --shard $i/3; done | relight merge --size 9x9 -",
	},
	declare: func(flags *pflag.FlagSet) action {
		m := merger{puzzle: declarePuzzleFlags(flags), format: declareResultFormat(flags)}
		m.puzzle.declareCode(flags, asksDistance)
		return m.run
	},
}

type merger struct {
	puzzle *puzzleFlags
	format *resultFormat

	shards []*answer.Result
	names  []string // where each came from
}

func (m *merger) run(ctx context.Context, c *console, arguments []string) error {
	boards := 0
	if m.puzzle.startsWithBoard(ctx, c, arguments) {
		boards = 1
	}
	if len(arguments) <= boards {
		return errors.New("merge needs BOARD, and the results of solve --shard")
	}
	request, err := m.puzzle.request(ctx, c, arguments[:boards])
	if err != nil {
		return err
	}
	for _, path := range arguments[boards:] {
		if err := m.readShards(ctx, c, path); err != nil {
			return err
		}
	}
	if len(m.shards) == 0 {
		return exit{exitStopped, errors.New("no share has a whole result yet")}
	}
	request.Answer = m.shards[0]
	l, err := c.load(ctx, request)
	if err != nil {
		return err
	}
	if err := l.CheckRecord(m.shards[0]); err != nil {
		return fault.Errorf("%s: %w", m.names[0], err)
	}
	if l.Code == nil {
		if err := m.format.check(l.Puzzle); err != nil {
			return err
		}
	}
	r, _, err := solve.Merge(ctx, l.Question(), m.shards)
	if unusable, ok := errors.AsType[*solve.ShardError](err); ok {
		return fmt.Errorf("%s: %w", m.names[unusable.Result], unusable.Err)
	}
	if err != nil {
		return err
	}
	if r.Kind() == answer.Distance && r.Status != answer.Unknown {
		c.sayVerdict(l, r, r.Verdict(l.Notation))
		found := distanceOf(l, r)
		if found.unproven != "" {
			found.unproven = "Send those shares again."
		}
		return c.printFindings([]finding{{fields: headerOf(l.Code)}, found}, *m.format)
	}
	if err := c.printResult(l, r, *m.format); err != nil {
		return err
	}
	return exit{code: codeOfResult(r)}
}

// readShards reads the results in a file, which may be the output of several shards one after another, with lines of
// a log between them. A shard that was killed leaves its result empty or cut off, and that is no error: its share is
// simply missing.
func (m *merger) readShards(ctx context.Context, c *console, path string) error {
	name, content, err := c.readAnswer(ctx, path)
	if err != nil {
		return err
	}
	objects, cutOff := resultsIn(content)
	switch {
	case cutOff || strings.TrimSpace(content) == "":
		c.say(name + ": skipped a result that is empty or cut off")
	case len(objects) == 0:
		return fmt.Errorf("%s: not a JSON result", name)
	}

	for i, object := range objects {
		place := name
		if len(objects) > 1 {
			place = fmt.Sprintf("%s, result %d", name, i+1)
		}
		r, err := answer.ParseJSON(object)
		if err == nil {
			err = r.Settings.Check()
		}
		if err != nil {
			return fmt.Errorf("%s: not a JSON result: %w", place, err)
		}
		m.shards, m.names = append(m.shards, r), append(m.names, place)
	}
	return nil
}

// resultsIn returns the whole JSON objects in a text that have a status, and reports whether any other is broken.
func resultsIn(text string) (objects []string, broken bool) {
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			return objects, broken
		}
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		var fields struct{ Status json.RawMessage }
		end := start + 1 // the next result may begin anywhere in a broken one
		if decoder.Decode(&fields) != nil {
			broken = true
		} else {
			end = start + int(decoder.InputOffset())
		}
		if fields.Status != nil {
			objects = append(objects, text[start:end])
		}
		text = text[end:]
	}
}
