package boardtext

// Many boards of a declared shape, one after another.
//
// One cell too few would shift every later board, and each of those would still look like a board. So the cells are
// counted first, from one label to the next, and a stretch that does not hold whole boards is not read at all.

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// Entry is a board of a stack, or the fault that stands in its place.
type Entry[C ~uint8] struct {
	Label scan.Span // empty if it has none
	Start scan.Span // where it starts
	Cells []C
	Err   error
}

// maxPieces bounds the memory of a stack, which has a record for each line.
const maxPieces = 1 << 23

// ReadStack reads each Width·Height cells as a board. A first line with their count is skipped, and a line of text
// before a board is its label. The sequence can be used only once.
func ReadStack[C ~uint8](source scan.Span, options Options) (iter.Seq[Entry[C]], error) {
	letters, err := newAlphabet(options, source)
	if err := cmp.Or(err, options.checkShape()); err != nil {
		return nil, err
	}
	s := stack[C]{Options: options, letters: letters, size: options.Width * options.Height}
	s.skipped.Tell = options.Note
	s.pieces = make([]piece, 0, min(source.CountLines(), maxPieces))
	for p := range letters.pieces(source, s.size) {
		if len(s.pieces) == maxPieces {
			return nil, p.Blame(fault.TooLarge("the pack has more lines and labels than the limit of %d; split it", maxPieces))
		}
		s.pieces = append(s.pieces, p)
	}
	if err := s.checkLabels(); err != nil {
		return nil, err
	}
	s.takeCount()
	return s.entries, nil
}

type stack[C ~uint8] struct {
	Options
	letters *alphabet // nothing is learnt in it, as each board may spell its cells in its own way
	size    int       // the cells of a board
	pieces  []piece

	count        piece // the first line, if it says how many boards there are
	skipped      scan.Notes
	label        scan.Span // for the next entry
	found        int
	faulty       bool
	notedMidLine bool
}

func isLabel(p piece) bool { return p.cells == 0 && !p.aside }

func cellsIn(pieces []piece) (cells int) {
	for _, p := range pieces {
		cells += p.cells
	}
	return cells
}

// untilLabel returns the pieces before the first label.
func untilLabel(pieces []piece) []piece {
	if end := slices.IndexFunc(pieces, isLabel); end >= 0 {
		return pieces[:end]
	}
	return pieces
}

// checkLabels lets words, a number or the sizes stand as a label. Any other text is a mistyped board or row. It is
// turned into cells, so that it is reported in its place.
func (s *stack[C]) checkLabels() error {
	for i, p := range s.pieces {
		if p.cells > 0 {
			continue
		}
		if err := cmp.Or(p.CheckCell(), checkFields(p.Span)); err != nil {
			return err
		}

		numbers := readNumbers(p.Span)
		count, _ := s.letters.countLoose(p.Span)
		switch beforeTab := i+1 < len(s.pieces) && p.SharesLine(s.pieces[i+1].Span); {
		case p.aside, beforeTab:
		case len(numbers) == 2 && max(numbers[0], numbers[1]) < 1000 && numbers[0]*numbers[1] != s.size:
			return p.Errorf(
				"%s looks like a line of sizes, but %w is %dx%d for the whole pack",
				p.Quote(),
				fault.Size,
				s.Width,
				s.Height,
			)
		case len(numbers) == 2 && numbers[0]*numbers[1] == s.size,
			len(numbers) == 1 && (count <= 2 || count != s.Width && count < s.size-1):
		case !p.IsTitle() || s.letters.isFaultyBoard(p.Span, s.size),
			count == s.Width && s.letters.isFaultyBoard(p.Span, count) && cellsIn(untilLabel(s.pieces[i+1:]))%s.size != 0:
			s.pieces[i].cells, s.pieces[i].alone = count, count != s.Width
		}
	}
	return nil
}

// takeCount removes a first line that is a number. One that could be cells is a count only if it is right.
func (s *stack[C]) takeCount() {
	first := slices.IndexFunc(s.pieces, func(p piece) bool { return !p.aside })
	if first < 0 || first == len(s.pieces)-1 {
		return
	}
	line, rest := s.pieces[first], s.pieces[first+1:]
	numbers := readNumbers(line.Span)
	if len(numbers) != 1 || line.SharesLine(rest[0].Span) {
		return
	}
	cells := cellsIn(rest)
	isRight := cells%s.size == 0 && cells/s.size == numbers[0]
	// Where the next board has a number too, these are their labels.
	isNumbered := slices.ContainsFunc(rest, func(p piece) bool {
		return isLabel(p) && len(readNumbers(p.Span)) == 1
	})
	if isRight && line.cells%s.size != 0 || line.cells == 0 && (isRight || !isNumbered) {
		s.count = line
		s.pieces[first] = piece{Span: line.Span, aside: true}
	}
}

