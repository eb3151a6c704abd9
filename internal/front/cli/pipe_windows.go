package cli

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// isClosedPipe reports whether a write failed because its reader, such as head, has left.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// hasNoReader asks for the pipe's FILE_PIPE_LOCAL_INFORMATION, which is ten numbers. The ninth is its state.
func hasNoReader(pipe uintptr) bool {
	const localInformation, state, closing = 24, 8, 4
	var fields [10]uint32
	err := windows.NtQueryInformationFile(windows.Handle(pipe), new(windows.IO_STATUS_BLOCK),
		(*byte)(unsafe.Pointer(&fields)), uint32(unsafe.Sizeof(fields)), localInformation)
	return err == nil && fields[state] == closing
}
