package code_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"relight/code"
	"relight/puzzle"
	"relight/solve"
)

// Steane's quantum code has the checks of Hamming's code twice.
func Example() {
	h, err := code.Read(strings.NewReader("1010101\n0110011\n0001111"), puzzle.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	steane, err := code.New(h, code.Options{CSS: &h})
	if err != nil {
		log.Fatal(err)
	}
	r, err := code.Distance(context.Background(), steane, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Code.Length, r.Code.Qubits, r.Cost(), r.Status)
	// Output: 7 1 3 optimal
}

// Two unlikely errors explain the shot, and so does one that is likelier than both together.
func ExampleDecoder() {
	m, err := code.ReadModel(strings.NewReader("error(0.1) D0 L0\nerror(0.1) D1\nerror(0.02) D0 D1"))
	if err != nil {
		log.Fatal(err)
	}
	decoder, err := code.NewDecoder(m.Detectors, m.Weights(), &m.Observables)
	if err != nil {
		log.Fatal(err)
	}
	found, err := decoder.Decode(context.Background(), []int32{0, 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Status, found.Weight, found.Errors, found.Observables)
	// Output: optimal 3.8918 [2] []
}
