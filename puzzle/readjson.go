package puzzle

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
)

// origin is what the text of a [Statement] says beyond its fields.
type origin struct {
	// board is the statement's Board, at its place in the text. A string of JSON has none there.
	board  scan.Span
	titles []scan.Span

	// These are for an object. The keys are those of the settings that it states, and cells is that of its board.
	keys          []Setting
	cells         string
	isResult      bool
	numberedMoves bool
	count         int // a size that is one number
}

// ReadStatement reads the text of a puzzle. A JSON object gives its fields, in any order. Any other text is all Board.
func ReadStatement(r io.Reader) (Statement, error) {
	source, err := scan.ReadAll(r, scan.MaxPuzzleBytes)
	if err != nil {
		return Statement{}, err
	}
	return statementIn(source)
}

// ParseStatement is [ReadStatement] for a text that is decoded already.
func ParseStatement(text string) (Statement, error) {
	source, err := scan.Parse(text)
	if err != nil {
		return Statement{}, err
	}
	return statementIn(source)
}

func statementIn(source scan.Span) (Statement, error) {
	object, titles, isObject := source.Object()
	s := Statement{from: &origin{titles: titles}}
	if !isObject {
		s.Board, s.from.board = source.String(), source
		return s, nil
	}

	members, err := object.Members()
	s.from.isResult = slices.ContainsFunc(members, func(m scan.Member) bool { return m.Key == "status" || m.Key == "presses" })
	if err == nil {
		err = s.takeAll(members)
		s.Goal, s.Start = s.inDigits(s.Goal), s.inDigits(s.Start)
	}
	switch {
	case err != nil:
		return Statement{}, err
	case s.from.cells == "" && s.IsResult():
		return Statement{}, fault.Invalid(`this is a JSON result with no field "board", so it holds no puzzle`)
	case s.from.cells == "":
		return Statement{}, object.Errorf(`this JSON object has no field "board"`)
	case s.IsResult() && s.Game.Numbered():
		return Statement{}, fault.Invalid("this JSON result holds a start, but not the wiring; give both to verify")
	}
	return s, nil
}

// IsResult reports whether the statement was read from a result that holds its own board: a level.
func (s Statement) IsResult() bool { return s.from != nil && s.from.isResult }

// harmless fields name or describe a puzzle. Any other may be meant to change it, so it must not be passed over.
var harmless = strings.Fields(`author best caption category comment comments created creator date description
	difficulty format hint id index info key label level license memo minimum name note notes number optimal par
	rating remark remarks schema score seed solution source steps tags text time timestamp title url uuid version`)

func (s *Statement) takeAll(members []scan.Member) error {
	for _, m := range members {
		if err := s.take(m); err != nil {
			return err
		}
	}
	return nil
}

// take reads one field.
func (s *Statement) take(m scan.Member) error {
	value := m.Value.String()
	isNumber := value[0] >= '0' && value[0] <= '9'
	switch setting := s.field(Setting(m.Key)); {
	case value == "null", value == `""`:
		return nil
	case setting.IsValid() && slices.Contains(s.from.keys, Setting(m.Key)):
		return m.Value.Errorf("the field %q is there twice", m.Key)
	case setting.IsValid():
		s.from.keys = append(s.from.keys, Setting(m.Key))
		return decode(m, setting.Addr().Interface())
	case m.Key == "board" && value[0] != '{':
		return s.takeBoard(m)
	case m.Key == "after":
		return s.takeMoves(m)
	case m.Key == "on":
		return decode(m, &s.On)
	case m.Key == "header" && value[0] != '"':
		s.Header = cmp.Or(map[string]string{"true": "yes", "false": "no"}[value], value)
		return nil
	case m.Key == "header":
		return decode(m, &s.Header)
	case m.Key == "alphabet":
		return decode(m, &s.Alphabet)
	case m.Key == "transpose":
		return decode(m, &s.Transpose)
	case m.Key == "directed":
		return decode(m, &s.Directed)
	case m.Key == "size" && !isNumber:
		return decode(m, &s.Size)
	case isNumber && slices.Contains([]string{"size", "n"}, m.Key):
		return decode(m, &s.from.count)
	case isNumber && slices.Contains([]string{"width", "w", "columns", "cols"}, m.Key):
		return decode(m, &s.Width)
	case isNumber && slices.Contains([]string{"height", "h", "rows"}, m.Key):
		return decode(m, &s.Height)
	case s.IsResult(), value == "false":
		return nil
	case value[0] == '{':
		members, err := m.Value.Members()
		return cmp.Or(err, s.takeAll(members))
	case value[0] == '[' && (m.Key == "level" || !slices.Contains(harmless, m.Key)):
		return s.takeBoard(m)
	case slices.Contains(harmless, m.Key):
		return nil
	}
	return m.Value.Errorf(
		"the field %q may change the puzzle, and is not known; remove it, and give what it says as an option",
		m.Key,
	)
}

