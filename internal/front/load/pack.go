package load

// Reading a pack that has a puzzle on each line.

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/front/guess"
	"relight/internal/read/boardtext"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// Entry is a puzzle of a pack, or the fault that stands in its place.
type Entry struct {
	Label string
	Loaded
	Err error
	// Line is slow to find in a stack, so ask for it only after an error.
	Line func() int
}

// Pack reads many boards under one request.
type Pack struct {
	// quiet is the request without its notes, as those on its own texts would be the same for each puzzle.
	request, quiet Request
	settings       puzzle.Settings
	// word puts an error in the terms of the front end.
	word func(error) string

	noted map[string]bool
	// sawRows says that some line has joined several rows, so the pack is no board that was written over several lines.
	sawRows bool
	// last is the latest puzzle that was written as its plain rows, before the request's moves.
	last     *puzzle.Puzzle
	lastRows string
}

// NewPack refuses at once what no line could take. The request's own board plays no part.
func NewPack(r Request, word func(error) string) (*Pack, error) {
	r.Board = new(Text)
	settings, err := r.settings(puzzle.Settings{}, puzzle.Statement{})
	if r.Costs != nil && err == nil {
		_, err = costtext.Numbers(scan.Clean(r.Costs.Body), r.notesOn(r.Costs))
		err = r.Costs.blame(err)
	}
	open := settings
	if open.Game == "" && !r.isStack() { // a line may bring a game of its own
		open.Game = puzzle.Buttons
	}
	if err == nil && open.Check() != nil {
		err = settings.Check()
	}
	quiet := r
	quiet.Note = nil
	return &Pack{request: r, quiet: quiet, settings: settings, word: word, noted: map[string]bool{}}, err
}

// isStack reports whether the boards of a pack follow one another wherever the lines break.
func (r *Request) isStack() bool { return r.Reading.Width > 0 }

// Read passes on the puzzles in turn, until yield returns false. The error is what ended the pack early.
func (r *Pack) Read(pack io.Reader, yield func(Entry) bool) error {
	if r.request.isStack() {
		return r.readStack(pack, yield)
	}
	return r.readLines(pack, yield)
}

// finish takes a puzzle that has its rules, and makes the moves.
func (r *Pack) finish(p *puzzle.Puzzle, moves []puzzle.Point) (Loaded, error) {
	p, err := r.quiet.withMoves(p, moves)
	if err != nil {
		return Loaded{}, err
	}
	return Loaded{Puzzle: p, Notation: r.quiet.notation(p), GameAssumed: r.settings.Game == ""}, nil
}

