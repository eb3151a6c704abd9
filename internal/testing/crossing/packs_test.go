package crossing

// The jobs that take a whole pack.

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"

	"relight/encode"
	"relight/internal/testing/oracle"
)

var puzzleComment = regexp.MustCompile(`(?m)^[c*\\] puzzle: (.*)$`)

// statedIn returns the puzzle that the comments of an export hold.
func statedIn(file []byte) (text []byte) {
	for _, match := range puzzleComment.FindAllSubmatch(file, -1) {
		text = append(text, match[1]...)
	}
	return text
}

// crossPack takes levels whose pars are known to be true.
func (t *trial) crossPack(pack []byte, levels []reply) {
	verified := command(t, pack, "verify", "--batch", "--format", "json")
	if t.Numbered() {
		verified.that(verified.exit == 2 && bytes.Count(verified.output, []byte("not the wiring")) == len(levels), "a refusal of each line")
		return
	}
	verified.that(verified.exit == 0 && bytes.Count(verified.output, []byte(`"claim":"proved"`)) == len(levels), "a proof of each")

	parts := 1 + t.rng.IntN(2)
	shown := command(t, pack, "show", "--batch", "--format", pick(t, "svg", "html"), fmt.Sprint("--no-answer=", parts == 1))
	for i, level := range levels {
		sheet := string(shown.output)
		shown.that(shown.exit == 0 && strings.Contains(sheet, fmt.Sprintf(">%d. (par %d)<", i+1, *level.Steps)), "each par")
		shown.that(strings.Count(sheet, fmt.Sprintf(">%d. (", i+1)) == parts, "answers just if they are wanted")
	}

	format, below := string(pick(t, encode.Formats()...)), t.rng.IntN(2)
	exported := command(t, pack, "export", "--batch", "--format", format, "--max-steps", []string{"par", "par-1"}[below],
		fmt.Sprint("--raw=", t.rng.IntN(2) == 0), "-o", t.TempDir())
	for i, line := range strings.Split(strings.TrimSpace(string(exported.output)), "\n") {
		columns := strings.Split(line, "\t")
		if t.ruledOut(request{job: "export"}) != nil || *levels[i].Steps < below {
			exported.that(columns[0] == "error" && exported.exit == 2, "a refusal of line %d", i+1)
			continue
		}
		expected := []string{"satisfiable", "unsatisfiable"}[below]
		exported.that(columns[0] == expected, "that line %d is %s", i+1, expected)
		file := oracle.Must(os.ReadFile(columns[2]))(t)
		values, _ := oracle.Must(readModel(format, string(file)))(t).minimise()
		exported.that((values == nil) == (below == 1) && bytes.Contains(file, []byte("Expected: "+expected)), "that %s is %s", file, expected)
	}
}
