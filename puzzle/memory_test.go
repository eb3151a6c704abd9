package puzzle_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"relight/puzzle"
)

// allocated returns all the memory that reading a puzzle asks for, even if it is given back on the way.
func allocated(text string, settings puzzle.Settings, options puzzle.ReadOptions) (bytes int, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = puzzle.Read(strings.NewReader(text), settings, options)
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc), err
}

// A record for each number of these texts would take more than twice what is allowed here.
func TestALongFaultyTextIsNotHeldNumberByNumber(t *testing.T) {
	const count, bytesForEach = 1 << 18, 32
	column, row := strings.Repeat("1\n", count), strings.Repeat("1 ", count)
	for _, c := range []struct {
		text     string
		settings puzzle.Settings
	}{
		{withCosts(strings.Repeat("1,\n", count)), puzzle.Settings{}},
		{withCosts(strings.Repeat("1,", count)), puzzle.Settings{}},
		{"7 3\n3 4\n1 1 2 1 2 2 3\n" + column, matrix},
		{"7 3\n3 4\n" + row, matrix},
		{row + "\n1 1 1", matrix},
		{"[\n" + column + "1 1\n]", matrix},
		{"Title " + row, graph},
	} {
		if bytes, err := allocated(c.text, c.settings, puzzle.ReadOptions{}); err == nil || bytes > count*bytesForEach {
			t.Errorf("%.50q: got %v, with %d bytes for each number", c.text, err, bytes/count)
		}
	}
}

func TestWhatAReaderHoldsHasALimit(t *testing.T) {
	for _, c := range []struct {
		text     string
		settings puzzle.Settings
	}{
		{withCosts(strings.Repeat("1,", 1<<22)), puzzle.Settings{}},
		{"01\n10\n" + strings.Repeat("%\n", 1<<20+1), puzzle.Settings{}},
		{"{" + strings.Repeat(`"id":1,`, 1<<16) + `"board":"01/10"}`, puzzle.Settings{}},
		{"SAVEFILE:1:a\n" + strings.Repeat("MOVE:1:S\n", 1<<20), flip},
		{"9 9\n4194304 1\n" + strings.Repeat("4194304 ", 9), matrix},
	} {
		if _, err := readPuzzle(c.text, c.settings); !errors.Is(err, puzzle.ErrTooLarge) {
			t.Errorf("%.30q: got %v", c.text, err)
		}
	}
}

func TestMaxNumberedRefusesAWiringBeforeThereIsRoomForIt(t *testing.T) {
	const huge = "%%MatrixMarket matrix coordinate pattern general\n4000000 4000000 0"
	for _, c := range []struct {
		text     string
		settings puzzle.Settings
	}{
		{"p edge 4000000 0", graph}, {huge, graph}, {huge, matrix}, {"x4000000 0", matrix},
	} {
		bytes, err := allocated(c.text, c.settings, puzzle.ReadOptions{MaxNumbered: 1000})
		if !errors.Is(err, puzzle.ErrTooLarge) || bytes > 1<<20 {
			t.Errorf("%q: got %v, with %d bytes", c.text, err, bytes)
		}
	}
	if bytes, err := allocated("p edge 1000000 0", graph, puzzle.ReadOptions{}); err != nil || bytes > 40*1000000 {
		t.Errorf("without it: got %v, with %d bytes", err, bytes)
	}
}

func withCosts(numbers string) string {
	return `{"game":"classic","board":"01/10","costs":[` + numbers + "1]}"
}
