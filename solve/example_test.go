package solve_test

import (
	"context"
	"errors"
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
	// 4 steps, proven minimal: every solution must press the same 4 bulbs, and this order needs no other step.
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

func ExampleApply() {
	p, err := puzzle.Read(strings.NewReader("0011/1101/0110/0001"), puzzle.Settings{}, puzzle.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	after, err := solve.Apply(p, []puzzle.Point{{X: 1, Y: 1}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(after.Start())
	_, err = solve.Apply(after, []puzzle.Point{{X: 1, Y: 1}})
	fmt.Println(errors.Is(err, solve.ErrIllegalPress))
	// Output:
	// 1011/0101/1110/1110
	// true
}

func ExampleMerge() {
	board, err := puzzle.NewBoard(19, 19, puzzle.On)
	if err != nil {
		log.Fatal(err)
	}
	p, err := puzzle.New(board, puzzle.Settings{Game: puzzle.Classic})
	if err != nil {
		log.Fatal(err)
	}
	var shards []*answer.Result
	for index := 1; index <= 4; index++ { // each could run on a machine of its own
		shard, err := solve.Shard(context.Background(), p, index, 4, solve.Options{})
		if err != nil {
			log.Fatal(err)
		}
		shards = append(shards, shard)
	}
	result, missing, err := solve.Merge(context.Background(), p, shards)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, len(result.Presses), missing)
	// Output: optimal 141 []
}
