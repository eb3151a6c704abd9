package wiringtest

import "relight/puzzle"

// Bicycle returns the X and Z checks of a bivariate bicycle code (Bravyi and others, "High-threshold and low-overhead
// fault-tolerant quantum memory", 2024). A term of the polynomials a and b is its powers of x and y, whose orders are l and m.
func Bicycle(l, m int, a, b [][2]int) (x, z Wiring) {
	x, z = Wiring{l * m, make([][]int32, 2*l*m)}, Wiring{l * m, make([][]int32, 2*l*m)}
	for check := range l * m {
		at := func(term [2]int, sign int) int { return (check/m+l+sign*term[0])%l*m + (check%m+m+sign*term[1])%m }
		for half, terms := range [][][2]int{a, b} {
			for _, term := range terms {
				own, other := half*l*m+at(term, 1), (1-half)*l*m+at(term, -1)
				x.Toggles[own], z.Toggles[other] = append(x.Toggles[own], int32(check)), append(z.Toggles[other], int32(check))
			}
		}
	}
	return x, z
}

// Matrix returns the wiring as a puzzle of that game.
func (s Wiring) Matrix(costs []int) *puzzle.Puzzle {
	settings := puzzle.Settings{Game: puzzle.Matrix}
	for _, cost := range costs {
		settings.Costs = append(settings.Costs, int32(cost))
	}
	start := puzzle.Board{Width: s.Bulbs, Height: 1, Cells: make([]puzzle.Cell, s.Bulbs)}
	p, err := puzzle.NewWired(start, puzzle.Wiring{Toggles: s.Toggles}, settings)
	if err != nil {
		panic(err)
	}
	return p
}
