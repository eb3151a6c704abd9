package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"relight/answer"
	"relight/internal/base/fault"
)

// checkOutput finds out before a long search whether its answer can be written.
// Call it once the inputs are open.
func (c *console) checkOutput() error {
	if !c.toFile() {
		return nil
	}
	d, err := c.destination()
	if err != nil || d.inPlace {
		return err
	}
	draft, err := d.createDraft()
	if err != nil {
		return c.cannotWrite(err)
	}
	return c.cannotWrite(errors.Join(draft.Close(), os.Remove(draft.Name())))
}

// destination finds where -o leads, and refuses a folder or an input.
func (c *console) destination() (destination, error) {
	d, err := locate(c.outputPath)
	switch {
	case d.old == nil:
	case d.old.IsDir():
		return d, fmt.Errorf("-o %s: this is a folder", c.outputPath)
	case d.old.Mode().IsRegular() && c.isInput(d.old):
		return d, fmt.Errorf("-o %s would overwrite the input; choose another file", c.outputPath)
	}
	return d, c.cannotWrite(err)
}

func (c *console) isInput(file fs.FileInfo) bool {
	return slices.ContainsFunc(c.inputs, func(input fs.FileInfo) bool { return os.SameFile(input, file) })
}

func (c *console) toFile() bool { return c.outputPath != "" && c.outputPath != "-" }

func (c *console) print(s string) error {
	return c.write(func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	})
}

// write sends the answer to standard output or to -o. If anything fails, a file that
// was there is left as it was.
func (c *console) write(produce func(io.Writer) error) error {
	if !c.toFile() {
		return produce(markedWriter{c, c.stdout})
	}
	d, err := c.destination()
	if err != nil {
		return err
	}
	if d.inPlace {
		return c.writeInPlace(d, produce)
	}
	draft, err := d.createDraft()
	if err != nil {
		return c.cannotWrite(err)
	}
	if err := c.fill(draft, produce); err != nil {
		return err
	}
	if c.wouldLoseWork(d) {
		return c.keepBeside(draft.Name(), d)
	}

	// Windows cannot replace a file that another program has open. The answer may have
	// taken hours, so the draft is kept.
	if err := os.Rename(draft.Name(), d.path); err != nil {
		return c.cannotWrite(fault.Errorf("%w; the whole output is kept in %s", withoutPath(err), draft.Name()))
	}
	c.replaced = true
	return nil
}

// writeNew writes a file whose name the user did not choose, and so never replaces one. It makes the folder if need be.
func (c *console) writeNew(produce func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(c.outputPath), 0o777); err != nil {
		return c.cannotWrite(err)
	}
	// An empty file holds the name until the whole one takes its place.
	empty, err := os.OpenFile(c.outputPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and was left as it was; choose another folder", c.outputPath)
	} else if err != nil {
		return c.cannotWrite(err)
	}
	if err = cmp.Or(c.cannotWrite(empty.Close()), c.write(produce)); err != nil {
		_ = os.Remove(c.outputPath)
	}
	return err
}

// wouldLoseWork reports whether the output is only a part, where the old file may be whole.
func (c *console) wouldLoseWork(d destination) bool {
	r := c.result
	switch {
	case d.old == nil || d.old.Size() == 0:
		return false
	case r != nil && r.Shard != nil && r.Shard.Done:
		return false
	case r != nil && r.Shard != nil:
		text, _ := os.ReadFile(d.path) // what cannot be read is no share
		if old, err := answer.ParseJSON(string(text)); err == nil && old.Shard != nil {
			return old.Shard.Done
		}
	}
	return c.interrupted() && (r == nil || !r.Proven())
}

// keepBeside gives a draft the first free name that ends in ".part".
func (c *console) keepBeside(draft string, d destination) error {
	name := d.path + ".part"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			break
		}
		name = fmt.Sprintf("%s.%d.part", d.path, n)
	}
	if err := os.Rename(draft, name); err != nil {
		name = draft
	}
	c.replaced = true
	// Whoever reads the old file has to know this, so it is said despite --quiet.
	fmt.Fprintln(
		c.stderr,
		printable("relight: this run is unfinished, so "+c.outputPath+" was left as it was, and the part is in "+name),
	)
	return nil
}

// writeInPlace adds to what a destination holds. It prefers the program's own streams, since a file that is opened
// a second time has a position of its own, and the two would write over each other.
func (c *console) writeInPlace(d destination, produce func(io.Writer) error) error {
	for _, stream := range []io.Writer{c.stdout, c.stderr} {
		if d.is(stream) {
			return produce(markedWriter{c, stream})
		}
	}
	file, err := os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return c.cannotWrite(err)
	}
	return cmp.Or(produce(markedWriter{c, file}), c.cannotWrite(file.Close()))
}

// writeNothing is for a result that has no answer to print. A program that reads a named pipe still has to see
// it opened and closed, or it would wait for ever.
func (c *console) writeNothing() error {
	if d, _ := locate(c.outputPath); c.toFile() && d.inPlace {
		return c.print("")
	}
	return nil
}

// noteOldFile keeps an earlier answer from being taken for that of this run.
func (c *console) noteOldFile() {
	if !c.toFile() || c.replaced {
		return
	}
	if d, _ := locate(c.outputPath); d.old != nil && !d.inPlace {
		c.say("There is no answer to write, so the old " + c.outputPath + " was left as it was.")
	}
}

// fill writes and closes a draft. It removes one that is not whole, even after a panic.
func (c *console) fill(draft *os.File, produce func(io.Writer) error) error {
	whole := false
	defer func() {
		if !whole {
			_ = os.Remove(draft.Name())
		}
	}()
	produceErr := produce(markedWriter{c, draft})
	syncErr := draft.Sync()
	closeErr := draft.Close()
	err := cmp.Or(produceErr, c.cannotWrite(syncErr), c.cannotWrite(closeErr))
	whole = err == nil
	return err
}

// createDraft makes a file beside the destination, with its permissions.
func (d destination) createDraft() (*os.File, error) {
	name := filepath.Join(filepath.Dir(d.path), ".relight-"+rand.Text()[:10])
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && d.old != nil {
		_ = draft.Chmod(d.old.Mode().Perm()) // some file systems have no permissions
	}
	return draft, err
}

func (c *console) cannotWrite(err error) error {
	if err == nil {
		return nil
	}
	name := "standard output"
	if c.toFile() {
		name = c.outputPath
	}
	return exit{exitInternal, fmt.Errorf("cannot write %s: %w", name, withoutPath(err))}
}

// markedWriter marks its errors, so that a failure to write gets its own exit code.
type markedWriter struct {
	console *console
	io.Writer
}

func (w markedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	return n, w.console.cannotWrite(err)
}
