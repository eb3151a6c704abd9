package jobs

import (
	"encoding/json"
	"fmt"
	"strings"

	"relight/answer"
	"relight/internal/front/page"
	"relight/internal/front/shell"
	"relight/puzzle"
)

// reading is what the page is told of a puzzle. editor/client.js describes its fields.
type reading struct {
	Question question         `json:"question"`
	Puzzle   page.Puzzle      `json:"puzzle"`
	Flags    string           `json:"flags"`
	Text     string           `json:"text"`
	Gives    []puzzle.Setting `json:"gives,omitzero"`
	Notes    []string         `json:"notes,omitzero"`
}

func (q question) reading() (reading, error) {
	var about reading
	p, err := q.read(&about)
	if err != nil {
		return reading{}, err
	}
	got := readingOf(p, q.Coords)
	got.Gives, got.Notes = about.Gives, about.Notes
	return got, nil
}

func readingOf(p *puzzle.Puzzle, coords string) reading {
	notation := answer.XY(p)
	if coords == fromTop {
		notation = answer.RC(p)
	}
	q := questionOf(p, coords)
	return reading{Question: q, Puzzle: page.Describe(p, notation), Flags: q.flags(notation), Text: q.text()}
}

// flags returns the words that give the same puzzle to the command line.
func (q question) flags(n answer.Notation) string {
	words := shell.Flags(q.Settings, n)
	if q.Coords == fromTop {
		words = append(words, "--coords", q.Coords)
	}
	if q.Size != (puzzle.Size{}) {
		words = append(words, "--size", fmt.Sprintf("%dx1", q.Size.Width))
	}
	return shell.Join(append(words, "--board", q.Board)...)
}

// text returns a BOARD that gives the same puzzle again: its rows if they say it all, and else JSON.
func (q question) text() string {
	plain := !q.Game.Numbered() && q.Size == puzzle.Size{}
	for range q.Unusual() {
		plain = false
	}
	if plain {
		// On lines of its own, the first row of a narrow board may look like a header.
		rows := strings.ReplaceAll(q.Board, "/", "\n") + "\n"
		if _, err := puzzle.Read(strings.NewReader(rows), q.Settings, puzzle.ReadOptions{}); err == nil {
			return rows
		}
	}
	object, _ := json.Marshal(q.Statement) // it holds nothing that could fail
	return string(object) + "\n"
}
