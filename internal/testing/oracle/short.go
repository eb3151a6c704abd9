package oracle

import (
	"os"
	"os/exec"
	"testing"
)

// Scaled returns a number of seeds, or of the times that they must meet some case. Under -short it is a tenth, rounded up.
func Scaled(full int) int {
	if testing.Short() {
		return (full + 9) / 10
	}
	return full
}

// Long skips, under -short, a test that has no seeds to scale.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
}

// Uses says whether to call an outside program: if it is installed, and not under -short.
// With RELIGHT_NO_SKIP, which CI sets, the answer is always yes.
func Uses(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil && !testing.Short() || os.Getenv("RELIGHT_NO_SKIP") != ""
}

// Program returns the path of an outside program, and skips the test unless it [Uses] that.
func Program(t testing.TB, name string) string {
	t.Helper()
	if !Uses(name) {
		Long(t)
		t.Skipf("%s is not installed", name)
	}
	return Must(exec.LookPath(name))(t)
}