// decode reads a value. Where text is wanted, an array stands for its own text, as that is a form of rows.
func decode(m scan.Member, target any) error {
	value := m.Value.String()
	if text, ok := target.(*string); ok && value[0] == '[' {
		*text = value
		return nil
	}
	if costs, ok := target.(*[]int32); ok && value[0] == '[' { // they may be in rows, or be written as 2.0
		var err error
		if *costs, err = costtext.Numbers(m.Value, nil); err != nil {
			return fault.InvalidSetting("the costs: %w", err)
		}
		return nil
	}
	if _, ok := target.(*int); ok {
		value = strings.TrimSuffix(value, ".0")
	}
	if json.Unmarshal([]byte(value), target) != nil {
		return m.Value.Errorf("the field %q cannot hold %s", m.Key, m.Value.Quote())
	}
	return nil
}

func (s *Statement) takeBoard(m scan.Member) error {
	if s.from.cells != "" {
		return m.Value.Errorf("only one of the fields %q and %q can hold the cells, and the other may change the puzzle",
			s.from.cells, m.Key)
	}
	s.from.cells, s.from.board = m.Key, m.Value
	return decode(m, &s.Board)
}

func (s *Statement) takeMoves(m scan.Member) (err error) {
	if s.After, s.from.numberedMoves, err = decodePresses([]byte(m.Value.String())); err != nil {
		return m.Value.Errorf(`the field "after": %w`, err)
	}
	return nil
}

// readBoard passes the statement's board to a reader, with its own options beside the given ones.
func (s Statement) readBoard(options ReadOptions, read func(scan.Span, ReadOptions) error) error {
	from := cmp.Or(s.from, new(origin))
	size := cmp.Or(Size{options.Width, options.Height}, s.Size)
	switch {
	case s.Size != Size{} && s.Size != size:
		return fault.InvalidSetting("%w conflicts with the JSON, which records %dx%d", fault.Size, s.Size.Width, s.Size.Height)
	case s.On != "" && cmp.Or(options.On, s.On) != s.On:
		return fault.InvalidSetting("%w conflicts with the JSON, which records %q", fault.On, s.On)
	case s.Header != "" && cmp.Or(options.Header, s.Header) != s.Header:
		return fault.InvalidSetting("%w conflicts with the JSON, which records %q", fault.Header, s.Header)
	case s.Alphabet != "" && cmp.Or(options.Alphabet, s.Alphabet) != s.Alphabet:
		return fault.InvalidSetting("%w conflicts with the JSON, which records %q", fault.Alphabet, s.Alphabet)
	case s.Transpose != nil && *cmp.Or(options.Transpose, s.Transpose) != *s.Transpose:
		return fault.InvalidSetting("%w conflicts with the JSON, which records %t", fault.Transpose, *s.Transpose)
	case s.IsResult(), s.On != "": // a level is spelt in digits
		options.On, options.Alphabet = s.On, ""
	}
	options.Header, options.Alphabet = cmp.Or(options.Header, s.Header), cmp.Or(options.Alphabet, s.Alphabet)
	options.Transpose, options.Directed = cmp.Or(options.Transpose, s.Transpose), options.Directed || s.Directed

	// In an object, a list with no rows in it is more likely a board that was flattened than a single row.
	if list := from.board.String(); from.cells != "" && list[0] == '[' && !strings.ContainsAny(list[1:], `["`) &&
		size == (Size{}) {
		size = (Size{s.Width, s.Height})
		if min(s.Width, s.Height) == 0 {
			return from.board.Errorf(
				"this list of %d cells does not show where its rows end; give %w",
				strings.Count(list, ",")+1,
				fault.Size,
			)
		}
	}
	options.Width, options.Height = size.Width, size.Height

	notes := scan.Notes{Tell: options.Note}
	for _, title := range from.titles {
		notes.Skip(title)
	}
	notes.Close()

	if from.board.String() == s.Board {
		return read(from.board, options)
	}
	err := read(scan.Clean(s.Board), options)
	if err != nil && from.cells != "" {
		return fault.Invalid("the field %q: %w", from.cells, err)
	}
	return err
}
