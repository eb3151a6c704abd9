// Package lazy compiles a regular expression when it is first used. To compile those of all the readers at the start would take
// a quarter of the time of a small job.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns the compiled expression. It is safe for concurrent use.
type Regexp func() *regexp.Regexp

// Compile takes a constant pattern. If that is wrong, its first use panics.
func Compile(pattern string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
