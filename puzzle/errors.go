package puzzle

import (
	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// The kinds of error that a caller may want to tell apart, with [errors.Is].
var (
	// ErrInvalid marks all bad input, in this package and in those that take its puzzles: a faulty text, board or option,
	// a size past a limit, or a job that does not go with the puzzle. The errors below are finer kinds of it.
	ErrInvalid = fault.ErrInvalid
	// ErrTooLarge marks a text, board, pattern or wiring that is past a limit.
	ErrTooLarge = fault.ErrTooLarge
	// ErrInvalidSetting marks a field of [Settings] or [ReadOptions] whose value is
	// unknown, or does not apply to the game or the board.
	ErrInvalidSetting = fault.ErrInvalidSetting
)

// Setting is the key in JSON of a field that an error tells the caller to change, such as "goal". Find it with
// [errors.As].
type Setting = fault.Setting

// ParseError is a fault at a place in a text: a puzzle, a press list, a JSON result
// or a solver's output. Find it with [errors.As], as a *ParseError. Its fields are:
//
//	Line, Column int   // both count from 1, and a column is a character
//	Err          error // the cause, without the place
type ParseError = scan.Error
