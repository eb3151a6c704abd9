package crossing

// Decoding has a question of its own: a model or a matrix, and shots. It is crossed with its formats and time limits.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"relight/answer"
	"relight/code"
	"relight/internal/testing/oracle"
	"relight/solve"
)

// channel has a mask of the detectors and one of the observables that each error flips.
type channel struct {
	detectors, observables int
	flips, logicals        []int
	weights                []float64
	// probabilities is set for a detector error model.
	probabilities []float64
}

func newChannel(rng *rand.Rand) channel {
	c := channel{detectors: 1 + rng.IntN(10), observables: rng.IntN(3)}
	isModel, isWhole := rng.IntN(2) == 0, rng.IntN(3) == 0
	for e := range 2 + rng.IntN(2*c.detectors) {
		mask := 0
		for range rng.IntN(5) {
			mask ^= 1 << rng.IntN(c.detectors)
		}
		c.flips, c.logicals = append(c.flips, mask), append(c.logicals, rng.IntN(1<<c.observables))
		weight := []float64{0, 1, 1, -2, math.Inf(1), math.Inf(-1), 9 * rng.Float64()}[min(rng.IntN(16), 6)]
		if isWhole {
			weight = math.Round(weight)
		}
		c.weights = append(c.weights, weight)
		if !isModel {
			continue
		}
		c.probabilities = append(c.probabilities, 1/(1+math.Exp(weight)))
		// Of errors with the same targets, the first that can occur stands for an odd number of them.
		for first := range e {
			if c.probabilities[first] > 0 && c.flips[first] == mask && c.logicals[first] == c.logicals[e] {
				bias := math.Tanh(c.weights[first]/2) * math.Tanh(weight/2) // the chance of an even number, less that of an odd one
				c.weights[first], c.weights[e] = 2*math.Atanh(bias), math.Inf(1)
				break
			}
		}
	}
	return c
}

// minima returns the least weight of every shot, by taking in one error at a time.
func (c channel) minima() []float64 {
	least := slices.Repeat([]float64{math.Inf(1)}, 1<<c.detectors)
	least[0] = 0
	for e, mask := range c.flips {
		before := slices.Clone(least)
		for shot := range least {
			if least[shot] = min(before[shot], before[shot^mask]+c.weights[e]); math.IsInf(c.weights[e], -1) {
				least[shot] = before[shot^mask]
			}
		}
	}
	return least
}

func onesOf(mask int) (ones []int32) {
	for i := int32(0); mask>>i != 0; i++ {
		if mask>>i&1 == 1 {
			ones = append(ones, i)
		}
	}
	return ones
}

func targetsOf(letter string, mask int) (text string) {
	for _, one := range onesOf(mask) {
		text += fmt.Sprint(" ", letter, one)
	}
	return text
}

// record spells the lowest bits of a mask in one of Stim's formats.
func record(format string, mask, length int) []byte {
	switch format {
	case "b8":
		return []byte{byte(mask), byte(mask >> 8), byte(mask >> 16)}[:(length+7)/8]
	case "dets":
		return []byte("shot" + targetsOf("D", mask) + " L0\n")
	}
	digits := []byte(fmt.Sprintf("\n%b", mask|1<<length))
	slices.Reverse(digits)
	return append(digits[:length], '\n')
}

// words writes the channel's files, and returns the arguments that name them.
func (c channel) words(t *testing.T) []string {
	file := func(text string) string {
		path := filepath.Join(t.TempDir(), "file")
		oracle.Valid(0, os.WriteFile(path, []byte(text), 0o666))
		return path
	}
	if c.probabilities != nil {
		text := fmt.Sprintf("detector D%d\n", c.detectors-1)
		for e, p := range c.probabilities {
			text += fmt.Sprintf("error(%v)%s%s\n", p, targetsOf("D", c.flips[e]), targetsOf("L", c.logicals[e]))
		}
		if c.observables > 0 {
			text += fmt.Sprintf("logical_observable L%d\n", c.observables-1)
		}
		return []string{file(text)}
	}
	rows := func(columns []int, height int) (text string) {
		for row := range height {
			for _, column := range columns {
				text += fmt.Sprint(column >> row & 1)
			}
			text += "\n"
		}
		return file(text)
	}
	words := []string{rows(c.flips, c.detectors), "--header=no", "--costs", file(fmt.Sprint(c.weights))}
	if c.observables > 0 {
		words = append(words, "--logicals", rows(c.logicals, c.observables))
	}
	return words
}

// judge replays a reply, and returns the mask of its observables and that of its errors.
func (c channel) judge(t *testing.T, shot int, want float64, got code.Decoding, mayStop bool) (flipped, errors int) {
	t.Helper()
	const rounding = 20 * 0.5e-4
	left, weight := shot, 0.0
	for _, e := range got.Errors {
		left, flipped, errors = left^c.flips[e], flipped^c.logicals[e], errors|1<<e
	}
	for e, own := range c.weights {
		switch isMade, isCertain := errors>>e&1 == 1, math.IsInf(own, -1); {
		case isMade && !isCertain:
			weight += own
		case !isMade && isCertain:
			weight = math.Inf(1)
		}
	}
	isRight := left == 0 && math.Abs(weight-got.Weight) < rounding && got.LowerBound < want+rounding && slices.Equal(got.Observables, onesOf(flipped))
	switch {
	case math.IsInf(want, 1) && got.Status == answer.Unsolvable:
	case isRight && got.Status == answer.Optimal && got.Weight == got.LowerBound:
	case isRight && got.Status == answer.Feasible && mayStop:
	default:
		t.Fatalf("%+v, shot %v: got %+v, want the weight %v", c, onesOf(shot), got, want)
	}
	return flipped, errors
}

