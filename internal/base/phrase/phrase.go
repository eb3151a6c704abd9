// Package phrase words the small parts that messages share: counts, lists of names,
// and the suggestion for a misspelt one.
package phrase

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"relight/internal/base/fault"

	"github.com/hbollon/go-edlib"
)

// Count writes a number with its noun: "1 step", "2 steps", "3 presses".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Unknown is the error for a name that is none of the known ones. It suggests
// the one that was probably meant, or else lists them.
func Unknown[Name ~string](what string, got Name, known []Name) error {
	if meant, ok := Closest(got, known); ok {
		return fault.Invalid("unknown %s %q; did you mean %q?", what, got, meant)
	}
	return fault.Invalid("unknown %s %q; choose from %s", what, got, Choices(known))
}

// Choices lists names with commas between them.
func Choices[Name ~string](names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}

// A typed name may have one slip for every few letters, so that short names do not
// all resemble each other. A slip is a letter added, dropped or changed, or two
// neighbours swapped.
const (
	lettersPerSlip = 3
	maxSlips       = 2
)

// Closest returns the known name that got most likely stands for: one that it
// misspells, or one that it is the start of.
func Closest[Name ~string](got Name, known []Name) (meant Name, ok bool) {
	typed := strings.ToLower(string(got))
	allowed := min(len(typed)/lettersPerSlip, maxSlips)
	for _, name := range known {
		slips := edlib.OSADamerauLevenshteinDistance(typed, string(name))
		if strings.HasPrefix(string(name), typed) {
			slips = min(slips, 1)
		}
		if slips <= allowed {
			meant, ok = name, true
			allowed = slips - 1
		}
	}
	return meant, ok
}

// Product writes a product of small factors: in decimal up to 2^maxBits, and past that as [Powers].
func Product(factors []int, maxBits uint) string {
	limit := new(big.Int).Lsh(big.NewInt(1), maxBits)
	total := big.NewInt(1)
	for _, factor := range factors {
		if total.Mul(total, big.NewInt(int64(factor))).Cmp(limit) > 0 {
			return Powers(factors)
		}
	}
	return total.String()
}

// Powers writes a product of small factors as in "6^40 * 2^3".
func Powers(factors []int) string {
	if len(factors) == 0 {
		return ""
	}
	exponents := make([]int, slices.Max(factors)+1)
	for _, factor := range factors {
		exponents[factor]++
	}
	var powers []string
	for base, exponent := range slices.Backward(exponents) {
		if base > 1 && exponent > 0 {
			powers = append(powers, fmt.Sprintf("%d^%d", base, exponent))
		}
	}
	return strings.Join(powers, " * ")
}
