package wiringtext

import (
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/scan"
)

// Buttons reads "[.##.] (3) (1,3) (0,2) {3,5}": the goal, then the lights of each
// button, from 0. What stands in braces is ignored. It also reads a line for each button, with names.
func Buttons(source scan.Span, o Options) (File, error) {
	if !hasButtonsLine(source) {
		return namedButtons(source, o)
	}
	var remarks notes
	line, err := onlyLine(source, "buttons line", buttonsMark, &remarks)
	if err != nil {
		return File{}, err
	}
	bracket, rest, err := takeGroup(line.Trim(`"'`), "[]", "the goal, as in [.##.]")
	if err != nil {
		return File{}, err
	}
	goal, err := readGoal(bracket, o.States)
	if err != nil {
		return File{}, err
	}
	toggles, err := readButtonLists(rest, len(goal))
	return File{Width: len(goal), Height: 1, Toggles: toggles, Goal: goal, Notes: remarks.all()}, err
}

var buttonsMark = lazy.Compile(`\[[^\]]*\]\s*[({]`)

// hasButtonsLine reports whether a line starts as one does, so that any fault is best told as a fault of that form.
func hasButtonsLine(source scan.Span) bool {
	for line := range source.Lines() {
		if _, _, isNamed := line.CutOutsideQuotes(":"); !isNamed && buttonsStart().MatchString(line.String()) {
			return true
		}
	}
	return source.TrimSpace().Empty()
}

var buttonsStart = lazy.Compile(`^["']?(\[[^\[,]*(\]\s*[({]|\(|[.#?])|\(\d)`)

// onlyLine is for the formats that take a single line. It skips comments, and titles that lack the format's mark.
func onlyLine(source scan.Span, what string, mark lazy.Regexp, remarks *notes) (only scan.Span, err error) {
	for line := range source.Lines() {
		switch {
		case isRemark(line):
			remarks.skip(line)
		case only.Empty() && line.IsTitle() && !mark().MatchString(line.String()) && line.End() != source.TrimSpace().End():
			remarks.skip(line)
		case !only.Empty():
			return only, line.Errorf("expected one %s, but there is a second line; remove it, or %w",
				what, fault.OneAtATime)
		default:
			only = line
		}
	}
	if only.Empty() {
		return only, fault.Invalid("the input is empty: expected a %s", what)
	}
	return only, nil
}

// readGoal returns a digit for each light. As elsewhere, on is the highest state.
func readGoal(bracket scan.Span, states int) (string, error) {
	const digits = "0123456789"
	switch stray := bracket.TrimLeft(".#?" + digits[:states]); {
	case !stray.Empty() && isDigit(stray.String()[0]):
		return "", stray.Errorf("%s is not one of %d states, from 0; give their number with %w",
			stray.Slice(0, 1), states, fault.States)
	case !stray.Empty():
		return "", stray.Errorf("the goal is made of . and #, or of digits, not %s", stray.Quote())
	case bracket.Empty():
		return "", bracket.Errorf("the goal must have at least 1 light")
	case bracket.Len() > MaxNumbered:
		return "", tooMany(bracket, "lights", MaxNumbered)
	}
	return strings.NewReplacer(".", "0", "#", strconv.Itoa(states-1)).Replace(bracket.String()), nil
}

// readButtonLists reads what follows the goal.
func readButtonLists(rest scan.Span, lightCount int) (toggles [][]int32, err error) {
	for !rest.Empty() {
		if rest.HasPrefix("{") {
			_, rest, err = takeGroup(rest, "{}", "braces")
			if err != nil {
				return nil, err
			}
			continue
		}
		var button scan.Span
		button, rest, err = takeGroup(rest, "()", "a button, as in (1,3)")
		if err != nil {
			return nil, err
		}
		if len(toggles) == MaxNumbered {
			return nil, tooMany(button, "buttons", MaxNumbered)
		}
		lights, err := readLights(button, lightCount)
		if err != nil {
			return nil, err
		}
		toggles = append(toggles, lights)
	}
	if toggles == nil {
		return nil, rest.Errorf("there are no buttons: expected lists of lights, as in (1,3)")
	}
	return toggles, nil
}

// takeGroup takes what stands between a pair of brackets from the start of s.
func takeGroup(s scan.Span, brackets, what string) (inside, rest scan.Span, err error) {
	if !s.HasPrefix(brackets[:1]) {
		return inside, rest, s.Errorf("expected %s, not %s", what, s.Quote())
	}
	inside, rest, closed := s.From(1).Cut(brackets[1:])
	if !closed || strings.Contains(inside.String(), brackets[:1]) {
		return inside, rest, s.Errorf("this %s is never closed", brackets[:1])
	}
	return inside.TrimSpace(), rest.TrimSpace(), nil
}

func readLights(button scan.Span, count int) (lights []int32, err error) {
	if button.Empty() {
		return nil, nil
	}
	for field := range button.TrimRight(",").Split(",") {
		light, err := field.TrimSpace().Int("a light", 0, count-1)
		if err != nil {
			return nil, err
		}
		lights = append(lights, int32(light))
	}
	slices.Sort(lights)
	if light, found := FirstRepeat(lights); found {
		return nil, button.Errorf("this button lists light %d twice", light)
	}
	return lights, nil
}
