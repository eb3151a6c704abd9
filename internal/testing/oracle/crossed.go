package oracle

import (
	"encoding/json"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Crossed is a mixed puzzle that may also have restricted presses, the infinite grid, moves that were made, another
// spelling, or two options that do not go together.
type Crossed struct {
	Mixed
	// Clash lists the options of which a refusal must name one. It is nil for a puzzle that is sound.
	Clash []string
}

// NewCrossed draws one with about as many press sets as the limit, or fewer.
func NewCrossed(rng *rand.Rand, limit int) Crossed {
	var c Crossed
	if kind := rng.IntN(24); kind == 0 {
		c.Mixed = drawInfinite(rng)
	} else {
		c.Mixed = drawFinite(rng, limit, kind <= 4)
	}
	c.spell(rng, true)
	if rng.IntN(4) == 0 {
		c.drawMoves(rng)
	}
	if rng.IntN(12) == 0 {
		c.drawClash(rng)
	}
	c.Text = string(Valid(json.Marshal(c.Fields)))
	return c
}

func (c *Crossed) drawMoves(rng *rand.Rand) {
	var moves []any
	for range 3 {
		if press := rng.IntN(len(c.turns)); c.Play([]any{c.PressName(press)}).Legal {
			c.press(c.start, press)
			moves = append(moves, c.PressName(press))
			c.Fields["after"] = moves
		}
	}
}

// drawClash adds an option that docs/games.md rules out for the puzzle.
func (c *Crossed) drawClash(rng *rand.Rand) {
	type clash struct {
		applies bool
		key     string
		value   any
	}
	infinite := c.is("infinite")
	clashes := slices.DeleteFunc([]clash{
		{!c.is("classic", "lamps") || c.Fields["inside"] != nil, "wrap", true},
		{!c.is("classic", "lamps") || c.Fields["wrap"] != nil || c.OnlyWrong, "inside", true},
		{!c.is("classic"), "pattern", "111"},
		{!c.is("matrix"), "transpose", true},
		{!c.is("graph"), "directed", true},
		{c.Fields["alphabet"] == nil && (c.OnlyWrong || c.is("flip", "infinite")), "states", 3},
		{c.OnlyWrong || infinite, "costs", c.costs},
		{c.OnlyWrong || infinite, "locked", []any{c.PressName(0)}},
		{c.OnlyWrong || infinite, "goal", "same"},
		{infinite || c.States > 2 || c.Fields["costs"] != nil, "press", "off"},
	}, func(each clash) bool { return !each.applies })
	chosen := pick(rng, clashes...)
	c.Fields[chosen.key], c.Clash = chosen.value, []string{chosen.key}
	if c.OnlyWrong {
		c.Clash = append(c.Clash, "press")
	}
}

// Code is the question of a distance.
type Code struct {
	// Fields are the puzzle's, with any that say which words count.
	Fields map[string]any
	// Distance is -1 if there is no word. Qubits is for a quantum code.
	Distance, Qubits int
	// IsWord takes how often each press is made.
	IsWord func(counts []int) bool
}

// Code asks for the quiet patterns or, of a matrix with two states, mostly for another code. Any such needs every press and bulb.
func (m Mixed) Code(rng *rand.Rand) Code {
	c := Code{Fields: maps.Clone(m.Fields), Distance: -1}
	if m.is("infinite") {
		return c
	}
	quiet := map[string]bool{}
	var kernel []uint
	m.eachSet(func(counts, board []int, _ int) {
		if !m.changes(board) {
			quiet[rows(counts, len(counts), digits)], kernel = true, append(kernel, maskOf(counts))
		}
	})
	c.IsWord = func(counts []int) bool { return slices.Max(counts) > 0 && quiet[rows(counts, len(counts), digits)] }
	if m.is("matrix") && m.States == 2 && !slices.ContainsFunc(m.turns, func(turns []int) bool { return turns == nil }) &&
		!slices.Contains(m.goals[0], -1) {
		c.narrow(rng, m, kernel)
	}
	m.eachSet(func(counts, _ []int, cost int) {
		if c.IsWord(counts) && (c.Distance < 0 || cost < c.Distance) {
			c.Distance = cost
		}
	})
	return c
}

func (c *Code) narrow(rng *rand.Rand, m Mixed, kernel []uint) {
	var checks, second []uint
	for _, row := range transposed(m.turns) {
		checks = append(checks, maskOf(row))
	}
	kind := pick(rng, "", "css", "css", "logicals", "generator")
	for range 1 + rng.IntN(3) {
		if kind == "css" {
			second = append(second, pick(rng, kernel...))
		} else {
			second = append(second, rng.UintN(1<<len(m.turns)))
		}
	}
	even := func(rows []uint, x uint) bool {
		return !slices.ContainsFunc(rows, func(row uint) bool { return bits.OnesCount(row&x)%2 == 1 })
	}
	sumsOfChecks, sumsOfSecond := sums(checks), sums(second)
	var isWord func(x uint) bool
	switch kind {
	case "":
		return
	case "generator":
		c.Fields[kind], isWord = true, func(x uint) bool { return x != 0 && sumsOfChecks[x] }
	case "logicals":
		isWord = func(x uint) bool { return even(checks, x) && !even(second, x) }
	case "css":
		c.Qubits = len(m.turns) - bits.Len(uint(len(sumsOfChecks)-1)) - bits.Len(uint(len(sumsOfSecond)-1))
		isWord = func(x uint) bool { return even(checks, x) && !sumsOfSecond[x] || even(second, x) && !sumsOfChecks[x] }
	}
	c.IsWord = func(counts []int) bool { return isWord(maskOf(counts)) }
	if kind == "generator" {
		return
	}
	var lines [][]int
	for _, row := range second {
		line := make([]int, len(m.turns))
		for i := range line {
			line[i] = int(row >> i & 1)
		}
		lines = append(lines, line)
	}
	if m.Fields["transpose"] != nil { // it holds for both matrices
		lines = transposed(lines)
	}
	c.Fields[kind] = rows(slices.Concat(lines...), len(lines[0]), digits)
}

func maskOf(entries []int) (mask uint) {
	for i, entry := range entries {
		mask |= uint(entry&1) << i
	}
	return mask
}

func sums(rows []uint) map[uint]bool {
	all := map[uint]bool{0: true}
	for _, row := range rows {
		for _, sum := range slices.Collect(maps.Keys(all)) {
			all[sum^row] = true
		}
	}
	return all
}
