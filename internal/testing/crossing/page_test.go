package crossing

// The page's jobs, and the three ways in which it hands a puzzle on: as a text, as a command and as a link.

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"relight/internal/front/jobs"
	"relight/internal/testing/oracle"
)

type report struct {
	Error   string
	Reading struct {
		Question    object
		Flags, Text string
	}
	Answer struct {
		Kind             string
		Presses          [][2]int
		Cost, LowerBound int
		Proven           bool
	}
}

func (t *trial) onThePage(job string, question object) (got report, o *outcome) {
	o = &outcome{t: t, asked: fmt.Sprintf("on the page, %s of %s", job, toJSON(question))}
	jobs.All()[job].Run(t.Context(), toJSON(question), func(last jobs.Report) { o.output = toJSON(last) })
	oracle.Must(0, json.Unmarshal(o.output, &got))(t)
	return got, o
}

// searchesRightly puts a question to the three searches of the page.
func (t *trial) searchesRightly(question object) {
	for _, job := range []string{"solve", "hint", "closest"} {
		got, o := t.onThePage(job, question)
		var presses []any
		for _, at := range got.Answer.Presses {
			if presses = append(presses, at); t.NumbersPresses() {
				presses[len(presses)-1] = at[0]
			}
		}
		switch a, played := got.Answer, t.Play(presses); {
		case job == "closest":
			played = t.Unrestricted().Play(presses)
			o.that(played.Legal && played.Wrong == t.truth.FewestWrong && a.Kind != "", "%d wrong", t.truth.FewestWrong)
		case !t.solvable():
			o.that(a.Kind == "unsolvable", "no solution")
		default:
			o.that(played.Legal && played.Wrong == 0 && played.Cost == t.truth.Least, "a best solution")
			o.that(a.Proven && a.Cost == t.truth.Least && a.LowerBound == a.Cost, "a proof")
		}
	}
}

var (
	linkFields = regexp.MustCompile(`(?s)LINK_FIELDS = .*?\}\)\);`)
	linkField  = regexp.MustCompile(`(\w+): `)
	shellWord  = regexp.MustCompile(`('[^']*'|\\'|[^\s'])+`)
)

func TestThePageKeepsEveryPuzzle(t *testing.T) {
	var inLink []string
	script := oracle.Must(os.ReadFile("../../front/page/editor/link.js"))(t)
	for _, field := range linkField.FindAllSubmatch(linkFields.Find(script), -1) {
		inLink = append(inLink, string(field[1]))
	}
	eachPuzzle(t, *puzzles*8, func(t *trial) {
		coords := pick(t, "xy", "rc")
		got, o := t.onThePage("read", object{"board": t.Text, "coords": coords})
		if o.that((got.Error != "") == (t.Clash != nil), "an error just for options that clash"); t.Clash != nil {
			return
		}
		t.searchesRightly(got.Reading.Question)

		pasted, o := t.onThePage("read", object{"game": t.Game, "board": got.Reading.Text, "coords": coords})
		o.that(pasted.Error == "", "that its own text can be pasted")
		t.searchesRightly(pasted.Reading.Question)

		link := maps.Clone(got.Reading.Question)
		maps.DeleteFunc(link, func(key string, _ any) bool { return !slices.Contains(inLink, key) })
		opened, o := t.onThePage("read", link)
		o.that(opened.Error == "", "that its own link opens")
		t.searchesRightly(opened.Reading.Question)

		words := []string{"solve", "--format", "json"}
		for _, word := range shellWord.FindAllString(got.Reading.Flags, -1) {
			words = append(words, strings.NewReplacer(`'\''`, "'", "'", "").Replace(word))
		}
		copied := command(t, nil, words...)
		r := copied.reply()
		copied.that(t.falsehood(r, false) == "" && r.Status != "feasible", "the same puzzle")

		drawn, o := t.onThePage("random", got.Reading.Question)
		o.that(drawn.Error == "", "a random start")
		solved, o := t.onThePage("solve", drawn.Reading.Question)
		o.that(solved.Answer.Kind == "solution", "a start that can be solved")
	})
}
