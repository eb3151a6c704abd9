package jobs

import (
	"cmp"
	"errors"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/front/load"
	"relight/internal/front/page"
	"relight/puzzle"
)

// question is a puzzle as the page states it. Its Start holds the rows that were drawn, in any game. Beside them, a
// Board gives only its wiring.
type question struct {
	puzzle.Statement
	// Wires stands in for the Board of a wiring that was drawn.
	Wires  [][]int32 `json:"wires,omitzero"`
	Coords string    `json:"coords"`
}

// fromTop is the value of Coords for (row,column) from the top left.
const fromTop = "rc"

// questionOf spells a puzzle in one plain way, whatever form it came in.
func questionOf(p *puzzle.Puzzle, coords string) question {
	return question{Statement: p.Whole(), Coords: cmp.Or(coords, "xy")}
}

// puzzle makes the puzzle, if it is within the limits.
func (q question) puzzle() (*puzzle.Puzzle, error) { return q.read(new(reading)) }

// read does the same, and notes in a reading what it skips and what the text gives.
func (q question) read(about *reading) (p *puzzle.Puzzle, err error) {
	if q.Size != (puzzle.Size{}) {
		if err := checkSize(int64(q.Size.Width), int64(q.Size.Height)); err != nil {
			return nil, err
		}
	}
	if q.Start == "" {
		p, err = q.readPasted(about)
	} else {
		p, err = q.readDrawn()
	}
	if err != nil {
		return nil, err
	}
	return p, checkLimits(p)
}

// request states the question for a board. The page has a goal of its own, and shows what it has read.
func (q question) request(board string) load.Request {
	reading := puzzle.ReadOptions{On: q.On, Width: q.Size.Width, Height: q.Size.Height, MaxNumbered: page.MaxNumbered}
	return load.Request{Board: &load.Text{Body: board}, Settings: q.Settings, Reading: reading, NeedsNoGoal: true, IsShown: true}
}

// readPasted takes any text of a BOARD.
func (q question) readPasted(about *reading) (*puzzle.Puzzle, error) {
	request := q.request(q.Board)
	request.Note = func(text string) { about.Notes = append(about.Notes, page.Sentence(text)) }
	l, err := load.Load(request)
	if err == nil && l.Stated.Game == "" {
		about.Gives = givenBy(l.Stated, l.Puzzle)
	}
	return l.Puzzle, err
}

// givenBy lists the settings that a text gives to the puzzle that was read from it.
func givenBy(text puzzle.Statement, p *puzzle.Puzzle) []puzzle.Setting {
	keys := []puzzle.Setting{"board"}
	for key := range text.Stated() {
		keys = append(keys, key)
	}
	if !p.Numbered() || len(text.After) > 0 {
		keys = append(keys, fault.Start)
	}
	if p.Settings().Goal == "" { // the file had it
		keys = append(keys, fault.Goal)
	}
	return keys
}

func (q question) readDrawn() (*puzzle.Puzzle, error) {
	drawn := q.Start
	q.Start, q.On = "", ""
	if err := q.Check(); err != nil {
		return nil, err
	}
	start, err := puzzle.ReadBoard(strings.NewReader(drawn), puzzle.ReadOptions{States: q.States, Width: q.Size.Width, Height: q.Size.Height})
	switch {
	case err != nil:
		return nil, err
	case q.Wires != nil:
		return puzzle.NewWired(start, puzzle.Wiring{Toggles: q.Wires}, q.Settings)
	case q.Board == "":
		return puzzle.New(start, q.Settings)
	}
	q.Size = puzzle.Size{}
	wired, err := load.Load(q.request(q.Board))
	if err != nil {
		return nil, err
	}
	return wired.Puzzle.WithStart(start)
}

func checkLimits(p *puzzle.Puzzle) error {
	pattern := p.Settings().Pattern
	switch cells := len(pattern) - strings.Count(pattern, "/"); {
	case len(page.Outside(p)) > 0:
		return errors.New("the moves leave a wrong light outside the board, where the page cannot edit it")
	case p.Numbered() && !page.Fits(p, nil):
		return fault.TooLarge("without a grid, the page takes at most %d bulbs and as many presses, not %d and %d; "+
			"use the command line", page.MaxNumbered, p.Start().Width, p.Presses())
	case cells > maxPatternCells:
		return fault.TooLarge("a pattern on the page has at most %d cells, not %d; use the command line",
			maxPatternCells, cells)
	case len(questionOf(p, "").Board) > maxBoardBytes:
		return fault.TooLarge("as text, this puzzle is longer than the page's limit of %d MiB; use the command line",
			maxBoardBytes>>20)
	case p.Numbered():
		return nil
	}
	return checkSize(int64(p.Start().Width), int64(p.Start().Height))
}

func checkSize(width, height int64) error {
	switch {
	case min(width, height) < 1:
		return errors.New("a board needs a width and a height of at least 1")
	case max(width, height) > page.MaxSide || width*height > maxBulbs:
		return fault.TooLarge("a board on the page has at most %d bulbs and %d on a side, not %dx%d; "+
			"use the command line", maxBulbs, page.MaxSide, width, height)
	}
	return nil
}