func (r *Pack) readLines(pack io.Reader, yield func(Entry) bool) error {
	lines := scan.NewLineScanner(pack)
	number := 1
	for ; lines.Scan(); number++ {
		if entry, isPuzzle := r.readLine(number, scan.Clean(lines.Text())); isPuzzle && !yield(entry) {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MiB", number, scan.MaxPuzzleBytes>>20)
	}
	return lines.Err()
}

func (r *Pack) readLine(number int, line scan.Span) (entry Entry, isPuzzle bool) {
	endsInTab := strings.HasSuffix(line.String(), "\t")
	line = line.TrimRight(scan.Space)
	if line.Trim(scan.Space+",;").Empty() || line.TrimSpace().IsFence() {
		return entry, false
	}
	tab := strings.LastIndexByte(line.String(), '\t')
	content := line.String()[tab+1:]
	entry = Entry{Label: line.String()[:max(tab, 0)], Line: func() int { return number }}
	note := func(text string) { r.note(number, strings.Replace(text, "skipped line 1:", "skipped", 1)) }
	entry.Loaded, entry.Err = r.parse(content, note)
	if entry.Label == "" && strings.HasPrefix(content, "{") {
		var own struct{ Label string }
		_ = json.Unmarshal([]byte(content), &own) // any fault has been found above
		entry.Label = own.Label
		entry.Err = placeInPack(entry.Err, number, "")
		return entry, true
	}
	if endsInTab && tab < 0 && entry.Err == nil && isOneRow(entry.Puzzle) {
		entry.Err = line.End().Errorf("no puzzle follows this tab; if %s is a board and no label, remove the tab", line.Quote())
	}
	if entry.Err != nil && isComment(line, content) {
		r.request.note(fmt.Sprintf("skipped line %d: %s", number, line.Quote()))
		return entry, false
	}
	if strings.Contains(entry.Label, scan.BadByte) {
		r.request.note(r.word(badLabel(number)))
	}
	if err := cmp.Or(r.checkLabel(entry, content, note), r.checkRow(entry, content)); err != nil {
		entry.Err = fmt.Errorf("line %d: %w", number, err)
	} else if entry.Err != nil {
		entry.Err = cmp.Or(boardtext.CheckUntabbed(scan.Verbatim(content)), entry.Err)
		entry.Err = placeInPack(entry.Err, number, line.String()[:tab+1])
	}
	return entry, true
}

// checkRow refuses a line that is a lone row, as it may be a flattened board, or one row of a board.
func (r *Pack) checkRow(entry Entry, content string) error {
	switch {
	case entry.Err != nil || strings.HasPrefix(content, "{"):
		return nil
	case isFlat(entry.Puzzle) && !r.sawRows:
		return fault.Errorf(
			"this is a lone row; for boards that are flattened or written over several lines, or to keep it a row, give %w",
			fault.Size,
		)
	}
	r.sawRows = r.sawRows || !isOneRow(entry.Puzzle)
	return checkFlatBoard(entry.Puzzle, func(string) {})
}

func badLabel(line int) error {
	return fault.Errorf("line %d: the label has a byte that is not UTF-8; %w", line, fault.Decode)
}

// note tells each of the first few things that readers note, once.
func (r *Pack) note(line int, text string) {
	const maxNotes = 5
	if r.noted[text] || len(r.noted) > maxNotes {
		return
	}
	r.noted[text] = true
	if len(r.noted) > maxNotes {
		text = "there are more notes from here on"
	}
	r.request.note(fmt.Sprint("line ", line, ": ", text))
}

// parse reads the text of one puzzle. Without --game, it recognises the games that have a form of their own.
func (r *Pack) parse(text string, note func(string)) (Loaded, error) {
	if p := r.likeLast(text); p != nil {
		return r.finish(p, nil)
	}
	stated, err := puzzle.ParseStatement(text)
	if err != nil {
		return Loaded{}, err
	}
	settings := r.settings
	if settings.Game == "" && stated.Game == "" {
		settings.Game = guess.Game(stated.Board)
	}
	options := r.request.Reading
	options.Note = note
	p, err := stated.Puzzle(settings, options)
	if err == nil && !r.request.declaresShape(stated) {
		err = checkRuns(p)
	}
	if err == nil {
		p, err = r.quiet.withRules(p, stated)
	}
	if err != nil {
		return Loaded{}, err
	}
	if options.On == "" && options.Alphabet == "" && p.Start().Height > 1 && p.Start().String() == text {
		r.last, r.lastRows = p, text
	}
	l, err := r.finish(p, stated.After)
	if stated.IsResult() {
		l.Level = text
	}
	return l, err
}

// likeLast returns the puzzle of rows that differ from the last ones only where 0 has become 1, or 1 has become 0. Its rule,
// goal, costs and locks are then those of the last, which take longer to make than a small board takes to solve. Else it returns nil.
func (r *Pack) likeLast(rows string) *puzzle.Puzzle {
	if r.last == nil || len(rows) != len(r.lastRows) {
		return nil
	}
	board := r.last.Start()
	board.Cells = slices.Clone(board.Cells)
	for i := range len(rows) {
		if change := rows[i] ^ r.lastRows[i]; change != 0 {
			if change != 1 || rows[i] != '0' && rows[i] != '1' {
				return nil
			}
			board.Cells[i-i/(board.Width+1)] ^= puzzle.On // each row before it has a slash
		}
	}
	p, _ := r.last.WithStart(board) // it has the same shape
	return p
}

var (
	// smallNumber matches a par or a score, which may also read as a board of one or two bulbs.
	smallNumber = lazy.Compile(`^\s*"?(0|[1-9]\d?)"?$`)
	// levelNumber matches a label such as 101, which may also read as a board of one row.
	levelNumber = lazy.Compile(`^\s*"?[1-9]\d{0,3}"?\s*$`)
)

// longestPar is the most digits that a par is taken to have.
const longestPar = 3

// checkLabel objects to a line whose puzzle stands before its last tab, since what follows is then a par or the like.
func (r *Pack) checkLabel(entry Entry, content string, note func(string)) error {
	const labelIsPuzzle = "the label reads as a puzzle too; only what follows the last tab is solved"
	if entry.Label == "" {
		return nil
	}
	isSmall := smallNumber().MatchString(content)
	if !isSmall && !strings.ContainsAny(entry.Label, "/|[:") {
		return nil
	}
	// A par or a remark reads as one row at most.
	mayBePar := !strings.Contains(content, "/")
	if entry.Err == nil {
		mayBePar = isOneRow(entry.Puzzle) && entry.Puzzle.Start().Width <= longestPar
	}
	const maxFields = 1000 // the last holds the rest
	for _, field := range append(strings.SplitN(entry.Label, "\t", maxFields), entry.Label) {
		label, err := r.parse(field, nil)
		switch p := label.Puzzle; {
		case err != nil:
		case entry.Err == nil && levelNumber().MatchString(field):
			if isSmall && p.Start().Width > len(content) {
				note(labelIsPuzzle)
			}
		case mayBePar && !isOneRow(p), isSmall && p.Start().Width > len(content):
			return fault.Errorf("%s reads as a puzzle, but the one to solve must come last, where %s stands; "+
				"put a par or a label first, or if tabs separate a board's cells, give %w",
				scan.Verbatim(field).Quote(), scan.Verbatim(content).Quote(), fault.Size)
		case !isOneRow(p):
			note(labelIsPuzzle)
		}
	}
	return nil
}

// isComment judges a line that is no puzzle. One with a slash in it may be joined rows
// with a slip, which have to be reported.
func isComment(line scan.Span, content string) bool {
	return line.HasPrefix("# ", "//") && !strings.Contains(content[min(len(content), 2):], "/")
}

// placeInPack gives a puzzle's error its place in the pack, where the puzzle follows prefix
// on the line with the given number.
func placeInPack(err error, number int, prefix string) error {
	if err == nil {
		return nil
	}
	// A place that is wrapped in another error is in the goal or the pattern.
	if place, ok := err.(*scan.Error); ok {
		return &scan.Error{Line: number, Column: scan.CountCharacters(prefix) + place.Column, Err: place.Err}
	}
	return fmt.Errorf("line %d: %w", number, err)
}
