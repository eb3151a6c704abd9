package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on the PATH as relight.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"relight": main}) }

func TestScripts(t *testing.T) {
	data, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", data)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a program and insists on its exit code: "exits 3 relight solve ...".
func exits(ts *testscript.TestScript, _ bool, arguments []string) {
	code, err := 0, ts.Exec(arguments[1], arguments[2:]...)
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = failed.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != arguments[0] {
		ts.Fatalf("the exit code is %d, want %s", code, arguments[0])
	}
}
