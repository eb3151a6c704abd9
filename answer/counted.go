package answer

// Lists that start with their count, as the answers to contest problems do.

import (
	"fmt"
	"strconv"
	"strings"

	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/puzzle"
)

const aroundNumber = scan.Space + `,;"`

var loneNumber = lazy.Compile(`^"?\d{1,9}"?[\s,;]*$`)

// parseCounted reads a list whose first line is one number. On a grid that can only be the count. Without one it may
// be a press, and is taken for the count only if it is right, and the presses do not have a line each.
func (n Notation) parseCounted(whole, first, rest scan.Span, notes *scan.Notes) ([]puzzle.Point, error) {
	count, _ := strconv.Atoi(first.Trim(aroundNumber).String())
	if n.numbered {
		presses, err := n.parseList(whole, notes)
		if err != nil || count != len(presses)-1 || count == 0 {
			return presses, err
		}
		second, _, _ := rest.TrimSpace().Cut("\n")
		holdsSeveral := strings.ContainsAny(second.Trim(aroundNumber).String(), aroundNumber+"[")
		if holdsSeveral && !strings.Contains(second.String(), "#") {
			notes.Skip(first)
			return presses[1:], nil
		}
		if notes.Tell != nil {
			notes.Tell(fmt.Sprintf("line %d was read as a press; remove it if it counts the presses", first.Line()))
		}
		return presses, nil
	}
	presses, err := n.parseList(rest, notes)
	if err == nil && count != len(presses) {
		return nil, first.Errorf("a press has two coordinates, and this has one; if it is their count, the list has %s",
			phrase.Count(len(presses), "press"))
	}
	notes.Skip(first)
	return presses, err
}
