package scan

import (
	"fmt"
	"strings"

	"relight/internal/base/fault"
)

// Error is a fault at a place in a text. Package puzzle exports it as ParseError,
// so its fields are part of the public API.
type Error struct {
	Line, Column int // both count from 1, and a column is a character
	Err          error
}

func (e *Error) Error() string        { return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err) }
func (e *Error) Unwrap() error        { return e.Err }
func (e *Error) Is(target error) bool { return target == fault.ErrInvalid }

// Errorf returns an [Error] at the start of s, whose cause is made by [fmt.Errorf].
func (s Span) Errorf(format string, args ...any) error {
	return s.Blame(fault.Invalid(format, args...))
}

// Blame returns an [Error] at the start of s. If that line holds a [BadByte], the
// encoding is likely the true cause, and the error says so.
func (s Span) Blame(cause error) error {
	lineStart := strings.LastIndexByte(s.whole[:s.from], '\n') + 1
	line, _, _ := strings.Cut(s.whole[lineStart:], "\n")
	switch {
	case s.HasPrefix(BadByte):
		cause = fault.Invalid("this byte is not UTF-8; %w", fault.Decode)
	case strings.Contains(line, BadByte):
		cause = fault.Invalid("%w (the line has a byte that is not UTF-8; %w)", cause, fault.Decode)
	}
	column := CountCharacters(s.whole[lineStart:s.from]) + 1
	return &Error{Line: s.Line(), Column: column, Err: cause}
}
