package optimize

import (
	"errors"
	"math"

	"relight/internal/optimize/branch"
	"relight/internal/optimize/pb"
	"relight/internal/optimize/search"
	"relight/internal/optimize/sweep"
)

// Engine names a method.
type Engine string

// The engines that can be asked for.
const (
	Auto   Engine = "auto"
	PB     Engine = "pb"
	Branch Engine = "branch"
	Sweep  Engine = "sweep"
)

// What an outcome names when no engine ran.
const (
	Algebra Engine = "algebra" // elimination and cheap bounds
	Local   Engine = "local"   // local search alone
)

var engines = map[Engine]search.Engine{PB: pb.Engine{}, Branch: branch.Engine{}, Sweep: sweep.Engine{}}

// ErrUnsuited is the error for asking the engine branch to search another rule.
var ErrUnsuited = errors.New("the engine branch needs the row-and-column rule on a board with no missing bulbs")

const (
	// mostForWholePB is the number of presses up to which gophersat, when it is
	// asked for, gets the whole model, as an export would hold it.
	mostForWholePB = 2048
	// hopelessSeconds is where enumerating loses to gophersat, which may be lucky.
	hopelessSeconds = 3600
	// A limit is not worth stopping for if each of a few pieces is proven in an instant.
	instantSeconds, manyPieces = 0.001, 100
)

// choose returns the engine that is expected to finish first.
func choose(s *search.State, asked Engine) (best Engine, least float64) {
	best, least = Local, math.Inf(1)
	for _, name := range []Engine{Branch, Sweep, PB} {
		if asked != Auto && asked != name {
			continue
		}
		seconds := engines[name].Seconds(s)
		if name == PB && !s.FullBoard() && !math.IsInf(seconds, 1) {
			seconds = min(seconds, hopelessSeconds)
		}
		if seconds < least {
			best, least = name, seconds
		}
	}
	return best, least
}
