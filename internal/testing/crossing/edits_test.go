package crossing

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"relight/internal/testing/oracle"
)

// edits holds other values for each field of a result. Every field is also left out, and every number moved by 1.
var edits = map[string]string{
	"game":    `"cross" "ponder" "classic" "lamps" "graph" "buttons" "matrix" "flip" "lines" "infinite"`,
	"press":   `"any" "off" "on"`,
	"goal":    `"on" "off" "same" "checkerboard" "010/111/010" "0000" "???"`,
	"pattern": `"1" "111"`,
	"start":   `"on" "0110" "111"`,
	"board":   `"000/000/000" "0110" "111"`,
	"after":   `[[2,2]] [[1,1]] [1] [2,4]`,
	"locked":  `[[1,1]] [1]`,
	"costs":   `[0,0,0,0] [1,1,1,1,1,1,1,1,1]`,
	"states":  `2 3`, "wrap": `true false`, "inside": `true false`, "width": `1`, "height": `1`,

	"status":      `"optimal" "feasible" "unsolvable" "unknown"`,
	"presses":     `[] [[1,1]] [1]`,
	"press_names": `[] ["first"] ["2","1"]`,
	"proof":       `{"kind":"count"} {"kind":"unique"} {"kind":"cut"} {"kind":"pairs"} {"kind":"parity","bulbs":[[1,1]]}`,
	"steps":       `0 99`, "cost": `0 99`, "lower_bound": `0 99`, "wrong": `0 1`, "wrong_lower_bound": `0 9`,
	"max_steps": `0 99`, "within_max_steps": `true false`, "max_cost": `0 99999999`, "within_max_cost": `true false`,

	"distance": `0 99`, "distance_lower_bound": `0 99`, "distance_exact": `true false`, "distance_pattern": `[] [[1,1]] [1]`,
	"distance_pauli": `"X" "ZI" "IYX" "XIII" "ZZIII"`, "side": `"x" "z" "y"`,
	"length": `99`, "logical_qubits": `99`, "rank": `0 20`, "nullity": `0 20`,
}

// unjudged lists the fields of which a verdict says nothing: remarks, how a board was read, and the parts of other outputs.
var unjudged = strings.Fields(`format label engine reason shard on size header transpose directed alphabet
	next orders solutions solvable kernel shortest_solutions shortest_exact hardest hardest_upper_bound hardest_board boards_by_steps
	valid claim confirm checked_by lower_bound_holds better`)

func TestEveryFieldIsEdited(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[reply]()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" {
			key = strings.ToLower(field.Name)
		}
		if field.IsExported() && !field.Anonymous && key != "-" && edits[key] == "" && !slices.Contains(unjudged, key) {
			t.Errorf("the field %q is never edited", key)
		}
	}
}

type object = map[string]any

func with(r object, key string, value any) object {
	r = maps.Clone(r)
	if r[key] = value; value == nil {
		delete(r, key)
	}
	return r
}

func otherValues(r object, key string) []any {
	values := []any{nil}
	for text := range strings.FieldsSeq(edits[key]) {
		values = append(values, json.RawMessage(text))
	}
	if n, isNumber := r[key].(float64); isNumber {
		values = append(values, n-1, n+1)
	}
	return values
}

// Whatever is done to a result, the verdict "proved" must be true of the question on the command line.
func TestWhatIsStillProvedAfterAnEditIsTrue(t *testing.T) {
	keys := slices.Sorted(maps.Keys(edits))
	eachPuzzle(t, *puzzles/3, func(t *trial) {
		limit := max(t.truth.Least-t.rng.IntN(2), 0)
		asked := pick(t, request{job: "solve"}, request{job: "solve", limit: &limit}, request{job: "solve", limit: &limit},
			request{job: "closest"}, request{job: "analyze", distance: true}, request{job: "shard", share: 1, distance: true})
		o := t.ask(asked)
		if o == nil {
			return
		}
		var truthful object
		oracle.Must(0, json.Unmarshal(o.output, &truthful))(t)
		try := func(r object) {
			text := toJSON(r)
			checked := byFlags(t, request{job: "verify", fields: t.fieldsFor(asked), distance: asked.distance, input: text})
			checked.that(checked.exit != 4, "no internal error on %s", text)
			if checked.exit == 2 || checked.reply().Claim == "unchecked" {
				checked.that(checked.exit != 0 || r["status"] != "optimal", "no exit 0 without a proof of %s", text)
				return
			}
			var claims reply
			oracle.Must(0, json.Unmarshal(text, &claims))(t)
			falsehood := t.falsehood(claims, asked.distance)
			checked.that(falsehood == "", "no proof of %s, in which this is false: %s", text, falsehood)
		}
		for _, key := range keys {
			for _, value := range otherValues(truthful, key) {
				edited := with(truthful, key, value)
				try(edited)
				if other := pick(t, keys...); t.rng.IntN(2) == 0 {
					try(with(edited, other, pick(t, otherValues(truthful, other)...)))
					continue
				}
				// A forger would also drop the presses, and whatever else gives that away.
				for _, key := range strings.Fields("steps cost lower_bound proof") {
					delete(edited, key)
				}
				try(with(with(edited, "presses", []any{}), "status", "optimal"))
			}
		}
	})
}
