// Package fault holds the errors that several packages share. Where an error tells the user what to change, it holds
// that as a [Setting] or an [Advice], so that each front end can put it in its own words: a flag, or a control.
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The kinds of error. Packages puzzle and solve export and describe them.
var (
	ErrInvalid        = errors.New("invalid input")
	ErrTooLarge       = errors.New("too large")
	ErrInvalidSetting = errors.New("invalid setting")
	ErrInternal       = errors.New("internal error")
	ErrNotExportable  = errors.New("cannot be exported")
	ErrInfinite       = errors.New("the game infinite has no toggle matrix")
)

// Setting names an option by its key in JSON. A message takes one in with %w.
type Setting string

// The settings that messages name.
const (
	Game       Setting = "game"
	After      Setting = "after"
	Goal       Setting = "goal"
	Press      Setting = "press"
	States     Setting = "states"
	Start      Setting = "start"
	On         Setting = "on"
	Size       Setting = "size"
	Header     Setting = "header"
	Transpose  Setting = "transpose"
	Directed   Setting = "directed"
	Alphabet   Setting = "alphabet"
	Wrap       Setting = "wrap"
	Inside     Setting = "inside"
	Costs      Setting = "costs"
	Locked     Setting = "locked"
	Distance   Setting = "distance"
	CSS        Setting = "css"
	Logicals   Setting = "logicals"
	Generator  Setting = "generator"
	Stabilizer Setting = "stabilizer"
	Gauge      Setting = "gauge"
	Side       Setting = "side"
	MaxCost    Setting = "max_cost"
	MaxSteps   Setting = "max_steps"
)

// Error gives the setting's name in Go.
func (s Setting) Error() string {
	name := strings.ToUpper(string(s[:1])) + string(s[1:])
	switch s {
	case On, Header, Transpose, Directed, Alphabet:
		return "ReadOptions." + name
	case Size:
		return "ReadOptions.Width and Height"
	case After:
		return "Statement.After"
	case CSS:
		return "code.Options.CSS"
	case Logicals, Generator, Stabilizer, Gauge, Side:
		return "code.Options." + name
	case Distance:
		return "a code.Code"
	case MaxSteps, MaxCost:
		return "ExportOptions.MaxSteps"
	}
	return "Settings." + name
}

// Advice is something else to do, as it is said to a Go programmer. A message takes it in with %w.
type Advice string

// The advice that messages give.
const (
	PressAny   Advice = "PressAny"
	Decode     Advice = "decode the text to UTF-8 first"
	NameFormat Advice = "name their format"
	OneAtATime Advice = "read each puzzle by itself"
	GiveWiring Advice = "make it with NewWired or Read"
)

func (a Advice) Error() string { return string(a) }

// message is an error that keeps its parts, so that it can be worded again.
type message struct {
	error
	kind   error // or nil
	format string
	args   []any
}

func (m *message) Unwrap() error { return m.error }
func (m *message) Is(target error) bool {
	return target == m.kind || m.kind != nil && target == ErrInvalid
}

// Errorf is [fmt.Errorf] for a message that holds a [Setting] or an [Advice].
func Errorf(format string, args ...any) error {
	return &message{fmt.Errorf(format, args...), nil, format, args}
}

// Invalid is [Errorf] for bad input. It matches [ErrInvalid], and so do the two finer kinds below.
func Invalid(format string, args ...any) error {
	return &message{fmt.Errorf(format, args...), ErrInvalid, format, args}
}

// TooLarge is [Errorf] for an error that matches [ErrTooLarge].
func TooLarge(format string, args ...any) error {
	return &message{fmt.Errorf(format, args...), ErrTooLarge, format, args}
}

// InvalidSetting is [Errorf] for an error that matches [ErrInvalidSetting].
func InvalidSetting(format string, args ...any) error {
	return &message{fmt.Errorf(format, args...), ErrInvalidSetting, format, args}
}

// Vocabulary is a front end's words.
type Vocabulary struct {
	Setting func(Setting) string
	Advice  map[Advice]string
}

// Word returns the message of an error in this vocabulary.
func (v Vocabulary) Word(err error) string {
	switch e := err.(type) {
	case Setting:
		return v.Setting(e)
	case Advice:
		return cmp.Or(v.Advice[e], string(e))
	case *message:
		args := slices.Clone(e.args)
		for i, arg := range args {
			if cause, ok := arg.(error); ok {
				args[i] = errors.New(v.Word(cause))
			}
		}
		return fmt.Errorf(e.format, args...).Error()
	}

	// Any other wrapper puts its own words, such as the name of a file, before those of its cause.
	if cause := errors.Unwrap(err); cause != nil {
		if own, ok := strings.CutSuffix(err.Error(), cause.Error()); ok {
			return own + v.Word(cause)
		}
	}
	return err.Error()
}
