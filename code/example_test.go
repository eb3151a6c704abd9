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
