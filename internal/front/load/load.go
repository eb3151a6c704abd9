// Package load makes the question that a user asks. The command line and the page each fill in a [Request], with the texts
// of any files, and [Load] reads it. It opens no file, and changes nothing that it is given.
package load

import (
	"cmp"
	"fmt"
	"slices"

	"relight/answer"
	"relight/code"
	"relight/internal/base/fault"
	"relight/internal/front/guess"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
	"relight/puzzle"
	"relight/solve"
)

// Text is the value of an option, or the contents of the file that it names.
type Text struct {
	Body string
	// Option and File name it in messages. Either may be empty.
	Option, File string
	// NoFile is set for a value that may have been meant as a file's name, and says why it is none.
	NoFile error
}

// blame puts the text's name before an error.
func (t *Text) blame(err error) error {
	for _, name := range []string{t.File, t.Option} {
		if err != nil && name != "" {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}
	return err
}

// Request is all that a user has said of a question.
type Request struct {
	// Board is nil for a blank one of the size that Reading gives.
	Board *Text
	// Settings holds those that need no reading. Off lists the switches that were set to false.
	Settings puzzle.Settings
	Off      []puzzle.Setting
	// These are nil unless they were given.
	Goal, Start, Costs, Locked, After *Text
	Reading                           puzzle.ReadOptions
	// RowFirst says that presses are written as (row,column), from the top left.
	RowFirst bool

	// Distance asks for the lightest word of a code, which the others may describe. Code holds the options that need no reading.
	Distance      bool
	Code          code.Options
	CSS, Logicals *Text
	// IsClaim says that a weight is to be confirmed or refuted, which is asked of codes. The game is then matrix unless it is named.
	IsClaim bool

	// Answer is a result that comes with the question, and may fill in some of it. IsLevel says that Board is its own.
	Answer  *answer.Result
	IsLevel bool

	// NeedsNoGoal says that a matrix without a goal is no surprise.
	NeedsNoGoal bool
	// IsShown says that the user will see the board. No doubt about its shape then needs an error, and a text that names its
	// game may replace the settings.
	IsShown bool
	// Note is told of whatever was skipped, after the name of its text if that has one. It may be nil.
	Note func(string)
}

// Loaded is the question of a request.
type Loaded struct {
	// Puzzle is nil for the distance of an error model or of a stabilizer code.
	Puzzle *puzzle.Puzzle
	// Code is set if a distance is asked.
	Code     *code.Code
	Notation answer.Notation
	// Stated is what the text of the board says by itself.
	Stated puzzle.Statement
	// Level is that text, if it is a result that holds its own board.
	Level string
	// GameAssumed says that nothing named the game, and Blank that nothing gave the bulbs.
	GameAssumed, Blank bool
}

// Question returns the code if there is one, and else the puzzle.
func (l Loaded) Question() solve.Question {
	if l.Code != nil {
		return l.Code
	}
	return l.Puzzle
}

// Load reads a request.
func Load(r Request) (l Loaded, err error) {
	if r.Board != nil {
		if l.Stated, err = puzzle.ParseStatement(r.Board.Body); err != nil {
			return l, r.Board.blame(err)
		}
		if l.Stated.IsResult() {
			l.Level = r.Board.Body
		}
	}
	if r.IsShown && l.Stated.Game != "" {
		r.Settings, r.Reading = puzzle.Settings{}, puzzle.ReadOptions{MaxNumbered: r.Reading.MaxNumbered}
	}
	if r.describesCode() && !r.Distance {
		return l, fault.InvalidSetting("css, logicals, generator, stabilizer, gauge and side say which distance is meant, so they need %w",
			fault.Distance)
	}
	if r.Distance {
		if l.Code, err = r.codeWithoutPuzzle(l.Stated); err != nil {
			return l, err
		} else if l.Code != nil {
			l.Notation = answer.XY(l.Code)
			return l, nil
		}
	}
	if r.impliesMatrix(l.Stated) {
		r.Settings.Game = puzzle.Matrix
	}
	// This is the one order of precedence: the request, then the board's text, and then the answer.
	lent := r.lent(cmp.Or(r.Settings.Game, l.Stated.Game))
	others := l.Stated.Or(lent.Settings)
	settings, err := r.settings(others, l.Stated)
	if err != nil {
		return l, err
	}
	settings = settings.Or(others)
	l.GameAssumed, l.Blank = settings.Game == "", r.Board == nil && r.Start == nil
	if l.Puzzle, err = r.puzzle(l.Stated, settings); err != nil {
		return l, err
	}
	if r.Distance && l.GameAssumed && r.Board != nil {
		return l, r.Board.blame(fault.InvalidSetting("these rows could be the checks of a code, or a board; give %w matrix for a code, or else name the game", fault.Game))
	}
	moves := l.Stated.After
	if r.After == nil && len(moves) == 0 {
		moves = lent.After
	}
	if l.Puzzle, err = r.withRules(l.Puzzle, l.Stated); err != nil {
		return l, err
	}
	if l.Puzzle, err = r.withMoves(l.Puzzle, moves); err != nil {
		return l, err
	}
	l.Notation = r.notation(l.Puzzle)
	l.Code, err = r.code(l.Puzzle, l.Stated.Layout)
	return l, err
}

// lent returns what the answer may add to the question. A result that could choose its own goal or start would be a
// proven answer to whatever suits it. So once the user has named the game, it adds nothing. Otherwise it adds the rules
// and a named goal, which the verdict then spells out. A level that stands for the board gives all, and one without a grid
// is a start for the wiring that the board holds.
func (r *Request) lent(named puzzle.Game) (lent puzzle.Statement) {
	switch a := r.Answer; {
	case a == nil || named != "":
		return lent
	case r.IsLevel:
		lent.Settings, lent.After = a.Settings, a.After
	default:
		lent.Settings = puzzle.Settings{Game: a.Game, Press: a.Press, Wrap: a.Wrap, Pattern: a.Pattern, States: a.States}
		if !IsRows(a.Goal) {
			lent.Goal = a.Goal
		}
		if a.Board != "" && a.Game.Numbered() {
			lent.Start = a.Start
		}
	}
	lent.Wrap = lent.Wrap && !slices.Contains(r.Off, fault.Wrap)
	return lent
}

// settings adds the goal and the start to those of the request. The game and the states decide how they are read, so it
// is told of any that are stated elsewhere.
func (r *Request) settings(elsewhere puzzle.Settings, board puzzle.Statement) (settings puzzle.Settings, err error) {
	settings = r.Settings
	rows := rowReader{r, settings.Or(elsewhere), board}
	if r.Goal != nil {
		settings.Goal, err = rows.read(r.Goal, fault.Goal, puzzle.GoalOn, puzzle.GoalOff, puzzle.GoalCheckerboard, puzzle.GoalSame)
	}
	if r.Start != nil && err == nil {
		settings.Start, err = rows.read(r.Start, fault.Start, puzzle.GoalOff, puzzle.GoalOn, puzzle.GoalCheckerboard)
	}
	return settings, err
}

// puzzle makes that of the board, before any costs, locks and moves that have texts of their own.
func (r *Request) puzzle(stated puzzle.Statement, settings puzzle.Settings) (*puzzle.Puzzle, error) {
	if r.Board == nil {
		return r.blank(settings)
	}
	if settings.Start != "" && !settings.Game.Numbered() {
		return nil, fault.InvalidSetting("%w goes with %w and no BOARD, or with a game that has no grid", fault.Start, fault.Size)
	}
	if err := settings.Check(); err != nil {
		return nil, err
	}
	options := r.Reading
	options.Note = func(text string) {
		if !r.NeedsNoGoal && !r.Distance || text != wiringtext.NoGoal {
			r.notesOn(r.Board)(text)
		}
	}
	p, err := stated.Puzzle(settings, options)
	switch {
	case err != nil && kindOfCode(scan.Clean(stated.Board)) != "":
		err = fault.Invalid("this is %s, and no puzzle; it takes %w, with no game but matrix", kindOfCode(scan.Clean(stated.Board)), fault.Distance)
	case err != nil:
		// An alist opens as a list of edges does.
		isAlist := settings.Game == puzzle.Matrix && wiringtext.IsAlist(scan.Clean(stated.Board))
		if game := guess.Game(stated.Board); game != "" && game != settings.Game && !isAlist {
			err = fault.Errorf("%w; this looks like a puzzle for %w %s", err, fault.Game, game)
		}
	case !r.IsShown && !r.declaresShape(stated):
		if err = checkFlatBoard(p, options.Note); err != nil && r.Board.File == StandardInput {
			err = fmt.Errorf("%w, with - for BOARD", err)
		}
	}
	return p, r.Board.blame(err)
}

// StandardInput is the name of that file.
const StandardInput = "standard input"

// declaresShape reports whether more than the layout of its rows gives a board its shape.
func (r *Request) declaresShape(stated puzzle.Statement) bool {
	return r.Reading.Width+stated.Size.Width+stated.Width+stated.Height > 0
}

// withRules sets the costs and the locks. Every shape passes through it, so it also checks what no merging of settings can
// show: that a switch which was set to false has stayed so.
func (r *Request) withRules(p *puzzle.Puzzle, stated puzzle.Statement) (_ *puzzle.Puzzle, err error) {
	for _, off := range r.Off {
		for key := range stated.Unusual() {
			if key == off {
				return nil, fault.InvalidSetting("%w=false conflicts with the JSON", key)
			}
		}
	}
	if r.Costs != nil {
		presses := costtext.Presses{Count: p.Presses(), Width: p.Start().Width, Exists: p.HasPress}
		costs, err := costtext.Read(scan.Clean(r.Costs.Body), presses, r.notesOn(r.Costs))
		if err != nil {
			return nil, r.Costs.blame(err)
		}
		if p, err = p.WithCosts(costs); err != nil {
			return nil, err
		}
	}
	return r.withPresses(p, r.Locked, p.WithLocked)
}

// withMoves makes those that the board's text holds, and then those of the request.
func (r *Request) withMoves(p *puzzle.Puzzle, stated []puzzle.Point) (_ *puzzle.Puzzle, err error) {
	if p, err = r.move(p, stated, `the field "after"`); err != nil {
		return nil, err
	}
	return r.withPresses(p, r.After, func(moves []puzzle.Point) (*puzzle.Puzzle, error) { return r.move(p, moves, r.After.Option) })
}

func (r *Request) notation(p *puzzle.Puzzle) answer.Notation {
	if r.RowFirst {
		return answer.RC(p)
	}
	return answer.XY(p)
}

func (r *Request) note(text string) {
	if r.Note != nil {
		r.Note(text)
	}
}

// notesOn passes on what the reader of a text has skipped.
func (r *Request) notesOn(t *Text) func(string) {
	return func(note string) {
		if name := cmp.Or(t.File, t.Option); name != "" {
			note = name + ": " + note
		}
		r.note(note)
	}
}
