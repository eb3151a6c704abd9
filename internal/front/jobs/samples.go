package jobs

// The games without a grid: a puzzle to start from.

import "relight/puzzle"

const petersen = "10 15\n1 2\n2 3\n3 4\n4 5\n5 1\n1 6\n2 7\n3 8\n4 9\n5 10\n6 8\n8 10\n10 7\n7 9\n9 6"

// samples are what the page shows when such a game is chosen: the Petersen graph, and the Hamming code's checks. A goal
// stays when the user wires their own puzzle over the sample, so it is one that fits any.
var samples = map[puzzle.Game]question{
	puzzle.Graph:   sample(puzzle.Graph, petersen, ""),
	puzzle.Buttons: sample(puzzle.Buttons, "[#####] (0,1) (0,2,3) (1,2) (2,4) (3,4)", puzzle.GoalOn),
	puzzle.Matrix:  sample(puzzle.Matrix, "1010101/0110011/0001111", puzzle.GoalOn),
}

func sample(game puzzle.Game, board, goal string) question {
	return question{Statement: puzzle.Statement{Settings: puzzle.Settings{Game: game, Goal: goal}, Board: board}}
}

// Sample returns a puzzle of a game without a grid. The goal is "" if the game or the text has one.
func Sample(game puzzle.Game) (text, goal string) { return samples[game].Board, samples[game].Goal }
