// Package code finds the minimum distance of binary codes, classical and quantum, and decodes them exactly.
//
// [New] makes a code from sparse matrices, which [Read] takes from a file, and [Distance] proves its distance. A code is
// a question like a puzzle, so Shard, Merge, Verify, Audit, Export and Prove of package solve take it too. In a result,
// the presses are the columns of the word, numbered from 1 in their field X.
//
// [NewDecoder] prepares a matrix or a [Model] once, and its [Decoder] then finds the lightest errors for each shot.
//
// Every error for bad input matches [puzzle.ErrInvalid].
package code

import (
	"context"
	"io"

	"relight/answer"
	"relight/internal/codes"
	"relight/internal/read/scan"
	"relight/puzzle"
	"relight/solve"
)

// Matrix is a sparse matrix over GF(2). Its fields are:
//
//	Height  int       // the number of rows
//	Columns [][]int32 // the rows in which each column has a 1, in rising order and from 0
type Matrix = codes.Matrix

// Options say which vectors are the words, given a matrix H. With none of the first four, of which at most one may be
// set, they are all x with Hx = 0 but zero. Its fields are:
//
//	CSS        *Matrix // the Z checks of a quantum code, whose X checks are H
//	Logicals   *Matrix // a matrix L, so that a word has Hx = 0 and Lx ≠ 0
//	Generator  bool    // the words are the sums of the rows of H
//	Stabilizer bool    // the rows of H generate a stabilizer code, as (X|Z)
//	Gauge      bool    // the rows, with those of CSS if that is set, generate the gauge group of a subsystem code
//	Side       string  // "x" or "z", for only the words of that type in a CSS code
//	Costs      []int32 // the weight of each column or qubit, from 0 to puzzle.MaxCost; nil for 1 each
type Options = codes.Options

// Code is the question of a distance. It never changes, so any number of goroutines may share it.
type Code = codes.Code

// New returns the code of a matrix. It shares the matrices that it is given, so leave them unchanged.
func New(h Matrix, options Options) (*Code, error) { return codes.New(h, options) }

// Read reads a matrix as rows of 0 and 1, as Matrix Market or as an alist.
func Read(r io.Reader, options puzzle.ReadOptions) (Matrix, error) {
	return codes.ReadMatrix(r, options)
}

// ReadStabilizers reads the matrix (X|Z) of a stabilizer code: as [Read] does, or from Pauli strings, one on a line, or from a
// Matrix Market file of the type complex.
func ReadStabilizers(r io.Reader, options puzzle.ReadOptions) (Matrix, error) {
	source, err := scan.ReadAll(r, scan.MaxPuzzleBytes)
	if err != nil {
		return Matrix{}, err
	}
	return codes.ParseStabilizers(source, options)
}

// Model is a detector error model. Its method Code, which takes costs or nil, returns the question of its distance. Its
// fields have a column or an entry for each error, in the order of the flattened model:
//
//	Detectors, Observables Matrix    // what each error flips
//	Probabilities          []float64
type Model = codes.Model

// ReadModel reads a detector error model in Stim's format.
func ReadModel(r io.Reader) (Model, error) {
	source, err := scan.ReadAll(r, scan.MaxPuzzleBytes)
	if err != nil {
		return Model{}, err
	}
	return codes.ParseModel(source)
}

// Distance finds a lightest word, which the checker has tested. The result's Cost is the distance if it is optimal. If ctx
// ends first, it is the lightest word so far with a lower bound, which is no error. A code with no word is unsolvable.
// With Options.MaxSteps, it stops once it knows whether some word weighs that much or less.
func Distance(ctx context.Context, c *Code, options solve.Options) (*answer.Result, error) {
	return solve.Minimum(ctx, c, options)
}
