package cli

import (
	"relight/answer"
	"relight/puzzle"
)

// header holds the fields that open the JSON of analyze and of hint, and state the puzzle as a result does.
type header struct {
	Format int `json:"format"`
	puzzle.Statement
	Moves []any `json:"after,omitempty"`
}

func headerOf(q answer.Question) header {
	return header{answer.Format, q.Statement(), storedPresses(q, q.Statement().After)}
}
