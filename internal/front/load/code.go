package load

// The code of a request that asks for a distance. Most are a puzzle's matrix. An error model and a stabilizer code are none,
// and have no puzzle.

import (
	"cmp"
	"slices"
	"strings"

	"relight/code"
	"relight/internal/base/fault"
	"relight/internal/codes"
	"relight/internal/read/codetext"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
	"relight/puzzle"
)

// describesCode reports whether some option says which words count.
func (r *Request) describesCode() bool {
	return r.CSS != nil || r.Logicals != nil || r.Code.Generator || r.Code.Stabilizer || r.Code.Gauge || r.Code.Side != ""
}

// impliesMatrix reports whether the distance that is asked can be that of no other game.
func (r *Request) impliesMatrix(stated puzzle.Statement) bool {
	if !r.Distance || cmp.Or(r.Settings.Game, stated.Game) != "" {
		return false
	}
	return r.describesCode() || r.IsClaim || cmp.Or(r.Settings.States, 2) == 2 && wiringtext.IsSparseMatrix(scan.Clean(stated.Board))
}

// The kinds of text that hold no puzzle.
const (
	errorModel     = "a detector error model"
	stabilizerCode = "a stabilizer code"
)

// kindOfCode returns "" for any other text.
func kindOfCode(source scan.Span) string {
	switch {
	case codetext.IsModel(source):
		return errorModel
	case codes.IsStabilizers(source):
		return stabilizerCode
	}
	return ""
}

// codeWithoutPuzzle returns nil unless the board is an error model or a stabilizer code.
func (r *Request) codeWithoutPuzzle(stated puzzle.Statement) (c *code.Code, err error) {
	reading := r.Reading
	reading.On, reading.Note = cmp.Or(reading.On, stated.On), r.notesOn(cmp.Or(r.Board, new(Text)))
	if r.Board == nil || cmp.Or(r.Settings.Game, stated.Game, puzzle.Matrix) != puzzle.Matrix {
		return nil, nil
	}
	source := scan.Clean(stated.Board)
	kind := kindOfCode(source)
	isModel := kind == errorModel
	if !isModel && (r.Code.Stabilizer || r.Code.Gauge && r.CSS == nil) {
		kind = stabilizerCode
	} else if kind == "" || !isModel && reading.On+reading.Alphabet != "" { // the letters are then those of a board
		return nil, nil
	}
	for _, key := range r.given(stated) {
		isLayout := key == fault.Transpose || key == fault.Header || key == fault.On || key == fault.Size
		if key != fault.Costs && (isModel || !isLayout && key != fault.Stabilizer && key != fault.Gauge) {
			return nil, fault.InvalidSetting("%w does not apply to %s", key, kind)
		}
	}
	if isModel {
		model, err := codes.ParseModel(source)
		if err != nil {
			return nil, r.Board.blame(err)
		}
		costs, err := r.costsOf(len(model.Probabilities), stated.Costs)
		if err != nil {
			return nil, err
		}
		return model.Code(costs)
	}
	reading.Transpose, reading.Header = cmp.Or(reading.Transpose, stated.Transpose), cmp.Or(reading.Header, stated.Header)
	h, err := codes.ParseStabilizers(source, reading)
	if err != nil {
		return nil, r.Board.blame(err)
	}
	options := code.Options{Stabilizer: true, Gauge: r.Code.Gauge}
	if options.Costs, err = r.costsOf(len(h.Columns)/2, stated.Costs); err != nil {
		return nil, err
	}
	return code.New(h, options)
}

// given lists the options that the request or its board's text sets, apart from the game.
func (r *Request) given(stated puzzle.Statement) (keys []puzzle.Setting) {
	settings := r.Settings.Or(stated.Settings)
	if settings.Game = puzzle.Matrix; settings.States == 2 {
		settings.States = 0
	}
	for key := range settings.Unusual() {
		keys = append(keys, key)
	}
	for key, isGiven := range map[puzzle.Setting]bool{
		fault.Goal: r.Goal != nil, fault.Start: r.Start != nil, fault.Locked: r.Locked != nil, fault.After: r.After != nil || stated.After != nil,
		fault.CSS: r.CSS != nil, fault.Logicals: r.Logicals != nil, fault.Generator: r.Code.Generator, fault.Side: r.Code.Side != "",
		fault.Stabilizer: r.Code.Stabilizer, fault.Gauge: r.Code.Gauge, fault.Transpose: r.Reading.Transpose != nil,
		fault.Header: r.Reading.Header != "", fault.On: r.Reading.On != "", fault.Size: r.Reading.Width > 0,
		fault.Directed: r.Reading.Directed, fault.Alphabet: r.Reading.Alphabet != "",
	} {
		if isGiven {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// costsOf returns those of the request for so many positions, or else those that the board's text states.
func (r *Request) costsOf(positions int, stated []int32) ([]int32, error) {
	if r.Costs == nil {
		return stated, nil
	}
	costs, err := costtext.Read(scan.Clean(r.Costs.Body), costtext.Presses{Count: positions, Exists: func(int) bool { return true }}, r.notesOn(r.Costs))
	if err == nil && stated != nil && !slices.Equal(costs, stated) {
		return nil, fault.InvalidSetting("%w conflicts with the JSON", fault.Costs)
	}
	return costs, r.Costs.blame(err)
}

// code makes that of a puzzle, if its distance is asked. The layout that the board states holds for both matrices.
func (r *Request) code(p *puzzle.Puzzle, stated puzzle.Layout) (_ *code.Code, err error) {
	if !r.Distance {
		return nil, nil
	}
	options := r.Code
	if options.CSS, err = r.matrix(r.CSS, stated); err != nil {
		return nil, err
	}
	if options.Logicals, err = r.matrix(r.Logicals, stated); err != nil {
		return nil, err
	}
	return codes.Of(p, options)
}

// matrix reads the text of an option, if there is one.
func (r *Request) matrix(text *Text, stated puzzle.Layout) (*code.Matrix, error) {
	if text == nil {
		return nil, nil
	}
	options := puzzle.ReadOptions{On: r.Reading.On, Note: r.notesOn(text)}
	options.Transpose, options.Header = cmp.Or(r.Reading.Transpose, stated.Transpose), cmp.Or(r.Reading.Header, stated.Header)
	matrix, err := code.Read(strings.NewReader(text.Body), options)
	return &matrix, text.blame(err)
}
