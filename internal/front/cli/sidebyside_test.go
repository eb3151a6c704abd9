package cli

import (
	"bytes"
	"strings"
	"testing"

	"relight/internal/testing/oracle"
)

// Most lines are like the one before and are solved side by side. Each must give what it gives as a pack of its own.
func TestALineOfAPackIsSolvedAsItIsAlone(t *testing.T) {
	rng := oracle.Rand(1)
	var lines []string
	for _, shape := range []string{"0000/0000/0000/0000", "00_0/0000/_000/0000", "000/000/000", "0/0/0"} {
		for range oracle.Scaled(40) {
			rows := []byte(shape)
			for i := range rows {
				if rows[i] == '0' {
					rows[i] += byte(rng.IntN(2))
				}
			}
			if rng.IntN(10) == 0 {
				rows[rng.IntN(len(rows))] = "23_./"[rng.IntN(5)]
			}
			lines = append(lines, string(rows))
		}
	}
	for _, flags := range []string{
		"", "--game classic", "--game classic --states 4 --wrap", "--game lines --goal same", "--game classic --max-steps 3",
		"--game cross --locked (1,1) --after (1,2)", "--game classic --on 0", "--game lamps --goal checkerboard --format json",
	} {
		run := func(lines ...string) []string {
			var out, notes bytes.Buffer
			Run(t.Context(), strings.Fields("solve --batch "+flags), strings.NewReader(strings.Join(lines, "\n")), &out, &notes)
			return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
		}
		together := run(lines...)
		if len(together) != len(lines) {
			t.Fatalf("%s: %d results for %d lines", flags, len(together), len(lines))
		}
		for i, line := range lines {
			// Blank lines keep its number, which an error names.
			if alone := run(append(make([]string, i), line)...); together[i] != alone[0] {
				t.Errorf("%s: %s gives %q, but alone %q", flags, line, together[i], alone[0])
			}
		}
	}
}
