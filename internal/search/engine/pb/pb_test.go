package pb

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"testing"

	"relight/internal/search/engine"
	"relight/internal/testing/enginetest"
	"relight/internal/testing/oracle"
	"relight/puzzle"
)

func TestMatchesBruteForce(t *testing.T) {
	for seed := range oracle.Scaled(10) {
		rng := oracle.Rand(seed)
		p := enginetest.WrittenOut(t, enginetest.RandomCoset(t, rng, 9, 16, 0.4))
		if seed%2 == 0 {
			presses := oracle.Drawings[seed/2].Board(rng, 4+seed/2%2, 3, 0.2)
			p = enginetest.Whole(t, oracle.Pressed(presses, puzzle.Settings{Game: puzzle.Ponder}))
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			enginetest.Case{Engine: Engine{}, Problem: p, Minimum: enginetest.Minimum(t, p)}.Check(t, 6)
		})
	}
}

// Its steps are above what the model's objective counts, so each solution has to be ruled out by itself.
func TestStripesNeedMoreThanTheBound(t *testing.T) {
	p := enginetest.Whole(t, oracle.Parse("111111/000000/111111", puzzle.Settings{}))
	enginetest.Case{Engine: Engine{}, Problem: p, Minimum: enginetest.Minimum(t, p)}.Finishes(t)
}

// runHard starts a search that would take gophersat far longer than any test.
func runHard(t testing.TB, ctx context.Context) (*engine.Search, error) {
	s := engine.NewSearch(enginetest.WrittenOut(t, enginetest.RandomCoset(t, oracle.Rand(1), 80, 160, 0.5)))
	request := engine.Request{Best: s.UpperBound(), Rival: math.Inf(1)}
	return s, oracle.Must(Engine{}.Plan(ctx, s.Problem, request))(t).Run(ctx, s)
}

func TestGivesUpWhenOutOfRoom(t *testing.T) {
	defer func(was uint64) { childMemoryLimit = was }(childMemoryLimit)
	childMemoryLimit = 1 << 10
	if _, err := runHard(t, t.Context()); err != errOutOfRoom {
		t.Errorf("got %v", err)
	}
}

func TestGivesUpWithoutAChild(t *testing.T) {
	defer func() { executable = ownExecutable }()
	programs := []string{filepath.Join(t.TempDir(), "deleted")}
	if other, err := exec.LookPath("true"); err == nil {
		programs = append(programs, other)
	}
	for _, program := range programs {
		executable = func() (string, error) { return program, nil }
		if _, err := runHard(t, t.Context()); !errors.Is(err, engine.ErrGaveUp) {
			t.Errorf("%s: got %v", program, err)
		}
	}
}

func TestALibraryStartsNoChild(t *testing.T) {
	modes := map[string]bool{"exe": true, "pie": true, "c-shared": false, "c-archive": false, "plugin": false}
	for mode, want := range modes {
		if got := isProgram(&debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "-buildmode", Value: mode}}}); got != want {
			t.Errorf("%s: got %v", mode, got)
		}
	}
}

func TestAStrayMarkMakesNoChild(t *testing.T) {
	for _, value := range []string{"1", childArgument} {
		command := exec.Command(oracle.Must(os.Executable())(t), "-test.run=^$")
		command.Env = append(os.Environ(), childMark+"="+value)
		if output, err := command.Output(); err != nil || string(output[:min(len(output), 4)]) != "PASS" {
			t.Errorf("%s: %q (%v)", value, output, err)
		}
	}
}
