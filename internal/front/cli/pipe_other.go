//go:build !unix && !windows

package cli

// This system has no pipes.

func isClosedPipe(error) bool  { return false }
func hasNoReader(uintptr) bool { return false }
