package cli

// Flag values that pflag lacks.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"relight/internal/base/phrase"
	"relight/puzzle"
)

// choice is one of a few names.
type choice[Name ~string] struct {
	value *Name
	what  string
	names []Name
}

// declareChoice adds a flag whose default is what value holds.
func declareChoice[Name ~string](flags *pflag.FlagSet, value *Name, flag, usage string, names ...Name) {
	flags.Var(choice[Name]{value, flag, names}, flag, usage+": "+phrase.Choices(names))
}

func (c choice[Name]) String() string { return string(*c.value) }
func (c choice[Name]) Type() string   { return "NAME" }

func (c choice[Name]) Set(s string) error {
	if !slices.Contains(c.names, Name(s)) {
		return phrase.Unknown(c.what, Name(s), c.names)
	}
	*c.value = Name(s)
	return nil
}

// decimal is a whole number. pflag's own would read 010 as octal.
type decimal[N int | uint64] struct{ value *N }

func (d decimal[N]) Type() string { return "N" }

func (d decimal[N]) String() string {
	if *d.value == 0 {
		return "" // help then shows no default
	}
	return fmt.Sprint(*d.value)
}

func (d decimal[N]) Set(s string) error {
	if _, err := fmt.Sscanf(s+"\n", "%d\n", d.value); err != nil {
		return errors.New("expected a whole number in range")
	}
	return nil
}

// optionalText is nil until it is given.
type optionalText struct{ value **string }

func (t optionalText) Type() string   { return "TEXT" }
func (t optionalText) String() string { return *cmp.Or(*t.value, new(string)) }

func (t optionalText) Set(s string) error {
	*t.value = &s
	return nil
}

// optionalSwitch tells a flag that was set to false from one that was not given.
type optionalSwitch struct{ value **bool }

func declareSwitch(flags *pflag.FlagSet, value **bool, name, usage string) {
	flags.VarPF(optionalSwitch{value}, name, "", usage).NoOptDefVal = "true"
}

func (s optionalSwitch) Type() string   { return "bool" }
func (s optionalSwitch) String() string { return strconv.FormatBool(*s.value != nil && **s.value) }

func (s optionalSwitch) Set(text string) error {
	on, err := strconv.ParseBool(text)
	*s.value = &on
	return err
}

// count is a number that is not negative, and nil until it is given.
type count struct {
	value **int
	bits  int
}

func (c count) Type() string { return "N" }

func (c count) String() string {
	if *c.value == nil {
		return ""
	}
	return strconv.Itoa(**c.value)
}

func (c count) Set(s string) error {
	n, err := strconv.ParseUint(s, 10, c.bits)
	if err != nil {
		return fmt.Errorf("expected a whole number from 0 to %d", 1<<c.bits-1)
	}
	*c.value = new(int(n))
	return nil
}

// timeLimit is a duration, in seconds if it has no unit.
type timeLimit time.Duration

func (t *timeLimit) Type() string { return "TIME" }
func (t *timeLimit) String() string {
	return strconv.FormatFloat(time.Duration(*t).Seconds(), 'f', -1, 64) + "s"
}

func (t *timeLimit) Set(s string) error {
	if strings.Trim(s, "0123456789.") == "" {
		s += "s"
	}
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 {
		return errors.New("expected a time such as 30s or 5m, or 0 for no limit")
	}
	*t = timeLimit(d)
	return nil
}

// size is a width and a height.
type size struct{ puzzle.Size }

func (s *size) Set(value string) error { return s.UnmarshalText([]byte(value)) }

func (s *size) String() string {
	if s.Width == 0 {
		return ""
	}
	text, _ := s.MarshalText()
	return string(text)
}

func (s *size) Type() string { return "WxH" }

// textEncoding is the encoding of files that have no byte-order mark.
type textEncoding struct {
	name  string
	codec encoding.Encoding
}

func (e *textEncoding) Type() string   { return "NAME" }
func (e *textEncoding) String() string { return e.name }

// Set prefers the names that browsers know, because there latin1 means windows-1252, as
// it does in practice. IANA's list adds others, such as the code pages of DOS.
func (e *textEncoding) Set(name string) error {
	codec, err := htmlindex.Get(name)
	if err != nil {
		codec, err = ianaindex.IANA.Encoding(name)
	}
	// Both lists also hold names for which there is no decoder.
	if err != nil || codec == nil || codec == encoding.Replacement {
		return errors.New("expected a known encoding, such as windows-1252, utf-16le, shift_jis or cp437")
	}
	*e = textEncoding{name, codec}
	return nil
}

// share is one of several shares of a search, counted from 1.
type share struct{ index, count int }

func (s *share) Type() string { return "I/N" }

func (s *share) String() string {
	if s.count == 0 {
		return ""
	}
	return strconv.Itoa(s.index) + "/" + strconv.Itoa(s.count)
}

func (s *share) Set(value string) error {
	before, after, _ := strings.Cut(value, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("expected a share from 1 to N, and then N, as in 3/16")
	}
	*s = share{index, count}
	return nil
}
