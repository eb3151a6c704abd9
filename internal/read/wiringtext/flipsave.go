package wiringtext

// A save file of Tatham's puzzles has a record on each line: "KEY :LENGTH:VALUE". It holds the
// game as it was dealt, and then every move, even those that were undone. STATEPOS counts the
// positions up to the one on the screen, the first included.

import (
	"cmp"
	"math"
	"slices"

	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

var saveOpening = lazy.Compile(`^SAVEFILE *:`)

// maxRecords is far more moves than anyone plays.
const maxRecords = 1 << 20

// record is a line of a save file.
type record struct{ key, value scan.Span }

// flipSave holds the records of a save file.
type flipSave struct {
	fields map[string]scan.Span
	moves  []record
	notes  notes
}

func readFlipSave(source scan.Span) (File, error) {
	s := flipSave{fields: map[string]scan.Span{}}
	for line := range source.Lines() {
		if err := s.readLine(line); err != nil {
			return File{}, err
		}
	}
	if game, found := s.fields["GAME"]; found && game.String() != "Flip" {
		return File{}, game.Errorf("this is a saved game of %s, not of Flip", game.Quote())
	}
	for _, key := range []string{"VERSION", "GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"} {
		if _, found := s.fields[key]; !found {
			return File{}, source.TrimSpace().End().Errorf("the save file ends without a %s line", key)
		}
	}
	if version := s.fields["VERSION"]; version.String() != "1" {
		return File{}, version.Errorf("only version 1 of save files is read, not %s", version.Quote())
	}
	return s.replay()
}

func (s *flipSave) readLine(line scan.Span) error {
	if isRemark(line) || len(s.fields) == 0 && !saveOpening().MatchString(line.String()) && line.IsTitle() {
		s.notes.skip(line)
		return nil
	}
	key, rest, _ := line.Cut(":")
	digits, value, found := rest.Cut(":")
	if !found {
		return line.Errorf("a line of a save file looks like KEY:LENGTH:VALUE, not %s", line.Quote())
	}
	key = key.TrimSpace()
	length, err := digits.Int("the length", 0, math.MaxInt32)
	_, repeated := s.fields[key.String()]
	switch name := key.String(); {
	case err != nil:
		return err
	case length != value.Len() && name != "SEED": // a seed is any text, which cleaning may have changed
		return value.Errorf("the value has %s, but its line promises %d",
			phrase.Count(value.Len(), "character"), length)
	case len(s.moves)+len(s.fields) == maxRecords:
		return tooMany(line, "records", maxRecords)
	case name == "MOVE", name == "SOLVE", name == "RESTART":
		s.moves = append(s.moves, record{key, value})
	case repeated:
		return line.Errorf("this is a second %s line; give one saved game", key.Quote())
	default:
		s.fields[name] = value
	}
	return nil
}

// replay returns the game in the position that was on the screen.
func (s *flipSave) replay() (File, error) {
	positions, err := s.fields["NSTATES"].Int("the number of positions", 1, math.MaxInt32)
	if err != nil {
		return File{}, err
	}
	if len(s.moves) != positions-1 {
		return File{}, s.fields["NSTATES"].Errorf("this line promises %s, but the file holds %d",
			phrase.Count(positions-1, "move"), len(s.moves))
	}
	current, positionErr := s.fields["STATEPOS"].Int("the current position", 1, positions)
	file, err := readFlipGame(s.fields["CPARAMS"], s.fields["DESC"])
	if err := cmp.Or(positionErr, err); err != nil {
		return File{}, err
	}
	dealt := slices.Clone(file.Lit)
	played := 0
	for _, move := range s.moves[:current-1] {
		switch {
		case move.key.String() == "RESTART" && move.value.String() == s.fields["DESC"].String():
			copy(file.Lit, dealt)
			played = 0
		case move.value.HasPrefix("S"): // Solve only marks the cells to press
		default:
			cell, err := readFlipMove(move.value, file.Width, file.Height)
			if err != nil {
				return File{}, err
			}
			file.press(cell)
			played++
		}
	}
	if len(s.moves) > 0 {
		s.notes.add("started from the saved position, after %s", phrase.Count(played, "press"))
	}
	file.Notes = s.notes.all()
	return file, nil
}

// readFlipMove reads "M2,0": the column and the row, from 0 at the top left.
func readFlipMove(move scan.Span, width, height int) (cell int, err error) {
	if !move.HasPrefix("M") {
		return 0, move.Errorf("a move of Flip looks like M2,0, not %s", move.Quote())
	}
	across, down, _ := move.From(1).Cut(",")
	column, columnErr := across.Int("the move's column", 0, width-1)
	row, rowErr := down.Int("the move's row", 0, height-1)
	return row*width + column, cmp.Or(columnErr, rowErr)
}
