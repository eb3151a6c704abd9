package load

// Reading a pack with --size, whose boards follow one another wherever the lines break.

import (
	"fmt"
	"io"
	"strings"

	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// maxStackBytes is lower than the limit for a board, since a stack is held with a record for each line.
const maxStackBytes = 1 << 26

// readStack reads all of a pack before it yields a board, because its cells have to be counted.
func (r *Pack) readStack(pack io.Reader, yield func(Entry) bool) error {
	if game := r.settings.Game; game == puzzle.Flip || game == puzzle.Buttons || game == puzzle.Graph {
		return fmt.Errorf("--size is for packs of boards, and each puzzle of the game %s states its own", game)
	}
	source, err := scan.ReadAll(pack, maxStackBytes)
	if err != nil {
		return err
	}
	if _, _, isJSON := source.Object(); isJSON {
		return r.readLines(strings.NewReader(source.String()), yield)
	}

	size := r.request.Reading
	options := boardtext.Options{
		On: r.request.Reading.On, Note: r.request.note, States: r.settings.States, Width: size.Width, Height: size.Height,
	}
	if r.settings.Game != puzzle.Matrix { // whose alphabet is for its lights
		options.Alphabet = r.request.Reading.Alphabet
	}
	boards, err := boardtext.ReadStack[puzzle.Cell](source, options)
	if err != nil {
		return err
	}
	notedBadLabel := false
	for board := range boards {
		entry := Entry{Label: board.Label.String(), Err: board.Err, Line: board.Start.Line}
		if strings.Contains(entry.Label, scan.BadByte) && !notedBadLabel {
			notedBadLabel = true
			r.request.note(r.word(badLabel(board.Label.Line())))
		}
		if entry.Err == nil {
			entry.Loaded, err = r.stacked(puzzle.Board{Width: size.Width, Height: size.Height, Cells: board.Cells})
			if err != nil {
				entry.Err = fmt.Errorf("line %d: %w", entry.Line(), err)
			}
		}
		if !yield(entry) {
			break
		}
	}
	return nil
}

func (r *Pack) stacked(board puzzle.Board) (_ Loaded, err error) {
	var p *puzzle.Puzzle
	if r.settings.Game == puzzle.Matrix {
		p, err = puzzle.Read(
			strings.NewReader(board.String()),
			r.settings,
			puzzle.ReadOptions{Layout: r.request.Reading.Layout},
		)
	} else {
		p, err = puzzle.New(board, r.settings)
	}
	if err == nil {
		p, err = r.quiet.withRules(p, puzzle.Statement{})
	}
	if err != nil {
		return Loaded{}, err
	}
	return r.finish(p, nil)
}
