package page

// A graph is given a grid, so that the page can draw, zoom and play it like any other board.

import (
	"math"
	"slices"

	"relight/puzzle"
)

// layout says where the vertices lie. player/types.js describes its fields.
type layout struct {
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	Vertices []spot `json:"vertices"`
	Wires    bool   `json:"wires"`
}

type spot struct {
	Number int32 `json:"number"`
	Cell   int   `json:"cell"`
}

// layOut draws a graph with its edges if they can be told apart, and otherwise lists its vertices in rows.
func layOut(p *puzzle.Puzzle) *layout {
	neighbours := bothWays(p.Rule().(puzzle.Wiring).Toggles)
	side := squareSide(len(neighbours))
	l := &layout{Width: side, Height: (len(neighbours) + side - 1) / side, Wires: isDrawable(neighbours)}
	for i := range neighbours {
		l.Vertices = append(l.Vertices, spot{p.PointAt(i).X, i})
	}
	if l.Wires {
		places, size := drawGraph(neighbours)
		l.Width, l.Height = size.X, size.Y
		for i, at := range places {
			l.Vertices[i].Cell = at.Y*l.Width + at.X
		}
	}
	return l
}

// bothWays lists each vertex with its neighbours, whichever way the edges between them lead.
func bothWays(reached [][]int32) [][]int32 {
	neighbours := make([][]int32, len(reached))
	for u, list := range reached {
		for _, v := range list {
			neighbours[u], neighbours[v] = append(neighbours[u], v), append(neighbours[v], int32(u))
		}
	}
	for u, list := range neighbours {
		slices.Sort(list)
		neighbours[u] = slices.Compact(list)
	}
	return neighbours
}

// isDirected reports whether a puzzle is a graph in which some edge leads one way only.
func isDirected(p *puzzle.Puzzle) bool {
	wiring, _ := p.Rule().(puzzle.Wiring)
	return p.Settings().Game == puzzle.Graph && !slices.EqualFunc(wiring.Toggles, bothWays(wiring.Toggles), slices.Equal)
}

func squareSide(cells int) int { return int(math.Ceil(math.Sqrt(float64(cells)))) }
