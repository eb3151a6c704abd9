package wiringtext

// QDistRnd names the field of a Matrix Market file in a comment: "% Field: GF(3)". Over a prime field an entry is any whole
// number, taken modulo the prime. Over any other it is by default a power of a generator, so that 0 means one, and the
// sums of such a field are not those of bulbs with as many states.

import (
	"math/big"
	"strconv"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/read/boardtext"
	"relight/internal/read/scan"
)

var (
	fieldLine  = lazy.Compile(`(?i)^%+[\s,;"]*Field *:[\s,;"]*([^\s,;"]*)`)
	primeField = lazy.Compile(`(?i)^GF\((\d+)(\^1)?\)$`)
	asPowers   = lazy.Compile(`(?i)Format:\W*PowerInt`)
)

// checkField reports whether a comment names a field, and refuses any but the whole numbers modulo the states.
func checkField(comment scan.Span, states int) (named bool, err error) {
	at := fieldLine().FindStringSubmatchIndex(comment.String())
	if at == nil {
		return false, nil
	}
	name, order := comment.Slice(at[2], at[3]), 0
	if match := primeField().FindStringSubmatch(name.String()); match != nil {
		order, _ = strconv.Atoi(match[1])
	}
	switch {
	case order > boardtext.MaxStates || !big.NewInt(int64(order)).ProbablyPrime(0):
		return true, name.Errorf("the field %s is not read: the states of a light can stand only for GF(2), GF(3), GF(5) or "+
			"GF(7); if this line names no field of numbers, remove it", name.Quote())
	case order != states:
		return true, name.Errorf("the matrix is over the field %s, but is read with %d states; give %w %d",
			name, states, fault.States, order)
	case asPowers().MatchString(comment.String()):
		return true, comment.Errorf("entries that are powers are not read; write the matrix over %s as plain numbers", name)
	}
	return true, nil
}
