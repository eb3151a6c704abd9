//go:build unix

package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAListEndsWhenItsReaderLeaves(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	// This search would not end in years, and writes nothing until it has.
	arguments := strings.Fields("solve --all --game classic --size 79x79 --start on --engine infosets --timeout 60")
	var stderr strings.Builder
	if code := Run(t.Context(), arguments, nil, writer, &stderr); code != exitStopped || stderr.Len() > 0 {
		t.Errorf("exit %d, %s", code, &stderr)
	}
}
