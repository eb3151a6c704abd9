package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"

	"relight/answer"
	"relight/internal/front/load"
	"relight/internal/read/scan"
)

// console is a command's surroundings: its streams, and the files it has read.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	outputPath     string
	quiet          bool
	encoding       textEncoding
	// takesPacks is the name of the command, if it has --batch.
	takesPacks string
	// stderrIsTerminal is found out once, and not for each line of a pack.
	stderrIsTerminal bool

	inputs    []fs.FileInfo // which -o must not overwrite
	stdinUsed bool
	// stdinNamed says that some argument or flag is "-", whether or not that has been read yet.
	stdinNamed bool
	// stdinAhead holds what was read to see whether there is any input.
	stdinAhead *bufio.Reader
	peeked     *peeked

	interrupted func() bool
	result      *answer.Result // that is being written, if the output is one
	replaced    bool           // this run's answer is now in the file of -o, or beside it
}

// peeked is a file that was read before its turn.
type peeked struct {
	path, text string
	err        error
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// hasInput reports whether standard input gives more than white space, though nothing has named it. A pipe may stay
// open and silent for ever, so it gets a second.
func (c *console) hasInput(ctx context.Context) bool {
	if c.stdin == nil || c.stdinNamed || c.stdinUsed || isTerminal(c.stdin) {
		return false
	}
	ahead, found := bufio.NewReader(c.stdin), make(chan bool, 1)
	go func() {
		for n := 1; ; n++ {
			if text, err := ahead.Peek(n); err != nil || text[n-1] > ' ' {
				found <- len(text) == n || errors.Is(err, bufio.ErrBufferFull)
				return
			}
		}
	}()
	select {
	case has := <-found:
		c.stdinAhead = ahead
		return has
	case <-time.After(time.Second):
	case <-ctx.Done():
	}
	c.stdinUsed = true
	return false
}

// columnsOf returns the width of a terminal, or the usual one for any other stream.
func columnsOf(stream any) int {
	if file, ok := stream.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			return columns
		}
	}
	return 80
}

// say tells the user something that is not the answer.
func (c *console) say(message string) {
	if !c.quiet {
		fmt.Fprintln(c.stderr, printable(message))
	}
}

// printable keeps users' text from breaking a line or steering the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// nameOf is what messages call an input.
func nameOf(path string) string {
	if path == "-" {
		return load.StandardInput
	}
	return path
}

// notesOn passes on what a reader skipped.
func (c *console) notesOn(path string) func(string) {
	return func(note string) { c.say(nameOf(path) + ": " + note) }
}

// transferBytes is how much of a file passes from the goroutine that reads it at a time.
// Each transfer wakes that goroutine, so small ones are slow.
const transferBytes = 1 << 18

// read calls use with the text of a file, or of standard input for "-", as UTF-8. It adds
// the file's name to any error.
func (c *console) read(ctx context.Context, path string, use func(io.Reader) error) error {
	var err error
	if early := c.peeked; early != nil && early.path == path {
		c.peeked = nil
		if early.err != nil {
			return early.err
		}
		err = use(strings.NewReader(early.text))
	} else {
		err = c.readAfresh(ctx, path, use)
	}
	if _, marked := errors.AsType[exit](err); err == nil || marked {
		return err
	}
	return fmt.Errorf("%s: %w", nameOf(path), withoutPath(err))
}

func (c *console) readAfresh(ctx context.Context, path string, use func(io.Reader) error) error {
	input, err := c.open(ctx, path)
	if err != nil {
		return err
	}
	defer input.Close()
	return use(scan.Decode(bufio.NewReaderSize(input, transferBytes), c.encoding.codec))
}

// withoutPath drops the system call and the paths from a file's error, since messages
// name the file as the user did.
func withoutPath(err error) error {
	if fault, ok := errors.AsType[*os.LinkError](err); ok {
		return fault.Err
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.Err
	}
	return err
}

// open returns a reader that gives up when ctx ends. Opening or reading a pipe can
// block for ever, so a goroutine does both.
func (c *console) open(ctx context.Context, path string) (io.ReadCloser, error) {
	var info fs.FileInfo
	var err error
	switch file, isFile := c.stdin.(*os.File); {
	case path != "-":
		info, err = os.Stat(path)
	case c.stdinUsed:
		err = errors.New("it can be only one of the inputs")
	case isFile:
		info, _ = file.Stat() // a stream that is no file cannot be overwritten
	}
	if err != nil {
		return nil, err
	}
	c.stdinUsed = c.stdinUsed || path == "-"
	c.inputs = append(c.inputs, info)
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		writer.CloseWithError(c.copyFrom(path, writer))
	}()
	return reader, nil
}

func (c *console) copyFrom(path string, w io.Writer) error {
	source := c.stdin
	if c.stdinAhead != nil {
		source = c.stdinAhead
	}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	// Hiding the source's type keeps io from trying shortcuts with smaller buffers.
	_, err := io.CopyBuffer(w, struct{ io.Reader }{source}, make([]byte, transferBytes))
	return err
}
