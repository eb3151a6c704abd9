//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"relight/answer"
	"relight/internal/testing/oracle"
)

// shell runs a command line in a folder, and returns both of its streams together.
func shell(t testing.TB, dir, line string) string {
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir = dir
	command.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(output)
}

// signalled sends a signal some time into a search, as a terminal would to its
// process group, or as kill would to the program alone.
func signalled(
	t *testing.T, board []byte, engine string, signal syscall.Signal, after time.Duration,
) (stdout []byte, code int) {
	command := exec.Command("relight", "solve", "--engine", engine, "--timeout", "0", "--format", "json")
	var output bytes.Buffer
	command.Stdin = bytes.NewReader(board)
	command.Stdout = &output
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	group, target := -command.Process.Pid, command.Process.Pid
	if signal != syscall.SIGTERM {
		target = group
	}
	time.Sleep(after)
	if err := syscall.Kill(target, signal); err != nil {
		t.Fatal(err)
	}
	_ = command.Wait() // the code is judged by the caller
	if syscall.Kill(group, syscall.SIGKILL) == nil {
		t.Errorf("%s left a process behind", engine)
	}
	return output.Bytes(), command.ProcessState.ExitCode()
}

func TestSignalsLeaveTheBestAnswer(t *testing.T) {
	for engine, size := range map[string]string{"branch": "101x101", "sweep": "27x27", "pb": "25x25"} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			board := oracle.Must(exec.Command("relight", "generate", "--size", size, "--seed", "1").Output())(t)
			for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
				if ossignal.Ignored(signal) && signal == syscall.SIGHUP {
					continue // the tests run under nohup
				}
				// On a busy machine the signal may come before the board is read.
				var stdout []byte
				var code int
				for after := 300 * time.Millisecond; len(stdout) == 0 && after < time.Minute; after *= 3 {
					stdout, code = signalled(t, board, engine, signal, after)
				}
				r, err := answer.ParseJSON(string(stdout))
				if err != nil || r.Status != answer.Feasible || code != 3 {
					t.Errorf("%v: exit %d, %.200s (%v)", signal, code, stdout, err)
				}
			}
		})
	}
}

func TestAnIgnoredHangUpStaysIgnored(t *testing.T) {
	// The first answer shows that the program is running, and the second that it still is.
	got := shell(t, t.TempDir(), `mkfifo in out; trap "" HUP
		relight solve --batch <in >out & exec 3>in 4<out
		echo 00/01 >&3; read first <&4; kill -HUP $!; sleep 0.1
		echo 11/11 >&3; exec 3>&-; cat <&4; wait`)
	if !strings.Contains(got, "optimal\t0\t[]") || !strings.Contains(got, "2 puzzles: 2 optimal.") {
		t.Errorf("got %q", got)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	if got := shell(t, t.TempDir(), "relight solve --size 400x400 | head -c 2"); got != "[(" {
		t.Errorf("got %q", got)
	}
}

func TestAFullDiskLeavesTheOldFileWhole(t *testing.T) {
	dir := t.TempDir()
	// A limit on the size of files fails a write just as a full disk does.
	got := shell(t, dir, `echo old > answer; ulimit -f 8; trap "" XFSZ
		relight solve --size 400x400 -o answer; echo "exit $?"; cat answer`)
	if !strings.HasPrefix(got, "relight: cannot write answer: ") || !strings.HasSuffix(got, "\nexit 4\nold\n") {
		t.Errorf("got %q", got)
	}
	if left := oracle.Must(filepath.Glob(filepath.Join(dir, ".*")))(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestOutputKeepsLinksAndPermissions(t *testing.T) {
	got := shell(t, t.TempDir(), `echo old > real; chmod 600 real; ln -s real link
		relight solve -q --board 0 -o link; cat real; ls -l real | cut -c1-10`)
	if got != "[(1,1)]\n-rw-------\n" {
		t.Errorf("got %q", got)
	}
}

func TestADeletedExecutableStillAnswers(t *testing.T) {
	// The program waits for its board while its file is removed, so gophersat's child cannot start.
	got := shell(t, t.TempDir(), `cp "$(command -v relight)" relight; mkfifo board
		./relight solve --game classic --engine pb board & exec 3>board
		rm relight; echo 11111/11111/11111/11111/11111 >&3; exec 3>&-; wait $!; echo "exit $?"`)
	if !regexp.MustCompile(`^\[\(.*\n.*gophersat cannot be started.*\nexit 3\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}

// This is what becomes of the command when the Python that reads its output is killed.
func TestASearchEndsWithItsReader(t *testing.T) {
	got := shell(t, t.TempDir(), "relight generate --size 101x101 --seed 1 | relight solve --timeout 0 | sleep 0.3; echo ended")
	if got != "ended\n" {
		t.Errorf("got %q", got)
	}
}
