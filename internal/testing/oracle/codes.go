package oracle

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
)

// Code is the question of a distance.
type Code struct {
	// Fields are the puzzle's, with any that say which words count.
	Fields map[string]any
	// Distance is -1 if there is no word. Qubits is for a quantum code.
	Distance, Qubits int
	IsQuantum        bool
	// IsWord takes how often each press is made, and the side or the Pauli string that is stated for the word, if any.
	IsWord func(counts []int, side, pauli string) bool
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
	c.IsWord = func(counts []int, side, pauli string) bool {
		return side+pauli == "" && slices.Max(counts) > 0 && quiet[rows(counts, len(counts), digits)]
	}
	if m.is("matrix") && m.States == 2 && !slices.ContainsFunc(m.turns, func(turns []int) bool { return turns == nil }) &&
		!slices.Contains(m.goals[0], -1) {
		c.narrow(rng, m, kernel)
	}
	m.eachSet(func(counts, _ []int, cost int) {
		if c.IsWord(counts, "", "") && (c.Distance < 0 || cost < c.Distance) {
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
	kind, n := pick(rng, "", "css", "css", "gauge", "logicals", "generator", "model", "pauli", "pauli"), len(m.turns)
	for range 1 + rng.IntN(3) {
		if kind == "css" {
			second = append(second, pick(rng, kernel...))
		} else {
			second = append(second, rng.UintN(1<<n))
		}
	}
	isWord := map[string]func(x uint) bool{"": func(x uint) bool { return even(checks, x) && !even(second, x) }}
	switch kind {
	case "":
		return
	case "pauli":
		c.drawStabilizers(rng, n)
		return
	case "generator":
		words := sums(checks)
		c.Fields[kind], isWord[""] = true, func(x uint) bool { return x != 0 && words[x] }
	case "model":
		c.Fields = map[string]any{"board": modelText(rng, n, checks, second), "costs": c.Fields["costs"]}
	case "css", "gauge":
		isWord = c.sidesOf(rng, n, checks, second)
		if kind == "gauge" || rng.IntN(4) == 0 {
			c.Fields["gauge"], kind = true, "css"
		}
	}
	c.IsWord = func(counts []int, side, pauli string) bool {
		return pauli == "" && isWord[side] != nil && isWord[side](maskOf(counts))
	}
	if kind == "css" || kind == "logicals" {
		c.Fields[kind] = matrixText(second, n, m.Fields["transpose"] != nil) // that holds for both matrices
	}
}

// sidesOf returns the words of each side that is asked for, and under "" those of any.
func (c *Code) sidesOf(rng *rand.Rand, n int, x, z []uint) map[string]func(uint) bool {
	sides := map[string]func(uint) bool{}
	c.IsQuantum = true
	for side, matrices := range map[string][2][]uint{"z": {x, z}, "x": {z, x}} {
		centre := slices.DeleteFunc(slices.Collect(maps.Keys(sums(matrices[0]))), func(sum uint) bool { return !even(matrices[1], sum) })
		trivial := sums(matrices[1])
		c.Qubits = n - bits.Len(uint(len(centre)-1)) - bits.Len(uint(len(trivial)-1))
		sides[side] = func(word uint) bool { return even(centre, word) && !trivial[word] }
	}
	if side := pick(rng, "", "", "x", "z"); side != "" {
		c.Fields["side"] = side
		return map[string]func(uint) bool{"": sides[side], side: sides[side]}
	}
	sides[""] = func(word uint) bool { return sides["x"](word) || sides["z"](word) }
	return sides
}

// drawStabilizers keeps only the puzzle's costs. An operator has its X part in the low n bits, and its Z part above.
func (c *Code) drawStabilizers(rng *rand.Rand, n int) {
	if n > 7 {
		return
	}
	commutes := func(rows []uint, word uint) bool { return even(rows, word>>n|word%(1<<n)<<n) }
	isGauge, generators := rng.IntN(3) == 0, []uint(nil)
	for count := max(n-rng.IntN(3), 1); len(generators) < count; {
		if row := rng.UintN(1 << (2 * n)); isGauge || commutes(generators, row) {
			generators = append(generators, row)
		}
	}
	trivial := sums(generators)
	centre := slices.DeleteFunc(slices.Collect(maps.Keys(trivial)), func(sum uint) bool { return !commutes(generators, sum) })
	c.IsQuantum = true
	c.Qubits = (2*n - bits.Len(uint(len(centre)-1)) - bits.Len(uint(len(trivial)-1))) / 2
	words, supports := map[string]uint{}, map[uint]bool{}
	spell := func(word uint) (letters string) {
		for qubit := range n {
			letters += string("IXZY"[word>>qubit&1|word>>(n+qubit)&1<<1])
		}
		return letters
	}
	for word := range uint(1) << (2 * n) {
		if support := (word | word>>n) % (1 << n); !trivial[word] && commutes(centre, word) {
			words[spell(word)], supports[support] = support, true
		}
	}
	c.IsWord = func(counts []int, side, pauli string) bool {
		return side == "" && supports[maskOf(counts)] && (pauli == "" || words[pauli] == maskOf(counts))
	}
	c.Fields = map[string]any{"board": matrixText(generators, 2*n, false), "header": "no", "costs": c.Fields["costs"], "stabilizer": true}
	if rng.IntN(2) == 0 {
		text := ""
		for _, row := range generators {
			text += pick(rng, "", "+", "-") + strings.ReplaceAll(spell(row), "I", pick(rng, "I", "_")) + "\n"
		}
		c.Fields["board"], c.Fields["header"] = text, nil
		if strings.ContainsAny(text, "IYZ") {
			c.Fields["stabilizer"] = nil
		}
	}
	if isGauge {
		c.Fields["gauge"] = true
	}
}

// modelText writes matrices as a detector error model.
func modelText(rng *rand.Rand, n int, checks, logicals []uint) string {
	text := fmt.Sprintf("logical_observable L%d\n", len(logicals)-1)
	for column := range n {
		text += fmt.Sprintf("error(%g)", 0.001+rng.Float64()*0.9)
		for i, row := range slices.Concat(checks, logicals) {
			if row>>column&1 == 1 && i < len(checks) {
				text += fmt.Sprint(" D", i, pick(rng, "", "", " D0 ^ D0"))
			} else if row>>column&1 == 1 {
				text += fmt.Sprint(" L", i-len(checks))
			}
		}
		text += "\n"
	}
	return text
}

func matrixText(masks []uint, n int, transpose bool) string {
	var lines [][]int
	for _, row := range masks {
		line := make([]int, n)
		for i := range line {
			line[i] = int(row >> i & 1)
		}
		lines = append(lines, line)
	}
	if transpose {
		lines = transposed(lines)
	}
	return rows(slices.Concat(lines...), len(lines[0]), digits)
}

func even(rows []uint, x uint) bool {
	return !slices.ContainsFunc(rows, func(row uint) bool { return bits.OnesCount(row&x)%2 == 1 })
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
