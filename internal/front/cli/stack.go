package cli

// Reading a pack with --size, whose boards follow one another wherever the lines break.

import (
	"cmp"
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
func (r *packReader) readStack(pack io.Reader, yield func(packEntry) bool) error {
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

	size := r.flags.size
	options := boardtext.Options{
		On: r.flags.on, Note: r.console.say, States: r.settings.States, Width: size.Width, Height: size.Height,
	}
	if r.settings.Game != puzzle.Matrix { // whose alphabet is for its lights
		options.Alphabet = r.flags.layout.Alphabet
	}
	boards, err := boardtext.ReadStack[puzzle.Cell](source, options)
	if err != nil {
		return err
	}
	notedBadLabel := false
	for board := range boards {
		entry := packEntry{label: board.Label.String(), err: board.Err, line: board.Start.Line}
		if strings.Contains(entry.label, scan.BadByte) && !notedBadLabel {
			notedBadLabel = true
			r.console.say(vocabulary.Word(badLabel(board.Label.Line())))
		}
		if entry.err == nil {
			entry.puzzle, err = r.stacked(puzzle.Board{Width: size.Width, Height: size.Height, Cells: board.Cells})
			if err != nil {
				entry.err = fmt.Errorf("line %d: %w", entry.line(), err)
			}
		}
		if !yield(entry) {
			break
		}
	}
	return nil
}

func (r *packReader) stacked(board puzzle.Board) (p *puzzle.Puzzle, err error) {
	if r.settings.Game == puzzle.Matrix {
		p, err = puzzle.Read(
			strings.NewReader(board.String()),
			r.settings,
			puzzle.ReadOptions{Layout: r.flags.readOptions(nil).Layout},
		)
	} else {
		p, err = puzzle.New(board, r.settings)
	}
	if err != nil {
		return nil, cmp.Or(r.flags.blameCosts(err), err)
	}
	return r.flags.makeMoves(p, puzzle.Statement{})
}
