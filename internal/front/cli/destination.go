package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"relight/internal/base/lazy"
)

// destination is where the name given to -o leads.
type destination struct {
	path string      // with every link followed, unless inPlace
	old  fs.FileInfo // nil if nothing is there yet
	// inPlace is set for what cannot be replaced: a device, a pipe, or a file that the shell holds open.
	inPlace bool
}

// descriptors matches the folders whose entries stand for open files. /dev/stdout is a link into one.
var descriptors = lazy.Compile(`^/(dev|proc/.+)/fd$`)

// locate follows links one at a time, because the last may dangle, and one on the way may be a descriptor.
func locate(name string) (destination, error) {
	const maxLinks = 40 // as in Linux
	old, _ := os.Stat(name)
	if old != nil && !old.Mode().IsRegular() {
		return destination{name, old, true}, nil
	}
	path := name
	for range maxLinks {
		folder, base := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return destination{}, err
		}
		if descriptors().MatchString(folder) {
			return destination{name, old, true}, nil
		}
		path = filepath.Join(folder, base)
		next, err := os.Readlink(path)
		if err != nil {
			return destination{path, old, false}, nil
		}
		path = next
		if !filepath.IsAbs(next) {
			// Join would cancel a ".." against the name before it, which may be a link.
			path = folder + string(filepath.Separator) + next
		}
	}
	return destination{}, errors.New("too many links")
}

// is reports whether a stream writes to the destination.
func (d destination) is(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && os.SameFile(info, d.old)
}
