package jobs

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"

	"relight/internal/front/page"
	"relight/puzzle"
)

// Setup is what the page starts with. It needs no job until something is changed.
type Setup struct {
	First reading `json:"first"`
	// Given says that the first puzzle is the user's own.
	Given       bool         `json:"given"`
	Games       []gameChoice `json:"games"`
	Examples    []reading    `json:"examples"`
	MaxBulbs    int          `json:"maxBulbs"`
	MaxSide     int          `json:"maxSide"`
	MaxNumbered int          `json:"maxNumbered"`
}

// NewSetup says why the page cannot show the first puzzle, if it cannot. Coords is the value of that flag. IBM's boards
// lie in a folder testdata, unless that is nil.
func NewSetup(first *puzzle.Puzzle, coords string, ibm fs.FS) (Setup, error) {
	if err := checkLimits(first); err != nil {
		return Setup{}, err
	}
	// After a reload the page reads the puzzle from its address, and must find it the same: a position with no past.
	got, err := questionOf(first, coords).reading()
	if err != nil {
		return Setup{}, err
	}
	got.Gives = nil
	s := Setup{First: got, MaxBulbs: maxBulbs, MaxSide: page.MaxSide, MaxNumbered: page.MaxNumbered}
	for _, game := range puzzle.Games() {
		choice := choiceOf(game)
		if game.Numbered() {
			if choice.Sample, err = samples[game].reading(); err != nil {
				return Setup{}, err
			}
		}
		s.Games = append(s.Games, choice)
	}
	s.Examples, err = readExamples(ibm)
	return s, err
}

// readExamples returns the smallest first.
func readExamples(ibm fs.FS) ([]reading, error) {
	examples := []reading{}
	if ibm == nil {
		return examples, nil
	}
	names, _ := fs.Glob(ibm, "testdata/ponder-*.txt") // the pattern is sound
	for _, name := range names {
		text, err := fs.ReadFile(ibm, name)
		if err != nil {
			return nil, err
		}
		p, err := puzzle.Read(bytes.NewReader(text), puzzle.Settings{Game: puzzle.Ponder}, puzzle.ReadOptions{})
		if err != nil {
			return nil, err
		}
		examples = append(examples, readingOf(p, ""))
	}
	slices.SortFunc(examples, func(a, b reading) int { return cmp.Compare(a.Puzzle.Width, b.Puzzle.Width) })
	return examples, nil
}

// gameChoice is a game, with its usual press rule and goal, and the options that it takes.
type gameChoice struct {
	Game  puzzle.Game        `json:"game"`
	Name  string             `json:"name"`
	Press puzzle.Restriction `json:"press"`
	Goal  string             `json:"goal"`
	Takes map[string]bool    `json:"takes"`
	// Sample is set for a game without a grid.
	Sample reading `json:"sample,omitzero"`
}

func choiceOf(game puzzle.Game) gameChoice {
	usual := game.Usual()
	choice := gameChoice{Game: game, Name: page.GameName(game), Press: usual.Press, Goal: usual.Goal, Takes: map[string]bool{}}
	for _, option := range game.Takes() {
		choice.Takes[option] = true
	}
	return choice
}
