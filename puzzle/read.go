package puzzle

import (
	"cmp"
	"io"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
)

// ReadOptions adjust how text is read. The zero value suits most files.
type ReadOptions struct {
	// On lists the characters that mean on, for a board in another alphabet.
	On string
	// Note, if set, is told of whatever was skipped, and of each choice between two readings.
	Note func(string)
	// States tells [ReadBoard] that a cell is a digit below it; 0 means 2. [Read] takes
	// it from the settings.
	States int
	// Width and Height declare the shape of a board, unless both are 0. Its cells are then taken
	// in reading order wherever the lines break, and another count of them is an error.
	Width, Height int
	Layout
	// Goal tells [ReadBoard] that ? is a cell too, [Any].
	Goal bool
	// MaxNumbered, if set, lowers the limit of 2^22 on the bulbs and on the presses that a graph or a sparse matrix may
	// declare. Each takes about 35 bytes even if nothing is wired to it, so "p edge 4000000 0" takes 130 MB. Set it for
	// text from strangers: a larger wiring is then refused with [ErrTooLarge] before any room is made for it.
	MaxNumbered int

	signed bool // a cell is an amount, which may be negative
}

// Layout settles what the text of a puzzle leaves open.
type Layout struct {
	// Header is "yes" if a first line of numbers is counts, dimensions or the numbers of the columns, and "no" if it
	// is data. It is needed only where both readings are clean.
	Header string `json:"header,omitzero"`
	// Transpose says whether a [Matrix] has a row for each press. It is needed only under a line of sizes that gives
	// the columns first, and for an alist with more rows than columns.
	Transpose *bool `json:"transpose,omitzero"`
	// Directed says that in a [Graph], a pair U V means that pressing U toggles V, and not the reverse.
	Directed bool `json:"directed,omitzero"`
	// Alphabet lists the characters of the states from 0 upwards, as in "123" or "NESW", if they are not the digits.
	Alphabet string `json:"alphabet,omitzero"`
}

func (l Layout) check(game Game) error {
	switch {
	case !slices.Contains([]scan.Header{"", scan.HeaderYes, scan.HeaderNo}, scan.Header(l.Header)):
		return fault.InvalidSetting("%w is yes or no, not %.20q", fault.Header, l.Header)
	case l.Transpose != nil && game != Matrix:
		return fault.InvalidSetting("%w does not apply to the game %s; it is for %s", fault.Transpose, game, Matrix)
	case l.Directed && game != Graph:
		return fault.InvalidSetting("%w does not apply to the game %s; it is for %s", fault.Directed, game, Graph)
	}
	return nil
}

// Read reads a puzzle in the format of its game: a board, a graph, a matrix, a
// buttons line or a game of Flip; or a JSON object that holds one, as in a [Statement].
// A fault at a place in the text is a [ParseError].
//
// The text is UTF-8, or UTF-16 with a byte-order mark. For any other encoding, pass
// r through a decoder of golang.org/x/text/encoding, as the example does.
func Read(r io.Reader, settings Settings, options ReadOptions) (*Puzzle, error) {
	s, err := ReadStatement(r)
	if err != nil {
		return nil, cmp.Or(settings.Check(), err)
	}
	if len(s.After) > 0 {
		return nil, fault.Invalid(`the field "after" holds moves; read it with ReadStatement, and play them with solve.Apply`)
	}
	return s.Puzzle(settings, options)
}

func readPuzzle(source scan.Span, settings Settings, options ReadOptions) (*Puzzle, error) {
	game, _ := define(settings.Game)
	if err := options.check(game.name); err != nil {
		return nil, err
	}
	if game.read != nil {
		p, err := readWired(game, source, settings, options)
		if err == nil {
			err = options.checkShape(p)
		}
		if err != nil {
			return nil, err
		}
		return p, nil
	}
	board, err := parseBoard(source, options)
	if err != nil {
		return nil, err
	}
	return New(board, settings)
}

// checkShape compares a declared shape with the one that the file of a wiring states.
func (o ReadOptions) checkShape(p *Puzzle) error {
	width, height := p.start.Width, p.start.Height
	switch {
	case o.Width == 0 && o.Height == 0:
		return nil
	case p.game.name == Matrix:
		width, height = p.Presses(), p.start.Width
		if o.Transpose != nil && *o.Transpose {
			width, height = height, width
		}
	case p.Numbered():
		return fault.InvalidSetting("the game %s has no grid, so %w does not apply", p.game.name, fault.Size)
	}
	if width != o.Width || height != o.Height {
		return fault.Invalid("it is %dx%d, but %w is %dx%d", width, height, fault.Size, o.Width, o.Height)
	}
	return nil
}

// ReadBoard reads rows of 0, 1 and _, or any of the other forms in which people
// paste, save and print them. Encodings and errors are as for [Read].
func ReadBoard(r io.Reader, options ReadOptions) (Board, error) {
	s, err := ReadStatement(r)
	if err != nil {
		return Board{}, err
	}
	// Only the cells are returned, so the other fields of an object must not ask for more than that.
	if s.States != 0 && s.States != max(options.States, 2) {
		return Board{}, fault.Invalid(`the field "states" is %d, but the board is read with %d; set %w`,
			s.States, max(options.States, 2), fault.States)
	}
	for _, key := range s.from.keys {
		if key != fault.States && !s.field(key).IsZero() {
			return Board{}, fault.Invalid("the field %q may change the puzzle, and only the cells are read here", string(key))
		}
	}

	var board Board
	err = s.readBoard(options, func(source scan.Span, options ReadOptions) (err error) {
		board, err = parseBoard(source, options)
		return err
	})
	if err := cmp.Or(err, s.checkSides(board.Width, board.Height, "the JSON")); err != nil {
		return Board{}, err
	}
	return board, nil
}

func parseBoard(source scan.Span, options ReadOptions) (Board, error) {
	board, _, err := parseGrid(source, options)
	return board, err
}

// parseGrid also reports whether a header gave the width first.
func parseGrid(source scan.Span, o ReadOptions) (board Board, columnsFirst bool, err error) {
	grid, err := boardtext.Parse[Cell](source, boardtext.Options{
		Alphabet: o.Alphabet, Wild: o.Goal, Signed: o.signed,
		On: o.On, Note: o.Note, States: o.States, Width: o.Width, Height: o.Height, Header: scan.Header(o.Header),
	})
	if err != nil {
		return Board{}, false, err
	}
	return Board{grid.Width, len(grid.Cells) / grid.Width, grid.Cells}, grid.ColumnsFirst, nil
}
