package branch

// The steps of a press set x are the largest of the bounds that its cuts give (docs/minimality.md).
// A cut gives each line a sign. Keep the signs s of the rows, and let each column take its better one.
// The bound is then
//
//	(the signs of the odd rows, summed) + the sum over the columns of |odd - s·column|,
//
// where odd is 1 for an odd column and else 0. That holds for every x, and a move changes just one term.
// So the cut of one solution that took too many steps is kept, and prunes the search for the others.
//
// Moves that have the same effect on every cut in the pool are interchangeable, as equal columns are. The
// pool remembers which values of the cuts it has refuted, so it tries how many of a class to make, not which.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"relight/gf2"
	"relight/internal/base/memory"
)

// Limits that keep a pool within about a tenth of the budget. A pool that is full starts again.
const (
	maxCutTerms    = memory.Budget / 256
	maxMemoryBytes = memory.Budget / 32
)

// cutPool holds the cuts that were found for one choice of rows.
type cutPool struct {
	cuts []cut
	made []int // the moves of the present choice, by their place in the list
	// epoch counts the times that the cuts were dropped. A search that spans a drop cannot be
	// remembered, as the cuts that are left might not refute it.
	epoch int

	// refutedFrom maps the values of a choice to the first move from which no extension is wanted.
	refutedFrom map[string]int
	key         []byte
}

type cut struct {
	value  int     // for the present choice
	change []int32 // by move
	// maxFall is, for each move, the most that it and the later ones can lower the value.
	maxFall []int32
}

func (p *cutPool) clear() {
	p.cuts = p.cuts[:0]
	p.refutedFrom = nil
}

func (p *cutPool) push(move int) {
	p.made = append(p.made, move)
	for i := range p.cuts {
		p.cuts[i].value += int(p.cuts[i].change[move])
	}
}

func (p *cutPool) pop() {
	move := p.made[len(p.made)-1]
	p.made = p.made[:len(p.made)-1]
	for i := range p.cuts {
		p.cuts[i].value -= int(p.cuts[i].change[move])
	}
}

// exceeds reports whether some cut stays above wanted, whichever moves from first on are added.
func (p *cutPool) exceeds(first, wanted int) bool {
	for i := range p.cuts {
		if p.cuts[i].value-int(p.cuts[i].maxFall[first]) > wanted {
			return true
		}
	}
	return false
}

// refuted reports whether no extension of a choice by moves from first on can be wanted.
func (p *cutPool) refuted(first int, at choice, wanted int) bool {
	if p.exceeds(first, wanted) {
		return true
	}
	if p.refutedFrom == nil {
		return false
	}
	from, known := p.refutedFrom[string(p.keyOf(at))]
	return known && from <= first
}

// remember records that the search from a choice is finished. Each solution in it was either pruned, or
// evaluated and has its own cut in the pool, so the same holds for any choice with the same values.
func (p *cutPool) remember(first int, at choice) {
	if len(p.made) == 0 {
		return // nothing comes after the first choice
	}
	key := p.keyOf(at)
	if p.refutedFrom == nil || len(p.refutedFrom)*(len(key)+32) > maxMemoryBytes {
		p.refutedFrom = map[string]int{}
	}
	p.refutedFrom[string(key)] = first
}

func (p *cutPool) keyOf(at choice) []byte {
	p.key = binary.AppendUvarint(p.key[:0], at.oddGroups)
	p.key = binary.AppendVarint(p.key, int64(at.weight))
	p.key = binary.AppendVarint(p.key, int64(at.imbalance))
	for i := range p.cuts {
		p.key = binary.AppendVarint(p.key, int64(p.cuts[i].value))
	}
	return p.key
}

// addFlowCut adds the minimum cut of the present choice, which takes the given steps.
func (c *columnSearch) addFlowCut(steps int, lines gf2.Vector) {
	// The puzzle's rows are positive inside the cut, and its columns outside.
	rows := slice(lines, 0, c.Shape.Height)
	columns := slice(lines, c.Shape.Height, c.Shape.Width)
	columns.Invert()
	if c.turned {
		rows, columns = columns, rows
	}
	c.recentCuts = slices.Insert(c.recentCuts[:min(len(c.recentCuts), maxRecentCuts-1)], 0, columns)
	c.addCut(steps, rows)
}

// addRecentCut tries to rule out the present choice without a flow. The tree reaches similar solutions one
// after another, and the signs of the columns in a cut tend to serve for them all.
func (c *columnSearch) addRecentCut() bool {
	rows := c.scratch
	for age, columns := range c.recentCuts {
		for i := range c.height {
			rows.Set(i, c.rows.term(i, c.columnFlips, c.rowFlips.Get(i), columns) > 0)
		}
		if value := c.valueOf(rows); value > c.wanted() {
			c.recentCuts[0], c.recentCuts[age] = columns, c.recentCuts[0]
			c.addCut(value, rows)
			return true
		}
	}
	return false
}

// valueOf returns the bound for the present choice of the cut in which some rows are positive.
func (c *columnSearch) valueOf(positive gf2.Vector) (value int) {
	for i, word := range positive.Words() {
		odd := c.oddRows.Words()[i] ^ c.rowFlips.Words()[i]
		value += bits.OnesCount64(odd&word) - bits.OnesCount64(odd&^word)
	}
	for j := range c.width {
		value += abs(c.columns.term(j, c.rowFlips, c.columnFlips.Get(j), positive))
	}
	return value
}

// addCut adds the cut in which some rows are positive, given its value for the present choice.
func (c *columnSearch) addCut(value int, positive gf2.Vector) {
	made := gf2.NewVector(len(c.moves))
	for _, move := range c.cuts.made {
		made.Flip(move)
	}
	added := cut{value: value, change: make([]int32, len(c.moves)), maxFall: make([]int32, len(c.moves)+1)}
	for i := len(c.moves) - 1; i >= 0; i-- {
		column := int(c.moves[i].column)
		flipped := c.columnFlips.Get(column) != made.Get(i) // before the move
		before := c.columns.term(column, c.rowFlips, flipped, positive)
		after := c.columns.term(column, c.rowFlips, !flipped, positive)
		added.change[i] = int32(abs(after) - abs(before))
		added.maxFall[i] = added.maxFall[i+1] + max(-added.change[i], 0)
	}
	if len(c.cuts.cuts)*len(c.moves) > maxCutTerms {
		c.cuts.clear()
		c.cuts.epoch++
	}
	c.cuts.cuts = append(c.cuts.cuts, added)
	c.cuts.refutedFrom = nil // its keys lack the new cut
}

// term returns odd - s·line for line i, given the crossing lines that are flipped, whether it is itself, and
// the crossing lines that have a positive sign. The line's own sign is best chosen as that of its term.
func (l *lines) term(i int, crossing gf2.Vector, flipped bool, positive gf2.Vector) int {
	presses, bulbs := l.weigh(i, crossing.Words())
	positivePresses, positiveBulbs := l.weighAmong(i, crossing.Words(), positive.Words())
	if flipped {
		presses = bulbs - presses
		positivePresses = positiveBulbs - positivePresses
	}
	return presses&1 - (2*positivePresses - presses)
}