func (s *stack[C]) entries(yield func(Entry[C]) bool) {
	for rest := s.pieces; len(rest) > 0; {
		if isLabel(rest[0]) {
			s.setLabel(rest[0].Span)
			rest = rest[1:]
		}
		stretch := untilLabel(rest)
		rest = rest[len(stretch):]
		for run := range s.runs(stretch) {
			if !s.readRun(run, yield) {
				return
			}
		}
	}
	s.setLabel(scan.Span{})
	s.skipped.Close()
	if stated := readNumbers(s.count.Span); stated != nil && stated[0] != s.found && !s.faulty {
		err := s.count.Errorf("this line counts %s, but the pack has %d", phrase.Count(stated[0], "board"), s.found)
		yield(Entry[C]{Start: s.count.Span, Err: err})
	}
}

// setLabel skips a label that no board has taken.
func (s *stack[C]) setLabel(label scan.Span) {
	if !s.label.Empty() {
		s.skipped.Skip(s.label)
	}
	s.label = label.Trim(scan.Space + `,;"`) // as a spreadsheet leaves them
}

// runs cuts a stretch into the runs that are counted by themselves, so that a fault spoils few boards. A line with
// one whole board is such a run. If the count is wrong, blank lines end runs too, unless every row has one.
func (s *stack[C]) runs(stretch []piece) iter.Seq[[]piece] {
	cells := stretch[:0] // a stack is read only once, so its pieces may be moved
	for _, p := range stretch {
		if p.aside {
			s.skipped.Skip(p.Span)
		} else {
			cells = append(cells, p)
		}
	}
	atBlanks := cellsIn(cells)%s.size != 0 &&
		slices.ContainsFunc(cells[1:], func(p piece) bool { return !p.afterBlank })
	isBoard := func(p piece) bool { return p.alone || p.cells == s.size }
	return func(yield func([]piece) bool) {
		start := 0
		for end := 1; end <= len(cells); end++ {
			if end == len(cells) || atBlanks && cells[end].afterBlank || isBoard(cells[end]) || isBoard(cells[end-1]) {
				if !yield(cells[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// readRun yields the boards of a run, or one fault if they are not whole.
func (s *stack[C]) readRun(run []piece, yield func(Entry[C]) bool) bool {
	if count := cellsIn(run); count%s.size != 0 {
		s.faulty = true
		err := cmp.Or(CheckUntabbed(run[0].Span), s.faultIn(run), run[0].Errorf(
			"from here to the end of line %d there are %s, but each board of %w %dx%d has %d",
			run[len(run)-1].Line(), phrase.Count(count, "cell"), fault.Size, s.Width, s.Height, s.size))
		return yield(Entry[C]{Label: s.takeLabel(), Start: run[0].Span, Err: err})
	}
	var entry Entry[C]
	var letters alphabet
	for _, p := range run {
		number := 0
		for cell := range s.letters.looseCells(p.Span) {
			number++
			if entry.Cells == nil {
				entry = Entry[C]{Label: s.takeLabel(), Start: cell, Cells: make([]C, 0, s.size)}
				letters = *s.letters
				s.noteMidLine(cell, number, p)
			}
			var state Cell
			if entry.Err == nil {
				state, entry.Err = letters.read(cell, number)
			}
			entry.Cells = append(entry.Cells, C(state))
			if len(entry.Cells) == s.size {
				s.found++
				if !yield(entry) {
					return false
				}
				entry.Cells = nil
			}
		}
	}
	return true
}

// faultIn returns the error for the first cell of a run that is no bulb, if there is one.
func (s *stack[C]) faultIn(run []piece) error {
	letters := *s.letters
	for _, p := range run {
		if err := letters.firstFault(p.Span, letters.looseCells); err != nil {
			return err
		}
	}
	return nil
}

// untabbed matches packed rows with one more field, which no tab parts from what is before it.
var untabbed = lazy.Compile(`^(` + packedRows + `[,;\t ]+[^/]+|[^/\t]+[,; ]` + packedRows + `)$`)

const packedRows = `"?([\d_]{2,}(/[\d_]{2,})+|[\d_]{9,})"?`

// CheckUntabbed is for a line of a pack that could not be read. It returns an error if the likely cause is a label
// or a par in the wrong place, or if the line holds sizes.
func CheckUntabbed(line scan.Span) error {
	if numbers := readNumbers(line); len(numbers) == 2 && min(numbers[0], numbers[1]) > 0 && line.Len() < 9 {
		return line.Errorf(
			"%s looks like a line of sizes; a pack has a puzzle on each line, or boards of one %w",
			line.Quote(),
			fault.Size,
		)
	}
	if !untabbed().MatchString(line.String()) {
		return nil
	}
	return line.Errorf("the line holds more than a board; put a label or a par first, with a tab after it")
}

func (s *stack[C]) takeLabel() scan.Span {
	label := s.label
	s.label = scan.Span{}
	return label
}

// noteMidLine tells of the first board that starts inside a line of another length, which a wrong size causes too.
func (s *stack[C]) noteMidLine(start scan.Span, number int, line piece) {
	if number > 1 && line.cells%s.size != 0 && !s.notedMidLine {
		s.notedMidLine = true
		s.note(fmt.Sprintf("board %d starts in the middle of line %d", s.found+1, start.Line()))
	}
}