func TestDecodingAgreesWithBruteForce(t *testing.T) {
	eachPuzzle(t, *puzzles/2, func(t *trial) {
		c := newChannel(t.rng)
		minima, words := c.minima(), append([]string{"decode"}, c.words(t.T)...)
		inFormat, timeout := pick(t, "01", "b8", "dets"), pick(t, "1m", "1m", "1ns")
		words = append(words, "--in-format", inFormat, "--timeout", timeout)
		var shots []int
		var input []byte
		for range 8 {
			shots = append(shots, t.rng.IntN(len(minima)))
			input = append(input, record(inFormat, shots[len(shots)-1], c.detectors)...)
		}

		o := command(t, input, append(words, "--format=json")...)
		lines, exit := bytes.SplitAfter(o.output, []byte("\n")), 0
		o.that(len(lines) == len(shots)+1, "a line for each shot")
		wanted := map[string][]byte{}
		for i, shot := range shots {
			var reply struct {
				code.Decoding
				Bound       float64 `json:"lower_bound"`
				Observables string
			}
			oracle.Valid(0, json.Unmarshal(lines[i], &reply))
			got := reply.Decoding
			got.LowerBound = reply.Bound
			for j := range got.Errors {
				got.Errors[j]--
			}
			for j, digit := range reply.Observables {
				got.Observables = append(got.Observables, []int32{int32(j)}[:digit-'0']...)
			}
			flipped, errors := c.judge(t.T, shot, minima[shot], got, timeout == "1ns")
			exit = max(exit, map[answer.Status]int{answer.Unsolvable: 1, answer.Feasible: 3}[got.Status])
			length := c.observables
			if c.probabilities == nil && length == 0 {
				flipped, length = errors, len(c.flips)
			}
			for _, format := range []string{"01", "b8"} {
				wanted[format] = append(wanted[format], record(format, flipped, length)...)
			}
		}
		o.that(o.exit == exit, "exit %d", exit)
		if format := pick(t, "01", "b8"); timeout == "1m" {
			o = command(t, input, append(words, "--format", format)...)
			o.that(o.exit == exit && bytes.Equal(o.output, wanted[format]), "%q", wanted[format])
		}
	})
}

// One decoder serves all shots at once, and some of them are past their deadline.
func TestDecodingFromGoAgreesWithBruteForce(t *testing.T) {
	eachPuzzle(t, *puzzles/2, func(t *trial) {
		c := newChannel(t.rng)
		matrixOf := func(masks []int, height int) *code.Matrix {
			m := &code.Matrix{Height: height}
			for _, mask := range masks {
				m.Columns = append(m.Columns, onesOf(mask))
			}
			return m
		}
		d, minima := oracle.Must(code.NewDecoder(*matrixOf(c.flips, c.detectors), c.weights, matrixOf(c.logicals, c.observables)))(t), c.minima()
		for range 6 {
			shot, isLate := t.rng.IntN(len(minima)), t.rng.IntN(3) == 0
			t.Run("", func(t *testing.T) {
				t.Parallel()
				ctx := t.Context()
				if isLate {
					late, cancel := context.WithTimeout(ctx, 0)
					defer cancel()
					ctx = late
				}
				c.judge(t, shot, minima[shot], oracle.Must(d.Decode(ctx, onesOf(shot)))(t), isLate)
			})
		}
	})
}

// Past the reach of brute force, an engine that shares nothing with regions is the judge. A band is narrow enough for
// treewidth. In a dense matrix regions are hopeless, and the decoder has to hand its shots on.
func TestLargerDecodingsAgreeWithOtherEngines(t *testing.T) {
	eachPuzzle(t, *puzzles/10, func(t *trial) {
		height, span, most, engine := 80, 9, 4, solve.Treewidth
		if t.rng.IntN(3) == 0 {
			height, span, most, engine = 22, 22, 22, solve.Infosets
		}
		rows, costs, dearest := make([][]byte, height), []int{}, pick(t, 1, 3, 1000)
		for range 2 * height {
			first, column := t.rng.IntN(height-span+1), make([]byte, height)
			for _, step := range t.rng.Perm(span)[:1+t.rng.IntN(most)] {
				column[first+step] = 1
			}
			for row, entry := range column {
				rows[row] = append(rows[row], '0'+entry)
			}
			costs = append(costs, t.rng.IntN(dearest+1))
		}
		path, shot := filepath.Join(t.TempDir(), "matrix"), make([]byte, height)
		oracle.Valid(0, os.WriteFile(path, bytes.Join(rows, []byte("\n")), 0o666))
		for range 4 {
			for row := range shot {
				shot[row] = '0' + byte(t.rng.IntN(3)/2)
			}
			var got, want struct {
				Status       string
				Weight, Cost int
			}
			words := []string{path, "--costs", string(toJSON(costs)), "--format=json"}
			o := command(t, shot, append([]string{"decode"}, words...)...)
			judge := command(t, nil, append([]string{"solve", "--game=matrix", "--goal", string(shot), "--engine", string(engine)}, words...)...)
			judge.that(json.Unmarshal(judge.output, &want) == nil, "a result")
			o.that(json.Unmarshal(o.output, &got) == nil && got.Status == want.Status && got.Weight == want.Cost, "%+v", want)
		}
	})
}
