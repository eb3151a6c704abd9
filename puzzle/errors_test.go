package puzzle_test

import (
	"errors"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"relight/code"
	"relight/internal/testing/oracle"
	"relight/puzzle"
	"relight/solve"
)

func TestErrorsMatchTheirKinds(t *testing.T) {
	type kinds struct{ tooLarge, setting, placed bool }
	for _, c := range []struct {
		content  string
		settings puzzle.Settings
		want     kinds
	}{
		{"01/1", puzzle.Settings{}, kinds{placed: true}},
		{"p edge 2 1\n1 3", graph, kinds{placed: true}},
		{"[.#] (2)", buttons, kinds{placed: true}},
		{"", puzzle.Settings{}, kinds{}},
		{"99999999 0", graph, kinds{tooLarge: true, placed: true}},
		{"99x99:0,0", flip, kinds{tooLarge: true, placed: true}},
		{"0", puzzle.Settings{Game: "chess"}, kinds{setting: true}},
		{"0", puzzle.Settings{Press: "some"}, kinds{setting: true}},
		{"0", puzzle.Settings{Wrap: true}, kinds{setting: true}},
		{"0", puzzle.Settings{Pattern: "1"}, kinds{setting: true}},
		{"0", puzzle.Settings{Goal: "off"}, kinds{setting: true}},
		{"0", puzzle.Settings{Goal: "11"}, kinds{setting: true}},
		{"0", puzzle.Settings{Goal: "1!"}, kinds{setting: true, placed: true}},
		{"0", puzzle.Settings{Game: "infinite", Goal: "on"}, kinds{setting: true}},
		{"0", puzzle.Settings{Game: "classic", Pattern: strings.Repeat("1", 1<<16+1)}, kinds{true, true, false}},
	} {
		_, err := readPuzzle(c.content, c.settings)
		_, placed := errors.AsType[*puzzle.ParseError](err)
		got := kinds{errors.Is(err, puzzle.ErrTooLarge), errors.Is(err, puzzle.ErrInvalidSetting), placed}
		if err == nil || got != c.want {
			t.Errorf("%q: %v is %+v, want %+v", c.content, err, got, c.want)
		}
	}
	if _, err := puzzle.NewBoard(999999, 999999, puzzle.Off); !errors.Is(err, puzzle.ErrTooLarge) {
		t.Errorf("a board past the limit: got %v", err)
	}
}

// A message that tells the caller what to change must name a field that exists.
func TestSettingsAreNamedAsTheirFields(t *testing.T) {
	types := map[string]reflect.Type{
		"Settings": reflect.TypeFor[puzzle.Settings](), "ReadOptions": reflect.TypeFor[puzzle.ReadOptions](),
		"Statement": reflect.TypeFor[puzzle.Statement](), "code.Options": reflect.TypeFor[code.Options](),
		"ExportOptions": reflect.TypeFor[solve.ExportOptions](),
	}
	source := oracle.Must(os.ReadFile("../internal/base/fault/fault.go"))(t)
	keys := regexp.MustCompile(`Setting = "(\w+)"`).FindAllSubmatch(source, -1)
	for _, key := range keys {
		name, _, _ := strings.Cut(puzzle.Setting(key[1]).Error(), " and ")
		dot := strings.LastIndexByte(name, '.')
		if owner := types[name[:dot]]; owner != nil {
			if _, exists := owner.FieldByName(name[dot+1:]); exists {
				continue
			}
		}
		if name != "a code.Code" {
			t.Errorf("there is no %s", name)
		}
	}
	if len(keys) < 20 {
		t.Errorf("found only %d settings", len(keys))
	}
}
