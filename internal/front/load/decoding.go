package load

import (
	"relight/code"
	"relight/internal/base/fault"
	"relight/internal/codes"
	"relight/internal/read/costtext"
	"relight/internal/read/scan"
	"relight/puzzle"
)

// Decodable is a decoder, with the size of its model.
type Decodable struct {
	*code.Decoder
	Errors, Detectors, Observables int
	// HasObservables is false for a matrix that comes without them.
	HasObservables bool
}

// ForDecoding reads a board that is a detector error model, or a matrix with any costs and logicals.
func ForDecoding(r Request) (d Decodable, err error) {
	var h, logicals *code.Matrix
	var weights []float64
	switch source := scan.Clean(r.Board.Body); kindOfCode(source) {
	case errorModel:
		given := r.given(puzzle.Statement{})
		if r.Costs != nil {
			given = append(given, fault.Costs)
		}
		if len(given) > 0 {
			return d, fault.InvalidSetting("%w does not apply to %s", given[0], errorModel)
		}
		model, err := codes.ParseModel(source)
		if err != nil {
			return d, r.Board.blame(err)
		}
		h, weights, logicals = &model.Detectors, model.Weights(), &model.Observables
	case stabilizerCode:
		return d, r.Board.blame(fault.Invalid("this is %s; a decoder needs its errors, as a detector error model or as a matrix", stabilizerCode))
	default:
		if h, err = r.matrix(r.Board, puzzle.Layout{}); err == nil {
			logicals, err = r.matrix(r.Logicals, puzzle.Layout{})
		}
		if err == nil && r.Costs != nil {
			weights, err = costtext.Weights(scan.Clean(r.Costs.Body), r.notesOn(r.Costs))
			err = r.Costs.blame(err)
		}
		if err != nil {
			return d, err
		}
	}
	d = Decodable{Errors: len(h.Columns), Detectors: h.Height, HasObservables: logicals != nil}
	if logicals != nil {
		d.Observables = logicals.Height
	}
	d.Decoder, err = code.NewDecoder(*h, weights, logicals)
	return d, err
}
