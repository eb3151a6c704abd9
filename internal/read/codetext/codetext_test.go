package codetext

import (
	"fmt"
	"strings"
	"testing"

	"relight/internal/read/scan"
)

func TestModelsAreFlattened(t *testing.T) {
	for text, want := range map[string]string{
		"error(0.03) D2 L0 ^ D3 L0":                             "{4 1 [{0.03 [2 3] []}]}",
		"ERROR[a # tag](1e-1) d1 l2 # a remark\ndetector(1) D5": "{6 3 [{0.1 [1] [2]}]}",
		"error(0) D1\nerror( 1 ) D0\tD0":                        "{2 0 [{0 [] []} {1 [] []}]}",

		"repeat 2 {\nrepeat 2{\nerror(.5) D0 L0\nshift_detectors 1\n}\nshift_detectors(1) 10\n}\nerror(.5) D0": "{25 1 [" +
			"{0.5 [0] [0]} {0.5 [1] [0]} {0.5 [12] [0]} {0.5 [13] [0]} {0.5 [24] []}]}",
		"error(.5) D7\nrepeat 0 {\nerror(.5) D9\nshift_detectors 1\n}\nerror(.5) D0": "{8 0 [{0.5 [7] []} {0.5 [0] []}]}",
		"error(.5) D0\nrepeat 3 {\nshift_detectors 2\ndetector D1\n}":                "{8 0 [{0.5 [0] []}]}",
	} {
		if model, err := ReadModel(scan.Clean(text)); fmt.Sprint(model) != want || err != nil || !IsModel(scan.Clean(text)) {
			t.Errorf("%q: got %v (%v), want %s", text, model, err, want)
		}
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"error(1.5) D0":                "line 1, column 7: an error has a probability",
		"error(nan) D0":                "line 1, column 7: an error has a probability",
		"error D0":                     "an error has a probability",
		"error(0.1 D0":                 "line 1, column 6: this bracket",
		"error(0.1) D0\nerror(0.1) X1": "line 2, column 12: expected a target",
		"error(0.1) D":                 "expected a target",
		"error(0.1) D-1":               "line 1, column 13",
		"detector L0":                  "expected a target such as D0",
		"error(0.1) D0\n}":             "line 2, column 1: this } closes no block",
		"repeat 2 {\nerror(0.1) D0":    "line 1, column 1: this block is never closed",
		"error(0.1) D0\neror(0.1) D1":  "line 2, column 1: expected error,",
		"detector D0":                  "no errors",
		"M 0\nDETECTOR rec[-1]":        "stim analyze_errors",

		"repeat 9000000 {\nerror(0.1) D0\n}":                    "line 1, column 1: here the model passes the limit",
		"repeat 30000000 {\nshift_detectors 99\n}\ndetector D0": "line 4, column 10: here the model passes the limit",

		"XZZXI\nIXZZ":       "line 2, column 1: this row has 4 qubits, but the first has 5",
		"XZZXI\nIXZQX\nZZI": "line 2, column 4: expected I, X, Y, Z or _",
		"XX ZZ\nZZ XX":      "line 1, column 4: put each generator on a line of its own",
		"xx\nxx":            "line 1, column 1: expected I, X, Y, Z or _",
		"XXA\nZZI":          "line 1, column 3: expected I, X, Y, Z or _",
		"10|011":            "2 bits before its bar, and 3 after it",
	} {
		source := scan.Clean(text)
		_, err := ReadModel(source)
		if !IsModel(source) && IsPauli(source, true) {
			_, _, err = ReadPauli(source)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestEveryFormOfGeneratorsReadsAlike(t *testing.T) {
	for _, text := range []string{
		"XYI\nZIZ", "# a code\n+XY_\r\n-iZ_Z\r\n", "XYI/ZIZ", "X,Y,I\nZ,I,Z\n,,", "[\"XYI\",\n \"ZIZ\"]", "[1 1 0|0 1 0]\n[0 0 0|1 0 1]", "110|010\n000|101",
	} {
		height, columns, err := ReadPauli(scan.Clean(text))
		if got := fmt.Sprint(height, columns, err); got != "2 [[0] [0] [] [1] [0] [1]] <nil>" || !IsPauli(scan.Clean(text), true) {
			t.Errorf("%q: got %s", text, got)
		}
	}
	if IsPauli(scan.Clean("XX_\n_XX"), false) || IsPauli(scan.Clean("III\n101\n011"), false) {
		t.Error("a board was taken for Pauli strings")
	}
}

func FuzzCodes(f *testing.F) {
	f.Add("repeat 2 {\nerror[t](0.1) D0 ^ L1\nshift_detectors(1) 2\n}")
	f.Add("-XZ_\n10 1|011")
	f.Fuzz(func(t *testing.T, text string) {
		_, _, _ = ReadPauli(scan.Clean(text))
		model, _ := ReadModel(scan.Clean(text))
		for _, e := range model.Errors {
			if n := len(e.Detectors); n > 0 && (e.Detectors[0] < 0 || int(e.Detectors[n-1]) >= model.Detectors) {
				t.Fatalf("%v is not among %d detectors", e, model.Detectors)
			}
		}
	})
}
