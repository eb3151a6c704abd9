//go:build unix

package cli

import (
	"errors"

	"golang.org/x/sys/unix"
)

// isClosedPipe reports whether a write failed because its reader, such as head, has left.
func isClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// hasNoReader cannot wait, as some systems report a closed pipe only to a poll that asks about writing.
func hasNoReader(pipe uintptr) bool {
	asked := []unix.PollFd{{Fd: int32(pipe), Events: unix.POLLOUT}}
	_, err := unix.Poll(asked, 0)
	return err == nil && asked[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
