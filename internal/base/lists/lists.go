// Package lists adds sparse vectors over GF(2), each of which is the list of its ones.
package lists

import "slices"

// Odd returns, in rising order, the numbers that a list holds an odd number of times. It does so in the list's own memory.
func Odd(list []int32) []int32 {
	slices.Sort(list)
	odd := list[:0]
	for _, number := range list {
		if last := len(odd) - 1; last >= 0 && odd[last] == number {
			odd = odd[:last]
		} else {
			odd = append(odd, number)
		}
	}
	return odd
}
