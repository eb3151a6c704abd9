package boardtext

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

const (
	missing  = "_"
	someRow  = "0110" // shows the form in a message
	digits   = "0123456789"
	reserved = scan.Space + separators + quotes + missing + "/[](){}"
)

// frameCharacter matches the start of a line that is drawn with the box characters of Unicode.
var frameCharacter = lazy.Compile(`^[\x{2500}-\x{257F}]`)

// glyphs are characters, each as its [scan.Glyph].
type glyphs []string

var usualOff, usualOn, numerals glyphs = scan.Glyphs("0.-"), scan.Glyphs("1#*xX+"), scan.Glyphs(digits)

func (g glyphs) String() string { return strings.Join(g, "") }

// alphabet says what each cell means. A board may use only one character for off
// and, unless the user lists several, only one for on. A third character is either
// a typing slip or means something that cannot be guessed.
type alphabet struct {
	on, off glyphs // the characters that may mean each
	higher  glyphs // the characters of the states from 2 on
	custom  bool   // the user chose the characters for on
	named   bool   // the user chose the characters of all the states
	wild    bool   // ? is allowed, for Any
	signed  bool
	chosen  [2]scan.Span        // the first cell that meant Off, and the first that meant On
	met     [utf8.RuneSelf]Cell // for ASCII characters already accepted, the state plus 1
}

func newAlphabet(options Options, source scan.Span) (*alphabet, error) {
	a, err := chooseLetters(options, source)
	if err != nil {
		return nil, err
	}
	a.signed, a.wild = options.Signed, options.Wild
	return a, nil
}

// nameStates makes the alphabet in which the user has named a character for each state.
func nameStates(letters string, states int) (*alphabet, error) {
	named := scan.Glyphs(letters)
	switch {
	case len(named) != states:
		return nil, fault.InvalidSetting("%w has %s, but the bulbs have %d states; give their number with %w",
			fault.Alphabet, phrase.Count(len(named), "character"), states, fault.States)
	case strings.ContainsAny(strings.Join(named, ""), reserved+"?"+scan.BadByte):
		return nil, fault.InvalidSetting("%w cannot hold a space, a separator, a bracket, _ or ?", fault.Alphabet)
	case len(slices.Compact(slices.Sorted(slices.Values(named)))) != states:
		return nil, fault.InvalidSetting("%w names two states by one character", fault.Alphabet)
	}
	return &alphabet{off: named[:1], on: named[1:2], higher: named[2:], custom: true, named: true}, nil
}

func chooseLetters(options Options, source scan.Span) (*alphabet, error) {
	on := options.On
	switch {
	case options.Alphabet != "" && on != "":
		return nil, fault.InvalidSetting("give %w or %w, not both", fault.On, fault.Alphabet)
	case options.Alphabet != "":
		return nameStates(options.Alphabet, max(options.States, 2))
	case options.States > 2 && on != "":
		return nil, fault.InvalidSetting(
			"%w is for two states; with more, write each bulb as a digit, or give %w",
			fault.On,
			fault.Alphabet,
		)
	case options.States > 2:
		return &alphabet{on: numerals[1:2], off: usualOff, higher: numerals[2:min(options.States, MaxStates)]}, nil
	case on == "":
		return &alphabet{on: usualOn, off: usualOff}, nil
	}
	if at := strings.IndexAny(on, reserved); at >= 0 {
		return nil, fault.InvalidSetting("%w cannot hold %q, which has another meaning in a board", fault.On, on[at])
	}
	if strings.ContainsRune(on, utf8.RuneError) {
		return nil, fault.InvalidSetting("%w holds a byte that is not UTF-8", fault.On)
	}
	lit := scan.Glyphs(on)
	return &alphabet{on: lit, off: guessOff(lit, source), custom: true}, nil
}

// guessOff finds the character for off, given those for on. It takes the commonest
// one on the lines that hold just one other character, which titles rarely do.
func guessOff(on glyphs, source scan.Span) glyphs {
	counts := map[string]int{}
	var off string
	for line := range source.Lines() {
		var other string
		count := 0
		for character := range line.Characters() {
			letter := scan.Glyph(character.String())
			if slices.Contains(on, letter) || len(letter) <= 1 && strings.Contains(reserved+"?", letter) {
				continue
			}
			// Bad bytes all look alike, so they could hide both on and off.
			if other != "" && letter != other || strings.HasPrefix(letter, scan.BadByte) {
				count = 0
				break
			}
			other = letter
			count++
		}
		counts[other] += count
		// Ties go to the later line, since the first may hold the dimensions.
		if count > 0 && counts[other] >= counts[off] {
			off = other
		}
	}
	if off == "" {
		return usualOff
	}
	return glyphs{off}
}

// readWord reads the cells that programs and spreadsheets spell out.
func readWord(word string) (state Cell, known bool) {
	if len(word) >= 2 && unicode.IsDigit(rune(word[0])) && strings.IndexByte(".,eE", word[1]) >= 0 {
		rest := strings.TrimSuffix(strings.ToLower(word[1:]), "e+00") // as numpy.savetxt writes
		return Cell(word[0] - '0'), rest == "" || rest[0] != 'e' && strings.Trim(rest[1:], "0") == ""
	}
	for state, words := range [][]string{Off: {"false", "off"}, On: {"true", "on"}} {
		for _, spelling := range words {
			if strings.EqualFold(word, spelling) {
				return Cell(state), true
			}
		}
	}
	return 0, false
}

