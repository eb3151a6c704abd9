package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
	"time"
)

// watchPipe calls left soon after a pipe has lost its last reader, unless ctx ends first. It ignores other streams.
func watchPipe(ctx context.Context, stream io.Writer, left func()) {
	file, ok := stream.(*os.File)
	if !ok {
		return
	}
	if info, err := file.Stat(); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return
	}
	pipe := file.Fd()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			if hasNoReader(pipe) {
				left()
				return
			}
		}
	}()
}
