package puzzle_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"relight/internal/testing/oracle"
	"relight/puzzle"
)

func TestFieldsBesideTheCells(t *testing.T) {
	settings := puzzle.Settings{Game: puzzle.Classic}
	for fields, want := range map[string]string{
		`"name": "a: b", "par": 3, "Author": null`:            "",
		`"width": 3, "height": 2, "states": 2, "wrap": false`: "",
		`"game": "classic", "goal": "off", "meta": {"id": 7}`: "",

		`"states": 11`:                "Settings.States",
		`"colours": 3`:                `the field "colours"`,
		`'colours': 3`:                "not one JSON object",
		`wrap: true`:                  "not one JSON object",
		`"game": "lamps"`:             `Settings.Game "classic" conflicts`,
		`"goal": [1,1,1,1,1,1]`:       "the goal: it is 6x1",
		`"wrap": true, "Wrap": false`: "twice",
		`"width": 2`:                  "but this one is 3x2",
		`"rules": {"torus": 1}`:       `the field "torus"`,
		`"name": "a", "mod": 3`:       `the field "mod"`,
		`"moves": ["ab", "cd"] `:      "",
		"\"holes\": [\n7\n]":          "",
	} {
		layouts := []string{"{%s, %s}", "{%[2]s, %[1]s}", "level = {\n  %s,\n  %s\n}", "{\n%[2]s,\n%[1]s\n}"}
		for _, layout := range layouts {
			content := fmt.Sprintf(layout, fields, `"cells": [[0,1,1],[1,0,0]]`)
			_, err := puzzle.Read(strings.NewReader(content), settings, puzzle.ReadOptions{})
			refused := want != "" || strings.Contains(fields, "[")
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", content, err, want)
			}
		}
	}
}

// Each object is read as it stands, with its keys sorted, and with them sorted the other way.
func TestAnObjectIsAWholePuzzleInEveryGame(t *testing.T) {
	seen := map[puzzle.Game]bool{}
	for _, c := range []struct {
		board    string
		settings puzzle.Settings
	}{
		{"01/10", puzzle.Settings{Game: puzzle.Ponder}},
		{"0 1\n1 _", puzzle.Settings{Game: puzzle.Cross, Goal: "checkerboard"}},
		{"012/210", puzzle.Settings{Game: puzzle.Classic, States: 3, Wrap: true, Pattern: "1 1 1", Goal: "[[0,0,1],[2,2,2]]"}},
		{"010", puzzle.Settings{Game: puzzle.Lamps, Goal: "same"}},
		{"3 2\n1 2\n2 3", puzzle.Settings{Game: puzzle.Graph, Press: puzzle.PressOff, Start: "1\n0\n0"}},
		{"[#.] (0) (0,1)", puzzle.Settings{Game: puzzle.Buttons}},
		{"2x1:d,4", puzzle.Settings{Game: puzzle.Flip}},
		{"101", puzzle.Settings{Game: puzzle.Infinite}},
		{"10/01", puzzle.Settings{Game: puzzle.Lines, Goal: "1?/00", Costs: []int32{4, 3, 2, 1}, Locked: []puzzle.Point{{X: 2}}}},
		{"110/011", puzzle.Settings{Game: puzzle.Matrix, Goal: "10"}},
	} {
		seen[c.settings.Game] = true
		want := oracle.Parse(c.board, c.settings)
		object := oracle.Must(json.Marshal(puzzle.Statement{Settings: c.settings, Board: c.board}))(t)
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(object, &fields); err != nil {
			t.Fatal(err)
		}
		var reversed []string
		for _, key := range slices.Backward(slices.Sorted(maps.Keys(fields))) {
			reversed = append(reversed, fmt.Sprintf("%q: %s", key, fields[key]))
		}

		sorted := oracle.Must(json.MarshalIndent(fields, "", " "))(t)
		for _, text := range []string{string(object), string(sorted), "{" + strings.Join(reversed, ",") + "}"} {
			for _, given := range []puzzle.Settings{{}, c.settings} {
				got, err := puzzle.Read(strings.NewReader(text), given, puzzle.ReadOptions{})
				if err != nil || !reflect.DeepEqual(got.Settings(), want.Settings()) ||
					fmt.Sprint(got.Start(), got.Goal(), got.Rule()) != fmt.Sprint(want.Start(), want.Goal(), want.Rule()) {
					t.Errorf("%s, given %+v: got %+v (%v)", text, given, got, err)
				}
			}
		}
	}
	if len(seen) != len(puzzle.Games()) {
		t.Errorf("only %d games were tried", len(seen))
	}
}

func TestFaultsOfAnObject(t *testing.T) {
	for object, want := range map[string]string{
		`{"game": "classic"}`:                                    `line 1, column 1: this JSON object has no field "board"`,
		`{"game": "classic", "board": "01/1"}`:                   `the field "board": line 1, column 4`,
		`{"game": "classic", "board": "01", "wrap": "yes"}`:      `line 1, column 44: the field "wrap" cannot hold`,
		`{"game": "classic", "board": "01", "size": "3x"}`:       `the field "size" cannot hold`,
		`{"game": "classic", "board": "01", "size": "3x1"}`:      "it has 2 cells",
		`{"game": "classic", "board": "01", "after": [2, 1]}`:    "[x,y] pairs",
		`{"game": "classic", "board": "01", "after": [[1,1,1]]}`: "move 1",
		`{"game": "graph", "board": "01", "status": "optimal"}`:  "not the wiring",
		`{"game": "classic", "board": "01", "max_steps": 1}`:     `the field "max_steps"`,
		`{"game": "chess", "board": "01"}`:                       "unknown game",
	} {
		s, err := puzzle.ReadStatement(strings.NewReader(object))
		if err == nil {
			_, err = s.Puzzle(puzzle.Settings{}, puzzle.ReadOptions{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", object, err, want)
		}
	}
}

func TestAGameTakesWhatItsRowSays(t *testing.T) {
	for _, game := range puzzle.Games() {
		for key, s := range map[puzzle.Setting]puzzle.Settings{
			"wrap": {Wrap: true}, "pattern": {Pattern: "1"}, "states": {States: 3}, "start": {Start: "on"}, "goal": {Goal: "1"},
		} {
			s.Game, s.Press = game, puzzle.PressAny
			named, _ := errors.AsType[puzzle.Setting](s.Check())
			if takes := slices.Contains(game.Takes(), string(key)); takes && named != "" || !takes && named != key {
				t.Errorf("%s with %s: %v", game, string(key), s.Check())
			}
		}
	}
}

func FuzzStatement(f *testing.F) {
	f.Add(`{"game":"classic","board":[[0,1],[1,0]],"goal":"on","after":[[1,1]],"size":"2x2","meta":{"id":1}}`)
	f.Add(`{"status":"optimal","game":"flip","board":"2x1:d,4","width":2}`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := puzzle.ReadStatement(strings.NewReader(text))
		if err != nil || len(text) > 300 || s.Game != puzzle.Classic {
			return
		}
		if p, err := s.Puzzle(puzzle.Settings{}, puzzle.ReadOptions{}); err == nil && p.Settings().Wrap != s.Wrap {
			t.Errorf("%q gave %+v", text, p.Settings())
		}
	})
}
