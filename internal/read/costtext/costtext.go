// Package costtext reads what each press costs. Nothing in the text names a press, so one number too many or too few
// would move every later cost to another press. The count shows that, unless some presses do not exist: their costs may
// be left out, so two counts fit, and layout.go has to look further.
package costtext

import (
	"cmp"
	"encoding/json"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// The limits of a puzzle with costs.
const (
	MaxCost    = 1_000_000
	MaxPresses = 1 << 22
)

// Presses describes those of a puzzle, in reading order.
type Presses struct {
	Count int
	// Width is that of a row of the board. It matters only if some press does not exist.
	Width  int
	Exists func(press int) bool
}

// existing counts the presses that exist, from one up to but not including another.
func (p Presses) existing(from, to int) (count int) {
	for press := from; press < to; press++ {
		if p.Exists(press) {
			count++
		}
	}
	return count
}

// Read returns a cost for each press. The text has one for each, or for each that exists. Note is told of the lines that
// are skipped, and may be nil.
func Read(source scan.Span, presses Presses, note func(string)) ([]int32, error) {
	l, err := parse(source, note, false)
	if err != nil {
		return nil, err
	}
	return l.assign(presses)
}

// Numbers returns those of a text, whatever the puzzle, with [NoCost] for _.
func Numbers(source scan.Span, note func(string)) ([]int32, error) {
	l, err := parse(source, note, false)
	return l.values, err
}

// Weights is [Numbers] for real numbers, which may be negative or inf.
func Weights(source scan.Span, note func(string)) ([]float64, error) {
	l, err := parse(source, note, true)
	return l.weights, err
}

// Check refuses a list that does not give each of some presses a cost from 0 to [MaxCost]. Field names the list.
func Check(field error, costs []int32, presses, states int) error {
	var total int64
	for i, cost := range costs {
		total += int64(cost)
		if cost < 0 || cost > MaxCost {
			return fault.InvalidSetting("%w: cost %d is not a whole number from 0 to %d", field, i+1, MaxCost)
		}
	}
	switch {
	case presses > MaxPresses:
		return fault.TooLarge("a puzzle with costs has at most %d presses", MaxPresses)
	case len(costs) != presses:
		return fault.InvalidSetting("%w: it has %s, but there are %s", field, phrase.Count(len(costs), "cost"), phrase.Count(presses, "press"))
	case total*int64(states) > math.MaxInt/4:
		return fault.TooLarge("the costs add up to more than this machine's 32 bits can hold")
	}
	return nil
}

// list holds the numbers of a text. It does not keep their places, which would take eight times the memory.
type list struct {
	body   scan.Span // the text below any titles
	values []int32
	// If the numbers areReal, they are in weights, and values only counts them.
	areReal bool
	weights []float64
}

// NoCost is the value of _, which stands for a press that does not exist.
const NoCost = -1

// around are the characters that part costs without making a cell of a table, which could be empty.
const around = scan.Space + `"[]{}()/|`

func fieldsOf(line scan.Span) iter.Seq[scan.Span] { return line.Fields(around + ",;") }

func countFields(line scan.Span) (count int) {
	for range fieldsOf(line) {
		count++
	}
	return count
}

func isBlank(line scan.Span) bool {
	return line.TrimLeft(around+",;").Empty() || line.TrimSpace().IsFence()
}

func isTitle(line scan.Span) bool {
	isCost := func(field scan.Span) bool { return field.IsNumber() || field.String() == "_" }
	whole := slices.Values([]scan.Span{line.Trim(`",;`)}) // as fields, n/a would be two words
	return line.IsTitle() && !line.IsSlip(fieldsOf(line), countFields(line), isCost) && !line.IsSlip(whole, 1, isCost)
}

// infinite matches a line that starts with such a weight, which is a word.
var infinite = lazy.Compile(`(?i)^\W*inf(inity)?\b`)

func parse(source scan.Span, note func(string), areReal bool) (l list, err error) {
	notes := scan.Notes{Tell: note}
	l.body, l.areReal = source, areReal
	room := min(source.Len()/2+1, MaxPresses) // a list that grows takes several times its size on the way
	for rest := source; !rest.Empty(); {
		var line scan.Span
		line, rest, _ = rest.Cut("\n")
		line = line.TrimSpace()
		switch err = line.CheckCell(); {
		case err != nil, isBlank(line):
		case line.IsComment():
			notes.Skip(line)
		case l.values == nil && isTitle(line) && !(areReal && infinite().MatchString(line.String())):
			notes.Skip(line)
			l.body = rest
		default:
			l.values = slices.Grow(l.values, room-len(l.values))
			err = l.addLine(line)
		}
		if err != nil {
			return l, err
		}
	}
	if l.values == nil && areReal {
		return l, fault.Invalid("there are none: expected a weight for each error")
	} else if l.values == nil {
		return l, fault.Invalid("there are none: expected a whole number for each press")
	}
	notes.Close()
	return l, nil
}

// separatorsOf returns the characters that part the cells of a line. Beside semicolons or tabs, a comma is a decimal point.
func separatorsOf(line scan.Span) string {
	switch text := line.String(); {
	case strings.ContainsAny(text, ";\t") && !strings.Contains(text, "["):
		return ";\t"
	case strings.Contains(text, ";"):
		return ",;"
	}
	return ","
}

// quotedThousands matches a number that a spreadsheet has put in quotes, because of the commas in it.
var quotedThousands = lazy.Compile(`"([1-9]\d{0,2}([, ]\d{3})+)"`)

func (l *list) addLine(line scan.Span) error {
	separators := separatorsOf(line)
	for cell := range line.TrimRight(around + separators).Split(separators) {
		before := len(l.values)
		for field := range cell.Fields(around) {
			if len(l.values) == MaxPresses {
				return field.Blame(fault.TooLarge("there are more costs than the limit of %d", MaxPresses))
			}
			value, err := l.read(field)
			if err != nil {
				return err
			}
			l.values = append(l.values, value)
		}
		if len(l.values) == before {
			return errMissing(cell, before+1)
		}
	}
	return checkSplit(line, quotedThousands)
}

func errMissing(place scan.Span, number int) error {
	return place.Errorf("cost %d is missing; write it, or _ for a press that does not exist", number)
}

// thousands matches a number such as 1.000, which is one in some countries and a thousand in others.
var thousands = lazy.Compile(`^[1-9]\d{0,2}\.\d{3}$`)

func (l *list) read(field scan.Span) (int32, error) {
	if l.areReal {
		weight, err := strconv.ParseFloat(field.String(), 64)
		if l.weights = append(l.weights, weight); err != nil || math.IsNaN(weight) {
			return 0, field.Errorf("a weight is a number such as 2.5, not %s", field.Quote())
		}
		return 0, nil
	}
	if field.String() == "_" {
		return NoCost, nil
	}
	cost, err := strconv.ParseFloat(field.String(), 64)
	if err != nil || cost != math.Trunc(cost) || cost < 0 || cost > MaxCost ||
		!field.TrimLeft("0123456789").Empty() && (!field.IsNumber() || thousands().MatchString(field.String())) {
		return 0, errNoCost(field)
	}
	return int32(cost), nil
}

func errNoCost(field scan.Span) error {
	return field.Errorf("a cost is a whole number from 0 to %d, not %s", MaxCost, field.Quote())
}

// lines yields those that hold costs, with their margins.
func (l list) lines(yield func(scan.Span) bool) {
	for line := range l.body.Split("\n") {
		if !isBlank(line) && !line.IsComment() && !yield(line) {
			return
		}
	}
}

// place finds the cost with an index, for a message.
func (l list) place(index int) scan.Span {
	for line := range l.lines {
		for field := range fieldsOf(line) {
			index--
			if index < 0 {
				return field
			}
		}
	}
	return l.body.End()
}

// assign gives each cost to its press.
func (l list) assign(presses Presses) ([]int32, error) {
	count, existing := len(l.values), presses.existing(0, presses.Count)
	// A program wrote what is valid JSON, and neither its commas nor its line breaks can mean anything else.
	isJSON := l.body.TrimSpace().HasPrefix("[") && !strings.Contains(l.body.String(), `"`) &&
		json.Valid([]byte(l.body.String()))
	var err error
	switch {
	case count != existing && count != presses.Count:
		err = cmp.Or(l.checkNumbers(), l.wrongCount(presses.Count, existing))
	case existing < presses.Count && !isJSON:
		err = cmp.Or(l.checkNumbers(), l.checkLayout(presses))
	}
	if err != nil {
		return nil, err
	}

	costs := Spread(l.values, presses)
	if at := slices.Index(costs, NoCost); at >= 0 {
		if count < presses.Count {
			at = presses.existing(0, at)
		}
		return nil, errNoCost(l.place(at))
	}
	return costs, nil
}

// Spread takes a number for each press, or for each that exists, and returns one for each. [NoCost] becomes 0 where no
// press is. A list of any other length is returned as it is.
func Spread(numbers []int32, presses Presses) []int32 {
	if len(numbers) != presses.Count && len(numbers) != presses.existing(0, presses.Count) {
		return numbers
	}
	costs, next := make([]int32, presses.Count), 0
	for press := range costs {
		if len(numbers) == presses.Count || presses.Exists(press) {
			costs[press], next = numbers[next], next+1
			if costs[press] == NoCost && !presses.Exists(press) {
				costs[press] = 0
			}
		}
	}
	return costs
}

func (l list) wrongCount(all, existing int) error {
	has := phrase.Count(existing, "press")
	if existing < all {
		has += " in " + phrase.Count(all, "cell")
	}
	if len(l.values) > all {
		return l.place(all).Errorf("this is cost %d, but the puzzle has %s", all+1, has)
	}
	return l.place(len(l.values)-1).End().Errorf("the list ends after %s, but the puzzle has %s; give a number for each, as in 3,1,4",
		phrase.Count(len(l.values), "cost"), has)
}
