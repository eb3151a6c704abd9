package gf2

// The method of four Russians. The matrix is cleared one panel of 64 columns at
// a time. The panel alone decides which sum of its (at most 64) pivot rows each
// row needs. With all 256 sums of every eight pivot rows in a table, that takes
// eight look-ups in place of some 32 row additions. The tables cover one narrow
// strip of columns at a time, so that they stay in the second-level cache, and
// strips are independent, so that cores share nothing.

import (
	"context"
	"math/bits"
	"sync"

	"relight/internal/parallel"
)

const stripWords = 16

// sumTables holds, for each byte of a recipe, the sums of its eight rows.
type sumTables [8][256][stripWords]uint64

var tablePool = sync.Pool{New: func() any { return new(sumTables) }}

// panel is the elimination of one word of every row.
type panel struct {
	sources []int      // rows that span the panel
	leads   uint64     // the pivot columns
	reduced [64]uint64 // by pivot column: the reduced word that leads there
	recipe  [64]uint64 // by pivot column: the sources whose sum gives that word
}

func (m *Matrix) fourRussians(ctx context.Context, threads, width int) ([]int, error) {
	var pivots []int
	recipes := make([]uint64, m.rows)
	for word := 0; word < width && len(pivots) < m.rows; word++ {
		rank := len(pivots)
		p := m.findPivots(word, rank)
		if p.leads == 0 {
			continue
		}
		p.writeRecipes(m, word, recipes)
		// Sources are zero left of the panel, so the start can be aligned for free.
		first := word &^ 3
		strips := (m.stride - first + stripWords - 1) / stripWords
		err := parallel.For(ctx, threads, strips, func() func(int) {
			return func(strip int) { m.updateStrip(first+strip*stripWords, p.sources, recipes) }
		})
		if err != nil {
			return nil, err
		}
		for i, source := range p.sources {
			m.swapRows(rank+i, source) // sources rise, so none is displaced before its turn
		}
		for column := range ones(p.leads) {
			pivots = append(pivots, word*64+column)
		}
	}
	return pivots, ctx.Err()
}

func ones(word uint64) func(func(int) bool) { return Vector{64, []uint64{word}}.Ones() }

func (m *Matrix) findPivots(word, firstRow int) *panel {
	p := new(panel)
	for row := firstRow; row < m.rows && len(p.sources) < 64; row++ {
		rest, recipe := m.words[row*m.stride+word], uint64(1)<<len(p.sources)
		for column := range ones(rest & p.leads) {
			rest ^= p.reduced[column]
			recipe ^= p.recipe[column]
		}
		if rest == 0 {
			continue
		}
		lead := bits.TrailingZeros64(rest)
		for column := range ones(p.leads) {
			if p.reduced[column]>>lead&1 != 0 {
				p.reduced[column] ^= rest
				p.recipe[column] ^= recipe
			}
		}
		p.reduced[lead], p.recipe[lead] = rest, recipe
		p.leads |= 1 << lead
		p.sources = append(p.sources, row)
	}
	return p
}

// writeRecipes says which sources to add to each row: those that clear its
// pivot columns, or that turn the i-th source into the i-th pivot row.
func (p *panel) writeRecipes(m *Matrix, word int, recipes []uint64) {
	var byByte [8][256]uint64
	for b := range byByte {
		for value := 1; value < 256; value++ {
			byByte[b][value] = byByte[b][value&(value-1)] ^ p.recipe[8*b+bits.TrailingZeros(uint(value))]
		}
	}
	for row := range recipes {
		content, recipe := m.words[row*m.stride+word], uint64(0)
		for b := range byByte {
			recipe ^= byByte[b][uint8(content>>(8*b))]
		}
		recipes[row] = recipe
	}
	i := 0
	for column := range ones(p.leads) {
		recipes[p.sources[i]] = p.recipe[column] ^ 1<<i
		i++
	}
}

func (m *Matrix) updateStrip(first int, sources []int, recipes []uint64) {
	tables := tablePool.Get().(*sumTables)
	defer tablePool.Put(tables)
	width := min(stripWords, m.stride-first)
	for i, source := range sources {
		var row [stripWords]uint64
		copy(row[:width], m.words[source*m.stride+first:])
		table, filled := &tables[i/8], 1<<(i%8)
		extendTable(table[filled:2*filled], table[:filled], &row)
	}
	addSums(m.words[first:], m.stride, width, recipes, tables)
}
