//go:build unix

package worker

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

func lendStderr(command *exec.Cmd) (handle uintptr, release func(), err error) {
	const firstExtraFile = 3
	command.ExtraFiles = []*os.File{os.Stderr}
	return firstExtraFile, func() {}, nil
}

func adoptStderr(handle uintptr) *os.File {
	syscall.CloseOnExec(int(handle))
	return os.NewFile(handle, "/dev/stderr")
}

// awaitEnd returns when the parent has ended, which shows as being adopted.
func awaitEnd(parent int) {
	for os.Getppid() == parent {
		time.Sleep(100 * time.Millisecond)
	}
}
