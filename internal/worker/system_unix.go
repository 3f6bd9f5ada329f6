//go:build unix

package worker

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// lend has a command inherit files, and returns the handles by which it can adopt them.
func lend(command *exec.Cmd, files ...*os.File) (handles []uint64, release func(), err error) {
	const firstExtraFile = 3
	command.ExtraFiles = files
	for i := range files {
		handles = append(handles, uint64(firstExtraFile+i))
	}
	return handles, func() {}, nil
}

func adopt(handle uint64, name string) *os.File {
	syscall.CloseOnExec(int(handle))
	return os.NewFile(uintptr(handle), name)
}

// awaitEnd returns when the parent has ended, which shows as being adopted.
func awaitEnd(parent int) {
	for os.Getppid() == parent {
		time.Sleep(100 * time.Millisecond)
	}
}
