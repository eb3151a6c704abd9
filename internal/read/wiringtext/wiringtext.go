// Package wiringtext reads the files that say which lights each press reaches: graphs,
// sparse matrices, buttons lines and the games of Simon Tatham's Flip.
//
// No reader trusts a header. Each gathers what the file really holds, compares it with
// what was promised, and only then makes room for the wiring.
package wiringtext

import (
	"cmp"
	"fmt"
	"slices"

	"relight/internal/base/fault"
	"relight/internal/read/scan"
)

// The limits of a wiring.
const (
	MaxNumbered = 1 << 22 // vertices, lights or buttons
	MaxEntries  = 1 << 25 // edges, or entries of a matrix
)

// Options adjust how a wiring is read.
type Options struct {
	States int // at least 2
	Header scan.Header
	// Directed makes a pair U V of a graph mean that pressing U toggles V, and not the reverse.
	Directed bool
	// Symplectic reads a Matrix Market file of X + iZ as the matrix (X|Z).
	Symplectic bool
	// Limit, if set, stands in for [MaxNumbered]. A few bytes can ask for that many lights.
	Limit int
}

// checkSize refuses a wiring before there is room made for it.
func (o Options) checkSize(lights, presses int) error {
	if limit := cmp.Or(o.Limit, MaxNumbered); max(lights, presses) > limit {
		return fault.TooLarge(
			"a wiring may have at most %d bulbs and as many presses here, not %d and %d",
			limit,
			lights,
			presses,
		)
	}
	return nil
}

// File is what a reader found.
type File struct {
	// Width and Height are the shape of the lights, which is one row if there is no grid.
	Width, Height int
	// Toggles holds, for each press, its lights in rising order. Both count from 0.
	Toggles [][]int32
	// Lit marks the lights that start on. It is nil if the format has no start.
	Lit []bool
	// Goal has a digit for each light. It is empty if the format has no goal.
	Goal string
	// Numbers are a graph's own numbers for its vertices, in rising order. They are nil
	// if those are 1, 2, 3 and so on.
	Numbers []int32
	// Names is nil unless the file gives them.
	Names *Names
	// MayBeTransposed says that a matrix is as likely to have a row for each press. An alist with more rows than columns
	// is, since a code has fewer checks than positions, and some programs write the rows first.
	MayBeTransposed bool
	// Notes say what was skipped, and how the text was read where there was a choice.
	Notes []string
}

// entry says that a press reaches a light. In a graph it is an edge.
type entry struct{ light, press int32 }

// columns lists the lights of each press in rising order, with any repeats. The lists
// share one array, since a million small ones take longer to make than to read.
func columns(presses int, entries func(visit func(entry))) [][]int32 {
	sizes := make([]int32, presses)
	total := 0
	entries(func(e entry) {
		sizes[e.press]++
		total++
	})
	room := make([]int32, total)
	toggles := make([][]int32, presses)
	for press, size := range sizes {
		toggles[press] = room[:0:size]
		room = room[size:]
	}
	entries(func(e entry) { toggles[e.press] = append(toggles[e.press], e.light) })
	for _, lights := range toggles {
		slices.Sort(lights)
	}
	return toggles
}

// wrapRound drops from each sorted list the turns that bring a light back to where it was. It reports whether there were any.
func wrapRound(toggles [][]int32, states int) (dropped bool) {
	for press, lights := range toggles {
		kept := lights[:0]
		for _, light := range lights {
			if first := len(kept) - (states - 1); first >= 0 && kept[first] == light {
				kept, dropped = kept[:first], true
			} else {
				kept = append(kept, light)
			}
		}
		toggles[press] = kept
	}
	return dropped
}

// FirstRepeat returns the first light that a sorted list holds more than once.
func FirstRepeat(sorted []int32) (light int32, found bool) {
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return sorted[i], true
		}
	}
	return 0, false
}

func tooMany(place scan.Span, what string, limit int) error {
	return place.Blame(fault.TooLarge("there are more %s than the limit of %d", what, limit))
}

// notes gathers what the user should hear, which is told only if the file can be read.
type notes struct {
	skips            scan.Notes
	skipped, remarks []string
}

func (n *notes) skip(line scan.Span) {
	n.skips.Tell = func(note string) { n.skipped = append(n.skipped, note) }
	n.skips.Skip(line)
}

func (n *notes) add(format string, args ...any) {
	n.remarks = append(n.remarks, fmt.Sprintf(format, args...))
}

// ignored notes a kind of data that was passed over, given the first of that kind, if any.
func (n *notes) ignored(what string, first scan.Span) {
	if !first.Empty() {
		n.add("ignored %s, such as %s on line %d", what, first.Quote(), first.Line())
	}
}

func (n *notes) all() []string {
	n.skips.Close()
	return slices.Concat(n.skipped, n.remarks)
}

// Transposed exchanges the lights and the presses of a file that has neither a start nor a goal.
func (f File) Transposed() File {
	toggles := columns(f.Width, func(visit func(entry)) {
		for press, lights := range f.Toggles {
			for _, light := range lights {
				visit(entry{light: int32(press), press: light})
			}
		}
	})
	return File{Width: len(f.Toggles), Height: 1, Toggles: toggles, Notes: f.Notes}
}
