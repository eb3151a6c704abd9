package pb

// gophersat cannot be stopped, and two solvers in one process share a buffer. So
// each runs in a child: this executable, started again with a mark in its
// environment. Killing the child stops the work and frees its memory. The child
// ends by itself when its input closes, so it cannot outlive its parent.

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime/metrics"
	"strings"
	"syscall"
	"time"

	"github.com/crillab/gophersat/solver"

	"relight/encode"
)

const (
	childMark      = "RELIGHT_GOPHERSAT_CHILD"
	greeting       = "relight: gophersat is ready\n"
	maxChildMemory = 4 << 30
	exitOutOfRoom  = 75
)

// ErrOutOfRoom says that gophersat was stopped at its memory limit.
var ErrOutOfRoom = errors.New("gophersat reached its memory limit")

// round adds clauses, and asks for a model. Only the first has Vars.
type round struct {
	Vars     int
	Literals []encode.Lit // each clause ends with 0
}

func (r *round) add(clause ...encode.Lit) { r.Literals = append(append(r.Literals, clause...), 0) }

type reply struct {
	Satisfiable bool
	Model       encode.Assignment
}

type child struct {
	ctx       context.Context
	command   *exec.Cmd
	rounds    *gob.Encoder
	replies   *gob.Decoder
	complaint strings.Builder
}

func startChild(ctx context.Context) (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot start gophersat: %w", err)
	}
	c := &child{ctx: ctx, command: exec.CommandContext(ctx, self)}
	c.command.Env = append(os.Environ(), childMark+"=1")
	c.command.Stderr = &c.complaint
	in, inErr := c.command.StdinPipe()
	out, outErr := c.command.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = c.command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start gophersat: %w", err)
	}
	replies := bufio.NewReader(out)
	c.rounds, c.replies = gob.NewEncoder(in), gob.NewDecoder(replies)
	// The host program's own init functions may have printed before the greeting. An
	// error here comes back at the first round.
	for line := ""; err == nil && !strings.HasSuffix(line, greeting); {
		line, err = replies.ReadString('\n')
	}
	return c, nil
}

// solve returns a model of all clauses so far, or nil if there is none.
func (c *child) solve(r round) (encode.Assignment, error) {
	var answer reply
	err := c.rounds.Encode(r)
	if err == nil {
		err = c.replies.Decode(&answer)
	}
	if err == nil && answer.Satisfiable == (answer.Model != nil) {
		return answer.Model, nil
	}
	c.stop()
	// Ctrl-C reaches the child too, and may kill a young one before ctx ends.
	select {
	case <-c.ctx.Done():
		return nil, c.ctx.Err()
	case <-time.After(100 * time.Millisecond):
	}
	if c.command.ProcessState.ExitCode() == exitOutOfRoom {
		return nil, ErrOutOfRoom
	}
	firstLine, _, _ := strings.Cut(c.complaint.String(), "\n")
	return nil, fmt.Errorf("gophersat failed (%v): %s", c.command.ProcessState, firstLine)
}

func (c *child) stop() {
	if c.command.ProcessState == nil {
		// Both fail only to say that the child is gone, or was killed.
		_ = c.command.Process.Kill()
		_ = c.command.Wait()
	}
}

// init runs before main does, so any program that links this package can be its
// own child.
func init() {
	if os.Getenv(childMark) != "" {
		serve()
	}
}

// serve is the child's main. It never returns.
func serve() {
	signal.Ignore(os.Interrupt, syscall.SIGTERM) // the parent decides
	go watchMemory()
	rounds := make(chan round)
	go func() {
		for in := gob.NewDecoder(os.Stdin); ; {
			var r round
			if in.Decode(&r) != nil {
				os.Exit(0)
			}
			rounds <- r
		}
	}()
	os.Stdout.WriteString(greeting)
	out := gob.NewEncoder(os.Stdout)
	first := <-rounds
	sat := solver.New(solver.ParseSliceNb(first.clauses(), first.Vars))
	for {
		var answer reply
		if answer.Satisfiable = sat.Solve() == solver.Sat; answer.Satisfiable {
			answer.Model = sat.Model()
		}
		if out.Encode(answer) != nil {
			os.Exit(0)
		}
		next := <-rounds
		for _, clause := range next.clauses() {
			lits := make([]solver.Lit, len(clause))
			for i, lit := range clause {
				lits[i] = solver.IntToLit(int32(lit))
			}
			sat.AppendClause(solver.NewClause(lits))
		}
	}
}

func (r *round) clauses() (clauses [][]int) {
	all, start := make([]int, len(r.Literals)), 0
	for i, lit := range r.Literals {
		if all[i] = int(lit); lit == 0 {
			clauses, start = append(clauses, all[start:i]), i+1
		}
	}
	return clauses
}

func watchMemory() {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	for range time.Tick(100 * time.Millisecond) {
		if metrics.Read(sample); sample[0].Value.Uint64() > maxChildMemory {
			os.Exit(exitOutOfRoom)
		}
	}
}
