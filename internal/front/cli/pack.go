package cli

// Reading a pack that has a puzzle on each line.

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/front/guess"
	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// packEntry is a puzzle of a pack, or the fault that stands in its place.
type packEntry struct {
	label  string
	puzzle *puzzle.Puzzle
	err    error
	line   func() int // slow to find in a stack, so it is asked for only after an error
}

type packReader struct {
	flags    *puzzleFlags
	settings puzzle.Settings
	console  *console

	noted map[string]bool
	// sawRows says that some line has joined several rows, so the pack is no board that was written over several lines.
	sawRows bool
	err     error // what ended the pack early
}

// checkSettings refuses at once what no line could take. Without --game, a line may bring a game of its own.
func (r *packReader) checkSettings() error {
	open := r.settings
	if open.Game == "" && !r.flags.flags.Changed("size") {
		open.Game = puzzle.Buttons
	}
	if open.Check() == nil {
		return nil
	}
	return r.settings.Check()
}

// entries yields the puzzles in turn. Look at r.err afterwards.
func (r *packReader) entries(pack io.Reader) iter.Seq[packEntry] {
	return func(yield func(packEntry) bool) {
		if r.flags.flags.Changed("size") {
			r.err = r.readStack(pack, yield)
		} else {
			r.err = r.readLines(pack, yield)
		}
	}
}

func (r *packReader) readLines(pack io.Reader, yield func(packEntry) bool) error {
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

func (r *packReader) readLine(number int, line scan.Span) (entry packEntry, isPuzzle bool) {
	endsInTab := strings.HasSuffix(line.String(), "\t")
	line = line.TrimRight(scan.Space)
	if line.Trim(scan.Space+",;").Empty() || line.TrimSpace().IsFence() {
		return entry, false
	}
	tab := strings.LastIndexByte(line.String(), '\t')
	content := line.String()[tab+1:]
	entry = packEntry{label: line.String()[:max(tab, 0)], line: func() int { return number }}
	note := func(text string) { r.note(number, strings.Replace(text, "skipped line 1:", "skipped", 1)) }
	entry.puzzle, entry.err = r.parse(content, note)
	if entry.label == "" && strings.HasPrefix(content, "{") {
		var own struct{ Label string }
		_ = json.Unmarshal([]byte(content), &own) // any fault has been found above
		entry.label = own.Label
		entry.err = placeInPack(entry.err, number, "")
		return entry, true
	}
	if endsInTab && tab < 0 && entry.err == nil && isOneRow(entry.puzzle) {
		entry.err = line.End().Errorf("no puzzle follows this tab; if %s is a board and no label, remove the tab", line.Quote())
	}
	if entry.err != nil && isComment(line, content) {
		r.console.say(fmt.Sprintf("skipped line %d: %s", number, line.Quote()))
		return entry, false
	}
	if strings.Contains(entry.label, scan.BadByte) {
		r.console.say(vocabulary.Word(badLabel(number)))
	}
	if err := cmp.Or(r.checkLabel(entry, content, note), r.checkRow(entry, content)); err != nil {
		entry.err = fmt.Errorf("line %d: %w", number, err)
	} else if entry.err != nil {
		entry.err = cmp.Or(boardtext.CheckUntabbed(scan.Verbatim(content)), entry.err)
		entry.err = placeInPack(entry.err, number, line.String()[:tab+1])
	}
	return entry, true
}

// checkRow refuses a line that is a lone row, as it may be a flattened board, or one row of a board.
func (r *packReader) checkRow(entry packEntry, content string) error {
	switch {
	case entry.err != nil || strings.HasPrefix(content, "{"):
		return nil
	case isFlat(entry.puzzle) && !r.sawRows:
		return fault.Errorf(
			"this is a lone row; for boards that are flattened or written over several lines, or to keep it a row, give %w",
			fault.Size,
		)
	}
	r.sawRows = r.sawRows || !isOneRow(entry.puzzle)
	return checkFlatBoard(entry.puzzle, func(string) {})
}

func badLabel(line int) error {
	return fault.Errorf("line %d: the label has a byte that is not UTF-8; %w", line, fault.Decode)
}

// note tells each of the first few things that readers note, once.
func (r *packReader) note(line int, text string) {
	const maxNotes = 5
	if r.noted[text] || len(r.noted) > maxNotes {
		return
	}
	r.noted[text] = true
	if len(r.noted) > maxNotes {
		text = "there are more notes from here on"
	}
	r.console.notesOn(fmt.Sprint("line ", line))(text)
}

// parse reads the text of one puzzle. Without --game, it recognises the games that have a form of their own.
func (r *packReader) parse(text string, note func(string)) (*puzzle.Puzzle, error) {
	stated, err := puzzle.ParseStatement(text)
	if err != nil {
		return nil, err
	}
	settings := r.settings
	if settings.Game == "" && stated.Game == "" {
		settings.Game = guess.Game(stated.Board)
	}
	p, err := stated.Puzzle(settings, r.flags.readOptions(note))
	if err == nil && !r.flags.declaresShape(stated) {
		err = checkRuns(p)
	}
	if err != nil {
		return nil, cmp.Or(r.flags.blameCosts(err), err)
	}
	return r.flags.makeMoves(p, stated)
}

var (
	// smallNumber matches a par or a score, which may also read as a board of one or two bulbs.
	smallNumber = regexp.MustCompile(`^\s*"?(0|[1-9]\d?)"?$`)
	// levelNumber matches a label such as 101, which may also read as a board of one row.
	levelNumber = regexp.MustCompile(`^\s*"?[1-9]\d{0,3}"?\s*$`)
)

// longestPar is the most digits that a par is taken to have.
const longestPar = 3

// checkLabel objects to a line whose puzzle stands before its last tab, since what follows is then a par or the like.
func (r *packReader) checkLabel(entry packEntry, content string, note func(string)) error {
	const labelIsPuzzle = "the label reads as a puzzle too; only what follows the last tab is solved"
	isSmall := smallNumber.MatchString(content)
	if entry.label == "" || !isSmall && !strings.ContainsAny(entry.label, "/|[:") {
		return nil
	}
	// A par or a remark reads as one row at most.
	mayBePar := !strings.Contains(content, "/")
	if entry.err == nil {
		mayBePar = isOneRow(entry.puzzle) && entry.puzzle.Start().Width <= longestPar
	}
	const maxFields = 1000 // the last holds the rest
	for _, field := range append(strings.SplitN(entry.label, "\t", maxFields), entry.label) {
		p, err := r.parse(field, nil)
		switch {
		case err != nil:
		case entry.err == nil && levelNumber.MatchString(field):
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
