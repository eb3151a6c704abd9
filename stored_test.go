package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"relight/answer"
	"relight/internal/testing/oracle"
)

// storedResults gives the board of each result that some version wrote. The
// files must never be changed. A claim that was proved then must be proved now.
var storedResults = map[string]struct {
	board  []string
	proved bool
}{
	"closest":    {[]string{"--size", "5x5"}, true},
	"count":      {[]string{"--board", "101"}, true},
	"cut":        {[]string{"testdata/ponder-4.txt"}, true},
	"feasible":   {[]string{"--board", "1100011/0000000/0000000/0000000/0000000/1100000/0000000/0000011"}, false},
	"flip":       {[]string{"--board", "3x3:d074191345d1644c17058,798"}, false},
	"label":      {[]string{"testdata/ponder-4.txt"}, true},
	"level":      {nil, true},
	"numbered":   {[]string{"--board", "[#.] (0,1)"}, true},
	"pairs":      {[]string{"--board", "11"}, true},
	"position":   {[]string{"--board", "[000] (0,1) (1,2) (2)", "--start", "132", "--after", "[1]"}, true},
	"search":     {[]string{"--board", "[.##.] (3) (1,3) (2) (2,3)"}, false},
	"settings":   {[]string{"--size", "4x3", "--goal", "1100/0100/0010"}, false},
	"unique":     {[]string{"--size", "4x4"}, true},
	"unsolvable": {[]string{"--board", "111/111/011/111"}, true},
	"weighted":   {[]string{"--board", "10/00"}, true},
}

func TestEveryStoredResultVerifiesAndOpensWhole(t *testing.T) {
	t.Parallel()
	paths := oracle.Must(filepath.Glob("testdata/stored/*"))(t)
	if len(paths) != len(storedResults) {
		t.Errorf("there are %d files, but %d boards", len(paths), len(storedResults))
	}
	for _, path := range paths {
		c := storedResults[strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), "format-1-"), ".json")]
		arguments := append(append([]string{"verify", "--quiet"}, c.board...), path)
		got, err := exec.Command("relight", arguments...).CombinedOutput()
		if err != nil || c.proved && string(got) != "valid, proved\n" {
			t.Errorf("%s: %s (%v)", path, got, err)
		}

		// No field is lost if writing the result again gives the same fields.
		stored := oracle.Must(os.ReadFile(path))(t)
		again := oracle.Must(json.Marshal(oracle.Must(answer.ParseJSON(string(stored)))(t)))(t)
		var before, after any
		err = errors.Join(json.Unmarshal(stored, &before), json.Unmarshal(again, &after))
		if err != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%s is written again as %s (%v)", path, again, err)
		}
	}
}

func TestStoredDistancesVerifyAndStoredShardsMerge(t *testing.T) {
	const steane, costs = "--game matrix testdata/steane.txt ", "--costs 3,1,4,1,5,9,2"
	for name, c := range map[string]struct{ command, want string }{
		"css":              {"verify --distance " + steane + "--css testdata/steane.txt", "valid, proved"},
		"sections":         {"verify --distance " + steane + costs, "valid, proved"},
		"quiet":            {"verify --distance --game classic --size 5x5", "valid, proved"},
		"css-shards":       {"merge --distance " + steane + "--css testdata/steane.txt " + costs, "Distance 7, proven"},
		"generator-shards": {"merge --distance " + steane + "--generator --goal 101", "Distance 4, proven"},
		"quiet-shards":     {"merge --distance --game cross --size 3x3 --locked [(1,2)]", "Distance 4, proven"},
		"priced-shards":    {"merge --game cross --size 3x3 --locked [(1,2)] " + costs + ",6,5", "within the limit of a cost of 30"},
		"numbered-shards":  {"merge " + steane + "--goal 101 --locked [5]", "2 steps, proven"},
	} {
		got, err := exec.Command("relight", append(strings.Fields(c.command), "testdata/stored-jobs/"+name+".json")...).CombinedOutput()
		if err != nil || !strings.Contains(string(got), c.want) {
			t.Errorf("%s: %s (%v)", name, got, err)
		}
	}
}
