package solve_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"relight/answer"
	"relight/puzzle"
	"relight/solve"
)

func ExampleSolve() {
	board := strings.NewReader("0011/1101/0110/0001")
	p, err := puzzle.Read(board, puzzle.Settings{Game: puzzle.Ponder}, puzzle.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	result, err := solve.Solve(ctx, p, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Presses)
	fmt.Println(result.Verdict(answer.XY(p)))
	// Output:
	// optimal [{2 4} {2 3} {4 4} {1 1}]
	// 4 steps, proven minimal: the only press set has 4 bulbs, and each can be pressed once.
}

func ExampleClosest() {
	board, err := puzzle.NewBoard(17, 17, puzzle.Off)
	if err != nil {
		log.Fatal(err)
	}
	p, err := puzzle.New(board, puzzle.Settings{Game: puzzle.Lamps})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Closest(context.Background(), p, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	proved, err := solve.Verify(p, result, answer.XY(p))
	fmt.Println(result.Closest.Wrong, proved, err)
	// Output: 1 true <nil>
}