// lookUp says what a cell would mean, whatever the other cells are.
func (a *alphabet) lookUp(cell string) (state Cell, known bool) {
	switch {
	case a.signed && len(cell) > 1 && cell[0] == '-' && unicode.IsDigit(rune(cell[1])):
		states := Cell(2 + len(a.higher))
		state, known = a.lookUp(cell[1:])
		return (states - state) % states, known
	case len(cell) != 1 && scan.CountCharacters(cell) != 1:
		state, known = readWord(cell)
		if known && unicode.IsDigit(rune(cell[0])) {
			return a.lookUp(cell[:1])
		}
		return state, known && len(a.higher) == 0
	}
	switch cell = scan.Glyph(cell); {
	case slices.Contains(a.on, cell):
		return On, true
	case slices.Contains(a.off, cell):
		return Off, true
	case slices.Contains(a.higher, cell):
		return Cell(2 + slices.Index(a.higher, cell)), true
	case cell == "?" && a.wild:
		return Any, true
	}
	return Missing, cell == missing
}

// allBulbs reports whether every character of s is a space or could be a cell.
func (a *alphabet) allBulbs(s string) bool {
	for character := range scan.Verbatim(s).Characters() {
		if _, known := a.lookUp(character.String()); !known && character.String() != " " {
			return false
		}
	}
	return true
}

// settled is the fast path, for a character that learn has accepted before.
func (a *alphabet) settled(cell scan.Span) (state Cell, known bool) {
	if s := cell.String(); len(s) == 1 && s[0] < utf8.RuneSelf {
		return a.met[s[0]] - 1, a.met[s[0]] != 0
	}
	return 0, false
}

// read reads a cell, which is the number-th of its line.
func (a *alphabet) read(cell scan.Span, number int) (Cell, error) {
	if state, known := a.settled(cell); known {
		return state, nil
	}
	return a.learn(cell, number)
}

// learn reads a cell, which is the number-th of its row. From then on, the board
// must spell that state in the same way.
func (a *alphabet) learn(cell scan.Span, number int) (Cell, error) {
	s := cell.String()
	state, known := a.lookUp(s)
	letter := scan.CountCharacters(s) == 1
	switch {
	case s == "":
		return 0, emptyCell(cell, number)
	case s == "...":
		return 0, cell.Errorf(`"..." stands for cells that were left out; print the whole array`)
	case !known && s[0] == '-' && cell.IsNumber():
		return 0, cell.Errorf("%s is a negative number, and no bulb: write each state as a digit from 0, as in %s", cell.Quote(), someRow)
	case !known && frameCharacter().MatchString(s):
		return 0, cell.Errorf("%s is part of a frame; remove that, and leave only the rows of bulbs, as in %s", cell.Quote(), someRow)
	case !known && !letter && a.allBulbs(s):
		return 0, cell.Errorf("%s is not one bulb; pack a row's cells together, or separate them all", cell.Quote())
	case s == "?" && !known:
		return 0, cell.Errorf(`"?" is not a bulb; it may stand only in a goal, for one that does not matter`)
	case !known && a.named:
		return 0, cell.Errorf("%s is not a bulb: %w is %s", cell.Quote(), fault.Alphabet, slices.Concat(a.off, a.on, a.higher))
	case !known && len(a.higher) > 0:
		return 0, cell.Errorf("%s is not a bulb: with %w %d, write a digit from 0 to %d, or _ for a missing one",
			cell.Quote(), fault.States, len(a.higher)+2, len(a.higher)+1)
	case !known && letter && !a.custom && strings.Contains(digits, s):
		return 0, cell.Errorf("%s is not a bulb of two states: if they have more, give their number with %w",
			cell.Quote(), fault.States)
	case !known && !letter:
		return 0, cell.Errorf("%s is not a bulb: write 0 for off, 1 for on, or _ for a missing one", cell.Quote())
	case !known && a.custom:
		return 0, cell.Errorf("%s is neither on (%s) nor the board's character for off (%s)",
			cell.Quote(), a.on, a.off)
	case !known:
		return 0, cell.Errorf("%s is not a bulb: use 0 and 1, as in %s, or name the characters that mean on with %w",
			cell.Quote(), someRow, fault.On)
	case !letter:
		return state, nil
	}
	if state == Off || state == On && !a.custom {
		if first := a.chosen[state]; first.Empty() {
			a.chosen[state] = cell
		} else if first.String() != s && scan.Glyph(first.String()) != scan.Glyph(s) {
			return 0, cell.Errorf("%s and %s (line %d) would both mean %s; "+
				"correct one, or name the characters that mean on with %w",
				cell.Quote(), first.Quote(), first.Line(), [...]string{Off: "off", On: "on"}[state], fault.On)
		}
	}
	if len(s) == 1 {
		a.met[s[0]] = state + 1
	}
	return state, nil
}

// firstFault reads the cells that split finds in a line, and returns the error for the first that is no bulb.
func (a *alphabet) firstFault(line scan.Span, split func(scan.Span) iter.Seq[scan.Span]) error {
	if err := line.CheckCell(); err != nil {
		return err
	}
	number := 0
	for cell := range split(line) {
		number++
		if _, err := a.read(cell, number); err != nil {
			return err
		}
	}
	return nil
}
